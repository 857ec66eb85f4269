// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

versions! {
    "OPENCL_1.0" => [
        clGetPlatformIDs, clGetPlatformInfo, clGetDeviceIDs, clGetDeviceInfo, clCreateContext,
        clCreateContextFromType, clRetainContext, clReleaseContext, clGetContextInfo,
        clRetainCommandQueue, clReleaseCommandQueue, clGetCommandQueueInfo, clCreateBuffer,
        clRetainMemObject, clReleaseMemObject, clGetSupportedImageFormats, clGetMemObjectInfo,
        clGetImageInfo, clRetainSampler, clReleaseSampler, clGetSamplerInfo,
        clCreateProgramWithSource, clCreateProgramWithBinary, clRetainProgram, clReleaseProgram,
        clBuildProgram, clGetProgramInfo, clGetProgramBuildInfo, clCreateKernel,
        clCreateKernelsInProgram, clRetainKernel, clReleaseKernel, clSetKernelArg, clGetKernelInfo,
        clGetKernelWorkGroupInfo, clWaitForEvents, clGetEventInfo, clRetainEvent, clReleaseEvent,
        clGetEventProfilingInfo, clFlush, clFinish, clEnqueueReadBuffer, clEnqueueWriteBuffer,
        clEnqueueCopyBuffer, clEnqueueReadImage, clEnqueueWriteImage, clEnqueueCopyImage,
        clEnqueueCopyImageToBuffer, clEnqueueCopyBufferToImage, clEnqueueMapBuffer,
        clEnqueueMapImage, clEnqueueUnmapMemObject, clEnqueueNDRangeKernel, clEnqueueNativeKernel,
        clSetCommandQueueProperty, clCreateImage2D, clCreateImage3D, clEnqueueMarker,
        clEnqueueWaitForEvents, clEnqueueBarrier, clUnloadCompiler, clGetExtensionFunctionAddress,
        clCreateCommandQueue, clCreateSampler, clEnqueueTask, clCreateEventFromEGLSyncKHR,
        clCreateFromEGLImageKHR, clCreateFromGLBuffer, clCreateFromGLRenderbuffer,
        clCreateFromGLTexture2D, clCreateFromGLTexture3D, clEnqueueAcquireEGLObjectsKHR,
        clEnqueueAcquireGLObjects, clEnqueueReleaseEGLObjectsKHR, clEnqueueReleaseGLObjects,
        clGetGLContextInfoKHR, clGetGLObjectInfo, clGetGLTextureInfo,
    ];
    "OPENCL_1.1" => [
        clCreateSubBuffer, clSetMemObjectDestructorCallback, clCreateUserEvent,
        clSetUserEventStatus, clSetEventCallback, clEnqueueReadBufferRect, clEnqueueWriteBufferRect,
        clEnqueueCopyBufferRect, clCreateEventFromGLsyncKHR, clCreateSubDevicesEXT,
        clReleaseDeviceEXT, clRetainDeviceEXT,
    ];
    "OPENCL_1.2" => [
        clCreateSubDevices, clRetainDevice, clReleaseDevice, clCreateImage,
        clCreateProgramWithBuiltInKernels, clCompileProgram, clLinkProgram,
        clUnloadPlatformCompiler, clGetKernelArgInfo, clEnqueueFillBuffer, clEnqueueFillImage,
        clEnqueueMigrateMemObjects, clEnqueueMarkerWithWaitList, clEnqueueBarrierWithWaitList,
        clGetExtensionFunctionAddressForPlatform, clCreateFromGLTexture,
    ];
    "OPENCL_2.0" => [
        clCreateCommandQueueWithProperties, clCreatePipe, clGetPipeInfo, clSVMAlloc, clSVMFree,
        clCreateSamplerWithProperties, clSetKernelArgSVMPointer, clSetKernelExecInfo,
        clEnqueueSVMFree, clEnqueueSVMMemcpy, clEnqueueSVMMemFill, clEnqueueSVMMap,
        clEnqueueSVMUnmap, clGetKernelSubGroupInfoKHR,
    ];
    "OPENCL_2.1" => [
        clSetDefaultDeviceCommandQueue, clGetDeviceAndHostTimer, clGetHostTimer,
        clCreateProgramWithIL, clCloneKernel, clGetKernelSubGroupInfo, clEnqueueSVMMigrateMem,
    ];
    "OPENCL_2.2" => [clSetProgramReleaseCallback, clSetProgramSpecializationConstant];
    "OPENCL_3.0" => [
        clSetContextDestructorCallback, clCreateBufferWithProperties, clCreateImageWithProperties,
    ];
    "OPENCL_3.1" => [clGetKernelSuggestedLocalWorkSize];
}
