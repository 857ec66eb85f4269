//! The pointers among a call's arguments, each with its length, so that reading them is safe.
//!
//! One comes from a Rust reference, or from a call of the program, which vouches for it as it does
//! to the driver. Any of them may be NULL. An address in the first page counts as NULL for reading,
//! since programs pass small numbers by mistake and some drivers check for that.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::{mem, ptr, slice};

use bytemuck::Pod;

use super::handles::{Object, Program};
use crate::sys::memory::{self, PAGE};
use crate::sys::thread_sanitizer;

#[inline(always)]
fn is_mapped(address: u64) -> bool {
    address >= PAGE as u64
}

/// Defines a pointer that is one word.
macro_rules! pointers {
    ($($(#[$doc:meta])* $name:ident $(<$item:ident>)?;)*) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        pub(crate) struct $name<'a $(, $item)?>(pub(super) u64, pub(super) PhantomData<&'a ($($item,)?)>);

        impl<$($item)?> Clone for $name<'_ $(, $item)?> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($item)?> Copy for $name<'_ $(, $item)?> {}

        #[allow(dead_code, reason = "every pointer has the same basics")]
        impl<$($item)?> $name<'_ $(, $item)?> {
            pub(crate) const NULL: Self = Self(0, PhantomData);

            pub(crate) fn is_null(self) -> bool {
                self.0 == 0
            }

            pub(crate) fn address(self) -> u64 {
                self.0
            }
        }
    )*};
}

pointers! {
    /// One value that the driver reads.
    In<T>;
    /// Where the driver stores one value.
    Out<T>;
    /// A C string.
    Text;
    /// Pairs of a name and a value, up to a name of 0.
    Properties;
    /// Memory whose extent the call's other arguments give, or a pointer that is only passed on.
    HostPtr;
}

impl<T: Pod> In<'_, T> {
    #[inline]
    pub(crate) fn get(self) -> Option<T> {
        // SAFETY: it points to a `T` for its lifetime.
        is_mapped(self.0).then(|| unsafe { ptr::read_unaligned(self.0 as *const T) })
    }

    /// Like [`In::get`] and slower, for a pointer that the driver may reject without reading it.
    pub(crate) fn peek(self) -> Option<T> {
        memory::peek_value(self.0)
    }
}

impl<'a, T> From<&'a T> for In<'a, T> {
    fn from(value: &'a T) -> Self {
        Self(ptr::from_ref(value) as u64, PhantomData)
    }
}

impl<T: Pod> Out<'_, T> {
    /// Stores a value, unless the pointer is NULL.
    #[inline]
    pub(crate) fn set(self, value: T) {
        if self.0 != 0 {
            // SAFETY: it points to room for a `T` for its lifetime.
            unsafe { ptr::write_unaligned(self.0 as *mut T, value) };
        }
    }

    /// What the driver has stored.
    #[inline]
    pub(crate) fn get(self) -> Option<T> {
        In(self.0, PhantomData).get()
    }
}

impl<'a, T> From<&'a mut T> for Out<'a, T> {
    fn from(place: &'a mut T) -> Self {
        Self(ptr::from_mut(place) as u64, PhantomData)
    }
}

impl<'a> Text<'a> {
    /// The bytes before the NUL. NULL is an empty string.
    pub(crate) fn bytes(self) -> &'a [u8] {
        if !is_mapped(self.0) {
            return &[];
        }
        // SAFETY: it points to a C string for its lifetime.
        unsafe { CStr::from_ptr(self.0 as *const c_char) }.to_bytes()
    }

    /// Like [`Text::bytes`] and slower, for a pointer that the driver may reject without reading it.
    pub(crate) fn peek(self) -> Option<&'a [u8]> {
        memory::peek(self.0, 1).map(|_| self.bytes())
    }
}

impl<'a> From<&'a CStr> for Text<'a> {
    fn from(text: &'a CStr) -> Self {
        Self(text.as_ptr() as u64, PhantomData)
    }
}

impl<'a> Properties<'a> {
    /// Longer lists are read up to here.
    const MOST: u64 = 64;

    /// A list of whole pairs, with its closing 0.
    pub(crate) fn new(list: &'a [u64]) -> Self {
        assert!(list.len() % 2 == 1 && list.ends_with(&[0]), "the list is not closed");
        Self(list.as_ptr() as u64, PhantomData)
    }

    /// The names and values. They are read with care, as some lists do not come in pairs.
    pub(crate) fn pairs(self) -> impl Iterator<Item = [u64; 2]> {
        let word = move |index: u64| memory::peek_value(self.0.wrapping_add(8 * index));
        (0..Self::MOST).map_while(move |index| {
            Some([word(2 * index).filter(|&name| name != 0)?, word(2 * index + 1)?])
        })
    }

    /// The value of one property.
    pub(crate) fn get(self, name: u64) -> Option<u64> {
        self.pairs().find(|pair| pair[0] == name).map(|pair| pair[1])
    }
}

impl<'a> HostPtr<'a> {
    /// # Safety
    /// The memory must have the extent that the call will give it, and last until the call and
    /// any command that it enqueues have ended.
    pub(crate) unsafe fn new(address: u64) -> Self {
        Self(address, PhantomData)
    }

    /// The memory from so many bytes on.
    pub(crate) fn offset(self, bytes: u64) -> Self {
        Self(self.0.wrapping_add(bytes), PhantomData)
    }

    /// # Safety
    /// The call's other arguments must give the memory at least this length.
    pub(crate) unsafe fn bytes(self, length: u64) -> &'a [u8] {
        List::<u8>(self.0, length, PhantomData).as_slice()
    }
}

/// An array that the driver reads. A wrong call's may have a length and no address, or the reverse.
pub(crate) struct List<'a, T>(pub(super) u64, pub(super) u64, pub(super) PhantomData<&'a T>);

/// An array that the driver fills.
pub(crate) struct OutList<'a, T>(pub(super) u64, pub(super) u64, pub(super) PhantomData<&'a T>);

macro_rules! lists {
    ($($name:ident from $slice:ty;)*) => {$(
        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<'_, T> {}

        #[allow(dead_code, reason = "both lists have the same basics")]
        impl<T> $name<'_, T> {
            pub(crate) const NULL: Self = Self::null(0);

            /// No array, and yet a length, as for a `local` argument of a kernel.
            pub(crate) const fn null(length: u64) -> Self {
                Self(0, length, PhantomData)
            }

            pub(crate) fn is_null(self) -> bool {
                self.0 == 0
            }

            /// The length that the call states.
            pub(crate) fn len(self) -> u64 {
                self.1
            }
        }

        /// An empty slice is NULL, as OpenCL wants it.
        impl<'a, T> From<$slice> for $name<'a, T> {
            fn from(items: $slice) -> Self {
                let length = items.len() as u64;
                let address = ptr::NonNull::from(items).cast::<T>().as_ptr() as u64;
                Self(if length == 0 { 0 } else { address }, length, PhantomData)
            }
        }
    )*};
}

lists! {
    List from &'a [T];
    OutList from &'a mut [T];
}

impl<'a, T> List<'a, T> {
    /// The items, or none if only one of the address and the length is given.
    #[inline]
    pub(crate) fn get(self) -> Option<&'a [T]> {
        let start = self.0 as *const T;
        let fits = self.1 <= (isize::MAX as usize / size_of::<T>()) as u64;
        match self.1 {
            0 => self.is_null().then_some(&[]),
            length if is_mapped(self.0) && start.is_aligned() && fits => {
                // SAFETY: it points to so many items for its lifetime.
                Some(unsafe { slice::from_raw_parts(start, length as usize) })
            }
            _ => None,
        }
    }

    /// The items, which are none for NULL.
    #[inline]
    pub(crate) fn as_slice(self) -> &'a [T] {
        self.get().unwrap_or_default()
    }
}

impl List<'_, u8> {
    /// The bytes as one value, if they have its size.
    #[inline]
    pub(crate) fn value<T: Pod>(self) -> Option<T> {
        (self.1 == size_of::<T>() as u64).then(|| In(self.0, PhantomData).get())?
    }
}

impl OutList<'_, u8> {
    /// The value that the driver has stored at the start, if there is room for one.
    pub(crate) fn value<T: Pod>(self) -> Option<T> {
        (self.1 >= size_of::<T>() as u64).then(|| In(self.0, PhantomData).get())?
    }
}

impl<T: Pod> OutList<'_, T> {
    /// Stores as many of the items as there is room for.
    pub(crate) fn set(self, items: &[T]) {
        if !self.is_null() {
            let bytes: &[u8] = bytemuck::cast_slice(&items[..items.len().min(self.1 as usize)]);
            // SAFETY: it points to room for so many items for its lifetime.
            unsafe { bytes.as_ptr().copy_to(self.0 as *mut u8, bytes.len()) };
        }
    }

    /// The first `count` items that the driver has stored.
    pub(crate) fn get(self, count: u64) -> impl Iterator<Item = T> {
        let item = move |index| In(self.0 + index * size_of::<T>() as u64, PhantomData).get();
        (0..if self.is_null() { 0 } else { count.min(self.1) }).map_while(item)
    }
}

/// A function of the program, or NULL.
#[derive(Clone, Copy)]
pub(crate) struct Callback(pub(super) u64);

impl Callback {
    pub(crate) const NULL: Self = Self(0);

    /// # Safety
    /// The function must have the type that the parameter which gets it declares.
    pub(crate) unsafe fn new(function: *const ()) -> Self {
        Self(function as u64)
    }

    pub(crate) fn is_null(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn address(self) -> u64 {
        self.0
    }

    /// # Safety
    /// It must be NULL, or the `pfn_notify` of a build, a compilation or a link.
    pub(super) unsafe fn notify(self, program: Program, user_data: HostPtr) {
        type Notify = Option<unsafe extern "C-unwind" fn(u64, u64)>;
        let _revealed = thread_sanitizer::reveal();
        // SAFETY: that is the type of such a callback, and NULL is `None`.
        unsafe {
            if let Some(notify) = mem::transmute::<u64, Notify>(self.0) {
                notify(program.address(), user_data.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::marker::PhantomData;

    use super::{List, OutList, Properties, Text};

    #[test]
    fn a_list_needs_both_its_address_and_its_length_or_neither() {
        let items = [1u64, 2];
        let List(address, ..) = List::from(&items[..]);
        let get = |address, length| List::<u64>(address, length, PhantomData).get();
        assert_eq!((get(address, 2), get(0, 0)), (Some(&items[..]), Some(&[][..])));
        assert_eq!([get(address, 0), get(0, 2), get(16, 2), get(address, u64::MAX)], [None; 4]);
    }

    #[test]
    fn no_more_is_stored_than_there_is_room_for() {
        let mut room = [0u32; 3];
        let list = OutList::from(&mut room[..2]);
        list.set(&[7, 8, 9]);
        assert_eq!(Vec::from_iter(list.get(5)), [7, 8]);
        assert_eq!(room, [7, 8, 0]);
    }

    #[test]
    fn properties_end_at_a_name_of_0_and_not_at_a_value_of_0() {
        let list = Properties::new(&[5, 0, 6, 1, 0]);
        assert_eq!(Vec::from_iter(list.pairs()), [[5, 0], [6, 1]]);
        assert_eq!((list.get(6), list.get(1), Properties::NULL.get(5)), (Some(1), None, None));
    }

    #[test]
    fn a_stray_string_is_none_to_a_peek() {
        assert_eq!(Text::from(c"-w").peek(), Some(&b"-w"[..]));
        assert_eq!(Text(0xdead_beef_0000, PhantomData).peek(), None);
    }
}
