//! Mistakes in the order of commands, which make no call fail.

use crate::catalog::entry::entries;

entries! {
    Error "unordered-access" {
        summary: "Two commands touch the same bytes, one writes, and nothing orders them.",
        details: "clscope judges by what the program has established, and not by this run's timing. \
            Where it cannot tell what a kernel writes, this is a warning.",
        fix: "Put the earlier command's event in the later one's wait list, or wait between them.",
    }
    Error "host-memory-in-use" {
        summary: "The host changes, frees or uses memory that a pending transfer still needs.",
        fix: "Wait for the transfer first, or make it blocking.",
    }
    Error "mapped-access" {
        summary: "A command uses a region that is still mapped, or the host writes through a \
            mapping for reading.",
        fix: "Unmap the region first, and map with CL_MAP_WRITE what the host will change.",
    }
    Warning "stalled-wait" {
        summary: "A wait has lasted for seconds, and no running kernel accounts for it.",
        details: "The finding names what holds it up: a user event that was never set, or a queue \
            that was never flushed.",
        fix: "Set the event or flush the queue before waiting.",
    }
}
