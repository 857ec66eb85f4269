//! Opens a capture, which may be cut short, damaged or made to do harm.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clscope_snapshot::{Snapshot, json};
use foldhash::HashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frame::{self, HEADER_BYTES, Header, Key, Tag};
use super::{Error, MAGIC, VERSION};
use crate::Selection;
use crate::records::{Blob, End, Kernel, Launch, Offset};

/// Where one launch is in a file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// Which it is.
    pub key: Key,
    pub(crate) launch: Offset,
    pub(crate) outcome: Option<Offset>,
}

/// An open capture.
pub struct Capture {
    path: PathBuf,
    file: File,
    length: u64,
    /// By process and index. It is empty until the file has been scanned.
    entries: Vec<Entry>,
    end: Option<End>,
    kernels: RefCell<HashMap<Offset, Rc<Kernel>>>,
}

impl Capture {
    /// Reads the header of each frame, and no launch or data.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut capture = Self::open_without_scan(path)?;
        capture.scan()?;
        Ok(capture)
    }

    /// For a worker, which is told where its launches are.
    pub(crate) fn open_without_scan(path: &Path) -> Result<Self, Error> {
        // Opening a pipe might never return.
        if !fs::metadata(path)?.is_file() {
            return Err(Error::NotAFile);
        }
        let (file, mut start) = (File::open(path)?, Vec::new());
        (&file).take(MAGIC.len() as u64 + 2).read_to_end(&mut start)?;
        let name = &MAGIC[1..MAGIC.len() - 2];
        match start.strip_prefix(MAGIC) {
            Some(&[low, high]) => match u16::from_le_bytes([low, high]) {
                version if version > VERSION => return Err(Error::Newer(version)),
                0 => return Err(Error::damaged(0, "it has no version")),
                _ => {}
            },
            Some(_) => return Err(Error::damaged(0, "it ends within its header")),
            None if start.windows(name.len()).any(|it| it == name)
                && !MAGIC.starts_with(&start) =>
            {
                return Err(Error::Converted);
            }
            None => return Err(Error::NotACapture),
        }
        let (path, length) = (std::path::absolute(path)?, file.metadata()?.len());
        let (entries, end, kernels) = Default::default();
        Ok(Self { path, file, length, entries, end, kernels })
    }

    fn scan(&mut self) -> Result<(), Error> {
        let mut offset = (&self.file).stream_position()?;
        // Most frames are either far smaller than this, or skipped after their header.
        let mut input = BufReader::with_capacity(4 << 10, &self.file);
        let (mut entries, mut end) = (BTreeMap::<Key, Entry>::new(), None);
        while end.is_none() && offset + HEADER_BYTES as u64 <= self.length {
            let Header { tag, key, stored, .. } = read_header(&mut input, offset)?;
            let next = offset + HEADER_BYTES as u64 + u64::from(stored);
            match tag {
                _ if next > self.length => break,
                frame::LAUNCH => {
                    _ = entries.insert(key, Entry { key, launch: offset, outcome: None })
                }
                frame::OUTCOME => _ = entries.entry(key).and_modify(|it| it.outcome = Some(offset)),
                frame::WITHDRAWAL => _ = entries.remove(&key),
                frame::END => end = Some(offset),
                _ => {}
            }
            input.seek_relative(stored.into())?;
            offset = next;
        }
        self.entries = entries.into_values().collect();
        self.end = end.map(|offset| self.json(frame::END, offset)).transpose()?;
        Ok(())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// All its launches.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Why launches may be missing, if they may.
    pub fn warning(&self) -> Option<String> {
        match &self.end {
            Some(End { stopped }) => {
                stopped.as_ref().map(|why| format!("it lacks the last launches: {why}"))
            }
            None => Some(
                "it is cut short, by a full disk, a killed clscope or an unfinished copy".into(),
            ),
        }
    }

    /// The launches that `selection` picks, of the kernels whose names `is_wanted`.
    pub fn pick(
        &self,
        selection: &Selection,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Entry>, Error> {
        let (mut picked, mut verdicts) = (Vec::new(), HashMap::default());
        for entry in self.entries.iter().filter(|it| selection.launches.contains(&it.key.index)) {
            let offset = self.json::<Launch>(frame::LAUNCH, entry.launch)?.kernel;
            let name = &self.kernel(offset)?.name;
            if *verdicts
                .entry(offset)
                .or_insert_with(|| selection.picks_kernel(name) && is_wanted(name))
            {
                picked.push(*entry);
            }
        }
        Ok(picked)
    }

    /// The snapshot of the device that a launch ran on.
    pub fn device(&self, entry: &Entry) -> Result<Snapshot, Error> {
        let offset = self.kernel(self.json::<Launch>(frame::LAUNCH, entry.launch)?.kernel)?.device;
        json::read_snapshot(&self.record(offset)?, &mut Vec::new())
            .map_err(|error| Error::damaged(offset, error))
    }

    pub(crate) fn kernel(&self, offset: Offset) -> Result<Rc<Kernel>, Error> {
        if let Some(known) = self.kernels.borrow().get(&offset) {
            return Ok(Rc::clone(known));
        }
        let kernel: Rc<Kernel> = self.record(offset)?;
        super::saved::check_kernel(&kernel).map_err(|fault| Error::damaged(offset, fault))?;
        self.kernels.borrow_mut().insert(offset, Rc::clone(&kernel));
        Ok(kernel)
    }

    pub(crate) fn record<T: DeserializeOwned>(&self, offset: Offset) -> Result<T, Error> {
        self.json(frame::RECORD, offset)
    }

    pub(super) fn json<T: DeserializeOwned>(&self, tag: Tag, offset: Offset) -> Result<T, Error> {
        let mut text = Vec::new();
        self.append_content(tag, offset, frame::LARGEST, &mut text)?;
        serde_json::from_slice(&text).map_err(|error| Error::damaged(offset, error))
    }

    /// The bytes of a blob, which may be no more than `most`.
    pub(crate) fn blob(&self, Blob(chunks): &Blob, most: u64) -> Result<Vec<u8>, Error> {
        let (mut bytes, most) = (Vec::new(), usize::try_from(most).unwrap_or(usize::MAX));
        chunks
            .iter()
            .try_for_each(|&chunk| self.append_content(frame::CHUNK, chunk, most, &mut bytes))?;
        Ok(bytes)
    }

    /// Adds a frame's content to `out`, unless that would then have more than `most` bytes.
    fn append_content(
        &self,
        tag: Tag,
        offset: Offset,
        most: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let damaged = |how: &str| Error::damaged(offset, how);
        let room = self.length.checked_sub(offset.saturating_add(HEADER_BYTES as u64));
        let room = room.ok_or_else(|| damaged("that is past its end"))?;
        let mut input = &self.file;
        input.seek(SeekFrom::Start(offset))?;
        let header = read_header(&mut input, offset)?;
        let (start, size) = (out.len(), header.size as usize);
        if header.tag != tag || u64::from(header.stored) > room || size > most - start {
            return Err(damaged("the frame is not the one that a record says"));
        }
        let mut stored = vec![0; header.stored as usize];
        input.read_exact(&mut stored)?;
        if frame::checksum(&stored) != header.checksum {
            return Err(damaged("a frame does not match its checksum"));
        }
        out.try_reserve(size).map_err(|_| std::io::Error::from(std::io::ErrorKind::OutOfMemory))?;
        if stored.len() == size {
            out.extend(stored);
            return Ok(());
        }
        out.resize(start + size, 0);
        match lz4_flex::block::decompress_into(&stored, &mut out[start..]) {
            Ok(length) if length == size => Ok(()),
            _ => Err(damaged("a frame cannot be decompressed")),
        }
    }
}

fn read_header(input: &mut impl Read, offset: Offset) -> Result<Header, Error> {
    let mut bytes = [0; HEADER_BYTES];
    input.read_exact(&mut bytes)?;
    Header::parse(&bytes).ok_or_else(|| Error::damaged(offset, "no frame starts there"))
}
