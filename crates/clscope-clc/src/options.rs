//! Sorts build options into those for the preprocessor and the rest.

use clscope_spec::{Version, build_options};

/// The options of one build.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What `-D` and `-U` say, as lines of source.
    pub(crate) definitions: String,
    pub(crate) include_folders: Vec<String>,
    others: Vec<String>,
    /// The value of `-cl-std`, in capitals.
    standard: String,
}

impl Options {
    /// Never fails: what it does not know is left for the compiler.
    pub fn parse(text: &str) -> Self {
        let standard = build_options::standard(text).unwrap_or_default().to_ascii_uppercase();
        let mut options = Self { standard, ..Self::default() };
        for option in build_options::parse(text) {
            let value = option.unquoted_value().replace(['\r', '\n'], " ");
            match option.flag {
                _ if value.is_empty() => options.others.push(option.text.to_owned()),
                "-I" => options.include_folders.push(value),
                "-U" => options.definitions += &format!("#undef {value}\n"),
                _ => {
                    let (name, body) = value.split_once('=').unwrap_or((&value, "1"));
                    options.definitions += &format!("#define {name} {body}\n");
                }
            }
        }
        options
    }

    /// The options for source that has been preprocessed.
    pub fn for_compiler(&self) -> String {
        self.others.join(" ")
    }

    /// The options for a probe, whose warnings are not the program's.
    pub(crate) fn for_probe(&self) -> String {
        let kept = self.others.iter().filter(|word| *word != "-Werror");
        kept.cloned().collect::<Vec<_>>().join(" ")
    }

    /// Whether the program is in C++ for OpenCL.
    pub fn is_cpp(&self) -> bool {
        self.standard.contains("++")
    }

    /// The version of OpenCL C. It is 1.2 unless `-cl-std` says otherwise, and 2.0 for C++.
    pub fn language(&self) -> Version {
        let stated = self.standard.strip_prefix("CL").and_then(|number| {
            let (major, minor) = number.split_once('.')?;
            Some(Version::new(major.parse::<u8>().ok()?.into(), minor.parse::<u8>().ok()?.into()))
        });
        stated.unwrap_or(if self.is_cpp() { Version::new(2, 0) } else { Version::new(1, 2) })
    }
}
