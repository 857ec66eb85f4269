//! What differs between snapshots: of two machines, or of a whole cluster.
//!
//! A value that one side does not know is no difference, nor is a device that it may have lost.

mod changes;
mod formats;
mod groups;
mod page;
mod pairing;
mod view;

pub(crate) use changes::members_of;
use clscope_spec::{Property, Value};
pub use groups::{Comparison, Group, Report};

use crate::{DeviceRef, Fault, Platform, Snapshot};

/// Which differences count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Not those between two runs on one machine, or between two machines of one make.
    Lasting,
    /// Every one.
    All,
}

/// How one platform, device or other part differs.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What kind of part.
    pub part: Part,
    /// Which one in the first snapshot. A platform or a device that only the second has, has none.
    pub before: Option<Identity>,
    /// Likewise in the second.
    pub after: Option<Identity>,
    /// What matters most comes first.
    pub changes: Vec<Change>,
}

/// The parts of a snapshot that are compared, in the order of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Part {
    Device,
    Platform,
    Loader,
    Failures,
}

/// A platform or a device in its snapshot.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Identity {
    /// `P` or `P:D`.
    pub index: String,
    /// Its name.
    pub name: String,
}

/// One thing that differs.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A property's answer, before and after.
    Answer(&'static Property, Result<Value, Fault>, Result<Value, Fault>),
    /// The members of a set.
    Members {
        /// Which set.
        of: Members,
        /// Those that only the first has.
        lost: Vec<String>,
        /// Those that only the second has.
        gained: Vec<String>,
    },
}

/// The sets whose members can come and go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Members {
    /// A list of names or a bit set.
    Property(&'static Property),
    /// A device's image formats.
    ImageFormats,
    /// The drivers that failed.
    FailedDrivers,
}

/// What differs from `before` to `after`.
pub fn differences(before: &Snapshot, after: &Snapshot, depth: Depth) -> Vec<Difference> {
    let devices = pairing::devices(before, after);
    let platforms = pairing::platforms(before, after, &devices);

    let may_be_cut = [before.may_lack_devices, after.may_lack_devices];
    let mut differences = Vec::new();
    let mut add = |part, sides: [Option<Identity>; 2], changes: Vec<Change>| {
        let is_one_sided = match sides {
            [None, Some(_)] => !may_be_cut[0],
            [Some(_), None] => !may_be_cut[1],
            _ => false,
        };
        if is_one_sided || !changes.is_empty() {
            let [before, after] = sides;
            differences.push(Difference { part, before, after, changes });
        }
    };
    for pair in devices {
        let changes =
            both(pair).map(|(old, new)| changes::of_device(old.device, new.device, depth));
        add(Part::Device, pair.map(|side| side.map(Identity::from)), changes.unwrap_or_default());
    }
    for pair in platforms {
        let changes =
            both(pair).map(|(old, new)| changes::of_answers(&old.answers, &new.answers, depth));
        add(Part::Platform, pair.map(|side| side.map(Identity::from)), changes.unwrap_or_default());
    }
    add(
        Part::Loader,
        [None, None],
        changes::of_answers(&before.loader.answers, &after.loader.answers, depth),
    );
    add(Part::Failures, [None, None], changes::of_failures(before, after).into_iter().collect());
    differences
}

fn both<T>([before, after]: [Option<T>; 2]) -> Option<(T, T)> {
    before.zip(after)
}

impl From<DeviceRef<'_>> for Identity {
    fn from(device: DeviceRef) -> Self {
        Self { index: device.to_string(), name: device.name().to_owned() }
    }
}

impl From<&Platform> for Identity {
    fn from(platform: &Platform) -> Self {
        Self { index: platform.index.to_string(), name: platform.name().to_owned() }
    }
}
