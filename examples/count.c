// Takes groups of 1024 for granted, as a CPU device allows and many GPUs do not.
// cc -g count.c -lOpenCL -o count

#include "common.h"

static const char SOURCE[] =
    "kernel void count(global int *out) { out[get_global_id(0)] = get_local_id(0); }\n";

int main(void) {
    const size_t items = 4096, group = 1024;
    start(SOURCE);
    cl_kernel count = make_kernel("count");
    cl_mem out = make_buffer(items * sizeof(cl_int));

    check(clSetKernelArg(count, 0, sizeof out, &out));
    cl_int status = clEnqueueNDRangeKernel(queue, count, 1, NULL, &items, &group, 0, NULL, NULL);
    check(clFinish(queue));

    clReleaseKernel(count);
    clReleaseMemObject(out);
    stop();
    return status != CL_SUCCESS;
}
