//! CL_INVALID_VALUE, which nearly every call returns for reasons of its own.

use super::groups::{
    ALLOCATE_USM, CREATE_CONTEXT, CREATE_MEMORY, CREATE_QUEUE, DEVICES_FOR_SHARING,
    HAND_OVER_EXTERNAL, HAND_OVER_GL, HAND_OVER_MEDIA, QUERY, RECORD_COMMAND, SHARE_TEXTURE,
    SHARING_FORMATS, TRANSFER_BUFFER, TRANSFER_IMAGE,
};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[Explanation {
    name: "CL_INVALID_VALUE",
    meaning: "An argument is wrong in a way that has no code of its own. Which one depends on the \
              call.",
    causes: &[
        Cause {
            calls: &[
                TRANSFER_BUFFER,
                Named("clEnqueueCopyBufferToImage clEnqueueCopyImageToBuffer clCreateSubBuffer"),
            ],
            problem: "The region reaches past the end of a buffer.",
            fix: "Keep offset plus size within CL_MEM_SIZE. Both are in bytes, so check that the \
                  buffer was created with bytes and not a count of elements.",
        },
        Cause {
            calls: &[QUERY],
            problem: "`param_value_size` is too small for the answer: a long string, or a \
                      `cl_uint` for a `size_t` or `cl_ulong`.",
            fix: "Ask for the size first, with a NULL `param_value`, and use the property's own \
                  type.",
        },
        Cause {
            calls: &[QUERY],
            problem: "The driver does not know `param_name`: it comes from a newer version of \
                      OpenCL, from an extension that the device lacks, or from another query \
                      function.",
            fix: "Check the version and extensions before asking. `clscope explain` with the \
                  property's name says what provides it.",
        },
        Cause {
            calls: &[
                CREATE_MEMORY,
                Named("clCreateSubBuffer clGetSupportedImageFormats clGetImageRequirementsInfoEXT"),
            ],
            problem: "The flags conflict, such as CL_MEM_READ_ONLY with CL_MEM_WRITE_ONLY, or \
                      CL_MEM_USE_HOST_PTR with CL_MEM_COPY_HOST_PTR or CL_MEM_ALLOC_HOST_PTR.",
            fix: "Give at most one flag for the kernel's access and one for the host's, and no \
                  other host pointer flag beside CL_MEM_USE_HOST_PTR.",
        },
        Cause {
            calls: &[Named(
                "clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueReadImage clEnqueueWriteImage \
                 clEnqueueReadBufferRect clEnqueueWriteBufferRect clEnqueueSVMMemcpy \
                 clEnqueueSVMMap clEnqueueSVMUnmap clEnqueueSVMMemFill clEnqueueMemcpyINTEL \
                 clEnqueueMemFillINTEL clEnqueueReadHostPipeINTEL clEnqueueWriteHostPipeINTEL \
                 clImportMemoryARM",
            )],
            problem: "The pointer to the data is NULL, from a failed allocation or an empty \
                      vector.",
            fix: "Allocate the memory first. A `std::vector` needs `resize`, not `reserve`.",
        },
        Cause {
            calls: &[Named(
                "clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueCopyBuffer clEnqueueMapBuffer \
                 clEnqueueSVMMap",
            )],
            problem: "The size is 0. A mapping never allows that, and some drivers refuse it for \
                      a transfer.",
            fix: "Skip the call when there is nothing to move.",
        },
        Cause {
            calls: &[TRANSFER_IMAGE],
            problem: "`region` has a 0, or `origin` and `region` are missing or reach outside the \
                      image.",
            fix: "Give three values of `size_t` each, in pixels. A whole 2D image has the origin \
                  `{0, 0, 0}` and the region `{width, height, 1}`.",
        },
        Cause {
            calls: &[Named("clCreateProgramWithSource")],
            problem: "`count` is 0 or a string is NULL, usually because the source file was not \
                      found.",
            fix: "Check that the file was read. A relative path depends on the working directory.",
        },
        Cause {
            calls: &[Named(
                "clEnqueueReadBufferRect clEnqueueWriteBufferRect clEnqueueCopyBufferRect",
            )],
            problem: "`region` has a 0, an origin is NULL, or a pitch is too short or does not \
                      divide the next.",
            fix: "Give `region` as bytes, rows and slices, with 1 for an unused dimension. A \
                  slice pitch is a multiple of the row pitch, and a copy within one buffer uses \
                  the same pitches on both sides.",
        },
        Cause {
            calls: &[Named("clEnqueueFillBuffer clEnqueueSVMMemFill clEnqueueMemFillINTEL")],
            problem: "The pattern is NULL, its size is not a power of two up to 128, or the start \
                      or the size is not a multiple of it.",
            fix: "Pass one element as the pattern, and the start and size in bytes. Fill with \
                  other structures in a kernel.",
        },
        Cause {
            calls: &[Named("clEnqueueReadImage clEnqueueWriteImage")],
            problem: "A slice pitch is given for a 1D or 2D image, or the row pitch is shorter \
                      than a row.",
            fix: "Pass 0 for both, unless the host's rows are padded. Pitches are in bytes.",
        },
        Cause {
            calls: &[Named("clEnqueueMapImage")],
            problem: "`image_row_pitch` is NULL, or `image_slice_pitch` is NULL for a 3D image or \
                      an array.",
            fix: "Pass addresses for them, and use the pitches that come back.",
        },
        Cause {
            calls: &[Named("clEnqueueMapBuffer clEnqueueMapImage clEnqueueSVMMap")],
            problem: "`map_flags` has unknown bits, or CL_MAP_WRITE_INVALIDATE_REGION together \
                      with another flag.",
            fix: "Use CL_MAP_READ, CL_MAP_WRITE or both, or CL_MAP_WRITE_INVALIDATE_REGION alone.",
        },
        Cause {
            calls: &[Named("clEnqueueUnmapMemObject")],
            problem: "`mapped_ptr` was not returned by a mapping of this object, or is already \
                      unmapped.",
            fix: "Pass the pointer exactly as it was returned, once for each mapping.",
        },
        Cause {
            calls: &[Named("clEnqueueFillImage")],
            problem: "`fill_color` is NULL.",
            fix: "Pass four values of `float`, `int` or `uint`, as the image's data type needs.",
        },
        Cause {
            calls: &[Named("clCreateSubBuffer clCreateImage")],
            problem: "An object made from another asks for access that its parent lacks, or has a \
                      host pointer flag.",
            fix: "Pass 0 as the flags to inherit the parent's.",
        },
        Cause {
            calls: &[Named("clCreateSubBuffer")],
            problem: "`buffer_create_type` is wrong, or `buffer_create_info` is NULL.",
            fix: "Pass CL_BUFFER_CREATE_TYPE_REGION and the address of a `cl_buffer_region`.",
        },
        Cause {
            calls: &[CREATE_MEMORY],
            problem: "A flag needs an extension that the device lacks, or CL_MEM_IMMUTABLE_EXT \
                      comes with write access or without data, or a host pointer flag comes with \
                      an external handle.",
            fix: "Start from CL_MEM_READ_WRITE alone, and add the other flags one by one.",
        },
        Cause {
            calls: &[
                Named(
                    "clGetDeviceIDs clGetPlatformIDs clGetSupportedImageFormats \
                     clIcdGetPlatformIDsKHR",
                ),
                DEVICES_FOR_SHARING,
                SHARING_FORMATS,
            ],
            problem: "`num_entries` is 0 although an array is given, often because the count came \
                      back as 0. Or both outputs are NULL.",
            fix: "Ask for the count with 0 and NULL, and ask for the list only if the count is \
                  above 0.",
        },
        Cause {
            calls: &[Named(
                "clCreateContext clBuildProgram clCreateProgramWithBinary clCompileProgram \
                 clLinkProgram clCreateProgramWithBuiltInKernels",
            )],
            problem: "The list of devices is empty or disagrees with its count, often because no \
                      device was found.",
            fix: "Check the status of clGetDeviceIDs. To build for all devices, pass 0 and NULL \
                  together.",
        },
        Cause {
            calls: &[CREATE_QUEUE, Named("clSetCommandQueueProperty")],
            problem: "The properties are malformed. clCreateCommandQueue takes a bit set, and its \
                      successor takes a list.",
            fix: "Write the list as `{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0}`. \
                  CL_QUEUE_ON_DEVICE needs out-of-order execution as well.",
        },
        Cause {
            calls: &[Named("clWaitForEvents clEnqueueWaitForEvents clCancelCommandsIMG")],
            problem: "The list of events is empty or NULL.",
            fix: "Skip the call when there are no events.",
        },
        Cause {
            calls: &[CREATE_CONTEXT, Named("clBuildProgram clCompileProgram clLinkProgram")],
            problem: "`user_data` is given without a callback.",
            fix: "Pass NULL for both, or give both.",
        },
        Cause {
            calls: &[Named("clCreateProgramWithBinary")],
            problem: "A binary is NULL or has a length of 0, as from an empty cache file.",
            fix: "Give one binary and one length for each device, and treat an empty file as a \
                  cache miss.",
        },
        Cause {
            calls: &[Named("clCreateProgramWithIL")],
            problem: "The data is empty, or is not SPIR-V that this driver can read. Modules made \
                      for Vulkan are another dialect.",
            fix: "Check it with `spirv-val`, and its version against `clscope get il-version`. \
                  The length is in bytes.",
        },
        Cause {
            calls: &[Named("clCompileProgram clLinkProgram")],
            problem: "The list of headers or input programs disagrees with its count.",
            fix: "Give a name for each header, or 0 and NULL for none. Linking needs at least one \
                  input.",
        },
        Cause {
            calls: &[Named("clCreateKernel clCreateProgramWithBuiltInKernels")],
            problem: "The kernel's name is NULL, or is not that of a built-in kernel where one is \
                      needed.",
            fix: "Pass the name as a string. CL_DEVICE_BUILT_IN_KERNELS lists the built-in ones.",
        },
        Cause {
            calls: &[Named("clCreateKernelsInProgram clCreateSubDevices clCreateSubDevicesEXT")],
            problem: "The array for the results is too short.",
            fix: "Call once with NULL to get the count.",
        },
        Cause {
            calls: &[Named("clCreateSubDevices")],
            problem: "The partition is malformed, or of a kind that the device lacks. Most GPUs \
                      have none.",
            fix: "Choose from CL_DEVICE_PARTITION_PROPERTIES, and end the list with 0.",
        },
        Cause {
            calls: &[Named("clCreateSampler clCreateSamplerWithProperties")],
            problem: "A mode or property is unknown or given twice, or a repeating addressing \
                      mode comes without normalized coordinates.",
            fix: "Use the host's constants, such as CL_FILTER_LINEAR, whose values differ from \
                  the kernel's.",
        },
        Cause {
            calls: &[Named("clGetKernelWorkGroupInfo")],
            problem: "CL_KERNEL_GLOBAL_WORK_SIZE is asked of a kernel that is not a built-in one.",
            fix: "For the limit on a work-group, ask for CL_KERNEL_WORK_GROUP_SIZE.",
        },
        Cause {
            calls: &[Named("clGetKernelSubGroupInfo")],
            problem: "The query needs an input, and it is NULL or of the wrong size.",
            fix: "Pass the local size, or the number of sub-groups, as values of `size_t`, with \
                  their size in bytes.",
        },
        Cause {
            calls: &[Named(
                "clSetKernelExecInfo clSetProgramSpecializationConstant clSetPerfHintQCOM \
                 clEnqueueMemAdviseINTEL",
            )],
            problem: "The setting is unknown to the driver, or its value is NULL or of the wrong \
                      size.",
            fix: "Pass a value of exactly the setting's type. A boolean specialization constant \
                  takes one byte.",
        },
        Cause {
            calls: &[Named(
                "clSetEventCallback clSetMemObjectDestructorCallback \
                 clSetContextDestructorCallback clSetProgramReleaseCallback clEnqueueNativeKernel",
            )],
            problem: "The function to call is NULL.",
            fix: "Pass a function. A callback cannot be removed by setting NULL.",
        },
        Cause {
            calls: &[Named("clSetUserEventStatus clSetEventCallback")],
            problem: "The status is not one that this call takes.",
            fix: "A user event takes CL_COMPLETE or a negative number. A callback takes \
                  CL_SUBMITTED, CL_RUNNING or CL_COMPLETE.",
        },
        Cause {
            calls: &[Named(
                "clEnqueueMarker clGetHostTimer clGetDeviceAndHostTimer \
                 clGetKernelSuggestedLocalWorkSize",
            )],
            problem: "The pointer for the result is NULL.",
            fix: "Pass an address: this call's results are not optional.",
        },
        Cause {
            calls: &[
                HAND_OVER_GL,
                Named(
                    "clEnqueueMigrateMemObjects clEnqueueSVMMigrateMem clEnqueueSVMFree \
                     clEnqueueNativeKernel",
                ),
                HAND_OVER_MEDIA,
                HAND_OVER_EXTERNAL,
            ],
            problem: "A list of objects, pointers or arguments disagrees with its count.",
            fix: "Skip the call when the list is empty.",
        },
        Cause {
            calls: &[Named(
                "clEnqueueMigrateMemObjects clEnqueueSVMMigrateMem clEnqueueMigrateMemINTEL",
            )],
            problem: "The flags are not migration flags, or a range of shared memory leaves its \
                      allocation.",
            fix: "Pass 0 to move to the queue's device, or CL_MIGRATE_MEM_OBJECT_HOST to move to \
                  the host.",
        },
        Cause {
            calls: &[
                Named(
                    "clCreateFromGLBuffer clCreateFromGLTexture clCreateFromGLRenderbuffer \
                     clCreateFromEGLImageKHR clCreateFromD3D10BufferKHR clCreateFromD3D11BufferKHR",
                ),
                SHARE_TEXTURE,
            ],
            problem: "The flags hold more than an access mode, or the texture target, plane, \
                      subresource or display is wrong.",
            fix: "Pass only CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY or CL_MEM_READ_WRITE, and \
                  describe the resource as it was created.",
        },
        Cause {
            calls: &[Named("clGetSupportedImageFormats"), SHARING_FORMATS],
            problem: "`image_type` is not a type of image that the driver knows.",
            fix: "Pass CL_MEM_OBJECT_IMAGE2D or its like. Arrays and 1D images need OpenCL 1.2.",
        },
        Cause {
            calls: &[Named("clGetGLContextInfoKHR"), DEVICES_FOR_SHARING],
            problem: "The description of the graphics context or adapter has an unknown name or \
                      value.",
            fix: "Use this extension's own constants, and end a list of properties with 0.",
        },
        Cause {
            calls: &[Named("clCreatePipe")],
            problem: "`flags` or `properties` holds something that pipes do not take.",
            fix: "Pass 0 and NULL.",
        },
        Cause {
            calls: &[ALLOCATE_USM],
            problem: "`alignment` is not a power of two, or exceeds the device's largest data \
                      type.",
            fix: "Pass 0 for the default.",
        },
        Cause {
            calls: &[Named("clMemFreeINTEL clMemBlockingFreeINTEL")],
            problem: "The pointer is not the start of a live allocation of this context.",
            fix: "Free the pointer exactly as it was returned, once.",
        },
        Cause {
            calls: &[Named("clCreateSemaphoreWithPropertiesKHR")],
            problem: "The properties lack CL_SEMAPHORE_TYPE_KHR, or list more than one handle \
                      type to export.",
            fix: "Give the type, and at most one handle type.",
        },
        Cause {
            calls: &[Named("clEnqueueWaitSemaphoresKHR clEnqueueSignalSemaphoresKHR")],
            problem: "There are no semaphores, or one needs a payload and `sema_payload_list` is \
                      NULL.",
            fix: "Pass at least one semaphore, and a payload for each if any is not binary.",
        },
        Cause {
            calls: &[Named("clGetSemaphoreHandleForTypeKHR clReImportSemaphoreSyncFdKHR")],
            problem: "The handle is of a type that the semaphore was not created for, its storage \
                      is too small, or the file descriptor is not valid.",
            fix: "Name the type in CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR at creation. Import a \
                  descriptor only once.",
        },
        Cause {
            calls: &[Named(
                "clCreateCommandBufferKHR clEnqueueCommandBufferKHR clRemapCommandBufferKHR",
            )],
            problem: "The number of queues is wrong, or a list of properties or handles is \
                      malformed.",
            fix: "Create with one queue, unless the device has \
                  cl_khr_command_buffer_multi_device. Enqueue with 0 and NULL to use the same \
                  queues.",
        },
        Cause {
            calls: &[RECORD_COMMAND],
            problem: "`mutable_handle` or a property is given that this command does not support, \
                      or an assertion about work-groups comes without a local size.",
            fix: "Pass NULL for both, except for a launch under \
                  cl_khr_command_buffer_mutable_dispatch.",
        },
        Cause {
            calls: &[Named("clUpdateMutableCommandsKHR")],
            problem: "A configuration is NULL or of an unknown type, or one of its lists \
                      disagrees with its count.",
            fix: "Zero each configuration before filling it in.",
        },
        Cause {
            calls: &[Named("clEnqueueGenerateMipmapIMG")],
            problem: "`array_region` is out of range, or is given for an image that is no array.",
            fix: "Give it for image arrays only, within the layers of both images.",
        },
        Cause {
            calls: &[Named("clSetContentSizeBufferPoCL")],
            problem: "One of the objects is not a buffer, or the one for the size is too small.",
            fix: "Keep the size in a buffer of at least 8 bytes.",
        },
    ],
}];
