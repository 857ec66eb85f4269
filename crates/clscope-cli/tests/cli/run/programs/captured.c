// Correct programs whose data reaches their kernels in every way. Most launches add STEP to numbers
// that are all equal, so a replay with another STEP shows what the capture has saved.

#include <pthread.h>
#include <stddef.h>
#include <unistd.h>

#include "fixture.h"

enum { COUNT = 1024, BYTES = COUNT * sizeof(int) };

#define STEP "#ifndef STEP\n#define STEP 1\n#endif\n"
#define SET(kernel, index, value) OK(clSetKernelArg(kernel, index, sizeof value, &value))

static const char *ADD = STEP "kernel void add(global int *a) { a[get_global_id(0)] += STEP; }";

static int *filled(int value, size_t count) {
    int *numbers = aligned_alloc(4096, count * sizeof(int));
    CHECK(numbers != NULL);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = value;
    }
    return numbers;
}

static cl_mem holding(int value, size_t count, cl_mem_flags flags) {
    cl_mem buffer = clCreateBuffer(context, flags, count * sizeof(int), filled(value, count), &status);
    OK(status);
    return buffer;
}

static void launch(cl_kernel kernel, size_t count) {
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, NO_EVENTS));
}

static void launch_on(cl_kernel kernel, cl_mem buffer, size_t count) {
    SET(kernel, 0, buffer);
    launch(kernel, count);
}

static void expect(cl_mem buffer, int value) {
    int first;
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof first, &first, NO_EVENTS));
    CHECK(first == value);
}

static cl_mem part_of(cl_mem buffer, size_t origin, size_t size) {
    cl_buffer_region region = {origin, size};
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    OK(status);
    return part;
}

static char *read_file(const char *path, size_t *size) {
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    text[*size = fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

// Launch N leaves 10 N + 1.
static void arrivals(void) {
    cl_kernel add = make_kernel(build(ADD), "add");
    cl_mem buffer = make_buffer(CL_MEM_READ_WRITE, BYTES);
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, BYTES, filled(10, COUNT), NO_EVENTS));
    launch_on(add, buffer, COUNT);
    OK(clEnqueueFillBuffer(queue, buffer, &(int){20}, sizeof(int), 0, BYTES, NO_EVENTS));
    launch(add, COUNT);
    OK(clEnqueueCopyBuffer(queue, holding(30, COUNT, CL_MEM_COPY_HOST_PTR), buffer, 0, 0, BYTES, NO_EVENTS));
    launch(add, COUNT);
    int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, BYTES, NO_EVENTS, &status);
    OK(status);
    for (int i = 0; i < COUNT; i++) {
        mapped[i] = 40;
    }
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS));
    launch(add, COUNT);
    // The driver refuses this one, so it has no number.
    CHECK(clEnqueueNDRangeKernel(queue, add, 1, NULL, SIZES(COUNT), SIZES(1 << 20), NO_EVENTS) != CL_SUCCESS);
    launch_on(add, holding(50, COUNT, CL_MEM_USE_HOST_PTR), COUNT);
    launch_on(add, holding(60, COUNT, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS), COUNT);
    expect(buffer, 41);
}

// One buffer of 40 MiB, which takes several reads, and of which the kernel changes the last number.
static void large(void) {
    enum { MANY = 10 << 20 };
    cl_kernel add = make_kernel(build(ADD), "add");
    cl_mem buffer = holding(7, MANY, CL_MEM_COPY_HOST_PTR);
    SET(add, 0, buffer);
    OK(clEnqueueNDRangeKernel(queue, add, 1, SIZES(MANY - 1), SIZES(1), NULL, NO_EVENTS));
    OK(clFinish(queue));
}

// The kernel's result tells whether its two arguments overlap as they did.
static void aliases(void) {
    cl_kernel kernel = make_kernel(build(STEP "kernel void k(global int *to, global const int *from) {"
                                              "    to[1024] = 5; to[0] = from[0] + STEP; }"), "k");
    cl_mem whole = holding(70, 4 * COUNT, CL_MEM_COPY_HOST_PTR);
    cl_mem inner = part_of(whole, BYTES, 2 * BYTES), later = part_of(whole, 2 * BYTES, 2 * BYTES);
    SET(kernel, 1, later);
    launch_on(kernel, inner, 1);
    SET(kernel, 1, whole);
    launch_on(kernel, later, 1);
    expect(inner, 6);
}

static void arguments(void) {
    struct cell { cl_char tag; cl_float3 position; cl_long unused; } cells[64] = {0};
    struct { cl_short by; cl_float scale; } step = {3, 0.5f};
    cl_kernel kernel = make_kernel(
        build(STEP "struct cell { char tag; float3 position; long unused; };"
                   "typedef struct { short by; float scale; } step_t;"
                   "kernel void move(global struct cell *cells, step_t step, local float *near, global int *none, ulong far) {"
                   "    int i = get_global_id(0), l = get_local_id(0);"
                   "    near[l] = step.by * step.scale * l; barrier(CLK_LOCAL_MEM_FENCE);"
                   "    cells[i].position.y = near[7 - l] + (none ? 100 : far >> 40) + (i == 20 ? STEP : 0);"
                   "    ((global char *)&cells[i])[1] = STEP; }"), "move");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof cells, cells, &status), none = NULL;
    cl_ulong far = 2ul << 40;
    SET(kernel, 0, buffer);
    SET(kernel, 1, step);
    OK(clSetKernelArg(kernel, 2, 8 * sizeof(float), NULL));
    SET(kernel, 3, none);
    SET(kernel, 4, far);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, SIZES(16), SIZES(32), SIZES(8), NO_EVENTS));
    OK(clFinish(queue));
}

static cl_mem image_of(cl_mem_flags flags, cl_channel_type type, cl_image_desc desc, void *pixels) {
    cl_mem image = clCreateImage(context, flags, &(cl_image_format){CL_RGBA, type}, &desc, pixels, &status);
    OK(status);
    return image;
}

static void images(void) {
    static unsigned char pixels[2][3][32];
    for (size_t i = 0; i < sizeof pixels; i++) {
        ((unsigned char *)pixels)[i] = (unsigned char)i;
    }
    cl_kernel kernel = make_kernel(
        build(STEP "kernel void blend(write_only image2d_t to, read_only image2d_t flat, read_only image3d_t deep, sampler_t s) {"
                   "    int2 at = (int2)(get_global_id(0), get_global_id(1));"
                   "    uint4 sum = read_imageui(flat, s, at + (int2)(1, 0)) + read_imageui(deep, s, (int4)(at, 1, 0));"
                   "    write_imageui(to, at, sum + (uint4)(0, 0, at.x == 3 && at.y == 2 ? 10 * STEP : 0, 0)); }"), "blend");
    cl_image_desc flat = {CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 3};
    cl_image_desc deep = {CL_MEM_OBJECT_IMAGE3D, .image_width = 8, .image_height = 3, .image_depth = 2};
    cl_mem to = image_of(CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, CL_UNSIGNED_INT16, flat, pixels);
    flat.image_row_pitch = 32;
    cl_mem padded = image_of(CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, CL_UNSIGNED_INT8, flat, pixels);
    cl_mem hidden = image_of(CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, CL_UNSIGNED_INT8, deep, pixels);
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &status);
    SET(kernel, 0, to);
    SET(kernel, 1, padded);
    SET(kernel, 2, hidden);
    SET(kernel, 3, sampler);
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, SIZES(4, 3), NULL, NO_EVENTS));
    OK(clFinish(queue));
}

// A texture is tiled from just left of its edge.
static void tiling(void) {
    unsigned char texels[4][4] = {{1}, {2}, {3}, {4}};
    cl_kernel kernel = make_kernel(
        build("kernel void tile(global float *row, read_only image2d_t texture) {"
              "    const sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;"
              "    int i = get_global_id(0);"
              "    row[i] = read_imageui(texture, s, (float2)(i ? i * 0.125f + 0.01f : -1e-10f, 0.5f)).x; }"), "tile");
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 1};
    cl_mem texture = image_of(CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, CL_UNSIGNED_INT8, desc, texels);
    SET(kernel, 1, texture);
    launch_on(kernel, holding(0, COUNT, CL_MEM_COPY_HOST_PTR), 16);
    OK(clFinish(queue));
}

// The argument points into the middle of one allocation, which holds a pointer into another.
static void svm(void) {
    struct node { int *value; cl_long seen; } nodes[4] = {0};
    cl_kernel kernel = make_kernel(build(STEP "struct node { global int *value; long seen; };"
                                              "kernel void follow(global struct node *n) { n[1].value = n->value; *n->value += STEP; }"), "follow");
    int *values = clSVMAlloc(context, CL_MEM_READ_WRITE, BYTES, 0);
    struct node *list = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof nodes, 0);
    nodes[2].value = values + 9;
    OK(clEnqueueSVMMemcpy(queue, CL_TRUE, values, filled(80, COUNT), BYTES, NO_EVENTS));
    OK(clEnqueueSVMMemcpy(queue, CL_TRUE, list, nodes, sizeof nodes, NO_EVENTS));
    OK(clSetKernelArgSVMPointer(kernel, 0, list + 2));
    OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof values, &values));
    launch(kernel, 1);
    OK(clFinish(queue));
}

// The first launch waits for a user event, and a fill on another queue waits for that launch.
static void held_up(void) {
    cl_kernel add = make_kernel(build(ADD), "add");
    cl_command_queue other = clCreateCommandQueue(context, device, 0, &status);
    cl_event gate = clCreateUserEvent(context, &status), first, filling;
    cl_mem buffer = holding(10, COUNT, CL_MEM_COPY_HOST_PTR);
    SET(add, 0, buffer);
    OK(clEnqueueNDRangeKernel(queue, add, 1, NULL, SIZES(COUNT), NULL, 1, &gate, &first));
    OK(clEnqueueFillBuffer(other, buffer, &(int){20}, sizeof(int), 0, BYTES, 1, &first, &filling));
    OK(clEnqueueNDRangeKernel(queue, add, 1, NULL, SIZES(COUNT), NULL, 1, &filling, NULL));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFlush(other));
    expect(buffer, 21);
    // The other queue is flushed only after the launch that depends on it.
    OK(clEnqueueFillBuffer(other, buffer, &(int){30}, sizeof(int), 0, BYTES, 0, NULL, &filling));
    OK(clEnqueueNDRangeKernel(queue, add, 1, NULL, SIZES(COUNT), NULL, 1, &filling, NULL));
    OK(clFlush(other));
    expect(buffer, 31);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int has_called_back;

static void CL_CALLBACK launch_again(cl_event event, cl_int state, void *kernel) {
    (void)event, (void)state;
    pthread_mutex_lock(&lock);
    launch(kernel, COUNT);
    pthread_mutex_unlock(&lock);
    has_called_back = 1;
}

// A callback wants a lock that is held during a launch, and then launches too.
static void callbacks(void) {
    cl_kernel add = make_kernel(build(ADD), "add");
    cl_mem buffer = holding(0, COUNT, CL_MEM_COPY_HOST_PTR);
    cl_event gate = clCreateUserEvent(context, &status), marker, first;
    SET(add, 0, buffer);
    OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &marker));
    OK(clEnqueueNDRangeKernel(queue, add, 1, NULL, SIZES(COUNT), NULL, 1, &marker, &first));
    OK(clSetEventCallback(first, CL_COMPLETE, launch_again, add));
    pthread_mutex_lock(&lock);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    launch(add, COUNT);
    pthread_mutex_unlock(&lock);
    OK(clFlush(queue));
    while (!has_called_back) {
        usleep(1000);
    }
    expect(buffer, 3);
}

static void *launch_often(void *kernel) {
    for (int i = 0; i < 10; i++) {
        launch(kernel, COUNT);
    }
    return NULL;
}

// Three threads add to one buffer through one queue.
static void threads(void) {
    cl_program program = build(ADD);
    cl_mem buffer = holding(0, COUNT, CL_MEM_COPY_HOST_PTR);
    pthread_t all[3];
    for (int i = 0; i < 3; i++) {
        cl_kernel add = make_kernel(program, "add");
        SET(add, 0, buffer);
        CHECK(pthread_create(&all[i], NULL, launch_often, add) == 0);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(all[i], NULL);
    }
    expect(buffer, 30);
}

static void linked(void) {
    cl_program header = make_program(STEP "int step_size(void);");
    cl_program parts[] = {make_program("#include \"given.h\"\nint step_size(void) { return STEP; }"),
                          make_program("int step_size(void); kernel void add(global int *a) { *a += step_size(); }")};
    OK(clCompileProgram(parts[0], 0, NULL, "", 1, &header, &(const char *){"given.h"}, NULL, NULL));
    OK(clCompileProgram(parts[1], 0, NULL, "", 0, NULL, NULL, NULL, NULL));
    cl_program program = clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, &status);
    OK(status);
    cl_kernel add = make_kernel(program, "add");
    OK(clReleaseProgram(program));
    launch_on(add, holding(10, COUNT, CL_MEM_COPY_HOST_PTR), 1);
    OK(clFinish(queue));
}

// Takes its kernel from k.spv, or else from k.bin, which it writes if it is not there.
static void cached(void) {
    size_t size;
    const unsigned char *code;
    cl_program program;
    if ((code = (void *)read_file("k.spv", &size))) {
        program = clCreateProgramWithIL(context, code, size, &status);
    } else if ((code = (void *)read_file("k.bin", &size))) {
        program = clCreateProgramWithBinary(context, 1, &device, &size, &code, NULL, &status);
    } else {
        program = make_program(ADD);
    }
    OK(status);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    if (code == NULL) {
        OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        void *binary = malloc(size);
        OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        FILE *file = fopen("k.bin", "wb");
        CHECK(file != NULL && fwrite(binary, size, 1, file) == 1);
        fclose(file);
        free(binary);
    }
    launch_on(make_kernel(program, "add"), holding(10, COUNT, CL_MEM_COPY_HOST_PTR), COUNT);
    OK(clFinish(queue));
}

// Builds k.cl with $OPTIONS, and launches each kernel of $KERNELS on one buffer, in groups of 64.
static void from_file(void) {
    size_t size;
    cl_program program = make_program(read_file("k.cl", &size));
    OK(clBuildProgram(program, 0, NULL, getenv("OPTIONS"), NULL, NULL));
    cl_mem buffer = holding(0, COUNT, CL_MEM_COPY_HOST_PTR);
    for (const char *name = strtok(getenv("KERNELS"), " "); name != NULL; name = strtok(NULL, " ")) {
        cl_kernel kernel = make_kernel(program, name);
        SET(kernel, 0, buffer);
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(COUNT), SIZES(64), NO_EVENTS)); // each launch
        OK(clReleaseKernel(kernel));
    }
    OK(clFinish(queue));
    puts("done");
}

static void through_pipe(void) {
    cl_program program = make_program("kernel void send(write_only pipe int p) { int one = 1; write_pipe(p, &one); }");
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL));
    cl_mem pipe = clCreatePipe(context, 0, sizeof(int), 16, NULL, &status);
    launch_on(make_kernel(program, "send"), pipe, 1);
    launch_on(make_kernel(build(ADD), "add"), holding(10, COUNT, CL_MEM_COPY_HOST_PTR), COUNT);
    OK(clFinish(queue));
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(arrivals), WAY(large), WAY(aliases), WAY(arguments), WAY(images), WAY(tiling), WAY(svm), WAY(held_up),
        WAY(callbacks), WAY(threads), WAY(linked), WAY(cached), WAY(from_file), WAY(through_pipe), {NULL, NULL},
    };
    go(ways, argc, argv);
}
