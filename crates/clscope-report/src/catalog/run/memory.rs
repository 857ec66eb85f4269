//! Making buffers, sub-buffers, pipes and shared virtual memory.

use crate::catalog::entry::entries;

entries! {
    Error "conflicting-flags" {
        summary: "Two flags of a memory object or of a mapping exclude each other.",
        fix: "Keep one of the two.",
        host: "
          - clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 1024, NULL, &status);
          + clCreateBuffer(context, CL_MEM_READ_WRITE, 1024, NULL, &status);",
    }
    Error "host-pointer-flags" {
        summary: "There is a `host_ptr` without a flag that uses it, or such a flag without one.",
        fix: "Give the data together with CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, or neither.",
        host: "
          - cl_mem_flags flags = CL_MEM_READ_ONLY;
          + cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
            clCreateBuffer(context, flags, 1024, data, &status);",
    }
    Error "flags-beyond-parent" {
        summary: "A sub-buffer or an image asks for more than the memory object under it allows.",
        fix: "Pass 0 for the flags, to inherit them.",
        host: "
            cl_mem whole = clCreateBuffer(context, CL_MEM_READ_ONLY, 1024, NULL, &status);
            cl_buffer_region part = {0, 512};
          - cl_mem_flags flags = CL_MEM_READ_WRITE;
          + cl_mem_flags flags = 0;
            clCreateSubBuffer(whole, flags, CL_BUFFER_CREATE_TYPE_REGION, &part, &status);",
    }
    Error "empty-buffer" {
        summary: "A buffer, a sub-buffer or a block of SVM is asked for with a size of 0.",
        fix: "Ask for at least one byte. A kernel also takes NULL for a buffer.",
        host: "
            size_t size = 0;
            cl_mem list = NULL;
          - list = clCreateBuffer(context, CL_MEM_READ_ONLY, size, NULL, &status);
          + if (size > 0) list = clCreateBuffer(context, CL_MEM_READ_ONLY, size, NULL, &status);
            clSetKernelArg(kernel, 0, sizeof list, &list);",
    }
    Error "allocation-too-large" {
        summary: "One allocation is larger than CL_DEVICE_MAX_MEM_ALLOC_SIZE.",
        details: "That limit is often a quarter of the device's memory.",
        fix: "Check the arithmetic for a negative or overflowed size, or split the data.",
        host: "
            int first = 16, last = 272;
          - clCreateBuffer(context, 0, (first - last) * sizeof(float), NULL, &status);
          + clCreateBuffer(context, 0, (last - first) * sizeof(float), NULL, &status);",
    }
    Error "out-of-memory" {
        summary: "The device cannot hold all of the program's memory objects.",
        details: "Drivers put an allocation off until its first use, so a launch or a transfer may \
            be the call that fails.",
        fix: "Release what is no longer needed, or work in smaller pieces.",
        example_flags: "--set global-mem-size=256MiB",
        host: "
            for (int frame = 0; frame < 8; frame++) {
                cl_mem pixels = clCreateBuffer(context, 0, 64 << 20, NULL, &status);
          +     clReleaseMemObject(pixels);
            }",
    }
    Error "nested-sub-buffer" {
        summary: "A sub-buffer is cut from another sub-buffer.",
        fix: "Cut it from the buffer itself, with the two origins added.",
        host: "
            cl_buffer_region half = {0, 512}, quarter = {0, 256};
            cl_buffer_create_type type = CL_BUFFER_CREATE_TYPE_REGION;
            cl_mem first = clCreateSubBuffer(buffer, 0, type, &half, &status);
          - clCreateSubBuffer(first, 0, type, &quarter, &status);
          + clCreateSubBuffer(buffer, 0, type, &quarter, &status);",
    }
    Error "misaligned-sub-buffer" {
        summary: "A sub-buffer's origin is not aligned as the device needs.",
        fix: "Start it at a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits, and give \
            the kernel the remainder as an offset.",
        host: "
          - cl_buffer_region part = {100, 256};
          + cl_uint bits;
          + clGetDeviceInfo(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof bits, &bits, NULL);
          + size_t remainder = 100 % (bits / 8);
          + cl_buffer_region part = {100 - remainder, 256 + remainder};
            clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, &status);",
    }
    Error "pipe-size" {
        summary: "A pipe has no packets, or packets of a size that the device does not take.",
        fix: "Ask for at least one packet, of at most CL_DEVICE_PIPE_MAX_PACKET_SIZE bytes.",
        host: "
          - clCreatePipe(context, 0, 1 << 20, sizeof(float), NULL, &status);
          + clCreatePipe(context, 0, sizeof(float), 1 << 20, NULL, &status);",
    }
    Error "svm-alignment" {
        summary: "The alignment of a block of SVM is not a power of two.",
        fix: "Pass 0 for the default.",
        host: "
          - clSVMAlloc(context, CL_MEM_READ_WRITE, 1200, 3 * sizeof(float));
          + clSVMAlloc(context, CL_MEM_READ_WRITE, 1200, 0);",
    }
}
