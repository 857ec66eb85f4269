//! `--break`: has a thread raise `SIGTRAP` in the call that has brought an error to light.

use clscope_protocol::Interest;
use clscope_spec::function::Function;

use crate::call::Call;
use crate::ending::Ending;
use crate::finding::Findings;
use crate::observer::{Observer, Scope};

/// It must come after every observer that makes findings.
#[derive(Default)]
pub(crate) struct Breakpoints {
    /// How many errors there had been at the last look.
    errors: usize,
}

impl Observer for Breakpoints {
    /// Some errors show only in the record of a call that has succeeded, so the thread must wait
    /// until that has been read. One that sets an argument stops by itself if that looks wrong.
    fn interest(&self, function: Function) -> Interest {
        if function.sets_argument() { Interest::Counted } else { Interest::Awaited }
    }

    fn call(&mut self, _: Call, scope: Scope, findings: &mut Findings) {
        if scope.driver.is_present() && findings.errors() > self.errors {
            self.errors = findings.errors();
            scope.driver.trap();
        }
    }

    /// A process's crash is no reason to stop the next.
    fn process_ended(&mut self, _: Ending, _: Scope, findings: &mut Findings) {
        self.errors = findings.errors();
    }
}
