//! The supervisor's loop: it reads the rings, serves threads that stop, and tells the observers.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use clscope_protocol::Clock;
use clscope_protocol::checks::{ValidationRequest, Verdict};
use clscope_protocol::images::{Question, Ruling};
use clscope_protocol::{Note, Record, Reply, Request, ThreadRing};

use crate::Finished;
use crate::call::Call;
use crate::driver::Driver;
use crate::ending::{self, Ending};
use crate::finding::Findings;
use crate::model::Process;
use crate::observer::{Observer, Scope};
use crate::program::{self, Folder, Program};
use crate::report::Report;
use crate::rings::Rings;
use crate::symbols::Symbols;

/// With so many words waiting, a thread would fill its ring while we slept.
const BUSY: usize = ThreadRing::BYTES / 64;
const SHORT_SLEEP: Duration = Duration::from_millis(1);
const LONG_SLEEP: Duration = Duration::from_millis(50);
/// A thread sends its request at once, unless its process has been stopped.
const REQUEST_LIMIT: Duration = Duration::from_secs(5);

pub(crate) struct Session {
    folder: Folder,
    rings: Rings,
    dispatcher: Dispatcher,
    report: Report,
}

/// All that records go to.
struct Dispatcher {
    processes: BTreeMap<u32, Process>,
    observers: Vec<Box<dyn Observer>>,
    symbols: Symbols,
    findings: Findings,
}

impl Session {
    pub(crate) fn new(
        folder: Folder,
        clock: Clock,
        observers: Vec<Box<dyn Observer>>,
        findings: Findings,
    ) -> Self {
        let (processes, symbols) = Default::default();
        let dispatcher = Dispatcher { processes, observers, symbols, findings };
        Self { folder, rings: Rings::new(clock), dispatcher, report: Report::default() }
    }

    /// Serves the program and its descendants until the program has ended.
    pub(crate) fn supervise(&mut self, program: &mut Program) -> io::Result<ExitStatus> {
        loop {
            let sleep = match self.read_rings() {
                0 => LONG_SLEEP,
                1..BUSY => SHORT_SLEEP,
                _ => Duration::ZERO,
            };
            if let Some(status) = program.wait(self.folder.listener(), sleep)? {
                return Ok(status);
            }
            if let Ok((stream, _)) = self.folder.listener().accept() {
                // This fails only if the thread has gone, and then it needs nothing.
                let _ = self.serve(stream);
            }
        }
    }

    fn read_rings(&mut self) -> usize {
        let dispatcher = &mut self.dispatcher;
        let absent = Driver::default();
        let arrived = self.rings.read(|process, record| dispatcher.hear(process, record, &absent));
        dispatcher.observers.iter_mut().for_each(|observer| observer.pause());
        arrived
    }

    fn serve(&mut self, stream: UnixStream) -> io::Result<()> {
        stream.set_read_timeout(Some(REQUEST_LIMIT))?;
        let (request, peer) = (clscope_protocol::receive(&stream)?, program::peer(&stream));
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
            Request::ThreadRing { process } => self.open_ring(process),
            Request::Drain => Reply::Done,
            Request::ValidationRequest { process, record, doubt } => {
                let verdict = self.dispatcher.judge(process, &record, doubt, &driver);
                Reply::Verdict { verdict: verdict.unwrap_or(Verdict::Forward) }
            }
            Request::Place { process, rule, stack } => {
                Reply::Place { is_there: self.dispatcher.is_at_place(process, rule, &stack) }
            }
            Request::Images { process, question } => {
                let ruling = self.dispatcher.rule(process, &question, &driver);
                Reply::Images { ruling: ruling.unwrap_or(Ruling::Nothing) }
            }
            Request::Returned { process, record } => {
                if let Some(record) = Record::decode(&record) {
                    self.dispatcher.hear(process, record, &driver);
                }
                Reply::Done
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

    fn open_ring(&mut self, process: u32) -> Reply {
        match self.folder.create_ring() {
            Ok((path, ring)) => {
                self.rings.add(process, ring);
                Reply::ThreadRing { path }
            }
            Err(error) => {
                self.dispatcher.findings.add(ending::lost(&error));
                if let Some(process) = self.dispatcher.processes.get_mut(&process) {
                    process.is_followed = false;
                }
                Reply::Done
            }
        }
    }

    fn retire(&mut self, number: u32, ending: Ending) {
        let Dispatcher { processes, observers, symbols, findings } = &mut self.dispatcher;
        let Some(process) = processes.remove(&number) else { return };
        let ending = ending.of(&process);
        self.report.vanished += usize::from(ending == Ending::Vanished);
        let rings = self.rings.remove(number);
        let scope = Scope { process: &process, driver: &Driver::default(), symbols };
        for ring in &rings {
            self.report.add_counters(ring);
        }
        for finding in ending::findings(ending, &rings, scope) {
            findings.add(finding);
        }
        for observer in observers {
            observer.process_ended(ending, scope, findings);
        }
    }

    pub(crate) fn finish(mut self, program: &Program, status: ExitStatus) -> Finished {
        let ending = |process: &Process| match process.pid {
            pid if pid == program.pid() => Ending::of_status(status),
            pid if program::exists(pid) => Ending::StillRunning,
            _ => Ending::Vanished,
        };
        let processes = self.dispatcher.processes.values();
        let endings: Vec<_> = processes.map(|process| (process.number, ending(process))).collect();
        self.read_rings();
        for (number, ending) in endings {
            self.retire(number, ending);
        }
        let Self { dispatcher: Dispatcher { observers, mut findings, .. }, mut report, .. } = self;
        if !report.is_attached() {
            findings.add(ending::not_attached(program.name()));
        }
        report.set_status(status);
        let results =
            observers.into_iter().map(|observer| observer.finish(&mut report, &mut findings));
        let write_errors = results.filter_map(Result::err).collect();
        report.findings = findings.into_list();
        Finished { status, report, write_errors }
    }
}

impl Dispatcher {
    /// Inlined so that a call's record stays where it was decoded. Moving it costs more than that did.
    #[inline(always)]
    fn hear(&mut self, process: u32, record: Record, driver: &Driver) {
        match record {
            Record::Call(ref record) => self.hear_call(process, Call(record), driver),
            Record::Note(note) => self.hear_note(process, note, driver),
        }
    }

    fn hear_note(&mut self, process: u32, note: Note, driver: &Driver) {
        let Self { processes, observers, symbols, findings } = self;
        let Some(process) = processes.get_mut(&process) else { return };
        for observer in observers {
            observer.note(&note, Scope { process, driver, symbols }, findings);
        }
        process.take_note(note, symbols, findings);
    }

    fn hear_call(&mut self, process: u32, call: Call, driver: &Driver) {
        let Self { processes, observers, symbols, findings } = self;
        let Some(process) = processes.get_mut(&process) else { return };
        process.apply(call, driver);
        for observer in observers {
            observer.call(call, Scope { process, driver, symbols }, findings);
        }
        if call.failed() {
            process.remember_failure(call);
        }
    }

    fn is_at_place(&mut self, process: u32, rule: usize, addresses: &[u64]) -> bool {
        let Self { processes, observers, symbols, .. } = self;
        let Some(process) = processes.get(&process) else { return false };
        let stack = process.sites(addresses);
        let scope = Scope { process, driver: &Driver::default(), symbols };
        observers.iter_mut().any(|observer| observer.is_at_place(rule, &stack, scope))
    }

    fn rule(&mut self, process: u32, question: &Question, driver: &Driver) -> Option<Ruling> {
        let Self { processes, observers, symbols, findings } = self;
        let scope = Scope { process: processes.get(&process)?, driver, symbols };
        observers.iter_mut().find_map(|observer| observer.rule(question, scope, findings))
    }

    fn judge(
        &mut self,
        process: u32,
        record: &[u64],
        doubt: ValidationRequest,
        driver: &Driver,
    ) -> Option<Verdict> {
        let Self { processes, observers, symbols, findings } = self;
        let Record::Call(record) = Record::decode(record)? else { return None };
        let scope = Scope { process: processes.get(&process)?, driver, symbols };
        observers
            .iter_mut()
            .find_map(|observer| observer.doubt(Call(&record), doubt, scope, findings))
    }
}
