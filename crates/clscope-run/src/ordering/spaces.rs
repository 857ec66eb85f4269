//! A value for each space of memory, which goes when the space does.

use clscope_protocol::Id;
use foldhash::HashMap;

use super::command::Space;
use crate::model::Objects;

#[derive(Default)]
pub(super) struct BySpace<T> {
    objects: HashMap<Id, T>,
    allocations: HashMap<u64, T>,
    host: T,
}

impl<T: Default> BySpace<T> {
    pub(super) fn get(&self, space: Space) -> Option<&T> {
        match space {
            Space::Object(id) => self.objects.get(&id),
            Space::Allocation(start) => self.allocations.get(&start),
            Space::Host => Some(&self.host),
        }
    }

    pub(super) fn get_mut(&mut self, space: Space) -> Option<&mut T> {
        match space {
            Space::Object(id) => self.objects.get_mut(&id),
            Space::Allocation(start) => self.allocations.get_mut(&start),
            Space::Host => Some(&mut self.host),
        }
    }

    pub(super) fn entry(&mut self, space: Space, objects: &Objects) -> &mut T {
        match space {
            Space::Object(id) => {
                objects.prune(&mut self.objects);
                self.objects.entry(id).or_default()
            }
            Space::Allocation(start) => self.allocations.entry(start).or_default(),
            Space::Host => &mut self.host,
        }
    }

    pub(super) fn remove(&mut self, space: Space) -> Option<T> {
        match space {
            Space::Object(id) => self.objects.remove(&id),
            Space::Allocation(start) => self.allocations.remove(&start),
            Space::Host => None,
        }
    }
}
