//! `--sanitize`: gives each rewritten kernel its hidden arguments, and fetches its report.

mod arena;
mod arguments;
mod integers;
mod kernel;
mod launch;
mod memory;
mod own_buffer;
mod prepare;
mod reports;
mod shadow;
mod transfers;

use clscope_protocol::CallResult;
use clscope_protocol::sanitize::Sanitize;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

use self::reports::Launch;
use crate::call::Call;
use crate::chain::{Feature, Next};
use crate::pending::{self, Command};
use crate::tracking::kernel_arguments::creates_kernels;

pub(super) struct Sanitizer {
    settings: Sanitize,
}

type Handler = fn(&Sanitizer, &mut Call, Next) -> CallResult;

impl Sanitizer {
    pub(super) fn new(settings: Sanitize) -> Self {
        Self { settings }
    }

    fn handler(&self, function: Function) -> Option<Handler> {
        let records_command = function.position(Param::command_buffer).is_some();
        Some(match function.returns() {
            _ if function.is_launch() => {
                |this, call, next| launch::enqueue(&this.settings, call, next)
            }
            _ if records_command && function.position(Param::kernel).is_some() => {
                |_, call, next| launch::leave_unchecked(true, call, next)
            }
            _ if creates_kernels(function) => {
                |this, call, next| kernel::create(&this.settings, call, next)
            }
            Returns::Handle(kind) if kind.is_memory() => {
                |this, call, next| memory::create(&this.settings, call, next)
            }
            _ if self.settings.follows_writes && transfers::may_write(function) => {
                |_, call, next| transfers::follow(call, next)
            }
            _ => return None,
        })
    }
}

impl Feature for Sanitizer {
    fn wants(&self, function: Function) -> bool {
        self.handler(function).is_some() || pending::wants(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Memory | ObjectKind::Kernel | ObjectKind::Queue)
    }

    fn needs_kernel_arguments(&self) -> bool {
        true
    }

    fn needs_launch_numbers(&self) -> bool {
        true
    }

    fn needs_svm_allocations(&self) -> bool {
        true
    }

    fn hides_references(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        Launch::pending().sweep_around(call, next, |call| match self.handler(call.function) {
            Some(handle) => handle(self, call, next),
            None => next.call(call),
        })
    }
}
