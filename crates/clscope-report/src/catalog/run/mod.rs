//! The findings of `clscope run`, by area.

mod any_call;
mod command_buffers;
mod events;
mod handles;
mod images;
mod injection;
mod kernels;
mod launches;
mod memory;
mod ordering;
mod platforms;
mod processes;
mod programs;
mod transfers;

use super::Entry;

pub(super) const AREAS: [&[Entry]; 14] = [
    any_call::ENTRIES,
    handles::ENTRIES,
    platforms::ENTRIES,
    memory::ENTRIES,
    transfers::ENTRIES,
    images::ENTRIES,
    programs::ENTRIES,
    launches::ENTRIES,
    events::ENTRIES,
    command_buffers::ENTRIES,
    ordering::ENTRIES,
    kernels::ENTRIES,
    injection::ENTRIES,
    processes::ENTRIES,
];
