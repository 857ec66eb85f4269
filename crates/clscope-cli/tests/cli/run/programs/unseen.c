// References and objects that are got straight from the driver, where clscope cannot see it.
// It cannot tell these from mistakes, so it warns. But it must refuse none of the calls.

#include "fixture.h"

#include <CL/cl_icd.h>

static const cl_icd_dispatch *driver;

static void retained_buffer(void) {
    cl_int value = 0;
    cl_program program = build("kernel void put(global int *out) { *out = 7; }");
    cl_kernel put = make_kernel(program, "put");
    cl_mem buffer = make_buffer(0, sizeof value);
    OK(clSetKernelArg(put, 0, sizeof buffer, &buffer));
    OK(driver->clRetainMemObject(buffer));
    OK(clReleaseMemObject(buffer));
    OK(clEnqueueTask(queue, put, NO_EVENTS));
    //~ warning released-handle: the call goes ahead, since the driver still counts a reference
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, NO_EVENTS));
    //~ warning released-handle: the call goes ahead
    CHECK(value == 7);
    OK(clReleaseMemObject(buffer));
    //~ warning released-twice: the call goes ahead

    OK(driver->clRetainProgram(program));
    OK(clReleaseProgram(program));
    OK(clReleaseProgram(program));
    //~ warning released-twice: the call goes ahead, since kernel#1 needs it
    OK(clReleaseKernel(put));
}

// The twin: the kernel's reference is all that is left, so this release is certainly wrong.
static void released_twice_under_a_child(void) {
    cl_program program = build("kernel void idle(void) {}");
    cl_kernel idle = make_kernel(program, "idle");
    OK(clReleaseProgram(program));
    CHECK(clReleaseProgram(program) == CL_INVALID_PROGRAM);
    //~ error released-twice: program#2 has been released already
    OK(clReleaseKernel(idle));
}

int main(void) {
    set_up();
    driver = *(const cl_icd_dispatch **)context;
    retained_buffer();
    released_twice_under_a_child();
    tear_down();
    return 0;
}
