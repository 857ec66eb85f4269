// Builds a SPIR-V module again and again: `specialized FILE same` with one value for its constant,
// and `specialized FILE other` with a new one each time.

#include "fixture.h"

int main(int argc, char **argv) {
    static char module[1 << 12];
    CHECK(argc == 3);
    FILE *file = fopen(argv[1], "rb");
    CHECK(file != NULL);
    const size_t size = fread(module, 1, sizeof module, file);
    fclose(file);
    set_up();
    for (cl_int turn = 0; turn < 6; turn++) {
        const cl_int value = strcmp(argv[2], "same") == 0 ? 1 : turn;
        cl_program program = clCreateProgramWithIL(context, module, size, &status);
        OK(status);
        OK(clSetProgramSpecializationConstant(program, 7, sizeof value, &value));
        OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
        OK(clReleaseProgram(program));
    }
    tear_down();
    return 0;
}
