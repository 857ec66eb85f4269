// Handles that are dead, foreign or of another kind, and objects that are never released.

#include "fixture.h"

static char data[64];

static void dead(void) {
    cl_mem buffer = make_buffer(0, sizeof data);
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof data, data, NO_EVENTS));
    OK(clFinish(queue));
    OK(clReleaseMemObject(buffer));
    status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, NO_EVENTS);
    //~ error released-handle: `buffer` is buffer#1, which the program has released
    CHECK(status == CL_INVALID_MEM_OBJECT);
    status = clReleaseMemObject(buffer);
    //~ error released-twice: buffer#1 has been released already | buffer#1 came from clCreateBuffer
    //~ at * | buffer#1 was released by clReleaseMemObject at *handles.c:11 in dead
    CHECK(status == CL_INVALID_MEM_OBJECT);

    cl_event event;
    OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &event));
    OK(clWaitForEvents(1, &event));
    OK(clReleaseEvent(event));
    status = clEnqueueMarkerWithWaitList(queue, 1, &event, NULL);
    //~ error released-handle: `event_wait_list[0]` is event#1, * came from
    //~ clEnqueueMarkerWithWaitList at *handles.c:21
    CHECK(status == CL_INVALID_EVENT_WAIT_LIST);
}

static void foreign(void) {
    cl_mem buffer = make_buffer(0, sizeof data);
    status = clEnqueueReadBuffer(queue, (cl_mem)data, CL_TRUE, 0, sizeof data, data, NO_EVENTS);
    //~ error host-pointer: `buffer` is 0x*, which is a pointer to host memory and not a memory object
    CHECK(status == CL_INVALID_MEM_OBJECT);
    status = clRetainMemObject((cl_mem)&buffer);
    //~ error invalid-handle: the address of a variable that holds buffer#2
    CHECK(status == CL_INVALID_MEM_OBJECT);
    status = clFinish((cl_command_queue)0xdeadbeef);
    //~ error invalid-handle: `command_queue` is 0xdeadbeef, which is an address of nothing
    CHECK(status == CL_INVALID_COMMAND_QUEUE);
    status = clFinish((cl_command_queue)context);
    //~ error wrong-handle: `command_queue` is context#1, not a queue
    CHECK(status == CL_INVALID_COMMAND_QUEUE);
    cl_mem none = clCreateBuffer((cl_context)queue, 0, 4, NULL, &status);
    //~ error wrong-handle: `context` is queue#1, not a context
    CHECK(none == NULL && status == CL_INVALID_CONTEXT);
    OK(clReleaseMemObject(buffer));
}

// Intel's driver rejects a handle as soon as the program has released it. PoCL goes on.
static void living_on(void) {
    size_t size = 0;
    cl_mem parent = make_buffer(0, 4096);
    cl_buffer_region region = {0, 64};
    cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    OK(clReleaseMemObject(parent));
    clGetMemObjectInfo(parent, CL_MEM_SIZE, sizeof size, &size, NULL);
    //~ warning released-handle: the call goes ahead, since buffer#4 needs it
    //~ [Intel] error released-handle: `memobj` is buffer#3, which the program has released
    OK(clReleaseMemObject(part));

    cl_mem busy = make_buffer(0, sizeof data);
    cl_event gate = clCreateUserEvent(context, NULL);
    OK(clEnqueueWriteBuffer(queue, busy, CL_FALSE, 0, sizeof data, data, 1, &gate, NULL));
    OK(clReleaseMemObject(busy));
    clGetMemObjectInfo(busy, CL_MEM_SIZE, sizeof size, &size, NULL);
    //~ warning released-handle: since a command that may not have finished needs it
    //~ [Intel] error released-handle: `memobj` is buffer#5
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clReleaseEvent(gate));
}

static void leaks(void) {
    for (int i = 0; i < 3; i++) {
        clCreateBuffer(context, 0, 4096, NULL, NULL);
        //~ warning leak: 3 buffers (12 KiB) from clCreateBuffer were never released
    }
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_mem image = clCreateImage2D(context, 0, &format, 16, 16, 0, NULL, NULL);
    //~ warning leak: 1 image (4 KiB) from clCreateImage2D was never released
    OK(clRetainMemObject(image));
    OK(clReleaseMemObject(image));
    cl_event event;
    clEnqueueMarkerWithWaitList(queue, 0, NULL, &event);
    //~ warning leak: 1 event from clEnqueueMarkerWithWaitList * | pass it to clReleaseEvent
    clSVMAlloc(context, CL_MEM_READ_WRITE, 100, 0);
    //~ warning leak: 1 allocation (100 B) from clSVMAlloc * | pass it to clSVMFree
    clSVMFree(context, clSVMAlloc(context, CL_MEM_READ_WRITE, 200, 0));
}

int main(void) {
    set_up();
    dead();
    foreign();
    living_on();
    leaks();
    tear_down();
    return 0;
}
