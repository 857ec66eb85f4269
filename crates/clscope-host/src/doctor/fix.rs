//! Fixes as shell text to paste: commands for this distribution, with advice as comments.

use std::ffi::OsStr;
use std::path::Path;

use clscope_spec::text::printable;

use super::facts::Machine;
use super::packages::Package;
use crate::os::icd::{self, Family, Registration, Source};
use crate::os::system::{Distribution, Sandbox};
use crate::shell::quote;

/// Lines for a POSIX shell.
#[must_use]
pub(super) struct Fix<'a> {
    machine: &'a Machine,
    lines: Vec<String>,
}

impl<'a> Fix<'a> {
    pub(super) fn on(machine: &'a Machine) -> Self {
        Self { machine, lines: Vec::new() }
    }

    pub(super) fn into_text(self) -> String {
        self.lines.join("\n")
    }

    /// Adds advice, as a comment of one line whatever `text` holds.
    pub(super) fn say(self, text: &str) -> Self {
        self.run(format!("# {}", printable(text)))
    }

    pub(super) fn run(mut self, command: impl Into<String>) -> Self {
        self.lines.push(command.into());
        self
    }

    pub(super) fn run_as_root(self, command: &str) -> Self {
        let line = format!("{}{command}", self.root_prefix());
        self.run(line)
    }

    pub(super) fn export(self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.run(format!("export {name}={}", quote(value)))
    }

    pub(super) fn unset(self, name: &str) -> Self {
        self.run(format!("unset {name}"))
    }

    /// Puts `item` at the front of a colon-separated variable and keeps the rest.
    pub(super) fn prepend(self, name: &str, item: &Path) -> Self {
        self.run(format!("export {name}={}\"${{{name}:+:${name}}}\"", quote(item)))
    }

    pub(super) fn join_group(self, name: &str) -> Self {
        let group = quote(name);
        match self.machine.system.distribution {
            Distribution::Alpine => self.run_as_root(&format!("addgroup \"$(id -un)\" {group}")),
            _ => self.run_as_root(&format!("usermod -aG {group} \"$(id -un)\"")),
        }
    }

    pub(super) fn install(self, package: Package) -> Self {
        let system = &self.machine.system;
        let has_khronos_loader = self.machine.family() == Some(Family::Khronos);
        match (package, package.name_on(system)) {
            // Its library must be the host's, to match the kernel module.
            (Package::Nvidia, _) if system.sandbox == Some(Sandbox::Container) => self.say(
                "Start the container with: --gpus all -e NVIDIA_DRIVER_CAPABILITIES=compute,utility",
            ),
            (_, None) => self.say(&format!("Install {}.", package.description())),
            (Package::Nvidia, Some(name)) => self.install_nvidia(name),
            // Fedora's two loaders conflict.
            (Package::LoaderDevelopment, _)
                if system.distribution == Distribution::Fedora && has_khronos_loader =>
            {
                self.install_named("OpenCL-ICD-Loader-devel")
            }
            (_, Some(name)) => self.install_named(name),
        }
    }

    /// The library must have the version of the kernel module, and each branch has its own package.
    fn install_nvidia(self, name: &str) -> Self {
        let module = self.machine.hardware.nvidia_module.as_deref();
        let branch = module.and_then(|version| version.split('.').next());
        let fix = match (self.machine.system.distribution, branch) {
            (Distribution::Ubuntu, None) => self.run_as_root("ubuntu-drivers install"),
            (Distribution::Ubuntu, Some(branch)) => {
                self.install_named(&format!("libnvidia-compute-{branch}"))
            }
            (Distribution::Debian, _) => self.say("From non-free:").install_named(name),
            (Distribution::Fedora, _) => self.say("From RPM Fusion:").install_named(name),
            (Distribution::Suse, _) => self.say("From NVIDIA's repository:").install_named(name),
            _ => self.install_named(name),
        };
        match module {
            Some(version) => fix.say(&format!(
                "It must be version {version}, like the kernel module, or take its branch's package."
            )),
            None => fix,
        }
    }

    fn install_named(self, name: &str) -> Self {
        let installer = match self.machine.system.distribution {
            Distribution::Debian | Distribution::Ubuntu => "apt install",
            Distribution::Fedora => "dnf install",
            Distribution::Arch => "pacman -S",
            Distribution::Suse => "zypper install",
            Distribution::Alpine => "apk add",
            Distribution::Other => return self.say(&format!("Install {name}.")),
        };
        self.run_as_root(&format!("{installer} {}", quote(name)))
    }

    /// Installs the package that holds a shared library, or looks it up.
    pub(super) fn install_library(self, name: &OsStr) -> Self {
        let text = name.to_string_lossy();
        let look_up = "Install the package that this finds:";
        match self.machine.system.distribution {
            Distribution::Debian | Distribution::Ubuntu => self
                .say(look_up)
                .say("(It needs the package apt-file, and `apt-file update`.)")
                .run(format!("apt-file search {}", quote(name))),
            Distribution::Arch => self
                .say(look_up)
                .run_as_root("pacman -Fy")
                .run(format!("pacman -F {}", quote(name))),
            Distribution::Fedora | Distribution::Suse if cfg!(target_pointer_width = "64") => {
                self.install_named(&format!("{text}()(64bit)"))
            }
            Distribution::Alpine => self.install_named(&format!("so:{text}")),
            _ => self.install_named(&text),
        }
    }

    /// Lets every user read a file or a folder, or pass the folder that is in the way of it.
    pub(super) fn make_readable(self, path: &Path, mode: &str) -> Self {
        match self.machine.closed_folders.get(path.as_os_str()) {
            Some(folder) => self.open_folder(folder),
            None => self.run_as_root(&format!("chmod {mode} {}", quote_path(path))),
        }
    }

    /// Lets every user enter a folder, unless it is somebody's home.
    pub(super) fn open_folder(self, folder: &Path) -> Self {
        if folder == Path::new("/root") || folder.parent() == Some(Path::new("/home")) {
            let home = folder.display();
            return self
                .say(&format!("{home} is another user's home. Install the driver under /opt."));
        }
        self.run_as_root(&format!("chmod a+rx {}", quote_path(folder)))
    }

    /// Makes `file` an `.icd` file that every loader reads as `library`.
    pub(super) fn write_icd(self, file: &Path, library: impl AsRef<OsStr>) -> Self {
        let print = format!("printf '%s\\n' {}", quote(library));
        let line = match self.prefix_to_change(file) {
            "" => format!("{print} > {}", quote_path(file)),
            prefix => format!("{print} | {prefix}tee {}", quote_path(file)),
        };
        self.run(line)
    }

    /// Registers `library` in the folder that the loader reads.
    pub(super) fn register(self, icd_name: impl AsRef<Path>, library: impl AsRef<OsStr>) -> Self {
        let folder = self.machine.folder.as_ref();
        let path = folder.map_or(Path::new(icd::SYSTEM_FOLDER), |folder| &folder.path);
        let file = path.join(icd_name);
        if folder.is_some_and(|folder| folder.problem.is_none()) {
            return self.write_icd(&file, library);
        }
        let create = format!("{}mkdir -p {}", self.prefix_to_change(&file), quote_path(path));
        self.run(create).write_icd(&file, library)
    }

    /// Makes a registration name `library`.
    pub(super) fn redirect(self, registration: &Registration, library: &Path) -> Self {
        match &registration.source {
            Source::File { path, .. } => self.write_icd(path, library),
            Source::Variable(name) => self.edit_list(name, &registration.library, Some(library)),
        }
    }

    /// Keeps the loader from trying a driver, in a way that is easy to undo.
    pub(super) fn disable(self, registration: &Registration) -> Self {
        match &registration.source {
            _ if self.machine.folder.is_none() => self.unset(icd::VENDORS),
            Source::File { path, .. } => self.disable_file(path),
            Source::Variable(name) => self.edit_list(name, &registration.library, None),
        }
    }

    /// Renames an `.icd` or `.lay` file, so that loaders pass over it.
    pub(super) fn disable_file(self, path: &Path) -> Self {
        let (prefix, file) = (self.prefix_to_change(path), quote_path(path));
        self.run(format!("{prefix}mv {file} {file}.disabled"))
    }

    fn edit_list(self, name: &str, old: &OsStr, new: Option<&Path>) -> Self {
        let items = self.machine.variables.list(name).into_iter();
        let replace = |item| if item == old { new.map(Path::as_os_str) } else { Some(item) };
        let items: Vec<&OsStr> = items.filter_map(replace).collect();
        if items.is_empty() {
            self.unset(name)
        } else {
            self.export(name, items.join(":".as_ref()))
        }
    }

    fn prefix_to_change(&self, file: &Path) -> &'static str {
        let mut writable = self.machine.writable_folders.iter();
        if writable.any(|folder| Some(&**folder) == file.parent()) {
            ""
        } else {
            self.root_prefix()
        }
    }

    fn root_prefix(&self) -> &'static str {
        match &self.machine.system {
            system if system.is_root => "",
            system if system.distribution == Distribution::Alpine => "doas ",
            _ => "sudo ",
        }
    }
}

/// An absolute path cannot be taken for an option, and holds in any folder.
pub(super) fn quote_path(path: &Path) -> String {
    quote(std::path::absolute(path).as_deref().unwrap_or(path))
}
