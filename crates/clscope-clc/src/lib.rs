//! An OpenCL C front end for rewriting kernels. It calls no driver.
//!
//! [`preprocess`] turns a [`Source`] into tokens, and a [`Probe`] does so as one device would.
//! [`parse`] makes a typed [`Tree`] of them. A pass reads the tree and records [`Edits`], which
//! print source that a compiler reports at the original's places. [`SourceMap`] mends the logs of
//! compilers that ignore `#line`.
//!
//! ```
//! use clscope_clc::tree::ExprKind;
//! use clscope_clc::{Answers, Edits, Options, Source, Target, parse, preprocess};
//!
//! let source = Source::new("kernel void k(global T *a) { a[1].x = 0; }");
//! let options = Options::parse("-DT=float4");
//! let tokens = preprocess(&source, &options, "", &Answers::new()).tokens;
//! let tree = parse(tokens, Target::new(options.language()));
//!
//! let mut edits = Edits::new(&tree.tokens);
//! for (_, expr) in tree.exprs().filter(|(_, expr)| matches!(expr.kind, ExprKind::Index(..))) {
//!     let name = tree.types.spelling(expr.ty).unwrap();
//!     edits.wrap(&expr.span, &format!("(*({name} *)checked(&"), "))");
//! }
//! assert!(edits.print().contains("(*(__global float4 *)checked(&"));
//! ```
//!
//! It serves the other clscope crates: only what `clscope-images` re-exports is a stable interface.

#![forbid(unsafe_code)]

mod cache;
mod edits;
mod error;
mod lexer;
mod literal;
mod operator;
mod options;
mod parse;
mod preprocess;
mod print;
mod probe;
mod source;
mod token;
pub mod tree;
mod types;

pub use cache::Cache;
pub use clscope_spec::source_map::SourceMap;
pub use edits::Edits;
pub use error::{Error, Fault, Result};
pub use lexer::tokens_at;
pub use operator::{BinaryOp, UnaryOp};
pub use options::Options;
pub use parse::parse;
pub use preprocess::{
    Answers, Preprocessed, Question, SourceFile, preprocess, redirect_includes, source_files,
};
pub use print::{print, select_by_device};
pub use probe::{Device, IDENTITY, Probe};
pub use source::Source;
pub use token::{Place, Token, TokenKind, spaced};
pub use tree::Tree;
pub use types::{
    AddressSpace, Field, Layout, Qualifiers, Record, RecordId, Scalar, Target, Type, TypeKind,
    Types,
};
