// Makes many events for a timeline: `busy LAUNCHES CALLS THREAD-NAME`. One call fails half way.

#include "fixture.h"

#include <sys/prctl.h>

int main(int argc, char **argv) {
    CHECK(argc == 4);
    const int launches = atoi(argv[1]), calls = atoi(argv[2]);
    OK(prctl(PR_SET_NAME, argv[3]));
    set_up();
    cl_program program = build("kernel void tick(int turn) {}");
    cl_kernel kernel = make_kernel(program, "tick");
    for (int turn = 0; turn < launches; turn++) {
        OK(clSetKernelArg(kernel, 0, sizeof turn, &turn));
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(1), NULL, NO_EVENTS));
        if (turn == launches / 2) {
            CHECK(clSetKernelArg(kernel, 1, sizeof turn, &turn) == CL_INVALID_ARG_INDEX);
        }
    }
    for (int turn = 0; turn < calls; turn++) {
        OK(clSetKernelArg(kernel, 0, sizeof turn, &turn));
    }
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
