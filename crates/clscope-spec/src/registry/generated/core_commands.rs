// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

commands! {
    clGetPlatformIDs(
        num_entries: "cl_uint", platforms: "cl_platform_id*", num_platforms: "cl_uint*",
    ) -> "cl_int" [1.0];
    clGetPlatformInfo(
        platform: "cl_platform_id", param_name: "cl_platform_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clGetDeviceIDs(
        platform: "cl_platform_id", device_type: "cl_device_type", num_entries: "cl_uint",
        devices: "cl_device_id*", num_devices: "cl_uint*",
    ) -> "cl_int" [1.0];
    clGetDeviceInfo(
        device: "cl_device_id", param_name: "cl_device_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clCreateSubDevices(
        in_device: "cl_device_id", properties: "const cl_device_partition_property*",
        num_devices: "cl_uint", out_devices: "cl_device_id*", num_devices_ret: "cl_uint*",
    ) -> "cl_int" [1.2];
    clRetainDevice(device: "cl_device_id") -> "cl_int" [1.2];
    clReleaseDevice(device: "cl_device_id") -> "cl_int" [1.2];
    clSetDefaultDeviceCommandQueue(
        context: "cl_context", device: "cl_device_id", command_queue: "cl_command_queue",
    ) -> "cl_int" [2.1];
    clGetDeviceAndHostTimer(
        device: "cl_device_id", device_timestamp: "cl_ulong*", host_timestamp: "cl_ulong*",
    ) -> "cl_int" [2.1];
    clGetHostTimer(device: "cl_device_id", host_timestamp: "cl_ulong*") -> "cl_int" [2.1];
    clCreateContext(
        properties: "const cl_context_properties*", num_devices: "cl_uint",
        devices: "const cl_device_id*",
        pfn_notify: "void (*)(const char* errinfo, const void* private_info, size_t cb, void* user_data)",
        user_data: "void*", errcode_ret: "cl_int*",
    ) -> "cl_context" [1.0];
    clCreateContextFromType(
        properties: "const cl_context_properties*", device_type: "cl_device_type",
        pfn_notify: "void (*)(const char* errinfo, const void* private_info, size_t cb, void* user_data)",
        user_data: "void*", errcode_ret: "cl_int*",
    ) -> "cl_context" [1.0];
    clRetainContext(context: "cl_context") -> "cl_int" [1.0];
    clReleaseContext(context: "cl_context") -> "cl_int" [1.0];
    clGetContextInfo(
        context: "cl_context", param_name: "cl_context_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clSetContextDestructorCallback(
        context: "cl_context", pfn_notify: "void (*)(cl_context context, void* user_data)",
        user_data: "void*",
    ) -> "cl_int" [3.0];
    clCreateCommandQueueWithProperties(
        context: "cl_context", device: "cl_device_id", properties: "const cl_queue_properties*",
        errcode_ret: "cl_int*",
    ) -> "cl_command_queue" [2.0];
    clRetainCommandQueue(command_queue: "cl_command_queue") -> "cl_int" [1.0];
    clReleaseCommandQueue(command_queue: "cl_command_queue") -> "cl_int" [1.0];
    clGetCommandQueueInfo(
        command_queue: "cl_command_queue", param_name: "cl_command_queue_info",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clCreateBuffer(
        context: "cl_context", flags: "cl_mem_flags", size: "size_t", host_ptr: "void*",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [1.0];
    clCreateBufferWithProperties(
        context: "cl_context", properties: "const cl_mem_properties*", flags: "cl_mem_flags",
        size: "size_t", host_ptr: "void*", errcode_ret: "cl_int*",
    ) -> "cl_mem" [3.0];
    clCreateSubBuffer(
        buffer: "cl_mem", flags: "cl_mem_flags", buffer_create_type: "cl_buffer_create_type",
        buffer_create_info: "const void*", errcode_ret: "cl_int*",
    ) -> "cl_mem" [1.1];
    clCreateImage(
        context: "cl_context", flags: "cl_mem_flags", image_format: "const cl_image_format*",
        image_desc: "const cl_image_desc*", host_ptr: "void*", errcode_ret: "cl_int*",
    ) -> "cl_mem" [1.2];
    clCreateImageWithProperties(
        context: "cl_context", properties: "const cl_mem_properties*", flags: "cl_mem_flags",
        image_format: "const cl_image_format*", image_desc: "const cl_image_desc*",
        host_ptr: "void*", errcode_ret: "cl_int*",
    ) -> "cl_mem" [3.0];
    clCreatePipe(
        context: "cl_context", flags: "cl_mem_flags", pipe_packet_size: "cl_uint",
        pipe_max_packets: "cl_uint", properties: "const cl_pipe_properties*",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [2.0];
    clRetainMemObject(memobj: "cl_mem") -> "cl_int" [1.0];
    clReleaseMemObject(memobj: "cl_mem") -> "cl_int" [1.0];
    clGetSupportedImageFormats(
        context: "cl_context", flags: "cl_mem_flags", image_type: "cl_mem_object_type",
        num_entries: "cl_uint", image_formats: "cl_image_format*", num_image_formats: "cl_uint*",
    ) -> "cl_int" [1.0];
    clGetMemObjectInfo(
        memobj: "cl_mem", param_name: "cl_mem_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clGetImageInfo(
        image: "cl_mem", param_name: "cl_image_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clGetPipeInfo(
        pipe: "cl_mem", param_name: "cl_pipe_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [2.0];
    clSetMemObjectDestructorCallback(
        memobj: "cl_mem", pfn_notify: "void (*)(cl_mem memobj, void* user_data)",
        user_data: "void*",
    ) -> "cl_int" [1.1];
    clSVMAlloc(
        context: "cl_context", flags: "cl_svm_mem_flags", size: "size_t", alignment: "cl_uint",
    ) -> "void*" [2.0];
    clSVMFree(context: "cl_context", svm_pointer: "void*") -> "void" [2.0];
    clCreateSamplerWithProperties(
        context: "cl_context", sampler_properties: "const cl_sampler_properties*",
        errcode_ret: "cl_int*",
    ) -> "cl_sampler" [2.0];
    clRetainSampler(sampler: "cl_sampler") -> "cl_int" [1.0];
    clReleaseSampler(sampler: "cl_sampler") -> "cl_int" [1.0];
    clGetSamplerInfo(
        sampler: "cl_sampler", param_name: "cl_sampler_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clCreateProgramWithSource(
        context: "cl_context", count: "cl_uint", strings: "const char**", lengths: "const size_t*",
        errcode_ret: "cl_int*",
    ) -> "cl_program" [1.0];
    clCreateProgramWithBinary(
        context: "cl_context", num_devices: "cl_uint", device_list: "const cl_device_id*",
        lengths: "const size_t*", binaries: "const unsigned char**", binary_status: "cl_int*",
        errcode_ret: "cl_int*",
    ) -> "cl_program" [1.0];
    clCreateProgramWithBuiltInKernels(
        context: "cl_context", num_devices: "cl_uint", device_list: "const cl_device_id*",
        kernel_names: "const char*", errcode_ret: "cl_int*",
    ) -> "cl_program" [1.2];
    clCreateProgramWithIL(
        context: "cl_context", il: "const void*", length: "size_t", errcode_ret: "cl_int*",
    ) -> "cl_program" [2.1];
    clRetainProgram(program: "cl_program") -> "cl_int" [1.0];
    clReleaseProgram(program: "cl_program") -> "cl_int" [1.0];
    clBuildProgram(
        program: "cl_program", num_devices: "cl_uint", device_list: "const cl_device_id*",
        options: "const char*", pfn_notify: "void (*)(cl_program program, void* user_data)",
        user_data: "void*",
    ) -> "cl_int" [1.0];
    clCompileProgram(
        program: "cl_program", num_devices: "cl_uint", device_list: "const cl_device_id*",
        options: "const char*", num_input_headers: "cl_uint", input_headers: "const cl_program*",
        header_include_names: "const char**",
        pfn_notify: "void (*)(cl_program program, void* user_data)", user_data: "void*",
    ) -> "cl_int" [1.2];
    clLinkProgram(
        context: "cl_context", num_devices: "cl_uint", device_list: "const cl_device_id*",
        options: "const char*", num_input_programs: "cl_uint", input_programs: "const cl_program*",
        pfn_notify: "void (*)(cl_program program, void* user_data)", user_data: "void*",
        errcode_ret: "cl_int*",
    ) -> "cl_program" [1.2];
    clSetProgramReleaseCallback(
        program: "cl_program", pfn_notify: "void (*)(cl_program program, void* user_data)",
        user_data: "void*",
    ) -> "cl_int" [2.2];
    clSetProgramSpecializationConstant(
        program: "cl_program", spec_id: "cl_uint", spec_size: "size_t", spec_value: "const void*",
    ) -> "cl_int" [2.2];
    clUnloadPlatformCompiler(platform: "cl_platform_id") -> "cl_int" [1.2];
    clGetProgramInfo(
        program: "cl_program", param_name: "cl_program_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clGetProgramBuildInfo(
        program: "cl_program", device: "cl_device_id", param_name: "cl_program_build_info",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clCreateKernel(
        program: "cl_program", kernel_name: "const char*", errcode_ret: "cl_int*",
    ) -> "cl_kernel" [1.0];
    clCreateKernelsInProgram(
        program: "cl_program", num_kernels: "cl_uint", kernels: "cl_kernel*",
        num_kernels_ret: "cl_uint*",
    ) -> "cl_int" [1.0];
    clCloneKernel(source_kernel: "cl_kernel", errcode_ret: "cl_int*") -> "cl_kernel" [2.1];
    clRetainKernel(kernel: "cl_kernel") -> "cl_int" [1.0];
    clReleaseKernel(kernel: "cl_kernel") -> "cl_int" [1.0];
    clSetKernelArg(
        kernel: "cl_kernel", arg_index: "cl_uint", arg_size: "size_t", arg_value: "const void*",
    ) -> "cl_int" [1.0];
    clSetKernelArgSVMPointer(
        kernel: "cl_kernel", arg_index: "cl_uint", arg_value: "const void*",
    ) -> "cl_int" [2.0];
    clSetKernelExecInfo(
        kernel: "cl_kernel", param_name: "cl_kernel_exec_info", param_value_size: "size_t",
        param_value: "const void*",
    ) -> "cl_int" [2.0];
    clGetKernelInfo(
        kernel: "cl_kernel", param_name: "cl_kernel_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clGetKernelArgInfo(
        kernel: "cl_kernel", arg_index: "cl_uint", param_name: "cl_kernel_arg_info",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.2];
    clGetKernelWorkGroupInfo(
        kernel: "cl_kernel", device: "cl_device_id", param_name: "cl_kernel_work_group_info",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clGetKernelSubGroupInfo(
        kernel: "cl_kernel", device: "cl_device_id", param_name: "cl_kernel_sub_group_info",
        input_value_size: "size_t", input_value: "const void*", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [2.1];
    clGetKernelSuggestedLocalWorkSize(
        command_queue: "cl_command_queue", kernel: "cl_kernel", work_dim: "cl_uint",
        global_work_offset: "const size_t*", global_work_size: "const size_t*",
        suggested_local_work_size: "size_t*",
    ) -> "cl_int" [3.1];
    clWaitForEvents(num_events: "cl_uint", event_list: "const cl_event*") -> "cl_int" [1.0];
    clGetEventInfo(
        event: "cl_event", param_name: "cl_event_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clCreateUserEvent(context: "cl_context", errcode_ret: "cl_int*") -> "cl_event" [1.1];
    clRetainEvent(event: "cl_event") -> "cl_int" [1.0];
    clReleaseEvent(event: "cl_event") -> "cl_int" [1.0];
    clSetUserEventStatus(event: "cl_event", execution_status: "cl_int") -> "cl_int" [1.1];
    clSetEventCallback(
        event: "cl_event", command_exec_callback_type: "cl_int",
        pfn_notify: "void (*)(cl_event event, cl_int event_command_status, void *user_data)",
        user_data: "void*",
    ) -> "cl_int" [1.1];
    clGetEventProfilingInfo(
        event: "cl_event", param_name: "cl_profiling_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [1.0];
    clFlush(command_queue: "cl_command_queue") -> "cl_int" [1.0];
    clFinish(command_queue: "cl_command_queue") -> "cl_int" [1.0];
    clEnqueueReadBuffer(
        command_queue: "cl_command_queue", buffer: "cl_mem", blocking_read: "cl_bool",
        offset: "size_t", size: "size_t", ptr: "void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueReadBufferRect(
        command_queue: "cl_command_queue", buffer: "cl_mem", blocking_read: "cl_bool",
        buffer_origin: "const size_t*", host_origin: "const size_t*", region: "const size_t*",
        buffer_row_pitch: "size_t", buffer_slice_pitch: "size_t", host_row_pitch: "size_t",
        host_slice_pitch: "size_t", ptr: "void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.1];
    clEnqueueWriteBuffer(
        command_queue: "cl_command_queue", buffer: "cl_mem", blocking_write: "cl_bool",
        offset: "size_t", size: "size_t", ptr: "const void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueWriteBufferRect(
        command_queue: "cl_command_queue", buffer: "cl_mem", blocking_write: "cl_bool",
        buffer_origin: "const size_t*", host_origin: "const size_t*", region: "const size_t*",
        buffer_row_pitch: "size_t", buffer_slice_pitch: "size_t", host_row_pitch: "size_t",
        host_slice_pitch: "size_t", ptr: "const void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.1];
    clEnqueueFillBuffer(
        command_queue: "cl_command_queue", buffer: "cl_mem", pattern: "const void*",
        pattern_size: "size_t", offset: "size_t", size: "size_t",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.2];
    clEnqueueCopyBuffer(
        command_queue: "cl_command_queue", src_buffer: "cl_mem", dst_buffer: "cl_mem",
        src_offset: "size_t", dst_offset: "size_t", size: "size_t",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueCopyBufferRect(
        command_queue: "cl_command_queue", src_buffer: "cl_mem", dst_buffer: "cl_mem",
        src_origin: "const size_t*", dst_origin: "const size_t*", region: "const size_t*",
        src_row_pitch: "size_t", src_slice_pitch: "size_t", dst_row_pitch: "size_t",
        dst_slice_pitch: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.1];
    clEnqueueReadImage(
        command_queue: "cl_command_queue", image: "cl_mem", blocking_read: "cl_bool",
        origin: "const size_t*", region: "const size_t*", row_pitch: "size_t",
        slice_pitch: "size_t", ptr: "void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueWriteImage(
        command_queue: "cl_command_queue", image: "cl_mem", blocking_write: "cl_bool",
        origin: "const size_t*", region: "const size_t*", input_row_pitch: "size_t",
        input_slice_pitch: "size_t", ptr: "const void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueFillImage(
        command_queue: "cl_command_queue", image: "cl_mem", fill_color: "const void*",
        origin: "const size_t*", region: "const size_t*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.2];
    clEnqueueCopyImage(
        command_queue: "cl_command_queue", src_image: "cl_mem", dst_image: "cl_mem",
        src_origin: "const size_t*", dst_origin: "const size_t*", region: "const size_t*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueCopyImageToBuffer(
        command_queue: "cl_command_queue", src_image: "cl_mem", dst_buffer: "cl_mem",
        src_origin: "const size_t*", region: "const size_t*", dst_offset: "size_t",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueCopyBufferToImage(
        command_queue: "cl_command_queue", src_buffer: "cl_mem", dst_image: "cl_mem",
        src_offset: "size_t", dst_origin: "const size_t*", region: "const size_t*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueMapBuffer(
        command_queue: "cl_command_queue", buffer: "cl_mem", blocking_map: "cl_bool",
        map_flags: "cl_map_flags", offset: "size_t", size: "size_t",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
        errcode_ret: "cl_int*",
    ) -> "void*" [1.0];
    clEnqueueMapImage(
        command_queue: "cl_command_queue", image: "cl_mem", blocking_map: "cl_bool",
        map_flags: "cl_map_flags", origin: "const size_t*", region: "const size_t*",
        image_row_pitch: "size_t*", image_slice_pitch: "size_t*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
        errcode_ret: "cl_int*",
    ) -> "void*" [1.0];
    clEnqueueUnmapMemObject(
        command_queue: "cl_command_queue", memobj: "cl_mem", mapped_ptr: "void*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueMigrateMemObjects(
        command_queue: "cl_command_queue", num_mem_objects: "cl_uint", mem_objects: "const cl_mem*",
        flags: "cl_mem_migration_flags", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.2];
    clEnqueueNDRangeKernel(
        command_queue: "cl_command_queue", kernel: "cl_kernel", work_dim: "cl_uint",
        global_work_offset: "const size_t*", global_work_size: "const size_t*",
        local_work_size: "const size_t*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueNativeKernel(
        command_queue: "cl_command_queue", user_func: "void (*)(void*)", args: "void*",
        cb_args: "size_t", num_mem_objects: "cl_uint", mem_list: "const cl_mem*",
        args_mem_loc: "const void**", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueMarkerWithWaitList(
        command_queue: "cl_command_queue", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.2];
    clEnqueueBarrierWithWaitList(
        command_queue: "cl_command_queue", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.2];
    clEnqueueSVMFree(
        command_queue: "cl_command_queue", num_svm_pointers: "cl_uint", svm_pointers: "void**",
        pfn_free_func: "void (*)(cl_command_queue queue, cl_uint num_svm_pointers, void* svm_pointers[], void* user_data)",
        user_data: "void*", num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*",
        event: "cl_event*",
    ) -> "cl_int" [2.0];
    clEnqueueSVMMemcpy(
        command_queue: "cl_command_queue", blocking_copy: "cl_bool", dst_ptr: "void*",
        src_ptr: "const void*", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [2.0];
    clEnqueueSVMMemFill(
        command_queue: "cl_command_queue", svm_ptr: "void*", pattern: "const void*",
        pattern_size: "size_t", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [2.0];
    clEnqueueSVMMap(
        command_queue: "cl_command_queue", blocking_map: "cl_bool", flags: "cl_map_flags",
        svm_ptr: "void*", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [2.0];
    clEnqueueSVMUnmap(
        command_queue: "cl_command_queue", svm_ptr: "void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [2.0];
    clEnqueueSVMMigrateMem(
        command_queue: "cl_command_queue", num_svm_pointers: "cl_uint",
        svm_pointers: "const void**", sizes: "const size_t*", flags: "cl_mem_migration_flags",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [2.1];
    clGetExtensionFunctionAddressForPlatform(
        platform: "cl_platform_id", func_name: "const char*",
    ) -> "void*" [1.2];
    clSetCommandQueueProperty(
        command_queue: "cl_command_queue", properties: "cl_command_queue_properties",
        enable: "cl_bool", old_properties: "cl_command_queue_properties*",
    ) -> "cl_int" [1.0];
    clCreateImage2D(
        context: "cl_context", flags: "cl_mem_flags", image_format: "const cl_image_format*",
        image_width: "size_t", image_height: "size_t", image_row_pitch: "size_t", host_ptr: "void*",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [1.0];
    clCreateImage3D(
        context: "cl_context", flags: "cl_mem_flags", image_format: "const cl_image_format*",
        image_width: "size_t", image_height: "size_t", image_depth: "size_t",
        image_row_pitch: "size_t", image_slice_pitch: "size_t", host_ptr: "void*",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [1.0];
    clEnqueueMarker(command_queue: "cl_command_queue", event: "cl_event*") -> "cl_int" [1.0];
    clEnqueueWaitForEvents(
        command_queue: "cl_command_queue", num_events: "cl_uint", event_list: "const cl_event*",
    ) -> "cl_int" [1.0];
    clEnqueueBarrier(command_queue: "cl_command_queue") -> "cl_int" [1.0];
    clUnloadCompiler() -> "cl_int" [1.0];
    clGetExtensionFunctionAddress(func_name: "const char*") -> "void*" [1.0];
    clCreateCommandQueue(
        context: "cl_context", device: "cl_device_id", properties: "cl_command_queue_properties",
        errcode_ret: "cl_int*",
    ) -> "cl_command_queue" [1.0];
    clCreateSampler(
        context: "cl_context", normalized_coords: "cl_bool", addressing_mode: "cl_addressing_mode",
        filter_mode: "cl_filter_mode", errcode_ret: "cl_int*",
    ) -> "cl_sampler" [1.0];
    clEnqueueTask(
        command_queue: "cl_command_queue", kernel: "cl_kernel", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [1.0];
}
