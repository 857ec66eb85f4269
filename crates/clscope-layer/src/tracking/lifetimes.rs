//! Sits next to the driver and counts every reference, whether the program or a feature holds it,
//! so that features' states end with their objects.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Returns, Role};

use crate::call::Call;
use crate::chain::{Feature, Next};
use crate::objects;

/// The kinds that are followed.
pub(crate) struct Lifetimes(Vec<ObjectKind>);

impl Lifetimes {
    /// `keeps_state_on` says whether any feature does so.
    pub(crate) fn new(keeps_state_on: impl Fn(ObjectKind) -> bool) -> Self {
        let general = |kind: ObjectKind| if kind.is_memory() { ObjectKind::Memory } else { kind };
        Self(
            ObjectKind::ALL.iter().copied().filter(|&kind| keeps_state_on(general(kind))).collect(),
        )
    }
}

impl Feature for Lifetimes {
    fn wants(&self, function: Function) -> bool {
        let is_counting = function.is_retain() || function.is_release();
        let in_parameters = function.parameters().iter().filter_map(|it| match it.role {
            Role::Handle(kind) if is_counting => Some(kind),
            Role::NewHandles(kind, _) if function.gives_references() => Some(kind),
            Role::NewEvent => Some(ObjectKind::Event),
            _ => None,
        });
        let returned = match function.returns() {
            Returns::Handle(kind) => Some(kind),
            _ => None,
        };
        in_parameters.chain(returned).any(|kind| self.0.contains(&kind))
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let function = call.function;
        let Some(address) =
            call.subject().filter(|_| function.is_retain() || function.is_release())
        else {
            return call.with_count(|call| create(call, next));
        };
        let mut result = CallResult::status(cl::SUCCESS);
        let mut pass = || {
            result = next.call(call);
            result.code == cl::SUCCESS
        };
        match objects::find(address).filter(|_| function.is_release()) {
            Some(entry) => entry.shorten_lifetime(pass),
            None if pass() && function.is_retain() => {
                objects::find_or_add(address).extend_lifetime()
            }
            None => {}
        }
        result
    }
}

fn create(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    call.for_each_received(result, |_, kind, addresses| {
        // A second default device queue is the first again, and a link's callback gets its
        // program before the call returns it.
        let may_be_known = kind == ObjectKind::Queue || call.function == Function::LinkProgram;
        for entry in addresses.map(objects::find_or_add) {
            if may_be_known && entry.all_references() > 0 {
                entry.extend_lifetime();
            } else {
                entry.begin_lifetime();
            }
        }
    });
    result
}
