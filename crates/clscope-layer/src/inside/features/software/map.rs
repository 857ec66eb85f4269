//! Mapping and unmapping.
//!
//! A buffer maps one range of bytes. Where that would take in pixels beside the region, which
//! another mapping may be writing, a staging buffer is mapped instead.

use super::flags;
use super::image::{self, IMAGES};
use super::layout::Block;
use super::steps::{Staging, Steps};
use super::transfer::block;
use crate::command::{Command, Outcome};
use crate::inside::call::{Call, Next};
use crate::inside::query::Coded;
use crate::inside::{cl, lock};

/// A region that is mapped by way of a staging buffer.
pub(super) struct Mapping {
    pointer: u64,
    staging: Staging,
    pixels: Block,
    is_written: bool,
}

pub(super) unsafe fn map(call: &Call, next: Next) -> Coded<u64> {
    let [_, handle, blocking, access, origin, region, row_pitch, slice_pitch] = call.leading();
    let image = image::find(handle)?;
    let layout = &image.layout;
    // SAFETY: the call's arguments are valid.
    let (pixels, mut steps) = unsafe { (block(&image, origin, region)?, Steps::new(call, next)) };
    let discards = access == cl::MAP_WRITE_INVALIDATE_REGION;
    let is_valid = discards || access & !(cl::MAP_READ | cl::MAP_WRITE) == 0;
    if !is_valid || row_pitch == 0 || (slice_pitch == 0 && layout.has_slices()) {
        return Err(cl::INVALID_VALUE);
    }
    flags::permit(image.flags, access)?;

    // The program's own memory must be mapped where it is.
    let is_staged = pixels.straddles(&layout.whole()) && image.flags & cl::MEM_USE_HOST_PTR == 0;
    let (pointer, pitches) = if is_staged {
        let (tight, size) = (Block::tight(pixels.size, 0), pixels.volume());
        // SAFETY: the image is live, and the range is the whole staging buffer.
        let (staging, pointer) = unsafe {
            let staging = Staging::new(next, handle, cl::MEM_ALLOC_HOST_PTR, size, 0)?;
            steps.copy((handle, &pixels), (staging.handle, &tight))?;
            let middle = [staging.handle, blocking, access, 0, size];
            (staging, steps.add(Command::EnqueueMapBuffer, &middle)?)
        };
        let is_written = access != cl::MAP_READ;
        lock(&image.mappings).push(Mapping { pointer, staging, pixels, is_written });
        (pointer, if layout.is_1d_array() { [tight.pitches[0]; 2] } else { tight.pitches })
    } else {
        // What lies in the gaps must be kept.
        let access =
            if discards && pixels.span() > pixels.volume() { cl::MAP_WRITE } else { access };
        let middle = [handle, blocking, access, pixels.offset(), pixels.span()];
        // SAFETY: the image is live.
        let pointer = unsafe { steps.add(Command::EnqueueMapBuffer, &middle) }?;
        (pointer, [layout.row_pitch, layout.slice_pitch])
    };
    // SAFETY: these are the call's results, and neither is NULL.
    unsafe {
        (row_pitch as *mut u64).write_unaligned(pitches[0]);
        if slice_pitch != 0 {
            let pitch = if layout.has_slices() { pitches[1] } else { 0 };
            (slice_pitch as *mut u64).write_unaligned(pitch);
        }
    }
    steps.finish(cl::COMMAND_MAP_IMAGE);
    Ok(pointer)
}

pub(super) unsafe fn unmap(call: &mut Call, next: Next) -> Outcome {
    let [_, handle, pointer] = call.leading();
    let staged = IMAGES.get(handle).and_then(|image| {
        let mut mappings = lock(&image.mappings);
        let at = mappings.iter().position(|mapping| mapping.pointer == pointer)?;
        Some((image.clone(), mappings.swap_remove(at)))
    });
    // SAFETY: the call's arguments are valid, and a mapping keeps its staging buffer alive.
    unsafe {
        let Some((image, mapping)) = staged else { return next.call(call) };
        let staging = mapping.staging.handle;
        let mut steps = Steps::new(call, next);
        if let Err(code) = steps.add(Command::EnqueueUnmapMemObject, &[staging, pointer]) {
            lock(&image.mappings).push(mapping);
            return Outcome::status(code);
        }
        let tight = Block::tight(mapping.pixels.size, 0);
        if mapping.is_written
            && let Err(code) = steps.copy((staging, &tight), (handle, &mapping.pixels))
        {
            return Outcome::status(code);
        }
        steps.finish(cl::COMMAND_UNMAP_MEM_OBJECT);
    }
    Outcome::status(cl::SUCCESS)
}
