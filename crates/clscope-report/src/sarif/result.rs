//! One finding as a result.

use serde_json::{Value, json};

use super::message;
use super::paths::Roots;
use crate::spot::Spot;
use crate::{Finding, Location, stack};

/// `program` is the file to name if the finding has no place.
pub(super) fn of(finding: &Finding, program: &str, roots: &Roots) -> Value {
    let spot = Spot::of(finding).unwrap_or(Spot::whole_file(program));
    let label = finding.kernel_location.as_ref().and_then(|place| place.label.as_deref());
    let plain = |text: &str| message::escape(&roots.shorten(text));
    let mut lines = vec![plain(&finding.sentence())];
    lines.extend(finding.callers().iter().chain(&finding.notes).map(|note| plain(note)));

    // GitHub shows a related location only where the message links to it.
    let mut related = Vec::new();
    for (label, other) in other_places(finding) {
        match other {
            Some(other) if other == spot => {}
            Some(other) => {
                let (id, mut location) = (related.len() + 1, location(other, Some(&label), roots));
                lines.push(message::link(&label, id));
                location["id"] = json!(id);
                related.push(location);
            }
            None => lines.push(plain(&label)),
        }
    }
    lines.extend(finding.diagnostics.iter().map(|text| plain(text.trim_end())));
    lines.extend(finding.fix.iter().map(|fix| plain(&format!("help: {fix}"))));

    let mut result = json!({
        "ruleId": finding.id,
        "level": finding.severity,
        "message": {"text": lines.join("\n")},
        "locations": [location(spot, label, roots)],
        "occurrenceCount": finding.count.max(1),
    });
    if !related.is_empty() {
        result["relatedLocations"] = related.into();
    }
    if finding.frames().next().is_some() {
        let frames = finding.frames().map(|it| frame(&it.location, roots));
        result["stacks"] = json!([{"frames": Value::from_iter(frames)}]);
    }
    if let Some(steps) = path_to(spot, finding, roots) {
        result["codeFlows"] = json!([{"threadFlows": [{"locations": steps}]}]);
    }
    result
}

fn frame(place: &Location, roots: &Roots) -> Value {
    let Some(spot) = Spot::in_host(place) else {
        // Code that was made at run time lies in no file.
        return json!({"location": {"message": message::of(&place.to_string())}});
    };
    let mut location = location(spot, None, roots);
    if let Some(offset) = place.offset.filter(|_| place.file.is_none()) {
        location["physicalLocation"]["address"] = json!({"relativeAddress": offset});
    }
    json!({"location": location})
}

/// The user's own calls, from the outermost to `spot`. GitHub shows these, and no stack.
fn path_to(spot: Spot, finding: &Finding, roots: &Roots) -> Option<Vec<Value>> {
    let calls = stack::own_frames(&finding.stack).into_iter().rev().filter_map(Spot::in_host);
    let mut spots = Vec::from_iter(calls.filter(|call| call.line.is_some()).chain([spot]));
    spots.dedup();
    let step = |&spot: &Spot| json!({"location": location(spot, spot.function, roots)});
    (spots.len() > 1).then(|| spots.iter().map(step).collect())
}

/// The launch of a kernel, and the finding's related places, each after what happens there.
fn other_places(finding: &Finding) -> impl Iterator<Item = (String, Option<Spot<'_>>)> {
    let launch = finding.location.as_ref().filter(|_| finding.kernel_location.is_some());
    let launch = launch.and_then(Spot::in_host);
    let launch = launch.map(|spot| ("the kernel was launched here".to_owned(), Some(spot)));
    launch.into_iter().chain(finding.related.iter().map(|related| {
        match (Spot::of_related(related), &related.kernel_location) {
            (None, Some(place)) => (format!("at {place}: {}", related.label), None),
            (spot, _) => (related.label.clone(), spot),
        }
    }))
}

fn location(spot: Spot, label: Option<&str>, roots: &Roots) -> Value {
    let mut physical = json!({"artifactLocation": roots.artifact(spot.file)});
    if let Some(line) = spot.line {
        let mut region = json!({"startLine": line});
        if let Some(columns) = spot.columns {
            region["startColumn"] = json!(columns.start);
            columns.end.into_iter().for_each(|end| region["endColumn"] = json!(end));
        }
        physical["region"] = region;
    }
    let mut location = json!({"physicalLocation": physical});
    if let Some(function) = spot.function {
        location["logicalLocations"] =
            json!([{"fullyQualifiedName": function, "kind": "function"}]);
    }
    if let Some(label) = label {
        location["message"] = message::of(label);
    }
    location
}
