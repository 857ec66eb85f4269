// Programs that end or wait in a telling state. A comment such as `// <hang>` names its line.

#include "ordering.h"

static void CL_CALLBACK set_event(cl_event event, cl_int state, void *user_event) {
    (void)event;
    OK(clSetUserEventStatus(user_event, state));
}

static void CL_CALLBACK do_nothing(cl_event event, cl_int state, void *data) {
    (void)event, (void)state, (void)data;
}

static void unset_event(void) {
    set_up_kernels(0);
    cl_mem a = make_zeros(), b = make_zeros();
    cl_event never = clCreateUserEvent(context, &status); // <made>
    WRITE(queue, a, 0, BYTES, zeros, 1, &never, NULL);
    LAUNCH(queue, with(copy, a, b), NO_EVENTS);
    // A callback that comes during the wait, and might have set the event.
    cl_event unrelated;
    LAUNCH(other, with(ignore, make_zeros(), make_zeros()), 0, NULL, &unrelated);
    OK(clSetEventCallback(unrelated, CL_COMPLETE, do_nothing, NULL) | clFlush(other));
    clEnqueueReadBuffer(queue, b, CL_TRUE, 0, BYTES, results, NO_EVENTS); // <hang>
}

static void unflushed_queue(void) {
    cl_event done = make_user_event(), marker;
    OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker));
    OK(clSetEventCallback(marker, CL_COMPLETE, set_event, done));
    OK(clWaitForEvents(1, &done));
}

// With the flush, the wait is long only because the work is.
static void endless_kernel_then_callback(void) {
    set_up_kernels(0);
    cl_event done = make_user_event(), spun;
    cl_kernel spin = with(make_kernel(program, "spin"), make_zeros(), make_zeros());
    OK(clEnqueueNDRangeKernel(queue, spin, 1, NULL, SIZES(1), NULL, 0, NULL, &spun));
    OK(clSetEventCallback(spun, CL_COMPLETE, set_event, done));
    if (getenv("FLUSHES") != NULL) {
        OK(clFlush(queue));
    }
    clWaitForEvents(1, &done);
}

// `WAIT` says how it waits. It prints a line just before.
static void endless_kernel(void) {
    set_up_kernels(0);
    cl_mem a = make_zeros(), b = make_zeros();
    const char *wait = getenv("WAIT") ? getenv("WAIT") : "";
    if (strcmp(wait, "after_loop") == 0) {
        for (int i = 0; i < 1000; i++) {
            LAUNCH(queue, with(ignore, a, b), NO_EVENTS);
        }
        OK(clFinish(queue));
    }
    LAUNCH(queue, with(copy, a, b), NO_EVENTS);
    cl_kernel spin = with(make_kernel(program, "spin"), a, b);
    OK(clEnqueueNDRangeKernel(queue, spin, 1, NULL, SIZES(1), NULL, NO_EVENTS)); // <spin>
    LAUNCH(queue, with(add, a, b), NO_EVENTS);
    cl_event read;
    puts("waiting");
    fflush(stdout);
    if (strcmp(wait, "blocking") == 0) {
        clEnqueueReadBuffer(queue, b, CL_TRUE, 0, BYTES, results, NO_EVENTS);
    } else if (strcmp(wait, "event") == 0) {
        OK(clEnqueueReadBuffer(queue, b, CL_FALSE, 0, BYTES, results, 0, NULL, &read));
        clWaitForEvents(1, &read);
    }
    clFinish(queue);
}

static void never_waits(void) {
    OK(clEnqueueReadBuffer(queue, make_zeros(), CL_FALSE, 0, BYTES, results, NO_EVENTS)); // <read>
    OK(clFlush(queue));
    // So that the driver's threads are idle at the exit.
    usleep(200000);
}

// It gives the read far more time than it needs, and so is usually right.
static void uses_result_early(void) {
    int result = 7;
    OK(clEnqueueReadBuffer(queue, make_zeros(), CL_FALSE, 0, sizeof result, &result, NO_EVENTS));
    OK(clFlush(queue));
    usleep(300000);
    printf("before %d, ", result);
    OK(clFinish(queue));
    printf("after %d\n", result);
}

static void changes_one_byte_of_many(void) {
    static char large[1 << 20];
    WRITE(queue, make_buffer(0, sizeof large), 0, sizeof large, large, NO_EVENTS);
    large[5000] = 1;
    OK(clFinish(queue));
}

int main(int argc, char **argv) {
    const struct way ways[] = {
        WAY(unset_event), WAY(unflushed_queue),          WAY(endless_kernel_then_callback),
        WAY(never_waits), WAY(changes_one_byte_of_many), WAY(endless_kernel),
        WAY(uses_result_early), {NULL, NULL},
    };
    go(ways, argc, argv);
}
