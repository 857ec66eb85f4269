//! Recording commands in a command buffer, and running it.

use crate::catalog::entry::entries;

entries! {
    Error "command-buffer-state" {
        summary: "A command buffer is changed after it was finalized, or enqueued before that.",
        fix: "Record all commands, call clFinalizeCommandBufferKHR once, and then enqueue it.",
    }
    Error "command-buffer-queue" {
        summary: "The queues of a call do not suit its command buffer.",
        details: "A command buffer is made for certain queues. Others may take their place only if \
            they are as many, on the same devices and with properties that suit. Several queues \
            need cl_khr_command_buffer_multi_device.",
        fix: "Pass NULL for the queue when recording, and no queues when enqueueing.",
    }
    Error "unknown-sync-point" {
        summary: "A recorded command waits for a sync point that its command buffer has not given.",
        fix: "Wait only for what an earlier command of that command buffer has stored in \
            `sync_point`.",
    }
    Error "mutable-handle" {
        summary: "A handle is asked for to a recorded command that cannot be changed later.",
        details: "Only a kernel's command can, and only with cl_khr_command_buffer_mutable_dispatch.",
        fix: "Pass NULL for `mutable_handle`.",
    }
}
