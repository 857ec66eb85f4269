// The host's calls on software images. The expected bytes and codes are the specification's.

#include "fixture.h"

enum { W = 5, H = 4, D = 3, PIXELS = W * H * D };

#define ORIGIN SIZES(0, 0, 0)
#define FAILS(call, code) CHECK((call) == NULL && status == (code))
#define DESC(type, ...) (&(cl_image_desc){.image_type = CL_MEM_OBJECT_##type, __VA_ARGS__})
#define FORMAT(order, type) (&(cl_image_format){CL_##order, CL_##type})
#define WORDS FORMAT(R, UNSIGNED_INT32)
#define FLAT(...) DESC(IMAGE2D, .image_width = W, .image_height = H, __VA_ARGS__)

static _Alignas(16) cl_uint numbers[1024];

static cl_mem try(cl_mem_flags flags, cl_image_format *format, cl_image_desc *desc, void *host) {
    return clCreateImage(context, flags, format, desc, host, &status);
}

static cl_mem make(cl_mem_flags flags, cl_image_format *format, cl_image_desc *desc, void *host) {
    cl_mem image = try(flags, format, desc, host);
    OK(status);
    return image;
}

// Each pixel holds its own index.
static cl_mem make_box(void) {
    cl_image_desc *desc = DESC(IMAGE3D, .image_width = W, .image_height = H, .image_depth = D);
    return make(CL_MEM_COPY_HOST_PTR, WORDS, desc, numbers);
}

static cl_uint pixel(cl_mem image, size_t x, size_t y, size_t z) {
    cl_uint value = 0;
    OK(clEnqueueReadImage(queue, image, CL_TRUE, SIZES(x, y, z), SIZES(1, 1, 1), 0, 0, &value,
                          NO_EVENTS));
    return value;
}

static size_t image_info(cl_mem image, cl_image_info name) {
    size_t value = 99;
    OK(clGetImageInfo(image, name, sizeof value, &value, NULL));
    return value;
}

static void finishes_as(cl_event event, cl_command_type expected) {
    cl_command_type type;
    OK(clWaitForEvents(1, &event));
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    CHECK(type == expected);
    OK(clReleaseEvent(event));
}

static void transfers(void) {
    cl_mem box = make_box();
    cl_uint got[PIXELS] = {0};
    cl_event event, gate = clCreateUserEvent(context, &status);

    // The slices are not whole rows apart, and nothing happens before the gate opens.
    OK(clEnqueueReadImage(queue, box, CL_FALSE, SIZES(1, 1, 1), SIZES(2, 2, 2), 12, 28, got, 1,
                          &gate, &event));
    CHECK(got[0] == 0);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    finishes_as(event, CL_COMMAND_READ_IMAGE);
    CHECK(memcmp(got, (cl_uint[]){26, 27, 0, 31, 32, 0, 0, 46, 47, 0, 51, 52}, 48) == 0);

    cl_image_desc *desc = DESC(IMAGE1D_ARRAY, .image_width = W, .image_array_size = D,
                               .image_row_pitch = 24, .image_slice_pitch = 48);
    cl_mem lines = make(CL_MEM_COPY_HOST_PTR, WORDS, desc, numbers);
    CHECK(pixel(lines, 4, 2, 0) == 28);
    CHECK(image_info(lines, CL_IMAGE_HEIGHT) == 0 && image_info(lines, CL_IMAGE_ARRAY_SIZE) == D);
    CHECK(image_info(lines, CL_IMAGE_SLICE_PITCH) == 48);
    OK(clEnqueueCopyImage(queue, lines, box, SIZES(1, 1, 0), SIZES(0, 2, 2), SIZES(2, 2, 1), 0,
                          NULL, &event));
    finishes_as(event, CL_COMMAND_COPY_IMAGE);
    CHECK(pixel(box, 1, 3, 2) == 26 && pixel(box, 2, 3, 2) == 57);

    cl_mem buffer = make_buffer(0, 100);
    OK(clEnqueueCopyImageToBuffer(queue, box, buffer, SIZES(3, 0, 0), SIZES(2, 1, 2), 84, 0, NULL,
                                  &event));
    finishes_as(event, CL_COMMAND_COPY_IMAGE_TO_BUFFER);
    OK(clEnqueueCopyBufferToImage(queue, buffer, lines, 84, ORIGIN, SIZES(4, 1, 1), NO_EVENTS));
    CHECK(pixel(lines, 0, 0, 0) == 3 && pixel(lines, 3, 0, 0) == 24);
}

static cl_uint *map(cl_mem image, cl_map_flags flags, size_t x, size_t *row_pitch) {
    size_t slice_pitch;
    cl_uint *mapped = clEnqueueMapImage(queue, image, CL_TRUE, flags, SIZES(x, 1, 0),
                                        SIZES(2, 2, 1), row_pitch, &slice_pitch, NO_EVENTS, &status);
    OK(status);
    return mapped;
}

static void maps(void) {
    // Two regions side by side, whose bytes interleave.
    cl_mem box = make_box();
    size_t pitch;
    cl_uint count, *left = map(box, CL_MAP_READ | CL_MAP_WRITE, 0, &pitch);
    CHECK(left[pitch / 4 + 1] == 11);
    left[pitch / 4] = 100;
    cl_uint *right = map(box, CL_MAP_WRITE, 2, &pitch);
    right[0] = 200;
    OK(clGetMemObjectInfo(box, CL_MEM_MAP_COUNT, sizeof count, &count, NULL));
    CHECK(count == 2);
    FAILS(clEnqueueMapImage(queue, box, CL_TRUE, CL_MAP_WRITE, SIZES(0, 2, 0), SIZES(W, 1, 1),
                            &(size_t){0}, &(size_t){0}, NO_EVENTS, &status),
          CL_INVALID_OPERATION);
    OK(clEnqueueUnmapMemObject(queue, box, map(box, CL_MAP_READ, 1, &pitch), NO_EVENTS));
    CHECK(clEnqueueUnmapMemObject(queue, box, numbers, NO_EVENTS) == CL_INVALID_VALUE);
    cl_event event;
    OK(clEnqueueUnmapMemObject(queue, box, right, NO_EVENTS));
    OK(clEnqueueUnmapMemObject(queue, box, left, 0, NULL, &event));
    finishes_as(event, CL_COMMAND_UNMAP_MEM_OBJECT);
    CHECK(pixel(box, 0, 2, 0) == 100 && pixel(box, 2, 1, 0) == 200 && pixel(box, 4, 1, 0) == 9);

    cl_mem hosted = make(CL_MEM_USE_HOST_PTR, WORDS, FLAT(.image_row_pitch = 32), numbers);
    cl_uint *mapped = map(hosted, CL_MAP_READ, 3, &pitch);
    CHECK(mapped == numbers + 11 && pitch == 32);
    OK(clEnqueueUnmapMemObject(queue, hosted, mapped, NO_EVENTS));
}

static void fills(void) {
    cl_mem box = make_box();
    cl_event event;
    cl_uint color[4] = {777};
    OK(clEnqueueFillImage(queue, box, color, SIZES(1, 1, 1), SIZES(2, 2, 2), 0, NULL, &event));
    finishes_as(event, CL_COMMAND_FILL_IMAGE);
    CHECK(pixel(box, 2, 2, 2) == 777 && pixel(box, 3, 1, 1) == 28 && pixel(box, 1, 3, 1) == 36);
    OK(clEnqueueFillImage(queue, box, color, ORIGIN, SIZES(W, H, 1), NO_EVENTS));
    CHECK(pixel(box, 4, 3, 0) == 777 && pixel(box, 0, 0, 1) == 20);

    cl_mem three_bytes = make(0, FORMAT(sRGB, UNORM_INT8), FLAT(), NULL);
    OK(clEnqueueFillImage(queue, three_bytes, (float[]){1, 0.5f, 0, 0}, ORIGIN, SIZES(W, H, 1),
                          NO_EVENTS));
    CHECK(pixel(three_bytes, 4, 3, 0) == 0x00BCFF);
}

static void views(void) {
    cl_mem arena = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, &status);
    cl_buffer_region region = {2048, 256};
    cl_mem part = clCreateSubBuffer(arena, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    OK(status);
    cl_mem flat = make(0, WORDS, FLAT(.image_row_pitch = 32, .buffer = part), NULL);
    cl_mem line = make(0, WORDS, DESC(IMAGE1D_BUFFER, .image_width = 9, .buffer = arena), NULL);
    CHECK(image_info(flat, CL_IMAGE_BUFFER) == (size_t)part);
    OK(clReleaseMemObject(part));
    OK(clReleaseMemObject(arena));
    CHECK(pixel(flat, 1, 2, 0) == 512 + 17);
    OK(clEnqueueCopyImage(queue, flat, line, SIZES(0, 3, 0), SIZES(2, 0, 0), SIZES(W, 1, 1),
                          NO_EVENTS));
    CHECK(pixel(line, 2, 0, 0) == 512 + 24 && pixel(line, 7, 0, 0) == 7);
    OK(clEnqueueFillImage(queue, flat, (cl_uint[4]){7}, SIZES(1, 0, 0), SIZES(1, H, 1), NO_EVENTS));
    CHECK(pixel(flat, 1, 2, 0) == 7 && pixel(line, 1, 0, 0) == 1);

    // Now nothing but a sub-buffer holds the arena.
    OK(clReleaseMemObject(line));
    OK(clEnqueueCopyImage(queue, flat, flat, SIZES(2, 3, 0), ORIGIN, SIZES(2, 1, 1), NO_EVENTS));
    CHECK(pixel(flat, 1, 0, 0) == 512 + 27);

    cl_mem linear = make(CL_MEM_COPY_HOST_PTR, FORMAT(RGBA, UNORM_INT8), FLAT(), numbers);
    cl_mem srgb = make(0, FORMAT(sRGBA, UNORM_INT8), FLAT(.buffer = linear), NULL);
    FAILS(try(0, WORDS, FLAT(.buffer = linear), NULL), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    OK(clReleaseMemObject(linear));
    CHECK(pixel(srgb, 2, 3, 0) == 17);
}

static void errors(void) {
    cl_mem small = make_buffer(CL_MEM_READ_ONLY, 16), box = make_box();
    FAILS(try(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, WORDS, FLAT(), NULL), CL_INVALID_VALUE);
    FAILS(try(0, NULL, FLAT(), NULL), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    FAILS(try(0, FORMAT(RGBA, UNORM_SHORT_565), FLAT(), NULL), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    FAILS(try(0, WORDS, NULL, NULL), CL_INVALID_IMAGE_DESCRIPTOR);
    FAILS(try(0, WORDS, FLAT(.num_samples = 1), NULL), CL_INVALID_IMAGE_DESCRIPTOR);
    FAILS(try(0, WORDS, FLAT(.image_row_pitch = 32), NULL), CL_INVALID_IMAGE_DESCRIPTOR);
    FAILS(try(0, WORDS, DESC(IMAGE1D, .image_width = 0), NULL), CL_INVALID_IMAGE_SIZE);
    FAILS(try(0, WORDS, DESC(IMAGE1D, .image_width = -1), NULL), CL_INVALID_IMAGE_SIZE);
    FAILS(try(CL_MEM_USE_HOST_PTR, WORDS, FLAT(.image_row_pitch = -4), numbers),
          CL_INVALID_IMAGE_SIZE);
    FAILS(try(0, WORDS, FLAT(), numbers), CL_INVALID_HOST_PTR);
    FAILS(try(0, WORDS, FLAT(.buffer = small), NULL), CL_INVALID_IMAGE_SIZE);
    FAILS(try(CL_MEM_WRITE_ONLY, WORDS, FLAT(.buffer = small), NULL), CL_INVALID_VALUE);
    FAILS(try(0, FORMAT(DEPTH, FLOAT), DESC(IMAGE1D, .image_width = 1), NULL),
          CL_IMAGE_FORMAT_NOT_SUPPORTED);

    cl_mem closed = make(CL_MEM_HOST_NO_ACCESS, FORMAT(R, FLOAT), FLAT(), NULL);
    const size_t *one = SIZES(1, 1, 1);
#define READ(image, origin, region, row_pitch) \
    clEnqueueReadImage(queue, image, CL_TRUE, origin, region, row_pitch, 0, numbers, NO_EVENTS)
    CHECK(READ(small, ORIGIN, one, 0) == CL_INVALID_MEM_OBJECT);
    CHECK(READ(closed, ORIGIN, one, 0) == CL_INVALID_OPERATION);
    CHECK(READ(box, NULL, one, 0) == CL_INVALID_VALUE);
    CHECK(READ(box, SIZES(W, 0, 0), one, 0) == CL_INVALID_VALUE);
    CHECK(READ(box, SIZES(-1, 0, 0), one, 0) == CL_INVALID_VALUE);
    CHECK(READ(box, ORIGIN, SIZES(1, 0, 1), 0) == CL_INVALID_VALUE);
    CHECK(READ(box, ORIGIN, one, 3) == CL_INVALID_VALUE);
    CHECK(READ(box, ORIGIN, SIZES(W, H, D), -1) == CL_INVALID_VALUE);
    CHECK(clEnqueueCopyImage(queue, box, closed, ORIGIN, ORIGIN, one, NO_EVENTS) ==
          CL_IMAGE_FORMAT_MISMATCH);
    CHECK(clEnqueueCopyImage(queue, box, box, ORIGIN, one, SIZES(2, 2, 2), NO_EVENTS) ==
          CL_MEM_COPY_OVERLAP);
    CHECK(clEnqueueCopyImageToBuffer(queue, box, small, ORIGIN, one, 13, NO_EVENTS) ==
          CL_INVALID_VALUE);
    CHECK(clEnqueueReadBuffer(queue, box, CL_TRUE, 0, 4, numbers, NO_EVENTS) ==
          CL_INVALID_MEM_OBJECT);
}

static void errors_over_buffers(void) {
    cl_mem tight = make_buffer(0, 32 * (H - 1) + 4 * W);
    FAILS(try(0, WORDS, FLAT(.image_row_pitch = 32, .buffer = tight), NULL), CL_INVALID_IMAGE_SIZE);
    FAILS(try(0, WORDS, FLAT(.image_row_pitch = 22, .buffer = tight), NULL),
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    cl_mem askew = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 1024, numbers + 1, &status);
    FAILS(try(0, FORMAT(RGBA, FLOAT), FLAT(.buffer = askew), NULL),
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    make(0, FORMAT(RGx, FLOAT), FLAT(.buffer = askew), NULL);

    cl_mem line = make(0, WORDS, DESC(IMAGE1D_BUFFER, .image_width = 2, .buffer = tight), NULL);
    CHECK(clEnqueueCopyImageToBuffer(queue, line, tight, ORIGIN, SIZES(1, 1, 1), 64, NO_EVENTS) ==
          CL_INVALID_MEM_OBJECT);
    CHECK(clEnqueueCopyBufferToImage(queue, tight, line, 64, ORIGIN, SIZES(1, 1, 1), NO_EVENTS) ==
          CL_INVALID_MEM_OBJECT);
}

static void arguments(void) {
    cl_kernel with = make_kernel(build("kernel void k(image2d_depth_t a, global int *b) {}"), "k");
    cl_kernel without = make_kernel(build("kernel void k(global int *a) {}"), "k");
    cl_mem depths = make(0, FORMAT(DEPTH, FLOAT), FLAT(), NULL);
    cl_mem reds = make(0, FORMAT(R, FLOAT), FLAT(), NULL);
    OK(clSetKernelArg(with, 0, sizeof depths, &depths));
    CHECK(clSetKernelArg(with, 0, sizeof reds, &reds) == CL_INVALID_MEM_OBJECT);
    CHECK(clSetKernelArg(with, 1, sizeof reds, &reds) == CL_INVALID_MEM_OBJECT);
    CHECK(clSetKernelArg(without, 0, sizeof reds, &reds) == CL_INVALID_MEM_OBJECT);
}

static cl_ulong time_of(cl_event event, cl_profiling_info name) {
    cl_ulong time = 0;
    OK(clGetEventProfilingInfo(event, name, sizeof time, &time, NULL));
    return time;
}

// For a driver that takes no rectangle, as NVIDIA's takes none in a buffer with a short last row.
static void by_rows(void) {
    CHECK(clEnqueueReadBufferRect(queue, make_buffer(0, 4), CL_TRUE, ORIGIN, ORIGIN, SIZES(1, 1, 1),
                                  0, 0, 0, 0, &(char){0}, NO_EVENTS) == CL_INVALID_VALUE);
    transfers();
    maps();
    fills();
    views();

    // The layer's clock counts the rows.
    cl_mem box = make_box();
    cl_event event;
    OK(clEnqueueWriteImage(queue, box, CL_TRUE, SIZES(1, 1, 1), SIZES(2, 2, 2), 12, 36, numbers, 0,
                           NULL, &event));
    CHECK(pixel(box, 1, 1, 1) == 0 && pixel(box, 2, 2, 2) == 13 && pixel(box, 3, 2, 2) == 53);
    CHECK(time_of(event, CL_PROFILING_COMMAND_END) ==
          time_of(event, CL_PROFILING_COMMAND_START) + 3);
}

// No list of formats leads other tests to these. Alpha reads as 1, but as 0 on the border.
static void ignored_channels(void) {
    const struct {
        cl_image_format format;
        size_t size;
        float color[4];
    } cases[] = {
        {{CL_Rx, CL_UNORM_INT8}, 2, {1, 0, 0, 1}},
        {{CL_RGx, CL_HALF_FLOAT}, 6, {1, 1, 0, 1}},
        {{CL_RGBx, CL_UNORM_SHORT_565}, 2, {1, 1, 1, 1}},
        {{CL_sRGBx, CL_UNORM_INT8}, 4, {1, 1, 1, 1}},
    };
    cl_program program = build("constant sampler_t s = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;"
                               "kernel void k(image2d_t in, global float4 *out) {"
                               "    out[0] = read_imagef(in, s, (int2)(3, 2));"
                               "    out[1] = read_imagef(in, s, (int2)(3, -1));"
                               "}");
    cl_kernel kernel = make_kernel(program, "k");
    float got[8];
    cl_mem out = make_buffer(0, sizeof got);
    OK(clSetKernelArg(kernel, 1, sizeof out, &out));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cl_image_format format = cases[i].format;
        cl_mem image = make(0, &format, FLAT(), NULL);
        CHECK(image_info(image, CL_IMAGE_ELEMENT_SIZE) == cases[i].size);
        OK(clEnqueueFillImage(queue, image, (float[4]){0}, ORIGIN, SIZES(W, H, 1), NO_EVENTS));
        OK(clEnqueueFillImage(queue, image, (float[]){1, 1, 1, 0}, SIZES(3, 2, 0), SIZES(1, 1, 1),
                              NO_EVENTS));
        OK(clSetKernelArg(kernel, 0, sizeof image, &image));
        OK(clEnqueueTask(queue, kernel, NO_EVENTS));
        OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof got, got, NO_EVENTS));
        CHECK(memcmp(got, cases[i].color, 16) == 0 && memcmp(got + 4, (float[4]){0}, 16) == 0);
    }
}

static void samplers(void) {
    FAILS(clCreateSampler(context, CL_TRUE, CL_FILTER_LINEAR, CL_FILTER_LINEAR, &status),
          CL_INVALID_VALUE);
    cl_sampler sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, &status);
    cl_filter_mode filter;
    OK(clGetSamplerInfo(sampler, CL_SAMPLER_FILTER_MODE, sizeof filter, &filter, NULL));
    CHECK(filter == CL_FILTER_LINEAR);

    float pixels[] = {1, 2, -1, 3, 4, -1}, got[8];
    cl_image_desc *desc = DESC(IMAGE1D, .image_width = 2);
    cl_mem image = make(CL_MEM_COPY_HOST_PTR, FORMAT(RGx, FLOAT), desc, pixels);
    cl_mem out = make_buffer(0, sizeof got);
    cl_program program = build("kernel void k(image1d_t in, sampler_t s, global float4 *out) {"
                               "    out[0] = read_imagef(in, s, 1.25f);"
                               "    out[1] = read_imagef(in, s, 1e30f);"
                               "}");
    cl_kernel kernel = make_kernel(program, "k");
    OK(clSetKernelArg(kernel, 0, sizeof image, &image));
    OK(clSetKernelArg(kernel, 1, sizeof sampler, &sampler));
    OK(clSetKernelArg(kernel, 2, sizeof out, &out));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof got, got, NO_EVENTS));
    CHECK(memcmp(got, (float[]){2.5f, 3.5f, 0, 1, 0, 0, 0, 0}, sizeof got) == 0);
    OK(clReleaseSampler(sampler));
}

int main(int argc, char **argv) {
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        numbers[i] = i;
    }
    const struct way ways[] = {
        WAY(transfers), WAY(maps),     WAY(fills),     WAY(views),
        WAY(by_rows),   WAY(samplers), WAY(arguments), WAY(ignored_channels),
        WAY(errors),    WAY(errors_over_buffers),      {NULL, NULL}};
    go(ways, argc, argv);
    tear_down();
    return 0;
}
