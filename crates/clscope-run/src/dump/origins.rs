//! Follows a source through the program's cache of binaries, so that `--sources` can replace it in a
//! run that only loads the binary.

use std::collections::HashMap;
use std::fs;

use clscope_clc::Cache;
use clscope_protocol::Id;
use clscope_protocol::dump::{HeaderNames, LoadedBinaries};
use clscope_protocol::programs::{File, Recipe, Source};
use clscope_spec::function::{Function, Param};

use crate::call::Call;
use crate::model::Process;
use crate::programs::Recipes;

#[derive(Default)]
struct Origin {
    source: Option<Vec<u8>>,
    /// Those of the build in progress.
    options: Vec<u8>,
    /// How its latest build, or its binary, was made.
    recipe: Option<Recipe>,
}

pub(super) struct Origins {
    cache: Cache,
    /// By process and program, while the program is held.
    programs: HashMap<(u32, Id), Origin>,
}

/// The texts that a recipe compiles, each before its headers.
pub(super) fn texts(recipe: &Recipe) -> Vec<&[u8]> {
    let texts = recipe.sources().into_iter().flat_map(|source| {
        [&source.text].into_iter().chain(source.headers.iter().map(|header| &header.text))
    });
    texts.map(Vec::as_slice).collect()
}

impl Origins {
    pub(super) fn new() -> Self {
        Self { cache: Cache::of_user(), programs: HashMap::new() }
    }

    pub(super) fn add_source(&mut self, key: (u32, Id), source: Vec<u8>) {
        self.programs.entry(key).or_default().source = Some(source);
    }

    /// Takes in a program from binaries. Returns their recipe, if an earlier run has left it.
    pub(super) fn add_binaries(&mut self, key: (u32, Id), call: Call) -> Option<&Recipe> {
        let LoadedBinaries(binaries) = call.attachment()?;
        let recipe = Recipes(&self.cache).recall(&binaries)?;
        Some(self.programs.entry(key).or_default().recipe.insert(recipe))
    }

    pub(super) fn begin_build(&mut self, key: (u32, Id), options: &[u8]) {
        self.programs.entry(key).or_default().options = options.to_vec();
    }

    /// Takes in a build, a compilation or a link that has succeeded.
    pub(super) fn end_build(
        &mut self,
        key: (u32, Id),
        call: Call,
        process: &Process,
    ) -> Option<()> {
        let of = |id: Option<Id>| self.programs.get(&(key.0, id?));
        let own = of(Some(key.1))?;
        let options = own.options.clone();
        let recipe = if call.function() == Function::LinkProgram {
            let inputs = call.list(Param::input_programs).map(|it| of(it.id)?.recipe.clone());
            inputs.collect::<Option<_>>().map(|inputs| Recipe::Link { inputs, options })
        } else {
            let text = own.source.clone()?;
            let directory = fs::read_link(process.working_folder()).unwrap_or_default();
            let source = Source { text, options, directory, ..Source::default() };
            match call.function() {
                Function::BuildProgram => Some(Recipe::Build(source)),
                _ => {
                    let texts = call.list(Param::input_headers).map(|it| of(it.id)?.source.clone());
                    let names = call.attachment().map_or_else(Vec::new, |HeaderNames(all)| all);
                    let file = |(text, name): (Option<_>, _)| Some(File { name, text: text? });
                    let headers = texts.zip(names).map(file).collect::<Option<_>>();
                    headers.map(|headers| Recipe::Compile(Source { headers, ..source }))
                }
            }
        };
        self.programs.get_mut(&key)?.recipe = recipe;
        Some(())
    }

    /// Keeps the recipe of the binaries that the program has asked for.
    ///
    /// Where that fails, a later run says that it has met a binary whose source it does not know.
    pub(super) fn remember(&self, key: (u32, Id), binaries: &[Vec<u8>]) -> Option<()> {
        let (recipe, recipes) = (self.programs.get(&key)?.recipe.as_ref()?, Recipes(&self.cache));
        // One from a run that has rewritten the program also has the files that it includes.
        let is_known = recipes.recall(binaries).is_some_and(|known| texts(&known) == texts(recipe));
        (!is_known).then(|| recipes.remember(binaries, recipe).ok())?
    }

    pub(super) fn forget(&mut self, process: u32) {
        self.programs.retain(|key, _| key.0 != process);
    }

    pub(super) fn release(&mut self, key: (u32, Id)) {
        self.programs.remove(&key);
    }
}
