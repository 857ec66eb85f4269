//! Counts the launches of each kernel.

use std::rc::Rc;

use clscope_protocol::Interest;
use clscope_spec::function::{Function, Param};
use foldhash::HashMap;

use crate::call::Call;
use crate::finding::Findings;
use crate::observer::{Observer, Scope};
use crate::report::Report;

#[derive(Default)]
pub(crate) struct Launches(HashMap<Rc<str>, u64>);

impl Observer for Launches {
    fn interest(&self, function: Function) -> Interest {
        if function.is_launch() { Interest::Recorded } else { Interest::Counted }
    }

    fn call(&mut self, call: Call, scope: Scope, _: &mut Findings) {
        if call.function().is_launch()
            && !call.failed()
            && let Some(kernel) = call.handle(Param::kernel)
            && let Some(name) = scope.process.objects.kernel_name(kernel)
        {
            *self.0.entry(Rc::clone(name)).or_default() += 1;
        }
    }

    fn summarize(&mut self, report: &mut Report) {
        for (name, &launches) in &self.0 {
            report.kernels.entry(name.to_string()).or_default().launches = launches;
        }
    }
}
