//! Where a page's commands run: a copy of `examples`, with its programs built and `clscope` on the
//! path. Files that one block makes are there for the next.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command as Process;
use std::{env, fs};

use clscope_testkit::{Driver, Stack, root, run};
use tempfile::TempDir;

use super::block::{Command, Edit, Marks};
use super::pattern;
use crate::CLSCOPE;

/// From here on, a status is the shell's: it could not start the command, or a signal ended that.
const FIRST_SHELL_STATUS: i32 = 126;

pub(super) struct PageFolder(TempDir);

impl PageFolder {
    /// Builds each `NAME.c` that the page runs as `./NAME`.
    pub(super) fn for_page(markdown: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        let entries = fs::read_dir(root().join("examples")).unwrap();
        let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        for file in &files {
            fs::copy(file, folder.path().join(file.file_name().unwrap())).unwrap();
        }
        for source in files.iter().filter(|file| file.extension() == Some("c".as_ref())) {
            let name = source.file_stem().unwrap().to_str().unwrap();
            if markdown.contains(&format!("./{name}")) {
                let mut cc = Process::new("cc");
                cc.args(["-g", "-Wall", "-Wextra", "-Werror", &format!("{name}.c"), "-lOpenCL"]);
                run(cc.args(["-o", name]).current_dir(folder.path())).exits(0);
            }
        }
        folder
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn apply(&self, Edit { file, old, new }: &Edit) -> Result<(), String> {
        let path = self.path().join(file);
        let text = fs::read_to_string(&path).map_err(|error| format!("{file}: {error}"))?;
        match text.matches(old).count() {
            1 => fs::write(path, text.replace(old, new)).map_err(|error| error.to_string()),
            count => Err(format!("{file} has those lines {count} times")),
        }
    }

    pub(super) fn run_program(&self, program: &Path, marks: &Marks) -> Result<(), String> {
        self.run_commands(&[Command { text: program.display().to_string(), output: None }], marks)
    }

    /// Runs them in one shell, after those of the mark `before`.
    pub(super) fn run_commands(&self, commands: &[Command], marks: &Marks) -> Result<(), String> {
        let statuses = match marks.exits[..] {
            [] => commands.iter().map(|it| it.output.is_none().then_some(0)).collect(),
            [status] => vec![Some(status); commands.len()],
            ref each if each.len() == commands.len() => each.iter().copied().map(Some).collect(),
            ref each => Err(format!("{} statuses for {} commands", each.len(), commands.len()))?,
        };
        let before: Vec<_> =
            marks.before.iter().map(|text| Command { text: text.clone(), output: None }).collect();
        let steps: Vec<_> =
            before.iter().map(|it| (it, Some(0))).chain(commands.iter().zip(statuses)).collect();

        let mut results = self.shell(steps.iter().map(|(it, _)| &*it.text), marks).into_iter();
        for (Command { text, output: shown }, expected) in steps {
            let (output, status) = results.next().ok_or(format!("`{text}` ends the shell"))?;
            let complaint = match (expected, shown) {
                (Some(other), _) if other != status => format!("exits with {status}, not {other}"),
                (None, _) if status >= FIRST_SHELL_STATUS => format!("exits with {status}"),
                (_, Some(shown)) if !pattern::matches(shown, &output, marks) => "differs".into(),
                _ => continue,
            };
            return Err(format!("`{text}` {complaint}. It prints:\n{output}"));
        }
        Ok(())
    }

    /// What each command prints to either stream, and its status.
    fn shell<'a>(&self, texts: impl Iterator<Item = &'a str>, marks: &Marks) -> Vec<(String, i32)> {
        let step = |text| format!("{{ {text}\n}} 2>&1; printf '\\0%s\\0' $?\n");
        let script: String = texts.map(step).collect();
        let drivers = if marks.drivers.is_empty() { &[Driver::Pocl] } else { &marks.drivers[..] };
        let stack = drivers.iter().fold(Stack::empty(), |stack, &driver| stack.with(driver));

        let folder = Path::new(CLSCOPE).parent().unwrap();
        let path = [folder.as_os_str(), &env::var_os("PATH").unwrap()].join(OsStr::new(":"));
        let mut bash = stack.command("bash");
        bash.args(["-o", "pipefail", "-c", &script]).current_dir(self.path()).env("PATH", path);
        bash.env("CHECKOUT", root());
        // On a busy machine a compiler can take longer than the default.
        bash.env("CLSCOPE_TIMEOUT", "300");
        // A page may write under `~`. The drivers keep their caches, which saves time.
        bash.env("HOME", self.path()).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        bash.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual-cache"));

        let printed = run(&mut bash).stdout;
        let parts: Vec<_> = printed.split('\0').collect();
        parts.chunks_exact(2).map(|pair| (pair[0].to_owned(), pair[1].parse().unwrap())).collect()
    }
}
