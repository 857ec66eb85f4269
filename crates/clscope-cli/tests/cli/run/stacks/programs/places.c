// Makes its mistakes behind helper functions. The argument is `mistakes`, `hang` or `crash`.

#include "../../programs/fixture.h"

#include <unistd.h>

#define HELPER __attribute__((noinline)) static

static cl_kernel kernel;
// Counting after each call keeps the compiler from making it a jump, which would leave no frame.
static volatile int calls;

HELPER cl_mem make(size_t size) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL); // MAKE
    calls++;
    return buffer;
}

HELPER void launch(size_t global, size_t local, cl_event after) {
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, after != NULL, after ? &after : NULL, NULL); // LAUNCH
    calls++;
}

// For these two arrays GCC realigns the stack, so that the frame's size is only found in memory.
HELPER void finish(void) {
    _Alignas(64) volatile char aligned[64];
    volatile char varying[calls + 1];
    aligned[0] = varying[0] = 0;
    clFinish(queue);
    calls += aligned[0] + varying[0];
}

static void CL_CALLBACK crash_in_build(cl_program program, void *unused) {
    (void)program, (void)unused;
    abort();
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    set_up();
    const char *source = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }";
    cl_program program = build(source); // BUILD
    cl_program again = build(source);   // SECOND BUILD
    kernel = make_kernel(program, "fill");
    cl_mem kept = make(1024);  // KEPT
    cl_mem leaked = make(256); // LEAK
    OK(clSetKernelArg(kernel, 0, sizeof leaked, &leaked));
    if (strcmp(argv[1], "hang") == 0) {
        launch(64, 16, clCreateUserEvent(context, NULL));
        alarm(1);
        finish(); // HANG
    } else if (strcmp(argv[1], "crash") == 0) {
        OK(clBuildProgram(again, 0, NULL, "", crash_in_build, NULL)); // CRASH
    }
    for (int round = 0; round < 300; round++) {
        launch(100, 16, NULL); // FAILURE
    }
    launch(50, 7, NULL);  // SECOND FAILURE
    launch(80, 16, NULL); // OVERRUN
    finish();
    OK(clReleaseMemObject(kept));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
    OK(clReleaseProgram(again));
    tear_down();
    return 0;
}
