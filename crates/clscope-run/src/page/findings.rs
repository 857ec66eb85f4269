//! Each finding, with the lines of source around its call.

use std::collections::HashMap;

use clscope_report::{Finding, Location};
use clscope_spec::text::printable_lines;
use maud::{Markup, html};

use crate::files;

/// How many lines are shown on each side of a call's.
const CONTEXT: usize = 3;
const LONGEST_LINE: usize = 240;
const LARGEST_SOURCE: u64 = 16 << 20;

/// The lines of each file that has been asked for. One that cannot be read has none.
#[derive(Default)]
pub(crate) struct Sources<'a>(HashMap<&'a str, Vec<String>>);

pub(super) fn cards<'a>(findings: &[&'a Finding], mut sources: Option<Sources<'a>>) -> Markup {
    let mut excerpt = |finding: &'a Finding| sources.as_mut()?.excerpt(finding.location.as_ref()?);
    html! { @for finding in findings { (finding.to_card(excerpt(finding).unwrap_or_default())) } }
}

impl<'a> Sources<'a> {
    pub(crate) fn excerpt(&mut self, location: &'a Location) -> Option<Markup> {
        let (file, here) = (location.file.as_deref()?, location.line? as usize);
        let lines = self.0.entry(file).or_insert_with(|| read(file).unwrap_or_default());
        lines.get(here.checked_sub(1)?)?;
        let near =
            lines.iter().zip(1usize..).filter(|(_, number)| number.abs_diff(here) <= CONTEXT);
        Some(html! {
            pre.source tabindex="0" {
                @for (line, number) in near {
                    span.here[number == here] data-line=(number) { (shortened(line)) "\n" }
                }
            }
        })
    }
}

fn read(file: &str) -> Option<Vec<String>> {
    let bytes = files::read(file.as_ref(), LARGEST_SOURCE).ok()?;
    // A compiler takes a carriage return by itself for the end of a line too.
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    Some(text.lines().map(str::to_owned).collect())
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}…", printable_lines(&line[..end])),
        None => printable_lines(line).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{Location, Sources};

    fn excerpt(file: &str, line: u32) -> Option<String> {
        let location = Location { file: Some(file.into()), line: Some(line), ..Default::default() };
        Sources::default().excerpt(&location).map(|markup| markup.0)
    }

    #[test]
    fn a_source_in_any_form_shows_as_text() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let long = "é".repeat(1_000);
        fs::write(&file, [b"a<b\r\n\xe9\x1b\r", long.as_bytes()].concat()).unwrap();
        let shown = excerpt(file.path().to_str().unwrap(), 2).unwrap();
        assert!(shown.contains("data-line=\"1\">a&lt;b\n<"), "{shown}");
        assert!(shown.contains("class=\"here\" data-line=\"2\">\u{fffd}\\x1b\n<"), "{shown}");
        assert!(shown.contains(&format!(">{}…\n<", "é".repeat(240))), "{shown}");
    }

    #[test]
    fn what_is_no_line_of_a_file_shows_nothing() {
        let this = concat!(env!("CARGO_MANIFEST_DIR"), "/src/page/findings.rs");
        assert!(excerpt(this, 1).is_some());
        for (file, line) in [(this, 0), (this, 9_999), ("/no/such.c", 1), ("/dev/zero", 1)] {
            assert_eq!(excerpt(file, line), None, "{file}:{line}");
        }
    }
}
