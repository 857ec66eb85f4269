//! The tables of functions and of extensions.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::{fill, roles};
use crate::registry::{Function, Parameter, Registry};

/// Parts of the names of functions that only Windows or macOS has, or that only a loader calls.
const NOT_INTERPOSED: [&str; 5] = ["D3D", "DX9", "clLogMessages", "clIcd", "Layer"];

pub(super) fn files(registry: &Registry) -> Result<[(&'static str, String); 2]> {
    Ok([("functions.rs", functions(registry)?), ("extensions.rs", extensions(registry))])
}

pub(super) fn is_interposed(function: &Function) -> bool {
    !NOT_INTERPOSED.iter().any(|part| function.name.contains(part))
}

/// The core's functions, then the extensions' that are interposed, then the rest.
pub(super) fn in_order(registry: &Registry) -> Vec<&Function> {
    let mut functions: Vec<_> = registry.functions.iter().collect();
    functions.sort_by_key(|function| (!function.is_core(), !is_interposed(function)));
    functions
}

/// Its name in Rust.
pub(super) fn variant(function: &Function) -> &str {
    function.name.trim_start_matches("cl")
}

fn functions(registry: &Registry) -> Result<String> {
    let parameters = registry.functions.iter().flat_map(|function| &function.parameters);
    let names: BTreeSet<_> = parameters.map(|parameter| parameter.name.clone()).collect();
    let mut text = "functions! {\n".to_owned() + &fill("parameters(", &Vec::from_iter(names), ");");
    for function in in_order(registry) {
        text += &row(function).with_context(|| format!("in {}", function.name))?;
    }
    Ok(text + "}\n")
}

fn row(function: &Function) -> Result<String> {
    let Function { name, returns, providers, .. } = function;
    let mut parameters = Vec::new();
    for (index, Parameter { name, c_type }) in function.parameters.iter().enumerate() {
        parameters.push(format!("{name}: {c_type:?} = {}", roles::of_parameter(function, index)?));
    }
    let head = if is_interposed(function) {
        format!("{name} as {}(", variant(function))
    } else {
        format!("{name}(")
    };
    let result = roles::of_result(function);
    Ok(fill(
        &head,
        &parameters,
        &format!(") -> {returns:?} = {result} [{}];", providers.join(", ")),
    ))
}

fn extensions(registry: &Registry) -> String {
    let mut extensions: Vec<_> = registry.extensions.iter().collect();
    extensions.sort_by_key(|extension| &extension.name);
    let mut text = String::from("extensions! {\n");
    for extension in extensions {
        text += &match &extension.promoted_to {
            Some(version) => format!("    {} => {version};\n", extension.name),
            None => format!("    {};\n", extension.name),
        };
    }
    text + "}\n"
}
