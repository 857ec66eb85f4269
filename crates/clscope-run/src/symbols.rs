//! Turns return addresses into files, lines and functions.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use clscope_report::Location;
use object::{Object, ObjectSymbol, ReadCache, SymbolKind};

/// Parts of the paths of wrappers around OpenCL. The line that called them says more.
const WRAPPERS: &[&str] = &[
    "/CL/",
    "/opencl.hpp",
    "/cl2.hpp",
    "/cl.hpp",
    "/usr/include/",
    "/.cargo/registry/",
    "/.cargo/git/",
    "/rustc/",
];

/// The crates of our own library.
const LIBRARY_CRATES: [&str; 2] = ["clscope", "clscope_spec"];

/// Other Rust crates that only pass a call on. Their names tell where no path does: in a vendored
/// copy, or without debug information.
const WRAPPER_CRATES: [&str; 7] = ["ocl", "ocl_core", "opencl3", "cl3", "core", "alloc", "std"];

/// Debug information of the C library may be installed, but its lines never made a call.
const RUNTIMES: [&str; 3] = ["libc.so", "libpthread.so", "ld-linux"];

/// A return address, in terms that outlast the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    /// The number that [`Symbols::module`] gave, unless the address lies in no file.
    pub(crate) module: Option<usize>,
    pub(crate) offset: u64,
}

/// The callers of a call, innermost first.
pub(crate) type Stack = Rc<[Site]>;

/// Relative to the working folder. From above the home folder that would spell out the user's name,
/// where a page could no longer tell it for the home folder, so there the path stays whole.
fn shortened(path: &Path) -> &Path {
    let here = env::current_dir().unwrap_or_default();
    let enters_home = |home: PathBuf| path.starts_with(&home) && !here.starts_with(&home);
    let homes = env::home_dir().into_iter().flat_map(|home| [home.canonicalize().ok(), Some(home)]);
    if homes.flatten().any(enters_home) { path } else { path.strip_prefix(&here).unwrap_or(path) }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Reads each file only when an address in it is first wanted.
#[derive(Default)]
pub(crate) struct Symbols {
    modules: Vec<Module>,
    numbers: HashMap<PathBuf, usize>,
    frames: RefCell<HashMap<Site, Rc<[Frame]>>>,
}

struct Module {
    path: PathBuf,
    debug: OnceCell<Option<addr2line::Loader>>,
}

struct Frame {
    location: Location,
    author: Author,
}

/// Whose code a frame runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Author {
    /// The `clscope` crate's.
    Library,
    Wrapper,
    Program,
}

impl Author {
    /// Judges by a function's mangled name, and by its file.
    fn of(symbol: &str, path: &str) -> Self {
        match rust_crate(symbol).as_deref() {
            Some(name) if LIBRARY_CRATES.contains(&name) => Self::Library,
            Some(name) if WRAPPER_CRATES.contains(&name) => Self::Wrapper,
            // With line tables only, an inlined function has no mangled name.
            _ if path.contains("/crates/clscope/src/") => Self::Library,
            _ if WRAPPERS.iter().any(|part| path.contains(part)) => Self::Wrapper,
            _ => Self::Program,
        }
    }
}

/// The crate of a function, if it is Rust's. C++ may have a namespace of any name.
fn rust_crate(symbol: &str) -> Option<String> {
    const HASH_LENGTH: usize = 16;
    let has_hash = |(_, rest): (_, &str)| rest.as_bytes().get(HASH_LENGTH) == Some(&b'E');
    if !symbol.starts_with("_R") && !symbol.rsplit_once("17h").is_some_and(has_hash) {
        return None;
    }
    let name = addr2line::demangle(symbol, addr2line::gimli::DW_LANG_Rust)?;
    Some(name.trim_start_matches(['<', '&']).split_once("::")?.0.to_owned())
}

impl Symbols {
    /// The number of an executable or a library.
    pub(crate) fn module(&mut self, path: PathBuf) -> usize {
        *self.numbers.entry(path).or_insert_with_key(|path| {
            self.modules.push(Module { path: path.clone(), debug: OnceCell::new() });
            self.modules.len() - 1
        })
    }

    /// The place that made a call: the first outside the usual wrappers.
    pub(crate) fn locate(&self, stack: &[Site]) -> Option<Location> {
        let first = self.frames(*stack.first()?);
        let innermost = first.first()?;
        let own = match (innermost.location.file.is_some(), innermost.author) {
            (true, _) => self.own_source(stack),
            (false, Author::Program) => None,
            (false, _) => self.find(stack, |frame| frame.author == Author::Program),
        };
        Some(own.unwrap_or_else(|| innermost.location.clone()))
    }

    /// The innermost line of the program's own source, which may be some way up from a library.
    pub(crate) fn own_source(&self, stack: &[Site]) -> Option<Location> {
        self.find(stack, |frame| frame.author == Author::Program && frame.location.file.is_some())
    }

    /// Whether the `clscope` crate made the call.
    pub(crate) fn is_from_library(&self, stack: &[Site]) -> bool {
        self.find(&stack[..stack.len().min(1)], |frame| frame.author == Author::Library).is_some()
    }

    fn find(&self, stack: &[Site], is_wanted: impl Fn(&Frame) -> bool) -> Option<Location> {
        stack.iter().find_map(|&site| {
            let frames = self.frames(site);
            frames.iter().find(|frame| is_wanted(frame)).map(|frame| frame.location.clone())
        })
    }

    /// The functions at an address: those inlined there, then the one that holds them.
    fn frames(&self, site: Site) -> Rc<[Frame]> {
        let mut frames = self.frames.borrow_mut();
        let look_up = || match site.module {
            Some(module) => self.modules[module].frames(site.offset).into(),
            None => [Frame::bare(None, site.offset, None)].into(),
        };
        Rc::clone(frames.entry(site).or_insert_with(look_up))
    }
}

impl Frame {
    fn bare(module: Option<&Path>, offset: u64, symbol: Option<String>) -> Self {
        let author = Author::of(symbol.as_deref().unwrap_or_default(), "");
        let function = symbol.map(|name| addr2line::demangle_auto(name.into(), None).into_owned());
        let module = module.map(|path| path.to_string_lossy().into_owned());
        let location = Location { function, module, offset: Some(offset), ..Location::default() };
        Self { location, author }
    }

    fn with_line<R: addr2line::gimli::Reader>(frame: addr2line::Frame<R>) -> Option<Self> {
        let place = frame.location?;
        let (path, line) = (place.file?, place.line?);
        let symbol = frame.function.as_ref().and_then(|name| name.raw_name().ok());
        let author = Author::of(&symbol.unwrap_or_default(), path);
        let function = frame.function.and_then(|name| Some(name.demangle().ok()?.into_owned()));
        let file = Some(shortened(Path::new(path)).to_string_lossy().into_owned());
        let location = Location { file, line: Some(line), function, ..Location::default() };
        Some(Self { location, author })
    }
}

impl Module {
    fn frames(&self, offset: u64) -> Vec<Frame> {
        // A return address belongs to the instruction after the call, perhaps on the next line.
        let call = offset.saturating_sub(1);
        let mut frames = Vec::new();
        if let Some(Ok(mut found)) = self.debug().map(|debug| debug.find_frames(call)) {
            while let Ok(Some(frame)) = found.next() {
                frames.extend(Frame::with_line(frame));
            }
        }
        if frames.is_empty() {
            frames.push(Frame::bare(Some(&self.path), offset, self.symbol(call)));
        }
        frames
    }

    fn debug(&self) -> Option<&addr2line::Loader> {
        let load = || {
            if RUNTIMES.iter().any(|name| file_name(&self.path).starts_with(name)) {
                return None;
            }
            addr2line::Loader::new(self.separate_debug().as_ref().unwrap_or(&self.path)).ok()
        };
        self.debug.get_or_init(load).as_ref()
    }

    /// The file that a distribution's debug package, or `objcopy --only-keep-debug`, has left.
    fn separate_debug(&self) -> Option<PathBuf> {
        let data = ReadCache::new(File::open(&self.path).ok()?);
        let file = object::File::parse(&data).ok()?;
        let by_id = file.build_id().ok().flatten().and_then(|id| {
            let hex: String = id.iter().map(|byte| format!("{byte:02x}")).collect();
            let (folder, name) = hex.split_at_checked(2)?;
            Some(PathBuf::from(format!("/usr/lib/debug/.build-id/{folder}/{name}.debug")))
        });
        let link = file.gnu_debuglink().ok().flatten();
        let beside =
            link.map(|(name, _)| self.path.with_file_name(&*String::from_utf8_lossy(name)));
        by_id.into_iter().chain(beside).find(|path| path.is_file())
    }

    /// The mangled name of the function that spans the address. The nearest symbol before it is
    /// often another's.
    fn symbol(&self, address: u64) -> Option<String> {
        let data = ReadCache::new(File::open(&self.path).ok()?);
        let file = object::File::parse(&data).ok()?;
        let spanning = file.symbols().chain(file.dynamic_symbols()).find(|symbol| {
            let into = address.checked_sub(symbol.address());
            symbol.kind() == SymbolKind::Text && into.is_some_and(|into| into < symbol.size())
        })?;
        spanning.name().ok().map(str::to_owned)
    }
}

#[cfg(test)]
mod tests {
    use super::Author;

    #[test]
    fn a_crate_is_known_by_its_name_and_a_namespace_is_not() {
        let cases = [
            ("_ZN7clscope5queue5Queue6finish17h0123456789abcdefE", Author::Library),
            ("_RNvNtCs1234_7clscope6device7devices", Author::Library),
            ("_ZN8ocl_core9functions6finish17h0123456789abcdefE.llvm.42", Author::Wrapper),
            ("_ZN4blur4main17h0123456789abcdefE", Author::Program),
            ("_ZN3ocl6Engine3runEv", Author::Program),
        ];
        for (symbol, author) in cases {
            assert_eq!(Author::of(symbol, "/project/vendor/src/lib.rs"), author, "{symbol}");
        }
    }
}
