//! Errors that say that something ran out, which is also how drivers report a kernel's fault.

use super::FIND_THE_KERNEL;
use super::groups::{
    ALLOCATE, CREATE_CONTEXT, CREATE_QUEUE, LAUNCH, TAKING_WAIT_LIST, USE_DEVICE, USE_HOST,
    WAIT_ON_QUEUE,
};
use crate::explain::calls::Calls::{Any, Named};
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_OUT_OF_RESOURCES",
        meaning: "The driver could not get something that it needs on the device. Drivers also \
                  use this code for a kernel that crashed, so memory is often not the problem.",
        causes: &[
            Cause {
                calls: &[WAIT_ON_QUEUE, Named("clWaitForEvents")],
                problem: "An earlier kernel read or wrote out of bounds. Kernels run later than \
                          the call that enqueues them, so the next call that waits gets the error.",
                fix: FIND_THE_KERNEL,
            },
            Cause {
                calls: &[LAUNCH, Named("clEnqueueCommandBufferKHR")],
                problem: "A work-group needs more registers or local memory than a compute unit \
                          has.",
                fix: "Use a smaller local size, at most the kernel's CL_KERNEL_WORK_GROUP_SIZE. \
                      Keep CL_KERNEL_LOCAL_MEM_SIZE within CL_DEVICE_LOCAL_MEM_SIZE, and avoid \
                      large private arrays.",
            },
            Cause {
                calls: &[WAIT_ON_QUEUE, Named("clWaitForEvents")],
                problem: "An earlier kernel ran so long that a watchdog reset the GPU. On Windows \
                          the limit is two seconds by default.",
                fix: "Split the work into shorter launches, and look for a loop that never ends \
                      or a barrier that only some work-items reach.",
            },
            Cause {
                calls: &[LAUNCH],
                problem: "The kernel has more images, samplers or constant data than the device \
                          allows.",
                fix: "Compare with CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, \
                      CL_DEVICE_MAX_SAMPLERS and CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE. Pass large \
                      tables as `global const`.",
            },
            Cause {
                calls: &[USE_DEVICE],
                problem: "The device's memory or the driver's handles are used up, by other \
                          processes or by objects that are never released.",
                fix: "Release each object, including the event that an enqueue call returns. \
                      `clscope run` lists leaks.",
            },
            Cause {
                calls: &[USE_DEVICE],
                problem: "The context was lost in an earlier fault, reset or suspend, and now \
                          every call fails.",
                fix: "Find the first call that failed, and look in the system log for a GPU reset.",
            },
        ],
    },
    Explanation {
        name: "CL_OUT_OF_HOST_MEMORY",
        meaning: "The driver could not get something that it needs on the host. Some drivers also \
                  use this code when they fail to start.",
        causes: &[
            Cause {
                calls: &[CREATE_QUEUE, CREATE_CONTEXT, Named("clGetDeviceIDs clGetPlatformIDs")],
                problem: "The driver could not set up the device, however much memory is free: \
                          its parts differ in version, the GPU is not supported, or a device file \
                          is closed to this user.",
                fix: "Run `clscope doctor`, and look in the system log.",
            },
            Cause {
                calls: &[USE_HOST],
                problem: "Objects leak. Most often they are events: an enqueue call creates one \
                          whenever `event` is not NULL.",
                fix: "Release each event, or pass NULL. `clscope run` lists leaks.",
            },
            Cause {
                calls: &[TAKING_WAIT_LIST],
                problem: "Commands are enqueued faster than the device runs them, and pile up.",
                fix: "Call clFinish, or wait for an event, every few hundred commands.",
            },
            Cause {
                calls: &[USE_HOST],
                problem: "The process has met a limit: a container's memory, `ulimit -v`, `ulimit \
                          -l` for pinned memory, or the address space of a 32-bit program.",
                fix: "Raise the limit or use less memory. GPU drivers reserve far more address \
                      space than they use.",
            },
        ],
    },
    Explanation {
        name: "CL_MEM_OBJECT_ALLOCATION_FAILURE",
        meaning: "The driver could not allocate the storage of a buffer or image. Many drivers \
                  allocate on first use, so this can come long after the object was created.",
        causes: &[
            Cause {
                calls: &[ALLOCATE],
                problem: "The buffers and images in use do not fit in the device's memory \
                          together.",
                fix: "Work in tiles or batches, and stay well under CL_DEVICE_GLOBAL_MEM_SIZE, \
                      which is the total and not what is free.",
            },
            Cause {
                calls: &[ALLOCATE],
                problem: "Memory objects are created in a loop and not released, or wait for a \
                          garbage collector.",
                fix: "Reuse them, or release each when done. `clscope run` lists leaks.",
            },
            Cause {
                calls: &[ALLOCATE],
                problem: "Other processes or the desktop hold the memory, or no free piece is \
                          large enough.",
                fix: "Close other GPU programs. Allocate the large objects first, or split them.",
            },
        ],
    },
    Explanation {
        name: "CL_MAP_FAILURE",
        meaning: "The driver could not map the region into the host's address space.",
        causes: &[Cause {
            calls: &[Named("clEnqueueMapBuffer clEnqueueMapImage")],
            problem: "The region is too large for the memory that can be pinned, or earlier \
                      mappings were never undone.",
            fix: "Map less at a time, and pair each mapping with clEnqueueUnmapMemObject. An \
                  object made with CL_MEM_ALLOC_HOST_PTR or CL_MEM_USE_HOST_PTR cannot fail in \
                  this way.",
        }],
    },
    // NVIDIA returns this code, but neither documents it nor has registered a name for it.
    Explanation {
        name: "-9999",
        meaning: "NVIDIA's undocumented code for a failure on the GPU, most often an illegal read \
                  or write in a kernel. The call that returns it is seldom the one at fault.",
        causes: &[
            Cause {
                calls: &[Any],
                problem: "An earlier kernel read or wrote outside a buffer, or outside a local or \
                          private array. A global size that was rounded up, with no bounds check \
                          in the kernel, is typical.",
                fix: FIND_THE_KERNEL,
            },
            Cause {
                calls: &[Any],
                problem: "An earlier kernel made a misaligned access, such as through a `float *` \
                          cast to `float4 *`.",
                fix: "Use `vload4` and `vstore4`, which need only the alignment of one element.",
            },
            Cause {
                calls: &[Any],
                problem: "The GPU or its driver failed for another reason: a watchdog's time \
                          limit, a suspend, or unstable hardware.",
                fix: "Look for `Xid` messages in the kernel log, and give clCreateContext a \
                      callback to get the driver's own text.",
            },
        ],
    },
];
