//! Rewrites OpenCL C so that image queries read slots, or images lie in buffers. Calls no driver.
//!
//! Every function that takes images gets one more parameter for each, after its own: an `int8` of
//! slots. They hold the width, the height, the depth or the number of layers, the row and slice
//! pitches of a software image, the channel order and the data type. A query becomes a read of a
//! slot, and a call passes the slots on with the image.
//!
//! ```
//! use clscope_images::{Cache, Device, Lowering, Mode, Source};
//! use clscope_spec::value::Words;
//!
//! struct Offline;
//! impl Device for Offline {
//!     fn identity(&self) -> String { "offline".into() }
//!     fn max_parameter_size(&self) -> u64 { 1024 }
//!     // Only a program with conditions on the device's macros needs a probe built.
//!     fn kernel_names(&self, _source: &str, _options: &str) -> Option<Words> { None }
//! }
//!
//! let text = "kernel void k(image2d_t a, global int *out) { *out = get_image_width(a); }";
//! let source = Source { text: text.into(), ..Source::default() };
//! let lowering = Lowering { mode: Mode::Queries, devices: &[&Offline], cache: &Cache::default() };
//! let lowered = lowering.lower(&source)?.expect("the program has an image");
//! assert!(lowered.text.contains("clscope_slots_a.s0"));
//! # Ok::<(), clscope_images::Error>(())
//! ```

#![forbid(unsafe_code)]

mod cache;
mod error;
mod image_type;
mod lexer;
mod lowering;
mod options;
mod preprocess;
mod print;
mod probe;
mod program;
mod rewrite;
mod software;
mod token;

pub use cache::Cache;
pub use error::Error;
pub use image_type::ImageType;
pub use lowering::{Lowering, Mode};
pub use probe::{Device, IDENTITY};
pub use program::{Constant, Kernel, Lowered, Opaque, Parameter, Source, Variant};
