// Ways to be slow: `slow WAY`, or `slow WAY mended` for the same work as its advice would have it.
// The ways after them only look slow. A comment `// advice: ID` marks the line that a note is for.
// It prints the milliseconds that the way has taken, for `cargo xtask bench advice`.

#include "fixture.h"

#include <time.h>
#include <unistd.h>

enum { ITEMS = 1 << 20, LARGE = 16 << 20 };

static const char *const SOURCE =
    "kernel void ramp(global int *v) { v[get_global_id(0)] = get_global_id(0); }\n"
    "kernel void look_up(global int *v, global const int *table) { v[0] = table[v[0] & 1023]; }\n"
    "kernel void spin(global float *v, int turns) {\n"
    "    float x = v[get_global_id(0)];\n"
    "    while (turns--) x = x * x + 0.1f;\n"
    "    v[get_global_id(0)] = x;\n"
    "}\n";
static int is_mended;
static cl_program program;
static cl_kernel ramp, look_up, spin;
static cl_mem buffer;
static char host[LARGE];

#define LAUNCH(kernel, global, local) \
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(global), SIZES(local), NO_EVENTS))
#define WRITE(to, offset, size) \
    OK(clEnqueueWriteBuffer(queue, to, CL_TRUE, offset, size, host + (offset), NO_EVENTS))

static void bind(cl_kernel kernel, cl_uint index, cl_mem memory) {
    OK(clSetKernelArg(kernel, index, sizeof memory, &memory));
}

static void set_turns(cl_int turns) { OK(clSetKernelArg(spin, 1, sizeof turns, &turns)); }

static void builds(void) {
    for (int frame = 0; frame < 8; frame++) {
        if (!is_mended) {
            cl_program again = make_program(SOURCE);
            OK(clBuildProgram(again, 0, NULL, "-DTILE=16", NULL, NULL)); // advice: repeated-build
            OK(clReleaseProgram(again));
        }
        LAUNCH(ramp, 64, 64);
    }
}

static void waits(void) {
    for (int step = 0; step < 3000; step++) {
        LAUNCH(ramp, 64, 64);
        OK(is_mended ? CL_SUCCESS : clFinish(queue)); // advice: frequent-waits
    }
}

static void transfers(void) {
    for (int frame = 0; frame < 8; frame++) {
        size_t piece = is_mended ? 8000 : 16;
        memset(host, frame, 8000);
        for (size_t at = 0; at < 8000; at += piece) {
            WRITE(buffer, at, piece); // advice: small-transfers
        }
        LAUNCH(ramp, 64, 64);
    }
}

static void allocations(void) {
    const size_t size = 4 * LARGE;
    cl_mem scratch = NULL;
    for (int frame = 0; frame < 16; frame++) {
        scratch = scratch ? scratch : clCreateBuffer(context, 0, size, NULL, NULL); // advice: repeated-allocation
        OK(clEnqueueFillBuffer(queue, scratch, host, 64, 0, size, NO_EVENTS));
        OK(clFinish(queue));
        if (!is_mended || frame == 15) {
            OK(clReleaseMemObject(scratch));
            scratch = NULL;
        }
    }
}

// Only the kernel's source shows that the table stays as it is.
static void uploads(void) {
    cl_mem table = make_buffer(CL_MEM_READ_WRITE, LARGE);
    bind(look_up, 1, table);
    for (int frame = 0; frame < 20; frame++) {
        if (!is_mended || frame == 0) {
            WRITE(table, 0, LARGE); // advice: repeated-upload
        }
        LAUNCH(look_up, 1, 1);
    }
    OK(clReleaseMemObject(table));
}

static void local_size(void) {
    for (int step = 0; step < 100; step++) {
        LAUNCH(ramp, ITEMS, is_mended ? 256 : 1); // advice: poor-local-size
    }
}

static void idling(void) {
    set_turns(10000000);
    for (int frame = 0; frame < 10; frame++) {
        if (!is_mended) {
            usleep(30000);
        }
        LAUNCH(spin, 1, 1); // advice: idle-device
        if (is_mended) {
            OK(clFlush(queue));
            usleep(30000);
        }
        OK(clFinish(queue));
    }
}

static void two_local_sizes(void) {
    for (int step = 0; step < 160; step++) {
        cl_kernel own = make_kernel(program, "ramp");
        bind(own, 0, buffer);
        LAUNCH(own, ITEMS, step % 2 ? 256 : 1);
        OK(clReleaseKernel(own));
    }
}

static void uploads_to_new_buffers(void) {
    for (int frame = 0; frame < 7; frame++) {
        cl_mem table = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, LARGE, host, NULL);
        bind(look_up, 1, table);
        LAUNCH(look_up, 1, 1);
        OK(clReleaseMemObject(table));
    }
}

static void sparse_work(void) {
    for (int step = 0; step < 500; step++) {
        LAUNCH(ramp, 64, 64);
        OK(clFinish(queue));
        usleep(1000);
    }
}

static void other_options(void) {
    for (int tile = 1; tile < 4; tile++) {
        char options[16];
        snprintf(options, sizeof options, "-DTILE=%d", tile);
        cl_program other = make_program(SOURCE);
        OK(clBuildProgram(other, 0, NULL, options, NULL, NULL));
        OK(clReleaseProgram(other));
    }
}

static void long_kernels(void) {
    set_turns(2000000);
    for (int step = 0; step < 60; step++) {
        LAUNCH(spin, 1, 1);
        OK(clFinish(queue));
    }
}

static void few_small_inputs(void) {
    for (int step = 0; step < 500; step++) {
        for (size_t at = 0; at < 8 * 1024; at += 1024) {
            WRITE(buffer, at, 1024);
        }
        LAUNCH(ramp, 64, 64);
    }
}

static void growing_buffers(void) {
    for (size_t size = 2 * LARGE; size < 3 * LARGE; size += LARGE / 12 / 64 * 64) {
        cl_mem scratch = make_buffer(0, size);
        OK(clEnqueueFillBuffer(queue, scratch, host, 64, 0, size, NO_EVENTS));
        OK(clReleaseMemObject(scratch));
    }
}

static void uploads_that_reset(void) {
    for (int frame = 0; frame < 20; frame++) {
        WRITE(buffer, 0, 4 * ITEMS);
        LAUNCH(ramp, 64, 64);
    }
}

static void uploads_with_one_new_byte(void) {
    cl_mem table = make_buffer(CL_MEM_READ_ONLY, LARGE);
    for (int frame = 0; frame < 20; frame++) {
        host[LARGE - 12345] = frame;
        OK(clEnqueueWriteBuffer(queue, table, CL_TRUE, 0, LARGE, host, NO_EVENTS));
    }
    OK(clReleaseMemObject(table));
}

static void loops_of_one_work_item(void) {
    set_turns(2000);
    for (int step = 0; step < 10; step++) {
        LAUNCH(spin, 4096, 1);
    }
}

static double milliseconds(void) {
    struct timespec now;
    CHECK(clock_gettime(CLOCK_MONOTONIC, &now) == 0);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(builds), WAY(waits), WAY(transfers), WAY(allocations), WAY(uploads), WAY(local_size),
        WAY(idling), WAY(two_local_sizes), WAY(uploads_to_new_buffers), WAY(sparse_work),
        WAY(other_options), WAY(long_kernels), WAY(few_small_inputs), WAY(growing_buffers),
        WAY(uploads_that_reset), WAY(uploads_with_one_new_byte), WAY(loops_of_one_work_item),
    };
    const struct way *way = ways;
    while (argc > 1 && strcmp(way->name, argv[1]) != 0) {
        CHECK(++way < ways + sizeof ways / sizeof *ways);
    }
    is_mended = argc > 2;
    set_up();
    program = build(SOURCE);
    buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4 * ITEMS, host, NULL);
    cl_kernel *kernels[] = {&ramp, &look_up, &spin};
    const char *names[] = {"ramp", "look_up", "spin"};
    for (int i = 0; i < 3; i++) {
        *kernels[i] = make_kernel(program, names[i]);
        bind(*kernels[i], 0, buffer);
    }
    const double start = milliseconds();
    way->show();
    OK(clFinish(queue));
    printf("%.3f\n", milliseconds() - start);
    for (int i = 0; i < 3; i++) {
        OK(clReleaseKernel(*kernels[i]));
    }
    OK(clReleaseMemObject(buffer));
    OK(clReleaseProgram(program));
    tear_down();
    return 0;
}
