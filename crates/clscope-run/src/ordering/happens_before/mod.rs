//! Which commands must end before which others begin, by what the program has established.
//!
//! It holds only the commands that the program does not know to have ended. One that has ended comes
//! before all that are enqueued later, on any thread: the host's own locks cannot be seen, so what
//! one thread has learnt counts for all. Where a limit is reached, the answer is "ordered".

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use clscope_protocol::Id;
use foldhash::{HashMap, HashSet};

/// A command is taken to have ended once so many others have been enqueued after it.
const WINDOW: usize = 1 << 13;
/// How many commands a question about two of them may visit.
const MOST_STEPS: usize = 1 << 10;

/// A command, by its rank in the process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Command(u64);

/// What a command means to the others on a queue that is out of order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing.
    Work,
    /// Without a wait list, it follows all before it.
    Marker,
    /// Like a marker, and all after it follow it.
    Barrier,
}

struct Node<T> {
    queue: Id,
    /// It comes after all earlier commands of its queue.
    follows_queue: bool,
    after: Vec<Command>,
    /// The user events that it waits for, and that had not been set when it was enqueued.
    user_events: Vec<Id>,
    event: Option<Id>,
    data: T,
}

/// Each list is in rising order, and starts with a pending command.
#[derive(Default)]
struct Queue {
    is_out_of_order: bool,
    is_released: bool,
    commands: VecDeque<Command>,
    /// Those that wait for something besides the queue's order. A search skips the others.
    waiters: VecDeque<Command>,
    barrier: Option<Command>,
}

/// The relation, with a `T` for each pending command.
pub(super) struct HappensBefore<T> {
    /// The rank of the window's first entry.
    first: u64,
    window: VecDeque<Option<Node<T>>>,
    queues: HashMap<Id, Queue>,
    events: HashMap<Id, Command>,
    unset: HashSet<Id>,
    /// The unset user events of commands that have left the window, each with such a command's queue.
    forgotten: HashMap<Id, Id>,
}

impl<T> Default for HappensBefore<T> {
    fn default() -> Self {
        let (window, queues, events, unset, forgotten) = Default::default();
        Self { first: 0, window, queues, events, unset, forgotten }
    }
}

impl<T> HappensBefore<T> {
    /// A queue that has never been added is in order.
    pub(super) fn set_out_of_order(&mut self, queue: Id) {
        self.queues.entry(queue).or_default().is_out_of_order = true;
    }

    pub(super) fn is_in_order(&self, queue: Id) -> bool {
        self.queues.get(&queue).is_none_or(|queue| !queue.is_out_of_order)
    }

    /// Its pending commands stay so.
    pub(super) fn release_queue(&mut self, id: Id) {
        if let Some(queue) = self.queues.get_mut(&id) {
            queue.is_released = true;
            self.tidy(id);
        }
    }

    pub(super) fn add_user_event(&mut self, event: Id) {
        self.unset.insert(event);
    }

    pub(super) fn set_user_event(&mut self, event: Id) {
        self.unset.remove(&event);
        self.forgotten.remove(&event);
    }

    /// Nothing can wait for it from now on, so it is kept only for the commands that do already.
    pub(super) fn release_user_event(&mut self, event: Id) {
        let mut pending = self.window.iter().flatten();
        if !(self.forgotten.contains_key(&event)
            || pending.any(|it| it.user_events.contains(&event)))
        {
            self.unset.remove(&event);
        }
    }

    pub(super) fn is_unset(&self, event: Id) -> bool {
        self.unset.contains(&event)
    }

    /// The command that the next one to be enqueued will be.
    pub(super) fn next(&self) -> Command {
        Command(self.first + self.window.len() as u64)
    }

    pub(super) fn enqueue(
        &mut self,
        id: Id,
        kind: Kind,
        wait_list: &[Id],
        event: Option<Id>,
        data: T,
    ) -> Command {
        if self.window.len() == WINDOW {
            self.remove(Command(self.first));
        }
        let command = self.next();
        let mut after = Vec::from_iter(wait_list.iter().filter_map(|&it| self.command_of(it)));
        let user_events = Vec::from_iter(wait_list.iter().copied().filter(|&it| self.is_unset(it)));
        let queue = self.queues.entry(id).or_default();
        let follows_queue = !queue.is_out_of_order || (kind != Kind::Work && wait_list.is_empty());
        after.extend(queue.barrier.filter(|_| !follows_queue));
        if kind == Kind::Barrier {
            queue.barrier = Some(command);
        }
        queue.commands.push_back(command);
        if !(after.is_empty() && user_events.is_empty()) {
            queue.waiters.push_back(command);
        }
        self.events.extend(event.map(|event| (event, command)));
        self.window.push_back(Some(Node {
            queue: id,
            follows_queue,
            after,
            user_events,
            event,
            data,
        }));
        command
    }

    /// An event's command, while it is pending.
    pub(super) fn command_of(&self, event: Id) -> Option<Command> {
        self.events.get(&event).copied()
    }

    /// A command's data, while it is pending.
    pub(super) fn get(&self, command: Command) -> Option<&T> {
        self.node(command).map(|node| &node.data)
    }

    pub(super) fn is_pending(&self, command: Command) -> bool {
        self.node(command).is_some()
    }

    /// The pending commands of a queue, oldest first.
    pub(super) fn pending_on(&self, queue: Id) -> impl Iterator<Item = Command> {
        let listed = self.queues.get(&queue).into_iter().flat_map(|queue| &queue.commands);
        listed.copied().filter(|&command| self.is_pending(command))
    }

    /// A queue's latest barrier, while it is pending.
    pub(super) fn barrier(&self, queue: Id) -> Option<Command> {
        self.queues.get(&queue)?.barrier
    }

    fn node(&self, command: Command) -> Option<&Node<T>> {
        self.window.get(command.0.checked_sub(self.first)? as usize)?.as_ref()
    }

    /// The program has learnt that a command has ended, and so all those before it.
    pub(super) fn end(&mut self, command: Command) {
        let mut open = Vec::new();
        let mut next = Some(command);
        while let Some(command) = next {
            if let Some(mut node) = self.remove(command) {
                open.append(&mut node.after);
                while let Some(earlier) = self.first_on(node.queue)
                    && node.follows_queue
                    && earlier < command
                {
                    open.extend(self.remove(earlier).into_iter().flat_map(|node| node.after));
                }
            }
            next = open.pop();
        }
    }

    /// The program has learnt that all the commands of a queue have ended.
    pub(super) fn finish(&mut self, queue: Id) {
        while let Some(command) = self.first_on(queue) {
            self.end(command);
        }
    }

    fn first_on(&self, queue: Id) -> Option<Command> {
        self.queues.get(&queue)?.commands.front().copied()
    }

    fn remove(&mut self, command: Command) -> Option<Node<T>> {
        let node = self.window.get_mut(command.0.checked_sub(self.first)? as usize)?.take()?;
        while let Some(None) = self.window.front() {
            self.window.pop_front();
            self.first += 1;
        }
        node.event.and_then(|event| self.events.remove(&event));
        let unset = node.user_events.iter().filter(|event| self.unset.contains(event));
        self.forgotten.extend(unset.map(|&event| (event, node.queue)));
        self.tidy(node.queue);
        Some(node)
    }

    fn tidy(&mut self, id: Id) {
        let Self { first, window, queues, .. } = self;
        let Some(queue) = queues.get_mut(&id) else { return };
        let has_ended = |command: &Command| {
            command.0 < *first || window[(command.0 - *first) as usize].is_none()
        };
        for list in [&mut queue.commands, &mut queue.waiters] {
            while list.front().is_some_and(has_ended) {
                list.pop_front();
            }
        }
        queue.barrier.take_if(|barrier| has_ended(barrier));
        if queue.is_released && queue.commands.is_empty() {
            queues.remove(&id);
        }
    }

    /// Whether a command must end before a later one begins.
    pub(super) fn precedes(&mut self, earlier: Command, later: Command) -> bool {
        let (Some(target), Some(start)) = (self.node(earlier), self.node(later)) else {
            return true;
        };
        let (queue, own_queue) = (target.queue, start.queue);
        let mut steps = 0;
        let is_found = self.search(later, earlier, |command, node, with_queue| {
            steps += 1;
            command == earlier || (with_queue && node.queue == queue)
        });
        // The next search from this queue then stops here, however long the way has been.
        if is_found == Some(true)
            && steps > 2
            && let Some(Some(node)) = self.window.get_mut((later.0 - self.first) as usize)
            && let Some(Queue { waiters, .. }) = self.queues.get_mut(&own_queue)
        {
            node.after.push(earlier);
            if waiters.back() < Some(&later) {
                waiters.push_back(later);
            }
        }
        is_found.unwrap_or(true)
    }

    /// Whether a command may be unable to begin until the program sets a user event. What the program
    /// learns meanwhile comes before it too.
    pub(super) fn is_held(&self, command: Command) -> bool {
        let is_holding =
            |_, node: &Node<T>, _| node.user_events.iter().any(|&it| self.is_unset(it));
        !self.unset.is_empty()
            && (!self.forgotten.is_empty()
                || self.search(command, Command(0), is_holding) != Some(false))
    }

    /// Visits a command and those waiters before it that are not below `floor`, until one is wanted.
    /// The test is told whether all that precede that one on its queue come before `start` too.
    /// Returns none if it gives up.
    fn search(
        &self,
        start: Command,
        floor: Command,
        mut is_wanted: impl FnMut(Command, &Node<T>, bool) -> bool,
    ) -> Option<bool> {
        let (mut open, mut seen) = (Vec::new(), HashSet::default());
        let mut next = Some((start, false));
        for _ in 0..MOST_STEPS {
            let Some((command, with_queue)) = next else { return Some(false) };
            let node = self.node(command);
            let with_queue = with_queue || node.is_some_and(|node| node.follows_queue);
            if node.is_some_and(|node| is_wanted(command, node, with_queue)) {
                return Some(true);
            }
            if let Some(node) = node {
                let previous =
                    with_queue.then(|| self.waiter_before(node.queue, command)).flatten();
                let edges = node.after.iter().map(|&it| (it, false));
                let earlier = previous.map(|it| (it, true)).into_iter().chain(edges);
                open.extend(earlier.filter(|&step| step.0 >= floor && seen.insert(step)));
            }
            next = open.pop();
        }
        None
    }

    fn waiter_before(&self, queue: Id, command: Command) -> Option<Command> {
        let waiters = &self.queues.get(&queue)?.waiters;
        let earlier = waiters.range(..waiters.partition_point(|&it| it < command));
        earlier.rev().copied().find(|&it| self.is_pending(it))
    }

    /// All that must happen before these commands have ended.
    pub(super) fn upstream(&self, commands: impl IntoIterator<Item = Command>) -> Upstream {
        let mut wanted: HashSet<_> = commands.into_iter().collect();
        let (mut whole_queues, mut upstream) = (HashSet::default(), Upstream::default());
        // Backwards, since a command follows only earlier ones.
        for command in (self.first..self.next().0).rev().map(Command) {
            let Some(node) = self.node(command) else { continue };
            if wanted.contains(&command) || whole_queues.contains(&node.queue) {
                wanted.extend(&node.after);
                whole_queues.extend(node.follows_queue.then_some(node.queue));
                let unset = node.user_events.iter().filter(|&&event| self.is_unset(event));
                upstream.user_events.extend(unset.map(|&event| (event, Some(command))));
                upstream.commands.push(command);
            }
        }
        let forgotten = self.forgotten.iter().filter(|(_, queue)| whole_queues.contains(queue));
        upstream.user_events.extend(forgotten.map(|(&event, _)| (event, None)));
        upstream.commands.reverse();
        upstream.user_events.reverse();
        upstream
    }
}

/// What some commands wait for, oldest first.
#[derive(Default)]
pub(super) struct Upstream {
    /// With those commands themselves.
    pub(super) commands: Vec<Command>,
    /// Those that are unset, each with the command that names it unless that has left the window.
    pub(super) user_events: Vec<(Id, Option<Command>)>,
}
