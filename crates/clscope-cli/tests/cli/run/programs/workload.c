// A known amount of work on two threads and three queues, only one of which profiles. It prints the
// time that its own events give for the kernel `measured`, and then ends as its argument says.

#define _GNU_SOURCE
#include "fixture.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { BYTES = 1 << 20, SIDE = 64, LAUNCHES = 5, BURST = 200 };

static const char *const SOURCE =
    "void spin(global int *data, int turns) {\n"
    "    int value = data[get_global_id(0)];\n"
    "    while (turns--) value = value * value + 1;\n"
    "    data[get_global_id(0)] = value;\n"
    "}\n"
    "kernel void heavy(global int *data) { spin(data, 50000); }\n"
    "kernel void light(global int *data) { spin(data, 1); }\n"
    "kernel void measured(global int *data) { spin(data, 100); }\n";
static cl_program program;
static char host[BYTES];

static void launch(cl_command_queue on, const char *name, cl_mem buffer, int count, cl_event *event) {
    cl_int code;
    cl_kernel kernel = clCreateKernel(program, name, &code);
    OK(code);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    for (int i = 0; i < count; i++) {
        OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, SIZES(64), SIZES(16), 0, NULL, event));
    }
    OK(clReleaseKernel(kernel));
}

static void *burst(void *buffer) {
    cl_command_queue_properties offered;
    pthread_setname_np(pthread_self(), "the \"worker\"");
    OK(clGetDeviceInfo(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered, &offered, NULL));
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    cl_command_queue unordered = clCreateCommandQueueWithProperties(context, device, list, NULL);
    launch(unordered, "light", buffer, BURST, NULL);
    OK(clFinish(unordered));
    OK(clReleaseCommandQueue(unordered));
    return NULL;
}

static void transfer(cl_mem buffer) {
    cl_mem image = make_image(CL_UNORM_INT8, SIDE, SIDE);
    cl_mem copy = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES / 2, host, &status);
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, BYTES, host, NO_EVENTS));
    OK(clEnqueueWriteImage(queue, image, CL_FALSE, SIZES(0, 0, 0), SIZES(SIDE, SIDE, 1), 0, 0, host, NO_EVENTS));
    OK(clEnqueueCopyBuffer(queue, buffer, copy, 0, 0, 4096, NO_EVENTS));
    OK(clEnqueueFillBuffer(queue, copy, host, 4, 0, 256, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, 1000, host, NO_EVENTS));
    CHECK(clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, BYTES, host, NO_EVENTS) == CL_INVALID_VALUE);
    OK(clReleaseMemObject(copy));
    OK(clReleaseMemObject(image));
}

static void measure(cl_mem buffer) {
    cl_command_queue profiled = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    cl_event event;
    cl_ulong start, end;
    launch(profiled, "measured", buffer, 1, &event);
    OK(clWaitForEvents(1, &event));
    OK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    OK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    printf("%llu\n", (unsigned long long)(end - start));
    fflush(stdout);
    OK(clReleaseEvent(event));
    OK(clReleaseCommandQueue(profiled));
}

static void CL_CALLBACK wake(cl_event event, cl_int state, void *pipe_end) {
    (void)event, (void)state;
    CHECK(write(*(int *)pipe_end, "", 1) == 1);
}

// Learns that a kernel has ended without any call that waits.
static void exit_after_callback(cl_mem buffer) {
    int ends[2];
    cl_event event;
    CHECK(pipe(ends) == 0);
    launch(queue, "heavy", buffer, 1, &event);
    OK(clSetEventCallback(event, CL_COMPLETE, wake, &ends[1]));
    OK(clFlush(queue));
    CHECK(read(ends[0], host, 1) == 1);
    usleep(100 * 1000);
    exit(0);
}

int main(int argc, char **argv) {
    const char *ending = argc > 1 ? argv[1] : "";
    pthread_t worker;
    set_up();
    program = build(SOURCE);
    cl_mem buffer = make_buffer(CL_MEM_READ_WRITE, BYTES);
    transfer(buffer);
    cl_mem other = make_buffer(CL_MEM_READ_WRITE, 1024);
    OK(pthread_create(&worker, NULL, burst, other));
    launch(queue, "heavy", buffer, LAUNCHES, NULL);
    // Intel's CPU runtime can deadlock if this queue is finished during the worker's clFinish.
    OK(pthread_join(worker, NULL));
    OK(clFinish(queue));
    measure(buffer);
    if (strcmp(ending, "kill") == 0) {
        raise(SIGKILL);
    } else if (strcmp(ending, "callback") == 0) {
        exit_after_callback(buffer);
    }
    OK(clReleaseMemObject(other));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
