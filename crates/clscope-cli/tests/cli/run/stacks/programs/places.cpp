// Makes its mistakes through opencl.hpp. The argument is `mistakes`, `hang` or `crash`.

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

#include <cstdlib>
#include <unistd.h>

int main(int, char **argv) {
    cl::Context context(CL_DEVICE_TYPE_ALL);
    cl::CommandQueue queue(context);
    cl::Program program(context, "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }");
    program.build();
    cl::Kernel kernel(program, "fill");
    auto leaked = new cl::Buffer(context, CL_MEM_READ_WRITE, size_t{256}); // LEAK
    kernel.setArg(0, *leaked);
    if (argv[1] == std::string("hang")) {
        std::vector<cl::Event> never{cl::UserEvent(context)};
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, 64, 16, &never);
        alarm(1);
        queue.finish(); // HANG
    }
    if (argv[1] == std::string("crash")) {
        cl::Buffer doomed(context, CL_MEM_READ_WRITE, size_t{4});
        doomed.setDestructorCallback([](cl_mem, void *) { abort(); }); // BEFORE THE RELEASE
    }
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, 100, 16); // FAILURE
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, 80, 16);  // OVERRUN
    return queue.finish();
}
