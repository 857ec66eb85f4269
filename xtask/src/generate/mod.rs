//! Turns the registry into the committed source files. Each is one macro call with a line a fact,
//! and the macro beside it gives those lines their meaning.

mod constants;
mod entry_points;
mod functions;
mod interposer;
mod roles;
mod types;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::registry::Registry;

const NOTICE: &str = "// Generated from the Khronos OpenCL registry by `cargo xtask generate`.";
const WIDTH: usize = 100;

/// Each generated file, by its path in the workspace.
fn files(registry: &Registry) -> Result<Vec<(String, String)>> {
    let spec = constants::files(registry)?.into_iter().chain(functions::files(registry)?);
    let spec = spec.chain([("numbers.rs", constants::core_numbers(registry))]);
    let mut files: Vec<_> = spec
        .map(|(name, text)| (format!("crates/clscope-spec/src/registry/generated/{name}"), text))
        .collect();
    files.push(("crates/clscope/src/ffi/generated.rs".into(), entry_points::file(registry)?));
    for (name, text) in interposer::files(registry)? {
        files.push((format!("crates/clscope-layer/src/generated/{name}"), text));
    }
    Ok(files.into_iter().map(|(path, text)| (path, format!("{NOTICE}\n\n{text}"))).collect())
}

pub(crate) fn write(registry: &Path) -> Result<()> {
    for (path, text) in files(&Registry::read(registry)?)? {
        let target = crate::root().join(&path);
        if fs::read_to_string(&target).ok().as_ref() != Some(&text) {
            fs::write(&target, text).with_context(|| format!("cannot write {path}"))?;
            eprintln!("wrote {path}");
        }
    }
    Ok(())
}

/// A macro's line `head items tail`, with the items filled into further lines where it is long.
fn fill(head: &str, items: &[String], tail: &str) -> String {
    let whole = format!("    {head}{}{tail}\n", items.join(", "));
    if whole.len() <= WIDTH {
        return whole;
    }
    let mut text = format!("    {head}\n");
    let mut line = String::new();
    for item in items {
        if !line.is_empty() && 8 + line.len() + item.len() >= WIDTH {
            text += &format!("        {}\n", line.trim_end());
            line.clear();
        }
        line += &format!("{item}, ");
    }
    text + &format!("        {}\n    {tail}\n", line.trim_end())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use crate::registry::{self, Registry};

    #[clscope_testkit::test_with(shared)]
    fn generated_files_are_up_to_date() {
        let path = registry::default_path();
        for (path, text) in super::files(&Registry::read(&path).unwrap()).unwrap() {
            let committed = fs::read_to_string(crate::root().join(&path)).unwrap();
            assert!(committed == text, "{path} is stale: run `cargo xtask generate`");
        }
    }
}
