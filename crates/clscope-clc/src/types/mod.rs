//! OpenCL C's types, with their sizes and their spelling.

mod kind;
mod record;
mod scalar;
mod spelling;
mod table;

pub(crate) use kind::Alignment;
pub use kind::{AddressSpace, Layout, Qualifiers, RecordId, Type, TypeKind};
pub use record::{Field, Record};
pub(crate) use record::{Member, Packing};
pub use scalar::Scalar;
pub use table::{Target, Types};
