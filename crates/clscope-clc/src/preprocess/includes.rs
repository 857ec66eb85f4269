//! The files that a program may include on any device, and how to build it without their folders.

use std::cell::LazyCell;
use std::ops::Range;
use std::path::PathBuf;

use foldhash::HashMap;

use super::files::{Files, Header};
use super::{Answers, preprocess};
use crate::lexer;
use crate::options::Options;
use crate::source::Source;
use crate::token::{Token, spelling};

/// A program's own text, or a file that it includes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// None for the program's own text.
    pub path: Option<String>,
    /// Its bytes.
    pub text: Vec<u8>,
    /// The operand of each `#include` whose file was found, and that file's position in the list.
    pub includes: Vec<(String, usize)>,
}

/// An `#include`, whether or not a condition skips it.
struct Directive {
    line: u32,
    operand: String,
    /// The line and the column at which the operand starts and ends.
    extent: Range<(u32, u32)>,
}

fn directives(text: &[u8]) -> Vec<Directive> {
    let has_any = text.windows(7).any(|word| word == b"include");
    let tokens =
        has_any.then(|| lexer::tokens(text, &"".into()).ok()).flatten().unwrap_or_default();
    let directive = |line: &[Token]| {
        let [hash, name, operand @ ..] = line else { return None };
        let (first, last) = (&operand.first()?.place, operand.last()?);
        let end = (last.place.line, last.place.column + last.text.len() as u32);
        (hash.is("#") && name.is("include")).then(|| Directive {
            line: name.place.line,
            operand: spelling(operand),
            extent: (first.line, first.column)..end,
        })
    };
    tokens.chunk_by(|_, next| !next.starts_line).filter_map(directive).collect()
}

impl Directive {
    /// None if a macro gives the name.
    fn header(&self) -> Option<Header> {
        let between = |open, close| self.operand.strip_prefix(open)?.strip_suffix(close);
        let quoted = between('"', '"');
        let name = quoted.or_else(|| between('<', '>'))?.to_owned();
        Some(Header { name, is_quoted: quoted.is_some() })
    }
}

/// The program's own text, and then each file that it includes under any condition.
///
/// A name that comes from a macro is followed only where no device's macro is needed to get there.
pub fn source_files(source: &Source) -> Vec<SourceFile> {
    let options = Options::parse(&source.options);
    let disk = Files::new(source, &options.include_folders);
    let obeyed = LazyCell::new(|| preprocess(source, &options, "", &Answers::new()).inclusions);
    let file = |path, text| SourceFile { path, text, includes: Vec::new() };
    let mut files = vec![file(source.path.clone(), source.text.clone())];
    let mut positions = HashMap::<PathBuf, usize>::default();
    let mut current = 0;
    while let Some(SourceFile { path: including, text, .. }) = files.get(current) {
        let including = including.clone();
        for directive in directives(text) {
            let by_macro = || {
                let key = (including.as_ref().map(|path| disk.identity(path)), directive.line);
                let path = obeyed.get(&key)?;
                Some((path.clone(), disk.read(path)?))
            };
            let by_name = |header| disk.find_from(including.as_deref(), &header);
            let Some((path, text)) = directive.header().map_or_else(by_macro, by_name) else {
                continue;
            };
            let position = *positions.entry(disk.identity(&path)).or_insert_with(|| {
                files.push(file(Some(path), text));
                files.len() - 1
            });
            files[current].includes.push((directive.operand, position));
        }
        current += 1;
    }
    files
}

/// Gives each `#include` the operand that `new_operand` has for its own, if any. Lines keep their
/// numbers. None if nothing is to change.
pub fn redirect_includes(
    text: &[u8],
    mut new_operand: impl FnMut(&str) -> Option<String>,
) -> Option<String> {
    let changed = |directive: Directive| Some((new_operand(&directive.operand)?, directive.extent));
    let changes = Vec::from_iter(directives(text).into_iter().filter_map(changed));
    changes.first()?;
    let old = lexer::decode(text);
    let line_ends = old.match_indices('\n').map(|(at, _)| at + 1);
    let line_starts = Vec::from_iter([0].into_iter().chain(line_ends));
    let offset = |(line, column): (u32, u32)| line_starts[line as usize - 1] + column as usize - 1;
    let (mut new, mut done) = (String::new(), 0);
    for (operand, Range { start, end }) in changes {
        new += old.get(done..offset(start))?;
        new += &"\\\n".repeat((end.0 - start.0) as usize);
        new += &operand;
        done = offset(end);
    }
    Some(new + old.get(done..)?)
}

#[cfg(test)]
mod tests {
    use super::{Source, redirect_includes, source_files};

    #[test]
    fn every_branch_is_followed_and_a_cycle_ends() {
        let text = "#ifdef __NV\n#include <nv.h>\n#include \"absent.h\"\n#endif\n\
                    #line 90\n#define NAME \"a/x.h\"\n#include NAME\n// #include \"y.h\"\n";
        let mut source = Source::new(text).with_options("-I inc");
        let headers = [
            ("inc/nv.h", ""),
            ("inc/a/x.h", "#pragma once\n#include \"y.h\""),
            ("inc/a/y.h", "#include \"x.h\""),
        ];
        source.headers.extend(headers.map(|(path, text)| (path.to_owned(), text.into())));
        let files = source_files(&source);
        let paths = Vec::from_iter(files.iter().filter_map(|file| file.path.as_deref()));
        assert_eq!(paths, ["inc/nv.h", "inc/a/x.h", "inc/a/y.h"]);
        assert_eq!(files[0].includes, [("<nv.h>".into(), 1), ("NAME".into(), 2)]);
        assert_eq!(files[3].includes, [("\"x.h\"".into(), 2)]);
    }

    #[test]
    fn only_the_operand_changes() {
        let text =
            b"\xef\xbb\xbf# include <a/b.h> /* x\r\n */\n#include M(\\\n c)\n#include \"d.h\"";
        let new = redirect_includes(text, |old| (old != "\"d.h\"").then(|| "\"1.h\"".into()));
        assert_eq!(
            new.unwrap(),
            "# include \"1.h\" /* x\n */\n#include \\\n\"1.h\"\n#include \"d.h\""
        );
        assert_eq!(redirect_includes(text, |_| None), None);
    }
}
