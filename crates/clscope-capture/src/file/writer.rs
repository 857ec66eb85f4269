//! Appends to a capture, and stores equal content once.

use std::io::{self, BufWriter, Write};
use std::mem;

use foldhash::HashMap;
use serde::Serialize;
use twox_hash::XxHash3_128;

use super::frame::{self, HEADER_BYTES, Header, Key, Tag};
use super::{MAGIC, VERSION};
use crate::records::{Blob, End, Launch, Offset, Outcome};

/// How the writer cuts up sources and binaries.
const CHUNK_BYTES: usize = 1 << 20;
/// So many hashes are remembered, and as many older ones. What is forgotten is stored again.
const MOST_HASHES: usize = 400_000;
/// What is kept under the limit for withdrawals and the end.
const RESERVE: u64 = 1 << 10;

/// Why nothing more can be added.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The file would grow past its limit.
    #[error("the capture has reached its size limit")]
    Limit,
    /// The system has failed, perhaps within a frame.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a capture. Its memory does not grow with the file.
pub struct Writer {
    out: BufWriter<Box<dyn Write>>,
    size: u64,
    limit: u64,
    recent: HashMap<u128, Offset>,
    older: HashMap<u128, Offset>,
    compressed: Vec<u8>,
}

impl Writer {
    /// Nothing is written to `out` before the first frame.
    pub fn new(out: Box<dyn Write>, limit: u64) -> Self {
        let (recent, older, compressed) = Default::default();
        Self { out: BufWriter::new(out), size: 0, limit, recent, older, compressed }
    }

    /// How many bytes the file has.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The chunk whose XXH3-128 hash this is, if it is known to be in the file.
    pub fn find(&mut self, hash: u128) -> Option<Offset> {
        let older = self.older.remove(&hash).inspect(|&offset| self.remember(hash, offset));
        older.or_else(|| self.recent.get(&hash).copied())
    }

    fn remember(&mut self, hash: u128, offset: Offset) {
        if self.recent.len() == MOST_HASHES {
            self.older = mem::take(&mut self.recent);
        }
        self.recent.insert(hash, offset);
    }

    /// Adds a chunk with this hash, unless it is there.
    pub fn add_chunk(&mut self, hash: u128, bytes: &[u8]) -> Result<Offset, WriteError> {
        self.add_once(frame::CHUNK, hash, bytes)
    }

    /// Adds bytes of any length.
    pub fn add_blob(&mut self, bytes: &[u8]) -> Result<Blob, WriteError> {
        let add = |chunk| self.add_chunk(XxHash3_128::oneshot(chunk), chunk);
        bytes.chunks(CHUNK_BYTES).map(add).collect::<Result<_, _>>().map(Blob)
    }

    /// Adds a program, a kernel, a place or a device's snapshot, unless it is there.
    pub fn add_record(&mut self, record: &impl Serialize) -> Result<Offset, WriteError> {
        let json = to_json(record);
        // The seed keeps it apart from a chunk with the same bytes.
        self.add_once(frame::RECORD, XxHash3_128::oneshot_with_seed(1, &json), &json)
    }

    /// Adds a launch with its inputs.
    pub fn add_launch(&mut self, key: Key, launch: &Launch) -> Result<(), WriteError> {
        self.add_within_limit(frame::LAUNCH, key, &to_json(launch)).map(drop)
    }

    /// Completes the latest launch with this key.
    pub fn add_outcome(&mut self, key: Key, outcome: &Outcome) -> Result<(), WriteError> {
        self.add_within_limit(frame::OUTCOME, key, &to_json(outcome)).map(drop)
    }

    /// Has readers ignore the latest launch with this key.
    pub fn withdraw(&mut self, key: Key) -> Result<(), WriteError> {
        self.add(frame::WITHDRAWAL, key, &[], u64::MAX).map(drop)
    }

    /// Marks the file as whole.
    pub fn end(&mut self, end: &End) -> Result<(), WriteError> {
        self.add(frame::END, Key::default(), &to_json(end), u64::MAX)?;
        self.flush()
    }

    /// Hands all frames so far to the system, where they outlast this process.
    pub fn flush(&mut self) -> Result<(), WriteError> {
        if self.size > 0 {
            self.out.flush()?;
        }
        Ok(())
    }

    fn add_once(&mut self, tag: Tag, hash: u128, content: &[u8]) -> Result<Offset, WriteError> {
        if let Some(offset) = self.find(hash) {
            return Ok(offset);
        }
        let offset = self.add_within_limit(tag, Key::default(), content)?;
        self.remember(hash, offset);
        Ok(offset)
    }

    fn add_within_limit(
        &mut self,
        tag: Tag,
        key: Key,
        content: &[u8],
    ) -> Result<Offset, WriteError> {
        self.add(tag, key, content, self.limit.saturating_sub(RESERVE))
    }

    fn add(
        &mut self,
        tag: Tag,
        key: Key,
        content: &[u8],
        limit: u64,
    ) -> Result<Offset, WriteError> {
        if content.len() > frame::LARGEST {
            return Err(io::Error::other("a record is too large for the format").into());
        }
        if self.size == 0 {
            let start = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
            self.out.write_all(&start)?;
            self.size = start.len() as u64;
        }
        let stored = compress(content, &mut self.compressed);
        let end = self.size + (HEADER_BYTES + stored.len()) as u64;
        if end > limit {
            return Err(WriteError::Limit);
        }
        let (size, checksum) = (content.len() as u32, frame::checksum(stored));
        let header = Header { tag, key, stored: stored.len() as u32, size, checksum };
        self.out.write_all(&header.to_bytes())?;
        self.out.write_all(stored)?;
        Ok(mem::replace(&mut self.size, end))
    }
}

/// An LZ4 block in `room`, or else `content` itself.
fn compress<'a>(content: &'a [u8], room: &'a mut Vec<u8>) -> &'a [u8] {
    room.resize(lz4_flex::block::get_maximum_output_size(content.len()).max(room.len()), 0);
    match lz4_flex::block::compress_into(content, room) {
        Ok(length) if length < content.len() => &room[..length],
        _ => content,
    }
}

fn to_json(record: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(record).expect("records have only strings for keys")
}
