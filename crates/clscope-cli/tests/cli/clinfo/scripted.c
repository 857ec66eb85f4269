/* A driver whose every answer comes from the environment, to stand in for any vendor's.
 *
 *   ANSWER_102B   the bytes of that property in hexadecimal, or a negative status
 *   DEVICES       a digit for each platform: how many devices it has
 *   OFFLINE       how many offline devices each has
 *   FAILING       the name of a function that fails, or "empty" for fetching no bytes
 */

#include <CL/cl_icd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 10 };

struct object {
    const cl_icd_dispatch *dispatch;
    int platform;
};

static const cl_icd_dispatch dispatch;
static struct object platforms[MOST];
static struct object devices[MOST][MOST];
/* Stands for each context, program and kernel. */
static struct object other = {&dispatch, 0};
/* The devices of the last context. */
static struct object *context_first;
static cl_uint context_size;

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static cl_uint device_count(int platform)
{
    return (cl_uint)(setting("DEVICES")[platform] - '0');
}

static cl_int give(const void *answer, size_t length, size_t capacity, void *value, size_t *size)
{
    if (value && capacity < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, length);
    if (size)
        *size = length;
    return CL_SUCCESS;
}

static cl_int scripted(cl_uint property, size_t capacity, void *value, size_t *size)
{
    char name[32];
    unsigned char bytes[4096] = {0};
    snprintf(name, sizeof name, "ANSWER_%04X", property);
    const char *digits = getenv(name);
    if (!digits || digits[0] == '-')
        return digits ? atoi(digits) : CL_INVALID_VALUE;
    size_t length = 0;
    while (length < sizeof bytes && sscanf(digits + 2 * length, "%2hhx", &bytes[length]) == 1)
        length++;
    if (value && length == 0 && strcmp(setting("FAILING"), "empty") == 0)
        return CL_INVALID_VALUE;
    return give(bytes, length, capacity, value, size);
}

static cl_int get_platform_info(cl_platform_id platform, cl_uint property, size_t capacity,
                                void *value, size_t *size)
{
    (void)platform;
    return scripted(property, capacity, value, size);
}

static cl_int get_device_info(cl_device_id device, cl_uint property, size_t capacity, void *value,
                              size_t *size)
{
    const void *platform = &platforms[((struct object *)device)->platform];
    if (property == CL_DEVICE_PLATFORM)
        return give(&platform, sizeof platform, capacity, value, size);
    return scripted(property, capacity, value, size);
}

static cl_int get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                             cl_device_id *found, cl_uint *count)
{
    (void)type;
    const int index = ((struct object *)platform)->platform;
    if (strcmp(setting("FAILING"), "clGetDeviceIDs") == 0)
        return CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; found && i < capacity && i < device_count(index); i++)
        found[i] = (cl_device_id)&devices[index][i];
    if (count)
        *count = device_count(index);
    return device_count(index) ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static void *create(const char *function, cl_int *status)
{
    const int fails = strcmp(setting("FAILING"), function) == 0;
    if (status)
        *status = fails ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
    return fails ? NULL : &other;
}

typedef void (*notify)(const char *, const void *, size_t, void *);

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *chosen, notify callback, void *data,
                                 cl_int *status)
{
    (void)properties, (void)callback, (void)data;
    context_first = (struct object *)chosen[0];
    context_size = count;
    return create("clCreateContext", status);
}

static cl_context create_context_from_type(const cl_context_properties *properties,
                                           cl_device_type type, notify callback, void *data,
                                           cl_int *status)
{
    (void)type, (void)callback, (void)data;
    const int is_offline = properties && properties[0] && properties[2];
    context_first = devices[0];
    context_size = is_offline ? (cl_uint)atoi(setting("OFFLINE")) : 1;
    return create("clCreateContextFromType", status);
}

static cl_int get_context_info(cl_context context, cl_uint property, size_t capacity, void *value,
                               size_t *size)
{
    (void)context;
    void *members[MOST] = {0};
    for (cl_uint i = 0; i < context_size; i++)
        members[i] = context_first + i;
    if (property == CL_CONTEXT_NUM_DEVICES)
        return give(&context_size, sizeof context_size, capacity, value, size);
    return give(members, context_size * sizeof members[0], capacity, value, size);
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    (void)context, (void)count, (void)strings, (void)lengths;
    return create("clCreateProgramWithSource", status);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *chosen,
                            const char *options, void (*callback)(cl_program, void *), void *data)
{
    (void)program, (void)count, (void)chosen, (void)options, (void)callback, (void)data;
    return CL_SUCCESS;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status)
{
    (void)program, (void)name;
    return create("clCreateKernel", status);
}

static cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, cl_uint property,
                                  size_t capacity, void *value, size_t *size)
{
    (void)kernel, (void)device;
    return scripted(property, capacity, value, size);
}

static cl_int get_program_info(cl_program program, cl_uint property, size_t capacity, void *value,
                               size_t *size)
{
    if (property == CL_PROGRAM_DEVICES)
        return get_context_info((cl_context)program, CL_CONTEXT_DEVICES, capacity, value, size);
    return CL_INVALID_VALUE;
}

static cl_int get_kernel_info(cl_kernel kernel, cl_uint property, size_t capacity, void *value,
                              size_t *size)
{
    if (property == CL_KERNEL_CONTEXT || property == CL_KERNEL_PROGRAM)
        return give(&kernel, sizeof kernel, capacity, value, size);
    return CL_INVALID_VALUE;
}

static cl_int keep_context(cl_context context) { return context ? CL_SUCCESS : CL_INVALID_CONTEXT; }
static cl_int keep_program(cl_program program) { return program ? CL_SUCCESS : CL_INVALID_PROGRAM; }
static cl_int keep_kernel(cl_kernel kernel) { return kernel ? CL_SUCCESS : CL_INVALID_KERNEL; }

static cl_int get_platform_ids(cl_uint capacity, cl_platform_id *found, cl_uint *count)
{
    const cl_uint total = (cl_uint)strlen(setting("DEVICES"));
    for (cl_uint p = 0; p < total; p++) {
        platforms[p] = (struct object){&dispatch, (int)p};
        for (int d = 0; d < MOST; d++)
            devices[p][d] = platforms[p];
        if (found && p < capacity)
            found[p] = (cl_platform_id)&platforms[p];
    }
    if (count)
        *count = total;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)get_platform_ids;
    return strcmp(name, "clGetPlatformInfo") == 0 ? (void *)get_platform_info : NULL;
}

static const cl_icd_dispatch dispatch = {
    .clGetPlatformInfo = get_platform_info,
    .clGetDeviceIDs = get_device_ids,
    .clGetDeviceInfo = get_device_info,
    .clCreateContext = create_context,
    .clCreateContextFromType = create_context_from_type,
    .clGetContextInfo = get_context_info,
    .clRetainContext = keep_context,
    .clReleaseContext = keep_context,
    .clCreateProgramWithSource = create_program,
    .clBuildProgram = build_program,
    .clGetProgramInfo = get_program_info,
    .clRetainProgram = keep_program,
    .clReleaseProgram = keep_program,
    .clCreateKernel = create_kernel,
    .clGetKernelInfo = get_kernel_info,
    .clGetKernelWorkGroupInfo = get_work_group_info,
    .clRetainKernel = keep_kernel,
    .clReleaseKernel = keep_kernel,
};
