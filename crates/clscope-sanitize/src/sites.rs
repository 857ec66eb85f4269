//! The places in a program of which a report can speak.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use clscope_clc::{AddressSpace, Place, Token};
use foldhash::HashMap;

/// A site's number has 28 bits, and those below this are arguments'.
const LOWEST: u32 = 1 << 10;
/// A cell has room for this much of a site's number.
const CELL_MASK: u32 = (1 << 10) - 1;

/// Names a [`Site`]. Two programs are all but sure to have different numbers.
pub type SiteId = u32;

/// An access, a barrier or a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// Where it starts.
    pub place: Place,
    /// The column after its end, if that is on its line and not inside a macro.
    pub end_column: Option<u32>,
    /// The function that it is written in.
    pub function: Option<String>,
    /// What is there.
    pub action: Action,
}

/// What happens at a [`Site`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Memory or a pixel is read.
    Read,
    /// It is written, and perhaps read first.
    Write,
    /// A barrier.
    Barrier,
    /// An asynchronous copy is started.
    Copy,
    /// `wait_group_events`.
    Wait,
    /// A variable of this name is declared.
    Variable(String, AddressSpace),
    /// A struct's array of this name is indexed.
    Field(String),
}

/// The sites of one program.
#[derive(Clone, Debug, Default)]
pub struct Sites {
    first: SiteId,
    all: Vec<Site>,
    /// The functions that each kernel may call, and itself.
    reach: HashMap<String, BTreeSet<String>>,
}

impl Sites {
    /// The numbers follow from the tokens, so that a driver's cache knows the same text again.
    pub(crate) fn for_tokens(tokens: &[Token]) -> Self {
        let mut hasher = DefaultHasher::new();
        for Token { text, place, .. } in tokens {
            (text, &place.file, place.line, place.column).hash(&mut hasher);
        }
        Self { first: LOWEST + (hasher.finish() >> 37) as u32, ..Self::default() }
    }

    pub(crate) fn add(&mut self, site: Site) -> SiteId {
        self.all.push(site);
        self.first + self.all.len() as u32 - 1
    }

    pub(crate) fn set_reach(&mut self, kernel: &str, functions: BTreeSet<String>) {
        self.reach.insert(kernel.to_owned(), functions);
    }

    /// The lowest number that a site of this program may have.
    pub fn first(&self) -> SiteId {
        self.first
    }

    /// The site with this number, if it is in this program.
    pub fn get(&self, id: SiteId) -> Option<&Site> {
        self.all.get(id.checked_sub(self.first)? as usize)
    }

    /// The one site that `kernel` can reach, whose number ends in `low_bits`, and that `fits`.
    pub fn by_low_bits(
        &self,
        kernel: &str,
        low_bits: u32,
        fits: impl Fn(&Action) -> bool,
    ) -> Option<&Site> {
        let is_reached = |site: &Site| match (self.reach.get(kernel), &site.function) {
            (Some(functions), Some(function)) => functions.contains(function),
            _ => true,
        };
        let start = (low_bits.wrapping_sub(self.first) & CELL_MASK) as usize;
        let candidates = self.all.iter().skip(start).step_by(CELL_MASK as usize + 1);
        let mut found = candidates.filter(|site| fits(&site.action) && is_reached(site));
        found.next().filter(|_| found.next().is_none())
    }
}
