//! Hears Oclgrind's reports on kernels, which go to its log and never to a context's callback.
//!
//! The interposer exports the name of the C++ method that writes that log, so the dynamic linker
//! puts ours in the class's table of methods.

use std::ffi::{c_char, c_int};
use std::mem;
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::driver_messages::KernelReport;

use super::tell;
use crate::sys::linker::{self, Library};

/// `oclgrind::Logger::log(MessageType, const char*)`. `build.rs` has this name too.
const LOG: &str = "_ZN8oclgrind6Logger3logENS_11MessageTypeEPKc";

/// Values of `oclgrind::MessageType`. The two below them are for debugging and statistics.
const WARNING: c_int = 2;
const ERROR: c_int = 3;

type Log = unsafe extern "C-unwind" fn(&u64, c_int, *const c_char);

static IS_HEARD: AtomicBool = AtomicBool::new(false);

/// Passes its reports on from now, if it is loaded.
pub(super) fn listen() {
    let names = |module: &clscope_protocol::Module| {
        module.path.file_name().is_some_and(|name| name.as_bytes().starts_with(b"liboclgrind"))
    };
    IS_HEARD.store(linker::modules().iter().any(names), Relaxed);
}

pub(super) fn is_heard() -> bool {
    IS_HEARD.load(Relaxed)
}

/// # Safety
/// The arguments must be those of the method. A logger begins with the address of its class's table.
#[cfg_attr(interposer, unsafe(export_name = "_ZN8oclgrind6Logger3logENS_11MessageTypeEPKc"))]
#[cfg_attr(not(interposer), expect(dead_code, reason = "only the dynamic linker refers to it"))]
unsafe extern "C-unwind" fn log(logger: &u64, kind: c_int, text: *const c_char) {
    if is_heard() && matches!(kind, WARNING | ERROR) {
        // SAFETY: Oclgrind gives a C string.
        unsafe {
            tell(text, |thread, text| thread.send(&KernelReport { text, is_error: kind == ERROR }));
        }
    }
    let library = linker::module_at(*logger).and_then(|it| Library::loaded(Some(&it.path)));
    if let Some(address) = library.and_then(|library| library.symbol(LOG)) {
        // SAFETY: the name encodes that type, and the arguments are the method's.
        unsafe { mem::transmute::<usize, Log>(address)(logger, kind, text) };
    }
}
