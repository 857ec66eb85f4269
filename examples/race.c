// Reads a result on a second queue, and forgets that nothing orders two queues.
// cc -g race.c -lOpenCL -o race

#include "common.h"

static const char SOURCE[] = "kernel void clear(global int *out) { out[get_global_id(0)] = 0; }";

int main(void) {
    static cl_int result[1024];
    const size_t length = 1024;
    start(SOURCE);
    cl_command_queue transfers = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel clear = make_kernel("clear");
    cl_mem out = make_buffer(sizeof result);
    check(clSetKernelArg(clear, 0, sizeof out, &out));
    check(clEnqueueNDRangeKernel(queue, clear, 1, NULL, &length, NULL, 0, NULL, NULL));
    check(clEnqueueReadBuffer(transfers, out, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));
    check(clFinish(queue));
    clReleaseKernel(clear);
    clReleaseMemObject(out);
    clReleaseCommandQueue(transfers);
    stop();
    return 0;
}
