//! Images and samplers.

use crate::catalog::entry::entries;

entries! {
    Error "no-images" {
        summary: "The device has no images: CL_DEVICE_IMAGE_SUPPORT is false.",
        fix: "Keep the pixels in a buffer, or run the program under `clscope run --images auto`.",
        example_flags: "--set image-support=false",
        host: "
          - cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8};
          - clCreateImage2D(context, CL_MEM_READ_ONLY, &rgba, 32, 32, 0, NULL, &status);
          + clCreateBuffer(context, CL_MEM_READ_ONLY, 32 * 32 * 4, NULL, &status);",
    }
    Error "image-descriptor" {
        summary: "A field of an image's descriptor does not suit its type.",
        fix: "Zero the whole descriptor, and then set the type and the sizes.",
        host: "
            cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8};
            cl_image_desc shape = {.image_width = 32, .image_height = 32};
          + shape.image_type = CL_MEM_OBJECT_IMAGE2D;
            clCreateImage(context, CL_MEM_READ_ONLY, &rgba, &shape, NULL, &status);",
    }
    Error "image-size" {
        summary: "An image's width, height, depth or number of layers is 0, or beyond the device's \
            limit.",
        fix: "Cut the image into tiles, or keep long data in a buffer.",
        host: "
            cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8};
          - clCreateImage2D(context, CL_MEM_READ_ONLY, &rgba, 1 << 20, 1, 0, NULL, &status);
          + clCreateImage2D(context, CL_MEM_READ_ONLY, &rgba, 1024, 1024, 0, NULL, &status);",
    }
    Error "impossible-format" {
        summary: "An image's channel order and data type are no pair that OpenCL has.",
        details: "CL_RGB goes only with packed types, such as CL_UNORM_SHORT_565.",
        fix: "Put the order first, and use the nearest format, which the finding names.",
        host: "
          - cl_image_format format = {CL_RGB, CL_FLOAT};
          + cl_image_format format = {CL_RGBA, CL_FLOAT};
            clCreateImage2D(context, CL_MEM_READ_ONLY, &format, 32, 32, 0, NULL, &status);",
    }
    Error "unsupported-format" {
        summary: "The context lacks an image format, for that type of image and that access.",
        fix: "Use the nearest format, which the finding names. `clscope formats` lists all.",
        host: "
          - cl_image_format format = {CL_Rx, CL_FLOAT};
          + cl_image_format format = {CL_RGBA, CL_FLOAT};
            clCreateImage2D(context, CL_MEM_READ_ONLY, &format, 32, 32, 0, NULL, &status);",
    }
    Error "formats-differ" {
        summary: "Two images that share or copy pixels have different formats.",
        fix: "A copy converts nothing: use one format, or convert in a kernel.",
        host: "
          - cl_image_format format = {CL_RGBA, CL_FLOAT};
          + cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
            cl_mem copy = clCreateImage2D(context, 0, &format, 32, 32, 0, NULL, &status);
            size_t zero[] = {0, 0, 0}, all[] = {32, 32, 1};
            clEnqueueCopyImage(queue, image, copy, zero, zero, all, 0, NULL, NULL);",
    }
    Error "misaligned-host-pointer" {
        summary: "An image lies over a buffer whose host memory is not aligned as the device needs.",
        fix: "Align it to CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT pixels.",
        host: "
          - char *pixels = (char *)aligned_alloc(4096, 8192) + 4;
          + char *pixels = aligned_alloc(4096, 4096);
            cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8};
            cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 256, 4};
            shape.buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4096, pixels, &status);
            clCreateImage(context, 0, &rgba, &shape, NULL, &status);",
    }
    Error "sampler-modes" {
        summary: "A sampler's modes are unknown, or do not go together.",
        fix: "Pass a CL_ADDRESS_ and then a CL_FILTER_ constant. Repeating needs normalized \
            coordinates.",
        host: "
          - clCreateSampler(context, CL_TRUE, CL_FILTER_LINEAR, CL_ADDRESS_REPEAT, &status);
          + clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, &status);",
    }
    Error "not-lowered" {
        summary: "A program that uses images cannot be rewritten for clscope's own.",
        details: "The finding gives the cause. It is an error only where the kernel's results could \
            be wrong, and the call is then refused.",
        fix: "Give the program as OpenCL C source, and clear its cache of binaries once.",
        needs: "--images",
    }
}
