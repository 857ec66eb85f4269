//! Real drivers on made-up hardware, from the files in sysfs to the finding.

use std::fs;
use std::os::unix::fs::symlink;

use clscope_testkit::{Driver, Mock, Stack, folder_with};

use super::{ROOT, Report, good};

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
