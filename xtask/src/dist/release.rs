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
    pub(super) fn of(executable: PathBuf) -> Result<Self> {
        let version = env!("CARGO_PKG_VERSION");
        let own = output(Command::new(&executable).arg("--version"))?;
        let is_ours = own.trim() == format!("clscope {version}");
        ensure!(is_ours, "{} is not clscope {version}", executable.display());

        let about_cargo = output(cargo().args(["--version", "--verbose"]))?;
        let target = about_cargo.lines().find_map(|line| line.strip_prefix("host: "));
        let target = target.context("cargo does not name its host")?.to_owned();
        let maintainer = match (env::var("DEBFULLNAME"), env::var("DEBEMAIL")) {
            (Ok(name), Ok(address)) => format!("{name} <{address}>"),
            _ => last_commit("%cn <%ce>")?,
        };
        Ok(Self {
            executable,
            version,
            time: last_commit("%ct")?,
            date: last_commit("%cD")?,
            day: last_commit("%cs")?,
            maintainer,
            crates: licences::linked_crates(&target)?,
            target,
        })
    }
}

fn last_commit(format: &str) -> Result<String> {
    let mut git = Command::new("git");
    git.args(["log", "-1", "--no-show-signature", &format!("--format={format}")]);
    let field = output(git.current_dir(crate::root())).context("packages need a git checkout")?;
    Ok(field.trim().to_owned())
}
