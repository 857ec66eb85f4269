//! Loaders, sandboxes, files and libraries.

use std::io::ErrorKind;

use super::{assert_healthy, assert_problem, ids, judge, loader, problems, registration};
use crate::doctor::facts::{Dependency, Machine};
use crate::os::hardware::Vendor;
use crate::os::icd::{Family, FolderProblem, Source};
use crate::os::libraries::Content;
use crate::os::system::{Distribution, Sandbox};
use crate::probe::{DriverFailure, KernelCheck, LoadFailure};
use crate::worker::WorkerExit;

#[test]
fn a_working_driver_beside_an_empty_clover_gives_no_finding() {
    let mut machine = Machine::healthy();
    machine.add_platform("libMesaOpenCL.so.1", &[]);
    assert_eq!(ids(&machine), [""; 0]);
}

#[test]
fn clover_alone_is_an_error() {
    let mut machine = Machine::bare();
    machine.add_platform("libMesaOpenCL.so.1", &[]);
    assert_problem(&machine, "no-device", "no platform has a device", "pocl-opencl-icd");

    machine.set("OCL_ICD_VENDORS", "/mine");
    machine.folder.as_mut().unwrap().chosen_by = Some("OCL_ICD_VENDORS");
    machine.hidden.push(registration("libpocl.so.2"));
    assert_problem(&machine, "no-device", "libpocl.so.2", "unset OCL_ICD_VENDORS");
}

#[test]
fn a_missing_loader_is_installed_with_the_distributions_own_tool() {
    for (distribution, fix) in [
        (Distribution::Debian, "sudo apt install ocl-icd-libopencl1"),
        (Distribution::Ubuntu, "sudo apt install ocl-icd-libopencl1"),
        (Distribution::Fedora, "sudo dnf install ocl-icd"),
        (Distribution::Arch, "sudo pacman -S ocl-icd"),
        (Distribution::Suse, "sudo zypper install libOpenCL1"),
        (Distribution::Alpine, "doas apk add opencl-icd-loader"),
        (Distribution::Other, "# Install an OpenCL loader"),
    ] {
        let mut machine = Machine::default();
        machine.system.distribution = distribution;
        machine.loaders.error = Some("libOpenCL.so.1: cannot open".into());
        assert_problem(&machine, "no-loader", "libOpenCL.so.1", fix);
    }
}

#[test]
fn root_is_not_told_to_use_sudo() {
    let mut machine = Machine::bare();
    machine.system.is_root = true;
    assert_problem(&machine, "no-driver", "/etc/OpenCL/vendors", "\napt install pocl-opencl-icd");
}

#[test]
fn alpine_gets_rusticl_as_its_cpu_driver() {
    let mut machine = Machine::bare();
    machine.system.distribution = Distribution::Alpine;
    assert_problem(&machine, "no-driver", "", "mesa-rusticl\nexport RUSTICL_ENABLE=llvmpipe");
}

#[test]
fn a_loader_without_its_unversioned_name_is_a_note() {
    let mut machine = Machine::healthy();
    machine.loaders.has_unversioned_name = false;
    assert_healthy(&machine);
    assert_eq!(judge(&machine)[0].fix.as_deref(), Some("sudo apt install ocl-icd-opencl-dev"));
}

#[test]
fn cudas_loader_is_a_problem_only_when_a_layer_is_asked_for() {
    let mut machine = Machine::healthy();
    let cuda = loader("/usr/local/cuda/lib64/libOpenCL.so.1", Family::Cuda);
    machine.loaders.others.extend(machine.loaders.active.replace(cuda));
    assert_eq!(ids(&machine), ["loader-shadowed"]);
    assert_healthy(&machine);
    machine.set("OPENCL_LAYERS", "/opt/layer.so");
    assert_problem(&machine, "variable-ignored", "/opt/layer.so", "LD_LIBRARY_PATH=/usr/lib\"");
}

#[test]
fn leaving_cudas_loader_keeps_a_driver_that_only_a_variable_names() {
    let mut machine = Machine::bare();
    machine.add_platform("libpocl.so.2.12.0", &[None]);
    let cuda = loader("/usr/local/cuda/lib64/libOpenCL.so.1", Family::Cuda);
    machine.loaders.others.extend(machine.loaders.active.replace(cuda));
    machine.set("OCL_ICD_FILENAMES", "libpocl.so.2:libnvidia-opencl.so.1");
    let fix = judge(&machine).remove(0).fix.unwrap();
    assert!(fix.contains("libnvidia-opencl.so.1 | sudo tee") && !fix.contains("pocl"), "{fix}");
}

#[test]
fn a_variable_that_hides_drivers_is_reported_only_when_a_gpu_is_missed() {
    let mut machine = Machine::healthy();
    machine.set("OCL_ICD_VENDORS", "/mine");
    machine.folder.as_mut().unwrap().chosen_by = Some("OCL_ICD_VENDORS");
    machine.hidden.push(registration("libnvidia-opencl.so.1"));
    assert_eq!(ids(&machine), [""; 0]);
    machine.add_gpu(Vendor::Nvidia, 0x2204, "nvidia");
    assert_eq!(ids(&machine), ["drivers-hidden", "gpu-not-served"]);
    assert_eq!(problems(&machine)[0].fix.as_deref(), Some("unset OCL_ICD_VENDORS"));
}

#[test]
fn a_loader_with_a_folder_of_its_own_is_pointed_at_the_systems() {
    let mut machine = Machine::bare();
    machine.hidden.push(registration("libpocl.so.2"));
    assert_problem(&machine, "drivers-hidden", "libpocl", "OCL_ICD_VENDORS=/etc/OpenCL/vendors/");
    let rules = machine.loaders.active.as_mut().unwrap().rules.as_mut().unwrap();
    rules.conda_prefix = Some("/home/my env".into());
    let fix = "conda install -p '/home/my env' -c conda-forge ocl-icd-system";
    assert_problem(&machine, "conda-hides-drivers", "libpocl", fix);
}

#[test]
fn flatpak_is_named_only_when_something_is_missing() {
    let mut machine = Machine::healthy();
    machine.system.sandbox = Some(Sandbox::Flatpak);
    assert_healthy(&machine);
    let mut machine = Machine::bare();
    machine.system.sandbox = Some(Sandbox::Flatpak);
    assert_problem(&machine, "flatpak-sandbox", "org.freedesktop.Platform.GL", "flatpak update");
}

#[test]
fn a_container_without_a_vendors_folder_gets_the_folder_and_nvidias_file() {
    let mut machine = Machine::bare();
    machine.folder.as_mut().unwrap().problem = Some(FolderProblem::Unreadable(ErrorKind::NotFound));
    machine.unregistered.push("/usr/lib/libnvidia-opencl.so.1".into());
    let fix = "sudo mkdir -p /etc/OpenCL/vendors\n\
        printf '%s\\n' /usr/lib/libnvidia-opencl.so.1 | sudo tee /etc/OpenCL/vendors/nvidia.icd";
    assert_problem(&machine, "driver-not-registered", "libnvidia-opencl.so.1", fix);
}

#[test]
fn files_that_only_root_can_read_are_opened_up() {
    let mut machine = Machine::bare();
    let denied = ErrorKind::PermissionDenied;
    machine.folder.as_mut().unwrap().problem = Some(FolderProblem::Unreadable(denied));
    assert_problem(&machine, "vendors-folder-unreadable", "denied", "sudo chmod a+rx /etc/OpenCL");

    let mut machine = Machine::healthy();
    machine.add_driver("libx.so").registration.source =
        Source::File { path: "/etc/x.icd".into(), content: Err(denied) };
    assert_problem(&machine, "icd-unreadable", "denied", "sudo chmod a+r /etc/x.icd");

    let mut machine = Machine::healthy();
    let driver = machine.add_driver("libx.so");
    driver.alone.load_failure = Some(LoadFailure::NotLoaded("Permission denied".into()));
    driver.file.as_mut().unwrap().content = Content::Unreadable(denied);
    assert_problem(&machine, "library-invalid", "denied", "sudo chmod a+r /usr/lib/libx.so");
}

#[test]
fn a_missing_dependency_is_installed_by_its_file_name() {
    for (distribution, fix) in [
        (Distribution::Debian, "apt-file search libnuma.so.1"),
        (Distribution::Fedora, "sudo dnf install 'libnuma.so.1()(64bit)'"),
        (Distribution::Arch, "pacman -F libnuma.so.1"),
        (Distribution::Alpine, "doas apk add so:libnuma.so.1"),
        (Distribution::Other, "# Install libnuma.so.1."),
    ] {
        let mut machine = Machine::healthy();
        machine.system.distribution = distribution;
        let driver = machine.add_driver("libamdocl64.so");
        driver.alone.load_failure = Some(LoadFailure::NotLoaded("no libnuma".into()));
        let dependency = Dependency { name: "libnuma.so.1".into(), elsewhere: None };
        driver.file.as_mut().unwrap().missing.push(dependency);
        assert_problem(&machine, "dependency-missing", "libnuma.so.1", fix);
    }
}

#[test]
fn the_32_bit_twin_of_a_working_driver_is_no_problem() {
    let mut machine = Machine::healthy();
    let driver = machine.add_driver("/usr/lib32/libpocl.so.2");
    driver.alone.load_failure = Some(LoadFailure::NotLoaded("wrong ELF class".into()));
    driver.file.as_mut().unwrap().content = Content::Foreign("i386".into());
    assert_eq!(ids(&machine), ["wrong-architecture"]);
    assert_healthy(&machine);
}

#[test]
fn a_device_without_a_compiler_counts_as_working() {
    let mut machine = Machine::healthy();
    machine.platforms[0].devices[0].kernel = Some(KernelCheck::NoCompiler);
    assert_healthy(&machine);
    machine.platforms[0].devices[0].kernel = Some(KernelCheck::Failed("wrong sum".into()));
    assert_problem(&machine, "kernel-failed", "wrong sum", "libpocl.icd.disabled");
}

#[test]
fn a_crash_that_no_driver_can_have_caused_is_put_on_the_loader() {
    let mut machine = Machine::default();
    let ending = WorkerExit::Signal("SIGSEGV".into());
    machine.together.failures.push(DriverFailure {
        ending,
        call: "dlopen".into(),
        position: Default::default(),
    });
    assert_problem(&machine, "loader-failed", "SIGSEGV in dlopen", "LD_PRELOAD");
}
