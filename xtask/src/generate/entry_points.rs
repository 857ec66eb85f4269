//! The Rust signatures of the functions that a loader exports.

use anyhow::{Result, bail};

use super::fill;
use crate::registry::{Function, Registry};

pub(super) fn file(registry: &Registry) -> Result<String> {
    let mut text = String::from("entry_points! {\n");
    for function in registry.functions.iter().filter(|function| is_exported(function)) {
        let mut parameters = Vec::new();
        for parameter in &function.parameters {
            let rust_type = rust_type(registry, &parameter.c_type)?;
            parameters.push(format!("{}: {rust_type}", parameter.name));
        }
        let tail = format!(") -> {};", rust_type(registry, &function.returns)?);
        text += &fill(&format!("fn {}(", function.name), &parameters, &tail);
    }
    Ok(text + "}\n")
}

/// Besides the core, loaders export GL sharing, which was once part of it.
fn is_exported(function: &Function) -> bool {
    let shares_gl = function.providers.iter().any(|provider| provider == "cl_khr_gl_sharing");
    function.is_core() || (shares_gl && !function.name.ends_with("KHR"))
}

/// The Rust type with the same ABI as a C type. Handles and structures are opaque.
pub(super) fn rust_type(registry: &Registry, c_type: &str) -> Result<String> {
    if let Some(parameters) = c_type.strip_prefix("void (*)(") {
        return callback(registry, parameters.trim_end_matches(')'));
    }
    if let Some(pointee) = c_type.strip_suffix('*') {
        let pointee = pointee.trim_end();
        return Ok(match pointee.strip_prefix("const ") {
            _ if pointee.starts_with("struct ") => "Handle".to_owned(),
            Some(inner) if !inner.ends_with('*') => format!("*const {}", target(registry, inner)?),
            _ => format!("*mut {}", target(registry, pointee)?),
        });
    }
    let primitive = match c_type {
        "void" => "()",
        "char" => "c_char",
        "unsigned char" => "u8",
        "cl_int" | "int" => "i32",
        "cl_uint" | "unsigned int" => "u32",
        "cl_ulong" => "u64",
        "size_t" => "usize",
        "intptr_t" => "isize",
        _ => match registry.typedefs.get(c_type) {
            Some(target) => return rust_type(registry, target),
            None => bail!("the C type `{c_type}` has no Rust type"),
        },
    };
    Ok(primitive.to_owned())
}

fn target(registry: &Registry, c_type: &str) -> Result<String> {
    match c_type {
        "void" | "cl_image_format" | "cl_image_desc" => Ok("c_void".to_owned()),
        _ => rust_type(registry, c_type),
    }
}

fn callback(registry: &Registry, parameters: &str) -> Result<String> {
    let mut types = Vec::new();
    for declaration in parameters.split(", ") {
        let is_array = declaration.ends_with("[]");
        let unnamed = declaration
            .trim_end_matches("[]")
            .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let c_type = format!("{}{}", unnamed.trim_end(), if is_array { "*" } else { "" });
        types.push(rust_type(registry, &c_type)?);
    }
    Ok(format!("Option<unsafe extern \"system\" fn({})>", types.join(", ")))
}
