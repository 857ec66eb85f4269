// A program with images that must behave alike whether it is lowered or not. It runs in a folder
// of its own, where it may find kernels, and leave a header and a binary.

#include "fixture.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Each kernel that is named `sizes` gives 1000 * width + height for each of its two images.
static const char *const plain =
    "int size(read_only image2d_t i) { return 1000 * get_image_width(i) + get_image_height(i); }\n"
    "kernel void sizes(read_only image2d_t a, global int *out, read_only image2d_t b) {\n"
    "    out[0] = size(a);\n"
    "    out[1] = size(b);\n"
    "}\n";

static void launch(cl_kernel kernel, size_t count) {
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, NO_EVENTS));
}

static void set(cl_kernel kernel, cl_uint index, cl_mem memory) {
    OK(clSetKernelArg(kernel, index, sizeof memory, &memory));
}

static void expect_two(cl_kernel kernel, cl_mem out, size_t count, int first, int second) {
    int found[2];
    launch(kernel, count);
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof found, found, NO_EVENTS));
    printf("%d %d\n", found[0], found[1]);
    CHECK(found[0] == first && found[1] == second);
}

// Binds the images anew between launches, and releases the program before it uses the kernel.
static void check_sizes(cl_program program) {
    cl_kernel kernel = make_kernel(program, "sizes");
    OK(clReleaseProgram(program));
    cl_mem out = make_buffer(CL_MEM_WRITE_ONLY, 8);
    cl_mem small = make_image(CL_FLOAT, 3, 5), large = make_image(CL_UNORM_INT8, 70, 11);
    set(kernel, 0, small);
    set(kernel, 1, out);
    set(kernel, 2, large);
    expect_two(kernel, out, 1, 3005, 70011);
    set(kernel, 0, large);
    expect_two(kernel, out, 1, 70011, 70011);
    OK(clReleaseKernel(kernel) | clReleaseMemObject(out));
    OK(clReleaseMemObject(small) | clReleaseMemObject(large));
}

static void write_file(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    CHECK(file != NULL);
    CHECK(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void real_code(void) {
    const char *header = "#pragma once\n"
                         "#ifndef __OPENCL_VERSION__\n"
                         "#if reached_only_by_a_guess(1)\n"
                         "#endif\n"
                         "#endif\n"
                         "typedef read_only image2d_t source_t;\n"
                         "int width(source_t);\n"
                         "#if __OPENCL_VERSION__ >= 120 && defined(__ENDIAN_LITTLE__)\n"
                         "#if !defined(cl_no_such_extension)\n"
                         "int width(source_t image) { return QUERY(width)(image); }\n"
                         "#endif\n"
                         "#endif\n";
    write_file("header.h", header, strlen(header));
    const char *strings[] = {
        "#include \"header.h\"\n#include <header.h>\n"
        "#define KERNEL(name, ...) __kernel void name(__VA_ARGS__)\n"
        "KERNEL(one, IMAGE i, global int *out) { *out = SCALE * width((i)) + get_image_d",
        "im(i).y; } /* get_image_width(i) */ and this lies past the length",
        "KERNEL(sizes, source_t a, global int *out, IMAGE b) {\n"
        "    one(a, out);\n"
        "#pragma unroll ONCE\n"
        "    for (int a = 1; a < 2; a++) one(b, out + a);\n"
        "}\n"};
    const size_t lengths[] = {0, 35, 0};
    cl_program program = clCreateProgramWithSource(context, 3, strings, lengths, &status);
    const char *options = "-I . -DIMAGE=image2d_t -D SCALE=1000 -DONCE -DQUERY(x)=get_image_##x";
    OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    check_sizes(program);
}

static void CL_CALLBACK note_build(cl_program program, void *noted) {
    *(cl_program *)noted = program;
}

static void own_view(void) {
    const char *source = "kernel void k(write_only image2d_t to, sampler_t s, int n) {\n"
                         "    write_imagei(to, (int2)(0), (int4)(get_image_width(to) + n));\n"
                         "}\n";
    const char *options = "-DA=1 -cl-kernel-arg-info";
    cl_program program = make_program(source), noted = NULL, owner;
    OK(clBuildProgram(program, 1, &device, options, note_build, &noted));
    CHECK(noted == program);
    char text[512];
    OK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL));
    CHECK(strcmp(text, source) == 0);
    OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL));
    CHECK(strcmp(text, options) == 0);
    OK(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
    CHECK(strcmp(text, "k") == 0);

    cl_kernel kernel;
    cl_uint number;
    OK(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    OK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof owner, &owner, NULL));
    OK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof number, &number, NULL));
    CHECK(owner == program && number == 3);
    OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
    OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof number, &number, NULL));
    CHECK(strcmp(text, "image2d_t") == 0 && number == CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
    OK(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
    CHECK(strcmp(text, "sampler_t") == 0);
    CHECK(clGetKernelArgInfo(kernel, 3, CL_KERNEL_ARG_NAME, sizeof text, text, NULL) ==
          CL_INVALID_ARG_INDEX);
    CHECK(clSetKernelArg(kernel, 3, 32, text) == CL_INVALID_ARG_INDEX);
    CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL) == CL_INVALID_OPERATION);
    OK(clReleaseKernel(kernel));
    OK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    OK(clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof number, &number, NULL));
    CHECK(number == 1);
    OK(clReleaseProgram(program));
}

static cl_program compile(const char *source) {
    const char *name = "sub/size.h";
    cl_program program = make_program(source), header = make_program("int size(image2d_t);\n");
    OK(clCompileProgram(program, 0, NULL, "-DSCALE=1000", 1, &header, &name, NULL, NULL));
    OK(clReleaseProgram(header));
    return program;
}

static cl_program link_parts(void) {
    cl_program parts[] = {
        compile("#include \"sub/size.h\"\n"
                "kernel void sizes(image2d_t a, global int *out, image2d_t b) {\n"
                "    out[0] = size(a);\n"
                "    out[1] = size(b);\n"
                "}\n"),
        compile("int scaled(int);\n"
                "int size(image2d_t i) { return scaled(get_image_width(i)) + get_image_dim(i).y; }"),
        compile("int scaled(int n) { return SCALE * n; }"),
    };
    cl_program program = clLinkProgram(context, 0, NULL, "", 3, parts, NULL, NULL, &status);
    OK(status);
    for (size_t i = 0; i < COUNT(parts); i++) {
        OK(clReleaseProgram(parts[i]));
    }
    return program;
}

static void linked(void) { check_sizes(link_parts()); }

static void save(cl_program program) {
    size_t size;
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    CHECK(size > 0);
    unsigned char *binary = malloc(size);
    CHECK(binary != NULL);
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    write_file("binary", binary, size);
    free(binary);
    check_sizes(program);
}

static void save_built(void) { save(build(plain)); }

static void save_linked(void) { save(link_parts()); }

static const unsigned char *read_file(const char *name, size_t *size) {
    static unsigned char bytes[1 << 22];
    FILE *file = fopen(name, "rb");
    CHECK(file != NULL);
    *size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return bytes;
}

static void load(void) {
    size_t size;
    const unsigned char *binary = read_file("binary", &size);
    cl_program program =
        clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status);
    OK(status);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    check_sizes(program);
}

static void too_many(void) {
    char source[4096] = "kernel void sizes(image2d_t a";
    for (int i = 0; i < 40; i++) {
        snprintf(source + strlen(source), 32, ", image2d_t extra%d", i);
    }
    strcat(source, ") {}");
    cl_program program = build(source);
    cl_kernel kernel = make_kernel(program, "sizes");
    cl_mem image = make_image(CL_FLOAT, 1, 1);
    printf("%d\n", clSetKernelArg(kernel, 0, sizeof image, &image));
    OK(clReleaseMemObject(image) | clReleaseKernel(kernel) | clReleaseProgram(program));
}

static void faulty(void) {
    cl_program program = make_program("#define LONG(a) \\\n  a\n/*\n*/\n"
                                      "kernel void k(image2d_t a, global float4 *out) {\n"
                                      "    *out = read_imagef(a, (int2)(LONG(0)));\n"
                                      "    *out += undeclared;\n"
                                      "}\n");
    CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
    char log[8192];
    OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    puts(log);
    OK(clReleaseProgram(program));
}

// Large launches, between which the format, the sampler and a plain argument change.
static void rebound(void) {
    cl_program program = build(
        "float red(image2d_t i, sampler_t s) { return read_imagef(i, s, (int2)(-1, 0)).x; }\n"
        "kernel void other(image2d_t i) {}\n"
        "kernel void k(image2d_t i, const sampler_t s, int n, global int *out, local int *spare) {\n"
        "    if (get_global_id(0) == 0) {\n"
        "        out[0] = convert_int_rte(255 * red(i, s)) + n;\n"
        "        out[1] = get_image_channel_data_type(i) == CLK_FLOAT;\n"
        "    }\n"
        "}\n");
    cl_kernel kernel = make_kernel(program, "k");
    cl_mem out = make_buffer(CL_MEM_WRITE_ONLY, 8);
    cl_mem images[] = {make_image(CL_UNORM_INT8, 1, 1), make_image(CL_FLOAT, 1, 1)};
    const cl_uchar bytes[4] = {51};
    const cl_float floats[4] = {2};
    const void *pixels[] = {bytes, floats};
    const int reds[] = {51, 510};
    set(kernel, 3, out);
    OK(clSetKernelArg(kernel, 4, 16, NULL));
    for (int n = 0; n < 4; n++) {
        int which = n % 2, has_border = n == 2;
        cl_addressing_mode mode = has_border ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE;
        cl_sampler sampler = clCreateSampler(context, CL_FALSE, mode, CL_FILTER_NEAREST, &status);
        OK(clEnqueueWriteImage(queue, images[which], CL_TRUE, SIZES(0, 0, 0), SIZES(1, 1, 1), 0, 0,
                               pixels[which], NO_EVENTS));
        set(kernel, 0, images[which]);
        OK(clSetKernelArg(kernel, 1, sizeof sampler, &sampler));
        OK(clSetKernelArg(kernel, 2, sizeof n, &n));
        expect_two(kernel, out, 1 << 20, (has_border ? 0 : reds[which]) + n, which);
        OK(clReleaseSampler(sampler));
    }
    OK(clReleaseMemObject(images[0]) | clReleaseMemObject(images[1]) | clReleaseMemObject(out));
    OK(clReleaseKernel(kernel) | clReleaseProgram(program));
}

// The kernel `k` takes an image of this type, and must give 37 and 1.
static void check_width(cl_mem_object_type type, cl_program program) {
    cl_kernel kernel = make_kernel(program, "k");
    cl_mem out = make_buffer(CL_MEM_WRITE_ONLY, 8), pixels = make_buffer(CL_MEM_READ_ONLY, 4096);
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_image_desc shape = {.image_type = type, .image_width = 37, .image_height = 1};
    shape.buffer = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? pixels : NULL;
    cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, &status);
    OK(status);
    set(kernel, 0, image);
    set(kernel, 1, out);
    expect_two(kernel, out, 1, 37, 1);
    OK(clReleaseMemObject(image) | clReleaseMemObject(pixels) | clReleaseMemObject(out));
    OK(clReleaseKernel(kernel) | clReleaseProgram(program));
}

// PoCL 3.1 aborts on this query, and rusticl 22.3 answers with the capacity of the buffer.
static void buffer_width(void) {
    check_width(CL_MEM_OBJECT_IMAGE1D_BUFFER,
                build("kernel void k(image1d_buffer_t i, global int *out) {\n"
                      "    out[0] = get_image_width(i);\n"
                      "    out[1] = get_image_channel_order(i) == CLK_RGBA;\n"
                      "}\n"));
}

static void from_source_file(void) {
    size_t size;
    check_width(CL_MEM_OBJECT_IMAGE1D_BUFFER, build((const char *)read_file("k.cl", &size)));
}

static void print_values(void) {
    size_t size;
    cl_program program = build((const char *)read_file("k.cl", &size));
    cl_kernel kernel = make_kernel(program, "values");
    int values[12];
    cl_mem image = make_image(CL_FLOAT, 3, 5), out = make_buffer(CL_MEM_WRITE_ONLY, sizeof values);
    set(kernel, 0, image);
    set(kernel, 1, out);
    launch(kernel, 1);
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, NO_EVENTS));
    for (size_t i = 0; i < COUNT(values); i++) {
        printf("%d", values[i]);
    }
    OK(clReleaseKernel(kernel) | clReleaseProgram(program));
    OK(clReleaseMemObject(image) | clReleaseMemObject(out));
}

static void from_spirv_file(void) {
    size_t size;
    const unsigned char *module = read_file("k.spv", &size);
    cl_program program = clCreateProgramWithIL(context, module, size, &status);
    OK(status);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    check_width(CL_MEM_OBJECT_IMAGE2D, program);
}

// The second launch is large enough for a variant.
static void overrun(void) {
    cl_program program = build("kernel void spill(image2d_t in, global int *out) {\n"
                               "    if (get_global_id(0) == 0) out[2] = get_image_width(in);\n"
                               "}\n");
    cl_kernel kernel = make_kernel(program, "spill");
    cl_mem image = make_image(CL_FLOAT, 3, 5), out = make_buffer(CL_MEM_WRITE_ONLY, 8);
    const cl_float pixels[2 * 2 * 4] = {0};
    OK(clEnqueueWriteImage(queue, image, CL_TRUE, SIZES(1, 1, 0), SIZES(2, 2, 1), 0, 0, pixels,
                           NO_EVENTS));
    set(kernel, 0, image);
    set(kernel, 1, out);
    launch(kernel, 1);
    launch(kernel, 1 << 20);
    OK(clFinish(queue));
    OK(clReleaseMemObject(image) | clReleaseMemObject(out));
    OK(clReleaseKernel(kernel) | clReleaseProgram(program));
}

// One part passes an image to another that cannot be lowered.
static void half_linked(void) {
    cl_program parts[] = {
        compile("int size(image2d_t);\nkernel void k(image2d_t a, global int *n) { *n = size(a); }"),
        compile("enum { UNLOWERABLE = __builtin_types_compatible_p(image2d_t, int) };\n"
                "int size(image2d_t i) { return get_image_width(i); }"),
    };
    CHECK(clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, &status) == NULL);
    CHECK(status == CL_LINK_PROGRAM_FAILURE);
    OK(clReleaseProgram(parts[0]) | clReleaseProgram(parts[1]));
}

// Builds for one device of a context at a time. Each then reads an image that the other wrote.
static void two_devices(void) {
    cl_device_id devices[2];
    cl_uint count;
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, &count));
    CHECK(count == 2);
    tear_down();
    context = clCreateContext(NULL, 2, devices, NULL, NULL, &status);
    cl_program program = make_program(
        "kernel void k(read_only image2d_t from, write_only image2d_t to, global int *out) {\n"
        "    if (get_global_id(0) > 0) return;\n"
        "    float4 pixel = read_imagef(from, (int2)(2, 1)) + 1;\n"
        "    write_imagef(to, (int2)(2, 1), pixel);\n"
        "#if __OPENCL_VERSION__ >= 120\n"
        "    vstore2((int2)(pixel.x, get_image_width(from)), 0, out);\n"
        "#endif\n"
        "}\n");
    cl_command_queue queues[2];
    for (int i = 0; i < 2; i++) {
        OK(clBuildProgram(program, 1, &devices[i], "", NULL, NULL));
        queues[i] = clCreateCommandQueue(context, devices[i], 0, &status);
    }
    size_t sizes[2];
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
    CHECK(sizes[0] > 0 && sizes[1] > 0);
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_float zeros[4 * 4 * 2] = {0};
    cl_mem out = make_buffer(0, 8), images[] = {
        clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 3, 2, 0, zeros, &status),
        clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 4, 2, 0, zeros, &status),
    };
    cl_kernel kernel = make_kernel(program, "k");
    set(kernel, 2, out);
    for (int n = 0; n < 4; n++) {
        queue = queues[n % 2];
        set(kernel, 0, images[n % 2]);
        set(kernel, 1, images[1 - n % 2]);
        expect_two(kernel, out, n < 2 ? 1 : 1 << 20, n + 1, 3 + n % 2);
    }
    OK(clReleaseMemObject(images[0]) | clReleaseMemObject(images[1]) | clReleaseMemObject(out));
    OK(clReleaseKernel(kernel) | clReleaseProgram(program) | clReleaseCommandQueue(queues[0]));
}

// Slots that nothing reads must not disturb rusticl 22.3, which mixes them up with the sampler.
static void no_queries(void) {
    cl_program program = build(
        "constant sampler_t s = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
        "kernel void k(image2d_t i, write_only image2d_t j, int n, global int *out, local int *l) {\n"
        "    l[0] = read_imagef(i, s, (int2)(0)).w;\n"
        "    out[0] = get_global_id(0) + n;\n"
        "    barrier(CLK_LOCAL_MEM_FENCE);\n"
        "    out[1] = l[0];\n"
        "    write_imagef(j, (int2)(0), (float4)(0));\n"
        "}\n");
    cl_kernel kernel = make_kernel(program, "k");
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_float pixel[4] = {0, 0, 0, 6};
    cl_mem from = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 1, 1, 0, pixel, &status);
    cl_mem to = clCreateImage2D(context, CL_MEM_WRITE_ONLY, &format, 1, 1, 0, NULL, &status);
    cl_mem out = make_buffer(CL_MEM_WRITE_ONLY, 8);
    set(kernel, 0, from);
    set(kernel, 1, to);
    OK(clSetKernelArg(kernel, 2, sizeof(int), &(int){4}));
    set(kernel, 3, out);
    OK(clSetKernelArg(kernel, 4, 16, NULL));
    expect_two(kernel, out, 1, 4, 6);
    OK(clReleaseMemObject(from) | clReleaseMemObject(to) | clReleaseMemObject(out));
    OK(clReleaseKernel(kernel) | clReleaseProgram(program));
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(real_code), WAY(own_view), WAY(linked),  WAY(save_built),   WAY(save_linked), WAY(load),
        WAY(too_many),  WAY(faulty),   WAY(rebound), WAY(buffer_width), WAY(no_queries),
        WAY(from_source_file), WAY(from_spirv_file), WAY(half_linked), WAY(two_devices),
        WAY(overrun),   WAY(print_values), {NULL, NULL}};
    go(ways, argc, argv);
    tear_down();
    return 0;
}
