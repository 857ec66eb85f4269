//! Between a draft's source and what the front end reads and gives.

use std::collections::BTreeMap;

use clscope_protocol::programs::{File, Source};

pub(crate) fn whole_source(source: &Source) -> clscope_clc::Source {
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let mut whole = clscope_clc::Source::new(&*source.text).with_options(text(&source.options));
    whole.directory.clone_from(&source.directory);
    // Of two headers with one name, the first counts.
    let files = source.headers.iter().chain(&source.includes).rev();
    whole.headers.extend(files.map(|file| (text(&file.name), file.text.clone())));
    whole
}

/// Puts a preprocessed text in the place of a source, and keeps the files that it has come from.
pub(crate) fn set_rewritten(
    source: &mut Source,
    text: String,
    options: String,
    includes: BTreeMap<String, Vec<u8>>,
) {
    (source.text, source.options, source.headers) = (text.into(), options.into(), Vec::new());
    for (name, text) in includes {
        source.includes.retain(|known| known.name != name.as_bytes());
        source.includes.push(File { name: name.into(), text });
    }
}
