// Mistakes with command buffers. The system's headers may have an older form of these functions.

#include "fixture.h"

#define LOOK_UP(name) clGetExtensionFunctionAddressForPlatform(platform, name)

enum { FLAGS = 0x1293 };

static void *(*create)(cl_uint, const cl_command_queue *, const cl_ulong *, cl_int *);
static cl_int (*barrier)(void *, cl_command_queue, const cl_ulong *, cl_uint, const cl_uint *,
                         cl_uint *, void **);
static cl_int (*enqueue)(cl_uint, cl_command_queue *, void *, cl_uint, const cl_event *, cl_event *);
static cl_int (*finalize)(void *), (*release)(void *);

static void recording(void *commands, cl_command_queue other) {
    cl_uint points[2] = {0, 77};
    OK(barrier(commands, NULL, NULL, 0, NULL, &points[0], NULL));
    OK(barrier(commands, NULL, NULL, 1, points, NULL, NULL));
    barrier(commands, NULL, NULL, 2, points, NULL, NULL);
    //~ error unknown-sync-point: `sync_point_wait_list[1]` is 77, which no command of
    barrier(commands, NULL, NULL, 1, NULL, NULL, NULL);
    //~ error list-and-count: `num_sync_points_in_wait_list` is 1, but `sync_point_wait_list` is NULL
    barrier(commands, other, NULL, 0, NULL, NULL, NULL);
    //~ [Pocl7] error command-buffer-queue: is queue#2, which command-buffer#1 was not made for
    //~ [Intel] error command-buffer-queue: the device lacks cl_khr_command_buffer_multi_device
    barrier(commands, NULL, NULL, 0, NULL, NULL, &(void *){NULL});
    //~ [Intel] error mutable-handle: only a kernel's command can be changed later
}

static void running(void *commands, cl_command_queue other) {
    enqueue(0, NULL, commands, NO_EVENTS);
    //~ error command-buffer-state: command-buffer#1 has not been finalized
    OK(finalize(commands));
    barrier(commands, NULL, NULL, 0, NULL, NULL, NULL);
    //~ error command-buffer-state: finalized already, by clFinalizeCommandBufferKHR at * in running
    enqueue(2, (cl_command_queue[]){queue, other}, commands, NO_EVENTS);
    //~ error command-buffer-queue: `num_queues` is 2, but command-buffer#1 was made for 1 queue
    OK(enqueue(0, NULL, commands, NO_EVENTS));
    OK(clFinish(queue));
}

int main(void) {
    set_up();
    create = LOOK_UP("clCreateCommandBufferKHR");
    barrier = LOOK_UP("clCommandBarrierWithWaitListKHR");
    enqueue = LOOK_UP("clEnqueueCommandBufferKHR");
    finalize = LOOK_UP("clFinalizeCommandBufferKHR");
    release = LOOK_UP("clReleaseCommandBufferKHR");

    create(1, &queue, (const cl_ulong[]){FLAGS, 0, FLAGS, 0, 0}, NULL);
    //~ error property-list: `properties` has CL_COMMAND_BUFFER_FLAGS_KHR twice
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    void *commands = create(1, &queue, NULL, NULL);
    recording(commands, other);
    running(commands, other);
    OK(release(commands));
    OK(clReleaseCommandQueue(other));
    tear_down();
    return 0;
}
