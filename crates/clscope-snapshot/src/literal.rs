//! Values as people type them on a command line: `4GiB`, `yes`, `gpu`. Each error says what was
//! expected.

use clscope_spec::Unit;
use clscope_spec::registry::Set;
use clscope_spec::text::{listed, nearest};

/// `true`, `yes`, `1` and their opposites.
pub(crate) fn boolean(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().trim_start_matches("cl_") {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err("true or false".to_owned()),
    }
}

/// A count of `unit`, which may be written in a larger or smaller unit of the same quantity.
pub(crate) fn number(unit: Unit, text: &str) -> Result<u64, String> {
    let expected = match unit {
        Unit::Bytes | Unit::KiB => "a size such as 4096, 48KiB or 1.5GB",
        Unit::MHz => "a frequency such as 1500 or 1.5GHz",
        _ => "a whole number",
    };
    let parsed = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => scaled(unit, text),
    };
    parsed.ok_or_else(|| expected.to_owned())
}

fn scaled(unit: Unit, text: &str) -> Option<u64> {
    let (digits, suffix) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let suffix = suffix.trim().to_ascii_lowercase();
    let (factor, divisor) = match (unit, suffix.as_str()) {
        (_, "") if fraction.is_empty() => (1, 1),
        (Unit::Bytes, _) => (size_factor(&suffix)?, 1),
        (Unit::KiB, _) => (size_factor(&suffix)?, 1024),
        (Unit::MHz, "mhz") | (Unit::Bits, "bits") | (Unit::Nanoseconds, "ns") => (1, 1),
        (Unit::MHz, "ghz") | (Unit::Nanoseconds, "us") => (1000, 1),
        _ => return None,
    };
    // In integers, since a float cannot tell the largest sizes apart.
    let numerator = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(factor)?;
    let denominator = 10u128.checked_pow(fraction.len().try_into().ok()?)?.checked_mul(divisor)?;
    numerator.div_ceil(denominator).try_into().ok()
}

/// As in GNU tools, `K` and `KiB` are 1024 bytes, and `KB` is 1000.
fn size_factor(suffix: &str) -> Option<u128> {
    if suffix == "b" {
        return Some(1);
    }
    let (prefix, rest) = suffix.split_at_checked(1)?;
    let power = u32::try_from("kmgtp".find(prefix)? + 1).ok()?;
    match rest {
        "" | "ib" => Some(1024u128.pow(power)),
        "b" => Some(1000u128.pow(power)),
        _ => None,
    }
}

/// A member of `set`, by its name in C or by its short name, in any case.
pub(crate) fn member(set: &Set, text: &str) -> Result<i64, String> {
    const LONGEST_CHOICE: usize = 8;

    let wanted = text.replace('-', "_");
    let is_named =
        |name| [name, set.shorten(name)].iter().any(|form| form.eq_ignore_ascii_case(&wanted));
    if let Some(member) = set.members.iter().find(|member| is_named(member.name)) {
        return Ok(member.value);
    }
    let members = set.members.iter().filter(|member| !member.name.contains("RESERVED"));
    let names: Vec<_> =
        members.map(|member| set.shorten(member.name).to_lowercase().replace('_', "-")).collect();
    let near = nearest(text, names.iter().map(String::as_str));
    Err(if names.len() > LONGEST_CHOICE && !near.is_empty() {
        listed(near, "or")
    } else {
        listed(&names, "or")
    })
}

/// Members of `set`, with `,` or `|` between them.
pub(crate) fn bits(set: &Set, text: &str) -> Result<u64, String> {
    let mut names = text.split([',', '|']);
    names.try_fold(0, |all, name| Ok(all | member(set, name.trim())?.cast_unsigned()))
}

/// Whether it has the form of an extension's name.
pub(crate) fn is_extension(name: &str) -> bool {
    let is_misspelt_property = name.starts_with("cl_device_") || name.starts_with("cl_platform_");
    (name.starts_with("cl_") || name.starts_with("cles_")) && !is_misspelt_property
}

/// The first number with dots in a text, such as a driver's version, less its final zeros so that
/// `3` equals `3.0`. Failing that, the first number.
pub(crate) fn dotted(text: &str) -> Option<Vec<u64>> {
    let runs =
        text.split(|c: char| !c.is_ascii_digit() && c != '.').map(|run| run.trim_matches('.'));
    let mut runs = runs.filter(|run| !run.is_empty());
    let run = runs.clone().find(|run| run.contains('.')).or_else(|| runs.next())?;
    let mut parts: Vec<u64> = run.split('.').map_while(|part| part.parse().ok()).collect();
    while parts.last() == Some(&0) {
        parts.pop();
    }
    Some(parts)
}

#[cfg(test)]
mod tests {
    use clscope_spec::Unit;

    use super::{dotted, number};

    #[test]
    fn numbers_take_the_units_of_their_quantity() {
        let cases = [
            (Unit::Bytes, "4GiB", Some(4 << 30)),
            (Unit::Bytes, "1.5 g", Some(3 << 29)),
            (Unit::Bytes, "2MB", Some(2_000_000)),
            (Unit::Bytes, "18446744073709551615", Some(u64::MAX)),
            (Unit::KiB, "1GiB", Some(1 << 20)),
            (Unit::MHz, "1.5GHz", Some(1500)),
            (Unit::Hex, "0x10de", Some(0x10de)),
            (Unit::Bytes, "99999999PiB", None),
            (Unit::Bytes, "GiB", None),
            (Unit::Bytes, "4 é", None),
            (Unit::Bytes, "1.5", None),
            (Unit::None, "4GiB", None),
            (Unit::None, "-1", None),
        ];
        for (unit, text, expected) in cases {
            assert_eq!(number(unit, text).ok(), expected, "{text}");
        }
    }

    #[test]
    fn versions_are_found_in_drivers_texts() {
        assert_eq!(dotted("OpenCL 3.0 PoCL 5.0"), Some(vec![3]));
        assert_eq!(dotted("v2 build 580.178.04"), Some(vec![580, 178, 4]));
        assert!(dotted("1.10") > dotted("1.2"));
        assert_eq!(dotted("none"), None);
    }
}
