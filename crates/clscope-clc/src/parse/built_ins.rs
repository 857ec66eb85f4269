//! The types of the specification's constants and built-in functions.
//!
//! Only a pointer result bears on the type of an lvalue, and all of those are here. Of the others
//! these are the common ones. The rest have an unknown type, as do vendors' own.

use super::parser::Parser;
use super::typing::truth;
use crate::tree::ExprId;
use crate::types::{AddressSpace, Scalar, Type, TypeKind};

/// Each returns the type that its arguments have.
const LIKE_THEIR_ARGUMENTS: &str = "acos asin atan atan2 bitselect cbrt ceil clamp clz copysign cos \
    cosh cross degrees erf exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod hadd hypot log \
    log10 log1p log2 mad mad24 max min mix mul24 mul_hi normalize popcount pow powr radians recip \
    divide rint rotate round rsqrt sign sin sinh smoothstep sqrt step tan tanh trunc";

impl Parser<'_> {
    pub(super) fn built_in_constant(&mut self, name: &str) -> (Type, Option<i128>) {
        let (scalar, value) = match name {
            "true" | "false" => (Some(Scalar::Bool), Some((name == "true").into())),
            "CHAR_BIT" => (Some(Scalar::Int), Some(8)),
            "INT_MAX" => (Some(Scalar::Int), Some(i32::MAX.into())),
            "INT_MIN" => (Some(Scalar::Int), Some(i32::MIN.into())),
            "UINT_MAX" => (Some(Scalar::UInt), Some(u32::MAX.into())),
            "FLT_MAX" | "FLT_MIN" | "FLT_EPSILON" | "MAXFLOAT" | "INFINITY" | "NAN" => {
                (Some(Scalar::Float), None)
            }
            _ => ((name.starts_with("M_") && name.ends_with("_F")).then_some(Scalar::Float), None),
        };
        (self.number_type(scalar.map(|scalar| (scalar, 1))), value)
    }

    pub(super) fn built_in_result(&mut self, name: &str, arguments: &[ExprId]) -> Option<Type> {
        let space = match name {
            "to_global" => AddressSpace::Global,
            "to_local" => AddressSpace::Local,
            "to_private" => AddressSpace::Private,
            _ => {
                let (scalar, lanes) = self.numeric_result(name, arguments)?;
                return Some(self.tree.types.number(scalar, lanes));
            }
        };
        let mut target = self.pointee(*arguments.first()?)?;
        target.qualifiers.space = Some(space);
        Some(self.tree.types.pointer(target))
    }

    fn numeric_result(&mut self, name: &str, arguments: &[ExprId]) -> Option<(Scalar, u8)> {
        if let Some(named) = name.strip_prefix("convert_").or_else(|| name.strip_prefix("as_")) {
            let kind = self.tree.types.built_in(named.split('_').next()?)?;
            let ty = self.tree.types.of(kind);
            return self.tree.types.lanes(ty);
        }
        if let Some(lanes) = name.strip_prefix("vload_half").or(name.strip_prefix("vloada_half")) {
            return Some((Scalar::Float, lanes.parse().unwrap_or(1)));
        }
        if let Some(lanes) = name.strip_prefix("vload") {
            return Some((self.pointed_scalar(*arguments.get(1)?)?, lanes.parse().ok()?));
        }
        if let Some(operation) = name.strip_prefix("atomic_").or(name.strip_prefix("atom_")) {
            let gives_none = ["store", "init", "compare", "flag", "work_item"];
            let first = arguments
                .first()
                .filter(|_| !gives_none.iter().any(|one| operation.starts_with(one)));
            return Some((self.pointed_scalar(*first?)?, 1));
        }
        let first = arguments.first().copied();
        Some(match name {
            "get_global_id"
            | "get_global_size"
            | "get_global_offset"
            | "get_global_linear_id"
            | "get_local_id"
            | "get_local_size"
            | "get_local_linear_id"
            | "get_enqueued_local_size"
            | "get_group_id"
            | "get_num_groups"
            | "get_image_array_size" => (self.tree.types.address(false), 1),
            "get_work_dim"
            | "get_sub_group_id"
            | "get_sub_group_local_id"
            | "get_sub_group_size"
            | "get_max_sub_group_size"
            | "get_num_sub_groups" => (Scalar::UInt, 1),
            "get_image_width"
            | "get_image_height"
            | "get_image_depth"
            | "get_image_channel_order"
            | "get_image_channel_data_type"
            | "any"
            | "all"
            | "printf" => (Scalar::Int, 1),
            "read_imagei" => (Scalar::Int, 4),
            "read_imageui" => (Scalar::UInt, 4),
            "read_imageh" => (Scalar::Half, 4),
            "read_imagef" => match self.tree.types.kind(self.tree[first?].ty) {
                TypeKind::Image(image) => (Scalar::Float, if image.is_depth() { 1 } else { 4 }),
                _ => return None,
            },
            "dot" | "length" | "distance" => (self.shared_lanes(arguments)?.0, 1),
            "isnan" | "isinf" | "isfinite" | "isnormal" | "signbit" => {
                truth(self.shared_lanes(arguments)?)
            }
            "select" => self.shared_lanes(arguments.get(..2)?)?,
            _ => {
                let plain =
                    name.strip_prefix("native_").or(name.strip_prefix("half_")).unwrap_or(name);
                self.shared_lanes(arguments)
                    .filter(|_| LIKE_THEIR_ARGUMENTS.split(' ').any(|one| one == plain))?
            }
        })
    }

    fn pointed_scalar(&mut self, pointer: ExprId) -> Option<Scalar> {
        let target = self.pointee(pointer)?;
        match *self.tree.types.kind(target) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// The type of a vector among the arguments, or else the one that they all have.
    fn shared_lanes(&self, arguments: &[ExprId]) -> Option<(Scalar, u8)> {
        let all = || arguments.iter().map(|&argument| self.lanes(argument));
        let first = all().next()?;
        let vector = all().flatten().find(|&(_, lanes)| lanes > 1);
        vector.or_else(|| first.filter(|_| all().all(|other| other == first)))
    }
}
