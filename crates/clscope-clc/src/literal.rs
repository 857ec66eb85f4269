//! The values of integer, character and string literals.

/// An integer literal.
pub(crate) struct Integer {
    pub(crate) value: u64,
    pub(crate) is_decimal: bool,
    /// It has the suffix `u`.
    pub(crate) is_unsigned: bool,
    /// How many `l`s its suffix has.
    pub(crate) longs: usize,
}

pub(crate) fn integer(text: &str) -> Option<Integer> {
    let (digits, suffix) = text.split_at(text.trim_end_matches(['u', 'U', 'l', 'L']).len());
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ if digits.starts_with('0') => (digits, 8),
        _ => (digits, 10),
    };
    Some(Integer {
        value: u64::from_str_radix(digits, radix).ok()?,
        is_decimal: radix == 10,
        is_unsigned: suffix.contains(['u', 'U']),
        longs: suffix.matches(['l', 'L']).count(),
    })
}

/// OpenCL's `char` is signed.
pub(crate) fn character(text: &str) -> Option<i8> {
    match bytes(text.strip_prefix('\'')?.strip_suffix('\'')?)?[..] {
        [byte] => Some(byte as i8),
        _ => None,
    }
}

/// Without the final NUL.
pub(crate) fn string_length(text: &str) -> Option<usize> {
    Some(bytes(text.strip_prefix('"')?.strip_suffix('"')?)?.len())
}

/// What the text between the quotes stands for. `None` for an escape that is not one byte.
fn bytes(mut text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        bytes.extend(plain.bytes());
        let number = |start: usize, radix: u32, most: usize| {
            let digits = escape[start..].chars().take(most).take_while(|c| c.is_digit(radix));
            let end = start + digits.count();
            Some((u8::from_str_radix(&escape[start..end], radix).ok()?, end))
        };
        let (byte, length) = match *escape.as_bytes().first()? {
            b'x' => number(1, 16, usize::MAX)?,
            b'0'..=b'7' => number(0, 8, 3)?,
            plain @ (b'\\' | b'\'' | b'"' | b'?') => (plain, 1),
            letter => (7 + b"abtnvfr".iter().position(|&known| known == letter)? as u8, 1),
        };
        bytes.push(byte);
        text = &escape[length..];
    }
    bytes.extend(text.bytes());
    Some(bytes)
}
