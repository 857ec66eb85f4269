//! Boxes of elements in buffers.

use std::fmt;

use clscope_spec::text::counted;

use super::Region;
use crate::{Error, ErrorCode, Result};

/// A box of elements in a buffer that holds a grid of them, row after row.
///
/// ```
/// # use clscope::{Buffer, Context, Queue, Rect, flags::MemFlags};
/// # let device = clscope::devices()?.remove(0);
/// # let context = Context::new(&device)?;
/// # let queue = Queue::new(&context, &device)?;
/// let matrix = Buffer::from_slice(&context, MemFlags::READ_ONLY, &[1, 2, 3, 4, 5, 6])?;
/// let last_column = Rect::new([3, 2], [2, 0], [1, 2]);
/// let mut values = [0; 2];
/// queue.read_rect(&matrix, last_column, &mut values, &[])?;
/// assert_eq!(values, [3, 6]);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    pub(crate) grid: [usize; 3],
    pub(crate) region: Region,
}

impl Rect {
    /// In a `grid` of one to three dimensions, width first, the box of `size` from `origin`.
    pub fn new<const D: usize>(grid: [usize; D], origin: [usize; D], size: [usize; D]) -> Self {
        Self { grid: Region::new([0; D], grid).size, region: Region::new(origin, size) }
    }

    /// Fails unless the box lies within the grid, and the grid within a buffer of `len` elements.
    #[track_caller]
    pub(crate) fn require_within(&self, len: usize) -> Result<()> {
        let [width, height, depth] = self.grid;
        let grid = format!("a grid of {width}x{height}x{depth}");
        let message = match Region::new([0; 3], self.grid).packed_size(1) {
            _ if !self.region.is_within(self.grid) => format!("{self} are not within {grid}"),
            Some(needed) if needed <= len => return Ok(()),
            _ => format!("{grid} is not within a buffer of {}", counted(len, "element")),
        };
        Err(Error::refused(ErrorCode::INVALID_VALUE, message))
    }

    /// Fails unless the box has `len` elements.
    #[track_caller]
    pub(crate) fn require_len(&self, len: usize) -> Result<()> {
        if self.region.packed_size(1) == Some(len) {
            return Ok(());
        }
        let message = format!("the box has {self}, and the slice has {len}");
        Err(Error::refused(ErrorCode::INVALID_VALUE, message))
    }
}

/// As `8x8x1 elements from (32, 16, 0)`, or without the origin where that is the corner.
impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.region.write(f, "elements")
    }
}
