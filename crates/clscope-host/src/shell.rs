//! Words for commands that people will paste into a shell.

use std::ffi::OsStr;

use clscope_spec::text::printable;

/// The command that has these words.
pub fn line(words: &[impl AsRef<OsStr>]) -> String {
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// One shell word that stands for `text`, and that is safe to show in a terminal.
pub fn quote(text: impl AsRef<OsStr>) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-+.,/:@".contains(&byte);
    let text = text.as_ref();
    match text.to_str() {
        Some(text) if !text.is_empty() && text.bytes().all(is_plain) => text.to_owned(),
        Some(text) if printable(text) == text => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => {
            let spell = |&byte: &u8| match byte {
                byte if is_plain(byte) && byte != b'-' => char::from(byte).to_string(),
                byte => format!("\\{byte:03o}"),
            };
            let format: String = text.as_encoded_bytes().iter().map(spell).collect();
            format!("\"$(printf '{format}')\"")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::quote;
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    #[test]
    fn a_shell_reads_each_quoted_word_back_unchanged() {
        let mut words: Vec<Vec<u8>> = (1..=255).map(|byte| vec![b'-', byte, b'7']).collect();
        let awkward = ["", "~", "it's", "$(exit 3)", "`id`", "a b\\", "%s\u{1b}[2J", "é\u{202e}"];
        words.extend(awkward.map(Vec::from));

        let quoted: Vec<String> = words.iter().map(|word| quote(OsStr::from_bytes(word))).collect();
        let script = format!("printf '%s\\0' {}", quoted.join(" "));
        assert!(!script.contains(char::is_control));
        let output = Command::new("sh").args(["-c", &script]).output().unwrap();
        let expected: Vec<u8> = words.iter().flat_map(|word| [word, &b"\0"[..]].concat()).collect();
        assert_eq!(output.stdout, expected);
    }
}
