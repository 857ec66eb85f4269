/* A layer that makes a sound driver faulty, as these variables say:
 *
 *   SABOTAGE_PRELUDE  OpenCL C to put before each program
 *   SABOTAGE_SOURCE   text whose presence in a program crashes the driver
 *   SABOTAGE_CALL     a function, and SABOTAGE_FAULT: crash, hang, fail or ignore
 *   SABOTAGE_SAMPLER  two values in a sampler's properties, of which the first becomes the second
 *   SABOTAGE_DENY     a device's boolean property, which becomes false */

#define _GNU_SOURCE
#include <CL/cl_layer.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const cl_icd_dispatch *next;
static cl_icd_dispatch table;

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

/* Whether the call is not to reach the driver, but to return `*status`. */
static int strikes(const char *call, cl_int *status)
{
    const char *fault = setting("SABOTAGE_FAULT");
    if (strcmp(call, setting("SABOTAGE_CALL")) != 0)
        return 0;
    if (strcmp(fault, "crash") == 0) {
        fputs("last \033[31mwords\n", stderr);
        raise(SIGSEGV);
    }
    while (strcmp(fault, "hang") == 0)
        pause();
    *status = strcmp(fault, "fail") == 0 ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
    return 1;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    const char *fatal = setting("SABOTAGE_SOURCE");
    const char *texts[] = {setting("SABOTAGE_PRELUDE"), strings[0]};
    const size_t sizes[] = {0, lengths ? lengths[0] : 0};
    if (count != 1 || (*fatal && memmem(strings[0], sizes[1] ? sizes[1] : strlen(strings[0]), fatal,
                                        strlen(fatal))))
        abort();
    return next->clCreateProgramWithSource(context, 2, texts, sizes, status);
}

static cl_sampler create_sampler(cl_context context, const cl_sampler_properties *properties,
                                 cl_int *status)
{
    char *rest;
    unsigned long from = strtoul(setting("SABOTAGE_SAMPLER"), &rest, 0);
    cl_sampler_properties changed[7] = {0};
    for (int i = 0; i < 6; i++)
        changed[i] = properties[i] == from ? strtoul(rest, NULL, 0) : properties[i];
    return next->clCreateSamplerWithProperties(context, changed, status);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                          size_t *size_ret)
{
    cl_int status = next->clGetDeviceInfo(device, name, size, value, size_ret);
    if (status == CL_SUCCESS && value && name == strtoul(setting("SABOTAGE_DENY"), NULL, 0))
        *(cl_bool *)value = CL_FALSE;
    return status;
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                          size_t to, size_t size, cl_uint count, const cl_event *wait,
                          cl_event *event)
{
    cl_int status;
    if (!strikes("clEnqueueCopyBuffer", &status))
        return next->clEnqueueCopyBuffer(queue, source, target, from, to, size, count, wait, event);
    return status ? status : next->clEnqueueMarkerWithWaitList(queue, count, wait, event);
}

static cl_int copy_image(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *from,
                         const size_t *to, const size_t *size, cl_uint count, const cl_event *wait,
                         cl_event *event)
{
    cl_int status;
    if (!strikes("clEnqueueCopyImage", &status))
        return next->clEnqueueCopyImage(queue, source, target, from, to, size, count, wait, event);
    return status ? status : next->clEnqueueMarkerWithWaitList(queue, count, wait, event);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status)
{
    if (strikes("clCreateBuffer", status))
        return NULL;
    return next->clCreateBuffer(context, flags, size, host, status);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && size < sizeof version))
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, &version, sizeof version);
    if (size_ret)
        *size_ret = sizeof version;
    return CL_SUCCESS;
}

/* The loader passes on each call whose entry is null. */
cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_ret,
                   const cl_icd_dispatch **table_ret)
{
    const cl_uint own_count = sizeof table / sizeof(void *);
    next = target;
    table.clCreateProgramWithSource = create_program;
    table.clCreateSamplerWithProperties = create_sampler;
    table.clGetDeviceInfo = device_info;
    table.clEnqueueCopyBuffer = copy_buffer;
    table.clEnqueueCopyImage = copy_image;
    table.clCreateBuffer = create_buffer;
    *count_ret = count < own_count ? count : own_count;
    *table_ret = &table;
    return CL_SUCCESS;
}
