// Launches 16 by 16 groups over a frame whose height is no multiple of 16.
// cc -g blur.c -lOpenCL -o blur

#include "common.h"

enum { WIDTH = 1920, HEIGHT = 1080 };

static const char SOURCE[] =
    "kernel void blur(global const uchar *in, global uchar *out) {\n"
    "    size_t x = get_global_id(0), at = get_global_id(1) * get_global_size(0) + x;\n"
    "    out[at] = x == 0 ? in[at] : hadd(in[at - 1], in[at]);\n"
    "}\n";

static cl_int apply_blur(cl_kernel blur, cl_mem in, cl_mem out) {
    const size_t global[] = {WIDTH, HEIGHT}, local[] = {16, 16};
    check(clSetKernelArg(blur, 0, sizeof in, &in));
    check(clSetKernelArg(blur, 1, sizeof out, &out));
    return clEnqueueNDRangeKernel(queue, blur, 2, NULL, global, local, 0, NULL, NULL);
}

int main(void) {
    start(SOURCE);
    cl_kernel blur = make_kernel("blur");
    cl_mem in = make_buffer(WIDTH * HEIGHT), out = make_buffer(WIDTH * HEIGHT);
    cl_int status = apply_blur(blur, in, out);
    clReleaseKernel(blur);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    stop();
    return status != CL_SUCCESS;
}
