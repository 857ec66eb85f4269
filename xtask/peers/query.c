/* Prints the nanoseconds that one checked clGetDeviceInfo takes, in the best of many rounds.
 * crates/clscope/benches/query.rs does the same through the library. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 200, CALLS = 10000 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(void)
{
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) {
        fputs("the first platform has no device\n", stderr);
        return 1;
    }

    double best = 1e18;
    unsigned long sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = now();
        for (int call = 0; call < CALLS; call++) {
            cl_uint units;
            if (clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL))
                return 1;
            sum += units;
        }
        const double elapsed = now() - start;
        best = elapsed < best ? elapsed : best;
    }
    printf("%f\n", best / CALLS);
    return sum == 0;
}
