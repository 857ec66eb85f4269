//! Holds the program's own calls to what the played device allows.

use std::sync::Arc;

use super::{Refusal, arguments, compiler, launch, listed, memory};
use crate::command::{Command, Outcome};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::cl;
use crate::inside::memory::Memory;
use crate::inside::thread::is_supervisors_call;
use crate::wire::{Ban, Breach, Condition, Play};

pub(super) type Handler = unsafe fn(&Play, &mut Call, Next) -> Outcome;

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
        let route = |&command: &Command| Route {
            bans: play.bans.iter().filter(|ban| ban.command == command).cloned().collect(),
            handler: handler(&play, command),
        };
        Self { routes: Command::ALL.iter().map(route).collect(), play }
    }
}

fn handler(play: &Play, command: Command) -> Option<Handler> {
    use Command::{GetExtensionFunctionAddress, GetExtensionFunctionAddressForPlatform};
    match command {
        GetExtensionFunctionAddress | GetExtensionFunctionAddressForPlatform => {
            let lacks_functions = play.bans.iter().any(|ban| ban.property == cl::DEVICE_EXTENSIONS);
            lacks_functions.then_some(function_address)
        }
        _ => launch::handler(play, command)
            .or_else(|| arguments::handler(play, command))
            .or_else(|| memory::handler(play, command)),
    }
}

impl Feature for Gate {
    fn wants(&self, command: Command) -> bool {
        let Route { bans, handler } = &self.routes[command as usize];
        !bans.is_empty() || handler.is_some()
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> Outcome {
        let Route { bans, handler } = &self.routes[call.command as usize];
        // SAFETY: as the caller promises.
        unsafe {
            let ban = bans.iter().find(|ban| meets(call, ban.condition, next));
            match (ban.filter(|_| !is_supervisors_call()), handler) {
                (Some(&Ban { code, property, .. }), _) => {
                    Refusal { code, breach: Breach::Lack { property } }.announce(call)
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
    match (call.command, call.argument("properties")) {
        (Command::CreateCommandQueue, Some(bits)) => bits,
        // SAFETY: as the caller promises.
        (_, Some(list)) => unsafe { listed(list, cl::QUEUE_PROPERTIES) }.unwrap_or(0),
        _ => call.argument("flags").unwrap_or(0),
    }
}

/// An extension that the device lacks has no functions.
unsafe fn function_address(play: &Play, call: &mut Call, next: Next) -> Outcome {
    let name = call.arguments.last().and_then(|&name| Memory::DOUBTED.text(name));
    let mut lacking = play.bans.iter().filter(|ban| ban.property == cl::DEVICE_EXTENSIONS);
    if lacking.any(|ban| name.as_deref() == Some(ban.command.name().as_bytes())) {
        return Outcome::status(cl::SUCCESS);
    }
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}
