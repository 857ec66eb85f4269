//! Reads, writes, copies and fills. The driver checks the queue, the context and the wait list.

use super::flags;
use super::image::{self, IMAGES, Image};
use super::layout::Block;
use super::steps::{Staging, Steps};
use crate::inside::call::{Call, Next};
use crate::inside::cl;
use crate::inside::memory::given;
use crate::inside::query::Coded;
use clscope_spec::function::Function;

/// The block that a command's `origin` and `region` point to.
///
/// # Safety
/// Each must be NULL or readable.
pub(super) unsafe fn block(image: &Image, origin: u64, region: u64) -> Coded<Block> {
    // SAFETY: as the caller promises.
    let (origin, region) = unsafe { given(origin).zip(given(region)) }.ok_or(cl::INVALID_VALUE)?;
    image.layout.block(origin, region)
}

pub(super) unsafe fn read_or_write(call: &Call, next: Next) -> Coded<()> {
    let [_, handle, blocking, origin, region, row_pitch, slice_pitch, host] = call.leading();
    let (function, by_row, command_type, access) = match call.function {
        Function::EnqueueReadImage => (
            Function::EnqueueReadBufferRect,
            Function::EnqueueReadBuffer,
            cl::COMMAND_READ_IMAGE,
            cl::MAP_READ,
        ),
        _ => (
            Function::EnqueueWriteBufferRect,
            Function::EnqueueWriteBuffer,
            cl::COMMAND_WRITE_IMAGE,
            cl::MAP_WRITE,
        ),
    };
    let image = image::find(handle)?;
    // SAFETY: the call's arguments are valid.
    let (pixels, mut steps) = unsafe { (block(&image, origin, region)?, Steps::new(call, next)) };
    let memory = image.layout.host_block(pixels.size, [row_pitch, slice_pitch])?;
    if host == 0 {
        return Err(cl::INVALID_VALUE);
    }
    flags::permit(image.flags, access)?;

    let mut transfer = |pixels: &Block, host: u64, host_slice_pitch: u64, blocking: u64| {
        let boxes = [&pixels.origin, &[0; 3], &pixels.size].map(|triple| triple.as_ptr() as u64);
        let pitches = [memory.pitches[0], host_slice_pitch];
        let middle = [&[handle, blocking][..], &boxes, &pixels.pitches, &pitches, &[host]].concat();
        let in_host = Block { origin: [host, 0, 0], size: pixels.size, pitches };
        let rows = pixels.rows().zip(in_host.rows());
        let rows = rows.map(|(at, host)| [handle, blocking, at, pixels.size[0], host]);
        // SAFETY: the program vouches for the host memory that these pitches describe.
        unsafe { steps.add_rect(function, &middle, by_row, rows) }
    };
    // Unlike an image's, a buffer's command takes only slices that are whole rows apart.
    if memory.pitches[1].is_multiple_of(memory.pitches[0]) {
        transfer(&pixels, host, memory.pitches[1], blocking)?;
    } else {
        let slices = pixels.size[2];
        for nth in 0..slices {
            let blocking = if nth + 1 == slices { blocking } else { cl::FALSE };
            transfer(&pixels.slice(nth), host + nth * memory.pitches[1], 0, blocking)?;
        }
    }
    steps.finish(command_type);
    Ok(())
}

pub(super) unsafe fn copy(call: &Call, next: Next) -> Coded<()> {
    let [_, source, target, source_origin, target_origin, region] = call.leading();
    let images = [image::find(source)?, image::find(target)?];
    if images[0].layout.format != images[1].layout.format {
        return Err(cl::IMAGE_FORMAT_MISMATCH);
    }
    // SAFETY: the call's arguments are valid.
    unsafe {
        let from = block(&images[0], source_origin, region)?;
        let to = block(&images[1], target_origin, region)?;
        if source == target && from.overlaps(&to) {
            return Err(cl::MEM_COPY_OVERLAP);
        }
        let mut steps = Steps::new(call, next);
        steps.copy((source, &from), (target, &to))?;
        steps.finish(cl::COMMAND_COPY_IMAGE);
    }
    Ok(())
}

pub(super) unsafe fn copy_to_buffer(call: &Call, next: Next) -> Coded<()> {
    let [_, image, buffer, origin, region, offset] = call.leading();
    // SAFETY: the call's arguments are valid.
    unsafe {
        let (pixels, bytes) = blocks([image, origin, region], [buffer, offset], next)?;
        let mut steps = Steps::new(call, next);
        steps.copy((image, &pixels), (buffer, &bytes))?;
        steps.finish(cl::COMMAND_COPY_IMAGE_TO_BUFFER);
    }
    Ok(())
}

pub(super) unsafe fn copy_from_buffer(call: &Call, next: Next) -> Coded<()> {
    let [_, buffer, image, offset, origin, region] = call.leading();
    // SAFETY: the call's arguments are valid.
    unsafe {
        let (pixels, bytes) = blocks([image, origin, region], [buffer, offset], next)?;
        let mut steps = Steps::new(call, next);
        steps.copy((buffer, &bytes), (image, &pixels))?;
        steps.finish(cl::COMMAND_COPY_BUFFER_TO_IMAGE);
    }
    Ok(())
}

/// A region of an image, and the part of a buffer that holds it with no gaps.
unsafe fn blocks(
    [image, origin, region]: [u64; 3],
    [buffer, offset]: [u64; 2],
    next: Next,
) -> Coded<(Block, Block)> {
    let image = image::find(image)?;
    let is_its_own =
        image.layout.image_type == cl::MEM_OBJECT_IMAGE1D_BUFFER && image.parent == buffer;
    if is_its_own || IMAGES.get(buffer).is_some() {
        return Err(cl::INVALID_MEM_OBJECT);
    }
    // SAFETY: these are the pointers of a valid call.
    let pixels = unsafe { block(&image, origin, region) }?;
    // SAFETY: the buffer is a handle of a valid call.
    let size = unsafe { next.number(Function::GetMemObjectInfo, &[buffer, cl::MEM_SIZE]) }?;
    if offset.saturating_add(pixels.volume()) > size {
        return Err(cl::INVALID_VALUE);
    }
    Ok((pixels, Block::tight(pixels.size, offset)))
}

pub(super) unsafe fn fill(call: &Call, next: Next) -> Coded<()> {
    let [_, handle, color, origin, region] = call.leading();
    let image = image::find(handle)?;
    let format = image.layout.format;
    // SAFETY: the call's arguments are valid, and the staging buffer copies the pixels at once.
    unsafe {
        let pixel = match format.is_depth() {
            true => given::<[u32; 1]>(color).map(|depth| format.pack(&depth)),
            false => given::<[u32; 4]>(color).map(|color| format.pack(&color)),
        };
        let pixel = pixel.ok_or(cl::INVALID_VALUE)?;
        let pixels = block(&image, origin, region)?;
        let (size, volume) = (format.pixel_size(), pixels.volume());
        let mut steps = Steps::new(call, next);
        if size.is_power_of_two() && pixels.span() == volume {
            let middle = [handle, pixel.as_ptr() as u64, size, pixels.offset(), volume];
            steps.add(Function::EnqueueFillBuffer, &middle)?;
        } else {
            // A buffer's fill has no gaps, and no pattern of three channels.
            let filled = pixel.repeat((volume / size) as usize);
            let host = filled.as_ptr() as u64;
            let staging = Staging::new(next, handle, cl::MEM_COPY_HOST_PTR, volume, host)?;
            steps.copy((staging.handle, &Block::tight(pixels.size, 0)), (handle, &pixels))?;
        }
        steps.finish(cl::COMMAND_FILL_IMAGE);
    }
    Ok(())
}
