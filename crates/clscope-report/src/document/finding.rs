//! Draws a finding as text, in the manner of rustc.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use clscope_spec::text::{printable, printable_lines};

use super::wrap::wrap;
use crate::{Finding, Severity};

/// What stands before the text of a note: `   = note: `.
const WIDEST_LEAD: usize = 11;

impl Finding {
    /// The severity and the title, on one line.
    pub fn headline(&self, colour: bool) -> String {
        renderer(colour).render(&[self.title_group()])
    }

    /// All of it, with no newline at the end. Given a `width`, sentences are wrapped to that.
    pub fn to_text(&self, colour: bool, width: Option<usize>) -> String {
        let sentence = |text: &str| {
            let room = width.map_or(usize::MAX, |width| width.saturating_sub(WIDEST_LEAD));
            wrap(&printable(text), room).join("\n")
        };
        let place = self.place().map(|it| Origin::path(printable(&it).into_owned()));
        let head = self.title_group().elements(place);

        let help = self.fix.as_ref().map(|fix| {
            let lead = if self.fix_is_script { "in a shell:\n" } else { "" };
            let lines: Vec<_> = fix.lines().map(printable).collect();
            Level::HELP.message(format!("{lead}{}", lines.join("\n")))
        });
        let fact = |text: &str| Level::NOTE.no_name().message(sentence(text));
        let callers = self.callers().map(|callers| fact(&callers));
        if self.kernel_location.as_ref().is_some_and(|it| it.source_parts().is_some()) {
            let notes = self.notes.iter().map(|note| fact(note)).chain(callers);
            let mut groups = Vec::from_iter(self.kernel_lines());
            let last = groups.pop().map(|last| last.elements(notes).elements(help));
            groups.extend(last);
            let source = renderer(colour).anonymized_snippet_line_numbers(false).render(&groups);
            // The renderer pads each snippet at both ends. Only the first such line stays.
            let is_padding =
                |line: &str| anstream::adapter::strip_str(line).to_string().trim() == "|";
            let lines =
                source.lines().enumerate().filter(|(nth, line)| *nth == 0 || !is_padding(line));
            let source = Vec::from_iter(lines.map(|(_, line)| line)).join("\n");
            return format!("{}\n{source}", renderer(colour).render(&[head]));
        }
        let body = Group::with_level(self.level())
            .element(fact(&self.message))
            .elements(callers)
            .elements(self.notes.iter().map(|note| Level::NOTE.message(sentence(note))))
            .elements(help);

        // Drawn together, they would get an empty line between them where there is no place.
        let mut text = [head, body].map(|group| renderer(colour).render(&[group])).join("\n");
        for line in printable_lines(self.diagnostics.as_deref().unwrap_or_default()).lines() {
            text += format!("\n     {line}").trim_end_matches([' ', '\t']);
        }
        text
    }

    /// Each line of a kernel that has a part in it.
    fn kernel_lines(&self) -> impl Iterator<Item = Group<'_>> {
        let own_file = self.kernel_location.as_ref().map(|it| &it.file);
        self.kernel_places().enumerate().filter_map(move |(nth, (place, label))| {
            let [before, marked, after] = place.source_parts()?;
            let kind = if nth == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let mark = kind.span(before.len()..before.len() + marked.len()).label(printable(label));
            let file = place.file.as_deref().filter(|_| Some(&place.file) != own_file);
            let line = Snippet::source([before, marked, after].concat()).path(file.map(printable));
            Some(
                Group::with_level(self.level())
                    .element(line.line_start(place.line as usize).annotation(mark)),
            )
        })
    }

    fn title_group(&self) -> Group<'_> {
        Group::with_title(self.level().primary_title(printable(self.heading())))
    }

    fn level(&self) -> Level<'static> {
        match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        }
    }
}

fn renderer(colour: bool) -> Renderer {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    // Where no line of source is drawn, all that this does is to keep the margin two columns wide.
    renderer.anonymized_snippet_line_numbers(true)
}

#[cfg(test)]
mod tests {
    use crate::{Finding, Location, Severity};

    #[test]
    fn each_part_has_its_line_and_foreign_text_stays_text() {
        let location = Location { file: Some("a.c".into()), line: Some(7), ..Location::default() };
        let finding =
            Finding::new("id", "why\x1b").title("what\n").notes(["more".into()]).fix("do");
        let diagnostics = Some("one\n\ntwo\n".into());
        let finding = Finding { location: Some(location), diagnostics, ..finding };
        let expected = r"error: what\n
  --> a.c:7
   = why\x1b
   = note: more
   = help: do
     one

     two";
        assert_eq!(finding.to_text(false, None), expected);
    }

    #[test]
    fn sentences_wrap_and_a_script_does_not() {
        let finding = Finding::new("some-id", "one two three four").severity(Severity::Warning);
        let expected = "\
warning: some-id
   = one two
     three four
   = help: in a shell:
           # some long advice
           true";
        assert_eq!(finding.script("# some long advice\ntrue").to_text(false, Some(22)), expected);
    }
}
