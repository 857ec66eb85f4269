//! Why a program cannot be lowered.

/// Why a program cannot be lowered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source is not valid, so a compiler will most likely refuse it too.
    #[error("{0}")]
    Invalid(String),
    /// The source does something with images that lowering cannot follow.
    #[error("{0}")]
    Unsupported(String),
    /// With their slots, a kernel's parameters take more room than the device has.
    #[error(
        "the parameters of `{kernel}` take at least {needed} bytes with the slots of its \
         {images} images, and CL_DEVICE_MAX_PARAMETER_SIZE is {limit}"
    )]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the message covers the fields")]
    TooManyParameters { kernel: String, images: usize, needed: u64, limit: u64 },
    /// The device did not build the probe that asks it about this condition.
    #[error("the device's compiler cannot evaluate `#if {0}` with the program's options")]
    Probe(String),
}

impl Error {
    /// Whether the source is likely at fault, so that a build of it would explain more.
    pub fn blames_source(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::Probe(_))
    }
}

impl From<clscope_clc::Error> for Error {
    fn from(error: clscope_clc::Error) -> Self {
        match error {
            clscope_clc::Error::Invalid(fault) => Self::Invalid(fault.to_string()),
            clscope_clc::Error::Unsupported(fault) => Self::Unsupported(fault.to_string()),
            clscope_clc::Error::Probe(condition) => Self::Probe(condition),
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
