//! An OpenCL C front end for rewriting kernels. It calls no driver.
//!
//! It serves the other clscope crates: only what `clscope-images` re-exports is a stable interface.

#![forbid(unsafe_code)]

mod cache;
mod error;
mod lexer;
mod options;
mod preprocess;
mod print;
mod probe;
mod source;
mod token;

pub use cache::Cache;
pub use clscope_spec::source_map::SourceMap;
pub use error::{Error, Fault, Result};
pub use options::Options;
pub use preprocess::{Answers, Preprocessed, Question, preprocess};
pub use print::{print, select_by_device};
pub use probe::{Device, IDENTITY, Probe};
pub use source::Source;
pub use token::{Place, Token, TokenKind, spaced};
