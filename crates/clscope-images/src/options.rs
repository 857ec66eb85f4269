//! Sorts build options into those for the preprocessor and the rest.

use std::mem;

#[derive(Default)]
pub(crate) struct Options {
    /// What `-D` and `-U` say, as lines of source.
    pub(crate) definitions: String,
    pub(crate) include_folders: Vec<String>,
    others: Vec<String>,
}

impl Options {
    pub(crate) fn parse(text: &str) -> Self {
        let mut options = Self::default();
        let mut words = split(text).into_iter();
        while let Some(word) = words.next() {
            let value = match word.split_at_checked(2) {
                Some(("-D" | "-U" | "-I", "")) => words.next(),
                Some(("-D" | "-U" | "-I", value)) => Some(value.to_owned()),
                _ => None,
            };
            match value {
                Some(value) => options.add(&word[..2], &value),
                None => options.others.push(word),
            }
        }
        options
    }

    fn add(&mut self, flag: &str, value: &str) {
        match flag {
            "-I" => self.include_folders.push(value.to_owned()),
            "-U" => self.definitions += &format!("#undef {value}\n"),
            _ => {
                let (name, body) = value.split_once('=').unwrap_or((value, "1"));
                self.definitions += &format!("#define {name} {body}\n");
            }
        }
    }

    /// The options for source that has been preprocessed.
    pub(crate) fn for_compiler(&self) -> String {
        self.others.join(" ")
    }

    /// The options for a probe, whose warnings are not the program's.
    pub(crate) fn for_probe(&self) -> String {
        let kept = self.others.iter().filter(|word| *word != "-Werror");
        kept.cloned().collect::<Vec<_>>().join(" ")
    }

    /// What follows `-cl-std=`, in capitals.
    pub(crate) fn language(&self) -> String {
        let named = self.others.iter().rev().find_map(|word| word.strip_prefix("-cl-std="));
        named.unwrap_or("CL1.2").to_ascii_uppercase()
    }
}

/// Double quotes make one word of what they hold, and are dropped unless a backslash comes first.
fn split(text: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), String::new());
    let mut is_quoted = false;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' if characters.peek() == Some(&'"') => word.extend(characters.next()),
            '"' => is_quoted = !is_quoted,
            gap if gap.is_ascii_whitespace() && is_quoted => word.push(' '),
            gap if gap.is_ascii_whitespace() => words.push(mem::take(&mut word)),
            other => word.push(other),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}
