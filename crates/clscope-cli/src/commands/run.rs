//! `clscope run`: its flags.

mod emulation;
#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod supervised;

use std::ffi::OsString;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{ArgGroup, Args};
use clscope_host::ImagesMode;

use crate::launches::LaunchFlags;
use crate::output::Format;
use crate::source::seconds;

const EXAMPLES: &str = "\
Examples:
  clscope run -- ./app input.png                 Explain failed calls, and list leaks
  clscope run --sanitize -- ./app                Find bugs in kernels, at their lines
  clscope run --capture app.capture -- ./app     Save its launches, to replay elsewhere
  clscope run --log=calls.txt -- python3 job.py  Also write a line for each call
  clscope run --profile -- ./app                 Show where the time goes, and what to change
  clscope run --report run.html -- ./app         A page with findings and a timeline
  clscope run --as their-clinfo.txt -- ./app     Hit the limits of a user's device
  clscope run --fail clCreateBuffer:-4:3 ./app   Make the third clCreateBuffer fail
  clscope run --sweep -- ./app                   Try the error path of every call site
  clscope run --error-exitcode 1 -- make test    Fail if any process makes a mistake";

// The headings of `--help`, which `docs/reference/run.md` follows.
const BUGS: &str = "Find bugs";
const SPEED: &str = "Find what is slow";
const RECORDS: &str = "Record";
const CHANGES: &str = "Change the kernels";
const FAILURES: &str = "Make calls fail";
const REPORTS: &str = "Report";

const TIMEOUT_HELP: &str =
    "How long -d, --as and --set wait for each driver; --time-limit is for the program";

const NEED_A_PROGRAM: [&str; 18] = [
    "command",
    "breaks",
    "report_every",
    "no_check",
    "time_limit",
    "log",
    "trace",
    "profile",
    "guard",
    "sanitize",
    "capture",
    "dump",
    "images",
    "fail",
    "sweep",
    "file",
    "assignments",
    "devices",
];

/// Run a program, and explain what goes wrong in its OpenCL calls
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("timeout", |flag| flag.help(TIMEOUT_HELP)))]
#[command(group = ArgGroup::new("per_launch").args(["sanitize", "capture"]).multiple(true))]
#[command(mut_arg("kernel", |flag| flag.requires("per_launch")))]
#[command(mut_arg("launches", |flag| flag.requires("per_launch")))]
pub(crate) struct Run {
    /// The program and its arguments
    #[arg(value_name = "PROGRAM", required_unless_present = "from", trailing_var_arg = true)]
    command: Vec<OsString>,

    #[command(flatten, next_help_heading = BUGS)]
    launches: LaunchFlags,

    /// Find kernels that write outside a buffer
    #[arg(long)]
    #[arg(help_heading = BUGS)]
    guard: bool,

    /// End the program after so long, and say what each thread was waiting for
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(help_heading = BUGS)]
    time_limit: Option<Duration>,

    /// Raise SIGTRAP in the call that has an error, as in: clscope run --break -- gdb ./app
    #[arg(long = "break")]
    #[arg(help_heading = BUGS)]
    breaks: bool,

    /// Do not explain failures, catch misuse or list leaks
    #[arg(long)]
    #[arg(help_heading = BUGS)]
    no_check: bool,

    /// Show where the time goes, and say what to change
    #[arg(long)]
    #[arg(help_heading = SPEED)]
    profile: bool,

    /// Time only one launch in N of each kernel, and estimate the totals
    #[arg(long, value_name = "N", requires = "profile")]
    #[arg(help_heading = SPEED)]
    sample: Option<NonZeroU32>,

    /// Write a timeline for Perfetto to FILE, as Chrome's JSON if FILE ends in .json
    #[arg(long, value_name = "FILE")]
    #[arg(help_heading = SPEED)]
    trace: Option<PathBuf>,

    /// Write a line for each call, to FILE or else to standard error
    #[arg(long, value_name = "FILE", require_equals = true)]
    #[arg(help_heading = RECORDS)]
    log: Option<Option<PathBuf>>,

    /// Save each program's source, options, build log and binaries in DIR
    #[arg(long, value_name = "DIR")]
    #[arg(help_heading = RECORDS)]
    dump: Option<PathBuf>,

    /// Save each launch with its source and data in FILE, for `clscope replay`
    #[arg(long, value_name = "FILE")]
    #[arg(help_heading = RECORDS)]
    capture: Option<PathBuf>,

    /// Stop capturing when the file has this size, as in 500MB or 20GiB
    #[arg(long, value_name = "SIZE", default_value = "4GiB", requires = "capture")]
    #[arg(help_heading = RECORDS)]
    capture_limit: ByteSize,

    /// Build the sources that have been edited in DIR, a folder of --dump, in the place of the program's
    #[arg(long, value_name = "DIR", conflicts_with = "from")]
    #[arg(help_heading = CHANGES)]
    sources: Option<PathBuf>,

    /// Add TEXT to the options of each build, as in --build-options -cl-fast-relaxed-math
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with = "from")]
    #[arg(help_heading = CHANGES)]
    build_options: Option<String>,

    /// Answer image queries for the driver, or stand in for its images
    #[arg(long, value_name = "MODE", default_value_t = ImagesMode::Native)]
    #[arg(help_heading = CHANGES)]
    images: ImagesMode,

    #[command(flatten)]
    emulation: emulation::EmulationFlags,

    /// Make the Nth call of FUNCTION, or every one, fail with CODE; may be repeated
    #[arg(long, value_name = "FUNCTION:CODE[:N][@PLACE]")]
    #[arg(help_heading = FAILURES)]
    fail: Vec<String>,

    /// Rerun the program for each call site, failing a call there, and tabulate what it does
    #[arg(long, value_name = "FUNCTION[:CODE],...", require_equals = true)]
    #[arg(num_args = 0..=1, value_delimiter = ',')]
    #[arg(help_heading = FAILURES)]
    sweep: Option<Vec<String>>,

    /// Fail each of a site's first N calls in turn [default: 1]
    #[arg(long, value_name = "N", requires = "sweep")]
    #[arg(help_heading = FAILURES)]
    sweep_calls: Option<NonZeroU16>,

    /// Kill a run of the sweep after so long [default: 10 s more than thrice the usual time]
    #[arg(long, value_name = "SECONDS", requires = "sweep", value_parser = seconds)]
    #[arg(help_heading = FAILURES)]
    sweep_timeout: Option<Duration>,

    /// Write the results to FILE: a page for .html, Markdown for .md, SARIF for .sarif, or else
    /// JSON; may be repeated
    #[arg(long, value_name = "FILE")]
    #[arg(help_heading = REPORTS)]
    report: Vec<PathBuf>,

    /// Also write the report so far, or without --report show its summary, every so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(help_heading = REPORTS)]
    report_every: Option<Duration>,

    /// How findings are shown; short gives each one line, which editors follow
    #[arg(long, default_value = "text", value_parser = Format::parser(&[Format::Text, Format::Short]))]
    #[arg(help_heading = REPORTS)]
    format: Format,

    /// Run nothing, and show the JSON that --report wrote (- is standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = NEED_A_PROGRAM)]
    #[arg(help_heading = REPORTS)]
    from: Option<PathBuf>,

    /// Leave out the findings with this id, or only those at a line, file or function; may be repeated
    #[arg(long, value_name = "ID[@PLACE]")]
    #[arg(help_heading = REPORTS)]
    allow: Vec<String>,

    /// Read a value of --allow from each line of FILE; may be repeated
    #[arg(long, value_name = "FILE")]
    #[arg(help_heading = REPORTS)]
    suppressions: Vec<PathBuf>,

    /// Make errors of the findings with this id, or of all warnings; may be repeated
    #[arg(long, value_name = "ID|warning")]
    #[arg(help_heading = REPORTS)]
    deny: Vec<String>,

    /// Exit with N if an error is found or calls go unseen [default: the program's own status]
    #[arg(long, value_name = "N")]
    #[arg(help_heading = REPORTS)]
    error_exitcode: Option<u8>,

    #[arg(long, value_name = "FILE", hide = true)]
    internal_findings: Option<PathBuf>,

    /// Each flag as it was given, which a sweep repeats in its commands.
    #[arg(skip)]
    pub(crate) given_flags: Vec<(String, Option<OsString>)>,
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64")))]
impl Run {
    pub(super) fn run(self) -> anyhow::Result<crate::Verdict> {
        anyhow::bail!("`clscope run` works only on 64-bit Linux with glibc")
    }
}
