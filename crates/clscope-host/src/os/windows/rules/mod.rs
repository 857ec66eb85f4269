//! Which drivers Khronos' loader tries on Windows, given what the system holds. Reads nothing.

use std::collections::HashSet;

use memchr::memmem;

use crate::os::{Discovered, FILENAMES};

/// Below `HKEY_LOCAL_MACHINE`. Windows shows a 32-bit process the key under `WOW6432Node`.
pub(super) const VENDORS_KEY: &str = r"SOFTWARE\Khronos\OpenCL\Vendors";
/// The value in a device's key. A 32-bit process on 64-bit Windows adds `Wow`.
pub(super) const DRIVER_NAME: &str = "OpenCLDriverName";
/// Microsoft's package that runs OpenCL on Direct3D 12.
pub(super) const MAPPING_LAYERS: &str = "Microsoft.D3DMappingLayers_8wekyb3d8bbwe";

/// The loader's buffers for a value of the vendors key. One that does not fit ends its walk.
const LONGEST_NAME: usize = 1023;
const LONGEST_DATA: usize = 4;

/// The places that one build of the loader looks in, beside the vendors key. Each GPU driver
/// installs its own `OpenCL.dll`, and older ones know fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rules {
    reads_variable: bool,
    reads_adapters: bool,
    reads_package: bool,
}

/// All that a loader may look at.
#[derive(Default)]
pub(super) struct Machine {
    /// The value of `OCL_ICD_FILENAMES`.
    pub(super) file_names: String,
    /// Whether the process runs as administrator.
    pub(super) is_elevated: bool,
    pub(super) adapters: Vec<Adapter>,
    /// The folder of [`MAPPING_LAYERS`].
    pub(super) package: Option<String>,
    /// The values of [`VENDORS_KEY`], in the registry's order. Each is named after a library.
    pub(super) vendors: Vec<(String, Value)>,
}

/// A display adapter that is present, and the software components below it.
pub(super) struct Adapter {
    pub(super) device: Device,
    pub(super) components: Vec<Device>,
}

pub(super) struct Device {
    /// Its instance id.
    pub(super) id: String,
    pub(super) state: State,
    /// Its [`DRIVER_NAME`].
    pub(super) driver: Option<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Settled,
    /// Its driver was replaced, and the old one runs until Windows restarts.
    RunsUntilRestart,
    StoppedUntilRestart,
}

/// A value in the registry.
pub(super) enum Value {
    /// `REG_DWORD`.
    Number(u32),
    /// `REG_SZ`, or the first string of a `REG_MULTI_SZ`.
    Text(String),
    /// Any other type, with its size in bytes.
    Other(usize),
}

impl Value {
    fn size(&self) -> usize {
        match self {
            Self::Number(_) => size_of::<u32>(),
            // The loader reads through the functions for 8-bit text.
            Self::Text(text) => text.len() + 1,
            Self::Other(size) => *size,
        }
    }
}

impl Rules {
    /// Recognises a loader by the strings in its file.
    pub(super) fn of(image: &[u8]) -> Option<Self> {
        let has = |text: &[u8]| memmem::find(image, text).is_some();
        let package: Vec<u8> = MAPPING_LAYERS.encode_utf16().flat_map(u16::to_le_bytes).collect();
        has(VENDORS_KEY.as_bytes()).then(|| Self {
            reads_variable: has(FILENAMES.as_bytes()),
            reads_adapters: has(DRIVER_NAME.as_bytes()),
            reads_package: has(&package),
        })
    }

    /// `architecture` is the process's, by Rust's name.
    pub(super) fn apply(self, machine: &Machine, architecture: &str) -> Discovered {
        let mut found = Discovered::default();
        if self.reads_variable {
            add_listed(machine, &mut found);
        }
        for adapter in machine.adapters.iter().filter(|_| self.reads_adapters) {
            add_adapter(adapter, &mut found);
        }
        if let Some(package) = machine.package.as_ref().filter(|_| self.reads_package) {
            let folder = match architecture {
                "x86_64" | "arm64ec" => "x64",
                "aarch64" => "arm64",
                same => same,
            };
            found.libraries.push(format!(r"{package}\{folder}\OpenCLOn12.dll").into());
        }
        add_vendors(&machine.vendors, &mut found);

        // Installers often register a driver both with its adapter and in the vendors key.
        let mut seen = HashSet::new();
        found.libraries.retain(|it| !it.is_empty() && seen.insert(it.to_ascii_lowercase()));
        found
    }
}

fn add_listed(machine: &Machine, found: &mut Discovered) {
    if !machine.is_elevated {
        found.libraries.extend(machine.file_names.split(';').map(Into::into));
    } else if !machine.file_names.is_empty() {
        let reason = "the loader ignores it in a process that runs as administrator";
        found.unusable.push((FILENAMES.into(), reason.into()));
    }
}

/// The loader reads an adapter's key twice. Through the graphics kernel it gets any adapter that
/// runs. Through the device tree it gets only settled ones, and falls back on their components.
fn add_adapter(Adapter { device, components }: &Adapter, found: &mut Discovered) {
    let mut reasons = Vec::new();
    let own = (device, device.state == State::StoppedUntilRestart);
    let others = components.iter().map(|component| {
        (component, device.state != State::Settled || component.state != State::Settled)
    });
    for (candidate, awaits_restart) in [own].into_iter().chain(others) {
        let reason = match &candidate.driver {
            None => continue,
            Some(_) if awaits_restart => "its driver waits for Windows to restart".into(),
            Some(Value::Text(library)) => return found.libraries.push(library.into()),
            Some(_) => format!("its {DRIVER_NAME} is neither a REG_SZ nor a REG_MULTI_SZ"),
        };
        reasons.push((candidate.id.clone(), reason));
    }
    found.unusable.extend(reasons);
}

fn add_vendors(vendors: &[(String, Value)], found: &mut Discovered) {
    let mut obstacle = None;
    for (name, value) in vendors {
        let reason = match (value, obstacle) {
            // That is how a driver is switched off.
            (Value::Number(1..), _) => None,
            (Value::Number(0), None) if name.len() <= LONGEST_NAME => {
                found.libraries.push(name.into());
                None
            }
            (Value::Number(0), None) => Some("its name is too long for the loader".into()),
            (Value::Number(0), Some(earlier)) => {
                Some(format!("the loader stops reading {VENDORS_KEY} at the value {earlier}"))
            }
            _ => Some(format!("its value in {VENDORS_KEY} is no REG_DWORD")),
        };
        found.unusable.extend(reason.map(|reason| (name.clone(), reason)));
        if name.len() > LONGEST_NAME || value.size() > LONGEST_DATA {
            obstacle = obstacle.or(Some(name));
        }
    }
    let Discovered { libraries, unusable, .. } = found;
    unusable.retain(|(name, _)| !libraries.iter().any(|it| it.eq_ignore_ascii_case(name)));
}

#[cfg(test)]
mod tests;
