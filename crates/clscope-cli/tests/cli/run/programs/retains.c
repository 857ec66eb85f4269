// Retains its context twice, and prints how many references that added.

#include "fixture.h"

static cl_uint references(void) {
    cl_uint count = 0;
    OK(clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

int main(void) {
    set_up();
    cl_uint before = references();
    OK(clRetainContext(context));
    OK(clRetainContext(context));
    printf("added %u\n", references() - before);
    OK(clReleaseContext(context));
    OK(clReleaseContext(context));
    tear_down();
    return 0;
}
