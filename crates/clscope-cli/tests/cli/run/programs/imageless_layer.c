// A loader layer under which no image or sampler can be made, and no format is listed. The devices
// whose names begin with $IMAGELESS say that they have no images.

#include "layer.h"

#include <stdlib.h>

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                          size_t *size_ret) {
    const char *prefix = getenv("IMAGELESS");
    char own_name[256] = "";
    below.clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof own_name, own_name, NULL);
    int is_imageless = prefix != NULL && strncmp(own_name, prefix, strlen(prefix)) == 0;
    cl_int status = below.clGetDeviceInfo(device, name, size, value, size_ret);
    if (status == CL_SUCCESS && name == CL_DEVICE_IMAGE_SUPPORT && value != NULL && is_imageless) {
        memset(value, 0, sizeof(cl_bool));
    }
    return status;
}

static void *make_nothing(void) {
    return NULL;
}

static cl_int refuse(void) {
    return CL_INVALID_OPERATION;
}

static void amend(void) {
    table.clGetDeviceInfo = device_info;
    table.clGetSupportedImageFormats = (void *)refuse;
    table.clCreateImage = (void *)make_nothing;
    table.clCreateImage2D = (void *)make_nothing;
    table.clCreateSampler = (void *)make_nothing;
}
