//! What each form of a trace file implements.

use crate::timeline::{Slice, Track};

pub(super) const MEMORY_TRACK: &str = "Device memory";

/// Appends the parts of a trace to a buffer.
pub(super) trait Encoder {
    fn begin(&mut self, out: &mut Vec<u8>);
    fn track(&mut self, out: &mut Vec<u8>, track: Track, name: &str);
    fn slice(&mut self, out: &mut Vec<u8>, slice: &Slice);
    fn memory(&mut self, out: &mut Vec<u8>, track: Track, time: u64, bytes: u64);
    fn end(&mut self, _out: &mut Vec<u8>) {}
}
