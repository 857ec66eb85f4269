//! Which commands get a whole stack, by which a finding sees through a wrapper such as `opencl.hpp`.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

/// A backtrace takes about as long as a launch, so only a caller's first calls have one.
const CALLS_WITH_STACK: u16 = 256;
const SLOTS: usize = 1021;

/// Counts a call from this address, and returns whether it is to have a stack.
#[inline]
pub(super) fn is_due(caller: u64) -> bool {
    static COUNTS: [AtomicU16; SLOTS] = [const { AtomicU16::new(0) }; SLOTS];
    let count = &COUNTS[caller as usize % SLOTS];
    count.load(Relaxed) < CALLS_WITH_STACK && count.fetch_add(1, Relaxed) < CALLS_WITH_STACK
}
