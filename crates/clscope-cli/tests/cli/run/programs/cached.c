// Mistakes in setting the arguments of a kernel from a binary, whose declarations PoCL withholds.

#include "fixture.h"

static cl_program from_binary(const char *source) {
    size_t size;
    cl_program original = build(source);
    OK(clGetProgramInfo(original, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    unsigned char *binary = malloc(size);
    OK(clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    const unsigned char *binaries[] = {binary};
    cl_program copy = clCreateProgramWithBinary(context, 1, &device, &size, binaries, NULL, NULL);
    OK(clBuildProgram(copy, 0, NULL, "-DTILE=16", NULL, NULL));
    OK(clReleaseProgram(original));
    free(binary);
    return copy;
}

int main(void) {
    set_up();
    cl_program program =
        from_binary("kernel void scale(float by, long count, short step, local int *tile) {}");
    cl_kernel scale = make_kernel(program, "scale");
    const cl_double wide = 2;
    const cl_float narrow[3] = {0};
    cl_mem buffer = make_buffer(0, 64);

    clSetKernelArg(scale, 0, sizeof wide, &wide);
    //~ error argument-size: kernel `scale`: argument 0 takes 4 bytes but was given 8 | likely a `double`
    clSetKernelArg(scale, 0, sizeof buffer, &buffer);
    //~ error argument-size: argument 0 takes 4 bytes but was given 8 | the value is buffer#1
    clSetKernelArg(scale, 1, sizeof narrow[0], narrow);
    //~ error argument-size: argument 1 takes 8 bytes but was given 4
    clSetKernelArg(scale, 2, sizeof narrow, narrow);
    //~ error argument-size: argument 2 takes 2 bytes but was given 12
    clSetKernelArg(scale, 0, sizeof narrow[0], NULL);
    //~ error argument-kind: argument 0 was given NULL for its value
    clSetKernelArg(scale, 3, sizeof narrow, narrow);
    //~ error argument-kind: argument 3 does not take a value of 12 bytes | `local`
    clSetKernelArg(scale, 3, 0, NULL);
    //~ error argument-size: argument 3 was given a size of 0

    // Learning the sizes has set none of them.
    CHECK(clEnqueueTask(queue, scale, NO_EVENTS) == CL_INVALID_KERNEL_ARGS);
    //~ error unset-argument: argument 0 has not been set, nor have 1, 2 and 3

    OK(clReleaseMemObject(buffer));
    OK(clReleaseKernel(scale));
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
