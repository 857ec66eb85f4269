//! One thread's shared memory: its counters, its call in progress, and a ring of records.
//! The supervisor maps it too, so it outlives the program.

mod queue;

use std::arch::asm;
use std::fs::File;
use std::io;
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use clscope_spec::function::Function;
use rustix::mm::{self, MapFlags, ProtFlags};

use self::queue::{Apart, Queue};

const RING_WORDS: usize = 1 << 18;
const FUNCTION_BITS: u32 = 10;

/// A stack has at most so many native frames, and as many of Python or Java.
pub const MOST_FRAMES: usize = 32;

/// The totals of one function. Only the ring's thread writes them.
#[repr(C)]
pub struct Counters {
    calls: AtomicU64,
    errors: AtomicU64,
    ticks: AtomicU64,
    most_ticks: AtomicU64,
}

impl Counters {
    /// Counts a call as it starts, so that one that never returns is counted too.
    #[inline]
    pub fn count_call(&self) {
        add(&self.calls, 1);
    }

    /// Counts a failure.
    #[inline]
    pub fn count_error(&self) {
        add(&self.errors, 1);
    }

    /// Adds a call's duration.
    #[inline]
    pub fn count_ticks(&self, ticks: u64) {
        add(&self.ticks, ticks);
        self.most_ticks.store(self.most_ticks.load(Relaxed).max(ticks), Relaxed);
    }

    /// The calls, the failures among them, the ticks of all, and the ticks of the longest.
    pub fn read(&self) -> [u64; 4] {
        [&self.calls, &self.errors, &self.ticks, &self.most_ticks].map(|total| total.load(Relaxed))
    }
}

/// With one writer there is no need for a locked instruction.
#[inline]
fn add(total: &AtomicU64, amount: u64) {
    total.store(total.load(Relaxed).wrapping_add(amount), Relaxed);
}

#[inline]
fn prefetch_for_writing(word: &AtomicU64) {
    // SAFETY: the instruction is only a hint.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("prefetchw [{}]", in(reg) word, options(readonly, nostack, preserves_flags));
        #[cfg(target_arch = "aarch64")]
        asm!("prfm pstl1keep, [{}]", in(reg) word, options(readonly, nostack, preserves_flags));
    }
}

/// The layout of a ring's file. A file of zeros is an empty ring.
#[repr(C)]
pub struct ThreadRing {
    /// The caller's address above the function's number plus one, or 0 between calls.
    in_progress: Apart,
    /// The `errno` with which the process first failed to reach the supervisor, or 0.
    lost_contact: AtomicU64,
    /// The number of frames in `latest_stack`, above its function's number.
    latest_call: AtomicU64,
    latest_stack: [AtomicU64; 2 * MOST_FRAMES],
    counters: [Counters; Function::COUNT],
    records: Queue<RING_WORDS>,
}

impl ThreadRing {
    /// The size of a ring's file.
    pub const BYTES: usize = size_of::<Self>();

    /// The totals of a function.
    #[inline]
    pub fn counters(&self, function: Function) -> &Counters {
        &self.counters[function as usize]
    }

    /// Marks a call as in progress. The result goes to [`ThreadRing::leave`], and is not 0 if the
    /// thread was in a call already, as it is in a callback.
    #[inline]
    pub fn enter(&self, function: Function, caller: u64) -> u64 {
        let outer = self.in_progress.0.load(Relaxed);
        self.in_progress.0.store(caller << FUNCTION_BITS | (function as u64 + 1), Relaxed);
        outer
    }

    /// Marks the call as over.
    #[inline]
    pub fn leave(&self, outer: u64) {
        self.in_progress.0.store(outer, Relaxed);
    }

    /// The call that the thread is in, and its caller's address.
    pub fn in_progress(&self) -> Option<(Function, u64)> {
        let word = self.in_progress.0.load(Relaxed);
        let number = (word % (1 << FUNCTION_BITS)).checked_sub(1)?;
        Some((Function::from_number(number)?, word >> FUNCTION_BITS))
    }

    /// Keeps the stack of a call that is about to be made.
    #[inline]
    pub fn set_latest_stack(&self, function: Function, stack: &[u64]) {
        for (slot, &frame) in self.latest_stack.iter().zip(stack) {
            slot.store(frame, Relaxed);
        }
        self.latest_call.store((stack.len() as u64) << FUNCTION_BITS | function as u64, Release);
    }

    /// The thread's latest call that had its stack taken, which may have returned since.
    pub fn latest_stack(&self) -> Option<(Function, Vec<u64>)> {
        let word = self.latest_call.load(Acquire);
        let frames = self.latest_stack.get(..(word >> FUNCTION_BITS) as usize)?;
        let function = Function::from_number(word % (1 << FUNCTION_BITS))?;
        let stack: Vec<_> = frames.iter().map(|frame| frame.load(Relaxed)).collect();
        (!stack.is_empty()).then_some((function, stack))
    }

    /// Notes that the process could not reach the supervisor, which so has missed something.
    pub fn set_lost_contact(&self, error: &io::Error) {
        let code = error.raw_os_error().unwrap_or(rustix::io::Errno::IO.raw_os_error());
        let _ = self.lost_contact.compare_exchange(0, code as u64, Relaxed, Relaxed);
    }

    /// Why the process could not reach the supervisor, if it ever could not.
    pub fn lost_contact(&self) -> Option<io::Error> {
        let code = self.lost_contact.load(Relaxed);
        (code != 0).then(|| io::Error::from_raw_os_error(code as i32))
    }

    /// Appends a record, whole or not at all. Returns false if there is no room.
    #[inline]
    pub fn push(&self, record: &[u64]) -> bool {
        self.records.push(record, prefetch_for_writing)
    }

    /// Moves all waiting records to the end of `out`.
    pub fn drain_into(&self, out: &mut Vec<u64>) {
        self.records.drain_into(out);
    }
}

/// Maps the first `length` bytes of a file, shared with whoever else maps it.
pub fn map_shared(file: &File, length: usize) -> io::Result<NonNull<u8>> {
    map(file, length, MapFlags::SHARED)
}

fn map(file: &File, length: usize, flags: MapFlags) -> io::Result<NonNull<u8>> {
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: the kernel chooses the address, so no existing memory is replaced.
    let start = unsafe { mm::mmap(ptr::null_mut(), length, access, flags, file, 0) }?;
    Ok(NonNull::new(start.cast()).expect("nothing is mapped at 0"))
}

/// A ring that is unmapped when dropped.
pub struct MappedRing(NonNull<ThreadRing>);

impl MappedRing {
    /// Maps a file of [`ThreadRing::BYTES`].
    pub fn new(file: &File) -> io::Result<Self> {
        Self::with_flags(file, MapFlags::SHARED)
    }

    /// Like [`MappedRing::new`], with all its pages at once. That takes less time than a fault for
    /// each, which under a sandbox such as gVisor costs more than the calls that fill the page.
    pub fn populated(file: &File) -> io::Result<Self> {
        Self::with_flags(file, MapFlags::SHARED | MapFlags::POPULATE)
    }

    fn with_flags(file: &File, flags: MapFlags) -> io::Result<Self> {
        if file.metadata()?.len() != ThreadRing::BYTES as u64 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(Self(map(file, ThreadRing::BYTES, flags)?.cast()))
    }
}

// SAFETY: a mapping belongs to no thread, and a ring is all atomics.
unsafe impl Send for MappedRing {}
// SAFETY: a ring is all atomics.
unsafe impl Sync for MappedRing {}

impl Deref for MappedRing {
    type Target = ThreadRing;

    fn deref(&self) -> &ThreadRing {
        // SAFETY: the mapping is page-aligned and as large as a ring, which is all atomics, so
        // any bytes are valid and the other process may change them.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for MappedRing {
    fn drop(&mut self) {
        // SAFETY: this is the range that `new` mapped, and no borrow of it is left.
        let _ = unsafe { mm::munmap(self.0.as_ptr().cast(), ThreadRing::BYTES) };
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::{env, process};

    use super::{MappedRing, RING_WORDS, ThreadRing};
    use clscope_spec::function::Function;

    /// Both ends of one ring.
    fn ring(name: &str) -> [MappedRing; 2] {
        let path = env::temp_dir().join(format!("clscope-{name}-{}", process::id()));
        let file = File::create_new(&path).unwrap();
        fs::remove_file(path).unwrap();
        file.set_len(ThreadRing::BYTES as u64).unwrap();
        [(); 2].map(|()| MappedRing::new(&file).unwrap())
    }

    #[test]
    fn a_full_ring_refuses_a_record_and_loses_none_when_it_wraps() {
        let [writer, reader] = ring("ring");
        let words: Vec<u64> = (0..RING_WORDS as u64 * 3).collect();
        let (mut seen, mut refusals) = (Vec::new(), 0);
        for record in words.chunks(1000) {
            while !writer.push(record) {
                refusals += 1;
                reader.drain_into(&mut seen);
            }
        }
        reader.drain_into(&mut seen);
        assert!(refusals >= 2);
        assert!(seen == words);
    }

    #[test]
    fn a_callback_s_call_gives_way_to_the_call_around_it() {
        let [writer, reader] = ring("nested");
        let last = *Function::ALL.last().unwrap();
        let idle = writer.enter(last, 0x7fff_1234_5678);
        let outer = writer.enter(Function::GetPlatformIDs, 0x40_1000);
        assert_eq!(reader.in_progress(), Some((Function::GetPlatformIDs, 0x40_1000)));
        writer.leave(outer);
        assert_eq!(reader.in_progress(), Some((last, 0x7fff_1234_5678)));
        writer.leave(idle);
        assert_eq!(reader.in_progress(), None);
    }
}
