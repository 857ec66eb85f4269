//! The driver and the package that each GPU is sent to, on each release.

use super::{assert_healthy, assert_problem, ids, judge, problems, registration};
use crate::doctor::facts::Machine;
use crate::os::hardware::{NodeState, Vendor};
use crate::os::icd::Family;
use crate::os::system::{Distribution, Sandbox};
use crate::probe::LoadFailure;

type Card = (Vendor, u16, &'static str);
type Release = (Distribution, [u32; 2]);

const ALDER_LAKE: Card = (Vendor::Intel, 0x46a6, "i915");
const COFFEE_LAKE: Card = (Vendor::Intel, 0x3e9b, "i915");
const METEOR_LAKE: Card = (Vendor::Intel, 0x7d55, "i915");
const ARC_B580: Card = (Vendor::Intel, 0xe20b, "xe");
const HD_6450: Card = (Vendor::Amd, 0x6779, "radeon");
const HD_7970: Card = (Vendor::Amd, 0x6798, "amdgpu");
const RX_6800: Card = (Vendor::Amd, 0x73bf, "amdgpu");
const RTX_3090: Card = (Vendor::Nvidia, 0x2204, "nvidia");

const DEBIAN_12: Release = (Distribution::Debian, [12, 0]);
const DEBIAN_13: Release = (Distribution::Debian, [13, 0]);
const DEBIAN_14: Release = (Distribution::Debian, [14, 0]);
const UBUNTU_24: Release = (Distribution::Ubuntu, [24, 4]);
const UBUNTU_26: Release = (Distribution::Ubuntu, [26, 4]);

const RUSTICL: &str = "libRusticlOpenCL.so.1";

/// PoCL works, and these GPUs have no OpenCL driver.
fn with(cards: &[Card], (distribution, release): Release) -> Machine {
    let mut machine = Machine::healthy();
    (machine.system.distribution, machine.system.release) = (distribution, Some(release));
    cards.iter().for_each(|&(vendor, id, module)| machine.add_gpu(vendor, id, module));
    machine
}

/// The lines of all fixes that a shell would run.
fn commands(machine: &Machine) -> Vec<String> {
    let fixes = judge(machine).into_iter().filter_map(|finding| finding.fix);
    let text = fixes.collect::<Vec<_>>().join("\n");
    text.lines().filter(|line| !line.starts_with('#')).map(Into::into).collect()
}

fn exports(machine: &Machine) -> Vec<String> {
    let value = |line: &String| Some(line.strip_prefix("export RUSTICL_ENABLE=")?.to_owned());
    commands(machine).iter().filter_map(value).collect()
}

#[test]
fn an_intel_gpu_gets_a_package_that_its_release_has_and_that_serves_it() {
    for (card, release, package) in [
        (ALDER_LAKE, DEBIAN_12, "intel-opencl-icd"),
        (ALDER_LAKE, DEBIAN_13, "mesa-opencl-icd"),
        (ALDER_LAKE, DEBIAN_14, "intel-opencl-icd"),
        (COFFEE_LAKE, DEBIAN_12, "intel-opencl-icd"),
        (COFFEE_LAKE, DEBIAN_13, "mesa-opencl-icd"),
        (COFFEE_LAKE, DEBIAN_14, "mesa-opencl-icd"),
        (COFFEE_LAKE, UBUNTU_24, "intel-opencl-icd"),
        (COFFEE_LAKE, UBUNTU_26, "intel-opencl-icd-legacy"),
        (METEOR_LAKE, DEBIAN_12, "mesa-opencl-icd"),
        (METEOR_LAKE, UBUNTU_24, "intel-opencl-icd"),
        (ARC_B580, UBUNTU_24, "mesa-opencl-icd"),
        (ARC_B580, UBUNTU_26, "intel-opencl-icd"),
        ((Vendor::Intel, 0x0a84, "i915"), DEBIAN_12, "intel-opencl-icd"),
        ((Vendor::Intel, 0x87c0, "i915"), DEBIAN_12, "mesa-opencl-icd"),
    ] {
        let machine = with(&[card], release);
        assert_eq!(commands(&machine)[0], format!("sudo apt install {package}"), "{card:?}");
        assert_eq!(exports(&machine).is_empty(), package.starts_with("intel"), "{card:?}");
    }
    let mut backported = with(&[ALDER_LAKE], DEBIAN_12);
    backported.system.kernel = "6.12.9+bpo-amd64".into();
    assert_eq!(commands(&backported)[0], "sudo apt install mesa-opencl-icd");
}

#[test]
fn a_library_that_is_gone_is_reinstalled_only_where_it_is_packaged() {
    for (release, card, library, fix) in [
        (DEBIAN_12, RX_6800, "libamdocl64.so", "# Install the OpenCL runtime of ROCm, from"),
        (DEBIAN_13, RX_6800, "libamdocl64.so", "sudo apt install rocm-opencl-icd"),
        (UBUNTU_24, RX_6800, "libamdocl64.so", "# Install the OpenCL runtime of ROCm, from"),
        (DEBIAN_13, HD_6450, "libamdocl64.so", "# Reinstall that driver, or forget it"),
        (DEBIAN_12, ALDER_LAKE, "libigdrcl.so", "sudo apt install intel-opencl-icd"),
        (
            DEBIAN_13,
            ALDER_LAKE,
            "libigdrcl.so",
            "# Install the Intel Graphics Compute Runtime, from",
        ),
    ] {
        let mut machine = with(&[card], release);
        let driver = machine.add_driver(library);
        (driver.file, driver.alone.load_failure) = (None, Some(LoadFailure::NotLoaded("".into())));
        let found = problems(&machine).remove(0);
        assert!(found.id == "library-missing" && found.fix.unwrap().starts_with(fix), "{fix}");
    }
}

#[test]
fn enterprise_systems_get_no_name_that_only_fedora_has() {
    let mut machine = with(&[ALDER_LAKE], (Distribution::Fedora, [0, 0]));
    assert_eq!(commands(&machine), ["sudo dnf install intel-compute-runtime"]);
    machine.system.is_enterprise = true;
    assert_eq!(commands(&machine), ["export RUSTICL_ENABLE=iris"]);
}

#[test]
fn fedora_gets_the_development_files_of_the_loader_that_it_has() {
    let mut machine = with(&[], (Distribution::Fedora, [0, 0]));
    machine.loaders.has_unversioned_name = false;
    assert_eq!(commands(&machine), ["sudo dnf install ocl-icd-devel"]);
    machine.loaders.active = Some(super::loader("/usr/lib64/libOpenCL.so.1", Family::Khronos));
    assert_eq!(commands(&machine), ["sudo dnf install OpenCL-ICD-Loader-devel"]);
}

#[test]
fn a_container_gets_nvidias_library_from_its_host() {
    let mut machine = with(&[RTX_3090], DEBIAN_13);
    assert_problem(&machine, "gpu-not-served", "", "version 550.54.14");
    machine.system.sandbox = Some(Sandbox::Container);
    assert_problem(&machine, "gpu-not-served", "", "NVIDIA_DRIVER_CAPABILITIES=compute");
    assert_eq!(commands(&machine), [""; 0]);
}

#[test]
fn a_gpu_that_no_driver_serves_is_a_note_without_a_fix() {
    let intel = [0x22b1, 0x0412, 0x0f31, 0x2a42, 0xa011].map(|id| (Vendor::Intel, id, "i915"));
    let amd = [0x9440, 0x9710, 0x515e, 0x7146].map(|id| (Vendor::Amd, id, "radeon"));
    for card in intel.into_iter().chain(amd) {
        let mut machine = with(&[card], DEBIAN_13);
        machine.hardware.nodes[0].state = NodeState::Denied;
        assert_eq!((ids(&machine), commands(&machine)), (vec!["gpu-not-served".into()], vec![]));
        assert_healthy(&machine);
        machine.add_platform("libold.so", &[Some(card.0)]);
        assert_eq!(ids(&machine), [""; 0]);
    }
}

#[test]
fn each_radeon_gets_its_own_mesa_driver_and_rocm_only_from_vega_on() {
    for (card, driver, has_rocm) in [
        (HD_6450, "r600", false),
        ((Vendor::Amd, 0x9901, "radeon"), "r600", false),
        ((Vendor::Amd, 0x684c, "radeon"), "radeonsi", false),
        (HD_7970, "radeonsi", false),
        ((Vendor::Amd, 0x67df, "amdgpu"), "radeonsi", false),
        ((Vendor::Amd, 0x687f, "amdgpu"), "radeonsi", true),
        (RX_6800, "radeonsi", true),
    ] {
        let machine = with(&[card], DEBIAN_13);
        assert_eq!(exports(&machine), [driver], "{card:?}");
        assert_eq!(problems(&machine)[0].fix.as_ref().unwrap().contains("ROCm"), has_rocm);
    }
}

#[test]
fn rocm_is_not_mended_for_a_radeon_that_it_never_served() {
    for (card, id) in [(HD_7970, "gpu-not-served"), (RX_6800, "amd-not-in-kfd")] {
        let mut machine = with(&[card], DEBIAN_13);
        machine.add_driver("libamdocl64.so");
        machine.hardware.kfd_devices = Some(Vec::new());
        assert_problem(&machine, id, "", "RUSTICL_ENABLE=radeonsi");
    }
    let mut unbound = with(&[HD_6450], DEBIAN_13);
    unbound.hardware.gpus[0].kernel_driver = None;
    assert_problem(&unbound, "no-kernel-module", "6779", "modprobe radeon");
}

#[test]
fn a_release_whose_mesa_is_too_old_for_the_gpu_is_told_so() {
    let machine = with(&[RX_6800], DEBIAN_12);
    assert_problem(&machine, "gpu-not-served", "", "from Mesa 23.1 on");
    assert_problem(&machine, "gpu-not-served", "", "bookworm-backports");
    assert!(!problems(&with(&[RX_6800], DEBIAN_13))[0].fix.as_ref().unwrap().contains("came with"));
}

#[test]
fn every_export_for_rusticl_has_the_same_complete_value() {
    let mut laptop = with(&[ALDER_LAKE, RX_6800], DEBIAN_13);
    assert_eq!(exports(&laptop), ["iris,radeonsi"; 2]);
    laptop.add_platform(RUSTICL, &[]);
    assert_eq!(exports(&laptop), ["iris,radeonsi"; 2]);
    laptop.set("RUSTICL_ENABLE", "llvmpipe");
    assert_eq!(exports(&laptop), ["llvmpipe,iris,radeonsi"; 2]);

    assert_eq!(exports(&with(&[ALDER_LAKE, RX_6800], DEBIAN_14)), ["radeonsi"]);
    assert_eq!(exports(&with(&[HD_6450, RX_6800], DEBIAN_14)), ["r600,radeonsi"]);

    let mut alpine = Machine::bare();
    alpine.system.distribution = Distribution::Alpine;
    alpine.add_gpu(Vendor::Amd, RX_6800.1, "amdgpu");
    assert_eq!(exports(&alpine), ["llvmpipe,radeonsi"; 2]);
}

#[test]
fn an_export_keeps_the_drivers_that_are_on_by_default() {
    let mut machine = with(&[ALDER_LAKE, RX_6800], DEBIAN_14);
    machine.add_platform(RUSTICL, &[Some(Vendor::Amd)]);
    assert_eq!(exports(&machine), ["iris,radeonsi"]);
    machine.add_platform("libigdrcl.so", &[Some(Vendor::Intel)]);
    assert_eq!(ids(&machine), [""; 0]);
}

#[test]
fn the_variable_is_read_as_rusticl_reads_it() {
    for (value, export) in [
        ("", Some("freedreno")),
        ("freedreno:1", Some("freedreno:1,freedreno")),
        ("freedreno:1,iris:0", Some("freedreno:1,iris:0,freedreno")),
        ("freedreno:1,0", None),
        ("iris,msm", None),
    ] {
        let mut machine = with(&[(Vendor::Other, 0, "adreno")], DEBIAN_13);
        machine.add_platform(RUSTICL, &[]);
        machine.set("RUSTICL_ENABLE", value);
        assert_eq!(exports(&machine), Vec::from_iter(export), "{value}");
        let evidence = if export.is_some() { format!("is \"{value}\"") } else { "".into() };
        assert!(problems(&machine)[0].message.contains(&evidence));
    }
}

#[test]
fn a_variable_hides_gpus_only_as_its_driver_reads_it() {
    for (card, library, name, hiding, harmless) in [
        (RX_6800, "libamdocl64.so", "GPU_DEVICE_ORDINAL", &["1", "none"][..], &["", "0,5"][..]),
        (RX_6800, "libamdocl64.so", "ROCR_VISIBLE_DEVICES", &["", "1,0"], &["0", "gpu-ab12"]),
        (RTX_3090, "libnvidia-opencl.so.1", "CUDA_VISIBLE_DEVICES", &["NoDevFiles"], &["MIG-1f"]),
        (ALDER_LAKE, "libigdrcl.so", "ZE_AFFINITY_MASK", &["1", "1,2.0"], &["", "1,0", "default"]),
    ] {
        for value in hiding.iter().chain(harmless) {
            let mut machine = with(&[card], DEBIAN_14);
            machine.add_driver(library);
            machine.set(name, value);
            let id = if hiding.contains(value) { "gpu-hidden" } else { "gpu-not-served" };
            assert_problem(&machine, id, "", "");
        }
    }
    let mut both = with(&[RX_6800], DEBIAN_14);
    both.variables.extend([("ROCR_VISIBLE_DEVICES", "0"), ("GPU_DEVICE_ORDINAL", "1")]);
    assert_eq!(ids(&both), ["gpu-hidden", "gpu-not-served"]);
}

#[test]
fn only_rocm_needs_the_right_to_its_node() {
    let mut machine = with(&[RX_6800], DEBIAN_13);
    machine.hardware.nodes[0].state = NodeState::Denied;
    assert_problem(&machine, "gpu-not-served", "", "radeonsi");
    machine.add_driver("libamdocl64.so");
    assert_problem(&machine, "device-node-denied", "/dev/kfd", "usermod");
}

#[test]
fn a_jetson_is_led_to_pocls_cuda_back_end_until_that_works() {
    let mut machine = with(&[RTX_3090], UBUNTU_24);
    machine.hardware.nodes.pop();
    assert_eq!(ids(&machine), ["nvidia-uvm", "gpu-not-served"]);
    machine.hardware.gpus[0].pci_device = None;
    assert_problem(&machine, "nvidia-jetson", "no OpenCL", "-DENABLE_CUDA=ON");
    machine.platforms[0].devices[0].gpu_vendor = Some(Vendor::Nvidia);
    assert_healthy(&machine);
}

#[test]
fn a_mali_gets_the_driver_that_fits_its_kernel_module() {
    let mut vendors = with(&[(Vendor::Other, 0, "mali")], DEBIAN_13);
    assert_problem(&vendors, "gpu-not-served", "has no OpenCL driver", "libmali");
    assert_eq!(commands(&vendors), [""; 0]);
    vendors.unregistered.push("/usr/lib/libmali.so".into());
    assert_eq!(ids(&vendors), ["driver-not-registered", "gpu-not-served"]);
    vendors.unregistered.clear();
    vendors.add_platform("libMaliOpenCL.so.1", &[Some(Vendor::Other)]);
    assert_eq!(ids(&vendors), [""; 0]);

    let mut mainline = with(&[(Vendor::Other, 0, "panthor")], DEBIAN_13);
    mainline.add_driver("libmali.so");
    assert_problem(&mainline, "gpu-not-served", "", "RUSTICL_ENABLE=panfrost");
}

#[test]
fn intels_runtime_is_too_old_for_a_gpu_by_its_release_or_by_its_own_word() {
    let mut machine = with(&[METEOR_LAKE], DEBIAN_12);
    machine.add_driver("libigdrcl.so").release = Some("22.43.24595".into());
    assert_problem(&machine, "intel-runtime-too-old", "7d55", "current runtime");
    machine.drivers[1].release = Some("24.35.030872".into());
    assert_problem(&machine, "gpu-not-served", "", "");
    machine.drivers[1].debug_output = "FATAL: Unknown device: deviceId: 7d55".into();
    assert_problem(&machine, "intel-runtime-too-old", "24.35.030872", "current runtime");
}

#[test]
fn an_old_runtime_is_not_blamed_while_the_node_is_closed() {
    let mut machine = with(&[ALDER_LAKE], UBUNTU_24);
    machine.system.kernel = "6.8.0-45-generic".into();
    machine.add_driver("libigdrcl.so").release = Some("23.43.027642".into());
    machine.hardware.nodes[0].state = NodeState::Denied;
    assert_problem(&machine, "device-node-denied", "renderD128", "usermod");
}

#[test]
fn nobody_is_told_to_open_another_users_home() {
    for (folder, is_opened) in [("/opt/sdk", true), ("/home/ann", false), ("/root", false)] {
        let (mut machine, library) = (Machine::healthy(), format!("{folder}/lib/libx.so"));
        let driver = machine.add_driver("libx.so");
        (driver.file, driver.alone.load_failure) = (None, Some(LoadFailure::NotLoaded("".into())));
        driver.registration = registration(&library);
        machine.closed_folders.insert(library.into(), folder.into());
        assert_problem(&machine, "library-denied", &format!("may not enter {folder}"), folder);
        let expected = is_opened.then(|| format!("sudo chmod a+rx {folder}"));
        assert_eq!(commands(&machine), Vec::from_iter(expected));
    }
}
