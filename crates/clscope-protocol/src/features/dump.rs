//! The messages of `--dump`.

use serde::{Deserialize, Serialize};

use crate::message::messages;
use crate::object::Id;

messages!(AnnounceBuilds, Building);

/// Turns on [`Building`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnnounceBuilds;

/// A program is about to be built or compiled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    /// The program.
    pub program: Id,
    /// The build's options.
    pub options: Vec<u8>,
}
