// Many threads at once, each with a queue, a kernel and a buffer of its own on one context. The
// arguments are how many threads there are, and how many launches each makes.

#include "fixture.h"

#include <pthread.h>

static cl_program program;
static pthread_barrier_t all_here;
static int launches;

static void *work(void *unused) {
    pthread_barrier_wait(&all_here);
    int count = 0;
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = clCreateKernel(program, "count", NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof count, &count, NULL);
    for (int launch = 0; launch < launches; launch++) {
        OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        OK(clEnqueueNDRangeKernel(own, kernel, 1, NULL, SIZES(1), NULL, NO_EVENTS));
    }
    CHECK(clSetKernelArg(kernel, 7, sizeof buffer, &buffer) == CL_INVALID_ARG_INDEX);
    OK(clEnqueueReadBuffer(own, buffer, CL_TRUE, 0, sizeof count, &count, NO_EVENTS));
    CHECK(count == launches);
    pthread_barrier_wait(&all_here);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseKernel(kernel));
    OK(clReleaseCommandQueue(own));
    return unused;
}

int main(int argc, char **argv) {
    static pthread_t threads[4096];
    CHECK(argc == 3);
    int count = atoi(argv[1]);
    launches = atoi(argv[2]);
    CHECK(count > 0 && count <= 4096);
    set_up();
    program = build("kernel void count(global int *total) { *total += 1; }");
    pthread_barrier_init(&all_here, NULL, (unsigned)count);
    for (int index = 0; index < count; index++) {
        CHECK(pthread_create(&threads[index], NULL, work, NULL) == 0);
    }
    for (int index = 0; index < count; index++) {
        pthread_join(threads[index], NULL);
    }
    OK(clReleaseProgram(program));
    tear_down();
}
