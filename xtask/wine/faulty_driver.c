// An installable client driver for Windows, with one device that has little more than a name.
// The variable FAULT says what goes wrong, as in `crash clGetDeviceIDs`. The fault is `crash`, `hang`
// or `exit`, and the place `DllMain`, `clGetDeviceIDs` or `CL_DEVICE_MAX_COMPUTE_UNITS`.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <string.h>
#include <windows.h>

#define EXPORT __declspec(dllexport)
#define CL_PLATFORM_ICD_SUFFIX_KHR 0x0920

static void reach(const char *place) {
    char fault[64] = "";
    GetEnvironmentVariableA("FAULT", fault, sizeof fault);
    if (strstr(fault, place) == NULL) {
        return;
    }
    if (strncmp(fault, "crash", 5) == 0) {
        // cppcheck-suppress nullPointer
        *(volatile int *)NULL = 0;
    } else if (strncmp(fault, "hang", 4) == 0) {
        Sleep(INFINITE);
    }
    ExitProcess(3);
}

static cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out) {
    if (out != NULL && room < size) {
        return CL_INVALID_VALUE;
    }
    if (out != NULL) {
        memcpy(out, value, size);
    }
    if (size_out != NULL) {
        *size_out = size;
    }
    return CL_SUCCESS;
}

#define ANSWER(value) answer(&value, sizeof value, room, out, size)

EXPORT cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room,
                                void *out, size_t *size) {
    (void)platform;
    switch (name) {
    case CL_PLATFORM_EXTENSIONS: return ANSWER("cl_khr_icd");
    case CL_PLATFORM_VERSION: return ANSWER("OpenCL 1.2 faulty");
    case CL_PLATFORM_ICD_SUFFIX_KHR:
    case CL_PLATFORM_NAME: return ANSWER("Faulty");
    default: return CL_INVALID_VALUE;
    }
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void *out,
                          size_t *size) {
    const cl_device_type type = CL_DEVICE_TYPE_GPU;
    (void)device;
    switch (name) {
    case CL_DEVICE_NAME: return ANSWER("Faulty device");
    case CL_DEVICE_TYPE: return ANSWER(type);
    case CL_DEVICE_VERSION: return ANSWER("OpenCL 1.2 faulty");
    case CL_DEVICE_MAX_COMPUTE_UNITS: reach("CL_DEVICE_MAX_COMPUTE_UNITS"); break;
    }
    return CL_INVALID_VALUE;
}

static cl_int device_ids(cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *);

// The start of the dispatch table. Each object begins with a pointer to it.
static const void *const table[256] = {NULL, clGetPlatformInfo, device_ids, device_info};
static const void *the_platform = table, *the_device = table;

static cl_int give(void *object, cl_uint room, void *out, cl_uint *count) {
    if (out != NULL && room > 0) {
        memcpy(out, &object, sizeof object);
    }
    if (count != NULL) {
        *count = 1;
    }
    return CL_SUCCESS;
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id *out, cl_uint *count) {
    (void)platform, (void)type;
    reach("clGetDeviceIDs");
    return give(&the_device, room, out, count);
}

EXPORT cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id *out, cl_uint *count) {
    return give(&the_platform, room, out, count);
}

EXPORT void *clGetExtensionFunctionAddress(const char *name) {
    return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)clIcdGetPlatformIDsKHR : NULL;
}

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, LPVOID reserved) {
    (void)library, (void)reserved;
    if (reason == DLL_PROCESS_ATTACH) {
        reach("DllMain");
    }
    return TRUE;
}
