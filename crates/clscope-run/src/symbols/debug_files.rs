//! Finds a module's debug information, in it or in a separate file, and says how to get it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

use etcetera::BaseStrategy;
use object::{Object, ReadCache};

use super::author::Author;

const SYSTEM_FOLDER: &str = "/usr/lib/debug";
const SERVERS: &str = "DEBUGINFOD_URLS";
/// The program's thread is stopped meanwhile.
const LONGEST_DOWNLOAD_SECONDS: &str = "60";

type Elf<'a> = object::File<'a, &'a ReadCache<File>>;

pub(super) fn load(module: &Path) -> Option<addr2line::Loader> {
    let file = with_elf(module, |elf| separate_file(module, elf)).unwrap_or(module.into());
    // `dwz` moves what a package's files have in common to one more.
    let supplement = with_elf(&file, |elf| {
        let (name, id) = elf.gnu_debugaltlink().ok()??;
        let named = file.with_file_name(OsStr::from_bytes(name));
        Some(named).filter(|path| path.is_file()).or_else(|| by_build_id(id))
    });
    addr2line::Loader::new_with_sup(file, supplement).ok()
}

fn with_elf<T>(path: &Path, read: impl FnOnce(&Elf) -> Option<T>) -> Option<T> {
    read(&Elf::parse(&ReadCache::new(File::open(path).ok()?)).ok()?)
}

/// Where a debug package or `objcopy --only-keep-debug` has left it, as gdb would look.
fn separate_file(module: &Path, elf: &Elf) -> Option<PathBuf> {
    if elf.has_debug_symbols() {
        return None;
    }
    let id = elf.build_id().ok().flatten();
    let linked = || {
        let (name, folder) = (OsStr::from_bytes(elf.gnu_debuglink().ok()??.0), module.parent()?);
        let mirror = Path::new(SYSTEM_FOLDER).join(folder.strip_prefix("/").ok()?);
        let folders = [folder.to_owned(), folder.join(".debug"), mirror];
        // A file that is left from an earlier build would give wrong lines.
        let is_current = |path: &PathBuf| {
            path != module && with_elf(path, |it| Some(it.build_id().ok()? == id)) == Some(true)
        };
        folders.into_iter().map(|folder| folder.join(name)).find(is_current)
    };
    linked().or_else(|| by_build_id(id?))
}

fn by_build_id(id: &[u8]) -> Option<PathBuf> {
    let id = hex::encode(id);
    let (folder, name) = id.split_at_checked(2)?;
    let installed = PathBuf::from(format!("{SYSTEM_FOLDER}/.build-id/{folder}/{name}.debug"));
    let cached = debuginfod_cache().map(|cache| cache.join(&id).join("debuginfo"));
    // An empty file in that cache records that no server had it.
    let is_filled = |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    iter::once(installed).chain(cached).find(is_filled).or_else(|| download(&id))
}

fn debuginfod_cache() -> Option<PathBuf> {
    let usual =
        || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("debuginfod_client"));
    env::var_os("DEBUGINFOD_CACHE_PATH").map(PathBuf::from).or_else(usual)
}

/// Only from the servers that the user has named.
fn download(id: &str) -> Option<PathBuf> {
    env::var_os(SERVERS).filter(|servers| !servers.is_empty())?;
    let limit = env::var_os("DEBUGINFOD_MAXTIME").unwrap_or(LONGEST_DOWNLOAD_SECONDS.into());
    let mut find = Command::new("debuginfod-find");
    first_line(find.args(["debuginfo", id]).env("DEBUGINFOD_MAXTIME", limit)).map(PathBuf::from)
}

fn first_line(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok().filter(|it| it.status.success())?;
    String::from_utf8_lossy(&output.stdout).lines().next().map(str::to_owned)
}

/// What would give lines to a module that has none, unless those would be of no use.
pub(crate) fn advice(module: &Path) -> Option<String> {
    thread_local! {
        /// Each interim report wants it again, and a package manager is slow to answer.
        static GIVEN: RefCell<BTreeMap<PathBuf, String>> = RefCell::default();
    }
    Author::of_module(module).is_none().then(|| {
        GIVEN.with_borrow_mut(|given| {
            given.entry(module.into()).or_insert_with(|| way_to_lines(module)).clone()
        })
    })
}

fn way_to_lines(module: &Path) -> String {
    // Debian lists a library under `/usr/lib` that the linker has found under `/lib`, or the reverse.
    let paths = [module.canonicalize().unwrap_or(module.into()), module.into()];
    let deb = |path| {
        let line = first_line(Command::new("dpkg-query").args(["--search", "--"]).arg(path))?;
        Some(format!("{}-dbgsym", line.split([':', ',']).next()?))
    };
    let rpm = || {
        let query = ["--query", "--queryformat", "%{NAME}-debuginfo\n", "--file"];
        first_line(Command::new("rpm").args(query).arg(module))
    };
    let is_installed = ["/usr", "/lib", "/lib64", "/bin"].iter().any(|it| module.starts_with(it));
    match is_installed.then(|| paths.iter().find_map(deb).or_else(rpm)).flatten() {
        Some(package) => format!(
            "install {package}, or install debuginfod-find and set {SERVERS} to your distribution's server"
        ),
        None => "compile it with -g, and do not strip it".to_owned(),
    }
}
