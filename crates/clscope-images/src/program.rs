//! The ways to lower a program, and what comes of it.

use std::collections::BTreeMap;
use std::fmt;

use clscope_spec::ImageType;
use clscope_spec::enums::ArgAccess;

/// What becomes of images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// They stay the driver's own, and only queries change.
    Queries,
    /// An image is passed as a buffer, laid out as in host memory. A sampler is passed as a
    /// `cl_uint`, the sum of: 1 for normalized coordinates; twice its addressing mode's distance
    /// from `CL_ADDRESS_NONE`; and 0x10 for the nearest pixel or 0x20 for linear filtering.
    Software,
}

/// A program to build in place of the original.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lowered {
    /// Its source, which includes nothing.
    pub text: String,
    /// Its build options.
    pub options: String,
    /// Every kernel that it defines.
    pub kernels: Vec<Kernel>,
    /// The files that the original includes. As [`Source::headers`](crate::Source::headers) they
    /// make it self-contained.
    pub includes: BTreeMap<String, Vec<u8>>,
    /// It declares a function with images or samplers that another program would have to define.
    pub imports_images: bool,
    /// It may have variables that outlast a launch, which a [`Variant`] would not share.
    pub has_state: bool,
}

/// A kernel as the original declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name.
    pub name: String,
    /// How many parameters the original has. They keep their indexes.
    pub arity: usize,
    /// Those that are images or samplers.
    pub parameters: Vec<Parameter>,
}

/// A parameter that is an image or a sampler.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its index.
    pub index: usize,
    /// Its name.
    pub name: String,
    /// What it takes.
    pub opaque: Opaque,
    /// For an image, the index of the parameter that holds its slots. A sampler has none.
    pub slots: Option<usize>,
}

/// The type of an image or a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opaque {
    /// An image.
    Image(ImageType, ArgAccess),
    /// A sampler.
    Sampler,
}

impl Opaque {
    /// Its name in OpenCL C, without a qualifier.
    pub fn type_name(self) -> String {
        match self {
            Self::Image(image_type, _) => image_type.to_string(),
            Self::Sampler => "sampler_t".to_owned(),
        }
    }
}

impl fmt::Display for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let access = match self {
            Self::Image(_, ArgAccess::WRITE_ONLY) => "write_only ",
            Self::Image(_, ArgAccess::READ_WRITE) => "read_write ",
            Self::Image(..) => "read_only ",
            Self::Sampler => "",
        };
        write!(f, "{access}{}", self.type_name())
    }
}

/// One kernel, for certain formats and samplers, so that a compiler can fold the rest away.
#[derive(Clone, Debug)]
pub struct Variant {
    /// The kernel's name.
    pub kernel: String,
    /// One for each of [`Kernel::parameters`].
    pub constants: Vec<Constant>,
}

/// What a variant assumes of one argument.
#[derive(Clone, Copy, Debug)]
pub enum Constant {
    /// An image's channel order and data type.
    Format(clscope_spec::ImageFormat),
    /// A sampler, as [`Mode::Software`] passes it.
    Sampler(u32),
}
