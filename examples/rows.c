// Gives an image's row pitch in pixels, where OpenCL wants bytes.
// cc -g rows.c -lOpenCL -o rows

#include "common.h"

enum { SIDE = 16 };

int main(void) {
    static cl_uchar4 pixels[SIDE][SIDE];
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, SIDE, SIDE, .image_row_pitch = SIDE};
    cl_int status;
    start("kernel void idle(void) {}");
    cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, &status);
    check(status);
    clReleaseMemObject(image);
    stop();
    return 0;
}
