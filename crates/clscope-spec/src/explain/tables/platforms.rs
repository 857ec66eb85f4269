//! Errors about platforms and devices.

use super::groups::{
    CREATE_CONTEXT, CREATE_QUEUE, DEVICES_FOR_SHARING, FIND_DEVICES, GET_PLATFORMS,
};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_SUCCESS",
        meaning: "The call succeeded. For a call that enqueues a command, that says only that the \
                  command was accepted: it can still fail when it runs.",
        causes: &[],
    },
    Explanation {
        name: "CL_PLATFORM_NOT_FOUND_KHR",
        meaning: "The OpenCL loader is installed, but it could not load any driver.",
        causes: &[
            Cause {
                calls: &[GET_PLATFORMS],
                problem: "No OpenCL driver is installed. The loader (libOpenCL) contains none, \
                          and a GPU's display driver often comes without one.",
                fix: "Install the GPU vendor's OpenCL package, or PoCL to run on the CPU. \
                      `clscope doctor` says what this machine lacks.",
            },
            Cause {
                calls: &[GET_PLATFORMS],
                problem: "The driver is installed but not registered: no `.icd` file in \
                          /etc/OpenCL/vendors names it. This is usual in containers.",
                fix: "Create the file, with the library's name as its only line. For NVIDIA that \
                      is `libnvidia-opencl.so.1` in `nvidia.icd`.",
            },
            Cause {
                calls: &[GET_PLATFORMS],
                problem: "The registered library does not load: it was removed, lacks a \
                          dependency, or is for another architecture. The loader skips it without \
                          a word.",
                fix: "Run `ldd` on the library that the `.icd` file names, and reinstall what is \
                      missing.",
            },
            Cause {
                calls: &[GET_PLATFORMS, Named("clIcdGetPlatformIDsKHR")],
                problem: "The driver loads but cannot reach the GPU: its kernel module is absent \
                          or of another version, or the device files are closed to this user.",
                fix: "Reboot after a driver update. Join the group that owns `/dev/dri/renderD*` \
                      and `/dev/kfd`, and pass the GPU into a container.",
            },
            Cause {
                calls: &[GET_PLATFORMS],
                problem: "The loader looks in another folder. OCL_ICD_VENDORS redirects it, and \
                          conda's loader reads the environment's own folder.",
                fix: "Unset the variable. In conda, install `ocl-icd-system` to see the system's \
                      drivers.",
            },
        ],
    },
    Explanation {
        name: "CL_DEVICE_NOT_FOUND",
        meaning: "The platform has no device of the kind that was asked for.",
        causes: &[
            Cause {
                calls: &[FIND_DEVICES],
                problem: "The program asks only the first platform, and the wanted device belongs \
                          to another. The order of platforms differs between machines.",
                fix: "Try each platform, and take this code as an empty list. `clscope list` \
                      shows which platform has which device.",
            },
            Cause {
                calls: &[FIND_DEVICES],
                problem: "The program asks for CL_DEVICE_TYPE_GPU, and only a CPU driver is \
                          installed, or the reverse.",
                fix: "Fall back to CL_DEVICE_TYPE_ALL, or install a driver for the wanted device.",
            },
            Cause {
                calls: &[FIND_DEVICES],
                problem: "The driver sees no hardware: the device files are closed to this user, \
                          the driver has dropped this GPU, or rusticl is not enabled for it.",
                fix: "Run `clscope doctor`. For rusticl, set RUSTICL_ENABLE to the Mesa driver's \
                      name, such as `radeonsi` or `iris`.",
            },
            Cause {
                calls: &[DEVICES_FOR_SHARING],
                problem: "The graphics device or media adapter is on a GPU that this platform \
                          does not drive.",
                fix: "Ask the other platforms, or create the graphics device on this platform's \
                      GPU.",
            },
        ],
    },
    Explanation {
        name: "CL_DEVICE_NOT_AVAILABLE",
        meaning: "The device exists, but cannot be used at present.",
        causes: &[
            Cause {
                calls: &[CREATE_CONTEXT],
                problem: "Another process holds a device that allows only one, as NVIDIA's \
                          exclusive compute mode does.",
                fix: "End that process or pick another device. `nvidia-smi` shows the mode and \
                      the processes.",
            },
            Cause {
                calls: &[CREATE_CONTEXT],
                problem: "The device was reset, unplugged or disabled, or the driver failed to \
                          start it.",
                fix: "Skip devices whose CL_DEVICE_AVAILABLE is false. Look in the system log for \
                      a GPU reset; a reboot may be needed.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_DEVICE_TYPE",
        meaning: "The device type is not one that OpenCL defines.",
        causes: &[Cause {
            calls: &[FIND_DEVICES],
            problem: "`device_type` is 0, uninitialised, or an index in place of a bit set.",
            fix: "Pass CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL or another of those constants. In a \
                  binding, declare the parameter as 64 bits wide.",
        }],
    },
    Explanation {
        name: "CL_INVALID_PLATFORM",
        meaning: "The platform handle is not valid, or no platform could be chosen.",
        causes: &[
            Cause {
                calls: &[
                    Named(
                        "clGetDeviceIDs clGetPlatformInfo clUnloadPlatformCompiler \
                         clIcdSetPlatformDispatchDataKHR",
                    ),
                    CREATE_CONTEXT,
                    DEVICES_FOR_SHARING,
                ],
                problem: "clGetPlatformIDs failed or gave fewer platforms than expected, so the \
                          handle was never filled in.",
                fix: "Check its status and the count. If it found none, run `clscope doctor`.",
            },
            Cause {
                calls: &[Named("clGetDeviceIDs clGetPlatformInfo"), CREATE_CONTEXT],
                problem: "The platform is NULL, or is left out of the context's properties. Only \
                          some loaders choose a default.",
                fix: "Pass a handle from clGetPlatformIDs. For a context, give it as \
                      CL_CONTEXT_PLATFORM.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_DEVICE",
        meaning: "The device handle is not valid, or the device does not belong to the object \
                  that it is used with.",
        causes: &[
            Cause {
                calls: &[
                    Named("clCreateContext clGetDeviceInfo"),
                    CREATE_QUEUE,
                    Named(
                        "clCreateSubDevices clCreateSubDevicesEXT clRetainDevice clReleaseDevice \
                         clGetHostTimer clGetDeviceAndHostTimer clSetDefaultDeviceCommandQueue \
                         clDeviceMemAllocINTEL clSharedMemAllocINTEL",
                    ),
                ],
                problem: "clGetDeviceIDs failed or gave fewer devices than expected, so the \
                          handle was never filled in.",
                fix: "Check its status and the count before using the handle.",
            },
            Cause {
                calls: &[
                    CREATE_QUEUE,
                    Named(
                        "clBuildProgram clGetProgramBuildInfo clCreateProgramWithBinary \
                         clCompileProgram clLinkProgram clCreateProgramWithBuiltInKernels \
                         clGetKernelWorkGroupInfo clGetKernelSubGroupInfo \
                         clSetDefaultDeviceCommandQueue clGetSemaphoreHandleForTypeKHR \
                         clDeviceMemAllocINTEL clSharedMemAllocINTEL",
                    ),
                ],
                problem: "The device is not among those of the context, program or kernel. That \
                          happens when a context is made by type and the device is looked up \
                          apart from it.",
                fix: "Take the device from CL_CONTEXT_DEVICES or CL_PROGRAM_DEVICES.",
            },
            Cause {
                calls: &[Named("clCreateContext")],
                problem: "The devices come from different platforms, or from another than \
                          CL_CONTEXT_PLATFORM.",
                fix: "Create one context for each platform.",
            },
            Cause {
                calls: &[Named("clGetKernelWorkGroupInfo clGetKernelSubGroupInfo")],
                problem: "`device` is NULL, and the kernel's program has several devices.",
                fix: "Name the device.",
            },
            Cause {
                calls: &[Named(
                    "clCreateBufferWithProperties clCreateImageWithProperties \
                     clCreateSemaphoreWithPropertiesKHR",
                )],
                problem: "A listed device is outside the context, or cannot import this kind of \
                          external handle.",
                fix: "List only devices of the context that report the handle type. A semaphore \
                      takes exactly one.",
            },
            Cause {
                calls: &[Named("clEnqueueCommandBufferKHR")],
                problem: "A queue is on another device than the one that it replaces.",
                fix: "Use the device that the commands were recorded for, or move them with \
                      clRemapCommandBufferKHR.",
            },
        ],
    },
    Explanation {
        name: "CL_DEVICE_PARTITION_FAILED",
        meaning: "The device supports this way of partitioning, but could not be divided further.",
        causes: &[Cause {
            calls: &[Named("clCreateSubDevices")],
            problem: "The device has too few compute units, or only one of the affinity domain \
                      that was asked for.",
            fix: "Check CL_DEVICE_PARTITION_MAX_SUB_DEVICES and \
                  CL_DEVICE_PARTITION_AFFINITY_DOMAIN, and fall back to the whole device.",
        }],
    },
    Explanation {
        name: "CL_INVALID_DEVICE_PARTITION_COUNT",
        meaning: "The partition asks for more sub-devices or compute units than the device has.",
        causes: &[Cause {
            calls: &[Named("clCreateSubDevices")],
            problem: "The counts add up to more than CL_DEVICE_MAX_COMPUTE_UNITS, one is \
                      negative, or there are more than CL_DEVICE_PARTITION_MAX_SUB_DEVICES of \
                      them.",
            fix: "Derive the counts from those limits. End them with \
                  CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, and the list with a further 0.",
        }],
    },
];
