//! Mistakes that many functions share, and queries.

use crate::catalog::entry::entries;

entries! {
    Error "null-pointer" {
        summary: "A pointer that the function needs is NULL.",
        fix: "Pass the pointer. An origin at the corner is `{0, 0, 0}`, and a launch takes the \
            offset before the global size.",
        host: "
            size_t corner[] = {0, 0, 0}, all[] = {32, 32, 1};
          - clEnqueueReadImage(queue, image, CL_TRUE, NULL, all, 0, 0, data, 0, NULL, NULL);
          + clEnqueueReadImage(queue, image, CL_TRUE, corner, all, 0, 0, data, 0, NULL, NULL);",
    }
    Error "list-and-count" {
        summary: "A list and its count disagree: one is empty and the other is not.",
        fix: "Pass NULL with a count of 0 for an empty list, or skip a call that needs a list.",
        host: "
            cl_event waits[4];
            cl_uint count = 0;
          - clEnqueueBarrierWithWaitList(queue, count, waits, NULL);
          + clEnqueueBarrierWithWaitList(queue, count, count > 0 ? waits : NULL, NULL);",
    }
    Error "unknown-flags" {
        summary: "The flags have bits that mean nothing.",
        fix: "Check the order of the arguments, and that the variable has been set.",
        host: "
          - clEnqueueMigrateMemObjects(queue, 1, &buffer, CL_MEM_READ_ONLY, 0, NULL, NULL);
          + clEnqueueMigrateMemObjects(queue, 1, &buffer, 0, 0, NULL, NULL);",
    }
    Error "property-list" {
        summary: "A list of properties has an unknown name, a name twice, or flags that mean nothing.",
        fix: "List each name once with its value, and end the list with 0.",
        host: "
          - cl_queue_properties list[] = {CL_QUEUE_PROFILING_ENABLE, CL_TRUE, 0};
          + cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
            clCreateCommandQueueWithProperties(context, device, list, &status);",
    }
    Error "data-without-callback" {
        summary: "There is `user_data` for a callback, but no callback.",
        fix: "Pass a callback, or NULL for both.",
        host: "
          - clCreateContext(NULL, 1, &device, NULL, &status, NULL);
          + clCreateContext(NULL, 1, &device, NULL, NULL, &status);",
    }
    Error "mixed-contexts" {
        summary: "The objects of one call belong to different contexts.",
        fix: "Make them in one context. It may hold several devices of a platform.",
        host: "
          - cl_context second = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
          - cl_mem copy = clCreateBuffer(second, CL_MEM_READ_WRITE, 1024, NULL, &status);
          + cl_mem copy = clCreateBuffer(context, CL_MEM_READ_WRITE, 1024, NULL, &status);
            clEnqueueCopyBuffer(queue, buffer, copy, 0, 0, 1024, 0, NULL, NULL);",
    }
    Error "foreign-device" {
        summary: "A device is not among those of the context or the program.",
        fix: "Use one of those, or make the context with this one.",
        host: "
            cl_device_partition_property halves[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
            cl_device_id part;
            clCreateSubDevices(device, halves, 1, &part, NULL);
            cl_context own = clCreateContext(NULL, 1, &part, NULL, NULL, &status);
          - clCreateCommandQueue(own, device, 0, &status);
          + clCreateCommandQueue(own, part, 0, &status);",
    }
    Error "function-too-new" {
        summary: "The function is from a later version of OpenCL than the device's.",
        fix: "Check CL_DEVICE_VERSION, and use an older function where it is too low.",
        example_flags: "--set version=1.2 --set platform-version=1.2",
        host: "
          - clCreateCommandQueueWithProperties(context, device, NULL, &status);
          + clCreateCommandQueue(context, device, 0, &status);",
    }
    Error "missing-feature" {
        summary: "The device lacks an optional feature, such as SVM, pipes or SPIR-V.",
        fix: "Ask the device first, and have another way where it says no.",
        example_flags: "--set svm-capabilities=0",
        host: "
          + cl_device_svm_capabilities svm = 0;
          + clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, NULL);
          + if (svm == 0) return 0;
            clSVMAlloc(context, CL_MEM_READ_WRITE, 1024, 0);",
    }
    Error "played-limit" {
        summary: "A call goes beyond a limit of the emulated device.",
        details: "It stands in where none of the usual explanations names that limit.",
        fix: "Ask the device for the property that the finding names, and keep to it.",
        needs: "--as or --set",
    }
    Error "failed-call" {
        summary: "A call has failed, and it breaks none of the conditions that clscope tests.",
        fix: "See `clscope explain CODE --call FUNCTION` for the causes that remain.",
    }
    Warning "driver-message" {
        summary: "The driver has sent a message to the context's callback.",
        details: "The words are the driver's own. It is a note if it is advice, or if it comes with \
            a failed call. Oclgrind's reports on kernels have this id too, and most are errors.",
    }
    Error "answer-too-large" {
        summary: "The answer to a query does not fit in the room that was given for it.",
        fix: "Use the property's own type, or ask for the size first.",
        host: "
          - cl_uint bytes;
          + cl_ulong bytes;
            clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof bytes, &bytes, NULL);",
    }
    Error "wrong-query" {
        summary: "A query asks for a property of another kind of object.",
        fix: "Use the function that the finding names.",
        host: "
            char name[256];
          - clGetDeviceInfo(device, CL_PLATFORM_NAME, sizeof name, name, NULL);
          + clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);",
    }
    Note "not-answered" {
        summary: "The driver does not give a property, which comes with an extension or a later \
            version.",
        details: "Asking is a normal way to find out, as long as the program checks the result.",
        fix: "Look for the extension first, or have a value ready for when the query fails.",
        host: r#"
            cl_uint width = 1;
          + char all[8192];
          + clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof all, all, NULL);
          + if (!strstr(all, "cl_nv_device_attribute_query")) return 0;
            clGetDeviceInfo(device, CL_DEVICE_WARP_SIZE_NV, sizeof width, &width, NULL);"#,
    }
    Note "argument-info-withheld" {
        summary: "The driver has kept no names or types of a kernel's parameters.",
        fix: "Build the program from source, with `-cl-kernel-arg-info`.",
        host: r#"
            cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
          - clBuildProgram(program, 0, NULL, "-w", NULL, NULL);
          + clBuildProgram(program, 0, NULL, "-w -cl-kernel-arg-info", NULL, NULL);
            cl_kernel scale = clCreateKernel(program, "scale", &status);
            char name[64];
            clGetKernelArgInfo(scale, 0, CL_KERNEL_ARG_NAME, sizeof name, name, NULL);"#,
    }
}
