//! The handles that a call gives to the driver, alone or in arrays.

use clscope_spec::function::{ObjectKind, Param, Role};

use crate::call::{Call, ImageDesc, In, Object, Roles};
use crate::objects;
use crate::sys::memory::PAGE;

/// Longer lists are checked and recorded up to here.
pub(super) const MOST_HANDLES: usize = 4096;

/// The addresses of the handles that one parameter gives to the driver.
pub(crate) enum Addresses {
    One(Option<u64>),
    /// It ends at the first that has never been a handle: a wrong count may reach far beyond the
    /// array, and the driver would stop there too.
    Array {
        next: u64,
        left: u64,
    },
}

impl Iterator for Addresses {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        match self {
            Self::One(address) => address.take(),
            Self::Array { left: 0, .. } => None,
            Self::Array { next, left } => {
                // SAFETY: the driver is about to read the array up to the same place.
                let address = unsafe { (*next as *const u64).read_unaligned() };
                *next += 8;
                *left = if objects::find(address).is_some() { *left - 1 } else { 0 };
                Some(address)
            }
        }
    }
}

/// What one parameter gives, and the kind that it must be of.
#[inline(always)]
pub(crate) fn in_parameter(call: &Call, index: usize) -> Option<(Addresses, ObjectKind)> {
    let word = call.words()[index];
    match call.function.parameters()[index].role {
        Role::Handle(kind) => Some((Addresses::One(Some(word)), kind)),
        Role::Handles(kind, count) if word >= PAGE as u64 => Some((
            Addresses::Array { next: word, left: call.words()[count].min(MOST_HANDLES as u64) },
            kind,
        )),
        Role::Descriptor => {
            Some((Addresses::One(Some(object_under_image(call)?)), ObjectKind::Memory))
        }
        _ => None,
    }
}

#[cold]
fn object_under_image(call: &Call) -> Option<u64> {
    Some(call.get::<In<ImageDesc>>(Param::image_desc)?.peek()?.mem_object.address())
}

/// Those in all parameters that take this kind.
pub(crate) fn of_kind<H: Object>(call: &Call) -> impl Iterator<Item = H> {
    let lists = Roles::of(call.function).given.filter_map(|index| in_parameter(call, index));
    let lists = lists.filter(|(_, kind)| H::KIND.admits(*kind));
    lists.flat_map(|(addresses, _)| addresses).map(H::from_address)
}
