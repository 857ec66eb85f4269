//! What recognises a finding in a later run: after edits that move its lines, on another machine,
//! and with other sizes and addresses in its message.

use std::collections::HashMap;

use serde_json::json;
use sha2::{Digest, Sha256};

use super::paths::Roots;
use crate::spot::Spot;
use crate::{Finding, stack};

pub(super) const KEY: &str = "clscope/v1";

const BYTES: usize = 8;

/// Findings that are alike in all but their lines are numbered from the top of their file.
pub(super) fn of_each(findings: &[Finding], roots: &Roots) -> Vec<String> {
    let position = |finding| {
        let own = Spot::of(finding).map(|spot| (spot.line, spot.columns.map(|it| it.byte)));
        (own, Vec::from_iter(stack::own_frames(&finding.stack).iter().map(|call| call.line)))
    };
    let mut order = Vec::from_iter(0..findings.len());
    order.sort_by_key(|&index| position(&findings[index]));
    let (mut prints, mut counts) = (vec![String::new(); findings.len()], HashMap::new());
    for index in order {
        let hash = hash(&findings[index], roots);
        let count = counts.entry(hash.clone()).and_modify(|count| *count += 1).or_insert(1);
        prints[index] = format!("{hash}:{count}");
    }
    prints
}

fn hash(finding: &Finding, roots: &Roots) -> String {
    let spot = Spot::of(finding);
    let in_kernel = finding.kernel_location.as_deref();
    let traits = json!([
        finding.id,
        finding.call.map(|call| call.name()),
        spot.map(|spot| roots.artifact(spot.file)),
        finding.location.as_ref().map(|call| &call.function),
        Vec::from_iter(stack::own_frames(&finding.stack).iter().map(|call| &call.function)),
        in_kernel.map(|place| (&place.function, place.source.as_deref().map(str::trim))),
    ]);
    hex::encode(&Sha256::digest(traits.to_string())[..BYTES])
}
