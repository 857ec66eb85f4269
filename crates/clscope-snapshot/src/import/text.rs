//! Turns the bytes of a file into plain text, without colour codes, markup or unusual blanks.

use std::borrow::Cow;

/// Marks a value that may lack a part. [`tidy`] leaves no such character in the text.
pub(super) const DAMAGED: char = '\0';

/// What forums, mail programs and Markdown editors write, and the plain text for it.
const MARKUP: &[(&str, &str)] = &[
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("<pre>", "\n"),
    ("<code>", "\n"),
    ("</pre>", "\n"),
    ("</code>", "\n"),
    ("</p>", "\n"),
    ("```", "\n"),
    ("\r\n", "\n"),
    // A doubled backslash escapes nothing after it.
    ("\\\\", "\\\\"),
    ("\\_", "_"),
];

/// Decodes UTF-8, or UTF-16 that has a byte order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Leaves `\n` as the only line ending, space and tab as the only blanks, and no markup.
pub(super) fn tidy(text: &str) -> String {
    // Most reports need none of these steps, and to look is far cheaper than to take one.
    let mut text = text.to_owned();
    if has_byte(&text, |byte| byte.is_ascii_control() && !matches!(byte, b'\t' | b'\n')) {
        text = anstream::adapter::strip_str(&text).to_string();
    }
    if has_byte(&text, starts_markup) {
        text = without_markup(&text);
    }
    if text.contains('&') {
        text = html_escape::decode_html_entities(&text).into_owned();
    }
    if !text.is_ascii() || text.contains('\r') || text.contains(DAMAGED) {
        text = text.chars().filter_map(plain).collect();
    }
    text
}

/// Like `any`, but without its early exit, so that it is vectorised.
fn has_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |found, byte| found | is_wanted(byte))
}

fn starts_markup(byte: u8) -> bool {
    matches!(byte, b'<' | b'`' | b'\r' | b'\\')
}

fn without_markup(mut text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    while let Some(at) = text.bytes().position(starts_markup) {
        let (before, rest) = text.split_at(at);
        let known = MARKUP.iter().copied().find(|(markup, _)| rest.starts_with(markup));
        let (found, replacement) = known.unwrap_or((&rest[..1], &rest[..1]));
        result.extend([before, replacement]);
        text = &rest[found.len()..];
    }
    result + text
}

fn plain(character: char) -> Option<char> {
    match character {
        DAMAGED | '\u{200b}' | '\u{feff}' => None,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        blank if blank != '\t' && blank.is_whitespace() => Some(' '),
        other => Some(other),
    }
}

#[cfg(test)]
mod tests {
    use super::{decode, tidy};

    #[test]
    fn ascii_in_utf16_needs_no_byte_order_mark() {
        let units = || "Number of platforms".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        assert_eq!(tidy(&decode(&little)), "Number of platforms");
        assert_eq!(tidy(&decode(&big)), "Number of platforms");
    }

    #[test]
    fn a_byte_that_is_not_utf8_costs_only_itself() {
        assert_eq!(tidy(&decode(b"Intel\xae Core")), "Intel\u{fffd} Core");
    }

    #[test]
    fn colours_and_window_titles_are_dropped() {
        assert_eq!(tidy("\x1b]0;me@höst\x07\x1b[1;32mYes\x1b(B\x1b[m\x1b"), "Yes");
    }

    #[test]
    fn entities_are_undone_once() {
        assert_eq!(tidy("&lt;a&gt;&nbsp;&amp;lt; R&D&#x20;&reg;"), "<a> &lt; R&D ®");
    }
}
