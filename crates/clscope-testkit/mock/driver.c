/* An installable client driver that answers queries, and gets one of them wrong to order.
 * Each macro in the first block is a setting. */

#include <CL/cl_icd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef PLATFORM_NAME
#define PLATFORM_NAME "Mock"
#endif
#ifndef DEVICE_NAME
#define DEVICE_NAME "Mock device"
#endif
#ifndef VERSION
#define VERSION "OpenCL 1.2 mock"
#endif
#ifndef EXTENSIONS
#define EXTENSIONS "cl_khr_fp64  cl_khr_fp16_extra "
#endif
#ifndef DEVICES
#define DEVICES 1
#endif
#ifndef DEVICE_TYPE
#define DEVICE_TYPE CL_DEVICE_TYPE_GPU
#endif
#ifndef FAULTY_PROPERTY
#define FAULTY_PROPERTY 0
#define FAULT NONE
#endif
#ifndef FAULTY_PLACE
#define FAULTY_PLACE NOWHERE
#define PLACE_FAULT NONE
#endif
#ifndef HELPER
#define HELPER NO_HELPER
#endif

/* Where a fault can strike, other than in one property. */
enum place { NOWHERE, LOADING, PLATFORM_IDS, DEVICE_IDS, DEVICE_INFO, CONTEXT, UNLOADING };

/* A process that the driver starts when it is loaded, and that never ends by itself. */
enum helper { NO_HELPER, PLAIN, DAEMON };

enum fault {
    NONE,
    FAILS,          /* returns CL_OUT_OF_RESOURCES */
    CRASHES,
    HANGS,          /* and ignores SIGTERM */
    EXITS,
    PRINTS,         /* to standard output, then answers */
    FLOODS,         /* prints without end */
    NO_NUL,         /* leaves out a string's last byte */
    UNCOUNTED_NUL,  /* gives a size one short, yet wants the room */
    NARROW,         /* answers with the low four bytes */
    SIZE_UNSET,     /* never writes the size */
    SIZE_ZERO,      /* gives size 0, yet has the value */
    SIZE_ABSURD,    /* gives 16 TiB as the size, yet has the value */
    NEEDS_ABSURD,   /* gives 16 TiB as the size, and insists on it */
    EMPTY_REFUSED,  /* gives size 0, and fails to fetch */
};

#define CL_DEVICE_GLOBAL_FREE_MEMORY_AMD 0x4039
#define CL_DEVICE_NUM_P2P_DEVICES_AMD 0x4088
#define CL_DEVICE_P2P_DEVICES_AMD 0x4089
#define CL_DEVICE_SPIRV_EXTENSIONS 0x12BA

struct object {
    const cl_icd_dispatch *dispatch;
};

static const cl_icd_dispatch dispatch;
static struct object the_platform = {&dispatch};
static struct object the_context = {&dispatch};
static struct object the_devices[DEVICES + 1];

struct query {
    cl_uint property;
    size_t capacity;
    void *value;
    size_t *size;
};

/* The faults that take the process with them, or only disturb it. */
static void misbehave(enum fault fault)
{
    switch (fault) {
    case CRASHES:
        raise(SIGSEGV);
        break;
    case HANGS:
        signal(SIGTERM, SIG_IGN);
        for (;;)
            pause();
    case EXITS:
        exit(3);
    case PRINTS:
        puts("noise from the driver");
        fflush(stdout);
        break;
    case FLOODS:
        for (;;)
            puts("noise from the driver");
    default:
        break;
    }
}

/* Gives whether the call must fail. */
static int pass(enum place place)
{
    const enum fault fault = place == FAULTY_PLACE ? PLACE_FAULT : NONE;
    misbehave(fault);
    return fault == FAILS;
}

__attribute__((constructor)) static void load(void)
{
    if (HELPER != NO_HELPER && fork() == 0) {
        if (HELPER == DAEMON)
            setsid();
        misbehave(HANGS);
    }
    pass(LOADING);
}

__attribute__((destructor)) static void unload(void)
{
    pass(UNLOADING);
}

static cl_int answer(struct query query, const void *value, size_t size)
{
    const size_t absurd = (size_t)16 << 40;
    const enum fault fault = query.property == FAULTY_PROPERTY ? FAULT : NONE;
    misbehave(fault);
    if (fault == FAILS)
        return CL_OUT_OF_RESOURCES;
    size = fault == NO_NUL ? size - 1 : fault == NARROW ? 4 : size;

    size_t claimed = size;
    if (fault == UNCOUNTED_NUL)
        claimed = size - 1;
    if (fault == SIZE_ZERO || fault == EMPTY_REFUSED)
        claimed = 0;
    if (fault == SIZE_ABSURD || fault == NEEDS_ABSURD)
        claimed = absurd;

    if (query.value) {
        if (query.capacity < size || fault == NEEDS_ABSURD || fault == EMPTY_REFUSED)
            return CL_INVALID_VALUE;
        memcpy(query.value, value, size);
    }
    if (query.size && fault != SIZE_UNSET)
        *query.size = claimed;
    return CL_SUCCESS;
}

#define TEXT(literal) answer(query, literal, sizeof literal)
#define VALUES(type, ...) answer(query, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static cl_int get_platform_info(cl_platform_id platform, cl_platform_info property,
                                size_t capacity, void *value, size_t *size)
{
    (void)platform;
    const struct query query = {property, capacity, value, size};
    switch (property) {
    case CL_PLATFORM_NAME: return TEXT(PLATFORM_NAME);
    case CL_PLATFORM_VENDOR: return TEXT("The clscope tests");
    case CL_PLATFORM_VERSION: return TEXT(VERSION);
    case CL_PLATFORM_PROFILE: return TEXT("FULL_PROFILE");
    case CL_PLATFORM_EXTENSIONS: return TEXT("cl_khr_icd");
    case CL_PLATFORM_ICD_SUFFIX_KHR: return TEXT("MOCK");
    default: return CL_INVALID_VALUE;
    }
}

static cl_int get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                             cl_device_id *devices, cl_uint *count)
{
    (void)platform;
    if (pass(DEVICE_IDS))
        return CL_OUT_OF_RESOURCES;
    const cl_device_type asked = type == CL_DEVICE_TYPE_ALL ? type & ~CL_DEVICE_TYPE_CUSTOM : type;
    const cl_uint found = asked & DEVICE_TYPE ? DEVICES : 0;
    for (cl_uint i = 0; devices && i < capacity && i < found; i++) {
        the_devices[i].dispatch = &dispatch;
        devices[i] = (cl_device_id)&the_devices[i];
    }
    if (count)
        *count = found;
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int get_device_info(cl_device_id device, cl_device_info property, size_t capacity,
                              void *value, size_t *size)
{
    const struct query query = {property, capacity, value, size};
    if (pass(DEVICE_INFO))
        return CL_OUT_OF_RESOURCES;
    switch (property) {
    case CL_DEVICE_NAME: return TEXT(DEVICE_NAME);
    case CL_DEVICE_VENDOR: return TEXT("The clscope tests");
    case CL_DEVICE_VERSION: return TEXT(VERSION);
    case CL_DRIVER_VERSION: return TEXT("1.0");
    case CL_DEVICE_PROFILE: return TEXT("FULL_PROFILE");
    case CL_DEVICE_EXTENSIONS: return TEXT(EXTENSIONS);
    case CL_DEVICE_TYPE: return VALUES(cl_device_type, DEVICE_TYPE);
    case CL_DEVICE_PLATFORM: return VALUES(void *, &the_platform);
    case CL_DEVICE_AVAILABLE: return VALUES(cl_bool, CL_TRUE);
    case CL_DEVICE_COMPILER_AVAILABLE: return VALUES(cl_bool, CL_FALSE);
    case CL_DEVICE_IMAGE_SUPPORT: return VALUES(cl_bool, CL_TRUE);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return VALUES(cl_uint, 7);
    case CL_DEVICE_GLOBAL_MEM_SIZE: return VALUES(cl_ulong, (cl_ulong)6 << 30);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return VALUES(size_t, 256);
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return VALUES(cl_uint, 3);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return VALUES(size_t, 256, 128, 64);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS: return VALUES(cl_uint, 8);
    case CL_DEVICE_SPIRV_EXTENSIONS: return VALUES(const char *, "SPV_KHR_a", "SPV_KHR_b");
    case CL_DEVICE_NUM_P2P_DEVICES_AMD: return VALUES(cl_uint, 1);
    /* As in ROCm, the second value is only for a caller who offers room for it. */
    case CL_DEVICE_GLOBAL_FREE_MEMORY_AMD:
        return query.capacity < 2 * sizeof(size_t) ? VALUES(size_t, 8000) : VALUES(size_t, 8000, 4000);
    /* As in ROCm, this list cannot be asked for its size. */
    case CL_DEVICE_P2P_DEVICES_AMD: return value ? VALUES(void *, device) : CL_INVALID_VALUE;
    default: return CL_INVALID_VALUE;
    }
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user_data, cl_int *status)
{
    (void)properties, (void)count, (void)devices, (void)notify, (void)user_data;
    const int fails = pass(CONTEXT);
    if (status)
        *status = fails ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
    return fails ? NULL : (cl_context)&the_context;
}

static cl_int keep_context(cl_context context)
{
    (void)context;
    return CL_SUCCESS;
}

/* 2D images have a common format, and to read also one that has no name. */
static cl_int get_image_formats(cl_context context, cl_mem_flags access, cl_mem_object_type type,
                                cl_uint capacity, cl_image_format *formats, cl_uint *count)
{
    (void)context;
    const cl_image_format all[] = {{CL_RGBA, CL_FLOAT}, {0x7777, CL_FLOAT}};
    const cl_uint found = type != CL_MEM_OBJECT_IMAGE2D ? 0 : access == CL_MEM_READ_ONLY ? 2 : 1;
    for (cl_uint i = 0; formats && i < capacity && i < found; i++)
        formats[i] = all[i];
    if (count)
        *count = found;
    return CL_SUCCESS;
}

static cl_int get_platform_ids(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    if (pass(PLATFORM_IDS))
        return CL_OUT_OF_HOST_MEMORY;
    if (platforms && capacity > 0)
        platforms[0] = (cl_platform_id)&the_platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)get_platform_ids;
    if (strcmp(name, "clGetPlatformInfo") == 0)
        return (void *)get_platform_info;
    return NULL;
}

static const cl_icd_dispatch dispatch = {
    .clGetPlatformIDs = get_platform_ids,
    .clGetPlatformInfo = get_platform_info,
    .clGetDeviceIDs = get_device_ids,
    .clGetDeviceInfo = get_device_info,
    .clCreateContext = create_context,
    .clRetainContext = keep_context,
    .clReleaseContext = keep_context,
    .clGetSupportedImageFormats = get_image_formats,
    .clGetExtensionFunctionAddress = clGetExtensionFunctionAddress,
};

#ifdef STANDALONE
/* As on phones and some boards, the driver is libOpenCL itself. */
cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    return get_platform_ids(capacity, platforms, count);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info property, size_t capacity,
                         void *value, size_t *size)
{
    return get_platform_info(platform, property, capacity, value, size);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                      cl_device_id *devices, cl_uint *count)
{
    return get_device_ids(platform, type, capacity, devices, count);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info property, size_t capacity, void *value,
                       size_t *size)
{
    return get_device_info(device, property, capacity, value, size);
}
#endif
