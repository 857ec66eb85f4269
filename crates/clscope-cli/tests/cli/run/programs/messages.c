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

static void fill_after_looking_up(const char *name) {
    CHECK(clGetExtensionFunctionAddressForPlatform(platform, name) != NULL);
    cl_mem buffer = make_buffer(0, 4);
    for (int i = 0; i < 2; i++) {
        OK(clEnqueueFillBuffer(queue, buffer, &i, sizeof i, 0, 4, NO_EVENTS)); // fill
    }
    OK(clFinish(queue));
    OK(clReleaseMemObject(buffer));
}

static void unknown_command(void) {
    fill_after_looking_up("clEnqueueCopyEXAMPLE");
}

static void unknown_query(void) {
    fill_after_looking_up("clGetInfoEXAMPLE");
}

#define CALLBACK(n) \
    static void CL_CALLBACK hear_##n(const char *text, const void *details, size_t size, void *who) { \
        hear(text, details, size + n, who); \
    }
CALLBACK(1) CALLBACK(2) CALLBACK(3) CALLBACK(4) CALLBACK(5) CALLBACK(6) CALLBACK(7)

static void seven_callbacks(void) {
    __typeof__(&hear) all[] = {hear_1, hear_2, hear_3, hear_4, hear_5, hear_6, hear_7};
    for (int i = 0; i < 7; i++) {
        OK(clReleaseContext(clCreateContext(NULL, 1, &device, all[i], NULL, NULL)));
    }
}

static void eight_callbacks(void) {
    seven_callbacks();
    listen();
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(refused), WAY(refused_with_callback), WAY(flushes),    WAY(overrun), WAY(within_bounds),
        WAY(race),    WAY(warned),                WAY(not_warned),
        WAY(unknown_command), WAY(unknown_query), WAY(seven_callbacks), WAY(eight_callbacks), {0},
    };
    go(ways, argc, argv);
    tear_down();
    return 0;
}
