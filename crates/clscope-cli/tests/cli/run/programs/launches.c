// Mistakes in launching a kernel.

#include "fixture.h"

static const char *const SOURCE =
    "kernel void blur(global float *out, int width, float gain) { out[0] = width * gain; }\n"
    "kernel __attribute__((reqd_work_group_size(8, 8, 1))) void tiled(void) {}\n"
    "kernel void idle(void) {}\n";

static void work_groups(cl_program program) {
    cl_kernel idle = make_kernel(program, "idle");
    cl_kernel tiled = make_kernel(program, "tiled");
    size_t most = device_size(CL_DEVICE_MAX_WORK_GROUP_SIZE);

    clEnqueueNDRangeKernel(queue, idle, 2, NULL, SIZES(1920, 1080), SIZES(16, 16), NO_EVENTS);
    //~ error uneven-work-groups: kernel `idle`: global size 1080 in dimension 1 is not a multiple
    //~ of local size 16 | round the global size up to 1088 and check bounds in the kernel
    clEnqueueNDRangeKernel(queue, idle, 2, NULL, SIZES(most, 2), SIZES(most, 2), NO_EVENTS);
    //~ error work-group-too-large: makes groups of * work-items, and CL_*_WORK_GROUP_SIZE is
    clEnqueueNDRangeKernel(queue, idle, 1, NULL, SIZES(most * 2), SIZES(most * 2), NO_EVENTS);
    //~ error work-item-size: in dimension 0 exceeds CL_DEVICE_MAX_WORK_ITEM_SIZES[0], which is
    clEnqueueNDRangeKernel(queue, tiled, 2, NULL, SIZES(64, 64), SIZES(4, 4), NO_EVENTS);
    //~ error required-work-group-size: kernel `tiled`: the local size is 4x4, but the kernel has
    //~ reqd_work_group_size(8, 8, 1)
    clEnqueueNDRangeKernel(queue, tiled, 2, NULL, SIZES(64, 64), NULL, NO_EVENTS);
    //~ [Pocl] error required-work-group-size: the driver refuses a NULL local size | OpenCL allows
    clEnqueueNDRangeKernel(queue, idle, 1024, NULL, SIZES(1, 1, 1), NULL, NO_EVENTS);
    //~ error work-dimensions: `work_dim` is 1024, and CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS is 3

    OK(clReleaseKernel(idle));
    OK(clReleaseKernel(tiled));
}

static void unset_arguments(cl_program program) {
    cl_kernel blur = make_kernel(program, "blur");
    cl_mem out = make_buffer(0, 64);
    cl_int width = 4;
    OK(clSetKernelArg(blur, 0, sizeof out, &out));
    OK(clSetKernelArg(blur, 1, sizeof width, &width));
    clEnqueueNDRangeKernel(queue, blur, 1, NULL, SIZES(1), NULL, NO_EVENTS);
    //~ error unset-argument: kernel `blur`: argument 2, `float gain`, has not been set

    cl_kernel twin = make_kernel(program, "blur");
    clEnqueueTask(queue, twin, NO_EVENTS);
    //~ error unset-argument: argument 0, `global float* out`, has not been set, nor have 1 `width`
    //~ and 2 `gain` | kernel#3 from clCreateKernel at * is `blur` too

    OK(clReleaseKernel(twin));
    OK(clReleaseKernel(blur));
    OK(clReleaseMemObject(out));
}

static void wait_lists(void) {
    cl_event none = NULL;
    clEnqueueBarrierWithWaitList(queue, 1, NULL, NULL);
    //~ error list-and-count: `num_events_in_wait_list` is 1, but `event_wait_list` is NULL
    clEnqueueMarkerWithWaitList(queue, 1, &none, NULL);
    //~ error null-handle: `event_wait_list[0]` is NULL
}

int main(void) {
    set_up();
    cl_program program = build(SOURCE);
    work_groups(program);
    unset_arguments(program);
    wait_lists();
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
