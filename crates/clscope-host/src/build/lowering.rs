//! `--images`: the child lowers the source before it builds.

use std::fs;
use std::path::Path;

use anyhow::Result;
use clscope::{Context, Device, Program, info};
use clscope_images::{Cache, Lowered, Lowering, Mode, Source};

use super::report::Slots;
use crate::images::ImagesMode;

/// The file, and what it is lowered to. None if the file is to be built as it is.
pub(super) fn lower(
    file: &Path,
    options: &str,
    images: ImagesMode,
    context: &Context,
    device: &Device,
) -> Result<Option<(Source, Lowered)>> {
    let mode = match images {
        ImagesMode::Native => return Ok(None),
        ImagesMode::Auto if device.get(info::device::ImageSupport)? => return Ok(None),
        ImagesMode::Queries => Mode::Queries,
        ImagesMode::Software | ImagesMode::Auto => Mode::Software,
    };
    let source =
        Source::new(fs::read(file)?).with_path(file.to_string_lossy()).with_options(options);
    let target = Target { context, device };
    let lowering = Lowering::new(mode, &target).with_cache(Cache::of_user());
    Ok(lowering.lower(&source)?.map(|lowered| (source, lowered)))
}

pub(super) fn slots(lowered: &Lowered, kernel: &str) -> Vec<Slots> {
    let kernel = lowered.kernels.iter().find(|known| known.name == kernel);
    let parameters = kernel.into_iter().flat_map(|kernel| &kernel.parameters);
    let slots = parameters.filter_map(|parameter| {
        Some(Slots {
            image: parameter.name.clone(),
            type_name: parameter.opaque.to_string(),
            image_argument: parameter.index,
            argument: parameter.slots?,
        })
    });
    slots.collect()
}

struct Target<'a> {
    context: &'a Context,
    device: &'a Device,
}

impl clscope_images::Device for Target<'_> {
    fn identity(&self) -> String {
        clscope_clc::IDENTITY.map(|key| self.device.get(key).unwrap_or_default()).join("\n")
    }

    fn max_parameter_size(&self) -> u64 {
        self.device.get(info::device::MaxParameterSize).map_or(u64::MAX, |size| size as u64)
    }

    fn kernel_names(&self, source: &str, options: &str) -> Option<String> {
        let probe = Program::build(self.context, source, options).ok()?;
        Some(probe.get(info::program::KernelNames).ok()?.to_string())
    }
}
