/* Makes common mistakes on the first device, and prints the error line of each. */

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static const char *source =
    "kernel void fill(global int *out, int value) { out[get_global_id(0)] = value; }\n"
    "kernel __attribute__((reqd_work_group_size(4, 1, 1))) void fixed(void) {}\n";

static void require(const char *call)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s failed with %d\n", call, status);
        exit(1);
    }
}

static void report(const char *mistake, const char *call)
{
    printf("%s\t%s returned %d\n", mistake, call, status);
}

static void misuse_memory(cl_mem buffer)
{
    char host[256] = {0};

    clCreateBuffer(context, CL_MEM_READ_WRITE, 0, NULL, &status);
    report("empty buffer", "clCreateBuffer");
    clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof host, host, &status);
    report("host pointer without flag", "clCreateBuffer");
    clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 16, NULL, &status);
    report("conflicting flags", "clCreateBuffer");
    status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 8, sizeof host, host, 0, NULL, NULL);
    report("read past the end", "clEnqueueReadBuffer");
    status = clEnqueueCopyBuffer(queue, buffer, buffer, 0, 8, 16, 0, NULL, NULL);
    report("overlapping copy", "clEnqueueCopyBuffer");
    status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, host, 1, NULL, NULL);
    report("count without list", "clEnqueueReadBuffer");
    status = clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_uint), host, NULL);
    report("small query buffer", "clGetDeviceInfo");
}

static cl_program misuse_programs(void)
{
    const char *broken = "kernel void broken(void) { undeclared = 1; }";
    cl_program program = clCreateProgramWithSource(context, 1, &broken, NULL, &status);
    require("clCreateProgramWithSource");
    status = clBuildProgram(program, 0, NULL, "", NULL, NULL);
    report("compile error", "clBuildProgram");
    clCreateKernel(program, "broken", &status);
    report("failed build ignored", "clCreateKernel");

    program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    require("clCreateProgramWithSource");
    status = clBuildProgram(program, 0, NULL, "", NULL, NULL);
    require("clBuildProgram");
    clCreateKernel(program, "flil", &status);
    report("misspelt kernel", "clCreateKernel");
    return program;
}

static void launch(const char *mistake, cl_kernel kernel, size_t global, size_t local)
{
    status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
    report(mistake, "clEnqueueNDRangeKernel");
}

static void misuse_kernels(cl_program program, cl_mem buffer)
{
    const cl_long wide = 1;
    const cl_int value = 1;
    cl_kernel fill = clCreateKernel(program, "fill", &status);
    require("clCreateKernel");
    cl_kernel fixed = clCreateKernel(program, "fixed", &status);
    require("clCreateKernel");

    status = clSetKernelArg(fill, 2, sizeof value, &value);
    report("index past the end", "clSetKernelArg");
    status = clSetKernelArg(fill, 1, sizeof wide, &wide);
    report("wide scalar", "clSetKernelArg");
    status = clSetKernelArg(fill, 0, sizeof buffer, &buffer);
    require("clSetKernelArg");
    launch("argument not set", fill, 8, 4);

    status = clSetKernelArg(fill, 1, sizeof value, &value);
    require("clSetKernelArg");
    launch("uneven groups", fill, 10, 4);
    launch("required size", fixed, 8, 2);
}

int main(void)
{
    cl_platform_id platform;
    status = clGetPlatformIDs(1, &platform, NULL);
    require("clGetPlatformIDs");
    status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    require("clGetDeviceIDs");
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    require("clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &status);
    require("clCreateCommandQueue");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, &status);
    require("clCreateBuffer");

    misuse_memory(buffer);
    misuse_kernels(misuse_programs(), buffer);
    return clFinish(queue) != CL_SUCCESS;
}
