//! The distribution, the kernel, the sandbox and the user.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, StatVfsMountFlags, access, statvfs};

use super::read_text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Distribution {
    Debian,
    Ubuntu,
    Fedora,
    Arch,
    Suse,
    Alpine,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sandbox {
    Flatpak,
    Container,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct System {
    /// The distribution whose packages fit, which a derivative shares.
    pub(crate) distribution: Distribution,
    /// The release of Debian or Ubuntu that it is built on. None for a rolling or an unknown one.
    pub(crate) release: Option<[u32; 2]>,
    /// Whether it is built on RHEL or SLES, which have few of Fedora's and openSUSE's packages.
    pub(crate) is_enterprise: bool,
    pub(crate) name: String,
    pub(crate) kernel: String,
    pub(crate) sandbox: Option<Sandbox>,
    /// Whether this is WSL 2 and Windows has passed an NVIDIA GPU in.
    pub(crate) wsl_with_nvidia: bool,
    pub(crate) is_root: bool,
    pub(crate) groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) id: u32,
    pub(crate) name: String,
    /// Whether `/etc/group` lists the user, which takes effect only at the next login.
    pub(crate) lists_user: bool,
}

impl System {
    /// Reads the machine whose file system starts at `root`.
    pub(crate) fn read(root: &Path) -> Self {
        let text = |path| read_text(&root.join(path));
        let exists = |path| root.join(path).exists();
        let release = text("etc/os-release").or(text("usr/lib/os-release")).unwrap_or_default();
        let sandbox = if exists(".flatpak-info") {
            Some(Sandbox::Flatpak)
        } else if exists(".dockerenv") || exists("run/.containerenv") {
            Some(Sandbox::Container)
        } else {
            None
        };
        let user_id = rustix::process::geteuid();
        let passwd = text("etc/passwd").unwrap_or_default();
        let user = user_name(&passwd, user_id.as_raw());
        Self {
            distribution: distribution(&release),
            release: base_release(&release),
            is_enterprise: ids(&release)
                .any(|id| ["rhel", "centos", "sles", "opensuse-leap"].contains(&id)),
            name: release_field(&release, "PRETTY_NAME").unwrap_or("Linux").to_owned(),
            kernel: text("proc/sys/kernel/osrelease").unwrap_or_default().trim().to_owned(),
            sandbox,
            wsl_with_nvidia: exists("dev/dxg") && exists("usr/lib/wsl/lib/libcuda.so.1"),
            is_root: user_id.is_root(),
            groups: groups(&text("etc/group").unwrap_or_default(), user),
        }
    }
}

/// The leading numbers of a version such as `6.8.0-45-generic`, which compare as it does.
pub(crate) fn release_numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}

/// Whether this user could create `folder`, and files in it.
pub(crate) fn can_write_in(folder: &Path) -> bool {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let Some((existing, metadata)) =
        folder.ancestors().find_map(|path| Some((path, path.metadata().ok()?)))
    else {
        return false;
    };
    // `access` lets root write in /proc and /sys, whose modes tell the truth.
    metadata.is_dir()
        && !metadata.permissions().readonly()
        && access(existing, Access::WRITE_OK | Access::EXEC_OK).is_ok()
}

/// The folder on the way to `path` that this user may not enter, following links.
pub(crate) fn closed_folder(path: &Path) -> Option<PathBuf> {
    path.metadata().err().filter(|error| error.kind() == ErrorKind::PermissionDenied)?;
    let last_seen = path.ancestors().find(|path| path.symlink_metadata().is_ok())?;
    match last_seen.read_link() {
        Ok(target) if !last_seen.exists() => closed_folder(&last_seen.with_file_name(target)),
        _ => last_seen.canonicalize().ok(),
    }
}

/// Whether code may be loaded from `folder`.
pub(crate) fn allows_code(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|mount| !mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// The system's id, then those of the systems that it derives from.
fn ids(release: &str) -> impl Iterator<Item = &str> {
    let lists = ["ID", "ID_LIKE"].map(|key| release_field(release, key).unwrap_or_default());
    lists.into_iter().flat_map(str::split_whitespace)
}

/// A derivative has version numbers of its own, and gives its base by code name.
fn base_release(release: &str) -> Option<[u32; 2]> {
    if ["debian", "raspbian", "ubuntu"].contains(&release_field(release, "ID")?)
        && let Some(version) = release_field(release, "VERSION_ID")
    {
        let numbers = release_numbers(version);
        return Some([*numbers.first()?, numbers.get(1).copied().unwrap_or(0)]);
    }
    let keys = ["UBUNTU_CODENAME", "DEBIAN_CODENAME", "VERSION_CODENAME"];
    keys.into_iter().find_map(|key| match release_field(release, key)? {
        "bullseye" | "chimaera" => Some([11, 0]),
        "bookworm" | "daedalus" => Some([12, 0]),
        "trixie" | "excalibur" => Some([13, 0]),
        "focal" => Some([20, 4]),
        "jammy" => Some([22, 4]),
        "noble" => Some([24, 4]),
        _ => None,
    })
}

fn distribution(release: &str) -> Distribution {
    let known = ids(release).find_map(|id| match id {
        "debian" => Some(Distribution::Debian),
        "ubuntu" => Some(Distribution::Ubuntu),
        "fedora" | "rhel" => Some(Distribution::Fedora),
        "arch" => Some(Distribution::Arch),
        "suse" | "opensuse" => Some(Distribution::Suse),
        "alpine" => Some(Distribution::Alpine),
        _ => None,
    });
    known.unwrap_or_default()
}

fn release_field<'a>(release: &'a str, key: &str) -> Option<&'a str> {
    let value = release.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='))?;
    Some(value.trim().trim_matches(['"', '\'']))
}

fn user_name(passwd: &str, user_id: u32) -> Option<&str> {
    passwd.lines().find_map(|line| match line.split(':').collect::<Vec<_>>()[..] {
        [name, _, id, ..] if id.parse() == Ok(user_id) => Some(name),
        _ => None,
    })
}

fn groups(table: &str, user: Option<&str>) -> Vec<Group> {
    let parse = |line: &str| match line.split(':').collect::<Vec<_>>()[..] {
        [name, _, id, members] => Some(Group {
            id: id.parse().ok()?,
            name: name.to_owned(),
            lists_user: members.split(',').any(|member| Some(member) == user),
        }),
        _ => None,
    };
    table.lines().filter_map(parse).collect()
}

#[cfg(test)]
mod tests {
    use super::{Distribution, Sandbox, System, can_write_in, distribution};
    use clscope_testkit::folder_with;
    use std::path::Path;

    #[test]
    fn a_derivative_gets_the_packages_of_its_nearest_parent() {
        for (release, expected) in [
            ("VERSION_ID=\"12\"\nID=debian\n", Distribution::Debian),
            ("ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n", Distribution::Ubuntu),
            ("ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\n", Distribution::Fedora),
            ("ID_LIKE=arch\nID=manjaro\n", Distribution::Arch),
            ("ID=\"opensuse-tumbleweed\"\nID_LIKE=\"opensuse suse\"\n", Distribution::Suse),
            ("ID=alpine\n", Distribution::Alpine),
            ("ID=nixos\n", Distribution::Other),
        ] {
            assert_eq!(distribution(release), expected, "{release}");
        }
    }

    #[test]
    fn a_derivative_has_the_release_of_its_base() {
        for (release, expected) in [
            ("ID=debian\nVERSION_ID=\"13\"\n", Some([13, 0])),
            ("ID=debian\nVERSION_CODENAME=forky\n", None),
            ("ID=ubuntu\nVERSION_ID=\"25.10\"\n", Some([25, 10])),
            ("ID=linuxmint\nVERSION_ID=22\nUBUNTU_CODENAME=noble\n", Some([24, 4])),
            ("ID=linuxmint\nVERSION_ID=7\nDEBIAN_CODENAME=trixie\n", Some([13, 0])),
            ("ID=kali\nVERSION_ID=2025.1\nVERSION_CODENAME=kali-rolling\n", None),
        ] {
            assert_eq!(super::base_release(release), expected, "{release}");
        }
    }

    #[test]
    fn reads_the_sandbox_and_the_groups_that_list_the_user() {
        let passwd = format!("user:x:{}:100::/:/bin/sh\n", rustix::process::geteuid().as_raw());
        let root = folder_with(&[
            (".flatpak-info", ""),
            ("dev/dxg", ""),
            ("usr/lib/wsl/lib/libcuda.so.1", ""),
            ("etc/passwd", &passwd),
            ("etc/group", "video:x:44:users\nrender:x:105:other,user\n"),
        ]);
        let system = System::read(root.path());
        assert_eq!(system.sandbox, Some(Sandbox::Flatpak));
        assert!(system.wsl_with_nvidia);
        let groups: Vec<_> = system.groups.iter().map(|g| (g.id, g.lists_user)).collect();
        assert_eq!(groups, [(44, false), (105, true)]);
    }

    #[test]
    fn a_folder_cannot_be_made_under_a_file_or_in_proc() {
        let root = folder_with(&[("file", "")]);
        assert!(can_write_in(&root.path().join("new/folder")));
        assert!(!can_write_in(&root.path().join("file/folder")));
        assert!(!can_write_in(Path::new("/proc/folder")));
    }
}
