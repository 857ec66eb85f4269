//! References that features hold for themselves.

use std::mem::ManuallyDrop;

use clscope_spec::function::Function;

use super::Next;
use crate::call::{
    ClResult, CommandBuffer, Context, Event, Kernel, Mem, Object, Program, Queue, Sampler, Target,
};

/// A kind of object that has a reference count.
pub(crate) trait Counted: Object {
    const RETAIN: Function;
    const RELEASE: Function;
}

macro_rules! counted {
    ($($type:ty: $retain:ident, $release:ident;)*) => {$(
        impl Counted for $type {
            const RETAIN: Function = Function::$retain;
            const RELEASE: Function = Function::$release;
        }
    )*};
}

counted! {
    Context: RetainContext, ReleaseContext;
    Queue: RetainCommandQueue, ReleaseCommandQueue;
    Mem: RetainMemObject, ReleaseMemObject;
    Sampler: RetainSampler, ReleaseSampler;
    Program: RetainProgram, ReleaseProgram;
    Kernel: RetainKernel, ReleaseKernel;
    Event: RetainEvent, ReleaseEvent;
    CommandBuffer: RetainCommandBufferKHR, ReleaseCommandBufferKHR;
}

/// A reference that is released when dropped, through the same features by which it was taken.
pub(crate) struct Owned<H: Counted> {
    handle: H,
    next: Next,
}

impl Next {
    /// Takes another reference to an object.
    pub(crate) fn retain<H: Counted>(self, handle: H) -> ClResult<Owned<H>> {
        self.count(H::RETAIN, handle).map(|()| self.own(handle))
    }

    /// Takes over a reference that a call through `self` has given.
    pub(crate) fn own<H: Counted>(self, handle: H) -> Owned<H> {
        Owned { handle, next: self }
    }

    fn count(self, function: Function, handle: impl Object) -> ClResult<()> {
        // SAFETY: a retain or a release takes one handle, and no pointer.
        unsafe { self.invoke_words(function, Target::Any, &mut [handle.address()]) }
            .result()
            .map(drop)
    }
}

impl<H: Counted> Owned<H> {
    pub(crate) fn handle(&self) -> H {
        self.handle
    }

    /// Gives up the reference without releasing it: to the program, or because the process ends.
    pub(crate) fn into_handle(self) -> H {
        ManuallyDrop::new(self).handle
    }
}

impl<H: Counted> Clone for Owned<H> {
    fn clone(&self) -> Self {
        let _ = self.next.count(H::RETAIN, self.handle);
        self.next.own(self.handle)
    }
}

impl<H: Counted> Drop for Owned<H> {
    fn drop(&mut self) {
        let _ = self.next.count(H::RELEASE, self.handle);
    }
}
