//! GPUs that OpenCL does not show.

use super::{assert_healthy, assert_problem, ids};
use crate::doctor::facts::Machine;
use crate::os::hardware::{NodeState, Vendor};
use crate::os::system::{Distribution, Group, Sandbox};
use crate::probe::DriverFailure;
use crate::worker::WorkerExit;

const RX_580: u16 = 0x67df;
const RX_6800: u16 = 0x73bf;
const RTX_3090: u16 = 0x2204;
const HASWELL: u16 = 0x0412;
const UHD_630: u16 = 0x3e9b;
const IRIS_XE: u16 = 0x9a49;

/// PoCL works, and there is one GPU whose vendor's driver, if any, gives no platform.
fn with_gpu(vendor: Vendor, id: u16, driver: Option<&str>) -> Machine {
    let (kernel_driver, library) = match vendor {
        Vendor::Nvidia => ("nvidia", "libnvidia-opencl.so.1"),
        Vendor::Amd => ("amdgpu", "libamdocl64.so"),
        Vendor::Intel => ("i915", "libigdrcl.so"),
        Vendor::Other => ("panfrost", "libmali.so"),
    };
    let mut machine = Machine::healthy();
    machine.add_gpu(vendor, id, kernel_driver);
    if let Some(release) = driver {
        machine.add_driver(library).release = Some(release.into());
    }
    machine
}

fn nvidia() -> Machine {
    with_gpu(Vendor::Nvidia, RTX_3090, Some("550.54.14"))
}

#[test]
fn a_gpu_without_a_driver_gets_its_distributions_package() {
    for (vendor, id, distribution, fix) in [
        (Vendor::Nvidia, RTX_3090, Distribution::Debian, "apt install nvidia-opencl-icd"),
        (Vendor::Nvidia, RTX_3090, Distribution::Ubuntu, "apt install libnvidia-compute-550"),
        (Vendor::Nvidia, RTX_3090, Distribution::Arch, "pacman -S opencl-nvidia"),
        (Vendor::Intel, IRIS_XE, Distribution::Fedora, "dnf install intel-compute-runtime"),
        (Vendor::Intel, IRIS_XE, Distribution::Alpine, "mesa-rusticl\nexport RUSTICL_ENABLE=iris"),
        (Vendor::Amd, RX_6800, Distribution::Suse, "OpenCL\nexport RUSTICL_ENABLE=radeonsi"),
        (Vendor::Other, 0, Distribution::Debian, "icd\nexport RUSTICL_ENABLE=panfrost"),
    ] {
        let mut machine = with_gpu(vendor, id, None);
        machine.system.distribution = distribution;
        assert_problem(&machine, "gpu-not-served", "0000:01:00.0", fix);
    }
}

#[test]
fn gpus_that_are_held_back_on_purpose_are_no_problem() {
    let mut container = Machine::bare();
    container.add_gpu(Vendor::Nvidia, RTX_3090, "nvidia");
    container.add_gpu(Vendor::Nvidia, RTX_3090, "nvidia");
    container.add_platform("libnvidia-opencl.so.1", &[Some(Vendor::Nvidia)]);
    assert_eq!(ids(&container), [""; 0]);

    let mut laptop = container;
    laptop.add_gpu(Vendor::Intel, IRIS_XE, "i915");
    assert_eq!(ids(&laptop), ["gpu-not-served"]);
    assert_healthy(&laptop);

    let mut host = Machine::healthy();
    host.add_gpu(Vendor::Amd, RX_6800, "vfio-pci");
    assert_healthy(&host);
    assert_healthy(&with_gpu(Vendor::Intel, HASWELL, None));
}

#[test]
fn a_driver_without_its_hardware_is_a_note() {
    let mut machine = Machine::healthy();
    machine.add_driver("libigdrcl.so");
    assert_eq!(ids(&machine), ["driver-without-device"]);
    assert_healthy(&machine);
}

#[test]
fn a_gpu_without_a_kernel_module_is_told_to_load_it() {
    let mut machine = with_gpu(Vendor::Amd, RX_6800, Some("6.0"));
    machine.hardware.gpus[0].kernel_driver = None;
    assert_problem(&machine, "no-kernel-module", "73bf", "sudo modprobe amdgpu");
}

#[test]
fn a_container_without_the_nodes_is_told_which_to_pass() {
    let mut machine = with_gpu(Vendor::Amd, RX_6800, Some("6.0"));
    machine.system.sandbox = Some(Sandbox::Container);
    machine.hardware.nodes.clear();
    let fix = "--device /dev/dri/renderD128 --device /dev/kfd";
    assert_problem(&machine, "device-node-missing", "/dev/kfd", fix);
}

#[test]
fn nodes_that_work_only_as_root_lead_to_the_owning_group() {
    let mut machine = with_gpu(Vendor::Amd, RX_6800, Some("6.0"));
    machine.hardware.nodes.iter_mut().for_each(|node| node.state = NodeState::Denied);
    machine.system.groups.push(Group { id: 105, name: "render".into(), lists_user: false });
    let (id, evidence) = ("device-node-denied", "/dev/kfd (mode 660, group render)");
    assert_problem(&machine, id, evidence, "sudo usermod -aG render \"$(id -un)\"");

    machine.system.groups[0].lists_user = true;
    assert_problem(&machine, id, evidence, "Log in again");
    machine.system.sandbox = Some(Sandbox::Container);
    assert_problem(&machine, id, evidence, "--group-add 105");
    machine.hardware.nodes[0].group = 0;
    assert_problem(&machine, id, "group 0", "setfacl -m \"u:$(id -un):rw\" /dev/kfd");
}

#[test]
fn a_variable_that_hides_every_gpu_is_named() {
    for value in ["", "-1", "1"] {
        let mut machine = nvidia();
        machine.set("CUDA_VISIBLE_DEVICES", value);
        assert_problem(
            &machine,
            "gpu-hidden",
            "CUDA_VISIBLE_DEVICES",
            "unset CUDA_VISIBLE_DEVICES",
        );
    }
    let mut machine = nvidia();
    machine.set("CUDA_VISIBLE_DEVICES", "0");
    assert_problem(&machine, "gpu-not-served", "libnvidia-opencl.so.1 is installed", "dmesg");
}

#[test]
fn nvidias_uvm_module_is_loaded_when_absent_and_reloaded_when_stuck() {
    let mut machine = nvidia();
    machine.hardware.nodes[1].state = NodeState::Broken("Input/output error".into());
    assert_problem(&machine, "nvidia-uvm", "Input/output error", "sudo modprobe -r nvidia_uvm");
    machine.hardware.nodes.pop();
    assert_problem(&machine, "nvidia-uvm", "is missing", "sudo nvidia-modprobe -c 0 -u");
}

#[test]
fn nvidias_module_and_library_must_match_even_with_no_pci_bus_in_sight() {
    let mut machine = with_gpu(Vendor::Nvidia, RTX_3090, Some("550.67"));
    machine.hardware.gpus.clear();
    let evidence = "550.54.14, but its OpenCL library is 550.67";
    assert_problem(&machine, "nvidia-version-mismatch", evidence, "reboot");
}

#[test]
fn wsl_is_led_to_pocls_cuda_back_end_until_that_works() {
    let mut machine = Machine::healthy();
    machine.system.wsl_with_nvidia = true;
    assert_problem(&machine, "wsl-nvidia", "/dev/dxg", "pocl-cuda");
    machine.platforms[0].devices[0].gpu_vendor = Some(Vendor::Nvidia);
    assert_healthy(&machine);
}

#[test]
fn polaris_is_missed_even_beside_a_gpu_that_rocm_serves() {
    let mut machine = Machine::bare();
    machine.add_gpu(Vendor::Amd, RX_6800, "amdgpu");
    machine.add_gpu(Vendor::Amd, RX_580, "amdgpu");
    machine.add_platform("libamdocl64.so", &[Some(Vendor::Amd)]);
    machine.hardware.kfd_devices = Some(vec![RX_6800, RX_580]);
    assert_problem(&machine, "amd-polaris", "67df at 0000:02:00.0", "RUSTICL_ENABLE=radeonsi");
    machine.hardware.kfd_devices = Some(vec![RX_6800]);
    assert_problem(&machine, "amd-not-in-kfd", "PCIe atomics", "RUSTICL_ENABLE=radeonsi");
}

#[test]
fn intels_gen9_needs_the_legacy_runtime_only_from_release_24_35() {
    let new = with_gpu(Vendor::Intel, UHD_630, Some("24.39.31294"));
    assert_problem(&new, "intel-legacy-gpu", "24.39.31294", "intel-opencl-icd-legacy1");
    assert_problem(
        &with_gpu(Vendor::Intel, UHD_630, Some("24.31.30508")),
        "gpu-not-served",
        "",
        "",
    );
    assert_problem(
        &with_gpu(Vendor::Intel, IRIS_XE, Some("24.39.31294")),
        "gpu-not-served",
        "",
        "",
    );
}

#[test]
fn intels_old_runtime_is_blamed_only_from_linux_6_8() {
    let mut machine = with_gpu(Vendor::Intel, IRIS_XE, Some("24.05.28454"));
    assert_problem(&machine, "gpu-not-served", "", "");
    machine.system.kernel = "6.11.0-9-generic".into();
    assert_problem(&machine, "intel-runtime-too-old", "6.11.0", "OverrideGpuAddressSpace=48");
}

#[test]
fn intels_abort_in_its_built_in_kernels_points_to_the_compiler() {
    let mut machine = Machine::healthy();
    let trial = &mut machine.add_driver("libigdrcl.so").alone;
    trial.output =
        "Abort was called at 36 line in file:\n./source/built_ins/built_ins.cpp\n".into();
    trial.failures.push(DriverFailure {
        ending: WorkerExit::Signal("SIGABRT".into()),
        call: "dlopen".into(),
        position: Default::default(),
    });
    assert_problem(&machine, "intel-compiler-mismatch", "Abort was called", "intel-opencl-icd");
}

#[test]
fn rusticl_is_enabled_for_the_gpus_own_driver_and_keeps_the_others() {
    let mut machine = with_gpu(Vendor::Amd, RX_6800, None);
    machine.add_platform("libRusticlOpenCL.so.1", &[]);
    assert_eq!(ids(&machine), ["rusticl-not-enabled"]);
    assert_problem(&machine, "rusticl-not-enabled", "is not set", "RUSTICL_ENABLE=radeonsi");
    machine.set("RUSTICL_ENABLE", "iris:0");
    assert_problem(&machine, "rusticl-not-enabled", "iris:0", "RUSTICL_ENABLE=iris:0,radeonsi");
    machine.set("RUSTICL_ENABLE", "radeonsi");
    assert_problem(&machine, "gpu-not-served", "amdgpu", "Update Mesa");
}
