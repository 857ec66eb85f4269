//! clinfo's flags, and the rows that they select.

use clscope_spec::info::{device, platform};
use clscope_spec::{Object, Property};
use serde::{Deserialize, Serialize};

use super::gate::Subject;
use super::row::{Note, Row, Style};
use super::table;
use crate::{Device, Platform};

/// What to show, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// `--human`, `--raw` or `--json`.
    pub form: Form,
    /// `-a` or `-A`.
    pub reach: Reach,
    /// `-l`
    pub names_only: bool,
    /// Each `--prop`, in upper case and with underscores.
    pub properties: Vec<String>,
    /// Each `-d`.
    pub devices: Vec<(usize, usize)>,
    /// `--null-platform`
    pub null_platform: bool,
    /// Whether the devices in question are those that a driver can only compile for.
    pub is_for_offline: bool,
}

/// The forms of the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Labels and units.
    #[default]
    Human,
    /// Names in C.
    Raw,
    /// The raw form's properties as JSON.
    Json,
}

/// Which properties are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// Those that the version or an extension provides.
    #[default]
    Provided,
    /// All, but one that is not provided shows only if it has a value.
    Answered,
    /// All.
    All,
}

/// A row for which a driver may have to be asked.
pub struct Question {
    row: &'static Row,
    reach: Reach,
}

impl Question {
    /// What to ask, given the answers to the earlier questions.
    pub fn properties(&self, subject: Subject) -> Vec<&'static Property> {
        let is_due = self.reach != Reach::Provided || self.row.gate.is_open(subject);
        let is_asked = is_due && !is_absent(self.row, subject);
        let is_new = |property: &&'static Property| subject.answers.get(*property).is_none();
        self.row.properties().filter(|property| is_asked && is_new(property)).collect()
    }
}

/// Whether `row` is about a precision that the device lacks, and so says only `(n/a)`.
pub(super) fn is_absent(row: &Row, subject: Subject) -> bool {
    let Style::Checklist(_, Note::First(providers)) = row.style else { return false };
    !providers.iter().any(|gate| gate.may_be_open(subject))
}

impl Options {
    /// Whether it is the whole report, with counts and blank lines.
    pub fn is_whole(&self) -> bool {
        !self.names_only && self.properties.is_empty() && self.devices.is_empty()
    }

    /// Whether the properties of the platforms and of the loader are shown.
    pub fn describes_platforms(&self) -> bool {
        self.is_whole() || !self.properties.is_empty()
    }

    /// The same flags, for offline devices.
    pub fn for_offline(&self) -> Self {
        Self { is_for_offline: true, ..self.clone() }
    }

    /// The rows that are shown and those that they depend on, in an order in which to ask.
    pub fn questions(&self, object: Object) -> Vec<Question> {
        let shown = || rows(object).iter().filter(|row| self.selects(row));
        let mut inputs: Vec<_> = shown().flat_map(|row| row.gate.inputs()).collect();
        inputs.push(platform::IcdSuffixKhr.property());
        let is_input = |row: &Row| row.property().is_some_and(|it| inputs.contains(&it));
        let needed = rows(object).iter().filter(|row| self.selects(row) || is_input(row));
        needed.map(|row| Question { row, reach: self.reach }).collect()
    }

    pub(super) fn selects(&self, row: &Row) -> bool {
        let name = if self.form == Form::Human { row.label } else { row.raw_name };
        let is_matched =
            self.properties.is_empty() || self.properties.iter().any(|part| name.contains(part));
        let is_listed = match row.property() {
            _ if !self.names_only => true,
            Some(of) if of == device::Name.property() || of == platform::Name.property() => true,
            // With `--prop`, `-l` shortens only the devices.
            Some(of) => !self.properties.is_empty() && is_above_devices(of),
            None => false,
        };
        let is_abridged = self.is_for_offline && self.reach == Reach::Provided;
        let is_kept = !is_abridged || row.properties().any(|of| table::OFFLINE.contains(&of));
        !name.is_empty() && is_matched && is_listed && is_kept
    }

    pub(super) fn picks_platform(&self, index: usize) -> bool {
        self.devices.is_empty() || self.devices.iter().any(|(platform, _)| *platform == index)
    }

    pub(super) fn picks_device(&self, platform: &Platform, device: &Device) -> bool {
        self.devices.is_empty() || self.devices.contains(&(platform.index, device.index))
    }
}

fn is_above_devices(property: &Property) -> bool {
    matches!(property.object(), Object::Loader | Object::Platform)
}

pub(super) fn rows(object: Object) -> &'static [Row] {
    match object {
        Object::Loader => table::LOADER,
        Object::Platform => table::PLATFORM,
        _ => table::DEVICE,
    }
}
