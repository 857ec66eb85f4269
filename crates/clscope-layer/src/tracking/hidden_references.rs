//! References that exist only because of a feature. They are taken off each `*_REFERENCE_COUNT`.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::{Call, ClResult, Object, OutList};
use crate::chain::{Counted, Feature, Next, Owned};
use crate::objects::{self, Entry};

/// Lowers an object's count by one, as the program sees it, until this is dropped.
pub(crate) struct HiddenReference(&'static Entry);

impl HiddenReference {
    pub(crate) fn new(handle: impl Object) -> Self {
        let entry = objects::find_or_add(handle.address());
        entry.hide_references(1);
        Self(entry)
    }
}

impl Drop for HiddenReference {
    fn drop(&mut self) {
        self.0.hide_references(-1);
    }
}

/// A feature's own reference, which the program cannot see.
pub(crate) struct Held<H: Counted> {
    // Dropped first, as the driver may reuse the address right after the release.
    _hidden: Option<HiddenReference>,
    owned: Owned<H>,
}

impl<H: Counted> Held<H> {
    /// Takes a reference to an object of the program's.
    pub(crate) fn retain(handle: H, next: Next) -> ClResult<Self> {
        next.retain(handle).map(|owned| Self { _hidden: Some(HiddenReference::new(handle)), owned })
    }

    pub(crate) fn handle(&self) -> H {
        self.owned.handle()
    }
}

/// For an object that the program does not know, or whose count should show the reference.
impl<H: Counted> From<Owned<H>> for Held<H> {
    fn from(owned: Owned<H>) -> Self {
        Self { _hidden: None, owned }
    }
}

/// The property by which a query returns an object's reference count.
pub(crate) fn reference_count_name(function: Function) -> Option<u64> {
    match function {
        Function::GetEventInfo => Some(cl::EVENT_REFERENCE_COUNT),
        Function::GetKernelInfo => Some(cl::KERNEL_REFERENCE_COUNT),
        Function::GetProgramInfo => Some(cl::PROGRAM_REFERENCE_COUNT),
        Function::GetMemObjectInfo => Some(cl::MEM_REFERENCE_COUNT),
        Function::GetCommandQueueInfo => Some(cl::QUEUE_REFERENCE_COUNT),
        Function::GetContextInfo => Some(cl::CONTEXT_REFERENCE_COUNT),
        _ => None,
    }
}

pub(crate) fn asks_reference_count(call: &Call) -> bool {
    reference_count_name(call.function)
        .is_some_and(|name| call.get(Param::param_name) == Some(name))
}

pub(crate) struct ReferenceHider;

impl Feature for ReferenceHider {
    fn wants(&self, function: Function) -> bool {
        reference_count_name(function).is_some()
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let result = next.call(call);
        let answer: OutList<u8> = call.arg(Param::param_value);
        if result.code == cl::SUCCESS
            && asks_reference_count(call)
            && let Some(entry) = call.subject().and_then(objects::find)
            && let Some(count) = answer.value::<u32>()
        {
            answer.set(&count.saturating_sub(entry.hidden_references()).to_ne_bytes());
        }
        result
    }
}
