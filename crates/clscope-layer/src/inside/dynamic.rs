//! The dynamic linker: what is loaded, where it searches, and opening libraries.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_uint, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, mem, slice};

use clscope_protocol::Module;

const RTLD_NEXT: *mut c_void = ptr::without_provenance_mut(usize::MAX);
const RTLD_LAZY: c_int = 1;
const RTLD_NOLOAD: c_int = 4;
const RTLD_DI_SERINFO: c_int = 4;
const RTLD_DI_SERINFOSIZE: c_int = 5;
const PT_LOAD: u32 = 1;

/// The start of `struct dl_phdr_info`.
#[repr(C)]
struct Loaded {
    bias: u64,
    name: *const c_char,
    segments: *const Segment,
    segment_count: u16,
    loads: u64,
}

/// `Elf64_Phdr`.
#[repr(C)]
struct Segment {
    kind: u32,
    flags: u32,
    offset: u64,
    address: u64,
    physical_address: u64,
    file_size: u64,
    memory_size: u64,
    alignment: u64,
}

/// `Dl_serinfo` before its array of `Dl_serpath`.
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

#[allow(improper_ctypes, reason = "C only hands our pointer back")]
unsafe extern "C" {
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn dlinfo(library: *mut c_void, request: c_int, out: *mut c_void) -> c_int;
    safe fn dlerror() -> *const c_char;
    safe fn dl_iterate_phdr(
        visit: extern "C" fn(&Loaded, usize, &mut Visitor) -> c_int,
        visitor: &mut Visitor,
    ) -> c_int;
}

struct Visitor<'a>(&'a mut dyn FnMut(&Loaded) -> bool);

/// Visits what is loaded, the executable first, for as long as `visit` returns true.
fn for_each_loaded(mut visit: impl FnMut(&Loaded) -> bool) {
    extern "C" fn each(loaded: &Loaded, _size: usize, visitor: &mut Visitor) -> c_int {
        c_int::from(!(visitor.0)(loaded))
    }
    dl_iterate_phdr(each, &mut Visitor(&mut visit));
}

/// A number that grows whenever a library is loaded.
pub(super) fn generation() -> u64 {
    let mut loads = 0;
    for_each_loaded(|loaded| {
        loads = loaded.loads;
        false
    });
    loads
}

/// The executable, then the libraries.
pub(super) fn modules() -> Vec<Module> {
    let mut modules = Vec::new();
    for_each_loaded(|loaded| {
        modules.push(module(loaded));
        true
    });
    modules
}

fn module(loaded: &Loaded) -> Module {
    // SAFETY: the linker gives a C string and so many headers, which last while it iterates.
    let (name, segments) = unsafe {
        (path_at(loaded.name), slice::from_raw_parts(loaded.segments, loaded.segment_count.into()))
    };
    let mapped = || segments.iter().filter(|segment| segment.kind == PT_LOAD);
    let start = mapped().map(|segment| segment.address).min().unwrap_or(0);
    let end = mapped().map(|segment| segment.address + segment.memory_size).max().unwrap_or(0);
    let path = if name.as_os_str().is_empty() { env::current_exe() } else { path::absolute(&name) };
    Module {
        path: path.unwrap_or(name),
        bias: loaded.bias,
        start: loaded.bias.wrapping_add(start),
        end: loaded.bias.wrapping_add(end),
    }
}

unsafe fn path_at(text: *const c_char) -> PathBuf {
    // SAFETY: the caller gives a C string.
    OsStr::from_bytes(unsafe { CStr::from_ptr(text) }.to_bytes()).into()
}

/// The interposer's own library.
pub(super) fn own_module() -> Module {
    let here = own_module as *const () as u64;
    modules().into_iter().find(|module| module.contains(here)).expect("we are loaded")
}

type Dlopen = unsafe extern "C" fn(*const c_char, c_int) -> *mut c_void;

/// The `dlopen` that ours hides. This takes no lock and no memory, as allocators may call it.
pub(super) fn real_dlopen() -> Dlopen {
    static FOUND: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());
    if FOUND.load(Relaxed).is_null() {
        // SAFETY: the name is a C string.
        FOUND.store(unsafe { dlsym(RTLD_NEXT, c"dlopen".as_ptr()) }, Relaxed);
    }
    // SAFETY: the C library, which we link to, has a function of that name and type.
    unsafe { mem::transmute::<*mut c_void, Dlopen>(FOUND.load(Relaxed)) }
}

/// An open library, which is never closed.
pub(super) struct Library(NonNull<c_void>);

// SAFETY: the dynamic linker's functions may be given a handle from any thread.
unsafe impl Send for Library {}
// SAFETY: as above.
unsafe impl Sync for Library {}

impl Library {
    pub(super) fn open(path: &Path) -> Option<Self> {
        Self::open_with(Some(path), RTLD_LAZY)
    }

    /// A library that is loaded already, or with no path the executable.
    pub(super) fn loaded(path: Option<&Path>) -> Option<Self> {
        Self::open_with(path, RTLD_LAZY | RTLD_NOLOAD)
    }

    fn open_with(path: Option<&Path>, flags: c_int) -> Option<Self> {
        let path = path.map(|path| CString::new(path.as_os_str().as_bytes())).transpose().ok()?;
        let name = path.as_ref().map_or(ptr::null(), |path| path.as_ptr());
        // SAFETY: the name is a C string or NULL, of a library that the program asked for.
        forget_error(unsafe { real_dlopen()(name, flags) }).map(Self)
    }

    pub(super) fn symbol(&self, name: &str) -> Option<usize> {
        let name = CString::new(name).ok()?;
        // SAFETY: the library is open, and the name is a C string.
        let address = unsafe { dlsym(self.0.as_ptr(), name.as_ptr()) };
        forget_error(address).map(|address| address.as_ptr() as usize)
    }

    /// The folders in which this library's dependencies are sought, in order. The linker's cache,
    /// which comes before the last few, is not among them.
    pub(super) fn search_path(&self) -> Vec<PathBuf> {
        let mut header = SearchHeader::default();
        // SAFETY: this request fills in a header.
        if unsafe { dlinfo(self.0.as_ptr(), RTLD_DI_SERINFOSIZE, (&raw mut header).cast()) } != 0 {
            return Vec::new();
        }
        let mut buffer = vec![header; 1 + header.size / size_of::<SearchHeader>()];
        // SAFETY: the buffer starts with that header, and has the size that it states.
        if unsafe { dlinfo(self.0.as_ptr(), RTLD_DI_SERINFO, buffer.as_mut_ptr().cast()) } != 0 {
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
        dlerror();
    }
    NonNull::new(result)
}
