// The tutorial's program: it gives a wrong result, and is slow. Its kernel is in slope.cl.
// cc -g slope.c -lOpenCL -o slope

#include "common.h"
#include <stdio.h>

enum { COUNT = 4096 };

static const char *read_source(void) {
    static char text[1024];
    FILE *file = fopen("slope.cl", "r");
    if (!file) {
        perror("slope.cl");
        exit(1);
    }
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    return text;
}

int main(void) {
    static float samples[COUNT], slopes[COUNT];
    const size_t count = COUNT;
    for (int i = 0; i < COUNT; i++)
        samples[i] = 2 * i;

    start(read_source());
    cl_kernel slope = make_kernel("slope");
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof samples, NULL, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof slopes, NULL, NULL);
    for (int i = 0; i < COUNT; i++)
        check(clEnqueueWriteBuffer(queue, in, CL_TRUE, 4 * i, 4, &samples[i], 0, NULL, NULL));
    check(clSetKernelArg(slope, 0, sizeof in, &in));
    check(clSetKernelArg(slope, 1, sizeof out, &out));
    check(clEnqueueNDRangeKernel(queue, slope, 1, NULL, &count, NULL, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof slopes, slopes, 0, NULL, NULL));

    int wrong = 0;
    for (int i = 0; i < COUNT; i++)
        wrong += slopes[i] != (i < COUNT - 1 ? 2 : 0);
    fprintf(stderr, "wrong slopes: %d\n", wrong);

    clReleaseKernel(slope);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    stop();
    return wrong != 0;
}
