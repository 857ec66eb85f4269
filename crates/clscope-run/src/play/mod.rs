//! The supervisor's side of `--as` and `--set`: it turns roles into the interposer's rules, and
//! says what is played.

mod account;
mod bans;
mod compiler;
mod pass;
mod rules;

use std::io;
use std::rc::Rc;

use clscope_protocol::emulation::OtherDevices;
use clscope_protocol::images::{DeviceName, Images};
use clscope_protocol::{Envelope, Interest, Settings};
use clscope_report::Severity;
use clscope_snapshot::DeviceRef;
use clscope_snapshot::emulation::{Assignment, BadAssignment, Emulation, Sheet};
use clscope_spec::Value;
use clscope_spec::function::Function;
use clscope_spec::info::device;
use clscope_spec::text::listed;

pub(crate) use self::account::Account;
pub(crate) use self::pass::EmulationPass;

use self::compiler::Compiler;
use crate::call::Call;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::report::Report;

/// What the user has asked to play.
pub struct Casting<'a> {
    /// The devices that play.
    pub real: Vec<DeviceRef<'a>>,
    /// The program is to see only those.
    pub hides_others: bool,
    /// The device of `--as`, and what its file is called.
    pub saved: Option<(DeviceRef<'a>, String)>,
    /// Each `--set`.
    pub assignments: &'a [Assignment],
}

/// The devices of a run that play others.
#[derive(Debug)]
pub struct Play {
    pub(crate) roles: Vec<Emulation>,
    hides_others: bool,
    file: Option<String>,
    assignments: Vec<String>,
    pub(crate) compiler: Compiler,
}

impl Play {
    /// Works out what each device will answer.
    pub fn new(casting: Casting) -> Result<Self, BadAssignment> {
        let Casting { real, hides_others, saved, assignments } = casting;
        let (saved, file) = saved.unzip();
        let devices: Vec<_> = real.iter().copied().chain(saved).collect();
        assignments.iter().try_for_each(|assignment| assignment.check_names(&devices))?;
        let cast = |assignments| -> Vec<_> {
            real.iter().map(|&real| Emulation::new(real, saved, assignments)).collect()
        };
        let mut roles = cast(assignments);
        let compiler = compiler::for_roles(&roles);
        // Programs key their caches of binaries by the device's name and the driver's version.
        // `--as` changes those, and `--set` must too.
        if compiler != compiler::for_roles(&cast(&[])) {
            let is_set = |it: &Assignment| it.property() == device::DriverVersion.property();
            for role in roles.iter_mut().filter(|_| !assignments.iter().any(is_set)) {
                sign_driver_version(role, &compiler.fingerprint());
            }
        }
        let assignments = assignments.iter().map(Assignment::to_string).collect();
        Ok(Self { roles, hides_others, file, assignments, compiler })
    }

    /// The real device that the program knows by this name.
    fn real_device(&self, name: &DeviceName) -> Option<&Sheet> {
        let role = self.roles.iter().find(|role| {
            let played = name_of(&role.emulated);
            played.name == name.name.trim() && played.driver_version == name.driver_version.trim()
        });
        role.map(|role| &role.real)
    }

    /// The name of that device.
    pub(crate) fn unmask(&self, name: &DeviceName) -> Option<DeviceName> {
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

fn sign_driver_version(role: &mut Emulation, fingerprint: &str) {
    let own = role.emulated.text(device::DriverVersion).unwrap_or_default();
    let signed = Value::Text(format!("{own} clscope-{fingerprint}"));
    for sheet in [&mut role.wanted, &mut role.emulated] {
        sheet.insert(device::DriverVersion, Ok(signed.clone()));
    }
}

/// Hands the rules to the interposer, and reports where the play has a gap.
pub(crate) struct Playing {
    pub(crate) play: Rc<Play>,
    pub(crate) images: Images,
}

impl Observer for Playing {
    fn interest(&self, _: Function) -> Interest {
        Interest::Counted
    }

    fn needs_model(&self) -> bool {
        false
    }

    fn configure(&self, settings: &mut Settings) {
        settings.enable(&rules::of(&self.play, self.images));
    }

    fn call(&mut self, _: Call, _: Scope, _: &mut Findings) {}

    fn event(&mut self, event: &Envelope, _: Scope, findings: &mut Findings) {
        if let Some(OtherDevices) = event.read() {
            findings.add(uncast(&self.play));
        }
    }

    fn finish(self: Box<Self>, report: &mut Report, _: &mut Findings) -> io::Result<()> {
        report.play = Some(Account::of(&self.play));
        Ok(())
    }
}

fn uncast(play: &Play) -> Finding {
    let names = listed(play.roles.iter().map(|role| role.real.name()), "and");
    let others =
        if play.hides_others { "hides the others" } else { "the others answer for themselves" };
    Finding::new("not-played", format!("clscope plays on {names}, and {others}"))
        .title("the program has other devices than clscope has found")
        .severity(Severity::Warning)
        .fix("set the variables that choose drivers for clscope, and not only for the program")
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use clscope_protocol::Interest;
    use clscope_protocol::images::Images;

    use super::{Casting, Play, Playing};
    use crate::observer;

    #[test]
    fn playing_alone_has_no_call_recorded() {
        let casting =
            Casting { real: Vec::new(), hides_others: false, saved: None, assignments: &[] };
        let playing =
            Playing { play: Rc::new(Play::new(casting).unwrap()), images: Images::Native };
        let interests = observer::settings(&[Box::new(playing)]).interests;
        assert_eq!(interests.into_iter().max(), Some(Interest::Counted));
    }
}
