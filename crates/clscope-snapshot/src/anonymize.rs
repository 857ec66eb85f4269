//! Takes out of a snapshot what tells whose machine it is.

use clscope_spec::Value;

use crate::{Fault, Snapshot};

/// What a path to someone's home starts with.
const HOMES: [&str; 3] = ["/home/", "/Users/", "\\Users\\"];

/// The names to take out, besides those that show themselves in a path or as `user@host`.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    /// The user's.
    pub users: Vec<String>,
    /// The machine's.
    pub hosts: Vec<String>,
}

impl Snapshot {
    /// Drops UUIDs and bus addresses, and puts `USER` and `HOST` in the place of names.
    pub fn anonymize(&mut self, owner: &Owner) {
        let scrub = |text: &mut String| *text = owner.scrub(text);
        let scrub_fault = |fault: &mut Fault| {
            if let Fault::Other(text) = fault {
                scrub(text);
            }
        };
        for answers in self.answers_mut() {
            answers.retain(|property, answer| {
                match answer {
                    Ok(Value::Text(text)) => scrub(text),
                    Ok(_) => {}
                    Err(fault) => scrub_fault(fault),
                }
                !property.is_identifying()
            });
        }
        self.loader.path.iter_mut().for_each(scrub);
        for platform in &mut self.platforms {
            platform.driver.iter_mut().for_each(scrub);
            platform.devices_fault.iter_mut().for_each(scrub_fault);
            let formats =
                platform.devices.iter_mut().filter_map(|device| device.image_formats.as_mut());
            formats.filter_map(|formats| formats.as_mut().err()).for_each(scrub_fault);
        }
        for failure in &mut self.failures {
            scrub(&mut failure.driver);
            scrub(&mut failure.detail);
        }
    }
}

impl Owner {
    fn scrub(&self, text: &str) -> String {
        let mut text = without_addresses(&without_homes(text));
        // A host's name often holds its user's, so it goes first.
        for (names, stand_in) in [(&self.hosts, "HOST"), (&self.users, "USER")] {
            for name in names.iter().filter(|name| !name.is_empty()) {
                text = replace_word(&text, name, stand_in);
            }
        }
        text
    }
}

fn without_homes(text: &str) -> String {
    HOMES.iter().fold(text.to_owned(), |text, home| {
        let mut pieces = text.split(home);
        let head = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(head, |scrubbed, piece| {
            let end = piece.find(['/', '\\', ':']).unwrap_or(piece.len());
            format!("{scrubbed}{home}USER{}", &piece[end..])
        })
    })
}

/// Drivers that were built by hand sign their version with `user@host`.
fn without_addresses(text: &str) -> String {
    let is_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
    let starts_with_letter = |name: &str| name.starts_with(char::is_alphabetic);
    let scrub = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_name(c) && c != '@');
        match word.split_once('@') {
            Some((user, host)) if !user.is_empty() && starts_with_letter(host) => {
                format!("USER@HOST{}", &piece[word.len()..])
            }
            _ => piece.to_owned(),
        }
    };
    text.split_inclusive(|c| !is_name(c) && c != '@').map(scrub).collect()
}

/// Only where it stands as a word, so that a user `al` leaves `local` alone.
fn replace_word(text: &str, word: &str, stand_in: &str) -> String {
    let (mut scrubbed, mut done) = (String::new(), 0);
    for (start, _) in text.match_indices(word) {
        let end = start + word.len();
        if !text[..start].ends_with(char::is_alphanumeric)
            && !text[end..].starts_with(char::is_alphanumeric)
        {
            scrubbed += &text[done..start];
            scrubbed += stand_in;
            done = end;
        }
    }
    scrubbed + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::Owner;

    #[test]
    fn names_go_and_all_else_stays() {
        let owner = Owner { users: vec!["al".into()], hosts: vec!["al-desk".into()] };
        let cases = [
            (
                "/home/someone/lib/libpocl.so: no such file",
                "/home/USER/lib/libpocl.so: no such file",
            ),
            (r"C:\Users\Some One\OpenCL.dll", r"C:\Users\USER\OpenCL.dll"),
            ("/scratch/al/usr/local on al-desk", "/scratch/USER/usr/local on HOST"),
            ("1.0 (built by someone@box.example)", "1.0 (built by USER@HOST)"),
            ("Xeon(R) CPU @ 2.60GHz, Core@3.2GHz", "Xeon(R) CPU @ 2.60GHz, Core@3.2GHz"),
        ];
        for (text, expected) in cases {
            assert_eq!(owner.scrub(text), expected);
        }
    }
}
