//! Follows a program that takes its functions from a loader by `dlsym`.
//!
//! It finds exactly the functions that it would find without us, and gets our entry points for them.

use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};

use clscope_protocol::Module;
use clscope_spec::function::Function;

use super::lookup::{self, EntryPoint};
use crate::driver::{Loader, is_loader, is_stand_in};
use crate::setup;
use crate::sys::linker::{self, Dlsym, Library};
use crate::sys::{NoCancellation, thread_sanitizer};

/// Where `dlsym` goes on to, and with which first argument. It is returned in two registers.
#[repr(C)]
pub(super) struct Jump {
    to: Dlsym,
    argument: *mut c_void,
}

impl Jump {
    fn search(library: *mut c_void) -> Self {
        Self { to: linker::real_dlsym(), argument: library }
    }

    fn found(address: usize) -> Self {
        extern "C" fn first(address: *mut c_void, _: *const c_char) -> *mut c_void {
            address
        }
        Self { to: first, argument: address as *mut c_void }
    }
}

/// # Safety
/// `library` and `name` must be valid arguments of `dlsym`.
#[inline(always)]
pub(super) unsafe fn choose(
    library: *mut c_void,
    name: *const c_char,
    caller: u64,
    entry_point: EntryPoint,
) -> Jump {
    // Allocators and sanitizers look up symbols before they work, so other names must cost no more
    // than this.
    // SAFETY: the second byte is read only if the first is not the NUL.
    let may_be_ours =
        !name.is_null() && unsafe { *name as u8 == b'c' && *name.add(1) as u8 == b'l' };
    if !may_be_ours {
        return Jump::search(library);
    }
    // SAFETY: they are valid arguments of `dlsym`.
    let redirect = AssertUnwindSafe(|| unsafe {
        redirect(library, CStr::from_ptr(name), caller, entry_point)
    });
    panic::catch_unwind(redirect).ok().flatten().unwrap_or_else(|| Jump::search(library))
}

/// # Safety
/// `library` must be a handle that `dlsym` takes.
#[cold]
unsafe fn redirect(
    library: *mut c_void,
    name: &CStr,
    caller: u64,
    entry_point: EntryPoint,
) -> Option<Jump> {
    let function = Function::from_name(name.to_str().ok()?)?;
    thread_sanitizer::detect();
    let _hidden = (thread_sanitizer::hide(), NoCancellation::new());
    // A loader asks its drivers, of which some have a loader's name.
    let is_chosen_loader = Loader::chosen().is_some_and(|loader| loader.module.contains(caller));
    if is_chosen_loader || linker::module_at(caller).is_some_and(|module| is_loader(&module.path)) {
        return None;
    }
    let library =
        if library == libc::RTLD_NEXT { next_definition(name, caller)?.handle() } else { library };
    // SAFETY: the handle is valid.
    let address = unsafe { linker::symbol(library, name) }?;
    let owner = linker::module_at(address as u64).filter(|module| is_loader(&module.path))?;
    let jump = if is_stand_in(&Library::loaded(Some(&owner.path))?) {
        let loader = setup::chain(caller).driver.loader?;
        match loader.function(function) {
            Some(_) => Jump::found(entry_point(function, None)),
            // That sets `dlerror` as it would have been.
            None => Jump::search(loader.library.handle()),
        }
    } else if Loader::offer(&owner.path)?.module == owner {
        Jump::found(entry_point(function, None))
    } else {
        Jump::found(lookup::wrap(function.name(), address, entry_point))
    };
    Some(jump)
}

/// The library in which `RTLD_NEXT` would find `name` for `caller`, whom we cannot pose as.
fn next_definition(name: &CStr, caller: u64) -> Option<Library> {
    let mut modules = linker::modules().into_iter();
    let calling = modules.find(|module| module.contains(caller))?;
    let finds_in = |module: &Module, library: &Library, name| {
        library.symbol(name).is_some_and(|address| module.contains(address as u64))
    };
    let name = name.to_str().ok()?;
    let (module, library) = modules.find_map(|module| {
        let library = Library::loaded(Some(&module.path))?;
        finds_in(&module, &library, name).then_some((module, library))
    })?;
    // A library that was opened with `RTLD_LOCAL` is beyond the reach of others.
    let scopes = [Library::loaded(None), Library::loaded(Some(&calling.path))];
    let reaches = |scope| Function::ALL.iter().any(|it| finds_in(&module, scope, it.name()));
    scopes.iter().flatten().any(reaches).then_some(library)
}
