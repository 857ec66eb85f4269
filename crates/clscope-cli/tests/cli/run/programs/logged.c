// A short program with one of each kind of argument, and one failed call of an extension.

#include "fixture.h"

int main(void) {
    set_up();
    float gain = 1.5f, data[1024] = {0};
    cl_kernel scale = make_kernel(
        build("kernel void scale(global float *v, float gain) { v[get_global_id(0)] *= gain; }"),
        "scale");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof data, data, NULL);
    cl_event done;
    OK(clSetKernelArg(scale, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(scale, 1, sizeof gain, &gain));
    OK(clEnqueueNDRangeKernel(queue, scale, 1, NULL, SIZES(1024), SIZES(64), 0, NULL, &done));
    OK(clWaitForEvents(1, &done));

    cl_program program;
    OK(clGetKernelInfo(scale, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 64, .image_height = 48};
    cl_mem image = clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT}, &shape, NULL, NULL);
    const cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    OK(clReleaseCommandQueue(clCreateCommandQueueWithProperties(context, device, timed, NULL)));

    cl_program (*from_il)(cl_context, const void *, size_t, cl_int *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
    CHECK(from_il != NULL && from_il(context, NULL, 0, &status) == NULL);

    OK(clReleaseEvent(done));
    OK(clReleaseMemObject(image));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseKernel(scale));
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
