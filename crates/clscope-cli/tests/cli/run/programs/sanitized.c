/* What a host does around sanitized kernels. The argument names one way. */
#include <unistd.h>

#include "fixture.h"

static const char *SOURCE =
    "kernel void copy(global const char *in, global char *out) {\n"
    "    out[get_global_id(0)] = in[get_global_id(0)]; /* COPY */\n"
    "}\n"
    "kernel void divide(global float *values) {\n"
    "    values[get_global_id(0)] = 1.0f / (get_global_id(0) - 3);\n"
    "}\n";

/* More operators inside each other than clscope's parser takes, and fewer than Clang does. */
#define TIMES_6(text) text text text text text text
#define TOO_DEEP TIMES_6(TIMES_6(TIMES_6("~~"))) "0"

static cl_program program;

static cl_event launch_on(cl_command_queue where, const char *name, size_t count, cl_mem one, cl_mem two, cl_event after) {
    cl_kernel kernel = make_kernel(program ? program : (program = build(SOURCE)), name);
    cl_event event;
    OK(clSetKernelArg(kernel, 0, sizeof one, &one));
    if (two) OK(clSetKernelArg(kernel, 1, sizeof two, &two));
    OK(clEnqueueNDRangeKernel(where, kernel, 1, NULL, &count, NULL, after != NULL, after ? &after : NULL, &event)); /* LAUNCH */
    OK(clReleaseKernel(kernel));
    return event;
}

static void launch(const char *name, size_t count, cl_mem one, cl_mem two) {
    OK(clReleaseEvent(launch_on(queue, name, count, one, two, NULL)));
    OK(clFinish(queue));
}

static cl_mem filled(size_t size) {
    cl_mem buffer = clCreateBuffer(context, 0, size, NULL, &status); /* MADE */
    OK(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, size, NO_EVENTS));
    return buffer;
}

static void overrun(void) {
    launch("copy", 100, filled(64), filled(100));
    fputs("waited\n", stderr);
}

static void three_launches(void) {
    launch("copy", 8, filled(8), filled(8));
    launch("divide", 8, filled(16), NULL);
    launch("copy", 9, filled(8), filled(9));
}

static void infinity(void) {
    launch("divide", 8, filled(32), NULL);
}

static void two_dimensions(void) {
    cl_kernel kernel = make_kernel(build(SOURCE), "divide");
    cl_mem values = filled(32);
    OK(clSetKernelArg(kernel, 0, sizeof values, &values));
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, SIZES(8, 1), NULL, NO_EVENTS));
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, SIZES(8, 5), NULL, NO_EVENTS));
    OK(clFinish(queue));
}

static const char *REALS =
    "kernel void move(global const float *in, global float *out) { *out = *in; }\n"
    "kernel void twice(global const float *in, global float *out) { *out = 2 * *in; }\n";

/* Only the first launch that computes has integers for its input. */
static void integers(void) {
    program = build(REALS);
    cl_int values[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    cl_mem in = filled(sizeof values), out = filled(sizeof values);
    OK(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, sizeof values, values, NO_EVENTS));
    launch("move", 1, in, out);
    launch("twice", 1, in, out);
    launch("move", 1, out, in);
    launch("twice", 1, in, out);
    OK(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, sizeof values, values, NO_EVENTS));
    OK(clEnqueueCopyBuffer(queue, out, in, 0, 0, sizeof values, NO_EVENTS));
    launch("twice", 1, in, out);
}

/* A command buffer puts reals in their place. The system's headers have an older form of its functions. */
static void integers_replaced(void) {
#define CALL(type, name, ...) ((type(*)())clGetExtensionFunctionAddressForPlatform(platform, name))(__VA_ARGS__)
    program = build(REALS);
    cl_int values[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    cl_mem in = filled(sizeof values), out = filled(sizeof values);
    void *commands = CALL(void *, "clCreateCommandBufferKHR", 1, &queue, NULL, NULL);
    OK(CALL(cl_int, "clCommandFillBufferKHR", commands, NULL, NULL, in, &(float){1.5f}, sizeof(float), (size_t)0,
            sizeof values, 0, NULL, NULL, NULL));
    OK(CALL(cl_int, "clFinalizeCommandBufferKHR", commands));
    OK(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, sizeof values, values, NO_EVENTS));
    OK(CALL(cl_int, "clEnqueueCommandBufferKHR", 0, NULL, commands, NO_EVENTS));
    launch("twice", 1, in, out);
}

static void writes_read_only(void) {
    _Alignas(4096) static const char constant[4096] = "constant";
    cl_mem own = make_buffer(CL_MEM_READ_ONLY, 4);
    cl_mem hosts = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, 4096, (void *)constant, NULL);
    launch("copy", 4, filled(4), own);
    launch("copy", 4, filled(4), hosts);
    char written[5] = "";
    OK(clEnqueueReadBuffer(queue, own, CL_TRUE, 0, 4, written, NO_EVENTS));
    printf("%s %s\n", written, constant);
}

/* Writes 64 bytes in each way that a host can, but for the byte that $GAP names, and reads them.
   With $SHADOW, a kernel has had the buffer before. */
static void transfers(void) {
    int gap = atoi(getenv("GAP"));
    static char zeros[64];
    cl_mem buffer = make_buffer(0, 64), half = make_buffer(0, 16), whole = filled(64);
    if (getenv("SHADOW")) launch("copy", 1, whole, buffer);
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 7 - (gap == 6), zeros, NO_EVENTS));
    OK(clEnqueueFillBuffer(queue, buffer, "x", 1, 7, 6 - (gap == 12), NO_EVENTS));
    char *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 13, 7 - (gap == 19), NO_EVENTS, &status);
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS));
    OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, SIZES(0, 5, 0), SIZES(0, 0, 0), SIZES(4 - (gap == 23), 3, 1), 4, 0, 0, 0, zeros, NO_EVENTS));
    OK(clEnqueueCopyBuffer(queue, whole, buffer, 3, 32, 8 - (gap == 39), NO_EVENTS));
    /* What a kernel has left unwritten stays so in a copy. */
    launch("copy", 16 - (gap == 55), whole, half);
    OK(clEnqueueCopyBuffer(queue, half, buffer, 0, 40, 16, NO_EVENTS));
    OK(clEnqueueCopyBufferRect(queue, half, buffer, SIZES(0, 0, 0), SIZES(0, 14, 0), SIZES(4, 2 - (gap == 60), 1), 4, 0, 4, 0, NO_EVENTS));
    launch("copy", 64, buffer, whole);
}

/* The launch waits for the host, on a queue that is out of order, and the program waits only for
   its event. */
static void gated(void) {
    cl_command_queue loose = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status);
    cl_event gate = clCreateUserEvent(context, &status);
    cl_mem in = filled(64), out = filled(100), other = filled(64);
    OK(clFinish(queue));
    cl_event late = launch_on(loose, "copy", 100, in, out, gate), early = launch_on(loose, "copy", 64, in, other, NULL);
    OK(clWaitForEvents(1, &early));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clWaitForEvents(1, &late));
}

/* In the next three, a user event holds back commands that were enqueued before a write, and the kernel
   runs after that write. With $SHORT, the write leaves out the last byte. */
static cl_event write_elsewhere(cl_mem buffer, size_t offset, cl_event after) {
    static const char zeros[64];
    cl_command_queue other = clCreateCommandQueue(context, device, 0, &status);
    size_t size = sizeof zeros - offset - (getenv("SHORT") != NULL);
    cl_event written;
    OK(clEnqueueWriteBuffer(other, buffer, CL_FALSE, offset, size, zeros, after != NULL, after ? &after : NULL, &written));
    OK(after ? clFlush(other) : clFinish(other));
    return written;
}

static void write_overtakes_launch(void) {
    cl_event gate = clCreateUserEvent(context, &status);
    cl_mem in = make_buffer(0, 64);
    launch_on(queue, "copy", 64, in, filled(64), gate);
    write_elsewhere(in, 0, NULL);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
}

static void write_overtakes_copy(void) {
    cl_event gate = clCreateUserEvent(context, &status);
    cl_mem source = make_buffer(0, 64), in = make_buffer(0, 64);
    OK(clEnqueueCopyBuffer(queue, source, in, 0, 0, 64, 1, &gate, NULL));
    write_elsewhere(source, 0, NULL);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    launch("copy", 64, in, filled(64));
}

static void write_follows_copy(void) {
    cl_mem partial = make_buffer(0, 64), in = make_buffer(0, 64);
    launch("copy", 8, filled(8), partial);
    cl_event gate = clCreateUserEvent(context, &status), copied;
    OK(clEnqueueCopyBuffer(queue, partial, in, 0, 0, 64, 1, &gate, &copied));
    launch_on(queue, "copy", 64, in, filled(64), write_elsewhere(in, 8, copied));
    /* Whatever need not wait has the time to run. */
    usleep(100000);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
}

static void CL_CALLBACK keep(cl_command_queue where, cl_uint count, void **pointers, void *data) {
    (void)where, (void)count, (void)pointers, (void)data;
}

/* A pool takes its memory back through clEnqueueSVMFree, and hands it out again. */
static void pooled(void) {
    void *values = clSVMAlloc(context, 0, 8 * sizeof(float), 0);
    OK(clEnqueueSVMFree(queue, 1, &values, keep, NULL, NO_EVENTS));
    OK(clFinish(queue));
    cl_kernel kernel = make_kernel(build(SOURCE), "divide");
    OK(clSetKernelArgSVMPointer(kernel, 0, values));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(9), NULL, NO_EVENTS));
    OK(clFinish(queue));
}

static void set_flag(cl_context ended, void *flag) {
    *(_Atomic int *)flag = ended == context;
}

/* Prints what a program can ask, which must be as without clscope. */
static void queries(void) {
    cl_program described = make_program(SOURCE);
    OK(clBuildProgram(described, 0, NULL, "-cl-kernel-arg-info -DX=1", NULL, NULL));
    cl_kernel kernel = make_kernel(program = described, "copy");
    cl_mem in = filled(8), out = make_buffer(0, 8);
    launch("copy", 8, in, out);
    cl_uint arity;
    char text[1000];
    OK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arity, &arity, NULL));
    OK(clGetProgramInfo(described, CL_PROGRAM_SOURCE, sizeof text, text, NULL));
    printf("%u %s\n", arity, text);
    OK(clGetProgramBuildInfo(described, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL));
    printf("%s %d\n", text, clSetKernelArg(kernel, 2, sizeof in, &in));

    /* Nothing of clscope's may keep the context alive. */
    static _Atomic int is_gone;
    OK(clSetContextDestructorCallback(context, set_flag, &is_gone));
    OK(clReleaseKernel(kernel) | clReleaseProgram(program) | clReleaseMemObject(in) | clReleaseMemObject(out));
    tear_down();
    for (int tries = 0; tries < 5000 && !is_gone; tries++) usleep(1000);
    printf("%d\n", is_gone);
}

static cl_program compiled(const char *source) {
    cl_program part = make_program(source);
    OK(clCompileProgram(part, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    return part;
}

/* With $UNPARSED, the helper is beyond clscope. */
static void linked(void) {
    cl_program parts[] = {
        compiled("char at(global const char *from, int index);\n"
                 "kernel void copy(global const char *in, global char *out) { out[get_global_id(0)] = at(in, get_global_id(0)); }"),
        compiled(getenv("UNPARSED") ? "char at(global const char *from, int index) { return from[" TOO_DEEP "]; }"
                                    : "\n\nchar at(global const char *from, int index) { return from[index]; }"),
    };
    program = clLinkProgram(context, 0, NULL, NULL, 2, parts, NULL, NULL, &status);
    OK(status);
    launch("copy", 9, filled(8), filled(9));
}

/* Loads $CACHE if it is there, and else saves it. The overrun stays within a guard's padding. */
static void cached(void) {
    static unsigned char binary[1 << 22];
    unsigned char *place = binary;
    FILE *file = fopen(getenv("CACHE"), "rb");
    size_t size = file ? fread(binary, 1, sizeof binary, file) : 0;
    if (file) {
        program = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&place, NULL, &status);
        OK(clBuildProgram(program, 0, NULL, "-DTILE=16", NULL, NULL));
    } else {
        OK(clGetProgramInfo(program = build(SOURCE), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        CHECK(size <= sizeof binary);
        OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, &place, NULL));
        CHECK((file = fopen(getenv("CACHE"), "wb")) && fwrite(binary, 1, size, file) == size);
    }
    fclose(file);
    launch("copy", 8 + (getenv("OVERRUN") != NULL), filled(9), filled(8));
}

/* A kernel that is not checked writes a buffer, which one that is then reads. */
static void beyond_clscope(void) {
    program = build("void set(global char *to) { *to = " TOO_DEEP "; }\n"
                    "kernel void partly(global char *out) { set(out + get_global_id(0)); }\n"
                    "char one(global const char *from) { return *from; }\n"
                    "kernel void not_at_all(global char *in, global char *out) { out[get_global_id(0)] = one(in) + " TOO_DEEP "; }\n"
                    "kernel void copy(global const char *in, global char *out) { out[get_global_id(0)] = one(in + get_global_id(0)); }");
    cl_mem first = make_buffer(0, 8), second = make_buffer(0, 8);
    launch("partly", 8, first, NULL);
    launch("not_at_all", 8, first, second);
    launch("copy", 8, first, filled(8));
    launch("copy", 8, second, filled(8));
}

static void many_parameters(void) {
    char source[4000] = "kernel void many(global char *p0";
    for (int i = 1; i < 100; i++) sprintf(source + strlen(source), ", global char *p%d", i);
    cl_kernel kernel = make_kernel(build(strcat(source, ") { *p0 = *p99; }")), "many");
    cl_mem buffer = filled(1);
    for (int i = 0; i < 100; i++) OK(clSetKernelArg(kernel, i, sizeof buffer, &buffer));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clFinish(queue));
}

static void does_not_build(void) {
    char log[4000];
    cl_program faulty = make_program("kernel void k(global int *a) {\n    a[0] = missing;\n}");
    CHECK(clBuildProgram(faulty, 0, NULL, NULL, NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
    OK(clGetProgramBuildInfo(faulty, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    CHECK(strstr(log, ":2:12") && !strstr(log, "clsan"));
}

int main(int argc, char **argv) {
    go((struct way[]){WAY(overrun), WAY(three_launches), WAY(infinity), WAY(two_dimensions), WAY(transfers), WAY(gated),
                      WAY(queries), WAY(linked), WAY(cached), WAY(beyond_clscope), WAY(many_parameters),
                      WAY(does_not_build), WAY(integers), WAY(writes_read_only), WAY(write_overtakes_launch),
                      WAY(write_overtakes_copy), WAY(write_follows_copy), WAY(pooled), WAY(integers_replaced),
                      {NULL, NULL}},
       argc, argv);
}
