//! CL_INVALID_OPERATION: a call that the device lacks, or that an object's state forbids.

use super::groups::{
    ALLOCATE_USM, CREATE_CONTEXT, CREATE_IMAGE, RECORD_COMMAND, TRANSFER_IMAGE, USE_ARGUMENTS,
};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[Explanation {
    name: "CL_INVALID_OPERATION",
    meaning: "The arguments are well formed, but the device lacks the feature, or the object is \
              in a state that forbids the call.",
    causes: &[
        Cause {
            calls: &[
                CREATE_IMAGE,
                Named("clCreateSampler clCreateSamplerWithProperties"),
                TRANSFER_IMAGE,
                Named("clCreateFromEGLImageKHR"),
            ],
            problem: "The device has no image support.",
            fix: "Check `clscope get image-support`, and use buffers or another device where it \
                  is missing.",
        },
        Cause {
            calls: &[Named(
                "clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueMapBuffer \
                 clEnqueueReadBufferRect clEnqueueWriteBufferRect clEnqueueReadImage \
                 clEnqueueWriteImage clEnqueueMapImage",
            )],
            problem: "The object's flags forbid this access by the host: CL_MEM_HOST_NO_ACCESS, \
                      CL_MEM_HOST_READ_ONLY or CL_MEM_HOST_WRITE_ONLY.",
            fix: "Create it without that flag, or copy through a second object.",
        },
        Cause {
            calls: &[Named("clBuildProgram clCompileProgram")],
            problem: "The program is built again while kernels made from it still exist.",
            fix: "Release those kernels first, or create a new program.",
        },
        Cause {
            calls: &[
                Named(
                    "clSetKernelArgSVMPointer clEnqueueSVMMap clEnqueueSVMUnmap \
                     clEnqueueSVMMemcpy clEnqueueSVMMemFill clEnqueueSVMFree \
                     clEnqueueSVMMigrateMem clSetKernelExecInfo",
                ),
                USE_ARGUMENTS,
                Named("clEnqueueNativeKernel"),
            ],
            problem: "The device has no shared virtual memory, or is given an ordinary host \
                      pointer and lacks fine-grained system SVM.",
            fix: "Check `clscope get svm-capabilities`. Allocate with clSVMAlloc, or fall back to \
                  buffers.",
        },
        Cause {
            calls: &[Named("clCreateProgramWithIL clSetProgramSpecializationConstant")],
            problem: "The device does not take SPIR-V. It is optional even in OpenCL 3.0.",
            fix: "Check `clscope get il-version`, and fall back to source.",
        },
        Cause {
            calls: &[CREATE_CONTEXT, Named("clGetGLContextInfoKHR")],
            problem: "The device cannot share with OpenGL, or the properties name an unsupported \
                      window system, or several window systems or graphics APIs at once.",
            fix: "Check for cl_khr_gl_sharing, and name one API with one kind of display.",
        },
        Cause {
            calls: &[Named(
                "clCreatePipe clGetKernelSubGroupInfo clGetHostTimer clGetDeviceAndHostTimer \
                 clSetDefaultDeviceCommandQueue clSetProgramReleaseCallback",
            )],
            problem: "The call belongs to a feature of OpenCL 2.x that 3.0 made optional, and \
                      this driver lacks it.",
            fix: "Test for the feature and not the version: CL_DEVICE_PIPE_SUPPORT, \
                  CL_DEVICE_MAX_NUM_SUB_GROUPS, CL_PLATFORM_HOST_TIMER_RESOLUTION or \
                  CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES.",
        },
        Cause {
            calls: &[Named("clEnqueueMapBuffer clEnqueueMapImage")],
            problem: "The region overlaps one that is still mapped, and one of them is for \
                      writing.",
            fix: "Unmap the earlier region first.",
        },
        Cause {
            calls: &[Named("clBuildProgram clCompileProgram clLinkProgram")],
            problem: "An earlier build of the program is still running, in another thread or \
                      behind a callback.",
            fix: "Wait until CL_PROGRAM_BUILD_STATUS is no longer CL_BUILD_IN_PROGRESS.",
        },
        Cause {
            calls: &[Named("clBuildProgram clCompileProgram")],
            problem: "The program has nothing to build: it came from clLinkProgram or from \
                      built-in kernels, or is a binary given to clCompileProgram.",
            fix: "Create kernels from a linked program as it is. Compile only source or SPIR-V.",
        },
        Cause {
            calls: &[Named("clLinkProgram")],
            problem: "For some device, not every input is a compiled object or a library.",
            fix: "Prepare each input with clCompileProgram, not clBuildProgram, and for the same \
                  devices.",
        },
        Cause {
            calls: &[Named("clSetUserEventStatus")],
            problem: "The event's status has been set already.",
            fix: "Create a new user event each time.",
        },
        Cause {
            calls: &[Named("clEnqueueNativeKernel")],
            problem: "The device cannot run host functions, as GPUs cannot.",
            fix: "Check CL_DEVICE_EXECUTION_CAPABILITIES for CL_EXEC_NATIVE_KERNEL, or use \
                  clSetEventCallback.",
        },
        Cause {
            calls: &[Named("clSetCommandQueueProperty")],
            problem: "The driver cannot change a queue's properties. The call has been deprecated \
                      since OpenCL 1.1.",
            fix: "Create another queue with the wanted properties.",
        },
        Cause {
            calls: &[Named(
                "clEnqueueWriteBuffer clEnqueueWriteBufferRect clEnqueueCopyBuffer \
                 clEnqueueCopyBufferRect clEnqueueFillBuffer clEnqueueMapBuffer \
                 clEnqueueWriteImage clEnqueueCopyImage clEnqueueFillImage clEnqueueMapImage \
                 clEnqueueCopyImageToBuffer clEnqueueCopyBufferToImage",
            )],
            problem: "The destination was created with CL_MEM_IMMUTABLE_EXT.",
            fix: "Give it its contents at creation, or drop the flag.",
        },
        Cause {
            calls: &[Named(
                "clCreateFromGLTexture clCreateFromGLRenderbuffer clCreateFromEGLImageKHR",
            )],
            problem: "The texture has a border, the renderbuffer is multisampled, or the EGL \
                      image does not allow this access.",
            fix: "Resolve or copy it into a plain texture, and share that.",
        },
        Cause {
            calls: &[Named(
                "clCreateBufferWithProperties clSetKernelArgDevicePointerEXT clGetMemObjectInfo \
                 clSetKernelExecInfo",
            )],
            problem: "A buffer's device address is used without cl_ext_buffer_device_address, or \
                      the buffer was not created to have one.",
            fix: "Check for the extension, and create the buffer with \
                  CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT.",
        },
        Cause {
            calls: &[Named("clCreateBufferWithProperties clImportMemoryARM")],
            problem: "The memory cannot be imported: an AHardwareBuffer is not a blob, host pages \
                      are not mapped, or protected memory is given host access.",
            fix: "Allocate it in the form that the import needs, and import pixel formats as \
                  images.",
        },
        Cause {
            calls: &[
                ALLOCATE_USM,
                Named(
                    "clCreateFromDX9MediaSurfaceKHR clCreateFromVA_APIMediaSurfaceINTEL \
                     clCreateAcceleratorINTEL clEnqueueAcquireGrallocObjectsIMG",
                ),
            ],
            problem: "The platform has the function, but the device lacks this kind of memory, \
                      adapter or accelerator.",
            fix: "Check the device's own extensions and capabilities in `clscope info`.",
        },
        Cause {
            calls: &[RECORD_COMMAND, Named("clFinalizeCommandBufferKHR")],
            problem: "The command buffer has been finalized already.",
            fix: "Record every command, then finalize once.",
        },
        Cause {
            calls: &[Named("clEnqueueCommandBufferKHR clUpdateMutableCommandsKHR")],
            problem: "The command buffer has not been finalized.",
            fix: "Call clFinalizeCommandBufferKHR first.",
        },
        Cause {
            calls: &[Named("clCommandNDRangeKernelKHR clRemapCommandBufferKHR")],
            problem: "It needs a capability that this driver's command buffers lack: `printf`, \
                      device-side enqueue, a mutable field, or remapping.",
            fix: "Check CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR, \
                  CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR and \
                  CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR.",
        },
        Cause {
            calls: &[Named("clUpdateMutableCommandsKHR")],
            problem: "The update changes something that was not recorded as mutable, the number \
                      of dimensions, or whether the work-groups are uniform.",
            fix: "Create with CL_COMMAND_BUFFER_MUTABLE_KHR, and list the fields in \
                  CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR.",
        },
        Cause {
            calls: &[Named("clCreateSemaphoreWithPropertiesKHR")],
            problem: "The semaphore both imports a handle and asks to export one.",
            fix: "Export from the API that created it.",
        },
        Cause {
            calls: &[Named("clTerminateContextKHR")],
            problem: "The context was not created to be terminated.",
            fix: "Create it with CL_CONTEXT_TERMINATE_KHR set to CL_TRUE.",
        },
        Cause {
            calls: &[Named("clEnqueueReadHostPipeINTEL clEnqueueWriteHostPipeINTEL")],
            problem: "The symbol is not a host pipe that runs in this direction.",
            fix: "Check the pipe's declaration in the program.",
        },
    ],
}];
