// Mistakes with what a device may lack: partitions, timers, its own queues and shared virtual memory.

#include "fixture.h"

#define WAYS(...) ((const cl_device_partition_property[]){__VA_ARGS__, 0})

static void partitions(void) {
    cl_device_id parts[4];
    clCreateSubDevices(device, WAYS(77, 1), 4, parts, NULL);
    //~ error partition: `properties[0]` is *, but device#1 * can be partitioned only by
    clCreateSubDevices(device, WAYS(CL_DEVICE_PARTITION_EQUALLY, 5000), 4, parts, NULL);
    //~ error partition: each part is to have 5000 compute units, and CL_DEVICE_MAX_COMPUTE_UNITS is
    clCreateSubDevices(device, WAYS(CL_DEVICE_PARTITION_BY_COUNTS, 5000, 0), 4, parts, NULL);
    //~ error partition: the parts have 5000 compute units in all
    clCreateSubDevices(device, WAYS(CL_DEVICE_PARTITION_EQUALLY, 5000), 0, NULL, &(cl_uint){0});
    //~ note partition: each part is to have 5000 compute units
}

static void timers_and_queues(void) {
    clGetHostTimer(device, &(cl_ulong){0});
    //~ [Pocl] error missing-feature: CL_PLATFORM_HOST_TIMER_RESOLUTION is 0
    clSetDefaultDeviceCommandQueue(context, device, queue);
    //~ [Pocl] error missing-feature: the device has no queues of its own
    //~ [Intel] error queue-properties: queue#1 is a queue on the host
    clCreateCommandQueueWithProperties(context, device, (cl_queue_properties[]){2, 1, 0}, NULL);
    //~ error property-list: `properties[0]` is 0x2, which is the name of no property
}

static void shared_memory(void) {
    clSVMAlloc(context, CL_MEM_SVM_ATOMICS, 64, 0);
    //~ error conflicting-flags: `flags` is CL_MEM_SVM_ATOMICS
    char *block = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
    clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 128, block, NULL);
    //~ error out-of-bounds: `host_ptr` is at offset 0 of a block of 64 bytes, and `size` is 128 |
    //~ the block came from clSVMAlloc at
    clEnqueueSVMMemFill(queue, block + 2, &status, 4, 8, NO_EVENTS);
    //~ error fill-pattern: is not a multiple of `pattern_size` 4
    clSVMFree(context, block);
}

int main(void) {
    set_up();
    partitions();
    timers_and_queues();
    shared_memory();
    tear_down();
    return 0;
}
