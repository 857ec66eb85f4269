//! A finding on one line, in the form of a C compiler's message, which editors follow.

use clscope_spec::text::printable;

use crate::spot::Spot;
use crate::{Finding, stack};

impl Finding {
    /// As in `blur.c:18:1: error: what happened [id]`, with a newline.
    ///
    /// Many editors need a column, so it is 1 where none is known.
    pub fn to_line(&self) -> String {
        let place = match Spot::of(self) {
            Some(Spot { file, line: Some(line), columns, .. }) => {
                format!("{file}:{line}:{}", columns.map_or(1, |columns| columns.byte))
            }
            Some(Spot { file, .. }) => file.to_owned(),
            None => "clscope".to_owned(),
        };
        let launch = self.location.as_ref().filter(|_| self.kernel_location.is_some());
        let launch = launch.map(|launch| format!(", launched at {launch}")).unwrap_or_default();
        // Two mistakes behind one helper differ only in this.
        let caller = stack::callers(&self.stack, 1).pop();
        let caller = caller.map(|caller| format!(", from {caller}")).unwrap_or_default();
        let (severity, sentence, id) = (self.severity, self.sentence(), &self.id);
        let line = format!("{place}: {severity}: {sentence}{launch}{caller} [{id}]");
        format!("{}\n", printable(&line))
    }

    /// What has happened and why, and what a reader could not tell from its [`Spot`].
    pub(crate) fn sentence(&self) -> String {
        // These messages have all that their titles say.
        let is_whole = self.title.is_empty() || self.is_leak() || self.kernel_location.is_some();
        let mut text = if is_whole {
            self.message.clone()
        } else {
            format!("{}: {}", self.title, self.message)
        };
        match (&self.kernel_location, &self.location) {
            (Some(place), _) if place.file.is_none() => text += &format!(", at {place}"),
            (None, Some(call)) if call.file.is_none() => text += &format!(", at {call}"),
            _ => {}
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use crate::{Finding, KernelLocation, Location, Related};

    fn at(file: &str, line: u32) -> Option<Location> {
        Some(Location { file: Some(file.into()), line: Some(line), ..Location::default() })
    }

    #[test]
    fn it_is_one_line_whatever_the_finding_holds_or_lacks() {
        let finding = Finding::new("id", "why\nnot\x1b").title("what");
        assert_eq!(finding.to_line(), "clscope: error: what: why\\nnot\\x1b [id]\n");
        let module = Some("/lib/libblur.so".into());
        let location = Some(Location { module, offset: Some(26), ..Location::default() });
        assert_eq!(
            Finding { location, ..Finding::new("id", "why") }.to_line(),
            "/lib/libblur.so: error: why, at libblur.so+0x1a [id]\n"
        );
    }

    #[test]
    fn a_kernels_finding_stands_at_the_nearest_place_that_is_in_a_file() {
        let place = KernelLocation { line: 2, column: 5, ..KernelLocation::default() };
        let (location, kernel_location) = (at("a.c", 30), Some(Box::new(place)));
        let mut finding = Finding { location, kernel_location, ..Finding::new("id", "why") };
        let rest = "error: why, at <source>:2:5, launched at a.c:30 [id]\n";
        assert_eq!(finding.to_line(), format!("a.c:30:1: {rest}"));

        let label = Related::KERNEL_LINE.into();
        finding.related.push(Related { label, location: at("a.c", 8), ..Related::default() });
        assert_eq!(finding.to_line(), format!("a.c:8:1: {rest}"));

        finding.kernel_location.as_mut().unwrap().file = Some("k.cl".into());
        assert_eq!(finding.to_line(), "k.cl:2:5: error: why, launched at a.c:30 [id]\n");
    }
}
