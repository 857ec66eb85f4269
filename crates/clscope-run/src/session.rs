//! The supervisor's loop: it reads the rings, serves threads that stop, and tells the observers.

use std::collections::BTreeMap;
use std::fs::File;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{io, mem};

use clscope_protocol::{Record, Reply, Request, Settings, ThreadRing};
use clscope_spec::text::printable;

use crate::dispatcher::Dispatcher;
use crate::driver::Driver;
use crate::ending::{self, Ending};
use crate::finding::Findings;
use crate::interim::InterimReports;
use crate::model::Process;
use crate::observer::{Observer, Scope};
use crate::program::{self, Folder, Program, Survivor};
use crate::report::Report;
use crate::rings::Rings;
use crate::symbols::{Symbols, file_name};
use crate::{crashes, unseen};

/// With so many words waiting, a thread would fill its ring while we slept.
const BUSY: usize = ThreadRing::BYTES / 64;
/// A thread that begins to launch as fast as it can takes about so long to fill its ring.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);
/// How often to look whether a daemon has ended.
const DAEMON_INTERVAL: Duration = Duration::from_millis(50);
const TICK: Duration = Duration::from_secs(1);
/// How long a process that the program has left behind may take to show that it is a daemon.
const GRACE: Duration = Duration::from_secs(2);

/// How a run went.
pub struct Finished {
    /// How the program ended.
    pub status: ExitStatus,
    /// What was seen.
    pub report: Report,
    /// The outputs that could not be written in full.
    pub write_errors: Vec<io::Error>,
}

pub(crate) struct Session<'a> {
    folder: Folder,
    settings: Settings,
    rings: Rings,
    dispatcher: Dispatcher,
    report: Report,
    last_tick: Instant,
    last_turn: Instant,
    interim: Option<InterimReports<'a>>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        folder: Folder,
        settings: Settings,
        observers: Vec<Box<dyn Observer>>,
        symbols: Symbols,
        findings: Findings,
    ) -> Self {
        let dispatcher = Dispatcher { processes: BTreeMap::new(), observers, symbols, findings };
        Self {
            folder,
            rings: Rings::new(settings.clock),
            settings,
            dispatcher,
            report: Report::default(),
            last_tick: Instant::now(),
            last_turn: Instant::now(),
            interim: None,
        }
    }

    pub(crate) fn reporting_to(self, interim: Option<InterimReports<'a>>) -> Self {
        Self { interim, ..self }
    }

    /// Serves the program and its descendants until it has ended, and so has any daemon of its
    /// that uses OpenCL.
    pub(crate) fn supervise(&mut self, program: &mut Program) -> io::Result<ExitStatus> {
        let status = loop {
            let sleep = self.take_turn();
            if let Some(status) = program.wait(&self.folder.inbox.descriptors(), sleep)? {
                break status;
            }
        };
        if program.is_in_foreground() && status.code().is_some() && !program.has_timed_out() {
            self.follow_daemons(program);
        }
        Ok(status)
    }

    /// Serves a thread if one is waiting, and reads the rings. Returns how long we may sleep.
    fn take_turn(&mut self) -> Duration {
        if let Some((request, stream)) = self.folder.inbox.take() {
            // This fails only if the thread has gone, and then it needs nothing.
            let _ = self.serve(request, stream);
        }
        let arrived = self.read_rings();
        if self.last_tick.elapsed() >= TICK {
            self.last_tick = Instant::now();
            self.dispatcher.tick();
        }
        self.report_so_far();
        // Each wake-up may take a core from a CPU driver, so we sleep until there is enough to do.
        let since = mem::replace(&mut self.last_turn, Instant::now()).elapsed();
        match arrived {
            0 => LONGEST_SLEEP,
            1..BUSY => (since * BUSY as u32 / arrived as u32).min(LONGEST_SLEEP),
            _ => Duration::ZERO,
        }
    }

    fn report_so_far(&mut self) {
        let Some(interim) = self.interim.as_mut().filter(|it| it.is_due()) else { return };
        let mut report = self.report.in_progress();
        self.rings.iter().for_each(|ring| report.add_counters(ring));
        self.dispatcher.observers.iter_mut().for_each(|observer| observer.summarize(&mut report));
        self.dispatcher.findings.add_to(&mut report);
        interim.hand_over(&report);
    }

    fn follow_daemons(&mut self, program: &mut Program) {
        let (start, mut is_announced) = (Instant::now(), false);
        loop {
            let survivors = program.survivors();
            let is_in_grace = start.elapsed() < GRACE;
            let may_begin = |it: &Survivor| {
                !self.has_greeted(it.pid) && (it.has_loader || !self.report.is_attached())
            };
            match survivors.iter().find(|it| it.is_daemon && it.has_loader) {
                Some(daemon) if !is_in_grace && !is_announced => {
                    let (name, pid) =
                        (printable(&file_name(&daemon.program)).into_owned(), daemon.pid);
                    anstream::eprintln!(
                        "clscope: following the daemon {name} (pid {pid}) until it ends; Ctrl-C stops clscope alone"
                    );
                    is_announced = true;
                }
                Some(_) => {}
                None if is_in_grace && survivors.iter().any(may_begin) => {}
                None => return,
            }
            let next_look = Instant::now() + DAEMON_INTERVAL;
            while Instant::now() < next_look {
                let sleep = self.take_turn();
                if program.linger(&self.folder.inbox.descriptors(), sleep) {
                    return;
                }
            }
        }
    }

    fn has_greeted(&self, pid: u32) -> bool {
        self.dispatcher.processes.values().any(|process| process.pid == pid)
    }

    fn read_rings(&mut self) -> usize {
        let dispatcher = &mut self.dispatcher;
        let absent = Driver::default();
        let arrived =
            self.rings.read(|process, record| dispatcher.deliver(process, record, &absent));
        dispatcher.observers.iter_mut().for_each(|observer| observer.pause());
        arrived
    }

    fn serve(&mut self, request: Request, stream: UnixStream) -> io::Result<()> {
        let peer = program::peer(&stream);
        if let Request::Drain = request {
            // The thread fills its ring again while we work through what it held.
            self.rings.make_room();
        } else {
            self.read_rings();
        }
        let driver = Driver::through(stream);
        let reply = match request {
            Request::Hello { pid, program, loader } => {
                self.welcome(peer.unwrap_or(pid), program, loader.map(Into::into))
            }
            Request::Settings => Reply::Settings(self.settings.clone()),
            Request::Ring { process } => match self.open_ring(process) {
                Some(file) => return driver.dismiss_with(&file),
                None => Reply::Done,
            },
            Request::Counters => return driver.dismiss_with(self.folder.counters()),
            Request::Drain => Reply::Done,
            Request::Record { process, record } => {
                if let Some(record) = Record::decode(&record) {
                    self.dispatcher.deliver(process, record, &driver);
                }
                Reply::Done
            }
            Request::Question { process, question } => {
                self.dispatcher.ask(process, &question, &driver).map_or(Reply::Done, Reply::Answer)
            }
        };
        driver.dismiss(&reply);
        Ok(())
    }

    fn welcome(&mut self, pid: u32, program: PathBuf, loader: Option<PathBuf>) -> Reply {
        // A script may run thousands of programs in turn, and each holds a ring or more. A process
        // that greets us twice has replaced its program.
        let is_over = |process: &&Process| process.pid == pid || !program::exists(process.pid);
        let over = self.dispatcher.processes.values().filter(is_over);
        let over: Vec<_> = over.map(|process| process.number).collect();
        self.read_rings();
        for number in over {
            self.retire(number, Ending::Vanished);
        }
        let number = self.report.add_process(pid, &program, loader.as_deref());
        self.dispatcher.processes.insert(number, Process::new(number, pid, program, loader));
        Reply::Welcome { process: number }
    }

    fn open_ring(&mut self, process: u32) -> Option<File> {
        let Dispatcher { processes, findings, .. } = &mut self.dispatcher;
        match program::create_ring() {
            Ok((file, ring)) => {
                self.rings.add(process, ring);
                Some(file)
            }
            Err(reason) => {
                processes.get_mut(&process)?.lose_sight(&reason, findings);
                None
            }
        }
    }

    fn retire(&mut self, number: u32, ending: Ending) {
        let Dispatcher { processes, observers, symbols, findings } = &mut self.dispatcher;
        let Some(mut process) = processes.remove(&number) else { return };
        let rings = self.rings.remove(number);
        if let Some(error) = rings.iter().find_map(|ring| ring.lost_contact()) {
            let name = file_name(&process.program);
            process.lose_sight(
                &format!("{name} (pid {}) could not reach clscope: {error}", process.pid),
                findings,
            );
        }
        let ending = ending.with(process.exit);
        self.report.vanished += usize::from(ending == Ending::Vanished);
        let scope = Scope { process: &process, driver: &Driver::default(), symbols };
        for ring in &rings {
            self.report.add_counters(ring);
        }
        for finding in crashes::findings(ending, &rings, observers, scope) {
            findings.add(finding);
        }
        for observer in observers {
            observer.process_ended(ending, scope, findings);
        }
    }

    pub(crate) fn finish(mut self, program: &Program, status: ExitStatus) -> Finished {
        let ending = |process: &Process| match process.pid {
            pid if program.was_timed_out(pid) => Ending::TimedOut,
            pid if pid == program.pid() => Ending::of_status(status),
            pid if program::exists(pid) => Ending::StillRunning,
            _ => Ending::Vanished,
        };
        let processes = self.dispatcher.processes.values();
        let endings: Vec<_> = processes.map(|process| (process.number, ending(process))).collect();
        let may_have_survivors = program.is_in_foreground() && !program.has_timed_out();
        let survivors = if may_have_survivors { program.survivors() } else { Vec::new() };
        for survivor in survivors.iter().filter(|it| it.has_loader) {
            if !self.has_greeted(survivor.pid) {
                self.dispatcher.findings.add(unseen::outlived(&survivor.program, survivor.pid));
            }
        }
        self.read_rings();
        let has_timed_out_process = endings.iter().any(|it| it.1 == Ending::TimedOut);
        for (number, ending) in endings {
            self.retire(number, ending);
        }
        if !survivors.is_empty() {
            self.folder.leave_libraries();
        }
        let Self { dispatcher: Dispatcher { observers, mut findings, .. }, mut report, .. } = self;
        if !report.is_attached() {
            findings.add(unseen::not_attached(program.name()));
        }
        let status = if program.has_timed_out() { ending::timed_out_status() } else { status };
        if program.has_timed_out() && !has_timed_out_process {
            findings.add(crashes::timed_out_idle(program.name()));
        }
        report.set_status(status);
        let results = observers.into_iter().map(|mut observer| {
            observer.summarize(&mut report);
            observer.finish(&mut report, &mut findings)
        });
        let write_errors = results.filter_map(Result::err).collect();
        findings.add_to(&mut report);
        Finished { status, report, write_errors }
    }
}
