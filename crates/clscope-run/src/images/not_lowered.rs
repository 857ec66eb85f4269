//! The finding for a call that has needed a program which is not lowered.

use clscope_protocol::images::Consequence;
use clscope_report::Severity;
use clscope_spec::ErrorCode;

use crate::finding::Finding;

pub(super) fn finding(kernel: Option<&str>, reason: &str, consequence: Consequence) -> Finding {
    let (severity, outcome) = match consequence {
        Consequence::Harmless => (Severity::Note, "it makes no image query, and runs as it is"),
        Consequence::Verified => (
            Severity::Warning,
            "it runs as it is: the driver's own queries on this type of image pass `clscope verify`",
        ),
        Consequence::Refused { .. } => {
            (Severity::Error, "the call was refused, as the results could be wrong")
        }
        Consequence::Unbuilt => (Severity::Error, "the program does not build without that"),
    };
    let (code, fault) = match consequence {
        Consequence::Refused { code, fault } => (Some(ErrorCode::from_raw(code)), fault),
        _ => (None, None),
    };
    let finding = Finding::new("not-lowered", reason)
        .title("a program with images cannot be lowered")
        .severity(severity)
        .notes(fault)
        .notes([outcome.to_owned()]);
    let finding = Finding { code, ..finding };
    match kernel {
        Some(name) => finding.in_kernel(name),
        None => finding.subject(reason),
    }
}
