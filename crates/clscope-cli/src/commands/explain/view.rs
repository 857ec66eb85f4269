//! An answer as a document for people.

use clscope_report::Document;
use clscope_report::document::{Point, Span, Tone};
use clscope_spec::Provider;
use clscope_spec::explain::Cause;
use clscope_spec::function::Signature;
use clscope_spec::text::{counted, listed};

use super::answer::{Answer, Error};
use super::constants::Constant;
use super::findings::Findings;
use clscope_snapshot::names;

/// What fits on a screen or two.
const MOST_CAUSES: usize = 8;
const MOST_CALLS: usize = 3;

/// With `shows_all`, no list is cut short.
pub(super) fn document(findings: &Findings, answer: Option<&Answer>, shows_all: bool) -> Document {
    let mut document = findings.to_document();
    let Some(answer) = answer else { return document };
    match answer {
        Answer::Code { errors, call, is_narrowed, notes } => {
            for (index, error) in errors.iter().enumerate() {
                add_meaning(&mut document, error, *call);
                if index == 0 {
                    notes.iter().for_each(|note| document.paragraph(note.clone()));
                }
                if *is_narrowed {
                    add_causes(&mut document, error.causes.iter().copied().map(point));
                } else {
                    add_causes_in_any_call(&mut document, &error.causes, shows_all);
                }
            }
        }
        Answer::LibraryCode { code, note } => {
            document.title(format!("{} ({})", code.name, code.number));
            document.paragraph(note.clone());
            let details = vec![("Fix", Span::prose(code.fix))];
            let cause = Point { text: Span::prose(code.meaning), details };
            add_causes(&mut document, [cause].into_iter());
        }
        Answer::Function(function, errors) => add_function(&mut document, function, errors),
        Answer::Constants(constants) => {
            constants.iter().for_each(|constant| add_constant(&mut document, constant));
        }
        Answer::Unknown { .. } => {}
    }
    document
}

fn title(error: &Error) -> String {
    let number = error.code.raw();
    error.name().map_or(format!("Error {number}"), |name| format!("{name} ({number})"))
}

fn add_meaning(document: &mut Document, error: &Error, call: Option<&Signature>) {
    let origin = call.map_or(String::new(), |call| format!(" from {}", call.name));
    document.title(title(error) + &origin);
    document.paragraph(Span::prose(error.explanation.meaning));
    if let [extension @ Provider::Extension(_)] = error.providers() {
        document.paragraph(Tone::Faint.of(format!("It belongs to {extension}.")));
    }
}

fn add_causes_in_any_call(document: &mut Document, causes: &[&Cause], shows_all: bool) {
    let limit = |most| if shows_all { usize::MAX } else { most };
    let shown = &causes[..causes.len().min(limit(MOST_CAUSES))];
    let places: Vec<_> =
        shown.iter().map(|cause| abridged(&cause.outline_of_calls(), limit(MOST_CALLS))).collect();
    let differ = places.iter().any(|place| *place != places[0]);
    if let Some(place) = places.first().filter(|place| !differ && !place.is_empty()) {
        document.paragraph(Tone::Faint.of(format!("It comes from {place}.")));
    }
    let points = shown.iter().zip(&places).map(|(cause, place)| {
        let mut point = point(cause);
        if differ {
            point.details.insert(0, ("In", Tone::Faint.of(place)));
        }
        point
    });
    add_causes(document, points);
    if shown.len() < causes.len() {
        let rest = counted(causes.len() - shown.len(), "rarer cause");
        document.paragraph(format!(
            "Name the function with --call to see only its causes, or add --all for {rest}."
        ));
    }
}

fn add_causes(document: &mut Document, points: impl ExactSizeIterator<Item = Point>) {
    match points.len() {
        0 => return,
        1 => document.heading("Likely cause"),
        _ => document.heading("Likely causes, the most common first"),
    }
    document.numbered(points);
}

fn point(cause: &Cause) -> Point {
    Point { text: Span::prose(cause.problem), details: vec![("Fix", Span::prose(cause.fix))] }
}

/// `a, b, c and others`. Phrases such as `every call that takes a queue` say most, and all stay.
fn abridged(calls: &[&str], most: usize) -> String {
    let (phrases, names): (Vec<&str>, Vec<_>) = calls.iter().partition(|call| call.contains(' '));
    let others = (names.len() > most).then_some("others");
    listed(phrases.into_iter().chain(names.into_iter().take(most)).chain(others), "and")
}

fn add_function(document: &mut Document, function: &Signature, errors: &[Error]) {
    document.title(function.name);
    if errors.is_empty() {
        return document.paragraph("It is not known to return any error code.");
    }
    document
        .fields(errors.iter().map(|error| (title(error), Span::prose(error.explanation.meaning))));
    document
        .paragraph(format!("For causes and fixes: clscope explain CODE --call {}", function.name));
}

fn add_constant(document: &mut Document, constant: &Constant) {
    let Constant { name, value, set, .. } = *constant;
    document.title(if value < 0 {
        format!("{name} ({value})")
    } else {
        format!("{name} ({value:#06X})")
    });
    let mut fields = vec![(if constant.is_bit { "Bit set" } else { "Set" }, set.to_owned())];
    if value > 9 {
        fields.push(("Decimal", value.to_string()));
    }
    if !constant.providers.is_empty() {
        fields.push(("Provided by", listed(constant.providers, "or")));
    }
    if let Some(property) = constant.property() {
        fields.push(("Property", property.label().to_owned()));
        fields.push(("Answered by", property.object().function().to_owned()));
    }
    if let Ok(property) = names::property(name) {
        fields.push(("To see it", format!("clscope get {}", names::short_name(property))));
    }
    document.fields(fields);
}
