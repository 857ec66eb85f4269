//! Writes a snapshot as clinfo 3.0.23 would. The `table` of its lines also serves the readers.

mod entry;
mod gate;
mod json;
mod layout;
mod options;
pub(crate) mod row;
pub(crate) mod style;
pub(crate) mod table;
pub(crate) mod words;

use clscope_spec::info::platform;
use clscope_spec::{ErrorCode, Version};
use serde::{Deserialize, Serialize};

pub use self::entry::refused_message;
pub use self::gate::Subject;
pub use self::options::{Form, Options, Question, Reach};
use crate::{Device, Fault, Platform, Snapshot};

/// Where values start, after the label.
pub(crate) const VALUE_COLUMN: usize = 50;

/// What clinfo finds out about the loader by trying it. No saved report has this.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trials {
    /// The newest version of OpenCL whose functions it has.
    pub version: Option<(u32, u32)>,
    /// The index of the platform that NULL stands for.
    pub null_platform: Option<Result<usize, Fault>>,
    /// The labels and values under `NULL platform behavior`.
    pub null_behavior: Vec<(String, String)>,
}

/// All that clinfo shows.
#[derive(Debug, Default)]
pub struct Report {
    /// The platforms and their devices.
    pub snapshot: Snapshot,
    /// The same platforms with their offline devices, where those were asked for.
    pub offline: Vec<Platform>,
    /// What was tried on the loader.
    pub trials: Trials,
}

impl Report {
    /// clinfo's output.
    pub fn write(&self, options: &Options) -> String {
        match options.form {
            Form::Json => json::write(self, options),
            Form::Human | Form::Raw => layout::write(self, options),
        }
    }

    /// The NULL platform, as one more platform after the others.
    pub fn null_platform(&self) -> Option<Platform> {
        let platforms = &self.snapshot.platforms;
        let index = platforms.last()?.index + 1;
        Some(match self.trials.null_platform.as_ref()? {
            Ok(default) => {
                Platform { index, ..platforms.iter().find(|it| it.index == *default)?.clone() }
            }
            Err(fault) => {
                let devices_fault = Some(fault.clone());
                let mut refused = Platform { index, devices_fault, ..Platform::default() };
                let rows = table::PLATFORM.iter().filter(|row| row.gate.is_always());
                for property in rows.filter_map(|row| row.property()) {
                    refused.answers.insert(property, Err(fault.clone()));
                }
                refused
            }
        })
    }

    /// The offline devices of `platform`, if it can have any.
    fn offline_devices(&self, platform: &Platform) -> Option<Result<&[Device], &Fault>> {
        let is_same = |it: &&Platform| it.index == platform.index && has_offline_devices(it);
        let found = self.offline.iter().find(is_same)?;
        Some(found.devices_fault.as_ref().map_or(Ok(&found.devices), Err))
    }

    fn loader_version(&self) -> Option<Version> {
        self.trials.version.map(|(major, minor)| Version::new(major, minor))
    }
}

/// Whether `platform` can compile for devices that are not in the machine.
pub fn has_offline_devices(platform: &Platform) -> bool {
    platform.answers.lists(platform::Extensions, "cl_amd_offline_devices") == Some(true)
}

/// What clinfo calls `platform` for short.
pub fn suffix(platform: &Platform) -> String {
    let own = platform.answers.text(platform::IcdSuffixKhr).map(str::to_owned);
    own.unwrap_or_else(|| format!("P{}", platform.index))
}

/// A failure in clinfo's words. `place` is the function and the number that it quotes.
pub fn message(place: &str, action: &str, code: ErrorCode) -> String {
    format!("{place}: {action} : error {}", code.raw())
}
