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

#[cfg(test)]
mod tests {
    use super::{BYTES, PERIOD, damage, pattern};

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
