//! Mapping and unmapping.
//!
//! A buffer maps one range of bytes. Where that would take in pixels beside the region, which
//! another mapping may be writing, a staging buffer is mapped instead.

use clscope_spec::cl;

use super::flags;
use super::image::{self, Mapping};
use super::layout::Block;
use super::steps::{Step, Steps, staging_buffer};
use crate::call::args::{EnqueueMapBuffer, EnqueueMapImage, EnqueueUnmapMemObject};
use crate::call::{Call, ClResult};
use crate::chain::{Next, Owned};
use crate::sys::lock;

pub(super) fn map(call: &Call, next: Next) -> ClResult<u64> {
    let arguments: EnqueueMapImage = call.args();
    let EnqueueMapImage {
        image: handle,
        blocking_map,
        map_flags: access,
        image_row_pitch,
        image_slice_pitch,
        ..
    } = arguments;
    let image = image::find(handle)?;
    let layout = &image.layout;
    let pixels = image.block(arguments.origin, arguments.region)?;
    let discards = access == cl::MAP_WRITE_INVALIDATE_REGION;
    let is_valid = discards || access & !(cl::MAP_READ | cl::MAP_WRITE) == 0;
    if !is_valid
        || image_row_pitch.is_null()
        || (image_slice_pitch.is_null() && layout.has_slices())
    {
        return Err(cl::INVALID_VALUE);
    }
    flags::permit(image.flags, access)?;
    let is_written = access != cl::MAP_READ;
    let conflicts = |other: &Mapping| other.is_written && other.pixels.overlaps(&pixels);
    if is_written && lock(&image.mappings).iter().any(conflicts) {
        return Err(cl::INVALID_OPERATION);
    }

    let mut steps = Steps::new(call, next);
    let map = |steps: &mut Steps, buffer, map_flags, block: &Block| {
        let (offset, size) = (block.offset(), block.span());
        steps.add(|Step { command_queue, event_wait_list, event }| {
            next.invoke(EnqueueMapBuffer {
                command_queue,
                buffer,
                blocking_map,
                map_flags,
                offset,
                size,
                event_wait_list,
                event,
            })
        })
    };
    // The program's own memory must be mapped where it is.
    let is_staged = pixels.straddles(&layout.whole()) && image.flags & cl::MEM_USE_HOST_PTR == 0;
    let (staging, pointer, pitches) = if is_staged {
        let tight = Block::tight(pixels.size, 0);
        let staging = staging_buffer(handle, cl::MEM_ALLOC_HOST_PTR, pixels.volume(), &[], next)?;
        steps.copy((handle, &pixels), (staging.handle(), &tight))?;
        let pointer = map(&mut steps, staging.handle(), access, &tight)?;
        let pitches = if layout.is_1d_array() { [tight.pitches[0]; 2] } else { tight.pitches };
        (Some(staging), pointer, pitches)
    } else {
        // What lies in the gaps must be kept.
        let access =
            if discards && pixels.span() > pixels.volume() { cl::MAP_WRITE } else { access };
        (None, map(&mut steps, handle, access, &pixels)?, [layout.row_pitch, layout.slice_pitch])
    };
    lock(&image.mappings).push(Mapping { pointer, pixels, is_written, staging });
    image_row_pitch.set(pitches[0]);
    image_slice_pitch.set(if layout.has_slices() { pitches[1] } else { 0 });
    steps.finish(cl::COMMAND_MAP_IMAGE);
    Ok(pointer)
}

pub(super) fn unmap(call: &Call, next: Next) -> ClResult<()> {
    let EnqueueUnmapMemObject { memobj: handle, mapped_ptr, .. } = call.args();
    let image = image::find(handle)?;
    let mapping = {
        let mut mappings = lock(&image.mappings);
        let at = mappings.iter().position(|mapping| mapping.pointer == mapped_ptr.address());
        mappings.swap_remove(at.ok_or(cl::INVALID_VALUE)?)
    };
    let memobj = mapping.staging.as_ref().map_or(handle, Owned::handle);
    let mut steps = Steps::new(call, next);
    let unmapped = steps.add(|Step { command_queue, event_wait_list, event }| {
        next.invoke(EnqueueUnmapMemObject {
            command_queue,
            memobj,
            mapped_ptr,
            event_wait_list,
            event,
        })
    });
    if unmapped.is_err() {
        lock(&image.mappings).push(mapping);
        return unmapped;
    }
    if mapping.is_written && mapping.staging.is_some() {
        steps.copy((memobj, &Block::tight(mapping.pixels.size, 0)), (handle, &mapping.pixels))?;
    }
    steps.finish(cl::COMMAND_UNMAP_MEM_OBJECT);
    Ok(())
}
