//! Turns an interpreter's frame into one word of a stack. Its names are looked up only once.

use clscope_protocol::MOST_FRAMES;
use clscope_protocol::events::ScriptFrame;
use foldhash::HashMap;

/// A program may compile new code without end.
const MOST_KNOWN: usize = 1 << 14;

/// What an interpreter can tell about a frame at no cost, and what differs between any two places.
pub(super) type FrameKey = (u64, u64, u64, u64);

/// The word of each frame that a thread has met. One that is not worth showing has none.
#[derive(Default)]
pub(super) struct KnownFrames(HashMap<FrameKey, Option<u64>>);

/// Collects the script frames of one stack.
pub(super) struct Sink<'a> {
    pub(super) known: &'a mut KnownFrames,
    pub(super) announce: &'a dyn Fn(&ScriptFrame),
    pub(super) words: &'a mut Vec<u64>,
}

impl Sink<'_> {
    pub(super) fn is_full(&self) -> bool {
        self.words.len() >= MOST_FRAMES
    }

    /// Adds the next frame outwards.
    #[inline]
    pub(super) fn add(&mut self, key: FrameKey, describe: impl FnOnce() -> Option<ScriptFrame>) {
        let word = match self.known.0.get(&key) {
            Some(&word) => word,
            None => self.learn(key, describe()),
        };
        if !self.is_full() {
            self.words.extend(word);
        }
    }

    /// Adds these frames only if all have been met before, and returns whether they have.
    #[inline]
    pub(super) fn add_known(&mut self, keys: impl Iterator<Item = FrameKey>) -> bool {
        let before = self.words.len();
        for key in keys {
            let Some(&word) = self.known.0.get(&key) else {
                self.words.truncate(before);
                return false;
            };
            self.words.extend(word);
        }
        self.words.truncate(MOST_FRAMES);
        true
    }

    #[cold]
    fn learn(&mut self, key: FrameKey, frame: Option<ScriptFrame>) -> Option<u64> {
        if self.known.0.len() == MOST_KNOWN {
            self.known.0.clear();
        }
        let word = frame.inspect(self.announce).map(|frame| frame.word());
        self.known.0.insert(key, word);
        word
    }
}
