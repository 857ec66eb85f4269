//! Writes a type as OpenCL C.

use clscope_spec::enums::ArgAccess;

use super::kind::{AddressSpace, Qualifiers, Type, TypeKind};
use super::table::Types;

impl Types {
    /// `ty` as a cast would name it, such as `__global const float4 *`.
    ///
    /// `None` if a part of it is unknown, a function, or a struct that has no name.
    pub fn spelling(&self, mut ty: Type) -> Option<String> {
        // What stands before the place of a declared name, last first, and what stands after it.
        let (mut before, mut after) = (Vec::new(), String::new());
        let name = loop {
            match self.kind(ty) {
                &TypeKind::Pointer(target) => {
                    before.push(format!("*{}", keywords(ty.qualifiers)));
                    if matches!(self.kind(target), TypeKind::Array(..)) {
                        before.push("(".to_owned());
                        after.push(')');
                    }
                }
                TypeKind::Array(_, length) => after += &format!("[{}]", (*length)?),
                &TypeKind::Pipe(packet) => break format!("pipe {}", self.name(packet)?),
                _ => break self.name(ty)?,
            }
            ty = self.element(ty)?;
        };
        let declarator: String = before.into_iter().rev().chain([after]).collect();
        Some(format!("{}{name} {declarator}", keywords(ty.qualifiers)).trim_end().to_owned())
    }

    /// For a type that needs no declarator.
    fn name(&self, ty: Type) -> Option<String> {
        Some(match self.kind(ty) {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) => {
                self.enumeration_name(ty).unwrap_or(scalar.name()).to_owned()
            }
            TypeKind::Vector(scalar, lanes) => format!("{}{lanes}", scalar.name()),
            TypeKind::Atomic(scalar) => format!("atomic_{}", scalar.name()),
            TypeKind::Image(image) => image.to_string(),
            TypeKind::Sampler => "sampler_t".to_owned(),
            TypeKind::Opaque(name) => name.to_string(),
            _ => self.record(ty)?.name.as_deref()?.to_owned(),
        })
    }
}

/// Each with a space after it.
fn keywords(qualifiers: Qualifiers) -> String {
    let space = match qualifiers.space {
        Some(AddressSpace::Private) => "__private ",
        Some(AddressSpace::Local) => "__local ",
        Some(AddressSpace::Global) => "__global ",
        Some(AddressSpace::Constant) => "__constant ",
        // It is the default wherever it exists.
        Some(AddressSpace::Generic) | None => "",
    };
    let access = match qualifiers.access {
        Some(ArgAccess::READ_ONLY) => "__read_only ",
        Some(ArgAccess::WRITE_ONLY) => "__write_only ",
        Some(ArgAccess::READ_WRITE) => "__read_write ",
        _ => "",
    };
    let Qualifiers { is_const, is_volatile, is_restrict, .. } = qualifiers;
    let flags = [(is_const, "const "), (is_volatile, "volatile "), (is_restrict, "restrict ")];
    let flags = flags.map(|(is_set, keyword)| if is_set { keyword } else { "" });
    [space, access].concat() + &flags.concat()
}
