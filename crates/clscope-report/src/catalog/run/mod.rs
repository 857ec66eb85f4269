//! The findings of `clscope run`, by area.

mod advice;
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

pub(super) const AREAS: [&[Entry]; 15] = [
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
    advice::ENTRIES,
    injection::ENTRIES,
    processes::ENTRIES,
];
