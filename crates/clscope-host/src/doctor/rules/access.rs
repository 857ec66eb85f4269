//! Rules about what keeps a driver from reaching a GPU: device nodes and variables.

use std::path::Path;

use clscope_report::Finding;
use clscope_spec::text::listed;

use super::finding;
use super::gpu::{describe, severity, vendor_runtime};
use crate::doctor::facts::{Machine, Product};
use crate::doctor::fix::{Fix, quote_path};
use crate::os::hardware::{Gpu, KFD_NODE, NVIDIA_CONTROL_NODE, Node, NodeState, Vendor};
use crate::os::system::Sandbox;
use crate::shell::quote;

/// Only ROCm opens that node.
fn needs_kfd(machine: &Machine, vendor: Vendor) -> bool {
    let is_for_rocm =
        |gpu: &Gpu| gpu.kernel_driver.is_some() && vendor_runtime(gpu) == Some(Product::Rocm);
    machine.driver(Product::Rocm).is_some() && machine.gpus_of(vendor).into_iter().any(is_for_rocm)
}

pub(super) fn node_missing(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let (hardware, gpus) = (&machine.hardware, machine.gpus_of(vendor));
    let mut missing: Vec<&Path> = Vec::new();
    if vendor == Vendor::Nvidia && hardware.nvidia_module.is_some() {
        missing.push(Path::new(NVIDIA_CONTROL_NODE));
    } else {
        missing.extend(gpus.iter().filter_map(|gpu| gpu.node.as_deref()));
    }
    if missing.iter().any(|path| hardware.node(path).is_some()) {
        missing.clear();
    }
    if needs_kfd(machine, vendor) && hardware.node(KFD_NODE).is_none() {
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
    let is_needed = |node: &&Node| node.path != Path::new(KFD_NODE) || needs_kfd(machine, vendor);
    let nodes = machine.hardware.nodes.iter().filter(is_needed);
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
    let gpus = machine.gpus_of(vendor);
    // Only the makers' own drivers read these variables.
    if !gpus.is_empty() && gpus.iter().all(|gpu| vendor_runtime(gpu).is_none()) {
        return None;
    }
    let count = gpus.len().max(1);
    // Such a list ends at its first invalid item. A UUID cannot be checked here.
    let starts_badly = |value: &str| {
        let first = value.split(',').next().unwrap_or_default().trim().to_ascii_uppercase();
        let is_uuid = first.starts_with("GPU-") || first.starts_with("MIG-");
        !is_uuid && !first.parse().is_ok_and(|index: usize| index < count)
    };
    // Intel's runtime skips invalid items, and counts each of Ponte Vecchio's two tiles.
    let tiles = gpus.iter().filter(|gpu| gpu.pci_device.is_some_and(|id| id >> 8 == 0x0b)).count();
    let is_beyond = |item: &str| {
        let card = item.split('.').next().unwrap_or_default();
        card.parse().is_ok_and(|index: usize| index >= count + tiles)
    };
    let hiding = |name, hides: &dyn Fn(&str) -> bool| {
        let value = machine.variables.get(name)?.to_string_lossy();
        hides(&value).then_some((name, value))
    };
    let (name, value) = match vendor {
        Vendor::Nvidia => hiding("CUDA_VISIBLE_DEVICES", &starts_badly),
        Vendor::Amd => hiding("ROCR_VISIBLE_DEVICES", &starts_badly)
            .or(hiding("GPU_DEVICE_ORDINAL", &|value| !value.is_empty() && starts_badly(value))),
        Vendor::Intel => hiding("ZE_AFFINITY_MASK", &|value| value.split(',').all(is_beyond)),
        Vendor::Other => None,
    }?;
    let message = format!("{name} is \"{value}\", which leaves no {} GPU visible", vendor.name());
    Some(finding("gpu-hidden", severity(machine, vendor), message, Fix::on(machine).unset(name)))
}
