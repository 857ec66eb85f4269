//! The settings and messages of each feature.

pub mod capture;
pub mod checks;
pub mod driver_messages;
pub mod dump;
pub mod emulation;
pub mod guard;
pub mod images;
pub mod injection;
pub mod ordering;
pub mod programs;
pub mod sanitize;
pub mod timing;
