// What the programs about the order of commands share: a second queue, and some kernels.

#include "fixture.h"

#include <stdatomic.h>
#include <unistd.h>

enum { COUNT = 256, BYTES = COUNT * sizeof(int), HALF = BYTES / 2 };

static cl_command_queue other;
static cl_program program;
static cl_kernel copy, add, ignore;
static int zeros[COUNT], results[COUNT];

// No `from` is const.
static const char *const kernels =
    "void put(global int *to, int value) { to[get_global_id(0)] = value; }\n"
    "kernel void copy(global int *from, global int *to) { put(to, from[get_global_id(0)]); }\n"
    "kernel void add(global int *from, global int *to) { to[get_global_id(0)] += from[0]; }\n"
    "kernel void ignore(global int *from, global int *to) { put(to, 1); }\n"
    "kernel void spin(volatile global int *from, global int *to) { while (*from == 0) ++*to; }\n";

static inline void set_up_kernels(cl_command_queue_properties properties) {
    other = clCreateCommandQueue(context, device, properties, &status);
    OK(status);
    program = build(kernels);
    copy = make_kernel(program, "copy");
    add = make_kernel(program, "add");
    ignore = make_kernel(program, "ignore");
}

// The marker is for rusticl 22, whose clFinish does not wait for commands that have been flushed.
static inline void finish(cl_command_queue on) {
    OK(clEnqueueMarkerWithWaitList(on, NO_EVENTS));
    OK(clFinish(on));
}

static inline void finish_both(void) {
    OK(clFlush(other));
    finish(queue);
    finish(other);
}

static inline void tear_down_kernels(void) {
    finish_both();
    OK(clReleaseKernel(copy) | clReleaseKernel(add) | clReleaseKernel(ignore));
    OK(clReleaseProgram(program));
    OK(clReleaseCommandQueue(other));
    tear_down();
}

static inline cl_mem make_zeros(void) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, zeros, &status);
    OK(status);
    return buffer;
}

static inline cl_mem make_part(cl_mem buffer, size_t start, size_t size) {
    cl_buffer_region region = {start, size};
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    OK(status);
    return part;
}

static inline cl_event make_user_event(void) {
    cl_event event = clCreateUserEvent(context, &status);
    OK(status);
    return event;
}

static inline cl_kernel with(cl_kernel kernel, cl_mem from, cl_mem to) {
    OK(clSetKernelArg(kernel, 0, sizeof from, &from));
    OK(clSetKernelArg(kernel, 1, sizeof to, &to));
    return kernel;
}

// These are macros so that a finding has the line that uses them. Each ends with a call's events.
#define LAUNCH(on, kernel, ...) \
    OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, SIZES(COUNT), NULL, __VA_ARGS__))
#define WRITE(on, buffer, offset, size, from, ...) \
    OK(clEnqueueWriteBuffer(on, buffer, CL_FALSE, offset, size, from, __VA_ARGS__))
#define READ(on, buffer, offset, size, to, ...) \
    OK(clEnqueueReadBuffer(on, buffer, CL_FALSE, offset, size, to, __VA_ARGS__))
// Four rows of 16 bytes, from this column on, of a buffer that has rows of 64.
#define WRITE_COLUMNS(on, buffer, column, from)                                                   \
    OK(clEnqueueWriteBufferRect(on, buffer, CL_FALSE, SIZES(column, 0, 0), SIZES(0, 0, 0),        \
                                SIZES(16, 4, 1), 64, 0, 64, 0, from, NO_EVENTS))

static inline void *map(cl_mem buffer, cl_map_flags flags, size_t offset, size_t size) {
    void *at = clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, NO_EVENTS, &status);
    OK(status);
    return at;
}

static inline void unmap(cl_mem buffer, void *pointer) {
    OK(clEnqueueUnmapMemObject(queue, buffer, pointer, NO_EVENTS));
    finish_both();
}
