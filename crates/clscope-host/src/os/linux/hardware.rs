//! GPUs, their kernel modules and their device nodes, from sysfs, procfs and `/dev`.

use std::fmt;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::fs::{Access, access};

use super::{entries, read_text};

pub(crate) const KFD_NODE: &str = "/dev/kfd";
pub(crate) const NVIDIA_CONTROL_NODE: &str = "/dev/nvidiactl";
pub(crate) const NVIDIA_UVM_NODE: &str = "/dev/nvidia-uvm";

/// Kernel drivers of on-chip GPUs that have an OpenCL driver, and the node of each that has no
/// render node.
const SOC_DRIVERS: [(&str, Option<&str>); 9] = [
    ("adreno", None),
    ("asahi", None),
    ("panfrost", None),
    ("panthor", None),
    ("v3d", None),
    ("pvrsrvkm", None),
    ("galcore", Some("/dev/galcore")),
    ("kgsl-3d", Some("/dev/kgsl-3d0")),
    ("mali", Some("/dev/mali0")),
];
/// The names of the kernel driver of a Jetson's GPU.
const JETSON_DRIVERS: [&str; 2] = ["gk20a", "nvgpu"];
const OPEN_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vendor {
    Nvidia,
    Amd,
    Intel,
    /// The maker of a system on a chip.
    Other,
}

impl Vendor {
    pub(crate) const ALL: [Self; 4] = [Self::Nvidia, Self::Amd, Self::Intel, Self::Other];

    /// PCI and OpenCL use the same numbers.
    pub(crate) fn from_id(id: u64) -> Self {
        match id {
            0x10de => Self::Nvidia,
            0x1002 => Self::Amd,
            0x8086 => Self::Intel,
            _ => Self::Other,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Nvidia => "NVIDIA",
            Self::Amd => "AMD",
            Self::Intel => "Intel",
            Self::Other => "on-chip",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hardware {
    pub(crate) gpus: Vec<Gpu>,
    /// The device nodes that exist.
    pub(crate) nodes: Vec<Node>,
    /// The version of NVIDIA's kernel module, when it is loaded.
    pub(crate) nvidia_module: Option<String>,
    /// The PCI device ids that AMD's compute interface accepted, when it is present.
    pub(crate) kfd_devices: Option<Vec<u16>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gpu {
    pub(crate) vendor: Vendor,
    pub(crate) address: String,
    pub(crate) pci_device: Option<u16>,
    pub(crate) kernel_driver: Option<String>,
    /// The node that the kernel offers for it, which a container may lack.
    pub(crate) node: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) path: PathBuf,
    pub(crate) vendor: Vendor,
    pub(crate) group: u32,
    pub(crate) mode: u32,
    pub(crate) state: NodeState,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NodeState {
    Usable,
    Denied,
    Broken(String),
}

impl Hardware {
    /// Reads the machine whose file system starts at `root`.
    pub(crate) fn read(root: &Path) -> Self {
        let pci = entries(&root.join("sys/bus/pci/devices"));
        let platform = entries(&root.join("sys/bus/platform/devices"));
        let mut gpus: Vec<Gpu> = pci.iter().filter_map(|folder| pci_gpu(folder)).collect();
        gpus.extend(platform.iter().filter_map(|folder| soc_gpu(folder, &platform)));
        let nodes = node_paths(root, &gpus)
            .into_iter()
            .filter_map(|(path, vendor)| read_node(root, path, vendor))
            .collect();
        Self { gpus, nodes, nvidia_module: nvidia_module(root), kfd_devices: kfd_devices(root) }
    }

    pub(crate) fn node(&self, path: impl AsRef<Path>) -> Option<&Node> {
        self.nodes.iter().find(|node| node.path == path.as_ref())
    }
}

/// Such as `AMD GPU 67df at 0000:01:00.0 (amdgpu)`.
impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = self.pci_device.map(|id| format!(" {id:04x}")).unwrap_or_default();
        let driver =
            self.kernel_driver.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        write!(f, "{} GPU{id} at {}{driver}", self.vendor.name(), self.address)
    }
}

/// Leaves out the display chips of servers and virtual machines, which compute nothing.
fn pci_gpu(folder: &Path) -> Option<Gpu> {
    const DISPLAY_CONTROLLER: u64 = 0x03;
    const ACCELERATOR: u64 = 0x12;
    let number = |name| {
        let text = read_text(&folder.join(name))?;
        u64::from_str_radix(text.trim().trim_start_matches("0x"), 16).ok()
    };
    let vendor = Vendor::from_id(number("vendor")?);
    let computes = match number("class")? >> 16 {
        DISPLAY_CONTROLLER => vendor != Vendor::Other,
        // AMD's Instinct cards. Intel's NPUs have this class too, and no OpenCL.
        ACCELERATOR => vendor == Vendor::Amd,
        _ => false,
    };
    if !computes {
        return None;
    }
    read_gpu(folder, vendor, u16::try_from(number("device")?).ok())
}

/// `devices` are all those of the chip.
fn soc_gpu(folder: &Path, devices: &[PathBuf]) -> Option<Gpu> {
    let driver = kernel_driver(folder)?;
    if JETSON_DRIVERS.contains(&&*driver) {
        return read_gpu(folder, Vendor::Nvidia, None);
    }
    let (_, own_node) = SOC_DRIVERS.iter().find(|(name, _)| *name == driver)?;
    let gpu = read_gpu(folder, Vendor::Other, None)?;
    // Adreno's render node usually belongs to the chip's display controller.
    let is_msm = |device: &&PathBuf| kernel_driver(device).is_some_and(|it| it.starts_with("msm"));
    let of_display = || devices.iter().filter(is_msm).find_map(|device| render_node(device));
    let node = own_node.map(PathBuf::from).or(gpu.node).or_else(of_display);
    Some(Gpu { node, ..gpu })
}

fn read_gpu(folder: &Path, vendor: Vendor, pci_device: Option<u16>) -> Option<Gpu> {
    let (kernel_driver, node) = (kernel_driver(folder), render_node(folder));
    Some(Gpu { vendor, address: file_name(folder)?, pci_device, kernel_driver, node })
}

fn kernel_driver(device: &Path) -> Option<String> {
    file_name(&fs::read_link(device.join("driver")).ok()?)
}

fn render_node(device: &Path) -> Option<PathBuf> {
    let mut names = entries(&device.join("drm")).into_iter().filter_map(|path| file_name(&path));
    Some(Path::new("/dev/dri").join(names.find(|name| name.starts_with("renderD"))?))
}

/// The nodes that OpenCL drivers open.
fn node_paths(root: &Path, gpus: &[Gpu]) -> Vec<(PathBuf, Vendor)> {
    let mut paths = vec![
        (KFD_NODE.into(), Vendor::Amd),
        (NVIDIA_CONTROL_NODE.into(), Vendor::Nvidia),
        (NVIDIA_UVM_NODE.into(), Vendor::Nvidia),
    ];
    for name in entries(&root.join("dev")).iter().filter_map(|path| file_name(path)) {
        if name.strip_prefix("nvidia").is_some_and(|number| number.parse::<u32>().is_ok()) {
            paths.push((Path::new("/dev").join(name), Vendor::Nvidia));
        }
    }
    for gpu in gpus.iter().filter(|gpu| gpu.kernel_driver.as_deref() != Some("nvidia")) {
        paths.extend(gpu.node.clone().map(|path| (path, gpu.vendor)));
    }
    paths
}

fn read_node(root: &Path, path: PathBuf, vendor: Vendor) -> Option<Node> {
    let file = root.join(path.strip_prefix("/").ok()?);
    let metadata = fs::metadata(&file).ok()?;
    let state = if access(&file, Access::READ_OK | Access::WRITE_OK).is_err() {
        NodeState::Denied
    } else if path == Path::new(NVIDIA_UVM_NODE) {
        try_to_open(file)
    } else {
        NodeState::Usable
    };
    Some(Node { path, vendor, group: metadata.gid(), mode: metadata.mode() & 0o777, state })
}

/// On a thread, because a stuck kernel module may never return.
fn try_to_open(file: PathBuf) -> NodeState {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(File::options().read(true).write(true).open(file)));
    match receiver.recv_timeout(OPEN_LIMIT).unwrap_or(Err(io::ErrorKind::TimedOut.into())) {
        Ok(_) => NodeState::Usable,
        Err(error) => NodeState::Broken(error.to_string()),
    }
}

fn nvidia_module(root: &Path) -> Option<String> {
    let text = read_text(&root.join("proc/driver/nvidia/version"))?;
    let is_version =
        |word: &&str| word.contains('.') && word.split('.').all(|part| part.parse::<u32>().is_ok());
    text.lines().next()?.split_whitespace().find(is_version).map(str::to_owned)
}

fn kfd_devices(root: &Path) -> Option<Vec<u16>> {
    let mut devices = Vec::new();
    let nodes = entries(&root.join("sys/class/kfd/kfd/topology/nodes"));
    for node in &nodes {
        // Unreadable when a container has no right to that GPU: then nothing can be concluded.
        let properties = read_text(&node.join("properties"))?;
        let id = properties.lines().find_map(|line| line.strip_prefix("device_id "));
        devices.extend(id.and_then(|id| id.trim().parse::<u16>().ok()).filter(|&id| id != 0));
    }
    (!nodes.is_empty()).then_some(devices)
}

fn file_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::{Gpu, Hardware, NVIDIA_UVM_NODE, NodeState, Vendor};
    use clscope_testkit::folder_with;
    use std::os::unix::fs::symlink;

    #[test]
    fn finds_gpus_and_passes_over_other_pci_devices() {
        let root = folder_with(&[
            ("sys/bus/pci/devices/0000:01:00.0/class", "0x030000\n"),
            ("sys/bus/pci/devices/0000:01:00.0/vendor", "0x1002\n"),
            ("sys/bus/pci/devices/0000:01:00.0/device", "0x67df\n"),
            ("sys/bus/pci/devices/0000:01:00.0/drm/card0/dev", ""),
            ("sys/bus/pci/devices/0000:01:00.0/drm/renderD128/dev", ""),
            ("sys/bus/pci/devices/0000:01:00.1/class", "0x040300\n"),
            ("sys/bus/pci/devices/0000:01:00.1/vendor", "0x1002\n"),
            ("sys/bus/pci/devices/0000:01:00.1/device", "0xaaf0\n"),
            ("sys/bus/pci/devices/0000:02:00.0/class", "0x030000\n"),
            ("sys/bus/pci/devices/0000:02:00.0/vendor", "0x1a03\n"),
            ("sys/bus/pci/devices/0000:02:00.0/device", "0x2000\n"),
            ("sys/class/kfd/kfd/topology/nodes/0/properties", "vendor_id 0\ndevice_id 0\n"),
            ("sys/class/kfd/kfd/topology/nodes/1/properties", "vendor_id 4098\ndevice_id 26591\n"),
            ("dev/dri/renderD128", ""),
        ]);
        let link = root.path().join("sys/bus/pci/devices/0000:01:00.0/driver");
        symlink("../../drivers/amdgpu", link).unwrap();

        let hardware = Hardware::read(root.path());
        let expected = Gpu {
            vendor: Vendor::Amd,
            address: "0000:01:00.0".into(),
            pci_device: Some(0x67df),
            kernel_driver: Some("amdgpu".into()),
            node: Some("/dev/dri/renderD128".into()),
        };
        assert_eq!(hardware.gpus, [expected]);
        assert_eq!(hardware.kfd_devices, Some(vec![0x67df]));
        assert_eq!(hardware.node("/dev/dri/renderD128").unwrap().state, NodeState::Usable);
        assert_eq!(hardware.node("/dev/kfd"), None);
    }

    #[test]
    fn reads_the_version_of_both_of_nvidias_modules() {
        for line in [
            "NVRM version: NVIDIA UNIX x86_64 Kernel Module  550.54.14  Thu Feb 22 01:44:30 2024",
            "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  550.54.14  Release Build",
        ] {
            let text = format!("{line}\nGCC version:  gcc version 12.2.0\n");
            let root = folder_with(&[("proc/driver/nvidia/version", &text)]);
            assert_eq!(Hardware::read(root.path()).nvidia_module.as_deref(), Some("550.54.14"));
        }
    }

    #[test]
    fn a_uvm_node_that_cannot_be_opened_is_broken() {
        let root = folder_with(&[("dev/nvidia-uvm/makes-it-a-folder", "")]);
        let hardware = Hardware::read(root.path());
        assert!(matches!(hardware.node(NVIDIA_UVM_NODE).unwrap().state, NodeState::Broken(_)));
    }
}
