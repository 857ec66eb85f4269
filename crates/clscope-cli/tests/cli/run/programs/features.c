// Mistakes with what a device may lack: partitions, timers, shared virtual memory and more.

#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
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
    // Only on Intel's runtime, which has queues on the device.
    if (device_size(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) != 0) {
        clSetCommandQueueProperty(queue, CL_QUEUE_PROFILING_ENABLE, CL_TRUE, NULL);
        //~ [Intel] error missing-feature: a queue's properties cannot be changed
    }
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

static void CL_CALLBACK on_release(cl_program program, void *nothing) {
    (void)program, (void)nothing;
}

static void optional_features(void) {
    cl_program program = make_program("kernel void idle(void) {}");
    clSetProgramReleaseCallback(program, on_release, NULL);
    //~ error missing-feature: no destructors for a program's global variables
    OK(clReleaseProgram(program));

    cl_mem buffer = make_buffer(0, 1 << 16);
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 256, 4, .buffer = buffer};
    cl_mem image = clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT}, &shape, NULL, NULL);
    //~ [Pocl] error missing-feature: it lacks cl_khr_image2d_from_buffer
    OK(image != NULL ? clReleaseMemObject(image) : CL_SUCCESS);
    OK(clReleaseMemObject(buffer));
}

int main(void) {
    set_up();
    partitions();
    timers_and_queues();
    shared_memory();
    optional_features();
    tear_down();
    return 0;
}
