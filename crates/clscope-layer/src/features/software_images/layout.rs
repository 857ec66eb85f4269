//! Where an image's pixels lie in its buffer, and which bytes a region of it covers.

use clscope_spec::cl;

use super::format::Format;
use crate::call::{ClResult, ImageDesc, Object};

pub(super) const MOST_2D_SIDE: u64 = 1 << 15;
pub(super) const MOST_3D_SIDE: u64 = 1 << 14;
pub(super) const MOST_LAYERS: u64 = 1 << 11;
pub(super) const MOST_BUFFER_PIXELS: u64 = 1 << 27;

/// A kernel indexes pixels with an `int`.
const MOST_PIXELS: u64 = i32::MAX as u64;

/// Every type of image is a box whose axes are those of an `origin`. So the layers of a 1D array
/// lie along the second, where other images have rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) image_type: u64,
    pub(super) format: Format,
    /// In pixels, and 1 along the axes that the type lacks.
    pub(super) extent: [u64; 3],
    pub(super) row_pitch: u64,
    /// The size of the whole image if it has no slices.
    pub(super) slice_pitch: u64,
}

/// A box of bytes in a buffer or in host memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    /// Bytes, rows and slices.
    pub(super) origin: [u64; 3],
    pub(super) size: [u64; 3],
    /// From row to row, and from slice to slice.
    pub(super) pitches: [u64; 2],
}

pub(super) fn is_image_type(image_type: u64) -> bool {
    (cl::MEM_OBJECT_IMAGE2D..=cl::MEM_OBJECT_IMAGE1D_BUFFER).contains(&image_type)
}

/// The extent, and the most that it may be.
fn extent(descriptor: &ImageDesc) -> ClResult<([u64; 3], [u64; 3])> {
    let ImageDesc { width, height, depth, array_size, .. } = *descriptor;
    Ok(match descriptor.image_type.into() {
        cl::MEM_OBJECT_IMAGE1D => ([width, 1, 1], [MOST_2D_SIDE; 3]),
        cl::MEM_OBJECT_IMAGE1D_BUFFER => ([width, 1, 1], [MOST_BUFFER_PIXELS; 3]),
        cl::MEM_OBJECT_IMAGE1D_ARRAY => ([width, array_size, 1], [MOST_2D_SIDE, MOST_LAYERS, 1]),
        cl::MEM_OBJECT_IMAGE2D => ([width, height, 1], [MOST_2D_SIDE; 3]),
        cl::MEM_OBJECT_IMAGE2D_ARRAY => {
            ([width, height, array_size], [MOST_2D_SIDE, MOST_2D_SIDE, MOST_LAYERS])
        }
        cl::MEM_OBJECT_IMAGE3D => ([width, height, depth], [MOST_3D_SIDE; 3]),
        _ => return Err(cl::INVALID_IMAGE_DESCRIPTOR),
    })
}

impl Layout {
    pub(super) fn new(descriptor: &ImageDesc, format: Format) -> ClResult<Self> {
        let (extent, most) = extent(descriptor)?;
        if descriptor.num_mip_levels != 0 || descriptor.num_samples != 0 {
            return Err(cl::INVALID_IMAGE_DESCRIPTOR);
        }
        if (0..3).any(|axis| !(1..=most[axis]).contains(&extent[axis])) {
            return Err(cl::INVALID_IMAGE_SIZE);
        }
        let image_type = descriptor.image_type.into();
        if !format.suits(image_type) {
            return Err(cl::IMAGE_FORMAT_NOT_SUPPORTED);
        }
        let mut layout = Self { image_type, format, extent, row_pitch: 0, slice_pitch: 0 };
        let pixel = format.pixel_size();
        layout.row_pitch = match pitch(descriptor.row_pitch, extent[0], pixel) {
            // The specification blames the format for the pitch of an image over a buffer.
            Err(_) if !descriptor.mem_object.is_null() => {
                return Err(cl::INVALID_IMAGE_FORMAT_DESCRIPTOR);
            }
            other => other?,
        };
        let rows = if layout.is_1d_array() { 1 } else { extent[1] };
        let given = if layout.has_slices() { descriptor.slice_pitch } else { 0 };
        layout.slice_pitch = pitch(given, rows, layout.row_pitch)?;
        if (layout.slice_pitch / pixel).saturating_mul(layout.slices()) > MOST_PIXELS {
            return Err(cl::INVALID_IMAGE_SIZE);
        }
        Ok(layout)
    }

    pub(super) fn is_1d_array(&self) -> bool {
        self.image_type == cl::MEM_OBJECT_IMAGE1D_ARRAY
    }

    /// Whether a slice pitch means anything for it.
    pub(super) fn has_slices(&self) -> bool {
        self.is_1d_array()
            || matches!(self.image_type, cl::MEM_OBJECT_IMAGE2D_ARRAY | cl::MEM_OBJECT_IMAGE3D)
    }

    /// Its `CL_MEM_SIZE`, which counts the padding after the last row too.
    pub(super) fn size(&self) -> u64 {
        self.slice_pitch * self.slices()
    }

    fn slices(&self) -> u64 {
        self.extent[if self.is_1d_array() { 1 } else { 2 }]
    }

    /// What a kernel is told of it. There the layers of any array lie along the third axis.
    pub(super) fn slots(&self) -> [i32; 8] {
        let [width, rows, slices] = self.extent;
        let (height, depth) = if self.is_1d_array() { (1, rows) } else { (rows, slices) };
        let [order, data_type] =
            [self.format.raw().order, self.format.raw().data_type].map(u64::from);
        let [row_pitch, slice_pitch] =
            [self.row_pitch, self.slice_pitch].map(|pitch| pitch / self.format.pixel_size());
        [width, height, depth, row_pitch, slice_pitch, order, data_type, 0].map(|slot| slot as i32)
    }

    /// All its pixels.
    pub(super) fn whole(&self) -> Block {
        let [width, rows, slices] = self.extent;
        let pitches = match self.is_1d_array() {
            true => [self.slice_pitch, self.slice_pitch * rows],
            false => [self.row_pitch, self.slice_pitch],
        };
        Block { origin: [0; 3], size: [width * self.format.pixel_size(), rows, slices], pitches }
    }

    /// A region, which must hold a pixel and lie inside.
    pub(super) fn block(&self, origin: [u64; 3], region: [u64; 3]) -> ClResult<Block> {
        let fits = |axis: usize| {
            region[axis] > 0 && origin[axis].saturating_add(region[axis]) <= self.extent[axis]
        };
        if !(0..3).all(fits) {
            return Err(cl::INVALID_VALUE);
        }
        let in_bytes = |[x, y, z]: [u64; 3]| [x * self.format.pixel_size(), y, z];
        Ok(Block { origin: in_bytes(origin), size: in_bytes(region), ..self.whole() })
    }

    /// Host memory for a block of this size, with the pitches that a read or a write was given.
    pub(super) fn host_block(&self, size: [u64; 3], pitches: [u64; 2]) -> ClResult<Block> {
        let at_least = |given, least| match given {
            0 => Ok(least),
            _ if given >= least && given <= u64::MAX / MOST_2D_SIDE => Ok(given),
            _ => Err(cl::INVALID_VALUE),
        };
        let row_pitch = at_least(pitches[0], size[0])?;
        let pitches = if self.is_1d_array() {
            let layer_pitch = at_least(pitches[1], row_pitch)?;
            [layer_pitch, layer_pitch * size[1]]
        } else if self.has_slices() || pitches[1] == 0 {
            [row_pitch, at_least(pitches[1], row_pitch * size[1])?]
        } else {
            return Err(cl::INVALID_VALUE);
        };
        Ok(Block { origin: [0; 3], size, pitches })
    }
}

/// A descriptor's pitch, which must be a whole number of units, and `count` of them or more.
fn pitch(given: u64, count: u64, unit: u64) -> ClResult<u64> {
    let least = count.checked_mul(unit).ok_or(cl::INVALID_IMAGE_SIZE)?;
    match given {
        0 => Ok(least),
        _ if given >= least && given.is_multiple_of(unit) => Ok(given),
        _ => Err(cl::INVALID_IMAGE_DESCRIPTOR),
    }
}

impl Block {
    /// One with no gaps, `offset` bytes into its buffer.
    pub(super) fn tight(size: [u64; 3], offset: u64) -> Self {
        Self { origin: [offset, 0, 0], size, pitches: [size[0], size[0] * size[1]] }
    }

    /// Where its first byte is.
    pub(super) fn offset(&self) -> u64 {
        self.origin[0] + self.origin[1] * self.pitches[0] + self.origin[2] * self.pitches[1]
    }

    /// How many bytes lie from its first to its last.
    pub(super) fn span(&self) -> u64 {
        let [bytes, rows, slices] = self.size;
        bytes + (rows - 1) * self.pitches[0] + (slices - 1) * self.pitches[1]
    }

    /// How many bytes it has.
    pub(super) fn volume(&self) -> u64 {
        self.size.iter().product()
    }

    /// Whether its span takes in pixels of `whole` that are not its own.
    pub(super) fn straddles(&self, whole: &Self) -> bool {
        let [bytes, rows, slices] = self.size;
        let is_narrow = bytes < whole.size[0] && rows * slices > 1;
        is_narrow || (rows < whole.size[1] && slices > 1)
    }

    /// Whether it shares a byte with another block of the same image.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let end = |block: &Self, axis: usize| block.origin[axis] + block.size[axis];
        (0..3).all(|axis| {
            self.origin[axis] < end(other, axis) && other.origin[axis] < end(self, axis)
        })
    }

    /// Where each of its rows starts.
    pub(super) fn rows(self) -> impl Iterator<Item = u64> {
        let ([_, rows, slices], [row_pitch, slice_pitch]) = (self.size, self.pitches);
        let start = move |nth| self.offset() + nth % rows * row_pitch + nth / rows * slice_pitch;
        (0..rows * slices).map(start)
    }

    /// One of its slices.
    pub(super) fn slice(&self, nth: u64) -> Self {
        let ([x, y, z], [bytes, rows, _]) = (self.origin, self.size);
        Self { origin: [x, y, z + nth], size: [bytes, rows, 1], ..*self }
    }
}

#[cfg(test)]
mod tests {
    use clscope_spec::cl;

    use super::{Format, ImageDesc, Layout};
    use crate::call::ImageFormat;

    /// 10 by 4 pixels of 4 bytes.
    fn layout(row_pitch: u64) -> Result<Layout, i32> {
        let format = ImageFormat { order: cl::RGBA as u32, data_type: cl::UNORM_INT8 as u32 };
        let image_type = cl::MEM_OBJECT_IMAGE2D as u32;
        let descriptor =
            ImageDesc { image_type, width: 10, height: 4, row_pitch, ..ImageDesc::default() };
        Layout::new(&descriptor, Format::new(format)?)
    }

    #[test]
    fn a_pitch_must_hold_a_row_of_whole_pixels() {
        let pitches = [0, 48, 36, 42].map(|given| layout(given).map(|layout| layout.row_pitch));
        let wrong = Err(cl::INVALID_IMAGE_DESCRIPTOR);
        assert_eq!(pitches, [Ok(40), Ok(48), wrong, wrong]);
    }

    #[test]
    fn a_region_s_bytes_follow_the_pitch_and_stay_inside() {
        let layout = layout(48).unwrap();
        let block = layout.block([2, 1, 0], [3, 2, 1]).unwrap();
        assert_eq!(
            (Vec::from_iter(block.rows()), block.span(), block.volume()),
            (vec![56, 104], 60, 24)
        );
        assert!(block.straddles(&layout.whole()) && !layout.whole().straddles(&layout.whole()));
        assert_eq!(layout.block([8, 0, 0], [3, 1, 1]), Err(cl::INVALID_VALUE));
        assert_eq!(layout.block([u64::MAX, 0, 0], [2, 1, 1]), Err(cl::INVALID_VALUE));
    }
}
