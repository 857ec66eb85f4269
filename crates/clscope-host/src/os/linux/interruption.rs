//! Puts off Ctrl-C while there is something to clear away.
//!
//! While a [`DeferredSignals`] exists, a signal that would end us is only noted. Waiting for a child then
//! fails, so all unwinds as after any error, and the signal takes effect once the last is dropped.

use std::ffi::c_int;
use std::io;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicUsize};

static DEFERRALS: AtomicUsize = AtomicUsize::new(0);
static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// It must be dropped after what it guards, and must not last through any other long wait.
pub struct DeferredSignals(());

impl DeferredSignals {
    /// Puts off signals from now on.
    pub fn new() -> Self {
        static INSTALL: Once = Once::new();
        DEFERRALS.fetch_add(1, SeqCst);
        INSTALL
            .call_once(|| [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter().for_each(catch));
        Self(())
    }
}

impl Default for DeferredSignals {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        if DEFERRALS.fetch_sub(1, SeqCst) == 1
            && let signal @ 1.. = CAUGHT.load(SeqCst)
        {
            end_by(signal);
        }
    }
}

/// Fails once a signal is waiting to end us.
pub(super) fn check() -> io::Result<()> {
    if CAUGHT.load(SeqCst) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
}

fn catch(signal: c_int) {
    extern "C" fn note(signal: c_int) {
        CAUGHT.store(signal, SeqCst);
        if DEFERRALS.load(SeqCst) == 0 {
            end_by(signal);
        }
    }
    // SAFETY: the handler uses only atomics and system calls, which are allowed there.
    unsafe {
        // What is ignored stays so, as `SIGHUP` under `nohup`.
        if libc::signal(signal, note as *const () as libc::sighandler_t) == libc::SIG_IGN {
            libc::signal(signal, libc::SIG_IGN);
        }
    }
}

fn end_by(signal: c_int) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
