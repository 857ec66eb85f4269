//! Gives the program, for each buffer, the middle of a larger one. It is a sub-buffer, so the driver
//! checks and moves it by itself, and only what would show that it is one needs answering here.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::images;
use super::order::{HOST_ACCESS, KERNEL_ACCESS, Order, PADDING};
use crate::inside::call::{Call, Next};
use crate::inside::features::watchlist::hide_references;
use crate::inside::memory::Memory;
use crate::inside::query::Coded;
use crate::inside::thread::Thread;
use crate::inside::{cl, lock};
use clscope_protocol::CallResult;
use clscope_protocol::Note;
use clscope_protocol::guard::Obstacle;
use clscope_spec::function::ObjectKind;
use clscope_spec::function::{Function, Returns};

/// A buffer as the program asked for it, inside the one that the driver has made.
#[derive(Clone, Copy)]
pub(super) struct Padded {
    /// The program's handle.
    pub(super) inner: u64,
    /// Ours, with the padding. The host may always read and write it.
    pub(super) outer: u64,
    pub(super) size: u64,
    pub(super) context: u64,
    host_access: u64,
}

/// A padded buffer, or an object that the program has made of one and the driver has not.
pub(super) struct View {
    pub(super) handle: u64,
    is_image: bool,
    pub(super) padded: Padded,
    /// Where it starts in the padded buffer.
    pub(super) origin: u64,
    pub(super) is_checked: AtomicBool,
    /// The object whose count is one higher for this view than it would be without the guard.
    inflates: Option<u64>,
}

impl View {
    fn is_whole(&self) -> bool {
        self.handle == self.padded.inner
    }
}

/// Each view by its handle, with the references to it: the program's, and one for each view of it.
#[derive(Default)]
pub(super) struct Buffers(Mutex<HashMap<u64, (Arc<View>, u64)>>);

/// Makes a sub-buffer, and says whether the answer to `count` has gone up for it. Drivers differ in
/// whether they show the references that their objects hold to each other.
unsafe fn carve(
    [outer, flags, origin, size]: [u64; 4],
    (query, count): (Function, [u64; 2]),
    next: Next,
) -> Coded<(u64, bool)> {
    let region = [origin, size];
    let mut arguments = [outer, flags, cl::BUFFER_CREATE_TYPE_REGION, region.as_ptr() as u64, 0];
    // SAFETY: the caller gives a buffer and a valid query, and the region outlives the call.
    unsafe {
        let before = next.number(query, &count)?;
        let handle = next.own_call(Function::CreateSubBuffer, &mut arguments).result()?;
        Ok((handle, next.number(query, &count).is_ok_and(|after| after > before)))
    }
}

fn gives_memory(function: Function) -> bool {
    matches!(
        function.returns(),
        Returns::Allocation | Returns::Handle(ObjectKind::Buffer | ObjectKind::Memory)
    )
}

fn tell_unguarded(obstacle: Obstacle, function: Function) {
    if let Some(thread) = Thread::existing() {
        let stack = thread.stack();
        thread.note(&Note::Unguarded { obstacle, function, stack });
    }
}

impl Buffers {
    pub(super) fn wants(function: Function) -> bool {
        use Function::{CreateImage, CreateImageWithProperties, GetImageInfo};
        use Function::{GetContextInfo, GetMemObjectInfo, ReleaseMemObject, RetainMemObject};
        gives_memory(function)
            || matches!(function, CreateImage | CreateImageWithProperties | GetImageInfo)
            || matches!(
                function,
                GetContextInfo | GetMemObjectInfo | ReleaseMemObject | RetainMemObject
            )
    }

    pub(super) fn view(&self, handle: u64) -> Option<Arc<View>> {
        lock(&self.0).get(&handle).map(|(view, _)| Arc::clone(view))
    }

    fn insert(&self, view: View) -> u64 {
        let handle = view.handle;
        lock(&self.0).insert(handle, (Arc::new(view), 1));
        handle
    }

    /// Answers a call that the driver must not get as it is.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    pub(super) unsafe fn answer(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        let view = || self.view(call.arguments[0]);
        // SAFETY: as the caller promises.
        unsafe {
            match call.function {
                Function::CreateSubBuffer => {
                    let whole = view()?;
                    Some(self.subdivide(call, &whole, next)?.into())
                }
                Function::CreateImage | Function::CreateImageWithProperties => {
                    Some(self.create_image(call, next))
                }
                Function::GetMemObjectInfo | Function::GetImageInfo => {
                    describe(call, &*view()?, next)
                }
                Function::ReleaseMemObject => view().map(|view| self.release(view.handle, next)),
                function => gives_memory(function).then(|| self.create(call, next)),
            }
        }
    }

    /// Takes in any other call, or amends its answer.
    ///
    /// # Safety
    /// The call must have succeeded.
    pub(super) unsafe fn follow(&self, call: &Call) {
        match (call.function, &*call.arguments) {
            (Function::RetainMemObject, &[handle]) => self.count_reference(handle),
            (Function::GetContextInfo, &[object, cl::CONTEXT_REFERENCE_COUNT, ..])
            | (Function::GetMemObjectInfo, &[object, cl::MEM_REFERENCE_COUNT, ..]) => {
                let views = lock(&self.0);
                let extra = views.values().filter(|(view, _)| view.inflates == Some(object));
                // SAFETY: as the caller promises.
                unsafe { hide_references(call, extra.count()) };
            }
            _ => {}
        }
    }

    fn count_reference(&self, handle: u64) {
        lock(&self.0).entry(handle).and_modify(|(_, references)| *references += 1);
    }

    fn stop_checking(&self, padded: Padded) {
        for (view, _) in
            lock(&self.0).values().filter(|(view, _)| view.padded.outer == padded.outer)
        {
            view.is_checked.store(false, Relaxed);
        }
    }

    /// Keeps the program's buffer in being for a view of it, as the driver would have.
    fn hold(&self, whole: &View, next: Next) {
        // SAFETY: the program has just given the buffer to a call.
        unsafe { next.own_call(Function::RetainMemObject, &mut [whole.handle]) };
        self.count_reference(whole.handle);
    }

    /// Makes an image. PoCL makes none over a sub-buffer, so there it lies over the same memory.
    unsafe fn create_image(&self, call: &mut Call, next: Next) -> CallResult {
        // SAFETY: as the caller promises.
        let outcome = unsafe { next.call(call) };
        let Some(whole) = images::buffer_under(call).and_then(|buffer| self.view(buffer)) else {
            return outcome;
        };
        // NVIDIA's driver fails to read such an image after a launch that wrote the outer buffer.
        if outcome.code == cl::SUCCESS {
            self.stop_checking(whole.padded);
            tell_unguarded(Obstacle::UnderImage, call.function);
        }
        if outcome.code == cl::SUCCESS || !whole.is_whole() {
            return outcome;
        }
        let padded = whole.padded;
        // SAFETY: as the caller promises.
        let Some(second) = (unsafe { images::over_alias(call, padded, next) }) else {
            return outcome;
        };
        if let Ok(handle) = second.result() {
            self.hold(&whole, next);
            let inflates = Some(padded.context);
            self.insert(View {
                handle,
                is_image: true,
                padded,
                origin: 0,
                is_checked: false.into(),
                inflates,
            });
        }
        second
    }

    unsafe fn create(&self, call: &mut Call, next: Next) -> CallResult {
        // SAFETY: as the caller promises.
        let obstacle = match Order::of(call).map(|order| unsafe { self.pad(&order, call, next) }) {
            Some(Ok(handle)) => return Ok(handle).into(),
            Some(Err(obstacle)) => obstacle,
            None if call.function.returns() == Returns::Allocation => Obstacle::Pointer,
            None => Obstacle::Special,
        };
        // SAFETY: as the caller promises.
        let outcome = unsafe { next.call(call) };
        if !outcome.is_failure_of(call.function) {
            tell_unguarded(obstacle, call.function);
        }
        outcome
    }

    unsafe fn pad(&self, order: &Order, call: &Call, next: Next) -> Result<u64, Obstacle> {
        let &Order { context, flags, size, .. } = order;
        let host_access = flags & HOST_ACCESS;
        let count = (Function::GetContextInfo, [context, cl::CONTEXT_REFERENCE_COUNT]);
        // SAFETY: the program vouches for the order, and the outer buffer is ours.
        unsafe {
            order.obstacle(next).map_or(Ok(()), Err)?;
            let outer = order.make_outer(call.function, next).map_err(|_| Obstacle::Refused)?;
            let region = [outer, flags & (KERNEL_ACCESS | HOST_ACCESS), PADDING, size];
            let Ok((inner, is_counted)) = carve(region, count, next) else {
                next.own_call(Function::ReleaseMemObject, &mut [outer]);
                return Err(Obstacle::Refused);
            };
            let padded = Padded { inner, outer, size, context, host_access };
            let inflates = is_counted.then_some(context);
            Ok(self.insert(View {
                handle: inner,
                is_image: false,
                padded,
                origin: 0,
                is_checked: true.into(),
                inflates,
            }))
        }
    }

    /// A sub-buffer cannot have one of its own, so this is made of the outer buffer. Gives none for
    /// a call that the driver will refuse as it is.
    unsafe fn subdivide(&self, call: &Call, whole: &View, next: Next) -> Option<Coded<u64>> {
        let [_, flags, kind, region] = call.leading();
        if !whole.is_whole() {
            return None;
        }
        let padded = whole.padded;
        let word = |offset| Memory::DOUBTED.word(region.wrapping_add(offset));
        let (Some(origin), Some(size), cl::BUFFER_CREATE_TYPE_REGION) = (word(0), word(8), kind)
        else {
            return Some(Err(cl::INVALID_VALUE));
        };
        let host_access = match (padded.host_access, flags & HOST_ACCESS) {
            (inherited, 0) => inherited,
            (0, asked) | (_, asked @ cl::MEM_HOST_NO_ACCESS) => asked,
            (inherited, asked) if inherited == asked => asked,
            _ => return Some(Err(cl::INVALID_VALUE)),
        };
        if origin.checked_add(size).is_none_or(|end| end > padded.size) {
            return Some(Err(cl::INVALID_VALUE));
        }
        let region = [padded.outer, flags | host_access, PADDING + origin, size];
        let count = (Function::GetMemObjectInfo, [padded.outer, cl::MEM_REFERENCE_COUNT]);
        // SAFETY: the program holds the inner buffer, so we hold the outer one.
        let made = unsafe { carve(region, count, next) };
        Some(made.map(|(handle, is_counted)| {
            // SAFETY: as above.
            let is_checked =
                unsafe { next.devices(padded.context) }.is_ok_and(|all| all.len() == 1);
            if !is_checked {
                tell_unguarded(Obstacle::SeveralDevices, call.function);
            }
            self.hold(whole, next);
            let inflates = (!is_counted).then_some(padded.inner);
            self.insert(View {
                handle,
                is_image: false,
                padded,
                origin,
                is_checked: is_checked.into(),
                inflates,
            })
        }))
    }

    /// # Safety
    /// The caller must hold a reference to the view, and give it up.
    unsafe fn release(&self, handle: u64, next: Next) -> CallResult {
        // Before the driver frees it: at once another thread may be given the same address.
        let mut views = lock(&self.0);
        let is_last = views.get_mut(&handle).is_some_and(|(_, references)| {
            *references -= 1;
            *references == 0
        });
        let gone = is_last.then(|| views.remove(&handle)).flatten();
        drop(views);
        // SAFETY: as the caller promises, and a view holds what it was made of.
        unsafe {
            let outcome = next.own_call(Function::ReleaseMemObject, &mut [handle]);
            match gone {
                Some((view, _)) if view.is_whole() => {
                    next.own_call(Function::ReleaseMemObject, &mut [view.padded.outer]);
                }
                Some((view, _)) => drop(self.release(view.padded.inner, next)),
                None => {}
            }
            outcome
        }
    }
}

/// Answers the queries that would show the outer buffer.
unsafe fn describe(call: &Call, view: &View, next: Next) -> Option<CallResult> {
    let ([_, name], padded) = (call.leading(), view.padded);
    // SAFETY: the program vouches for the query, and we hold the outer buffer.
    unsafe {
        let of_outer = [padded.outer, name];
        if call.function == Function::GetImageInfo {
            let asks_buffer = view.is_image && name == cl::IMAGE_BUFFER;
            return asks_buffer.then(|| call.answer(&padded.inner.to_ne_bytes()));
        }
        let word = match (name, view.is_whole()) {
            (cl::MEM_OFFSET, _) => view.origin,
            (cl::MEM_ASSOCIATED_MEMOBJECT, true) => 0,
            (cl::MEM_ASSOCIATED_MEMOBJECT, false) => padded.inner,
            (cl::MEM_FLAGS, true) => {
                next.number(call.function, &of_outer).ok()? | padded.host_access
            }
            // PoCL 3 counts a sub-buffer's mappings as its buffer's.
            (cl::MEM_MAP_COUNT, true) => {
                let count = |buffer| next.number(call.function, &[buffer, name]).ok();
                let most = count(padded.inner)?.max(count(padded.outer)?) as u32;
                return Some(call.answer(&most.to_ne_bytes()));
            }
            (cl::MEM_PROPERTIES, true) => {
                return Some(call.answer(&next.bytes(call.function, &of_outer).ok()?));
            }
            _ => return None,
        };
        Some(call.answer(&word.to_ne_bytes()))
    }
}
