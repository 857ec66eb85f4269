//! Works out what a real device answers while it emulates another, for `run --as` and `--set`.
//!
//! The saved answers are laid over the real ones, and the [`Assignment`]s over those. That is what
//! is wanted. What is emulated is the same, cut down to what the real device can do.

mod assignment;
mod bounds;
mod consequences;
mod sheet;
#[cfg(test)]
mod tests;

use clscope_spec::info::{device, platform, work_group};
use clscope_spec::{Kind, Object, Property, Value};

pub use assignment::{Assignment, BadAssignment};
pub use sheet::Sheet;

use self::consequences::Sources;
use crate::{DeviceRef, Fault, FormatSupport};

/// These repeat another property, whose shortfall is the one to report.
const DUPLICATES: [&Property; 6] = [
    device::NumericVersion.property(),
    device::ExtensionsWithVersion.property(),
    device::IlsWithVersion.property(),
    device::BuiltInKernelsWithVersion.property(),
    platform::NumericVersion.property(),
    platform::ExtensionsWithVersion.property(),
];

/// One real device, and what it emulates.
#[derive(Clone, Debug)]
pub struct Emulation {
    /// The real device's `P:D`.
    pub index: String,
    /// How many devices of the same name come before it in its platform.
    pub rank: usize,
    /// The saved device's `P:D`, if there is one.
    pub saved_index: Option<String>,
    /// What the real device answers.
    pub real: Sheet,
    /// What it was asked to answer.
    pub wanted: Sheet,
    /// What it will answer.
    pub emulated: Sheet,
    /// What the real device can do with images and the saved one cannot.
    pub withheld_formats: Vec<FormatSupport>,
    /// What the saved device can do with images and the real one cannot.
    pub missing_formats: Vec<FormatSupport>,
}

/// A way in which the real device falls short of what was wanted.
#[derive(Clone, Debug, PartialEq)]
pub enum Shortfall<'a> {
    /// The property has another value.
    CutDown {
        /// What was asked for.
        wanted: &'a Value,
        /// What the program is told.
        emulated: &'a Value,
    },
    /// The property's list or bit set lacks these members.
    LeftOut(Vec<String>),
}

impl Emulation {
    /// Makes `real` emulate the saved device, if there is one, with these changes.
    pub fn new(real: DeviceRef, saved: Option<DeviceRef>, assignments: &[Assignment]) -> Self {
        let own = Sheet::of(real);
        let shown = saved.map(shown_by);
        let base = shown.as_ref().map_or_else(|| own.clone(), |shown| shown.over(&own));
        let mut wanted = base.clone();
        for assignment in assignments {
            assignment.apply(&mut wanted);
        }
        let sources = Sources { real: &own, shown: shown.as_ref(), base: &base, assignments };
        sources.follow_removed_features(&mut wanted);
        sources.reconcile(&mut wanted);
        let mut emulated = bounds::cut_down(&wanted, &own);
        sources.reconcile(&mut emulated);

        let earlier = real.platform.devices.iter().filter(|other| other.index < real.device.index);
        let namesakes = earlier.filter(|device| DeviceRef { device, ..real }.name() == real.name());
        let formats = saved.and_then(formats_of).zip(formats_of(real));
        Self {
            index: real.to_string(),
            rank: namesakes.count(),
            saved_index: saved.map(|saved| saved.to_string()),
            real: own,
            wanted,
            emulated,
            withheld_formats: formats.map_or(Vec::new(), |(saved, real)| beyond(real, saved)),
            missing_formats: formats.map_or(Vec::new(), |(saved, real)| beyond(saved, real)),
        }
    }

    /// The answers that are not the real device's own.
    pub fn changes(&self) -> impl Iterator<Item = (&'static Property, &Result<Value, Fault>)> {
        self.emulated.iter().filter(|(property, answer)| self.real.get(*property) != Some(answer))
    }

    /// The emulated and the real value of a count, a size or a bit set.
    pub fn numbers(&self, property: &'static Property) -> Option<(u64, u64)> {
        self.emulated.number(property).zip(self.real.number(property))
    }

    /// Whether the real device has something, and the emulated one says that it has not.
    pub fn loses(&self, property: &'static Property) -> bool {
        self.real.has(property)
            && self.emulated.value(property).is_some()
            && !self.emulated.has(property)
    }

    /// Each property that is emulated otherwise than it was wanted. One that is not answered at all
    /// has gone with a version or an extension, which is listed in its place.
    pub fn shortfalls(&self) -> impl Iterator<Item = (&'static Property, Shortfall<'_>)> {
        let properties = self.wanted.iter().map(|(property, _)| property);
        let properties = properties.filter(|property| !DUPLICATES.contains(property));
        properties.filter_map(|property| Some((property, self.shortfall(property)?)))
    }

    /// How one property falls short, if it does.
    pub fn shortfall(&self, property: &'static Property) -> Option<Shortfall<'_>> {
        let (wanted, emulated) = (self.wanted.value(property)?, self.emulated.value(property)?);
        let (Some(mut names), Some(kept)) = (sheet::members(wanted), sheet::members(emulated))
        else {
            return (wanted != emulated).then_some(Shortfall::CutDown { wanted, emulated });
        };
        let is_repeat = |name: &str| {
            property == platform::Extensions.property()
                && self.wanted.lists(device::Extensions, name) == Some(true)
        };
        names.retain(|name| !kept.contains(name) && !is_repeat(name));
        (!names.is_empty()).then_some(Shortfall::LeftOut(names))
    }
}

/// Whether an answer from elsewhere can stand for this property.
fn can_be_emulated(property: &Property) -> bool {
    const OF_THE_HANDLE: [&Property; 4] = [
        device::ReferenceCount.property(),
        device::ReferenceCountExt.property(),
        device::PartitionType.property(),
        device::PartitionStyleExt.property(),
    ];
    let holds_addresses = matches!(
        property.kind(),
        Kind::Handle(_) | Kind::List(Kind::Handle(_)) | Kind::PointedWords
    );
    property.object() != Object::Loader && !holds_addresses && !OF_THE_HANDLE.contains(&property)
}

/// What a saved device is known to answer. An error counts where the query itself gave it.
fn shown_by(saved: DeviceRef) -> Sheet {
    let mut sheet = Sheet::of(saved);
    sheet.retain(|property, answer| match answer {
        Ok(value) => can_be_emulated(property) && property.kind().encode(value).is_some(),
        Err(Fault::Code(_)) => {
            can_be_emulated(property) && property != work_group::PreferredSizeMultiple.property()
        }
        Err(Fault::Other(_)) => false,
    });
    sheet
}

fn formats_of<'a>(device: DeviceRef<'a>) -> Option<&'a [FormatSupport]> {
    device.device.image_formats.as_ref()?.as_deref().ok()
}

/// The access that `these` give and `those` do not.
fn beyond(these: &[FormatSupport], those: &[FormatSupport]) -> Vec<FormatSupport> {
    let those = FormatSupport::by_format(those);
    let surplus = |one: &FormatSupport| {
        let common = those.get(&one.format).and_then(|types| types.get(&one.image_type));
        FormatSupport { access: one.access.without(common.copied().unwrap_or_default()), ..*one }
    };
    these.iter().map(surplus).filter(|one| !one.access.is_empty()).collect()
}
