// Asks for things that PoCL gives and a smaller device does not. Each way prints the error code.

#include "fixture.h"

#define MIB ((size_t)1 << 20)

static const char *const SOURCE =
    "typedef struct { int words[64]; } block;\n"
    "kernel void plain(global int *out) { out[0] = 1; }\n"
    "kernel void scratch(global int *out, local int *more) {\n"
    "    local int own[2048];\n"
    "    own[out[1] & 2047] = more[0] = 1;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[0] = own[out[2] & 2047] + more[0];\n"
    "}\n"
    "kernel void lookup(global int *out, constant int *table, constant int *other) {\n"
    "    out[0] = table[0] + other[0];\n"
    "}\n"
    "kernel void by_value(global int *out, block value) { out[0] = value.words[3]; }\n";

static void show(cl_int code) {
    printf("%d\n", code);
}

static void set_buffer(cl_kernel kernel, cl_uint index, size_t size) {
    cl_mem buffer = make_buffer(CL_MEM_READ_WRITE, size);
    OK(clSetKernelArg(kernel, index, sizeof buffer, &buffer));
}

static cl_kernel kernel_of(cl_program program, const char *name) {
    cl_kernel kernel = make_kernel(program, name);
    set_buffer(kernel, 0, 64);
    return kernel;
}

static void launch(cl_kernel kernel, const size_t *global, const size_t *local) {
    show(clEnqueueNDRangeKernel(queue, kernel, 3, NULL, global, local, NO_EVENTS));
    OK(clFinish(queue));
}

static void launch_one(cl_kernel kernel) {
    launch(kernel, SIZES(1, 1, 1), SIZES(1, 1, 1));
}

static void large_group(void) {
    launch(kernel_of(build(SOURCE), "plain"), SIZES(4096, 1, 1), SIZES(1024, 1, 1));
}

static void deep_group(void) {
    launch(kernel_of(build(SOURCE), "plain"), SIZES(1, 1, 128), SIZES(1, 1, 128));
}

static void uneven_group(void) {
    cl_program program = make_program(SOURCE);
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));
    launch(kernel_of(program, "plain"), SIZES(100, 1, 1), SIZES(16, 1, 1));
}

static void empty_range(void) {
    launch(kernel_of(build(SOURCE), "plain"), SIZES(0, 1, 1), NULL);
}

// Half of it is the kernel's own, so that neither half is too much.
static void local_memory(void) {
    cl_kernel kernel = kernel_of(build(SOURCE), "scratch");
    OK(clSetKernelArg(kernel, 1, 8192 + 4, NULL));
    launch_one(kernel);
}

static void constant_memory(void) {
    cl_kernel kernel = kernel_of(build(SOURCE), "lookup");
    set_buffer(kernel, 1, 65536 + 4);
    set_buffer(kernel, 2, 4);
    launch_one(kernel);
}

static void parameters(void) {
    const int block[64] = {0};
    cl_kernel kernel = kernel_of(build(SOURCE), "by_value");
    OK(clSetKernelArg(kernel, 1, sizeof block, block));
    launch_one(kernel);
}

static void one_allocation(void) {
    make_buffer(CL_MEM_READ_WRITE, 256 * MIB);
    clCreateBuffer(context, CL_MEM_READ_WRITE, 256 * MIB + 1, NULL, &status);
    show(status);
}

// What is released comes back.
static void all_memory(void) {
    for (int round = 0; round < 4; round++) {
        OK(clReleaseMemObject(make_buffer(CL_MEM_READ_WRITE, 3 * MIB)));
    }
    make_buffer(CL_MEM_READ_WRITE, 3 * MIB);
    make_buffer(CL_MEM_READ_WRITE, MIB);
    clCreateBuffer(context, CL_MEM_READ_WRITE, 1, NULL, &status);
    show(status);
}

static void sub_buffer(void) {
    const cl_buffer_region region = {128, 128};
    cl_mem buffer = make_buffer(CL_MEM_READ_WRITE, 1024);
    clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    show(status);
}

static void wide_image(void) {
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 5000, .image_height = 2};
    clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, &status);
    show(status);
}

static void new_queue(void) {
    clCreateCommandQueueWithProperties(context, device, NULL, &status);
    show(status);
}

static void new_query(void) {
    cl_bool is_shared;
    cl_mem buffer = make_buffer(CL_MEM_READ_WRITE, 4);
    show(clGetMemObjectInfo(buffer, CL_MEM_USES_SVM_POINTER, sizeof is_shared, &is_shared, NULL));
}

static void new_kernel_call(void) {
    clCloneKernel(make_kernel(build(SOURCE), "plain"), &status);
    show(status);
}

static void unordered_queue(void) {
    clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status);
    show(status);
}

static void shared_memory(void) {
    show(clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0) == NULL);
}

static void compiler(void) {
    show(clBuildProgram(make_program(SOURCE), 0, NULL, NULL, NULL, NULL));
}

// Launches a kernel that requires groups of 1024 with that size, and with none.
static void required_group(void) {
    const char *source = "__attribute__((reqd_work_group_size(1024, 1, 1)))\n"
                         "kernel void wide(global int *out) { out[0] = 1; }\n";
    cl_kernel kernel = kernel_of(build(source), "wide");
    size_t most = 0;
    OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL));
    printf("%zu\n", most);
    launch(kernel, SIZES(1024, 1, 1), SIZES(1024, 1, 1));
    launch(kernel, SIZES(1024, 1, 1), NULL);
}

int main(int argc, char **argv) {
    const struct way ways[] = {
        WAY(large_group),    WAY(deep_group),      WAY(uneven_group),    WAY(empty_range),
        WAY(local_memory),   WAY(constant_memory), WAY(parameters),      WAY(one_allocation),
        WAY(all_memory),     WAY(sub_buffer),      WAY(wide_image),      WAY(new_queue),
        WAY(new_query),      WAY(new_kernel_call), WAY(unordered_queue), WAY(shared_memory),
        WAY(compiler),       WAY(required_group),  {NULL, NULL},
    };
    go(ways, argc, argv);
    return 0;
}
