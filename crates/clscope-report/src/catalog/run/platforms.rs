//! Finding platforms and devices, and making contexts and queues.

use crate::catalog::entry::entries;

entries! {
    Error "no-platform" {
        summary: "The program's loader has found no driver, or there is no loader.",
        details: "The finding gives the cause where it can, such as a variable that hides drivers.",
        fix: "Run `clscope doctor` in the program's environment.",
    }
    Warning "no-default-platform" {
        summary: "The platform is NULL, and the loader has chosen none in its place.",
        details: "What NULL stands for is up to the loader, so this works only on some machines.",
        fix: "Name a platform from clGetPlatformIDs.",
        host: "
          - clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, &status);
          + cl_context_properties on[] = {CL_CONTEXT_PLATFORM, (intptr_t)platform, 0};
          + clCreateContextFromType(on, CL_DEVICE_TYPE_ALL, NULL, NULL, &status);",
    }
    Note "no-such-device" {
        summary: "A platform has no device of the type that was asked for.",
        details: "Asking each platform for a GPU is normal, as long as the program goes on to the \
            next.",
        fix: "Try every platform, and take any device where there is none of that type.",
        host: "
          - clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &device, NULL);
          + clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);",
    }
    Error "device-type" {
        summary: "The type of device is none that OpenCL has.",
        fix: "Pass CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU or CL_DEVICE_TYPE_ALL.",
        host: "
          - clGetDeviceIDs(platform, 0, 1, &device, NULL);
          + clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);",
    }
    Error "mixed-platforms" {
        summary: "A context is asked for with devices of different platforms.",
        fix: "Make a context for each platform.",
        host: "
            cl_platform_id platforms[2];
            cl_device_id devices[2];
            clGetPlatformIDs(2, platforms, NULL);
            for (int i = 0; i < 2; i++) {
                clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &devices[i], NULL);
          +     clCreateContext(NULL, 1, &devices[i], NULL, NULL, &status);
            }
          - clCreateContext(NULL, 2, devices, NULL, NULL, &status);",
    }
    Error "context-property" {
        summary: "A context's properties have an unknown or repeated name, or a bad platform.",
        fix: "List each name once with its value, and end the list with 0.",
        host: "
          - cl_context_properties on[] = {(intptr_t)platform, CL_CONTEXT_PLATFORM, 0};
          + cl_context_properties on[] = {CL_CONTEXT_PLATFORM, (intptr_t)platform, 0};
            clCreateContext(on, 1, &device, NULL, NULL, &status);",
    }
    Error "queue-properties" {
        summary: "A queue's properties do not go together, or the device lacks one.",
        fix: "Ask only for what CL_DEVICE_QUEUE_ON_HOST_PROPERTIES has.",
        host: "
          - clCreateCommandQueue(context, device, CL_QUEUE_PROPERTIES, &status);
          + clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);",
    }
    Error "partition" {
        summary: "A device cannot be partitioned in the way that was asked for.",
        details: "It is a note if the call only asks how many parts there would be.",
        fix: "Check CL_DEVICE_PARTITION_PROPERTIES first.",
        host: "
          - cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS_EXT, 1, 0, 0};
          + cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
            cl_device_id part;
            clCreateSubDevices(device, how, 1, &part, NULL);",
    }
    Warning "not-played" {
        summary: "The program has other devices than clscope has found, and those are not emulated.",
        fix: "Set the variables that choose drivers for clscope, and not only for the program.",
        needs: "--as or --set",
    }
}
