//! What the supervisor wants of every process.

use std::ffi::OsString;

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::message::{Envelope, Message};

/// The settings of a run. The default is only to forward calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The loader to use where a program does not bring its own.
    pub loader: Option<OsString>,
    /// Use that loader even where it does.
    pub loader_is_forced: bool,
    /// The interest in each function, by its number.
    pub interests: Vec<Interest>,
    /// Which records have a stack.
    pub stacks: Stacks,
    /// Measure how long each call takes.
    pub times_calls: bool,
    /// The clock for those times, and for the order of records.
    pub clock: Clock,
    /// How many counters all processes share.
    pub shared_counters: usize,
    /// The settings of each feature that is on.
    pub features: Vec<Envelope<'static>>,
}

impl Settings {
    /// How much the supervisor hears of a function.
    pub fn interest(&self, function: Function) -> Interest {
        self.interests.get(function as usize).copied().unwrap_or_default()
    }

    /// Whether each call of a function has its stack taken.
    pub fn takes_stack(&self, function: Function) -> bool {
        let is_action = || {
            let only_counts = function.is_retain() || function.is_release();
            let is_frequent = function.sets_argument() || function == Function::Flush;
            !(only_counts || is_frequent || function.name().starts_with("clGet"))
        };
        self.interest(function) >= Interest::Recorded
            && match self.stacks {
                Stacks::Builds => function.is_build(),
                Stacks::Actions => is_action(),
                Stacks::All => true,
            }
    }

    /// Turns on the feature whose settings these are.
    pub fn enable(&mut self, feature: &impl Message) {
        self.features.push(Envelope::new(feature));
    }

    /// A feature's settings, if it is on.
    pub fn feature<M: Message>(&self) -> Option<M> {
        self.features.iter().find_map(Envelope::read)
    }
}

/// How much the supervisor hears of a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Interest {
    /// Only the ring's counters.
    #[default]
    Counted,
    /// A record in the ring, which need have no parts: who called, when, and with what result.
    Stamped,
    /// A record in the ring.
    Recorded,
    /// A record for which the thread stops, so that the supervisor can
    /// ask the driver before the program goes on.
    Awaited,
}

/// Which records have a whole stack, and not only their caller. One that is awaited always has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stacks {
    /// Those of builds.
    #[default]
    Builds,
    /// Also those that make an object, enqueue or wait, or give up the last reference to an object
    /// other than an event.
    Actions,
    /// All.
    All,
}
