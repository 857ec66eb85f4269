//! Mistakes in the order of commands, which make no call fail.

use crate::catalog::entry::entries;

entries! {
    Error "unordered-access" {
        summary: "Two commands touch the same bytes, one writes, and nothing orders them.",
        details: "clscope judges by what the program has established, and not by this run's timing. \
            Where it cannot tell which bytes a kernel touches, this is a warning or a note.",
        fix: "Put the earlier command's event in the later one's wait list, or wait between them.",
        host: "
            cl_command_queue second = clCreateCommandQueue(context, device, 0, &status);
            cl_event filled;
            clEnqueueFillBuffer(queue, buffer, &(float){1}, 4, 0, 1024, 0, NULL, &filled);
            clFlush(queue);
          - clEnqueueReadBuffer(second, buffer, CL_TRUE, 0, 1024, data, 0, NULL, NULL);
          + clEnqueueReadBuffer(second, buffer, CL_TRUE, 0, 1024, data, 1, &filled, NULL);",
    }
    Error "host-memory-in-use" {
        summary: "The host changes, frees or uses memory that a pending transfer still needs.",
        fix: "Wait for the transfer first, or make it blocking.",
        host: "
            clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1024, data, 0, NULL, NULL);
          - data[0] += 1;
            clFinish(queue);
          + data[0] += 1;",
    }
    Error "mapped-access" {
        summary: "A command uses a region that is still mapped, or the host writes through a \
            mapping for reading.",
        fix: "Unmap the region first, and map with CL_MAP_WRITE what the host will change.",
        host: "
            float *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 1024,
                                               0, NULL, NULL, &status);
            mapped[0] = 1;
          - clEnqueueTask(queue, kernel, 0, NULL, NULL);
            clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL);
          + clEnqueueTask(queue, kernel, 0, NULL, NULL);",
    }
    Warning "stalled-wait" {
        summary: "A wait has lasted for seconds, and no running kernel accounts for it.",
        details: "The finding names what holds it up: a user event that was never set, or a queue \
            that was never flushed.",
        fix: "Set the event or flush the queue before waiting.",
        host: "
            cl_event gate = clCreateUserEvent(context, &status);
          - clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1024, data, 1, &gate, NULL);
          + clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 1024, data, 1, &gate, NULL);
            clSetUserEventStatus(gate, CL_COMPLETE);
          + clFinish(queue);",
    }
}
