// Does unusual things that are all allowed, and prints whatever an interposer could have changed.

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include "fixture.h"

enum { THREADS = 4, ROUNDS = 50 };

static const char *const SOURCE =
    "typedef struct { char tag; int amount; } Step;\n"
    "kernel void add(global int *sum, Step step, local int *scratch, global int *unused) {\n"
    "    scratch[0] = step.amount;\n"
    "    *sum += scratch[0];\n"
    "}\n";

static cl_program program;

static void *sum_on_thread(void *total) {
    cl_int *sum = total;
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    for (int round = 1; round <= ROUNDS; round++) {
        struct { cl_char tag; cl_int amount; } step = {0, round};
        cl_kernel add = clCreateKernel(program, "add", NULL);
        cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof *sum, sum, NULL);
        OK(clSetKernelArg(add, 0, sizeof buffer, &buffer));
        OK(clSetKernelArg(add, 1, sizeof step, &step));
        OK(clSetKernelArg(add, 2, round * sizeof(cl_int), NULL));
        OK(clSetKernelArg(add, 3, sizeof(cl_mem), NULL));
        OK(clEnqueueTask(own, add, NO_EVENTS));
        OK(clReleaseKernel(add));
        OK(clEnqueueReadBuffer(own, buffer, CL_TRUE, 0, sizeof *sum, sum, NO_EVENTS));
        OK(clReleaseMemObject(buffer));
    }
    OK(clReleaseCommandQueue(own));
    return NULL;
}

static void threads(void) {
    pthread_t all[THREADS];
    cl_int sums[THREADS] = {0};
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_create(&all[i], NULL, sum_on_thread, &sums[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_join(all[i], NULL) == 0);
        printf("sum %d\n", sums[i]);
    }
}

static void CL_CALLBACK on_complete(cl_event event, cl_int state, void *done) {
    cl_command_type type;
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    printf("callback for %#x in state %d\n", type, state);
    sem_post(done);
}

static void callback_outlives_reference(void) {
    sem_t done;
    cl_event gate = clCreateUserEvent(context, NULL), event;
    sem_init(&done, 0, 0);
    OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &event));
    OK(clSetEventCallback(event, CL_COMPLETE, on_complete, &done));
    OK(clFlush(queue));
    OK(clReleaseEvent(event));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    sem_wait(&done);
    OK(clReleaseEvent(gate));
}

static void handle_from_query(void) {
    cl_program owner = build("kernel void idle(void) {}");
    cl_kernel idle;
    OK(clCreateKernelsInProgram(owner, 1, &idle, NULL));
    OK(clReleaseProgram(owner));
    OK(clGetKernelInfo(idle, CL_KERNEL_PROGRAM, sizeof owner, &owner, NULL));
    OK(clRetainProgram(owner));
    OK(clEnqueueTask(queue, idle, NO_EVENTS));
    OK(clFinish(queue));
    OK(clReleaseKernel(idle));
    OK(clReleaseProgram(owner));
}

static void extension_function(void) {
    enum { CL_ICDL_NAME = 3 };
    cl_int (*ask)(cl_uint, size_t, void *, size_t *) =
        clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
    char name[256] = "no name";
    CHECK(ask == NULL || ask(CL_ICDL_NAME, sizeof name, name, NULL) == CL_SUCCESS);
    printf("loader: %s\n", name);
    CHECK(clGetExtensionFunctionAddressForPlatform(platform, "clNoSuchFunction") == NULL);
}

static void answers(void) {
    char text[256] = "";
    cl_uint references;
    cl_command_queue_properties properties;
    cl_kernel add = make_kernel(program, "add");
    OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL));
    printf("options %s\n", text);
    printf("argument info %d\n", clGetKernelArgInfo(add, 0, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
    OK(clGetKernelInfo(add, CL_KERNEL_REFERENCE_COUNT, sizeof references, &references, NULL));
    OK(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
    printf("kernel references %u, queue properties %lu\n", references, (unsigned long)properties);
    OK(clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof references, &references, NULL));
    printf("context references %u\n", references);
    OK(clReleaseKernel(add));
}

int main(void) {
    set_up();
    int descriptor = dup(0);
    printf("first free descriptor %d\n", descriptor);
    program = build(SOURCE);
    answers();
    threads();
    callback_outlives_reference();
    handle_from_query();
    extension_function();
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
