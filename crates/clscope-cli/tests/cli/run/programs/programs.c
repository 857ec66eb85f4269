// Makes programs in every way, for --dump. Given a file, it builds that binary instead. Given
// `kill`, it dies in the middle of a build.

#include "fixture.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int is_built;

static void CL_CALLBACK note_build(cl_program program, void *data) {
    (void)program, (void)data;
    is_built = 1;
}

static void from_binary(const char *path) {
    static unsigned char binary[1 << 22];
    const unsigned char *binaries[] = {binary};
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    size_t size = fread(binary, 1, sizeof binary, file);
    fclose(file);
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, binaries, NULL, &status);
    OK(status);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    OK(clReleaseKernel(make_kernel(program, "tile")));
    OK(clReleaseProgram(program));
}

static void built_twice(void) {
    const char *pieces[] = {"kernel void tile(global int *out) IGNORED", "{ *out = TILE; }\n"};
    cl_program program = clCreateProgramWithSource(context, 2, pieces, SIZES(34, 0), &status);
    OK(clBuildProgram(program, 0, NULL, "-DTILE=16", note_build, NULL));
    while (!is_built) {
        usleep(1000);
    }
    OK(clReleaseKernel(make_kernel(program, "tile")));
    CHECK(clBuildProgram(program, 0, NULL, "-DOTHER", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
    OK(clReleaseProgram(program));
}

static void linked(void) {
    const char *name = "two.h";
    cl_program header = make_program("#define TWO 2\n");
    cl_program unit = make_program("#include \"two.h\"\nkernel void two(global int *out) { *out = TWO; }\n");
    OK(clCompileProgram(unit, 0, NULL, "-DUNUSED", 1, &header, &name, NULL, NULL));
    cl_program whole = clLinkProgram(context, 0, NULL, NULL, 1, &unit, NULL, NULL, &status);
    OK(status);
    OK(clReleaseProgram(whole));
    OK(clReleaseProgram(unit));
    OK(clReleaseProgram(header));
}

static void CL_CALLBACK die(cl_program program, void *data) {
    (void)program, (void)data;
    raise(SIGKILL);
}

static void killed(void) {
    static char options[6000] = "-DLONG=";
    memset(options + strlen(options), '1', 5000);
    clBuildProgram(make_program("kernel void fatal(void) {}\n"), 0, NULL, options, die, NULL);
}

int main(int argc, char **argv) {
    set_up();
    if (argc == 1) {
        built_twice();
        linked();
    } else if (strcmp(argv[1], "kill") == 0) {
        killed();
    } else {
        from_binary(argv[1]);
    }
    tear_down();
    return 0;
}
