// Memory that --guard cannot pad.

#include "fixture.h"

int main(void) {
    set_up();
    OK(clReleaseMemObject(make_buffer(CL_MEM_READ_WRITE, device_size(CL_DEVICE_MAX_MEM_ALLOC_SIZE))));
    void *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
    CHECK(shared != NULL);
    clSVMFree(context, shared);
    tear_down();
    return 0;
}
