//! Recognises a native stack that the thread has had before, at a tenth of the cost of unwinding.
//!
//! Unwinding depends only on where it starts and on the words that it reads. So if it starts at the
//! same place, and those words are the same, then so is the stack.

use foldhash::HashMap;

use crate::sys::memory::Reader;

/// One helper may be reached in so many ways before they begin to push each other out.
const MOST_FOR_A_START: usize = 8;
const MOST_STARTS: usize = 1024;

/// The stack pointer, the caller of the OpenCL function, and whether an interpreter has frames.
pub(super) type Start = (u64, u64, bool);

/// The result of unwinding, and what it rests on.
pub(super) struct Unwound {
    pub(super) return_addresses: Vec<u64>,
    /// Addresses with their words, in the order in which they were read.
    pub(super) reads: Vec<(u64, u64)>,
}

#[derive(Default)]
pub(super) struct RecentStacks(HashMap<Start, Vec<Unwound>>);

impl RecentStacks {
    #[inline]
    pub(super) fn find(&self, start: Start, memory: &mut Reader) -> Option<&[u64]> {
        let still_holds =
            |it: &&Unwound| it.reads.iter().all(|&(at, word)| memory.word(at) == Some(word));
        Some(&self.0.get(&start)?.iter().find(still_holds)?.return_addresses)
    }

    pub(super) fn add(&mut self, start: Start, unwound: Unwound) {
        if self.0.len() == MOST_STARTS {
            self.0.clear();
        }
        let known = self.0.entry(start).or_default();
        known.truncate(MOST_FOR_A_START - 1);
        known.insert(0, unwound);
    }
}
