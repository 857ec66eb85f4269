//! Real drivers on made-up hardware, from the files in sysfs to the finding.

use std::fs;
use std::os::unix::fs::symlink;

use clscope_testkit::{Driver, Mock, Stack, compile_library, folder_with, root};
use tempfile::TempDir;

use super::{ROOT, Report, good};

/// A machine with these platform devices, each with its kernel driver, and with these files.
fn chip(devices: &[(&str, &str)], files: &[(&str, &str)]) -> TempDir {
    let root = folder_with(files);
    for (name, driver) in devices {
        let device = root.path().join("sys/bus/platform/devices").join(name);
        fs::create_dir_all(&device).unwrap();
        symlink(format!("../../drivers/{driver}"), device.join("driver")).unwrap();
    }
    root
}

/// PoCL stands for a driver that works and serves no GPU.
fn on(root: &TempDir) -> Stack {
    Stack::of(Driver::Pocl).env(ROOT, root.path())
}

#[test]
fn on_chip_gpus_are_found_and_sent_to_their_drivers() {
    let jetson = [
        ("proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX Module for aarch64  540.4.0\n"),
        ("dev/nvidiactl", ""),
    ];
    for (driver, files, id, fix) in [
        ("adreno", &[][..], "gpu-not-served", "RUSTICL_ENABLE=freedreno"),
        ("v3d", &[], "gpu-not-served", "RUSTICL_ENABLE=v3d"),
        ("mali", &[("dev/mali0", "")], "gpu-not-served", "libmali"),
        ("gk20a", &jetson, "nvidia-jetson", "PoCL"),
    ] {
        let root = chip(&[("1000.gpu", driver), ("2000.display", "msm_dpu")], files);
        let report = Report::of(&on(&root));
        assert_eq!(report.problems(), [id], "{driver}");
        assert!(report.fix(id, "1000.gpu").contains(fix), "{:#}", report.0);
    }
    let root = chip(&[("1000.gpu", "lima"), ("2000.display", "msm_dpu")], &[]);
    assert_eq!(Report::of(&on(&root)).problems(), [""; 0]);
}

#[test]
fn a_container_is_told_which_node_an_on_chip_gpu_needs() {
    let files = [(".dockerenv", ""), ("sys/bus/platform/devices/2000.display/drm/renderD128", "")];
    for (driver, node) in [("adreno", "/dev/dri/renderD128"), ("mali", "/dev/mali0")] {
        let root = chip(&[("1000.gpu", driver), ("2000.display", "msm_dpu")], &files);
        assert!(Report::of(&on(&root)).fix("device-node-missing", node).ends_with(node));
    }
}

#[test]
fn debian_13_is_not_told_to_install_a_package_that_only_debian_12_has() {
    for (version, package) in [(12, "intel-opencl-icd"), (13, "mesa-opencl-icd")] {
        let root = folder_with(&[
            ("etc/os-release", &format!("ID=debian\nVERSION_ID=\"{version}\"\n")),
            ("sys/bus/pci/devices/0000:00:02.0/class", "0x030000\n"),
            ("sys/bus/pci/devices/0000:00:02.0/vendor", "0x8086\n"),
            ("sys/bus/pci/devices/0000:00:02.0/device", "0x46a6\n"),
        ]);
        let link = root.path().join("sys/bus/pci/devices/0000:00:02.0/driver");
        symlink("../../drivers/i915", link).unwrap();
        let report = Report::of(&on(&root));
        assert!(report.fix("gpu-not-served", "46a6").contains(&format!("apt install {package}")));
    }
}

#[test]
fn intels_runtime_is_asked_to_say_why_it_has_no_device() {
    let source = root().join("crates/clscope-cli/tests/cli/doctor/silent_intel.c");
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("libigdrcl.so");
    let stack = Stack::of_mock(&good()).with_library(library.to_str().unwrap());

    fs::copy(compile_library(&source, &["-DCOMPILER_IS_WRONG"]), &library).unwrap();
    Report::of(&stack).fix("intel-compiler-mismatch", "libigc.so.1 is incompatible");
    fs::copy(compile_library(&source, &[]), &library).unwrap();
    assert_eq!(Report::of(&stack).problems(), [""; 0]);
}

#[test]
fn an_amd_gpu_beside_an_idle_rusticl_gets_its_mesa_driver_named() {
    let root = folder_with(&[
        ("sys/bus/pci/devices/0000:03:00.0/class", "0x030000\n"),
        ("sys/bus/pci/devices/0000:03:00.0/vendor", "0x1002\n"),
        ("sys/bus/pci/devices/0000:03:00.0/device", "0x73bf\n"),
    ]);
    let link = root.path().join("sys/bus/pci/devices/0000:03:00.0/driver");
    symlink("../../drivers/amdgpu", link).unwrap();
    let stack = Stack::of_mock(&good()).with_library(&Driver::Rusticl.library());
    let report = Report::of(&stack.env(ROOT, root.path()));
    assert_eq!(report.problems(), ["rusticl-not-enabled"]);
    assert_eq!(report.fix("rusticl-not-enabled", "0000:03:00.0"), "export RUSTICL_ENABLE=radeonsi");
    assert_eq!(report.0["gpus"][0]["kernel_driver"], "amdgpu");
}

#[test]
fn nvidias_library_is_compared_with_the_kernel_module() {
    let root = folder_with(&[
        ("proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX Kernel Module  550.54.14  Thu\n"),
        ("dev/nvidiactl", ""),
        ("dev/nvidia-uvm", ""),
    ]);
    let library = root.path().join("libnvidia-opencl.so.1");
    let without_platform = Mock::new().fault_at("PLATFORM_IDS", "FAILS").build();
    fs::copy(without_platform, root.path().join("libnvidia-opencl.so.550.67")).unwrap();
    symlink("libnvidia-opencl.so.550.67", &library).unwrap();
    let stack = Stack::of_mock(&good()).with_library(library.to_str().unwrap());
    let report = Report::of(&stack.env(ROOT, root.path()));
    assert_eq!(report.problems(), ["nvidia-version-mismatch"]);
    report.fix("nvidia-version-mismatch", "550.54.14, but its OpenCL library is 550.67");
}
