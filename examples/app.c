// A correct program: turns an image grey, darkens it ten times, and checks the result.
// cc -g app.c -lOpenCL -o app

#include "common.h"

enum { SIDE = 256, PIXELS = SIDE * SIDE, ROUNDS = 10 };

static const char SOURCE[] =
    "kernel void to_grey(read_only image2d_t in, global int *grey) {\n"
    "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "    float4 pixel = read_imagef(in, at);\n"
    "    grey[at.y * get_image_width(in) + at.x] = round(85 * (pixel.x + pixel.y + pixel.z));\n"
    "}\n"
    "kernel void darken(global int *grey) { grey[get_global_id(0)] -= 1; }\n";

static cl_mem make_picture(void) {
    static cl_uchar4 pixels[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = (cl_uchar4){{30, 60, 90, 255}};
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = SIDE, .image_height = SIDE};
    cl_int status;
    cl_mem picture = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, &status);
    check(status);
    return picture;
}

int main(void) {
    const size_t square[] = {SIDE, SIDE}, line = PIXELS;
    static cl_int result[PIXELS];
    start(SOURCE);
    cl_kernel to_grey = make_kernel("to_grey"), darken = make_kernel("darken");
    cl_mem picture = make_picture(), grey = make_buffer(sizeof result);

    check(clSetKernelArg(to_grey, 0, sizeof picture, &picture));
    check(clSetKernelArg(to_grey, 1, sizeof grey, &grey));
    check(clEnqueueNDRangeKernel(queue, to_grey, 2, NULL, square, NULL, 0, NULL, NULL));
    check(clSetKernelArg(darken, 0, sizeof grey, &grey));
    for (int i = 0; i < ROUNDS; i++)
        check(clEnqueueNDRangeKernel(queue, darken, 1, NULL, &line, NULL, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, grey, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));

    clReleaseKernel(to_grey);
    clReleaseKernel(darken);
    clReleaseMemObject(picture);
    clReleaseMemObject(grey);
    stop();
    return result[PIXELS - 1] != 60 - ROUNDS;
}
