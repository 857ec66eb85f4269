//! Notices integers that the host gives to a buffer, since a kernel may take them for reals.
//!
//! As a `float` or a `double`, a small integer is a subnormal number, or if negative a NaN. Real
//! data is hardly ever made of those alone.

use std::collections::HashSet;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

/// The sizes of `float` and `double`, each with the bits of its fraction.
const REALS: [(u8, u32); 2] = [(4, 23), (8, 52)];
const SAMPLES: usize = 64;
/// Fewer different values may be a pattern that marks unused memory.
const FEWEST_INTEGERS: usize = 8;

/// The sum of the sizes of those reals as which a buffer's contents look like integers.
#[derive(Default)]
pub(super) struct IntegerContents(AtomicU8);

impl IntegerContents {
    /// The host has given the buffer all of its contents.
    pub(super) fn set(&self, bytes: &[u8]) {
        let sizes = REALS.into_iter().filter(|&real| are_integers(bytes, real));
        self.0.store(sizes.map(|(size, _)| size).sum(), Relaxed);
    }

    /// Something else may have written to it.
    pub(super) fn forget(&self) {
        self.0.store(0, Relaxed);
    }

    pub(super) fn would_be_misread(&self, size_of_real: u8) -> bool {
        self.0.load(Relaxed) & size_of_real != 0
    }
}

fn are_integers(bytes: &[u8], (size, fraction_bits): (u8, u32)) -> bool {
    let elements = bytes.chunks_exact(size.into());
    // An odd step meets every lane of a vector.
    let step = (elements.len() / SAMPLES) | 1;
    let mut positive = HashSet::new();
    for element in elements.step_by(step) {
        let value: i64 = match size {
            4 => bytemuck::pod_read_unaligned::<i32>(element).into(),
            _ => bytemuck::pod_read_unaligned(element),
        };
        match value >> fraction_bits {
            0 if value > 0 => drop(positive.insert(value)),
            0 | -1 => {}
            _ => return false,
        }
    }
    positive.len() >= FEWEST_INTEGERS
}

#[cfg(test)]
mod tests {
    use super::IntegerContents;

    fn misread<T: bytemuck::Pod>(values: impl Iterator<Item = T>) -> [bool; 2] {
        let contents = IntegerContents::default();
        contents.set(bytemuck::cast_slice(&Vec::from_iter(values)));
        [4, 8].map(|size| contents.would_be_misread(size))
    }

    #[test]
    fn small_integers_are_told_from_reals_zeros_and_patterns() {
        assert_eq!(misread(-500..5000_i32), [true, true]);
        assert_eq!(misread((0..64_i64).map(|it| it << 30)), [false, true]);
        assert_eq!(misread((0..5000_u16).map(f32::from)), [false; 2]);
        assert_eq!(misread((0..5000).map(f64::from)), [false; 2]);
        for pattern in [0, 1, -1_i32] {
            assert_eq!(misread(std::iter::repeat_n(pattern, 100)), [false; 2]);
        }
    }
}
