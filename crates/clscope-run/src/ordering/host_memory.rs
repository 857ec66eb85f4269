//! `host-memory-in-use`: the host's side of a transfer is used before the program has waited for it.

use std::collections::VecDeque;

use clscope_protocol::Region;
use clscope_protocol::ordering::MOST_WATCHES;
use clscope_report::Severity;
use clscope_spec::text::counted;

use super::command::{Access, Commands, Enqueued, related};
use super::reporter::Reporter;
use crate::call::Call;
use crate::finding::Finding;

const ID: &str = "host-memory-in-use";

/// The sources that the interposer watches, and that only the host may change.
#[derive(Default)]
pub(super) struct Sources(VecDeque<(u64, Access)>);

impl Sources {
    pub(super) fn add(&mut self, watch: u64, access: Access) {
        // The notice about one that the interposer drops comes after the next one's record.
        if self.0.len() > MOST_WATCHES {
            self.0.pop_front();
        }
        self.0.push_back((watch, access));
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(&Region) -> bool) {
        self.0.retain(|(_, access)| is_kept(&access.region));
    }

    /// Takes in that a watch's memory has changed or gone. Returns whether it is a source's.
    pub(super) fn note_change(
        &mut self,
        watch: u64,
        is_gone: bool,
        commands: &Commands,
        out: &mut Reporter,
    ) -> bool {
        let Some((_, Access { by, region, .. })) = self.0.iter().find(|it| it.0 == watch) else {
            return false;
        };
        if commands.is_pending(by.command) {
            out.add(Severity::Error, "the source of a pending transfer was changed", [by, by], |_| {
                let message = format!(
                    "{by} does not block, and its source of {} was {} before the program had waited for it",
                    counted(region.bytes(), "byte"),
                    if is_gone { "freed or unmapped" } else { "overwritten or freed" },
                );
                let note = "a driver may read the source at any time until the command has ended";
                Finding::new(ID, message).notes([note.to_owned()]).fix(wait_first(by, "the memory is changed"))
            });
        }
        true
    }
}

fn wait_first(by: &Enqueued, before: &str) -> String {
    let wait =
        by.event.map_or(format!("call clFinish on {}", by.queue), |it| format!("wait for {it}"));
    let blocking =
        if by.function.blocking_position().is_some() { ", or make the call blocking" } else { "" };
    format!("{wait} before {before}{blocking}")
}

/// A call that is no command has read or freed the memory of a pending access.
pub(super) fn used_by_call(access: &Access, call: Call, out: &mut Reporter) {
    let (by, name) = (&access.by, call.function().name());
    let (title, deed) = match call.function().frees_memory() {
        true => ("memory was freed under a pending command", "frees it"),
        false => ("the result of a pending read was used", "copies it"),
    };
    out.add(Severity::Error, title, [by, by], |scope| {
        let message = format!(
            "{}, and {name} {deed} before the program has waited for that",
            access.describe()
        );
        let place = related(format!("{name} {deed}"), &scope.process.stack(call), scope.symbols);
        Finding { related: vec![place], ..Finding::new(ID, message).fix(wait_first(by, name)) }
    });
}

/// The program has ended with this read pending.
pub(super) fn never_waited_for(Access { by, region, .. }: &Access, out: &mut Reporter) {
    out.add(Severity::Warning, "a read was never waited for", [by, by], |_| {
        let bytes = counted(region.bytes(), "byte");
        let message = format!(
            "{by} does not block, and nothing has told the program that its {bytes} arrived"
        );
        Finding::new(ID, message).fix(wait_first(by, "the result is used"))
    });
}
