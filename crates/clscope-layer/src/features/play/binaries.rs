//! A binary from the played compiler must never pass for the real one's, in a cache that outlasts
//! the run. So it is handed out behind a mark, which only the same played compiler takes off.

use std::slice;

use crate::inside::call::{Call, Next};
use crate::inside::thread::{Thread, is_supervisors_call};
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_protocol::Note;
use clscope_protocol::emulation::BINARY_MARK;

/// Answers `CL_PROGRAM_BINARY_SIZES` and `CL_PROGRAM_BINARIES`. `--dump` gets the driver's own.
pub(super) unsafe fn give(mark: &[u8], call: &mut Call, next: Next) -> Option<CallResult> {
    let [program, name, capacity, value] = call.leading();
    if !matches!(name, cl::PROGRAM_BINARY_SIZES | cl::PROGRAM_BINARIES) || is_supervisors_call() {
        return None;
    }
    let room = |size: u64| if size == 0 { 0 } else { mark.len() as u64 };
    // SAFETY: as the caller promises, each place has the size that was answered for it.
    unsafe {
        let sizes = next.words(call.function, &[program, cl::PROGRAM_BINARY_SIZES]).ok()?;
        if name == cl::PROGRAM_BINARY_SIZES {
            let marked = sizes.iter().flat_map(|&size| (room(size) + size).to_ne_bytes());
            return Some(call.answer(&Vec::from_iter(marked)));
        }
        let count = sizes.len() as u64;
        let mut places = memory::list(count, value).filter(|_| capacity >= 8 * count)?;
        for (place, size) in places.iter_mut().zip(sizes).filter(|(place, _)| **place != 0) {
            (*place as *mut u8).copy_from_nonoverlapping(mark.as_ptr(), room(size) as usize);
            *place += room(size);
        }
        report(true);
        Some(next.call_with(call, &[(2, 8 * count), (3, places.as_mut_ptr() as u64)]))
    }
}

/// `clCreateProgramWithBinary`.
pub(super) unsafe fn take(mark: &[u8], call: &mut Call, next: Next) -> Option<CallResult> {
    let [_, count, _, lengths, binaries, statuses] = call.leading();
    // SAFETY: as the caller promises, and the new lists outlive the call.
    unsafe {
        let mut lengths = memory::list(count, lengths).filter(|all| !all.is_empty())?;
        let mut binaries = memory::list(count, binaries).filter(|all| !all.contains(&0))?;
        let (mut is_real, mut is_foreign) = (false, false);
        for (nth, (binary, length)) in binaries.iter_mut().zip(&mut lengths).enumerate() {
            let bytes = slice::from_raw_parts(*binary as *const u8, *length as usize);
            let mut status = cl::SUCCESS;
            if bytes.starts_with(mark) {
                *binary += mark.len() as u64;
                *length -= mark.len() as u64;
            } else if bytes.starts_with(BINARY_MARK.as_bytes()) {
                (is_foreign, status) = (true, cl::INVALID_BINARY);
            } else {
                is_real = true;
            }
            if statuses != 0 {
                (statuses as *mut i32).add(nth).write_unaligned(status);
            }
        }
        if is_foreign {
            return Some(CallResult::status(cl::INVALID_BINARY));
        }
        let changes = [(3, lengths.as_ptr() as u64), (4, binaries.as_ptr() as u64)];
        let outcome = next.call_with(call, &changes);
        if is_real && outcome.code == cl::SUCCESS {
            report(false);
        }
        Some(outcome)
    }
}

fn report(is_played: bool) {
    if let Some(thread) = Thread::existing() {
        let stack = thread.stack();
        thread.await_note(&Note::Binary { is_played, stack });
    }
}
