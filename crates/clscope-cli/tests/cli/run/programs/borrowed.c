// Uses of handles, and values like handles, that look wrong and are right.

#include <semaphore.h>

#include "fixture.h"

// Only the kernel is held. Its program, and that program's context, come from queries.
static void chain_of_queries(void) {
    cl_program program = build("kernel void idle(void) {}");
    cl_kernel idle = make_kernel(program, "idle");
    cl_uint count;
    OK(clReleaseProgram(program));
    tear_down();
    OK(clGetKernelInfo(idle, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    OK(clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof context, &context, NULL));
    OK(clGetContextInfo(context, CL_CONTEXT_NUM_DEVICES, sizeof count, &count, NULL));
    OK(clReleaseKernel(idle));
}

// The queue keeps the context, whichever object was the last to be asked for it.
static void two_lenders(void) {
    OK(clReleaseContext(context));
    OK(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL));
    for (int i = 0; i < 2; i++) {
        cl_mem buffer = make_buffer(0, 64);
        OK(clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof context, &context, NULL));
        OK(clReleaseMemObject(buffer));
    }
    OK(clReleaseCommandQueue(queue));
}

static void CL_CALLBACK ask_about(cl_event event, cl_int state, void *done) {
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    sem_post(done);
}

// By the time of its callback, the event was released longer ago than clscope remembers.
static void late_callback(void) {
    sem_t done;
    cl_event gate = clCreateUserEvent(context, NULL), event;
    sem_init(&done, 0, 0);
    OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &event));
    OK(clSetEventCallback(event, CL_COMPLETE, ask_about, &done));
    OK(clFlush(queue));
    OK(clReleaseEvent(event));
    for (int i = 0; i < 5000; i++) {
        OK(clReleaseEvent(clCreateUserEvent(context, NULL)));
    }
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    sem_wait(&done);
    OK(clReleaseEvent(gate));
    tear_down();
}

static void launch_with(const char *source, size_t size, const void *value, cl_mem released) {
    cl_program program = make_program(source);
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL1.2", NULL, NULL));
    cl_kernel kernel = make_kernel(program, "take");
    OK(clSetKernelArg(kernel, 0, size, value));
    OK(clReleaseMemObject(released));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
    tear_down();
}

// Before OpenCL C 2.0 the name is free.
static void own_queue_type(void) {
    const cl_int ends[] = {1, 5};
    const char *source = "typedef struct { int head, tail; } queue_t; kernel void take(queue_t q) {}";
    launch_with(source, sizeof ends, ends, make_buffer(0, 64));
}

// The macro hides the parameter's type from a reading of the source.
static void handle_as_number(void) {
    cl_mem buffer = make_buffer(0, 64);
    const char *source = "#define KERNEL(name) kernel void name(ulong tag) {}\nKERNEL(take)";
    launch_with(source, sizeof buffer, &buffer, buffer);
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(chain_of_queries), WAY(two_lenders),      WAY(late_callback),
        WAY(own_queue_type),   WAY(handle_as_number), {NULL, NULL},
    };
    go(ways, argc, argv);
    return 0;
}
