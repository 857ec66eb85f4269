// Builds the file that its argument names, runs its kernel `last` on a 5x3 image, and prints the result.

#include "fixture.h"

int main(int argc, char **argv) {
    static char source[64 << 20];
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (file == NULL) {
        return 2;
    }
    CHECK(fread(source, 1, sizeof source - 1, file) > 0);
    fclose(file);
    set_up();
    cl_program program = build(source);
    cl_kernel kernel = make_kernel(program, "last");
    cl_mem image = make_image(CL_FLOAT, 5, 3);
    cl_mem buffer = make_buffer(0, sizeof(int));
    int result = 0;
    OK(clSetKernelArg(kernel, 0, sizeof image, &image));
    OK(clSetKernelArg(kernel, 1, sizeof buffer, &buffer));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(1), NULL, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof result, &result, NO_EVENTS));
    printf("%d\n", result);
}
