/* Helpers for main.c. Nothing here depends on the launch. */

#define CL_TARGET_OPENCL_VERSION 220
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) check(call, #call)

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static inline void check(cl_int status, const char *what) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s failed with %d\n", what, status);
        exit(2);
    }
}

static inline void *allocate(size_t size) {
    void *memory = calloc(size + 1, 1);
    check(memory ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "calloc");
    return memory;
}

/* A file's bytes, with a NUL after them. */
static inline void *load(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) {
        perror(path);
        exit(2);
    }
    *size = (size_t)ftell(file);
    rewind(file);
    void *bytes = allocate(*size);
    check(fread(bytes, 1, *size, file) == *size ? CL_SUCCESS : CL_INVALID_VALUE, path);
    fclose(file);
    return bytes;
}

/* Takes the first device whose name, or whose platform's, has this text in it. */
static inline void open_device(const char *wanted) {
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    CHECK(clGetPlatformIDs(16, platforms, &platform_count));
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        cl_device_id devices[64];
        cl_uint count = 0;
        char platform[1024] = "", name[1024] = "";
        clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &count);
        for (cl_uint d = 0; d < count && d < 64; d++) {
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
            if (!strstr(name, wanted) && !strstr(platform, wanted)) continue;
            cl_int status;
            printf("%s (%s)\n", name, platform);
            device = devices[d];
            context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
            check(status, "clCreateContext");
            queue = clCreateCommandQueue(context, device, 0, &status);
            check(status, "clCreateCommandQueue");
            return;
        }
    }
    check(CL_DEVICE_NOT_FOUND, "finding the device");
}

/* Programs */

static inline cl_program from_source(const char *path) {
    size_t size;
    cl_int status;
    const char *text = load(path, &size);
    cl_program program = clCreateProgramWithSource(context, 1, &text, &size, &status);
    check(status, "clCreateProgramWithSource");
    return program;
}

static inline cl_program from_binary(const char *path) {
    size_t size;
    cl_int status;
    const unsigned char *bytes = load(path, &size);
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, &status);
    check(status, "clCreateProgramWithBinary");
    return program;
}

/* `options`, or else `portable` if this compiler refuses another vendor's among them. */
static inline const char *if_accepted(const char *options, const char *portable) {
    cl_int status;
    const char *text = "kernel void nothing(global int *unused) { (void)unused; }";
    cl_program trial = clCreateProgramWithSource(context, 1, &text, NULL, &status);
    check(status, "clCreateProgramWithSource");
    status = clBuildProgram(trial, 1, &device, options, NULL, NULL);
    CHECK(clReleaseProgram(trial));
    return status == CL_SUCCESS ? options : portable;
}

static inline void check_build(cl_program program, cl_int status) {
    size_t size = 0;
    if (status != CL_SUCCESS && program) {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
        char *log = allocate(size);
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
        fprintf(stderr, "%s\n", log);
    }
    check(status, "building");
}

static inline void build(cl_program program, const char *options) {
    check_build(program, clBuildProgram(program, 1, &device, options, NULL, NULL));
}

static inline cl_program compile(const char *path, const char *options) {
    cl_program part = from_source(path);
    check_build(part, clCompileProgram(part, 1, &device, options, 0, NULL, NULL, NULL, NULL));
    return part;
}

static inline cl_program link_parts(const cl_program *parts, cl_uint count, const char *options) {
    cl_int status;
    cl_program program = clLinkProgram(context, 1, &device, options, count, parts, NULL, NULL, &status);
    check_build(program, status);
    return program;
}

static inline cl_kernel create_kernel(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "clCreateKernel");
    return kernel;
}

/* Pointers in the data, which are those of the captured program in the files */

static struct {
    uint64_t captured, here, size;
} *allocations;
static size_t allocation_count;

static inline void *relocate(void *bytes, size_t size, int to_here) {
    for (size_t at = 0; allocation_count > 0 && at + 8 <= size; at += 8) {
        uint64_t word, moved;
        memcpy(&word, (char *)bytes + at, 8);
        moved = word;
        for (size_t i = 0; i < allocation_count; i++) {
            uint64_t offset = word - (to_here ? allocations[i].captured : allocations[i].here);
            if (offset > allocations[i].size) continue;
            moved = (to_here ? allocations[i].here : allocations[i].captured) + offset;
            if (offset < allocations[i].size) break;
        }
        memcpy((char *)bytes + at, &moved, 8);
    }
    return bytes;
}

/* Memory and arguments */

static inline cl_mem load_buffer(cl_mem_flags flags, const char *path) {
    size_t size;
    cl_int status;
    void *bytes = load(path, &size);
    cl_mem buffer = clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, size, relocate(bytes, size, 1), &status);
    check(status, "clCreateBuffer");
    free(bytes);
    return buffer;
}

static inline cl_mem sub_buffer(cl_mem buffer, size_t offset, size_t size) {
    cl_int status;
    cl_buffer_region region = {offset, size};
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    check(status, "clCreateSubBuffer");
    return part;
}

/* An array's layers are the size after its last. */
static inline cl_mem load_image(cl_mem_flags flags, cl_mem_object_type type, size_t x, size_t y, size_t z,
                                cl_channel_order order, cl_channel_type data_type, const char *path) {
    size_t size, origin[3] = {0}, region[3] = {x, y, z};
    cl_int status;
    cl_image_format format = {order, data_type};
    cl_image_desc desc = {.image_type = type, .image_width = x, .image_height = y, .image_depth = z};
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) desc.image_array_size = y;
    if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY) desc.image_array_size = z;
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) desc.buffer = load_buffer(CL_MEM_READ_WRITE, path);
    cl_mem image = clCreateImage(context, flags, &format, &desc, NULL, &status);
    check(status, "clCreateImage");
    void *pixels = load(path, &size);
    CHECK(clEnqueueWriteImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL));
    free(pixels);
    return image;
}

static inline void set_value(cl_kernel kernel, cl_uint index, size_t size, void *value) {
    CHECK(clSetKernelArg(kernel, index, size, value ? relocate(value, size, 1) : NULL));
}

static inline void set_memory(cl_kernel kernel, cl_uint index, cl_mem memory) {
    CHECK(clSetKernelArg(kernel, index, sizeof memory, &memory));
}

static inline void set_sampler(cl_kernel kernel, cl_uint index, cl_bool is_normalized,
                               cl_addressing_mode addressing, cl_filter_mode filter) {
    cl_int status;
    cl_sampler sampler = clCreateSampler(context, is_normalized, addressing, filter, &status);
    check(status, "clCreateSampler");
    CHECK(clSetKernelArg(kernel, index, sizeof sampler, &sampler));
}

static inline void *read_buffer(cl_mem buffer, size_t size) {
    void *bytes = allocate(size);
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL));
    return relocate(bytes, size, 0);
}

static inline void *read_image(cl_mem image, size_t size, size_t x, size_t y, size_t z) {
    size_t origin[3] = {0}, region[3] = {x, y, z};
    void *pixels = allocate(size);
    CHECK(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL));
    return pixels;
}

#ifdef CL_VERSION_2_1
static inline cl_program from_il(const char *path) {
    size_t size;
    cl_int status;
    const void *module = load(path, &size);
    cl_program program = clCreateProgramWithIL(context, module, size, &status);
    check(status, "clCreateProgramWithIL");
    return program;
}

static inline char *allocate_svm(size_t size, uint64_t captured) {
    char *start = clSVMAlloc(context, CL_MEM_READ_WRITE, size, 0);
    void *more = realloc(allocations, (allocation_count + 1) * sizeof *allocations);
    check(start && more ? CL_SUCCESS : CL_OUT_OF_RESOURCES, "clSVMAlloc");
    allocations = more;
    allocations[allocation_count].captured = captured;
    allocations[allocation_count].here = (uintptr_t)start;
    allocations[allocation_count++].size = size;
    return start;
}

static inline void load_svm(char *start, const char *path) {
    size_t size;
    void *bytes = load(path, &size);
    CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, start, relocate(bytes, size, 1), size, 0, NULL, NULL));
    free(bytes);
}

static inline void set_pointer(cl_kernel kernel, cl_uint index, const char *pointer) {
    CHECK(clSetKernelArgSVMPointer(kernel, index, pointer));
}

static inline void declare_svm(cl_kernel kernel) {
    void **starts = allocate(allocation_count * sizeof *starts);
    for (size_t i = 0; i < allocation_count; i++) starts[i] = (void *)(uintptr_t)allocations[i].here;
    CHECK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, allocation_count * sizeof *starts, starts));
    free(starts);
}

static inline void *read_svm(const char *start, size_t size) {
    void *bytes = allocate(size);
    CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, bytes, start, size, 0, NULL, NULL));
    return relocate(bytes, size, 0);
}
#endif

/* Comparing */

/* So many numbers in a row within each element. Two may differ by the larger of the two bounds. */
struct field {
    const char *name;
    enum { UNSIGNED, SIGNED, REAL } kind;
    uint64_t first_bit, bits, count;
    double relative, absolute;
};

static inline uint64_t bits_at(const unsigned char *bytes, uint64_t first, uint64_t bits) {
    uint64_t word = 0;
    for (uint64_t at = (first + bits + 7) / 8; at > first / 8; at--) word = word << 8 | bytes[at - 1];
    return word >> first % 8 & UINT64_MAX >> (64 - bits);
}

static inline double value_of(const struct field *field, uint64_t raw) {
    union { uint64_t bits; double value; } wide = {raw};
    union { uint32_t bits; float value; } narrow = {(uint32_t)raw};
    uint64_t unused = 64 - field->bits;
    if (field->kind != REAL) return field->kind == SIGNED ? (double)((int64_t)(raw << unused) >> unused) : (double)raw;
    if (field->bits != 16) return field->bits == 32 ? narrow.value : wide.value;
    /* A half's exponent and fraction, in a double's places, need only be scaled. */
    wide.bits = (raw & 0x8000) << 48 | (raw & 0x7fff) << 42;
    return (raw & 0x7c00) != 0x7c00 ? wide.value * 0x1p1008 : raw & 0x3ff ? NAN : wide.value * INFINITY;
}

static inline int is_close(const struct field *field, double one, double other) {
    double distance = fabs(one - other), size = fabs(one) > fabs(other) ? fabs(one) : fabs(other);
    if (field->relative == 0 && field->absolute == 0) return 0;
    if (isnan(one) && isnan(other)) return 1;
    return isfinite(distance) && (distance <= field->absolute || distance <= field->relative * size);
}

/* Prints the first few differences between two offsets, and returns how many there are. */
static inline size_t compare(const char *name, const char *path, unsigned char *actual, size_t start, size_t end,
                             size_t element_size, const struct field *fields) {
    size_t size, wrong = 0;
    unsigned char *expected = load(path, &size);
    check(size >= end ? CL_SUCCESS : CL_INVALID_VALUE, path);
    for (size_t at = start; at < end; at += element_size) {
        for (const struct field *field = fields; field->name; field++) {
            for (uint64_t i = 0; i < field->count; i++) {
                uint64_t first = 8 * (uint64_t)at + field->first_bit + i * field->bits;
                if (first + field->bits > 8 * (uint64_t)end) break;
                uint64_t one = bits_at(expected, first, field->bits), other = bits_at(actual, first, field->bits);
                if (one == other || is_close(field, value_of(field, one), value_of(field, other)) || wrong++ >= 5) continue;
                printf("%s[%zu]%s%s", name, (at - start) / element_size, *field->name ? "." : "", field->name);
                if (field->count > 1) printf("[%u]", (unsigned)i);
                printf(": expected %.*g, actual %.*g\n", field->bits > 32 ? 17 : 10, value_of(field, one),
                       field->bits > 32 ? 17 : 10, value_of(field, other));
            }
        }
    }
    if (wrong) printf("%s: %zu of its numbers differ\n", name, wrong);
    free(expected);
    free(actual);
    return wrong;
}
