// Is slow in two usual ways, unless it is given an argument.
// cc -g slow.c -lOpenCL -o slow

#include "common.h"

enum { ITEMS = 1 << 20, WEIGHTS = 256, FRAMES = 20 };

static const char SOURCE[] =
    "kernel void weigh(global float *out, global const float *weights) {\n"
    "    size_t i = get_global_id(0);\n"
    "    out[i] = i * weights[0];\n"
    "}\n";

int main(int argc, char **argv) {
    const size_t items = ITEMS, group = argc > 1 ? 256 : 1, piece = argc > 1 ? WEIGHTS : 1;
    float values[WEIGHTS] = {0};
    (void)argv;
    start(SOURCE);
    cl_kernel weigh = make_kernel("weigh");
    cl_mem out = make_buffer(ITEMS * sizeof(float)), weights = make_buffer(sizeof values);
    check(clSetKernelArg(weigh, 0, sizeof out, &out));
    check(clSetKernelArg(weigh, 1, sizeof weights, &weights));

    for (int frame = 0; frame < FRAMES; frame++) {
        values[0] = frame;
        for (size_t i = 0; i < WEIGHTS; i += piece)
            check(clEnqueueWriteBuffer(queue, weights, CL_TRUE, 4 * i, 4 * piece, &values[i], 0, NULL, NULL));
        for (int pass = 0; pass < 2; pass++)
            check(clEnqueueNDRangeKernel(queue, weigh, 1, NULL, &items, &group, 0, NULL, NULL));
    }
    check(clFinish(queue));

    clReleaseKernel(weigh);
    clReleaseMemObject(out);
    clReleaseMemObject(weights);
    stop();
    return 0;
}
