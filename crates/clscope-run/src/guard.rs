//! `--guard`: says which kernel wrote outside which buffer, and what could not be guarded.

use clscope_protocol::Handle;
use clscope_protocol::guard::{self, Obstacle, Overrun, PaddingWritten, Unguarded};
use clscope_protocol::programs::Caller;
use clscope_protocol::{Envelope, Record, Settings};
use clscope_report::Severity;
use clscope_spec::function::{Function, Param};
use clscope_spec::text::{counted, listed, sizes};

use crate::call::Call;
use crate::checks::{Case, Checks, argument_label};
use crate::ending::Ending;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};

pub(crate) struct Guard {
    /// Only for their means of naming arguments, which must work with the checks off too.
    checks: Checks,
    /// The user has asked for it. Otherwise it stands in for the sanitizer, which tells its own gaps.
    is_requested: bool,
}

impl Guard {
    pub(crate) fn new(is_requested: bool) -> Self {
        Self { checks: Checks::new(), is_requested }
    }
}

impl Observer for Guard {
    fn configure(&self, settings: &mut Settings) {
        settings.enable(&guard::Guard);
    }

    fn event(&mut self, event: &Envelope, scope: Scope, findings: &mut Findings) {
        if let Some(PaddingWritten { launch, overrun }) = event.read()
            && let Some(Record::Call(launch)) = Record::decode(&launch)
            && let Some(finding) = explain(&self.checks.case(Call(&launch), scope), &overrun)
        {
            findings.add(finding);
        } else if let Some(Unguarded { obstacle, function, stack }) = event.read()
            && self.is_requested
        {
            findings.add(scope.place(unguarded(obstacle, function), &Caller { function, stack }));
        }
    }

    fn process_ended(&mut self, _: Ending, scope: Scope, _: &mut Findings) {
        self.checks.forget_kernels(scope.process.number);
    }
}

fn explain(case: &Case, overrun: &Overrun) -> Option<Finding> {
    let (kernel, (&index, others)) =
        (case.handle(Param::kernel)?, overrun.arguments.split_first()?);
    let is_before = overrun.offset < 0;
    let (title, fix) = if is_before {
        ("a kernel wrote before the start of a buffer", "look for an index that can be negative")
    } else {
        (
            "a kernel wrote past the end of a buffer",
            "check indexes against the buffer's length in the kernel, or make the buffer larger",
        )
    };
    let message = format!("{} {}", argument_label(case, kernel, index), extent(overrun));
    let object = Handle { address: 0, id: overrun.object };
    let notes = [
        overrun
            .reaches_edge
            .then(|| "the write reaches the end of the padding, and may go on".into()),
        (!others.is_empty()).then(|| {
            format!(
                "it may have come through argument {}, in the same buffer",
                listed(others, "or")
            )
        }),
        (overrun.origin > 0).then(|| {
            format!(
                "{object} is a sub-buffer, which starts at offset {} of that buffer",
                overrun.origin
            )
        }),
        case.call
            .array(Param::global_work_size)
            .map(|global| format!("the global size was {}", sizes(global))),
        case.origin(object),
    ];
    let finding = Finding::new("out-of-bounds-write", message).title(title).fix(fix);
    let finding = finding.notes(notes.into_iter().flatten()).in_kernel(&case.kernel_name(kernel));
    Some(case.place(finding.subject(format!(" {index}"))))
}

/// As in `was written at offset 4000 (4 bytes), just past the end of a buffer of 4000 bytes`.
fn extent(&Overrun { offset, length, buffer_size, .. }: &Overrun) -> String {
    let (side, gap) = match u64::try_from(offset) {
        Ok(offset) => ("past the end", offset.saturating_sub(buffer_size)),
        Err(_) => ("before the start", offset.unsigned_abs().saturating_sub(length)),
    };
    let gap = if gap == 0 { "just".to_owned() } else { counted(gap, "byte") };
    let (length, size) = (counted(length, "byte"), counted(buffer_size, "byte"));
    format!("was written at offset {offset} ({length}), {gap} {side} of a buffer of {size}")
}

fn unguarded(obstacle: Obstacle, function: Function) -> Finding {
    let (message, fix) = match obstacle {
        Obstacle::HostPointer => (
            "with CL_MEM_USE_HOST_PTR, what lies around the buffer belongs to the program",
            Some("make the buffer with CL_MEM_COPY_HOST_PTR for this run"),
        ),
        Obstacle::Pointer => ("memory that kernels reach by a pointer is not padded", None),
        Obstacle::Special => {
            ("the buffer is shared with another API, or has properties or a vendor's flags", None)
        }
        Obstacle::TooLarge => ("with padding it would be over CL_DEVICE_MAX_MEM_ALLOC_SIZE", None),
        Obstacle::Refused => ("the driver refused a padded buffer, or a sub-buffer of it", None),
        Obstacle::UnderImage => ("the buffer under this image is no longer checked", None),
        Obstacle::SeveralDevices => (
            "another device of the context may be writing the rest of this sub-buffer's buffer",
            Some("make the context with one device for this run"),
        ),
    };
    let title = format!("memory from {} is not guarded", function.name());
    let finding = Finding::new("unguarded", message).severity(Severity::Note).title(title);
    Finding { fix: fix.map(str::to_owned), ..finding.subject(message) }
}
