// Mistakes in building programs, and in making kernels from them.

#include "fixture.h"
#include <unistd.h>

static void broken_source(void) {
    cl_program program = make_program("kernel void blur(global int *out) {\n    out[0] = widht;\n}");
    clBuildProgram(program, 0, NULL, "-DTILE=16", NULL, NULL);
    //~ error build-failed: program#1 does not build for device#1 (*): <source>:2: use of undeclared
    //~ identifier 'widht' | the options are `-DTILE=16` | out[0] = widht;
    cl_kernel kernel = clCreateKernel(program, "blur", NULL);
    //~ error not-built: program#1 has no executable, since clBuildProgram at *builds.c:8 in
    //~ broken_source failed with CL_BUILD_PROGRAM_FAILURE (-11)
    clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL);
    //~ error null-handle: `kernel` is NULL | earlier, clCreateKernel at *builds.c:11 * failed with
    OK(clReleaseProgram(program));
}

static void sound_source(void) {
    cl_program program = make_program("kernel void box_blur(void) {}\nkernel void sharpen(void) {}");
    clCreateKernel(program, "sharpen", NULL);
    //~ error not-built: program#2 has not been built | call clBuildProgram first
    clBuildProgram(program, 1, NULL, NULL, NULL, NULL);
    //~ error list-and-count: `num_devices` is 1, but `device_list` is NULL
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));

    clCreateKernel(program, "box_bulr", NULL);
    //~ error no-such-kernel: program#2 has no kernel `box_bulr` | did you mean `box_blur`?
    clCreateKernel(program, "\x1b[2J", NULL);
    //~ error no-such-kernel: it has `*` and `*`
    cl_kernel kernel;
    clCreateKernelsInProgram(program, 1, &kernel, NULL);
    //~ error answer-too-large: program#2 has 2 kernels, but `num_kernels` is 1

    kernel = make_kernel(program, "sharpen");
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    //~ error kernels-attached: cannot be built again while it has kernels, such as `sharpen`
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
}

static void unknown_option(void) {
    cl_program program = make_program("kernel void idle(void) {}");
    clBuildProgram(program, 0, NULL, "-cl-no-such-option", NULL, NULL);
    //~ error build-options: `-cl-no-such-option`
    OK(clReleaseProgram(program));
}

static void warning_is_the_cause(void) {
    cl_program program = make_program("#pragma OPENCL EXTENSION cl_khr_fp64 : enable "
                                      "constant int lost = 1;\n"
                                      "kernel void k(global int *v) { *v = lost; }");
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    //~ error build-failed: undeclared identifier 'lost' | warning: extra tokens at end of
    OK(clReleaseProgram(program));
}

static void no_source(void) {
    const char *unread = NULL;
    clCreateProgramWithSource(context, 1, &unread, NULL, NULL);
    //~ error no-source: `strings[0]` is NULL | check that the source was read
    clCreateProgramWithSource(context, 0, &unread, NULL, NULL);
    //~ error no-source: `count` is 0
}

static void linking(void) {
    cl_program part = make_program("int missing(void);\nkernel void k(global int *p) { *p = missing(); }");
    cl_program whole = clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, NULL);
    //~ error not-linkable: `input_programs[0]` is program#*, which has not been compiled
    CHECK(whole == NULL || clReleaseProgram(whole) == CL_SUCCESS);
    clLinkProgram(context, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL);
    //~ error list-and-count: `num_input_programs` is 0
    OK(clCompileProgram(part, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    whole = clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, NULL);
    //~ [Pocl] error build-failed: the driver has returned no program
    //~ [Intel] error build-failed: does not build for | missing
    CHECK(whole == NULL || clReleaseProgram(whole) == CL_SUCCESS);
    OK(clReleaseProgram(part));
}

static void stale_binary(void) {
    static const unsigned char bytes[256] = "not a binary of this driver";
    const unsigned char *binary = bytes;
    clCreateProgramWithBinary(context, 1, &device, SIZES(sizeof bytes), &binary, NULL, NULL);
    //~ warning rejected-binary: does not accept the binary | build from source
}

// The header's path is relative to a folder that is not clscope's.
static void broken_header(void) {
    char folder[] = "/tmp/clscope-header-XXXXXX";
    CHECK(mkdtemp(folder) != NULL && chdir(folder) == 0);
    FILE *header = fopen("tile.h", "w");
    CHECK(header != NULL && fputs("constant int tile = sixteen;\n", header) >= 0 && fclose(header) == 0);
    cl_program program = make_program("#include \"tile.h\"\nkernel void k(void) {}");
    clBuildProgram(program, 0, NULL, "-I .", NULL, NULL);
    //~ error build-failed: tile.h:1: use of undeclared identifier | 1 |*constant int tile = sixteen;
    OK(clReleaseProgram(program));
    CHECK(unlink("tile.h") == 0 && rmdir(folder) == 0);
}

int main(void) {
    set_up();
    broken_source();
    sound_source();
    unknown_option();
    no_source();
    warning_is_the_cause();
    linking();
    stale_binary();
    broken_header();
    tear_down();
    return 0;
}
