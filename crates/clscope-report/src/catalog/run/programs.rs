//! Making and building programs, and making kernels from them.

use crate::catalog::entry::entries;

entries! {
    Error "no-source" {
        summary: "A program is made or compiled without any source.",
        fix: "Check that the file was read, and pass 1 as the count for one text.",
        host: "
          - clCreateProgramWithSource(context, 0, &source, NULL, &status);
          + clCreateProgramWithSource(context, 1, &source, NULL, &status);",
    }
    Error "build-failed" {
        summary: "The compiler or the linker has rejected a program.",
        fix: "Mend the first error in the log. `clscope build FILE` tries it on every device.",
        host: r#"
            const char *text = "kernel void clear(global float *v) { v[TILE] = 0; }";
            cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
          - clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
          + clBuildProgram(program, 0, NULL, "-DTILE=16", NULL, NULL);"#,
    }
    Note "build-warning" {
        summary: "A program has been built, and the compiler has warned of something in it.",
        details: "Few programs show the log of a build that succeeds. In `build` it is a warning.",
        fix: "Mend what it warns of. Another vendor's compiler may make it an error.",
        host: r#"
          - const char *text = "kernel void flip(global int *v) { if (*v = 1) *v = 0; }";
          + const char *text = "kernel void flip(global int *v) { if (*v == 1) *v = 0; }";
            cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
            clBuildProgram(program, 0, NULL, NULL, NULL, NULL);"#,
    }
    Error "build-options" {
        summary: "The compiler does not take a build's options.",
        fix: "Keep to the specification's options, and give a vendor's only to its own driver.",
        host: r#"
            cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
          - clBuildProgram(program, 0, NULL, "-cl-fast-math", NULL, NULL);
          + clBuildProgram(program, 0, NULL, "-cl-fast-relaxed-math", NULL, NULL);"#,
    }
    Warning "rejected-binary" {
        summary: "The driver does not accept a program's binary.",
        details: "A binary serves only the device and the driver that made it.",
        fix: "Build from source then, and key cached binaries by the device and the driver's version.",
        host: r#"
          - const unsigned char cached[256] = "from another driver", *binary = cached;
          - size_t size = sizeof cached;
          - clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status);
          + clCreateProgramWithSource(context, 1, &source, NULL, &status);"#,
    }
    Error "not-built" {
        summary: "A program has no executable: it was not built, or its build failed.",
        fix: "Call clBuildProgram and check its result, even for a program from a binary.",
        host: r#"
            cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
          + if (clBuildProgram(program, 0, NULL, NULL, NULL, NULL) != CL_SUCCESS) return 1;
            clCreateKernel(program, "scale", &status);"#,
    }
    Error "not-linkable" {
        summary: "An input of a link has not been compiled, or is an executable already.",
        fix: "Link only what clCompileProgram has made, and libraries.",
        host: "
            cl_program part = clCreateProgramWithSource(context, 1, &source, NULL, &status);
          + clCompileProgram(part, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL);
            clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, &status);",
    }
    Error "kernels-attached" {
        summary: "A program is built again while it has kernels.",
        fix: "Release its kernels first, or make a second program.",
        host: r#"
            cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
            for (int round = 0; round < 2; round++) {
                clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
                cl_kernel scale = clCreateKernel(program, "scale", &status);
          +     clReleaseKernel(scale);
            }"#,
    }
    Error "no-such-kernel" {
        summary: "A program has no kernel of that name.",
        fix: "Check the spelling, that the function is marked `kernel`, and that no `#if` hides it.",
        host: r#"
            cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
            clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
          - clCreateKernel(program, "Scale", &status);
          + clCreateKernel(program, "scale", &status);"#,
    }
    Warning "unplayed-binary" {
        summary: "The program has loaded a binary that was compiled for the real device, and not \
            for the emulated one.",
        fix: "Clear the program's cache of kernels once.",
        needs: "--as or --set",
    }
    Warning "binary-not-remembered" {
        summary: "clscope cannot save which source a binary came from.",
        details: "If the program caches that binary, later runs cannot rewrite its kernels.",
        fix: "Set XDG_CACHE_HOME to a folder that can be written.",
        needs: "--sanitize, --images, --as or --set",
    }
    Warning "unused-edit" {
        summary: "An edited source has matched none that the run has built, or there is no edit.",
        details: "An edit stands for the exact text that `--dump` saved in its place.",
        fix: "If the program's own source has changed, run `--dump` again and edit that. If the \
            program caches its kernels, clear that cache once.",
        needs: "--sources",
    }
    Warning "unchanged-binary" {
        summary: "A program comes as a binary, and runs without the edits or the further options.",
        details: "Its source is not known. If it is known and does not build with the changes, this \
            is an error.",
        fix: "If the program caches its kernels, clear that cache once.",
        needs: "--sources or --build-options",
    }
}
