// Mistakes in making images and samplers, and in moving pixels.

#include "fixture.h"

static char data[65536];

static void making(void) {
    const cl_image_format *rgba = &(cl_image_format){CL_RGBA, CL_UNORM_INT8};
    size_t most = device_size(CL_DEVICE_IMAGE2D_MAX_WIDTH);

    clCreateImage2D(context, 0, &(cl_image_format){CL_RGB, CL_FLOAT}, 16, 16, 0, NULL, NULL);
    //~ error impossible-format: CL_RGB cannot go with CL_FLOAT | the nearest * CL_RGBA*CL_FLOAT
    clCreateImage2D(context, 0, &(cl_image_format){CL_FLOAT, CL_RGBA}, 16, 16, 0, NULL, NULL);
    //~ error impossible-format: the channel order is CL_FLOAT, which is a data type
    clCreateImage2D(context, 0, &(cl_image_format){CL_Rx, CL_FLOAT}, 16, 16, 0, NULL, NULL);
    //~ error unsupported-format: the context has no format CL_Rx*CL_FLOAT for a
    //~ CL_MEM_OBJECT_IMAGE2D with CL_MEM_READ_WRITE | the nearest that it has is CL_R*CL_FLOAT
    clCreateImage2D(context, 0, rgba, most + 1, 1, 0, NULL, NULL);
    //~ error image-size: width * exceeds CL_DEVICE_IMAGE2D_MAX_WIDTH, which is
    clCreateImage2D(context, 0, rgba, 16, 0, 0, NULL, NULL);
    //~ error image-size: the height of a CL_MEM_OBJECT_IMAGE2D is 0
    clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, rgba, 16, 16, 16, data, NULL);
    //~ [Intel] error pitch: `image_row_pitch` is 16, but a row has 64 bytes
    //~ [Pocl] warning pitch: `image_row_pitch` is 16* | other drivers will refuse it
    clCreateImage2D(context, 0, rgba, 16, 16, 64, NULL, NULL);
    //~ [Intel] error pitch: `image_row_pitch` is 64, but `host_ptr` is NULL
    //~ [Pocl] warning pitch: `image_row_pitch` is 64* | other drivers will refuse it
    clCreateImage(context, 0, rgba, &(cl_image_desc){.image_width = 16}, NULL, NULL);
    //~ error image-descriptor: which is no type of image
    clCreateSampler(context, CL_TRUE, 4, 0x10, NULL);
    //~ [Intel] error sampler-modes: those with CLK_ are for kernels
    //~ [Pocl] warning sampler-modes: those with CLK_ are for kernels
}

static void moving(void) {
    cl_mem image = make_image(CL_UNORM_INT8, 32, 16);
    cl_mem floats = make_image(CL_FLOAT, 32, 16);
    cl_mem buffer = make_buffer(0, 1024);
    const size_t *zero = SIZES(0, 0, 0), *all = SIZES(32, 16, 1);

    clEnqueueReadImage(queue, image, CL_TRUE, SIZES(0, 8, 0), all, 0, 0, data, NO_EVENTS);
    //~ error out-of-bounds: `origin[1]` 8 plus `region[1]` 16 exceeds the height of image#1, which
    //~ is 16 | stay within 32x16
    clEnqueueReadImage(queue, image, CL_TRUE, zero, SIZES(32, 16, 0), 0, 0, data, NO_EVENTS);
    //~ error empty-region: `region[2]` is 0 | use 1 for a dimension that is not used
    clEnqueueCopyImage(queue, image, floats, zero, zero, all, NO_EVENTS);
    //~ error formats-differ: image#1 is CL_RGBA*CL_UNORM_INT8, but image#2 is CL_RGBA*CL_FLOAT
    clEnqueueCopyImageToBuffer(queue, image, buffer, zero, all, 0, NO_EVENTS);
    //~ error out-of-bounds: dst_offset 0 plus size 2048 runs past the end of buffer#1 | pixels of 4
    clEnqueueReadImage(queue, buffer, CL_TRUE, zero, all, 0, 0, data, NO_EVENTS);
    //~ error wrong-handle: `image` is buffer#1, not an image

    OK(clReleaseMemObject(image));
    OK(clReleaseMemObject(floats));
    OK(clReleaseMemObject(buffer));
}

int main(void) {
    set_up();
    moving();
    making();
    tear_down();
    return 0;
}
