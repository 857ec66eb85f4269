//! One function on a stack, named for the user.

use std::env;
use std::path::{Component, Path, PathBuf};

use clscope_protocol::events::{Language, ScriptFrame};
use clscope_report::Location;

use super::author::Author;

/// A class knows only its package and its file's name. Projects keep that under one of these.
const JAVA_ROOTS: [&str; 3] = ["src/main/java", "src/test/java", "src"];

pub(super) struct Function {
    pub(super) location: Location,
    pub(super) author: Author,
    pub(super) is_script: bool,
}

impl Function {
    pub(super) fn has_line(&self) -> bool {
        self.location.line.is_some()
    }

    pub(super) fn bare(module: Option<&Path>, offset: u64, symbol: Option<String>) -> Self {
        let author = Author::of(symbol.as_deref().unwrap_or_default(), "");
        let function = symbol.map(|name| addr2line::demangle_auto(name.into(), None).into_owned());
        let module = module.map(|path| path.to_string_lossy().into_owned());
        let location = Location { function, module, offset: Some(offset), ..Location::default() };
        Self { location, author, is_script: false }
    }

    pub(super) fn with_line<R: addr2line::gimli::Reader>(
        frame: addr2line::Frame<R>,
    ) -> Option<Self> {
        let place = frame.location?;
        let (path, line) = (place.file?, place.line?);
        let symbol = frame.function.as_ref().and_then(|name| name.raw_name().ok());
        let author = Author::of(&symbol.unwrap_or_default(), path);
        let function = frame.function.and_then(|name| Some(name.demangle().ok()?.into_owned()));
        let file = Some(shortened(&without_detours(path.as_ref())).to_string_lossy().into_owned());
        let location = Location { file, line: Some(line), function, ..Location::default() };
        Some(Self { location, author, is_script: false })
    }

    pub(super) fn of_script(frame: ScriptFrame) -> Self {
        let author = Author::of_script(&frame);
        let roots = if frame.language == Language::Java { &JAVA_ROOTS[..] } else { &[] };
        let mut in_roots = roots.iter().map(|root| Path::new(root).join(&frame.file));
        let path = in_roots.find(|path| path.is_file()).unwrap_or(frame.file.into());
        let location = Location {
            file: Some(shortened(&path).to_string_lossy().into_owned()),
            line: frame.line,
            function: Some(frame.function),
            ..Location::default()
        };
        Self { location, author, is_script: true }
    }
}

/// A compiler that runs in `build` names a source as `build/../src/blur.c`. From above both folders
/// that is `src/blur.c`.
fn without_detours(path: &Path) -> PathBuf {
    let has_detour = path.is_absolute() && path.components().any(|it| it == Component::ParentDir);
    let is_below = |it: &PathBuf| env::current_dir().is_ok_and(|here| it.starts_with(here));
    has_detour.then(|| path.canonicalize().ok()).flatten().filter(is_below).unwrap_or(path.into())
}

/// Relative to the working folder. From above the home folder that would spell out the user's name,
/// where a page could no longer tell it for the home folder, so there the path stays whole.
fn shortened(path: &Path) -> &Path {
    let here = env::current_dir().unwrap_or_default();
    let enters_home = |home: PathBuf| path.starts_with(&home) && !here.starts_with(&home);
    let homes = env::home_dir().into_iter().flat_map(|home| [home.canonicalize().ok(), Some(home)]);
    if homes.flatten().any(enters_home) { path } else { path.strip_prefix(&here).unwrap_or(path) }
}
