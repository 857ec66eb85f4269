//! Two commands that touch the same bytes, of which one writes, and that nothing orders.

use clscope_report::Severity;

use super::command::{Access, Commands, Conflict, Mode, Space};
use super::happens_before::Command;
use super::reporter::Reporter;
use super::spaces::BySpace;
use crate::finding::Finding;
use crate::model::Objects;

/// A new access is compared with up to so many of the latest in its space.
const MOST_ACCESSES: usize = 128;
const MOST_UNDECIDED: usize = 256;

struct Race {
    earlier: Access,
    later: Access,
    conflict: Conflict,
}

#[derive(Default)]
pub(super) struct Races {
    /// Oldest first. Some may have ended.
    accesses: BySpace<Vec<Access>>,
    /// Those with a command that waits for a user event, which may yet put them in order.
    undecided: Vec<Race>,
    /// Nothing is said of the commands before this one.
    floor: Command,
}

impl Races {
    /// The program may know more of the commands so far than its calls have shown.
    pub(super) fn forget(&mut self, commands: &Commands) {
        self.floor = commands.next();
        self.undecided.clear();
    }

    /// The accesses to a space by commands that are not known to have ended.
    pub(super) fn pending<'a>(
        &'a self,
        space: Space,
        commands: &'a Commands,
    ) -> impl DoubleEndedIterator<Item = &'a Access> {
        let all = self.accesses.get(space).into_iter().flatten();
        all.filter(|it| it.by.command >= self.floor && commands.is_pending(it.by.command))
    }

    pub(super) fn free(&mut self, space: Space) {
        self.accesses.remove(space);
    }

    /// Compares the latest command's access with those before it. Returns whether one conflicts.
    pub(super) fn check(
        &mut self,
        later: &Access,
        commands: &mut Commands,
        out: &mut Reporter,
    ) -> bool {
        let (is_in_order, only_reads) = (commands.is_in_order(later.by.queue), later.only_reads());
        let mut worst: Option<(&Access, Conflict)> = None;
        for earlier in self.accesses.get(later.space).into_iter().flatten().rev() {
            let is_apart = (is_in_order && earlier.by.queue == later.by.queue)
                || !(self.floor..later.by.command).contains(&earlier.by.command)
                || !earlier.region.is_near(&later.region)
                || (only_reads && earlier.only_reads())
                || commands.precedes(earlier.by.command, later.by.command);
            if !is_apart
                && let Some(conflict) = Conflict::between(earlier, later)
                && worst.as_ref().is_none_or(|(_, it)| it.severity < conflict.severity)
            {
                worst = Some((earlier, conflict));
            }
        }
        let Some((earlier, conflict)) = worst else { return false };
        let race = Race { earlier: earlier.clone(), later: later.clone(), conflict };
        if !race.is_held(commands) {
            race.report(out);
        } else if self.undecided.len() < MOST_UNDECIDED {
            self.undecided.push(race);
        }
        true
    }

    /// Keeps an access for those that come later.
    pub(super) fn record(&mut self, access: Access, commands: &Commands, objects: &Objects) {
        let is_in_order = commands.is_in_order(access.by.queue);
        let list = self.accesses.entry(access.space, objects);
        list.retain(|it| {
            let is_replaced = is_in_order && it.by.queue == access.by.queue && access.repeats(it);
            !is_replaced && commands.is_pending(it.by.command)
        });
        if list.len() == MOST_ACCESSES {
            list.drain(..MOST_ACCESSES / 2);
        }
        list.push(access);
    }

    /// A user event has been set. If one command has ended while the other was held, they are in order.
    pub(super) fn decide(&mut self, commands: &Commands, out: &mut Reporter) {
        self.undecided.retain(|race| {
            [&race.earlier, &race.later].iter().all(|it| commands.is_pending(it.by.command))
        });
        for race in self.undecided.extract_if(.., |race| !race.is_held(commands)) {
            race.report(out);
        }
    }
}

impl Race {
    fn is_held(&self, commands: &Commands) -> bool {
        [&self.earlier, &self.later].iter().any(|it| commands.is_held(it.by.command))
    }

    fn report(self, out: &mut Reporter) {
        let Self { earlier, later, conflict } = &self;
        let is_host = later.space == Space::Host;
        let (id, title) = match is_host {
            true => ("host-memory-in-use", "a command uses the host memory of a pending transfer"),
            false => ("unordered-access", "two commands use the same memory in no fixed order"),
        };
        // Results that nobody wants are often read into one place.
        let is_scratch = is_host && [earlier.mode, later.mode] == [Mode::Write; 2];
        let severity = if is_scratch { Severity::Warning } else { conflict.severity };
        out.add(severity, title, [&later.by, &earlier.by], |scope| {
            let message = format!(
                "{} on {}, and nothing orders it after {} on {}",
                later.describe(),
                later.by.queue,
                earlier.by,
                earlier.by.queue
            );
            let finding = Finding::new(id, message).notes(self.notes()).fix(self.fix());
            Finding {
                related: vec![earlier.by.related(earlier.describe(), scope.symbols)],
                ..finding
            }
        });
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let Self { earlier, later, conflict } = self;
        let queue = later.by.queue;
        let place = match later.space {
            Space::Object(root) if !(earlier.is_argument() || later.is_argument()) => Some(
                format!("the first byte that both touch is at offset {} of {root}", conflict.byte),
            ),
            Space::Object(root) if earlier.object != later.object => Some(format!(
                "{} and {} have bytes of {root} in common",
                later.memory(),
                earlier.memory()
            )),
            _ => None,
        };
        let order =
            (queue == earlier.by.queue).then(|| format!("{queue} runs its commands out of order"));
        place.into_iter().chain(order).chain(conflict.doubts.iter().cloned())
    }

    fn fix(&self) -> String {
        let (earlier, queue) = (&self.earlier.by, self.earlier.by.queue);
        let event =
            earlier.event.map_or(format!("an event of {earlier}"), |event| event.to_string());
        let other = match queue == self.later.by.queue {
            true => "enqueue a barrier between them".to_owned(),
            false => format!("call clFinish on {queue} first"),
        };
        format!("put {event} in this command's wait list, or {other}")
    }
}
