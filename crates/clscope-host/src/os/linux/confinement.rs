//! Limits what a worker can do, before it runs kernels that someone else has sent.

use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Later versions also govern `ioctl`, which is how drivers work.
const VERSION: ABI = ABI::V3;
/// The folders of device files that drivers open. NVIDIA's also names its threads through `/proc`.
const DRIVERS_FOLDERS: [&str; 5] =
    ["/dev/accel", "/dev/dma_heap", "/dev/dri", "/dev/nvidia-caps", "/proc/self/task"];
/// Where drivers keep compiled kernels. A stranger's must not end up among the user's own.
const CACHE_VARIABLES: [&str; 6] = [
    "HOME",
    "XDG_CACHE_HOME",
    "POCL_CACHE_DIR",
    "CUDA_CACHE_PATH",
    "MESA_SHADER_CACHE_DIR",
    "NEO_CACHE_DIR",
];

/// From now on this process has no network, and writes only to devices and in `folder`. The error
/// says which of those the system cannot enforce. There must be no other thread yet.
pub fn confine(folder: &Path) -> Result<()> {
    for name in CACHE_VARIABLES {
        // SAFETY: no other thread can be reading the environment.
        unsafe { env::set_var(name, folder) };
    }
    env::set_current_dir(folder)?;
    let network = forbid_network().context("it can still use the network");
    forbid_writing(folder).context("it can still write files")?;
    network
}

fn forbid_writing(folder: &Path) -> Result<()> {
    let entries = fs::read_dir("/dev").into_iter().flatten().flatten();
    let devices = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_char_device()));
    let devices = devices.map(|it| it.path()).chain(DRIVERS_FOLDERS.map(PathBuf::from));
    let status = Ruleset::default()
        .handle_access(AccessFs::from_write(VERSION))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules([folder], AccessFs::from_write(VERSION)))?
        .add_rules(path_beneath_rules(devices, AccessFs::WriteFile | AccessFs::Truncate))?
        .restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, "the kernel has no Landlock");
    Ok(())
}

/// Landlock covers only TCP, and only from Linux 6.7, so this refuses to make such sockets at all.
fn forbid_network() -> Result<()> {
    let is_not = |family: i32| {
        SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, family as u64)
    };
    let reaches_out = SeccompRule::new(vec![is_not(libc::AF_UNIX)?, is_not(libc::AF_NETLINK)?])?;
    let calls = [(libc::SYS_socket, vec![reaches_out]), (libc::SYS_io_uring_setup, Vec::new())];
    #[allow(clippy::useless_conversion, reason = "the numbers have 32 bits on some processors")]
    let calls = calls.into_iter().map(|(number, rules)| (i64::from(number), rules)).collect();
    let (refusal, processor) =
        (SeccompAction::Errno(libc::EACCES as u32), env::consts::ARCH.try_into()?);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
