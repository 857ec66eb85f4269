//! The clock that stamps records. All processes of a run read the same one.

use rustix::time::{ClockId, clock_gettime};
use serde::{Deserialize, Serialize};

/// A source of ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    /// `CLOCK_MONOTONIC`, in nanoseconds.
    #[default]
    Monotonic,
    /// The processor's time-stamp counter, which takes a third as long to read. It is right
    /// only where the kernel itself keeps time by it.
    Counter,
}

impl Clock {
    /// The time now, in this clock's ticks.
    #[inline]
    pub fn now(self) -> u64 {
        match self {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 processor has the instruction, and it touches no memory.
            Self::Counter => unsafe { std::arch::x86_64::_rdtsc() },
            _ => {
                let now = clock_gettime(ClockId::Monotonic);
                now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
            }
        }
    }
}
