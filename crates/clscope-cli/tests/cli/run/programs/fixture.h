// What the test programs share: a context and a queue on the first device, and ways to make objects.
//
// In the programs, a comment such as `//~ error ID: TEXT` states a finding for the line above it.
// In TEXT, `*` stands for anything, and ` | ` for the way to a later note or to the fix. Where
// only some drivers object, they are named first: `//~ [Intel] error ID: TEXT`.

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_EVENTS 0, NULL, NULL
#define SIZES(...) ((const size_t[]){__VA_ARGS__})
#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == CL_SUCCESS)

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static inline void check(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s does not hold\n", line, condition);
        exit(99);
    }
}

static inline void set_up(void) {
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    OK(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    OK(status);
}

static inline void tear_down(void) {
    OK(clFinish(queue));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
}

static inline cl_mem make_buffer(cl_mem_flags flags, size_t size) {
    cl_mem buffer = clCreateBuffer(context, flags, size, NULL, &status);
    OK(status);
    return buffer;
}

static inline cl_mem make_image(cl_channel_type type, size_t width, size_t height) {
    cl_image_format format = {CL_RGBA, type};
    cl_mem image = clCreateImage2D(context, CL_MEM_READ_ONLY, &format, width, height, 0, NULL, &status);
    OK(status);
    return image;
}

static inline cl_program make_program(const char *source) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    OK(status);
    return program;
}

// With options but without -cl-kernel-arg-info, PoCL and NVIDIA withhold the declarations.
static inline cl_program build(const char *source) {
    cl_program program = make_program(source);
    OK(clBuildProgram(program, 0, NULL, "-DTILE=16", NULL, NULL));
    return program;
}

static inline cl_kernel make_kernel(cl_program program, const char *name) {
    cl_kernel kernel = clCreateKernel(program, name, &status);
    OK(status);
    return kernel;
}

static inline size_t device_size(cl_device_info property) {
    size_t value = 0;
    OK(clGetDeviceInfo(device, property, sizeof value, &value, NULL));
    return value;
}

// A program with several things to show has a function for each, and its argument names one.
struct way {
    const char *name;
    void (*show)(void);
};

#define WAY(function) {#function, function}

// Sets up, and runs the chosen way of a list that ends with a NULL name.
static inline void go(const struct way *ways, int argc, char **argv) {
    while (ways->name != NULL && (argc != 2 || strcmp(argv[1], ways->name) != 0)) {
        ways++;
    }
    CHECK(ways->name != NULL);
    set_up();
    ways->show();
}
