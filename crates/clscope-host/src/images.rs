//! The values of `--images`.

use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// Whose images a program gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ImagesMode {
    /// The driver's own images
    Native,
    /// The driver's images, with get_image_* answered by clscope
    Queries,
    /// Images in buffers, on any device
    Software,
    /// Software images where a device has none
    Auto,
}

impl fmt::Display for ImagesMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
