// Kernels that write just outside their buffers. Run it only under --guard, whose padding they hit.

#include "fixture.h"

enum { COUNT = 1000, BYTES = COUNT * sizeof(cl_int) };

static const char *const SOURCE =
    "kernel void copy(global const int *in, global int *out) { out[get_global_id(0)] = in[get_global_id(0)]; }\n"
    "kernel void poke(int at, global int *cells) { cells[at] = 0; }\n"
    "kernel void nudge(int at, global float *sums) { sums[at] += 1000.1f; }\n"
    "kernel void mark(int at, global char *bytes) { bytes[at] = 1; }\n"
    "kernel void look(int at, global int *cells) { cells[0] = cells[at]; }\n";
static cl_program program;
static cl_kernel kernel;

static void aim(const char *name, cl_int at, cl_mem buffer) {
    if (kernel != NULL) {
        OK(clReleaseKernel(kernel));
    }
    kernel = make_kernel(program, name);
    OK(clSetKernelArg(kernel, 0, sizeof at, &at));
    OK(clSetKernelArg(kernel, 1, sizeof buffer, &buffer));
}

static void at_either_end(cl_mem buffer) {
    aim("poke", COUNT, buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    //~ error out-of-bounds-write: kernel `poke`: argument 1, `*int*cells`, was written at offset
    //~ 4000 (4 bytes), just past the end of a buffer of 4000 bytes | buffer#1 came from
    //~ clCreateBuffer at *fixture.h* | make the buffer larger
    aim("poke", -3, buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    //~ error out-of-bounds-write: kernel `poke`: argument 1, `*cells`, was written at offset -12
    //~ (4 bytes), 8 bytes before the start of a buffer of 4000 bytes | can be negative
    aim("nudge", COUNT + 1, buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    //~ error out-of-bounds-write: kernel `nudge`: argument 1, `*float*sums`, was written at offset 400
    aim("poke", COUNT - 1, buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    aim("look", COUNT, buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
}

static void copying_padding(cl_mem in) {
    cl_mem out = make_buffer(CL_MEM_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS, BYTES);
    cl_kernel copy = make_kernel(program, "copy");
    OK(clSetKernelArg(copy, 0, sizeof in, &in));
    OK(clSetKernelArg(copy, 1, sizeof out, &out));
    OK(clEnqueueNDRangeKernel(queue, copy, 1, NULL, SIZES(1024), SIZES(64), NO_EVENTS));
    //~ error out-of-bounds-write: kernel `copy`: argument 1, `*out`, was written at offset 4000
    //~ (96 bytes), just past the end | the global size was 1024
    //~ [Rusticl] note work-group-too-large: CL_KERNEL_WORK_GROUP_SIZE is 32
    OK(clEnqueueNDRangeKernel(queue, copy, 1, NULL, SIZES(COUNT + 1024), SIZES(8), NO_EVENTS));
    //~ error out-of-bounds-write: offset 4000 (4096 bytes) | reaches the end of the padding
    OK(clReleaseKernel(copy));
    OK(clReleaseMemObject(out));
}

static void through_a_sub_buffer(void) {
    static const char contents[4099];
    cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof contents, (void *)contents, &status);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){4096, 3}, &status);
    OK(status);
    OK(clReleaseMemObject(whole));
    aim("mark", 3, part);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    //~ error out-of-bounds-write: `*bytes`, was written at offset 4099 (1 byte), just past the end
    //~ of a buffer of 4099 bytes | buffer#4 is a sub-buffer, which starts at offset 4096
    OK(clFinish(queue));
    OK(clReleaseMemObject(part));
}

static void in_the_program_s_own_memory(void) {
    static cl_int numbers[COUNT];
    cl_mem lent = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BYTES, numbers, &status);
    //~ note unguarded: with CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR
    OK(clReleaseMemObject(lent));
}

// The second kernel is innocent, and the program waits for nothing else.
static void across_queues(cl_mem buffer) {
    cl_command_queue other = clCreateCommandQueue(context, device, 0, &status);
    cl_event first, second, gate = clCreateUserEvent(context, &status);
    aim("mark", -1, buffer);
    OK(clEnqueueTask(queue, kernel, 1, &gate, &first));
    //~ error out-of-bounds-write: kernel `mark`: *offset -1 (1 byte), just before the start
    aim("poke", 0, buffer);
    OK(clEnqueueTask(other, kernel, 1, &first, &second));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFlush(queue));
    OK(clWaitForEvents(1, &second));
    OK(clReleaseEvent(first));
    OK(clReleaseEvent(second));
    OK(clReleaseEvent(gate));
    OK(clReleaseCommandQueue(other));
}

int main(void) {
    set_up();
    program = build(SOURCE);
    cl_mem buffer = make_buffer(CL_MEM_READ_WRITE, BYTES);
    at_either_end(buffer);
    copying_padding(buffer);
    through_a_sub_buffer();
    in_the_program_s_own_memory();
    across_queues(buffer);
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseProgram(program));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
    return 0;
}
