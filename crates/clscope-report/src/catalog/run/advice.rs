//! What `--profile` says to change.

use crate::catalog::entry::entries;

entries! {
    Note "repeated-build" {
        summary: "A process builds the same code with the same options for the same devices, again \
            and again.",
        details: "A driver's cache makes that cheaper, but seldom cheap.",
        fix: "Build it once, and keep the context, the program and its kernels.",
        needs: "--profile",
        host: "
            cl_program program = NULL;
            for (int frame = 0; frame < 8; frame++) {
          +     if (program == NULL) {
                    program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
                    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
          +     }
                clEnqueueTask(queue, kernel, 0, NULL, NULL);
            }",
    }
    Note "frequent-waits" {
        summary: "The host waits after each small launch, so the device runs dry every time.",
        details: "A blocking transfer of a few values is such a wait too.",
        fix: "Wait once, after the last launch. A queue in order keeps launches in order by itself.",
        needs: "--profile",
        host: "
            size_t global = 256;
            for (int step = 0; step < 3000; step++) {
                clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);
          -     clFinish(queue);
            }
          + clFinish(queue);",
    }
    Note "small-transfers" {
        summary: "Many small transfers follow one another, and each costs about as much as one of \
            some kilobytes.",
        fix: "Gather the pieces and move them in one transfer, or map the buffer once.",
        needs: "--profile",
        host: "
            for (int frame = 0; frame < 30; frame++) {
          -     for (size_t i = 0; i < 256; i++)
          -         clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 4 * i, 4, &data[i], 0, NULL, NULL);
          +     clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 1024, data, 0, NULL, NULL);
                clEnqueueTask(queue, kernel, 0, NULL, NULL);
            }",
    }
    Note "repeated-allocation" {
        summary: "Memory is made and released in a loop, where the same could serve each time.",
        details: "Most drivers also spend time at the memory's first use, which the note leaves out.",
        fix: "Allocate before the loop, or keep a pool of released memory by size.",
        needs: "--profile",
        host: "
            size_t size = 64 << 20;
          + cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &status);
            for (int frame = 0; frame < 16; frame++) {
          -     cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &status);
                clEnqueueFillBuffer(queue, scratch, data, 64, 0, size, 0, NULL, NULL);
                clFinish(queue);
          -     clReleaseMemObject(scratch);
            }",
    }
    Note "repeated-upload" {
        summary: "The same bytes are uploaded again, although nothing has changed them on the device.",
        fix: "Upload once and keep the memory, and upload again only what has changed.",
        needs: "--profile",
        host: "
            size_t size = 16 << 20;
            float *weights = calloc(size, 1);
            cl_mem table = clCreateBuffer(context, CL_MEM_READ_ONLY, size, NULL, &status);
          + clEnqueueWriteBuffer(queue, table, CL_TRUE, 0, size, weights, 0, NULL, NULL);
            for (int frame = 0; frame < 20; frame++) {
          -     clEnqueueWriteBuffer(queue, table, CL_TRUE, 0, size, weights, 0, NULL, NULL);
                clEnqueueTask(queue, kernel, 0, NULL, NULL);
            }",
    }
    Note "poor-local-size" {
        summary: "A kernel's work-groups fill no more than half of the lanes that they take up.",
        details: "The driver has no better choice where the global size has no fitting divisor, as a \
            prime has none.",
        fix: "Make the local size a multiple of CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE. Round \
            the global size up to a multiple of that, and check bounds in the kernel.",
        needs: "--profile",
        kernel: "
            kernel void ramp(global int *v) { v[get_global_id(0)] = get_global_id(0); }",
        host: "
          - size_t global = 1 << 20, local = 1;
          + size_t global = 1 << 20, local = 256;
            cl_mem large = clCreateBuffer(context, CL_MEM_READ_WRITE, 4 * global, NULL, &status);
            clSetKernelArg(kernel, 0, sizeof large, &large);
            for (int step = 0; step < 100; step++)
                clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);",
    }
    Note "idle-device" {
        summary: "The host and the device take turns, where they could work side by side.",
        details: "clscope cannot tell whether the host's code needs the last result. The profile's \
            table has a device's other gaps.",
        fix: "Enqueue and flush the next piece of work before the host's own, and wait for it after.",
        needs: "--profile",
        kernel: "
            kernel void simulate(global float *v) {
                for (int i = 0; i < 10000000; i++) v[0] = v[0] * v[0] + 0.1f;
            }",
        host: "
            clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
            for (int frame = 0; frame < 10; frame++) {
                clEnqueueTask(queue, kernel, 0, NULL, NULL);
          -     clFinish(queue);
          +     clFlush(queue);
                usleep(30000); // Stands for the host's own work.
          +     clFinish(queue);
            }",
    }
}
