// Correct programs that do unusual things around their calls. Each prints what it sees.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "fixture.h"

static cl_program adder;

static void *add_once(void *unused) {
    int value = 41;
    cl_kernel kernel = make_kernel(adder, "add");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, NULL);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, NO_EVENTS));
    CHECK(value == 42);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseKernel(kernel));
    return unused;
}

static void *on_thread(void *(*work)(void *), void *argument, size_t stack_size) {
    pthread_t thread;
    pthread_attr_t attributes;
    void *result;
    pthread_attr_init(&attributes);
    CHECK(stack_size == 0 || pthread_attr_setstacksize(&attributes, stack_size) == 0);
    CHECK(pthread_create(&thread, &attributes, work, argument) == 0);
    CHECK(pthread_join(thread, &result) == 0);
    return result;
}

static void small_stack(void) {
    adder = build("kernel void add(global int *value) { ++*value; }");
    add_once(NULL);
    on_thread(add_once, NULL, (size_t)PTHREAD_STACK_MIN);
    OK(clReleaseProgram(adder));
}

static void *make_many(void *unused) {
    for (int round = 0; round < 50; round++) {
        cl_int code;
        cl_kernel kernel = clCreateKernel(adder, "add", &code);
        cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, &code);
        OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        OK(clReleaseMemObject(buffer));
        OK(clReleaseKernel(kernel));
    }
    return unused;
}

static void many_threads(void) {
    pthread_t threads[8];
    adder = build("kernel void add(global int *value) { ++*value; }");
    for (int nth = 0; nth < 8; nth++) {
        CHECK(pthread_create(&threads[nth], NULL, make_many, NULL) == 0);
    }
    for (int nth = 0; nth < 8; nth++) {
        CHECK(pthread_join(threads[nth], NULL) == 0);
    }
    OK(clReleaseProgram(adder));
}

// The twin of `many_threads`: ThreadSanitizer must still see the program's own race.
static int shared;

static void *race(void *unused) {
    shared++;
    return unused;
}

static void races(void) {
    pthread_t other;
    CHECK(pthread_create(&other, NULL, race, NULL) == 0);
    OK(clRetainContext(context));
    race(NULL);
    CHECK(pthread_join(other, NULL) == 0);
    OK(clReleaseContext(context));
}

static void *query_while_cancelled(void *progress) {
    cl_uint units;
    pthread_cancel(pthread_self());
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    ++*(int *)progress;
    pthread_testcancel();
    ++*(int *)progress;
    return NULL;
}

static void cancellation_pending(void) {
    int progress = 0;
    CHECK(on_thread(query_while_cancelled, &progress, 0) == PTHREAD_CANCELED);
    printf("progress %d\n", progress);
}

static void CL_CALLBACK cancel_here(cl_program program, void *unused) {
    (void)program, (void)unused;
    pthread_cancel(pthread_self());
    pthread_testcancel();
}

static void *build_until_cancelled(void *program) {
    clBuildProgram(program, 0, NULL, "", cancel_here, NULL);
    return NULL;
}

static void cancelled_in_callback(void) {
    void *result = on_thread(build_until_cancelled, make_program("kernel void k() {}"), 0);
    printf("cancelled %d\n", result == PTHREAD_CANCELED);
}

static atomic_int is_waiting;

static void *wait_for(void *event) {
    is_waiting = 1;
    clWaitForEvents(1, (cl_event *)&event);
    return NULL;
}

// The driver may be left with a lock held, so nothing is released.
static void cancelled_in_wait(void) {
    pthread_t waiter;
    void *result;
    cl_event event = clCreateUserEvent(context, NULL);
    CHECK(pthread_create(&waiter, NULL, wait_for, event) == 0);
    while (!is_waiting) {
        usleep(1000);
    }
    CHECK(pthread_cancel(waiter) == 0 && pthread_join(waiter, &result) == 0);
    printf("cancelled %d\n", result == PTHREAD_CANCELED);
    exit(0);
}

static void looks_up(void) {
    const char *names[] = {"clFinish", "clGetKernelSuggestedLocalWorkSize", "clCreateFromGLBuffer",
                           "clCreateCommandBufferKHR", "clNoSuchFunction"};
    void *libraries[] = {dlopen("libOpenCL.so.1", RTLD_NOW), RTLD_DEFAULT, dlopen(NULL, RTLD_NOW),
                         RTLD_NEXT};
    for (int library = 0; library < 4; library++) {
        for (int name = 0; name < 5; name++) {
            int is_found = dlsym(libraries[library], names[name]) != NULL;
            printf("%d %s: %d, error %d\n", library, names[name], is_found, dlerror() != NULL);
        }
    }
    printf("next: %d\n", dlsym(RTLD_NEXT, "puts") != NULL);
}

static void second_loader(void) {
    void *other = dlopen(getenv("SECOND_LOADER"), RTLD_NOW);
    cl_int (*retain)(cl_mem) = (cl_int(*)(cl_mem))dlsym(other, "clRetainMemObject");
    cl_mem buffer = make_buffer(0, 64);
    OK(retain(buffer));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(buffer));
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(small_stack), WAY(many_threads), WAY(races), WAY(cancellation_pending),
        WAY(cancelled_in_callback), WAY(cancelled_in_wait), WAY(looks_up), WAY(second_loader),
        {NULL, NULL},
    };
    go(ways, argc, argv);
    tear_down();
    return 0;
}
