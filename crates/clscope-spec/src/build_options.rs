//! Splits the options of a build. Whatever reads or changes options starts here.

use std::iter;

/// The flags whose value may be the next word.
const TAKE_A_VALUE: [&str; 3] = ["-D", "-U", "-I"];

/// One option, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildOption<'a> {
    /// All of it, as it was written.
    pub text: &'a str,
    /// `-D`, `-U` or `-I`. For any other option, the same as `text`.
    pub flag: &'a str,
    /// The value of one of those three, with any quotes. Empty for other options.
    pub value: &'a str,
}

impl BuildOption<'_> {
    /// The value as a compiler takes it. A double quote is dropped unless a backslash comes first.
    pub fn unquoted_value(&self) -> String {
        let pieces = self.value.split("\\\"").map(|piece| piece.replace('"', ""));
        pieces.collect::<Vec<_>>().join("\"")
    }
}

/// The options in `text`. White space between double quotes does not split.
pub fn parse(text: &str) -> impl Iterator<Item = BuildOption<'_>> {
    let mut rest = text;
    iter::from_fn(move || {
        let start = rest.trim_ascii_start();
        let word;
        (word, rest) = split_word(start)?;
        let (flag, mut value) = match word.split_at_checked(2) {
            Some(parts) if TAKE_A_VALUE.contains(&parts.0) => parts,
            _ => return Some(BuildOption { text: word, flag: word, value: "" }),
        };
        if value.is_empty() {
            (value, rest) = split_word(rest.trim_ascii_start()).unwrap_or(("", rest));
        }
        Some(BuildOption { text: &start[..start.len() - rest.len()], flag, value })
    })
}

/// Whether `flag` is among the options, and not merely inside the value of one.
pub fn has(text: &str, flag: &str) -> bool {
    parse(text).any(|option| option.flag == flag)
}

/// The value of the last `-cl-std=`, such as `CL2.0`.
pub fn standard(text: &str) -> Option<&str> {
    parse(text).filter_map(|option| option.flag.strip_prefix("-cl-std=")).last()
}

/// The word that `text` starts with, and the rest.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let ends_word = |byte: u8| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\';
        byte.is_ascii_whitespace() && !is_quoted
    };
    let end = text.bytes().position(ends_word).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

#[cfg(test)]
mod tests {
    use super::{has, parse, standard};

    #[test]
    fn a_value_may_be_attached_apart_or_quoted() {
        let options = parse(" -DA -D  B=\"x  y\"\n-DS=\\\"s -w -I");
        let parts = options.map(|option| (option.text, option.flag, option.unquoted_value()));
        let expected = [
            ("-DA", "-D", "A"),
            ("-D  B=\"x  y\"", "-D", "B=x  y"),
            ("-DS=\\\"s", "-D", "S=\"s"),
            ("-w", "-w", ""),
            ("-I", "-I", ""),
        ];
        assert_eq!(Vec::from_iter(parts), expected.map(|(t, f, value)| (t, f, value.to_owned())));
    }

    #[test]
    fn an_option_inside_a_value_does_not_count() {
        let text = "-cl-std=CL1.1 -cl-std=CL3.0 -D NOTE=\"was -cl-std=CL2.0 -w \"";
        assert_eq!(standard(text), Some("CL3.0"));
        assert!(!has(text, "-w") && has(text, "-cl-std=CL1.1"));
    }
}
