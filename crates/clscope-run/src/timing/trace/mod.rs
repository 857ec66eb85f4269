//! A track for each thread and each queue: written as the run goes for `--trace`, and kept for a page.

mod chrome;
mod encoder;
mod perfetto;

use std::collections::HashMap;
use std::io::{self, Write};
use std::rc::Rc;

use clscope_protocol::Id;
use clscope_spec::function::Function;
use clscope_spec::text::sizes;

use self::encoder::{Encoder, MEMORY_TRACK};
use super::commands::Execution;
use super::work::Work;
use crate::call::Call;
use crate::model::Process;
use crate::report::Report;
use crate::symbols::file_name;
use crate::timeline::{Arrow, Detail, Slice, Span, Timeline, Track, TrackKind};

const FLUSH_AT: usize = 1 << 18;

/// Where a trace goes.
pub struct TraceFile {
    /// Its bytes are written here.
    pub out: Box<dyn Write>,
    /// Its form.
    pub format: TraceFormat,
}

/// The forms of a trace. Perfetto opens both.
#[derive(Clone, Copy, Debug)]
pub enum TraceFormat {
    /// Perfetto's own protocol buffers, which are the smaller.
    Perfetto,
    /// Chrome's JSON.
    Chrome,
}

/// The encoder and its file.
struct Writer {
    encoder: Box<dyn Encoder>,
    buffer: Vec<u8>,
    out: Box<dyn Write>,
    error: Option<io::Error>,
}

impl Writer {
    fn new(TraceFile { out, format }: TraceFile) -> Self {
        let mut encoder: Box<dyn Encoder> = match format {
            TraceFormat::Perfetto => Box::<perfetto::Perfetto>::default(),
            TraceFormat::Chrome => Box::<chrome::Chrome>::default(),
        };
        let mut buffer = Vec::with_capacity(2 * FLUSH_AT);
        encoder.begin(&mut buffer);
        Self { encoder, buffer, out, error: None }
    }

    fn flush(&mut self) {
        if self.error.is_none() {
            self.error = self.out.write_all(&self.buffer).err();
        }
        self.buffer.clear();
    }

    fn finish(mut self) -> io::Result<()> {
        self.encoder.end(&mut self.buffer);
        self.flush();
        match self.error.map_or_else(|| self.out.flush(), Err) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(io::Error::other(format!("cannot write the trace: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// Where the parts of a trace go: to a file, to a page's timeline, or to both.
struct Output {
    writer: Option<Writer>,
    timeline: Option<Timeline>,
    tracks: u32,
}

impl Output {
    fn track(&mut self, pid: u32, kind: TrackKind, name: &str) -> Track {
        self.tracks += 1;
        let track = Track { number: self.tracks, pid, kind };
        if let Some(writer) = &mut self.writer {
            writer.encoder.track(&mut writer.buffer, track, name);
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.track(track, name);
        }
        track
    }

    fn slice(&mut self, slice: &Slice) {
        if let Some(writer) = &mut self.writer {
            writer.encoder.slice(&mut writer.buffer, slice);
            if writer.buffer.len() >= FLUSH_AT {
                writer.flush();
            }
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.slice(slice);
        }
    }

    fn memory(&mut self, track: Track, time: u64, bytes: u64) {
        if let Some(writer) = &mut self.writer {
            writer.encoder.memory(&mut writer.buffer, track, time, bytes);
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.memory(track, time, bytes);
        }
    }
}

/// Slices on a track must not overlap, so a queue gets another row for each command that it runs
/// beside others.
struct Row {
    track: Track,
    /// When its last command ended, by the device's clock and by the host's.
    device_end: u64,
    end: u64,
}

/// The tracks of one process.
struct Tracks {
    process: u32,
    threads: HashMap<u32, Track>,
    queues: HashMap<Id, Vec<Row>>,
    memory: Option<Track>,
    memory_bytes: u64,
}

impl Tracks {
    fn new(process: &Process, output: &mut Output) -> Self {
        let track = output.track(process.pid, TrackKind::Process, &file_name(&process.program));
        let (threads, queues, memory, memory_bytes) = Default::default();
        Self { process: track.number, threads, queues, memory, memory_bytes }
    }
}

pub(super) struct Trace {
    output: Output,
    /// By the process's number.
    processes: HashMap<u32, Tracks>,
    /// The process, thread and track of the last call, which the next is likely to share.
    latest: Option<(u32, u32, Track)>,
    /// The numbers of kernels' names, which come after those of calls and of commands.
    kernels: HashMap<Rc<str>, usize>,
}

impl Trace {
    pub(super) fn new(file: Option<TraceFile>, keeps_timeline: bool) -> Self {
        let (writer, timeline) = (file.map(Writer::new), keeps_timeline.then(Timeline::default));
        let output = Output { writer, timeline, tracks: 0 };
        Self { output, processes: HashMap::new(), latest: None, kernels: HashMap::new() }
    }

    fn tracks(&mut self, process: &Process) -> (&mut Tracks, &mut Output) {
        let output = &mut self.output;
        (
            self.processes.entry(process.number).or_insert_with(|| Tracks::new(process, output)),
            output,
        )
    }

    fn thread(&mut self, process: &Process, id: u32) -> Track {
        if let Some((number, thread, track)) = self.latest
            && (number, thread) == (process.number, id)
        {
            return track;
        }
        let (tracks, output) = self.tracks(process);
        if tracks.threads.len() > 2 * process.threads.len() {
            tracks.threads.retain(|id, _| process.threads.contains_key(id));
        }
        let track = *tracks.threads.entry(id).or_insert_with(|| {
            let name = process.threads.get(&id).map_or("", |thread| &thread.name);
            output.track(process.pid, TrackKind::Thread { id }, name)
        });
        self.latest = Some((process.number, id, track));
        track
    }

    /// Adds a call, with an arrow to its command if that has a ticket.
    pub(super) fn call(&mut self, call: Call, span: Span, ticket: Option<u64>, process: &Process) {
        let (function, track) = (call.function(), self.thread(process, call.header.thread));
        let error =
            (call.code().raw() != 0).then(|| ("error", Detail::Text(format!("{:#}", call.code()))));
        self.output.slice(&Slice {
            track,
            name: function.name(),
            name_number: function as usize,
            span,
            arrow: ticket.map(|ticket| Arrow::Tail(arrow_number(process, ticket))),
            details: error.as_slice(),
        });
        if function != Function::SetKernelArg {
            self.memory(process, span.end);
        }
    }

    fn memory(&mut self, process: &Process, time: u64) {
        let (tracks, output) = self.tracks(process);
        if tracks.memory_bytes != process.memory_bytes() {
            tracks.memory_bytes = process.memory_bytes();
            let kind = TrackKind::Memory { process: tracks.process };
            let track =
                *tracks.memory.get_or_insert_with(|| output.track(process.pid, kind, MEMORY_TRACK));
            output.memory(track, time, tracks.memory_bytes);
        }
    }

    /// Adds a command. `label` gives the name of its queue.
    pub(super) fn execution(
        &mut self,
        execution: &Execution,
        process: &Process,
        label: impl Fn() -> String,
    ) {
        let (track, span) = self.free_row(execution, process, label);
        let (name, name_number) = match &execution.command.work {
            Work::Kernel { name, .. } => {
                let next = 2 * Function::COUNT + self.kernels.len();
                (&**name, *self.kernels.entry(Rc::clone(name)).or_insert(next))
            }
            _ => {
                let function = execution.command.function;
                (
                    function.name().trim_start_matches("clEnqueue"),
                    Function::COUNT + function as usize,
                )
            }
        };
        let arrow = Some(Arrow::Head(arrow_number(process, execution.ticket)));
        let details = &details(&execution.command.work);
        self.output.slice(&Slice { track, name, name_number, span, arrow, details });
    }

    /// The first row of its queue that is free for a command, and its span there.
    fn free_row(
        &mut self,
        execution: &Execution,
        process: &Process,
        label: impl Fn() -> String,
    ) -> (Track, Span) {
        let (tracks, output) = self.tracks(process);
        process.objects.prune(&mut tracks.queues);
        let rows = tracks.queues.entry(execution.queue.id).or_default();
        let free = rows.iter().position(|row| row.device_end <= execution.times.start);
        let index = free.unwrap_or_else(|| {
            let name = match rows.len() {
                0 => label(),
                above => format!("{}, row {}", label(), above + 1),
            };
            let track =
                output.track(process.pid, TrackKind::Queue { process: tracks.process }, &name);
            rows.push(Row { track, device_end: 0, end: 0 });
            rows.len() - 1
        });
        // The alignment of the clocks may have moved back since the row's last command.
        let row = &mut rows[index];
        let start = execution.span.start.max(row.end);
        (row.device_end, row.end) = (execution.times.end, execution.span.end.max(start));
        (row.track, Span { start, end: row.end })
    }

    pub(super) fn forget(&mut self, process: u32) {
        self.processes.remove(&process);
    }

    pub(super) fn finish(self, report: &mut Report) -> io::Result<()> {
        report.timeline = self.output.timeline;
        report.has_whole_trace = self.output.writer.map(Writer::finish).transpose()?.is_some();
        Ok(())
    }
}

/// Each process counts its own tickets. The result is small enough for JSON's numbers.
fn arrow_number(process: &Process, ticket: u64) -> u64 {
    u64::from(process.number) << 36 | ticket
}

fn details(work: &Work) -> Vec<(&'static str, Detail)> {
    match work {
        Work::Kernel { shape, .. } => {
            let given = [("global_size", shape.global()), ("local_size", shape.local())];
            let given = given.into_iter().filter(|(_, all)| !all.is_empty());
            given.map(|(name, all)| (name, Detail::Text(sizes(all)))).collect()
        }
        Work::Transfer { bytes, .. } => vec![("bytes", Detail::Number(*bytes))],
        Work::Other => Vec::new(),
    }
}
