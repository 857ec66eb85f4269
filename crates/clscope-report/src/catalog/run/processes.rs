//! Processes that end badly, or whose calls go unseen.

use crate::catalog::entry::entries;

entries! {
    Error "crashed" {
        summary: "A process has crashed.",
        details: "The finding names the call in progress and the kernels that may have been running. \
            On a CPU device a kernel's bad access crashes the program.",
        fix: "If a kernel may be at fault, run with `--sanitize`, which names its line.",
        host: "
            size_t global = 256;
          - clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL);
          + clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);
            clFinish(queue);",
    }
    Warning "killed" {
        summary: "A process was ended by a signal or at `--time-limit`, or has vanished.",
        details: "The finding names each thread's call in progress, and what that was waiting for.",
    }
    Error "exited-in-call" {
        summary: "A driver or a callback has called `exit` during an OpenCL call.",
        fix: "Look at what the driver printed last. A callback should record an error, and return.",
    }
    Warning "not-attached" {
        summary: "No OpenCL call was seen: the program made none, or it got past clscope.",
        details: "Static, setuid and 32-bit programs cannot be reached, nor can one that starts \
            without LD_PRELOAD, as after `sudo` or in a container.",
        fix: "Check that the program was asked to use OpenCL, and run clscope next to it.",
    }
    Warning "not-captured" {
        summary: "`--capture` has not saved a launch or its source, or has stopped.",
        details: "The finding says why: a pipe, a command buffer, a binary whose source is not known, \
            the size limit or a full disk. All other launches can be replayed.",
    }
    Note "not-checked" {
        summary: "One of the default checks has stopped for a process or a context.",
        details: "The finding names the check and the cause, such as a semaphore or an extension \
            function that clscope does not know. A mistake of that kind may then be missed.",
    }
    Warning "not-followed" {
        summary: "The rest of a process's OpenCL calls go unseen.",
        details: "It cannot reach clscope, as under a seccomp filter, or it has outlived the program.",
        fix: "Have the program wait for its children, or run that process under clscope itself.",
    }
}
