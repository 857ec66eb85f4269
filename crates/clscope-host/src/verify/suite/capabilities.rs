//! What a device says that it can do. Nothing else is checked.

use std::collections::{BTreeMap, BTreeSet};

use clscope::enums::ChannelOrder;
use clscope::flags::MemFlags;
use clscope::{Context, Device, Image, ImageFormat, ImageShape, Result, Version, info};
use clscope_spec::ImageType;

use super::reference::Layout;

/// An access qualifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Read,
    Write,
    ReadWrite,
}

pub(crate) struct Capabilities {
    pub(crate) version: Version,
    /// Then the tolerances are wider, and floating-point pixels need not be filtered.
    pub(crate) is_embedded: bool,
    pub(crate) is_gpu: bool,
    pub(crate) has_compiler: bool,
    pub(crate) has_double: bool,
    pub(crate) has_half: bool,
    pub(crate) has_images: bool,
    /// The formats that a kernel can use. No list is empty.
    formats: BTreeMap<(ImageType, Access), Vec<Layout>>,
    /// Those that it can use too, whose pixels the reference does not know.
    pub(crate) unknown_formats: BTreeSet<ImageFormat>,
}

impl Access {
    pub(crate) const ALL: [Self; 3] = [Self::Read, Self::Write, Self::ReadWrite];

    pub(crate) fn qualifier(self) -> &'static str {
        match self {
            Self::Read => "read_only",
            Self::Write => "write_only",
            Self::ReadWrite => "read_write",
        }
    }

    pub(crate) fn flags(self) -> MemFlags {
        match self {
            Self::Read => MemFlags::READ_ONLY,
            Self::Write => MemFlags::WRITE_ONLY,
            Self::ReadWrite => MemFlags::READ_WRITE,
        }
    }
}

impl Capabilities {
    pub(crate) fn of(device: &Device, context: &Context) -> Result<Self> {
        let mut capabilities = Self {
            version: device.version()?,
            is_embedded: device.get(info::device::Profile)?.contains("EMBEDDED"),
            is_gpu: device.is_gpu(),
            has_compiler: device.get(info::device::CompilerAvailable)?,
            has_double: device.has_extension("cl_khr_fp64")?,
            has_half: device.has_extension("cl_khr_fp16")?,
            has_images: device.get(info::device::ImageSupport)?,
            formats: BTreeMap::new(),
            unknown_formats: BTreeSet::new(),
        };
        if capabilities.has_images {
            capabilities.list_formats(device, context)?;
        }
        Ok(capabilities)
    }

    pub(crate) fn is_at_least(&self, major: u32, minor: u32) -> bool {
        self.version >= Version::new(major, minor)
    }

    pub(crate) fn formats(&self, image_type: ImageType, access: Access) -> &[Layout] {
        self.formats.get(&(image_type, access)).map_or(&[], Vec::as_slice)
    }

    /// Compilers default to OpenCL C 1.x, which has no `read_write` images.
    pub(crate) fn build_options(&self) -> &'static str {
        match self.formats.keys().any(|(_, access)| *access == Access::ReadWrite) {
            true if self.is_at_least(3, 0) => "-cl-std=CL3.0",
            true => "-cl-std=CL2.0",
            false => "",
        }
    }

    fn list_formats(&mut self, device: &Device, context: &Context) -> Result<()> {
        let has_depth = device.has_extension("cl_khr_depth_images")?;
        let writes_3d = device.has_extension("cl_khr_3d_image_writes")?;
        let has_read_write = self.has_read_write_images(device);
        for image_type in ImageType::ALL {
            let exists = image_type.object_type().exists_in(self.version);
            if !exists || (image_type.is_depth() && !has_depth) {
                continue;
            }
            let is_writable = image_type != ImageType::Image3d || writes_3d;
            for access in Access::ALL {
                let flags = match access {
                    Access::Read => MemFlags::READ_ONLY,
                    Access::Write if is_writable => MemFlags::WRITE_ONLY,
                    Access::ReadWrite if is_writable && has_read_write => {
                        MemFlags::KERNEL_READ_AND_WRITE
                    }
                    _ => continue,
                };
                let formats = context.image_formats(image_type.object_type(), flags)?;
                for format in BTreeSet::from_iter(formats) {
                    self.add_format(context, image_type, access, format);
                }
            }
        }
        Ok(())
    }

    fn add_format(
        &mut self,
        context: &Context,
        image_type: ImageType,
        access: Access,
        format: ImageFormat,
    ) {
        if (format.order == ChannelOrder::DEPTH) != image_type.is_depth() {
            return;
        }
        match Layout::of(format).filter(|layout| !drops_padding(context, layout)) {
            Some(layout) => self.formats.entry((image_type, access)).or_default().push(layout),
            None => _ = self.unknown_formats.insert(format),
        }
    }

    fn has_read_write_images(&self, device: &Device) -> bool {
        if self.is_at_least(3, 0) {
            let features = device.get(info::device::OpenclCFeatures).unwrap_or_default();
            return features.iter().any(|it| it.name == "__opencl_c_read_write_images");
        }
        let language = device.get(info::device::OpenclCVersion).unwrap_or_default();
        self.is_at_least(2, 0) && language.starts_with("OpenCL C 2")
    }
}

/// Older specifications leave open whether the `x` of `CL_Rx` takes room, and Oclgrind gives it none.
fn drops_padding(context: &Context, layout: &Layout) -> bool {
    let Layout { format, size, .. } = *layout;
    let pixel_size = || {
        let shape = ImageShape::Image2d { width: 1, height: 1 };
        Image::new(context, MemFlags::READ_ONLY, format, shape)?.get(info::image::ElementSize)
    };
    matches!(
        format.order,
        ChannelOrder::RX | ChannelOrder::RGX | ChannelOrder::RGBX | ChannelOrder::SRGBX
    ) && pixel_size().is_ok_and(|actual| actual != size)
}
