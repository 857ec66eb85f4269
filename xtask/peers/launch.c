/* Prints the nanoseconds that it takes to set an argument and launch, in the best of many rounds.
 * crates/clscope/benches/launch.rs does the same through the library, and says how. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 300, LAUNCHES = 100 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static void check(cl_int status)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "an OpenCL call failed with %d\n", status);
        exit(1);
    }
}

int main(int argc, char **argv)
{
    const int makes_events = argc > 1 && strcmp(argv[1], "event") == 0;
    const char *source = "kernel void put(global uint *out, uint value) { *out = value; }";
    const size_t one = 1;
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    /* A null handle fails the first checked call that is given it. */
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_uint), NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "put", NULL);
    check(clSetKernelArg(kernel, 0, sizeof out, &out));

    double best = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        cl_event gate = clCreateUserEvent(context, NULL);
        check(clEnqueueMarkerWithWaitList(queue, 1, &gate, NULL));
        const double start = now();
        for (cl_uint value = 0; value < LAUNCHES; value++) {
            cl_event event = NULL;
            check(clSetKernelArg(kernel, 1, sizeof value, &value));
            check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL,
                                         makes_events ? &event : NULL));
            if (makes_events)
                check(clReleaseEvent(event));
        }
        const double elapsed = now() - start;
        best = elapsed < best ? elapsed : best;
        check(clSetUserEventStatus(gate, CL_COMPLETE));
        check(clReleaseEvent(gate));
        check(clFinish(queue));
    }
    printf("%f\n", best / LAUNCHES);
    return 0;
}
