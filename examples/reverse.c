// Reverses each group's numbers by way of local memory, and forgets the barrier.
// cc -g reverse.c -lOpenCL -o reverse

#include "common.h"

static const char SOURCE[] = "kernel void reverse(global int *out) {\n"
                             "    local int tile[64];\n"
                             "    int own = get_local_id(0);\n"
                             "    tile[own] = get_global_id(0);\n"
                             "    out[get_global_id(0)] = tile[63 - own];\n"
                             "}\n";

int main(void) {
    const size_t length = 256, group = 64;
    start(SOURCE);
    cl_kernel reverse = make_kernel("reverse");
    cl_mem out = make_buffer(length * sizeof(cl_int));
    check(clSetKernelArg(reverse, 0, sizeof out, &out));
    check(clEnqueueNDRangeKernel(queue, reverse, 1, NULL, &length, &group, 0, NULL, NULL));
    check(clFinish(queue));
    clReleaseKernel(reverse);
    clReleaseMemObject(out);
    stop();
    return 0;
}
