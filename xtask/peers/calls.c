// Makes one kind of OpenCL call over and over, for an interposer to watch, and prints one figure.
//
//   calls argument THREADS   nanoseconds for a clSetKernelArg, of a number and a buffer in turn
//   calls launch THREADS     nanoseconds for a launch of an almost empty kernel
//   calls steady 1 COUNT     the same over so many launches, after as many that are not timed
//   calls timed 1 COUNT      the same, where the program reads each launch's start and end itself
//   calls memory 1           megabytes by which the process grows over ten million mixed calls
//
// These are about its parent, which is the supervisor under `clscope run`:
//
//   calls launches 1 COUNT   megabytes by which that grows over so many launches, on two queues
//   calls buffers 1 COUNT    nanoseconds of its processor time for each of so many live buffers
//   calls pending 1 COUNT    the same for each of so many pending commands, on two queues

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
    cl_command_queue other_queue;
    cl_kernel kernel;
    cl_mem buffer;
    double figure;
};

static cl_context context;
static pthread_barrier_t start_line;
static int load;
static cl_command_queue_properties properties;

static void check(cl_int status, const char *call) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s gave %d\n", call, status);
        exit(1);
    }
}

static double nanoseconds(clockid_t clock) {
    struct timespec now;
    OK(clock_gettime(clock, &now));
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

static void launch_with_times(const struct worker *worker, int count) {
    const size_t one = 1;
    for (int done = 0; done < count; done += BATCH) {
        cl_event events[BATCH];
        for (int i = 0; i < BATCH; i++) {
            OK(clEnqueueNDRangeKernel(worker->queue, worker->kernel, 1, NULL, &one, &one, 0, NULL, &events[i]));
        }
        OK(clFinish(worker->queue));
        for (int i = 0; i < BATCH; i++) {
            cl_ulong start, end;
            OK(clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
            OK(clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
            OK(clReleaseEvent(events[i]));
        }
    }
}

static double time_each(void (*work)(const struct worker *, int), struct worker *worker, int count) {
    // What a thread's first call sets up is no cost of each call.
    work(worker, BATCH);
    pthread_barrier_wait(&start_line);
    double start = nanoseconds(CLOCK_MONOTONIC);
    work(worker, count);
    return (nanoseconds(CLOCK_MONOTONIC) - start) / count;
}

static void *time_arguments(void *worker) {
    ((struct worker *)worker)->figure = time_each(set_arguments, worker, ARGUMENTS);
    return NULL;
}

static void *time_launches(void *worker) {
    ((struct worker *)worker)->figure = time_each(launch, worker, LAUNCHES);
    return NULL;
}

// The first round touches all the memory that an interposer or the driver uses again and again.
static void *time_second_round(void (*work)(const struct worker *, int), struct worker *worker) {
    work(worker, load);
    worker->figure = time_each(work, worker, load);
    return NULL;
}

static void *time_steady(void *worker) { return time_second_round(launch, worker); }

static void *time_timed(void *worker) { return time_second_round(launch_with_times, worker); }

static double resident_megabytes(pid_t process) {
    long pages = 0;
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/statm", process);
    FILE *file = fopen(path, "r");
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
    double before = resident_megabytes(getpid());
    mix(worker, 100000);
    ((struct worker *)worker)->figure = resident_megabytes(getpid()) - before;
    return NULL;
}

// Launches on the two queues in turn, each behind the one before. It takes over `last`, and returns
// the last launch's event.
static cl_event alternate(const struct worker *worker, int count, cl_event last) {
    const size_t one = 1;
    for (int i = 0; i < count; i++) {
        cl_command_queue queue = i % 2 == 0 ? worker->queue : worker->other_queue;
        cl_event next;
        OK(clEnqueueNDRangeKernel(queue, worker->kernel, 1, NULL, &one, &one, 1, &last, &next));
        OK(clReleaseEvent(last));
        last = next;
    }
    return last;
}

// All the launches are pending at once, behind a user event.
static void hold_launches(const struct worker *worker, int count) {
    cl_int status;
    cl_event go = clCreateUserEvent(context, &status);
    OK(status);
    OK(clRetainEvent(go));
    OK(clReleaseEvent(alternate(worker, count, go)));
    OK(clSetUserEventStatus(go, CL_COMPLETE));
    OK(clReleaseEvent(go));
    OK(clFlush(worker->other_queue));
    OK(clFinish(worker->queue));
    OK(clFinish(worker->other_queue));
}

// All the buffers are alive at once, and each is written and given to a kernel.
static void hold_buffers(const struct worker *worker, int count) {
    static const cl_int zero;
    cl_mem *buffers = calloc(count, sizeof *buffers);
    OK(buffers == NULL);
    for (int i = 0; i < count; i++) {
        cl_int status;
        struct worker fresh = *worker;
        buffers[i] = fresh.buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, &status);
        OK(status);
        OK(clEnqueueWriteBuffer(fresh.queue, fresh.buffer, CL_FALSE, 0, sizeof zero, &zero, 0, NULL, NULL));
        set_arguments(&fresh, 2);
        launch(&fresh, 1);
        OK(i % BATCH == 0 ? clFinish(fresh.queue) : CL_SUCCESS);
    }
    OK(clFinish(worker->queue));
    for (int i = 0; i < count; i++) {
        OK(clReleaseMemObject(buffers[i]));
    }
    free(buffers);
}

// The supervisor reads the records of calls at its own pace, so this waits until it is idle.
static double settled_parent_nanoseconds(void) {
    clockid_t clock;
    OK(clock_getcpuclockid(getppid(), &clock));
    for (;;) {
        double before = nanoseconds(clock);
        usleep(200000);
        if (nanoseconds(clock) - before < 1e6) {
            return nanoseconds(clock);
        }
    }
}

static void *time_parent(void (*work)(const struct worker *, int), struct worker *worker) {
    double start = settled_parent_nanoseconds();
    work(worker, load);
    worker->figure = (settled_parent_nanoseconds() - start) / load;
    return NULL;
}

static void *time_buffers(void *worker) { return time_parent(hold_buffers, worker); }

static void *time_pending(void *worker) { return time_parent(hold_launches, worker); }

static double parent_megabytes_after(const struct worker *worker, int launches) {
    for (int done = 0; done < launches; done += BATCH) {
        hold_launches(worker, BATCH);
    }
    settled_parent_nanoseconds();
    return resident_megabytes(getppid());
}

static void *measure_parent_growth(void *worker) {
    double before = parent_megabytes_after(worker, load / 10);
    ((struct worker *)worker)->figure = parent_megabytes_after(worker, load) - before;
    return NULL;
}

static void prepare(struct worker *worker, cl_device_id device, cl_program program) {
    cl_int status;
    worker->queue = clCreateCommandQueue(context, device, properties, &status);
    OK(status);
    worker->other_queue = clCreateCommandQueue(context, device, 0, &status);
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
    static const struct {
        const char *name;
        void *(*measure)(void *);
    } ways[] = {
        {"argument", time_arguments}, {"launch", time_launches}, {"memory", measure_growth},
        {"launches", measure_parent_growth}, {"buffers", time_buffers}, {"pending", time_pending},
        {"steady", time_steady}, {"timed", time_timed},
    };
    void *(*measure)(void *) = NULL;
    for (size_t i = 0; argc >= 3 && i < sizeof ways / sizeof *ways; i++) {
        measure = strcmp(argv[1], ways[i].name) == 0 ? ways[i].measure : measure;
    }
    int threads = measure == NULL ? 0 : atoi(argv[2]);
    load = argc > 3 ? atoi(argv[3]) : BATCH;
    if (threads < 1 || threads > MOST_THREADS || load < 1) {
        fprintf(stderr, "usage: calls argument|launch|steady|timed|memory|launches|buffers|pending THREADS [COUNT]\n");
        return 2;
    }
    properties = measure == time_timed ? CL_QUEUE_PROFILING_ENABLE : 0;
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
        OK(clReleaseCommandQueue(workers[i].other_queue));
    }
    OK(clReleaseProgram(program));
    OK(clReleaseContext(context));
    printf("%.2f\n", sum / threads);
    return 0;
}
