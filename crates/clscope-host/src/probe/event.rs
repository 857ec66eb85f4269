//! What a child tells its parent, a line of JSON each.

use std::ffi::OsString;

use clscope_snapshot::clinfo::Trials;
use clscope_snapshot::{
    Answers, Device, Failure, FailureKind, Fault, FormatSupport, Platform, Snapshot,
};
use clscope_spec::enums::{ChannelOrder, ChannelType, MemType};
use clscope_spec::flags::MemFlags;
use clscope_spec::{ImageFormat, Object};
use serde::{Deserialize, Serialize};

use super::failure::LoadFailure;

/// An event about a platform or a device is about the last one that was announced.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Event {
    /// The loader was opened, by this name.
    Loader(String),
    LoaderFile(OsString),
    /// The libraries that the loader is about to try.
    Registered(Vec<OsString>),
    /// The library of each platform that the loader gave.
    Owners(Vec<Option<OsString>>),
    Refused(OsString, LoadFailure),
    NotLoaded {
        library: String,
        reason: String,
    },
    /// The child is about to enter a driver, and may never come back.
    Calling(String),
    Platform(usize),
    DevicesFailed(Fault),
    Device(usize),
    /// The driver's bytes for the property with this name.
    Answer(String, Result<Vec<u8>, Fault>),
    Formats(Result<Vec<RawFormat>, Fault>),
    Kernel(KernelCheck),
    /// The shared libraries in the child.
    Mapped(Vec<OsString>),
    Trials(Trials),
    Done,
}

/// How a device did with a small kernel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum KernelCheck {
    Passed,
    /// It makes a context, and takes only binaries, as an FPGA does.
    NoCompiler,
    Failed(String),
}

/// A [`FormatSupport`]: the type of image, the channel order and type, and the access.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RawFormat(u32, u32, u32, u64);

impl Event {
    /// Adds what it says to `snapshot`.
    pub(super) fn apply(self, snapshot: &mut Snapshot) -> Option<()> {
        match self {
            Self::Loader(path) => snapshot.loader.path = Some(path),
            Self::NotLoaded { library, reason } => {
                let kind = FailureKind::NotLoaded;
                snapshot.failures.push(Failure { driver: library, kind, detail: reason });
            }
            Self::Platform(index) => {
                snapshot.platforms.push(Platform { index, ..Platform::default() })
            }
            Self::DevicesFailed(fault) => {
                snapshot.platforms.last_mut()?.devices_fault = Some(fault)
            }
            Self::Device(index) => {
                snapshot.platforms.last_mut()?.devices.push(Device { index, ..Device::default() });
            }
            Self::Answer(name, bytes) => {
                let mut rows = Object::ALL.iter().flat_map(|object| object.properties());
                let property = *rows.find(|property| property.name() == name)?;
                let decode = |bytes: Vec<u8>| {
                    property
                        .kind()
                        .decode(&bytes)
                        .map_err(|malformed| Fault::Other(malformed.to_string()))
                };
                answers(snapshot, property.object())?.insert(property, bytes.and_then(decode));
            }
            Self::Formats(formats) => {
                let formats = formats.map(|formats| formats.into_iter().map(Into::into).collect());
                last_device(snapshot)?.image_formats = Some(formats);
            }
            // The rest is about the child, not about what it was asked.
            _ => {}
        }
        Some(())
    }
}

fn last_device(snapshot: &mut Snapshot) -> Option<&mut Device> {
    snapshot.platforms.last_mut()?.devices.last_mut()
}

fn answers(snapshot: &mut Snapshot, object: Object) -> Option<&mut Answers> {
    Some(match object {
        Object::Loader => &mut snapshot.loader.answers,
        Object::Platform => &mut snapshot.platforms.last_mut()?.answers,
        _ => &mut last_device(snapshot)?.answers,
    })
}

impl From<FormatSupport> for RawFormat {
    fn from(FormatSupport { image_type, format, access }: FormatSupport) -> Self {
        Self(image_type.raw(), format.order.raw(), format.data_type.raw(), access.raw())
    }
}

impl From<RawFormat> for FormatSupport {
    fn from(RawFormat(image_type, order, data_type, access): RawFormat) -> Self {
        Self {
            image_type: MemType::from_raw(image_type),
            format: ImageFormat::new(
                ChannelOrder::from_raw(order),
                ChannelType::from_raw(data_type),
            ),
            access: MemFlags::from_raw(access),
        }
    }
}
