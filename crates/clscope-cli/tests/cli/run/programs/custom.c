// Asks the first platform for custom devices, and does nothing else.

#include <CL/cl.h>

int main(void) {
    cl_platform_id platform = NULL;
    cl_uint count = 0;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM, 0, NULL, &count);
    return 0;
}
