// A program with planted faults, for `--sweep`. A comment such as `//: ignored` gives the outcome
// of failing the call on its line. No failure leads to a kernel that faults. The argument is the
// index of the platform.

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#define NO_EVENTS 0, NULL, NULL

static const char *source = "kernel void twice(global int *data) { data[get_global_id(0)] *= 2; }";
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel kernel;
static cl_mem buffer;

static void finish(int status) {
    clReleaseMemObject(buffer);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    exit(status);
}

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "cannot %s\n", what);
        finish(1);
    }
}

static void ok(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        finish(1);
    }
}

static void set_up(int index) {
    cl_platform_id platforms[8];
    cl_device_id device;
    ok(clGetPlatformIDs(8, platforms, NULL)); //: handled
    ok(clGetDeviceIDs(platforms[index], CL_DEVICE_TYPE_ALL, 1, &device, NULL)); //: handled
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL); //: handled
    require(context != NULL, "make a context");
    queue = clCreateCommandQueue(context, device, 0, NULL); //: handled
    require(queue != NULL, "make a queue");
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL); //: ignored
    require(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_SUCCESS, "build"); //: handled
    kernel = clCreateKernel(program, "twice", NULL); //: leaked
    if (kernel == NULL) {
        exit(1);
    }
}

int main(int argc, char **argv) {
    int data[4] = {1, 2, 3, 4};
    set_up(argc > 1 ? atoi(argv[1]) : 0);
    buffer = clCreateBuffer(context, 0, sizeof data, NULL, NULL); //: handled
    require(buffer != NULL, "make a buffer");
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, NO_EVENTS); //: ignored
    ok(clSetKernelArg(kernel, 0, sizeof buffer, &buffer)); //: handled
    ok(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (const size_t[]){4}, NULL, NO_EVENTS)); //: handled
    clFinish(queue); //: ignored
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, NO_EVENTS); //: ignored
    require(data[3] == 8, "get the right result");
    int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, sizeof data, NO_EVENTS, NULL); //: crashed
    printf("%d\n", mapped[3]);
    ok(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS)); //: handled
    finish(0);
}
