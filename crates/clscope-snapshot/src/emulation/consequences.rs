//! Keeps a device's answers in agreement when they come from several sources: no limits of images
//! without images, no property of a version that it lacks.

use clscope_spec::info::{device, platform};
use clscope_spec::value::NameVersion;
use clscope_spec::{ErrorCode, Object, Property, Section, Value, Version};

use super::Assignment;
use super::sheet::Sheet;
use crate::Fault;

/// Where a sheet's answers have come from.
pub(super) struct Sources<'a> {
    pub(super) real: &'a Sheet,
    /// What the saved device shows.
    pub(super) shown: Option<&'a Sheet>,
    /// Those two together.
    pub(super) base: &'a Sheet,
    pub(super) assignments: &'a [Assignment],
}

/// Something that a device may have, and what goes when it goes.
struct Ability {
    is_in: fn(&Sheet) -> bool,
    /// The properties that are zero without it.
    owns: fn(&Property) -> bool,
    /// Parts of the names of its extensions and features.
    words: &'static [&'static str],
}

const ABILITIES: [Ability; 3] = [
    Ability {
        is_in: |sheet| sheet.has(device::ImageSupport),
        owns: |property| property.section() == Section::Images,
        words: &["image", "_yuv", "_gl_msaa", "media_block_io", "motion_estimation"],
    },
    Ability {
        is_in: Sheet::has_doubles,
        owns: |property| property.name().contains("_DOUBLE"),
        words: &["fp64"],
    },
    Ability {
        is_in: |sheet| sheet.lists(device::Extensions, "cl_khr_fp16") == Some(true),
        owns: |property| property.name().contains("_HALF"),
        words: &["fp16"],
    },
];

/// A limit, and the one that it goes down with.
const CEILINGS: [(&Property, &Property); 4] = [
    (device::MaxMemAllocSize.property(), device::GlobalMemSize.property()),
    (device::MaxConstantBufferSize.property(), device::MaxMemAllocSize.property()),
    (device::MaxWorkItemSizes.property(), device::MaxWorkGroupSize.property()),
    (device::PreferredWorkGroupSizeMultiple.property(), device::MaxWorkGroupSize.property()),
];

impl Sources<'_> {
    /// Several answers show support for doubles or images. Removing one removes the support.
    pub(super) fn follow_removed_features(&self, sheet: &mut Sheet) {
        let lists = |sheet: &Sheet, name| sheet.names(device::OpenclCFeatures).contains(&name);
        let is_lost = |name| lists(self.base, name) && !lists(sheet, name);
        let (config, support) =
            (device::DoubleFpConfig.property(), device::ImageSupport.property());
        let loses_doubles =
            is_lost("__opencl_c_fp64") || (self.is_assigned(config) && !sheet.has(config));
        if is_lost("__opencl_c_images") && !self.is_assigned(support) {
            sheet.set(support, Value::Bool(false));
        }
        if loses_doubles {
            sheet.keep_names(device::Extensions.property(), |name| !name.contains("fp64"));
        }
    }

    pub(super) fn reconcile(&self, sheet: &mut Sheet) {
        self.follow_version(sheet);
        self.follow_compute_units(sheet);
        for ability in &ABILITIES {
            self.withdraw_ability(sheet, ability);
        }
        self.follow_extensions(
            sheet,
            device::Extensions.into(),
            device::ExtensionsWithVersion.into(),
        );
        self.follow_device_extensions(sheet);
        let (plain, versioned) = (platform::Extensions, platform::ExtensionsWithVersion);
        self.follow_extensions(sheet, plain.into(), versioned.into());
        for (follower, leader) in CEILINGS {
            self.follow_ceiling(sheet, follower, leader);
        }
        self.follow_dimensions(sheet);
        self.withdraw_properties(sheet);
    }

    fn is_assigned(&self, property: &Property) -> bool {
        self.assignments.iter().any(|assignment| assignment.property() == property)
    }

    fn is_shown(&self, property: &'static Property) -> bool {
        self.shown.is_some_and(|shown| shown.get(property).is_some())
    }

    /// The device whose answer this is. Its own answers agree, however odd they look.
    fn origin(&self, property: &'static Property) -> &Sheet {
        if self.is_shown(property) { self.base } else { self.real }
    }

    /// Whether `follower` was not assigned, and was answered beside another value of `leader`.
    fn is_stale(
        &self,
        sheet: &Sheet,
        follower: &'static Property,
        leader: &'static Property,
    ) -> bool {
        !self.is_assigned(follower) && self.origin(follower).value(leader) != sheet.value(leader)
    }

    fn follow_version(&self, sheet: &mut Sheet) {
        let (leader, version) = (device::Version.property(), sheet.version());
        let language = device::OpenclCVersion.property();
        if self.is_stale(sheet, language, leader) && sheet.language_version() > version {
            sheet.set_version(language, version);
        }
        // Programs choose their calls by the platform's version.
        let of_platform = platform::Version.property();
        if self.is_assigned(leader) && !self.is_assigned(of_platform) {
            sheet.set_version(of_platform, version);
        }
        for (number, text) in [
            (device::NumericVersion.property(), leader),
            (device::OpenclCNumericVersionKhr.property(), language),
            (platform::NumericVersion.property(), of_platform),
        ] {
            if self.is_stale(sheet, number, text)
                && let Some(version) = sheet.version_in(text)
            {
                sheet.set(number, Value::Version(version));
            }
        }
    }

    fn withdraw_ability(&self, sheet: &mut Sheet, ability: &Ability) {
        if (ability.is_in)(sheet) {
            return;
        }
        let had_it = |property| (ability.is_in)(self.origin(property));
        for &property in Object::Device.properties() {
            if (ability.owns)(property) && had_it(property) && !self.is_assigned(property) {
                sheet.zero(property);
            }
        }
        let is_kept = |name: &str| !ability.words.iter().any(|word| name.contains(word));
        for list in [device::Extensions.property(), device::OpenclCFeatures.property()] {
            if had_it(list) {
                sheet.keep_names(list, is_kept);
            }
        }
    }

    /// A platform that repeats its device's extensions loses those that the device has lost.
    fn follow_device_extensions(&self, sheet: &mut Sheet) {
        let list = platform::Extensions.property();
        let mut lost = self.origin(list).names(device::Extensions);
        lost.retain(|name| sheet.lists(device::Extensions, name) == Some(false));
        if !self.is_assigned(list) {
            sheet.keep_names(list, |name| name == "cl_khr_icd" || !lost.contains(&name));
        }
    }

    fn follow_extensions(
        &self,
        sheet: &mut Sheet,
        plain: &'static Property,
        versioned: &'static Property,
    ) {
        if !self.is_stale(sheet, versioned, plain) || matches!(sheet.get(versioned), Some(Err(_))) {
            return;
        }
        let known = sheet.value(versioned).and_then(Value::as_list).unwrap_or_default();
        let entry = |name: &str| {
            let is_it = |item: &&Value| matches!(item, Value::NameVersion(it) if it.name == name);
            let first = NameVersion { name: name.to_owned(), version: Version::new(1, 0) };
            known.iter().find(is_it).cloned().unwrap_or(Value::NameVersion(first))
        };
        let entries = sheet.names(plain).into_iter().map(entry).collect();
        sheet.set(versioned, Value::List(entries));
    }

    fn follow_ceiling(
        &self,
        sheet: &mut Sheet,
        follower: &'static Property,
        leader: &'static Property,
    ) {
        let Some(most) = sheet.number(leader).filter(|_| self.is_stale(sheet, follower, leader))
        else {
            return;
        };
        if let Some(value) = sheet.value(follower) {
            sheet.set(follower, capped(value, most));
        }
    }

    /// Programs make room for one size a dimension.
    fn follow_dimensions(&self, sheet: &mut Sheet) {
        let (list, count) =
            (device::MaxWorkItemSizes.property(), device::MaxWorkItemDimensions.property());
        if let Some(dimensions) = sheet.number(count).filter(|_| self.is_assigned(count))
            && let Some(sizes) = sheet.value(list).and_then(Value::as_list)
        {
            sheet.set(list, Value::List(sizes.iter().take(dimensions as usize).cloned().collect()));
        }
    }

    /// The real device's ways to split are of no use with another count of compute units.
    fn follow_compute_units(&self, sheet: &mut Sheet) {
        let ways = device::PartitionProperties.property();
        if !self.is_shown(ways) && !self.is_assigned(ways) {
            sheet.keep_partitions_for(self.real);
        }
    }

    /// A driver may answer more than its version promises, and goes on doing so when it is emulated.
    fn withdraw_properties(&self, sheet: &mut Sheet) {
        for &property in Object::Platform.properties().iter().chain(Object::Device.properties()) {
            let is_from_its_device = self.shown.is_none() || self.is_shown(property);
            let is_extra = is_from_its_device && !self.origin(property).provides(property);
            let is_known = matches!(sheet.get(property), Some(Err(_))) || is_extra;
            let is_asked_for = self.is_assigned(property);
            if !sheet.provides(property) && !is_known && !is_asked_for {
                sheet.insert(property, Err(Fault::Code(ErrorCode::INVALID_VALUE)));
            }
        }
    }
}

/// A number, or each of a list, cut down to `most`.
fn capped(value: &Value, most: u64) -> Value {
    match value {
        Value::Unsigned(number) => Value::Unsigned(most.min(*number)),
        Value::List(items) => Value::List(items.iter().map(|item| capped(item, most)).collect()),
        other => other.clone(),
    }
}
