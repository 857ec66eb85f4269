//! Errors from creating kernels and setting their arguments.

use super::groups::{CREATE_KERNEL, SET_ARGUMENT, TAKING_KERNEL};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_INVALID_KERNEL_NAME",
        meaning: "The program has no kernel of this name.",
        causes: &[
            Cause {
                calls: &[CREATE_KERNEL],
                problem: "The name is misspelt, differs in case, or belongs to another program.",
                fix: "Compare it with CL_PROGRAM_KERNEL_NAMES. `clscope run` suggests the nearest \
                      name.",
            },
            Cause {
                calls: &[CREATE_KERNEL],
                problem: "The function lacks the `kernel` qualifier, or an `#if` leaves it out.",
                fix: "Add the qualifier, and check the `-D` options and extension macros that the \
                      kernel depends on.",
            },
            Cause {
                calls: &[CREATE_KERNEL],
                problem: "The source was empty or cut short, which builds without an error, or a \
                          cached binary is out of date.",
                fix: "Check the lengths given to clCreateProgramWithSource, and clear the \
                      program's kernel cache.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_KERNEL_DEFINITION",
        meaning: "The kernel's parameters are not the same on all the devices that the program \
                  was built for.",
        causes: &[Cause {
            calls: &[CREATE_KERNEL],
            problem: "A macro changes the signature between devices, such as a type that is \
                      `double` only with cl_khr_fp64, or the binaries come from different sources.",
            fix: "Keep one signature, or create a program for each device.",
        }],
    },
    Explanation {
        name: "CL_INVALID_KERNEL",
        meaning: "The kernel handle is not valid.",
        causes: &[
            Cause {
                calls: &[TAKING_KERNEL, Named("clCloneKernel clGetKernelSubGroupInfoKHR")],
                problem: "clCreateKernel failed unnoticed and returned NULL, because the build \
                          failed or the name is wrong.",
                fix: "Check the status of clBuildProgram and `errcode_ret` of clCreateKernel. \
                      `clscope run` shows the first call that failed.",
            },
            Cause {
                calls: &[TAKING_KERNEL, Named("clCloneKernel clGetKernelSubGroupInfoKHR")],
                problem: "The kernel has been released, perhaps by a copy of its wrapper object.",
                fix: "Call clRetainKernel for each owner that will release it.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_ARG_INDEX",
        meaning: "The kernel has no parameter at this index.",
        causes: &[
            Cause {
                calls: &[SET_ARGUMENT, Named("clSetKernelArgDevicePointerEXT clGetKernelArgInfo")],
                problem: "The host sets more arguments than the kernel declares: its signature \
                          changed, the wrong kernel object is used, or counting starts at 1.",
                fix: "Count from 0, and keep below CL_KERNEL_NUM_ARGS.",
            },
            Cause {
                calls: &[Named("clSetKernelArgDevicePointerEXT")],
                problem: "The parameter is not a pointer to `global` memory.",
                fix: "Set other parameters with clSetKernelArg.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_ARG_VALUE",
        meaning: "The value does not suit the kernel's parameter.",
        causes: &[
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "A `local` pointer is given a value, or a scalar is given NULL.",
                fix: "For `local`, pass the number of bytes and NULL. For a scalar, pass its size \
                      and its address.",
            },
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "An image's flags forbid the access that the kernel declares, such as a \
                          CL_MEM_READ_ONLY image for a `write_only` parameter.",
                fix: "Check that input and output are not swapped, or create the image with \
                      CL_MEM_READ_WRITE.",
            },
            Cause {
                calls: &[Named("clSetKernelArgSVMPointer clSetKernelArgMemPointerINTEL")],
                problem: "The pointer is not into a shared allocation of this context, or the \
                          parameter is not a `global` or `constant` pointer.",
                fix: "Pass the pointer itself, not its address as for clSetKernelArg.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_ARG_SIZE",
        meaning: "`arg_size` is not the size of the kernel's parameter.",
        causes: &[
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "A scalar has another width on the host: `size_t` for `int`, `double` \
                          for `float`, or a 32-bit `long` for OpenCL's 64-bit one.",
                fix: "Use `cl_int`, `cl_float`, `cl_long` and their like; in Python, \
                      `numpy.int32` and its like. `clscope run` shows the declared type.",
            },
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "For a buffer, image or sampler, the size of the data is passed in place \
                          of the size of the handle.",
                fix: "Pass `sizeof(cl_mem)` or `sizeof(cl_sampler)`.",
            },
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "The arguments are set in another order than the kernel declares.",
                fix: "Check each index against the kernel's signature.",
            },
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "A structure or vector is laid out differently on the two sides. A \
                          `float3` takes 16 bytes, not 12.",
                fix: "Build the host's structure from `cl_float3` and its like, with the widest \
                      members first.",
            },
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "A `local` pointer is given a size of 0, which is an error before OpenCL \
                          3.1.",
                fix: "Ask for at least one element.",
            },
        ],
    },
    Explanation {
        name: "CL_MAX_SIZE_RESTRICTION_EXCEEDED",
        meaning: "An argument is larger than the kernel declared that it can be.",
        causes: &[Cause {
            calls: &[Named("clSetKernelArg")],
            problem: "The buffer or `local` size exceeds the parameter's `MaxByteOffset` \
                      decoration in SPIR-V.",
            fix: "Pass a smaller buffer or a sub-buffer, or compile the module with a higher \
                  bound.",
        }],
    },
    Explanation {
        name: "CL_INVALID_DEVICE_QUEUE",
        meaning: "A `queue_t` parameter was given something other than a device-side queue.",
        causes: &[Cause {
            calls: &[Named("clSetKernelArg")],
            problem: "The queue is a host queue, or creating it failed unnoticed.",
            fix: "Create it with CL_QUEUE_ON_DEVICE and CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, \
                  and pass the handle's address.",
        }],
    },
    Explanation {
        name: "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
        meaning: "The driver did not keep the names and types of the kernel's parameters.",
        causes: &[
            Cause {
                calls: &[Named("clGetKernelArgInfo")],
                problem: "The program was built without `-cl-kernel-arg-info`.",
                fix: "Add that option.",
            },
            Cause {
                calls: &[Named("clGetKernelArgInfo")],
                problem: "The program was made from a binary or from SPIR-V, for which drivers \
                          need not keep them.",
                fix: "Build from source, or save the answers beside the cached binary.",
            },
        ],
    },
];
