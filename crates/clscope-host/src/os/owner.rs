//! The names of this user and this machine.

use std::env;
use std::path::PathBuf;

use clscope_snapshot::Owner;

/// Every name that they go by. A variable can be unset or stale, so each source is tried.
pub fn current() -> Owner {
    let variables =
        |names: &[&str]| names.iter().filter_map(|name| env::var(name).ok()).collect::<Vec<_>>();

    let mut users = variables(&["USER", "LOGNAME", "SUDO_USER", "USERNAME"]);
    let home = env::var_os("HOME").or_else(|| env::var_os("USERPROFILE")).map(PathBuf::from);
    users.extend(home.and_then(|home| Some(home.file_name()?.to_str()?.to_owned())));

    let mut hosts = variables(&["HOSTNAME", "COMPUTERNAME"]);
    #[cfg(unix)]
    hosts.push(rustix::system::uname().nodename().to_string_lossy().into());
    let short: Vec<_> =
        hosts.iter().filter_map(|name| Some(name.split_once('.')?.0.to_owned())).collect();
    hosts.extend(short);
    Owner { users, hosts }
}
