//! Structs and unions, and where their fields lie.

use std::rc::Rc;

use super::kind::{Alignment, Layout, Type};

/// A struct or a union.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// As in `struct point`, or the first typedef's name if it has no tag.
    pub name: Option<Rc<str>>,
    /// Whether it is a union.
    pub is_union: bool,
    /// Those of an anonymous struct or union stand in its place.
    pub fields: Vec<Field>,
    /// `None` if it has no definition, or if only the device's compiler can tell.
    pub layout: Option<Layout>,
}

/// One field of a [`Record`].
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: Rc<str>,
    /// Its type.
    pub ty: Type,
    /// In bytes.
    pub offset: Option<u64>,
}

/// A member as it is declared.
pub(crate) struct Member {
    /// `None` for an anonymous struct or union.
    pub(crate) name: Option<Rc<str>>,
    pub(crate) ty: Type,
    pub(crate) is_packed: bool,
    pub(crate) alignment: Alignment,
}

/// What attributes and pragmas say of a whole record.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    pub(crate) is_packed: bool,
    pub(crate) least: Alignment,
    /// From `#pragma pack`.
    pub(crate) most: Alignment,
}

impl Packing {
    /// Adds a member whose type has the layout `own` to `whole`. Returns its offset too.
    pub(super) fn place(
        self,
        whole: Layout,
        member: &Member,
        own: Layout,
        is_union: bool,
    ) -> Option<(Layout, u64)> {
        let natural = if self.is_packed || member.is_packed { 1 } else { own.alignment };
        let alignment = natural.max(member.alignment.or(1)?).min(self.most.or(u64::MAX)?);
        let offset = if is_union { 0 } else { whole.size.checked_next_multiple_of(alignment)? };
        let size = whole.size.max(offset.checked_add(own.size)?);
        Some((Layout { size, alignment: whole.alignment.max(alignment) }, offset))
    }

    /// Adds the padding after the last member.
    pub(super) fn finish(self, whole: Layout) -> Option<Layout> {
        let alignment = whole.alignment.max(self.least.or(1)?);
        Some(Layout { size: whole.size.checked_next_multiple_of(alignment)?, alignment })
    }
}
