//! Judges a kernel argument against the parameter that OpenCL C declares for it.

use std::fmt;

use crate::enums::{ArgAccess, ArgAddressSpace, MemType};
use crate::flags::{ArgQualifiers, MemFlags};
use crate::{ErrorCode, ImageType};

/// OpenCL C's scalars and their sizes. Hosts hold a `half` in an integer, so it is of neither kind.
const SCALARS: [(&str, usize, Option<Number>); 11] = [
    ("char", 1, Some(Number::Integer)),
    ("uchar", 1, Some(Number::Integer)),
    ("short", 2, Some(Number::Integer)),
    ("ushort", 2, Some(Number::Integer)),
    ("int", 4, Some(Number::Integer)),
    ("uint", 4, Some(Number::Integer)),
    ("long", 8, Some(Number::Integer)),
    ("ulong", 8, Some(Number::Integer)),
    ("half", 2, None),
    ("float", 4, Some(Number::Float)),
    ("double", 8, Some(Number::Float)),
];

/// The advice for an image that has a [forbidding flag](Declaration::forbidding_flag).
pub const ACCESS_HELP: &str =
    "make it with CL_MEM_READ_WRITE: the flag says what kernels may do, not the host";

/// How the bits of a scalar or a vector are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// Signed or unsigned.
    Integer,
    /// `float` or `double`.
    Float,
}

/// What a parameter takes, or what an argument is. `None` stands for "not known".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Plain bytes. A typedef or a struct hides its size.
    Value {
        /// In bytes.
        size: Option<usize>,
        /// The kind of its lanes.
        number: Option<Number>,
    },
    /// A buffer or the null buffer.
    Buffer,
    /// An image of this type.
    Image(Option<MemType>),
    /// A pipe.
    Pipe,
    /// A sampler.
    Sampler,
    /// A queue on the device.
    Queue,
    /// A size and no value.
    Local,
}

/// A kernel's parameter, as `clGetKernelArgInfo` describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each field is the property of that name")]
pub struct Declaration {
    pub name: String,
    pub type_name: String,
    pub address: ArgAddressSpace,
    pub access: ArgAccess,
    pub qualifiers: ArgQualifiers,
}

/// Why an argument does not suit its parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// `argument-size`, `argument-kind` or `argument-number`.
    pub id: &'static str,
    /// The code that the specification gives to it.
    pub code: ErrorCode,
    /// Names the argument and its declared type, but not the kernel.
    pub message: String,
    /// What to pass instead.
    pub help: String,
}

impl Declaration {
    /// What the parameter takes.
    pub fn kind(&self) -> Kind {
        let type_name = self.type_name.trim();
        // Some compilers leave qualifiers in the name, as in `__read_only image2d_t`.
        let last_word = type_name.rsplit(' ').next().unwrap_or(type_name);
        let stem = last_word.strip_suffix("_t");
        let image = ImageType::ALL.into_iter().find(|image| Some(image.stem()) == stem);
        if self.qualifiers.contains(ArgQualifiers::PIPE) {
            Kind::Pipe
        } else if let Some(image) = image {
            Kind::Image(Some(image.object_type()))
        } else if last_word == "sampler_t" {
            Kind::Sampler
        } else if last_word == "queue_t" && self.address == ArgAddressSpace::PRIVATE {
            Kind::Queue
        } else if self.address == ArgAddressSpace::LOCAL {
            Kind::Local
        } else if self.access_keyword().is_some() && !type_name.ends_with('*') {
            Kind::Image(None)
        } else if self.address != ArgAddressSpace::PRIVATE || type_name.ends_with('*') {
            Kind::Buffer
        } else {
            value_kind(type_name)
        }
    }

    /// Checks the argument `given` for this parameter, which is the kernel's `index`th.
    pub fn judge(&self, index: u32, given: Kind) -> Result<(), Mismatch> {
        let declared = self.kind();
        let Some((id, code, fault)) = fault(declared, given) else {
            return Ok(());
        };
        let message = format!("argument {index}, `{self}`, {fault}");
        Err(Mismatch { id, code, message, help: self.help(declared) })
    }

    /// The flag, among those that an image was made with, which forbids this parameter's access.
    pub fn forbidding_flag(&self, flags: MemFlags) -> Option<MemFlags> {
        let forbidding = match self.access {
            ArgAccess::READ_ONLY => MemFlags::WRITE_ONLY,
            ArgAccess::WRITE_ONLY => MemFlags::READ_ONLY | MemFlags::IMMUTABLE_EXT,
            _ => return None,
        };
        let is_image = matches!(self.kind(), Kind::Image(_));
        Some(flags & forbidding).filter(|found| is_image && !found.is_empty())
    }

    fn help(&self, declared: Kind) -> String {
        let type_name = self.type_name.trim();
        match declared {
            Kind::Value { size: Some(size), .. } if type_name.ends_with('3') => {
                format!("pass {size} bytes: a 3-vector has the size of a 4-vector")
            }
            Kind::Value { size: Some(size), .. } => {
                format!("pass one `{type_name}`, of {size} bytes")
            }
            Kind::Value { .. } => format!("pass a value with the layout of `{type_name}`"),
            Kind::Local => "pass only the size that each work-group needs, and no value".into(),
            _ => format!("pass {declared}"),
        }
    }

    fn access_keyword(&self) -> Option<&'static str> {
        match self.access {
            ArgAccess::READ_ONLY => Some("read_only"),
            ArgAccess::WRITE_ONLY => Some("write_only"),
            ArgAccess::READ_WRITE => Some("read_write"),
            _ => None,
        }
    }
}

fn fault(declared: Kind, given: Kind) -> Option<(&'static str, ErrorCode, String)> {
    match (declared, given) {
        (Kind::Value { size: Some(wanted), .. }, Kind::Value { size: Some(size), .. })
            if wanted != size =>
        {
            let fault = format!("takes {wanted} bytes but was given {size}");
            Some(("argument-size", ErrorCode::INVALID_ARG_SIZE, fault))
        }
        (Kind::Value { number: Some(wanted), .. }, Kind::Value { number: Some(number), .. })
            if wanted != number =>
        {
            let fault = format!("is {wanted} but was given {number}");
            Some(("argument-number", ErrorCode::INVALID_ARG_VALUE, fault))
        }
        // Where the language has no device queues, `queue_t` may be the program's own type.
        (Kind::Value { .. } | Kind::Queue, Kind::Value { .. })
        | (Kind::Image(None), Kind::Image(_))
        | (Kind::Image(_), Kind::Image(None)) => None,
        _ if declared == given => None,
        _ => {
            let code = match declared {
                Kind::Buffer | Kind::Image(_) | Kind::Pipe => ErrorCode::INVALID_MEM_OBJECT,
                Kind::Sampler => ErrorCode::INVALID_SAMPLER,
                Kind::Queue => ErrorCode::INVALID_DEVICE_QUEUE,
                Kind::Value { .. } | Kind::Local => ErrorCode::INVALID_ARG_VALUE,
            };
            Some(("argument-kind", code, format!("takes {declared} but was given {given}")))
        }
    }
}

/// The size and kind of a built-in scalar or vector, such as `uint` or `float3`.
fn value_kind(type_name: &str) -> Kind {
    let name = type_name.replace("unsigned ", "u").replace("signed ", "");
    let scalar = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let lanes = match &name[scalar.len()..] {
        "" => Some(1),
        "2" => Some(2),
        "3" | "4" => Some(4),
        "8" => Some(8),
        "16" => Some(16),
        _ => None,
    };
    match (SCALARS.iter().find(|(name, ..)| *name == scalar), lanes) {
        (Some(&(_, size, number)), Some(lanes)) => Kind::Value { size: Some(size * lanes), number },
        _ => Kind::Value { size: None, number: None },
    }
}

/// The parameter as OpenCL C would declare it: `global const float* restrict input`.
impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has = |qualifier, keyword| self.qualifiers.contains(qualifier).then_some(keyword);
        let space = match (self.kind(), self.address) {
            (Kind::Image(_) | Kind::Pipe, _) => self.access_keyword(),
            (Kind::Local, _) => Some("local"),
            (Kind::Buffer, ArgAddressSpace::CONSTANT) => Some("constant"),
            (Kind::Buffer, _) => Some("global"),
            _ => None,
        };
        let words = [
            space,
            has(ArgQualifiers::CONST, "const")
                .filter(|_| self.address != ArgAddressSpace::CONSTANT),
            has(ArgQualifiers::VOLATILE, "volatile"),
            has(ArgQualifiers::PIPE, "pipe"),
            Some(self.type_name.trim()),
            has(ArgQualifiers::RESTRICT, "restrict"),
            Some(self.name.as_str()).filter(|name| !name.is_empty()),
        ];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value { size: Some(size), .. } => write!(f, "a value of {size} bytes"),
            Self::Value { .. } => f.write_str("a value"),
            Self::Buffer => f.write_str("a buffer"),
            Self::Image(Some(image_type)) => write!(f, "an image of type {image_type}"),
            Self::Image(None) => f.write_str("an image"),
            Self::Pipe => f.write_str("a pipe"),
            Self::Sampler => f.write_str("a sampler"),
            Self::Queue => f.write_str("a device queue"),
            Self::Local => f.write_str("a size of local memory"),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Integer => "an integer",
            Self::Float => "a floating-point number",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{
        ArgAccess, ArgAddressSpace, ArgQualifiers, Declaration, ErrorCode, Kind, MemType, Number,
    };

    fn declare(address: ArgAddressSpace, type_name: &str) -> Declaration {
        Declaration {
            name: "x".into(),
            type_name: type_name.into(),
            address,
            access: ArgAccess::NONE,
            qualifiers: ArgQualifiers::empty(),
        }
    }

    fn bytes(size: usize) -> Kind {
        Kind::Value { size: Some(size), number: None }
    }

    #[test]
    fn built_in_types_have_their_sizes() {
        let sizes =
            [("char", 1), ("unsigned int", 4), ("half8", 16), ("uchar3", 4), ("double16", 128)];
        for (name, size) in sizes {
            let parameter = declare(ArgAddressSpace::PRIVATE, name);
            assert_eq!(parameter.judge(0, bytes(size)), Ok(()), "{name}");
            assert_eq!(parameter.judge(0, bytes(size + 1)).unwrap_err().id, "argument-size");
        }
    }

    #[test]
    fn typedefs_and_structs_take_any_size_but_no_object() {
        for name in ["real", "struct point", "float5", "int32"] {
            let parameter = declare(ArgAddressSpace::PRIVATE, name);
            assert_eq!(parameter.judge(0, bytes(20)), Ok(()), "{name}");
            assert_eq!(parameter.judge(0, Kind::Buffer).unwrap_err().id, "argument-kind");
        }
    }

    #[test]
    fn a_program_s_own_queue_t_takes_a_value_or_a_buffer() {
        let by_value = declare(ArgAddressSpace::PRIVATE, "queue_t");
        assert_eq!(
            [by_value.judge(0, bytes(12)), by_value.judge(0, Kind::Queue)],
            [Ok(()), Ok(())]
        );
        assert_eq!(by_value.judge(0, Kind::Buffer).unwrap_err().id, "argument-kind");
        assert_eq!(declare(ArgAddressSpace::GLOBAL, "queue_t").kind(), Kind::Buffer);
    }

    #[test]
    fn an_unpadded_three_vector_is_told_its_size() {
        let mismatch = declare(ArgAddressSpace::PRIVATE, "float3").judge(2, bytes(12)).unwrap_err();
        assert_eq!(mismatch.code, ErrorCode::INVALID_ARG_SIZE);
        assert_eq!(mismatch.message, "argument 2, `float3 x`, takes 16 bytes but was given 12");
        assert_eq!(mismatch.help, "pass 16 bytes: a 3-vector has the size of a 4-vector");
    }

    #[test]
    fn an_integer_does_not_pass_for_a_float_but_does_for_a_half() {
        let integer = |size| Kind::Value { size: Some(size), number: Some(Number::Integer) };
        let mismatch = declare(ArgAddressSpace::PRIVATE, "float").judge(0, integer(4)).unwrap_err();
        assert!(mismatch.message.ends_with("is a floating-point number but was given an integer"));
        assert_eq!(declare(ArgAddressSpace::PRIVATE, "half").judge(0, integer(2)), Ok(()));
    }

    #[test]
    fn pointers_take_buffers_or_sizes_by_address_space() {
        let mut input = declare(ArgAddressSpace::GLOBAL, "float*");
        input.qualifiers = ArgQualifiers::CONST | ArgQualifiers::RESTRICT;
        assert_eq!(input.judge(0, Kind::Buffer), Ok(()));
        assert_eq!(
            input.judge(0, bytes(8)).unwrap_err().message,
            "argument 0, `global const float* restrict x`, takes a buffer but was given a value of 8 bytes"
        );
        let scratch = declare(ArgAddressSpace::LOCAL, "float*");
        assert_eq!(scratch.judge(0, Kind::Local), Ok(()));
        assert_eq!(scratch.judge(0, bytes(4)).unwrap_err().code, ErrorCode::INVALID_ARG_VALUE);
    }

    #[test]
    fn images_match_by_type_unless_a_typedef_hides_it() {
        let image = |name| Declaration {
            access: ArgAccess::READ_ONLY,
            ..declare(ArgAddressSpace::GLOBAL, name)
        };
        let volume = Kind::Image(Some(MemType::IMAGE3D));
        assert_eq!(image("image3d_t").judge(0, volume), Ok(()));
        assert_eq!(image("picture").judge(0, volume), Ok(()));
        assert!(image("picture").judge(0, Kind::Buffer).is_err());
        let mismatch = image("image2d_t").judge(0, volume).unwrap_err();
        assert!(
            mismatch.message.starts_with("argument 0, `read_only image2d_t x`, takes an image")
        );
    }
}
