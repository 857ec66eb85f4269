//! The rules, on made-up machines. What can be staged for real is in `tests/cli/doctor`.

mod advice;
mod gpus;
mod setup;

use std::path::{Path, PathBuf};
use std::process::Command;

use clscope_report::{Finding, Severity};

use super::judge;
use crate::doctor::facts::{Device, Driver, LibraryFile, Loader, Machine, Platform, Trial};
use crate::os::hardware::{Gpu, Node, NodeState, Vendor};
use crate::os::icd::{Family, Folder, Registration, Rules, SYSTEM_FOLDER, Source};
use crate::os::libraries::Content;
use crate::os::system::Distribution;
use crate::probe::{KernelCheck, LoadFailure};

fn loader(path: &str, family: Family) -> Loader {
    let rules = Rules {
        family,
        default_folder: SYSTEM_FOLDER.into(),
        conda_prefix: None,
        layer_folder: None,
    };
    Loader { path: path.into(), rules: Some(rules) }
}

fn registration(library: &str) -> Registration {
    let name = Path::new(library).file_name().unwrap().to_str().unwrap();
    let path = Path::new(SYSTEM_FOLDER).join(format!("{}.icd", name.split('.').next().unwrap()));
    let content = Ok(format!("{library}\n").into_bytes());
    Registration { source: Source::File { path, content }, library: library.into() }
}

impl Machine {
    /// Debian with a loader and no driver, as an ordinary user sees it.
    fn bare() -> Self {
        let mut machine = Self::default();
        machine.system.distribution = Distribution::Debian;
        machine.system.kernel = "6.1.0-18-amd64".into();
        machine.loaders.active = Some(loader("/usr/lib/libOpenCL.so.1", Family::OclIcd));
        machine.loaders.has_unversioned_name = true;
        machine.folder =
            Some(Folder { path: SYSTEM_FOLDER.into(), chosen_by: None, problem: None });
        machine
    }

    /// The same with PoCL on the CPU.
    fn healthy() -> Self {
        let mut machine = Self::bare();
        machine.add_platform("libpocl.so.2", &[None]);
        machine
    }

    /// A driver that loads and gives no platform.
    fn add_driver(&mut self, library: &str) -> &mut Driver {
        let content = Content::Native { needed: Vec::new(), run_path: Vec::new() };
        let path = Path::new("/usr/lib").join(library);
        self.drivers.push(Driver {
            registration: registration(library),
            file: Some(LibraryFile { path, content, missing: Vec::new() }),
            elsewhere: None,
            release: None,
            debug_output: String::new(),
            library_clash: None,
            load_failure_together: None,
            alone: Trial { load_failure: Some(LoadFailure::NoPlatform(-1001)), ..Trial::default() },
        });
        self.drivers.last_mut().unwrap()
    }

    /// A driver with one platform, and on it a working GPU of each vendor or a CPU for `None`.
    fn add_platform(&mut self, library: &str, devices: &[Option<Vendor>]) {
        let device = |&gpu_vendor| Device {
            index: "0:0".into(),
            name: "device".into(),
            gpu_vendor,
            kernel: Some(KernelCheck::Passed),
        };
        self.add_driver(library).alone = Trial::default();
        self.platforms.push(Platform {
            name: "platform".into(),
            library: Some(library.into()),
            isolated: false,
            devices: devices.iter().map(device).collect(),
        });
    }

    /// A GPU whose kernel side is in order.
    fn add_gpu(&mut self, vendor: Vendor, id: u16, kernel_driver: &str) {
        let index = self.hardware.gpus.len();
        let render_node = format!("/dev/dri/renderD{}", 128 + index);
        self.hardware.gpus.push(Gpu {
            vendor,
            address: format!("0000:0{}:00.0", index + 1),
            pci_device: Some(id),
            kernel_driver: Some(kernel_driver.into()),
            node: Some(PathBuf::from(&render_node)),
        });
        let nodes: &[&str] = match kernel_driver {
            "nvidia" => &["/dev/nvidiactl", "/dev/nvidia-uvm"],
            "amdgpu" => &["/dev/kfd", &render_node],
            _ => &[&render_node],
        };
        for path in nodes {
            let state = NodeState::Usable;
            self.hardware.nodes.push(Node {
                path: path.into(),
                vendor,
                group: 105,
                mode: 0o660,
                state,
            });
        }
        if kernel_driver == "nvidia" {
            self.hardware.nvidia_module = Some("550.54.14".into());
        }
    }

    fn set(&mut self, name: &str, value: &str) {
        self.variables = [(name, value)].into_iter().collect();
    }
}

/// The errors and warnings, after checking that a shell can parse every fix.
fn problems(machine: &Machine) -> Vec<Finding> {
    let mut findings = judge(machine);
    for fix in findings.iter().filter_map(|finding| finding.fix.as_deref()) {
        assert!(Command::new("sh").args(["-n", "-c", fix]).status().unwrap().success(), "{fix}");
    }
    findings.retain(|finding| finding.severity != Severity::Note);
    findings
}

/// Asserts that the machine has one problem, and that it gives this evidence and this fix.
#[track_caller]
fn assert_problem(machine: &Machine, id: &str, evidence: &str, fix: &str) {
    let found = problems(machine);
    let [problem] = &found[..] else { panic!("expected only {id}: {found:#?}") };
    assert_eq!(problem.id, id, "{problem:#?}");
    assert!(problem.message.contains(evidence), "{problem:#?}");
    assert!(problem.fix.as_deref().unwrap_or_default().contains(fix), "{problem:#?}");
}

#[track_caller]
fn assert_healthy(machine: &Machine) {
    let found = problems(machine);
    assert!(found.is_empty(), "{found:#?}");
}

fn ids(machine: &Machine) -> Vec<String> {
    judge(machine).iter().map(|finding| finding.id.to_string()).collect()
}
