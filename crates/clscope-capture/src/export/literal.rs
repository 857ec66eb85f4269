//! Values and foreign text as C.

use clscope_spec::registry::Set;

use crate::records::{Element, Scalar};

/// A string literal with just these bytes.
pub(super) fn string(text: impl AsRef<[u8]>) -> String {
    let spell = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", String::from_iter(text.as_ref().iter().map(spell)))
}

/// Text that cannot end a comment or a line.
pub(super) fn comment(text: impl ToString) -> String {
    text.to_string().replace(|c: char| !matches!(c, ' '..='~') || "*\\?".contains(c), "_")
}

/// The name of a constant of core OpenCL, or else its number.
pub(super) fn constant(set: &Set, value: u32) -> String {
    let is_core = |name: &&str| {
        !["_EXT", "_KHR", "_INTEL", "_IMG", "_APPLE", "_QCOM"].iter().any(|it| name.ends_with(it))
    };
    set.name_of(value.into()).filter(is_core).map_or(format!("{value:#x}"), Into::into)
}

/// A pointer to an argument's bytes, which shows its number if it is one.
pub(super) fn value(bytes: &[u8], element: Option<&Element>) -> String {
    let number = match element.map(|it| &it.fields[..]) {
        Some([only]) if only.count == 1 => number(bytes, only.scalar),
        _ => None,
    };
    number.unwrap_or_else(|| {
        format!("(cl_uchar[]){{{}}}", Vec::from_iter(bytes.iter().map(u8::to_string)).join(", "))
    })
}

fn number(bytes: &[u8], scalar: Scalar) -> Option<String> {
    let text = match scalar {
        Scalar::Int => i32::from_le_bytes(bytes.try_into().ok()?).to_string(),
        Scalar::UInt => u32::from_le_bytes(bytes.try_into().ok()?).to_string(),
        Scalar::ULong => format!("{}u", u64::from_le_bytes(bytes.try_into().ok()?)),
        Scalar::Long => Some(i64::from_le_bytes(bytes.try_into().ok()?))
            .filter(|&it| it > i64::MIN)?
            .to_string(),
        Scalar::Float => format!(
            "{:?}f",
            Some(f32::from_le_bytes(bytes.try_into().ok()?)).filter(|it| it.is_finite())?
        ),
        Scalar::Double => format!(
            "{:?}",
            Some(f64::from_le_bytes(bytes.try_into().ok()?)).filter(|it| it.is_finite())?
        ),
        _ => return None,
    };
    Some(format!("&(cl_{}){{{text}}}", format!("{scalar:?}").to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::{comment, string};

    #[test]
    fn foreign_text_cannot_become_code() {
        assert_eq!(string("\");\n??/\\\u{e9}1"), r#""\");\012\?\?/\\\303\2511""#);
        assert_eq!(comment("*/ x \\\n??/"), "_/ x ____/");
    }
}
