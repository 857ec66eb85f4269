//! The supervisor's side of `--sanitize`: its pass, and the findings that kernels' reports give.

mod explain;
mod host_files;
mod options;
mod pass;
mod sources;
mod wording;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::rc::Rc;

use clscope_protocol::programs::Caller;
use clscope_protocol::sanitize::{Faults, Launched, Remark, Sanitize};
use clscope_protocol::{Envelope, Id, Record, Settings};
use clscope_report::Severity;
use clscope_spec::text::sizes;

pub use self::options::{Check, SanitizeOptions};

use self::explain::Explainer;
use self::host_files::HostFiles;
use self::pass::SanitizerPass;
use self::sources::Sources;
use crate::call::Call;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::report::{Report, Sanitized};

pub(crate) struct Sanitizer {
    options: Rc<SanitizeOptions>,
    has_own_guard: bool,
    sources: Rc<Sources>,
    host_files: HostFiles,
    /// The read-only buffers of each process to which a write has been left out.
    refused_writes: HashSet<(u32, Id)>,
    totals: Sanitized,
}

impl Sanitizer {
    /// `arguments` are the program's. `has_own_guard` says that the user has asked for `--guard` too.
    pub(crate) fn new(
        options: SanitizeOptions,
        arguments: &[OsString],
        has_own_guard: bool,
    ) -> Self {
        let checks = options.checks.iter().map(Check::to_string).collect();
        Self {
            options: Rc::new(options),
            has_own_guard,
            sources: Rc::default(),
            host_files: HostFiles::new(arguments),
            refused_writes: HashSet::new(),
            totals: Sanitized { checks, ..Sanitized::default() },
        }
    }

    pub(crate) fn pass(&self) -> SanitizerPass {
        SanitizerPass { options: Rc::clone(&self.options), sources: Rc::clone(&self.sources) }
    }

    fn launched(&mut self, launched: Launched, scope: Scope, findings: &mut Findings) {
        let Launched { kernel, is_selected, is_checked, remarks } = launched;
        self.totals.launches += 1;
        if !(is_selected && self.options.selection.picks_kernel(&kernel)) {
            return;
        }
        self.totals.selected += 1;
        self.totals.checked += u64::from(is_checked);
        let Some((remarks, caller)) = remarks else { return };
        for remark in remarks {
            findings.add(remarked(&kernel, is_checked, remark, &caller, scope));
        }
    }
}

fn remarked(
    kernel: &str,
    is_checked: bool,
    remark: Remark,
    caller: &Caller,
    scope: Scope,
) -> Finding {
    let finding = match remark {
        Remark::Gap(reason) => explain::not_sanitized(kernel, is_checked, reason),
        Remark::UnusedDimension { dimension, global_size } => {
            let sizes = sizes(global_size);
            let message = format!(
                "the global size is {sizes}, and the kernel never asks about dimension {dimension}, \
                 so work-items that differ only in that all do the same"
            );
            Finding::new("unused-dimension", message)
                .severity(Severity::Warning)
                .title(format!(
                    "kernel `{kernel}` is launched over a dimension that it does not use"
                ))
                .fix(format!("launch it over fewer dimensions, or use get_global_id({dimension})"))
        }
        Remark::IntegersAsReals { name, size, buffer } => {
            let real = if size == 4 { "float" } else { "double" };
            let message = format!(
                "`{name}` points to `{real}`, but what the host has put there looks like small \
                 integers: as reals they are all subnormal, zero or NaN"
            );
            let made = buffer.and_then(|id| {
                let place = scope.symbols.describe(&scope.process.objects.by_id(id)?.made.stack)?;
                Some(format!("`{name}` is {id}, made at {place}"))
            });
            Finding::new("integers-as-reals", message)
                .severity(Severity::Warning)
                .title(format!("kernel `{kernel}` takes integers for reals"))
                .notes(made)
                .fix(format!(
                    "convert the data to `{real}` on the host, or change the parameter's type"
                ))
                .subject(name)
        }
    };
    scope.place(finding, caller)
}

impl Observer for Sanitizer {
    fn configure(&self, settings: &mut Settings) {
        settings.enable(&Sanitize {
            launches: self.options.selection.launches.clone(),
            follows_writes: self.options.has(Check::Uninit),
            replaces_guard: !self.has_own_guard,
        });
    }

    fn event(&mut self, event: &Envelope, scope: Scope, findings: &mut Findings) {
        if let Some(launched) = event.read() {
            self.launched(launched, scope, findings);
        } else if let Some(faults) = event.read::<Faults>()
            && let Some(Record::Call(launch)) = Record::decode(&faults.launch)
        {
            let (sources, host_files, launch) = (&*self.sources, &self.host_files, Call(&launch));
            let explainer = Explainer { faults: &faults, launch, scope, sources, host_files };
            for finding in explainer.findings(&mut self.refused_writes) {
                findings.add(finding);
            }
        }
    }

    fn summarize(&mut self, report: &mut Report) {
        report.sanitize = Some(self.totals.clone());
    }

    fn finish(self: Box<Self>, _: &mut Report, findings: &mut Findings) -> io::Result<()> {
        if self.totals.selected == 0 && self.totals.launches > 0 {
            let message = "none is of a kernel that --kernel names and in the range of --launches";
            findings.add(
                Finding::new("not-sanitized", message)
                    .severity(Severity::Warning)
                    .title("no launch was checked"),
            );
        }
        Ok(())
    }
}
