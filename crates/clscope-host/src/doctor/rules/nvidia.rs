//! Why NVIDIA's driver shows no GPU.

use clscope_report::Finding;

use super::{finding, gpu};
use crate::doctor::chips::Chip;
use crate::doctor::facts::{Machine, Product};
use crate::doctor::fix::Fix;
use crate::os::hardware::{NVIDIA_CONTROL_NODE, NVIDIA_UVM_NODE, NodeState, Vendor};
use crate::os::system::Sandbox;

pub(super) fn wsl(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    if vendor != Vendor::Nvidia || !machine.system.wsl_with_nvidia {
        return None;
    }
    let message = "this is WSL 2 (/dev/dxg), where NVIDIA's driver offers CUDA and no OpenCL";
    let fix = Fix::on(machine)
        .say("PoCL can run OpenCL on CUDA. Build it with -DENABLE_CUDA=ON, or with conda:")
        .run("conda install -c conda-forge pocl-cuda");
    Some(finding("wsl-nvidia", machine.fault_severity(), message.into(), fix))
}

pub(super) fn jetson(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let gpus = machine.gpus_of(vendor);
    if gpus.is_empty() || gpus.iter().any(|gpu| Chip::of(gpu) != Chip::Jetson) {
        return None;
    }
    let subject = gpu::describe(vendor, &gpus);
    let message = format!("{subject} is a Jetson's, for which NVIDIA offers CUDA and no OpenCL");
    let fix = Fix::on(machine)
        .say("PoCL can run OpenCL on CUDA. Build it with -DENABLE_CUDA=ON:")
        .say("https://portablecl.org/docs/html/cuda.html");
    Some(finding("nvidia-jetson", machine.fault_severity(), message, fix))
}

pub(super) fn version_mismatch(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let module = machine.hardware.nvidia_module.as_ref().filter(|_| vendor == Vendor::Nvidia)?;
    let library = machine.driver(Product::Nvidia)?.release.as_ref().filter(|v| *v != module)?;
    let message =
        format!("NVIDIA's kernel module is version {module}, but its OpenCL library is {library}");
    let fix = Fix::on(machine);
    let fix = match machine.system.sandbox {
        Some(Sandbox::Container) => fix.say(
            "Remove the NVIDIA libraries from the image: --gpus all brings those of the host.",
        ),
        Some(Sandbox::Flatpak) => fix.say("On the host:").run("flatpak update"),
        None => fix
            .say("After an update of the driver, reboot. If this then shows another version than")
            .say(&format!("{library}, reinstall the module and the libraries in one version:"))
            .run("modinfo -F version nvidia"),
    };
    Some(finding("nvidia-version-mismatch", machine.fault_severity(), message, fix))
}

pub(super) fn uvm(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    // Without the control node the driver is absent altogether, which other rules say.
    machine.hardware.node(NVIDIA_CONTROL_NODE).filter(|_| vendor == Vendor::Nvidia)?;
    let fix = Fix::on(machine);
    let fix = match machine.system.sandbox {
        Some(_) => fix.say("On the host, and then start the sandbox again."),
        None => fix,
    };
    let (message, fix) = match machine.hardware.node(NVIDIA_UVM_NODE).map(|node| &node.state) {
        None => (
            format!("{NVIDIA_UVM_NODE} is missing: OpenCL needs the nvidia_uvm module"),
            fix.run_as_root("modprobe nvidia_uvm").run_as_root("nvidia-modprobe -c 0 -u"),
        ),
        Some(NodeState::Broken(error)) => (
            format!("{NVIDIA_UVM_NODE} cannot be opened, as happens after a suspend: {error}"),
            fix.say("Close every program that computes on the GPU, then:")
                .run_as_root("modprobe -r nvidia_uvm")
                .run_as_root("modprobe nvidia_uvm"),
        ),
        Some(NodeState::Usable | NodeState::Denied) => return None,
    };
    Some(finding("nvidia-uvm", machine.fault_severity(), message, fix))
}
