//! `--allow`, `--deny` and `--suppressions`: the findings that a project accepts, and those that
//! it takes for errors.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use clscope_report::{Finding, KernelLocation, Location, Severity, catalog};
use clscope_snapshot::import;
use clscope_spec::text::{listed, nearest};
use wildmatch::WildMatch;

use crate::place::{CallPath, is_end_of_path};
use crate::report::{Allowed, Report};
use crate::symbols::{Frames, file_name};

const ANY_ID: &str = "*";
const ALL_WARNINGS: &str = "warning";

/// What to make of each finding. To allow goes before to deny.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// In the order in which they are tried.
    pub allow: Vec<AllowRule>,
    /// Any of them makes a finding an error.
    pub deny: Vec<DenyRule>,
}

/// `ID[@PLACE]`.
#[derive(Clone, Debug, PartialEq)]
pub struct AllowRule {
    id: &'static str,
    place: Option<Scope>,
}

/// Where a finding must be for a rule to allow it.
#[derive(Clone, Debug, PartialEq)]
enum Scope {
    Path(CallPath),
    /// Of a source file, a module or a function. `*` is any text.
    Name(String),
}

/// An id, or `warning` for all warnings.
#[derive(Clone, Copy, Debug)]
pub struct DenyRule(&'static str);

impl Policy {
    /// The index of the rule that allows a finding.
    pub(crate) fn allowing(&self, finding: &Finding) -> Option<usize> {
        self.allow.iter().position(|rule| rule.covers(finding))
    }

    pub(crate) fn severity(&self, finding: &Finding) -> Severity {
        let is_warning = finding.severity == Severity::Warning;
        let denies =
            |&DenyRule(it): &DenyRule| it == finding.id || it == ALL_WARNINGS && is_warning;
        if self.deny.iter().any(denies) { Severity::Error } else { finding.severity }
    }

    /// Takes what is allowed out of a report and counts it, and makes errors of what is denied.
    pub fn apply(&self, report: &mut Report) {
        let mut counts = vec![0; self.allow.len()];
        report.findings.retain_mut(|finding| {
            finding.severity = self.severity(finding);
            self.allowing(finding).map(|rule| counts[rule] += 1).is_none()
        });
        for (rule, findings) in self.allow.iter().map(AllowRule::to_string).zip(counts) {
            // A rule may be given twice, or be one that a saved report was made with.
            if report.allowed.iter().all(|earlier| earlier.rule != rule) {
                report.allowed.push(Allowed { rule, findings });
            }
        }
    }
}

impl AllowRule {
    /// Reads a suppressions file: a rule on each line, blank lines, and comments after `#`.
    pub fn read_all(file: &[u8]) -> Result<Vec<Self>, String> {
        let text = import::decode(file).replace("\r\n", "\n");
        let read = |(line, number): (&str, usize)| {
            // A file's name may have one too, but not after a blank.
            let begins_word = |&at: &usize| !line[..at].ends_with(|c: char| !c.is_whitespace());
            let comment = line.match_indices('#').map(|(at, _)| at).find(begins_word);
            let rule = line[..comment.unwrap_or(line.len())].trim();
            (!rule.is_empty()).then(|| rule.parse().map_err(|why| format!("line {number}: {why}")))
        };
        text.split(['\n', '\r']).zip(1..).filter_map(read).collect()
    }

    fn covers(&self, finding: &Finding) -> bool {
        (self.id == ANY_ID || self.id == finding.id)
            && self.place.as_ref().is_none_or(|place| place.holds(finding))
    }
}

impl Scope {
    fn holds(&self, finding: &Finding) -> bool {
        let in_kernel = finding.kernel_location.as_deref().map(|place| {
            let KernelLocation { file, line, function, .. } = place.clone();
            let file = file.or(Some(KernelLocation::NO_FILE.into()));
            Location { file, line: Some(line), function, ..Location::default() }
        });
        let frames = finding.frames().map(|frame| &frame.location);
        let mut places = frames.chain(&finding.location).chain(&in_kernel);
        match self {
            Self::Name(name) => places.any(|place| has_name(place, name)),
            Self::Path(path) => {
                let (binding, outer) = (finding.binding_stack.clone(), finding.stack.clone());
                places.any(|place| path.names(&place.into()))
                    || path.is_on(&Frames { binding, outer })
            }
        }
    }
}

fn has_name(Location { file, function, module, .. }: &Location, name: &str) -> bool {
    let pattern = WildMatch::new(name);
    let is_file = |path: &String| {
        let path = Path::new(path);
        let wholes = [path.to_string_lossy().into_owned(), file_name(path)];
        is_end_of_path(Path::new(name), path) || wholes.iter().any(|it| pattern.matches(it))
    };
    // `Blur::apply(int)` also goes by `Blur::apply` and by `apply`.
    let is_function = |whole: &String| {
        let path = whole.split('(').next().unwrap_or_default();
        let own = path.rsplit([':', '.']).next().unwrap_or_default();
        [whole, path, own].iter().any(|it| pattern.matches(it))
    };
    file.iter().chain(module).any(is_file) || function.iter().any(is_function)
}

/// `also` is a word that may stand in an id's place.
fn read_id(text: &str, also: &'static str) -> Result<&'static str, String> {
    let known = || catalog::ids().chain([also]);
    known().find(|id| id.eq_ignore_ascii_case(text)).ok_or_else(|| match nearest(text, known())[..]
    {
        [] if text.is_empty() => "the finding's id is missing".to_owned(),
        [] => format!("no finding has the id `{text}`"),
        ref near => format!("no finding has the id `{text}`; did you mean {}?", listed(near, "or")),
    })
}

impl FromStr for AllowRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (id, place) =
            text.split_once('@').map_or((text, None), |(id, it)| (id, Some(it.trim())));
        let id = read_id(id.trim(), ANY_ID)?;
        if place == Some("") {
            return Err("a place must follow `@`, such as blur.c:88, blur.c or apply_blur".into());
        }
        let scope =
            |text: &str| text.parse().map_or_else(|_| Scope::Name(text.into()), Scope::Path);
        Ok(Self { id, place: place.map(scope) })
    }
}

impl fmt::Display for AllowRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(Scope::Path(path)) => write!(f, "{}@{path}", self.id),
            Some(Scope::Name(name)) => write!(f, "{}@{name}", self.id),
            None => f.write_str(self.id),
        }
    }
}

impl FromStr for DenyRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains('@') {
            return Err("it takes no place; deny the id, and --allow it where it may stand".into());
        }
        read_id(text.trim(), ALL_WARNINGS).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use clscope_report::{Finding, Frame, Location};

    use super::AllowRule;

    fn rules(file: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
        Ok(AllowRule::read_all(file.as_ref())?.iter().map(AllowRule::to_string).collect())
    }

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let clean = "# Known.\n\nleak@c#/a.c:3  # why\n\t Leak @ main \n*@libx.so.1";
        let windows = format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n"));
        let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [clean.into(), clean.replace('\n', "\r").into(), windows.into(), wide] {
            assert_eq!(rules(file).unwrap(), ["leak@c#/a.c:3", "leak@main", "*@libx.so.1"]);
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        assert_eq!(
            rules("leak\r\n\r\nleek@a.c\r\n").unwrap_err(),
            "line 3: no finding has the id `leek`; did you mean leak?"
        );
        assert!(rules("leak@").unwrap_err().starts_with("line 1: a place must follow"));
    }

    #[test]
    fn a_place_is_a_line_a_file_a_module_or_a_function_anywhere_on_the_stack() {
        let frame = |location| Frame { location, external: false };
        let (module, function) = (Some("/lib/libx.so.1".into()), Some("x::make(int)".into()));
        let inner = Location { module, offset: Some(0x10), function, ..Location::default() };
        let (file, function) = (Some("src/blur.c".into()), Some("apply".into()));
        let outer = Location { file, line: Some(88), function, ..Location::default() };
        let leak = Finding { stack: vec![frame(inner), frame(outer)], ..Finding::new("leak", "") };
        let covers =
            |place: &&str| format!("leak@{place}").parse::<AllowRule>().unwrap().covers(&leak);
        let right =
            "blur.c:88 libx.so.1+0x10,blur.c:88 src/blur.c src/* libx.so* apply x::make make";
        let wrong = "blur.c:8 blur.c:88,libx.so.1+0x10 lur.c libx.so app mak";
        assert_eq!(right.split(' ').find(|place| !covers(place)), None);
        assert_eq!(wrong.split(' ').find(covers), None);
        assert!(!"data-race".parse::<AllowRule>().unwrap().covers(&leak));
    }
}
