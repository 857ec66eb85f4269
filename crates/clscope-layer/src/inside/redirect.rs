//! Catches a program that opens a loader by its path, which would otherwise get past us.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::panic;
use std::path::Path;
use std::sync::OnceLock;

use super::{dynamic, loader};

/// What `dlopen` goes on to call, and with which name. It is returned in two registers.
#[repr(C)]
struct Onward {
    function: usize,
    name: *const c_char,
}

/// The real one searches the path of whoever calls it, so this must jump there and not call.
#[cfg_attr(interposer, unsafe(no_mangle))]
#[cfg_attr(not(interposer), allow(dead_code, reason = "it must not replace a test's own"))]
#[unsafe(naked)]
unsafe extern "C" fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void {
    std::arch::naked_asm!(
        "push rsi",
        "call {choose}",
        "pop rsi",
        "mov rdi, rdx",
        "jmp rax",
        choose = sym choose,
    )
}

unsafe extern "C" fn choose(name: *const c_char) -> Onward {
    let function = dynamic::real_dlopen() as usize;
    if name.is_null() {
        return Onward { function, name };
    }
    // SAFETY: the program has given `dlopen` a C string.
    let path = Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(name) }.to_bytes()));
    let substitute = panic::catch_unwind(|| loader::take_over(path).then(own_name));
    Onward { function, name: substitute.ok().flatten().map_or(name, CStr::as_ptr) }
}

fn own_name() -> &'static CStr {
    static NAME: OnceLock<CString> = OnceLock::new();
    let path = dynamic::own_module().path.into_os_string().into_vec();
    NAME.get_or_init(|| CString::new(path).expect("a path has no NUL"))
}
