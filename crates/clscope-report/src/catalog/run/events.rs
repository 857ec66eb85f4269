//! Waiting for events, reading their times, and setting their status and callbacks.

use crate::catalog::entry::entries;

entries! {
    Error "failed-event" {
        summary: "A call waits for an event that has ended with an error.",
        details: "All that waits for a failed command fails too. Failing a user event is how a \
            program cancels commands.",
        fix: "Mend the command that failed first, or expect this code after cancelling.",
        host: "
            cl_event gate = clCreateUserEvent(context, &status);
          - clSetUserEventStatus(gate, -1);
          + clSetUserEventStatus(gate, CL_COMPLETE);
            clWaitForEvents(1, &gate);",
    }
    Error "profiling-disabled" {
        summary: "An event's times are asked for, but its queue does not keep any.",
        fix: "Make the queue with CL_QUEUE_PROFILING_ENABLE.",
        host: "
          - queue = clCreateCommandQueue(context, device, 0, &status);
          + queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
            cl_event read;
            cl_ulong end;
            clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1024, data, 0, NULL, &read);
            clGetEventProfilingInfo(read, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);",
    }
    Error "not-finished" {
        summary: "An event's times are asked for before its command has finished.",
        fix: "Call clWaitForEvents or clFinish first.",
        host: "
            queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
            cl_event gate = clCreateUserEvent(context, &status), done;
            cl_ulong end;
            clEnqueueMarkerWithWaitList(queue, 1, &gate, &done);
          - clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
            clSetUserEventStatus(gate, CL_COMPLETE);
            clWaitForEvents(1, &done);
          + clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);",
    }
    Error "user-event-times" {
        summary: "The times of a user event are asked for, and it has none.",
        fix: "Ask about a command's event, such as that of a marker which waits for it.",
        host: "
            queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
            cl_event gate = clCreateUserEvent(context, &status), done;
            cl_ulong end;
            clEnqueueMarkerWithWaitList(queue, 1, &gate, &done);
            clSetUserEventStatus(gate, CL_COMPLETE);
            clWaitForEvents(1, &done);
          - clGetEventProfilingInfo(gate, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
          + clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);",
    }
    Error "user-event-status" {
        summary: "An event's status is set twice, to a value that is no end, or for a command.",
        fix: "Set each user event once, to CL_COMPLETE or a negative number.",
        host: "
            cl_event gate = clCreateUserEvent(context, &status);
          - clSetUserEventStatus(gate, CL_RUNNING);
            clSetUserEventStatus(gate, CL_COMPLETE);",
    }
    Error "callback-status" {
        summary: "A callback is set for a status that cannot have one.",
        fix: "Pass CL_SUBMITTED, CL_RUNNING or CL_COMPLETE.",
        host: "
            cl_event done;
            clEnqueueMarkerWithWaitList(queue, 0, NULL, &done);
          - clSetEventCallback(done, CL_QUEUED, on_event, NULL);
          + clSetEventCallback(done, CL_COMPLETE, on_event, NULL);",
    }
    Note "untimed-commands" {
        summary: "Some commands have no time on the device, so the totals are too low.",
        details: "They failed, were not seen to end, or ran on a driver that gives no true times.",
        fix: "Call clFinish on each queue before the program exits.",
        needs: "--profile, --trace or a page",
    }
}
