// What the examples of `clscope explain` take for granted. catalog.rs writes the rest of the
// program: a function for each example, and the list EXAMPLES. The arguments name those to run.

#include "fixture.h"
#include <CL/cl_ext.h>
#include <unistd.h>

struct example {
    const char *name;
    // Empty for the usual one.
    const char *kernel;
    int (*host)(void);
};

static const char *source =
    "kernel void scale(global float *v, float gain) { v[get_global_id(0) % 256] *= gain; }";
static float data[4096];
static cl_mem buffer, image;
static cl_kernel kernel;

// The loader does not export an extension's functions.
#define EXTENSION(name) ((name##_fn)clGetExtensionFunctionAddressForPlatform(platform, #name))
#define clCreateCommandBufferKHR EXTENSION(clCreateCommandBufferKHR)
#define clCommandNDRangeKernelKHR EXTENSION(clCommandNDRangeKernelKHR)
#define clFinalizeCommandBufferKHR EXTENSION(clFinalizeCommandBufferKHR)
#define clEnqueueCommandBufferKHR EXTENSION(clEnqueueCommandBufferKHR)

static void CL_CALLBACK on_event(cl_event event, cl_int state, void *user_data) {}

// Each example gets objects of its own, as it may release or break them.
static void prepare(const char *own_kernel) {
    static cl_program usual;
    queue = clCreateCommandQueue(context, device, 0, NULL);
    buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 1024, data, NULL);
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    image = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 32, 32, 0, data, NULL);
    if (*own_kernel != '\0') {
        OK(clCreateKernelsInProgram(build(own_kernel), 1, &kernel, NULL));
        return;
    }
    usual = usual != NULL ? usual : build(source);
    kernel = make_kernel(usual, "scale");
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(kernel, 1, sizeof(float), &(float){2}));
}

static int run_examples(const struct example *examples, char **names) {
    int result = 0;
    set_up();
    for (; *names != NULL; names++) {
        const struct example *example = examples;
        while (strcmp(example->name, *names) != 0) {
            example++;
        }
        prepare(example->kernel);
        // It hangs, and gets its warning after five seconds.
        alarm(strcmp(*names, "stalled-wait.faulty") == 0 ? 8 : 0);
        result |= example->host();
        OK(clFinish(queue));
    }
    return result;
}
