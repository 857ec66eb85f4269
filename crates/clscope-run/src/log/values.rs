//! A call's arguments as a person would have written them.

use clscope_protocol::Handle;
use clscope_protocol::Part;
use clscope_spec::function::{Function, Param, Role};
use clscope_spec::registry::{self, Set, Shape as SetShape};
use clscope_spec::value::{Decode, Enum, Flags};
use clscope_spec::{Kind, text};

use crate::call::Call;
use crate::driver;
use crate::image::Shape;
use crate::model::Objects;

/// Longer answers and strings are cut short.
const MOST_CHARACTERS: usize = 200;

/// C types whose constants the registry files under another.
const FILED_UNDER: [(&str, &str); 4] = [
    ("cl_svm_mem_flags", "cl_mem_flags"),
    ("cl_queue_properties", "cl_command_queue_info"),
    ("cl_queue_properties_khr", "cl_command_queue_info"),
    ("cl_sampler_properties", "cl_sampler_info"),
];

/// The C type of the value of each property in a list that is not a plain number.
const LISTED_TYPES: [(&str, &str); 4] = [
    ("CL_SAMPLER_ADDRESSING_MODE", "cl_addressing_mode"),
    ("CL_SAMPLER_FILTER_MODE", "cl_filter_mode"),
    ("CL_SAMPLER_NORMALIZED_COORDS", "cl_bool"),
    ("CL_QUEUE_PROPERTIES", "cl_command_queue_properties"),
];

/// Each argument that says something. NULL pointers and the lengths of lists do not, unless the
/// call has failed.
pub(super) fn arguments(
    call: Call,
    row: &clscope_spec::function::Signature,
    objects: &Objects,
) -> Vec<String> {
    let parameters = call.function().parameters();
    let is_length = |index| {
        let measures = |role| matches!(role, Role::Handles(_, of) | Role::Sizes(of) if of == index);
        parameters.iter().any(|parameter| measures(parameter.role))
    };
    let mut shown = Vec::new();
    for (index, parameter) in parameters.iter().enumerate() {
        let is_idle = match parameter.role {
            Role::Handle(_) => false,
            Role::Number => is_length(index),
            _ => call.arguments[index] == 0,
        };
        if parameter.role == Role::ErrorCode || (is_idle && !call.failed()) {
            continue;
        }
        let value = value(call, index, row.parameters[index].c_type, objects);
        let value = value.unwrap_or_else(|| pointer(call.arguments[index]));
        let is_plain = value.starts_with("CL_")
            || (index < 2 && value.contains('#') && matches!(parameter.role, Role::Handle(_)));
        shown.push(if is_plain { value } else { format!("{}={value}", parameter.name) });
    }
    shown
}

/// None if only the pointer itself is known.
fn value(call: Call, index: usize, c_type: &str, objects: &Objects) -> Option<String> {
    let parameter = &call.function().parameters()[index];
    let handles = || call.handles(Part::Handles(index)).map(|one| handle(one, objects));
    let words = || call.words(Part::Bytes(index));
    Some(match parameter.role {
        Role::Number => number(call, index, c_type),
        Role::Handle(_) | Role::NewEvent => handles().next()?,
        Role::Handles(..) | Role::NewHandles(..) => {
            call.words(Part::Handles(index)).map(|_| list(handles()))?
        }
        Role::Text => format!("{:?}", shortened(&call.text(parameter.key)?)),
        Role::Bytes(_) => bytes(call, index, objects)?,
        Role::Sizes(_) | Role::Triple | Role::Region => list(words()?.iter().map(u64::to_string)),
        Role::Pointers(_) => list(words()?.iter().copied().map(pointer)),
        Role::Properties => {
            list(words()?.chunks_exact(2).map(|pair| property(c_type, pair, objects)))
        }
        Role::Format => call.format()?.to_string(),
        Role::Descriptor => descriptor(Shape::asked_by(call)?, objects),
        Role::Answer => answer(call, objects)?,
        Role::CountOut | Role::SizeOut => u64::decode(call.data(parameter.key)?).ok()?.to_string(),
        Role::Pointer | Role::ErrorCode => return None,
    })
}

/// As in `buffer#2`, or ``kernel#1 `blur` ``.
pub(super) fn handle(handle: Handle, objects: &Objects) -> String {
    match objects.kernel_name(handle) {
        Some(name) => format!("{handle} `{name}`"),
        None => handle.to_string(),
    }
}

pub(super) fn pointer(address: u64) -> String {
    Handle { address, id: None }.to_string()
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn number(call: Call, index: usize, c_type: &str) -> String {
    let (name, word) = (call.function().parameters()[index].key, call.arguments[index]);
    match (name, call.property()) {
        (Param::param_name, Some(property)) => property.name().to_owned(),
        (Param::execution_status | Param::command_exec_callback_type, _) => {
            typed("cl_command_execution_status", word)
        }
        // A size that is cut to four digits would hide the very byte that is in question.
        (Param::size, _) if word >= 1024 => format!("{word} ({})", text::bytes(word)),
        _ => typed(c_type, word),
    }
}

fn set(c_type: &str) -> Option<&'static Set> {
    let filed = FILED_UNDER.iter().find(|(name, _)| *name == c_type);
    registry::set(filed.map_or(c_type, |(_, other)| other))
}

fn typed(c_type: &str, word: u64) -> String {
    match c_type {
        "size_t" | "cl_uint" => word.to_string(),
        "cl_bool" => (word != 0).to_string(),
        _ => match set(c_type) {
            Some(set) if set.shape == SetShape::Bits && word != 0 => {
                Flags::new(set, word).to_string()
            }
            Some(set) if set.shape != SetShape::Bits => Enum::new(set, word as i64).to_string(),
            _ => (word as i64).to_string(),
        },
    }
}

fn property(c_type: &str, pair: &[u64], objects: &Objects) -> String {
    let name = typed(c_type.trim_start_matches("const ").trim_end_matches('*'), pair[0]);
    let value = match LISTED_TYPES.iter().find(|(listed, _)| *listed == name) {
        Some((_, c_type)) => typed(c_type, pair[1]),
        None if name == "CL_CONTEXT_PLATFORM" => objects.identify(pair[1]).to_string(),
        None => pair[1].to_string(),
    };
    format!("{name}={value}")
}

fn descriptor(shape: Shape, objects: &Objects) -> String {
    let mut text = format!("{} {shape}", shape.image_type);
    for (name, pitch) in [("row", shape.row_pitch), ("slice", shape.slice_pitch)] {
        if pitch != 0 {
            text += &format!(" {name}_pitch={pitch}");
        }
    }
    if shape.over != 0 {
        text += &format!(" over {}", objects.identify(shape.over));
    }
    text
}

/// A kernel's argument or a fill pattern, whose type the call does not say.
fn bytes(call: Call, index: usize, objects: &Objects) -> Option<String> {
    let object = call.handles(Part::Handles(index)).find(|handle| handle.id.is_some());
    if let (Function::SetKernelArg, Some(object)) = (call.function(), object) {
        return Some(handle(object, objects));
    }
    Some(scalar(call.bytes(Part::Bytes(index))?))
}

/// Shows the likeliest reading, with the bits beside any that is not a small integer.
fn scalar(bytes: &[u8]) -> String {
    const LARGEST_PLAIN: u64 = 1 << 24;
    let (Ok(bits), Ok(signed)) = (u64::decode(bytes), i64::decode(bytes)) else {
        return format!("<{}>", hex::encode(bytes));
    };
    let float =
        if bytes.len() == 4 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) };
    match bytes.len() {
        1 | 2 => bits.to_string(),
        _ if signed.unsigned_abs() <= LARGEST_PLAIN => signed.to_string(),
        _ if !(1e-12..1e12).contains(&float.abs()) => format!("{bits:#x}"),
        4 => format!("{bits:#x} ({:?}f)", float as f32),
        _ => format!("{bits:#x} ({float:?})"),
    }
}

fn answer(call: Call, objects: &Objects) -> Option<String> {
    let (property, bytes) = (call.property()?, call.data(Param::param_value)?);
    let mut linked =
        driver::words(bytes).into_iter().map(|at| handle(objects.identify(at), objects));
    match property.kind() {
        Kind::Handle(_) => linked.next(),
        Kind::List(Kind::Handle(_)) => Some(list(linked)),
        kind => {
            let value = kind.decode(bytes).ok()?;
            let text = shortened(&value.to_string());
            Some(if value.as_str().is_some() { format!("{text:?}") } else { text })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::scalar;

    #[test]
    fn a_value_of_unknown_type_gets_its_likeliest_reading() {
        assert_eq!(scalar(&1080i32.to_ne_bytes()), "1080");
        assert_eq!(scalar(&(-1i64).to_ne_bytes()), "-1");
        assert_eq!(scalar(&200u8.to_ne_bytes()), "200");
        assert_eq!(scalar(&1.5f32.to_ne_bytes()), "0x3fc00000 (1.5f)");
        assert_eq!(scalar(&0.25f64.to_ne_bytes()), "0x3fd0000000000000 (0.25)");
        assert_eq!(scalar(&0x7fff_1234_5678u64.to_ne_bytes()), "0x7fff12345678");
        assert_eq!(scalar(&[1, 2, 255]), "<0102ff>");
    }
}
