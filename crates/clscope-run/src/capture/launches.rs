//! Puts each launch together from its steps.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;

use clscope_capture::records::{self, Blob, Image, Offset, Outcome};
use clscope_capture::{Key, WriteError, Writer};
use clscope_protocol::capture::{Argument, CHUNK_BYTES, Launch, Memory, MemoryKind, Step};
use foldhash::HashMap;

use crate::driver::Driver;

/// The number of a launch's process, and its serial there.
type Id = (u32, u64);

struct Unfinished {
    key: Key,
    launch: Launch,
    place: Offset,
    /// Why it could not be replayed, whatever its data.
    obstacle: Option<String>,
    /// The chunks so far of each memory object: of its inputs, and then of its outputs.
    blobs: Vec<Blob>,
    /// Its inputs are in the file.
    is_written: bool,
}

#[derive(Default)]
pub(super) struct Launches {
    unfinished: BTreeMap<Id, Unfinished>,
    /// The steps that have yet to be written.
    backlog: Vec<(Id, Step)>,
    /// Where in `fetched` each of their chunks is that the file lacks.
    chunks: HashMap<u128, Range<usize>>,
    /// It never shrinks, since fresh pages would cost more than the copy into them.
    fetched: Vec<u8>,
    fetched_length: usize,
    /// How many have their inputs in the file.
    pub(super) saved: u64,
}

impl Launches {
    pub(super) fn begin(
        &mut self,
        id: Id,
        launch: Launch,
        place: Offset,
        obstacle: Option<String>,
    ) {
        let (key, blobs) = (
            Key { process: id.0, index: launch.number },
            vec![Blob::default(); launch.memory.len()],
        );
        self.unfinished
            .insert(id, Unfinished { key, launch, place, obstacle, blobs, is_written: false });
    }

    /// Takes a later step, while its thread is stopped. Returns the launch and the reason if it has
    /// turned out that it cannot be saved.
    pub(super) fn take(
        &mut self,
        id: Id,
        step: Step,
        writer: &mut Writer,
        driver: &Driver,
    ) -> Option<(&Launch, String)> {
        let obstacle = self.unfinished.get(&id)?.obstacle.clone();
        let step = match (step, obstacle) {
            (Step::Piece { .. } | Step::InputsEnd, Some(_)) => return None,
            (Step::Complete, Some(reason)) => Step::Failed(reason),
            (step, _) => step,
        };
        if let Step::Piece { address, length, hashes, .. } = &step
            && self.fetch(*address, *length, hashes, writer, driver).is_none()
        {
            self.unfinished.get_mut(&id)?.obstacle = Some("its data did not reach clscope".into());
            return None;
        }
        let reason = if let Step::Failed(reason) = &step { Some(reason.clone()) } else { None };
        self.backlog.push((id, step));
        Some((&self.unfinished[&id].launch, reason?))
    }

    fn fetch(
        &mut self,
        address: u64,
        length: usize,
        hashes: &[u128],
        writer: &mut Writer,
        driver: &Driver,
    ) -> Option<()> {
        // Chunks that lie side by side are fetched together: from this offset, to this place.
        let mut runs = Vec::<(usize, Range<usize>)>::new();
        for (start, &hash) in (0..length).step_by(CHUNK_BYTES).zip(hashes) {
            if writer.find(hash).is_some() || self.chunks.contains_key(&hash) {
                continue;
            }
            let place = self.fetched_length..self.fetched_length + CHUNK_BYTES.min(length - start);
            self.fetched_length = place.end;
            self.chunks.insert(hash, place.clone());
            match runs.last_mut() {
                Some((first, run)) if *first + run.len() == start => run.end = place.end,
                _ => runs.push((start, place)),
            }
        }
        self.fetched.resize(self.fetched.len().max(self.fetched_length), 0);
        let first_new = runs.first().map_or(self.fetched_length, |(_, place)| place.start);
        let fetch = |(start, place): (usize, Range<usize>)| {
            driver.fetch(address + start as u64, &mut self.fetched[place])
        };
        let fetched = runs.into_iter().try_for_each(fetch);
        if fetched.is_none() {
            self.chunks.retain(|_, place| place.start < first_new);
        }
        fetched
    }

    /// A launch whose outputs will never come stays in the file with its inputs.
    pub(super) fn end_process(&mut self, process: u32) {
        for &id in self.unfinished.keys().filter(|id| id.0 == process) {
            self.backlog.push((id, Step::Failed("the program ended before it did".into())));
        }
    }

    pub(super) fn has_work(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// Writes the steps that have been taken.
    pub(super) fn save(&mut self, writer: &mut Writer) -> Result<(), WriteError> {
        let chunks = mem::take(&mut self.chunks);
        self.fetched_length = 0;
        for (id, step) in mem::take(&mut self.backlog) {
            let Some(launch) = self.unfinished.get_mut(&id) else { continue };
            let is_last = !matches!(step, Step::Piece { .. } | Step::InputsEnd);
            match step {
                Step::Piece { memory, hashes, .. } => {
                    for hash in hashes {
                        let bytes = &self.fetched[chunks.get(&hash).cloned().unwrap_or_default()];
                        let offset = writer.add_chunk(hash, bytes)?;
                        launch.blobs[memory].0.push(offset);
                    }
                }
                Step::InputsEnd => {
                    writer.add_launch(launch.key, &launch.take_record())?;
                    launch.is_written = true;
                    self.saved += 1;
                }
                Step::Complete => {
                    writer.add_outcome(launch.key, &Outcome::After(mem::take(&mut launch.blobs)))?
                }
                Step::Failed(reason) if launch.is_written => {
                    writer.add_outcome(launch.key, &Outcome::NotSaved(reason))?
                }
                Step::Failed(reason) => {
                    let (arguments, memory, not_saved) = (Vec::new(), Vec::new(), Some(reason));
                    writer.add_launch(
                        launch.key,
                        &records::Launch { arguments, memory, not_saved, ..launch.take_record() },
                    )?;
                }
                Step::Refused if launch.is_written => {
                    writer.withdraw(launch.key)?;
                    self.saved -= 1;
                }
                Step::Refused | Step::Begin(_) => {}
            }
            if is_last {
                self.unfinished.remove(&id);
            }
        }
        Ok(())
    }

    /// Takes back the launches whose outputs there was no room for.
    pub(super) fn withdraw_unfinished(&mut self, writer: &mut Writer) -> Result<(), WriteError> {
        for launch in mem::take(&mut self.unfinished).into_values().filter(|it| it.is_written) {
            writer.withdraw(launch.key)?;
            self.saved -= 1;
        }
        Ok(())
    }
}

impl Unfinished {
    /// Its record, with the chunks so far as its inputs.
    fn take_record(&mut self) -> records::Launch {
        let [global_offset, global_size, local_size] = self.launch.sizes.clone();
        let memory = |(memory, blob): (&Memory, &mut Blob)| {
            let Memory { kind, size, access } = *memory;
            let kind = match kind {
                MemoryKind::Buffer => records::MemoryKind::Buffer,
                MemoryKind::Svm { address } => records::MemoryKind::Svm { address },
                MemoryKind::Image { image_type, order, data_type, extent } => {
                    records::MemoryKind::Image(Image { image_type, order, data_type, extent })
                }
            };
            let before = if memory.is_constant() { Blob::clone(blob) } else { mem::take(blob) };
            records::Memory { kind, size, access, before }
        };
        let argument = |argument: &Argument| match *argument {
            Argument::Value(ref bytes) => records::Argument::Value(bytes.clone()),
            Argument::Null(size) => records::Argument::Null(size),
            Argument::Memory { memory: index, offset, size } => {
                records::Argument::Memory { index, offset, size }
            }
            Argument::Sampler { is_normalized, addressing, filter } => {
                records::Argument::Sampler { is_normalized, addressing, filter }
            }
        };
        records::Launch {
            kernel: self.launch.kernel,
            place: self.place,
            global_offset,
            global_size,
            local_size,
            arguments: self.launch.arguments.iter().map(argument).collect(),
            memory: self.launch.memory.iter().zip(&mut self.blobs).map(memory).collect(),
            not_saved: None,
        }
    }
}
