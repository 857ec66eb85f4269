// Calls that are at the limit of what the specification allows, each followed by twins beyond it.
// Those are made only under `lenient_layer.c`.

#include "fixture.h"

#define WRONG(call) (getenv("OPENCL_LAYERS") != NULL ? (void)(call) : (void)0)
#define DROP(memory) OK(clReleaseMemObject(memory))

static char data[8192];
static const size_t ZERO[] = {0, 0, 0};

static cl_mem filled_buffer(cl_mem_flags flags, size_t size) {
    return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, size, data, NULL);
}

static void buffers(void) {
    DROP(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, 2 << 20, NULL, NULL));
    WRONG(DROP(clCreateBuffer(context, 0, (size_t)64 << 40, NULL, NULL)));
    //~ warning allocation-too-large: (64 TiB) exceeds CL_DEVICE_MAX_MEM_ALLOC_SIZE | other drivers
    //~ will refuse it: the specification's answer is CL_INVALID_BUFFER_SIZE
    WRONG(DROP(clCreateBuffer(context, 0, 0, NULL, NULL)));
    //~ warning empty-buffer: `size` is 0
    WRONG(DROP(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64, NULL, NULL)));
    //~ warning conflicting-flags: has both CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY
    DROP(filled_buffer(CL_MEM_ALLOC_HOST_PTR, 64));
    WRONG(DROP(clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, 64, data, NULL)));
    //~ warning host-pointer-flags: `host_ptr` is given | answer is CL_INVALID_HOST_PTR
}

#define CUT(buffer, flags, ...) \
    clCreateSubBuffer(buffer, flags, CL_BUFFER_CREATE_TYPE_REGION, SIZES(__VA_ARGS__), NULL)

static void sub_buffers(void) {
    cl_mem whole = filled_buffer(CL_MEM_READ_ONLY, 8192);
    cl_mem half = CUT(whole, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 4096, 4096);
    WRONG(DROP(CUT(whole, 0, 4096, 4097)));
    //~ warning out-of-bounds: origin 4096 plus size 4097 runs past the end
    WRONG(DROP(CUT(whole, 0, 4, 64)));
    //~ warning misaligned-sub-buffer: origin 4 is not a multiple of
    WRONG(DROP(CUT(whole, CL_MEM_READ_WRITE, 0, 64)));
    //~ warning flags-beyond-parent: `flags` has CL_MEM_READ_WRITE, but * has CL_MEM_READ_ONLY
    WRONG(DROP(CUT(half, 0, 0, 64)));
    //~ warning nested-sub-buffer: is itself a sub-buffer
    DROP(half);
    DROP(whole);
}

static void transfers(cl_mem buffer) {
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 1000, 24, data, NO_EVENTS));
    WRONG(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 1000, 25, data, NO_EVENTS));
    //~ warning out-of-bounds: offset 1000 plus size 25 runs past the end
    WRONG(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 0, data, NO_EVENTS));
    //~ note empty-transfer: `size` is 0 | some drivers refuse it
    OK(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 16, 16, NO_EVENTS));
    WRONG(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 15, 16, NO_EVENTS));
    //~ warning copy-overlap: the 16 bytes at 0 overlap those at 15 | answer is CL_MEM_COPY_OVERLAP
    OK(clEnqueueFillBuffer(queue, buffer, data, 128, 128, 128, NO_EVENTS));
    WRONG(clEnqueueFillBuffer(queue, buffer, data, 12, 0, 24, NO_EVENTS));
    //~ warning fill-pattern: `pattern_size` is 12
    WRONG(clEnqueueFillBuffer(queue, buffer, data, 8, 4, 8, NO_EVENTS));
    //~ warning fill-pattern: `offset` 4 is not a multiple of `pattern_size` 8
}

#define READ_RECTANGLE(origin, region, row_pitch) \
    clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, ZERO, region, row_pitch, 0, 0, 0, data, \
                            NO_EVENTS)

static void rectangles(cl_mem buffer) {
    OK(READ_RECTANGLE(SIZES(32, 8, 0), SIZES(32, 8, 1), 64));
    WRONG(READ_RECTANGLE(SIZES(33, 8, 0), SIZES(32, 8, 1), 64));
    //~ warning out-of-bounds: that is region [32, 8, 1] at [33, 8, 0]
    WRONG(READ_RECTANGLE(ZERO, SIZES(32, 8, 1), 31));
    //~ warning pitch: `buffer_row_pitch` is 31, but a row has 32 bytes
    WRONG(READ_RECTANGLE(ZERO, SIZES(32, 8, 0), 64));
    //~ warning empty-region: `region[2]` is 0
}

static void map(cl_mem buffer, cl_map_flags flags, size_t size) {
    void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 0, size, NO_EVENTS, &status);
    //~ warning host-access: has CL_MEM_HOST_WRITE_ONLY, so the host may not read it
    //~ warning conflicting-flags: `map_flags` is
    //~ warning empty-transfer: `size` is 0 | other drivers will refuse it
    OK(status);
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS));
    OK(clFinish(queue));
}

static void host_access(void) {
    cl_mem inbox = filled_buffer(CL_MEM_HOST_WRITE_ONLY, 64);
    OK(clEnqueueWriteBuffer(queue, inbox, CL_TRUE, 0, 64, data, NO_EVENTS));
    WRONG(clEnqueueReadBuffer(queue, inbox, CL_TRUE, 0, 64, data, NO_EVENTS));
    //~ warning host-access: the host may not read it | answer is CL_INVALID_OPERATION
    map(inbox, CL_MAP_WRITE_INVALIDATE_REGION, 64);
    WRONG(map(inbox, CL_MAP_READ, 64));
    WRONG(map(inbox, CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION, 64));
    WRONG(map(inbox, CL_MAP_WRITE, 0));
    DROP(inbox);
}

static cl_mem filled_image(cl_channel_type type) {
    const cl_image_format format = {CL_RGBA, type};
    return clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 16, 16, 0, data, NULL);
}

static void images(cl_mem buffer) {
    const cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8}, rare = {CL_Rx, CL_FLOAT};
    const size_t most = device_size(CL_DEVICE_IMAGE2D_MAX_WIDTH), *all = SIZES(16, 16, 1);
    DROP(clCreateImage2D(context, 0, &rgba, most, 1, 0, NULL, NULL));
    WRONG(DROP(clCreateImage2D(context, 0, &rgba, most + 1, 1, 0, NULL, NULL)));
    //~ warning image-size: exceeds CL_DEVICE_IMAGE2D_MAX_WIDTH
    WRONG(DROP(clCreateImage2D(context, 0, &rare, 1, 1, 0, NULL, NULL)));
    //~ warning unsupported-format: the context has no format CL_Rx

    cl_mem image = filled_image(CL_UNORM_INT8), floats = filled_image(CL_FLOAT);
    OK(clEnqueueReadImage(queue, image, CL_TRUE, ZERO, all, 64, 0, data, NO_EVENTS));
    WRONG(clEnqueueReadImage(queue, image, CL_TRUE, ZERO, all, 16, 0, data, NO_EVENTS));
    //~ warning pitch: `row_pitch` is 16, but a row has 64 bytes
    WRONG(clEnqueueReadImage(queue, image, CL_TRUE, SIZES(0, 1, 0), all, 0, 0, data, NO_EVENTS));
    //~ warning out-of-bounds: `origin[1]` 1 plus `region[1]` 16 exceeds the height
    WRONG(clEnqueueReadImage(queue, buffer, CL_TRUE, ZERO, all, 0, 0, data, NO_EVENTS));
    //~ warning wrong-handle: not an image
    OK(clEnqueueCopyImageToBuffer(queue, image, buffer, ZERO, all, 0, NO_EVENTS));
    WRONG(clEnqueueCopyImageToBuffer(queue, image, buffer, ZERO, all, 4, NO_EVENTS));
    //~ warning out-of-bounds: dst_offset 4 plus size 1024 runs past the end
    OK(clEnqueueCopyImage(queue, image, image, ZERO, SIZES(8, 0, 0), SIZES(8, 8, 1), NO_EVENTS));
    WRONG(clEnqueueCopyImage(queue, image, image, ZERO, SIZES(7, 0, 0), SIZES(8, 8, 1), NO_EVENTS));
    //~ warning copy-overlap: overlaps that at [7, 0, 0]
    WRONG(clEnqueueCopyImage(queue, image, floats, ZERO, ZERO, all, NO_EVENTS));
    //~ warning formats-differ: is CL_RGBA*CL_FLOAT
    OK(clFinish(queue));
    DROP(floats);
    DROP(image);
}

static void shared_memory(void) {
    char *block = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 32);
    WRONG(clSVMFree(context, clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 24)));
    //~ warning svm-alignment: `alignment` is 24 | the specification's answer is NULL
    OK(clEnqueueSVMMemcpy(queue, CL_TRUE, block, data, 64, NO_EVENTS));
    OK(clEnqueueSVMMemcpy(queue, CL_TRUE, block, block + 32, 32, NO_EVENTS));
    WRONG(clEnqueueSVMMemcpy(queue, CL_TRUE, block, block + 31, 32, NO_EVENTS));
    //~ warning copy-overlap: the 32 bytes at

    cl_mem over = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 32, block, NULL);
    DROP(CUT(over, 0, 0, 16));
    DROP(over);
    clSVMFree(context, block);
}

#define LAUNCH(kernel, global, local) \
    clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, NO_EVENTS)

static void launches(cl_mem buffer) {
    cl_program program =
        build("kernel void idle(global int *out, local int *tile) {}\n"
              "kernel __attribute__((reqd_work_group_size(8, 8, 1))) void tiled(void) {}\n");
    cl_kernel idle = make_kernel(program, "idle"), tiled = make_kernel(program, "tiled");
    const size_t most = device_size(CL_DEVICE_MAX_WORK_GROUP_SIZE), *one = SIZES(1, 1);
    OK(clSetKernelArg(idle, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(idle, 1, 1024, NULL));

    OK(LAUNCH(idle, SIZES(32, 32), SIZES(16, 16)));
    WRONG(LAUNCH(idle, SIZES(32, 33), SIZES(16, 16)));
    //~ warning uneven-work-groups: kernel `idle`: global size 33 in dimension 1 is not a multiple
    OK(LAUNCH(idle, SIZES(most, 1), SIZES(most, 1)));
    WRONG(LAUNCH(idle, SIZES(most, 2), SIZES(most, 2)));
    //~ warning work-group-too-large: and CL_DEVICE_MAX_WORK_GROUP_SIZE is
    OK(LAUNCH(idle, SIZES(0, 1), one));
    WRONG(LAUNCH(idle, one, SIZES(0, 1)));
    //~ warning empty-work-group: local size is 0 in dimension 0
    OK(LAUNCH(tiled, SIZES(8, 8), SIZES(8, 8)));
    WRONG(LAUNCH(tiled, SIZES(8, 8), SIZES(4, 4)));
    //~ warning required-work-group-size: the local size is 4x4

    WRONG(clSetKernelArg(idle, 1, device_size(CL_DEVICE_LOCAL_MEM_SIZE) + 1, NULL));
    WRONG(LAUNCH(idle, one, one));
    //~ warning local-memory-too-large: CL_DEVICE_LOCAL_MEM_SIZE

    cl_context other = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_mem foreign = clCreateBuffer(other, 0, 64, NULL, NULL);
    WRONG(clEnqueueWriteBuffer(queue, foreign, CL_TRUE, 0, 64, data, NO_EVENTS));
    //~ warning mixed-contexts: but `buffer` is * of context#2 | answer is CL_INVALID_CONTEXT
    OK(clSetKernelArg(idle, 1, 4, NULL));
    OK(LAUNCH(idle, one, one));
    WRONG(clSetKernelArg(idle, 0, sizeof foreign, &foreign));
    WRONG(LAUNCH(idle, one, one));
    //~ warning mixed-contexts: kernel `idle`: argument 0 is * of context#2
    OK(clFinish(queue));
    DROP(foreign);
    OK(clReleaseContext(other));
    OK(clReleaseKernel(tiled));
    OK(clReleaseKernel(idle));
    OK(clReleaseProgram(program));
}

static void CL_CALLBACK ignore(cl_event event, cl_int state, void *nothing) {
    (void)event, (void)state, (void)nothing;
}

static void events(void) {
    cl_event gate = clCreateUserEvent(context, NULL);
    OK(clSetEventCallback(gate, CL_SUBMITTED, ignore, NULL));
    WRONG(clSetEventCallback(gate, CL_QUEUED, ignore, NULL));
    //~ warning callback-status: no callback can be set for CL_QUEUED
    WRONG(clSetUserEventStatus(gate, CL_RUNNING));
    //~ warning user-event-status: `execution_status` is CL_RUNNING
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
    WRONG(clEnqueueBarrierWithWaitList(queue, 0, &gate, NULL));
    //~ warning list-and-count: `event_wait_list` is not NULL | answer is CL_INVALID_EVENT_WAIT_LIST
    OK(clFinish(queue));
    OK(clReleaseEvent(gate));
}

int main(void) {
    set_up();
    buffers();
    sub_buffers();
    cl_mem buffer = filled_buffer(0, 1024);
    transfers(buffer);
    rectangles(buffer);
    host_access();
    images(buffer);
    shared_memory();
    launches(buffer);
    events();
    DROP(buffer);
    tear_down();
    return 0;
}
