// A loader layer that calls a context's callback where no call fails, as only a GPU's driver would:
// with advice in clFlush, and with a fault from a thread of its own in clEnqueueBarrier. It also has
// the functions of a vendor that clscope does not know.

#include "layer.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef void(CL_CALLBACK *notify_function)(const char *, const void *, size_t, void *);

static notify_function notify;
static void *user_data;

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices, notify_function callback, void *data,
                                 cl_int *status) {
    notify = callback;
    user_data = data;
    return below.clCreateContext(properties, count, devices, NULL, NULL, status);
}

static cl_int flush(cl_command_queue queue) {
    static int count;
    char text[64];
    snprintf(text, sizeof text, "Performance hint:\n\tflush %d had no work\n", ++count);
    notify(text, NULL, 0, user_data);
    return below.clFlush(queue);
}

static void *report_fault(void *text) {
    notify(text, NULL, 0, user_data);
    return NULL;
}

static cl_int barrier(cl_command_queue queue) {
    pthread_t thread;
    pthread_create(&thread, NULL, report_fault, "page fault in \033[2J");
    pthread_join(thread, NULL);
    return below.clFinish(queue);
}

static void *look_up(cl_platform_id platform, const char *name) {
    return strstr(name, "EXAMPLE") ? report_fault : below.clGetExtensionFunctionAddressForPlatform(platform, name);
}

static void amend(void) {
    table.clGetExtensionFunctionAddressForPlatform = look_up;
    table.clCreateContext = create_context;
    table.clFlush = flush;
    table.clEnqueueBarrier = barrier;
}
