//! Errors from launching kernels and waiting for commands.

use super::groups::{
    LAUNCH, LAUNCH_RANGE, TAKE_RANGE, TAKING_WAIT_LIST, USE_ARGUMENTS, USE_EVENT, WAIT_FOR_EVENTS,
};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_INVALID_WORK_GROUP_SIZE",
        meaning: "The local size does not suit the global size, the kernel or the device.",
        causes: &[
            Cause {
                calls: &[LAUNCH_RANGE],
                problem: "The global size is not a multiple of the local size in some dimension. \
                          It counts work-items, not groups as CUDA's grid does. Uneven groups \
                          need a device that supports them and `-cl-std=CL2.0` or later.",
                fix: "Round the global size up to a multiple, and check bounds in the kernel. Or \
                      pass NULL as the local size, and let the driver choose.",
            },
            Cause {
                calls: &[LAUNCH_RANGE],
                problem: "The work-group is too large: the product of the local sizes exceeds the \
                          kernel's limit. That can be well below CL_DEVICE_MAX_WORK_GROUP_SIZE.",
                fix: "Ask clGetKernelWorkGroupInfo for CL_KERNEL_WORK_GROUP_SIZE, and stay within \
                      it. A group of 32 by 32 has 1024 work-items, and many GPUs allow 256.",
            },
            Cause {
                calls: &[LAUNCH],
                problem: "The kernel declares `reqd_work_group_size` or a number of sub-groups, \
                          and the launch has another size. Some drivers refuse NULL for it too.",
                fix: "Pass the size that CL_KERNEL_COMPILE_WORK_GROUP_SIZE gives to \
                      clEnqueueNDRangeKernel.",
            },
            Cause {
                calls: &[LAUNCH_RANGE],
                problem: "A local size is 0 or rubbish, because the array is of `int` or shorter \
                          than `work_dim`.",
                fix: "Use an array of `size_t` with a value for each dimension.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_WORK_ITEM_SIZE",
        meaning: "The local size exceeds the device's limit in one dimension.",
        causes: &[
            Cause {
                calls: &[LAUNCH_RANGE],
                problem: "One local size is above its entry in CL_DEVICE_MAX_WORK_ITEM_SIZES. The \
                          third is often far lower than the others: 64 on NVIDIA.",
                fix: "Check `clscope get max-work-item-sizes`, and put the long side in dimension \
                      0.",
            },
            Cause {
                calls: &[LAUNCH_RANGE],
                problem: "The global and local sizes are swapped, or the local sizes are not an \
                          array of `work_dim` values of `size_t`.",
                fix: "Pass the offset, the global size and the local size, in that order.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_GLOBAL_WORK_SIZE",
        meaning: "The global size is missing, 0, or too large for the device.",
        causes: &[
            Cause {
                calls: &[TAKE_RANGE],
                problem: "A global size is 0, from empty input or a division that rounded down. \
                          OpenCL 2.1 and later accept such a launch, and older drivers refuse it.",
                fix: "Skip the launch when there is no work, and round up when dividing.",
            },
            Cause {
                calls: &[TAKE_RANGE],
                problem: "A size does not fit the device's `size_t`: it came from a negative \
                          number or an array of `int`, or the device has 32-bit addresses.",
                fix: "Use an array of `size_t` with a value for each dimension, and split a \
                      larger range over several launches.",
            },
            Cause {
                calls: &[TAKE_RANGE],
                problem: "`global_work_size` is NULL, often because the size was put in the place \
                          of the offset.",
                fix: "Pass the offset first, then the global size.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_GLOBAL_OFFSET",
        meaning: "The global offset is out of range, or not supported.",
        causes: &[
            Cause {
                calls: &[TAKE_RANGE],
                problem: "The offset plus the global size overflows the device's `size_t`, as it \
                          does for a negative or uninitialised offset.",
                fix: "Pass NULL for no offset, or an array of `work_dim` values of `size_t`.",
            },
            Cause {
                calls: &[TAKE_RANGE],
                problem: "The device has OpenCL 1.0, which allows no offset.",
                fix: "Pass NULL, and give the kernel the offset as an argument.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_WORK_DIMENSION",
        meaning: "The number of dimensions is not one that the device supports.",
        causes: &[Cause {
            calls: &[TAKE_RANGE],
            problem: "`work_dim` is 0, is a count of work-items, or is above \
                      CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS.",
            fix: "Pass 1, 2 or 3: the length of the size arrays. Fold further dimensions into one.",
        }],
    },
    Explanation {
        name: "CL_INVALID_KERNEL_ARGS",
        meaning: "At least one of the kernel's arguments has not been set.",
        causes: &[
            Cause {
                calls: &[USE_ARGUMENTS],
                problem: "An argument was never set: a parameter was added, an index is used \
                          twice, or a `local` pointer was left out.",
                fix: "Set each index below CL_KERNEL_NUM_ARGS, even for unused parameters. \
                      `clscope run` names the missing one.",
            },
            Cause {
                calls: &[USE_ARGUMENTS],
                problem: "A clSetKernelArg call failed, and its status was ignored.",
                fix: "Check each one: its code says what is wrong with the argument.",
            },
            Cause {
                calls: &[USE_ARGUMENTS],
                problem: "The arguments were set on another kernel object. Each clCreateKernel \
                          makes a new one, with none set.",
                fix: "Keep one kernel object for setting and launching, and one for each thread.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_EVENT_WAIT_LIST",
        meaning: "The wait list disagrees with its count, or holds an event that is not valid.",
        causes: &[
            Cause {
                calls: &[TAKING_WAIT_LIST],
                problem: "An event in the list is NULL, uninitialised or released. An enqueue \
                          call that fails creates no event.",
                fix: "Check the call that should have made each event, and leave out those that \
                      do not exist yet, as in a loop's first round.",
            },
            Cause {
                calls: &[TAKING_WAIT_LIST],
                problem: "The count is 0 and the list is not NULL, as with `data()` of an emptied \
                          vector, or the list is NULL and the count is not 0.",
                fix: "Pass 0 and NULL together when there is nothing to wait for.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_EVENT",
        meaning: "The event handle is not valid.",
        causes: &[
            Cause {
                calls: &[USE_EVENT],
                problem: "The enqueue call that should have made the event failed, or was given \
                          NULL for it.",
                fix: "Check that call's status before using the event.",
            },
            Cause {
                calls: &[USE_EVENT],
                problem: "The event has been released.",
                fix: "Release it last: after waiting for it and reading its times.",
            },
            Cause {
                calls: &[Named("clSetUserEventStatus")],
                problem: "The event belongs to a command.",
                fix: "Set the status only of events from clCreateUserEvent.",
            },
        ],
    },
    Explanation {
        name: "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
        meaning: "A command that this call waits for has failed. The fault is in that command, \
                  not in this call.",
        causes: &[
            Cause {
                calls: &[WAIT_FOR_EVENTS],
                problem: "An earlier command failed on the device: a kernel went out of bounds or \
                          ran too long, or memory ran out.",
                fix: "Ask each event for CL_EVENT_COMMAND_EXECUTION_STATUS. The first negative \
                      value is the real error code.",
            },
            Cause {
                calls: &[WAIT_FOR_EVENTS],
                problem: "A user event was given a negative status, which ends the commands that \
                          depend on it.",
                fix: "Set it to CL_COMPLETE, unless those commands are meant to be cancelled.",
            },
        ],
    },
    Explanation {
        name: "CL_PROFILING_INFO_NOT_AVAILABLE",
        meaning: "The event has no times to report.",
        causes: &[
            Cause {
                calls: &[Named("clGetEventProfilingInfo")],
                problem: "The queue was created without CL_QUEUE_PROFILING_ENABLE.",
                fix: "Create it with that property. A command buffer needs it on all of its \
                      queues.",
            },
            Cause {
                calls: &[Named("clGetEventProfilingInfo")],
                problem: "The command has not finished, or it failed.",
                fix: "Call clWaitForEvents first, and check its status.",
            },
            Cause {
                calls: &[Named("clGetEventProfilingInfo")],
                problem: "The event is a user event, which is never timed.",
                fix: "Time the commands around it, or use a clock on the host.",
            },
        ],
    },
];
