// Calls that fail only on some devices, or with several. The argument chooses one.

#include "fixture.h"

#include <CL/cl_gl.h>

static cl_kernel kernel_of(const char *source) {
    return make_kernel(build(source), "work");
}

static void two_launches(void) {
    cl_program program = build("kernel void early(void) {}\nkernel void late(global int *out) {}");
    cl_kernel late = make_kernel(program, "late");
    cl_mem buffer = make_buffer(0, 3 << 20);
    cl_event done = NULL;
    OK(clSetKernelArg(late, 0, sizeof buffer, &buffer));
    OK(clEnqueueTask(queue, make_kernel(program, "early"), 0, NULL, &done));
    OK(clWaitForEvents(1, &done));
    clEnqueueNDRangeKernel(queue, late, 1, NULL, SIZES(1), NULL, NO_EVENTS);
    clFinish(queue);
}

static void no_arguments(void) {
    clEnqueueTask(queue, kernel_of("kernel void work(global int *out, int count) {}"), NO_EVENTS);
}

static void doubles(void) {
    clBuildProgram(make_program("kernel void work(global double *x) { *x *= 2; }"), 0, NULL, "", NULL, NULL);
}

static void local_memory(void) {
    cl_kernel work = kernel_of("kernel void work(local int *tile) { tile[0] = 1; }");
    OK(clSetKernelArg(work, 0, 2 * device_size(CL_DEVICE_LOCAL_MEM_SIZE), NULL));
    clEnqueueNDRangeKernel(queue, work, 1, NULL, SIZES(1), NULL, NO_EVENTS);
}

static void constant_memory(void) {
    cl_kernel work = kernel_of("kernel void work(constant int *table) {}");
    cl_mem table = make_buffer(0, 2 * device_size(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
    OK(clSetKernelArg(work, 0, sizeof table, &table));
    clEnqueueNDRangeKernel(queue, work, 1, NULL, SIZES(1), NULL, NO_EVENTS);
}

static void two_devices(void) {
    cl_device_id devices[2];
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, NULL));
    clCreateCommandQueue(context, devices[1], 0, NULL);
}

static void missing_feature(void) {
    clCreatePipe(context, 0, 4, 16, NULL, NULL);
}

static void not_shared(void) {
    clGetGLObjectInfo(make_buffer(0, 4), NULL, NULL);
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(two_launches), WAY(doubles), WAY(local_memory), WAY(constant_memory), WAY(two_devices),
        WAY(missing_feature), WAY(no_arguments), WAY(not_shared), {NULL, NULL},
    };
    go(ways, argc, argv);
    return 0;
}
