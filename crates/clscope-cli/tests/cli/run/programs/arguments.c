// Mistakes in setting a kernel's arguments. Some drivers let several of them pass, or would crash.

#include "fixture.h"

static const char *const SOURCE =
    "typedef float real;\n"
    "typedef struct { char tag; float4 position; } Body;\n"
    "kernel void move(global int *out, int count, local int *tile, real dt, Body body, ulong big) {\n"
    "    tile[0] = count + dt + body.tag + big;\n"
    "    out[0] = tile[0];\n"
    "}\n"
    "kernel void sample(read_only image2d_t image, sampler_t sampler, global float4 *out) {\n"
    "    out[0] = read_imagef(image, sampler, (int2)(0));\n"
    "}\n"
    "kernel void fill(global int *out, int value, ulong count) { out[count] = value; }\n"
    "#define DEFINE(name) kernel void name(global int *out, ulong big) { out[0] = big; }\n"
    "DEFINE(hidden)\n"
    "#if TILE > 8 && __OPENCL_VERSION__ >= 120\n"
    "typedef struct { int head, tail, items[TILE]; } queue_t;\n"
    "#endif\n"
    "kernel void own(queue_t items) {}\n";

// Before OpenCL C 2.0, `queue_t` is a name like any other. Intel's runtime goes by the name even so.
static void own_type(cl_program program) {
    char version[256];
    OK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL));
    if (strstr(version, "PoCL") == NULL) {
        return;
    }
    cl_kernel own = make_kernel(program, "own");
    int items[18] = {1, 5};
    OK(clSetKernelArg(own, 0, sizeof items, items));
    clSetKernelArg(own, 0, 2 * sizeof(int), items);
    //~ [Pocl] error argument-size: argument 0, `queue_t items`, takes 72 bytes but was given 8
    OK(clReleaseKernel(own));
}

static void values(cl_kernel move) {
    size_t count = 4;
    double dt = 0.5;
    struct { char tag; float position[4]; } body = {0};

    clSetKernelArg(move, 1, sizeof count, &count);
    //~ error argument-size: kernel `move`: argument 1, `int count`, takes 4 bytes but was given 8
    clSetKernelArg(move, 3, sizeof dt, &dt);
    //~ error argument-size: argument 3, `* dt`, takes 4 bytes but was given 8
    clSetKernelArg(move, 4, sizeof body, &body);
    //~ error argument-size: argument 4, `*Body body`, takes 32 bytes but was given 20
    clSetKernelArg(move, 1, sizeof(cl_int), NULL);
    //~ error argument-kind: argument 1, `int count`, was given NULL for its value
    clSetKernelArg(move, 2, sizeof body, &body);
    //~ error argument-kind: argument 2, `local int* tile`, takes a size of local memory
    // OpenCL 3.1, which Intel's runtime has, allows this.
    clSetKernelArg(move, 2, 0, NULL);
    //~ [Pocl] error argument-size: argument 2, `local int* tile`, was given a size of 0
    //~ [Intel] warning argument-size: argument 2, `local int* tile`, was given a size of 0
    clSetKernelArg(move, 6, sizeof count, &count);
    //~ error argument-index: index 6 is past the end of its 6 arguments | argument 5, `ulong big`,
}

static void buffers(cl_kernel move, cl_kernel hidden) {
    static float data[256];
    float *pointer = data;

    status = clSetKernelArg(move, 0, sizeof pointer, &pointer);
    //~ error host-pointer: kernel `move`: argument 0, `global int* out`, is 0x*, which is a pointer
    //~ to host memory and not a buffer | put the data in a buffer
    CHECK(status == CL_INVALID_MEM_OBJECT);
    clSetKernelArg(move, 0, sizeof data, data);
    //~ error argument-size: takes a buffer, whose handle has 8 bytes, but was given 1024
    status = clSetKernelArg(hidden, 0, sizeof pointer, &pointer);
    //~ error host-pointer: kernel `hidden`: argument 0, `global int* out`,
    CHECK(status == CL_INVALID_MEM_OBJECT);

    // An address is a fine value for a number.
    OK(clSetKernelArg(move, 5, sizeof pointer, &pointer));
    OK(clSetKernelArg(hidden, 1, sizeof pointer, &pointer));
    OK(clSetKernelArg(hidden, 0, sizeof(cl_mem), NULL));

    cl_mem gone = make_buffer(0, 64);
    OK(clSetKernelArg(hidden, 0, sizeof gone, &gone));
    OK(clReleaseMemObject(gone));
    status = clEnqueueTask(queue, hidden, NO_EVENTS);
    //~ error released-handle: kernel `hidden`: argument 0, `global int* out`, is buffer#1, which the
    //~ program has released | release buffer#1 after the launch
    CHECK(status == CL_INVALID_MEM_OBJECT);
    status = clSetKernelArg(move, 0, sizeof gone, &gone);
    //~ error released-handle: buffer#1 came from clCreateBuffer at * in make_buffer | buffer#1 was
    //~ released by clReleaseMemObject at *arguments.c:* in buffers
    CHECK(status == CL_INVALID_MEM_OBJECT);
}

static void shifted(cl_kernel fill) {
    cl_ulong count = 22;
    status = clSetKernelArg(fill, 0, sizeof count, &count);
    //~ error invalid-handle: argument 0, `global int* out`, is 22, which is a number and not a buffer
    //~ | check the index: argument 2, `ulong count`, would take it
    CHECK(status == CL_INVALID_MEM_OBJECT);
    clSetKernelArg(fill, 0, sizeof(cl_int), &count);
    //~ error argument-size: but was given 4 | check the index: argument 1, `int value`, would take it
    OK(clReleaseKernel(fill));
}

static void images(cl_kernel sample) {
    cl_mem buffer = make_buffer(0, 64);
    status = clSetKernelArg(sample, 0, sizeof buffer, &buffer);
    //~ error wrong-handle: argument 0, `read_only image2d_t image`, is buffer#2, not an image
    CHECK(status == CL_INVALID_MEM_OBJECT);
    status = clSetKernelArg(sample, 1, sizeof buffer, &buffer);
    //~ error wrong-handle: argument 1, `sampler_t sampler`, is buffer#2, not a sampler
    CHECK(status == CL_INVALID_SAMPLER);
    OK(clReleaseMemObject(buffer));

    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_mem output = clCreateImage2D(context, CL_MEM_WRITE_ONLY, &format, 4, 4, 0, NULL, NULL);
    clSetKernelArg(sample, 0, sizeof output, &output);
    //~ error argument-kind: is image#1, which was made with CL_MEM_WRITE_ONLY
    OK(clReleaseMemObject(output));
}

int main(void) {
    set_up();
    cl_program program = build(SOURCE);
    cl_kernel move = make_kernel(program, "move");
    cl_kernel hidden = make_kernel(program, "hidden");
    cl_kernel sample = make_kernel(program, "sample");
    values(move);
    buffers(move, hidden);
    images(sample);
    shifted(make_kernel(program, "fill"));
    own_type(program);
    OK(clReleaseKernel(move));
    OK(clReleaseKernel(hidden));
    OK(clReleaseKernel(sample));
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
