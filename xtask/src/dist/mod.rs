//! Packages: for Linux a tarball to unpack under any prefix and a `.deb`, and for Windows a zip.

mod deb;
mod licences;
mod release;
mod tree;
mod zip;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use self::release::Release;
use crate::process::{output, release_build};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Tarball,
    /// For this machine's processor. Needs Debian's dpkg-dev
    Deb,
    /// For Windows
    Zip,
}

/// Make packages of the executable, with man pages, completions and the manual
#[derive(Args)]
pub(crate) struct Dist {
    /// What to make [default: all that suit the target]
    kinds: Vec<Kind>,

    /// Package this build of the checkout, and make no release build
    #[arg(long, value_name = "PATH")]
    executable: Option<PathBuf>,

    /// The system to make them for. As with cargo, `CARGO_TARGET_<TRIPLE>_RUNNER` says how to run
    /// its executable here. `STRIP` names its `strip`
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,

    /// Where the packages are put [default: target/dist]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Dist {
    /// Prints the path of each package.
    pub(crate) fn run(&self) -> Result<()> {
        let host = release::host()?;
        let target = self.target.as_ref().unwrap_or(&host);
        let suitable: &[Kind] = match target {
            _ if target.contains("-windows-") => &[Kind::Zip],
            _ if *target == host => &[Kind::Tarball, Kind::Deb],
            _ => &[Kind::Tarball],
        };
        let kinds = if self.kinds.is_empty() { suitable } else { &self.kinds };
        ensure!(
            kinds.iter().all(|it| suitable.contains(it)),
            "no such package is made for {target}"
        );
        let executable = match &self.executable {
            Some(path) => std::path::absolute(path)?,
            None => {
                let mut flags = vec!["--locked", "--package", "clscope-cli"];
                flags.extend(self.target.iter().flat_map(|target| ["--target", target]));
                release_build(&flags)?
            }
        };
        let release = Release::of(executable, target)?;
        let folder = self.output.clone().unwrap_or_else(|| crate::root().join("target/dist"));
        let folder = std::path::absolute(folder)?;
        for kind in kinds {
            // Beside its place, so that a package is there whole or not at all.
            let scratch = fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
            let scratch = scratch.with_context(|| format!("cannot write {}", folder.display()))?;
            let name = match kind {
                Kind::Tarball => tarball(&release, scratch.path())?,
                Kind::Deb => deb::make(&release, scratch.path())?,
                Kind::Zip => zip::make(&release, scratch.path())?,
            };
            fs::rename(scratch.path().join(&name), folder.join(&name))?;
            println!("{}", folder.join(name).display());
        }
        Ok(())
    }
}

/// Makes it in `scratch`, and gives its name.
fn tarball(release: &Release, scratch: &Path) -> Result<String> {
    let stem = release.stem();
    let prefix = scratch.join(&stem);
    tree::install(release, &prefix, "site-functions")?;
    tree::add_own_licences(&prefix.join(tree::DOCUMENTS))?;
    tree::open_to_all(&prefix)?;

    let name = format!("{stem}.tar.gz");
    let mut tar = Command::new("tar");
    tar.args(["--create", "--file", &name, "--use-compress-program=gzip -9n", "--sort=name"]);
    tar.args(["--owner=0", "--group=0", "--numeric-owner", &format!("--mtime=@{}", release.time)]);
    output(tar.arg(stem).current_dir(scratch))?;
    Ok(name)
}
