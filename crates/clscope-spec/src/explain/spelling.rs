//! Codes, numbers and functions, as people write them.

use std::fmt;
use std::str::FromStr;

use crate::ErrorCode;
use crate::function::Signature;
use crate::registry::ERRORS;
use crate::text::{letters, listed, nearest, printable};

/// The hyphen, and what word processors and web pages turn it into.
pub(super) fn is_minus(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}')
}

/// Reads a decimal or `0x` number, with any kind of minus sign.
pub fn read_number(text: &str) -> Option<i128> {
    let text = text.trim();
    let (sign, unsigned) = match text.strip_prefix(is_minus) {
        Some(rest) => (-1, rest.trim_start()),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let hex = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((unsigned, 10), |digits| (digits, 16));
    // `from_str_radix` would take a second sign.
    if !digits.chars().all(|c| c.is_digit(radix)) {
        return None;
    }
    i128::from_str_radix(digits, radix).ok().map(|magnitude| sign * magnitude)
}

/// Whether `text` is the API's `name`, in any case and with or without `cl` and underscores.
pub fn is_spelling_of(text: &str, name: &str) -> bool {
    fn plain(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).map(|c| c.to_ascii_lowercase())
    }
    plain(text).eq(plain(name)) || plain(text).eq(plain(name).skip("cl".len()))
}

/// The function whose name `text` is a spelling of. It may end with `()`.
pub fn read_function(text: &str) -> Option<&'static Signature> {
    let text = text.strip_suffix("()").unwrap_or(text);
    crate::function::signatures().find(|function| is_spelling_of(text, function.name))
}

/// The code that was printed as `number`, perhaps as an unsigned one of 32 or 64 bits.
pub(super) fn code_printed_as(number: i128) -> Option<ErrorCode> {
    let signed = match (u32::try_from(number), u64::try_from(number)) {
        (Ok(narrow), _) => narrow.cast_signed().into(),
        (_, Ok(wide)) => wide.cast_signed().into(),
        _ => number,
    };
    i32::try_from(signed).ok().filter(|raw| *raw <= 0).map(ErrorCode::from_raw)
}

/// Each way to spell each name, as [`spelling`] gives it. The core's names come first, so
/// `DEVICE_PARTITION_FAILED` is not taken for the extension's code.
pub(super) fn spellings() -> Vec<(String, ErrorCode)> {
    let mut spellings = Vec::new();
    for error in ERRORS.members {
        let code = ErrorCode::of(error);
        let without_vendor = error.name.rsplit_once('_').filter(|_| code.raw() <= FIRST_EXTENSION);
        for name in [error.name].into_iter().chain(without_vendor.map(|(name, _)| name)) {
            spellings.push((spelling(name), code));
            spellings.push((spelling(name.trim_start_matches("CL_")), code));
        }
    }
    spellings
}

/// From here on down, each name ends with its vendor's tag.
const FIRST_EXTENSION: i32 = -1000;

/// What stays of a name when bindings reword it, as in `Invalid Argument Size`.
pub(super) fn spelling(name: &str) -> String {
    letters(name).replace("argument", "arg").replace("memory", "mem")
}

/// Reads `-54`, `0xffffffca`, `4294967242`, `CL_INVALID_VALUE`, `invalid_value` and their like.
/// Any number up to 0 is a code, whether it has a name or not.
impl FromStr for ErrorCode {
    type Err = ParseCodeError;

    fn from_str(text: &str) -> Result<Self, ParseCodeError> {
        let code = match read_number(text) {
            Some(number) => code_printed_as(number),
            None => {
                let wanted = spelling(text);
                spellings().into_iter().find(|(name, _)| *name == wanted).map(|(_, code)| code)
            }
        };
        code.ok_or_else(|| ParseCodeError { text: text.trim().to_owned() })
    }
}

/// Text that is not a status code. The message says what may have been meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCodeError {
    text: String,
}

impl fmt::Display for ParseCodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is not an OpenCL error code", printable(&self.text))?;
        if let Some(number) = read_number(&self.text) {
            return match code_meant_by(number) {
                Some((code, reason)) => {
                    write!(f, "; {reason}, so {} is probably meant", both(code))
                }
                None => Ok(()),
            };
        }
        let names = nearest(&self.text, ERRORS.members.iter().map(|error| error.name));
        if names.is_empty() { Ok(()) } else { write!(f, "; did you mean {}?", listed(names, "or")) }
    }
}

impl std::error::Error for ParseCodeError {}

/// The known code behind a positive number, and how it came to be that number.
fn code_meant_by(number: i128) -> Option<(ErrorCode, &'static str)> {
    let number = i32::try_from(number).ok().filter(|number| *number > 0)?;
    let guesses = [
        (-number, "codes are negative"),
        (number - 256, "a program's exit status keeps only the low byte of a code"),
    ];
    guesses
        .into_iter()
        .map(|(raw, reason)| (ErrorCode::from_raw(raw), reason))
        .find(|(code, _)| code.raw() < 0 && super::meaning(*code).is_some())
}

fn both(code: ErrorCode) -> String {
    match code.name() {
        Some(name) => format!("{} ({name})", code.raw()),
        None => code.to_string(),
    }
}
