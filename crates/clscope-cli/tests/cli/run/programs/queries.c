// Mistakes and harmless probes in queries, and mistakes with events and queues.

#include "fixture.h"

static void queries(void) {
    cl_uint number;
    cl_device_id other;
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof number, &number, NULL);
    //~ error answer-too-large: CL_DEVICE_GLOBAL_MEM_SIZE needs 8 bytes, but `param_value_size` is 4
    clGetDeviceInfo(device, CL_PLATFORM_NAME, sizeof number, &number, NULL);
    //~ error wrong-query: CL_PLATFORM_NAME * | ask clGetPlatformInfo for it
    clGetDeviceInfo(device, 0x4043, sizeof number, &number, NULL);
    //~ note not-answered: the driver does not give CL_DEVICE_WAVEFRONT_WIDTH_AMD, which comes with
    //~ cl_amd_device_attribute_query
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &other, NULL);
    //~ note no-such-device: has no device of type CL_DEVICE_TYPE_ACCELERATOR
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, &other, NULL);
    //~ error list-and-count: `num_entries` is 0, but `devices` is not NULL
    clGetPlatformIDs(1, NULL, NULL);
    //~ error list-and-count: both `platforms` and `num_platforms` are NULL
}

static void contexts_and_queues(void) {
    const cl_context_properties unknown[] = {0x77, 1, 0};
    clCreateContext(unknown, 1, &device, NULL, NULL, NULL);
    //~ error context-property: `properties[0]` is 0x77, which is no property of a context
    const cl_context_properties no_platform[] = {CL_CONTEXT_PLATFORM, 0, 0};
    clCreateContext(no_platform, 1, &device, NULL, NULL, NULL);
    //~ error context-property: CL_CONTEXT_PLATFORM is NULL, which is not a platform
    clCreateContext(NULL, 1, &device, NULL, &status, NULL);
    //~ error data-without-callback: `user_data` is given, but `pfn_notify` is NULL
    clCreateCommandQueue(context, device, 1 << 20, NULL);
    //~ error queue-properties: has the bits 0x100000, which no cl_command_queue_properties has
}

static void events(void) {
    cl_ulong time;
    cl_event marker;
    OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker));
    OK(clFinish(queue));
    clGetEventProfilingInfo(marker, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL);
    //~ error profiling-disabled: event#1 is of queue#1, which was made without
    //~ CL_QUEUE_PROFILING_ENABLE | queue#1 came from clCreateCommandQueue at * in set_up
    clSetUserEventStatus(marker, CL_COMPLETE);
    //~ error user-event-status: event#1 is the event of a CL_COMMAND_MARKER
    clWaitForEvents(0, &marker);
    //~ error list-and-count: `num_events` is 0

    cl_command_queue timed = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    cl_event gate = clCreateUserEvent(context, NULL), held;
    OK(clEnqueueMarkerWithWaitList(timed, 1, &gate, &held));
    clGetEventProfilingInfo(held, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL);
    //~ error not-finished: the command of event#3 had not finished
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    clSetUserEventStatus(gate, CL_COMPLETE);
    //~ error user-event-status: the status of event#2 has been set already
    OK(clFinish(timed));

    cl_event failed = clCreateUserEvent(context, NULL);
    OK(clSetUserEventStatus(failed, CL_OUT_OF_RESOURCES));
    clWaitForEvents(1, &failed);
    //~ error failed-event: `event_list[0]` is event#4, which has ended with CL_OUT_OF_RESOURCES

    OK(clReleaseEvent(marker));
    OK(clReleaseEvent(gate));
    OK(clReleaseEvent(held));
    OK(clReleaseEvent(failed));
    OK(clReleaseCommandQueue(timed));
}

int main(void) {
    set_up();
    queries();
    contexts_and_queues();
    events();
    tear_down();
    return 0;
}
