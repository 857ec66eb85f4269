//! `--sources` and `--build-options`: tries a change to the kernels without rebuilding the program.
//!
//! It is the first pass, so all others take the edit for the program's source. The service that runs
//! the passes keeps the changed binaries out of the program's cache.

pub(crate) mod changes;
pub(crate) mod edits;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{self, Path, PathBuf};
use std::rc::Rc;

use clscope_protocol::programs::{Annotations, Code, Draft};
use clscope_report::Severity;
use clscope_spec::source_map::is_line_directive;
use clscope_spec::text::printable;

pub use self::edits::SourcesError;

use self::changes::Changes;
use self::edits::{Edit, SOURCE_FILE, hash};
use crate::finding::{self, Finding, Findings};
use crate::observer::Observer;
use crate::programs::{Pass, Target};
use crate::report::Report;

/// The changes to make to a run's builds, and what has come of them so far.
pub struct Experiment {
    folder: Option<PathBuf>,
    /// By the hash of the source that each stands for.
    edits: BTreeMap<String, Edit>,
    options: Option<String>,
    /// The hashes of the sources that have been built, and of their headers.
    seen: RefCell<BTreeSet<String>>,
    /// Those of the sources alone.
    programs: RefCell<BTreeSet<String>>,
    has_unknown_binary: Cell<bool>,
}

impl Experiment {
    /// Reads the edits in a folder of `--dump`. Returns none if there is nothing to try.
    pub fn new(folder: Option<&Path>, options: Option<&str>) -> Result<Option<Self>, SourcesError> {
        let options = options.map(str::trim).filter(|options| !options.is_empty());
        let edits = folder.map(edits::read).transpose()?.unwrap_or_default();
        Ok((folder.is_some() || options.is_some()).then(|| Self {
            folder: folder.map(Path::to_owned),
            edits,
            options: options.map(str::to_owned),
            seen: RefCell::default(),
            programs: RefCell::default(),
            has_unknown_binary: Cell::new(false),
        }))
    }

    /// Puts its edit in the place of a text, if it has one. The compiler's messages then name that file.
    fn replace(&self, text: &mut Vec<u8>) {
        let original = hash(text);
        let edit = self.edits.get(&original);
        let is_new = self.seen.borrow_mut().insert(original);
        let Some(Edit { file, text: edited }) = edit else { return };
        let shown = |path: &Path| printable(&path.to_string_lossy()).into_owned();
        if is_new {
            let file = shown(file);
            finding::tell(&format!(
                "clscope: building {file} in the place of the program's source\n"
            ));
        }
        let whole = shown(&path::absolute(file).unwrap_or_else(|_| file.clone()));
        let quoted = whole.replace('\\', "\\\\").replace('"', "\\\"");
        // Its own directives would lead back to the lines of the original.
        let lines =
            edited.split_inclusive('\n').map(|it| if is_line_directive(it) { "\n" } else { it });
        *text = format!("#line 1 \"{quoted}\"\n{}", String::from_iter(lines)).into();
    }

    fn is_used(&self, original: &str) -> bool {
        self.seen.borrow().contains(original)
    }

    fn unused_edits(&self) -> Vec<Finding> {
        let warning = |title: &str, message| {
            Finding::new("unused-edit", message).title(title).severity(Severity::Warning)
        };
        if let Some(folder) = self.folder.as_ref().filter(|_| self.edits.is_empty()) {
            let message = format!("each {SOURCE_FILE} in {} is as it was saved", folder.display());
            return vec![warning("there is no edit to try", message)];
        }
        let fix = if self.has_unknown_binary.get() {
            "the program has loaded a binary whose source is not known; clear its cache of kernels once"
        } else {
            "if the program's own source has changed since, run --dump again and edit that"
        };
        let unused = self.edits.iter().filter(|(original, _)| !self.is_used(original));
        let finding = |(_, Edit { file, .. }): (_, &Edit)| {
            let message =
                format!("the run has not built the source that {} stands for", file.display());
            warning("an edit has matched nothing", message).subject(file.display()).fix(fix)
        };
        unused.map(finding).collect()
    }
}

impl Pass for Rc<Experiment> {
    fn rewrite(&self, mut draft: Draft, _: &Target) -> Vec<Draft> {
        let source = &mut draft.source;
        let is_first = self.programs.borrow().is_empty();
        self.programs.borrow_mut().insert(hash(&source.text));
        self.replace(&mut source.text);
        source.headers.iter_mut().for_each(|header| self.replace(&mut header.text));
        if let Some(options) = &self.options {
            if is_first {
                let options = printable(options);
                finding::tell(&format!(
                    "clscope: adding `{options}` to the options of each build\n"
                ));
            }
            source.options.extend((!source.options.is_empty()).then_some(b' '));
            source.options.extend(options.bytes());
        }
        vec![draft]
    }

    fn without_source(&self, code: &Code, _: &mut Annotations) -> Option<Finding> {
        self.has_unknown_binary.update(|known| known || *code == Code::Binary);
        let (severity, message, fix) = match code {
            Code::StaleBinary => (
                Severity::Error,
                "its source does not build with the changes, so the program's own binary runs",
                "give the edited file and the options to `clscope build`, which shows why",
            ),
            _ if self.options.is_none() => return None,
            Code::Binary => (
                Severity::Warning,
                "it comes as a binary whose source clscope has not seen, and gets no options",
                "if the program caches its kernels, clear that cache once",
            ),
            Code::Il(_) => (
                Severity::Warning,
                "it comes as SPIR-V, and gets no options",
                "give the options to the compiler that makes the SPIR-V",
            ),
            Code::BuiltIn => return None,
        };
        let finding = Finding::new("unchanged-binary", message).severity(severity).fix(fix);
        Some(finding.title("a program runs without the changes").subject(message))
    }
}

impl Observer for Rc<Experiment> {
    fn needs_model(&self) -> bool {
        false
    }

    fn summarize(&mut self, report: &mut Report) {
        let used = self.edits.iter().filter(|(original, _)| self.is_used(original));
        let mut sources = Vec::from_iter(used.map(|(_, edit)| edit.file.display().to_string()));
        sources.sort();
        let programs = self.programs.borrow().len() as u64;
        report.experiment =
            Some(Changes { sources, build_options: self.options.clone(), programs });
    }

    fn finish(self: Box<Self>, _: &mut Report, findings: &mut Findings) -> io::Result<()> {
        self.unused_edits().into_iter().for_each(|finding| _ = findings.add(finding));
        Ok(())
    }
}
