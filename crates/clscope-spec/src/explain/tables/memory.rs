//! Errors about buffers, pipes and memory objects in general.

use super::groups::{
    ALLOCATE_USM, CREATE_MEMORY, HAND_OVER_EXTERNAL, HAND_OVER_MEDIA, LAUNCH, TRANSFER_BUFFER,
    TRANSFER_IMAGE, USE_MEMORY,
};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_INVALID_MEM_OBJECT",
        meaning: "A memory object's handle is not valid, or the object is of the wrong kind.",
        causes: &[
            Cause {
                calls: &[Named("clSetKernelArg"), USE_MEMORY],
                problem: "Creating the buffer or image failed unnoticed, so the handle is NULL. A \
                          size of 0 is a common reason.",
                fix: "Check `errcode_ret` where the object is created.",
            },
            Cause {
                calls: &[Named("clSetKernelArg"), USE_MEMORY],
                problem: "The object has been released, perhaps by a wrapper that went out of \
                          scope. Setting it as a kernel's argument does not keep it alive.",
                fix: "Keep a reference until the last command that uses it is enqueued. `clscope \
                      run` shows where it was released.",
            },
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "`arg_value` is not the address of a `cl_mem`: it is the handle itself, \
                          a host array, or a scalar meant for another index.",
                fix: "Pass `sizeof(cl_mem)` and `&buffer`, and check the index. Pointers from \
                      clSVMAlloc need clSetKernelArgSVMPointer.",
            },
            Cause {
                calls: &[
                    Named("clSetKernelArg"),
                    TRANSFER_BUFFER,
                    TRANSFER_IMAGE,
                    Named(
                        "clGetImageInfo clGetPipeInfo clEnqueueUnmapMemObject \
                         clEnqueueNativeKernel clEnqueueGenerateMipmapIMG",
                    ),
                ],
                problem: "The object is of another kind than is needed: a buffer for an image, an \
                          image for a buffer, or the wrong type of image.",
                fix: "Check the order of the arguments, and the object's CL_MEM_TYPE.",
            },
            Cause {
                calls: &[Named("clCreateSubBuffer")],
                problem: "The parent is itself a sub-buffer.",
                fix: "Add the two offsets, and create it from the original buffer.",
            },
            Cause {
                calls: &[Named("clEnqueueCopyImageToBuffer clEnqueueCopyBufferToImage")],
                problem: "The image is a 1D buffer image made from this very buffer.",
                fix: "Leave the copy out: the two share their storage.",
            },
            Cause {
                calls: &[HAND_OVER_MEDIA, HAND_OVER_EXTERNAL],
                problem: "An object in the list was not created from a resource of this API.",
                fix: "List only the shared objects. Ordinary buffers and images need no acquiring.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_BUFFER_SIZE",
        meaning: "The size is 0, or more than the device allows in one allocation.",
        causes: &[
            Cause {
                calls: &[Named("clCreateBuffer"), ALLOCATE_USM],
                problem: "The size exceeds CL_DEVICE_MAX_MEM_ALLOC_SIZE, which can be as little \
                          as a quarter of the device's memory.",
                fix: "Split the data over several buffers. `clscope get max-mem-alloc-size` shows \
                      the limit.",
            },
            Cause {
                calls: &[Named("clCreateBuffer clCreateSubBuffer clImportMemoryARM"), ALLOCATE_USM],
                problem: "The size is 0, as for an empty array.",
                fix: "Skip the work, or allocate one element. A kernel accepts NULL for a buffer \
                      that it does not touch.",
            },
            Cause {
                calls: &[Named("clCreateBuffer"), ALLOCATE_USM],
                problem: "The size was computed in `int`, overflowed, and became huge as a \
                          `size_t`.",
                fix: "Cast before multiplying: `(size_t)width * height * sizeof(float)`.",
            },
            Cause {
                calls: &[Named("clCreateBuffer clImportMemoryARM")],
                problem: "The size exceeds that of the SVM allocation or imported memory behind \
                          the buffer.",
                fix: "Pass at most that allocation's size. With an AHardwareBuffer among the \
                      properties, pass 0.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_HOST_PTR",
        meaning: "The host pointer and the flags disagree.",
        causes: &[
            Cause {
                calls: &[CREATE_MEMORY],
                problem: "`host_ptr` is given, but neither CL_MEM_COPY_HOST_PTR nor \
                          CL_MEM_USE_HOST_PTR is set. CL_MEM_ALLOC_HOST_PTR alone takes no \
                          pointer.",
                fix: "Add CL_MEM_COPY_HOST_PTR to start with that data, or pass NULL.",
            },
            Cause {
                calls: &[CREATE_MEMORY],
                problem: "One of those flags is set, but `host_ptr` is NULL: a failed `malloc`, \
                          or `data()` of an empty vector.",
                fix: "Pass the data, or drop the flag.",
            },
            Cause {
                calls: &[Named("clCreateBufferWithProperties clCreateImageWithProperties")],
                problem: "A host pointer is given together with an external memory handle.",
                fix: "Pass NULL: the handle supplies the storage.",
            },
        ],
    },
    Explanation {
        name: "CL_MEM_COPY_OVERLAP",
        meaning: "The source and the destination of a copy overlap.",
        causes: &[
            Cause {
                calls: &[Named(
                    "clEnqueueCopyBuffer clEnqueueCopyBufferRect clEnqueueCopyImage \
                     clEnqueueSVMMemcpy clEnqueueMemcpyINTEL",
                )],
                problem: "Data is moved within one allocation, or copied onto itself. OpenCL has \
                          nothing like `memmove`.",
                fix: "Copy through a temporary object, and skip a copy whose two ends are the \
                      same.",
            },
            Cause {
                calls: &[Named("clEnqueueCopyBuffer clEnqueueCopyBufferRect")],
                problem: "The two buffers are sub-buffers that cover the same part of one parent.",
                fix: "Compare their CL_MEM_OFFSET and CL_MEM_SIZE, and make the regions disjoint.",
            },
        ],
    },
    Explanation {
        name: "CL_MISALIGNED_SUB_BUFFER_OFFSET",
        meaning: "A sub-buffer starts at an offset that is not aligned as the device needs.",
        causes: &[
            Cause {
                calls: &[Named("clCreateSubBuffer")],
                problem: "`origin` is not a multiple of the device's alignment, which is often \
                          128 bytes or more.",
                fix: "Round it to a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN / 8: that property \
                      is in bits. Or pass the whole buffer and an offset to the kernel.",
            },
            Cause {
                calls: &[
                    LAUNCH,
                    TRANSFER_BUFFER,
                    Named(
                        "clEnqueueCopyImageToBuffer clEnqueueCopyBufferToImage \
                         clGetKernelSuggestedLocalWorkSize",
                    ),
                ],
                problem: "The sub-buffer's offset suits another device of the context, but not \
                          this queue's.",
                fix: "Align it to the largest CL_DEVICE_MEM_BASE_ADDR_ALIGN (in bits) of all the \
                      context's devices.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_PIPE_SIZE",
        meaning: "The pipe's packet size or number of packets is out of range.",
        causes: &[Cause {
            calls: &[Named("clCreatePipe")],
            problem: "One of the two is 0, or a packet is larger than \
                      CL_DEVICE_PIPE_MAX_PACKET_SIZE.",
            fix: "Give the size of one packet in bytes, then the number of packets. Send an index \
                  in place of a large structure.",
        }],
    },
];
