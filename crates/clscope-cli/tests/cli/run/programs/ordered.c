// Each way in which a correct program may order its commands and its memory. None gets a finding.

#include "ordering.h"

#include <pthread.h>

static cl_mem a, b, c;
static atomic_int is_called_back;

static void CL_CALLBACK raise_flag(cl_event event, cl_int state, void *flag) {
    (void)event;
    OK(state);
    *(atomic_int *)flag = 1;
}

// It has a reference of its own, since PoCL 7 still uses the event after it has woken the waiters.
static void CL_CALLBACK set_event(cl_event event, cl_int state, void *user_event) {
    (void)event;
    OK(clSetUserEventStatus(user_event, state));
    OK(clReleaseEvent(user_event));
}

static void by_wait(cl_event event) { OK(clWaitForEvents(1, &event)); }

static void by_finish(cl_event event) {
    (void)event;
    finish(queue);
}

static void by_blocking_call(cl_event event) {
    OK(clEnqueueReadBuffer(queue, c, CL_TRUE, 0, BYTES, results, 1, &event, NULL));
}

static void by_later_marker(cl_event event) {
    OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &event));
    by_wait(event);
    OK(clReleaseEvent(event));
}

static void by_polling(cl_event event) {
    for (cl_int state = CL_QUEUED; state != CL_COMPLETE; usleep(100)) {
        OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    }
}

static void by_callback(cl_event event) {
    is_called_back = 0;
    OK(clSetEventCallback(event, CL_COMPLETE, raise_flag, &is_called_back));
    while (!is_called_back) {
        usleep(100);
    }
}

static void *finish_queue(void *unused) {
    finish(queue);
    return unused;
}

static void by_thread(cl_event event) {
    (void)event;
    pthread_t thread;
    OK(pthread_create(&thread, NULL, finish_queue, NULL));
    OK(pthread_join(thread, NULL));
}

// Once the host knows that a write has ended, its source and its buffer are free.
static void the_host_waits(void (*wait)(cl_event)) {
    int staging[COUNT] = {0};
    cl_event written;
    WRITE(queue, a, 0, BYTES, staging, 0, NULL, &written);
    OK(clFlush(queue));
    wait(written);
    staging[0] = 1;
    LAUNCH(other, with(copy, a, b), NO_EVENTS);
    finish_both();
    OK(clReleaseEvent(written));
}

static void events(void) {
    cl_event marked;
    WRITE(queue, a, 0, BYTES, zeros, NO_EVENTS);
    OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marked));
    OK(clEnqueueBarrierWithWaitList(other, 1, &marked, NULL));
    for (int round = 0; round < 20; round++) {
        LAUNCH(other, with(add, a, b), NO_EVENTS);
    }
    finish_both();
    OK(clReleaseEvent(marked));
}

static void user_events(void) {
    // The command that is enqueued first runs last, and reads what has not been written yet.
    cl_mem fresh = make_buffer(0, BYTES);
    cl_event go = make_user_event();
    READ(other, fresh, 0, BYTES, results, 1, &go, NULL);
    WRITE(queue, fresh, 0, BYTES, zeros, NO_EVENTS);
    OK(clFinish(queue));
    OK(clSetUserEventStatus(go, CL_COMPLETE));
    finish_both();
    OK(clReleaseEvent(go) | clReleaseMemObject(fresh));

    cl_event written;
    go = make_user_event();
    WRITE(queue, a, 0, BYTES, zeros, 0, NULL, &written);
    LAUNCH(other, with(copy, a, b), 1, &go, NULL);
    OK(clRetainEvent(go));
    OK(clSetEventCallback(written, CL_COMPLETE, set_event, go));
    finish_both();
    OK(clReleaseEvent(go) | clReleaseEvent(written));
}

static void no_conflict(void) {
    LAUNCH(queue, with(copy, a, b), NO_EVENTS);
    LAUNCH(other, with(add, a, c), NO_EVENTS);
    READ(other, a, 0, BYTES, results, NO_EVENTS);
    finish_both();

    LAUNCH(queue, with(ignore, a, b), NO_EVENTS);
    WRITE(other, a, 0, BYTES, zeros, NO_EVENTS);
    finish_both();

    WRITE_COLUMNS(queue, a, 0, zeros);
    WRITE_COLUMNS(other, a, 16, zeros);
    WRITE(other, a, 48, 16, zeros, NO_EVENTS);
    cl_mem part = make_part(b, HALF, HALF);
    WRITE(queue, part, 0, HALF, zeros, NO_EVENTS);
    WRITE(other, b, 0, HALF, zeros, NO_EVENTS);
    finish_both();
    OK(clReleaseMemObject(part));
}

static void host_memory(void) {
    // One array is the source and then the destination, and then the source again.
    int data[COUNT] = {1, 2, 3};
    WRITE(queue, a, 0, BYTES, data, NO_EVENTS);
    LAUNCH(queue, with(ignore, a, a), NO_EVENTS);
    READ(queue, a, 0, BYTES, data, NO_EVENTS);
    WRITE(queue, b, 0, BYTES, data, NO_EVENTS);
    OK(clFlush(queue));
    usleep(50000);
    finish_both();

    // Between the rows.
    WRITE_COLUMNS(queue, a, 0, data);
    data[4]++;
    finish_both();

    // A kernel changes the source, through the buffer that uses it.
    cl_mem over = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BYTES, data, &status);
    WRITE(queue, b, 0, BYTES, data, NO_EVENTS);
    LAUNCH(queue, with(ignore, a, over), NO_EVENTS);
    OK(clFlush(queue));
    usleep(50000);
    finish_both();
    OK(clReleaseMemObject(over));
}

static void mappings(void) {
    int *mapped = map(a, CL_MAP_READ, 0, BYTES);
    LAUNCH(queue, with(copy, a, b), NO_EVENTS);
    unmap(a, mapped);

    mapped = map(a, CL_MAP_WRITE, 0, HALF);
    mapped[0]++;
    WRITE(queue, a, HALF, HALF, zeros, NO_EVENTS);
    unmap(a, mapped);

    // Pinned memory, as the host's side of transfers.
    cl_mem pinned = make_buffer(CL_MEM_ALLOC_HOST_PTR, BYTES);
    mapped = map(pinned, CL_MAP_READ | CL_MAP_WRITE, 0, BYTES);
    memset(mapped, 1, BYTES);
    WRITE(queue, a, 0, BYTES, mapped, NO_EVENTS);
    unmap(pinned, mapped);
    OK(clEnqueueCopyBuffer(queue, pinned, b, 0, 0, BYTES, NO_EVENTS));
    finish_both();
    OK(clReleaseMemObject(pinned));
}

static void written_in_other_ways(void) {
    cl_mem filled = make_buffer(0, BYTES), computed = make_buffer(0, BYTES);
    cl_mem part = make_part(filled, HALF, HALF);
    OK(clEnqueueFillBuffer(queue, part, zeros, sizeof(int), 0, HALF, NO_EVENTS));
    READ(queue, filled, HALF, HALF, results, NO_EVENTS);
    LAUNCH(queue, with(copy, a, computed), NO_EVENTS);
    READ(queue, computed, 0, BYTES, results, NO_EVENTS);
    finish_both();
    OK(clReleaseMemObject(part) | clReleaseMemObject(filled) | clReleaseMemObject(computed));
}

int main(void) {
    set_up();
    set_up_kernels(0);
    a = make_zeros(), b = make_zeros(), c = make_zeros();
    void (*const waits[])(cl_event) = {by_wait,    by_finish,   by_blocking_call, by_later_marker,
                                       by_polling, by_callback, by_thread};
    for (size_t index = 0; index < sizeof waits / sizeof *waits; index++) {
        the_host_waits(waits[index]);
    }
    events();
    user_events();
    no_conflict();
    host_memory();
    mappings();
    written_in_other_ways();
    OK(clReleaseMemObject(a) | clReleaseMemObject(b) | clReleaseMemObject(c));
    tear_down_kernels();
}
