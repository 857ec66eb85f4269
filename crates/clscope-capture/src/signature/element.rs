//! Flattens a type of OpenCL C into the numbers that it is made of.

use clscope_clc::{Type, TypeKind, Types};

use crate::records::{Element, Field, Scalar};

/// A type with more fields or more depth is left unknown.
const MOST_FIELDS: usize = 4096;
const DEEPEST: usize = 32;

pub(super) struct Flattener<'a> {
    types: &'a Types,
    fields: Vec<Field>,
    /// What the pointers in all types so far point to.
    pointees: Vec<Type>,
}

impl<'a> Flattener<'a> {
    pub(super) fn new(types: &'a Types) -> Self {
        Self { types, fields: Vec::new(), pointees: Vec::new() }
    }

    /// None for what is no data, or has a part whose size is not known.
    pub(super) fn element(&mut self, ty: Type) -> Option<Element> {
        let size = self.types.layout(ty).filter(|it| it.size > 0)?.size;
        self.fields.clear();
        self.add(String::new(), 0, ty, 0)?;
        let name = self.types.spelling(ty.unqualified()).unwrap_or_else(|| "struct".into());
        Some(Element { name, size, fields: self.fields.clone() })
    }

    /// The one type that all pointers in structs point to, if there is one.
    pub(super) fn only_pointee(mut self) -> Option<Element> {
        let first = *self.pointees.first()?;
        self.pointees.iter().all(|&it| it == first).then(|| self.element(first))?
    }

    fn add(&mut self, name: String, offset: u64, ty: Type, depth: usize) -> Option<()> {
        let types = self.types;
        (self.fields.len() < MOST_FIELDS && depth < DEEPEST).then_some(())?;
        let (scalar, count) = match *types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => (convert(scalar), 1),
            TypeKind::Vector(scalar, lanes) => (convert(scalar), lanes.into()),
            TypeKind::Pointer(target) => {
                self.pointees.push(target.unqualified());
                (if types.target.is_64_bit { Scalar::ULong } else { Scalar::UInt }, 1)
            }
            TypeKind::Array(_, Some(0)) => return Some(()),
            TypeKind::Array(item, length) => match *types.kind(item) {
                TypeKind::Scalar(scalar) => (convert(scalar), length?),
                _ => {
                    let size = types.layout(item).filter(|it| it.size > 0)?.size;
                    let add =
                        |at| self.add(format!("{name}[{at}]"), offset + at * size, item, depth + 1);
                    return (0..length?).try_for_each(add);
                }
            },
            _ => return self.add_members(&name, offset, ty, depth),
        };
        self.fields.push(Field { name, offset, scalar, count });
        Some(())
    }

    /// The element that is one number of this type.
    pub(super) fn number(scalar: clscope_clc::Scalar) -> Element {
        let field = Field { name: String::new(), offset: 0, scalar: convert(scalar), count: 1 };
        Element { name: scalar.name().into(), size: scalar.size(), fields: vec![field] }
    }

    /// A union is taken for its largest member.
    fn add_members(&mut self, name: &str, offset: u64, ty: Type, depth: usize) -> Option<()> {
        let (types, record) = (self.types, self.types.record(ty)?);
        let size = |member: &&clscope_clc::Field| types.layout(member.ty).map(|it| it.size);
        let largest = record.fields.iter().rev().max_by_key(size).map(std::slice::from_ref);
        for member in largest.filter(|_| record.is_union).unwrap_or(&record.fields) {
            let dot = if name.is_empty() || member.name.is_empty() { "" } else { "." };
            self.add(
                format!("{name}{dot}{}", member.name),
                offset + member.offset?,
                member.ty,
                depth + 1,
            )?;
        }
        Some(())
    }
}

fn convert(scalar: clscope_clc::Scalar) -> Scalar {
    use clscope_clc::Scalar as C;
    match scalar {
        C::Char => Scalar::Char,
        C::Bool | C::UChar => Scalar::UChar,
        C::Short => Scalar::Short,
        C::UShort => Scalar::UShort,
        C::Int => Scalar::Int,
        C::UInt => Scalar::UInt,
        C::Long => Scalar::Long,
        C::ULong => Scalar::ULong,
        C::Half => Scalar::Half,
        C::Float => Scalar::Float,
        C::Double => Scalar::Double,
    }
}
