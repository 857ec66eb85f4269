//! Reads the rings of all threads, and merges their records by time.

use clscope_protocol::Clock;
use clscope_protocol::{MappedRing, Record};

pub(crate) struct Rings {
    clock: Clock,
    readers: Vec<Reader>,
}

struct Reader {
    process: u32,
    ring: MappedRing,
    /// Taken out of the ring, and from `position` on not yet handed over.
    words: Vec<u64>,
    position: usize,
}

impl Reader {
    fn next_time(&self) -> Option<u64> {
        Record::peek(&self.words[self.position..]).map(|(_, time)| time)
    }

    /// Returns how many words came.
    fn refill(&mut self) -> usize {
        // What cannot be framed has been overwritten by the program, and is lost.
        let spent = if self.next_time().is_some() { self.position } else { self.words.len() };
        self.words.drain(..spent);
        self.position = 0;
        let before = self.words.len();
        self.ring.drain_into(&mut self.words);
        self.words.len() - before
    }

    fn hand_over(&mut self, until: u64, visit: &mut impl FnMut(u32, Record)) {
        while let Some((length, time)) = Record::peek(&self.words[self.position..])
            && time <= until
        {
            if let Some(record) = Record::decode(&self.words[self.position..][..length]) {
                visit(self.process, record);
            }
            self.position += length;
        }
    }
}

impl Rings {
    pub(crate) fn new(clock: Clock) -> Self {
        Self { clock, readers: Vec::new() }
    }

    pub(crate) fn add(&mut self, process: u32, ring: MappedRing) {
        self.readers.push(Reader { process, ring, words: Vec::new(), position: 0 });
    }

    /// Takes out the rings of a process that has ended, and whose records have been read.
    pub(crate) fn remove(&mut self, process: u32) -> Vec<MappedRing> {
        let removed = self.readers.extract_if(.., |reader| reader.process == process);
        removed.map(|reader| reader.ring).collect()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &MappedRing> {
        self.readers.iter().map(|reader| &reader.ring)
    }

    /// Empties the rings, and keeps their records for the next [`Rings::read`].
    pub(crate) fn make_room(&mut self) {
        for reader in &mut self.readers {
            reader.refill();
        }
    }

    /// Hands over every record up to now, with its process. Returns how many words were waiting.
    ///
    /// A call is in its ring before it returns. So if a record is stamped before the rings are
    /// read, then every call that could have led to it is read too. Later ones wait a turn.
    pub(crate) fn read(&mut self, mut visit: impl FnMut(u32, Record)) -> usize {
        let held_back = self.readers.iter().filter_map(Reader::next_time);
        let horizon = held_back.fold(self.clock.now(), u64::max);
        let arrived = self.readers.iter_mut().map(Reader::refill).sum();
        while let Some((first, until)) = self.earliest(horizon) {
            self.readers[first].hand_over(until, &mut visit);
        }
        arrived
    }

    /// The reader whose turn it is, and the time at which another's turn comes.
    fn earliest(&self, horizon: u64) -> Option<(usize, u64)> {
        let times = self.readers.iter().enumerate();
        let times = times.filter_map(|(index, reader)| Some((reader.next_time()?, index)));
        let (_, first) = times.clone().min().filter(|&(time, _)| time <= horizon)?;
        let others = times.filter(|&(_, index)| index != first).map(|(time, _)| time);
        Some((first, others.fold(horizon, u64::min)))
    }
}

#[cfg(test)]
mod tests {
    use clscope_protocol::Clock;
    use clscope_protocol::events::UnwatchedFunction;
    use clscope_protocol::{MappedRing, Record, RecordWriter, ThreadRing};

    use super::Rings;

    fn add_ring(rings: &mut Rings, times: &[u64]) {
        let file = tempfile::tempfile().unwrap();
        file.set_len(ThreadRing::BYTES as u64).unwrap();
        let ring = MappedRing::new(&file).unwrap();
        for time in times {
            let event = UnwatchedFunction(time.to_string());
            assert!(ring.push(RecordWriter::default().event(*time, &event)));
        }
        rings.add(0, ring);
    }

    fn read(rings: &mut Rings) -> Vec<u64> {
        let mut times = Vec::new();
        rings.read(|_, record| match record {
            Record::Event(event) => {
                times.push(event.read::<UnwatchedFunction>().unwrap().0.parse().unwrap())
            }
            other => panic!("{other:?}"),
        });
        times
    }

    #[test]
    fn records_of_all_lanes_come_in_order_of_time() {
        let mut rings = Rings::new(Clock::Monotonic);
        for times in [&[1, 5, 6][..], &[2, 3, 7], &[], &[4, 4, 8]] {
            add_ring(&mut rings, times);
        }
        assert_eq!(read(&mut rings), [1, 2, 3, 4, 4, 5, 6, 7, 8]);
    }

    #[test]
    fn records_that_were_moved_to_make_room_keep_their_turn() {
        let mut rings = Rings::new(Clock::Monotonic);
        add_ring(&mut rings, &[1, 4]);
        rings.make_room();
        add_ring(&mut rings, &[2, 3, 5]);
        assert_eq!(read(&mut rings), [1, 2, 3, 4, 5]);
    }

    #[test]
    fn a_record_from_the_future_waits_one_turn_only() {
        let mut rings = Rings::new(Clock::Monotonic);
        add_ring(&mut rings, &[1, u64::MAX, 2]);
        assert_eq!(read(&mut rings), [1]);
        assert_eq!(read(&mut rings), [u64::MAX, 2]);
    }
}
