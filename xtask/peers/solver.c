// Solves Poisson's equation by Jacobi's method: `solver SIDE STEPS`. Each step is one launch.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static const char *SOURCE =
    "kernel void relax(global float *next, global const float *last, global const float *load) {\n"
    "    int x = get_global_id(0), y = get_global_id(1), side = get_global_size(0), at = y * side + x;\n"
    "    bool is_edge = x == 0 || y == 0 || x == side - 1 || y == side - 1;\n"
    "    next[at] = is_edge ? 0 : (last[at - 1] + last[at + 1] + last[at - side] + last[at + side] + load[at]) / 4;\n"
    "}\n";

static void check(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "an OpenCL call failed with %d\n", status);
        exit(1);
    }
}

int main(int argc, char **argv) {
    check(argc == 3 ? CL_SUCCESS : CL_INVALID_VALUE);
    size_t side = strtoul(argv[1], NULL, 10), steps = strtoul(argv[2], NULL, 10), size = side * side * sizeof(float);
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status);
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, &status);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    cl_kernel relax = clCreateKernel(program, "relax", &status);
    check(status);

    // Random data, which no compression shrinks.
    float *values = malloc(size);
    check(values ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    cl_mem grids[3];
    for (int grid = 0; grid < 3; grid++) {
        for (size_t at = 0; at < side * side; at++) {
            values[at] = (float)drand48() - 0.5f;
        }
        grids[grid] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, values, &status);
        check(status);
    }
    check(clSetKernelArg(relax, 2, sizeof(cl_mem), &grids[2]));
    for (size_t step = 0; step < steps; step++) {
        check(clSetKernelArg(relax, 0, sizeof(cl_mem), &grids[1 - step % 2]));
        check(clSetKernelArg(relax, 1, sizeof(cl_mem), &grids[step % 2]));
        check(clEnqueueNDRangeKernel(queue, relax, 2, NULL, (size_t[]){side, side}, NULL, 0, NULL, NULL));
    }
    check(clEnqueueReadBuffer(queue, grids[steps % 2], CL_TRUE, 0, size, values, 0, NULL, NULL));
    printf("%g\n", values[side * (side + 1) / 2]);
    free(values);
}
