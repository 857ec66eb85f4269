// Queries through an extension's function, of PoCL's command buffers.

#include "fixture.h"

enum { STATE = 0x1297 };

int main(void) {
    set_up();
    void *(*create)(cl_uint, const cl_command_queue *, const void *, cl_int *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clCreateCommandBufferKHR");
    cl_int (*ask)(void *, cl_uint, size_t, void *, size_t *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clGetCommandBufferInfoKHR");
    cl_int (*release)(void *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clReleaseCommandBufferKHR");
    cl_uint state;
    void *commands = create(1, &queue, NULL, NULL);
    OK(ask(commands, STATE, sizeof state, &state, NULL));
    ask(commands, STATE, 3, &state, NULL);
    //~ error answer-too-large: CL_COMMAND_BUFFER_STATE_KHR needs 4 bytes, but `param_value_size` is 3
    ask(commands, 0x7777, sizeof state, &state, NULL);
    //~ note not-answered: the driver does not give property 0x7777
    OK(release(commands));
    tear_down();
    return 0;
}
