//! Assembles a snapshot from a report's lines, and keeps track of what is missing.
//!
//! clinfo describes all platforms first. Then it names each again, followed by its devices.

use std::collections::BTreeSet;

use clscope_spec::info::{device, platform};
use clscope_spec::text::{counted, listed};
use clscope_spec::value::Flags;
use clscope_spec::{Kind, Object, Property, Value};

use super::text::DAMAGED;
use super::{ImportError, Imported, values};
use crate::clinfo::row::Row;
use crate::{Answers, Device, Fault, Platform, Snapshot};

/// Platforms and devices together. It bounds the memory that a hostile file can take.
pub(super) const MAX_OBJECTS: usize = 1 << 16;

/// The items of all lists together, for the same reason. A real device has a few hundred.
const MAX_ITEMS: usize = 1 << 18;

/// Of a value that is taken apart. Each two bytes of it may become an item.
pub(super) const LONGEST_VALUE: usize = 64 << 10;

/// How many platforms an excerpt may leave out before the one whose devices it shows.
const MOST_SKIPPED: usize = 64;

/// Of an extension that has a version.
const LONGEST_NAME: usize = 64;

type Answer = Result<Value, Fault>;

/// Stands for a damaged value until the snapshot is finished.
fn placeholder() -> Fault {
    Fault::Other(DAMAGED.to_string())
}

#[derive(Default)]
pub(super) struct Builder {
    snapshot: Snapshot,
    /// The property that opens a device, unless the reader calls [`Self::end_device`].
    opener: Option<&'static Property>,
    place: Place,
    /// A platform's name, until the next line tells whether its properties or its devices follow.
    name: Option<Answer>,
    /// The first platform whose devices have not come.
    next: usize,
    promised_platforms: Option<usize>,
    /// By platform.
    promised_devices: Vec<Option<usize>>,
    objects: usize,
    items: usize,
    surplus_devices: usize,
    is_cut: bool,
    has_doubtful_counts: bool,
    unreadable: BTreeSet<&'static str>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Platforms,
    /// In the platform before `next`, where the next property opens a device.
    BeforeDevice,
    InDevice,
    /// In a device that is not to be kept, or past the end of one.
    SkippedDevice,
    OfflineDevices,
    End,
}

impl Builder {
    pub(super) fn new(opener: &'static Property) -> Self {
        Self { opener: Some(opener), ..Self::default() }
    }

    /// Records what a line says.
    pub(super) fn row(&mut self, row: &Row, text: &str) {
        let Some(first) = row.property() else { return };
        if text.contains(DAMAGED) {
            // The line still opens its device or platform, and no later line may take its place.
            self.answer(first, Err(placeholder()));
            self.note_unreadable(row);
        } else if text.len() > LONGEST_VALUE && !matches!(first.kind(), Kind::Text | Kind::Words) {
            self.note_unreadable(row);
        } else if let Some((property, message)) = values::failure(row, text) {
            self.answer(property, Err(Fault::Other(message.to_owned())));
        } else if let Some(values) = values::of_row(row, text) {
            row.properties().zip(values).for_each(|(property, value)| self.value(property, value));
        } else if !values::is_blank(text) && *first.kind() != Kind::List(&Kind::QueueFamily) {
            // clinfo repeats a queue family's properties as its capabilities, so none is read.
            self.note_unreadable(row);
        }
    }

    /// Records a bit set of which the report does not show the bits `unknown`.
    pub(super) fn partial_flags(
        &mut self,
        property: &'static Property,
        flags: Flags,
        unknown: Flags,
    ) {
        if let Some(answers) = self.answer(property, Ok(Value::Flags(flags))) {
            answers.set_unknown_bits(property, unknown);
        }
    }

    pub(super) fn value(&mut self, property: &'static Property, value: Value) {
        if let Some(list) = value.as_list() {
            self.items += list.len();
            if self.items > MAX_ITEMS {
                self.unreadable.insert(property.name());
                return;
            }
        }
        self.answer(property, Ok(value));
    }

    /// The first answer counts: a later one is more likely to be prose about the report.
    /// Returns where it was stored, if it was.
    fn answer(&mut self, property: &'static Property, answer: Answer) -> Option<&mut Answers> {
        let answers = match property.object() {
            Object::Loader => Some(&mut self.snapshot.loader.answers),
            _ if self.place == Place::End || self.objects > MAX_OBJECTS => None,
            Object::Platform if property == platform::Name.property() => {
                self.platform_name(answer);
                return None;
            }
            Object::Platform => self.described_platform(property),
            _ => self.described_device(property),
        };
        let answers = answers.filter(|answers| answers.get(property).is_none())?;
        answers.insert(property, answer);
        Some(answers)
    }

    fn platform_name(&mut self, name: Answer) {
        let is_listing = self.place == Place::Platforms;
        match self.snapshot.platforms.last_mut() {
            // AMD's clinfo has the name in the middle.
            Some(last) if is_listing && last.answers.get(platform::Name).is_none() => {
                last.answers.insert(platform::Name, name);
            }
            _ => {
                if self.is_named_again() {
                    self.next_platform();
                } else if self.name.is_some() {
                    self.add_platform();
                }
                self.name = Some(name);
            }
        }
    }

    /// Whether the name that was last read is that of a platform whose devices are due. In output
    /// that was filtered, nothing else shows that the list of platforms has ended.
    fn is_named_again(&self) -> bool {
        let platforms = &self.snapshot.platforms;
        let is_named =
            |platform: &Platform| platform.answers.get(platform::Name) == self.name.as_ref();
        self.name.is_some()
            && platforms.get(self.next).is_some_and(is_named)
            && match self.promised_platforms {
                Some(count) => platforms.len() >= count,
                None => !platforms.last().is_some_and(is_named),
            }
    }

    fn described_platform(&mut self, property: &'static Property) -> Option<&mut Answers> {
        let is_described = |last: &Platform| last.answers.get(property).is_some();
        let is_next = self.name.is_some()
            || self.place != Place::Platforms
            || self.snapshot.platforms.last().is_none_or(is_described);
        if is_next {
            if self.promised_platforms.is_some_and(|count| self.snapshot.platforms.len() >= count) {
                self.name = None;
                return None;
            }
            self.add_platform();
            self.place = Place::Platforms;
        }
        Some(&mut self.snapshot.platforms.last_mut()?.answers)
    }

    fn described_device(&mut self, property: &'static Property) -> Option<&mut Answers> {
        if self.name.is_some() || self.place == Place::Platforms {
            self.next_platform();
        }
        let is_first = self.place == Place::BeforeDevice || Some(property) == self.opener;
        let current = self.next.checked_sub(1)?;
        let devices = &mut self.snapshot.platforms[current].devices;
        if is_first && self.place != Place::OfflineDevices {
            if self.promised_devices[current].is_some_and(|count| devices.len() >= count) {
                self.surplus_devices += usize::from(Some(property) == self.opener);
                self.place = Place::SkippedDevice;
            } else {
                devices.push(Device { index: devices.len(), ..Device::default() });
                self.objects += 1;
                self.place = Place::InDevice;
            }
        }
        devices.last_mut().filter(|_| self.place == Place::InDevice).map(|last| &mut last.answers)
    }

    /// Opens a platform, under the name that was last read.
    pub(super) fn add_platform(&mut self) {
        let mut platform = Platform { index: self.snapshot.platforms.len(), ..Platform::default() };
        if let Some(name) = self.name.take() {
            platform.answers.insert(platform::Name, name);
        }
        self.snapshot.platforms.push(platform);
        self.promised_devices.push(None);
        self.objects += 1;
    }

    /// Turns to the devices of the next platform with the name that was last read.
    pub(super) fn next_platform(&mut self) {
        if self.objects > MAX_OBJECTS {
            return;
        }
        let is_named = |platform: &Platform| match &self.name {
            Some(Ok(Value::Text(name))) => platform.name() == name.trim(),
            _ => true,
        };
        let later = &self.snapshot.platforms[self.next..];
        let named = later.iter().take(MOST_SKIPPED).position(is_named);
        // In a whole report the order tells, should a name have been edited or garbled.
        let is_whole = self.promised_platforms == Some(self.snapshot.platforms.len());
        match named.or((is_whole && !later.is_empty()).then_some(0)) {
            Some(skipped) => self.next += skipped + 1,
            None => {
                self.add_platform();
                self.next = self.snapshot.platforms.len();
            }
        }
        self.name = None;
        self.place = Place::BeforeDevice;
    }

    /// Opens a platform whose properties come next.
    pub(super) fn start_platform(&mut self) {
        if self.objects <= MAX_OBJECTS {
            self.add_platform();
            self.place = Place::Platforms;
        }
    }

    /// Makes the next property open a device of the last platform.
    pub(super) fn start_device(&mut self) {
        if self.snapshot.platforms.is_empty() {
            self.add_platform();
        }
        self.next = self.snapshot.platforms.len();
        self.place = Place::BeforeDevice;
    }

    pub(super) fn expect_platforms(&mut self, count: usize) {
        self.promised_platforms = Some(count);
    }

    /// Turns to the next platform, which says that it has `count` devices.
    pub(super) fn expect_devices(&mut self, count: usize) {
        if self.place != Place::End {
            self.next_platform();
            self.promised_devices[self.next - 1] = Some(count);
        }
    }

    pub(super) fn opens_device(&self, row: &Row) -> bool {
        row.property() == self.opener
    }

    pub(super) fn end_device(&mut self) {
        if matches!(self.place, Place::InDevice | Place::SkippedDevice) {
            self.place = Place::BeforeDevice;
        }
    }

    pub(super) fn skip_to_next_device(&mut self) {
        if self.place == Place::InDevice {
            self.place = Place::SkippedDevice;
        }
    }

    /// Ignores the rest of this platform's devices, which are not in the machine.
    pub(super) fn skip_devices(&mut self) {
        self.place = Place::OfflineDevices;
    }

    /// Ignores all from here on but the loader.
    pub(super) fn end_platforms(&mut self) {
        self.name = None;
        self.place = Place::End;
    }

    /// Notes that a value was left out because its end is missing.
    pub(super) fn note_cut(&mut self) {
        self.is_cut |= self.place != Place::End;
    }

    /// Notes that the counts are only of what came before a cut.
    pub(super) fn doubt_counts(&mut self) {
        self.has_doubtful_counts = true;
    }

    pub(super) fn note_unreadable(&mut self, row: &Row) {
        if !matches!(self.place, Place::End | Place::SkippedDevice) {
            self.unreadable.extend(row.property().map(Property::name));
        }
    }

    /// Whether `length` items are all of `property`, judging by what is known already.
    pub(super) fn is_whole_list(&self, property: &Property, length: usize) -> bool {
        let platform = self.snapshot.platforms[..self.next].last();
        let device = platform.and_then(|platform| platform.devices.last());
        match device.and_then(|device| device.answers.value(device::Extensions)) {
            Some(Value::Words(names)) if property == device::ExtensionsWithVersion.property() => {
                // The first test keeps many short lists from each costing a pass over a huge one.
                names.as_str().len() <= length * LONGEST_NAME && names.iter().count() == length
            }
            _ => false,
        }
    }

    /// Whether no more devices are to come.
    pub(super) fn is_at_last_device(&self) -> bool {
        self.next == self.snapshot.platforms.len() && self.missing_devices() == 0
    }

    pub(super) fn has_device(&self) -> bool {
        self.snapshot.devices().next().is_some()
    }

    /// How many properties were read.
    pub(super) fn facts(&self) -> usize {
        let platforms = self.snapshot.platforms.iter().map(|platform| &platform.answers);
        let devices = self.snapshot.devices().map(|it| &it.device.answers);
        let all = platforms.chain(devices).chain([&self.snapshot.loader.answers]);
        all.map(Answers::count).sum::<usize>() + usize::from(self.name.is_some())
    }

    /// Whether it holds a property, or says outright that there is nothing.
    pub(super) fn is_report(&self) -> bool {
        self.facts() > 0 || self.promised_platforms == Some(0)
    }

    /// Whether some platform or device has `property`.
    pub(super) fn has(&self, property: &'static Property) -> bool {
        self.snapshot.platforms.iter().any(|platform| platform.answers.get(property).is_some())
            || self.snapshot.devices().any(|it| it.device.answers.get(property).is_some())
    }

    fn missing_devices(&self) -> usize {
        let platforms = self.snapshot.platforms.iter().zip(&self.promised_devices);
        let missing = |(platform, promised): (&Platform, &Option<usize>)| {
            promised.unwrap_or(0).saturating_sub(platform.devices.len())
        };
        platforms.map(missing).fold(0, usize::saturating_add)
    }

    fn missing_platforms(&self) -> usize {
        self.promised_platforms.unwrap_or(0).saturating_sub(self.snapshot.platforms.len())
    }

    /// How many platforms have neither devices nor a count of them.
    fn unlisted_platforms(&self) -> usize {
        let platforms = self.snapshot.platforms.iter().zip(&self.promised_devices);
        platforms.filter(|(it, count)| count.is_none() && it.devices.is_empty()).count()
    }

    /// What the report promised and does not have.
    fn gaps(&self) -> Vec<String> {
        let devices = self.snapshot.devices();
        let partial = devices.filter(|it| it.device.answers.get(device::Extensions).is_none());
        let counts = [
            ("", self.missing_platforms(), "platform"),
            ("the devices of ", self.unlisted_platforms(), "platform"),
            ("", self.missing_devices(), "device"),
            ("some properties of ", partial.count(), "device"),
        ];
        let gaps = counts.into_iter().filter(|(_, count, _)| *count > 0);
        let mut gaps: Vec<_> =
            gaps.map(|(part, count, noun)| format!("{part}{}", counted(count, noun))).collect();
        if gaps.is_empty() && self.has_doubtful_counts {
            gaps.push("its end, and any devices there".to_owned());
        } else if gaps.is_empty() && self.is_cut {
            gaps.push("the end of its last value".to_owned());
        }
        gaps
    }

    pub(super) fn finish(mut self) -> Result<Imported, ImportError> {
        if self.objects > MAX_OBJECTS {
            return Err(ImportError::TooMany);
        }
        let is_short = |count| self.snapshot.platforms.len() < count;
        if self.name.is_some() && self.promised_platforms.is_none_or(is_short) {
            self.add_platform();
        }
        let mut warnings = Vec::new();
        let gaps = self.gaps();
        if self.promised_platforms.is_none() {
            warnings.push("this is only a part of clinfo's output: the rest is unknown".to_owned());
        } else if !gaps.is_empty() {
            warnings.push(format!("the report is cut off: it lacks {}", listed(gaps, "and")));
        }
        if self.surplus_devices > 0 {
            let surplus = counted(self.surplus_devices, "device");
            warnings.push(format!("left out {surplus} beyond the report's own count"));
        }
        if !self.unreadable.is_empty() {
            warnings.push(format!("cannot read the value of {}", listed(&self.unreadable, "or")));
        }
        self.snapshot.is_partial = !warnings.is_empty();
        let gaps = [self.missing_platforms(), self.unlisted_platforms(), self.missing_devices()];
        self.snapshot.may_lack_devices =
            self.promised_platforms.is_none() || self.has_doubtful_counts || gaps != [0; 3];
        let placeholder = Err(placeholder());
        for answers in self.snapshot.answers_mut() {
            answers.retain(|_, answer| *answer != placeholder);
        }
        Ok(Imported { snapshot: self.snapshot, warnings })
    }
}
