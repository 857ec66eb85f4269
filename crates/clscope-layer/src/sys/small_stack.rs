//! Lends a larger stack to a thread whose own has room for the driver's frames but not for ours.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::Mutex;

use rustix::mm::{self, MapFlags, MprotectFlags, ProtFlags};

use super::lock;

const SMALL: usize = 128 << 10;
const SPARE_SIZE: usize = 1 << 20;
/// At least a page on every processor.
const GUARD_SIZE: usize = 64 << 10;

/// The tops of the stacks that are not in use.
static FREE: Mutex<Vec<usize>> = Mutex::new(Vec::new());

thread_local! {
    /// The lowest address and the size of the thread's stack, or zeros if it is not small.
    static BOUNDS: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

/// A stack that goes back to the pool when dropped.
pub(crate) struct SpareStack(usize);

/// Whether the thread has a small stack.
pub(crate) fn is_small() -> bool {
    BOUNDS.get().unwrap_or_else(measure) != (0, 0)
}

/// Whether the caller is running on a small stack.
#[inline(always)]
pub(crate) fn is_in_use() -> bool {
    let here = 0u8;
    let (lowest, size) = BOUNDS.get().unwrap_or_else(measure);
    (&raw const here).addr().wrapping_sub(lowest) < size
}

#[cold]
fn measure() -> (usize, usize) {
    // The main thread's stack grows, and measuring it reads `/proc`.
    let is_main = rustix::thread::gettid() == rustix::process::getpid();
    let (mut attributes, mut lowest, mut size) = (MaybeUninit::uninit(), ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once they have been filled in.
    unsafe {
        if !is_main && libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0
        {
            libc::pthread_attr_getstack(attributes.as_ptr(), &mut lowest, &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    let bounds = if size <= SMALL { (lowest.addr(), size) } else { (0, 0) };
    BOUNDS.set(Some(bounds));
    bounds
}

impl SpareStack {
    #[cold]
    pub(crate) fn take() -> Option<Self> {
        let free = lock(&FREE).pop();
        free.or_else(map).map(Self)
    }

    pub(crate) fn top(&self) -> usize {
        self.0
    }
}

fn map() -> Option<usize> {
    let (access, flags) = (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::STACK);
    // SAFETY: the mapping is new, and the guard lies inside it.
    unsafe {
        let start = mm::mmap_anonymous(ptr::null_mut(), SPARE_SIZE, access, flags).ok()?;
        mm::mprotect(start, GUARD_SIZE, MprotectFlags::empty()).ok()?;
        Some(start.expose_provenance() + SPARE_SIZE)
    }
}

impl Drop for SpareStack {
    #[cold]
    fn drop(&mut self) {
        lock(&FREE).push(self.0);
    }
}

#[cfg(test)]
mod tests {
    use std::thread::Builder;

    #[test]
    fn only_a_small_stack_is_taken_for_one() {
        let is_small =
            |size| Builder::new().stack_size(size).spawn(super::is_in_use).unwrap().join();
        assert_eq!((is_small(32 << 10).unwrap(), is_small(1 << 20).unwrap()), (true, false));
    }
}
