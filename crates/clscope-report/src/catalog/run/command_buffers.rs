//! Recording commands in a command buffer, and running it.

use crate::catalog::entry::entries;

entries! {
    Error "command-buffer-state" {
        summary: "A command buffer is changed after it was finalized, or enqueued before that.",
        fix: "Record all commands, call clFinalizeCommandBufferKHR once, and then enqueue it.",
        host: "
            cl_command_buffer_khr commands = clCreateCommandBufferKHR(1, &queue, NULL, &status);
          + clFinalizeCommandBufferKHR(commands);
            clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, NULL);",
    }
    Error "command-buffer-queue" {
        summary: "The queues of a call do not suit its command buffer.",
        details: "A command buffer is made for certain queues. Others may take their place only if \
            they are as many, on the same devices and with properties that suit. Several queues \
            need cl_khr_command_buffer_multi_device.",
        fix: "Pass NULL for the queue when recording, and no queues when enqueueing.",
        host: "
            cl_command_buffer_khr commands = clCreateCommandBufferKHR(1, &queue, NULL, &status);
            clFinalizeCommandBufferKHR(commands);
          - cl_command_queue both[] = {queue, clCreateCommandQueue(context, device, 0, NULL)};
          - clEnqueueCommandBufferKHR(2, both, commands, 0, NULL, NULL);
          + clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, NULL);",
    }
    Error "unknown-sync-point" {
        summary: "A recorded command waits for a sync point that its command buffer has not given.",
        fix: "Wait only for what an earlier command of that command buffer has stored in \
            `sync_point`.",
        host: "
            cl_command_buffer_khr commands = clCreateCommandBufferKHR(1, &queue, NULL, &status);
            size_t global = 256;
            cl_sync_point_khr first = -1;
            clCommandNDRangeKernelKHR(commands, NULL, NULL, kernel, 1, NULL, &global, NULL,
          -                           0, NULL, NULL, NULL);
          +                           0, NULL, &first, NULL);
            clCommandNDRangeKernelKHR(commands, NULL, NULL, kernel, 1, NULL, &global, NULL,
                                      1, &first, NULL, NULL);",
    }
    Error "mutable-handle" {
        summary: "A handle is asked for to a recorded command that cannot be changed later.",
        details: "Only a kernel's command can, and only with cl_khr_command_buffer_mutable_dispatch.",
        fix: "Pass NULL for `mutable_handle`.",
    }
}
