//! The table of handles.
//!
//! It is a hash trie with one entry an address. Entries are reused and never removed, so a look-up
//! takes no lock, and a released handle is known until the driver reuses its address.

use std::mem;
use std::num::NonZeroU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Mutex, MutexGuard, OnceLock};

use clscope_protocol::{Handle, Id};
use clscope_spec::function::ObjectKind;

use super::slots::Slots;
use crate::sys::lock;

const ROOT_BITS: u32 = 10;
const BRANCH_BITS: u32 = 2;

/// The count of an object whose references we cannot know. No program releases it down to zero.
const UNCOUNTED: u64 = 1 << 62;

type Branch = OnceLock<Box<Entry>>;

static ROOT: [Branch; 1 << ROOT_BITS] = [const { OnceLock::new() }; 1 << ROOT_BITS];
static MADE: [AtomicU64; ObjectKind::ALL.len()] =
    [const { AtomicU64::new(0) }; ObjectKind::ALL.len()];

/// The latest object at an address. The program orders its own use of a handle between threads,
/// so relaxed atomics are enough.
#[derive(Default)]
pub(crate) struct Entry {
    address: u64,
    /// As the program's side sees it. Objects that only features use have none.
    id: AtomicU64,
    /// The references that the program holds.
    references: AtomicU64,
    /// The references that the program and the features hold, as the driver's side sees them.
    all_references: AtomicU64,
    /// Those of the driver's references that the program must not see.
    hidden_references: AtomicU32,
    /// How many objects have had the address, as the driver's side sees them.
    generation: AtomicU64,
    slots: Mutex<Slots>,
    branches: [Branch; 1 << BRANCH_BITS],
}

/// Follows an address's path until `step` gives its entry, or none.
#[inline(always)]
fn walk(
    address: u64,
    step: impl Fn(&'static Branch) -> Option<&'static Entry>,
) -> Option<&'static Entry> {
    let hash = address.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut entry = step(&ROOT[(hash >> (u64::BITS - ROOT_BITS)) as usize])?;
    let mut rest = hash << ROOT_BITS;
    while entry.address != address {
        entry = step(&entry.branches[(rest >> (u64::BITS - BRANCH_BITS)) as usize])?;
        rest <<= BRANCH_BITS;
    }
    Some(entry)
}

#[inline]
pub(crate) fn find(address: u64) -> Option<&'static Entry> {
    walk(address, |branch| branch.get().map(Box::as_ref))
}

pub(crate) fn find_or_add(address: u64) -> &'static Entry {
    let new = || Box::new(Entry { address, ..Entry::default() });
    walk(address, |branch| Some(branch.get_or_init(new))).expect("every step gives an entry")
}

/// The address, with the id of its latest object.
#[inline]
pub(crate) fn identify(address: u64) -> Handle {
    Handle { address, id: find(address).and_then(Entry::id) }
}

/// The object at this address, if the program holds a reference to it.
#[inline]
pub(crate) fn live(address: u64) -> Option<Id> {
    find(address).filter(|entry| entry.references.load(Relaxed) > 0)?.id()
}

/// Notes that the driver has given the program an object, with one reference.
pub(crate) fn create(kind: ObjectKind, address: u64) -> Handle {
    let entry = find_or_add(address);
    let references = entry.references.load(Relaxed);
    let is_same_kind = entry.id().is_some_and(|id| id.kind() == kind);
    // A second default device queue is the first again, and a link's callback gets its program
    // before the call returns it.
    let is_given_again = match kind {
        ObjectKind::Queue => references > 0,
        ObjectKind::Program => references > UNCOUNTED / 2,
        _ => false,
    };
    if is_same_kind && is_given_again {
        entry.retain();
    } else {
        entry.renew(kind, 1);
    }
    Handle { address, id: entry.id() }
}

/// Takes a handle for good, without knowing who holds references to it.
pub(crate) fn adopt(kind: ObjectKind, address: u64) -> Handle {
    let entry = find_or_add(address);
    if !live(address).is_some_and(|id| kind.admits(id.kind())) {
        entry.renew(kind, UNCOUNTED);
    }
    Handle { address, id: entry.id() }
}

impl Entry {
    #[inline]
    pub(crate) fn id(&self) -> Option<Id> {
        Id::from_word(self.id.load(Relaxed))
    }

    fn renew(&self, kind: ObjectKind, references: u64) {
        let rank = NonZeroU64::MIN.saturating_add(MADE[kind as usize].fetch_add(1, Relaxed));
        self.id.store(Id::word(Some(Id::new(kind, rank))), Relaxed);
        self.references.store(references, Relaxed);
    }

    /// How many references the program holds.
    pub(crate) fn references(&self) -> u64 {
        self.references.load(Relaxed)
    }

    /// Adds a reference of the program's.
    pub(crate) fn retain(&self) {
        self.references.fetch_add(1, Relaxed);
    }

    /// Takes a reference of the program's away, and returns how many are left. Returns none if there was none.
    pub(crate) fn release(&self) -> Option<u64> {
        let before = self.references.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
        before.ok().map(|before| before - 1)
    }

    #[inline]
    pub(crate) fn slots(&self) -> MutexGuard<'_, Slots> {
        lock(&self.slots)
    }

    /// Differs for each object of a tracked kind that has had the address.
    #[inline]
    pub(crate) fn generation(&self) -> u64 {
        self.generation.load(Relaxed)
    }

    /// How many references the program and the features hold.
    pub(crate) fn all_references(&self) -> u64 {
        self.all_references.load(Relaxed)
    }

    pub(crate) fn hidden_references(&self) -> u32 {
        self.hidden_references.load(Relaxed)
    }

    /// Changes how many references the program must not see.
    pub(crate) fn hide_references(&self, change: i32) {
        self.hidden_references.fetch_add(change as u32, Relaxed);
    }

    /// Starts a new object with one reference and no state.
    pub(crate) fn begin_lifetime(&self) {
        let stale = mem::take(&mut *self.slots());
        self.generation.fetch_add(1, Relaxed);
        self.all_references.store(1, Relaxed);
        drop(stale);
    }

    /// Adds anyone's reference.
    pub(crate) fn extend_lifetime(&self) {
        self.all_references.fetch_add(1, Relaxed);
    }

    /// Takes anyone's reference away by way of `release`, which says whether it has succeeded.
    ///
    /// The states come out before that, as another thread may be given the address at once. They
    /// are dropped after it, as they may hold what the object was made from.
    pub(crate) fn shorten_lifetime(&self, release: impl FnOnce() -> bool) {
        let before = self.all_references.fetch_update(Relaxed, Relaxed, |all| all.checked_sub(1));
        let states = (before == Ok(1)).then(|| self.slots().take_released());
        if !release() && before.is_ok() {
            self.extend_lifetime();
            self.slots().append(states.unwrap_or_default());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::thread;

    use super::{adopt, create, find, find_or_add, identify, live};
    use crate::objects::State;

    struct Owner;
    struct Fact;

    impl State for Owner {}
    impl State for Fact {
        const OUTLIVES_RELEASE: bool = true;
    }
    use clscope_spec::function::ObjectKind;

    #[test]
    fn a_released_handle_is_known_until_its_address_is_reused() {
        let first = create(ObjectKind::Buffer, 0x10).id;
        assert_eq!(find(0x10).unwrap().release(), Some(0));
        assert_eq!(find(0x10).unwrap().release(), None);
        assert_eq!((live(0x10), identify(0x10).id), (None, first));
        let second = create(ObjectKind::Buffer, 0x10).id;
        assert_ne!(first, second);
        assert_eq!(live(0x10), second);
    }

    #[test]
    fn a_program_that_a_link_s_callback_retained_outlives_two_releases() {
        let adopted = adopt(ObjectKind::Program, 0x20);
        find(0x20).unwrap().retain();
        assert_eq!(create(ObjectKind::Program, 0x20), adopted);
        find(0x20).unwrap().release();
        assert_eq!(live(0x20), adopted.id);
    }

    #[test]
    fn a_state_is_dropped_after_the_last_release_and_not_after_a_failed_one() {
        let (entry, owner) = (find_or_add(0x30), Arc::new(Owner));
        entry.begin_lifetime();
        entry.slots().insert(Arc::clone(&owner));
        entry.extend_lifetime();
        entry.shorten_lifetime(|| true);
        entry.shorten_lifetime(|| false);
        assert!(entry.slots().get_mut::<Arc<Owner>>().is_some());
        entry.shorten_lifetime(|| {
            assert!(entry.slots().get_mut::<Arc<Owner>>().is_none());
            assert_eq!(Arc::strong_count(&owner), 2);
            true
        });
        assert_eq!((Arc::strong_count(&owner), entry.all_references()), (1, 0));
    }

    #[test]
    fn a_fact_lasts_until_the_address_is_reused() {
        let entry = find_or_add(0x40);
        entry.begin_lifetime();
        entry.slots().insert(Fact);
        entry.shorten_lifetime(|| true);
        assert!(entry.slots().get_mut::<Fact>().is_some());
        entry.begin_lifetime();
        assert!(entry.slots().get_mut::<Fact>().is_none());
    }

    #[test]
    fn threads_add_handles_side_by_side() {
        let addresses = |ring: u64| (1..20_000).map(move |index| 0x1000 + index * 64 + ring * 16);
        let made: Vec<Vec<_>> = thread::scope(|scope| {
            let make = |ring| addresses(ring).map(|at| create(ObjectKind::Event, at)).collect();
            let threads: Vec<_> = (0..4).map(|ring| scope.spawn(move || make(ring))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        for handle in made.into_iter().flatten() {
            assert_eq!(live(handle.address), handle.id);
        }
    }
}
