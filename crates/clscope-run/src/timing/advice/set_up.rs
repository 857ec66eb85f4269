//! The time that a run spends before it can work, which a longer run would not spend again. Advice
//! leaves it out, or a cold cache of kernels would hide all else.

use std::rc::Rc;

use clscope_spec::function::Function;
use foldhash::HashSet;

use super::super::work::{Shape, Work};
use super::{Execution, TimedCall};
use crate::timeline::Span;

/// Later launches with new sizes are taken for work.
const MOST_SHAPES: usize = 1024;

#[derive(Default)]
pub(super) struct SetUp {
    /// Threads that set up side by side count once.
    pub(super) ns: u64,
    /// When the latest part of it ended.
    until: u64,
    /// When the latest command ended.
    busy_until: u64,
    launched: HashSet<(Rc<str>, Shape)>,
}

impl SetUp {
    pub(super) fn call(&mut self, timed: &TimedCall) {
        use Function as F;
        let function = timed.call.function();
        // PoCL compiles each kernel when it is asked for a program's binary.
        if matches!(function, F::GetPlatformIDs | F::GetDeviceIDs | F::GetProgramInfo)
            || matches!(function, F::CreateContext | F::CreateContextFromType | F::ReleaseContext)
            || function.is_build()
        {
            self.add(timed.span);
        }
    }

    /// A driver may compile a kernel for its sizes before it first starts it.
    pub(super) fn execution(&mut self, Execution { command, span, .. }: &Execution) {
        if let Work::Kernel { name, shape } = &command.work
            && self.launched.len() < MOST_SHAPES
            && self.launched.insert((Rc::clone(name), *shape))
        {
            self.add(Span { start: command.call.start.max(self.busy_until), end: span.start });
        }
        self.busy_until = self.busy_until.max(span.end);
    }

    fn add(&mut self, Span { start, end }: Span) {
        self.ns += end.saturating_sub(start.max(self.until));
        self.until = self.until.max(end);
    }
}
