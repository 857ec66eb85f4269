//! The supervisor's side of `--capture`: takes in each launch's steps, and writes the file.

mod kernels;
mod launches;
mod snapshot;

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clscope_capture::records::{End, Offset, Place};
use clscope_capture::{Selection, WriteError, Writer};
use clscope_protocol::capture::{Capture, Delivery, NewKernel, Picks, Step};
use clscope_protocol::programs::Caller;
use clscope_protocol::{Envelope, Interest, Settings};
use clscope_report::Severity;
use clscope_spec::function::{Function, Param};
use clscope_spec::text::bytes;

pub(crate) use self::kernels::IncludesPass;
use self::kernels::Kernels;
use self::launches::Launches;
use crate::call::Call;
use crate::ending::Ending;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::report::{Captured, Report};
use crate::symbols::Stack;

const NOT_CAPTURED: &str = "not-captured";

/// What `--capture` is to save, and where.
pub struct CaptureOptions {
    /// The file's path.
    pub path: PathBuf,
    /// The file, which is not written to before the program has started.
    pub out: Box<dyn Write>,
    /// The most bytes that it may have.
    pub limit: u64,
    /// The launches that are wanted.
    pub selection: Selection,
}

pub(crate) struct Capturer {
    path: PathBuf,
    selection: Selection,
    /// The size at which it stops, and the reason to give.
    limit: (u64, String),
    writer: Writer,
    kernels: Kernels,
    launches: Launches,
    places: HashMap<Stack, Offset>,
    /// How many launches the program has made, picked or not.
    all_launches: u64,
    saved_kernels: BTreeSet<Offset>,
    /// Why nothing more is saved.
    stop: Option<WriteError>,
    has_told_stop: bool,
}

/// Nine tenths of what is free for a file at `path`, if that is known.
fn room_on_disk(path: &Path) -> Option<u64> {
    let old = path.metadata().ok();
    old.as_ref().is_none_or(|it| it.is_file()).then_some(())?;
    let disk =
        std::path::absolute(path).ok()?.ancestors().find_map(|it| rustix::fs::statvfs(it).ok())?;
    let free =
        disk.f_bavail.saturating_mul(disk.f_frsize).saturating_add(old.map_or(0, |it| it.len()));
    // Some file systems have no size.
    (disk.f_blocks > 0).then_some(free / 10 * 9)
}

impl Capturer {
    pub(crate) fn new(CaptureOptions { path, out, limit, selection }: CaptureOptions) -> Self {
        let limit = match room_on_disk(&path).filter(|&room| room < limit) {
            Some(room) => (room, format!("at {} the disk is nearly full", bytes(room))),
            None => (limit, format!("it has reached its limit of {}", bytes(limit))),
        };
        let (writer, (kernels, launches, places, saved_kernels)) =
            (Writer::new(out, limit.0), Default::default());
        Self {
            path,
            selection,
            limit,
            writer,
            kernels,
            launches,
            places,
            all_launches: 0,
            saved_kernels,
            stop: None,
            has_told_stop: false,
        }
    }

    /// Runs `work` unless the capture has stopped, and stops it if that fails.
    fn write<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, WriteError>) -> Option<T> {
        self.stop.is_none().then(|| work(self))?.map_err(|error| self.stop = Some(error)).ok()
    }

    fn stop_reason(&self) -> Option<String> {
        Some(match self.stop.as_ref()? {
            WriteError::Limit => self.limit.1.clone(),
            WriteError::Io(error) => error.to_string(),
        })
    }

    fn tell_stop(&mut self, findings: &mut Findings) {
        if let Some(reason) = self.stop_reason().filter(|_| !self.has_told_stop) {
            self.has_told_stop = true;
            let finding = Finding::new(NOT_CAPTURED, format!("{reason}; the launches so far can be replayed"))
                .title("the capture has stopped")
                .fix("narrow it with --kernel or --launches, or give it more room and a higher --capture-limit");
            findings.add(finding.severity(Severity::Warning));
        }
    }

    fn place(&mut self, caller: &Caller, scope: Scope) -> Result<Offset, WriteError> {
        let stack = scope.process.sites(&caller.stack);
        if let Some(&known) = self.places.get(&stack) {
            return Ok(known);
        }
        let offset =
            self.writer.add_record(&Place { stack: scope.symbols.frames(&stack).outer })?;
        self.places.insert(stack, offset);
        Ok(offset)
    }

    fn take(
        &mut self,
        Delivery { serial, steps }: Delivery,
        scope: Scope,
        findings: &mut Findings,
    ) -> Result<(), WriteError> {
        let id = (scope.process.number, serial);
        for step in steps {
            match step {
                Step::Begin(launch) => {
                    let place = self.place(&launch.caller, scope)?;
                    let obstacle = self.kernels.obstacle(&launch);
                    self.saved_kernels.insert(launch.kernel);
                    self.launches.begin(id, *launch, place, obstacle);
                }
                step => {
                    if let Some((launch, reason)) =
                        self.launches.take(id, step, &mut self.writer, scope.driver)
                    {
                        findings.add(scope.place(
                            not_saved(self.kernels.name(launch.kernel), reason),
                            &launch.caller,
                        ));
                    }
                }
            }
        }
        Ok(())
    }
}

fn not_saved(kernel: &str, reason: String) -> Finding {
    Finding::new(NOT_CAPTURED, reason)
        .severity(Severity::Warning)
        .title(format!("a launch of kernel `{kernel}` cannot be captured"))
}

fn records_kernel(function: Function) -> bool {
    function.records_command() && function.position(Param::kernel).is_some()
}

impl Observer for Capturer {
    fn interest(&self, function: Function) -> Interest {
        if function.is_launch() || records_kernel(function) {
            Interest::Recorded
        } else {
            Interest::Counted
        }
    }

    fn configure(&self, settings: &mut Settings) {
        let Selection { kernels, launches } = &self.selection;
        settings
            .enable(&Capture { launches: launches.clone(), picks_by_name: !kernels.is_empty() });
    }

    fn call(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        self.all_launches += u64::from(call.function().is_launch() && !call.failed());
        if records_kernel(call.function())
            && let Some(name) =
                call.handle(Param::kernel).and_then(|it| scope.process.objects.kernel_name(it))
            && self.selection.picks_kernel(name)
        {
            findings.add(
                scope
                    .place_at(not_saved(name, "it is launched from a command buffer".into()), call),
            );
        }
    }

    fn answer(
        &mut self,
        question: &Envelope,
        scope: Scope,
        findings: &mut Findings,
    ) -> Option<Vec<u8>> {
        let answer = (question
            .answer(|delivery| self.write(|this| this.take(delivery, scope, findings)).is_some()))
        .or_else(|| question.answer(|Picks(name)| self.selection.picks_kernel(&name)))
        .or_else(|| {
            question.answer(|kernel: NewKernel| {
                self.write(|this| this.kernels.save(kernel, &mut this.writer, scope, findings))
            })
        });
        self.tell_stop(findings);
        answer
    }

    /// Compressing waits until here, when the program has gone on.
    fn pause(&mut self) {
        if self.launches.has_work() {
            self.write(|this| {
                this.launches.save(&mut this.writer).and_then(|()| this.writer.flush())
            });
        }
    }

    fn process_ended(&mut self, _: Ending, scope: Scope, _: &mut Findings) {
        self.launches.end_process(scope.process.number);
        self.kernels.end_process(scope.process.number);
        self.pause();
    }

    fn summarize(&mut self, report: &mut Report) {
        report.capture = Some(Captured {
            file: self.path.to_string_lossy().into_owned(),
            // One that has crashed the program has never returned from its call.
            launches: self.all_launches.max(self.launches.saved),
            saved: self.launches.saved,
            kernels: self.saved_kernels.len() as u64,
            bytes: self.writer.size(),
        });
    }

    fn finish(mut self: Box<Self>, report: &mut Report, findings: &mut Findings) -> io::Result<()> {
        self.tell_stop(findings);
        if self.saved_kernels.is_empty() && self.all_launches > 0 && self.stop.is_none() {
            let message = "none is of a kernel that --kernel names and in the range of --launches";
            findings.add(
                Finding::new(NOT_CAPTURED, message)
                    .severity(Severity::Warning)
                    .title("no launch was captured"),
            );
        }
        let end = End { stopped: self.stop_reason() };
        let ended = match self.stop.take() {
            Some(WriteError::Io(error)) => Err(error.into()),
            _ => self
                .launches
                .withdraw_unfinished(&mut self.writer)
                .and_then(|()| self.writer.end(&end)),
        };
        self.summarize(report);
        let path = self.path.display();
        ended.map_err(|error| io::Error::other(format!("cannot write all of {path}: {error}")))
    }
}
