//! A type for each kind of handle, so that one cannot be passed for another.
//!
//! A handle is only an address, as in C. It is alive for as long as the call that gave it lasts,
//! or an `Owned` holds it.

use std::fmt::Debug;
use std::hash::Hash;

use bytemuck::{Pod, Zeroable};
use clscope_spec::function::ObjectKind;

/// A handle of any kind.
pub(crate) trait Object: Pod + Debug + Eq + Hash + Ord + Send + Sync {
    const KIND: ObjectKind;

    fn from_address(address: u64) -> Self;

    fn address(self) -> u64;

    fn is_null(self) -> bool {
        self.address() == 0
    }
}

macro_rules! handles {
    ($($name:ident = $kind:ident,)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(transparent)]
        pub(crate) struct $name(u64);

        // SAFETY: it is a `u64`.
        unsafe impl Zeroable for $name {}
        // SAFETY: it is a `u64`.
        unsafe impl Pod for $name {}

        impl Object for $name {
            const KIND: ObjectKind = ObjectKind::$kind;

            #[inline(always)]
            fn from_address(address: u64) -> Self {
                Self(address)
            }

            #[inline(always)]
            fn address(self) -> u64 {
                self.0
            }
        }
    )*};
}

handles! {
    Platform = Platform,
    Device = Device,
    Context = Context,
    Queue = Queue,
    Mem = Memory,
    Sampler = Sampler,
    Program = Program,
    Kernel = Kernel,
    Event = Event,
    Semaphore = Semaphore,
    CommandBuffer = CommandBuffer,
    Accelerator = Accelerator,
}
