// Mistakes of order in which no call fails. `ordered.c` has their correct twins.

#include "ordering.h"

#include <sys/mman.h>

static cl_mem a, b, c;

static void two_queues(void) {
    cl_event written;
    WRITE(queue, a, 0, BYTES, zeros, 0, NULL, &written);
    LAUNCH(other, with(copy, a, b), NO_EVENTS);
    //~ error unordered-access: kernel `copy` reads buffer#1 through `from` on queue#2, and nothing
    //~ orders it after clEnqueueWriteBuffer on queue#1 | writes buffer#1 at *unordered.c:11 |
    //~ put event#1 in this command's wait list
    finish_both();
    OK(clReleaseEvent(written));

    LAUNCH(queue, with(copy, a, b), NO_EVENTS);
    OK(clFlush(queue));
    OK(clEnqueueReadBuffer(other, b, CL_TRUE, 0, BYTES, results, NO_EVENTS));
    //~ error unordered-access: kernel `copy` writes buffer#2 through `to` at
    finish_both();

    for (int round = 0; round < 300; round++) {
        LAUNCH(queue, with(add, a, b), NO_EVENTS);
        LAUNCH(other, with(copy, b, c), NO_EVENTS);
        //~ warning unordered-access: which bytes a kernel touches is not known
        finish_both();
    }

    LAUNCH(queue, with(copy, a, b), NO_EVENTS);
    READ(other, b, 0, HALF, results, NO_EVENTS);
    //~ note unordered-access: which bytes a kernel touches is not known
    finish_both();
}

static void shapes(void) {
    WRITE_COLUMNS(queue, a, 0, zeros);
    WRITE(other, a, 48, 20, zeros, NO_EVENTS);
    //~ error unordered-access: the first byte that both touch is at offset 64 of buffer#1
    finish_both();

    cl_mem part = make_part(a, HALF, HALF);
    WRITE(queue, part, 0, 8, zeros, NO_EVENTS);
    OK(clEnqueueCopyBuffer(other, a, b, HALF + 4, 0, 8, NO_EVENTS));
    //~ error unordered-access: at offset 516 of buffer#1
    finish_both();
    OK(clReleaseMemObject(part));
}

static void user_event_set_too_soon(void) {
    cl_event go = make_user_event();
    WRITE(queue, a, 0, BYTES, zeros, NO_EVENTS);
    READ(other, a, 0, BYTES, results, 1, &go, NULL);
    //~ error unordered-access: clEnqueueReadBuffer reads buffer#1 on queue#2
    OK(clSetUserEventStatus(go, CL_COMPLETE));
    finish_both();
    OK(clReleaseEvent(go));
}

static void sources(void) {
    int staging[COUNT] = {0};
    WRITE(queue, a, 0, BYTES, staging, NO_EVENTS);
    //~ error host-memory-in-use: its source of 1024 bytes was overwritten or freed | call clFinish on queue#1
    staging[100] = 1;
    finish_both();

    // The allocator keeps a list in the small blocks that are free.
    int *block = calloc(1, 64);
    WRITE(queue, a, 0, 64, block, NO_EVENTS);
    //~ error host-memory-in-use: was overwritten or freed
    free(block);
    finish_both();

    // The page is back before the driver can look for it.
    cl_event go = make_user_event();
    void *page = mmap(NULL, BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    WRITE(queue, a, 0, BYTES, page, 1, &go, NULL);
    //~ error host-memory-in-use: was freed or unmapped
    OK(mprotect(page, BYTES, PROT_NONE));
    OK(clFinish(other));
    OK(mprotect(page, BYTES, PROT_READ));
    OK(clSetUserEventStatus(go, CL_COMPLETE));
    finish_both();
    OK(clReleaseEvent(go));
}

static void results_too_soon(void) {
    READ(queue, a, 0, BYTES, results, NO_EVENTS);
    WRITE(other, b, 0, BYTES, results, NO_EVENTS);
    //~ error host-memory-in-use: clEnqueueWriteBuffer reads host memory on queue#2, and nothing orders
    finish_both();

    READ(queue, a, 0, BYTES, results, NO_EVENTS);
    //~ error host-memory-in-use: clCreateBuffer copies it before the program has waited
    cl_mem early = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, results, &status);
    finish_both();
    OK(clReleaseMemObject(early));
}

static void mappings(void) {
    int *mapped = map(a, CL_MAP_WRITE, 0, BYTES);
    LAUNCH(queue, with(copy, a, b), NO_EVENTS);
    //~ error mapped-access: kernel `copy` reads buffer#1 through `from` while it is mapped for writing
    unmap(a, mapped);

    mapped = map(a, CL_MAP_READ, 0, HALF);
    WRITE(queue, a, HALF - 4, 8, zeros, NO_EVENTS);
    //~ error mapped-access: while it is mapped for reading
    unmap(a, mapped);

    mapped = clEnqueueMapBuffer(queue, a, CL_FALSE, CL_MAP_READ, 0, BYTES, NO_EVENTS, &status);
    //~ warning mapped-access: was mapped with CL_MAP_READ alone | add CL_MAP_WRITE
    OK(clFinish(queue));
    mapped[7]++;
    unmap(a, mapped);
}

static void unwritten(void) {
    cl_mem fresh = make_buffer(0, BYTES);
    // The arguments are swapped.
    LAUNCH(queue, with(copy, fresh, a), NO_EVENTS);
    READ(queue, fresh, 0, BYTES, results, NO_EVENTS);
    //~ warning uninitialized-read: no command has written the 1024 bytes that it reads
    WRITE(queue, fresh, 0, COUNT, zeros, NO_EVENTS);
    OK(clEnqueueCopyBuffer(queue, fresh, a, 0, 0, BYTES, NO_EVENTS));
    //~ note uninitialized-read: no command has written the 768 bytes at offset 256
    finish_both();
    OK(clReleaseMemObject(fresh));

    fresh = make_buffer(0, BYTES);
    OK(clEnqueueReadBuffer(queue, fresh, CL_TRUE, 0, BYTES, results, NO_EVENTS));
    //~ note uninitialized-read: no command has written the 1024 bytes that it reads
    results[0] = 1;
    OK(clEnqueueWriteBuffer(queue, fresh, CL_TRUE, 0, BYTES, results, NO_EVENTS));
    OK(clReleaseMemObject(fresh));
}

int main(void) {
    set_up();
    set_up_kernels(0);
    a = make_zeros(), b = make_zeros(), c = make_zeros();
    two_queues();
    shapes();
    user_event_set_too_soon();
    sources();
    results_too_soon();
    mappings();
    unwritten();
    OK(clReleaseMemObject(a) | clReleaseMemObject(b) | clReleaseMemObject(c));
    tear_down_kernels();
}
