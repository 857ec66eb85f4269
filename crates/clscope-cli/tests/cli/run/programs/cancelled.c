// The program fails a user event of its own. No kernel has faulted.

#include "fixture.h"

int main(void) {
    set_up();
    cl_program program = build("kernel void idle(void) {}");
    cl_kernel idle = make_kernel(program, "idle");
    cl_event gate = clCreateUserEvent(context, NULL), launch;
    OK(clEnqueueTask(queue, idle, 1, &gate, &launch));
    OK(clSetUserEventStatus(gate, -1));
    clWaitForEvents(1, &launch);
    //~ error failed-event: the program has failed its own user event, event#1 | event#1 was set to
    //~ -1 by clSetUserEventStatus at *cancelled.c:11
    OK(clReleaseEvent(launch));
    OK(clReleaseEvent(gate));
    OK(clReleaseKernel(idle));
    OK(clReleaseProgram(program));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
    return 0;
}
