//! What holds up each thread that waits: `stalled-wait`, and the same for a program that is ended.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use clscope_protocol::Id;
use clscope_protocol::ordering::{WaitBegan, WaitStep};
use clscope_protocol::programs::Caller;
use clscope_report::{Related, Severity};
use clscope_spec::function::Function;
use foldhash::HashMap;

use super::command::{Commands, Enqueued, Launch, place_notes, related};
use super::happens_before::Command;
use super::progress::{self, Steps};
use crate::finding::{Finding, Findings};
use crate::model::Process;
use crate::observer::Scope;
use crate::symbols::Stack;

/// How long a wait may last before its cause is told.
const PATIENCE: Duration = Duration::from_secs(5);

struct Wait {
    began: WaitBegan,
    stack: Stack,
    since: Instant,
    /// The commands from this one on were enqueued during it, by other threads.
    horizon: Command,
    /// When its cause is to be told, unless it has been.
    due: Cell<Option<Instant>>,
    steps: Steps,
}

#[derive(Default)]
pub(super) struct Waits {
    /// By thread, innermost last: a callback may wait inside a wait.
    by_thread: BTreeMap<u32, Vec<Wait>>,
    /// For each queue, the first command that has not been flushed.
    flushed: HashMap<Id, Command>,
    /// The events whose callbacks are not known to have been called.
    callbacks: BTreeMap<Id, Stack>,
}

enum Cause<'a> {
    /// Nothing is under way that would set it. The command names it, unless the wait itself does.
    UserEvent(Id, Option<&'a Enqueued>),
    /// `callback` is on the way from that command to the wait, with the user event that it may set.
    Unflushed { command: &'a Enqueued, callback: Option<(Id, &'a Stack)> },
    /// The driver has been given all these. `then` is a user event that their callback may set.
    /// They have held up the wait for at least `time`.
    Work { commands: Vec<&'a Enqueued>, then: Option<Id>, time: Duration },
}

/// A cause in words.
struct Explanation {
    reason: String,
    related: Vec<Related>,
    fix: Option<String>,
}

impl Waits {
    pub(super) fn begin(&mut self, began: WaitBegan, commands: &Commands, process: &Process) {
        // Of a blocking call, only its own queue is flushed.
        let listed = began.events.iter().filter(|_| began.function == Function::WaitForEvents);
        let queues =
            listed.filter_map(|&event| Some(commands.get(commands.command_of(event)?)?.queue));
        for queue in queues.chain(began.queue) {
            self.flush(queue, commands, process);
        }
        let (stack, horizon) = (process.sites(&began.stack), commands.next());
        let waits = self.by_thread.entry(began.thread).or_default();
        let since = Instant::now();
        let due = Cell::new(Some(since + PATIENCE));
        waits.push(Wait { began, stack, since, horizon, due, steps: Steps::default() });
    }

    pub(super) fn step(&mut self, WaitStep { thread, launch }: WaitStep) {
        if let Some(wait) = self.by_thread.get_mut(&thread).and_then(|waits| waits.last_mut()) {
            wait.steps.advance(launch);
        }
    }

    pub(super) fn end(&mut self, thread: u32) {
        if self
            .by_thread
            .get_mut(&thread)
            .is_some_and(|waits| waits.pop().is_some() && waits.is_empty())
        {
            self.by_thread.remove(&thread);
        }
    }

    pub(super) fn flush(&mut self, queue: Id, commands: &Commands, process: &Process) {
        process.objects.prune(&mut self.flushed);
        self.flushed.insert(queue, commands.next());
    }

    pub(super) fn add_callback(&mut self, event: Id, stack: Stack) {
        self.callbacks.insert(event, stack);
    }

    pub(super) fn remove_callback(&mut self, event: Id) {
        self.callbacks.remove(&event);
    }

    /// The events whose callbacks may have been called since the program's last call.
    pub(super) fn callbacks(&self) -> impl Iterator<Item = Id> {
        self.callbacks.keys().copied()
    }

    fn all(&self) -> impl Iterator<Item = &Wait> {
        self.by_thread.values().filter_map(|waits| waits.last())
    }

    /// Tells what holds up each long wait, or each wait at all if the time `is_up`.
    pub(super) fn report(
        &self,
        is_up: bool,
        commands: &Commands,
        scope: Scope,
        findings: &mut Findings,
    ) {
        let now = Instant::now();
        let is_old =
            |wait: &Wait| wait.due.get().is_some() && (is_up || wait.since + PATIENCE <= now);
        if !self.all().any(is_old) {
            return;
        }
        let causes = Vec::from_iter(self.all().map(|wait| (wait, self.cause(wait, commands))));
        // A thread that waits for real work may go on to set the event, or to flush the queue.
        let is_busy =
            causes.iter().any(|(_, cause)| matches!(cause, Cause::Work { then: None, .. }));
        for (wait, cause) in causes.into_iter().filter(|(wait, _)| is_old(wait)) {
            if is_busy || matches!(cause, Cause::Work { .. }) {
                wait.due.set(Some(now + PATIENCE));
                continue;
            }
            if !is_up && wait.due.get() > Some(now) {
                continue;
            }
            wait.due.set(None);
            let Explanation { reason, related, fix } = cause.explain(scope);
            let function = wait.began.function;
            let finding = Finding::new("stalled-wait", reason)
                .severity(Severity::Warning)
                .notes(place_notes(&related));
            let finding = Finding {
                call: Some(function),
                related,
                fix,
                ..finding.title(format!("{} is stalled", function.name())).notes([wait.duration()])
            };
            findings.add(scope.symbols.place(finding, &wait.stack));
        }
    }

    /// Adds its cause to the finding about a thread that was ended in this call.
    pub(super) fn explain(
        &self,
        caller: &Caller,
        finding: &mut Finding,
        commands: &Commands,
        scope: Scope,
    ) {
        let is_same = |wait: &&Wait| {
            wait.began.function == caller.function && wait.began.stack.starts_with(&caller.stack)
        };
        // Threads that wait at one place have one finding, which gets the causes of all.
        let waits = Vec::from_iter(self.all().filter(is_same));
        for wait in waits.iter().rev() {
            let Explanation { reason, related, fix } = self.cause(wait, commands).explain(scope);
            if !finding.notes.contains(&reason) {
                finding.notes.push(reason);
                finding.notes.extend(place_notes(&related));
                finding.notes.push(wait.duration());
                finding.related.extend(related);
                finding.fix = finding.fix.take().or(fix);
            }
        }
    }

    fn cause<'a>(&'a self, wait: &Wait, commands: &'a Commands) -> Cause<'a> {
        let WaitBegan { function, queue, ref events, .. } = wait.began;
        let get = |command| commands.get(command).map(Rc::as_ref);
        let mut awaited = Vec::from_iter(events.iter().filter_map(|&it| commands.command_of(it)));
        if let Some(queue) = queue {
            let earlier = commands.pending_on(queue).filter(|&it| it < wait.horizon);
            match function == Function::Finish || commands.is_in_order(queue) {
                true => awaited.extend(earlier),
                false => awaited.extend(commands.barrier(queue).filter(|&it| it < wait.horizon)),
            }
        }
        let upstream = commands.upstream(awaited);
        let named =
            events.iter().find(|&&event| commands.is_unset(event)).map(|&event| (event, None));
        let unflushed = |list: &[Command]| {
            let mut all = list.iter().filter_map(|&it| get(it));
            all.find(|it| self.flushed.get(&it.queue).is_none_or(|&first| first <= it.command))
        };
        let work = |mut list: Vec<Command>, then| {
            let time = wait.steps.narrow(&mut list, commands).unwrap_or(wait.since.elapsed());
            Cause::Work { commands: list.into_iter().filter_map(get).collect(), then, time }
        };
        let Some((event, by)) = named.or(upstream.user_events.first().copied()) else {
            return match unflushed(&upstream.commands) {
                Some(command) => Cause::Unflushed { command, callback: None },
                None => work(upstream.commands, None),
            };
        };
        let callbacks = self
            .callbacks
            .iter()
            .filter_map(|(&it, stack)| Some((commands.command_of(it)?, stack)));
        let callbacks =
            Vec::from_iter(callbacks.filter(|&(command, _)| !commands.is_held(command)));
        let Some(&(_, callback)) = callbacks.last() else {
            return Cause::UserEvent(event, by.and_then(get));
        };
        let before = commands.upstream(callbacks.iter().map(|it| it.0)).commands;
        match unflushed(&before) {
            Some(command) => Cause::Unflushed { command, callback: Some((event, callback)) },
            None => work(before, Some(event)),
        }
    }
}

impl Wait {
    fn duration(&self) -> String {
        format!("the wait had lasted {:.1} s", self.since.elapsed().as_secs_f64())
    }
}

impl Cause<'_> {
    fn explain(self, scope: Scope) -> Explanation {
        let made = |event: Id| {
            let stack = &scope.process.objects.by_id(event)?.made.stack;
            Some(related(format!("{event} is made"), stack, scope.symbols))
        };
        let enqueued = |it: &Enqueued| it.related(format!("{it} is enqueued"), scope.symbols);
        match self {
            Self::UserEvent(event, by) => Explanation {
                reason: match by {
                    Some(by) => format!(
                        "it waits for {by} on {}, which waits for user event {event}, which has not been set",
                        by.queue
                    ),
                    None => format!("it waits for user event {event}, which has not been set"),
                },
                related: made(event).into_iter().chain(by.map(enqueued)).collect(),
                fix: Some(format!(
                    "call clSetUserEventStatus on {event} before this wait, or from another thread"
                )),
            },
            Self::Unflushed { command, callback } => {
                let queue = command.queue;
                let link = by_callback(callback.map(|it| it.0));
                let places = callback.into_iter().flat_map(|(event, stack)| {
                    made(event).into_iter().chain([related(
                        "the callback is given".to_owned(),
                        stack,
                        scope.symbols,
                    )])
                });
                Explanation {
                    reason: format!(
                        "it waits for {link}{command} on {queue}, which was never flushed and so need not start"
                    ),
                    related: places.chain([enqueued(command)]).collect(),
                    fix: Some(format!("call clFlush on {queue} before this wait")),
                }
            }
            Self::Work { commands, then, time } => {
                let (work, launches) = describe_work(&commands, then.is_none().then_some(time));
                let places = launches.into_iter().map(enqueued);
                Explanation {
                    reason: format!("it waits for {}{work}", by_callback(then)),
                    related: then.and_then(made).into_iter().chain(places).collect(),
                    fix: None,
                }
            }
        }
    }
}

/// The part of a chain that leads from a wait to a callback's command, if it goes by a user event.
fn by_callback(event: Option<Id>) -> String {
    event.map_or(String::new(), |event| {
        format!(
            "user event {event}, which has not been set; a callback that might set it waits for "
        )
    })
}

/// Says what the driver is busy with, and gives the launches that this names. There is an `awaited`
/// time if the wait would have gone on once these commands had ended.
fn describe_work<'a>(
    commands: &[&'a Enqueued],
    awaited: Option<Duration>,
) -> (String, Vec<&'a Enqueued>) {
    if let Some((launch, time)) = progress::running(commands) {
        return (
            format!("{launch}, which had been running for {:.1} s", time.as_secs_f64()),
            vec![launch],
        );
    }
    let mut launches: Vec<&Enqueued> = Vec::new();
    for command in commands.iter().filter(|it| it.kernel.is_some()) {
        let is_new = launches.len() < 2 && launches.iter().all(|it| it.kernel != command.kernel);
        if is_new && !matches!(command.progress.get(), Launch::Ended(_)) {
            launches.push(command);
        }
    }
    let count = commands.iter().filter(|it| it.kernel.is_some()).count();
    let text = match (&launches[..], awaited.map(|time| time.as_secs_f64())) {
        ([], _) => "the driver, and not for a kernel".to_owned(),
        ([only], Some(seconds)) if count == 1 => {
            format!("{only}, which had been running for at least {seconds:.1} s")
        }
        ([only], Some(seconds)) => format!(
            "one of {count} launches of {only}, which together had been running for at least {seconds:.1} s"
        ),
        _ => {
            launches.clear();
            "kernels that may have ended or not; --time-limit tells which is running".to_owned()
        }
    };
    (text, launches)
}
