//! An executable or a library, whose file is read only when an address in it is first wanted.

use std::cell::OnceCell;
use std::fs::File;
use std::path::PathBuf;

use object::{Object, ObjectSymbol, ReadCache, SymbolKind};

use super::author::Author;
use super::debug_files;
use super::function::Function;

pub(super) struct Module {
    path: PathBuf,
    /// Its lines are of no interest if this is known, so they are not loaded.
    author: Option<Author>,
    debug: OnceCell<Option<addr2line::Loader>>,
}

impl Module {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { author: Author::of_module(&path), path, debug: OnceCell::new() }
    }

    /// The functions at a return address: those inlined there, then the one that holds them.
    pub(super) fn functions(&self, offset: u64) -> Vec<Function> {
        // A return address belongs to the instruction after the call, perhaps on the next line.
        let call = offset.saturating_sub(1);
        let mut functions = Vec::new();
        if let Some(Ok(mut found)) = self.debug().map(|debug| debug.find_frames(call)) {
            while let Ok(Some(frame)) = found.next() {
                functions.extend(Function::with_line(frame));
            }
        }
        if functions.is_empty() {
            let bare = Function::bare(Some(&self.path), offset, self.symbol(call));
            functions.push(Function { author: self.author.unwrap_or(bare.author), ..bare });
        }
        functions
    }

    fn debug(&self) -> Option<&addr2line::Loader> {
        let load = || self.author.is_none().then(|| debug_files::load(&self.path))?;
        self.debug.get_or_init(load).as_ref()
    }

    /// The mangled name of the function that spans the address. The nearest symbol before it is
    /// often another's.
    fn symbol(&self, address: u64) -> Option<String> {
        let data = ReadCache::new(File::open(&self.path).ok()?);
        let file = object::File::parse(&data).ok()?;
        let spanning = file.symbols().chain(file.dynamic_symbols()).find(|symbol| {
            let into = address.checked_sub(symbol.address());
            symbol.kind() == SymbolKind::Text && into.is_some_and(|into| into < symbol.size())
        })?;
        spanning.name().ok().map(str::to_owned)
    }
}
