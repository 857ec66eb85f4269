//! Which checks a device gets, and what they are called.

use std::fmt;

use clscope::ImageFormat;
use clscope::enums::{ChannelOrder, ChannelType};
use clscope_spec::ImageType;
use serde::{Deserialize, Serialize};

use super::capabilities::{Access, Capabilities};
use super::kernels::Source;
use super::reference::{Filter, Layout, Sampler, Scalar};

/// The formats of a run that is not full: what programs use most, and each kind of number.
const COMMON_FORMATS: [ImageFormat; 7] = [
    ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNORM_INT8),
    ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNSIGNED_INT8),
    ImageFormat::new(ChannelOrder::RGBA, ChannelType::HALF_FLOAT),
    ImageFormat::new(ChannelOrder::RGBA, ChannelType::FLOAT),
    ImageFormat::new(ChannelOrder::BGRA, ChannelType::UNORM_INT8),
    ImageFormat::new(ChannelOrder::R, ChannelType::UNORM_INT8),
    ImageFormat::new(ChannelOrder::R, ChannelType::FLOAT),
];

/// What a group of checks is about, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Topic {
    Build,
    Transfers,
    Arithmetic,
    LocalMemory,
    Atomics,
    ImageQueries,
    ImageTransfers,
    ImageReads,
    ImageWrites,
    Sampling,
}

/// Tells a check from all others, in any process and under any mode of images.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Name {
    /// Its group.
    pub(crate) topic: Topic,
    /// Such as `image2d_t`.
    pub(crate) image_type: Option<String>,
    /// Such as `CL_RGBA CL_FLOAT`.
    pub(crate) format: Option<String>,
    /// The operation, the function or the sampler.
    pub(crate) case: Option<String>,
}

/// Why some checks are not in a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Omission {
    /// The device builds nothing from source.
    NoCompiler,
    /// The device has no images.
    NoImages,
    /// The reference does not know the pixels of these formats.
    UnknownFormats(Vec<String>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Transfer {
    WriteAndRead,
    Copy,
    Fill,
    Map,
    SubBuffer,
}

#[derive(Clone, Debug)]
pub(crate) enum Check {
    Build,
    Transfer(Transfer),
    Integers,
    Floats,
    Doubles,
    LocalMemory,
    Atomics,
    /// With the formats to bind under each qualifier.
    Queries(ImageType, Vec<(Access, Vec<Layout>)>),
    ImageTransfers(ImageType, Layout),
    Read(ImageType, Layout, Scalar),
    Write(ImageType, Layout, Scalar),
    Sample(ImageType, Layout, Sampler),
}

pub(crate) struct Plan {
    pub(crate) checks: Vec<Check>,
    pub(crate) omissions: Vec<Omission>,
}

impl Plan {
    pub(crate) fn new(device: &Capabilities, full: bool) -> Self {
        let mut plan = Self { checks: basic_checks(device), omissions: Vec::new() };
        for image_type in ImageType::ALL {
            plan.add_queries(device, image_type, full);
            plan.add_pixels(device, image_type, full);
        }
        plan.checks.sort_by_key(Check::topic);
        if !device.has_compiler {
            plan.checks.retain(|check| check.kernel().is_none());
            plan.omissions.push(Omission::NoCompiler);
        }
        if !device.has_images {
            plan.omissions.push(Omission::NoImages);
        }
        if full && !device.unknown_formats.is_empty() {
            let unknown = device.unknown_formats.iter().map(ToString::to_string).collect();
            plan.omissions.push(Omission::UnknownFormats(unknown));
        }
        plan
    }

    fn add_queries(&mut self, device: &Capabilities, image_type: ImageType, full: bool) {
        let mut bindings = Vec::new();
        for access in Access::ALL {
            let mut formats = device.formats(image_type, access).to_vec();
            let is_common = |layout: &Layout| COMMON_FORMATS.contains(&layout.format);
            if !full && formats.iter().any(is_common) {
                formats.retain(is_common);
            }
            if !formats.is_empty() {
                bindings.push((access, formats));
            }
        }
        if !bindings.is_empty() {
            self.checks.push(Check::Queries(image_type, bindings));
        }
    }

    /// Each kernel takes time to compile, on llvmpipe anew for each format and sampler. So a run
    /// that is not full has a few 2D formats and one 3D format, and samples only those of RGBA.
    fn add_pixels(&mut self, device: &Capabilities, image_type: ImageType, full: bool) {
        let (read, written): (&[ImageFormat], &[ImageFormat]) = match image_type {
            ImageType::Image2d => (&COMMON_FORMATS, &COMMON_FORMATS),
            ImageType::Image3d => (&COMMON_FORMATS[..1], &[]),
            _ => (&[], &[]),
        };
        let layouts = |access, common: &'static [ImageFormat]| {
            let layouts = device.formats(image_type, access).iter().copied();
            layouts.filter(move |layout| full || common.contains(&layout.format))
        };
        let scalars = |layout: Layout| {
            let half = (full && device.has_half && layout.takes_half()).then_some(Scalar::Half);
            [layout.scalar()].into_iter().chain(half)
        };
        for layout in layouts(Access::Read, read) {
            self.checks.push(Check::ImageTransfers(image_type, layout));
            self.checks.extend(scalars(layout).map(|it| Check::Read(image_type, layout, it)));
            if image_type.takes_sampler() && (full || layout.format.order == ChannelOrder::RGBA) {
                let filters = layout.is_filterable(device.is_embedded);
                let samplers = Sampler::all().filter(|it| filters || it.filter == Filter::Nearest);
                self.checks.extend(samplers.map(|it| Check::Sample(image_type, layout, it)));
            }
        }
        for layout in layouts(Access::Write, written) {
            self.checks.extend(scalars(layout).map(|it| Check::Write(image_type, layout, it)));
        }
    }
}

fn basic_checks(device: &Capabilities) -> Vec<Check> {
    let checks = [
        (Check::Build, true),
        (Check::Transfer(Transfer::WriteAndRead), true),
        (Check::Transfer(Transfer::Copy), true),
        (Check::Transfer(Transfer::Fill), device.is_at_least(1, 2)),
        (Check::Transfer(Transfer::Map), true),
        (Check::Transfer(Transfer::SubBuffer), device.is_at_least(1, 1)),
        (Check::Integers, true),
        (Check::Floats, true),
        (Check::Doubles, device.has_double),
        (Check::LocalMemory, true),
        (Check::Atomics, device.is_at_least(1, 1) && !device.is_embedded),
    ];
    checks.into_iter().filter_map(|(check, applies)| applies.then_some(check)).collect()
}

impl Check {
    fn topic(&self) -> Topic {
        match self {
            Self::Build => Topic::Build,
            Self::Transfer(_) => Topic::Transfers,
            Self::Integers | Self::Floats | Self::Doubles => Topic::Arithmetic,
            Self::LocalMemory => Topic::LocalMemory,
            Self::Atomics => Topic::Atomics,
            Self::Queries(..) => Topic::ImageQueries,
            Self::ImageTransfers(..) => Topic::ImageTransfers,
            Self::Read(..) => Topic::ImageReads,
            Self::Write(..) => Topic::ImageWrites,
            Self::Sample(..) => Topic::Sampling,
        }
    }

    pub(crate) fn name(&self) -> Name {
        let (image_type, layout) = match self {
            Self::Queries(image_type, _) => (Some(image_type), None),
            Self::ImageTransfers(image_type, layout)
            | Self::Read(image_type, layout, _)
            | Self::Write(image_type, layout, _)
            | Self::Sample(image_type, layout, _) => (Some(image_type), Some(layout)),
            _ => (None, None),
        };
        Name {
            topic: self.topic(),
            image_type: image_type.map(ToString::to_string),
            format: layout.map(|layout| layout.format.to_string()),
            case: self.case(),
        }
    }

    fn case(&self) -> Option<String> {
        Some(match self {
            Self::Transfer(Transfer::WriteAndRead) => "write and read".into(),
            Self::Transfer(Transfer::Copy) => "copy".into(),
            Self::Transfer(Transfer::Fill) => "fill".into(),
            Self::Transfer(Transfer::Map) => "map".into(),
            Self::Transfer(Transfer::SubBuffer) => "sub-buffer".into(),
            Self::Integers => "integers".into(),
            Self::Floats => "float".into(),
            Self::Doubles => "double".into(),
            Self::Read(.., scalar) => format!("read_image{}", scalar.suffix()),
            Self::Write(.., scalar) => format!("write_image{}", scalar.suffix()),
            Self::Sample(.., sampler) => sampler.to_string(),
            _ => return None,
        })
    }

    pub(crate) fn kernel(&self) -> Option<Source> {
        Some(match self {
            Self::Transfer(_) | Self::ImageTransfers(..) => return None,
            Self::Build => Source::Identify,
            Self::Integers => Source::Integers,
            Self::Floats => Source::Floats,
            Self::Doubles => Source::Doubles,
            Self::LocalMemory => Source::PrefixSums,
            Self::Atomics => Source::Atomics,
            Self::Queries(image_type, bindings) => {
                Source::Query(*image_type, bindings.iter().map(|(access, _)| *access).collect())
            }
            Self::Read(image_type, _, scalar) => Source::Read(*image_type, *scalar),
            Self::Sample(image_type, layout, _) => Source::Read(*image_type, layout.scalar()),
            Self::Write(image_type, _, scalar) => Source::Write(*image_type, *scalar),
        })
    }

    /// The check without which this one cannot pass.
    pub(crate) fn prerequisite(&self) -> Option<Self> {
        let Self::Sample(image_type, layout, _) = *self else { return None };
        Some(Self::Read(image_type, layout, layout.scalar()))
    }
}

impl Topic {
    /// Whether `--images` can change its result.
    pub(crate) fn is_about_images(self) -> bool {
        self >= Self::ImageQueries
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Build => "build",
            Self::Transfers => "transfers",
            Self::Arithmetic => "arithmetic",
            Self::LocalMemory => "local memory",
            Self::Atomics => "atomics",
            Self::ImageQueries => "image queries",
            Self::ImageTransfers => "image transfers",
            Self::ImageReads => "image reads",
            Self::ImageWrites => "image writes",
            Self::Sampling => "sampling",
        })
    }
}

/// As `image reads (image2d_t, CL_RGBA CL_FLOAT, read_imagef)`.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.image_type, &self.format, &self.case].into_iter().flatten();
        match parts.map(String::as_str).collect::<Vec<_>>().as_slice() {
            [] => write!(f, "{}", self.topic),
            parts => write!(f, "{} ({})", self.topic, parts.join(", ")),
        }
    }
}
