//! The files of an installation, which the packages hold.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::licences;
use super::release::Release;
use crate::process::output;

// All are below the prefix.
pub(super) const EXECUTABLE: &str = "bin/clscope";
pub(super) const DOCUMENTS: &str = "share/doc/clscope";
pub(super) const MAN_PAGES: &str = "share/man/man1";
/// Within [`DOCUMENTS`].
pub(super) const THIRD_PARTY: &str = "third-party-licences";

/// `zsh_folder` is the one below `share/zsh`, where a distribution and its users differ.
pub(super) fn install(release: &Release, prefix: &Path, zsh_folder: &str) -> Result<()> {
    let clscope = || release.command();
    fs::create_dir_all(prefix.join("bin"))?;
    strip(release, &prefix.join(EXECUTABLE))?;

    let man_pages = prefix.join(MAN_PAGES);
    fs::create_dir_all(&man_pages)?;
    output(clscope().args(["--internal-man-pages", &release.day]).current_dir(man_pages))?;

    for (shell, file) in [
        ("bash", "share/bash-completion/completions/clscope"),
        ("zsh", &format!("share/zsh/{zsh_folder}/_clscope")),
        ("fish", "share/fish/vendor_completions.d/clscope.fish"),
    ] {
        write(&prefix.join(file), output(clscope().args(["completions", shell]))?)?;
    }
    add_documents(release, &prefix.join(DOCUMENTS))
}

/// Copies the executable without its symbols.
pub(super) fn strip(release: &Release, copy: &Path) -> Result<()> {
    let mut strip = Command::new(env::var_os("STRIP").unwrap_or("strip".into()));
    strip.env("SOURCE_DATE_EPOCH", &release.time);
    output(strip.args(["--remove-section=.comment", "-o"]).arg(copy).arg(&release.executable))
        .map(drop)
}

pub(super) fn add_own_licences(documents: &Path) -> Result<()> {
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(crate::root().join(licence), documents.join(licence))?;
    }
    Ok(())
}

/// The manual, its examples, and the licences of what is compiled in.
pub(super) fn add_documents(release: &Release, documents: &Path) -> Result<()> {
    write(&documents.join(THIRD_PARTY), licences::in_full(&release.crates))?;
    let mut git = Command::new("git");
    git.args(["ls-files", "-z", ":(glob)*.md", "docs", "examples"]).current_dir(crate::root());
    for file in output(&mut git)?.split_terminator('\0') {
        let content = fs::read(crate::root().join(file));
        write(&documents.join(file), content.with_context(|| format!("cannot read {file}"))?)?;
    }
    Ok(())
}

pub(super) fn write(file: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    file.parent().map(fs::create_dir_all).transpose()?;
    fs::write(file, content).with_context(|| format!("cannot write {}", file.display()))
}

/// Gives everything the usual permissions, whatever the mask of whoever made it.
pub(super) fn open_to_all(folder: &Path) -> Result<()> {
    output(Command::new("chmod").args(["-R", "u=rwX,go=rX,a-s"]).arg(folder)).map(drop)
}
