//! What a program makes of the failures that `--fail` injects.

use crate::catalog::entry::entries;

entries! {
    Warning "injected-failure" {
        summary: "A rule of `--fail` has made this call fail. The driver did not get it.",
        details: "It is no fault of the program's. What follows shows how the program copes.",
        needs: "--fail",
    }
    Error "failure-ignored" {
        summary: "A later call proves that the program relies on one that has failed.",
        fix: "Check the result of the failed call, where the finding stands.",
        needs: "--fail",
        example_flags: "--fail clEnqueueWriteBuffer:-5",
        host: "
            size_t global = 256;
            status = clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 1024, data, 0, NULL, NULL);
          + if (status != CL_SUCCESS) return 1;
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);",
    }
    Error "crashed-after-failure" {
        summary: "The program has crashed, and this was its latest injected failure.",
        fix: "Check the result of the failed call, and what the program does about it.",
        needs: "--fail",
        example_flags: "--fail clEnqueueMapBuffer:-12",
        host: "
            float *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 1024,
                                               0, NULL, NULL, &status);
          + if (status != CL_SUCCESS) return 1;
            mapped[0] = 1;",
    }
    Error "hung-after-failure" {
        summary: "The program was still running long after an injected failure.",
        details: "It may wait for a user event that only the path without errors sets.",
        fix: "Repeat that run with its rule for `--fail`, to see what it waits for.",
        needs: "--sweep",
    }
    Warning "leaked-after-failure" {
        summary: "The program notices an injected failure, and does not release all that it holds.",
        fix: "Release on the error's path what was made before the failed call.",
        needs: "--sweep",
    }
    Warning "vanished-after-failure" {
        summary: "A child process has ended without its exit handlers, after an injected failure.",
        details: "Only its parent knows whether it crashed, or called `_exit` or `exec`.",
        fix: "Run that program directly under clscope, to see how it ends.",
        needs: "--fail",
    }
    Warning "carried-on" {
        summary: "The program has exited with 0 after an injected failure.",
        details: "One run cannot tell whether it recovered or did not notice. `--sweep` can.",
        fix: "Unless it has recovered, check the call's result.",
        needs: "--fail",
        example_flags: "--fail clEnqueueReadBuffer:-5",
        host: r#"
            status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1024, data, 0, NULL, NULL);
          + if (status != CL_SUCCESS) return 1;
            printf("%f\n", data[0]);"#,
    }
    Warning "rule-not-fired" {
        summary: "A rule of `--fail` has failed no call, so it has tested nothing.",
        details: "The function was not called, not so often, or not from that place.",
        fix: "See with `--log` which calls the program makes.",
        needs: "--fail",
    }
}
