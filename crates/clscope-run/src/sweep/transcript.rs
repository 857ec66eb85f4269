//! What a run has printed, reduced to its wording. Numbers are left out: times and addresses differ
//! from run to run, and a wrong result is not an error message.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const MOST_LINES: usize = 20_000;
const MOST_LINE_BYTES: u64 = 1024;
/// A process that could not be killed keeps the pipe open.
const LAST_WAIT: Duration = Duration::from_secs(5);

/// The lines that differ in their wording.
#[derive(Clone, Default)]
pub(super) struct Transcript {
    /// The first line with each wording, and its rank.
    lines: HashMap<String, (usize, String)>,
}

impl Transcript {
    fn add(&mut self, bytes: &[u8]) {
        // Raw pixels have no wording.
        let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) else {
            return;
        };
        for line in text.split('\r') {
            let (wording, rank) = (wording(line), self.lines.len());
            if !wording.is_empty() && rank < MOST_LINES {
                self.lines.entry(wording).or_insert_with(|| (rank, line.trim().to_owned()));
            }
        }
    }

    /// Its lines whose wording none of `others` has, in order.
    pub(super) fn not_in(&self, others: &[&Self]) -> Vec<String> {
        let is_known = |wording| others.iter().any(|other| other.lines.contains_key(wording));
        let new = self.lines.iter().filter(|(wording, _)| !is_known(*wording));
        let mut new: Vec<_> = new.map(|(_, line)| line).collect();
        new.sort();
        new.into_iter().map(|(_, line)| line.clone()).collect()
    }

    /// The lines that both have.
    pub(super) fn common_with(&self, other: &Self) -> Self {
        let mut common = self.clone();
        common.lines.retain(|wording, _| other.lines.contains_key(wording));
        common
    }
}

fn wording(line: &str) -> String {
    let is_number = |word: &str| {
        word.contains(char::is_numeric)
            || ["nan", "inf"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    let words = line.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty() && !is_number(word)).collect::<Vec<_>>().join(" ")
}

/// Reads a run's output as it comes, in bounded memory.
pub(super) struct Listener {
    transcript: Arc<Mutex<Transcript>>,
    thread: JoinHandle<()>,
}

impl Listener {
    pub(super) fn start(output: impl Read + Send + 'static) -> Self {
        let transcript = Arc::new(Mutex::new(Transcript::default()));
        let shared = Arc::clone(&transcript);
        let thread = thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while let Ok(1..) = output.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line) {
                lock(&shared).add(&line);
                line.clear();
            }
        });
        Self { transcript, thread }
    }

    /// To be called once the run's processes have been killed.
    pub(super) fn finish(self) -> Transcript {
        let end = Instant::now() + LAST_WAIT;
        while !self.thread.is_finished() && Instant::now() < end {
            thread::sleep(Duration::from_millis(1));
        }
        std::mem::take(&mut lock(&self.transcript))
    }
}

fn lock(transcript: &Mutex<Transcript>) -> MutexGuard<'_, Transcript> {
    transcript.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::{Listener, Transcript};

    fn of(output: &'static [u8]) -> Transcript {
        Listener::start(output).finish()
    }

    #[test]
    fn only_new_words_make_a_line_new() {
        let usual = of(b"sum = 499500 at 0x7f3a in 1.5 ms\nframe 1\rframe 2\n");
        let other = of(b"sum = -nan at 0x55e0 in 12 ms\n\xff\xfeAb\nx\0y\n  no memory: -5\n7\nbye");
        assert_eq!(other.not_in(&[&usual]), ["no memory: -5", "bye"]);
        assert_eq!(usual.not_in(&[&other]), ["frame 1"]);
    }
}
