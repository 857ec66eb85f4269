//! Holds a read, a write, a copy, a fill or a map to its memory objects' sizes and flags.

use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param};

use super::word;
use crate::call::{Call, ImageFormat, In, Mem, Object, memory_flags};
use crate::chain::{Image, Next};
use crate::objects;

const LARGEST_PATTERN: u64 = 128;

/// The parameters that say which part of one memory object a command touches.
struct Side {
    buffer: Param,
    offset: Param,
    /// Those of a rectangle in the buffer: its origin, and its row and slice pitches.
    rectangle: [Param; 3],
    image: Param,
    origin: Param,
}

const ONLY: Side = Side {
    buffer: Param::buffer,
    offset: Param::offset,
    rectangle: [Param::buffer_origin, Param::buffer_row_pitch, Param::buffer_slice_pitch],
    image: Param::image,
    origin: Param::origin,
};
const SOURCE: Side = Side {
    buffer: Param::src_buffer,
    offset: Param::src_offset,
    rectangle: [Param::src_origin, Param::src_row_pitch, Param::src_slice_pitch],
    image: Param::src_image,
    origin: Param::src_origin,
};
const DESTINATION: Side = Side {
    buffer: Param::dst_buffer,
    offset: Param::dst_offset,
    rectangle: [Param::dst_origin, Param::dst_row_pitch, Param::dst_slice_pitch],
    image: Param::dst_image,
    origin: Param::dst_origin,
};
const HOST_RECTANGLE: [Param; 3] =
    [Param::host_origin, Param::host_row_pitch, Param::host_slice_pitch];

/// A call that has not been made yet. Each test gives none if the driver withholds what it needs.
struct Transfer<'c, 'a> {
    call: &'c Call<'a>,
    next: Next,
}

#[inline]
pub(super) fn is_suspect(call: &Call, next: Next) -> bool {
    !call.function.is_launch() && Transfer { call, next }.is_suspect().unwrap_or(false)
}

impl Transfer<'_, '_> {
    fn is_suspect(&self) -> Option<bool> {
        use Function as F;

        let (read, write) = (cl::MAP_READ, cl::MAP_WRITE);
        Some(match self.call.function {
            F::EnqueueReadBuffer => self.bad_range(&ONLY)? || self.is_barred(read)?,
            F::EnqueueWriteBuffer => self.bad_range(&ONLY)? || self.is_barred(write)?,
            F::EnqueueMapBuffer => self.bad_range(&ONLY)? || self.bad_mapping()?,
            F::EnqueueFillBuffer => self.bad_range(&ONLY)? || self.bad_pattern()?,
            F::EnqueueCopyBuffer => {
                self.bad_range(&SOURCE)? || self.bad_range(&DESTINATION)? || self.overlaps()?
            }
            F::EnqueueReadBufferRect => self.bad_host_rectangle()? || self.is_barred(read)?,
            F::EnqueueWriteBufferRect => self.bad_host_rectangle()? || self.is_barred(write)?,
            F::EnqueueCopyBufferRect => {
                self.bad_rectangle(&SOURCE)? || self.bad_rectangle(&DESTINATION)?
            }
            F::EnqueueReadImage => {
                self.bad_host_image(Param::row_pitch)? || self.is_barred(read)?
            }
            F::EnqueueWriteImage => {
                self.bad_host_image(Param::input_row_pitch)? || self.is_barred(write)?
            }
            F::EnqueueMapImage => self.bad_region(&ONLY)? || self.bad_mapping()?,
            F::EnqueueFillImage => self.bad_region(&ONLY)?,
            F::EnqueueCopyImage => {
                self.bad_region(&SOURCE)? || self.bad_region(&DESTINATION)? || self.bad_pair()?
            }
            F::EnqueueCopyImageToBuffer => self.bad_pixel_copy(&SOURCE, &DESTINATION)?,
            F::EnqueueCopyBufferToImage => self.bad_pixel_copy(&DESTINATION, &SOURCE)?,
            F::EnqueueSVMMemcpy => {
                let distance = self.word(Param::src_ptr)?.abs_diff(self.word(Param::dst_ptr)?);
                distance < self.word(Param::size)?
            }
            _ => false,
        })
    }

    fn word(&self, key: Param) -> Option<u64> {
        word(self.call, key)
    }

    fn triple(&self, key: Param) -> Option<[u64; 3]> {
        self.call.get::<In<[u64; 3]>>(key)?.get()
    }

    /// A live memory object, which alone may be queried, and whether it is of this kind.
    fn memory(&self, key: Param, kind: ObjectKind) -> Option<(Mem, bool)> {
        let address = self.word(key)?;
        let actual = objects::live(address)?.kind();
        actual.is_memory().then(|| (Mem::from_address(address), kind.admits(actual)))
    }

    fn number(&self, memory: Mem, name: u64) -> Option<u64> {
        self.next.query(memory, name).number().ok()
    }

    fn ends_outside(&self, side: &Side, end: u64) -> Option<bool> {
        let (buffer, is_buffer) = self.memory(side.buffer, ObjectKind::Buffer)?;
        Some(!is_buffer || end > self.number(buffer, cl::MEM_SIZE)?)
    }

    fn bad_range(&self, side: &Side) -> Option<bool> {
        let size = self.word(Param::size)?;
        Some(self.ends_outside(side, self.word(side.offset)?.saturating_add(size))? || size == 0)
    }

    /// The offset after a rectangle's last byte, or none if it is malformed.
    fn rectangle_end(&self, [corner, row, slice]: [Param; 3]) -> Option<u64> {
        let [width, height, depth] = self.triple(Param::region).filter(|it| !it.contains(&0))?;
        let ([x, y, z], pitch) = (self.triple(corner)?, |key| self.word(key).filter(|&it| it != 0));
        let row = pitch(row).unwrap_or(width);
        let packed = row.checked_mul(height)?;
        let slice = pitch(slice).unwrap_or(packed);
        let rows = y.checked_add(height - 1)?.checked_mul(row)?;
        let slices = z.checked_add(depth - 1)?.checked_mul(slice)?;
        let end = [width, rows, slices].into_iter().try_fold(x, u64::checked_add);
        end.filter(|_| row >= width && slice >= packed && slice.is_multiple_of(row))
    }

    fn bad_rectangle(&self, side: &Side) -> Option<bool> {
        self.ends_outside(side, self.rectangle_end(side.rectangle).unwrap_or(u64::MAX))
    }

    fn bad_host_rectangle(&self) -> Option<bool> {
        Some(self.bad_rectangle(&ONLY)? || self.rectangle_end(HOST_RECTANGLE).is_none())
    }

    /// An image with mipmaps is passed over, as its origins also hold the level.
    fn bad_region(&self, side: &Side) -> Option<bool> {
        let (image, true) = self.memory(side.image, ObjectKind::Image)? else { return Some(true) };
        let levels = self.next.query(Image(image), cl::IMAGE_NUM_MIP_LEVELS).number();
        let extent = self.next.image_extent(image, self.number(image, cl::MEM_TYPE)?).ok();
        let extent = extent.filter(|_| levels.unwrap_or(0) <= 1)?;
        let Some((origin, region)) = self.triple(side.origin).zip(self.triple(Param::region))
        else {
            return Some(true);
        };
        let is_outside = |axis: usize| origin[axis].saturating_add(region[axis]) > extent[axis];
        Some(region.contains(&0) || (0..3).any(is_outside))
    }

    fn pixel_bytes(&self, side: &Side) -> Option<u64> {
        let image = Image(Mem::from_address(self.word(side.image)?));
        self.next.query(image, cl::IMAGE_ELEMENT_SIZE).number().ok()
    }

    fn bad_host_image(&self, pitch: Param) -> Option<bool> {
        let pitch = self.word(pitch)?;
        let row = || Some(self.triple(Param::region)?[0].saturating_mul(self.pixel_bytes(&ONLY)?));
        Some(self.bad_region(&ONLY)? || (pitch != 0 && pitch < row()?))
    }

    fn bad_pixel_copy(&self, image: &Side, buffer: &Side) -> Option<bool> {
        if self.bad_region(image)? {
            return Some(true);
        }
        let pixel = self.pixel_bytes(image)?;
        let size = self.triple(Param::region)?.into_iter().fold(pixel, u64::saturating_mul);
        self.ends_outside(buffer, self.word(buffer.offset)?.saturating_add(size))
    }

    /// Whether the images of a copy differ in format, or are one whose two regions overlap.
    fn bad_pair(&self) -> Option<bool> {
        let (from, to) = (self.word(SOURCE.image)?, self.word(DESTINATION.image)?);
        if from == to {
            let (from, to) = (self.triple(SOURCE.origin)?, self.triple(DESTINATION.origin)?);
            let region = self.triple(Param::region)?;
            return Some((0..3).all(|axis| from[axis].abs_diff(to[axis]) < region[axis]));
        }
        let format = |address| -> Option<ImageFormat> {
            self.next.query(Image(Mem::from_address(address)), cl::IMAGE_FORMAT).value().ok()
        };
        Some(format(from)? != format(to)?)
    }

    /// Whether the memory object's flags forbid the host what these map flags stand for.
    fn is_barred(&self, access: u64) -> Option<bool> {
        let memory = self.word(ONLY.buffer).or_else(|| self.word(ONLY.image))?;
        let flags = self.number(Mem::from_address(memory), cl::MEM_FLAGS)?;
        Some(memory_flags::forbid_host(flags, access))
    }

    fn bad_mapping(&self) -> Option<bool> {
        let (flags, discards) = (self.word(Param::map_flags)?, cl::MAP_WRITE_INVALIDATE_REGION);
        Some((flags & discards != 0 && flags != discards) || self.is_barred(flags)?)
    }

    fn bad_pattern(&self) -> Option<bool> {
        let step = self.word(Param::pattern_size)?;
        let both = self.word(Param::offset)? | self.word(Param::size)?;
        Some(!step.is_power_of_two() || step > LARGEST_PATTERN || !both.is_multiple_of(step))
    }

    fn overlaps(&self) -> Option<bool> {
        let place = |side: &Side| {
            let (root, origin) =
                self.next.root_of(Mem::from_address(self.word(side.buffer)?)).ok()?;
            Some((root, origin.saturating_add(self.word(side.offset)?)))
        };
        let ((root, from), (other, to)) = (place(&SOURCE)?, place(&DESTINATION)?);
        Some(root == other && from.abs_diff(to) < self.word(Param::size)?)
    }
}
