// For gil.py: one thread makes a call while another, which has the GIL, waits for it to return.

#include <CL/cl.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int step;

static void await_step(int wanted) {
    while (step < wanted) {
        usleep(1000);
    }
}

int has_begun(void) {
    return step > 0;
}

int fail_without_gil(void) {
    step = 1;
    await_step(2);
    cl_int status = clFinish(NULL);
    step = 3;
    return status;
}

void wait_with_gil(void) {
    step = 2;
    await_step(3);
}
