//! The allocations of shared virtual and unified memory.

use std::collections::BTreeMap;
use std::sync::Mutex;

use clscope_protocol::CallResult;
use clscope_spec::function::{Function, Param, Returns};

use crate::call::{Call, Callback, HostPtr, List};
use crate::chain::{Feature, Next};
use crate::sys::lock;

/// The size of each, by its address.
static ALLOCATIONS: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());

/// The start and the size of the allocation that `address` is in, or is just past.
pub(crate) fn allocation_around(address: u64) -> Option<(u64, u64)> {
    let (&start, &size) = lock(&ALLOCATIONS).range(..=address).next_back()?;
    (address - start <= size).then_some((start, size))
}

/// The addresses that a call frees. There are none if it hands them to a function of the program's,
/// which then frees them by calls of its own, or keeps them.
pub(crate) fn freed_by<'a>(call: &Call<'a>) -> impl Iterator<Item = u64> + use<'a> {
    let one = call.get::<HostPtr>(Param::svm_pointer).or(call.get(Param::ptr));
    let several = call.get::<List<HostPtr>>(Param::svm_pointers);
    let several = several.filter(|_| call.get(Param::pfn_free_func).is_none_or(Callback::is_null));
    several.map_or(&[][..], List::as_slice).iter().copied().chain(one).map(HostPtr::address)
}

pub(crate) struct SvmTracker;

impl Feature for SvmTracker {
    fn wants(&self, function: Function) -> bool {
        function.returns() == Returns::Allocation || function.frees_memory()
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if call.function.frees_memory() {
            // They are forgotten first, since another thread may be given the address at once.
            freed_by(call).for_each(|address| _ = lock(&ALLOCATIONS).remove(&address));
            return next.call(call);
        }
        let result = next.call(call);
        if let Some(size) = call.get(Param::size).filter(|_| result.value != 0) {
            lock(&ALLOCATIONS).insert(result.value, size);
        }
        result
    }
}
