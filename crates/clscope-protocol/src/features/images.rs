//! The messages about images, and about the programs that are lowered for them.

use serde::{Deserialize, Serialize};

use super::programs::Caller;
use crate::message::messages;

messages!(Images, SoftwareContext, Variant, ImageNote, VerifyQueries => Option<String>, NotLowered);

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

/// A hint to the image pass: the images of the program's context are software images.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoftwareContext;

/// A hint to the image pass: keep only one kernel, for certain formats and samplers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variant {
    /// The kernel's name.
    pub kernel: String,
    /// One for each of [`LoweredKernel::parameters`].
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

/// What the image pass has made of a program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ImageNote {
    /// It needed no change.
    Untouched,
    /// It is lowered.
    Lowered(LoweredProgram),
    /// It may have images, and is left as it was.
    Failed(RewriteFailure),
}

/// A program whose kernels take slots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoweredProgram {
    /// Every kernel that it defines.
    pub kernels: Vec<LoweredKernel>,
    /// It takes buffers for images, and integers for samplers.
    pub is_software: bool,
    /// It calls a function with images that another program defines.
    pub imports_images: bool,
    /// It may have variables that outlast a launch.
    pub has_state: bool,
}

/// A kernel of a lowered program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoweredKernel {
    /// Its name.
    pub name: String,
    /// Those that are images or samplers.
    pub parameters: Vec<Parameter>,
}

/// A parameter that is an image or a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// Its index.
    pub index: u64,
    /// Its `CL_KERNEL_ARG_ACCESS_QUALIFIER`.
    pub access: u32,
    /// The `CL_MEM_TYPE` of the images that it takes, or 0.
    pub image_type: u32,
    /// Whether it takes only images of `CL_DEPTH`.
    pub is_depth: bool,
    /// For an image, the index of the hidden parameter that holds its slots.
    pub slots: Option<u64>,
}

/// Why a program is not lowered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RewriteFailure {
    /// In words.
    pub reason: String,
    /// False only if it is known to query no image.
    pub may_query: bool,
    /// If the original does not build either, this is why.
    pub explains_failed_build: bool,
}

impl RewriteFailure {
    /// For a program of which nothing more is known.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), may_query: true, explains_failed_build: false }
    }

    /// The one that counts for a program with these notes: one that may query, if there is any.
    pub fn worst(notes: &[ImageNote]) -> Option<&Self> {
        let failures = notes.iter().filter_map(|note| match note {
            ImageNote::Failed(failure) => Some(failure),
            _ => None,
        });
        failures.max_by_key(|failure| failure.may_query)
    }
}

/// Asks what is wrong with a device's own answers to queries on one type of image, if anything.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VerifyQueries {
    /// The device.
    pub device: DeviceName,
    /// The `CL_MEM_TYPE`.
    pub image_type: u32,
}

/// What finds a device again in another process.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DeviceName {
    /// `CL_DEVICE_NAME`.
    pub name: String,
    /// `CL_DRIVER_VERSION`.
    pub driver_version: String,
}

/// A call has needed a program that is not lowered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NotLowered {
    /// The kernel that was given an image or a sampler. None for a build or a link.
    pub kernel: Option<String>,
    /// Why the program is not lowered.
    pub reason: String,
    /// What became of the call.
    pub consequence: Consequence,
    /// The call.
    pub caller: Caller,
}

/// The result of a call whose program could not be lowered.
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
