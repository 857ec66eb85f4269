//! The other people's code that is compiled into the executable, and its licences.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;

use crate::process::{cargo, output};

/// How the names of files with legal text start.
const LEGAL_FILES: [&str; 6] =
    ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE", "UNLICENSE"];

/// What the compiler adds.
const RUNTIME: &str = "\
The executable also holds parts of Rust's standard library (MIT OR Apache-2.0;
copyright The Rust Project Contributors) and of libgcc (GPL-3.0-or-later WITH
GCC-exception-3.1, which sets no condition on it). Its OpenCL names and numbers
come from the OpenCL API registry (Apache-2.0; copyright The Khronos Group Inc.).
A build for Windows with MinGW-w64 also holds that project's start-up code (public
domain and ZPL-2.1; copyright the mingw-w64 project).
";

pub(super) struct Crate {
    /// With its version.
    name: String,
    /// An SPDX expression.
    licence: String,
    texts: Vec<String>,
}

/// The crates from a registry that the executable links on `target`, by name.
pub(super) fn linked_crates(target: &str) -> Result<Vec<Crate>> {
    // The metadata alone would count the features that only tests turn on.
    let mut tree = cargo();
    tree.args(["tree", "--locked", "--package", "clscope-cli", "--target", target]);
    let tree = output(tree.args(["--edges", "normal,no-proc-macro", "--prefix", "none"]))?;

    let mut metadata = cargo();
    metadata.args(["metadata", "--locked", "--format-version", "1", "--filter-platform", target]);
    let metadata: Json = serde_json::from_str(&output(&mut metadata)?)?;

    let mut crates = Vec::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_string() && tree.lines().any(|line| line == name) {
            let folder = Path::new(field("manifest_path")).parent().context("it has no folder")?;
            let (licence, mut texts) = (field("license").to_owned(), legal_texts(folder)?);
            if texts.is_empty() {
                // Apache's is the one text that is the same for everybody.
                let may_be_apache = licence.split(" OR ").any(|choice| choice == "Apache-2.0");
                ensure!(may_be_apache, "{name} comes without the text of its licence");
                texts.push(fs::read_to_string(crate::root().join("LICENSE-APACHE"))?);
            }
            crates.push(Crate { name, licence, texts });
        }
    }
    Ok(crates)
}

fn legal_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if LEGAL_FILES.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', ""));
        }
    }
    Ok(texts)
}

/// A line for each crate.
pub(super) fn summary(crates: &[Crate]) -> String {
    let line = |Crate { name, licence, .. }: &Crate| format!("  {name}: {licence}\n");
    format!("{}\n{RUNTIME}", crates.iter().map(line).collect::<String>())
}

/// Each text once, under the names of the crates that come with it.
pub(super) fn in_full(crates: &[Crate]) -> String {
    let mut users = BTreeMap::<&str, Vec<&str>>::new();
    for Crate { name, texts, .. } in crates {
        for text in texts {
            users.entry(text.trim_matches('\n')).or_default().push(name);
        }
    }
    let mut whole = format!("clscope is compiled with these crates:\n\n{}", summary(crates));
    for (text, names) in users {
        whole += &format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), names.join("\n"));
    }
    whole
}
