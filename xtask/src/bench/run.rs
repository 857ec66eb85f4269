//! What `clscope run` costs a program, beside Intel's Intercept Layer and Khronos' layers.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;
use std::{env, thread};

use anyhow::Result;
use clap::Args;
use tempfile::TempDir;

use super::{Bench, Row, measure};

const LAYERS: [&str; 2] = ["libCLObjectLifetimeLayer.so", "libCLParamVerificationLayer.so"];
const MOST_GROWTH_MEGABYTES: f64 = 1.0;
/// A call that no rule touches should differ by no more.
const MOST_NOISE: f64 = 1.05;
const MOST_SLOWDOWN: f64 = 1.03;
/// ffmpeg's own time can vary twofold, and a median of few runs hides a difference of 3%.
const LEAST_FFMPEG_RUNS: u32 = 81;
/// Rules that touch no timed call, and never fire.
const IDLE_RULES: &str = "--fail clCreateBuffer:-5:1000000 --fail clCreateSampler:-5";
pub(super) const FFMPEG: &str = "ffmpeg -nostdin -v error -init_hw_device opencl=cl:0.0 -filter_hw_device cl \
    -f lavfi -i testsrc2=s=640x360:r=25:d=4 \
    -vf format=yuv420p,hwupload,transpose_opencl,hwdownload,format=yuv420p -f md5 -";

/// Without these, each row is a ratio to the bare call.
#[derive(Args)]
pub(super) struct Peers {
    /// A peer of `run`: the `cliloader` of intel/opencl-intercept-layer
    #[arg(long, value_name = "PATH")]
    pub(super) cliloader: Option<PathBuf>,

    /// A peer of `run`: the folder with the libraries of KhronosGroup/OpenCL-Layers
    #[arg(long, value_name = "DIR")]
    khronos_layers: Option<PathBuf>,
}

pub(super) enum Peer {
    /// With this flag.
    Cliloader(&'static str),
    Khronos,
}

/// Our flags and the peer, with the targets for `clSetKernelArg`.
struct Mode {
    flags: &'static str,
    peer: Peer,
    of_peer: f64,
    of_bare: f64,
}

const MODES: &[Mode] = &[
    Mode { flags: "--no-check", peer: Peer::Cliloader(""), of_peer: 1.0, of_bare: 1.8 },
    Mode { flags: "", peer: Peer::Khronos, of_peer: 0.1, of_bare: 6.0 },
    Mode { flags: "--no-check --profile", peer: Peer::Cliloader("-h"), of_peer: 0.6, of_bare: 6.0 },
    Mode {
        flags: "--no-check --trace t.pftrace",
        peer: Peer::Cliloader("-ccl"),
        of_peer: 0.15,
        of_bare: 10.0,
    },
];

/// A call, a `--set`, and the target for its ratio to the same call without that. The first two are
/// calls that no rule touches.
const ASSIGNMENTS: [(&str, &str, Option<f64>); 4] = [
    ("argument", "max-work-group-size=256", Some(MOST_NOISE)),
    ("launch", "max-mem-alloc-size=128MiB", Some(MOST_NOISE)),
    ("argument", "local-mem-size=16KiB", None),
    ("launch", "max-work-group-size=256", None),
];

pub(super) struct Programs<'a> {
    bench: &'a Bench,
    clscope: PathBuf,
    pub(super) calls: PathBuf,
    /// Where the interposers write.
    pub(super) scratch: TempDir,
}

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let programs = Programs::new(bench)?;
    let several = thread::available_parallelism()?.get().clamp(2, 8);
    let mut rows = Vec::new();
    for call in ["argument", "launch"] {
        for threads in [1, several] {
            for mode in MODES {
                rows.push(programs.per_call(call, threads, mode)?);
            }
        }
    }
    for flags in ["--no-check", ""] {
        rows.push(programs.untouched_by_rules(flags)?);
    }
    for (call, assignment, target) in ASSIGNMENTS {
        rows.push(programs.emulated(call, assignment, target)?);
    }
    rows.push(programs.growth()?);
    rows.extend((!bench.no_ffmpeg).then(|| programs.ffmpeg()).transpose()?);
    Ok(rows)
}

fn label(flags: &str) -> String {
    if flags.is_empty() { "checks".to_owned() } else { format!("`{flags}`") }
}

/// A call's name, its unit, and how many of that a nanosecond is.
fn presentation(call: &str) -> (&'static str, &'static str, f64) {
    if call == "launch" { ("Launch", "µs", 1e-3) } else { ("`clSetKernelArg`", "ns", 1.0) }
}

impl<'a> Programs<'a> {
    pub(super) fn new(bench: &'a Bench) -> Result<Self> {
        let (clscope, calls) = (bench.clscope()?, bench.c_program("calls")?);
        Ok(Self { bench, clscope, calls, scratch: tempfile::tempdir()? })
    }

    fn per_call(&self, call: &str, threads: usize, mode: &Mode) -> Result<Row> {
        let words: [OsString; 3] =
            [self.calls.clone().into(), call.into(), threads.to_string().into()];
        let (peer_name, peer, target) = match self.peer(&mode.peer, &words)? {
            Some((name, command)) => (name, command, mode.of_peer),
            None => ("bare".to_owned(), self.quiet(&words), mode.of_bare),
        };
        let rivals = [self.ours(mode.flags, &words), peer, self.quiet(&words)];
        let [ours, theirs, bare] = measure::own_figures(rivals, self.bench.runs)?;
        let (name, unit, scale) = presentation(call);
        let flags = label(mode.flags);
        let threads = if threads == 1 { String::new() } else { format!(", {threads} threads") };
        Ok(Row {
            what: format!("{name}, {flags}{threads} (bare {:.1} {unit})", bare * scale),
            unit,
            ours: ours * scale,
            peer: Some((peer_name, theirs * scale)),
            target: (call == "argument").then_some(target),
        })
    }

    fn untouched_by_rules(&self, flags: &str) -> Result<Row> {
        let words: [&OsStr; 3] = [self.calls.as_ref(), "argument".as_ref(), "1".as_ref()];
        let rivals =
            [self.ours(&format!("{flags} {IDLE_RULES}"), &words), self.ours(flags, &words)];
        let [ours, without] = measure::own_figures(rivals, self.bench.runs)?;
        Ok(Row {
            what: format!("`clSetKernelArg`, {} with `--fail` on other functions", label(flags)),
            unit: "ns",
            ours,
            peer: Some(("without `--fail`".into(), without)),
            target: Some(MOST_NOISE),
        })
    }

    fn emulated(&self, call: &str, assignment: &str, target: Option<f64>) -> Result<Row> {
        let words: [&OsStr; 3] = [self.calls.as_ref(), call.as_ref(), "1".as_ref()];
        let emulated = self.ours(&format!("--no-check --set {assignment}"), &words);
        let rivals = [emulated, self.ours("--no-check", &words)];
        let [ours, plain] = measure::own_figures(rivals, self.bench.runs)?;
        let (name, unit, scale) = presentation(call);
        let concern = if target.is_some() { "untouched" } else { "held to the limit" };
        Ok(Row {
            what: format!("{name}, `--no-check --set {assignment}` ({concern})"),
            unit,
            ours: ours * scale,
            peer: Some(("`--no-check`".into(), plain * scale)),
            target,
        })
    }

    fn growth(&self) -> Result<Row> {
        let words: [&OsStr; 3] = [self.calls.as_ref(), "memory".as_ref(), "1".as_ref()];
        Ok(Row {
            what: "The program's growth over ten million calls".into(),
            unit: "MB",
            ours: measure::output(&mut self.ours("", &words))?.trim().parse()?,
            peer: None,
            target: Some(MOST_GROWTH_MEGABYTES),
        })
    }

    fn ffmpeg(&self) -> Result<Row> {
        let words: Vec<_> = FFMPEG.split_whitespace().collect();
        let runs = self.bench.runs.max(LEAST_FFMPEG_RUNS);
        let [ours, bare] = measure::wall_times([self.ours("", &words), self.quiet(&words)], runs)?;
        Ok(Row {
            what: "ffmpeg, 100 frames through `transpose_opencl`".into(),
            unit: "ms",
            ours,
            peer: Some(("bare".into(), bare)),
            target: Some(MOST_SLOWDOWN),
        })
    }

    pub(super) fn ours(&self, flags: &str, words: &[impl AsRef<OsStr>]) -> Command {
        let mut command = self.quiet(&[&self.clscope]);
        command.arg("run").args(flags.split_whitespace()).arg("--").args(words);
        command
    }

    /// The peer's name and command, if it has been given.
    pub(super) fn peer(
        &self,
        peer: &Peer,
        words: &[OsString],
    ) -> Result<Option<(String, Command)>> {
        let Peers { cliloader, khronos_layers } = &self.bench.interposers;
        Ok(match (peer, cliloader, khronos_layers) {
            (Peer::Cliloader(flag), Some(cliloader), _) => {
                let mut command = self.quiet(&[cliloader.canonicalize()?]);
                command.args(["-q", "--dump-dir", "."]).args(flag.split_whitespace()).args(words);
                Some((format!("`{}`", format!("cliloader {flag}").trim()), command))
            }
            (Peer::Khronos, _, Some(folder)) => {
                let layers: Result<Vec<_>, _> =
                    LAYERS.iter().map(|name| folder.join(name).canonicalize()).collect();
                let mut command = self.quiet(words);
                command.env("OPENCL_LAYERS", env::join_paths(layers?)?);
                Some(("Khronos' two layers".to_owned(), command))
            }
            _ => None,
        })
    }

    /// Runs in the scratch folder, and shows its standard error only if it fails.
    pub(super) fn quiet(&self, words: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new("sh");
        let script = r#""$@" 2>stderr || { cat stderr >&2; exit 1; }"#;
        command.args(["-c", script, "sh"]).args(words).current_dir(&self.scratch);
        command
    }
}
