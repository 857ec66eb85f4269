//! Parses preprocessed OpenCL C, and works out types as it goes.
//!
//! It is not a validator. It reports only what keeps it from building a tree, and leaves the rest
//! to the device's compiler. A name that the program does not declare is taken for one of that
//! compiler's, and its neighbours tell whether it is a type.

mod attributes;
mod built_ins;
mod declarations;
mod declarators;
mod expressions;
mod items;
mod keywords;
mod operands;
mod parser;
mod records;
mod scopes;
mod specifiers;
mod statements;
mod typing;

pub use items::parse;
