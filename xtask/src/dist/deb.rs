//! The package for Debian and its derivatives.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::licences;
use super::release::Release;
use super::tree::{self, DOCUMENTS, EXECUTABLE, MAN_PAGES, THIRD_PARTY};
use crate::process::output;

/// A loader is not needed to read reports or to explain codes. A driver is only suggested, since
/// installing one would change the machine that is to be examined.
const CONTROL: &str = "\
Package: clscope
Recommends: ocl-icd-libopencl1 | libopencl1
Suggests: opencl-icd
Section: devel
Priority: optional
Description: show what an OpenCL stack can do and why it fails
 clscope lists OpenCL devices and their properties, finds out why a device is
 missing, and checks that each one computes rightly. It runs an unmodified
 program to explain its failed calls, to profile it, or to give it images on a
 device that has none. It also reads and compares the output of clinfo.
";

/// Makes it in `scratch`, and gives its name.
pub(super) fn make(release: &Release, scratch: &Path) -> Result<String> {
    let architecture = output(Command::new("dpkg").arg("--print-architecture"))
        .context("a .deb needs Debian's tools; `cargo xtask dist tarball` does not")?;
    let architecture = architecture.trim();
    let root = scratch.join("debian/clscope");
    let prefix = root.join("usr");
    tree::install(release, &prefix, "vendor-completions")?;
    // A tilde sorts before the end, as a pre-release does before its release.
    let (version, maintainer) = (release.version.replace('-', "~"), &release.maintainer);
    add_documents(release, &version, &prefix)?;

    let (depends, size) = (libraries(&root, scratch)?, kibibytes(&root)?);
    let fields = format!(
        "Version: {version}\nArchitecture: {architecture}\nMaintainer: {maintainer}\n\
         Installed-Size: {size}\nDepends: {depends}\n"
    );
    tree::write(&root.join("DEBIAN/control"), format!("{CONTROL}{fields}"))?;
    let sums = shell("find usr -type f | LC_ALL=C sort | xargs -d '\\n' md5sum", &root)?;
    tree::write(&root.join("DEBIAN/md5sums"), sums)?;
    tree::open_to_all(&root)?;

    let name = format!("clscope_{version}_{architecture}.deb");
    let mut dpkg = Command::new("dpkg-deb");
    dpkg.args(["--root-owner-group", "-Zxz", "--build"]).arg(root).arg(scratch.join(&name));
    output(dpkg.env("SOURCE_DATE_EPOCH", &release.time))?;
    Ok(name)
}

/// Adds what Debian's policy asks for, and compresses what it says to.
fn add_documents(release: &Release, version: &str, prefix: &Path) -> Result<()> {
    let Release { maintainer, date, .. } = release;
    let changelog = format!(
        "clscope ({version}) unstable; urgency=medium\n\n  * Release {version}.\n\n \
         -- {maintainer}  {date}\n"
    );
    tree::write(&prefix.join(DOCUMENTS).join("changelog"), changelog)?;

    let mit = fs::read_to_string(crate::root().join("LICENSE-MIT"))?;
    let copyright = format!(
        "clscope is under the MIT licence or the Apache License 2.0, at your option.\n\
         The latter is in /usr/share/common-licenses/Apache-2.0.\n\n{mit}\n\
         It is compiled with these crates, whose copyright notices and licences are in\n\
         /usr/{DOCUMENTS}/{THIRD_PARTY}.gz:\n\n{}\
         The GPL is in /usr/share/common-licenses/GPL-3.\n",
        licences::summary(&release.crates)
    );
    tree::write(&prefix.join(DOCUMENTS).join("copyright"), copyright)?;

    let files = format!("{MAN_PAGES}/* {DOCUMENTS}/changelog {DOCUMENTS}/{THIRD_PARTY}");
    shell(&format!("gzip -9n {files}"), prefix).map(drop)
}

/// The packages that the executable needs, and the interposer within it, which may need a newer
/// libc than the executable does.
fn libraries(root: &Path, scratch: &Path) -> Result<String> {
    // dpkg-shlibdeps wants both to lie in a package, below a source package.
    tree::write(&scratch.join("debian/control"), "Source: clscope\n")?;
    fs::create_dir(root.join("DEBIAN"))?;
    let (executable, interposer) = (root.join("usr").join(EXECUTABLE), root.join("interposer"));
    let mut run = Command::new(&executable);
    run.args(["run", "--", "sh", "-c", r#"cp "$LD_PRELOAD" "$0""#]).arg(&interposer);
    // Its warning, that the shell made no OpenCL call, is not passed on.
    let copied = run.env_remove("LD_PRELOAD").output()?;
    ensure!(copied.status.success(), "{}", String::from_utf8_lossy(&copied.stderr));

    let mut dpkg = Command::new("dpkg-shlibdeps");
    let line = output(dpkg.arg("-O").args([&executable, &interposer]).current_dir(scratch))?;
    fs::remove_file(interposer)?;
    Ok(line.trim().strip_prefix("shlibs:Depends=").context("no library is needed")?.to_owned())
}

/// As dpkg counts: each file rounded up, and one for each folder.
fn kibibytes(path: &Path) -> Result<u64> {
    if path.is_file() {
        return Ok(path.metadata()?.len().div_ceil(1024));
    }
    let sizes = fs::read_dir(path)?.map(|entry| kibibytes(&entry?.path()));
    Ok(sizes.sum::<Result<u64>>()? + 1)
}

fn shell(script: &str, folder: &Path) -> Result<String> {
    output(Command::new("sh").args(["-c", script]).current_dir(folder))
}
