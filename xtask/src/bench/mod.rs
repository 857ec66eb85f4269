//! Benchmarks: clscope beside its peers in one run, as ratios. One module a suite.

mod advice;
mod bindings;
mod capture;
mod cases;
mod commands;
mod diff;
mod images;
mod launch;
mod lowering;
mod measure;
mod profile;
mod query;
mod run;
mod sanitize;
mod supervisor;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// `list`, `info`, `get` and `clinfo --prop` beside clinfo, and their memory
    Commands,
    /// A typed query beside the same from C
    Query,
    /// Setting an argument and launching, beside C, opencl3 and ocl
    Launch,
    /// A call under `run` beside other interposers, and a whole run of ffmpeg
    Run,
    /// A launch under `run --profile` beside a program that times its own, and the Intercept Layer
    Profile,
    /// The time that each piece of advice says is lost, beside what following it gains
    Advice,
    /// The memory and time of `run`'s own process, under many launches, buffers and pending commands
    Supervisor,
    /// A launch from Python and from Java under `run`, beside the same alone
    Bindings,
    /// `diff` over a cluster of copies of this machine
    Diff,
    /// Rewriting a program for `--images` and `--sanitize` beside compiling it
    Lowering,
    /// Kernels on software images beside the same on the driver's own
    Images,
    /// Kernels under `run --sanitize` beside the same alone and under other checkers
    Sanitize,
    /// `run --capture` beside the Intercept Layer's, and opening a large capture
    Capture,
}

/// Measure clscope beside its peers, on the drivers that the loader finds
#[derive(Args)]
pub(crate) struct Bench {
    /// What to measure [default: all]
    suites: Vec<Suite>,

    /// How often to run each program
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// The peer of the commands
    #[arg(long, value_name = "PATH", default_value = "clinfo")]
    clinfo: PathBuf,

    /// The OpenCL C file to rewrite
    #[arg(long, value_name = "PATH", default_value = "/usr/share/darktable/kernels/basic.cl")]
    kernels: PathBuf,

    #[command(flatten)]
    interposers: run::Peers,

    #[command(flatten)]
    checkers: sanitize::Peers,

    #[command(flatten)]
    bindings: bindings::Bindings,

    /// Leave out the rows of ffmpeg, on a machine that lacks it
    #[arg(long)]
    no_ffmpeg: bool,

    /// Where the programs to measure are put [default: target/bench]
    #[arg(long, value_name = "DIR")]
    programs: Option<PathBuf>,

    /// Build nothing: measure what an earlier run, perhaps on another machine, left in DIR
    #[arg(long, requires = "programs")]
    prebuilt: bool,
}

/// One line of the results.
struct Row {
    what: String,
    unit: &'static str,
    ours: f64,
    /// Its name and figure. Without one, `target` is in `unit`.
    peer: Option<(String, f64)>,
    /// The most that the ratio should be.
    target: Option<f64>,
}

impl Bench {
    pub(crate) fn run(&self) -> Result<()> {
        let suites = if self.suites.is_empty() { Suite::value_variants() } else { &self.suites };
        println!("| What | clscope | Peer | Ratio | Target |\n|---|---|---|---|---|");
        for suite in suites {
            let rows = match suite {
                Suite::Advice => advice::measure(self)?,
                Suite::Bindings => bindings::measure(self)?,
                Suite::Capture => capture::measure(self)?,
                Suite::Commands => commands::measure(self)?,
                Suite::Diff => diff::measure(self)?,
                Suite::Launch => launch::measure(self)?,
                Suite::Lowering => lowering::measure(self)?,
                Suite::Images => images::measure(self)?,
                Suite::Profile => profile::measure(self)?,
                Suite::Query => query::measure(self)?,
                Suite::Sanitize => sanitize::measure(self)?,
                Suite::Run => run::measure(self)?,
                Suite::Supervisor => supervisor::measure(self)?,
            };
            rows.iter().for_each(Row::print);
        }
        Ok(())
    }

    /// The release build of the executable.
    fn clscope(&self) -> Result<PathBuf> {
        self.rust_program("clscope", &["--package", "clscope-cli"])
    }

    /// The release build of the one executable that cargo's `selection` names.
    fn rust_program(&self, name: &str, selection: &[&str]) -> Result<PathBuf> {
        self.program(name, |target| {
            fs::copy(crate::process::release_build(selection)?, target)?;
            Ok(())
        })
    }

    /// `xtask/peers/NAME.c`, optimized and linked to the loader.
    fn c_program(&self, name: &str) -> Result<PathBuf> {
        self.compiled(name, &format!("xtask/peers/{name}.c"), &[])
    }

    /// The same for any `source` of the repository, with more `flags`.
    fn compiled(&self, name: &str, source: &str, flags: &[&str]) -> Result<PathBuf> {
        self.program(&format!("{name}-c"), |target| {
            let mut cc = Command::new("cc");
            cc.args(["-O2", "-g", "-Wall", "-Wextra", "-Werror", "-pthread"]).args(flags);
            cc.arg(crate::root().join(source));
            measure::output(cc.arg("-lOpenCL").arg("-o").arg(target)).map(drop)
        })
    }

    fn program(&self, name: &str, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.programs.clone().unwrap_or_else(|| crate::root().join("target/bench"));
        let path = std::path::absolute(folder.join(name))?;
        if !self.prebuilt {
            fs::create_dir_all(&folder)?;
            build(&path).with_context(|| format!("cannot build {name}"))?;
        }
        ensure!(path.exists(), "{} does not exist", path.display());
        Ok(path)
    }
}

impl Row {
    fn print(&self) {
        let Self { what, unit, ours, peer, target } = self;
        let (peer, ratio, judged) = match peer {
            Some((name, theirs)) => (
                format!("{theirs:.1} {unit} ({name})"),
                format!("{:.2}", ours / theirs),
                ours / theirs,
            ),
            None => (String::new(), String::new(), *ours),
        };
        let target = target.map_or(String::new(), |target| {
            let unit = if peer.is_empty() { format!(" {unit}") } else { String::new() };
            format!("{target}{unit}{}", if judged <= target { "" } else { ", missed" })
        });
        println!("| {what} | {ours:.1} {unit} | {peer} | {ratio} | {target} |");
    }
}
