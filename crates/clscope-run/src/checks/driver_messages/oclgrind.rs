//! Reads Oclgrind's reports, and finds the launch that each is about.

use std::collections::HashMap;
use std::rc::Rc;

use clscope_protocol::driver_messages::{KernelReport, SimulatedLaunch};
use clscope_report::{KernelLocation, Severity};
use clscope_spec::function::Param;
use clscope_spec::text::listed;

use super::{ID, without_numbers};
use crate::call::Call;
use crate::finding::{Finding, Findings};
use crate::model::CallOrigin;
use crate::observer::Scope;

/// How many places that have launched one kernel are kept.
const MOST_PLACES: usize = 4;

/// What Oclgrind calls the source that a program gives it.
const SOURCE_NAME: &str = "input.cl";

/// The reason, if the text is Oclgrind's account of a call that it refuses.
pub(super) fn refusal(text: &str) -> Option<String> {
    let rest = text.trim_start().strip_prefix("Oclgrind - OpenCL runtime error detected")?;
    let lines = rest.lines().map(str::trim);
    let told = lines.filter(|line| !line.is_empty() && !line.starts_with("Function:"));
    let told: Vec<_> = told.map(|line| line.trim_start_matches("Error:").trim_start()).collect();
    Some(told.join(": "))
}

/// Oclgrind runs a kernel only when the program flushes or waits, and names no more than the kernel.
#[derive(Default)]
pub(super) struct Launches {
    /// By process and kernel name: where it was launched since the wait with this number.
    places: HashMap<(u32, Rc<str>), (u64, Vec<CallOrigin>)>,
    waits: u64,
}

impl Launches {
    #[inline]
    pub(super) fn call(&mut self, call: Call, scope: Scope) {
        if call.function().is_launch() && call.attachment::<SimulatedLaunch>().is_some() {
            self.remember(call, scope);
        } else if !self.places.is_empty() {
            self.waits += u64::from(call.is_wait());
        }
    }

    fn remember(&mut self, call: Call, scope: Scope) -> Option<()> {
        let kernel = call.handle(Param::kernel).filter(|_| !call.failed())?;
        let name = scope.process.objects.kernel_name(kernel)?.clone();
        let (wait, places) = self.places.entry((scope.process.number, name)).or_default();
        if std::mem::replace(wait, self.waits) != self.waits {
            places.clear();
        }
        let stack = scope.process.stack(call);
        if places.len() < MOST_PLACES && places.iter().all(|place| place.stack != stack) {
            places.push(CallOrigin { function: call.function(), code: call.code(), stack });
        }
        Some(())
    }

    pub(super) fn report(&self, report: &KernelReport, scope: Scope, findings: &mut Findings) {
        let (finding, kernel) = parse(report);
        let known = kernel.and_then(|name| self.places.get(&(scope.process.number, name.into())));
        let places = known.map_or(&[][..], |(_, places)| places);
        let mut all: Vec<_> =
            places.iter().filter_map(|it| scope.symbols.locate(&it.stack)).collect();
        all.dedup();
        let launched = (!all.is_empty()).then(|| format!("launched at {}", listed(all, "or")));
        let finding = finding.notes(launched);
        findings.add(match places.first() {
            Some(first) => {
                scope.symbols.place(Finding { call: Some(first.function), ..finding }, &first.stack)
            }
            None => finding,
        });
    }

    pub(super) fn forget(&mut self, process: u32) {
        self.places.retain(|(owner, _), _| *owner != process);
    }
}

/// The finding, and the name of its kernel.
fn parse(KernelReport { text, is_error }: &KernelReport) -> (Finding, Option<&str>) {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let headline = lines.next().unwrap_or_default();
    let mut finding = Finding::new(ID, headline).subject(without_numbers(headline));
    let mut kernel = None;
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("Kernel:") {
            kernel = Some(name.trim());
        } else if let Some(mut place) = kernel_location(line) {
            place.source = lines.next().filter(|it| !it.starts_with('(')).map(str::to_owned);
            finding = finding.subject(&place);
            // The quoted line has lost its indentation, so the column would point beside the code.
            let quote = place.source.take().map_or(String::new(), |text| format!(": {text}"));
            finding.notes.push(format!("at line {}{quote}", place.line));
            finding.kernel_location.get_or_insert(Box::new(place));
        } else if let Some(id) = line.strip_prefix("Entity:").and_then(global_id) {
            finding.notes.push(format!("work-item ({}, {}, {})", id[0], id[1], id[2]));
            finding.work_item = Some(id);
        } else if !line.contains("!dbg") {
            finding.notes.push(line.split_whitespace().collect::<Vec<_>>().join(" "));
        }
    }
    let finding = match kernel {
        Some(name) if *is_error => finding.in_kernel(name),
        Some(name) => finding.in_kernel(name).severity(Severity::Warning),
        // Such as that it will report no more.
        None => finding.severity(Severity::Warning),
    };
    (finding.title("Oclgrind has found a fault"), kernel)
}

/// Reads `At line 3 (column 12) of input.cl:`.
fn kernel_location(text: &str) -> Option<KernelLocation> {
    let (line, rest) = text.strip_prefix("At line ")?.split_once(" (column ")?;
    let (column, file) = rest.strip_suffix(':')?.split_once(") of ")?;
    Some(KernelLocation {
        file: (file != SOURCE_NAME).then(|| file.to_owned()),
        line: line.parse().ok().filter(|&line| line > 0)?,
        column: column.parse::<u32>().ok()?.max(1),
        ..KernelLocation::default()
    })
}

/// Reads the first part of `Global(4,0,0) Local(0,0,0) Group(4,0,0)`.
fn global_id(text: &str) -> Option<[u64; 3]> {
    let (numbers, _) = text.trim().strip_prefix("Global(")?.split_once(')')?;
    let numbers: Option<Vec<u64>> = numbers.split(',').map(|number| number.parse().ok()).collect();
    numbers?.try_into().ok()
}
