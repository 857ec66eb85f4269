//! Runs the queue of a thread's ring under loom, which tries each order of its operations and each
//! stale value that a weakly ordered processor may give a load.
//!
//! Loom has no load that reads a later store. So it cannot show that a slot is read before the
//! writer fills it again, and each slot is also a cell, on which loom reports any two accesses that
//! the orderings leave unordered.

#![cfg(test)]

#[path = "../../../crates/clscope-protocol/src/ring/queue.rs"]
mod queue;

use std::array;
use std::sync::atomic::Ordering;

use loom::cell::UnsafeCell;
use loom::sync::{Arc, atomic};
use loom::thread;

use self::queue::{Apart, Queue};

const WORDS: usize = 4;

/// What the queue takes for an atomic.
enum AtomicU64 {
    Count(atomic::AtomicU64),
    Slot(UnsafeCell<u64>),
}

impl AtomicU64 {
    fn load(&self, ordering: Ordering) -> u64 {
        match self {
            Self::Count(count) => count.load(ordering),
            // SAFETY: loom runs one thread at a time.
            Self::Slot(slot) => slot.with(|word| unsafe { *word }),
        }
    }

    fn store(&self, value: u64, ordering: Ordering) {
        match self {
            Self::Count(count) => count.store(value, ordering),
            // SAFETY: loom runs one thread at a time.
            Self::Slot(slot) => slot.with_mut(|word| unsafe { *word = value }),
        }
    }
}

#[test]
fn records_arrive_whole_and_in_order_while_the_queue_wraps() {
    // The second fits only once the first has been read, and then wraps.
    const RECORDS: [&[u64]; 4] = [&[1, 2, 3], &[4, 5], &[6], &[7, 8, 9]];
    loom::model(|| {
        let count = || Apart(AtomicU64::Count(0.into()));
        let slots = array::from_fn(|_| AtomicU64::Slot(UnsafeCell::new(0)));
        let queue = Arc::new(Queue::<WORDS> { written: count(), read: count(), slots });
        let for_writer = Arc::clone(&queue);
        let writer = thread::spawn(move || {
            Vec::from_iter(RECORDS.into_iter().filter(|record| for_writer.push(record, |_| {})))
        });
        let (mut seen, mut lengths) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            queue.drain_into(&mut seen);
            lengths.push(seen.len());
            thread::yield_now();
        }
        let taken = writer.join().unwrap();
        queue.drain_into(&mut seen);
        assert_eq!(seen, taken.concat());
        let is_whole =
            |&length: &usize| (0..=taken.len()).any(|it| taken[..it].concat().len() == length);
        assert!(lengths.iter().all(is_whole), "{lengths:?} of {taken:?}");
    });
}
