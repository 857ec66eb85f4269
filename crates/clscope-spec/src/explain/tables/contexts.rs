//! Errors about contexts, queues and lists of properties.

use super::FIND_THE_KERNEL;
use super::groups::{
    CREATE_CONTEXT, CREATE_QUEUE, HAND_OVER_MEDIA, RECORD_COMMAND, TAKE_PROPERTIES, TAKING_CONTEXT,
    TAKING_QUEUE, TAKING_WAIT_LIST, TRANSFER_BUFFER, TRANSFER_IMAGE, WAIT_ON_QUEUE,
};
use crate::explain::calls::Calls::{Except, Named};
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_INVALID_CONTEXT",
        meaning: "The context handle is not valid, or the call mixes objects of different \
                  contexts.",
        causes: &[
            Cause {
                calls: &[TAKING_CONTEXT],
                problem: "Creating the context failed unnoticed, or it has been released.",
                fix: "Check `errcode_ret` of clCreateContext. Retain the context for each wrapper \
                      object that will release it.",
            },
            Cause {
                calls: &[
                    Named("clEnqueueNDRangeKernel clSetKernelArg"),
                    TRANSFER_BUFFER,
                    TRANSFER_IMAGE,
                    Named(
                        "clEnqueueUnmapMemObject clEnqueueMigrateMemObjects clEnqueueTask \
                         clCompileProgram clLinkProgram clGetKernelSuggestedLocalWorkSize \
                         clEnqueueWaitSemaphoresKHR clEnqueueSignalSemaphoresKHR \
                         clCreateCommandBufferKHR clEnqueueCommandBufferKHR \
                         clRemapCommandBufferKHR clEnqueueGenerateMipmapIMG \
                         clSetContentSizeBufferPoCL clEnqueueReadHostPipeINTEL \
                         clEnqueueWriteHostPipeINTEL",
                    ),
                    RECORD_COMMAND,
                ],
                problem: "The objects in the call come from different contexts. Two contexts on \
                          one device share nothing, and libraries and C++ wrappers often make a \
                          default context of their own.",
                fix: "Create them all from one context, and hand it to the libraries. Compare \
                      CL_QUEUE_CONTEXT, CL_KERNEL_CONTEXT and CL_MEM_CONTEXT to find the odd one.",
            },
            Cause {
                calls: &[
                    Named("clWaitForEvents clEnqueueWaitForEvents"),
                    Except(
                        &TAKING_WAIT_LIST,
                        &Named(
                            "clEnqueueSVMFree clEnqueueAcquireEGLObjectsKHR \
                             clEnqueueReleaseEGLObjectsKHR clEnqueueAcquireExternalMemObjectsKHR \
                             clEnqueueReleaseExternalMemObjectsKHR",
                        ),
                    ),
                ],
                problem: "An event to wait for comes from another context.",
                fix: "Wait for it on the host in a call of its own, or bridge the contexts with a \
                      user event.",
            },
            Cause {
                calls: &[Named(
                    "clCreateFromGLTexture clCreateFromGLBuffer clCreateFromGLRenderbuffer \
                     clEnqueueAcquireGLObjects clEnqueueReleaseGLObjects \
                     clCreateEventFromGLsyncKHR clCreateEventFromEGLSyncKHR",
                )],
                problem: "The context was not created for sharing with OpenGL.",
                fix: "Make the GL context first, then pass it and its display to clCreateContext, \
                      as CL_GL_CONTEXT_KHR and CL_GLX_DISPLAY_KHR or their like.",
            },
            Cause {
                calls: &[HAND_OVER_MEDIA],
                problem: "The queue's context was not created for sharing with this Direct3D \
                          device or VA display.",
                fix: "Name it in the properties given to clCreateContext.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_QUEUE_PROPERTIES",
        meaning: "The queue's properties are well formed, but this device does not support them.",
        causes: &[
            Cause {
                calls: &[CREATE_QUEUE, Named("clSetCommandQueueProperty")],
                problem: "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE is set, and the device runs \
                          commands only in order.",
                fix: "Drop the flag unless CL_DEVICE_QUEUE_ON_HOST_PROPERTIES has it. Code that \
                      is right out of order is right in order too.",
            },
            Cause {
                calls: &[Named("clCreateCommandQueueWithProperties")],
                problem: "CL_QUEUE_ON_DEVICE is set on a device without device-side enqueue, or \
                          together with a priority or throttle hint.",
                fix: "Check CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES first, and give hints only to \
                      host queues.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_COMMAND_QUEUE",
        meaning: "The queue handle is not valid, or the queue can no longer be used.",
        causes: &[
            Cause {
                calls: &[WAIT_ON_QUEUE],
                problem: "If the queue worked before: an earlier kernel accessed memory out of \
                          bounds or ran too long, and the driver gave up the queue. NVIDIA's \
                          driver reports a fault in this way.",
                fix: FIND_THE_KERNEL,
            },
            Cause {
                calls: &[
                    TAKING_QUEUE,
                    Named(
                        "clCreateCommandBufferKHR clEnqueueCommandBufferKHR \
                         clRemapCommandBufferKHR",
                    ),
                ],
                problem: "Creating the queue failed unnoticed, or it has been released.",
                fix: "Check `errcode_ret` where it is created. Retain the queue for each wrapper \
                      object that will release it.",
            },
            Cause {
                calls: &[Named(
                    "clEnqueueNDRangeKernel clFinish clFlush clGetCommandQueueInfo \
                     clSetDefaultDeviceCommandQueue",
                )],
                problem: "A device-side queue is used where a host queue is needed, or the \
                          reverse.",
                fix: "Keep queues made with CL_QUEUE_ON_DEVICE for kernels to enqueue to. Only \
                      they have a CL_QUEUE_SIZE.",
            },
            Cause {
                calls: &[RECORD_COMMAND],
                problem: "`command_queue` is given without cl_khr_command_buffer_multi_device, or \
                          is not one of the command buffer's queues.",
                fix: "Pass NULL when the command buffer has one queue, and one of its queues \
                      otherwise.",
            },
            Cause {
                calls: &[Named(
                    "clEnqueueAcquireExternalMemObjectsKHR clEnqueueReleaseExternalMemObjectsKHR \
                     clEnqueueWaitSemaphoresKHR clEnqueueSignalSemaphoresKHR",
                )],
                problem: "The queue's device is not one that the memory object or semaphore was \
                          created for.",
                fix: "Use a queue on a device from the list given at its creation.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_PROPERTY",
        meaning: "A list of properties has an unknown name, a bad value, or the same name twice.",
        causes: &[
            Cause {
                calls: &[TAKE_PROPERTIES],
                problem: "The list does not end with 0, or its elements have the wrong type, so \
                          the driver reads rubbish.",
                fix: "Write name, value, name, value, 0, in the element type that the call \
                      declares, with each name once.",
            },
            Cause {
                calls: &[TAKE_PROPERTIES, Named("clCreateCommandBufferKHR clSetPerfHintQCOM")],
                problem: "A property or its value needs an extension or capability that a device \
                          lacks, as CL_GL_CONTEXT_KHR needs cl_khr_gl_sharing.",
                fix: "Check `clscope get extensions`, and leave the property out where it is not \
                      supported.",
            },
            Cause {
                calls: &[CREATE_CONTEXT],
                problem: "CL_CONTEXT_INTEROP_USER_SYNC is given together with OpenGL sharing.",
                fix: "Leave it out: it applies to other graphics APIs.",
            },
            Cause {
                calls: &[Named(
                    "clCreateBufferWithProperties clCreateImageWithProperties \
                     clCreateSemaphoreWithPropertiesKHR",
                )],
                problem: "There are several external handles, a memory object has a device list \
                          but no handle, or a semaphore in a context of several devices has no \
                          device list.",
                fix: "Import one handle for each object, and name the device that will use it.",
            },
        ],
    },
];
