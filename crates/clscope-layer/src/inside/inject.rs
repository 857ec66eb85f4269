//! `--fail`: picks the calls that are to fail, and leaves their outputs as a driver would.

use std::collections::HashMap;
use std::fs::OpenOptions;
use std::slice;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::call::{Call, notify};
use super::setup::Setup;
use super::thread::Thread;
use super::{cl, lock, stack};
use clscope_protocol::injection::{Failure, TALLY_FILE};
use clscope_protocol::{Reply, Request};
use clscope_spec::function::Function;

/// What a process needs to apply the rules.
#[derive(Default)]
pub(super) struct Injector {
    /// How many calls each rule has covered, in all threads and processes.
    tally: OnceLock<&'static [AtomicU64]>,
    /// Whether a stack leads to a rule's place.
    places: Mutex<HashMap<(usize, Vec<u64>), bool>>,
}

/// Counts a call towards each rule that covers it. Gives the index of the first that fails it.
#[cold]
pub(super) fn choose(thread: &Thread, function: Function) -> Option<usize> {
    // This call is made by a callback that one of the supervisor's own has set off.
    if thread.is_consulting() {
        return None;
    }
    let tally = thread.link.injector.tally.get_or_init(|| map_tally(thread.setup).unwrap_or(&[]));
    let mut chosen = None;
    for (index, (rule, count)) in thread.setup.settings.failures.iter().zip(*tally).enumerate() {
        let is_spent = || rule.nth.is_some_and(|nth| count.load(Relaxed) >= nth);
        if rule.function != function
            || is_spent()
            || (rule.has_place && !is_at_place(thread, index))
        {
            continue;
        }
        let rank = count.fetch_add(1, Relaxed) + 1;
        if rule.nth.is_none_or(|nth| nth == rank) {
            chosen.get_or_insert(index);
        }
    }
    chosen
}

fn map_tally(setup: &Setup) -> Option<&'static [AtomicU64]> {
    let path = setup.own.path.with_file_name(TALLY_FILE);
    let file = OpenOptions::new().read(true).write(true).open(path).ok()?;
    let length = file.metadata().ok()?.len() as usize;
    let start = clscope_protocol::map_shared(&file, length).ok()?;
    // SAFETY: the mapping is page-aligned, has that length, and is never unmapped.
    Some(unsafe { slice::from_raw_parts(start.cast().as_ptr(), length / size_of::<AtomicU64>()) })
}

/// Asks the supervisor once for each stack.
fn is_at_place(thread: &Thread, rule: usize) -> bool {
    let places = &thread.link.injector.places;
    let key = (rule, stack::backtrace(&thread.setup.own));
    if let Some(&is_there) = lock(places).get(&key) {
        return is_there;
    }
    thread.announce_modules();
    let request = Request::Place { process: thread.link.process, rule, stack: key.1.clone() };
    let is_there = thread.consult(&request) == Some(Reply::Place { is_there: true });
    lock(places).insert(key, is_there);
    is_there
}

/// A failing driver leaves its outputs alone, but for these few codes, which report a result.
///
/// # Safety
/// The arguments must be valid for the command.
pub(super) unsafe fn leave_outputs(call: &Call, rule: &Failure) {
    let argument = |name| call.argument(name).unwrap_or(0);
    // SAFETY: each is the parameter of that name, which the driver would use in the same way.
    unsafe {
        match (call.function, rule.code) {
            (Function::GetPlatformIDs, cl::PLATFORM_NOT_FOUND_KHR) => {
                fill(argument("num_platforms"), 1, 0)
            }
            (Function::CreateProgramWithBinary, cl::INVALID_BINARY) => {
                fill(argument("binary_status"), argument("num_devices"), rule.code);
            }
            (Function::BuildProgram, cl::BUILD_PROGRAM_FAILURE)
            | (Function::CompileProgram, cl::COMPILE_PROGRAM_FAILURE) => {
                notify(argument("pfn_notify"), argument("program"), argument("user_data"));
            }
            _ => {}
        }
    }
}

/// # Safety
/// `array` must be NULL, or have room for `count` integers.
unsafe fn fill(array: u64, count: u64, value: i32) {
    for index in (0..count as usize).take_while(|_| array != 0) {
        // SAFETY: as the caller promises.
        unsafe { (array as *mut i32).add(index).write_unaligned(value) };
    }
}
