// Gives buffers to every command that takes one, rightly and wrongly, and prints each code and a
// hash of all memory afterwards. Each argument names a group of commands.

#include "fixture.h"

#include <stdatomic.h>
#include <unistd.h>

// Makes a call, and shows what it has done.
#define TRY(call) show(#call, (call))
#define ZERO SIZES(0, 0, 0)

enum { BYTES = 16384, PART = 4096, SIDE = 8, PIXELS = SIDE * SIDE * 4 };

static const cl_image_format FORMAT = {CL_RGBA, CL_UNSIGNED_INT8};
static unsigned char host[2 * BYTES];
static cl_mem a, b, image;

static unsigned hash(const unsigned char *bytes, size_t count) {
    unsigned sum = 0;
    while (count-- > 0) {
        sum = sum * 31 + *bytes++;
    }
    return sum;
}

static void show(const char *call, cl_int code) {
    static unsigned char bytes[BYTES];
    OK(clFinish(queue));
    printf("%s = %d, host %08x", call, code, hash(host, sizeof host));
    for (int i = 0; i < 2; i++) {
        OK(clEnqueueReadBuffer(queue, i ? b : a, CL_TRUE, 0, BYTES, bytes, NO_EVENTS));
        printf(", buffer %08x", hash(bytes, BYTES));
    }
    if (image != NULL) {
        OK(clEnqueueReadImage(queue, image, CL_TRUE, ZERO, SIZES(SIDE, SIDE, 1), 0, 0, bytes, NO_EVENTS));
        printf(", image %08x", hash(bytes, PIXELS));
    }
    printf("\n");
}

static cl_mem make_filled(cl_mem_flags flags) {
    static unsigned state = 1;
    for (size_t at = 0; at < sizeof host; at++) {
        state = state * 1103515245 + 12345;
        host[at] = state >> 16;
    }
    cl_mem buffer = clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, BYTES, host + PART, &status);
    OK(status);
    return buffer;
}

static cl_mem make_part(cl_mem whole, size_t origin) {
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){origin, PART}, &status);
    OK(status);
    return part;
}

static void make_square(void) {
    CHECK(image == NULL || clReleaseMemObject(image) == CL_SUCCESS);
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = SIDE, .image_height = SIDE};
    image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &FORMAT, &shape, host, &status);
    OK(status);
}

static cl_int change_mapped(cl_mem buffer, size_t offset, size_t size) {
    cl_int code;
    unsigned char *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, offset, size, NO_EVENTS, &code);
    if (code != CL_SUCCESS) {
        return code;
    }
    mapped[0] += mapped[size - 1];
    return clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS);
}

static void ranges_at(cl_mem buffer, size_t offset) {
    TRY(clEnqueueReadBuffer(queue, buffer, CL_FALSE, offset, 64, host, NO_EVENTS));
    TRY(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, offset, 64, host + 100, NO_EVENTS));
    TRY(clEnqueueCopyBuffer(queue, buffer, b, offset, 8, 64, NO_EVENTS));
    TRY(clEnqueueFillBuffer(queue, buffer, host, 4, offset, 64, NO_EVENTS));
    TRY(clEnqueueCopyBuffer(queue, b, buffer, 512, offset, 64, NO_EVENTS));
    TRY(change_mapped(buffer, offset, 64));
}

static void ranges(void) {
    const size_t offsets[] = {0, 12, BYTES - 64, BYTES - 60, BYTES, 2 * BYTES};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        ranges_at(a, offsets[i]);
    }
    TRY(clEnqueueCopyBuffer(queue, a, a, 0, 64, 64, NO_EVENTS));
    TRY(clEnqueueCopyBuffer(queue, a, a, 0, 32, 64, NO_EVENTS));
    TRY(clEnqueueFillBuffer(queue, a, host, 8, 4, 64, NO_EVENTS));
    TRY(clEnqueueMigrateMemObjects(queue, 2, ((cl_mem[]){a, b}), CL_MIGRATE_MEM_OBJECT_HOST, NO_EVENTS));
    TRY(clEnqueueMigrateMemObjects(queue, 1, &a, 0, NO_EVENTS));
    TRY(clEnqueueUnmapMemObject(queue, a, host, NO_EVENTS));
}

static void rectangles_at(cl_mem buffer, const size_t *origin, const size_t *region, size_t row, size_t slice) {
    TRY(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, ZERO, region, row, slice, 0, 0, host, NO_EVENTS));
    TRY(clEnqueueCopyBufferRect(queue, buffer, b, origin, SIZES(4, 1, 0), region, row, slice, 0, 0, NO_EVENTS));
    TRY(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, origin, SIZES(8, 9, 1), region, row, slice, 0, 0, host, NO_EVENTS));
    TRY(clEnqueueCopyBufferRect(queue, b, buffer, SIZES(0, 0, 7), origin, region, 0, 0, row, slice, NO_EVENTS));
}

static void rectangles(void) {
    rectangles_at(a, ZERO, SIZES(16, 1, 1), 0, 0);
    rectangles_at(a, SIZES(3, 2, 1), SIZES(20, 3, 2), 100, 1000);
    rectangles_at(a, SIZES(112, 126, 0), SIZES(16, 2, 1), 128, 0);
    rectangles_at(a, ZERO, SIZES(16, 2, 1), 8, 0);
    TRY(clEnqueueCopyBufferRect(queue, a, a, ZERO, SIZES(20, 0, 0), SIZES(20, 4, 1), 100, 0, 100, 0, NO_EVENTS));
    TRY(clEnqueueCopyBufferRect(queue, a, a, ZERO, SIZES(0, 4, 0), SIZES(20, 4, 1), 100, 0, 100, 0, NO_EVENTS));
    TRY(clEnqueueCopyBufferRect(queue, a, a, ZERO, SIZES(10, 2, 0), SIZES(20, 4, 1), 100, 0, 100, 0, NO_EVENTS));
}

static void rectangles_past_the_end(void) {
    rectangles_at(a, SIZES(113, 126, 0), SIZES(16, 2, 1), 128, 0);
    rectangles_at(a, SIZES(0, 127, 0), SIZES(16, 2, 1), 128, 0);
}

static void image_copies(void) {
    const size_t offsets[] = {0, 40, BYTES - PIXELS};
    make_square();
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        TRY(clEnqueueCopyImageToBuffer(queue, image, a, ZERO, SIZES(SIDE, SIDE, 1), offsets[i], NO_EVENTS));
        TRY(clEnqueueCopyBufferToImage(queue, b, image, offsets[i], ZERO, SIZES(SIDE, SIDE, 1), NO_EVENTS));
    }
    TRY(clEnqueueCopyImageToBuffer(queue, image, a, SIZES(1, 2, 0), SIZES(3, 2, 1), 8, NO_EVENTS));
}

static void wrong_image_copies(void) {
    make_square();
    TRY(clEnqueueCopyImageToBuffer(queue, image, a, ZERO, SIZES(SIDE, SIDE, 1), BYTES - PIXELS + 4, NO_EVENTS));
    TRY(clEnqueueCopyBufferToImage(queue, b, image, BYTES - PIXELS + 4, ZERO, SIZES(SIDE, SIDE, 1), NO_EVENTS));
    TRY(clEnqueueCopyBufferToImage(queue, a, b, 0, ZERO, SIZES(1, 1, 1), NO_EVENTS));
}

static void host_access(void) {
    const cl_mem_flags all[] = {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS};
    for (int i = 0; i < 3; i++) {
        cl_mem limited = make_filled(all[i]);
        ranges_at(limited, 16);
        ranges_at(limited, BYTES - 4);
        rectangles_at(limited, SIZES(3, 2, 1), SIZES(20, 3, 2), 100, 1000);
        OK(clReleaseMemObject(limited));
    }
}

static void sub_buffers(void) {
    const cl_buffer_region wrong[] = {{0, 0}, {1, 4}, {BYTES - PART, PART + 1}, {BYTES, 4}};
    cl_mem first = make_part(a, 0), last = make_part(a, BYTES - PART);
    ranges_at(first, 16);
    // After many sub-buffers, the guard reaches the memory in another way.
    for (int i = 0; i < 40; i++) {
        OK(clReleaseMemObject(make_part(a, PART)));
    }
    ranges_at(last, PART - 64);
    ranges_at(last, PART - 60);
    TRY(clEnqueueCopyBuffer(queue, first, last, 0, 0, 64, NO_EVENTS));
    TRY(clEnqueueCopyBuffer(queue, a, last, 128, 0, 64, NO_EVENTS));
    TRY(clEnqueueReadBufferRect(queue, first, CL_TRUE, SIZES(1, 2, 0), ZERO, SIZES(8, 2, 1), 32, 0, 0, 0, host, NO_EVENTS));
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        cl_mem made = clCreateSubBuffer(a, 0, CL_BUFFER_CREATE_TYPE_REGION, &wrong[i], &status);
        TRY(status);
        CHECK(made == NULL || clReleaseMemObject(made) == CL_SUCCESS);
    }
    OK(clReleaseMemObject(first));
    OK(clReleaseMemObject(last));
}

struct native_arguments {
    unsigned char term;
    void *from, *to;
};

static void CL_CALLBACK add_natively(void *block) {
    const struct native_arguments *given = block;
    for (int at = 0; at < BYTES; at++) {
        ((unsigned char *)given->to)[at] = ((const unsigned char *)given->from)[at] + given->term;
    }
}

static void native_kernels(void) {
    struct native_arguments block = {3, a, b};
    const void *places[] = {&block.from, &block.to};
    TRY(clEnqueueNativeKernel(queue, add_natively, &block, sizeof block, 2, ((cl_mem[]){a, b}), places, NO_EVENTS));
    TRY(clEnqueueNativeKernel(queue, NULL, &block, sizeof block, 2, ((cl_mem[]){a, b}), places, NO_EVENTS));
    TRY(clEnqueueFillBuffer(queue, a, host, 4, 8, 64, NO_EVENTS));
    TRY(clEnqueueNativeKernel(queue, add_natively, &block, sizeof block, 2, ((cl_mem[]){a, b}), places, NO_EVENTS));
}

static cl_mem make_line(cl_mem buffer) {
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = BYTES / 4, .buffer = buffer};
    cl_mem line = clCreateImage(context, CL_MEM_READ_WRITE, &FORMAT, &shape, NULL, &status);
    OK(status);
    return line;
}

static cl_int launch(const char *source, cl_mem line) {
    cl_program program = build(source);
    cl_kernel kernel = make_kernel(program, "run");
    OK(clSetKernelArg(kernel, 0, sizeof line, &line));
    OK(clSetKernelArg(kernel, 1, sizeof b, &b));
    cl_int code = clEnqueueTask(queue, kernel, NO_EVENTS);
    OK(clFinish(queue));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
    return code;
}

static void images_over_buffers(void) {
    cl_mem line = make_line(a), under;
    cl_mem_flags flags;
    cl_event written;
    cl_command_type type;
    TRY(clEnqueueReadImage(queue, line, CL_TRUE, SIZES(5, 0, 0), SIZES(20, 1, 1), 0, 0, host, NO_EVENTS));
    TRY(clEnqueueWriteImage(queue, line, CL_TRUE, ZERO, SIZES(9, 1, 1), 0, 0, host + 300, NO_EVENTS));
    TRY(clEnqueueWriteImage(queue, line, CL_FALSE, SIZES(30, 0, 0), SIZES(3, 1, 1), 0, 0, host, 0, NULL, &written));
    TRY(clEnqueueWriteBuffer(queue, a, CL_TRUE, 60, 64, host + 500, NO_EVENTS));
    TRY(launch("kernel void run(read_only image1d_buffer_t in, global uint4 *out) { *out = read_imageui(in, 16); }", line));
    TRY(clEnqueueCopyBufferRect(queue, b, a, ZERO, SIZES(20, 0, 0), SIZES(8, 2, 1), 0, 0, 16, 0, NO_EVENTS));
    TRY(clEnqueueReadImage(queue, line, CL_TRUE, SIZES(5, 0, 0), SIZES(20, 1, 1), 0, 0, host, NO_EVENTS));
    OK(clGetMemObjectInfo(line, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof under, &under, NULL));
    OK(clGetMemObjectInfo(line, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
    OK(clGetEventInfo(written, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    printf("over its buffer %d, flags %d, command %x\n", under == a, (int)flags, type);
    OK(clReleaseEvent(written));
    OK(clReleaseMemObject(line));
}

static void kernel_writing_an_image(void) {
    cl_mem line = make_line(a);
    TRY(launch("kernel void run(write_only image1d_buffer_t out, global uint4 *in) { write_imageui(out, 7, *in % 256); }", line));
    OK(clReleaseMemObject(line));
}

static void image_host_pointer(void) {
    cl_mem line = make_line(a);
    void *pointer;
    OK(clGetMemObjectInfo(line, CL_MEM_HOST_PTR, sizeof pointer, &pointer, NULL));
    CHECK(pointer == NULL);
    OK(clReleaseMemObject(line));
}

static void *_Atomic destroyed;

static void CL_CALLBACK note_destruction(cl_mem memory, void *data) {
    (void)data;
    destroyed = memory;
}

static void destructors(void) {
    cl_mem doomed = make_filled(0);
    cl_event gate = clCreateUserEvent(context, &status);
    OK(clEnqueueCopyBufferRect(queue, doomed, a, ZERO, ZERO, SIZES(16, 2, 1), 32, 0, 32, 0, 1, &gate, NULL));
    OK(clSetMemObjectDestructorCallback(doomed, note_destruction, NULL));
    OK(clReleaseMemObject(doomed));
    printf("destroyed while in use: %d\n", destroyed != NULL);
    TRY(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clReleaseEvent(gate));
    for (int waited = 0; destroyed == NULL && waited < 20000; waited++) {
        usleep(1000);
    }
    CHECK(destroyed == doomed);
}

// The headers' declarations of this extension have changed with each revision. These are 0.9.5's.
#define EXTENSION(type, name, ...) ((type(*)(__VA_ARGS__))clGetExtensionFunctionAddressForPlatform(platform, #name))
#define SYNC_TYPES cl_uint, const cl_uint *, cl_uint *, void *
#define NO_SYNC 0, NULL, NULL, NULL
typedef const size_t *sizes;

static void *start_recording(cl_command_queue on) {
    void *commands = EXTENSION(void *, clCreateCommandBufferKHR, cl_uint, cl_command_queue *, void *, cl_int *)(1, &on, NULL, &status);
    OK(status);
    return commands;
}

static cl_int run_recording(void *commands, cl_command_queue on) {
    OK(EXTENSION(cl_int, clFinalizeCommandBufferKHR, void *)(commands));
    cl_int code = EXTENSION(cl_int, clEnqueueCommandBufferKHR, cl_uint, cl_command_queue *, void *, cl_uint, void *, void *)(1, &on, commands, NO_EVENTS);
    OK(clFinish(on));
    OK(EXTENSION(cl_int, clReleaseCommandBufferKHR, void *)(commands));
    return code;
}

static void command_buffers(void) {
    make_square();
    for (size_t offset = BYTES - PIXELS; offset <= BYTES; offset += PIXELS) {
        void *commands = start_recording(queue);
        TRY(EXTENSION(cl_int, clCommandCopyBufferToImageKHR, void *, void *, void *, cl_mem, cl_mem, size_t, sizes, sizes, SYNC_TYPES)(
            commands, NULL, NULL, a, image, offset, ZERO, SIZES(SIDE, SIDE, 1), NO_SYNC));
        TRY(EXTENSION(cl_int, clCommandCopyImageToBufferKHR, void *, void *, void *, cl_mem, cl_mem, sizes, sizes, size_t, SYNC_TYPES)(
            commands, NULL, NULL, image, b, ZERO, SIZES(SIDE, SIDE, 1), offset, NO_SYNC));
        TRY(EXTENSION(cl_int, clCommandCopyBufferKHR, void *, void *, void *, cl_mem, cl_mem, size_t, size_t, size_t, SYNC_TYPES)(
            commands, NULL, NULL, a, b, offset, 16, 64, NO_SYNC));
        TRY(EXTENSION(cl_int, clCommandFillBufferKHR, void *, void *, void *, cl_mem, void *, size_t, size_t, size_t, SYNC_TYPES)(
            commands, NULL, NULL, a, host, 4, offset, 64, NO_SYNC));
        TRY(EXTENSION(cl_int, clCommandCopyBufferRectKHR, void *, void *, void *, cl_mem, cl_mem, sizes, sizes, sizes, size_t, size_t, size_t, size_t, SYNC_TYPES)(
            commands, NULL, NULL, b, a, SIZES(0, offset / 32, 0), SIZES(4, 1, 0), SIZES(8, 3, 1), 32, 0, 16, 0, NO_SYNC));
        TRY(run_recording(commands, queue));
    }
}

static void other_queues(void) {
    for (int pair = 0; pair < 4; pair++) {
        cl_command_queue recording = clCreateCommandQueue(context, device, pair & 1 ? CL_QUEUE_PROFILING_ENABLE : 0, NULL);
        cl_command_queue running = clCreateCommandQueue(context, device, pair & 2 ? CL_QUEUE_PROFILING_ENABLE : 0, NULL);
        printf("%d ", run_recording(start_recording(recording), running));
        OK(clReleaseCommandQueue(recording));
        OK(clReleaseCommandQueue(running));
    }
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(ranges), WAY(rectangles), WAY(rectangles_past_the_end), WAY(image_copies), WAY(wrong_image_copies),
        WAY(host_access), WAY(sub_buffers), WAY(native_kernels), WAY(images_over_buffers), WAY(destructors),
        WAY(kernel_writing_an_image), WAY(image_host_pointer), WAY(command_buffers), WAY(other_queues), {NULL, NULL}};
    set_up();
    a = make_filled(0);
    b = make_filled(CL_MEM_ALLOC_HOST_PTR);
    for (int at = 1; at < argc; at++) {
        const struct way *way = ways;
        while (way->name != NULL && strcmp(argv[at], way->name) != 0) {
            way++;
        }
        CHECK(way->name != NULL);
        way->show();
    }
    CHECK(image == NULL || clReleaseMemObject(image) == CL_SUCCESS);
    OK(clReleaseMemObject(a));
    OK(clReleaseMemObject(b));
    tear_down();
    return 0;
}
