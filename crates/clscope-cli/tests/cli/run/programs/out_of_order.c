// Mistakes, each beside its correct twin, with a queue that is out of order, images and shared memory.

#include "ordering.h"

static void one_queue(void) {
    cl_mem a = make_zeros(), b = make_zeros();
    cl_event written;
    WRITE(other, a, 0, BYTES, zeros, 0, NULL, &written);
    LAUNCH(other, with(copy, a, b), 1, &written, NULL);
    OK(clEnqueueBarrierWithWaitList(other, NO_EVENTS));
    READ(other, b, 0, BYTES, results, NO_EVENTS);
    finish_both();

    WRITE(other, a, 0, BYTES, zeros, NO_EVENTS);
    OK(clEnqueueMarkerWithWaitList(other, NO_EVENTS));
    LAUNCH(other, with(copy, a, b), NO_EVENTS);
    //~ error unordered-access: queue#2 runs its commands out of order | enqueue a barrier between them
    finish_both();
    OK(clReleaseEvent(written) | clReleaseMemObject(a) | clReleaseMemObject(b));
}

static void images(void) {
    cl_mem plain = make_image(CL_UNORM_INT8, 16, 16), under = make_zeros();
    OK(clEnqueueWriteImage(queue, plain, 0, SIZES(0, 0, 0), SIZES(8, 16, 1), 0, 0, zeros, NO_EVENTS));
    OK(clEnqueueWriteImage(other, plain, 0, SIZES(8, 0, 0), SIZES(8, 16, 1), 0, 0, zeros, NO_EVENTS));
    OK(clEnqueueReadImage(other, plain, 0, SIZES(7, 2, 0), SIZES(1, 1, 1), 0, 0, results, NO_EVENTS));
    //~ error unordered-access: at offset 156 of image#1
    finish_both();

    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = COUNT};
    shape.buffer = under;
    cl_mem over = clCreateImage(context, 0, &format, &shape, NULL, &status);
    OK(status);
    WRITE(queue, under, 0, 40, zeros, NO_EVENTS);
    OK(clEnqueueReadImage(other, over, 1, SIZES(10, 0, 0), SIZES(4, 1, 1), 0, 0, results, NO_EVENTS));
    OK(clEnqueueReadImage(other, over, 1, SIZES(9, 0, 0), SIZES(4, 1, 1), 0, 0, results, NO_EVENTS));
    //~ error unordered-access: clEnqueueReadImage reads image#2 | at offset 36 of buffer#3
    finish_both();
    OK(clReleaseMemObject(over) | clReleaseMemObject(under) | clReleaseMemObject(plain));
}

static void shared_memory(void) {
    int *from = clSVMAlloc(context, 0, BYTES, 0), *to = clSVMAlloc(context, 0, BYTES, 0);
    OK(clSetKernelArgSVMPointer(copy, 0, from) | clSetKernelArgSVMPointer(copy, 1, to));
    OK(clEnqueueSVMMemFill(queue, from, zeros, sizeof(int), BYTES, NO_EVENTS));
    LAUNCH(queue, copy, NO_EVENTS);
    OK(clEnqueueSVMMemcpy(other, CL_TRUE, results, to, BYTES, NO_EVENTS));
    //~ error unordered-access: clEnqueueSVMMemcpy reads shared memory | kernel `copy` writes
    finish_both();

    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, from, BYTES, NO_EVENTS));
    LAUNCH(queue, copy, NO_EVENTS);
    //~ error mapped-access: reads shared memory through `from` while it is mapped for writing
    OK(clEnqueueSVMUnmap(queue, from, NO_EVENTS));
    LAUNCH(queue, copy, NO_EVENTS);
    finish_both();
    clSVMFree(context, from);
    clSVMFree(context, to);
}

int main(void) {
    set_up();
    set_up_kernels(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    one_queue();
    images();
    shared_memory();
    tear_down_kernels();
}
