//! Sorts the registry's constants into sets, one a C type, and prints the sets.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::entry_points::rust_type;
use super::types::{ADDITIONS, ENUMS, FLAGS, MISFILED, SYNONYMS, Type};
use crate::registry::{Constant, Registry};

const ERRORS: &str = "error code";
const UNSORTED: &str = "other";

type Sets = BTreeMap<String, Vec<Constant>>;

pub(super) fn files(registry: &Registry) -> Result<[(&'static str, String); 5]> {
    let mut sets = sort_into_sets(registry);
    let errors = sets.remove(ERRORS).context("the registry has no error codes")?;
    let enums = typed_sets("enums", ENUMS, &mut sets, registry)?;
    let flags = typed_sets("flags", FLAGS, &mut sets, registry)?;
    let (properties, others): (Sets, Sets) =
        sets.into_iter().partition(|(name, _)| name.contains("_info"));
    Ok([
        ("errors.rs", format!("errors! {{\n{}}}\n", members(&errors, "    ", Some("")))),
        ("enums.rs", enums),
        ("flags.rs", flags),
        ("properties.rs", plain_sets("properties", &properties)),
        ("others.rs", plain_sets("sets", &others)),
    ])
}

fn sort_into_sets(registry: &Registry) -> Sets {
    let mut sets = Sets::new();
    for constant in &registry.constants {
        sets.entry(set_of(constant).to_owned()).or_default().push(constant.clone());
    }
    for &(set, name, value) in ADDITIONS {
        let members = sets.entry(set.to_owned()).or_default();
        members.push(Constant {
            name: name.to_owned(),
            value,
            block: set.to_owned(),
            is_bit: members.iter().any(|member| member.is_bit),
            comment: String::new(),
            providers: Vec::new(),
        });
    }
    sets
}

fn set_of(constant: &Constant) -> &str {
    let Constant { name, block, comment, .. } = constant;
    if block.starts_with("ErrorCodes") {
        return ERRORS;
    }
    if let Some((_, set)) = MISFILED.iter().find(|(misfiled, _)| misfiled == name) {
        return set;
    }
    if name.contains("_LIST_END") {
        return UNSORTED;
    }
    if let Some((_, set)) =
        SYNONYMS.iter().find(|(text, _)| block == text || comment.starts_with(text))
    {
        return set;
    }
    // The block `cl_device_info` is a range that holds most of the core's constants.
    if block.starts_with("cl_") && block != "cl_device_info" {
        return block.split('.').next().unwrap_or(block);
    }
    let mut words = comment.split_whitespace();
    words.find(|word| word.starts_with("cl_") && *word != "cl_uint").unwrap_or(UNSORTED)
}

/// Prints the sets that have a Rust type, and takes them out of `sets`.
fn typed_sets(kind: &str, types: &[Type], sets: &mut Sets, registry: &Registry) -> Result<String> {
    let mut blocks = Vec::new();
    for Type { name, c_type, prefix, doc } in types {
        let constants = sets.remove(*c_type).with_context(|| format!("{c_type} has no members"))?;
        let representation = match *c_type {
            // These two are no C types: their values travel in others.
            "cl_command_execution_status" => "i32".to_owned(),
            "cl_affinity_domain_ext" => "u64".to_owned(),
            _ => rust_type(registry, c_type)?,
        };
        let members = members(&constants, "        ", Some(prefix));
        blocks.push(format!(
            "    /// {doc}\n    {name}({representation}) = {c_type} {prefix:?} {{\n{members}    }}\n"
        ));
    }
    Ok(format!("{kind}! {{\n{}}}\n", blocks.join("\n")))
}

fn plain_sets(kind: &str, sets: &Sets) -> String {
    let blocks = sets.iter().map(|(name, constants)| {
        let shape = if constants[0].is_bit { "Bits" } else { "Values" };
        format!("    {name}: {shape} {{\n{}    }}\n", members(constants, "        ", None))
    });
    format!("{kind}! {{\n{}}}\n", blocks.collect::<Vec<_>>().join("\n"))
}

/// A line a constant. With a prefix, each also gets its short Rust name.
fn members(constants: &[Constant], indent: &str, prefix: Option<&str>) -> String {
    let mut text = String::new();
    for constant in constants {
        let Constant { name, providers, .. } = constant;
        let short = prefix.map_or(String::new(), |prefix| short_name(name, prefix) + " = ");
        text +=
            &format!("{indent}{short}{name} = {}, [{}];\n", number(constant), providers.join(", "));
    }
    text
}

pub(super) fn short_name(name: &str, prefix: &str) -> String {
    let name = name.strip_prefix("CL_").unwrap_or(name);
    name.strip_prefix(prefix).unwrap_or(name).to_uppercase()
}

pub(super) fn number(constant: &Constant) -> String {
    match constant.value {
        bit if constant.is_bit && bit.count_ones() == 1 => format!("1 << {}", bit.trailing_zeros()),
        small @ ..0x10 => small.to_string(),
        large => format!("0x{large:04X}"),
    }
}

/// Error codes are `i32`, and the rest are words, as a call's arguments are.
pub(super) fn core_numbers(registry: &Registry) -> String {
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
