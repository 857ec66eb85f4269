//! Holds the program's own calls to what the played device allows.

use std::sync::Arc;

use super::{Refusal, arguments, compiler, launch, listed, memory};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::cl;
use crate::inside::memory::Memory;
use crate::inside::thread::is_supervisors_call;
use clscope_protocol::CallResult;
use clscope_protocol::emulation::{Ban, Condition, LimitViolation, Play};
use clscope_spec::function::Function;

pub(super) type Handler = unsafe fn(&Play, &mut Call, Next) -> CallResult;

pub(super) struct Gate {
    play: Arc<Play>,
    /// By command.
    routes: Vec<Route>,
}

struct Route {
    bans: Vec<Ban>,
    handler: Option<Handler>,
}

impl Gate {
    pub(super) fn new(play: Arc<Play>) -> Self {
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

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let Route { bans, handler } = &self.routes[call.function as usize];
        // SAFETY: as the caller promises.
        unsafe {
            let ban = bans.iter().find(|ban| meets(call, ban.condition, next));
            match (ban.filter(|_| !is_supervisors_call()), handler) {
                (Some(&Ban { code, property, .. }), _) => {
                    Refusal { code, violation: LimitViolation::Lack { property } }.announce(call)
                }
                (None, Some(handler)) => handler(&self.play, call, next),
                (None, None) => next.call(call),
            }
        }
    }
}

unsafe fn meets(call: &Call, condition: Condition, next: Next) -> bool {
    // SAFETY: as the caller promises.
    unsafe {
        match condition {
            Condition::Always => true,
            Condition::Flags { bits } => flags(call) & bits != 0,
            // It comes before the three arguments that every query ends with.
            Condition::Query { name } => call.arguments[call.arguments.len() - 4] == name,
            Condition::Source => compiler::has_source(call.arguments[0], next),
            Condition::EmptyRange => launch::is_empty(call),
            Condition::Undeclared => compiler::options_of(call.arguments[0], next)
                .is_some_and(|options| !options.contains("-cl-kernel-arg-info")),
        }
    }
}

/// The bits that a ban may be about.
unsafe fn flags(call: &Call) -> u64 {
    match (call.function, call.argument("properties")) {
        (Function::CreateCommandQueue, Some(bits)) => bits,
        // SAFETY: as the caller promises.
        (_, Some(list)) => unsafe { listed(list, cl::QUEUE_PROPERTIES) }.unwrap_or(0),
        _ => call.argument("flags").unwrap_or(0),
    }
}

/// An extension that the device lacks has no functions.
unsafe fn function_address(play: &Play, call: &mut Call, next: Next) -> CallResult {
    let name = call.arguments.last().and_then(|&name| Memory::DOUBTED.text(name));
    let mut lacking = play.bans.iter().filter(|ban| ban.property == cl::DEVICE_EXTENSIONS);
    if lacking.any(|ban| name.as_deref() == Some(ban.function.name().as_bytes())) {
        return CallResult::status(cl::SUCCESS);
    }
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}
