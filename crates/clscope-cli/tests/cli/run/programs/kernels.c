/* kernels FILE [PREFIX [OPTIONS]]: launches the kernels of FILE whose names start with PREFIX, and
   prints a hash of each one's buffers. A line above each kernel says how:

       // launch GLOBAL LOCAL ARGUMENT...

   A size is 64 or 8x8, and a local size may be 0. An argument is one of these, with a number:
   ints (a buffer of 0, 1, 2...), new (bytes that nothing has written), ro, wo, host, sub, svm (ints
   of those kinds), image (a square), local (bytes), int, or else same (the last buffer again) or null. */
#include "fixture.h"

#define MOST 32

static cl_uint sizes(const char *text, size_t *out) {
    return sscanf(text, "%zux%zux%zu", out, out + 1, out + 2);
}

static int *counting(size_t count) {
    int *values = aligned_alloc(4096, (count * 4 + 4095) / 4096 * 4096);
    CHECK(values != NULL);
    for (size_t i = 0; i < count; i++) values[i] = (int)i;
    return values;
}

/* Returns the buffer, if the argument is one. */
static cl_mem set(cl_kernel kernel, cl_uint index, const char *word, cl_mem last) {
    char kind[16] = "";
    size_t count = 0;
    sscanf(word, "%15[a-z]:%zu", kind, &count);
    cl_int error = CL_SUCCESS, number = (cl_int)count;
    cl_mem memory = NULL;
    if (!strcmp(kind, "int")) {
        OK(clSetKernelArg(kernel, index, sizeof number, &number));
        return NULL;
    } else if (!strcmp(kind, "local")) {
        OK(clSetKernelArg(kernel, index, count, NULL));
        return NULL;
    } else if (!strcmp(kind, "svm")) {
        int *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 4 * count, 0);
        OK(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, counting(count), 4 * count, 0, NULL, NULL));
        OK(clSetKernelArgSVMPointer(kernel, index, shared + count / 2));
        return NULL;
    } else if (!strcmp(kind, "image")) {
        cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
        cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = count, .image_height = count};
        cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, counting(count * count), &error);
        OK(clSetKernelArg(kernel, index, sizeof image, &image));
        return NULL;
    } else if (!strcmp(kind, "same")) {
        OK(clRetainMemObject(memory = last));
    } else if (!strcmp(kind, "new")) {
        memory = clCreateBuffer(context, 0, count, NULL, &error);
    } else if (!strcmp(kind, "sub")) {
        cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8192 + 4 * count, counting(2048 + count), NULL);
        cl_buffer_region region = {4096, 4 * count};
        memory = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
        OK(clReleaseMemObject(whole));
    } else if (strcmp(kind, "null")) {
        cl_mem_flags access = !strcmp(kind, "ro") ? CL_MEM_READ_ONLY : !strcmp(kind, "wo") ? CL_MEM_WRITE_ONLY : 0;
        cl_mem_flags source = !strcmp(kind, "host") ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
        memory = clCreateBuffer(context, access | source, 4 * count, counting(count), &error);
    }
    OK(error);
    OK(clSetKernelArg(kernel, index, sizeof memory, &memory));
    return memory;
}

static unsigned hash_of(cl_mem buffer, unsigned hash) {
    size_t size;
    OK(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    unsigned char *bytes = malloc(size);
    CHECK(bytes != NULL);
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL));
    for (size_t i = 0; i < size; i++) hash = hash * 31 + bytes[i];
    free(bytes);
    return hash;
}

static void launch(cl_program program, const char *name, char *how) {
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, name, &error);
    OK(error);
    size_t global[3], local[3];
    cl_uint dimensions = sizes(strtok(how, " "), global), count = 0, arity;
    sizes(strtok(NULL, " "), local);
    cl_mem buffers[MOST] = {0};
    int is_defined[MOST] = {0};
    for (const char *word; (word = strtok(NULL, " ")); count++) {
        buffers[count] = set(kernel, count, word, count ? buffers[count - 1] : NULL);
        is_defined[count] = strncmp(word, "new", 3);
    }
    OK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arity, &arity, NULL));
    CHECK(arity == count);
    OK(clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local[0] ? local : NULL, 0, NULL, NULL));
    OK(clFinish(queue));
    unsigned hash = 0;
    for (cl_uint i = 0; i < count; i++) {
        if (buffers[i] && is_defined[i]) hash = hash_of(buffers[i], hash);
        if (buffers[i]) OK(clReleaseMemObject(buffers[i]));
    }
    printf("%s %08x\n", name, hash);
    OK(clReleaseKernel(kernel));
}

int main(int count, char **arguments) {
    static char text[1 << 18];
    FILE *file = fopen(arguments[1], "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) && !fclose(file));
    const char *source = text, *prefix = count > 2 ? arguments[2] : "";
    set_up();
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 1, &device, count > 3 ? arguments[3] : NULL, NULL, NULL));
    for (const char *at = text; (at = strstr(at, "// launch ")); at++) {
        char how[1024], name[128];
        CHECK(sscanf(at, "// launch %1023[^\n] kernel void %127[a-z0-9_]", how, name) == 2);
        if (!strncmp(name, prefix, strlen(prefix))) launch(program, name, how);
    }
    OK(clReleaseProgram(program));
    tear_down();
}
