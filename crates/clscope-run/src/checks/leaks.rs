//! What a process still held when it exited, grouped by the stack that made it.

use std::collections::{BTreeMap, HashMap};

use clscope_report::Severity;
use clscope_report::stack::own_frames;
use clscope_spec::function::Function;
use clscope_spec::function::ObjectKind;
use clscope_spec::text::{bytes, counted};

use crate::finding::Finding;
use crate::observer::Scope;
use crate::symbols::{Location, Stack};

/// The user's frames, the call, and the kind of object, which is none for a block of memory.
type Group = (Vec<Location>, Function, Option<ObjectKind>);

/// Each group's finding, which has only its place, count and bytes until the end.
#[derive(Default)]
pub(super) struct Leaks(BTreeMap<Group, Finding>);

impl Leaks {
    pub(super) fn add(&mut self, Scope { process, symbols, .. }: Scope) {
        let mut by_stack: HashMap<(&Stack, Function, _), (u64, u64)> = HashMap::new();
        let objects = process.objects.iter().filter(|object| {
            object.references > object.withheld && object.made.function.gives_references()
        });
        let objects = objects.map(|object| (&object.made, Some(object.id.kind()), object.bytes));
        let allocations = process.allocations.values().map(|it| (&it.made, None, it.bytes));
        for (made, kind, size) in objects.chain(allocations) {
            let (count, bytes) = by_stack.entry((&made.stack, made.function, kind)).or_default();
            (*count, *bytes) = (*count + 1, bytes.saturating_add(size));
        }
        for ((stack, function, kind), (count, size)) in by_stack {
            let empty =
                symbols.place(Finding { count: 0, ..Finding::new(Finding::LEAK, "") }, stack);
            let own = own_frames(&empty.stack).into_iter().cloned().collect();
            let leak = self.0.entry((own, function, kind)).or_insert(empty);
            leak.count += count;
            leak.bytes = Some(leak.bytes.unwrap_or(0).saturating_add(size));
        }
    }

    pub(super) fn into_findings(self) -> impl Iterator<Item = Finding> {
        self.0.into_iter().map(|((_, function, kind), leak)| complete(leak, function, kind))
    }
}

fn complete(leak: Finding, function: Function, kind: Option<ObjectKind>) -> Finding {
    let (count, size) = (leak.count, leak.bytes.unwrap_or(0));
    let noun = kind.map_or("allocation", ObjectKind::name);
    let (what, amount) = (counted(count, noun), amount(count, noun, size));
    let (verb, them) = if count == 1 { ("was", "it") } else { ("were", "each") };
    let message = format!("{amount} from {} {verb} never released", function.name());
    Finding { message, call: Some(function), object: Some(noun.into()), ..leak }
        .severity(Severity::Warning)
        .title(format!("{what} leaked"))
        .fix(format!("pass {them} to {}", releaser(function, kind).name()))
        .subject(function.name())
}

/// As in `2 buffers (4 KiB)`.
pub(crate) fn amount(count: u64, noun: &str, size: u64) -> String {
    let what = counted(count, noun);
    if size > 0 { format!("{what} ({})", bytes(size)) } else { what }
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
