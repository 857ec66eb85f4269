//! Packages for Linux: a tarball to unpack under any prefix, and a `.deb`.

mod deb;
mod licences;
mod release;
mod tree;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use self::release::Release;
use crate::process::{output, release_build};

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Tarball,
    /// Needs Debian's dpkg-dev
    Deb,
}

/// Make packages of the executable, with man pages, completions and the manual
#[derive(Args)]
pub(crate) struct Dist {
    /// What to make [default: all]
    kinds: Vec<Kind>,

    /// Package this build of the checkout, and make no release build
    #[arg(long, value_name = "PATH")]
    executable: Option<PathBuf>,

    /// Where the packages are put [default: target/dist]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Dist {
    /// Prints the path of each package.
    pub(crate) fn run(&self) -> Result<()> {
        let executable = match &self.executable {
            Some(path) => std::path::absolute(path)?,
            None => release_build(&["--locked", "--package", "clscope-cli"])?,
        };
        let release = Release::of(executable)?;
        let folder = self.output.clone().unwrap_or_else(|| crate::root().join("target/dist"));
        let folder = std::path::absolute(folder)?;
        for kind in if self.kinds.is_empty() { Kind::value_variants() } else { &self.kinds } {
            // Beside its place, so that a package is there whole or not at all.
            let scratch = fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
            let scratch = scratch.with_context(|| format!("cannot write {}", folder.display()))?;
            let name = match kind {
                Kind::Tarball => tarball(&release, scratch.path())?,
                Kind::Deb => deb::make(&release, scratch.path())?,
            };
            fs::rename(scratch.path().join(&name), folder.join(&name))?;
            println!("{}", folder.join(name).display());
        }
        Ok(())
    }
}

/// Makes it in `scratch`, and gives its name.
fn tarball(release: &Release, scratch: &Path) -> Result<String> {
    let stem = format!("clscope-{}-{}", release.version, release.target);
    let prefix = scratch.join(&stem);
    tree::install(release, &prefix, "site-functions")?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(crate::root().join(licence), prefix.join(tree::DOCUMENTS).join(licence))?;
    }
    tree::open_to_all(&prefix)?;

    let name = format!("{stem}.tar.gz");
    let mut tar = Command::new("tar");
    tar.args(["--create", "--file", &name, "--use-compress-program=gzip -9n", "--sort=name"]);
    tar.args(["--owner=0", "--group=0", "--numeric-owner", &format!("--mtime=@{}", release.time)]);
    output(tar.arg(stem).current_dir(scratch))?;
    Ok(name)
}
