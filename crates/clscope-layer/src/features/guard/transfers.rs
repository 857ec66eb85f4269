//! Gives a transfer the outer buffer where a driver would mishandle the sub-buffer.

use std::sync::Arc;

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::keep;
use super::padding::PADDING;
use super::view::View;
use crate::call::{Call, In, Mem, change, memory_flags};
use crate::chain::{Image, Next};

/// How a function's parameters give the part of a buffer that it uses.
#[derive(Clone, Copy)]
enum Layout {
    /// An offset, and `size`.
    Range(Param),
    /// An offset, and as many bytes as `region` has of this image.
    Pixels(Param, Param),
    /// An origin, a row pitch and a slice pitch, and `region`.
    Rectangle(Param, Param, Param),
}

/// The buffers of each function that needs this.
fn operands(function: Function) -> &'static [(Param, Layout)] {
    use Function as F;
    use Layout::{Pixels, Range, Rectangle};
    use Param as P;
    match function {
        F::EnqueueCopyBuffer | F::CommandCopyBufferKHR => {
            &[(P::src_buffer, Range(P::src_offset)), (P::dst_buffer, Range(P::dst_offset))]
        }
        F::EnqueueCopyBufferToImage | F::CommandCopyBufferToImageKHR => {
            &[(P::src_buffer, Pixels(P::src_offset, P::dst_image))]
        }
        F::EnqueueCopyImageToBuffer | F::CommandCopyImageToBufferKHR => {
            &[(P::dst_buffer, Pixels(P::dst_offset, P::src_image))]
        }
        F::EnqueueReadBufferRect | F::EnqueueWriteBufferRect => {
            &[(P::buffer, Rectangle(P::buffer_origin, P::buffer_row_pitch, P::buffer_slice_pitch))]
        }
        F::EnqueueCopyBufferRect | F::CommandCopyBufferRectKHR => &[
            (P::src_buffer, Rectangle(P::src_origin, P::src_row_pitch, P::src_slice_pitch)),
            (P::dst_buffer, Rectangle(P::dst_origin, P::dst_row_pitch, P::dst_slice_pitch)),
        ],
        _ => &[],
    }
}

pub(super) fn is_transfer(function: Function) -> bool {
    !operands(function).is_empty()
}

/// One padded buffer of a transfer.
struct Operand {
    key: Param,
    layout: Layout,
    view: Arc<View>,
    /// The origin in the outer buffer. An offset is its first item.
    origin: [u64; 3],
    overruns: bool,
}

pub(super) fn redirect(call: &mut Call, next: Next) -> Option<CallResult> {
    let (operands, is_nested) = (operands(call.function).iter(), is_nested_copy(call));
    let operands: Vec<_> = operands
        .filter_map(|&(key, layout)| Operand::of(call, key, layout, is_nested, next))
        .collect();
    if !is_nested && operands.iter().all(|it| matches!(it.layout, Layout::Range(_)) && !it.overruns)
    {
        return None;
    }
    let changes = operands.iter().flat_map(|Operand { key, layout, view, origin, .. }| {
        let place = match *layout {
            Layout::Range(start) | Layout::Pixels(start, _) => change(start, origin[0]),
            Layout::Rectangle(key, ..) => change(key, In::from(origin)),
        };
        [change(*key, view.padded.for_transfers()), place]
    });
    let buffers: Vec<_> = operands.iter().map(|it| it.view.handle).collect();
    Some(
        call.with_changes(&Vec::from_iter(changes), |call| {
            keep::during_command(&buffers, call, next)
        }),
    )
}

/// Whether it copies between a padded buffer and a sub-buffer of it, on a driver that would skip that.
fn is_nested_copy(call: &Call) -> bool {
    let &[(from, _), (to, _)] = operands(call.function) else { return false };
    let [Some(from), Some(to)] = [from, to].map(|key| View::of(call.arg(key))) else {
        return false;
    };
    from.padded.workarounds.redirects_nested_copies
        && Arc::ptr_eq(&from.padded, &to.padded)
        && from.is_whole() != to.is_whole()
}

impl Operand {
    /// Returns none where the driver must see the program's own handle, if only to refuse it.
    fn of(call: &Call, key: Param, layout: Layout, is_nested: bool, next: Next) -> Option<Self> {
        let view = View::of(call.arg(key))?;
        if !(view.padded.workarounds.redirects_transfers || is_nested)
            || view.is_isolated
            || memory_flags::forbid_host(view.host_access, host_access(call))
        {
            return None;
        }
        let triple = |key| call.arg::<In<[u64; 3]>>(key).get();
        let (mut origin, end) = match layout {
            Layout::Range(start) => {
                let offset: u64 = call.arg(start);
                ([offset, 0, 0], offset.saturating_add(call.arg(Param::size)))
            }
            Layout::Pixels(start, image_key) => {
                let pixel = next.query(Image(call.arg::<Mem>(image_key)), cl::IMAGE_ELEMENT_SIZE);
                let (offset, region): (u64, _) = (call.arg(start), triple(Param::region)?);
                let length = region.into_iter().fold(pixel.number().ok()?, u64::saturating_mul);
                ([offset, 0, 0], offset.saturating_add(length))
            }
            Layout::Rectangle(start, row, slice) => {
                let (origin, pitches) = (triple(start)?, [row, slice].map(|it| call.arg(it)));
                (origin, rectangle_end(origin, triple(Param::region)?, pitches))
            }
        };
        let overruns = view.origin.saturating_add(end) > view.padded.size;
        let shift = match layout {
            // It overruns the outer buffer as far, so that the driver refuses it with its own code.
            Layout::Range(_) if overruns => 2 * PADDING,
            _ if end > view.size => return None,
            _ => PADDING,
        };
        origin[0] = origin[0].saturating_add(view.origin + shift);
        Some(Self { key, layout, view, origin, overruns })
    }
}

/// What the host does with the buffer, as `cl_map_flags`. The outer buffer would allow anything.
fn host_access(call: &Call) -> u64 {
    match call.function {
        Function::EnqueueReadBufferRect => cl::MAP_READ,
        Function::EnqueueWriteBufferRect => cl::MAP_WRITE,
        _ => 0,
    }
}

/// The offset after the last byte of a rectangle. A pitch of 0 means that there are no gaps.
fn rectangle_end(origin: [u64; 3], region: [u64; 3], [row, slice]: [u64; 2]) -> u64 {
    let row = if row == 0 { region[0] } else { row };
    let slice = if slice == 0 { row.saturating_mul(region[1]) } else { slice };
    let last = |axis: usize| origin[axis].saturating_add(region[axis]).saturating_sub(1);
    let parts = [last(0), last(1).saturating_mul(row), last(2).saturating_mul(slice)];
    parts.into_iter().fold(1, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use clscope_spec::function::{Function, Param};

    use super::{Layout, is_transfer, operands, rectangle_end};

    #[test]
    fn a_rectangle_ends_with_its_last_row_and_not_with_its_pitch() {
        assert_eq!(rectangle_end([0; 3], [4, 3, 2], [0, 0]), 24);
        assert_eq!(rectangle_end([2, 1, 1], [4, 2, 1], [16, 100]), 100 + 32 + 6);
        assert_eq!(rectangle_end([0, u64::MAX, 0], [4, 2, 1], [16, 0]), u64::MAX);
    }

    #[test]
    fn each_buffer_of_a_transfer_is_an_operand_with_parameters_that_exist() {
        for &function in Function::ALL.iter().filter(|&&it| is_transfer(it)) {
            let parameters = function.parameters().iter();
            let buffers = parameters.filter(|it| {
                matches!(it.key, Param::buffer | Param::src_buffer | Param::dst_buffer)
            });
            assert!(
                buffers.map(|it| it.key).eq(operands(function).iter().map(|it| it.0)),
                "{function:?}"
            );
            for &(_, layout) in operands(function) {
                let keys = match layout {
                    Layout::Range(start) => vec![start],
                    Layout::Pixels(start, image_key) => vec![start, image_key],
                    Layout::Rectangle(start, row, slice) => vec![start, row, slice],
                };
                assert!(
                    keys.into_iter().all(|key| function.position(key).is_some()),
                    "{function:?}"
                );
            }
        }
    }
}
