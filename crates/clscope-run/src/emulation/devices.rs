//! What each real device of a run answers under `--as` and `--set`.

use clscope_protocol::images::DeviceName;
use clscope_snapshot::DeviceRef;
use clscope_snapshot::emulation::{Assignment, BadAssignment, Emulation, Sheet};
use clscope_spec::Value;
use clscope_spec::info::device;

use super::compiler::{self, Compiler};

/// What the user has asked to emulate.
pub struct EmulationRequest<'a> {
    /// The devices that are to emulate.
    pub real: Vec<DeviceRef<'a>>,
    /// The program is to see only those.
    pub hides_others: bool,
    /// The device of `--as`, and what its file is called.
    pub saved: Option<(DeviceRef<'a>, String)>,
    /// Each `--set`.
    pub assignments: &'a [Assignment],
}

/// The devices of a run that emulate others.
#[derive(Debug)]
pub struct EmulatedDevices {
    pub(crate) devices: Vec<Emulation>,
    pub(super) hides_others: bool,
    pub(super) file: Option<String>,
    pub(super) assignments: Vec<String>,
    pub(crate) compiler: Compiler,
}

impl EmulatedDevices {
    /// Works out what each device will answer.
    pub fn new(request: EmulationRequest) -> Result<Self, BadAssignment> {
        let EmulationRequest { real, hides_others, saved, assignments } = request;
        let (saved, file) = saved.unzip();
        let named: Vec<_> = real.iter().copied().chain(saved).collect();
        assignments.iter().try_for_each(|assignment| assignment.check_names(&named))?;
        let emulate = |assignments| -> Vec<_> {
            real.iter().map(|&real| Emulation::new(real, saved, assignments)).collect()
        };
        let mut devices = emulate(assignments);
        let compiler = compiler::for_devices(&devices);
        // Programs key their caches of binaries by the device's name and the driver's version.
        // `--as` changes those, and `--set` must too.
        if compiler != compiler::for_devices(&emulate(&[])) {
            let is_set = |it: &Assignment| it.property() == device::DriverVersion.property();
            for emulation in devices.iter_mut().filter(|_| !assignments.iter().any(is_set)) {
                sign_driver_version(emulation, &compiler.fingerprint());
            }
        }
        let assignments = assignments.iter().map(Assignment::to_string).collect();
        Ok(Self { devices, hides_others, file, assignments, compiler })
    }

    /// The real device that the program knows by this name.
    pub(super) fn real_device(&self, name: &DeviceName) -> Option<&Sheet> {
        let emulation = self.devices.iter().find(|emulation| {
            let shown = name_of(&emulation.emulated);
            shown.name == name.name.trim() && shown.driver_version == name.driver_version.trim()
        });
        emulation.map(|emulation| &emulation.real)
    }

    /// The name of that device.
    pub(crate) fn real_name(&self, name: &DeviceName) -> Option<DeviceName> {
        self.real_device(name).map(name_of)
    }

    pub(crate) fn alters_compiler(&self) -> bool {
        self.compiler != Compiler::default()
    }
}

fn name_of(sheet: &Sheet) -> DeviceName {
    let driver_version = sheet.text(device::DriverVersion).unwrap_or_default().to_owned();
    DeviceName { name: sheet.name().to_owned(), driver_version }
}

fn sign_driver_version(emulation: &mut Emulation, fingerprint: &str) {
    let own = emulation.emulated.text(device::DriverVersion).unwrap_or_default();
    let signed = Value::Text(format!("{own} clscope-{fingerprint}"));
    for sheet in [&mut emulation.wanted, &mut emulation.emulated] {
        sheet.insert(device::DriverVersion, Ok(signed.clone()));
    }
}
