/* sanitize [SIDE [NAME]]: times six kernels on SIDE x SIDE floats, on the first GPU or else the first
 * device. Prints GPU or CPU, and then a line a kernel: its name, the least milliseconds of a launch
 * with its wait, and the sum of its first results.
 *
 * `nvcc -x cu` builds the same kernels as CUDA, which is all that compute-sanitizer can check. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CHECK(status) check(status, __LINE__)

enum { SUMMED = 16, MOST_LAUNCHES = 20, ENOUGH_MILLISECONDS = 500 };

static void check(int status, int line) {
    if (status) {
        fprintf(stderr, "line %d: error %d\n", line, status);
        exit(1);
    }
}

#ifdef __CUDACC__
#define KERNELS(...) __VA_ARGS__
#define kernel __global__
#define __global
#define local __shared__
#define barrier(fences) __syncthreads()
#define rsqrt rsqrtf
#define get_local_id(d) (d ? threadIdx.y : threadIdx.x)
#define get_group_id(d) (d ? blockIdx.y : blockIdx.x)
#define get_global_id(d) (get_group_id(d) * (d ? blockDim.y : blockDim.x) + get_local_id(d))
#define HANDLE(name) (const void *)name
#else
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#define KERNELS(...) static const char *SOURCE = #__VA_ARGS__;
#define HANDLE(name) NULL
#endif

KERNELS(
kernel void saxpy(__global const float *a, __global const float *b, __global float *out, int n) {
    int i = get_global_id(0);
    out[i] = 0.5f * a[i] + b[i];
}

kernel void stencil(__global const float *a, __global const float *b, __global float *out, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum += a[min(max(y + dy, 0), n - 1) * n + min(max(x + dx, 0), n - 1)];
    out[y * n + x] = sum / 25;
}

kernel void product(__global const float *a, __global const float *b, __global float *out, int n) {
    local float left[16][16], right[16][16];
    int x = get_global_id(0), y = get_global_id(1), column = get_local_id(0), row = get_local_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        left[row][column] = a[y * n + start + column];
        right[row][column] = b[(start + row) * n + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; k++) sum += left[row][k] * right[k][column];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[y * n + x] = sum;
}

kernel void reduction(__global const float *a, __global const float *b, __global float *out, int n) {
    local float sums[256];
    int own = get_local_id(0);
    sums[own] = a[get_global_id(0)];
    for (int step = 128; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (own < step) sums[own] += sums[own + step];
    }
    if (own == 0) out[get_group_id(0)] = sums[0];
}

kernel void gather(__global const float *a, __global const int *b, __global float *out, int n) {
    int i = get_global_id(0);
    out[i] = a[b[i]];
}

kernel void n_body(__global const float4 *a, __global const float *b, __global float4 *out, int n) {
    float4 own = a[get_global_id(0)], force = own;
    for (int j = 0; j < n; j++) {
        float4 other = a[j];
        float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
        float inverse = rsqrt(x * x + y * y + z * z + 0.01f), pull = other.w * inverse * inverse * inverse;
        force.x += x * pull, force.y += y * pull, force.z += z * pull;
    }
    out[get_global_id(0)] = force;
}
)

struct launch {
    const char *name;
    const void *handle;
    size_t width, height;
    size_t results;
    int n, takes_indexes;
};

#ifdef __CUDACC__
typedef void *memory;

static int set_up(void) { return 1; }

static memory make(size_t bytes, void *contents) {
    memory made;
    CHECK(cudaMalloc(&made, bytes));
    if (contents) CHECK(cudaMemcpy(made, contents, bytes, cudaMemcpyHostToDevice));
    return made;
}

static void run(struct launch it, memory a, memory b, memory out) {
    void *arguments[] = {&a, &b, &out, &it.n};
    dim3 group(it.height > 1 ? 16 : 256, it.height > 1 ? 16 : 1);
    CHECK(cudaLaunchKernel(it.handle, dim3(it.width / group.x, it.height / group.y), group, arguments, 0, 0));
    CHECK(cudaDeviceSynchronize());
}

static void fetch(memory out, float *results) {
    CHECK(cudaMemcpy(results, out, SUMMED * sizeof *results, cudaMemcpyDeviceToHost));
}
#else
typedef cl_mem memory;

static cl_context context;
static cl_command_queue queue;
static cl_program program;

/* Returns whether the device is a GPU. */
static int set_up(void) {
    cl_platform_id platforms[16];
    cl_uint count;
    cl_device_id device = NULL;
    cl_int status;
    CHECK(clGetPlatformIDs(16, platforms, &count));
    for (cl_uint i = 0; i < count && i < 16 && !device; i++) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL);
    int is_gpu = device != NULL;
    if (!is_gpu) CHECK(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, &status);
    CHECK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    return is_gpu;
}

static memory make(size_t bytes, void *contents) {
    cl_int status;
    memory made = clCreateBuffer(context, contents ? CL_MEM_COPY_HOST_PTR : 0, bytes, contents, &status);
    CHECK(status);
    return made;
}

static void run(struct launch it, memory a, memory b, memory out) {
    static cl_kernel kernel;
    static const char *name;
    if (name != it.name) {
        name = it.name;
        kernel = clCreateKernel(program, name, NULL);
        CHECK(clSetKernelArg(kernel, 0, sizeof a, &a) || clSetKernelArg(kernel, 1, sizeof b, &b));
        CHECK(clSetKernelArg(kernel, 2, sizeof out, &out) || clSetKernelArg(kernel, 3, sizeof it.n, &it.n));
    }
    size_t all[] = {it.width, it.height}, group[] = {it.height > 1 ? 16 : 256, 16};
    CHECK(clEnqueueNDRangeKernel(queue, kernel, it.height > 1 ? 2 : 1, NULL, all, group, 0, NULL, NULL));
    CHECK(clFinish(queue));
}

static void fetch(memory out, float *results) {
    CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, SUMMED * sizeof *results, results, 0, NULL, NULL));
}
#endif

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(int count, char **arguments) {
    int is_gpu = set_up(), side = count > 1 ? atoi(arguments[1]) : 0;
    if (side < 64) side = is_gpu ? 4096 : 1024;
    size_t all = (size_t)side * side, half = side / 2, bodies = 4 * (size_t)side;
    float *values = (float *)malloc(all * sizeof *values);
    int *indexes = (int *)malloc(all * sizeof *indexes);
    if (!values || !indexes) abort();
    for (size_t i = 0; i < all; i++) {
        values[i] = (float)(i * 7 % 101) / 101;
        indexes[i] = (int)(i * 2654435761u % all);
    }
    memory a = make(4 * all, values), b = make(4 * all, values), shuffled = make(4 * all, indexes);
    free(values);
    free(indexes);
    const struct launch launches[] = {
        {"saxpy", HANDLE(saxpy), all, 1, all, 0, 0},
        {"stencil", HANDLE(stencil), (size_t)side, (size_t)side, all, side, 0},
        {"product", HANDLE(product), half, half, half * half, (int)half, 0},
        {"reduction", HANDLE(reduction), all, 1, all / 256, 0, 0},
        {"gather", HANDLE(gather), all, 1, all, 0, 1},
        {"n_body", HANDLE(n_body), bodies, 1, 4 * bodies, (int)bodies, 0},
    };
    puts(is_gpu ? "GPU" : "CPU");
    for (const struct launch *it = launches; it < launches + 6; it++) {
        if (count > 2 && strcmp(arguments[2], it->name)) continue;
        memory out = make(4 * it->results, NULL);
        double least = 1e30, spent = 0;
        /* The first launch may compile the kernel, so there is always a second. */
        for (int launch = 0; launch < MOST_LAUNCHES && (launch < 2 || spent < ENOUGH_MILLISECONDS); launch++) {
            double start = now();
            run(*it, a, it->takes_indexes ? shuffled : b, out);
            double time = now() - start;
            least = time < least ? time : least;
            spent += launch ? time : 0;
        }
        float results[SUMMED], sum = 0;
        fetch(out, results);
        for (int i = 0; i < SUMMED; i++) sum += results[i];
        printf("%s\t%f\t%f\n", it->name, least, sum);
        fflush(stdout);
    }
}
