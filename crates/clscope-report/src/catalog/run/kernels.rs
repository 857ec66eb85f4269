//! Bugs inside kernels, and what kept a kernel from being checked.

use crate::catalog::entry::entries;

entries! {
    Error "out-of-bounds-read" {
        summary: "A kernel reads outside the object that its pointer came from.",
        details: "Under clscope the read gives zero, and the program goes on.",
        fix: "Check the index against the length, above all for neighbours at an edge.",
        needs: "--sanitize",
        kernel: "
            kernel void last_step(global float *v) {
                size_t i = get_global_id(0);
          -     if (i == 255) v[0] = v[i + 1] - v[i];
          +     if (i == 255) v[0] = v[i] - v[i - 1];
            }",
    }
    Error "out-of-bounds-write" {
        summary: "A kernel writes outside the object that its pointer came from.",
        fix: "Check the index against the length, above all where the global size is rounded up.",
        needs: "--sanitize or --guard",
        example_flags: "--sanitize",
        kernel: "
            kernel void clear(global float *v) {
                size_t i = get_global_id(0);
          -     v[i] = 0;
          +     if (i < 256) v[i] = 0;
            }",
        host: "
            size_t global = 320, local = 64;
            clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);",
    }
    Error "null-access" {
        summary: "A kernel reads or writes through NULL.",
        fix: "Test a pointer whose argument may be NULL.",
        needs: "--sanitize",
        kernel: "
            kernel void count(global int *total) {
          -     *total = 0;
          +     if (total) *total = 0;
            }",
        host: "
            clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL);
            clEnqueueTask(queue, kernel, 0, NULL, NULL);",
    }
    Error "misaligned-access" {
        summary: "A kernel uses an address that is no multiple of its type's alignment.",
        details: "A vector is aligned to its whole size. CPUs often let this pass, and GPUs fault.",
        fix: "Use `vloadn` and `vstoren`, which need only a scalar's alignment.",
        needs: "--sanitize",
        kernel: "
            kernel void clear_four(global float *v) {
          -     if (get_global_id(0) == 0) *(global float4 *)(v + 1) = 0;
          +     if (get_global_id(0) == 0) vstore4((float4)0, 0, v + 1);
            }",
    }
    Error "forbidden-access" {
        summary: "A kernel writes a CL_MEM_READ_ONLY buffer, or reads a CL_MEM_WRITE_ONLY one.",
        details: "Those flags say what kernels may do, and not what the host may.",
        fix: "Make the buffer with the flag that suits the kernel.",
        needs: "--sanitize",
        kernel: "
            kernel void answer(global int *out) { *out = 42; }",
        host: "
          - cl_mem out = clCreateBuffer(context, CL_MEM_READ_ONLY, 4, NULL, &status);
          + cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, 4, NULL, &status);
            clSetKernelArg(kernel, 0, sizeof out, &out);
            clEnqueueTask(queue, kernel, 0, NULL, NULL);",
    }
    Error "uninitialized-read" {
        summary: "A kernel or a transfer reads bytes that nothing has written.",
        details: "New buffers and local memory hold zeros only by chance. Kernels are checked only \
            under `--sanitize`.",
        fix: "Write or fill the memory first.",
        example_flags: "--sanitize",
        kernel: "
            kernel void count(global int *total) { *total += 1; }",
        host: "
            cl_mem total = clCreateBuffer(context, CL_MEM_READ_WRITE, 4, NULL, &status);
          + clEnqueueFillBuffer(queue, total, &(cl_int){0}, 4, 0, 4, 0, NULL, NULL);
            clSetKernelArg(kernel, 0, sizeof total, &total);
            clEnqueueTask(queue, kernel, 0, NULL, NULL);",
    }
    Error "data-race" {
        summary: "Two work-items touch the same bytes, one writes, and nothing orders them.",
        details: "It is found whichever runs first. Where all write the same value, it is a note.",
        fix: "Put a barrier between them within a group. Between groups use atomics, or two launches.",
        needs: "--sanitize",
        kernel: "
            kernel void reverse(global float *v) {
                local float tile[64];
                size_t own = get_local_id(0);
                tile[own] = v[get_global_id(0)];
          +     barrier(CLK_LOCAL_MEM_FENCE);
                v[get_global_id(0)] = tile[63 - own];
            }",
    }
    Error "barrier-divergence" {
        summary: "Only some work-items of a group reach a barrier, or an asynchronous copy.",
        details: "An early `return` is the usual cause. A real device may hang, or give wrong results.",
        fix: "Have all of a group reach each barrier, the same number of times.",
        needs: "--sanitize",
        kernel: "
            kernel void clear(global float *v) {
                size_t i = get_global_id(0);
          -     if (i >= 250) return;
          -     v[i] = 0;
          +     if (i < 250) v[i] = 0;
                barrier(CLK_GLOBAL_MEM_FENCE);
            }",
    }
    Error "unwaited-copy" {
        summary: "A kernel ends without waiting for an asynchronous copy.",
        fix: "Call `wait_group_events` with the copy's event.",
        needs: "--sanitize",
        kernel: "
            kernel void fetch(global const float *v) {
                local float tile[64];
                event_t copied = async_work_group_copy(tile, v, 64, 0);
          +     wait_group_events(1, &copied);
            }",
    }
    Error "wait-without-copy" {
        summary: "A kernel calls `wait_group_events`, and has started no asynchronous copy.",
        fix: "Wait only on the path that starts the copy.",
        needs: "--sanitize",
        kernel: "
            kernel void fetch(global const float *v) {
                local float tile[64];
                event_t copied = 0;
                if (get_group_id(0) > 0) {
                    copied = async_work_group_copy(tile, v, 64, 0);
          +         wait_group_events(1, &copied);
                }
          -     wait_group_events(1, &copied);
            }",
    }
    Warning "nan-stored" {
        summary: "A kernel stores a NaN or an infinity in global or local memory.",
        fix: "Follow the value back to a division by zero, or to a root or logarithm out of range.",
        needs: "--sanitize=nan",
        kernel: "
            kernel void weights(global float *v) {
                float distance = get_global_id(0);
          -     v[get_global_id(0)] = 1 / distance;
          +     v[get_global_id(0)] = 1 / fmax(distance, 1);
            }",
    }
    Warning "unused-dimension" {
        summary: "A kernel is launched over a dimension that it never asks about.",
        details: "Work-items that differ only in that dimension all do the same work.",
        fix: "Launch it over fewer dimensions, or use the id in that one.",
        needs: "--sanitize",
        kernel: "
            kernel void clear(global float *v) {
          -     v[get_global_id(0)] = 0;
          +     v[get_global_id(1) * 16 + get_global_id(0)] = 0;
            }",
        host: "
            size_t global[] = {16, 16};
            clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
            clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, NULL, 0, NULL, NULL);",
    }
    Warning "integers-as-reals" {
        summary: "A kernel computes with reals, and the host seems to have given it integers.",
        details: "OpenCL copies a buffer's bytes and converts nothing. Read as a `float`, a small \
            integer is a subnormal number, which is almost zero.",
        fix: "Convert the data on the host, or change the parameter's type.",
        needs: "--sanitize",
        kernel: "
            kernel void twice(global const float *in, global float *out) {
                out[get_global_id(0)] = 2 * in[get_global_id(0)];
            }",
        host: "
          - cl_int values[64];
          + cl_float values[64];
            size_t count = 64;
            for (size_t i = 0; i < count; i++) values[i] = i;
            cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
            clSetKernelArg(kernel, 0, sizeof in, &in);
            clSetKernelArg(kernel, 1, sizeof buffer, &buffer);
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);",
    }
    Note "not-sanitized" {
        summary: "A kernel was not checked, or only partly.",
        details: "The finding gives the reason, such as a program from SPIR-V or from a foreign \
            binary. It is a warning if `--kernel` and `--launches` have left no launch at all.",
        fix: "Give the program as OpenCL C source, and clear its cache of binaries once.",
        needs: "--sanitize",
    }
    Note "unguarded" {
        summary: "Some memory has no padding, so writes outside it go unseen.",
        details: "That is so for SVM, and for a buffer over the host's own memory.",
        fix: "Use `--sanitize`, which needs no padding, or an ordinary buffer.",
        needs: "--guard",
        host: "
          - cl_mem values = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 1024, data, &status);
          + cl_mem values = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 1024, data, &status);",
    }
}
