//! A queue of words with one writer and one reader, neither of which waits for the other.
//!
//! `xtask/loom` compiles this file with loom's atomics, and checks its orderings.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::AtomicU64;

const WORDS_IN_CACHE_LINE: usize = 8;
const WORDS_AHEAD: usize = 8 * WORDS_IN_CACHE_LINE;

/// Keeps what one side writes out of the cache line that the other side writes.
#[repr(C, align(128))]
pub(super) struct Apart(pub(super) AtomicU64);

/// All zeros is an empty queue.
#[repr(C)]
pub(super) struct Queue<const WORDS: usize> {
    /// How many words have ever been written. Storing it publishes them to the reader.
    pub(super) written: Apart,
    /// How many have been read. Storing it gives their slots back to the writer.
    pub(super) read: Apart,
    pub(super) slots: [AtomicU64; WORDS],
}

impl<const WORDS: usize> Queue<WORDS> {
    /// Appends a record, whole or not at all. Returns false if there is no room. `prefetch` is
    /// given a word in each cache line that a later record will fill.
    #[inline]
    pub(super) fn push(&self, record: &[u64], prefetch: impl Fn(&AtomicU64)) -> bool {
        let written = self.written.0.load(Relaxed) as usize;
        let waiting = written.wrapping_sub(self.read.0.load(Acquire) as usize);
        if WORDS.saturating_sub(waiting) < record.len() {
            return false;
        }
        let room = &self.slots[written % WORDS..];
        let (first, wrapped) = record.split_at(record.len().min(room.len()));
        for (slots, words) in [(room, first), (&self.slots, wrapped)] {
            slots.iter().zip(words).for_each(|(slot, &word)| slot.store(word, Relaxed));
        }
        self.written.0.store((written + record.len()) as u64, Release);
        // The reader's core was the last to have those lines.
        let ahead = room.iter().skip(record.len() + WORDS_AHEAD).take(record.len());
        ahead.step_by(WORDS_IN_CACHE_LINE).for_each(prefetch);
        true
    }

    /// Moves all waiting records to the end of `out`.
    pub(super) fn drain_into(&self, out: &mut Vec<u64>) {
        let written = self.written.0.load(Acquire);
        let read = self.read.0.load(Relaxed);
        // A program that scribbles on memory can make the count absurd.
        let waiting = (written.wrapping_sub(read) as usize).min(WORDS);
        let (wrapped, first) = self.slots.split_at(read as usize % WORDS);
        let first = &first[..waiting.min(first.len())];
        for piece in [first, &wrapped[..waiting - first.len()]] {
            out.extend(piece.iter().map(|word| word.load(Relaxed)));
        }
        self.read.0.store(written, Release);
    }
}
