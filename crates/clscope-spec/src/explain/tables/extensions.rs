//! Errors of the other extensions: command buffers, semaphores, and those of single vendors.

use super::FIND_THE_KERNEL;
use super::groups::{EVENT_STATUS, RECORD_COMMAND, TAKING_COMMAND_BUFFER};
use crate::explain::calls::Calls::{Any, Named};
use crate::explain::{Cause, Explanation};

const RESERVED_BY_IMG: &str =
    "Imagination Technologies has reserved this code, and has published no meaning for it.";

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_INVALID_COMMAND_BUFFER_KHR",
        meaning: "The command buffer handle is not valid.",
        causes: &[
            Cause {
                calls: &[TAKING_COMMAND_BUFFER],
                problem: "Creating the command buffer failed unnoticed, or it has been released.",
                fix: "Check `errcode_ret` of clCreateCommandBufferKHR.",
            },
            Cause {
                calls: &[TAKING_COMMAND_BUFFER],
                problem: "The function came from another platform than the command buffer.",
                fix: "Look functions up for each platform, with \
                      clGetExtensionFunctionAddressForPlatform.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR",
        meaning: "The list of sync points disagrees with its count, or holds one that is not \
                  valid.",
        causes: &[
            Cause {
                calls: &[RECORD_COMMAND],
                problem: "A sync point was not returned by an earlier command of this command \
                          buffer, or only one of the list and its count is empty.",
                fix: "Use sync points within their own command buffer, and pass 0 and NULL \
                      together for none.",
            },
            Cause {
                calls: &[RECORD_COMMAND],
                problem: "The program and the driver follow different revisions of this \
                          extension, whose parameters have changed.",
                fix: "Compare the version in CL_DEVICE_EXTENSIONS_WITH_VERSION with that of the \
                      headers.",
            },
        ],
    },
    Explanation {
        name: "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR",
        meaning: "The queue cannot be used with this command buffer.",
        causes: &[
            Cause {
                calls: &[Named("clEnqueueCommandBufferKHR clCreateCommandBufferKHR")],
                problem: "The queue has a property that command buffers do not support, or lacks \
                          one that they need.",
                fix: "Create it within CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR, \
                      and with CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR.",
            },
            Cause {
                calls: &[Named("clCreateCommandBufferKHR")],
                problem: "There are several queues, and their devices cannot record or \
                          synchronise together.",
                fix: "Check CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR, or record a command buffer \
                      for each queue.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_MUTABLE_COMMAND_KHR",
        meaning: "The handle of a mutable command is not valid.",
        causes: &[Cause {
            calls: &[Named("clUpdateMutableCommandsKHR clGetMutableCommandInfoKHR")],
            problem: "The handle was never filled in, or belongs to another command buffer.",
            fix: "Use the `mutable_handle` that clCommandNDRangeKernelKHR gave for this command \
                  buffer, or the one from clRemapCommandBufferKHR for a copy.",
        }],
    },
    Explanation {
        name: "CL_INVALID_SEMAPHORE_KHR",
        meaning: "The semaphore handle is not valid.",
        causes: &[
            Cause {
                calls: &[Named(
                    "clEnqueueWaitSemaphoresKHR clEnqueueSignalSemaphoresKHR \
                     clReleaseSemaphoreKHR clRetainSemaphoreKHR clGetSemaphoreInfoKHR \
                     clGetSemaphoreHandleForTypeKHR clReImportSemaphoreSyncFdKHR",
                )],
                problem: "Creating the semaphore failed unnoticed, or it has been released.",
                fix: "Check `errcode_ret` of clCreateSemaphoreWithPropertiesKHR.",
            },
            Cause {
                calls: &[Named("clReImportSemaphoreSyncFdKHR")],
                problem: "The semaphore was not created from a sync file descriptor.",
                fix: "Create it with CL_SEMAPHORE_HANDLE_SYNC_FD_KHR.",
            },
        ],
    },
    Explanation {
        name: "CL_CONTEXT_TERMINATED_KHR",
        meaning: "The context has been terminated. Its unfinished commands get this code as their \
                  status.",
        causes: &[Cause {
            calls: &[Any],
            problem: "Some part of the program called clTerminateContextKHR.",
            fix: "Release the context and its objects, and create new ones. The contents of its \
                  memory are lost.",
        }],
    },
    Explanation {
        name: "CL_DEVICE_PARTITION_FAILED_EXT",
        meaning: "The device could not be divided further. OpenCL 1.2 has \
                  CL_DEVICE_PARTITION_FAILED for this.",
        causes: &[Cause {
            calls: &[Named("clCreateSubDevicesEXT")],
            problem: "The device is too small for this kind of partition.",
            fix: "Ask for fewer parts, or use the whole device.",
        }],
    },
    Explanation {
        name: "CL_INVALID_PARTITION_COUNT_EXT",
        meaning: "The counts of a partition do not fit the device.",
        causes: &[Cause {
            calls: &[Named("clCreateSubDevicesEXT")],
            problem: "A count is below 1, or they add up to more than CL_DEVICE_MAX_COMPUTE_UNITS.",
            fix: "Derive them from that limit, and end them with \
                  CL_PARTITION_BY_COUNTS_LIST_END_EXT.",
        }],
    },
    Explanation {
        name: "CL_INVALID_PARTITION_NAME_EXT",
        meaning: "A partition by names lists a compute unit that does not exist.",
        causes: &[Cause {
            calls: &[Named("clCreateSubDevicesEXT")],
            problem: "A name is not below CL_DEVICE_MAX_COMPUTE_UNITS, or the list lacks its end.",
            fix: "Number the units from 0, and end the list with \
                  CL_PARTITION_BY_NAMES_LIST_END_EXT.",
        }],
    },
    Explanation {
        name: "CL_INVALID_ACCELERATOR_INTEL",
        meaning: "The accelerator handle is not valid.",
        causes: &[Cause {
            calls: &[Named(
                "clSetKernelArg clReleaseAcceleratorINTEL clRetainAcceleratorINTEL \
                 clGetAcceleratorInfoINTEL",
            )],
            problem: "Creating the accelerator failed unnoticed, or it has been released.",
            fix: "Check `errcode_ret` of clCreateAcceleratorINTEL.",
        }],
    },
    Explanation {
        name: "CL_INVALID_ACCELERATOR_TYPE_INTEL",
        meaning: "The accelerator's type is unknown, or not the one that the kernel needs.",
        causes: &[Cause {
            calls: &[Named("clCreateAcceleratorINTEL clSetKernelArg")],
            problem: "The type is not one that the built-in kernel's extension defines.",
            fix: "For motion estimation, use CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL.",
        }],
    },
    Explanation {
        name: "CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL",
        meaning: "The accelerator's descriptor is not valid.",
        causes: &[Cause {
            calls: &[Named("clCreateAcceleratorINTEL")],
            problem: "The descriptor is NULL, has the wrong size, or holds values that do not go \
                      together.",
            fix: "Set every field of the structure for this type, and pass its `sizeof`.",
        }],
    },
    Explanation {
        name: "CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL",
        meaning: "No device of the context has this type of accelerator.",
        causes: &[Cause {
            calls: &[Named("clCreateAcceleratorINTEL")],
            problem: "The GPU or its driver lacks the unit.",
            fix: "Check for the type's own extension, such as cl_intel_motion_estimation.",
        }],
    },
    Explanation {
        name: "CL_PIPE_FULL_INTEL",
        meaning: "A host pipe to an Intel FPGA has no room for the packet.",
        causes: &[Cause {
            calls: &[],
            problem: "The host writes faster than the kernel reads, or the kernel is not running.",
            fix: "Start the kernel first, and try the write again.",
        }],
    },
    Explanation {
        name: "CL_PIPE_EMPTY_INTEL",
        meaning: "A host pipe from an Intel FPGA has no packet to read.",
        causes: &[Cause {
            calls: &[],
            problem: "The kernel has not written one yet, or is not running.",
            fix: "Start the kernel first, and try the read again.",
        }],
    },
    Explanation {
        name: "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM",
        meaning: "An event's status: its kernel ended itself and reported failure.",
        causes: &[Cause {
            calls: &[EVENT_STATUS],
            problem: "The kernel called `arm_terminate_kernel` with ARM_TERMINATION_FAILURE.",
            fix: "Find that call in the kernel's source, and see which condition leads to it.",
        }],
    },
    Explanation {
        name: "CL_CANCELLED_IMG",
        meaning: "An event's status: its command was cancelled before it ran.",
        causes: &[Cause {
            calls: &[EVENT_STATUS],
            problem: "clCancelCommandsIMG was called for this event, or for one that its command \
                      waits for.",
            fix: "Enqueue the command again if its result is needed.",
        }],
    },
    Explanation {
        name: "CL_PAGE_FAULT_IMG",
        meaning: "An event's status: a page fault occurred on the GPU while its command ran.",
        causes: &[Cause {
            calls: &[EVENT_STATUS],
            problem: "This kernel, or one that ran beside it, accessed memory out of bounds.",
            fix: FIND_THE_KERNEL,
        }],
    },
    Explanation {
        name: "CL_SAFETY_FAULT_IMG",
        meaning: "An event's status: work-group protection found an error while its command ran.",
        causes: &[Cause {
            calls: &[EVENT_STATUS],
            problem: "The check that CL_CONTEXT_WORKGROUP_PROTECTION_IMG turns on has failed.",
            fix: "Discard the results and run the command again. If it recurs, rule out a race in \
                  the kernel, then suspect the hardware.",
        }],
    },
    Explanation {
        name: "CL_GENERAL_FAULT_IMG",
        meaning: "An event's status: the GPU had a fault of no specific kind while its command \
                  ran.",
        causes: &[Cause {
            calls: &[EVENT_STATUS],
            problem: "This command, or one that ran beside it, made the GPU fail.",
            fix: "Discard the results, run the commands one at a time, and read the system log.",
        }],
    },
    Explanation {
        name: "CL_ECC_UNRECOVERED_IMG",
        meaning: "An event's status: memory had an error that could not be corrected while its \
                  command ran.",
        causes: &[Cause {
            calls: &[EVENT_STATUS],
            problem: "More bits were wrong than the memory's error correction can repair.",
            fix: "Write the inputs again and repeat the command. If it recurs, suspect the \
                  hardware.",
        }],
    },
    Explanation { name: "CL_ERROR_RESERVED0_IMG", meaning: RESERVED_BY_IMG, causes: &[] },
    Explanation { name: "CL_ERROR_RESERVED1_IMG", meaning: RESERVED_BY_IMG, causes: &[] },
    Explanation { name: "CL_ERROR_RESERVED2_IMG", meaning: RESERVED_BY_IMG, causes: &[] },
    Explanation { name: "CL_ERROR_RESERVED3_IMG", meaning: RESERVED_BY_IMG, causes: &[] },
];
