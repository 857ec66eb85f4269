// A loader that has only the functions of OpenCL VERSION: 10, 11 or 12. Each is the system
// loader's, so the platforms are as new as ever. Wine's loader is like this.

#include <dlfcn.h>

typedef void (*function)(void);

// The system's loader is no dependency of this one, or dlsym would find the newer functions there.
static function find(const char *name) {
    return (function)dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), name);
}

#define HAS(name)                                                                                  \
    static function find_##name(void) { return find(#name); }                                      \
    void name(void) __attribute__((ifunc("find_" #name)));

HAS(clBuildProgram) HAS(clCreateBuffer) HAS(clCreateCommandQueue) HAS(clCreateContext)
HAS(clCreateContextFromType) HAS(clCreateImage2D) HAS(clCreateImage3D) HAS(clCreateKernel)
HAS(clCreateKernelsInProgram) HAS(clCreateProgramWithBinary) HAS(clCreateProgramWithSource)
HAS(clCreateSampler) HAS(clEnqueueBarrier) HAS(clEnqueueCopyBuffer) HAS(clEnqueueCopyBufferToImage)
HAS(clEnqueueCopyImage) HAS(clEnqueueCopyImageToBuffer) HAS(clEnqueueMapBuffer)
HAS(clEnqueueMapImage) HAS(clEnqueueMarker) HAS(clEnqueueNDRangeKernel) HAS(clEnqueueNativeKernel)
HAS(clEnqueueReadBuffer) HAS(clEnqueueReadImage) HAS(clEnqueueTask) HAS(clEnqueueUnmapMemObject)
HAS(clEnqueueWaitForEvents) HAS(clEnqueueWriteBuffer) HAS(clEnqueueWriteImage) HAS(clFinish)
HAS(clFlush) HAS(clGetCommandQueueInfo) HAS(clGetContextInfo) HAS(clGetDeviceIDs)
HAS(clGetDeviceInfo) HAS(clGetEventInfo) HAS(clGetEventProfilingInfo)
HAS(clGetExtensionFunctionAddress) HAS(clGetImageInfo) HAS(clGetKernelInfo)
HAS(clGetKernelWorkGroupInfo) HAS(clGetMemObjectInfo) HAS(clGetPlatformIDs) HAS(clGetPlatformInfo)
HAS(clGetProgramBuildInfo) HAS(clGetProgramInfo) HAS(clGetSamplerInfo)
HAS(clGetSupportedImageFormats) HAS(clReleaseCommandQueue) HAS(clReleaseContext) HAS(clReleaseEvent)
HAS(clReleaseKernel) HAS(clReleaseMemObject) HAS(clReleaseProgram) HAS(clReleaseSampler)
HAS(clRetainCommandQueue) HAS(clRetainContext) HAS(clRetainEvent) HAS(clRetainKernel)
HAS(clRetainMemObject) HAS(clRetainProgram) HAS(clRetainSampler) HAS(clSetCommandQueueProperty)
HAS(clSetKernelArg) HAS(clUnloadCompiler) HAS(clWaitForEvents)

#if VERSION >= 11
HAS(clCreateSubBuffer) HAS(clCreateUserEvent) HAS(clEnqueueCopyBufferRect)
HAS(clEnqueueReadBufferRect) HAS(clEnqueueWriteBufferRect) HAS(clSetEventCallback)
HAS(clSetMemObjectDestructorCallback) HAS(clSetUserEventStatus)
#endif

#if VERSION >= 12
HAS(clCompileProgram) HAS(clCreateImage) HAS(clCreateProgramWithBuiltInKernels)
HAS(clCreateSubDevices) HAS(clEnqueueBarrierWithWaitList) HAS(clEnqueueFillBuffer)
HAS(clEnqueueFillImage) HAS(clEnqueueMarkerWithWaitList) HAS(clEnqueueMigrateMemObjects)
HAS(clGetExtensionFunctionAddressForPlatform) HAS(clGetKernelArgInfo) HAS(clLinkProgram)
HAS(clReleaseDevice) HAS(clRetainDevice) HAS(clUnloadPlatformCompiler)
#endif
