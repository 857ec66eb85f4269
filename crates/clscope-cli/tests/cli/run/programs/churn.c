// Makes and releases objects without end, and prints its parent's peak memory in KiB: once when
// clscope's histories are full, and again much later.

#include <unistd.h>

#include "fixture.h"

static void churn(int rounds) {
    for (int i = 0; i < rounds; i++) {
        cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
        OK(clReleaseEvent(clCreateUserEvent(context, NULL)));
        OK(clReleaseMemObject(make_buffer(0, 4)));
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
    churn(50000);
    tear_down();
    return 0;
}
