// Throws an exception from a build's callback, catches it outside the call, and goes on.

#include <stdexcept>

#include "fixture.h"

int main() {
    set_up();
    cl_program program = make_program("kernel void k() {}");
    try {
        auto complain = [](cl_program, void *) { throw std::runtime_error("thrown"); };
        clBuildProgram(program, 0, nullptr, "", complain, nullptr);
    } catch (const std::exception &error) {
        printf("caught %s\n", error.what());
    }
    OK(clFinish(queue));
    return 0;
}
