//! Native frames. GCC's unwinder reads them by `.eh_frame`, so it needs no frame pointers.
//!
//! That takes longer than a launch, so each stack is unwound only once. The next time it is known
//! by its return addresses alone: each says how large its frame is, and so where the next one lies.

use std::hash::BuildHasher;
use std::rc::Rc;

use clscope_protocol::MOST_FRAMES;
use foldhash::HashMap;

use crate::sys::backtrace::{self, Frame};
use crate::sys::memory::Reader;

/// A deep recursion has a new stack at each level.
const MOST_STEPS: usize = 1 << 14;
/// On Arm a return address may have a signature above these.
const ADDRESS_BITS: u64 = u64::MAX >> 16;
const LARGEST_SEARCHED_FRAME: u64 = 64 << 10;

/// Where a call has entered the interposer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    /// An address in the entry point's frame, which tells how deep the stack is.
    pub(crate) depth: u64,
    /// The address that the call returns to.
    pub(crate) caller: u64,
}

/// A stack that has been unwound.
struct Known {
    /// The places that hold its return addresses, innermost first, each with its word.
    words: Box<[(u64, u64)]>,
    return_addresses: Box<[u64]>,
}

/// What follows from the words that have been read so far.
enum Step {
    /// The word at this address comes next.
    Read(u64),
    Known(Rc<Known>),
}

/// The stacks that a thread has had.
#[derive(Default)]
pub(super) struct KnownStacks {
    /// For each hash of a start and the words read since.
    steps: HashMap<u64, Step>,
    /// For each start. A loop has the same stack again, and comparing with that needs no hashing.
    latest: HashMap<(Entry, bool), Rc<Known>>,
}

impl KnownStacks {
    #[inline]
    pub(super) fn find(&mut self, start: (Entry, bool), memory: &mut Reader) -> Option<&[u64]> {
        let latest = self.latest.get_mut(&start)?;
        if !latest.words.iter().all(|&(slot, word)| memory.word(slot) == Some(word)) {
            let hasher = self.steps.hasher();
            let mut path = hasher.hash_one(start);
            *latest = loop {
                match self.steps.get(&path)? {
                    &Step::Read(slot) => path = hasher.hash_one((path, memory.word(slot)?)),
                    Step::Known(known) => break Rc::clone(known),
                }
            };
        }
        Some(&latest.return_addresses)
    }

    /// A stack that has a signal's frame is not kept.
    pub(super) fn add(&mut self, start: (Entry, bool), stack: &Unwound, memory: &mut Reader) {
        let words = stack.frames.iter().map(|frame| saved_words(frame, memory));
        let Some(words) = words.collect::<Option<Vec<_>>>() else { return };
        if self.steps.len() >= MOST_STEPS {
            *self = Self::default();
        }
        let return_addresses = stack.return_addresses[..].into();
        let known = Rc::new(Known { words: words.concat().into(), return_addresses });
        let mut path = self.steps.hasher().hash_one(start);
        for &(slot, word) in &known.words {
            self.steps.insert(path, Step::Read(slot));
            path = self.steps.hasher().hash_one((path, word));
        }
        self.steps.insert(path, Step::Known(Rc::clone(&known)));
        self.latest.insert(start, known);
    }
}

/// The places on the stack that hold a frame's return address, each with its word.
fn saved_words(frame: &Frame, memory: &mut Reader) -> Option<Vec<(u64, u64)>> {
    // On x86 the call has pushed it. On Arm the callee has saved it anywhere in its own frame.
    let size = if cfg!(target_arch = "x86_64") { 8 } else { frame.size_of_callee };
    let lowest =
        frame.stack_pointer.checked_sub(size).filter(|_| size <= LARGEST_SEARCHED_FRAME)?;
    let words =
        (lowest..frame.stack_pointer).step_by(8).filter_map(|at| Some((at, memory.word(at)?)));
    let saved: Vec<_> =
        words.filter(|(_, word)| word & ADDRESS_BITS == frame.return_address).collect();
    (!saved.is_empty()).then_some(saved)
}

#[derive(Default)]
pub(super) struct Unwound {
    /// Innermost first. The last may be in code without tables, such as a JIT compiler's.
    pub(super) return_addresses: Vec<u64>,
    /// All that the result rests on, also those that are left out of it.
    frames: Vec<Frame>,
}

/// Unwinds from `caller`, or else from here. It leaves out each return address that `is_own`, and
/// ends before a later one that `is_last`.
pub(super) fn unwind(
    caller: Option<u64>,
    is_own: impl Fn(u64) -> bool,
    is_last: impl Fn(u64) -> bool,
) -> Unwound {
    let mut stack = Unwound::default();
    backtrace::for_each_frame(|frame| {
        let address = frame.return_address;
        if stack.frames.is_empty() && caller.is_some_and(|caller| caller != address) {
            return true;
        }
        stack.frames.push(frame);
        if !stack.return_addresses.is_empty() && is_last(address) {
            return false;
        }
        stack.return_addresses.extend((!is_own(address)).then_some(address));
        stack.return_addresses.len() < MOST_FRAMES
    });
    stack
}
