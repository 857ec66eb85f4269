//! What a process still held when it exited, grouped by the line that made it.

use std::collections::BTreeMap;

use clscope_layer::command::Command;
use clscope_layer::object::Kind;
use clscope_report::Severity;
use clscope_spec::text::{bytes, counted};

use crate::finding::{Finding, LEAK};
use crate::model::Past;
use crate::observer::Scope;
use crate::symbols::Location;

/// The place, the call, and the kind of object, which is none for a block of memory.
type Group = (Option<Location>, Command, Option<Kind>);

/// Each group's count and bytes.
#[derive(Default)]
pub(super) struct Leaks(BTreeMap<Group, (u64, u64)>);

impl Leaks {
    pub(super) fn add(&mut self, Scope { process, symbols, .. }: Scope) {
        let mut add = |made: &Past, kind, size: u64| {
            let group = (symbols.locate(&made.stack), made.command, kind);
            let (count, bytes) = self.0.entry(group).or_default();
            (*count, *bytes) = (*count + 1, bytes.saturating_add(size));
        };
        for object in process.objects.iter() {
            if object.references > object.withheld && object.made.command.gives_references() {
                add(&object.made, Some(object.id.kind()), object.bytes);
            }
        }
        for allocation in process.allocations.values() {
            add(&allocation.made, None, allocation.bytes);
        }
    }

    pub(super) fn into_findings(self) -> impl Iterator<Item = Finding> {
        self.0.into_iter().map(|(group, (count, size))| finding(group, count, size))
    }
}

fn finding((location, command, kind): Group, count: u64, size: u64) -> Finding {
    let what = counted(count, kind.map_or("allocation", Kind::name));
    let size_text = if size > 0 { format!(" ({})", bytes(size)) } else { String::new() };
    let (verb, them) = if count == 1 { ("was", "it") } else { ("were", "each") };
    let message = format!("{what}{size_text} from {} {verb} never released", command.name());
    let finding = Finding::new(LEAK, message)
        .severity(Severity::Warning)
        .title(format!("{what} leaked"))
        .fix(format!("pass {them} to {}", releaser(command, kind).name()));
    Finding {
        count,
        call: Some(command),
        location,
        bytes: Some(size),
        ..finding.subject(command.name())
    }
}

fn releaser(maker: Command, kind: Option<Kind>) -> Command {
    match kind {
        Some(Kind::Platform | Kind::Device) => Command::ReleaseDevice,
        Some(Kind::Context) => Command::ReleaseContext,
        Some(Kind::Queue) => Command::ReleaseCommandQueue,
        Some(Kind::Memory | Kind::Buffer | Kind::Image | Kind::Pipe) => Command::ReleaseMemObject,
        Some(Kind::Sampler) => Command::ReleaseSampler,
        Some(Kind::Program) => Command::ReleaseProgram,
        Some(Kind::Kernel) => Command::ReleaseKernel,
        Some(Kind::Event) => Command::ReleaseEvent,
        Some(Kind::Semaphore) => Command::ReleaseSemaphoreKHR,
        Some(Kind::CommandBuffer) => Command::ReleaseCommandBufferKHR,
        Some(Kind::Accelerator) => Command::ReleaseAcceleratorINTEL,
        None if maker.name().ends_with("INTEL") => Command::MemFreeINTEL,
        None if maker.name().ends_with("ARM") => Command::SVMFreeARM,
        None => Command::SVMFree,
    }
}
