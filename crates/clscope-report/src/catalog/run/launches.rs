//! Setting a kernel's arguments, and launching it.

use crate::catalog::entry::entries;

entries! {
    Error "argument-index" {
        summary: "An argument's index is past the kernel's last parameter.",
        fix: "Count from 0.",
        host: "
            float gain = 2;
          - clSetKernelArg(kernel, 2, sizeof gain, &gain);
          + clSetKernelArg(kernel, 1, sizeof gain, &gain);",
    }
    Error "argument-size" {
        summary: "An argument has another size than its parameter.",
        details: "Some drivers let this pass, and the kernel gets a wrong value.",
        fix: "Give the host's variable the type that the kernel declares. For a buffer, pass the \
            size of the handle and not that of the data.",
        host: "
          - double gain = 2;
          + cl_float gain = 2;
            clSetKernelArg(kernel, 1, sizeof gain, &gain);",
    }
    Error "argument-kind" {
        summary: "An argument is of another kind than its parameter, such as data for a `local` \
            pointer.",
        fix: "Check the index. A `local` parameter takes a size, and NULL for its value.",
        kernel: "
            kernel void sort(local float *tile) { tile[get_local_id(0)] = 0; }",
        host: "
          - clSetKernelArg(kernel, 0, 256, data);
          + clSetKernelArg(kernel, 0, 256, NULL);",
    }
    Error "unset-argument" {
        summary: "A kernel is launched before all its arguments have been set.",
        fix: "Set each one. Two kernel objects of one name do not share their arguments.",
        kernel: "
            kernel void fill(global float *v, float value) { v[get_global_id(0)] = value; }",
        host: "
            size_t global = 256;
            clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
          + clSetKernelArg(kernel, 1, sizeof(float), &(float){1});
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);",
    }
    Error "parameter-size" {
        summary: "A kernel's arguments take more bytes than CL_DEVICE_MAX_PARAMETER_SIZE.",
        fix: "Pass the larger ones in a buffer.",
        needs: "--as or --set",
        example_flags: "--set max-parameter-size=256",
        kernel: "
            typedef struct { float at[128]; } Table;
          - kernel void look_up(global float *v, Table table) { v[0] = table.at[0]; }
          + kernel void look_up(global float *v, global Table *table) { v[0] = table->at[0]; }",
        host: "
            clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
          - clSetKernelArg(kernel, 1, 512, data);
          + cl_mem table = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 512, data, &status);
          + clSetKernelArg(kernel, 1, sizeof table, &table);
            clEnqueueTask(queue, kernel, 0, NULL, NULL);",
    }
    Error "too-many-arguments" {
        summary: "A kernel has more `constant`, image or sampler arguments than the device allows.",
        fix: "Join some of them, or split the kernel.",
        needs: "--as or --set",
        example_flags: "--set max-constant-args=1",
        kernel: "
          - kernel void blend(constant float *a, constant float *b) {}
          + kernel void blend(constant float *a, global const float *b) {}",
        host: "
            clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
            clSetKernelArg(kernel, 1, sizeof buffer, &buffer);
            clEnqueueTask(queue, kernel, 0, NULL, NULL);",
    }
    Error "constant-memory" {
        summary: "A `constant` argument is larger than CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE.",
        details: "That is 64 KiB on many GPUs.",
        fix: "Declare it `global const`.",
        example_flags: "--set max-constant-buffer-size=64KiB",
        kernel: "
          - kernel void look_up(constant float *table) {}
          + kernel void look_up(global const float *table) {}",
        host: "
            cl_mem table = clCreateBuffer(context, CL_MEM_READ_ONLY, 1 << 20, NULL, &status);
            clSetKernelArg(kernel, 0, sizeof table, &table);
            clEnqueueTask(queue, kernel, 0, NULL, NULL);",
    }
    Error "local-memory-too-large" {
        summary: "A work-group needs more local memory than CL_DEVICE_LOCAL_MEM_SIZE.",
        fix: "Make the `local` arrays and arguments smaller. Their size is for one group.",
        example_flags: "--set local-mem-size=16KiB",
        kernel: "
            kernel void sort(local float *tile) { tile[get_local_id(0)] = 0; }",
        host: "
            size_t global = 65536, local = 64;
          - clSetKernelArg(kernel, 0, global * sizeof(float), NULL);
          + clSetKernelArg(kernel, 0, local * sizeof(float), NULL);
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);",
    }
    Error "uneven-work-groups" {
        summary: "The global size is not a multiple of the local size.",
        details: "Only some devices allow that, and only in a program built as OpenCL C 2.0 or later.",
        fix: "Round the global size up, and check bounds in the kernel.",
        host: "
            size_t count = 250, local = 64;
          - size_t global = count;
          + size_t global = (count + local - 1) / local * local;
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);",
    }
    Error "work-group-too-large" {
        summary: "A work-group has more work-items than the device or the kernel allows.",
        details: "The limit is for the product of all dimensions. A kernel that needs many \
            registers has a lower one than the device.",
        fix: "Keep to CL_KERNEL_WORK_GROUP_SIZE, or pass NULL and let the driver choose.",
        host: "
          - size_t global[] = {256, 256}, local[] = {256, 256};
          + size_t global[] = {256, 256}, local[] = {64, 1};
            clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL);",
    }
    Error "work-item-size" {
        summary: "The local size in one dimension exceeds CL_DEVICE_MAX_WORK_ITEM_SIZES.",
        fix: "Use a smaller local size. It is the size of a group, and not the number of groups.",
        host: "
          - size_t global = 1 << 22, local = global / 64;
          + size_t global = 1 << 22, local = 64;
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);",
    }
    Error "required-work-group-size" {
        summary: "The local size is not the one that the kernel requires.",
        fix: "Pass that of its `reqd_work_group_size`. Some drivers refuse NULL in its place.",
        kernel: "
            kernel __attribute__((reqd_work_group_size(64, 1, 1))) void tiled(void) {}",
        host: "
          - size_t global = 256, local = 32;
          + size_t global = 256, local = 64;
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);",
    }
    Error "empty-work-group" {
        summary: "The local size is 0 in some dimension.",
        fix: "Use 1 for a dimension that has no groups, or NULL to let the driver choose.",
        host: "
          - size_t global[] = {256, 4}, local[] = {64, 0};
          + size_t global[] = {256, 4}, local[] = {64, 1};
            clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL);",
    }
    Error "work-dimensions" {
        summary: "The number of dimensions is 0, or more than the device has.",
        fix: "Pass 1, 2 or 3.",
        host: "
            size_t global[3] = {256, 1, 1};
          - clEnqueueNDRangeKernel(queue, kernel, 256, NULL, global, NULL, 0, NULL, NULL);
          + clEnqueueNDRangeKernel(queue, kernel, 1, NULL, global, NULL, 0, NULL, NULL);",
    }
    Error "empty-range" {
        summary: "The global size is 0, which devices before OpenCL 2.1 refuse.",
        fix: "Skip the launch when there is no work.",
        example_flags: "--set version=1.2 --set platform-version=1.2",
        host: "
            size_t global = 0;
          + if (global == 0) return 0;
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);",
    }
    Error "global-size-too-large" {
        summary: "The global size does not fit in the device's `size_t`.",
        details: "A device with 32-bit addresses can serve a 64-bit program.",
        fix: "Check the arithmetic and that the sizes are `size_t`, or split the work.",
        host: "
            size_t first = 16, last = 272;
          - size_t global = first - last;
          + size_t global = last - first;
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);",
    }
    Error "global-offset-too-large" {
        summary: "The global offset plus the global size does not fit in the device's `size_t`.",
        fix: "An offset cannot be negative: give the kernel such a one as an argument.",
        host: "
          - size_t offset = -1, global = 256;
          + size_t offset = 0, global = 256;
            clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &global, NULL, 0, NULL, NULL);",
    }
    Error "earlier-kernel" {
        summary: "A call has failed, probably because an earlier kernel faulted or ran too long.",
        details: "Drivers for GPUs report that from whichever call comes next. The finding lists \
            the kernels since the last wait.",
        fix: "Run with `--sanitize`, which names the kernel's line.",
    }
}
