//! A hash of a region of the program's memory, which another thread may be freeing meanwhile.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{array, io};

use clscope_protocol::Region;

use crate::sys::memory;

/// A region of up to so many bytes is read whole.
const SMALL: u64 = 16 << 10;
/// Of a larger one, so many pieces are read, among them the first bytes and the last.
const SAMPLES: u64 = 16;
const SAMPLE_BYTES: u64 = 256;

static COVERS_EVERYTHING: AtomicBool = AtomicBool::new(false);

/// Large regions are read whole from now on.
pub(super) fn cover_everything() {
    COVERS_EVERYTHING.store(true, Relaxed);
}

pub(super) fn of(region: &Region) -> io::Result<u64> {
    let is_small = region.bytes() <= SMALL && region.rows() <= SAMPLES;
    if is_small || COVERS_EVERYTHING.load(Relaxed) {
        hash((0..region.rows()).flat_map(|index| {
            let (start, end) = (region.row(index), region.row(index) + region.width());
            (start..end).step_by(SMALL as usize).map(move |at| at..end.min(at + SMALL))
        }))
    } else {
        hash((0..SAMPLES).map(|number| sample(region, number)))
    }
}

fn sample(region: &Region, number: u64) -> Range<u64> {
    let (width, last) = (region.width(), region.bytes() - 1);
    let byte = if number == SAMPLES - 1 { last } else { last / (SAMPLES - 1) * number };
    let length = width.min(SAMPLE_BYTES);
    let start = region.row(byte / width) + (byte % width).min(width - length);
    start..start + length
}

/// No piece is longer than [`SMALL`]. This allocates nothing, or it could be given the very block that
/// the program has freed, and hide that.
fn hash(pieces: impl Iterator<Item = Range<u64>>) -> io::Result<u64> {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    let (mut pieces, mut room) = (pieces.peekable(), [0; SMALL as usize]);
    while pieces.peek().is_some() {
        let mut left = SMALL;
        let batch: [_; SAMPLES as usize] = array::from_fn(|_| {
            let piece = pieces.next_if(|it| it.end - it.start <= left).unwrap_or_default();
            left -= piece.end - piece.start;
            piece
        });
        hasher.write(memory::gather(batch, &mut room)?);
    }
    Ok(hasher.finish())
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::{Region, of};

    /// Whether a change to each of these bytes is noticed.
    fn noticed<const N: usize>(size: [u64; 3], pitch: u64, places: [usize; N]) -> [bool; N] {
        let mut bytes = vec![0u8; 1 << 20];
        let region =
            Region::rectangle(bytes.as_mut_ptr() as u64, [0; 3], size, [pitch, 0]).unwrap();
        places.map(|place| {
            let before = of(&region).unwrap();
            black_box(&mut bytes)[place] += 1;
            of(&region).unwrap() != before
        })
    }

    #[test]
    fn any_byte_of_a_small_region_counts_and_none_outside_it() {
        assert_eq!(noticed([9000, 1, 1], 0, [0, 4321, 8999, 9000]), [true, true, true, false]);
        assert_eq!(noticed([8, 4, 1], 16, [7, 8, 16, 55, 56]), [true, false, true, true, false]);
    }

    #[test]
    fn both_ends_of_a_large_region_count_and_its_gaps_do_not() {
        assert_eq!(noticed([500_000, 1, 1], 0, [0, 499_999, 500_000]), [true, true, false]);
        assert_eq!(noticed([100, 1000, 1], 128, [0, 100, 999 * 128 + 99]), [true, false, true]);
    }

    #[test]
    fn memory_that_is_not_there_is_an_error() {
        let error = of(&Region::linear(0x2000, 64).unwrap()).unwrap_err();
        assert_eq!(error.raw_os_error(), Some(libc::EFAULT));
    }
}
