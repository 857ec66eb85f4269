//! Keeps what each binary that was handed out is made from, for the later run that loads it.

use std::io;

use clscope_clc::Cache;
use clscope_protocol::programs::Recipe;

const TOPIC: &str = "recipes";

/// Each entry begins with this. The rest does not describe its own layout, so the number must go
/// up with any change to [`Recipe`]. A test holds the two together.
const FORMAT: &[u8] = b"clscope recipe 1\n";

pub(crate) struct Recipes<'a>(pub(crate) &'a Cache);

impl Recipes<'_> {
    pub(crate) fn remember(&self, binaries: &[Vec<u8>], recipe: &Recipe) -> io::Result<()> {
        let entry = entry(recipe);
        let mut present = binaries.iter().filter(|binary| !binary.is_empty());
        present.try_for_each(|binary| self.0.store(TOPIC, binary, &entry))
    }

    /// The one recipe of all these binaries, if they have one.
    pub(crate) fn recall(&self, binaries: &[Vec<u8>]) -> Option<Recipe> {
        let mut entries = binaries.iter().map(|binary| self.0.load(TOPIC, binary));
        let first = entries.next()??;
        entries.all(|other| other.as_ref() == Some(&first)).then_some(())?;
        clscope_protocol::decode(first.strip_prefix(FORMAT)?)
    }
}

fn entry(recipe: &Recipe) -> Vec<u8> {
    [FORMAT, &clscope_protocol::encode(recipe)].concat()
}

#[cfg(test)]
mod tests {
    use clscope_clc::Cache;
    use clscope_protocol::programs::{File, Recipe, Source};

    use super::{FORMAT, Recipes, TOPIC, entry};

    fn recipe() -> Recipe {
        let file = |name: &str| File { name: name.into(), text: b"t".into() };
        let source = Source {
            text: b"s".into(),
            options: b"-w".into(),
            directory: "/d".into(),
            headers: vec![file("h")],
            includes: vec![file("i")],
        };
        let inputs = vec![Recipe::Compile(source), Recipe::Build(Source::default())];
        Recipe::Link { inputs, options: b"l".into() }
    }

    #[test]
    fn a_new_layout_needs_a_new_format_number() {
        let bytes =
            b"clscope recipe 1\n\x02\x02\x01\x01s\x02-w\0\x02/d\x01\x01h\x01t\x01\x01i\x01t\
                      \0\0\0\0\0\0\0\x01l";
        assert_eq!(entry(&recipe()), bytes);
    }

    #[test]
    fn binaries_are_recalled_only_if_all_have_the_same_recipe() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path());
        let recipes = Recipes(&cache);
        recipes.remember(&[vec![1], vec![2], vec![]], &recipe()).unwrap();
        recipes.remember(&[vec![3]], &Recipe::Build(Source::default())).unwrap();
        assert_eq!(recipes.recall(&[vec![2], vec![1]]), Some(recipe()));
        for binaries in [&[vec![1], vec![3]][..], &[vec![1], vec![4]], &[vec![]], &[]] {
            assert_eq!(recipes.recall(binaries), None, "{binaries:?}");
        }
    }

    #[test]
    fn an_entry_that_is_cut_short_or_of_another_format_is_not_recalled() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, whole) = (Cache::in_folder(folder.path()), entry(&recipe()));
        let body = &whole[FORMAT.len()..];
        let others = [body.to_vec(), [b"clscope recipe 10\n", body].concat()];
        for entry in (0..whole.len()).map(|length| whole[..length].to_vec()).chain(others) {
            cache.store(TOPIC, &[1], &entry).unwrap();
            assert_eq!(Recipes(&cache).recall(&[vec![1]]), None, "{entry:?}");
        }
    }
}
