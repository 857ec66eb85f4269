//! The allocations of shared virtual and unified memory.

use std::collections::BTreeMap;
use std::sync::Mutex;

use clscope_protocol::CallResult;
use clscope_spec::function::Param;

use crate::call::{Call, HostPtr, List};
use crate::chain::Next;
use crate::sys::lock;

/// The size of each, by its address.
#[derive(Default)]
pub(crate) struct SvmAllocations(Mutex<BTreeMap<u64, u64>>);

impl SvmAllocations {
    pub(crate) fn allocate(&self, call: &mut Call, next: Next) -> CallResult {
        let result = next.call(call);
        if let Some(size) = call.get(Param::size).filter(|_| result.value != 0) {
            lock(&self.0).insert(result.value, size);
        }
        result
    }

    /// They are forgotten first, since another thread may be given the address at once.
    pub(crate) fn free(&self, call: &mut Call, next: Next) -> CallResult {
        let one =
            [Param::svm_pointer, Param::ptr].into_iter().filter_map(|key| call.get::<HostPtr>(key));
        let list = call.get::<List<HostPtr>>(Param::svm_pointers).and_then(List::get);
        for pointer in one.chain(list.unwrap_or_default().iter().copied()) {
            lock(&self.0).remove(&pointer.address());
        }
        next.call(call)
    }

    /// The start and the size of the allocation that `address` is in, or is just past.
    pub(crate) fn around(&self, address: u64) -> Option<(u64, u64)> {
        let all = lock(&self.0);
        all.range(..=address)
            .next_back()
            .map(|(&start, &size)| (start, size))
            .filter(|it| address - it.0 <= it.1)
    }
}
