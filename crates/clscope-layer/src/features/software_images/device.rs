//! What a device with software images says of itself: limits, extensions and formats.

use std::ffi::CStr;

use clscope_spec::cl;

use super::flags;
use super::format::Format;
use super::layout::{self, MOST_2D_SIDE, MOST_3D_SIDE, MOST_BUFFER_PIXELS, MOST_LAYERS};
use crate::call::args::GetSupportedImageFormats;
use crate::call::{ClResult, Device};
use crate::chain::Next;

const EXTENSIONS: [&str; 4] = [
    "cl_khr_3d_image_writes",
    "cl_khr_depth_images",
    "cl_khr_image2d_from_buffer",
    "cl_khr_srgb_image_writes",
];
const FEATURES: [&str; 3] =
    ["__opencl_c_images", "__opencl_c_3d_image_writes", "__opencl_c_read_write_images"];

/// Parts of the names of the extensions that work only on the driver's own images.
const NATIVE_ONLY: [&str; 5] = ["image", "_yuv", "_gl_msaa", "media_block_io", "motion_estimation"];

/// The size of a `cl_name_version`, which is a version and then a name.
const NAME_VERSION: usize = 68;

/// The answer to `clGetDeviceInfo`, where it is not the driver's.
pub(super) fn info(device: Device, name: u64, next: Next) -> Option<Vec<u8>> {
    let uint = |number: u32| number.to_ne_bytes().to_vec();
    let size = |number: u64| number.to_ne_bytes().to_vec();
    let drivers = || next.query(device, name).list::<u8>().ok();
    Some(match name {
        cl::DEVICE_IMAGE_SUPPORT => uint(cl::TRUE as u32),
        cl::DEVICE_MAX_READ_IMAGE_ARGS => uint(128),
        cl::DEVICE_MAX_WRITE_IMAGE_ARGS | cl::DEVICE_MAX_READ_WRITE_IMAGE_ARGS => uint(64),
        cl::DEVICE_MAX_SAMPLERS => uint(32),
        cl::DEVICE_IMAGE2D_MAX_WIDTH | cl::DEVICE_IMAGE2D_MAX_HEIGHT => size(MOST_2D_SIDE),
        cl::DEVICE_IMAGE3D_MAX_WIDTH | cl::DEVICE_IMAGE3D_MAX_HEIGHT => size(MOST_3D_SIDE),
        cl::DEVICE_IMAGE3D_MAX_DEPTH => size(MOST_3D_SIDE),
        cl::DEVICE_IMAGE_MAX_ARRAY_SIZE => size(MOST_LAYERS),
        cl::DEVICE_IMAGE_MAX_BUFFER_SIZE => size(MOST_BUFFER_PIXELS),
        cl::DEVICE_IMAGE_PITCH_ALIGNMENT | cl::DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT => uint(1),
        cl::DEVICE_EXTENSIONS => amend_text(&drivers()?),
        cl::DEVICE_EXTENSIONS_WITH_VERSION => amend_list(&drivers()?, &EXTENSIONS, 1),
        cl::DEVICE_OPENCL_C_FEATURES => amend_list(&drivers()?, &FEATURES, 3),
        _ => return None,
    })
}

fn until_nul(bytes: &[u8]) -> String {
    String::from_utf8_lossy(CStr::from_bytes_until_nul(bytes).map_or(bytes, CStr::to_bytes)).into()
}

fn is_kept(name: &str) -> bool {
    !NATIVE_ONLY.iter().any(|part| name.contains(part))
}

fn amend_text(names: &[u8]) -> Vec<u8> {
    let names = until_nul(names);
    let kept = names.split_whitespace().filter(|name| is_kept(name));
    (Vec::from_iter(kept.chain(EXTENSIONS)).join(" ") + "\0").into_bytes()
}

fn amend_list(entries: &[u8], added: &[&str], major_version: u32) -> Vec<u8> {
    let kept = entries.chunks_exact(NAME_VERSION).filter(|entry| is_kept(&until_nul(&entry[4..])));
    let mut list = Vec::from_iter(kept.flatten().copied());
    for name in added {
        let end = list.len() + NAME_VERSION;
        list.extend((major_version << 22).to_ne_bytes());
        list.extend(name.bytes());
        list.resize(end, 0);
    }
    list
}

/// Answers `clGetSupportedImageFormats`. Every format serves every kind of access.
pub(super) fn list_formats(arguments: GetSupportedImageFormats) -> ClResult<()> {
    let GetSupportedImageFormats { flags, image_type, image_formats, num_image_formats, .. } =
        arguments;
    flags::check(flags)?;
    if !layout::is_image_type(image_type) || (image_formats.len() == 0 && !image_formats.is_null())
    {
        return Err(cl::INVALID_VALUE);
    }
    let formats = Format::all().filter(|format| format.is_listed() && format.suits(image_type));
    let formats = Vec::from_iter(formats.map(Format::raw));
    image_formats.set(&formats);
    num_image_formats.set(formats.len() as u32);
    Ok(())
}
