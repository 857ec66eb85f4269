//! What must be added to a program for the real compiler to treat it as the played one would.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use clscope_protocol::emulation::{BINARY_MARK, Compiler};
use clscope_snapshot::emulation::{Emulation, Sheet};
use clscope_spec::info::device;
use clscope_spec::{Version, registry};

/// Each has a macro such as `CL_VERSION_1_2`.
const VERSIONS: [(u32, u32); 7] = [(1, 1), (1, 2), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1)];

const IMAGE_MACROS: [&str; 4] = [
    "__IMAGE_SUPPORT__",
    "__opencl_c_images",
    "__opencl_c_3d_image_writes",
    "__opencl_c_read_write_images",
];

/// The oldest that `-cl-std` can name, and the newest that a build has without it.
const DEFAULT_LANGUAGES: (Version, Version) = (Version::new(1, 1), Version::new(1, 2));

pub(super) fn for_roles(roles: &[Emulation]) -> Compiler {
    let loses =
        |has: fn(&Sheet) -> bool| roles.iter().any(|it| has(&it.real) && !has(&it.emulated));
    let mut absent: BTreeSet<_> = roles.iter().flat_map(absent_names).collect();
    let (mut lines, mut compiler) = (Vec::new(), Compiler::default());
    if loses(|sheet| sheet.has(device::ImageSupport)) {
        absent.extend(IMAGE_MACROS);
    }
    if loses(Sheet::has_doubles) {
        absent.insert("__opencl_c_fp64");
        lines.extend(without_doubles());
        // Such a device takes `0.5` for a float.
        compiler.options = "-cl-single-precision-constant".to_owned();
    }
    if loses(|sheet| sheet.text(device::Profile) != Some("EMBEDDED_PROFILE")) {
        lines.push("#undef __EMBEDDED_PROFILE__\n#define __EMBEDDED_PROFILE__ 1".to_owned());
    }
    lines.extend(absent.into_iter().filter(is_identifier).map(|name| format!("#undef {name}")));
    if let Some(role) = roles.iter().find(|role| has_other_versions(role)) {
        lines.extend(versions(role));
        let language = role.emulated.language_version();
        let default = language.clamp(DEFAULT_LANGUAGES.0, DEFAULT_LANGUAGES.1);
        compiler.standard = format!("-cl-std=CL{default}");
    }
    if !lines.is_empty() {
        // The headers of `clCompileProgram` get it too, and must not undo what the program defines.
        let lines = lines.join("\n");
        compiler.prelude =
            format!("#ifndef CLSCOPE_PRELUDE\n#define CLSCOPE_PRELUDE\n{lines}\n#endif\n#line 1\n");
        compiler.mark = format!("{BINARY_MARK}{}\n", fingerprint(&compiler));
    }
    compiler
}

pub(super) fn fingerprint(compiler: &Compiler) -> String {
    let mut hasher = DefaultHasher::new();
    (&compiler.prelude, &compiler.options, &compiler.standard).hash(&mut hasher);
    format!("{:08x}", hasher.finish() as u32)
}

/// The extensions and features that must have no macro. A compiler may define more than its device
/// lists, so for a saved device that is all of the registry's that it lacks.
fn absent_names(role: &Emulation) -> Vec<&str> {
    let mut names = role.real.names(device::Extensions);
    if role.saved_index.is_some() {
        names.extend(registry::EXTENSIONS.iter().map(|extension| extension.name));
    }
    // Before OpenCL 3.0 it is the language's version that decides on features.
    if role.emulated.value(device::OpenclCFeatures).is_some() {
        names.extend(role.real.names(device::OpenclCFeatures));
    }
    let kept =
        [role.emulated.names(device::Extensions), role.emulated.names(device::OpenclCFeatures)];
    names.retain(|name| !kept.iter().any(|list| list.contains(name)));
    names
}

fn is_identifier(name: &&str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// No pragma turns `double` off in today's compilers. So it becomes a name that nothing has, and
/// the compiler's complaint about that name says why.
fn without_doubles() -> [String; 6] {
    ["", "2", "3", "4", "8", "16"].map(|width| {
        let name = format!("double{width}");
        format!("#ifndef {name}\n#define {name} {name}_needs_cl_khr_fp64\n#endif")
    })
}

fn has_other_versions(role: &Emulation) -> bool {
    let versions = |sheet: &Sheet| (sheet.version(), sheet.language_version());
    role.saved_index.is_some() || versions(&role.emulated) != versions(&role.real)
}

/// As in `120`.
fn as_macro(version: Version) -> u32 {
    100 * version.major() + 10 * version.minor()
}

fn versions(role: &Emulation) -> Vec<String> {
    let version = role.emulated.version();
    let number = as_macro(version);
    let mut lines = vec![format!(
        "#if __OPENCL_VERSION__ > {number}\n#undef __OPENCL_VERSION__\n\
         #define __OPENCL_VERSION__ {number}\n#endif"
    )];
    let newer = VERSIONS.into_iter().filter(|&(major, minor)| Version::new(major, minor) > version);
    lines.extend(newer.map(|(major, minor)| format!("#undef CL_VERSION_{major}_{minor}")));
    // What was wanted counts here: a real compiler may take more than its device promises.
    if role.wanted.version().major() < 3 {
        let language = role.wanted.language_version();
        let newest = as_macro(language.max(DEFAULT_LANGUAGES.0));
        lines.push(format!(
            "#if __OPENCL_C_VERSION__ > {newest}\n#line 1\n\
             #error \"-cl-std asks for more than the device's OpenCL C {language}\"\n#endif"
        ));
    }
    lines
}
