//! The names of this user and this machine.

use std::path::PathBuf;
use std::{env, fs};

use clscope_report::Owner;

/// Every name that they go by. A variable can be unset or stale, so each source is tried.
pub(crate) fn current() -> Owner {
    let variables =
        |names: &[&str]| names.iter().filter_map(|name| env::var(name).ok()).collect::<Vec<_>>();

    let mut users = variables(&["USER", "LOGNAME", "SUDO_USER"]);
    let home = env::var_os("HOME").map(PathBuf::from);
    users.extend(home.and_then(|home| Some(home.file_name()?.to_str()?.to_owned())));

    let mut hosts = variables(&["HOSTNAME"]);
    hosts
        .extend(fs::read_to_string("/proc/sys/kernel/hostname").map(|name| name.trim().to_owned()));
    let short: Vec<_> =
        hosts.iter().filter_map(|name| Some(name.split_once('.')?.0.to_owned())).collect();
    hosts.extend(short);
    Owner { users, hosts }
}
