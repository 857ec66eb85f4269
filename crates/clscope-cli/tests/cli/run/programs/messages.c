// Does things about which a driver has something to say, and their correct twins.

#include "fixture.h"

static const char *const KERNELS =
    "kernel void clear(global int *out) {\n"
    "    out[get_global_id(0)] = 0;\n"
    "}\n"
    "kernel void mark(global int *out) { *out = get_global_id(0); }\n";

static void CL_CALLBACK hear(const char *text, const void *details, size_t size, void *who) {
    // Oclgrind passes the data as the details.
    printf("%s hears %s (%zu)\n", (const char *)(who != NULL ? who : details), text, size);
}

static void listen(void) {
    tear_down();
    context = clCreateContext(NULL, 1, &device, hear, "the owner", NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
}

static void refused(void) {
    char byte;
    clGetContextInfo(context, CL_CONTEXT_NUM_DEVICES, sizeof byte, &byte, NULL); // refused
}

static void refused_with_callback(void) {
    listen();
    refused();
}

static void flushes(void) {
    listen();
    for (int i = 0; i < 2; i++) {
        OK(clFlush(queue)); // flush
    }
    OK(clEnqueueBarrier(queue));
}

static void launch(const char *name, size_t work_items) {
    cl_program program = build(KERNELS);
    cl_kernel kernel = make_kernel(program, name);
    cl_mem out = make_buffer(0, 16 * sizeof(cl_int));
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, NO_EVENTS)); // launch
    OK(clFinish(queue));
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
}

static void overrun(void) {
    launch("clear", 17);
}

static void within_bounds(void) {
    launch("clear", 16);
}

static void race(void) {
    launch("mark", 2);
}

static void build_twice(const char *source) {
    cl_program program = make_program(source);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL)); // build
    OK(clReleaseProgram(program));
    OK(clReleaseProgram(build(source)));
}

static void warned(void) {
    build_twice("kernel void flip(global int *out) {\n    if (*out = 1) { *out = 0; }\n}\n");
}

static void not_warned(void) {
    build_twice("kernel void flip(global int *out) {\n    if (*out == 1) { *out = 0; }\n}\n");
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(refused), WAY(refused_with_callback), WAY(flushes),    WAY(overrun), WAY(within_bounds),
        WAY(race),    WAY(warned),                WAY(not_warned), {0},
    };
    go(ways, argc, argv);
    tear_down();
    return 0;
}
