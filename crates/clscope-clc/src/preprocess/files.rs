//! Finds included files, and reads the tokens of those that are open.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, iter, vec};

use crate::error::Result;
use crate::lexer;
use crate::source::Source;
use crate::token::{Token, escaped};

const DEEPEST: usize = 200;
/// A header that includes itself twice stays within the depth for longer than anyone can wait.
const MOST_TOKENS: usize = 10_000_000;

/// The path of each included file, by the file and the true line of its `#include`.
pub(super) type Inclusions = BTreeMap<(Option<PathBuf>, u32), String>;

pub(super) struct Files<'a> {
    source: &'a Source,
    folders: &'a [String],
    open: Vec<File>,
    /// Those that have said `#pragma once`.
    once: HashSet<PathBuf>,
    tokens_read: usize,
    pub(super) included: BTreeMap<String, Vec<u8>>,
    pub(super) inclusions: Inclusions,
}

struct File {
    /// None for text that comes from no file.
    path: Option<String>,
    tokens: iter::Peekable<vec::IntoIter<Token>>,
    /// The name, and what to add to each line's number, after any `#line`.
    name: Rc<str>,
    shift: u32,
}

/// The operand of an `#include`.
pub(super) struct Header {
    pub(super) name: String,
    pub(super) is_quoted: bool,
}

impl<'a> Files<'a> {
    pub(super) fn new(source: &'a Source, folders: &'a [String]) -> Self {
        let (open, once, included, inclusions) = Default::default();
        Self { source, folders, open, once, tokens_read: 0, included, inclusions }
    }

    pub(super) fn start(&mut self, definitions: &str) -> Result<()> {
        let Source { path, text, .. } = self.source;
        self.push(path.clone(), path.as_deref().unwrap_or("<source>"), text)?;
        self.push(None, "<command line>", definitions.as_bytes())
    }

    fn push(&mut self, path: Option<String>, name: &str, text: &[u8]) -> Result<()> {
        let name = escaped(name).into();
        let tokens = lexer::tokens(text, &name)?;
        // Comments take time to read too.
        self.tokens_read += tokens.len().max(text.len() / 64);
        self.open.push(File { path, tokens: tokens.into_iter().peekable(), name, shift: 0 });
        Ok(())
    }

    pub(super) fn next_token(&mut self) -> Option<Token> {
        loop {
            let file = self.open.last_mut()?;
            match file.tokens.next() {
                Some(token) => return Some(file.placed(token)),
                None => self.open.pop(),
            };
        }
    }

    pub(super) fn rest_of_line(&mut self) -> Vec<Token> {
        let Some(file) = self.open.last_mut() else { return Vec::new() };
        iter::from_fn(|| {
            let token = file.tokens.next_if(|token| !token.starts_line)?;
            Some(file.placed(token))
        })
        .collect()
    }

    /// Gives `number` to the line after the one of `last`.
    pub(super) fn renumber(&mut self, last: &Token, number: u32, name: Option<&str>) {
        let Some(file) = self.open.last_mut() else { return };
        let next = last.place.line.wrapping_sub(file.shift).wrapping_add(1);
        file.shift = number.wrapping_sub(next);
        if let Some(name) = name {
            file.name = name.into();
        }
    }

    /// Returns false if there is no such file.
    pub(super) fn include(&mut self, header: &Header, at: &Token) -> Result<bool> {
        if self.open.len() > DEEPEST || self.tokens_read > MOST_TOKENS {
            return Err(at.invalid("`#include` nests too deeply"));
        }
        let Some((path, text)) = self.find(header) else { return Ok(false) };
        let line = at.place.line.wrapping_sub(self.open.last().map_or(0, |file| file.shift));
        let including = self.current_path().map(|path| self.identity(path));
        self.inclusions.insert((including, line), path.clone());
        if !self.once.contains(&self.identity(&path)) {
            self.push(Some(path.clone()), &path, &text)?;
        }
        self.included.insert(path, text);
        Ok(true)
    }

    pub(super) fn include_only_once(&mut self) {
        let identity = self.current_path().map(|path| self.identity(path));
        self.once.extend(identity);
    }

    pub(super) fn find(&self, header: &Header) -> Option<(String, Vec<u8>)> {
        self.find_from(self.current_path(), header)
    }

    /// Looks beside the including file, among the given headers, in each `-I`, and last in the
    /// working directory.
    pub(super) fn find_from(
        &self,
        including: Option<&str>,
        header: &Header,
    ) -> Option<(String, Vec<u8>)> {
        let beside = including.filter(|_| header.is_quoted).map(Path::new);
        let given = self.source.headers.contains_key(&header.name).then_some(Path::new(""));
        let folders = beside.and_then(Path::parent).into_iter().chain(given);
        let mut folders = folders.chain(self.folders.iter().map(Path::new)).chain([Path::new("")]);
        folders.find_map(|folder| {
            let path = folder.join(&header.name).to_str()?.to_owned();
            let text = self.read(&path)?;
            Some((path, text))
        })
    }

    pub(super) fn read(&self, path: &str) -> Option<Vec<u8>> {
        if let Some(text) = self.source.headers.get(path) {
            return Some(text.clone());
        }
        // Reading a pipe or a device might never end.
        let path = Some(self.source.directory.join(path)).filter(|path| path.is_file())?;
        fs::read(path).ok()
    }

    fn current_path(&self) -> Option<&str> {
        self.open.last()?.path.as_deref()
    }

    pub(super) fn identity(&self, path: &str) -> PathBuf {
        let path = self.source.directory.join(path);
        path.canonicalize().unwrap_or(path)
    }
}

impl File {
    fn placed(&self, mut token: Token) -> Token {
        token.place.line = token.place.line.wrapping_add(self.shift);
        token.end_line = token.place.line;
        token.place.file = Rc::clone(&self.name);
        token
    }
}
