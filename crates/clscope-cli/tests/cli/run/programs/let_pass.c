// Mistakes that real drivers take without a word. The argument names the driver.

#include "fixture.h"

static void launch(const char *options, const size_t *global, const size_t *local, int times) {
    cl_program program = make_program("kernel void idle(void) {}");
    OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    cl_kernel idle = make_kernel(program, "idle");
    OK(clEnqueueNDRangeKernel(queue, idle, 2, NULL, SIZES(1, 1), SIZES(1, 1), NO_EVENTS));
    for (int i = 0; i < times; i++) {
        OK(clEnqueueNDRangeKernel(queue, idle, 2, NULL, global, local, NO_EVENTS));
        //~ [Rusticl] warning work-group-too-large: kernel `idle`: * CL_DEVICE_MAX_WORK_GROUP_SIZE
    }
    OK(clFinish(queue));
    OK(clReleaseKernel(idle));
    OK(clReleaseProgram(program));
}

static void misaligned_sub_buffer(void) {
    const cl_buffer_region region = {4, 64};
    cl_mem whole = make_buffer(0, 1024);
    OK(clReleaseMemObject(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL)));
    //~ warning misaligned-sub-buffer: origin 4 | answer is CL_MISALIGNED_SUB_BUFFER_OFFSET
    OK(clReleaseMemObject(whole));
}

static void rusticl(void) {
    const size_t *group = SIZES(device_size(CL_DEVICE_MAX_WORK_GROUP_SIZE), 2);
    misaligned_sub_buffer();
    launch("", group, group, 1);
}

static void oclgrind(void) {
    const cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8};
    const size_t width = device_size(CL_DEVICE_IMAGE2D_MAX_WIDTH) + 1;
    misaligned_sub_buffer();
    OK(clReleaseMemObject(clCreateImage2D(context, 0, &rgba, width, 1, 0, NULL, NULL)));
    //~ [Oclgrind] warning image-size: exceeds CL_DEVICE_IMAGE2D_MAX_WIDTH
}

// For `lenient_layer.c`.
static void often(void) {
    launch("", SIZES(3, 1), SIZES(2, 1), 300);
}

// No mistake, on a device that has non-uniform work-groups.
static void non_uniform(void) {
    launch("-cl-std=CL3.0", SIZES(3, 1), SIZES(2, 1), 2);
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        {"Rusticl", rusticl}, {"Oclgrind", oclgrind}, WAY(often), WAY(non_uniform), {0},
    };
    go(ways, argc, argv);
    tear_down();
    return 0;
}
