//! The records of a capture, which are JSON. `docs/reference/capture-format.md` describes them for other
//! readers, and a saved file holds them to that.

#![expect(missing_docs, reason = "the manual has each field")]

use clscope_report::{Frame, Location};
use clscope_spec::ImageFormat;
use clscope_spec::enums::{ChannelOrder, ChannelType};
use clscope_spec::flags::MemFlags;
use serde::{Deserialize, Serialize};

/// Where a frame starts in the file, by which later ones refer to it.
pub type Offset = u64;

/// Bytes, as the chunks that make them up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Blob(pub Vec<Offset>);

/// What a program is built from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "form", rename_all = "lowercase")]
pub enum Program {
    Source(Unit),
    Linked { units: Vec<Unit>, options: String },
    Il { module: Blob, options: String, constants: Vec<Constant> },
    Binary { binary: Blob, options: String },
}

/// One compilation. The first file is the program's own text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub options: String,
    pub files: Vec<File>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    /// Only for messages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub text: Blob,
    /// The operand of each `#include`, and the position of its file in the unit.
    pub includes: Vec<(String, usize)>,
}

/// A specialization constant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constant {
    pub id: u32,
    #[serde(with = "hex")]
    pub value: Vec<u8>,
}

/// A kernel on a device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub name: String,
    /// None if its code could not be had.
    pub program: Option<Offset>,
    /// A snapshot with that one device.
    pub device: Offset,
    #[serde(flatten)]
    pub signature: Signature,
}

/// What a kernel's source says about its results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// Empty if they are not known.
    pub parameters: Vec<Parameter>,
    /// What the pointers in its arguments' structs point to, if that is all of one type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub indirect: Option<Element>,
    pub computes_with_reals: bool,
    pub filters_linearly: bool,
    #[serde(default)]
    pub approximates: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub is_const: bool,
    /// What it points to, or else what it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub element: Option<Element>,
}

/// A type, as the numbers that it is made of. Bytes that no field covers are padding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub name: String,
    pub size: u64,
    pub fields: Vec<Field>,
}

/// A number, or several in a row: a vector or an array.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub offset: u64,
    pub scalar: Scalar,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scalar {
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Half,
    Float,
    Double,
}

impl Scalar {
    pub fn size(self) -> u64 {
        match self {
            Self::Char | Self::UChar => 1,
            Self::Short | Self::UShort | Self::Half => 2,
            Self::Int | Self::UInt | Self::Float => 4,
            Self::Long | Self::ULong | Self::Double => 8,
        }
    }
}

/// Where a launch is in the host's code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub stack: Vec<Frame>,
}

impl Place {
    pub fn location(&self) -> Option<&Location> {
        self.stack.first().map(|frame| &frame.location)
    }
}

/// A launch with its inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub kernel: Offset,
    pub place: Offset,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub global_offset: Vec<u64>,
    pub global_size: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub local_size: Vec<u64>,
    pub arguments: Vec<Argument>,
    pub memory: Vec<Memory>,
    /// Why it cannot be replayed. It then has no arguments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_saved: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Argument {
    Value(#[serde(with = "hex")] Vec<u8>),
    /// A size and no value: local memory, or a null buffer.
    Null(u64),
    Memory {
        index: usize,
        offset: u64,
        size: u64,
    },
    Sampler {
        is_normalized: bool,
        addressing: u32,
        filter: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub kind: MemoryKind,
    pub size: u64,
    /// Its `cl_mem_flags` that say what kernels may do.
    pub access: u64,
    pub before: Blob,
}

impl Memory {
    /// The flags to make it with.
    pub(crate) fn flags(&self) -> MemFlags {
        let only = [MemFlags::READ_ONLY, MemFlags::WRITE_ONLY]
            .into_iter()
            .find(|it| it.raw() == self.access);
        only.unwrap_or(MemFlags::READ_WRITE)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MemoryKind {
    Buffer,
    Svm { address: u64 },
    Image(Image),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub image_type: u32,
    pub order: u32,
    pub data_type: u32,
    /// An array's layers are the coordinate after its last.
    pub extent: [u64; 3],
}

impl Image {
    pub fn format(&self) -> ImageFormat {
        ImageFormat::new(ChannelOrder::from_raw(self.order), ChannelType::from_raw(self.data_type))
    }
}

/// What came of a launch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Each of its memory objects afterwards.
    After(Vec<Blob>),
    /// Why that is not known.
    NotSaved(String),
}

/// The last record of a file that is whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct End {
    /// Why later launches are missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}
