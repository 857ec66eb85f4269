// Programs for `--fail`. A comment such as `//: NAME` names its line for the tests.

#include "fixture.h"

#include <CL/cl_ext.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#define UNTOUCHED 77
#define SOURCE "kernel void twice(global int *data, int factor) { data[get_global_id(0)] *= factor; }"

static void CL_CALLBACK built(cl_program program, void *calls) {
    (void)program;
    ++*(int *)calls;
}

// Each call is wrong, so that a real failure can be compared with an injected one.
static void outputs(void) {
    cl_mem buffer = clCreateBuffer(context, 0, 0, NULL, &status);
    printf("buffer %d %p %p\n", status, (void *)buffer, (void *)clCreateBuffer(context, 0, 0, NULL, NULL));

    cl_event event = (cl_event)UNTOUCHED;
    status = clEnqueueMarkerWithWaitList(queue, 1, NULL, &event);
    printf("event %d %p\n", status, (void *)event);

    size_t value = UNTOUCHED, size = UNTOUCHED;
    status = clGetContextInfo(context, 0, sizeof value, &value, &size);
    printf("query %d %zu %zu\n", status, value, size);

    cl_uint count = UNTOUCHED;
    status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 0, NULL, &count);
    printf("devices %d %u\n", status, count);

    const unsigned char *binary = (const unsigned char *)"This is not the binary of any program.";
    cl_int binary_status = UNTOUCHED;
    cl_program program = clCreateProgramWithBinary(context, 1, &device, SIZES(38), &binary, &binary_status, &status);
    printf("binary %d %p %d\n", status, (void *)program, binary_status);

    int calls = 0;
    program = make_program("nonsense");
    status = clBuildProgram(program, 0, NULL, NULL, built, &calls);
    printf("build %d %d\n", status, calls);
    OK(clReleaseProgram(program));

    printf("memory %p\n", clSVMAlloc(context, CL_MEM_READ_WRITE, 0, 0));
    tear_down();
}

// Prints what the buffer holds after each of three writes.
static void writes(void) {
    cl_mem buffer = make_buffer(0, sizeof(int));
    for (int value = 1; value <= 3; value++) {
        int held;
        status = clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, NO_EVENTS); //: write
        OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof held, &held, NO_EVENTS));
        printf("%d:%d ", status, held);
    }
    printf("%d", clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof(int), "last", NO_EVENTS)); //: last write
    clReleaseMemObject(buffer);
    tear_down();
}

static void *ask_often(void *unused) {
    for (int call = 0; call < 500; call++) {
        size_t size;
        if (clGetPlatformInfo(platform, CL_PLATFORM_NAME, 0, NULL, &size) != CL_SUCCESS) { //: asking
            CHECK(write(STDOUT_FILENO, "x", 1) == 1);
        }
    }
    return unused;
}

// 4000 calls, from four threads in each of two processes. Prints an x for each failure.
static void crowd(void) {
    tear_down();
    pid_t child = fork();
    pthread_t threads[4];
    for (int index = 0; index < 4; index++) {
        CHECK(pthread_create(&threads[index], NULL, ask_often, NULL) == 0);
    }
    for (int index = 0; index < 4; index++) {
        pthread_join(threads[index], NULL);
    }
    if (child == 0) {
        _exit(0);
    }
    wait(NULL);
}

static void extension(void) {
    clCreateProgramWithILKHR_fn from_il = clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
    status = UNTOUCHED;
    CHECK(from_il == NULL || from_il(context, NULL, 0, &status) == NULL);
    printf("%d", status);
    tear_down();
}

// Checks nothing, and stops short of running a kernel on memory that it does not have.
static void careless(void) {
    int data[4] = {1, 2, 3, 4}, factor = 2;
    cl_program program = make_program(SOURCE);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL); //: build
    cl_kernel kernel = clCreateKernel(program, "twice", NULL);
    cl_mem buffer = clCreateBuffer(context, 0, sizeof data, NULL, NULL); //: buffer
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, NO_EVENTS); //: upload
    CHECK(buffer != NULL);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    clSetKernelArg(kernel, 1, sizeof factor, &factor); //: factor
    cl_event done = NULL;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(4), NULL, 0, NULL, &done); //: launch
    clWaitForEvents(1, &done);
    volatile int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, sizeof data, NO_EVENTS, NULL); //: map
    printf("%d\n", mapped[3]);
}

// Tries everything twice, and releases even what it never got.
static void careful(void) {
    int data[4] = {1, 2, 3, 4}, factor = 2;
    cl_program program = make_program(SOURCE);
#define TWICE(call) CHECK((call) == CL_SUCCESS || (call) == CL_SUCCESS)
    TWICE(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = make_kernel(program, "twice");
    cl_mem buffer = clCreateBuffer(context, 0, sizeof data, NULL, NULL);
    if (buffer == NULL) {
        clReleaseMemObject(buffer);
        buffer = make_buffer(0, sizeof data);
    }
    TWICE(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, NO_EVENTS));
    TWICE(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    TWICE(clSetKernelArg(kernel, 1, sizeof factor, &factor));
    TWICE(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(4), NULL, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, NO_EVENTS));
    printf("%d\n", data[3]);
}

int main(int argc, char **argv) {
    const struct way ways[] = {
        WAY(outputs), WAY(writes), WAY(crowd), WAY(extension), WAY(careless), WAY(careful), {NULL, NULL},
    };
    go(ways, argc, argv);
}
