//! What is said of each kind of fault.

use clscope_report::Severity;
use clscope_sanitize::{Action, Fault, FaultKind, Other};
use clscope_spec::text::counted;

use crate::finding::Finding;

/// The object that an access was judged against.
pub(super) struct Subject {
    pub(super) name: String,
    /// As in `a buffer`.
    pub(super) noun: &'static str,
}

pub(super) struct Wording {
    pub(super) finding: Finding,
    /// What stands under the fault's expression, and under its counterpart's.
    pub(super) label: String,
    pub(super) other_label: String,
}

pub(super) fn id_text([x, y, z]: [u64; 3]) -> String {
    format!("({x}, {y}, {z})")
}

fn verb(action: Option<&Action>) -> &'static str {
    if action == Some(&Action::Read) { "reads" } else { "writes" }
}

/// `actions` and `work_items` are the fault's own and its counterpart's, as far as they are known.
pub(super) fn wording(
    kernel: &str,
    fault: &Fault,
    subject: Option<&Subject>,
    actions: [Option<&Action>; 2],
    work_items: [Option<[u64; 3]>; 2],
) -> Wording {
    let (does, offset) = (verb(actions[0]), fault.offset);
    let (bytes, room) = (counted(fault.size, "byte"), counted(fault.object_size, "byte"));
    let name = subject.map_or("memory".to_owned(), |it| format!("`{}`", it.name));
    let noun = subject.map_or("an object", |it| it.noun);
    let access = format!("{does} {bytes} at offset {offset} of {name}");
    let is_read = actions[0] == Some(&Action::Read);
    let out_of_bounds = if is_read { "out-of-bounds-read" } else { "out-of-bounds-write" };
    // Each title and message follows the kernel's name.
    let say = |id, title: String, message: String, label: String| Wording {
        finding: Finding::new(id, format!("kernel `{kernel}` {message}"))
            .title(format!("kernel `{kernel}` {title}")),
        label,
        other_label: String::new(),
    };
    match fault.kind {
        FaultKind::OutOfBounds => say(
            out_of_bounds,
            format!(
                "{does} {} of {name}",
                if offset < 0 { "before the start" } else { "past the end" }
            ),
            format!("{access}, {noun} of {room}"),
            format!("{bytes} at offset {offset}, in {noun} of {room}"),
        ),
        FaultKind::OutsideImage { pixel: [x, y, z], extent: [width, height, depth] } => {
            let (pixel, extent) = match (depth, z) {
                (1, 0) => (format!("({x}, {y})"), format!("{width}x{height}")),
                _ => (format!("({x}, {y}, {z})"), format!("{width}x{height}x{depth}")),
            };
            say(
                out_of_bounds,
                format!("{does} a pixel outside {name}"),
                format!("{does} pixel {pixel} of {name}, an image of {extent}"),
                format!("pixel {pixel}, in an image of {extent}"),
            )
        }
        FaultKind::ThroughNull => {
            let pointer =
                subject.map_or("a null pointer".to_owned(), |_| format!("{name}, which is NULL"));
            let label = format!("{bytes} at offset {offset} from NULL");
            say(
                "null-access",
                format!("{does} through {pointer}"),
                format!("{does} {bytes} through {pointer}"),
                label,
            )
        }
        FaultKind::Misaligned(alignment) => say(
            "misaligned-access",
            format!("{does} {name} at a misaligned address"),
            format!("{access}, at an address that is no multiple of {alignment}"),
            format!("{bytes} at offset {offset}, whose address must be a multiple of {alignment}"),
        )
        .fix("use vloadn or vstoren, which need only a scalar's alignment, or a packed struct"),
        FaultKind::ReadsWriteOnly | FaultKind::WritesReadOnly => {
            let (does, flag) = match fault.kind {
                FaultKind::ReadsWriteOnly => ("reads", "CL_MEM_WRITE_ONLY"),
                _ => ("writes", "CL_MEM_READ_ONLY"),
            };
            say(
                "forbidden-access",
                format!("{does} {name}, which has {flag}"),
                format!("{does} {bytes} at offset {offset} of {name}, a buffer with {flag}"),
                format!("{bytes} at offset {offset}, in a buffer with {flag}"),
            )
            .fix("make the buffer with CL_MEM_READ_WRITE")
        }
        FaultKind::Unwritten => say(
            "uninitialized-read",
            format!("reads bytes of {name} that nothing has written"),
            format!(
                "reads {bytes} at offset {offset} of {name}, {noun} of {room}, before all have been written"
            ),
            format!("{bytes} at offset {offset}, in {noun} of {room}"),
        ),
        FaultKind::Race(other) | FaultKind::SameValue(other) => {
            let (who, other_does) = other_party(other, actions[1], work_items[1]);
            let own = work_items[0].map(id_text).unwrap_or_default();
            let message = format!(
                "{access} in work-item {own}, and {who} {other_does} there with no barrier or atomic between them"
            );
            let mut label = format!("{does} {bytes} at offset {offset}");
            if actions[1].is_none() {
                label += &format!(", where {who} {other_does} too");
            }
            let mut wording = match fault.kind {
                FaultKind::Race(_) => {
                    say("data-race", format!("has a data race on {name}"), message, label)
                }
                _ => say(
                    "data-race",
                    format!("writes one value to {name} from several work-items"),
                    message,
                    label,
                )
                .severity(Severity::Note),
            };
            wording.other_label = format!("{who} {other_does} there, and nothing orders the two");
            wording
        }
        FaultKind::Divergence(other) => {
            let instead = if other.is_some() { "wait at another" } else { "have ended" };
            let message = format!("has a barrier that some of a group reach when others {instead}");
            let label = format!("some of the group wait here, and others {instead}");
            let wording = say(
                "barrier-divergence",
                "has a barrier that only some of a group reach".into(),
                message,
                label,
            );
            Wording { other_label: "the others wait here".into(), ..wording }
                .fix("have all work-items of a group reach each barrier, the same number of times")
        }
        FaultKind::Disagreement(_) => {
            let title = "has an asynchronous copy or wait that differs within a group";
            let message = "makes a copy or a wait that others of the group do not make with the same arguments";
            let wording = say(
                "barrier-divergence",
                title.into(),
                message.into(),
                "all of a group must make this call alike".into(),
            );
            Wording {
                other_label: "another work-item makes this call in its place".into(),
                ..wording
            }
        }
        FaultKind::CopyWithoutWait => say(
            "unwaited-copy",
            "ends before an asynchronous copy".into(),
            "starts an asynchronous copy, and ends without waiting for it".into(),
            "nothing waits for this copy".into(),
        )
        .fix("call wait_group_events with its event"),
        FaultKind::WaitWithoutCopy => say(
            "wait-without-copy",
            "waits for an event that no copy has given".into(),
            "calls wait_group_events, and has started no asynchronous copy".into(),
            "no copy has been started".into(),
        ),
        FaultKind::NotFinite => {
            let text = format!("stores a NaN or an infinity in {name}");
            say("nan-stored", text.clone(), text, "the value is not finite".into())
                .severity(Severity::Warning)
        }
    }
}

/// Who has made the other access of a race, and what that does.
fn other_party(
    other: Other,
    action: Option<&Action>,
    work_item: Option<[u64; 3]>,
) -> (String, &'static str) {
    let who = match work_item {
        Some(id) => format!("work-item {}", id_text(id)),
        None if other.is_copy => "an asynchronous copy".to_owned(),
        None => "another work-item".to_owned(),
    };
    let implied = if other.has_written { &Action::Write } else { &Action::Read };
    (who, verb(action.or(Some(implied))))
}

impl Wording {
    fn fix(self, fix: &str) -> Self {
        Self { finding: self.finding.fix(fix), ..self }
    }

    fn severity(self, severity: Severity) -> Self {
        Self { finding: self.finding.severity(severity), ..self }
    }
}
