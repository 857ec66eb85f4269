//! Hands findings to the program itself, which is a worker of `clscope replay`.

use std::fs::File;
use std::io::Write;

use clscope_protocol::Interest;
use clscope_spec::function::Function;

use crate::call::Call;
use crate::finding::Findings;
use crate::observer::{Observer, Scope};

/// By the time that a `clFinish` returns, each finding so far is in the file, as JSON.
pub(crate) struct FindingLog {
    pub(crate) file: File,
    pub(crate) written: usize,
}

impl Observer for FindingLog {
    fn interest(&self, function: Function) -> Interest {
        if function == Function::Finish { Interest::Awaited } else { Interest::Counted }
    }

    fn call(&mut self, call: Call, _: Scope, findings: &mut Findings) {
        if call.function() == Function::Finish {
            for finding in &findings.all()[self.written..] {
                // The worker notices a finding that is cut short.
                let _ = writeln!(self.file, "{}", serde_json::json!(finding));
                self.written += 1;
            }
        }
    }
}
