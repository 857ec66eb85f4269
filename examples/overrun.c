// Rounds a global size up, and forgets to check bounds in the kernel.
// cc -g overrun.c -lOpenCL -o overrun

#include "common.h"

static const char SOURCE[] = "kernel void clear(global int *out) { out[get_global_id(0)] = 0; }";

int main(void) {
    const size_t length = 1000, rounded = 1024;
    start(SOURCE);
    cl_kernel clear = make_kernel("clear");
    cl_mem out = make_buffer(length * sizeof(cl_int));
    check(clSetKernelArg(clear, 0, sizeof out, &out));
    check(clEnqueueNDRangeKernel(queue, clear, 1, NULL, &rounded, NULL, 0, NULL, NULL));
    check(clFinish(queue));
    clReleaseKernel(clear);
    clReleaseMemObject(out);
    stop();
    return 0;
}
