// Makes one kind of OpenCL call over and over, for an interposer to watch, and prints one figure.
//
//   calls argument THREADS   nanoseconds for a clSetKernelArg, of a number and a buffer in turn
//   calls launch THREADS     nanoseconds for a launch of an almost empty kernel
//   calls memory 1           megabytes by which the process grows over ten million mixed calls

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define OK(call) check((call), #call)

enum { ARGUMENTS = 500000, LAUNCHES = 5000, BATCH = 100, MOST_THREADS = 64 };

struct worker {
    pthread_t thread;
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem buffer;
    double figure;
};

static cl_context context;
static pthread_barrier_t start_line;

static void check(cl_int status, const char *call) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s gave %d\n", call, status);
        exit(1);
    }
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

static void set_arguments(const struct worker *worker, int count) {
    for (cl_int i = 0; i < count; i += 2) {
        OK(clSetKernelArg(worker->kernel, 0, sizeof worker->buffer, &worker->buffer));
        OK(clSetKernelArg(worker->kernel, 1, sizeof i, &i));
    }
}

static void launch(const struct worker *worker, int count) {
    const size_t one = 1;
    for (int i = 1; i <= count; i++) {
        OK(clEnqueueNDRangeKernel(worker->queue, worker->kernel, 1, NULL, &one, &one, 0, NULL, NULL));
        if (i % BATCH == 0) {
            OK(clFinish(worker->queue));
        }
    }
}

static double time_each(void (*work)(const struct worker *, int), struct worker *worker, int count) {
    // What a thread's first call sets up is no cost of each call.
    work(worker, BATCH);
    pthread_barrier_wait(&start_line);
    double start = nanoseconds();
    work(worker, count);
    return (nanoseconds() - start) / count;
}

static void *time_arguments(void *worker) {
    ((struct worker *)worker)->figure = time_each(set_arguments, worker, ARGUMENTS);
    return NULL;
}

static void *time_launches(void *worker) {
    ((struct worker *)worker)->figure = time_each(launch, worker, LAUNCHES);
    return NULL;
}

static double resident_megabytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    OK(file == NULL || fscanf(file, "%*d %ld", &pages) != 1);
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE) / 1e6;
}

// Each round is a hundred calls, which make and release a buffer and an event.
static void mix(const struct worker *worker, int rounds) {
    for (int round = 0; round < rounds; round++) {
        const size_t one = 1;
        cl_event done;
        cl_int status;
        struct worker fresh = *worker;
        fresh.buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, &status);
        OK(status);
        set_arguments(&fresh, 94);
        OK(clEnqueueNDRangeKernel(fresh.queue, fresh.kernel, 1, NULL, &one, &one, 0, NULL, &done));
        OK(clFlush(fresh.queue));
        OK(clWaitForEvents(1, &done));
        OK(clReleaseEvent(done));
        OK(clReleaseMemObject(fresh.buffer));
    }
}

static void *measure_growth(void *worker) {
    mix(worker, 10000);
    double before = resident_megabytes();
    mix(worker, 100000);
    ((struct worker *)worker)->figure = resident_megabytes() - before;
    return NULL;
}

static void prepare(struct worker *worker, cl_device_id device, cl_program program) {
    cl_int status;
    worker->queue = clCreateCommandQueue(context, device, 0, &status);
    OK(status);
    worker->kernel = clCreateKernel(program, "store", &status);
    OK(status);
    worker->buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, &status);
    OK(status);
    set_arguments(worker, 2);
    launch(worker, BATCH);
}

static cl_program build(cl_device_id *device) {
    const char *source = "kernel void store(global int *out, int value) { *out = value; }";
    cl_platform_id platform;
    cl_int status;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, device, NULL));
    context = clCreateContext(NULL, 1, device, NULL, NULL, &status);
    OK(status);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    OK(status);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    return program;
}

int main(int argc, char **argv) {
    static struct worker workers[MOST_THREADS];
    int threads = argc == 3 ? atoi(argv[2]) : 0;
    if (threads < 1 || threads > MOST_THREADS) {
        fprintf(stderr, "usage: calls argument|launch|memory THREADS\n");
        return 2;
    }
    void *(*measure)(void *) = strcmp(argv[1], "launch") == 0   ? time_launches
                               : strcmp(argv[1], "memory") == 0 ? measure_growth
                                                                : time_arguments;
    cl_device_id device;
    cl_program program = build(&device);
    pthread_barrier_init(&start_line, NULL, threads);
    for (int i = 0; i < threads; i++) {
        prepare(&workers[i], device, program);
        OK(pthread_create(&workers[i].thread, NULL, measure, &workers[i]));
    }
    double sum = 0;
    for (int i = 0; i < threads; i++) {
        OK(pthread_join(workers[i].thread, NULL));
        sum += workers[i].figure;
        OK(clReleaseKernel(workers[i].kernel));
        OK(clReleaseMemObject(workers[i].buffer));
        OK(clReleaseCommandQueue(workers[i].queue));
    }
    OK(clReleaseProgram(program));
    OK(clReleaseContext(context));
    printf("%.2f\n", sum / threads);
    return 0;
}
