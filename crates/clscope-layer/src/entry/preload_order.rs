//! Gets ahead of Oclgrind's runtime, which the `oclgrind` command puts first in `LD_PRELOAD`.
//!
//! The program's references are bound by then, and all to that runtime. So the process starts over
//! with the two in the other order, before any of the program's own code has run.

use std::env;
use std::ffi::{CString, c_char, c_int};
use std::os::unix::ffi::OsStringExt;

use crate::driver::is_oclgrind_runtime;
use crate::sys::linker;

#[used]
#[cfg_attr(interposer, unsafe(link_section = ".init_array"))]
#[cfg_attr(interposer, unsafe(export_name = "clscope_on_load"))]
static ON_LOAD: extern "C" fn(c_int, *const *const c_char) = on_load;

/// glibc gives a library's constructors the program's arguments.
extern "C" fn on_load(_count: c_int, arguments: *const *const c_char) {
    let _ = start_over(arguments);
}

/// Returns only if there is no need to, or no way.
fn start_over(arguments: *const *const c_char) -> Option<()> {
    let mut preloads: Vec<_> = env::split_paths(&env::var_os("LD_PRELOAD")?).collect();
    let runtime = preloads.iter().position(|path| is_oclgrind_runtime(path))?;
    let own = linker::own_module().path;
    let ours = runtime + preloads[runtime..].iter().position(|path| *path == own)?;
    preloads[runtime..=ours].rotate_left(1);
    let preloads = env::join_paths(preloads).ok()?;
    let variables = env::vars_os().map(|(name, value)| {
        let value = if name == "LD_PRELOAD" { preloads.clone() } else { value };
        CString::new([name.into_vec(), value.into_vec()].join(&b'=')).ok()
    });
    let variables: Vec<_> = variables.collect::<Option<_>>()?;
    let pointers: Vec<_> =
        variables.iter().map(|it| it.as_ptr()).chain([std::ptr::null()]).collect();
    let executable = CString::new(linker::executable()?.into_os_string().into_vec()).ok()?;
    // SAFETY: both lists are of C strings, and end with NULL.
    unsafe { libc::execve(executable.as_ptr(), arguments, pointers.as_ptr()) };
    None
}
