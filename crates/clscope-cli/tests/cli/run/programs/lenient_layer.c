// A loader layer that takes any command without running it, and makes a small object in the place
// of one that the driver refuses. NVIDIA's driver takes some such calls, as for a buffer of 64 TiB.

#include "layer.h"

static cl_int take(void) {
    return CL_SUCCESS;
}

static void *map(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint count, const cl_event *events, cl_event *event,
                 cl_int *status) {
    static char memory[4096];
    (void)queue, (void)buffer, (void)blocks, (void)flags, (void)offset, (void)size;
    (void)count, (void)events, (void)event;
    *status = CL_SUCCESS;
    return memory;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *data,
                            cl_int *status) {
    cl_mem made = below.clCreateBuffer(context, flags, size, data, status);
    return made != NULL ? made : below.clCreateBuffer(context, 0, 64, NULL, status);
}

static cl_mem create_sub_buffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *status) {
    cl_context context;
    below.clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof context, &context, NULL);
    cl_mem made = below.clCreateSubBuffer(buffer, flags, type, region, status);
    return made != NULL ? made : below.clCreateBuffer(context, 0, 64, NULL, status);
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           size_t width, size_t height, size_t pitch, void *data, cl_int *status) {
    const cl_image_format plain = {CL_RGBA, CL_FLOAT};
    cl_mem made = below.clCreateImage2D(context, flags, format, width, height, pitch, data, status);
    return made != NULL ? made : below.clCreateImage2D(context, 0, &plain, 1, 1, 0, NULL, status);
}

static void *allocate(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    void *made = below.clSVMAlloc(context, flags, size, alignment);
    return made != NULL ? made : below.clSVMAlloc(context, 0, 64, 0);
}

static cl_int set_status(cl_event event, cl_int status) {
    return status > 0 ? CL_SUCCESS : below.clSetUserEventStatus(event, status);
}

static void amend(void) {
    table.clCreateBuffer = create_buffer;
    table.clCreateSubBuffer = create_sub_buffer;
    table.clCreateImage2D = create_image;
    table.clSVMAlloc = allocate;
    table.clEnqueueMapBuffer = map;
    table.clSetUserEventStatus = set_status;
    table.clEnqueueReadBuffer = (void *)take;
    table.clEnqueueWriteBuffer = (void *)take;
    table.clEnqueueReadBufferRect = (void *)take;
    table.clEnqueueCopyBuffer = (void *)take;
    table.clEnqueueFillBuffer = (void *)take;
    table.clEnqueueUnmapMemObject = (void *)take;
    table.clEnqueueReadImage = (void *)take;
    table.clEnqueueCopyImage = (void *)take;
    table.clEnqueueCopyImageToBuffer = (void *)take;
    table.clEnqueueSVMMemcpy = (void *)take;
    table.clEnqueueNDRangeKernel = (void *)take;
    table.clEnqueueBarrierWithWaitList = (void *)take;
    table.clSetEventCallback = (void *)take;
}
