// A loader layer that refuses every rectangle. Its clock ticks once with each clEnqueueWriteBuffer.

#include "layer.h"

enum { MOST_WRITES = 256 };

static cl_event writes[MOST_WRITES];
static cl_ulong write_count;

static cl_int refuse(void) {
    return CL_INVALID_VALUE;
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, const void *host, cl_uint count, const cl_event *waits,
                           cl_event *event) {
    cl_int status =
        below.clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, count, waits, event);
    if (status == CL_SUCCESS && event != NULL && write_count < MOST_WRITES) {
        writes[write_count++] = *event;
    }
    return status;
}

static cl_int time_of(cl_event event, cl_profiling_info name, size_t size, void *value,
                      size_t *size_ret) {
    for (cl_ulong time = write_count; time > 0; time--) {
        if (writes[time - 1] == event && size >= sizeof time) {
            memcpy(value, &time, sizeof time);
            return CL_SUCCESS;
        }
    }
    return below.clGetEventProfilingInfo(event, name, size, value, size_ret);
}

static void amend(void) {
    table.clEnqueueReadBufferRect = (void *)refuse;
    table.clEnqueueWriteBufferRect = (void *)refuse;
    table.clEnqueueCopyBufferRect = (void *)refuse;
    table.clEnqueueWriteBuffer = write_buffer;
    table.clGetEventProfilingInfo = time_of;
}
