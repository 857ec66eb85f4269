//! The dynamic linker: what is loaded, where it searches, and opening libraries.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_uint, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, mem, slice};

use clscope_protocol::Module;
use libc::{RTLD_DEFAULT, RTLD_LAZY, RTLD_NEXT, RTLD_NOLOAD, dl_phdr_info};

/// `Dl_serinfo` before its array of `Dl_serpath`. The `libc` crate has neither.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct SearchHeader {
    size: usize,
    count: c_uint,
}

/// `Dl_serpath`.
#[repr(C)]
struct SearchFolder {
    name: *const c_char,
    flags: c_uint,
}

/// Visits what is loaded, the executable first, for as long as `visit` returns true.
fn for_each_loaded<F: FnMut(&dl_phdr_info) -> bool>(mut visit: F) {
    unsafe extern "C" fn each<F: FnMut(&dl_phdr_info) -> bool>(
        loaded: *mut dl_phdr_info,
        _size: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: the linker gives a description, and hands back the pointer to `visit`.
        c_int::from(!unsafe { (*visit.cast::<F>())(&*loaded) })
    }
    // SAFETY: `each` gets a pointer of its own type.
    unsafe { libc::dl_iterate_phdr(Some(each::<F>), (&raw mut visit).cast()) };
}

/// A number that grows whenever a library is loaded.
pub(crate) fn generation() -> u64 {
    let mut loads = 0;
    for_each_loaded(|loaded| {
        loads = loaded.dlpi_adds;
        false
    });
    loads
}

/// The executable, then the libraries.
pub(crate) fn modules() -> Vec<Module> {
    let mut modules = Vec::new();
    for_each_loaded(|loaded| {
        modules.push(module(loaded));
        true
    });
    modules
}

/// The module in which an address lies.
pub(crate) fn module_at(address: u64) -> Option<Module> {
    modules().into_iter().find(|module| module.contains(address))
}

/// The interposer's own library.
pub(crate) fn own_module() -> Module {
    module_at(own_module as *const () as u64).expect("we are loaded")
}

fn module(loaded: &dl_phdr_info) -> Module {
    // SAFETY: the linker gives a C string and so many headers, which last while it iterates.
    let (name, segments) = unsafe {
        (
            path_at(loaded.dlpi_name),
            slice::from_raw_parts(loaded.dlpi_phdr, loaded.dlpi_phnum.into()),
        )
    };
    let mapped = || segments.iter().filter(|segment| segment.p_type == libc::PT_LOAD);
    let start = mapped().map(|segment| segment.p_vaddr).min().unwrap_or(0);
    let end = mapped().map(|segment| segment.p_vaddr + segment.p_memsz).max().unwrap_or(0);
    let path = if name.as_os_str().is_empty() { executable() } else { path::absolute(&name).ok() };
    let bias = loaded.dlpi_addr;
    Module {
        path: path.unwrap_or(name),
        bias,
        start: bias.wrapping_add(start),
        end: bias.wrapping_add(end),
    }
}

/// The program's file. It is kept from the first answer, since `chroot` hides `/proc`.
pub(crate) fn executable() -> Option<PathBuf> {
    static PATH: std::sync::OnceLock<Option<PathBuf>> = std::sync::OnceLock::new();
    PATH.get_or_init(|| env::current_exe().ok()).clone()
}

unsafe fn path_at(text: *const c_char) -> PathBuf {
    // SAFETY: the caller gives a C string.
    OsStr::from_bytes(unsafe { CStr::from_ptr(text) }.to_bytes()).into()
}

pub(crate) type Dlsym = unsafe extern "C" fn(*mut c_void, *const c_char) -> *mut c_void;

/// The `dlsym` that ours hides. This takes no lock and no memory, as allocators may call it.
pub(crate) fn real_dlsym() -> Dlsym {
    const VERSION: &CStr =
        if cfg!(target_arch = "x86_64") { c"GLIBC_2.2.5" } else { c"GLIBC_2.17" };
    static FOUND: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());
    if FOUND.load(Relaxed).is_null() {
        // SAFETY: both names are C strings.
        FOUND.store(
            unsafe { libc::dlvsym(RTLD_NEXT, c"dlsym".as_ptr(), VERSION.as_ptr()) },
            Relaxed,
        );
    }
    // SAFETY: every glibc has that function under the processor's oldest version.
    unsafe { mem::transmute::<*mut c_void, Dlsym>(FOUND.load(Relaxed)) }
}

/// Looks up a symbol in the program and the libraries that it links.
pub(crate) fn global_symbol(name: &CStr) -> Option<usize> {
    // SAFETY: that handle is always valid.
    unsafe { symbol(RTLD_DEFAULT, name) }
}

/// # Safety
/// `F` must be the type of a pointer to the function of that name.
pub(crate) unsafe fn global_function<F>(name: &CStr) -> Option<F> {
    // SAFETY: the caller vouches for the type.
    global_symbol(name).map(|address| unsafe { mem::transmute_copy(&address) })
}

/// # Safety
/// `library` must be a handle that `dlsym` takes.
pub(crate) unsafe fn symbol(library: *mut c_void, name: &CStr) -> Option<usize> {
    // SAFETY: the handle is valid, and the name is a C string.
    forget_error(unsafe { real_dlsym()(library, name.as_ptr()) })
        .map(|found| found.as_ptr() as usize)
}

/// An open library, which is never closed.
pub(crate) struct Library(NonNull<c_void>);

// SAFETY: the dynamic linker's functions may be given a handle from any thread.
unsafe impl Send for Library {}
// SAFETY: a handle is never changed.
unsafe impl Sync for Library {}

impl Library {
    pub(crate) fn open(path: &Path) -> Option<Self> {
        Self::open_with(Some(path), RTLD_LAZY)
    }

    /// A library that is loaded already, or with no path the executable.
    pub(crate) fn loaded(path: Option<&Path>) -> Option<Self> {
        Self::open_with(path, RTLD_LAZY | RTLD_NOLOAD)
    }

    fn open_with(path: Option<&Path>, flags: c_int) -> Option<Self> {
        let path = path.map(|path| CString::new(path.as_os_str().as_bytes())).transpose().ok()?;
        let name = path.as_ref().map_or(ptr::null(), |path| path.as_ptr());
        // SAFETY: the name is a C string or NULL, of a library that the program asked for.
        forget_error(unsafe { libc::dlopen(name, flags) }).map(Self)
    }

    pub(crate) fn handle(&self) -> *mut c_void {
        self.0.as_ptr()
    }

    pub(crate) fn symbol(&self, name: &str) -> Option<usize> {
        // SAFETY: the library is open.
        unsafe { symbol(self.handle(), &CString::new(name).ok()?) }
    }

    /// The folders in which this library's dependencies are sought, in order. The linker's cache,
    /// which comes before the last few, is not among them.
    pub(crate) fn search_path(&self) -> Vec<PathBuf> {
        let mut header = SearchHeader::default();
        // SAFETY: this request fills in a header.
        if unsafe {
            libc::dlinfo(self.handle(), libc::RTLD_DI_SERINFOSIZE, (&raw mut header).cast())
        } != 0
        {
            return Vec::new();
        }
        let mut buffer = vec![header; 1 + header.size / size_of::<SearchHeader>()];
        // SAFETY: the buffer starts with that header, and has the size that it states.
        if unsafe { libc::dlinfo(self.handle(), libc::RTLD_DI_SERINFO, buffer.as_mut_ptr().cast()) }
            != 0
        {
            return Vec::new();
        }
        // SAFETY: `count` folders follow the header, and their names lie later in the buffer.
        unsafe {
            let first = buffer.as_ptr().add(1).cast::<SearchFolder>();
            let folders = slice::from_raw_parts(first, header.count as usize);
            folders.iter().map(|folder| path_at(folder.name)).collect()
        }
    }
}

/// The program's next `dlerror` must not report a failure of ours.
fn forget_error(result: *mut c_void) -> Option<NonNull<c_void>> {
    if result.is_null() {
        // SAFETY: it has no arguments, and its result is not used.
        unsafe { libc::dlerror() };
    }
    NonNull::new(result)
}
