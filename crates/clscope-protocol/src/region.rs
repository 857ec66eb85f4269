//! The bytes that a transfer touches: a run of them, or rows and slices with gaps between.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Two regions are compared for so many rows, and then taken to be apart.
const MOST_ROWS: usize = 1 << 16;

/// A box of bytes. It is never empty, and its rows lie in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    start: u64,
    end: u64,
    /// The bytes of a row, the rows of a slice, and the slices.
    size: [u64; 3],
    /// From one row to the next, and from one slice to the next.
    pitch: [u64; 2],
}

impl Region {
    /// A run of bytes. Returns none if it is empty, or ends beyond the last address.
    pub fn linear(start: u64, length: u64) -> Option<Self> {
        let end = start.checked_add(length).filter(|_| length > 0)?;
        Some(Self { start, end, size: [length, 1, 1], pitch: [length; 2] })
    }

    /// A box as OpenCL gives one: the first coordinate counts bytes, and a pitch of 0 leaves no
    /// gap. Returns none as [`Region::linear`] does, and if its rows would overlap.
    pub fn rectangle(base: u64, origin: [u64; 3], size: [u64; 3], pitch: [u64; 2]) -> Option<Self> {
        let [width, rows, slices] = size;
        let row = if pitch[0] == 0 { width } else { pitch[0] };
        let slice = if pitch[1] == 0 { row.checked_mul(rows)? } else { pitch[1] };
        let offset = |[x, y, z]: [u64; 3]| {
            x.checked_add(y.checked_mul(row)?)?.checked_add(z.checked_mul(slice)?)
        };
        if size.contains(&0) || row < width || slice < offset([width, rows - 1, 0])? {
            return None;
        }
        let start = base.checked_add(offset(origin)?)?;
        let length = offset([width, rows - 1, slices - 1])?;
        if length == width * rows * slices {
            return Self::linear(start, length);
        }
        Some(Self { start, end: start.checked_add(length)?, size, pitch: [row, slice] })
    }

    /// From its first byte to its last, with any gaps.
    pub fn span(&self) -> Range<u64> {
        self.start..self.end
    }

    /// The bytes of each row.
    pub fn width(&self) -> u64 {
        self.size[0]
    }

    /// How many rows all its slices have.
    pub fn rows(&self) -> u64 {
        self.size[1] * self.size[2]
    }

    /// How many bytes it has.
    pub fn bytes(&self) -> u64 {
        self.width() * self.rows()
    }

    /// Where a row starts, counting through all slices.
    pub fn row(&self, index: u64) -> u64 {
        self.start + index / self.size[1] * self.pitch[1] + index % self.size[1] * self.pitch[0]
    }

    /// Whether the spans have a byte in common.
    pub fn is_near(&self, other: &Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// Whether it is known to have every byte of another.
    pub fn covers(&self, other: &Self) -> bool {
        self == other || (self.rows() == 1 && self.start <= other.start && other.end <= self.end)
    }

    /// The first byte that both have.
    pub fn first_shared(&self, other: &Self) -> Option<u64> {
        let mut from = 0;
        for _ in 0..MOST_ROWS {
            let own = self.first_from(from)?;
            from = other.first_from(own)?;
            if from == own {
                return Some(own);
            }
        }
        None
    }

    /// Its first byte at or after an address.
    fn first_from(&self, address: u64) -> Option<u64> {
        if address >= self.end {
            return None;
        }
        let offset = address.saturating_sub(self.start);
        let slice = offset / self.pitch[1];
        let row = (offset % self.pitch[1] / self.pitch[0]).min(self.size[1] - 1);
        let index = slice * self.size[1] + row;
        let is_in_row = address < self.row(index) + self.width();
        Some(if is_in_row { address.max(self.start) } else { self.row(index + 1) })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::Region;

    /// Every small box, with the bytes that the specification's formula gives it.
    fn boxes() -> Vec<(Region, BTreeSet<u64>)> {
        let mut all = Vec::new();
        for number in 0..3u64.pow(6) {
            let digit = |place| number / 3u64.pow(place) % 3;
            let size @ [width, rows, slices] = [0, 1, 2].map(|place| digit(place) + 1);
            let row = width + digit(3);
            let (slice, base) = (row * rows + digit(4), 2 * digit(5));
            let rows = (0..slices).flat_map(|z| (0..rows).map(move |y| z * slice + (y + 1) * row));
            let bytes = rows.flat_map(|start| base + start..base + start + width).collect();
            all.push((Region::rectangle(base, [0, 1, 0], size, [row, slice]).unwrap(), bytes));
        }
        all
    }

    #[test]
    fn boxes_share_the_bytes_that_their_sets_do() {
        let all = boxes();
        for (one, ones) in &all {
            assert_eq!(one.bytes(), ones.len() as u64);
            for (other, others) in all.iter().step_by(7) {
                assert_eq!(one.first_shared(other), ones.intersection(others).next().copied());
                assert!(!one.covers(other) || ones.is_superset(others));
            }
        }
    }

    #[test]
    fn an_empty_or_impossible_box_is_none() {
        assert_eq!([Region::linear(4, 0), Region::linear(u64::MAX, 2)], [None; 2]);
        let of = |size, pitch| Region::rectangle(0, [0; 3], size, pitch);
        assert_eq!(
            [of([4, 0, 1], [0; 2]), of([4, 2, 1], [3, 0]), of([u64::MAX; 3], [0; 2])],
            [None; 3]
        );
    }
}
