//! The header of a frame, and its compression.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

pub(super) const HEADER_BYTES: usize = 32;
/// No frame's content is larger.
pub(super) const LARGEST: usize = 64 << 20;

/// What a frame holds. A reader skips those that it does not know.
pub(super) type Tag = [u8; 4];

pub(super) const CHUNK: Tag = *b"DATA";
/// A record that others refer to.
pub(super) const RECORD: Tag = *b"JSON";
pub(super) const LAUNCH: Tag = *b"LNCH";
pub(super) const OUTCOME: Tag = *b"OUTC";
/// The latest launch with its key is to be ignored.
pub(super) const WITHDRAWAL: Tag = *b"UNDO";
pub(super) const END: Tag = *b"END.";

/// Which launch a frame belongs to.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Key {
    /// The rank of its process in the run, from 1.
    pub process: u32,
    /// Its rank in that process, from 1.
    pub index: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) tag: Tag,
    pub(super) key: Key,
    /// How many bytes follow. If they are fewer than `size`, they are an LZ4 block.
    pub(super) stored: u32,
    pub(super) size: u32,
    /// Of the bytes that follow.
    pub(super) checksum: u32,
}

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    XxHash3_128::oneshot(bytes) as u32
}

impl Header {
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let Self { tag, key: Key { process, index }, stored, size, checksum: of_content } = self;
        let words = [tag, stored.to_le_bytes(), size.to_le_bytes(), process.to_le_bytes()];
        let mut bytes =
            [words.as_flattened(), &index.to_le_bytes(), &of_content.to_le_bytes()].concat();
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// None if the bytes are not those of a header.
    pub(super) fn parse(bytes: &[u8; HEADER_BYTES]) -> Option<Self> {
        let &[tag, ref words @ ..] = bytes.as_chunks::<4>().0 else { return None };
        let [stored, size, process, low, high, of_content, of_header] =
            <[_; 7]>::try_from(words).ok()?.map(u32::from_le_bytes);
        let key = Key { process, index: u64::from(high) << 32 | u64::from(low) };
        let is_sound = stored <= size && size as usize <= LARGEST;
        (is_sound && of_header == checksum(&bytes[..HEADER_BYTES - 4])).then_some(Self {
            tag,
            key,
            stored,
            size,
            checksum: of_content,
        })
    }
}
