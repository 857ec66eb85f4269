//! The worker's side: finds the device, and replays launches on it one by one.

mod judge;
mod memory;
mod programs;
mod unchecked;

use std::fs::File;
use std::io;
use std::path::PathBuf;

use clscope::flags::QueueProperties;
use clscope::{Context, Device, ErrorCode, Queue};
use clscope_host::os;
use clscope_host::probe::Address;
use clscope_host::worker::{Sender, Task, own_folder};
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::result::{LaunchResult, Suspect};
use crate::compare::picture::Pictures;
use crate::file::{self, Capture, Entry};
use crate::records::Offset;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ReplayTask {
    pub(super) address: Address,
    pub(super) capture: PathBuf,
    pub(super) entries: Vec<Entry>,
    pub(super) settings: Settings,
    /// The programs and the kernels that are not to be tried, each with the reason.
    pub(super) given_up: Vec<(Offset, String)>,
    /// Where the sanitizer's findings appear by the end of each `clFinish`.
    pub(super) findings: Option<PathBuf>,
}

/// What the worker tells its parent.
#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    /// What the system could not enforce.
    Unconfined(String),
    /// Why the capture cannot be read.
    Unreadable(String),
    /// Why no launch can run.
    Unusable(String),
    Preparing,
    /// The program at this offset.
    Building(Offset),
    Running,
    /// For the result that follows.
    Drawn(Pictures),
    Finished(Box<LaunchResult>),
    /// Any launches that are left need a new worker.
    Done,
}

/// Why a launch has no verdict.
enum Failure {
    Unreadable(file::Error),
    /// The parent has gone.
    Channel(io::Error),
    NotRun {
        reason: String,
        log: Option<String>,
        suspect: Option<Suspect>,
    },
    /// The device has failed while it ran, after which its context may be of no use.
    Aborted(String),
}

impl Failure {
    fn not_run(reason: impl ToString) -> Self {
        Self::NotRun { reason: reason.to_string(), log: None, suspect: None }
    }
}

impl From<file::Error> for Failure {
    fn from(error: file::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl From<clscope::Error> for Failure {
    fn from(error: clscope::Error) -> Self {
        let logs = error.build_logs().iter().map(ToString::to_string);
        let log = Some(String::from_iter(logs)).filter(|it| !it.is_empty());
        let sizes = [ErrorCode::INVALID_WORK_GROUP_SIZE, ErrorCode::INVALID_WORK_ITEM_SIZE];
        let suspect = error.code().filter(|it| sizes.contains(it)).map(|_| Suspect::LocalSize);
        Self::NotRun { reason: error.message(), log, suspect }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        error.downcast::<clscope::Error>().map_or_else(Self::not_run, Self::from)
    }
}

/// A device, and all that is kept between launches on it.
struct Replayer {
    capture: Capture,
    settings: Settings,
    parent: Sender<Message>,
    device: Device,
    context: Context,
    queue: Queue,
    given_up: HashMap<Offset, String>,
    programs: programs::Programs,
    /// The kernels that have had a launch that differs.
    differing: HashSet<Offset>,
}

impl Task for ReplayTask {
    const FLAG: &str = "--internal-replay";
    type Message = Message;

    fn run(self, mut parent: Sender<Message>) -> io::Result<()> {
        if self.settings.confines
            && let Err(error) = os::confine(&own_folder())
        {
            parent.send(&Message::Unconfined(format!("{error:#}")))?;
        }
        let capture = match Capture::open_without_scan(&self.capture) {
            Ok(capture) => capture,
            Err(error) => return parent.send(&Message::Unreadable(error.to_string())),
        };
        let (device, context, queue) = match open(&self.address, self.settings.timed_runs > 0) {
            Ok(Some(opened)) => opened,
            Ok(None) => {
                return parent
                    .send(&Message::Unusable("the driver no longer lists the device".into()));
            }
            Err(error) => return parent.send(&Message::Unusable(error.message())),
        };
        let (settings, given_up) = (self.settings, self.given_up.into_iter().collect());
        let (programs, differing) = Default::default();
        let replayer = Replayer {
            capture,
            settings,
            parent,
            device,
            context,
            queue,
            given_up,
            programs,
            differing,
        };
        // Releasing what a failed kernel has used may crash or hang.
        Box::leak(Box::new(replayer))
            .replay_all(&self.entries, self.findings.map(File::open).transpose()?)
    }
}

fn open(address: &Address, is_timed: bool) -> clscope::Result<Option<(Device, Context, Queue)>> {
    let Some(device) = address.find()? else { return Ok(None) };
    let context = Context::new(&device)?;
    let properties = QueueProperties::from_raw(if is_timed {
        QueueProperties::PROFILING_ENABLE.raw()
    } else {
        0
    });
    let queue = Queue::with_properties(&context, &device, properties)?;
    Ok(Some((device, context, queue)))
}

impl Replayer {
    fn replay_all(&mut self, entries: &[Entry], findings: Option<File>) -> io::Result<()> {
        self.parent.send(&Message::Preparing)?;
        for entry in entries {
            let saved = match self.capture.launch(entry) {
                Ok(saved) => saved,
                Err(error) => return self.parent.send(&Message::Unreadable(error.to_string())),
            };
            let judged = self.judge(&saved);
            let is_last = matches!(judged, Err(Failure::Aborted(_)));
            let mut result = match judged {
                Ok(result) => result,
                Err(Failure::Unreadable(error)) => {
                    return self.parent.send(&Message::Unreadable(error.to_string()));
                }
                Err(Failure::Channel(error)) => return Err(error),
                Err(Failure::NotRun { reason, log, suspect }) => {
                    // The report names the kernel itself, and groups launches by their reasons.
                    let reason = reason.replace(&format!("kernel `{}`: ", saved.kernel.name), "");
                    LaunchResult { log, suspect, ..LaunchResult::not_run(&saved, reason) }
                }
                Err(Failure::Aborted(reason)) => LaunchResult {
                    suspect: Some(Suspect::Kernel),
                    ..LaunchResult::not_run(&saved, reason)
                },
            };
            if let Some(file) = &findings {
                let new =
                    serde_json::Deserializer::from_reader(io::BufReader::new(file)).into_iter();
                result.findings = new.collect::<Result<_, _>>()?;
            }
            self.parent.send(&Message::Finished(result.into()))?;
            if is_last {
                break;
            }
        }
        self.parent.send(&Message::Done)
    }

    fn tell(&mut self, message: &Message) -> Result<(), Failure> {
        self.parent.send(message).map_err(Failure::Channel)
    }
}
