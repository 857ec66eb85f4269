//! The messages about images, and about the programs that are lowered for them.

use std::path::PathBuf;

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::message::messages;

messages!(Images, Question => Ruling, Unlowered);

/// What is done about images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Images {
    /// Nothing.
    #[default]
    Native,
    /// The driver's images, with queries answered from slots.
    Queries,
    /// Images in buffers.
    Software,
    /// Images in buffers where a device has none of its own.
    Auto,
}

/// What the interposer asks about a program. The reply is a [`Ruling`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Question {
    /// What to build in place of this source, or of one kernel of it.
    Lower { site: BuildSite, source: Source, variant: Option<Variant> },
    /// These binaries are being handed out, and may come back in another run.
    Remember { binaries: Vec<Vec<u8>>, recipe: Recipe },
    /// What this binary was made from.
    Recall { binary: Vec<u8> },
    /// Whether this device answers queries rightly, on images of this `CL_MEM_TYPE`.
    Verify { device: DeviceName, image_type: u32 },
    /// Does this build log of this lowered source have the original's lines?
    Renumber { text: String, log: String },
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Ruling {
    /// There is nothing to do, or nothing is known.
    Nothing,
    /// Build this.
    Lowered { program: Lowered },
    /// It cannot be lowered. If the source `is_faulty`, a compiler will explain that better.
    Refused { reason: String, is_faulty: bool, may_query: bool },
    /// The binary was made from this.
    Recalled { recipe: Recipe },
    /// The device's answers are right, unless there is a `fault`.
    Verified { fault: Option<String> },
    /// The log with the original's lines.
    Renumbered { log: String },
}

/// What finds a device again in another process.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DeviceName {
    /// `CL_DEVICE_NAME`.
    pub name: String,
    /// `CL_DRIVER_VERSION`.
    pub driver_version: String,
}

/// Where a program is built.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildSite {
    /// Its context.
    pub context: u64,
    /// The devices that it is built for.
    pub devices: Vec<u64>,
    /// Whether the context's images are software images.
    pub is_software: bool,
}

/// All that one compilation reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The program's strings, joined.
    pub text: Vec<u8>,
    /// Its options.
    pub options: String,
    /// The working directory.
    #[serde(with = "crate::codec::path")]
    pub directory: PathBuf,
    /// The headers that were given to `clCompileProgram`.
    pub headers: Vec<File>,
    /// The files that it is known to include, as they were then.
    pub includes: Vec<File>,
}

/// A file that a program includes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    /// Its name or path.
    pub name: String,
    /// Its contents.
    pub text: Vec<u8>,
}

/// How to make a program again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Recipe {
    /// With `clBuildProgram`.
    Build { source: Source },
    /// With `clCompileProgram`.
    Compile { source: Source },
    /// With `clLinkProgram`.
    Link { inputs: Vec<Recipe>, options: String },
}

/// A program to build in place of the original.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lowered {
    /// Its source.
    pub text: String,
    /// Its options.
    pub options: String,
    /// Every kernel that it defines.
    pub kernels: Vec<Signature>,
    /// The files that the original includes.
    pub includes: Vec<File>,
    /// It calls a function with images that another program defines.
    pub imports_images: bool,
    /// It may have variables that outlast a launch.
    pub has_state: bool,
}

/// A kernel as the original declares it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// Its name.
    pub name: String,
    /// How many parameters the original has.
    pub arity: u64,
    /// Those that are images or samplers.
    pub opaques: Vec<Opaque>,
}

/// A parameter that is an image or a sampler.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opaque {
    /// Its index.
    pub index: u64,
    /// Its `CL_KERNEL_ARG_TYPE_NAME`.
    pub type_name: String,
    /// Its `CL_KERNEL_ARG_ACCESS_QUALIFIER`.
    pub access: u32,
    /// The `CL_MEM_TYPE` of the images that it takes, or 0.
    pub image_type: u32,
    /// Whether it takes only images of `CL_DEPTH`.
    pub is_depth: bool,
    /// For an image, the index of the parameter that holds its slots.
    pub slots: Option<u64>,
}

/// One kernel, for certain formats and samplers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variant {
    /// The kernel's name.
    pub kernel: String,
    /// One for each of [`Signature::opaques`].
    pub constants: Vec<Constant>,
}

/// What a variant takes for granted of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Constant {
    /// An image's format.
    Format { order: u32, data_type: u32 },
    /// A sampler's `CLK_` bits.
    Sampler { bits: u32 },
}

/// A program that was not lowered has come to matter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unlowered {
    /// The kernel that was given an image or a sampler. None if the program does not build.
    pub kernel: Option<String>,
    /// Why it was not lowered.
    pub reason: String,
    /// What came of that.
    pub consequence: Consequence,
    /// The call in which it came to matter.
    pub function: Function,
    /// Where the call came from.
    pub stack: Vec<u64>,
}

/// What a call comes to for want of lowering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Consequence {
    /// It goes ahead, since the program makes no query.
    Harmless,
    /// It goes ahead, since the driver's own answers are right.
    Verified,
    /// It is refused with this code. A `fault` is that of the driver's answers.
    Refused { code: i32, fault: Option<String> },
    /// The driver has failed to build the original.
    Unbuilt,
}
