//! Turns the bytes of a file into plain text: undoes encodings, colour codes, odd spaces and HTML.

use std::borrow::Cow;

const ESCAPE: char = '\x1b';
const BELL: char = '\x07';

/// What forums, mail programs and Markdown editors put in place of a character.
const MARKUP: &[(&str, &str)] = &[
    ("&nbsp;", " "),
    ("&#160;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&amp;", "&"),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("<pre>", "\n"),
    ("<code>", "\n"),
    ("</pre>", "\n"),
    ("</code>", "\n"),
    ("</p>", "\n"),
    ("```", "\n"),
    ("\\_", "_"),
];

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. Stray bytes count as Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if mostly_zero(bytes, 1) => utf16(bytes, u16::from_le_bytes),
        _ if mostly_zero(bytes, 0) => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

/// Whether every second byte from `offset` on is mostly zero, as in ASCII saved as UTF-16.
fn mostly_zero(bytes: &[u8], offset: usize) -> bool {
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = sample.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    zeros > sample.len() / 4
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    Cow::Owned(text)
}

/// Leaves `\n` as the only line ending, space and tab as the only blanks, and no markup.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    let mut tidied = String::new();
    let mut rest = text;
    while let Some(at) = rest.bytes().position(may_need_tidying) {
        let (length, replacement) = replace_first(&rest[at..]);
        tidied.push_str(&rest[..at]);
        tidied.push_str(replacement);
        rest = &rest[at + length..];
    }
    if rest.len() == text.len() {
        return Cow::Borrowed(text);
    }
    tidied.push_str(rest);
    Cow::Owned(tidied)
}

fn may_need_tidying(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\0' | b'\x1b' | b'&' | b'<' | b'`' | b'\\' | 0x80..)
}

/// How many bytes at the start of `text` to replace, and with what.
fn replace_first(text: &str) -> (usize, &str) {
    if let Some((markup, plain)) = MARKUP.iter().find(|(markup, _)| text.starts_with(markup)) {
        return (markup.len(), plain);
    }
    let first = text.chars().next().unwrap_or_default();
    let length = first.len_utf8();
    match first {
        ESCAPE => (escape_length(text.as_bytes()), ""),
        '\r' if text[1..].starts_with('\n') => (length, ""),
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => (length, "\n"),
        '\0' | '\u{200b}' | '\u{feff}' => (length, ""),
        // A doubled backslash is one, so what follows it is not escaped.
        '\\' if text[1..].starts_with('\\') => (2, &text[..2]),
        blank if blank.is_whitespace() => (length, " "),
        _ => (length, &text[..length]),
    }
}

/// The length of the terminal escape sequence that opens `bytes`.
fn escape_length(bytes: &[u8]) -> usize {
    let count = |from: usize, inside: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| inside(byte)).count()
    };
    let end = match bytes.get(1) {
        Some(b'[') => count(2, |byte| (0x20..0x40).contains(byte)),
        // A window title, which shell prompts set.
        Some(b']') => count(2, |&byte| !matches!(char::from(byte), BELL | ESCAPE | '\n')),
        _ => count(1, |byte| (0x20..0x30).contains(byte)),
    };
    match bytes.get(end) {
        Some(&last) if last.is_ascii_graphic() || char::from(last) == BELL => end + 1,
        _ => end,
    }
}

#[cfg(test)]
mod tests {
    use super::{decode, tidy};

    #[test]
    fn utf16_is_recognised_without_a_byte_order_mark() {
        let units = || "Number of platforms".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        assert_eq!(decode(&little), "Number of platforms");
        assert_eq!(decode(&big), "Number of platforms");
    }

    #[test]
    fn latin1_spaces_become_spaces() {
        assert_eq!(tidy(&decode(b"Device\xa0Name \xae")), "Device Name \u{ae}");
    }

    #[test]
    fn colours_and_window_titles_are_dropped() {
        assert_eq!(tidy("\x1b]0;me@höst\x07\x1b[1;32mYes\x1b(B\x1b[m\x1b"), "Yes");
    }

    #[test]
    fn entities_are_undone_once() {
        assert_eq!(tidy("&lt;a&gt;&nbsp;&amp;lt; R&D"), "<a> &lt; R&D");
    }
}
