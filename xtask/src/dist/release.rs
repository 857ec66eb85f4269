//! What is being packaged. Dates come from the last commit, so that the same input gives the same
//! bytes.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::licences::{self, Crate};
use crate::process::{cargo, output};

pub(super) struct Release {
    pub(super) executable: PathBuf,
    pub(super) version: &'static str,
    /// Such as `x86_64-unknown-linux-gnu`.
    pub(super) target: String,
    /// In seconds since 1970.
    pub(super) time: String,
    /// The same as in mail.
    pub(super) date: String,
    /// The same as `YYYY-MM-DD`.
    pub(super) day: String,
    pub(super) maintainer: String,
    pub(super) crates: Vec<Crate>,
}

impl Release {
    pub(super) fn of(executable: PathBuf, target: &str) -> Result<Self> {
        let maintainer = match (env::var("DEBFULLNAME"), env::var("DEBEMAIL")) {
            (Ok(name), Ok(address)) => format!("{name} <{address}>"),
            _ => last_commit("%cn <%ce>")?,
        };
        let release = Self {
            executable,
            version: env!("CARGO_PKG_VERSION"),
            time: last_commit("%ct")?,
            date: last_commit("%cD")?,
            day: last_commit("%cs")?,
            maintainer,
            crates: licences::linked_crates(target)?,
            target: target.to_owned(),
        };
        let wanted = format!("clscope {}", release.version);
        let is_ours = output(release.command().arg("--version"))?.trim() == wanted;
        ensure!(is_ours, "{} is not {wanted}", release.executable.display());
        Ok(release)
    }

    /// Runs the executable, through the runner that cargo would use for its target.
    pub(super) fn command(&self) -> Command {
        let name = format!("CARGO_TARGET_{}_RUNNER", self.target.to_uppercase().replace('-', "_"));
        let runner = env::var(name).unwrap_or_default();
        let mut words = runner.split_whitespace();
        let Some(program) = words.next() else { return Command::new(&self.executable) };
        let mut command = Command::new(program);
        command.args(words).arg(&self.executable);
        command
    }

    /// The name of an archive, and of the one folder in it.
    pub(super) fn stem(&self) -> String {
        format!("clscope-{}-{}", self.version, self.target)
    }
}

/// The target of this machine.
pub(super) fn host() -> Result<String> {
    let about_cargo = output(cargo().args(["--version", "--verbose"]))?;
    let host = about_cargo.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("cargo does not name its host")?.to_owned())
}

fn last_commit(format: &str) -> Result<String> {
    let mut git = Command::new("git");
    git.args(["log", "-1", "--no-show-signature", &format!("--format={format}")]);
    let field = output(git.current_dir(crate::root())).context("packages need a git checkout")?;
    Ok(field.trim().to_owned())
}
