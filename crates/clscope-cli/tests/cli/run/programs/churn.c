// Makes and releases objects without end, and prints its parent's peak memory in KiB: once when
// clscope's histories are full, and again much later.

#include <unistd.h>

#include "fixture.h"

static void churn(int rounds) {
    static const cl_int zero;
    for (int i = 0; i < rounds; i++) {
        cl_event event;
        cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
        cl_mem buffer = make_buffer(0, sizeof zero);
        OK(clEnqueueWriteBuffer(own, buffer, CL_TRUE, 0, sizeof zero, &zero, 0, NULL, &event));
        OK(clReleaseEvent(event));
        OK(clReleaseMemObject(buffer));
        OK(clReleaseCommandQueue(own));
    }
    // This one returns only when clscope has taken in the others.
    clCreateBuffer(context, 0, 0, NULL, NULL);

    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", getppid());
    FILE *parent = fopen(line, "r");
    CHECK(parent != NULL);
    while (fgets(line, sizeof line, parent) != NULL) {
        if (strncmp(line, "VmHWM:", 6) == 0) {
            printf("%d\n", atoi(line + 6));
        }
    }
    fclose(parent);
}

int main(void) {
    set_up();
    churn(20000);
    churn(30000);
    tear_down();
    return 0;
}
