//! The one store of what is known about each handle: its id, its references, and a slot for each
//! type of state that a feature keeps on it.
//!
//! A slot's value is dropped when the last reference that went through the interposer is
//! released, so a feature counts no references of its own. The feature must name the object's
//! kind in `Feature::keeps_state_on`.

mod entry;
mod slots;

pub(crate) use self::entry::{Entry, adopt, create, find, find_or_add, identify, live};
pub(crate) use self::slots::State;

use crate::call::Object;

/// Sets an object's state of this type.
pub(crate) fn insert<T: State>(handle: impl Object, state: T) {
    let replaced = find_or_add(handle.address()).slots().insert(state);
    // Dropping it may call the driver, so the lock has been given up first.
    drop(replaced);
}

/// Runs `work` on an object's state of this type. That is under the object's lock, so `work` must
/// not call the driver or look at the same object again.
#[inline]
pub(crate) fn with<T: State, U>(handle: impl Object, work: impl FnOnce(&mut T) -> U) -> Option<U> {
    find(handle.address())?.slots().get_mut().map(work)
}

/// Like [`with`], for a state that starts as its default.
pub(crate) fn with_default<T: State + Default, U>(
    handle: impl Object,
    work: impl FnOnce(&mut T) -> U,
) -> U {
    let mut slots = find_or_add(handle.address()).slots();
    if slots.get::<T>().is_none() {
        slots.insert(T::default());
    }
    work(slots.get_mut().expect("it has just been inserted"))
}

/// A copy of an object's state of this type.
#[inline]
pub(crate) fn get<T: State + Clone>(handle: impl Object) -> Option<T> {
    with(handle, |state: &mut T| state.clone())
}

/// Takes an object's state of this type away.
pub(crate) fn remove<T: State>(handle: impl Object) -> Option<T> {
    find(handle.address())?.slots().remove()
}
