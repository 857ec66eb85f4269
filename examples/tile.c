// Tiles a texture from just left of its edge, which rusticl 22 gets wrong, and shades it.
// cc -g tile.c -lOpenCL -o tile

#include "common.h"

static const char SOURCE[] =
    "kernel void ramp(global float *x) { x[get_global_id(0)] = get_global_id(0) / 64.0f - 1e-10f; }\n"
    "kernel void tile(global float *out, global float *x, read_only image2d_t texture) {\n"
    "    const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;\n"
    "    out[get_global_id(0)] = read_imageui(texture, repeat, (float2)(x[get_global_id(0)], 0.5f)).x;\n"
    "}\n"
    "kernel void shade(global float *out) { out[get_global_id(0)] *= sin(get_global_id(0) / 9.0f); }\n";

int main(void) {
    const size_t length = 256;
    unsigned char texels[4][4] = {{1}, {2}, {3}, {4}};
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 1};
    cl_int status;
    start(SOURCE);
    cl_mem texture = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape, texels, &status);
    check(status);
    cl_mem x = make_buffer(length * sizeof(float)), out = make_buffer(length * sizeof(float));
    cl_kernel ramp = make_kernel("ramp"), tile = make_kernel("tile"), shade = make_kernel("shade");
    check(clSetKernelArg(ramp, 0, sizeof x, &x));
    check(clSetKernelArg(tile, 0, sizeof out, &out));
    check(clSetKernelArg(tile, 1, sizeof x, &x));
    check(clSetKernelArg(tile, 2, sizeof texture, &texture));
    check(clSetKernelArg(shade, 0, sizeof out, &out));
    check(clEnqueueNDRangeKernel(queue, ramp, 1, NULL, &length, NULL, 0, NULL, NULL));
    check(clEnqueueNDRangeKernel(queue, tile, 1, NULL, &length, NULL, 0, NULL, NULL));
    check(clEnqueueNDRangeKernel(queue, shade, 1, NULL, &length, NULL, 0, NULL, NULL));
    check(clFinish(queue));
    clReleaseKernel(ramp);
    clReleaseKernel(tile);
    clReleaseKernel(shade);
    clReleaseMemObject(texture);
    clReleaseMemObject(x);
    clReleaseMemObject(out);
    stop();
    return 0;
}
