//! Reads, writes, copies and fills. The driver checks the queue, the context and the wait list.

use clscope_spec::cl;

use super::flags;
use super::image;
use super::layout::Block;
use super::steps::{Step, Steps, staging_buffer};
use crate::call::args::{
    EnqueueCopyBufferToImage, EnqueueCopyImage, EnqueueCopyImageToBuffer, EnqueueFillBuffer,
    EnqueueFillImage, EnqueueReadBuffer, EnqueueReadBufferRect, EnqueueReadImage,
    EnqueueWriteBuffer, EnqueueWriteBufferRect, EnqueueWriteImage,
};
use crate::call::{Call, ClResult, HostPtr, In, Mem};
use crate::chain::Next;

/// A read or a write between an image's buffer and host memory.
#[derive(Clone, Copy)]
struct HostTransfer<'a> {
    is_read: bool,
    buffer: Mem,
    blocking: u64,
    ptr: HostPtr<'a>,
    next: Next,
}

pub(super) fn read_or_write(call: &Call, next: Next) -> ClResult<()> {
    let (transfer, origin, region, pitches) = match call.try_args::<EnqueueReadImage>() {
        Some(it) => {
            let transfer = HostTransfer {
                is_read: true,
                buffer: it.image,
                blocking: it.blocking_read,
                ptr: it.ptr,
                next,
            };
            (transfer, it.origin, it.region, [it.row_pitch, it.slice_pitch])
        }
        None => {
            let it: EnqueueWriteImage = call.args();
            let transfer = HostTransfer {
                is_read: false,
                buffer: it.image,
                blocking: it.blocking_write,
                ptr: it.ptr,
                next,
            };
            (transfer, it.origin, it.region, [it.input_row_pitch, it.input_slice_pitch])
        }
    };
    let image = image::find(transfer.buffer)?;
    let pixels = image.block(origin, region)?;
    let memory = image.layout.host_block(pixels.size, pitches)?;
    if transfer.ptr.is_null() {
        return Err(cl::INVALID_VALUE);
    }
    flags::permit(image.flags, if transfer.is_read { cl::MAP_READ } else { cl::MAP_WRITE })?;

    let mut steps = Steps::new(call, next);
    // Unlike an image's, a buffer's command takes only slices that are whole rows apart.
    if memory.pitches[1].is_multiple_of(memory.pitches[0]) {
        transfer.add(&mut steps, &pixels, &memory)?;
    } else {
        let slices = pixels.size[2];
        for nth in 0..slices {
            let blocking = if nth + 1 == slices { transfer.blocking } else { cl::FALSE };
            let part = HostTransfer {
                blocking,
                ptr: transfer.ptr.offset(nth * memory.pitches[1]),
                ..transfer
            };
            part.add(
                &mut steps,
                &pixels.slice(nth),
                &Block { pitches: [memory.pitches[0], 0], ..memory.slice(0) },
            )?;
        }
    }
    steps.finish(if transfer.is_read { cl::COMMAND_READ_IMAGE } else { cl::COMMAND_WRITE_IMAGE });
    Ok(())
}

impl HostTransfer<'_> {
    fn add(self, steps: &mut Steps, pixels: &Block, memory: &Block) -> ClResult<()> {
        let Self { is_read, buffer, blocking, ptr, next } = self;
        // A read's and a write's arguments differ only in the name of one field.
        macro_rules! either {
            ($read:ident, $write:ident, $($fields:tt)*) => {
                match is_read {
                    true => next.invoke($read { buffer, blocking_read: blocking, $($fields)* }),
                    false => next.invoke($write { buffer, blocking_write: blocking, $($fields)* }),
                }
            };
        }
        let rect = |Step { command_queue, event_wait_list, event }: Step| {
            either! {
                EnqueueReadBufferRect, EnqueueWriteBufferRect,
                command_queue, ptr, event_wait_list, event, region: (&pixels.size).into(),
                buffer_origin: (&pixels.origin).into(), host_origin: (&memory.origin).into(),
                buffer_row_pitch: pixels.pitches[0], buffer_slice_pitch: pixels.pitches[1],
                host_row_pitch: memory.pitches[0], host_slice_pitch: memory.pitches[1],
            }
        };
        let row = |Step { command_queue, event_wait_list, event }: Step, (offset, in_host)| {
            either! {
                EnqueueReadBuffer, EnqueueWriteBuffer,
                command_queue, offset, size: pixels.size[0], ptr: ptr.offset(in_host),
                event_wait_list, event,
            }
        };
        steps.add_rect([pixels, memory], rect, row)
    }
}

pub(super) fn copy(call: &Call, next: Next) -> ClResult<()> {
    let EnqueueCopyImage { src_image, dst_image, src_origin, dst_origin, region, .. } = call.args();
    let (source, target) = (image::find(src_image)?, image::find(dst_image)?);
    if source.layout.format != target.layout.format {
        return Err(cl::IMAGE_FORMAT_MISMATCH);
    }
    let (from, to) = (source.block(src_origin, region)?, target.block(dst_origin, region)?);
    if src_image == dst_image && from.overlaps(&to) {
        return Err(cl::MEM_COPY_OVERLAP);
    }
    copy_as(cl::COMMAND_COPY_IMAGE, (src_image, &from), (dst_image, &to), Steps::new(call, next))
}

pub(super) fn copy_to_buffer(call: &Call, next: Next) -> ClResult<()> {
    let EnqueueCopyImageToBuffer { src_image, dst_buffer, src_origin, region, dst_offset, .. } =
        call.args();
    let (pixels, bytes) = blocks((src_image, src_origin, region), (dst_buffer, dst_offset), next)?;
    copy_as(
        cl::COMMAND_COPY_IMAGE_TO_BUFFER,
        (src_image, &pixels),
        (dst_buffer, &bytes),
        Steps::new(call, next),
    )
}

pub(super) fn copy_from_buffer(call: &Call, next: Next) -> ClResult<()> {
    let EnqueueCopyBufferToImage { src_buffer, dst_image, src_offset, dst_origin, region, .. } =
        call.args();
    let (pixels, bytes) = blocks((dst_image, dst_origin, region), (src_buffer, src_offset), next)?;
    copy_as(
        cl::COMMAND_COPY_BUFFER_TO_IMAGE,
        (src_buffer, &bytes),
        (dst_image, &pixels),
        Steps::new(call, next),
    )
}

fn copy_as(
    command_type: u64,
    from: (Mem, &Block),
    to: (Mem, &Block),
    mut steps: Steps,
) -> ClResult<()> {
    steps.copy(from, to).map(|()| steps.finish(command_type))
}

/// A region of an image, and the part of a buffer that holds it with no gaps.
fn blocks(
    (image, origin, region): (Mem, In<[u64; 3]>, In<[u64; 3]>),
    (buffer, offset): (Mem, u64),
    next: Next,
) -> ClResult<(Block, Block)> {
    let image = image::find(image)?;
    let is_its_own =
        image.layout.image_type == cl::MEM_OBJECT_IMAGE1D_BUFFER && image.parent() == buffer;
    if is_its_own || image::find(buffer).is_ok() {
        return Err(cl::INVALID_MEM_OBJECT);
    }
    let pixels = image.block(origin, region)?;
    if offset.saturating_add(pixels.volume()) > next.query(buffer, cl::MEM_SIZE).number()? {
        return Err(cl::INVALID_VALUE);
    }
    Ok((pixels, Block::tight(pixels.size, offset)))
}

pub(super) fn fill(call: &Call, next: Next) -> ClResult<()> {
    let EnqueueFillImage { image: buffer, fill_color, origin, region, .. } = call.args();
    let image = image::find(buffer)?;
    let format = image.layout.format;
    // SAFETY: a fill colour has one 4-byte channel for a depth image, and four for any other.
    let color = unsafe { fill_color.bytes(if format.is_depth() { 4 } else { 16 }) };
    if color.is_empty() {
        return Err(cl::INVALID_VALUE);
    }
    let pixel =
        format.pack(&Vec::from_iter(color.chunks(4).map(bytemuck::pod_read_unaligned::<u32>)));
    let pixels = image.block(origin, region)?;
    let (offset, size) = (pixels.offset(), pixels.volume());
    let mut steps = Steps::new(call, next);
    if pixel.len().is_power_of_two() && pixels.span() == size {
        steps.add(|Step { command_queue, event_wait_list, event }| {
            let pattern = pixel[..].into();
            next.invoke(EnqueueFillBuffer {
                command_queue,
                buffer,
                pattern,
                offset,
                size,
                event_wait_list,
                event,
            })
        })?;
    } else {
        // A buffer's fill has no gaps, and no pattern of three channels.
        let staging =
            staging_buffer(buffer, 0, size, &pixel.repeat(size as usize / pixel.len()), next)?;
        steps.copy((staging.handle(), &Block::tight(pixels.size, 0)), (buffer, &pixels))?;
    }
    steps.finish(cl::COMMAND_FILL_IMAGE);
    Ok(())
}
