//! Mapping and unmapping.
//!
//! A buffer maps one range of bytes. Where that would take in pixels beside the region, which
//! another mapping may be writing, a staging buffer is mapped instead.

use super::flags;
use super::image;
use super::layout::Block;
use super::steps::{Staging, Steps};
use super::transfer::block;
use crate::inside::call::{Call, Next};
use crate::inside::query::Coded;
use crate::inside::{cl, lock};
use clscope_spec::function::Function;

/// A region that is mapped.
pub(super) struct Mapping {
    pointer: u64,
    pixels: Block,
    is_written: bool,
    staging: Option<Staging>,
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
    let is_written = access != cl::MAP_READ;
    let conflicts = |other: &Mapping| other.is_written && other.pixels.overlaps(&pixels);
    if is_written && lock(&image.mappings).iter().any(conflicts) {
        return Err(cl::INVALID_OPERATION);
    }

    // The program's own memory must be mapped where it is.
    let is_staged = pixels.straddles(&layout.whole()) && image.flags & cl::MEM_USE_HOST_PTR == 0;
    let (staging, pointer, pitches) = if is_staged {
        let (tight, size) = (Block::tight(pixels.size, 0), pixels.volume());
        // SAFETY: the image is live, and the range is the whole staging buffer.
        let (staging, pointer) = unsafe {
            let staging = Staging::new(next, handle, cl::MEM_ALLOC_HOST_PTR, size, 0)?;
            steps.copy((handle, &pixels), (staging.handle, &tight))?;
            let middle = [staging.handle, blocking, access, 0, size];
            (staging, steps.add(Function::EnqueueMapBuffer, &middle)?)
        };
        let pitches = if layout.is_1d_array() { [tight.pitches[0]; 2] } else { tight.pitches };
        (Some(staging), pointer, pitches)
    } else {
        // What lies in the gaps must be kept.
        let access =
            if discards && pixels.span() > pixels.volume() { cl::MAP_WRITE } else { access };
        let middle = [handle, blocking, access, pixels.offset(), pixels.span()];
        // SAFETY: the image is live.
        let pointer = unsafe { steps.add(Function::EnqueueMapBuffer, &middle) }?;
        (None, pointer, [layout.row_pitch, layout.slice_pitch])
    };
    lock(&image.mappings).push(Mapping { pointer, pixels, is_written, staging });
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

pub(super) unsafe fn unmap(call: &Call, next: Next) -> Coded<()> {
    let [_, handle, pointer] = call.leading();
    let image = image::find(handle)?;
    let mapping = {
        let mut mappings = lock(&image.mappings);
        let at = mappings.iter().position(|mapping| mapping.pointer == pointer);
        mappings.swap_remove(at.ok_or(cl::INVALID_VALUE)?)
    };
    let mapped = mapping.staging.as_ref().map_or(handle, |staging| staging.handle);
    // SAFETY: the call's arguments are valid, and a mapping keeps its staging buffer alive.
    unsafe {
        let mut steps = Steps::new(call, next);
        if let Err(code) = steps.add(Function::EnqueueUnmapMemObject, &[mapped, pointer]) {
            lock(&image.mappings).push(mapping);
            return Err(code);
        }
        if mapping.is_written && mapping.staging.is_some() {
            let tight = Block::tight(mapping.pixels.size, 0);
            steps.copy((mapped, &tight), (handle, &mapping.pixels))?;
        }
        steps.finish(cl::COMMAND_UNMAP_MEM_OBJECT);
    }
    Ok(())
}
