//! Numbers the places that make calls. Stacks with the same frames of the user's are one place.

use std::ops::Index;
use std::rc::Rc;

use clscope_report::stack::own_frames;
use foldhash::HashMap;

use crate::symbols::{Frames, Location, Stack, Symbols};

/// Beyond so many places, further ones are told apart only by their first frame.
const MOST_SITES: usize = 4096;
const MOST_STACKS: usize = 1 << 14;

/// They are in the order of their first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct CallSite(usize);

#[derive(Default)]
pub(super) struct CallSites {
    frames: Vec<Frames>,
    by_stack: HashMap<Stack, CallSite>,
    by_frames: HashMap<Vec<Location>, CallSite>,
}

impl CallSites {
    pub(super) fn of(&mut self, stack: &Stack, symbols: &Symbols) -> CallSite {
        if let Some(&known) = self.by_stack.get(stack) {
            return known;
        }
        let mut frames = symbols.frames(stack);
        let key = |frames: &Frames| Vec::from_iter(own_frames(&frames.outer).into_iter().cloned());
        if self.frames.len() >= MOST_SITES && !self.by_frames.contains_key(&key(&frames)) {
            frames.outer.truncate(1);
        }
        let site = *self.by_frames.entry(key(&frames)).or_insert_with(|| {
            self.frames.push(frames);
            CallSite(self.frames.len() - 1)
        });
        if self.by_stack.len() == MOST_STACKS {
            self.by_stack.clear();
        }
        self.by_stack.insert(Rc::clone(stack), site);
        site
    }
}

impl Index<CallSite> for CallSites {
    type Output = Frames;

    fn index(&self, CallSite(number): CallSite) -> &Frames {
        &self.frames[number]
    }
}
