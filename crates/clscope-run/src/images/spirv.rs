//! Tells whether a SPIR-V module queries an image.

use std::ops::RangeInclusive;

const MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;
/// From `OpImageQueryFormat` to `OpImageQuerySamples`.
const QUERIES: RangeInclusive<u32> = 101..=107;
/// A module may also import a built-in function by its name.
const QUERY_NAME: &[u8] = b"get_image_";

/// False only for a whole module that has no query.
pub(super) fn may_query(module: &[u8]) -> bool {
    let words = Vec::from_iter(module.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)));
    let Some(([MAGIC, ..], mut rest)) = words.split_first_chunk::<HEADER_WORDS>() else {
        return true;
    };
    while let Some(first) = rest.first() {
        let (length, opcode) = ((first >> 16) as usize, first & 0xFFFF);
        if !(1..=rest.len()).contains(&length) || QUERIES.contains(&opcode) {
            return true;
        }
        rest = &rest[length..];
    }
    module.windows(QUERY_NAME.len()).any(|bytes| bytes == QUERY_NAME)
}

#[cfg(test)]
mod tests {
    use super::{MAGIC, may_query};

    #[test]
    fn only_a_whole_module_without_queries_is_cleared() {
        let module = |body: &[u32]| -> Vec<u8> {
            [MAGIC, 0, 0, 0, 0].iter().chain(body).flat_map(|word| word.to_ne_bytes()).collect()
        };
        let (query, other) = (0x0002_0068, 0x0002_0011);
        assert!(!may_query(&module(&[other, query])), "an operand is no instruction");
        assert!(may_query(&module(&[other, 0, query, 0])));
        assert!(may_query(&module(&[other])), "it is cut short");
        assert!(may_query(&module(&[0x11])), "an instruction has no length");
        assert!(may_query(&[module(&[0x0005_0005]), b"get_image_width\0".into()].concat()));
        assert!(may_query(b"some other intermediate language") && may_query(b""));
    }
}
