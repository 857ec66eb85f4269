//! What must be added to a program for the real compiler to treat it as the emulated one would.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use clscope_protocol::programs::Source;
use clscope_snapshot::emulation::{Emulation, Sheet};
use clscope_spec::info::device;
use clscope_spec::{Version, build_options, registry};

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

/// A compiler takes it only at the very start.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// What is added to each program. The default is nothing.
#[derive(Debug, Default, PartialEq, Hash)]
pub(crate) struct Compiler {
    /// The directives that go before its source.
    prelude: Vec<String>,
    /// Go after its options.
    options: String,
    /// The `-cl-std=` option for a build that has none.
    standard: String,
}

impl Compiler {
    /// `name` is what `#line` is to call the source, if anything.
    pub(crate) fn apply(&self, source: &mut Source, name: Option<&str>) {
        if !self.prelude.is_empty() {
            let name = name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
            let prelude = format!("{}\n#line 1{name}\n", self.prelude.join("\n"));
            let start =
                if source.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            source.text.splice(start..start, prelude.bytes());
        }
        let has_standard =
            build_options::standard(&String::from_utf8_lossy(&source.options)).is_some();
        let ours = [&self.options[..], if has_standard { "" } else { &self.standard }];
        for option in ours.into_iter().filter(|option| !option.is_empty()) {
            source.options.extend(format!(" {option}").bytes());
        }
    }

    pub(super) fn fingerprint(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        format!("{:08x}", hasher.finish() as u32)
    }
}

pub(super) fn for_devices(devices: &[Emulation]) -> Compiler {
    let loses =
        |has: fn(&Sheet) -> bool| devices.iter().any(|it| has(&it.real) && !has(&it.emulated));
    let mut absent: BTreeSet<_> = devices.iter().flat_map(absent_names).collect();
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
    if let Some(emulation) = devices.iter().find(|emulation| has_other_versions(emulation)) {
        lines.extend(versions(emulation));
        let language = emulation.emulated.language_version();
        let default = language.clamp(DEFAULT_LANGUAGES.0, DEFAULT_LANGUAGES.1);
        compiler.standard = format!("-cl-std=CL{default}");
    }
    Compiler { prelude: lines, ..compiler }
}

/// The extensions and features that must have no macro. A compiler may define more than its device
/// lists, so for a saved device that is all of the registry's that it lacks.
fn absent_names(emulation: &Emulation) -> Vec<&str> {
    let mut names = emulation.real.names(device::Extensions);
    if emulation.saved_index.is_some() {
        names.extend(registry::EXTENSIONS.iter().map(|extension| extension.name));
    }
    // Before OpenCL 3.0 it is the language's version that decides on features.
    if emulation.emulated.value(device::OpenclCFeatures).is_some() {
        names.extend(emulation.real.names(device::OpenclCFeatures));
    }
    let kept = [
        emulation.emulated.names(device::Extensions),
        emulation.emulated.names(device::OpenclCFeatures),
    ];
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

fn has_other_versions(emulation: &Emulation) -> bool {
    let versions = |sheet: &Sheet| (sheet.version(), sheet.language_version());
    emulation.saved_index.is_some() || versions(&emulation.emulated) != versions(&emulation.real)
}

/// As in `120`.
fn as_macro(version: Version) -> u32 {
    100 * version.major() + 10 * version.minor()
}

fn versions(emulation: &Emulation) -> Vec<String> {
    let version = emulation.emulated.version();
    let number = as_macro(version);
    let mut lines = vec![format!(
        "#if __OPENCL_VERSION__ > {number}\n#undef __OPENCL_VERSION__\n\
         #define __OPENCL_VERSION__ {number}\n#endif"
    )];
    let newer = VERSIONS.into_iter().filter(|&(major, minor)| Version::new(major, minor) > version);
    lines.extend(newer.map(|(major, minor)| format!("#undef CL_VERSION_{major}_{minor}")));
    // What was wanted counts here: a real compiler may take more than its device promises.
    if emulation.wanted.version().major() < 3 {
        let language = emulation.wanted.language_version();
        let newest = as_macro(language.max(DEFAULT_LANGUAGES.0));
        lines.push(format!(
            "#if __OPENCL_C_VERSION__ > {newest}\n#line 1\n\
             #error \"-cl-std asks for more than the device's OpenCL C {language}\"\n#endif"
        ));
    }
    lines
}

#[cfg(test)]
mod tests {
    use clscope_clc::SourceMap;

    use super::{Compiler, Source};

    fn applied(text: &str, options: &str, name: Option<&str>) -> [String; 2] {
        let compiler = Compiler {
            prelude: vec!["#undef a".into(), "#undef b".into()],
            options: "-w".into(),
            standard: "-cl-std=CL1.2".into(),
        };
        let mut source = Source { text: text.into(), options: options.into(), ..Source::default() };
        compiler.apply(&mut source, name);
        [source.text, source.options].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn a_byte_order_mark_stays_first_and_the_program_s_own_standard_stands() {
        let expected = ["\u{feff}#undef a\n#undef b\n#line 1\nx", "-DA -w -cl-std=CL1.2"];
        assert_eq!(applied("\u{feff}x", "-DA", None), expected);
        assert_eq!(applied("x", "-cl-std=CL1.1", None)[1], "-cl-std=CL1.1 -w");
    }

    #[test]
    fn a_log_loses_the_prelude_s_lines_unless_its_compiler_has_followed_the_directive() {
        let restored =
            |name, log| SourceMap::new("", applied("x", "", name)[0].as_bytes()).restore_log(log);
        let log = "In file included from <kernel>:4:\na.h:7:1: error: x\n<kernel>:13:2: error: y";
        let expected =
            "In file included from <kernel>:1:\na.h:7:1: error: x\n<kernel>:10:2: error: y";
        assert_eq!(restored(None, log).unwrap(), expected);
        assert_eq!(restored(Some("input.cl"), "input.cl:9:1: error: x"), None);
    }
}
