//! Handles that are dead, foreign or of another kind, and leaks.

use crate::catalog::entry::entries;

entries! {
    Error "null-handle" {
        summary: "A handle is NULL, most often because the call that should have made it failed.",
        fix: "Check the result of that call, which the finding names, and mend it first.",
        host: "
            cl_event written = NULL;
          - clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1024, data, 0, NULL, NULL);
          + clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1024, data, 0, NULL, &written);
            clWaitForEvents(1, &written);",
    }
    Error "released-handle" {
        summary: "An object is used after the program has released it.",
        details: "If it is certainly dead, clscope refuses the call, which might crash. If \
            something may keep it alive, the call goes ahead with a warning.",
        fix: "Release it after its last use. A kernel holds no reference to its arguments.",
        host: "
            size_t global = 256;
          - clReleaseMemObject(buffer);
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);
          + clReleaseMemObject(buffer);",
    }
    Error "released-twice" {
        summary: "An object is released more often than it was made and retained.",
        fix: "Release it once for the call that made it, and once for each retain.",
        host: "
            cl_mem shared = buffer;
          + clRetainMemObject(shared);
            clReleaseMemObject(buffer);
            clReleaseMemObject(shared);",
    }
    Error "wrong-handle" {
        summary: "A handle is an object of another kind than the function takes.",
        fix: "Pass the right object, or use the function that is for this one.",
        host: "
          - clSetKernelArg(kernel, 0, sizeof image, &image);
          + clSetKernelArg(kernel, 0, sizeof buffer, &buffer);",
    }
    Error "invalid-handle" {
        summary: "A handle is no driver's object at all.",
        fix: "Pass the handle itself and not its address, and check that the variable has been set.",
        host: "
          - clRetainMemObject((cl_mem)&buffer);
          + clRetainMemObject(buffer);",
    }
    Error "host-pointer" {
        summary: "A pointer to host memory, or to SVM, stands where a memory object belongs.",
        fix: "Put the data in a buffer and pass that. For SVM use the calls with SVM in their names.",
        host: "
          - float *values = data;
          + cl_mem values = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 1024, data, &status);
            clSetKernelArg(kernel, 0, sizeof values, &values);",
    }
    Warning "unknown-handle" {
        summary: "A handle looks like a driver's object, but no call that was seen has given it.",
        details: "The call goes ahead. It is harmless if the object comes from a library that \
            reaches the driver without the loader.",
        fix: "Check where the handle comes from.",
    }
    Warning "leak" {
        summary: "The process still held objects or SVM when it exited.",
        details: "The finding stands at the line that made them, with their count and size. An \
            event that a command returns must be released too.",
        fix: "Release each one.",
        host: "
            cl_event done;
            clEnqueueMarkerWithWaitList(queue, 0, NULL, &done);
            clWaitForEvents(1, &done);
          + clReleaseEvent(done);",
    }
}
