//! The result of one build, as it passes from the child and into the JSON.

use clscope::{BuildLog, Device, SourceLocation, info};
use clscope_images::Lowered;
use clscope_spec::build_log::{self, Sources, Style};
use serde::{Deserialize, Serialize};

use crate::worker::WorkerExit;

#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) status: Status,
    /// Why it was not built.
    pub(super) message: Option<String>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) kernels: Vec<Kernel>,
    /// The driver's log, or what a child that was lost had printed.
    pub(super) log: String,
    /// The diagnostics at their source lines, and the same in colour. Both are safe to print.
    pub(super) rendered: String,
    pub(super) coloured: String,
    /// The source that was built in place of the file.
    pub(super) lowered: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Status {
    Built,
    Failed,
    Crashed,
    TimedOut,
    Exited,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Diagnostic {
    pub(super) severity: String,
    pub(super) message: String,
    pub(super) location: Option<Location>,
    pub(super) included_from: Vec<Location>,
    pub(super) notes: Vec<Diagnostic>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Location {
    pub(super) file: String,
    pub(super) line: usize,
    pub(super) column: Option<usize>,
}

/// `None` stands for what the driver does not tell.
#[derive(Serialize, Deserialize)]
pub(super) struct Kernel {
    pub(super) name: String,
    pub(super) arguments: Vec<Argument>,
    pub(super) slots: Vec<Slots>,
    pub(super) work_group_size: Option<usize>,
    pub(super) required_work_group_size: Option<[usize; 3]>,
    pub(super) preferred_work_group_multiple: Option<usize>,
    pub(super) local_memory: Option<u64>,
    pub(super) private_memory: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Argument {
    name: Option<String>,
    #[serde(rename = "type")]
    type_name: Option<String>,
    pub(super) declaration: Option<String>,
}

/// The argument that lowering adds for an image.
#[derive(Serialize, Deserialize)]
pub(super) struct Slots {
    pub(super) image: String,
    #[serde(rename = "type")]
    pub(super) type_name: String,
    pub(super) image_argument: usize,
    pub(super) argument: usize,
}

impl Report {
    pub(super) fn new(status: Status, message: impl ToString) -> Self {
        Self { message: Some(message.to_string()), ..Self::blank(status) }
    }

    pub(super) fn of_success(log: &BuildLog, kernels: Vec<Kernel>) -> Self {
        Self { kernels, ..Self::blank(Status::Built) }.with_log(log)
    }

    pub(super) fn of_error(error: &clscope::Error) -> Self {
        error.build_logs().iter().fold(Self::new(Status::Failed, error.message()), Self::with_log)
    }

    /// For a child that ended in `call`, having printed `output`.
    pub(super) fn of_worker_exit(ending: &WorkerExit, call: &str, output: String) -> Self {
        let (status, what) = match ending {
            WorkerExit::Signal(_) | WorkerExit::BrokenChannel => (Status::Crashed, "crashed"),
            WorkerExit::Exit(_) => (Status::Exited, "exited"),
            WorkerExit::TimedOut(_) => (Status::TimedOut, "timed out"),
        };
        let rendered = clscope_spec::text::printable_lines(output.trim_end()).into_owned();
        let report = Self::new(status, format!("the driver {what}: {ending} in {call}"));
        Self { log: output, coloured: rendered.clone(), rendered, ..report }
    }

    fn blank(status: Status) -> Self {
        Self {
            status,
            message: None,
            diagnostics: Vec::new(),
            kernels: Vec::new(),
            log: String::new(),
            rendered: String::new(),
            coloured: String::new(),
            lowered: None,
        }
    }

    /// With the places and the quotes of `original`, for the build of what it was `lowered` to.
    pub(super) fn for_original(self, name: &str, original: &[u8], lowered: &Lowered) -> Self {
        let log = clscope_images::restore_lines(&lowered.text, &self.log).unwrap_or(self.log);
        let diagnostics = build_log::parse(&log, name);
        let include = |path: &str| lowered.includes.get(path).cloned();
        let sources = Sources { name, text: original, include: &include };
        let failed = self.status != Status::Built;
        let render = |style| build_log::render(&log, &diagnostics, failed, &sources, style);
        Self {
            diagnostics: diagnostics.iter().map(Diagnostic::of).collect(),
            rendered: render(Style::Plain),
            coloured: render(Style::Colored),
            log,
            ..self
        }
    }

    fn with_log(self, log: &BuildLog) -> Self {
        Self {
            diagnostics: log.diagnostics().iter().map(Diagnostic::of).collect(),
            log: log.raw().to_owned(),
            rendered: log.to_string(),
            coloured: log.to_colored_string(),
            ..self
        }
    }
}

impl Diagnostic {
    fn of(diagnostic: &clscope::Diagnostic) -> Self {
        Self {
            severity: diagnostic.severity.to_string(),
            message: diagnostic.message.clone(),
            location: diagnostic.location.as_ref().map(Location::of),
            included_from: diagnostic.included_from.iter().map(Location::of).collect(),
            notes: diagnostic.notes.iter().map(Self::of).collect(),
        }
    }
}

impl Location {
    fn of(location: &SourceLocation) -> Self {
        Self { file: location.file.clone(), line: location.line, column: location.column }
    }
}

impl Kernel {
    pub(super) fn of(kernel: &clscope::Kernel, device: &Device) -> clscope::Result<Self> {
        let group = kernel.work_group(device)?;
        let required = group.get(info::work_group::CompileSize).ok();
        let indexes = 0..kernel.get(info::kernel::NumArgs)?;
        Ok(Self {
            name: kernel.name()?,
            arguments: indexes.map(|index| Argument::of(kernel.arg(index).ok())).collect(),
            slots: Vec::new(),
            work_group_size: group.get(info::work_group::Size).ok(),
            required_work_group_size: required.filter(|size| !size.contains(&0)),
            preferred_work_group_multiple: group.get(info::work_group::PreferredSizeMultiple).ok(),
            local_memory: group.get(info::work_group::LocalMemSize).ok(),
            private_memory: group.get(info::work_group::PrivateMemSize).ok(),
        })
    }
}

impl Argument {
    fn of(arg: Option<clscope::Arg<'_>>) -> Self {
        Self {
            name: arg.and_then(|arg| arg.get(info::arg::Name).ok()),
            type_name: arg.and_then(|arg| arg.get(info::arg::TypeName).ok()),
            declaration: arg.and_then(|arg| arg.declaration().ok()),
        }
    }
}
