//! A captured program, made ready to be built anywhere.
//!
//! No name in a capture becomes a path. Each included file gets a numbered name, and the operands of
//! `#include` are changed to those. All other text stays as it is.

use std::path::PathBuf;

use clscope_clc::{Source, SourceFile, redirect_includes, source_files};
use clscope_spec::build_options::{self, BuildOption};
use serde::{Deserialize, Serialize};

use crate::file::{Capture, Error};
use crate::records::{Blob, Constant, File, Launch, Offset, Program, Unit};

/// The most bytes of a program's sources together, or of its binary.
pub const MOST_PROGRAM_BYTES: u64 = 512 << 20;
/// The most files of a program, with those that it includes.
pub const MOST_PROGRAM_FILES: usize = 10_000;
/// The beginnings of options that only one vendor's compiler takes.
const VENDORS_OPTIONS: [&str; 6] =
    ["-cl-nv-", "-nv-", "-cl-intel-", "-cl-qcom-", "-qcom-", "-cl-arm-"];

/// What the user wants to try.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    /// The text to build in the place of the program's.
    pub source: Option<EditedSource>,
    /// Build options to add.
    pub options: String,
    /// The local size to launch with. Missing dimensions are 1.
    pub local_size: Option<Vec<u64>>,
}

impl Changes {
    /// The local size that a launch is to have. It is empty if that is left to the driver.
    pub(crate) fn local_size_of<'a>(&'a self, launch: &'a Launch) -> Result<&'a [u64], String> {
        let local = self.local_size.as_ref().unwrap_or(&launch.local_size);
        let dimensions = launch.global_size.len();
        if local.iter().skip(dimensions).any(|&size| size != 1) {
            return Err(format!("--local has more dimensions than its {dimensions}"));
        }
        Ok(local)
    }
}

/// The file of `--source`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EditedSource {
    /// What messages call it.
    pub name: String,
    /// Its contents.
    pub text: String,
    /// The absolute path of its folder. Files there are included before those of the capture.
    pub folder: PathBuf,
}

impl EditedSource {
    /// Whether it may define the kernel with this name.
    pub fn mentions(&self, kernel: &str) -> bool {
        mentions(&self.text, kernel)
    }

    /// Its own text, and then the files in and below its folder that it includes with these options.
    fn files(&self, options: &str) -> Vec<SourceFile> {
        let mut source = Source::new(&*self.text).with_options(without(options, is_folder));
        source.directory.clone_from(&self.folder);
        let mut files = source_files(&source);
        for path in files.iter_mut().flat_map(|file| &mut file.path) {
            *path = self.folder.join(&path).display().to_string();
        }
        files
    }
}

fn mentions(text: &str, name: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == name)
}

fn is_folder(option: &BuildOption) -> bool {
    option.flag == "-I"
}

fn without(options: &str, is_unwanted: fn(&BuildOption) -> bool) -> String {
    let kept = build_options::parse(options).filter(|option| !is_unwanted(option));
    Vec::from_iter(kept.map(|option| option.text)).join(" ")
}

/// One text to compile.
pub(crate) struct Part {
    pub(crate) text: Vec<u8>,
    /// Without any `-I` of the captured program.
    pub(crate) options: String,
    pub(crate) is_edited: bool,
}

impl Part {
    /// Its options without those of any one vendor, if it has such.
    pub(crate) fn portable_options(&self) -> Option<String> {
        let is_vendors =
            |it: &BuildOption| VENDORS_OPTIONS.iter().any(|start| it.text.starts_with(start));
        Some(without(&self.options, is_vendors)).filter(|portable| *portable != self.options)
    }
}

pub(crate) enum Code {
    Source {
        parts: Vec<Part>,
        /// Each with a name of ours. They are to lie in one folder, which the compiler searches.
        headers: Vec<(String, Vec<u8>)>,
        /// With these the parts are compiled and linked. Without, the one part is built.
        link_options: Option<String>,
    },
    Il {
        module: Vec<u8>,
        options: String,
        constants: Vec<Constant>,
    },
    Binary {
        binary: Vec<u8>,
        options: String,
    },
}

impl Code {
    /// The program at this offset. `kernel` says which part of a link an edited source replaces.
    pub(crate) fn load(
        capture: &Capture,
        offset: Offset,
        kernel: &str,
        changes: &Changes,
    ) -> Result<Self, Error> {
        let mut loader =
            Loader { capture, offset, changes, room: MOST_PROGRAM_BYTES, headers: Vec::new() };
        let (units, link_options) = match (capture.record(offset)?, &changes.source) {
            (Program::Source(unit), _) => (vec![unit], None),
            (Program::Linked { units, options }, _) => (units, Some(options)),
            (Program::Il { options, .. } | Program::Binary { options, .. }, Some(_)) => {
                let file = File { name: None, text: Blob::default(), includes: Vec::new() };
                (vec![Unit { options, files: vec![file] }], None)
            }
            (Program::Il { module, options, constants }, None) => {
                return Ok(Self::Il {
                    module: loader.read(&module)?,
                    options: loader.options(&options),
                    constants,
                });
            }
            (Program::Binary { binary, options }, None) => {
                return Ok(Self::Binary {
                    binary: loader.read(&binary)?,
                    options: loader.options(&options),
                });
            }
        };
        let is_sound = |unit: &Unit| {
            let mut includes = unit.files.iter().flat_map(|file| &file.includes);
            !unit.files.is_empty() && includes.all(|(_, file)| (1..unit.files.len()).contains(file))
        };
        let files: usize = units.iter().map(|unit| unit.files.len()).sum();
        if !(1..=MOST_PROGRAM_FILES).contains(&files) || !units.iter().all(is_sound) {
            return Err(Error::damaged(offset, "a program's files do not fit together"));
        }
        let texts =
            units.iter().map(|it| loader.read(&it.files[0].text)).collect::<Result<Vec<_>, _>>()?;
        let edited =
            texts.iter().position(|it| mentions(&String::from_utf8_lossy(it), kernel)).unwrap_or(0);
        let parts = units.iter().zip(texts).enumerate().map(|(index, (unit, text))| {
            loader.part(unit, text, changes.source.as_ref().filter(|_| index == edited))
        });
        Ok(Self::Source {
            parts: parts.collect::<Result<_, _>>()?,
            headers: loader.headers,
            link_options,
        })
    }
}

struct Loader<'a> {
    capture: &'a Capture,
    offset: Offset,
    changes: &'a Changes,
    /// How many more bytes may be read.
    room: u64,
    headers: Vec<(String, Vec<u8>)>,
}

impl Loader<'_> {
    fn read(&mut self, blob: &Blob) -> Result<Vec<u8>, Error> {
        let bytes = self.capture.blob(blob, self.room).map_err(|error| match error {
            Error::Damaged(_, how) => Error::damaged(self.offset, format!("in a program, {how}")),
            other => other,
        })?;
        self.room -= bytes.len() as u64;
        Ok(bytes)
    }

    fn options(&self, own: &str) -> String {
        let kept = build_options::parse(own).filter(|option| !is_folder(option));
        let all = kept.chain(build_options::parse(&self.changes.options));
        Vec::from_iter(all.map(|option| option.text)).join(" ")
    }

    fn part(
        &mut self,
        unit: &Unit,
        text: Vec<u8>,
        edited: Option<&EditedSource>,
    ) -> Result<Part, Error> {
        let options = self.options(&unit.options);
        let mut files =
            vec![SourceFile { path: None, text, includes: unit.files[0].includes.clone() }];
        for File { name, text, includes } in &unit.files[1..] {
            files.push(SourceFile {
                path: name.clone(),
                text: self.read(text)?,
                includes: includes.clone(),
            });
        }
        let (mut text, mut redirections) = self.add_headers(files);
        if let Some(edited) = edited {
            let (own_text, own) = self.add_headers(edited.files(&options));
            redirections.retain(|(operand, _)| own.iter().all(|(other, _)| other != operand));
            redirections.extend(own);
            text = own_text;
        }
        Ok(Part { text: redirected(text, &redirections), options, is_edited: edited.is_some() })
    }

    /// Makes headers of all files but the first. Returns that one's text, and what it includes.
    fn add_headers(&mut self, files: Vec<SourceFile>) -> (Vec<u8>, Vec<Redirection>) {
        let first = self.headers.len();
        let name_of = |position: usize| format!("include-{}.h", first + position);
        let mut own = Default::default();
        for (position, SourceFile { path, text, includes }) in files.into_iter().enumerate() {
            let redirections = Vec::from_iter(
                includes.into_iter().map(|(operand, file)| (operand, name_of(file))),
            );
            if position == 0 {
                own = (text, redirections);
                continue;
            }
            let text = redirected(text, &redirections);
            let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
            let line = line_directive(path.as_deref().unwrap_or_default());
            self.headers.push((name_of(position), [line.as_bytes(), text].concat()));
        }
        own
    }
}

/// The operand of an `#include`, and our name for its file.
type Redirection = (String, String);

fn redirected(text: Vec<u8>, redirections: &[Redirection]) -> Vec<u8> {
    let mut unused = Vec::from_iter(redirections);
    let new_operand = |operand: &str| {
        // A macro may name another file each time.
        let next = unused.iter().position(|(old, _)| old == operand).map(|at| unused.remove(at));
        let (_, name) = next.or_else(|| redirections.iter().find(|(old, _)| old == operand))?;
        Some(format!("\"{name}\""))
    };
    redirect_includes(&text, new_operand).map_or(text, String::into_bytes)
}

/// Has a compiler's messages name a file as the program's author knows it.
fn line_directive(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " +,-./@_~".contains(c);
    format!("#line 1 \"{}\"\n", name.replace(|c| !is_plain(c), "_"))
}
