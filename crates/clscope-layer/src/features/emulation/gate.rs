//! Holds the program's own calls to what the emulated device allows.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::{Ban, Condition, LimitViolation, Play};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param};

use super::refusal::{Handler, Refusal};
use super::{arguments, builds, launch, memory};
use crate::call::{Call, Properties, Text};
use crate::chain::{Feature, Next};
use crate::channel;

pub(in crate::features) struct Gate {
    play: Play,
    /// By function.
    routes: Vec<Route>,
}

struct Route {
    bans: Vec<Ban>,
    handler: Option<Handler>,
}

impl Gate {
    pub(in crate::features) fn new(play: Play) -> Self {
        let route = |&function: &Function| Route {
            bans: play.bans.iter().filter(|ban| ban.function == function).cloned().collect(),
            handler: handler(&play, function),
        };
        Self { routes: Function::ALL.iter().map(route).collect(), play }
    }
}

fn handler(play: &Play, function: Function) -> Option<Handler> {
    use Function::{GetExtensionFunctionAddress, GetExtensionFunctionAddressForPlatform};
    match function {
        GetExtensionFunctionAddress | GetExtensionFunctionAddressForPlatform => {
            let lacks_functions = play.bans.iter().any(|ban| ban.property == cl::DEVICE_EXTENSIONS);
            lacks_functions.then_some(function_address)
        }
        _ => launch::handler(play, function)
            .or_else(|| arguments::handler(play, function))
            .or_else(|| memory::handler(play, function)),
    }
}

impl Feature for Gate {
    fn wants(&self, function: Function) -> bool {
        let Route { bans, handler } = &self.routes[function as usize];
        !bans.is_empty() || handler.is_some()
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        match kind {
            ObjectKind::Kernel => arguments::are_limited(&self.play),
            ObjectKind::Memory => {
                memory::is_counting(&self.play) || arguments::are_limited(&self.play)
            }
            _ => false,
        }
    }

    fn needs_kernel_arguments(&self) -> bool {
        arguments::are_limited(&self.play)
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let Route { bans, handler } = &self.routes[call.function as usize];
        let ban = bans.iter().find(|ban| meets(call, ban.condition, next));
        let answer = match (ban.filter(|_| !channel::is_supervisors_call()), handler) {
            (Some(&Ban { code, property, .. }), _) => {
                Err(Refusal { code, violation: LimitViolation::Lack { property } })
            }
            (None, Some(handler)) => handler(&self.play, call, next),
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
        Condition::Source => {
            call.get(Param::program).is_some_and(|it| builds::has_source(it, next))
        }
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
fn function_address(play: &Play, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let name = call.arg::<Text>(Param::func_name).peek();
    let mut lacking = play.bans.iter().filter(|ban| ban.property == cl::DEVICE_EXTENSIONS);
    let is_lacking = lacking.any(|ban| name == Some(ban.function.name().as_bytes()));
    Ok(if is_lacking { CallResult::status(cl::SUCCESS) } else { next.call(call) })
}
