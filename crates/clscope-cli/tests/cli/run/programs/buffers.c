// Mistakes in making buffers, and in moving their data.

#include "fixture.h"

static char data[8192];

static void making(void) {
    size_t most = device_size(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64, NULL, NULL);
    //~ error conflicting-flags: `flags` has both CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY
    clCreateBuffer(context, CL_MEM_READ_ONLY, 64, data, NULL);
    //~ error host-pointer-flags: `host_ptr` is given, but `flags` has neither CL_MEM_COPY_HOST_PTR
    clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 64, NULL, NULL);
    //~ error host-pointer-flags: `flags` has CL_MEM_COPY_HOST_PTR, but `host_ptr` is NULL
    clCreateBuffer(context, 0, most * 64, NULL, NULL);
    //~ error allocation-too-large: exceeds CL_DEVICE_MAX_MEM_ALLOC_SIZE, which is * | at least 64 parts
    clCreateBuffer(context, 0, (size_t)-4096, NULL, NULL);
    //~ error allocation-too-large: as a signed number the size is -4096
    clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 24);
    //~ error svm-alignment: `alignment` is 24
    cl_mem none = clCreateBuffer(context, 0, 0, NULL, NULL);
    //~ error empty-buffer: `size` is 0
    clEnqueueReadBuffer(queue, none, CL_TRUE, 0, 4, data, NO_EVENTS);
    //~ error null-handle: `buffer` is NULL | earlier, clCreateBuffer at *buffers.c:21 in making
    //~ failed with CL_INVALID_BUFFER_SIZE (-61)
}

static cl_mem cut(cl_mem buffer, cl_mem_flags flags, size_t origin, size_t size) {
    cl_buffer_region region = {origin, size};
    return clCreateSubBuffer(buffer, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    //~ error out-of-bounds: origin 4096 plus size 8192 runs past the end of buffer#1, which has 8192
    //~ error misaligned-sub-buffer: origin 4 is not a multiple of * bytes | start it at 0
    //~ error flags-beyond-parent: `flags` has CL_MEM_WRITE_ONLY, but buffer#1 has CL_MEM_READ_ONLY
    //~ error nested-sub-buffer: buffer#2 is itself a sub-buffer | cut it from buffer#1, with 4096
}

static void sub_buffers(void) {
    cl_mem whole = make_buffer(CL_MEM_READ_ONLY, 8192);
    cl_mem half = cut(whole, 0, 4096, 4096);
    cut(whole, 0, 4096, 8192);
    cut(whole, 0, 4, 64);
    cut(whole, CL_MEM_WRITE_ONLY, 0, 64);
    cut(half, 0, 0, 64);
    OK(clReleaseMemObject(half));
    OK(clReleaseMemObject(whole));
}

static void transfers(cl_mem buffer) {
    const size_t *zero = SIZES(0, 0, 0);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 1000, 100, data, NO_EVENTS);
    //~ error out-of-bounds: offset 1000 plus size 100 runs past the end of buffer#3, which has 1024
    //~ bytes | use a size of at most 24, or a buffer of 1100 bytes
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 4, NULL, NO_EVENTS);
    //~ error null-pointer: `ptr` is NULL
    clEnqueueCopyBuffer(queue, buffer, buffer, 0, 2048, 16, NO_EVENTS);
    //~ error out-of-bounds: dst_offset 2048 plus size 16 * | keep the dst_offset below 1024
    clEnqueueCopyBuffer(queue, buffer, buffer, 0, 8, 16, NO_EVENTS);
    //~ error copy-overlap: the 16 bytes at 0 overlap those at 8, both in buffer#3
    clEnqueueFillBuffer(queue, buffer, data, 3, 0, 12, NO_EVENTS);
    //~ error fill-pattern: `pattern_size` is 3
    clEnqueueFillBuffer(queue, buffer, data, 8, 0, 12, NO_EVENTS);
    //~ error fill-pattern: `size` 12 is not a multiple of `pattern_size` 8
    const size_t *region = SIZES(64, 17, 1);
    clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero, zero, region, 0, 0, 0, 0, data, NO_EVENTS);
    //~ [Pocl] error out-of-bounds: offset 0 plus size 1088 * | that is region [64, 17, 1] at [0, 0, 0]
    //~ [Intel] warning out-of-bounds: offset 0 plus size 1088 * | other drivers will refuse it
    region = SIZES(64, 2, 1);
    clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero, zero, region, 16, 0, 0, 0, data, NO_EVENTS);
    //~ error pitch: `buffer_row_pitch` is 16, but a row has 64 bytes
    region = SIZES(64, 2, 0);
    clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero, zero, region, 0, 0, 0, 0, data, NO_EVENTS);
    //~ error empty-region: `region[2]` is 0
}

static void mappings(cl_mem buffer) {
    char *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 64, NO_EVENTS, NULL);
    clEnqueueUnmapMemObject(queue, buffer, data, NO_EVENTS);
    //~ error not-mapped: is no mapping of buffer#3, which is mapped at 0x
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS));

    clEnqueueMigrateMemObjects(queue, 1, &buffer, 1 << 12, NO_EVENTS);
    //~ error unknown-flags: `flags` has the bits 0x1000, which no cl_mem_migration_flags has

    cl_mem closed = make_buffer(CL_MEM_HOST_WRITE_ONLY, 64);
    clEnqueueReadBuffer(queue, closed, CL_TRUE, 0, 64, data, NO_EVENTS);
    //~ error host-access: buffer#4 has CL_MEM_HOST_WRITE_ONLY, so the host may not read it
    OK(clReleaseMemObject(closed));
}

static void two_contexts(void) {
    cl_context other = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_mem buffer = clCreateBuffer(other, 0, 64, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 64, data, NO_EVENTS);
    //~ error mixed-contexts: `command_queue` is queue#1 of context#1, but `buffer` is buffer#5 of
    //~ context#2 | context#1 came from * in set_up | context#2 came from * in two_contexts
    OK(clReleaseMemObject(buffer));
    OK(clReleaseContext(other));
}

int main(void) {
    set_up();
    making();
    sub_buffers();
    cl_mem buffer = make_buffer(0, 1024);
    transfers(buffer);
    mappings(buffer);
    two_contexts();
    OK(clReleaseMemObject(buffer));
    tear_down();
    return 0;
}
