//! What each parameter and result stands for. The registry gives only their C types.

use anyhow::{Context, Result};

use crate::registry::{Function, Parameter};

pub(super) fn kind(c_type: &str) -> Option<&'static str> {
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

/// The variant of `Returns`.
pub(super) fn of_result(function: &Function) -> String {
    let named = |parts: &[&str]| parts.iter().any(|part| function.name.contains(part));
    match (kind(&function.returns), function.returns.as_str()) {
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

/// The variant of `Role`.
pub(super) fn of_parameter(function: &Function, index: usize) -> Result<String> {
    let Parameter { name, c_type } = &function.parameters[index];
    let position = |name: &str| function.parameters.iter().position(|other| other.name == name);
    let count = || {
        let is_count = |other: &Parameter| other.name.starts_with("num_");
        let before = function.parameters[..index].iter().rposition(is_count);
        let found = before.or_else(|| function.parameters.iter().position(is_count));
        found.with_context(|| format!("nothing counts `{name}`"))
    };
    if let Some(kind) = kind(c_type) {
        return Ok(format!("Handle({kind})"));
    }
    let Some(pointee) = c_type.strip_suffix('*') else {
        return Ok(if c_type.contains('*') { "Pointer" } else { "Number" }.to_owned());
    };
    let is_counted_back =
        function.parameters.get(index + 1).is_some_and(|next| next.c_type == "cl_uint*");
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
