// Prints all by which a program could tell that its queues are timed or its buffers padded.

#include "fixture.h"

#include <stdatomic.h>
#include <unistd.h>

#define SHOW(call) printf("%s = %d\n", #call, (call))
#define ASK(query, object, name) \
    do { \
        cl_ulong answer[8] = {0}; \
        size_t size = 0; \
        cl_int code = query(object, name, sizeof answer, answer, &size); \
        show_answer(#object " " #name, code, answer, size); \
    } while (0)

enum { COUNT = 4096, BYTES = COUNT * sizeof(cl_int), ORIGIN = 4096 };

static const char *const SOURCE = "kernel void add(global int *data, int term) { data[get_global_id(0)] += term; }";
static cl_program program;
static cl_kernel kernel;
static cl_int numbers[COUNT];
static atomic_int callbacks;

static void show_answer(const char *what, cl_int code, const cl_ulong *answer, size_t size) {
    printf("%s: %d,", what, code);
    for (size_t at = 0; code == CL_SUCCESS && at < size; at += sizeof *answer) {
        printf(" %llu", (unsigned long long)*answer++);
    }
    printf("\n");
}

static void show_contents(cl_mem buffer) {
    unsigned hash = 0;
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, numbers, NO_EVENTS));
    for (int i = 0; i < COUNT; i++) {
        hash = hash * 31 + numbers[i];
    }
    printf("contents: %u\n", hash);
}

static void add(cl_mem buffer, size_t count, const cl_event *after, cl_event *event) {
    const cl_int term = 7;
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(kernel, 1, sizeof term, &term));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, after != NULL, after, event));
}

// A driver's own threads let go of a command a moment after it has ended.
static void settle(void) {
    OK(clFinish(queue));
    usleep(150 * 1000);
}

static cl_mem make_numbers(cl_mem_flags flags) {
    for (int i = 0; i < COUNT; i++) {
        numbers[i] = i;
    }
    cl_mem buffer = clCreateBuffer(context, flags, BYTES, numbers, &status);
    OK(status);
    return buffer;
}

static void show_queue(cl_command_queue made) {
    cl_event event;
    cl_ulong time;
    cl_mem buffer = make_buffer(CL_MEM_READ_WRITE, BYTES);
    ASK(clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES);
    ASK(clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES_ARRAY);
    OK(clEnqueueWriteBuffer(made, buffer, CL_TRUE, 0, BYTES, numbers, 0, NULL, &event));
    OK(clFinish(made));
    SHOW(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
    OK(clReleaseEvent(event));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseCommandQueue(made));
}

static void queues(void) {
    const cl_queue_properties lists[][3] = {
        {0}, {CL_QUEUE_PROPERTIES, 0, 0}, {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0}};
    show_queue(clCreateCommandQueue(context, device, 0, NULL));
    show_queue(clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL));
    show_queue(clCreateCommandQueueWithProperties(context, device, NULL, NULL));
    for (int i = 0; i < 3; i++) {
        show_queue(clCreateCommandQueueWithProperties(context, device, lists[i], NULL));
    }
    SHOW(clCreateCommandQueue(context, NULL, 0, &status) == NULL);
    SHOW(status);
}

static void show_memory(cl_mem memory, cl_mem parent) {
    cl_mem associated;
    ASK(clGetMemObjectInfo, memory, CL_MEM_TYPE);
    ASK(clGetMemObjectInfo, memory, CL_MEM_FLAGS);
    ASK(clGetMemObjectInfo, memory, CL_MEM_SIZE);
    ASK(clGetMemObjectInfo, memory, CL_MEM_OFFSET);
    ASK(clGetMemObjectInfo, memory, CL_MEM_HOST_PTR);
    ASK(clGetMemObjectInfo, memory, CL_MEM_PROPERTIES);
    ASK(clGetMemObjectInfo, memory, CL_MEM_REFERENCE_COUNT);
    OK(clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof associated, &associated, NULL));
    SHOW(associated == parent);
}

static cl_mem make_part(cl_mem whole, cl_mem_flags flags, size_t origin, size_t size) {
    cl_buffer_region region = {origin, size};
    cl_mem part = clCreateSubBuffer(whole, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    printf("sub-buffer %zu+%zu, flags %d: %d\n", origin, size, (int)flags, status);
    return part;
}

static void flags(void) {
    const cl_mem_flags all[] = {0, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY,
                                CL_MEM_ALLOC_HOST_PTR, CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        cl_mem whole = make_buffer(all[i], BYTES), part = make_part(whole, 0, ORIGIN, 64);
        show_memory(whole, NULL);
        show_memory(part, whole);
        ASK(clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT);
        SHOW(clEnqueueWriteBuffer(queue, whole, CL_TRUE, 0, 4, numbers, NO_EVENTS));
        SHOW(clEnqueueWriteBuffer(queue, part, CL_TRUE, 0, 4, numbers, NO_EVENTS));
        OK(clReleaseMemObject(whole));
        OK(clReleaseMemObject(part));
        settle();
    }
}

static void buffers(void) {
    cl_mem whole = make_numbers(CL_MEM_COPY_HOST_PTR), part = make_part(whole, 0, ORIGIN, ORIGIN);
    make_part(whole, 0, ORIGIN, BYTES - ORIGIN + 1);
    make_part(part, 0, 0, 4);
    SHOW(clEnqueueReadBuffer(queue, whole, CL_TRUE, 4, BYTES, numbers, NO_EVENTS));
    SHOW(clCreateBuffer(context, 0, 0, NULL, &status) == NULL);
    SHOW(status);
    add(whole, COUNT, NULL, NULL);
    add(part, ORIGIN / sizeof(cl_int), NULL, NULL);
    show_contents(whole);

    cl_int *mapped = clEnqueueMapBuffer(queue, whole, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 8, 8, NO_EVENTS, &status);
    OK(status);
    ASK(clGetMemObjectInfo, whole, CL_MEM_MAP_COUNT);
    mapped[1] += mapped[0];
    OK(clEnqueueUnmapMemObject(queue, whole, mapped, NO_EVENTS));
    OK(clEnqueueFillBuffer(queue, whole, numbers, 4, BYTES - 16, 16, NO_EVENTS));
    OK(clEnqueueCopyBuffer(queue, whole, whole, 0, BYTES / 2, 64, NO_EVENTS));
    OK(clEnqueueReadBufferRect(queue, whole, CL_TRUE, SIZES(4, 1, 0), SIZES(0, 0, 0), SIZES(4, 2, 1), 64, 0, 0, 0, numbers, NO_EVENTS));
    printf("rectangle: %d %d\n", numbers[0], numbers[1]);
    show_contents(whole);
    OK(clReleaseMemObject(part));
    OK(clReleaseMemObject(whole));

    cl_mem lent = make_numbers(CL_MEM_USE_HOST_PTR);
    add(lent, COUNT, NULL, NULL);
    mapped = clEnqueueMapBuffer(queue, lent, CL_TRUE, CL_MAP_READ, 0, BYTES, NO_EVENTS, &status);
    SHOW(mapped == numbers);
    SHOW(numbers[COUNT - 1]);
    OK(clEnqueueUnmapMemObject(queue, lent, mapped, NO_EVENTS));
    OK(clFinish(queue));
    OK(clReleaseMemObject(lent));
}

static void image_over_buffer(void) {
    cl_mem buffer = make_numbers(CL_MEM_COPY_HOST_PTR);
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 256, .buffer = buffer};
    cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, &status);
    OK(status);
    OK(clEnqueueReadImage(queue, image, CL_TRUE, SIZES(5, 0, 0), SIZES(2, 1, 1), 0, 0, numbers, NO_EVENTS));
    printf("pixels: %d %d\n", numbers[0], numbers[1]);
    add(buffer, COUNT, NULL, NULL);
    OK(clEnqueueReadImage(queue, image, CL_TRUE, SIZES(5, 0, 0), SIZES(2, 1, 1), 0, 0, numbers, NO_EVENTS));
    printf("pixels: %d %d\n", numbers[0], numbers[1]);
    cl_mem under;
    OK(clGetImageInfo(image, CL_IMAGE_BUFFER, sizeof under, &under, NULL));
    SHOW(under == buffer);
    OK(clReleaseMemObject(image));
    OK(clReleaseMemObject(buffer));
}

static void show_counts(cl_event event) {
    ASK(clGetEventInfo, event, CL_EVENT_REFERENCE_COUNT);
    ASK(clGetKernelInfo, kernel, CL_KERNEL_REFERENCE_COUNT);
    ASK(clGetProgramInfo, program, CL_PROGRAM_REFERENCE_COUNT);
}

static void references(void) {
    cl_mem buffer = make_numbers(CL_MEM_COPY_HOST_PTR);
    cl_event done, gate = clCreateUserEvent(context, &status);
    add(buffer, COUNT, &gate, &done);
    ASK(clGetKernelInfo, kernel, CL_KERNEL_REFERENCE_COUNT);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clWaitForEvents(1, &done));
    add(buffer, COUNT, NULL, NULL);
    settle();
    show_counts(done);
    ASK(clGetEventInfo, done, CL_EVENT_COMMAND_TYPE);
    ASK(clGetEventInfo, gate, CL_EVENT_REFERENCE_COUNT);
    ASK(clGetMemObjectInfo, buffer, CL_MEM_REFERENCE_COUNT);
    ASK(clGetCommandQueueInfo, queue, CL_QUEUE_REFERENCE_COUNT);
    ASK(clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT);
    show_contents(buffer);
    OK(clReleaseEvent(gate));
    OK(clReleaseEvent(done));
    OK(clReleaseMemObject(buffer));
}

static void CL_CALLBACK add_again(cl_event event, cl_int state, void *buffer) {
    (void)event, (void)state;
    add(buffer, COUNT, NULL, NULL);
    callbacks++;
}

static void CL_CALLBACK count_destruction(cl_mem memory, void *data) {
    (void)memory, (void)data;
    callbacks++;
}

static void await_callbacks(int count) {
    for (int waited = 0; callbacks < count && waited < 20000; waited++) {
        usleep(1000);
    }
    CHECK(callbacks == count);
}

static void calling_back(void) {
    cl_mem buffer = make_numbers(CL_MEM_COPY_HOST_PTR);
    cl_event done;
    OK(clSetMemObjectDestructorCallback(buffer, count_destruction, NULL));
    add(buffer, COUNT, NULL, &done);
    OK(clSetEventCallback(done, CL_COMPLETE, add_again, buffer));
    OK(clWaitForEvents(1, &done));
    await_callbacks(1);
    show_contents(buffer);
    OK(clReleaseEvent(done));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(buffer));
    settle();
    await_callbacks(2);
    SHOW(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
}

int main(void) {
    set_up();
    program = build(SOURCE);
    kernel = make_kernel(program, "add");
    queues();
    settle();
    flags();
    buffers();
    image_over_buffer();
    settle();
    references();
    calling_back();
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
