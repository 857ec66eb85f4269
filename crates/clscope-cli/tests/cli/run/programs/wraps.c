// Wraps one of the loader's functions, as a tracing library does.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status) {
    __typeof__(clCreateBuffer) *next = dlsym(RTLD_NEXT, "clCreateBuffer");
    return next(context, flags, size, host, status);
}

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    return clReleaseMemObject(buffer) || clReleaseContext(context);
}
