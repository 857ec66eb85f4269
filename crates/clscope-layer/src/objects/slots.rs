//! The states that features keep on one object, at most one of each type.

use std::any::{Any, TypeId};
use std::sync::Arc;

/// What a feature keeps on an object. Dropping it may call the driver.
pub(crate) trait State: Any + Send {
    /// It stays until the driver gives the address to a new object. That is for plain facts about
    /// an object which others may keep alive, and which a query may hand out again.
    const OUTLIVES_RELEASE: bool = false;
}

impl<T: State + Sync> State for Arc<T> {
    const OUTLIVES_RELEASE: bool = T::OUTLIVES_RELEASE;
}

#[derive(Default)]
pub(crate) struct Slots(Vec<Slot>);

struct Slot {
    type_id: TypeId,
    outlives_release: bool,
    state: Box<dyn Any + Send>,
}

impl Slots {
    #[inline]
    pub(crate) fn get<T: State>(&self) -> Option<&T> {
        let slot = self.0.iter().find(|slot| slot.type_id == TypeId::of::<T>())?;
        // SAFETY: a slot has the id of its state's type. `downcast_ref` would ask for it again.
        Some(unsafe { &*(&raw const *slot.state).cast::<T>() })
    }

    #[inline]
    pub(crate) fn get_mut<T: State>(&mut self) -> Option<&mut T> {
        let slot = self.0.iter_mut().find(|slot| slot.type_id == TypeId::of::<T>())?;
        // SAFETY: a slot has the id of its state's type. `downcast_mut` would ask for it again.
        Some(unsafe { &mut *(&raw mut *slot.state).cast::<T>() })
    }

    /// Returns the state that it replaces.
    pub(crate) fn insert<T: State>(&mut self, state: T) -> Option<T> {
        let replaced = self.remove();
        let (type_id, outlives_release) = (TypeId::of::<T>(), T::OUTLIVES_RELEASE);
        self.0.push(Slot { type_id, outlives_release, state: Box::new(state) });
        replaced
    }

    pub(crate) fn remove<T: State>(&mut self) -> Option<T> {
        let index = self.0.iter().position(|slot| slot.type_id == TypeId::of::<T>())?;
        self.0.swap_remove(index).state.downcast().ok().map(|state| *state)
    }

    /// Takes out the states that end with the last reference.
    pub(super) fn take_released(&mut self) -> Self {
        Self(self.0.extract_if(.., |slot| !slot.outlives_release).collect())
    }

    pub(super) fn append(&mut self, mut others: Self) {
        self.0.append(&mut others.0);
    }
}
