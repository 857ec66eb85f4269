// Prints what a kernel computes: `edited source`, `edited linked`, or either with a file that caches
// the binary between runs.

#include "fixture.h"

static const char *const HEADER = "#define TEN 10\n";
static const char *const SOURCE =
    "#line 100 \"answer.cl\"\n"
    "#ifndef EXTRA\n"
    "#define EXTRA 0\n"
    "#endif\n"
    "kernel void answer(global int *out) { *out = 1 + TEN + EXTRA; }\n";

static cl_program from_source(void) {
    cl_program program = make_program(SOURCE);
    OK(clBuildProgram(program, 0, NULL, "-DTEN=10", NULL, NULL));
    return program;
}

static cl_program linked(void) {
    const char *strings[] = {"#include \"ten.h\"\n", SOURCE}, *name = "ten.h";
    cl_program header = make_program(HEADER), part = clCreateProgramWithSource(context, 2, strings, NULL, NULL);
    OK(clCompileProgram(part, 0, NULL, NULL, 1, &header, &name, NULL, NULL));
    cl_program program = clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, &status);
    OK(status);
    OK(clReleaseProgram(part));
    OK(clReleaseProgram(header));
    return program;
}

static unsigned char binary[1 << 22];

static cl_program load(FILE *cache) {
    const unsigned char *binaries[] = {binary};
    size_t size = fread(binary, 1, sizeof binary, cache);
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, binaries, NULL, &status);
    OK(status);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    fclose(cache);
    return program;
}

static void save(cl_program program, FILE *cache) {
    unsigned char *binaries[] = {binary};
    size_t size;
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    CHECK(size <= sizeof binary);
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, binaries, NULL));
    CHECK(cache != NULL && fwrite(binary, 1, size, cache) == size && fclose(cache) == 0);
}

int main(int argc, char **argv) {
    set_up();
    FILE *cache = argc > 2 ? fopen(argv[2], "rb") : NULL;
    const int is_cached = cache != NULL;
    cl_program program = is_cached ? load(cache) : strcmp(argv[1], "linked") == 0 ? linked() : from_source();
    if (argc > 2 && !is_cached) {
        save(program, fopen(argv[2], "wb"));
    }
    cl_kernel kernel = make_kernel(program, "answer");
    cl_mem out = make_buffer(CL_MEM_WRITE_ONLY, sizeof(cl_int));
    cl_int answer;
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof answer, &answer, NO_EVENTS));
    printf("%d", answer);
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
