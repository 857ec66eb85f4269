//! The interposer's commands and constants, and the symbol versions that it exports.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::constants::{number, short_name};
use super::entry_points::rust_type;
use super::fill;
use crate::registry::{Command, Parameter, Registry};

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

/// Parts of the names of commands that only Windows or macOS has, or that only a loader calls.
const LEFT_OUT: [&str; 5] = ["D3D", "DX9", "clLogMessages", "clIcd", "Layer"];

pub(super) fn files(registry: &Registry) -> Result<[(&'static str, String); 3]> {
    let is_kept = |command: &&Command| !LEFT_OUT.iter().any(|part| command.name.contains(part));
    let commands: Vec<_> = registry.commands.iter().filter(is_kept).collect();
    let mut table = String::from("commands! {\n");
    for command in &commands {
        table += &row(registry, command).with_context(|| format!("in {}", command.name))?;
    }
    Ok([
        ("commands.rs", table + "}\n"),
        ("constants.rs", core_constants(registry)),
        ("versions.rs", versions(&commands)),
    ])
}

/// Error codes are `i32`, and the rest are words, as a call's arguments are.
fn core_constants(registry: &Registry) -> String {
    let mut text = String::from("constants! {\n");
    for constant in &registry.constants {
        let is_core = constant.providers.iter().any(|provider| !provider.starts_with("cl_"));
        let is_code = constant.block.starts_with("ErrorCodes") || constant.value < 0;
        if is_core && !constant.block.starts_with("Constants") {
            let rust_type = if is_code { "i32" } else { "u64" };
            let name = short_name(&constant.name, "");
            text += &format!("    {name}: {rust_type} = {};\n", number(constant));
        }
    }
    text + "}\n"
}

fn row(registry: &Registry, command: &Command) -> Result<String> {
    let mut parameters = Vec::new();
    for (index, Parameter { name, c_type }) in command.parameters.iter().enumerate() {
        let word = word_type(registry, c_type)?;
        parameters.push(format!("{name}: {word} = {}", role(command, index)?));
    }
    let head = format!("{} = {}(", command.name.trim_start_matches("cl"), command.name);
    let tail = format!(") -> {} = {};", word_type(registry, &command.returns)?, returns(command));
    Ok(fill(&head, &parameters, &tail))
}

/// The integer that is passed as a C type is.
fn word_type(registry: &Registry, c_type: &str) -> Result<String> {
    if c_type.contains('*') {
        return Ok("usize".to_owned());
    }
    let name = rust_type(registry, c_type)?;
    let is_number = ["()", "i32", "u32", "u64"].contains(&name.as_str());
    Ok(if is_number { name } else { "usize".to_owned() })
}

fn kind(c_type: &str) -> Option<&'static str> {
    Some(match c_type {
        "cl_platform_id" => "Platform",
        "cl_device_id" => "Device",
        "cl_context" => "Context",
        "cl_command_queue" => "Queue",
        "cl_mem" => "Memory",
        "cl_sampler" => "Sampler",
        "cl_program" => "Program",
        "cl_kernel" => "Kernel",
        "cl_event" => "Event",
        "cl_semaphore_khr" => "Semaphore",
        "cl_command_buffer_khr" => "CommandBuffer",
        "cl_accelerator_intel" => "Accelerator",
        _ => return None,
    })
}

fn returns(command: &Command) -> String {
    let named = |parts: &[&str]| parts.iter().any(|part| command.name.contains(part));
    match (kind(&command.returns), command.returns.as_str()) {
        (Some("Memory"), _) if named(&["Image", "Texture", "Renderbuffer", "Surface"]) => {
            "Handle(Image)".to_owned()
        }
        (Some("Memory"), _) if named(&["Buffer"]) => "Handle(Buffer)".to_owned(),
        (Some("Memory"), _) if named(&["Pipe"]) => "Handle(Pipe)".to_owned(),
        (Some(kind), _) => format!("Handle({kind})"),
        (None, "cl_int") => "Status".to_owned(),
        (None, "void") => "Nothing".to_owned(),
        (None, _) if named(&["Alloc"]) => "Allocation".to_owned(),
        (None, _) => "Address".to_owned(),
    }
}

/// What the interposer must know to follow a parameter: the registry gives only its C type.
fn role(command: &Command, index: usize) -> Result<String> {
    let Parameter { name, c_type } = &command.parameters[index];
    let position = |name: &str| command.parameters.iter().position(|other| other.name == name);
    let count = || {
        let is_count = |other: &Parameter| other.name.starts_with("num_");
        let before = command.parameters[..index].iter().rposition(is_count);
        let found = before.or_else(|| command.parameters.iter().position(is_count));
        found.with_context(|| format!("nothing counts `{name}`"))
    };
    if let Some(kind) = kind(c_type) {
        return Ok(format!("Handle({kind})"));
    }
    let Some(pointee) = c_type.strip_suffix('*') else {
        return Ok(if c_type.contains('*') { "Pointer" } else { "Number" }.to_owned());
    };
    let is_counted_back =
        command.parameters.get(index + 1).is_some_and(|next| next.c_type == "cl_uint*");
    let length = match name.as_str() {
        "arg_value" => position("arg_size"),
        "spec_value" => position("spec_size"),
        "pattern" => position("pattern_size"),
        _ => None,
    };
    Ok(match (pointee, kind(pointee.trim_start_matches("const ")), length) {
        ("cl_event", ..) => "NewEvent".to_owned(),
        (_, Some(kind), _) if is_counted_back => format!("NewHandles({kind}, {})", count()?),
        (_, Some(kind), _) => format!("Handles({kind}, {})", count()?),
        (_, _, Some(length)) => format!("Bytes({length})"),
        _ if name == "svm_pointers" => format!("Pointers({})", count()?),
        ("const size_t", ..) if name.contains("_work_") => {
            format!("Sizes({})", position("work_dim").context("no `work_dim`")?)
        }
        ("void", ..) if name == "param_value" && position("param_value_size_ret").is_some() => {
            "Answer".to_owned()
        }
        _ => plain_pointer_role(name, pointee).to_owned(),
    })
}

fn plain_pointer_role(name: &str, pointee: &str) -> &'static str {
    let is_list = pointee.starts_with("const cl_") && pointee.contains("_properties");
    match pointee {
        _ if name == "errcode_ret" => "ErrorCode",
        _ if name == "buffer_create_info" => "Region",
        _ if is_list => "Properties",
        "const char" => "Text",
        "const size_t" if name.ends_with("origin") || name == "region" => "Triple",
        "const cl_image_format" => "Format",
        "const cl_image_desc" => "Descriptor",
        "cl_uint" => "CountOut",
        "size_t" if !name.contains("_work_") => "SizeOut",
        _ => "Pointer",
    }
}

fn versions(commands: &[&Command]) -> String {
    let mut by_version: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for command in commands.iter().filter(|command| command.is_core()) {
        by_version.entry(&command.providers[0]).or_default().push(command.name.clone());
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
