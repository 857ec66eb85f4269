//! The interposer's entry points and typed arguments, and the symbol versions that it exports.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::entry_points::rust_type;
use super::functions::{self, variant};
use super::{fill, roles};
use crate::registry::{Function, Parameter, Registry};

/// The extension functions that ocl-icd exports, which the registry does not say. Programs link
/// against them under these versions.
const EXPORTED_EXTENSIONS: [(&str, &str); 19] = [
    ("clCreateEventFromEGLSyncKHR", "1.0"),
    ("clCreateFromEGLImageKHR", "1.0"),
    ("clCreateFromGLBuffer", "1.0"),
    ("clCreateFromGLRenderbuffer", "1.0"),
    ("clCreateFromGLTexture2D", "1.0"),
    ("clCreateFromGLTexture3D", "1.0"),
    ("clEnqueueAcquireEGLObjectsKHR", "1.0"),
    ("clEnqueueAcquireGLObjects", "1.0"),
    ("clEnqueueReleaseEGLObjectsKHR", "1.0"),
    ("clEnqueueReleaseGLObjects", "1.0"),
    ("clGetGLContextInfoKHR", "1.0"),
    ("clGetGLObjectInfo", "1.0"),
    ("clGetGLTextureInfo", "1.0"),
    ("clCreateEventFromGLsyncKHR", "1.1"),
    ("clCreateSubDevicesEXT", "1.1"),
    ("clReleaseDeviceEXT", "1.1"),
    ("clRetainDeviceEXT", "1.1"),
    ("clCreateFromGLTexture", "1.2"),
    ("clGetKernelSubGroupInfoKHR", "2.0"),
];

/// The arrays that no record follows, and so have no role: each with its type and its length.
const OTHER_ARRAYS: [(&str, &str, &[&str]); 12] = [
    ("args", "List<'a, u8>", &["cb_args"]),
    ("args_mem_loc", "List<'a, HostPtr<'a>>", &["num_mem_objects"]),
    ("binaries", "List<'a, HostPtr<'a>>", &["num_devices"]),
    ("binary_status", "OutList<'a, i32>", &["num_devices"]),
    ("header_include_names", "List<'a, Text<'a>>", &["num_input_headers"]),
    ("il", "List<'a, u8>", &["length"]),
    ("image_formats", "OutList<'a, ImageFormat>", &["num_entries"]),
    ("lengths", "List<'a, u64>", &["count", "num_devices"]),
    ("sizes", "List<'a, u64>", &["num_svm_pointers"]),
    ("strings", "List<'a, HostPtr<'a>>", &["count"]),
    ("suggested_local_work_size", "OutList<'a, u64>", &["work_dim"]),
    ("sync_point_wait_list", "List<'a, u32>", &["num_sync_points_in_wait_list"]),
];

pub(super) fn files(registry: &Registry) -> Result<[(&'static str, String); 3]> {
    let mut functions = functions::in_order(registry);
    functions.retain(|function| functions::is_interposed(function));
    let (mut signatures, mut views) = ("functions! {\n".to_owned(), "arguments! {\n".to_owned());
    for function in &functions {
        let context = || format!("in {}", function.name);
        signatures += &signature(registry, function).with_context(context)?;
        views += &view(function).with_context(context)?;
    }
    Ok([
        ("functions.rs", signatures + "}\n"),
        ("arguments.rs", views + "}\n"),
        ("versions.rs", versions(&functions)),
    ])
}

/// A function's declaration, with the integer that each argument is passed as.
fn signature(registry: &Registry, function: &Function) -> Result<String> {
    let mut parameters = Vec::new();
    for Parameter { name, c_type } in &function.parameters {
        parameters.push(format!("{name}: {}", word_type(registry, c_type)?));
    }
    let head = format!("{} = {}(", variant(function), function.name);
    Ok(fill(&head, &parameters, &format!(") -> {};", word_type(registry, &function.returns)?)))
}

fn word_type(registry: &Registry, c_type: &str) -> Result<String> {
    if c_type.contains('*') {
        return Ok("usize".to_owned());
    }
    let name = rust_type(registry, c_type)?;
    let is_number = ["()", "i32", "u32", "u64"].contains(&name.as_str());
    Ok(if is_number { name } else { "usize".to_owned() })
}

/// A struct of a function's arguments. An array's length is part of the array's field.
fn view(function: &Function) -> Result<String> {
    let mut fields = Vec::new();
    for index in 0..function.parameters.len() {
        fields
            .extend(field(function, index)?.map(|field| (&function.parameters[index].name, field)));
    }
    let is_length = |name| fields.iter().any(|(_, (_, length))| *length == Some(name));
    let fields: Vec<_> = fields
        .iter()
        .filter(|(name, _)| !is_length(name.as_str()))
        .map(|(name, (rust_type, length))| match length {
            Some(length) => format!("{name}: {rust_type} [{length}]"),
            None => format!("{name}: {rust_type}"),
        })
        .collect();
    let lifetime = if fields.iter().any(|field| field.contains("'a")) { "<'a>" } else { "" };
    let result = match (handle_type(&function.returns), function.returns.as_str()) {
        (Some(handle), _) => handle,
        (None, "cl_int" | "void") => "()",
        (None, _) => "u64",
    };
    Ok(fill(&format!("{}{lifetime}(", variant(function)), &fields, &format!(") -> {result};")))
}

fn handle_type(c_type: &str) -> Option<&'static str> {
    roles::kind(c_type).map(|kind| if kind == "Memory" { "Mem" } else { kind })
}

/// A parameter's type in a view, and the parameter that gives its length. `errcode_ret` has none.
fn field(function: &Function, index: usize) -> Result<Option<(String, Option<&str>)>> {
    let Parameter { name, c_type } = &function.parameters[index];
    let role = roles::of_parameter(function, index)?;
    let (role, details) = role.split_once('(').unwrap_or((&role, ""));
    let length = details.trim_end_matches(')').rsplit(' ').next().and_then(|at| at.parse().ok());
    let mut length = length.map(|at: usize| function.parameters[at].name.as_str());
    let handle = handle_type(c_type.trim_start_matches("const ").trim_end_matches('*'));
    let array = OTHER_ARRAYS.iter().find(|(array, ..)| array == name);
    let rust_type = match (role, handle, array) {
        ("ErrorCode", ..) => return Ok(None),
        ("Handle", Some(handle), _) => handle,
        ("Handles", Some(handle), _) => &format!("List<'a, {handle}>"),
        ("NewHandles", Some(handle), _) => &format!("OutList<'a, {handle}>"),
        ("Number", ..) if matches!(c_type.as_str(), "cl_int" | "int") => "i32",
        ("Number", ..) => "u64",
        ("NewEvent", ..) => "Out<'a, Event>",
        ("Text", ..) => "Text<'a>",
        ("Bytes", ..) => "List<'a, u8>",
        ("Sizes", ..) => "List<'a, u64>",
        ("Pointers", ..) => "List<'a, HostPtr<'a>>",
        ("Triple", ..) => "In<'a, [u64; 3]>",
        ("Region", ..) => "In<'a, [u64; 2]>",
        ("Format", ..) => "In<'a, ImageFormat>",
        ("Descriptor", ..) => "In<'a, ImageDesc>",
        ("Properties", ..) => "Properties<'a>",
        ("CountOut", ..) => "Out<'a, u32>",
        ("SizeOut", ..) => "Out<'a, u64>",
        ("Answer", ..) => {
            length = Some("param_value_size");
            "OutList<'a, u8>"
        }
        (_, _, Some((_, rust_type, lengths))) => {
            let mut names = function.parameters.iter().map(|parameter| parameter.name.as_str());
            length = Some(names.find(|name| lengths.contains(name)).context("no length")?);
            rust_type
        }
        _ if name == "old_properties" => "Out<'a, u64>",
        _ if name == "sync_point" => "Out<'a, u32>",
        _ if c_type.starts_with("void (*)") => "Callback",
        _ => "HostPtr<'a>",
    };
    Ok(Some((rust_type.to_owned(), length)))
}

fn versions(functions: &[&Function]) -> String {
    let mut by_version: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for function in functions.iter().filter(|function| function.is_core()) {
        by_version.entry(&function.providers[0]).or_default().push(function.name.clone());
    }
    for (name, version) in EXPORTED_EXTENSIONS {
        by_version.entry(version).or_default().push(name.to_owned());
    }
    let mut text = String::from("versions! {\n");
    for (version, names) in by_version {
        text += &fill(&format!("\"OPENCL_{version}\" => ["), &names, "];");
    }
    text + "}\n"
}
