/* Times image kernels on the first GPU, or else the first device. Prints a line a case: its name,
 * the milliseconds for one frame, and the mean of one row of the result.
 *
 * A GPU reports the time itself. For a CPU it is the processor time of all threads, which other
 * load disturbs least, over a band of about a million pixels, scaled up to the frame. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CHECK(status) check(status, __LINE__)

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 8, BAND = 1 << 20, CHECKED_ROW = 5 };

static const char *SOURCE =
    "constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
    "constant sampler_t linear =\n"
    "    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;\n"
    "#define KERNEL(name) kernel void name(read_only image2d_t in, write_only image2d_t out)\n"
    "#define HERE (int2)(get_global_id(0), get_global_id(1))\n"
    "float4 box(read_only image2d_t in, int2 at, int radius) {\n"
    "    float4 sum = 0;\n"
    "    for (int y = -radius; y <= radius; y++)\n"
    "        for (int x = -radius; x <= radius; x++)\n"
    "            sum += read_imagef(in, nearest, at + (int2)(x, y));\n"
    "    return sum * (1.0f / ((2 * radius + 1) * (2 * radius + 1)));\n"
    "}\n"
    "KERNEL(copy) { write_imagef(out, HERE, read_imagef(in, nearest, HERE)); }\n"
    "KERNEL(filter3x3) { write_imagef(out, HERE, box(in, HERE, 1)); }\n"
    "KERNEL(filter9x9) { write_imagef(out, HERE, box(in, HERE, 4)); }\n"
    "KERNEL(bilinear) {\n"
    "    float2 at = (convert_float2(HERE) + 0.5f) / convert_float2(get_image_dim(out));\n"
    "    write_imagef(out, HERE, read_imagef(in, linear, at * 0.75f));\n"
    "}\n";

static const char *KERNELS[] = {"copy", "filter3x3", "filter9x9", "bilinear"};

struct frame {
    const char *name;
    cl_channel_type type;
    size_t width, height;
};

static const struct frame FRAMES[] = {
    {"8-bit, 1080p", CL_UNORM_INT8, 1920, 1080},
    {"float, 1080p", CL_FLOAT, 1920, 1080},
    {"8-bit, 8K", CL_UNORM_INT8, 7680, 4320},
    {"float, 8K", CL_FLOAT, 7680, 4320},
};

static cl_context context;
static cl_command_queue queue;
static int is_gpu;

static void check(cl_int status, int line)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "images.c:%d: error %d\n", line, status);
        exit(1);
    }
}

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    CHECK(memory ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    return memory;
}

static cl_device_id choose_device(void)
{
    cl_platform_id platforms[16];
    cl_uint count;
    cl_device_id device;
    CHECK(clGetPlatformIDs(16, platforms, &count));
    for (cl_uint i = 0; i < count && i < 16 && !is_gpu; i++)
        is_gpu = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL) == CL_SUCCESS;
    if (!is_gpu)
        CHECK(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    return device;
}

static cl_mem make_image(const struct frame *frame, cl_mem_flags flags, void *pixels)
{
    cl_image_format format = {CL_RGBA, frame->type};
    cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                          .image_width = frame->width,
                          .image_height = frame->height};
    cl_int status;
    cl_mem image = clCreateImage(context, flags, &format, &desc, pixels, &status);
    CHECK(status);
    return image;
}

static cl_mem make_input(const struct frame *frame)
{
    size_t channels = frame->width * frame->height * 4;
    void *pixels = allocate(channels * (frame->type == CL_FLOAT ? sizeof(float) : 1));
    for (size_t i = 0; i < channels; i++) {
        unsigned char byte = (unsigned)i * 2654435761u >> 24;
        if (frame->type == CL_FLOAT)
            ((float *)pixels)[i] = byte / 255.0f;
        else
            ((unsigned char *)pixels)[i] = byte;
    }
    cl_mem image = make_image(frame, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, pixels);
    free(pixels);
    return image;
}

static double launch(cl_kernel kernel, const struct frame *frame, size_t rows)
{
    size_t global[] = {frame->width, rows}, local[] = {GROUP_WIDTH, GROUP_HEIGHT};
    cl_event event;
    cl_ulong start, end;
    clock_t before = clock();
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, &event));
    CHECK(clWaitForEvents(1, &event));
    double processor = (clock() - before) * 1e3 / CLOCKS_PER_SEC;
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return is_gpu ? (end - start) / 1e6 : processor;
}

/* The first launch includes a build, and so is never the least. */
static double least_time(cl_kernel kernel, const struct frame *frame)
{
    size_t band = (BAND / frame->width / GROUP_HEIGHT + 1) * GROUP_HEIGHT;
    size_t rows = is_gpu ? frame->height : band;
    double least = launch(kernel, frame, rows), spent = 0;
    for (int round = 0; round < 20 && spent < 100; round++) {
        double time = launch(kernel, frame, rows);
        least = time < least ? time : least;
        spent += time;
    }
    return least * frame->height / rows;
}

static double mean_of_row(cl_mem image, const struct frame *frame)
{
    size_t origin[] = {0, CHECKED_ROW, 0}, region[] = {frame->width, 1, 1};
    size_t channels = frame->width * 4;
    void *row = allocate(channels * sizeof(float));
    CHECK(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, row, 0, NULL, NULL));
    double sum = 0;
    for (size_t i = 0; i < channels; i++)
        sum += frame->type == CL_FLOAT ? ((float *)row)[i] : ((unsigned char *)row)[i] / 255.0;
    free(row);
    return sum / channels;
}

static void measure(cl_program program, const struct frame *frame)
{
    cl_mem in = make_input(frame);
    for (size_t i = 0; i < sizeof KERNELS / sizeof *KERNELS; i++) {
        cl_mem out = make_image(frame, CL_MEM_WRITE_ONLY, NULL);
        cl_int status;
        cl_kernel kernel = clCreateKernel(program, KERNELS[i], &status);
        CHECK(status);
        CHECK(clSetKernelArg(kernel, 0, sizeof in, &in));
        CHECK(clSetKernelArg(kernel, 1, sizeof out, &out));
        double time = least_time(kernel, frame);
        printf("%s, %s\t%f\t%f\n", KERNELS[i], frame->name, time, mean_of_row(out, frame));
        CHECK(clReleaseKernel(kernel));
        CHECK(clReleaseMemObject(out));
    }
    CHECK(clReleaseMemObject(in));
}

int main(void)
{
    cl_device_id device = choose_device();
    cl_int status;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK(status);
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    CHECK(status);
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, &status);
    CHECK(status);
    CHECK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    puts(is_gpu ? "GPU" : "CPU");
    for (size_t i = 0; i < sizeof FRAMES / sizeof *FRAMES; i++)
        measure(program, &FRAMES[i]);
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    return 0;
}
