//! The groups of calls that causes share. In a list, the calls that people meet most come first.

use crate::explain::calls::Calls::{self, Any, Either, Except, Named, Taking};

pub(super) const USE_HOST: Calls = Except(
    &Any,
    &Named(
        "clUnloadCompiler clUnloadPlatformCompiler clCreateEventFromGLsyncKHR \
         clCreateEventFromEGLSyncKHR",
    ),
);
pub(super) const USE_DEVICE: Calls = Except(
    &USE_HOST,
    &Named(
        "clGetPlatformIDs clGetPlatformInfo clIcdGetPlatformIDsKHR \
         clIcdSetPlatformDispatchDataKHR clCreateFromD3D10BufferKHR clCreateFromD3D10Texture2DKHR \
         clCreateFromD3D10Texture3DKHR clCreateFromD3D11BufferKHR clCreateFromD3D11Texture2DKHR \
         clCreateFromD3D11Texture3DKHR clEnqueueAcquireD3D10ObjectsKHR \
         clEnqueueReleaseD3D10ObjectsKHR clEnqueueAcquireD3D11ObjectsKHR \
         clEnqueueReleaseD3D11ObjectsKHR clEnqueueAcquireDX9MediaSurfacesKHR \
         clEnqueueReleaseDX9MediaSurfacesKHR",
    ),
);

pub(super) const QUERY: Calls = Taking {
    parameter: "param_value_size_ret",
    title: "every query (clGetDeviceInfo and its like)",
};
pub(super) const TAKING_CONTEXT: Calls =
    Taking { parameter: "context", title: "every call that takes a context" };
pub(super) const TAKING_QUEUE: Calls =
    Taking { parameter: "command_queue", title: "every call that takes a queue" };
pub(super) const TAKING_PROGRAM: Calls =
    Taking { parameter: "program", title: "every call that takes a program" };
pub(super) const TAKING_KERNEL: Calls =
    Taking { parameter: "kernel", title: "every call that takes a kernel" };
pub(super) const TAKING_WAIT_LIST: Calls =
    Taking { parameter: "event_wait_list", title: "every call that takes a wait list" };
pub(super) const TAKING_COMMAND_BUFFER: Calls =
    Taking { parameter: "command_buffer", title: "every call that takes a command buffer" };
pub(super) const RECORD_COMMAND: Calls = Taking {
    parameter: "sync_point_wait_list",
    title: "every call that records into a command buffer",
};

pub(super) const GET_PLATFORMS: Calls = Named("clGetPlatformIDs");
pub(super) const FIND_DEVICES: Calls = Named("clGetDeviceIDs clCreateContextFromType");
pub(super) const CREATE_CONTEXT: Calls = Named("clCreateContext clCreateContextFromType");
pub(super) const CREATE_QUEUE: Calls =
    Named("clCreateCommandQueue clCreateCommandQueueWithProperties");
pub(super) const TAKE_PROPERTIES: Calls = Either(&[
    CREATE_CONTEXT,
    Named(
        "clCreateBufferWithProperties clCreateImageWithProperties clGetImageRequirementsInfoEXT \
         clCreateSemaphoreWithPropertiesKHR clImportMemoryARM",
    ),
    ALLOCATE_USM,
]);

pub(super) const CREATE_IMAGE: Calls = Named("clCreateImage clCreateImage2D clCreateImage3D");
pub(super) const CREATE_MEMORY: Calls = Either(&[Named("clCreateBuffer"), CREATE_IMAGE]);
pub(super) const ALLOCATE_USM: Calls =
    Named("clDeviceMemAllocINTEL clHostMemAllocINTEL clSharedMemAllocINTEL");
pub(super) const TRANSFER_BUFFER: Calls = Named(
    "clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueCopyBuffer clEnqueueMapBuffer \
     clEnqueueFillBuffer clEnqueueReadBufferRect clEnqueueWriteBufferRect clEnqueueCopyBufferRect",
);
pub(super) const TRANSFER_IMAGE: Calls = Named(
    "clEnqueueReadImage clEnqueueWriteImage clEnqueueCopyImage clEnqueueMapImage \
     clEnqueueFillImage clEnqueueCopyImageToBuffer clEnqueueCopyBufferToImage",
);
pub(super) const USE_IMAGE: Calls = Either(&[USE_ARGUMENTS, TRANSFER_IMAGE]);
pub(super) const USE_MEMORY: Calls = Either(&[
    TRANSFER_BUFFER,
    TRANSFER_IMAGE,
    Named(
        "clReleaseMemObject clRetainMemObject clEnqueueUnmapMemObject clCreateSubBuffer \
         clGetMemObjectInfo clGetImageInfo clGetPipeInfo clSetMemObjectDestructorCallback \
         clEnqueueMigrateMemObjects clEnqueueNativeKernel clGetGLObjectInfo clGetGLTextureInfo \
         clSetContentSizeBufferPoCL clEnqueueGenerateMipmapIMG clGetDeviceImageInfoQCOM",
    ),
    HAND_OVER_GL,
    HAND_OVER_MEDIA,
    HAND_OVER_EXTERNAL,
]);
pub(super) const ALLOCATE: Calls = Either(&[
    LAUNCH,
    CREATE_MEMORY,
    TRANSFER_BUFFER,
    TRANSFER_IMAGE,
    Named("clCreateSubBuffer clCreatePipe clEnqueueMigrateMemObjects clEnqueueNativeKernel"),
]);

pub(super) const BUILD: Calls = Named("clBuildProgram");
pub(super) const COMPILE: Calls =
    Named("clBuildProgram clCompileProgram clSetProgramSpecializationConstant");
pub(super) const LOAD_BINARY: Calls = Named("clCreateProgramWithBinary clBuildProgram");
pub(super) const NEED_EXECUTABLE: Calls =
    Either(&[Named("clCreateKernel clCreateKernelsInProgram clGetProgramInfo"), USE_ARGUMENTS]);
pub(super) const CREATE_KERNEL: Calls = Named("clCreateKernel");
pub(super) const SET_ARGUMENT: Calls =
    Named("clSetKernelArg clSetKernelArgSVMPointer clSetKernelArgMemPointerINTEL");

pub(super) const LAUNCH_RANGE: Calls = Named("clEnqueueNDRangeKernel");
pub(super) const LAUNCH: Calls = Named("clEnqueueNDRangeKernel clEnqueueTask");
pub(super) const TAKE_RANGE: Calls =
    Named("clEnqueueNDRangeKernel clGetKernelSuggestedLocalWorkSize");
pub(super) const USE_ARGUMENTS: Calls =
    Either(&[LAUNCH, Named("clGetKernelSuggestedLocalWorkSize")]);

/// Where the failure of an earlier command comes to light.
pub(super) const WAIT_ON_QUEUE: Calls = Named(
    "clFinish clEnqueueReadBuffer clEnqueueNDRangeKernel clEnqueueMapBuffer clEnqueueWriteBuffer \
     clEnqueueReadImage clEnqueueWriteImage clEnqueueMapImage clEnqueueReadBufferRect \
     clEnqueueWriteBufferRect clEnqueueSVMMap clEnqueueSVMMemcpy clFlush",
);
pub(super) const WAIT_FOR_EVENTS: Calls = Named(
    "clWaitForEvents clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueMapBuffer \
     clEnqueueReadImage clEnqueueWriteImage clEnqueueMapImage clEnqueueReadBufferRect \
     clEnqueueWriteBufferRect clEnqueueSVMMap clEnqueueSVMMemcpy clEnqueueMemcpyINTEL \
     clEnqueueAcquireExternalMemObjectsKHR clEnqueueReleaseExternalMemObjectsKHR \
     clEnqueueWaitSemaphoresKHR clEnqueueSignalSemaphoresKHR clEnqueueReadHostPipeINTEL \
     clEnqueueWriteHostPipeINTEL",
);
pub(super) const USE_EVENT: Calls = Named(
    "clWaitForEvents clGetEventProfilingInfo clReleaseEvent clGetEventInfo clRetainEvent \
     clSetEventCallback clSetUserEventStatus clEnqueueWaitForEvents",
);
/// For codes that no call returns, and that are read as CL_EVENT_COMMAND_EXECUTION_STATUS.
pub(super) const EVENT_STATUS: Calls = Named("clGetEventInfo");

pub(super) const DEVICES_FOR_SHARING: Calls = Named(
    "clGetDeviceIDsFromD3D11KHR clGetDeviceIDsFromD3D10KHR \
     clGetDeviceIDsFromVA_APIMediaAdapterINTEL clGetDeviceIDsFromDX9MediaAdapterKHR \
     clGetDeviceIDsFromDX9INTEL",
);
pub(super) const SHARING_FORMATS: Calls = Named(
    "clGetSupportedGLTextureFormatsINTEL clGetSupportedD3D11TextureFormatsINTEL \
     clGetSupportedD3D10TextureFormatsINTEL clGetSupportedVA_APIMediaSurfaceFormatsINTEL \
     clGetSupportedDX9MediaSurfaceFormatsINTEL",
);
pub(super) const SHARE_TEXTURE: Calls = Named(
    "clCreateFromD3D11Texture2DKHR clCreateFromD3D11Texture3DKHR clCreateFromD3D10Texture2DKHR \
     clCreateFromD3D10Texture3DKHR clCreateFromVA_APIMediaSurfaceINTEL \
     clCreateFromDX9MediaSurfaceKHR clCreateFromDX9MediaSurfaceINTEL",
);
pub(super) const HAND_OVER_GL: Calls = Named(
    "clEnqueueAcquireGLObjects clEnqueueReleaseGLObjects clEnqueueAcquireEGLObjectsKHR \
     clEnqueueReleaseEGLObjectsKHR",
);
pub(super) const HAND_OVER_MEDIA: Calls = Named(
    "clEnqueueAcquireD3D11ObjectsKHR clEnqueueReleaseD3D11ObjectsKHR \
     clEnqueueAcquireD3D10ObjectsKHR clEnqueueReleaseD3D10ObjectsKHR \
     clEnqueueAcquireVA_APIMediaSurfacesINTEL clEnqueueReleaseVA_APIMediaSurfacesINTEL \
     clEnqueueAcquireDX9MediaSurfacesKHR clEnqueueReleaseDX9MediaSurfacesKHR \
     clEnqueueAcquireDX9ObjectsINTEL clEnqueueReleaseDX9ObjectsINTEL",
);
pub(super) const HAND_OVER_EXTERNAL: Calls = Named(
    "clEnqueueAcquireExternalMemObjectsKHR clEnqueueReleaseExternalMemObjectsKHR \
     clEnqueueAcquireGrallocObjectsIMG clEnqueueReleaseGrallocObjectsIMG",
);
