//! Plays another device, for `--as` and `--set`. That takes features at both ends of the chain.
//!
//! [`Gate`] is next to the program and refuses what it may not ask, so that the calls which other
//! features make for themselves are neither refused nor counted. The rest are next to the driver,
//! so that those features take the played device for the real one.
//!
//! Each `unsafe fn` here needs the call's arguments, and any handle that it is given, to be valid.

mod answers;
mod arguments;
mod binaries;
mod cast;
mod compiler;
mod gate;
mod images;
mod launch;
mod log;
mod memory;
mod selection;

use std::sync::Arc;

use self::answers::Answers;
use self::compiler::Compiler;
use self::gate::Gate;
use self::images::Images;
use crate::inside::call::{Call, Feature};
use crate::inside::cl;
use crate::inside::memory::read;
use crate::inside::thread::Thread;
use clscope_protocol::CallResult;
use clscope_protocol::Note;
use clscope_protocol::emulation::{LimitViolation, Play};

/// The feature that goes first, and those that go last.
pub(super) fn features(play: &Play) -> (Box<dyn Feature>, [Box<dyn Feature>; 3]) {
    let play = Arc::new(play.clone());
    let last: [Box<dyn Feature>; 3] = [
        Box::new(Images(Arc::clone(&play))),
        Box::new(Answers::new(Arc::clone(&play))),
        // It has to know whose compiler it really is.
        Box::new(Compiler(Arc::clone(&play))),
    ];
    (Box::new(Gate::new(play)), last)
}

/// A call that the played device does not take.
#[derive(Clone, Copy)]
struct Refusal {
    code: i32,
    violation: LimitViolation,
}

impl Refusal {
    /// Tells the supervisor why, ahead of the call's own record.
    #[cold]
    fn announce(self, call: &Call) -> CallResult {
        let code = if call.function.gives_code() { self.code } else { cl::SUCCESS };
        if let Some(thread) = Thread::unless_consulting()
            && thread.setup.settings.checks
        {
            thread.note(&Note::Refused { thread: thread.id, code, violation: self.violation });
        }
        CallResult::status(code)
    }
}

/// Refuses with `code` if the played device has less of `property` than is `needed`.
fn within(play: &Play, property: u64, needed: u64, code: i32) -> Result<(), Refusal> {
    match play.limit(property) {
        Some(limit) if needed > limit => {
            Err(Refusal { code, violation: LimitViolation::Limit { property, needed } })
        }
        _ => Ok(()),
    }
}

/// The value of `name` in a list of properties, which may be NULL.
unsafe fn listed(properties: u64, name: u64) -> Option<u64> {
    // SAFETY: as the caller promises, the list goes on until a name of 0.
    let read = |index: u64| unsafe { read::<u64>(properties + 8 * index) };
    let mut names = (0..).step_by(2).take_while(|&index| properties != 0 && read(index) != 0);
    names.find(|&index| read(index) == name).map(|index| read(index + 1))
}
