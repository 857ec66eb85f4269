//! The types of one program. Each is stored once, so that equal types compare equal.

use std::rc::Rc;

use clscope_spec::{ImageType, Version};
use foldhash::HashMap;

use super::kind::{AddressSpace, Alignment, Layout, Qualifiers, RecordId, Type, TypeKind};
use super::record::{Field, Member, Packing, Record};
use super::scalar::Scalar;

/// The built-in types whose insides a kernel cannot see, other than images and samplers.
const OPAQUE: [&str; 16] = [
    "event_t",
    "clk_event_t",
    "queue_t",
    "ndrange_t",
    "reserve_id_t",
    "atomic_flag",
    "cl_mem_fence_flags",
    "memory_order",
    "memory_scope",
    "kernel_enqueue_flags_t",
    "clk_profiling_info",
    "image2d_msaa_t",
    "image2d_array_msaa_t",
    "image2d_msaa_depth_t",
    "image2d_array_msaa_depth_t",
    "__builtin_va_list",
];

/// What the meaning of a program rests on, beside its tokens.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The version of OpenCL C.
    pub language: Version,
    /// Whether pointers and `size_t` have 64 bits, and not 32.
    pub is_64_bit: bool,
    /// Whether a pointer with no stated address space is generic, and not private.
    pub has_generic_space: bool,
}

impl Target {
    /// A 64-bit device that has all of the language's optional features.
    pub fn new(language: Version) -> Self {
        Self { language, is_64_bit: true, has_generic_space: language.major() >= 2 }
    }
}

/// The types of one program.
#[derive(Debug)]
pub struct Types {
    /// What they were made for.
    pub target: Target,
    /// Each with its layout, so that no depth of arrays needs recursion.
    kinds: Vec<(TypeKind, Option<Layout>)>,
    indexes: HashMap<TypeKind, u32>,
    records: Vec<Record>,
    /// The name of each enum, as for a [`Record`].
    enumerations: Vec<Option<Rc<str>>>,
}

impl Types {
    pub(crate) fn new(target: Target) -> Self {
        let (kinds, indexes, records, enumerations) = Default::default();
        Self { target, kinds, indexes, records, enumerations }
    }

    /// What `ty` is.
    pub fn kind(&self, ty: Type) -> &TypeKind {
        &self.kinds[ty.index as usize].0
    }

    /// The struct or the union that `ty` is.
    pub fn record(&self, ty: Type) -> Option<&Record> {
        let TypeKind::Record(RecordId(index)) = *self.kind(ty) else { return None };
        Some(&self.records[index])
    }

    /// `None` for what is no object, and for what only the device's compiler can tell.
    pub fn layout(&self, ty: Type) -> Option<Layout> {
        let own =
            self.record(ty).map_or(self.kinds[ty.index as usize].1, |record| record.layout)?;
        Some(Layout { alignment: ty.alignment.or(own.alignment)?, ..own })
    }

    /// What a pointer points to, or an array's element.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match *self.kind(ty) {
            TypeKind::Pointer(target) => Some(target),
            TypeKind::Array(element, _) => Some(element.with(ty.qualifiers)),
            _ => None,
        }
    }

    /// The type of a scalar or of a vector's lanes, and how many there are.
    pub fn lanes(&self, ty: Type) -> Option<(Scalar, u8)> {
        match *self.kind(ty) {
            TypeKind::Scalar(scalar) => Some((scalar, 1)),
            TypeKind::Vector(scalar, lanes) => Some((scalar, lanes)),
            _ => None,
        }
    }

    pub(crate) fn of(&mut self, kind: TypeKind) -> Type {
        let index = self.indexes.get(&kind).copied().unwrap_or_else(|| {
            let index = self.kinds.len() as u32;
            self.kinds.push((kind.clone(), self.own_layout(&kind)));
            self.indexes.insert(kind, index);
            index
        });
        let qualifiers = Qualifiers::default();
        Type { index, qualifiers, alignment: Alignment::Unstated, enumeration: None }
    }

    pub(crate) fn unknown(&mut self) -> Type {
        self.of(TypeKind::Unknown)
    }

    /// A scalar for one lane, and otherwise a vector.
    pub(crate) fn number(&mut self, scalar: Scalar, lanes: u8) -> Type {
        self.of(if lanes == 1 { TypeKind::Scalar(scalar) } else { TypeKind::Vector(scalar, lanes) })
    }

    /// `size_t`, or `ptrdiff_t` if it is signed.
    pub(crate) fn address(&self, is_signed: bool) -> Scalar {
        Scalar::integer(if self.target.is_64_bit { 8 } else { 4 }, is_signed)
    }

    pub(crate) fn default_space(&self) -> AddressSpace {
        if self.target.has_generic_space { AddressSpace::Generic } else { AddressSpace::Private }
    }

    pub(crate) fn pointer(&mut self, target: Type) -> Type {
        self.of(TypeKind::Pointer(target.or_in(self.default_space())))
    }

    pub(crate) fn array(&mut self, element: Type, length: Option<u64>) -> Type {
        let plain = Type { qualifiers: Qualifiers::default(), ..element };
        self.of(TypeKind::Array(plain, length)).with(element.qualifiers)
    }

    /// The type of an operand's value: an array becomes a pointer.
    pub(crate) fn decayed(&mut self, ty: Type) -> Type {
        match (self.kind(ty), self.element(ty)) {
            (TypeKind::Array(..), Some(element)) => {
                self.pointer(element.or_in(AddressSpace::Private))
            }
            _ => ty.unqualified(),
        }
    }

    /// The type that every compiler gives this name, unless the program declares the name itself.
    pub(crate) fn built_in(&self, name: &str) -> Option<TypeKind> {
        let scalar = |name| match name {
            "size_t" | "uintptr_t" => Some(self.address(false)),
            "ptrdiff_t" | "intptr_t" => Some(self.address(true)),
            _ => Scalar::named(name),
        };
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        // Qualcomm's compiler has 32.
        if let lanes @ ("2" | "3" | "4" | "8" | "16" | "32") = &name[stem.len()..] {
            return Some(TypeKind::Vector(Scalar::named(stem)?, lanes.parse().ok()?));
        }
        let image = || {
            let stem = name.strip_suffix("_t")?;
            ImageType::ALL.into_iter().find(|image| image.stem() == stem)
        };
        (scalar(name).map(TypeKind::Scalar))
            .or_else(|| scalar(name.strip_prefix("atomic_")?).map(TypeKind::Atomic))
            .or_else(|| image().map(TypeKind::Image))
            .or_else(|| (name == "sampler_t").then_some(TypeKind::Sampler))
            .or_else(|| OPAQUE.contains(&name).then(|| TypeKind::Opaque(name.into())))
    }

    /// A struct or a union that has no definition yet.
    pub(crate) fn declare_record(&mut self, name: Option<Rc<str>>, is_union: bool) -> Type {
        self.records.push(Record { name, is_union, ..Record::default() });
        self.of(TypeKind::Record(RecordId(self.records.len() - 1)))
    }

    pub(crate) fn declare_enumeration(&mut self, name: Option<Rc<str>>, holder: Type) -> Type {
        self.enumerations.push(name);
        Type { enumeration: Some(self.enumerations.len() as u32 - 1), ..holder }
    }

    pub(super) fn enumeration_name(&self, ty: Type) -> Option<&str> {
        self.enumerations[ty.enumeration? as usize].as_deref()
    }

    /// Gives a struct, a union or an enum that has no name yet that of a typedef.
    pub(crate) fn name_after_typedef(&mut self, ty: Type, name: &Rc<str>) {
        let own = match ty.enumeration {
            Some(index) => Some(&mut self.enumerations[index as usize]),
            None => self.record_mut(ty).map(|record| &mut record.name),
        };
        if let Some(own @ None) = own {
            *own = Some(Rc::clone(name));
        }
    }

    fn record_mut(&mut self, ty: Type) -> Option<&mut Record> {
        let TypeKind::Record(RecordId(index)) = *self.kind(ty) else { return None };
        Some(&mut self.records[index])
    }

    pub(crate) fn define_record(&mut self, ty: Type, members: &[Member], packing: Packing) {
        let is_union = self.record(ty).is_some_and(|record| record.is_union);
        let mut whole = Some(Layout { size: 0, alignment: 1 });
        let mut fields = Vec::new();
        for member in members {
            let offset;
            let placed = || packing.place(whole?, member, self.layout(member.ty)?, is_union);
            (whole, offset) = placed().unzip();
            match (&member.name, self.record(member.ty)) {
                (Some(name), _) => fields.push(Field { name: name.clone(), ty: member.ty, offset }),
                (None, Some(inner)) => fields.extend(inner.fields.iter().map(|field| Field {
                    name: field.name.clone(),
                    ty: field.ty.with(member.ty.qualifiers),
                    offset: offset.zip(field.offset).map(|(outer, own)| outer + own),
                })),
                (None, None) => {}
            }
        }
        if let Some(record) = self.record_mut(ty) {
            (record.fields, record.layout) =
                (fields, whole.and_then(|whole| packing.finish(whole)));
        }
    }

    fn own_layout(&self, kind: &TypeKind) -> Option<Layout> {
        let size = match *kind {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar.size(),
            TypeKind::Vector(scalar, lanes) => scalar.size() * u64::from(lanes).next_power_of_two(),
            TypeKind::Pointer(_) => self.address(false).size(),
            TypeKind::Array(element, length) => {
                let Layout { size, alignment } = self.layout(element)?;
                return Some(Layout { size: size.checked_mul(length?)?, alignment });
            }
            _ => return None,
        };
        Some(Layout { size, alignment: size })
    }
}
