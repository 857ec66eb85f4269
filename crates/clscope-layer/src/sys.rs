//! The few functions of the C library that both sides need and `std` does not wrap.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::ptr::{self, NonNull};

const CLOCK_MONOTONIC: c_int = 1;
const PROT_READ_WRITE: c_int = 3;
const MAP_SHARED: c_int = 1;

#[repr(C)]
#[derive(Default)]
struct Timespec {
    seconds: u64,
    nanoseconds: u64,
}

unsafe extern "C" {
    safe fn clock_gettime(clock: c_int, time: &mut Timespec) -> c_int;
    fn mmap(
        at: *mut c_void,
        len: usize,
        prot: c_int,
        flags: c_int,
        fd: c_int,
        offset: i64,
    ) -> *mut c_void;
    pub(crate) fn munmap(at: *mut c_void, len: usize) -> c_int;
}

pub(crate) fn monotonic_nanoseconds() -> u64 {
    let mut time = Timespec::default();
    clock_gettime(CLOCK_MONOTONIC, &mut time);
    time.seconds * 1_000_000_000 + time.nanoseconds
}

/// Maps the first `len` bytes of a file, shared with whoever else maps it.
pub(crate) fn map_shared(file: &File, len: usize) -> io::Result<NonNull<c_void>> {
    // SAFETY: the kernel chooses the address, so no existing memory is replaced.
    let at =
        unsafe { mmap(ptr::null_mut(), len, PROT_READ_WRITE, MAP_SHARED, file.as_raw_fd(), 0) };
    NonNull::new(at).filter(|at| at.addr().get() != usize::MAX).ok_or_else(io::Error::last_os_error)
}
