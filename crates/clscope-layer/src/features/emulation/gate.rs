//! Holds the program's own calls to what the emulated device allows.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::{Ban, Condition, LimitViolation, Rules};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param};

use super::refusal::{Handler, Refusal};
use super::{arguments, builds, launch, memory};
use crate::call::{Call, Properties, Text};
use crate::chain::{Feature, Next};
use crate::channel;

pub(in crate::features) struct Gate {
    rules: Rules,
    /// By function.
    routes: Vec<Route>,
}

struct Route {
    bans: Vec<Ban>,
    handler: Option<Handler>,
}

impl Gate {
    pub(in crate::features) fn new(rules: Rules) -> Self {
        let route = |&function: &Function| Route {
            bans: rules.bans.iter().filter(|ban| ban.function == function).cloned().collect(),
            handler: handler(&rules, function),
        };
        Self { routes: Function::ALL.iter().map(route).collect(), rules }
    }
}

fn handler(rules: &Rules, function: Function) -> Option<Handler> {
    use Function::{GetExtensionFunctionAddress, GetExtensionFunctionAddressForPlatform};
    match function {
        GetExtensionFunctionAddress | GetExtensionFunctionAddressForPlatform => {
            let lacks_functions =
                rules.bans.iter().any(|ban| ban.property == cl::DEVICE_EXTENSIONS);
            lacks_functions.then_some(function_address)
        }
        _ => launch::handler(rules, function)
            .or_else(|| arguments::handler(rules, function))
            .or_else(|| memory::handler(rules, function)),
    }
}

impl Feature for Gate {
    fn wants(&self, function: Function) -> bool {
        let Route { bans, handler } = &self.routes[function as usize];
        !bans.is_empty() || handler.is_some()
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        match kind {
            ObjectKind::Kernel => arguments::are_limited(&self.rules),
            ObjectKind::Memory => {
                memory::is_counting(&self.rules) || arguments::are_limited(&self.rules)
            }
            _ => false,
        }
    }

    fn needs_kernel_arguments(&self) -> bool {
        arguments::are_limited(&self.rules)
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let Route { bans, handler } = &self.routes[call.function as usize];
        let ban = bans.iter().find(|ban| meets(call, ban.condition, next));
        let answer = match (ban.filter(|_| !channel::is_supervisors_call()), handler) {
            (Some(&Ban { code, property, .. }), _) => {
                Err(Refusal { code, violation: LimitViolation::Lack { property } })
            }
            (None, Some(handler)) => handler(&self.rules, call, next),
            (None, None) => Ok(next.call(call)),
        };
        answer.unwrap_or_else(|refusal| refusal.apply_to(call))
    }
}

fn meets(call: &Call, condition: Condition, next: Next) -> bool {
    match condition {
        Condition::Always => true,
        Condition::Flags { bits } => flags(call) & bits != 0,
        Condition::Query { name } => call.get(Param::param_name) == Some(name),
        Condition::Source => call.get(Param::program).is_some_and(|it| next.has_source(it)),
        Condition::EmptyRange => launch::is_empty(call),
        Condition::Undeclared => builds::options_of(call.arg(Param::kernel), next)
            .is_some_and(|options| !options.contains("-cl-kernel-arg-info")),
    }
}

/// The bits that a ban may be about.
fn flags(call: &Call) -> u64 {
    match call.get::<Properties>(Param::properties) {
        Some(list) => list.get(cl::QUEUE_PROPERTIES),
        None => call.get(Param::properties).or(call.get(Param::flags)),
    }
    .unwrap_or(0)
}

/// An extension that the device lacks has no functions.
fn function_address(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let name = call.arg::<Text>(Param::func_name).peek();
    let mut lacking = rules.bans.iter().filter(|ban| ban.property == cl::DEVICE_EXTENSIONS);
    let is_lacking = lacking.any(|ban| name == Some(ban.function.name().as_bytes()));
    Ok(if is_lacking { CallResult::status(cl::SUCCESS) } else { next.call(call) })
}
