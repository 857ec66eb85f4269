//! What the padding holds, and how a write to it is found.

use std::ops::Range;

/// The size at each end. It is a multiple of every known device's alignment for sub-buffers.
pub(super) const BYTES: usize = 4096;
pub(super) const PADDING: u64 = BYTES as u64;

/// Prime, so that the pattern differs at every byte from itself shifted by any power of two.
const PERIOD: usize = 61;

/// No byte is one that programs favour. Read as a floating-point number of any width, the pattern
/// is small, so adding to it changes it.
static PATTERN: [u8; BYTES + PERIOD] = {
    let mut pattern = [0; BYTES + PERIOD];
    let mut index = 0;
    while index < pattern.len() {
        pattern[index] = 0x81 + (index * 23 % PERIOD) as u8;
        index += 1;
    }
    pattern
};

/// The contents for the `nth` buffer of a launch. Each has its own, or a kernel that copies too
/// much from one to another would leave no trace.
pub(super) fn pattern(nth: usize) -> &'static [u8] {
    &PATTERN[nth % PERIOD..][..BYTES]
}

/// From the first byte that has changed to the last.
pub(super) fn damage(padding: &[u8], nth: usize) -> Option<Range<usize>> {
    let pattern = pattern(nth);
    if padding == pattern {
        return None;
    }
    let differs = |&index: &usize| padding[index] != pattern[index];
    Some((0..BYTES).find(differs)?..(0..BYTES).rfind(differs)? + 1)
}

/// Where a range of a buffer of `size` bytes starts in the outer buffer. One that runs past the end
/// runs as far past the outer buffer's, so that the driver refuses it with its own code.
pub(super) fn outer_offset(offset: u64, length: u64, size: u64) -> u64 {
    let fits = offset.checked_add(length).is_some_and(|end| end <= size);
    offset.saturating_add(if fits { PADDING } else { 2 * PADDING })
}

#[cfg(test)]
mod tests {
    use super::{BYTES, PERIOD, damage, outer_offset, pattern};

    #[test]
    fn a_range_fits_the_outer_buffer_only_if_it_fits_the_program_s() {
        assert_eq!(outer_offset(96, 4, 100), 4096 + 96);
        assert_eq!(outer_offset(96, 5, 100) + 5, 4096 + 100 + 4096 + 1);
        assert_eq!(outer_offset(u64::MAX - 1, 4, 100), u64::MAX);
    }

    #[test]
    fn damage_spans_the_changed_bytes() {
        let mut padding = pattern(3).to_vec();
        assert_eq!(damage(&padding, 3), None);
        padding[8..12].fill(0);
        assert_eq!(damage(&padding, 3), Some(8..12));
        padding[BYTES - 1] = 0xff;
        assert_eq!(damage(&padding, 3), Some(8..BYTES));
    }

    #[test]
    fn a_copy_from_another_buffer_s_padding_changes_every_byte() {
        for other in 1..PERIOD {
            assert!(pattern(0).iter().zip(pattern(other)).all(|(a, b)| a != b), "{other}");
        }
    }
}
