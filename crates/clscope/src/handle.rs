//! Reference counts, and the ways between handles and raw pointers.
//!
//! By the specification an object keeps alive the one that it was made from. In practice Intel's
//! runtime forgets a context whose last reference is released, and Oclgrind frees a queue under its
//! events. So here each reference also holds one to its parent.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use clscope_spec::object::Marker;

use crate::ffi::Handle;
use crate::{Object, Result};

/// Keeps some object alive.
pub(crate) type Hold = Arc<dyn Send + Sync + RefUnwindSafe>;

/// A kind of object that OpenCL counts references to.
pub(crate) trait Counted: Marker + RefUnwindSafe {
    /// # Safety
    ///
    /// `raw` is a live object of this kind.
    unsafe fn retain(raw: Handle) -> Result<()>;

    /// # Safety
    ///
    /// The caller gives up a reference to `raw`, an object of this kind.
    unsafe fn release(raw: Handle) -> Result<()>;

    /// Asks the driver what `raw` was made from.
    ///
    /// # Safety
    ///
    /// `raw` is a live object of this kind, and its parent is live.
    unsafe fn parent(raw: Handle) -> Option<Hold>;
}

/// A live `O`, with a reference to it unless it is borrowed.
pub(crate) struct Owned<O: Counted> {
    raw: Raw,
    ownership: Ownership<O>,
}

enum Ownership<O: Counted> {
    Borrowed,
    /// For events, which are made in hot loops and are no parents: it takes no allocation.
    Sole(Reference<O>),
    /// Shared with the objects that were made through this handle.
    Shared(Arc<Reference<O>>),
}

struct Reference<O: Counted> {
    raw: Raw,
    parent: Option<Hold>,
    object: PhantomData<fn() -> O>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Raw(Handle);

// SAFETY: every OpenCL call is thread-safe but those that change a kernel, and `Kernel` opts out
// of `Sync`.
unsafe impl Send for Raw {}
// SAFETY: as above.
unsafe impl Sync for Raw {}

impl<O: Counted> Owned<O> {
    /// # Safety
    ///
    /// The caller hands over a reference to `raw`, an `O` that was made from `parent`.
    #[inline]
    pub(crate) unsafe fn made(raw: Handle, parent: Option<Hold>) -> Self {
        let raw = Raw(raw);
        let reference = Reference { raw, parent, object: PhantomData };
        match O::OBJECT {
            Object::Event => Self { raw, ownership: Ownership::Sole(reference) },
            _ => Self { raw, ownership: Ownership::Shared(Arc::new(reference)) },
        }
    }

    /// # Safety
    ///
    /// The caller hands over a reference to `raw`, an `O` whose parent is live.
    pub(crate) unsafe fn from_raw(raw: Handle) -> Self {
        // SAFETY: passed on from the caller.
        unsafe { Self::made(raw, O::parent(raw)) }
    }

    /// # Safety
    ///
    /// `raw` is an `O` that outlives the result, as does its parent.
    pub(crate) unsafe fn unowned(raw: Handle) -> Self {
        Self { raw: Raw(raw), ownership: Ownership::Borrowed }
    }

    /// # Safety
    ///
    /// `raw` is a live `O` whose parent is live.
    #[track_caller]
    pub(crate) unsafe fn retain(raw: Handle) -> Result<Self> {
        // SAFETY: passed on from the caller, and the new reference is the one handed over.
        unsafe {
            O::retain(raw)?;
            Ok(Self::from_raw(raw))
        }
    }

    #[inline]
    pub(crate) fn as_raw(&self) -> Handle {
        self.raw.0
    }

    /// Its own reference may be shared, so this gives a new one.
    pub(crate) fn into_raw(self) -> Handle {
        self.count_one_more();
        self.as_raw()
    }

    /// Keeps the object alive, without a call to the driver unless it is borrowed.
    #[inline]
    pub(crate) fn hold(&self) -> Hold {
        match &self.ownership {
            Ownership::Shared(reference) => reference.clone(),
            _ => Arc::new(self.clone()),
        }
    }

    fn count_one_more(&self) {
        // SAFETY: the object is live for as long as `self` is.
        unsafe { O::retain(self.as_raw()) }.expect("a driver retains a live object");
    }
}

impl<O: Counted> Clone for Owned<O> {
    fn clone(&self) -> Self {
        self.count_one_more();
        // SAFETY: that reference is handed over, and the parent lives as long as `self`.
        unsafe {
            match &self.ownership {
                Ownership::Borrowed => Self::from_raw(self.as_raw()),
                Ownership::Sole(own) => Self::made(self.as_raw(), own.parent.clone()),
                Ownership::Shared(own) => Self::made(self.as_raw(), own.parent.clone()),
            }
        }
    }
}

impl<O: Counted> Drop for Reference<O> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this is the reference that `self` stands for. A failure can only leak it.
        let _ = unsafe { O::release(self.raw.0) };
    }
}

impl<O: Counted> PartialEq for Owned<O> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<O: Counted> Eq for Owned<O> {}

impl<O: Counted> Hash for Owned<O> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.raw.hash(state);
    }
}

impl<O: Counted> fmt::Debug for Owned<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_raw().fmt(f)
    }
}

/// A handle that other code owns, from a function such as
/// [`Context::borrow_raw`](crate::Context::borrow_raw).
///
/// It has no reference to the object. It dereferences to the handle, so `clone` gives a handle
/// with a reference of its own.
#[derive(Debug)]
pub struct Borrowed<'a, T>(T, PhantomData<&'a T>);

impl<T> Borrowed<'_, T> {
    pub(crate) fn new(handle: T) -> Self {
        Self(handle, PhantomData)
    }
}

impl<T> Deref for Borrowed<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Names the functions that count the references to a `$type`, and says how to find its parent.
macro_rules! counted {
    ($type:ident, $retain:ident, $release:ident, parent: |$this:ident| $parent:expr) => {
        impl $crate::handle::Counted for $crate::object::$type {
            #[track_caller]
            unsafe fn retain(raw: $crate::ffi::Handle) -> $crate::Result<()> {
                // SAFETY: passed on from the caller.
                unsafe { $crate::ffi::call!($retain(raw)) }
            }

            #[inline]
            unsafe fn release(raw: $crate::ffi::Handle) -> $crate::Result<()> {
                // SAFETY: passed on from the caller.
                unsafe { $crate::ffi::call!($release(raw)) }
            }

            unsafe fn parent(raw: $crate::ffi::Handle) -> Option<$crate::handle::Hold> {
                // SAFETY: passed on from the caller.
                let $this = unsafe { $type::borrow_raw(raw) };
                Some($parent)
            }
        }
    };
}
pub(crate) use counted;

/// Makes the properties that lead to a `$type` give one.
macro_rules! followed {
    ($type:ident) => {
        impl $crate::query::Follow for $crate::object::$type {
            type Target = $type;

            #[track_caller]
            unsafe fn follow(handles: &[$crate::ffi::Handle]) -> $crate::Result<Option<$type>> {
                let Some(&raw) = handles.first().filter(|raw| !raw.is_null()) else {
                    return Ok(None);
                };
                // SAFETY: passed on from the caller.
                Ok(Some($type::wrap(unsafe { $crate::handle::Owned::retain(raw) }?)))
            }
        }
    };
}
pub(crate) use followed;

/// The raw conversions of a type that its function `wrap` makes from an [`Owned`], and that keeps
/// it at `self.$field`.
macro_rules! raw_access {
    ($c_type:literal, $($field:ident).+ $(, $condition:literal)?) => {
        #[doc = concat!("The `", $c_type, "`, which is valid for as long as `self` lives.")]
        #[inline]
        pub fn as_raw(&self) -> *mut std::ffi::c_void {
            self.$($field).+.as_raw()
        }

        #[doc = concat!("The `", $c_type, "`, with a reference that the caller must release.")]
        pub fn into_raw(self) -> *mut std::ffi::c_void {
            self.$($field).+.into_raw()
        }

        /// Takes over one reference from other code.
        ///
        /// # Safety
        ///
        #[doc = concat!("`raw` is a live `", $c_type, "` of the same [`Loader`](crate::Loader), and")]
        /// the caller gives up one reference to it. What it was made from is not yet released.
        $(#[doc = $condition])?
        pub unsafe fn from_raw(raw: *mut std::ffi::c_void) -> Self {
            // SAFETY: passed on from the caller.
            Self::wrap(unsafe { $crate::handle::Owned::from_raw(raw) })
        }

        /// Uses other code's object without taking a reference.
        ///
        /// # Safety
        ///
        #[doc = concat!("`raw` is a `", $c_type, "` of the same [`Loader`](crate::Loader). It lives")]
        /// throughout `'a`, and so does what it was made from.
        $(#[doc = $condition])?
        pub unsafe fn borrow_raw<'a>(raw: *mut std::ffi::c_void) -> $crate::Borrowed<'a, Self> {
            // SAFETY: passed on from the caller.
            $crate::Borrowed::new(Self::wrap(unsafe { $crate::handle::Owned::unowned(raw) }))
        }

        /// # Safety
        ///
        /// The caller hands over a reference to `raw`, which was made from `parent`.
        #[inline]
        #[allow(dead_code, reason = "nothing makes a plain `Memory`")]
        pub(crate) unsafe fn made(raw: $crate::ffi::Handle, parent: $crate::handle::Hold) -> Self {
            // SAFETY: passed on from the caller.
            Self::wrap(unsafe { $crate::handle::Owned::made(raw, Some(parent)) })
        }
    };
}
pub(crate) use raw_access;
