//! Keeps the sites and the text of each rewritten program, to show the lines that reports name.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use clscope_clc::SourceMap;
use clscope_report::KernelLocation;
use clscope_sanitize::{Site, SiteId, Sites};

/// What the front end calls the text that a program has given.
const UNNAMED: &str = "<source>";
/// A generated kernel may be all on one line, which is then not shown.
const LONGEST_LINE: usize = 2000;

/// By the number of each one's first site.
#[derive(Default)]
pub(super) struct Sources(RefCell<BTreeMap<SiteId, Rc<Program>>>);

pub(super) struct Program {
    pub(super) sites: Sites,
    /// Its own text, and then each file that it includes, with their names.
    files: Rc<[(String, Vec<u8>)]>,
}

impl Sources {
    pub(super) fn add(
        &self,
        sites: Vec<Sites>,
        text: Vec<u8>,
        includes: &BTreeMap<String, Vec<u8>>,
    ) {
        let files: Rc<[_]> =
            [(UNNAMED.to_owned(), text)].into_iter().chain(includes.clone()).collect();
        let program =
            |sites: Sites| (sites.first(), Rc::new(Program { sites, files: Rc::clone(&files) }));
        self.0.borrow_mut().extend(sites.into_iter().map(program));
    }

    /// The program that has this site.
    pub(super) fn around(&self, site: SiteId) -> Option<Rc<Program>> {
        let all = self.0.borrow();
        all.range(..=site)
            .rev()
            .map(|(_, program)| program)
            .find(|it| it.sites.get(site).is_some())
            .cloned()
    }

    pub(super) fn site(&self, id: SiteId) -> Option<Site> {
        self.around(id)?.sites.get(id).cloned()
    }
}

impl Program {
    /// The lines of the program's own text and the index of that of `place`, if it is there.
    pub(super) fn own_lines_around(&self, place: &KernelLocation) -> Option<(Vec<&[u8]>, usize)> {
        lines_around(self.files.first()?, place.file.as_deref().unwrap_or(UNNAMED), place.line)
    }

    pub(super) fn locate(&self, site: &Site) -> KernelLocation {
        let around =
            self.files.iter().find_map(|it| lines_around(it, &site.place.file, site.place.line));
        let line = around.and_then(|(lines, at)| lines.get(at).copied());
        let line = line.filter(|line| line.len() <= LONGEST_LINE);
        let source = line.map(|line| String::from_utf8_lossy(line).into_owned());
        let column = site.place.column;
        // The use of a macro, or an expression that goes on below, is marked by its first word.
        let first_word = source.as_ref().and_then(|line| {
            let rest = line.get(column.checked_sub(1)? as usize..)?;
            Some(
                rest.bytes()
                    .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
                    .count()
                    .max(1),
            )
        });
        let fits = |&end: &u32| source.as_ref().is_some_and(|line| end as usize <= line.len() + 1);
        KernelLocation {
            file: Some(site.place.file.to_string()).filter(|file| file != UNNAMED),
            line: site.place.line,
            column,
            end_column: site
                .end_column
                .filter(fits)
                .or(first_word.map(|length| column + length as u32)),
            function: site.function.clone(),
            source,
            label: None,
        }
    }
}

/// The lines of a text, and the index of the one that stands for `line` of `file`.
fn lines_around<'a>(
    (name, text): &'a (String, Vec<u8>),
    file: &str,
    line: u32,
) -> Option<(Vec<&'a [u8]>, usize)> {
    let line = SourceMap::new(name, text).find(file, line as usize)?;
    Some((text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect(), line - 1))
}
