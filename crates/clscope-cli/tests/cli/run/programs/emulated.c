// What a program finds when its device emulates the first of examples/their-clinfo.txt.

#include "fixture.h"

#include <CL/cl_ext.h>

#define ITEMS 3000

// One bit for each thing that the compiler must agree on.
static const char *const MACROS = "kernel void macros(global int *out) {\n"
                                  "    int bits = 0;\n"
                                  "#if __OPENCL_VERSION__ == 120 && __OPENCL_C_VERSION__ == 120\n"
                                  "    bits |= 1;\n"
                                  "#endif\n"
                                  "#if !defined(cl_khr_fp64) && !defined(cl_khr_int64_base_atomics)\n"
                                  "    bits |= 2;\n"
                                  "#endif\n"
                                  "#if defined(cl_khr_byte_addressable_store) && !defined(CL_VERSION_2_0)\n"
                                  "    bits |= 4;\n"
                                  "#endif\n"
                                  "    bits |= __LINE__ == 12 ? 8 : 0;\n"
                                  "    bits |= sizeof(0.5) == 4 ? 16 : 0;\n"
                                  "    out[get_global_id(0)] = bits;\n"
                                  "}\n";

static int run(cl_program program, const char *name, size_t items) {
    int first = 0;
    cl_kernel kernel = make_kernel(program, name);
    cl_mem out = make_buffer(CL_MEM_READ_WRITE, items * sizeof(int));
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof first, &first, NO_EVENTS));
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
    return first;
}

static void selection(void) {
    cl_uint count = 9;
    cl_device_id found = NULL;
    OK(clGetPlatformIDs(0, NULL, &count));
    CHECK(count == 1);
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 0, NULL, &count) == CL_DEVICE_NOT_FOUND);
    CHECK(count == 0);
    OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, 1, &found, &count));
    CHECK(count == 1 && found == device);
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &found, NULL));

    const cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_context of_gpus = clCreateContextFromType(list, CL_DEVICE_TYPE_GPU, NULL, NULL, &status);
    OK(status);
    OK(clGetContextInfo(of_gpus, CL_CONTEXT_DEVICES, sizeof found, &found, NULL));
    CHECK(found == device);
    clCreateContextFromType(NULL, CL_DEVICE_TYPE_CPU, NULL, NULL, &status);
    CHECK(status == CL_DEVICE_NOT_FOUND);
}

static void queries(void) {
    char name[32];
    size_t size = 0;
    cl_uint units = 0;
    OK(clGetPlatformInfo(NULL, CL_PLATFORM_NAME, sizeof name, name, &size));
    CHECK(strcmp(name, "Example Platform") == 0 && size == 17);
    CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, 4, name, NULL) == CL_INVALID_VALUE);
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, &size));
    CHECK(units == 20 && size == sizeof(cl_uint));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, 0, NULL, &size) == CL_INVALID_VALUE);
    CHECK(device_size(CL_DEVICE_DOUBLE_FP_CONFIG) == 0);
    // The file does not show it.
    CHECK(device_size(CL_DEVICE_MAX_PARAMETER_SIZE) >= 1024);
    CHECK(clGetExtensionFunctionAddressForPlatform(platform, "clCreateCommandBufferKHR") == NULL);

    cl_program program = build("kernel void group(global int *out) {\n"
                               "    out[get_global_id(0)] = get_local_size(0);\n"
                               "}\n");
    cl_kernel kernel = make_kernel(program, "group");
    OK(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof size, &size, NULL));
    CHECK(size == 256);
    OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                sizeof size, &size, NULL));
    CHECK(size == 64);
    status = clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, sizeof name, name, NULL);
    CHECK(status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    CHECK(run(program, "group", ITEMS) == 250);
}

static void default_platform(void) {
    clCreateContextFromType(NULL, CL_DEVICE_TYPE_CPU, NULL, NULL, &status);
    CHECK(status == CL_DEVICE_NOT_FOUND);
    clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU, NULL, NULL, &status);
    OK(status);
}

// Takes the device at its word about groups and about sub-devices, and prints how many it got.
static void trusting(void) {
    size_t sizes[3], multiple = 0;
    cl_kernel kernel = make_kernel(build("kernel void idle(int unused) {}\n"), "idle");
    OK(clSetKernelArg(kernel, 0, sizeof status, &status));
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL));
    OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                sizeof multiple, &multiple, NULL));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, sizes, sizes, NO_EVENTS));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &multiple, &multiple, NO_EVENTS));
    OK(clFinish(queue));

    cl_uint count = 0;
    cl_device_partition_property offered[8];
    OK(clGetDeviceInfo(device, CL_DEVICE_PARTITION_PROPERTIES, sizeof offered, offered, NULL));
    if (offered[0] != 0) {
        const cl_device_partition_property whole[] = {
            CL_DEVICE_PARTITION_EQUALLY, device_size(CL_DEVICE_MAX_COMPUTE_UNITS), 0};
        OK(clCreateSubDevices(device, whole, 0, NULL, &count));
    }
    printf("%u\n", count);
}

static void suggestion(void) {
    size_t local = 0;
    const clGetKernelSuggestedLocalWorkSizeKHR_fn suggest =
        clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSuggestedLocalWorkSizeKHR");
    CHECK(suggest != NULL);
    cl_kernel kernel = make_kernel(build("kernel void idle(int unused) {}\n"), "idle");
    OK(clSetKernelArg(kernel, 0, sizeof status, &status));
    OK(suggest(queue, kernel, 1, NULL, SIZES(1 << 20), &local));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(1 << 20), &local, NO_EVENTS));
    OK(clFinish(queue));
    printf("%zu\n", local);
}

static void CL_CALLBACK count_call(cl_program program, void *calls) {
    (void)program;
    ++*(int *)calls;
}

static void macros(void) {
    char text[1024];
    int calls = 0;
    const char *pieces[] = {MACROS, MACROS + 10};
    cl_program program = clCreateProgramWithSource(context, 2, pieces, SIZES(10, 0), &status);
    OK(status);
    OK(clBuildProgram(program, 0, NULL, "-DTILE=16", count_call, &calls));
    CHECK(calls == 1);
    OK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL));
    CHECK(strcmp(text, MACROS) == 0);
    OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL));
    CHECK(strcmp(text, "-DTILE=16") == 0);
    printf("%d\n", run(program, "macros", 1));
    OK(clReleaseProgram(program));
    tear_down();
}

static void image_macros(void) {
    int found[2];
    cl_program program = build("kernel void f(global int *out, read_only image2d_t image) {\n"
                               "#ifndef cl_khr_fp64\n"
                               "    out[0] = __OPENCL_VERSION__;\n"
                               "    out[1] = get_image_width(image);\n"
                               "#endif\n"
                               "}\n");
    cl_kernel kernel = make_kernel(program, "f");
    cl_mem out = make_buffer(CL_MEM_READ_WRITE, sizeof found), image = make_image(CL_FLOAT, 5, 2);
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clSetKernelArg(kernel, 1, sizeof image, &image));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof found, found, NO_EVENTS));
    printf("%d %d\n", found[0], found[1]);
}

static void doubles(void) {
    cl_program program = make_program("// Two lines\n// down.\nkernel void f(global double *x) {}\n");
    printf("%d\n", clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
}

static void new_language(void) {
    printf("%d\n", clBuildProgram(make_program(MACROS), 0, NULL, "-cl-std=CL3.0", NULL, NULL));
}

static cl_int launch_unevenly(const char *options) {
    cl_program program = make_program("kernel void idle(int unused) {}\n");
    OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    cl_kernel kernel = make_kernel(program, "idle");
    OK(clSetKernelArg(kernel, 0, sizeof status, &status));
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(100), SIZES(16), NO_EVENTS);
}

static void uneven_groups(void) {
    const cl_int with_option = launch_unevenly("-cl-std=CL2.0");
    printf("%d %d\n", with_option, launch_unevenly(NULL));
    OK(clFinish(queue));
}

static cl_program from_source(void) { return build(MACROS); }

// The kernel lies in an embedded header, and the part that is linked with it is trivial.
static cl_program from_parts(void) {
    const char *name = "macros.h";
    cl_program header = make_program(MACROS);
    cl_program parts[] = {make_program("#include \"macros.h\"\n"),
                          make_program("int one(void) { return 1; }\n")};
    for (int i = 0; i < 2; i++) {
        OK(clCompileProgram(parts[i], 0, NULL, NULL, 1, &header, &name, NULL, NULL));
    }
    cl_program program = clLinkProgram(context, 0, NULL, NULL, 2, parts, NULL, NULL, &status);
    OK(status);
    return program;
}

// The kernel lies in the file that $HEADER names, which lasts only for this run.
static cl_program from_header(void) {
    char source[1024];
    FILE *file = fopen(getenv("HEADER"), "w");
    CHECK(file != NULL);
    CHECK(fputs(MACROS, file) >= 0);
    CHECK(fclose(file) == 0);
    snprintf(source, sizeof source, "#include \"%s\"\n", getenv("HEADER"));
    return build(source);
}

// Keeps its binary in the file that $CACHE names, and says where its kernel came from.
static void run_cached(cl_program (*make)(void)) {
    static unsigned char bytes[1 << 22];
    unsigned char *place = bytes;
    const unsigned char *binary = bytes;
    FILE *file = fopen(getenv("CACHE"), "a+b");
    CHECK(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    const char *origin = size > 0 ? "binary" : "source";
    cl_program program;
    if (size > 0) {
        program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status);
        OK(status);
        OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    } else {
        program = make();
        OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        CHECK(size > 0 && size <= sizeof bytes);
        OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, &place, NULL));
        CHECK(place == bytes && fwrite(bytes, 1, size, file) == size);
    }
    fclose(file);
    printf("%s %d\n", origin, run(program, "macros", 1));
}

static void cached(void) { run_cached(from_source); }

static void cached_link(void) { run_cached(from_parts); }

static void cached_header(void) { run_cached(from_header); }

// Sets an address for a struct, which has that size only where the device has doubles.
static void narrow_type(void) {
    cl_program program = build("#ifdef cl_khr_fp64\n"
                               "typedef struct { double x; } real;\n"
                               "#else\n"
                               "typedef struct { float x; } real;\n"
                               "#endif\n"
                               "kernel void scale(real by) {}\n");
    cl_kernel kernel = make_kernel(program, "scale");
    const void *address = &status;
    clSetKernelArg(kernel, 0, sizeof address, &address);
    OK(clReleaseKernel(kernel) | clReleaseProgram(program));
    tear_down();
}

// Builds for each of two devices with options of its own, and prints what each then has.
static void options_by_device(void) {
    cl_device_id devices[2];
    const char *options[] = {"-DN=1", "-DN=2"};
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, NULL));
    tear_down();
    context = clCreateContext(NULL, 2, devices, NULL, NULL, &status);
    cl_program program = make_program("kernel void n(global int *out) { *out = N; }\n");
    for (int i = 0; i < 2; i++) {
        OK(clBuildProgram(program, 1, &devices[i], options[i], NULL, NULL));
    }
    for (int i = 0; i < 2; i++) {
        char text[256];
        OK(clGetProgramBuildInfo(program, devices[i], CL_PROGRAM_BUILD_OPTIONS, sizeof text, text,
                                 NULL));
        printf("%s\n", text);
    }
    queue = clCreateCommandQueue(context, devices[1], 0, &status);
    printf("%d\n", run(program, "n", 1));
}

int main(int argc, char **argv) {
    const struct way ways[] = {
        WAY(selection),     WAY(queries), WAY(default_platform), WAY(trusting), WAY(suggestion),
        WAY(image_macros),  WAY(macros),  WAY(new_language),     WAY(doubles),  WAY(cached),
        WAY(uneven_groups), WAY(cached_link), WAY(cached_header), WAY(narrow_type),
        WAY(options_by_device), {NULL, NULL},
    };
    go(ways, argc, argv);
    return 0;
}
