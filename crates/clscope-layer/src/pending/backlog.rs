//! The pending commands of one queue. Sweeping them costs a constant for each, on average.

use std::collections::VecDeque;

/// How much of a backlog a sweep looks at.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    /// Up to this rank, which `clFinish` vouches for.
    Before(u64),
    /// Up to the first command that has not ended, so that a long backlog costs no more.
    Front,
    All,
}

pub(super) struct Backlog<T> {
    /// Oldest first, each with its rank among the commands of all queues.
    commands: VecDeque<(u64, T)>,
    /// How many of them the last full sweep has left.
    left: usize,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Self { commands: VecDeque::new(), left: 0 }
    }
}

impl<T> Backlog<T> {
    /// Adds a command, and returns whether a full sweep is due. That takes `batch` new ones or more.
    pub(super) fn push(&mut self, rank: u64, command: T, batch: usize) -> bool {
        self.commands.push_back((rank, command));
        self.commands.len() >= 2 * self.left + batch
    }

    pub(super) fn append(&mut self, newer: Self) {
        self.commands.extend(newer.commands);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    pub(super) fn take_ended(&mut self, extent: Extent, has_ended: impl Fn(&T) -> bool) -> Vec<T> {
        let commands = self.commands.iter();
        let count = match extent {
            Extent::Before(first) => commands.take_while(|(rank, _)| *rank < first).count(),
            Extent::Front => commands.take_while(|(_, command)| has_ended(command)).count(),
            Extent::All => {
                let (ended, left): (Vec<_>, Vec<_>) =
                    self.commands.drain(..).partition(|(_, command)| has_ended(command));
                self.left = left.len();
                self.commands.extend(left);
                return ended.into_iter().map(|(_, command)| command).collect();
            }
        };
        self.left = self.left.saturating_sub(count);
        self.commands.drain(..count).map(|(_, command)| command).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::{Backlog, Extent};

    #[test]
    fn each_extent_takes_its_own_commands() {
        let mut backlog = Backlog::default();
        (0..8).for_each(|rank| _ = backlog.push(rank, rank, 64));
        assert_eq!(backlog.take_ended(Extent::Before(2), |_| false), [0, 1]);
        assert_eq!(backlog.take_ended(Extent::Front, |&it| it != 4), [2, 3]);
        assert_eq!(backlog.take_ended(Extent::All, |&it| it != 4), [5, 6, 7]);
        assert!(!backlog.is_empty());
    }

    #[test]
    fn commands_that_never_end_are_looked_at_a_few_times_each() {
        let (mut backlog, looks) = (Backlog::default(), Cell::new(0));
        let has_ended = |_: &()| {
            looks.set(looks.get() + 1);
            false
        };
        for rank in 0..10_000 {
            let extent = if backlog.push(rank, (), 64) { Extent::All } else { Extent::Front };
            backlog.take_ended(extent, has_ended);
        }
        assert!((10_000..30_000).contains(&looks.get()), "{looks:?}");
    }
}
