//! Tells the user's own code from the bindings, wrappers and runtimes around it.

use std::path::Path;

use clscope_protocol::events::{Language, ScriptFrame};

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

/// The native halves of bindings, by how their files' names begin.
const BINDING_LIBRARIES: [&str; 7] =
    ["_cl.", "_ctypes.", "_cffi_backend.", "libffi", "liblwjgl", "libJOCL", "libjocl"];

const RUNTIME_LIBRARIES: [&str; 4] = ["libc.so", "libpthread.so", "ld-linux", "libjvm.so"];

/// pyopencl generates the code that launches a kernel, under names like these.
const PYTHON_BINDINGS: [&str; 6] =
    ["<pyopencl", "<generated", "-packages/pyopencl/", "-packages/pytools/", "/ctypes/", "/cffi/"];

const JAVA_BINDINGS: [&str; 4] = ["org.lwjgl.", "org.jocl.", "com.jogamp.", "com.sun.jna."];
const JAVA_RUNTIME: [&str; 5] = ["java.", "jdk.", "sun.", "com.sun.", "org.junit."];

/// Whose code a frame runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Author {
    /// The `clscope` crate's.
    Library,
    /// A binding's or a wrapper's, which only passes a call on.
    Wrapper,
    /// The C library's, or a language's own.
    Runtime,
    /// An installed Python package's. It counts as the user's if no frame is of a script.
    Package,
    Program,
}

impl Author {
    /// That of all the code in an executable or a library, if its name tells.
    pub(super) fn of_module(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let wrapper = is_among(&BINDING_LIBRARIES).then_some(Self::Wrapper);
        wrapper.or(is_among(&RUNTIME_LIBRARIES).then_some(Self::Runtime))
    }

    pub(super) fn of_script(ScriptFrame { language, file, function, .. }: &ScriptFrame) -> Self {
        let is_in = |packages: &[&str]| packages.iter().any(|start| function.starts_with(start));
        // An installer writes a script in `bin` that only calls a package's `main`.
        let is_launcher = || Path::new(file).parent().is_some_and(|it| it.ends_with("bin"));
        match language {
            Language::Java if is_in(&JAVA_BINDINGS) => Self::Wrapper,
            Language::Java if is_in(&JAVA_RUNTIME) => Self::Runtime,
            Language::Java => Self::Program,
            _ if PYTHON_BINDINGS.iter().any(|part| file.contains(part)) => Self::Wrapper,
            // PYTHONPATH may lead to a package in any folder.
            _ if is_in_package(file, "pyopencl") || is_in_package(file, "pytools") => Self::Wrapper,
            _ if file.contains("-packages/") => Self::Package,
            _ if file.starts_with("<frozen ") || file.contains("/lib/python3") => Self::Runtime,
            _ if function == "<module>" && is_launcher() => Self::Package,
            Language::Python => Self::Program,
        }
    }

    /// Judges by a function's mangled name, and by its file.
    pub(super) fn of(symbol: &str, path: &str) -> Self {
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

fn is_in_package(file: &str, package: &str) -> bool {
    Path::new(file).ancestors().any(|it| it.ends_with(package) && it.join("__init__.py").exists())
}

#[cfg(test)]
mod tests {
    use super::{Author, Language, ScriptFrame};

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

    #[test]
    fn a_script_is_told_from_its_packages_and_their_runtime() {
        let cases = [
            ("/src/pyopencl/demo.py", Author::Program),
            ("<string>", Author::Program),
            ("<pyopencl invoker for 'blur'>", Author::Wrapper),
            ("/usr/lib/python3/dist-packages/pyopencl/array.py", Author::Wrapper),
            ("/env/lib/python3.13/site-packages/tinygrad/device.py", Author::Package),
            ("/env/bin/render", Author::Package),
            ("/usr/lib/python3.11/threading.py", Author::Runtime),
        ];
        for (file, author) in cases {
            let (file, function) = (file.to_owned(), "<module>".to_owned());
            let frame = ScriptFrame { language: Language::Python, file, line: Some(1), function };
            assert_eq!(Author::of_script(&frame), author, "{frame:?}");
        }
    }
}
