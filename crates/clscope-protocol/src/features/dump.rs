//! The messages of `--dump`.

use serde::{Deserialize, Serialize};

use crate::message::messages;
use crate::object::Id;

messages!(AnnounceBuilds, Building, HeaderNames, LoadedBinaries);

/// Turns on the other messages here.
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

/// Attached to `clCompileProgram`: the name of each header.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeaderNames(pub Vec<Vec<u8>>);

/// Attached to `clCreateProgramWithBinary`: each device's binary.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadedBinaries(pub Vec<Vec<u8>>);
