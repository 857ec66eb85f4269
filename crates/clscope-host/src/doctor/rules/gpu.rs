//! Rules about a GPU that OpenCL does not show, whoever made it.

use std::path::Path;

use clscope_report::{Finding, Severity};
use clscope_spec::text::listed;

use super::{amd, finding, intel, mesa, remark};
use crate::doctor::facts::{Machine, Product};
use crate::doctor::fix::{Fix, Package, quote_path};
use crate::os::hardware::{Gpu, KFD_NODE, NVIDIA_CONTROL_NODE, NodeState, Vendor};
use crate::os::system::Sandbox;
use crate::shell::quote;

/// Whether some GPU of this vendor should be shown and is not.
pub(super) fn is_short_of(machine: &Machine, vendor: Vendor) -> bool {
    if machine.loaders.active.is_none() {
        return false;
    }
    let gpus = machine.gpus_of(vendor);
    // An old GPU can be dropped by the very driver that serves a new one beside it.
    let has_old = gpus.iter().any(|gpu| amd::is_polaris(gpu) || intel::is_legacy(gpu));
    machine.misses(vendor) || (has_old && machine.served_gpus(vendor) < gpus.len())
}

/// Many machines have integrated graphics that nobody computes on, beside the GPU that counts.
pub(super) fn severity(machine: &Machine, vendor: Vendor) -> Severity {
    let other_works = Vendor::ALL.into_iter().any(|other| machine.served_gpus(other) > 0);
    if vendor == Vendor::Intel && other_works { machine.possible_loss() } else { machine.loss() }
}

/// The subject of a sentence about these GPUs.
pub(super) fn describe(vendor: Vendor, gpus: &[&Gpu]) -> String {
    match gpus {
        [] => format!("the {} GPU", vendor.name()),
        [gpu] => format!("the {gpu}"),
        [first, rest @ ..] => format!("the {first}, like {} more,", rest.len()),
    }
}

pub(super) fn no_kernel_driver(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let gpus = machine.gpus_of(vendor);
    let module_works = vendor == Vendor::Nvidia && machine.hardware.nvidia_module.is_some();
    if gpus.is_empty() || module_works || gpus.iter().any(|gpu| gpu.kernel_driver.is_some()) {
        return None;
    }
    let fix = Fix::on(machine);
    let fix = match vendor {
        Vendor::Nvidia if machine.driver(Product::Nvidia).is_none() => {
            fix.say("Install the NVIDIA driver with its kernel module.").install(Package::Nvidia)
        }
        Vendor::Nvidia => fix.run_as_root("modprobe nvidia"),
        Vendor::Amd => fix.run_as_root("modprobe amdgpu"),
        Vendor::Intel | Vendor::Other => fix.run_as_root("modprobe -a i915 xe"),
    };
    let fix = fix.say("If the module does not load, the kernel log says why:").run_as_root("dmesg");
    let message = format!("{} has no kernel module", describe(vendor, &gpus));
    Some(finding("no-kernel-module", severity(machine, vendor), message, fix))
}

pub(super) fn node_missing(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let (hardware, gpus) = (&machine.hardware, machine.gpus_of(vendor));
    let mut missing: Vec<&Path> = Vec::new();
    if vendor == Vendor::Nvidia && hardware.nvidia_module.is_some() {
        missing.push(Path::new(NVIDIA_CONTROL_NODE));
    } else {
        missing.extend(gpus.iter().filter_map(|gpu| gpu.render_node.as_deref()));
    }
    if missing.iter().any(|path| hardware.node(path).is_some()) {
        missing.clear();
    }
    let needs_kfd = vendor == Vendor::Amd
        && machine.driver(Product::Rocm).is_some()
        && gpus.iter().any(|gpu| gpu.kernel_driver.as_deref() == Some("amdgpu"));
    if needs_kfd && hardware.node(KFD_NODE).is_none() {
        missing.push(Path::new(KFD_NODE));
    }
    if missing.is_empty() {
        return None;
    }
    let fix = Fix::on(machine);
    let fix = match (machine.system.sandbox, vendor) {
        (Some(Sandbox::Flatpak), _) => {
            fix.say("On the host:").run("flatpak override --user --device=all \"$FLATPAK_ID\"")
        }
        (Some(Sandbox::Container), Vendor::Nvidia) => {
            fix.say("Start the container with: --gpus all")
        }
        (Some(Sandbox::Container), _) => {
            let flags: Vec<_> = missing.iter().map(|p| format!("--device {}", quote(p))).collect();
            fix.say(&format!("Start the container with: {}", flags.join(" ")))
        }
        (None, Vendor::Nvidia) => fix.run_as_root("nvidia-modprobe -c 0"),
        (None, _) => fix.say("In a sandbox, pass the node in. Otherwise see:").run_as_root("dmesg"),
    };
    let names = listed(missing.iter().map(|path| path.display()), "and");
    let message = format!("{} cannot be reached: /dev lacks {names}", describe(vendor, &gpus));
    Some(finding("device-node-missing", severity(machine, vendor), message, fix))
}

pub(super) fn node_denied(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    const GROUP_MAY_USE: u32 = 0o060;
    let nodes = machine.hardware.nodes.iter();
    let denied: Vec<_> =
        nodes.filter(|node| node.vendor == vendor && node.state == NodeState::Denied).collect();
    let mut fix = Fix::on(machine);
    let (mut evidence, mut handled) = (Vec::new(), Vec::new());
    for node in &denied {
        let group = machine.system.groups.iter().find(|group| group.id == node.group);
        let name = group.map_or(node.group.to_string(), |group| group.name.clone());
        evidence.push(format!("{} (mode {:03o}, group {name})", node.path.display(), node.mode));
        // Nobody should be told to join root's group.
        if node.group == 0 || node.mode & GROUP_MAY_USE != GROUP_MAY_USE {
            let grant = format!("setfacl -m \"u:$(id -un):rw\" {}", quote_path(&node.path));
            fix = fix.say("Until the next boot; a udev rule would last:").run_as_root(&grant);
        } else if !handled.contains(&node.group) {
            handled.push(node.group);
            fix = match group {
                _ if machine.system.sandbox == Some(Sandbox::Container) => {
                    fix.say(&format!("Start the container with: --group-add {}", node.group))
                }
                Some(group) if group.lists_user => {
                    fix.say(&format!("You joined {name} after this login. Log in again."))
                }
                _ => fix.join_group(&name).say("Then log out and in again."),
            };
        }
    }
    let message = format!("this user may not open {}", listed(evidence, "and"));
    let severity = severity(machine, vendor);
    (!denied.is_empty()).then(|| finding("device-node-denied", severity, message, fix))
}

pub(super) fn hidden_by_variable(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let names: &[&str] = match vendor {
        Vendor::Nvidia => &["CUDA_VISIBLE_DEVICES"],
        Vendor::Amd => &["ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"],
        Vendor::Intel | Vendor::Other => &[],
    };
    let (name, value) = names.iter().find_map(|name| Some((name, machine.variables.get(name)?)))?;
    let value = value.to_string_lossy();
    let count = machine.gpus_of(vendor).len().max(1);
    let first = value.split(',').next().unwrap_or_default().trim();
    // A GPU may also be chosen by its UUID, which cannot be checked here.
    let chooses_one = first.parse().map_or(first.len() > 4, |index: usize| index < count);
    let message = format!("{name} is \"{value}\", which leaves no {} GPU visible", vendor.name());
    let fix = Fix::on(machine).unset(name);
    (!chooses_one).then(|| finding("gpu-hidden", severity(machine, vendor), message, fix))
}

/// What is left to say when no cause was found.
pub(super) fn not_served(machine: &Machine, vendor: Vendor) -> Finding {
    let gpus = machine.gpus_of(vendor);
    let subject = describe(vendor, &gpus);
    if !gpus.is_empty() && gpus.iter().all(|gpu| intel::predates_the_runtime(gpu)) {
        let message = format!("{subject} is older than Gen8, and no current driver serves it");
        return remark("gpu-not-served", message);
    }
    let registered =
        machine.drivers.iter().map(|driver| &driver.registration).chain(&machine.hidden);
    let libraries = registered.map(|registration| Path::new(registration.intended_library()));
    let installed = libraries
        .chain(machine.unregistered.iter().map(|path| &**path))
        .find(|library| Product::of(library).and_then(Product::vendor) == Some(vendor));

    let on_nouveau = gpus.iter().any(|gpu| gpu.kernel_driver.as_deref() == Some("nouveau"));
    let fix = Fix::on(machine);
    let fix = match vendor {
        _ if machine.system.sandbox == Some(Sandbox::Flatpak) => fix.say("See flatpak-sandbox."),
        _ if on_nouveau => mesa::use_rusticl(machine, fix, &gpus)
            .say("The driver from NVIDIA needs its own kernel module in place of nouveau."),
        _ if installed.is_some() => fix
            .say("Mend the other findings first. Then update the driver, and read the kernel log:")
            .run_as_root("dmesg"),
        Vendor::Nvidia => fix.install(Package::Nvidia),
        Vendor::Intel if gpus.iter().any(|gpu| intel::is_legacy(gpu)) => {
            intel::install_legacy(machine)
        }
        Vendor::Intel if Package::IntelGpu.name_on(machine.system.distribution).is_some() => {
            fix.install(Package::IntelGpu)
        }
        Vendor::Amd => mesa::use_rusticl(machine, fix, &gpus).say("ROCm is the other choice."),
        Vendor::Intel | Vendor::Other => mesa::use_rusticl(machine, fix, &gpus),
    };
    let message = match installed {
        Some(library) => {
            format!("{subject} is no OpenCL device, though {} is installed", library.display())
        }
        None => format!("{subject} has no OpenCL driver"),
    };
    finding("gpu-not-served", severity(machine, vendor), message, fix)
}
