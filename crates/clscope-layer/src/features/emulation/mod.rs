//! Emulates another device, for `--as` and `--set`. That takes features at both ends of the chain.
//!
//! [`Gate`] is next to the program and refuses what it may not ask, so that the calls which other
//! features make for themselves are neither refused nor counted. The rest are next to the driver,
//! so that those features take the emulated device for the real one.

mod answers;
mod arguments;
mod builds;
mod devices;
mod gate;
mod images;
mod launch;
mod memory;
mod refusal;
mod selection;

pub(super) use self::answers::Answers;
pub(super) use self::gate::Gate;
pub(super) use self::images::ImageLimits;
