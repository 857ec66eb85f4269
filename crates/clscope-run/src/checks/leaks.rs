//! What a process still held when it exited, grouped by the line that made it.

use std::collections::BTreeMap;

use clscope_report::Severity;
use clscope_spec::function::Function;
use clscope_spec::function::ObjectKind;
use clscope_spec::text::{bytes, counted};

use crate::finding::Finding;
use crate::model::CallOrigin;
use crate::observer::Scope;
use crate::symbols::Location;

/// The place, the call, and the kind of object, which is none for a block of memory.
type Group = (Option<Location>, Function, Option<ObjectKind>);

/// Each group's count and bytes.
#[derive(Default)]
pub(super) struct Leaks(BTreeMap<Group, (u64, u64)>);

impl Leaks {
    pub(super) fn add(&mut self, Scope { process, symbols, .. }: Scope) {
        let mut add = |made: &CallOrigin, kind, size: u64| {
            let group = (symbols.locate(&made.stack), made.function, kind);
            let (count, bytes) = self.0.entry(group).or_default();
            (*count, *bytes) = (*count + 1, bytes.saturating_add(size));
        };
        for object in process.objects.iter() {
            if object.references > object.withheld && object.made.function.gives_references() {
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

fn finding((location, function, kind): Group, count: u64, size: u64) -> Finding {
    let what = counted(count, kind.map_or("allocation", ObjectKind::name));
    let size_text = if size > 0 { format!(" ({})", bytes(size)) } else { String::new() };
    let (verb, them) = if count == 1 { ("was", "it") } else { ("were", "each") };
    let message = format!("{what}{size_text} from {} {verb} never released", function.name());
    let finding = Finding::new(Finding::LEAK, message)
        .severity(Severity::Warning)
        .title(format!("{what} leaked"))
        .fix(format!("pass {them} to {}", releaser(function, kind).name()));
    Finding {
        count,
        call: Some(function),
        location,
        bytes: Some(size),
        ..finding.subject(function.name())
    }
}

fn releaser(maker: Function, kind: Option<ObjectKind>) -> Function {
    match kind {
        Some(ObjectKind::Platform | ObjectKind::Device) => Function::ReleaseDevice,
        Some(ObjectKind::Context) => Function::ReleaseContext,
        Some(ObjectKind::Queue) => Function::ReleaseCommandQueue,
        Some(ObjectKind::Memory | ObjectKind::Buffer | ObjectKind::Image | ObjectKind::Pipe) => {
            Function::ReleaseMemObject
        }
        Some(ObjectKind::Sampler) => Function::ReleaseSampler,
        Some(ObjectKind::Program) => Function::ReleaseProgram,
        Some(ObjectKind::Kernel) => Function::ReleaseKernel,
        Some(ObjectKind::Event) => Function::ReleaseEvent,
        Some(ObjectKind::Semaphore) => Function::ReleaseSemaphoreKHR,
        Some(ObjectKind::CommandBuffer) => Function::ReleaseCommandBufferKHR,
        Some(ObjectKind::Accelerator) => Function::ReleaseAcceleratorINTEL,
        None if maker.name().ends_with("INTEL") => Function::MemFreeINTEL,
        None if maker.name().ends_with("ARM") => Function::SVMFreeARM,
        None => Function::SVMFree,
    }
}
