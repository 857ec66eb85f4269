//! What a child is to ask.

use std::ffi::OsString;

use clscope_snapshot::{Selector, Snapshot, clinfo};
use clscope_spec::{Object, Property, info};
use serde::{Deserialize, Serialize};

use super::failure::DriverFailure;

/// A request as one child gets it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProbeTask {
    pub(super) request: Request,
    /// The one library that the loader has been told to load.
    pub(super) alone: Option<OsString>,
    /// What ended the children before this one.
    pub(super) avoid: Vec<DriverFailure>,
}

/// What to ask the drivers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    /// How much to ask.
    pub scope: Scope,
    /// The devices that `scope` is for. Of the others, only the summary is asked.
    pub devices: Vec<Selector>,
}

/// How much to ask. Each includes the summary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    /// What a row of `list` shows, and what it takes to pick a device.
    Summary,
    /// The properties with these names.
    Named(Vec<String>),
    /// Every property that needs no context.
    Properties,
    /// The image formats.
    Formats,
    /// All of the above, and what it takes a kernel to learn.
    Everything,
    /// Whether each device runs a small kernel.
    Health,
    /// What clinfo shows with these flags.
    Clinfo(clinfo::Options),
}

/// The version and the extensions come first, because they tell what else may be asked.
pub(super) const PLATFORM_SUMMARY: [&Property; 4] = [
    info::platform::Version.property(),
    info::platform::Extensions.property(),
    info::platform::Name.property(),
    info::platform::Vendor.property(),
];

pub(super) const DEVICE_SUMMARY: [&Property; 8] = [
    info::device::Version.property(),
    info::device::Extensions.property(),
    info::device::Name.property(),
    info::device::BoardNameAmd.property(),
    info::device::Vendor.property(),
    info::device::Type.property(),
    info::device::DriverVersion.property(),
    info::device::GlobalMemSize.property(),
];

const HEALTH: [&Property; 2] =
    [info::device::VendorId.property(), info::device::CompilerAvailable.property()];

impl Scope {
    /// The scope that has these properties.
    pub fn of(properties: impl IntoIterator<Item = &'static Property>) -> Self {
        Self::Named(properties.into_iter().map(|property| property.name().to_owned()).collect())
    }

    /// Whether it asks for `property` besides the summary.
    pub(super) fn has(&self, property: &Property) -> bool {
        match self {
            Self::Summary => false,
            Self::Health => HEALTH.contains(&property),
            Self::Clinfo(options) => {
                property.object() == Object::Loader && options.describes_platforms()
            }
            Self::Named(names) => names.iter().any(|name| name == property.name()),
            Self::Properties => property.is_reported() && property.object() != Object::WorkGroup,
            Self::Formats => property == info::device::ImageSupport.property(),
            Self::Everything => property.is_reported(),
        }
    }

    /// The properties of `object` that it asks for besides the summary.
    pub(super) fn properties(&self, object: Object) -> impl Iterator<Item = &'static Property> {
        object.properties().iter().copied().filter(|property| self.has(property))
    }

    /// Cuts a saved report down to what `list`, `get` or `require` would have asked the drivers.
    pub fn narrow(&self, mut snapshot: Snapshot) -> Snapshot {
        if !matches!(self, Self::Summary | Self::Named(_)) {
            return snapshot;
        }
        for answers in snapshot.answers_mut() {
            answers.retain(|property, _| {
                PLATFORM_SUMMARY.iter().chain(&DEVICE_SUMMARY).any(|summary| *summary == property)
                    || self.has(property)
            });
        }
        let devices = snapshot.platforms.iter_mut().flat_map(|platform| &mut platform.devices);
        devices.for_each(|device| device.image_formats = None);
        snapshot
    }

    pub(super) fn has_formats(&self) -> bool {
        matches!(self, Self::Formats | Self::Everything)
    }
}
