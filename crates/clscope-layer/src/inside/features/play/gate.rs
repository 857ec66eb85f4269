//! Holds the program's own calls to what the played device allows.

use std::sync::Arc;

use super::{Refusal, arguments, compiler, is_supervisors, launch, listed, memory};
use crate::command::{Command, Outcome};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::cl;
use crate::inside::memory::Memory;
use crate::wire::{Breach, Play};

pub(super) type Handler = unsafe fn(&Play, &mut Call, Next) -> Outcome;

pub(super) struct Gate {
    play: Arc<Play>,
    /// By command.
    routes: Vec<Route>,
}

struct Route {
    has_ban: bool,
    handler: Option<Handler>,
}

impl Gate {
    pub(super) fn new(play: Arc<Play>) -> Self {
        let route = |&command: &Command| Route {
            has_ban: play.bans.iter().any(|ban| ban.command == command),
            handler: handler(&play, command),
        };
        Self { routes: Command::ALL.iter().map(route).collect(), play }
    }

    unsafe fn ban(&self, call: &Call, next: Next) -> Option<Refusal> {
        let mut bans = self.play.bans.iter().filter(|ban| ban.command == call.command);
        // SAFETY: as the caller promises.
        let ban = bans.find(|ban| ban.bits == 0 || ban.bits & unsafe { flags(call) } != 0)?;
        // SAFETY: as the caller promises. A binary is built without a compiler.
        let is_exempt = ban.code == cl::COMPILER_NOT_AVAILABLE
            && !unsafe { compiler::has_source(call.arguments[0], next) };
        let breach = Breach::Lack { property: ban.property };
        (!is_exempt && !is_supervisors()).then_some(Refusal { code: ban.code, breach })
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
        let Route { has_ban, handler } = self.routes[command as usize];
        has_ban || handler.is_some()
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> Outcome {
        let Route { has_ban, handler } = self.routes[call.command as usize];
        // SAFETY: as the caller promises.
        unsafe {
            if has_ban && let Some(refusal) = self.ban(call, next) {
                return refusal.announce(call);
            }
            match handler {
                Some(handler) => handler(&self.play, call, next),
                None => next.call(call),
            }
        }
    }
}

/// The bits that a ban may be about.
unsafe fn flags(call: &Call) -> u64 {
    let argument = |name| Some(call.arguments[call.command.position(name)?]);
    match (call.command, argument("properties")) {
        (Command::CreateCommandQueue, Some(bits)) => bits,
        // SAFETY: as the caller promises.
        (_, Some(list)) => unsafe { listed(list, cl::QUEUE_PROPERTIES) }.unwrap_or(0),
        _ => argument("flags").unwrap_or(0),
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
