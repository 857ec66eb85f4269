// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

functions! {
    parameters(
        accelerator, accelerator_type, adapter_type, addressing_mode, advice, alignment, arg_index,
        arg_size, arg_value, args, args_mem_loc, array_region, automatic, binaries, binary_status,
        blocking, blocking_copy, blocking_map, blocking_read, blocking_write, buffer,
        buffer_create_info, buffer_create_type, buffer_origin, buffer_row_pitch, buffer_slice_pitch,
        bufobj, cb, cb_args, command, command_buffer, command_exec_callback_type, command_queue,
        config_types, configs, content_size_buffer, context, count, d3d10_formats, d3d11_formats,
        d3d_device_set, d3d_device_source, d3d_object, descriptor, descriptor_size,
        desired_capabilities, device, device_list, device_timestamp, device_type, devices,
        dispatch_data, display, dst_buffer, dst_image, dst_offset, dst_origin, dst_ptr,
        dst_row_pitch, dst_slice_pitch, dx9_device_set, dx9_device_source, dx9_formats, dx9_object,
        egldisplay, eglimage, enable, errcode_ret, errstr, event, event_list, event_wait_list,
        execution_status, fd, fill_color, filter_mode, flags, func_name, gl_formats, gl_object_name,
        gl_object_type, global_work_offset, global_work_size, handle_ptr, handle_size,
        handle_size_ret, handle_type, handles, handles_ret, header_include_names, host_origin,
        host_ptr, host_row_pitch, host_slice_pitch, host_timestamp, il, image, image_depth,
        image_desc, image_format, image_formats, image_height, image_row_pitch, image_slice_pitch,
        image_type, image_width, in_device, in_kernel, input_headers, input_programs,
        input_row_pitch, input_slice_pitch, input_value, input_value_size, kernel, kernel_name,
        kernel_names, kernels, layer_dispatch_ret, length, lengths, local_work_size, map_flags,
        mapped_ptr, media_adapter, media_adapter_set, media_adapter_type, media_adapters, mem_list,
        mem_objects, memobj, memory, mip_region, miplevel, mipmap_filter_mode, mutable_handle,
        normalized_coords, num_configs, num_devices, num_devices_ret, num_entries, num_entries_ret,
        num_events, num_events_in_list, num_events_in_wait_list, num_handles, num_image_formats,
        num_input_headers, num_input_programs, num_kernels, num_kernels_ret, num_media_adapters,
        num_mem_objects, num_objects, num_platforms, num_queues, num_sema_objects,
        num_surface_formats, num_svm_pointers, num_sync_points_in_wait_list, num_texture_formats,
        offset, old_properties, options, origin, out_devices, param_name, param_value,
        param_value_size, param_value_size_ret, pattern, pattern_size, perf_hint, pfn_free_func,
        pfn_notify, pipe, pipe_max_packets, pipe_packet_size, pipe_symbol, plane, platform,
        platforms, private_info, program, properties, ptr, queues, region, reimport_props,
        renderbuffer, required_capabilities, resource, row_pitch, sampler, sampler_properties,
        sema_object, sema_objects, sema_payload_list, sema_props, sharedHandle, size, sizes,
        slice_pitch, source_kernel, spec_id, spec_size, spec_value, src_buffer, src_image,
        src_offset, src_origin, src_ptr, src_row_pitch, src_slice_pitch, strings, subresource,
        suggested_local_work_size, suggested_svm_type_index, surface, surface_info, svm_pointer,
        svm_pointers, svm_ptr, svm_type_index, sync, sync_point, sync_point_wait_list, target,
        target_dispatch, texture, user_data, user_func, va_api_formats, value, work_dim,
    );
    clGetPlatformIDs as GetPlatformIDs(
        num_entries: "cl_uint" = Number, platforms: "cl_platform_id*" = NewHandles(Platform, 0),
        num_platforms: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [1.0];
    clGetPlatformInfo as GetPlatformInfo(
        platform: "cl_platform_id" = Handle(Platform), param_name: "cl_platform_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clGetDeviceIDs as GetDeviceIDs(
        platform: "cl_platform_id" = Handle(Platform), device_type: "cl_device_type" = Number,
        num_entries: "cl_uint" = Number, devices: "cl_device_id*" = NewHandles(Device, 2),
        num_devices: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [1.0];
    clGetDeviceInfo as GetDeviceInfo(
        device: "cl_device_id" = Handle(Device), param_name: "cl_device_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clCreateSubDevices as CreateSubDevices(
        in_device: "cl_device_id" = Handle(Device),
        properties: "const cl_device_partition_property*" = Pointer,
        num_devices: "cl_uint" = Number, out_devices: "cl_device_id*" = NewHandles(Device, 2),
        num_devices_ret: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [1.2];
    clRetainDevice as RetainDevice(
        device: "cl_device_id" = Handle(Device),
    ) -> "cl_int" = Status [1.2];
    clReleaseDevice as ReleaseDevice(
        device: "cl_device_id" = Handle(Device),
    ) -> "cl_int" = Status [1.2];
    clSetDefaultDeviceCommandQueue as SetDefaultDeviceCommandQueue(
        context: "cl_context" = Handle(Context), device: "cl_device_id" = Handle(Device),
        command_queue: "cl_command_queue" = Handle(Queue),
    ) -> "cl_int" = Status [2.1];
    clGetDeviceAndHostTimer as GetDeviceAndHostTimer(
        device: "cl_device_id" = Handle(Device), device_timestamp: "cl_ulong*" = Pointer,
        host_timestamp: "cl_ulong*" = Pointer,
    ) -> "cl_int" = Status [2.1];
    clGetHostTimer as GetHostTimer(
        device: "cl_device_id" = Handle(Device), host_timestamp: "cl_ulong*" = Pointer,
    ) -> "cl_int" = Status [2.1];
    clCreateContext as CreateContext(
        properties: "const cl_context_properties*" = Properties, num_devices: "cl_uint" = Number,
        devices: "const cl_device_id*" = Handles(Device, 1),
        pfn_notify: "void (*)(const char* errinfo, const void* private_info, size_t cb, void* user_data)" = Pointer,
        user_data: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_context" = Handle(Context) [1.0];
    clCreateContextFromType as CreateContextFromType(
        properties: "const cl_context_properties*" = Properties,
        device_type: "cl_device_type" = Number,
        pfn_notify: "void (*)(const char* errinfo, const void* private_info, size_t cb, void* user_data)" = Pointer,
        user_data: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_context" = Handle(Context) [1.0];
    clRetainContext as RetainContext(
        context: "cl_context" = Handle(Context),
    ) -> "cl_int" = Status [1.0];
    clReleaseContext as ReleaseContext(
        context: "cl_context" = Handle(Context),
    ) -> "cl_int" = Status [1.0];
    clGetContextInfo as GetContextInfo(
        context: "cl_context" = Handle(Context), param_name: "cl_context_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clSetContextDestructorCallback as SetContextDestructorCallback(
        context: "cl_context" = Handle(Context),
        pfn_notify: "void (*)(cl_context context, void* user_data)" = Pointer,
        user_data: "void*" = Pointer,
    ) -> "cl_int" = Status [3.0];
    clCreateCommandQueueWithProperties as CreateCommandQueueWithProperties(
        context: "cl_context" = Handle(Context), device: "cl_device_id" = Handle(Device),
        properties: "const cl_queue_properties*" = Properties, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_command_queue" = Handle(Queue) [2.0];
    clRetainCommandQueue as RetainCommandQueue(
        command_queue: "cl_command_queue" = Handle(Queue),
    ) -> "cl_int" = Status [1.0];
    clReleaseCommandQueue as ReleaseCommandQueue(
        command_queue: "cl_command_queue" = Handle(Queue),
    ) -> "cl_int" = Status [1.0];
    clGetCommandQueueInfo as GetCommandQueueInfo(
        command_queue: "cl_command_queue" = Handle(Queue),
        param_name: "cl_command_queue_info" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clCreateBuffer as CreateBuffer(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        size: "size_t" = Number, host_ptr: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Buffer) [1.0];
    clCreateBufferWithProperties as CreateBufferWithProperties(
        context: "cl_context" = Handle(Context),
        properties: "const cl_mem_properties*" = Properties, flags: "cl_mem_flags" = Number,
        size: "size_t" = Number, host_ptr: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Buffer) [3.0];
    clCreateSubBuffer as CreateSubBuffer(
        buffer: "cl_mem" = Handle(Memory), flags: "cl_mem_flags" = Number,
        buffer_create_type: "cl_buffer_create_type" = Number,
        buffer_create_info: "const void*" = Region, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Buffer) [1.1];
    clCreateImage as CreateImage(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_format: "const cl_image_format*" = Format,
        image_desc: "const cl_image_desc*" = Descriptor, host_ptr: "void*" = Pointer,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [1.2];
    clCreateImageWithProperties as CreateImageWithProperties(
        context: "cl_context" = Handle(Context),
        properties: "const cl_mem_properties*" = Properties, flags: "cl_mem_flags" = Number,
        image_format: "const cl_image_format*" = Format,
        image_desc: "const cl_image_desc*" = Descriptor, host_ptr: "void*" = Pointer,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [3.0];
    clCreatePipe as CreatePipe(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        pipe_packet_size: "cl_uint" = Number, pipe_max_packets: "cl_uint" = Number,
        properties: "const cl_pipe_properties*" = Properties, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Pipe) [2.0];
    clRetainMemObject as RetainMemObject(
        memobj: "cl_mem" = Handle(Memory),
    ) -> "cl_int" = Status [1.0];
    clReleaseMemObject as ReleaseMemObject(
        memobj: "cl_mem" = Handle(Memory),
    ) -> "cl_int" = Status [1.0];
    clGetSupportedImageFormats as GetSupportedImageFormats(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_type: "cl_mem_object_type" = Number, num_entries: "cl_uint" = Number,
        image_formats: "cl_image_format*" = Pointer, num_image_formats: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [1.0];
    clGetMemObjectInfo as GetMemObjectInfo(
        memobj: "cl_mem" = Handle(Memory), param_name: "cl_mem_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clGetImageInfo as GetImageInfo(
        image: "cl_mem" = Handle(Memory), param_name: "cl_image_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clGetPipeInfo as GetPipeInfo(
        pipe: "cl_mem" = Handle(Memory), param_name: "cl_pipe_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [2.0];
    clSetMemObjectDestructorCallback as SetMemObjectDestructorCallback(
        memobj: "cl_mem" = Handle(Memory),
        pfn_notify: "void (*)(cl_mem memobj, void* user_data)" = Pointer,
        user_data: "void*" = Pointer,
    ) -> "cl_int" = Status [1.1];
    clSVMAlloc as SVMAlloc(
        context: "cl_context" = Handle(Context), flags: "cl_svm_mem_flags" = Number,
        size: "size_t" = Number, alignment: "cl_uint" = Number,
    ) -> "void*" = Allocation [2.0];
    clSVMFree as SVMFree(
        context: "cl_context" = Handle(Context), svm_pointer: "void*" = Pointer,
    ) -> "void" = Nothing [2.0];
    clCreateSamplerWithProperties as CreateSamplerWithProperties(
        context: "cl_context" = Handle(Context),
        sampler_properties: "const cl_sampler_properties*" = Properties,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_sampler" = Handle(Sampler) [2.0];
    clRetainSampler as RetainSampler(
        sampler: "cl_sampler" = Handle(Sampler),
    ) -> "cl_int" = Status [1.0];
    clReleaseSampler as ReleaseSampler(
        sampler: "cl_sampler" = Handle(Sampler),
    ) -> "cl_int" = Status [1.0];
    clGetSamplerInfo as GetSamplerInfo(
        sampler: "cl_sampler" = Handle(Sampler), param_name: "cl_sampler_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clCreateProgramWithSource as CreateProgramWithSource(
        context: "cl_context" = Handle(Context), count: "cl_uint" = Number,
        strings: "const char**" = Pointer, lengths: "const size_t*" = Pointer,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_program" = Handle(Program) [1.0];
    clCreateProgramWithBinary as CreateProgramWithBinary(
        context: "cl_context" = Handle(Context), num_devices: "cl_uint" = Number,
        device_list: "const cl_device_id*" = Handles(Device, 1), lengths: "const size_t*" = Pointer,
        binaries: "const unsigned char**" = Pointer, binary_status: "cl_int*" = Pointer,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_program" = Handle(Program) [1.0];
    clCreateProgramWithBuiltInKernels as CreateProgramWithBuiltInKernels(
        context: "cl_context" = Handle(Context), num_devices: "cl_uint" = Number,
        device_list: "const cl_device_id*" = Handles(Device, 1), kernel_names: "const char*" = Text,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_program" = Handle(Program) [1.2];
    clCreateProgramWithIL as CreateProgramWithIL(
        context: "cl_context" = Handle(Context), il: "const void*" = Pointer,
        length: "size_t" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_program" = Handle(Program) [2.1];
    clRetainProgram as RetainProgram(
        program: "cl_program" = Handle(Program),
    ) -> "cl_int" = Status [1.0];
    clReleaseProgram as ReleaseProgram(
        program: "cl_program" = Handle(Program),
    ) -> "cl_int" = Status [1.0];
    clBuildProgram as BuildProgram(
        program: "cl_program" = Handle(Program), num_devices: "cl_uint" = Number,
        device_list: "const cl_device_id*" = Handles(Device, 1), options: "const char*" = Text,
        pfn_notify: "void (*)(cl_program program, void* user_data)" = Pointer,
        user_data: "void*" = Pointer,
    ) -> "cl_int" = Status [1.0];
    clCompileProgram as CompileProgram(
        program: "cl_program" = Handle(Program), num_devices: "cl_uint" = Number,
        device_list: "const cl_device_id*" = Handles(Device, 1), options: "const char*" = Text,
        num_input_headers: "cl_uint" = Number,
        input_headers: "const cl_program*" = Handles(Program, 4),
        header_include_names: "const char**" = Pointer,
        pfn_notify: "void (*)(cl_program program, void* user_data)" = Pointer,
        user_data: "void*" = Pointer,
    ) -> "cl_int" = Status [1.2];
    clLinkProgram as LinkProgram(
        context: "cl_context" = Handle(Context), num_devices: "cl_uint" = Number,
        device_list: "const cl_device_id*" = Handles(Device, 1), options: "const char*" = Text,
        num_input_programs: "cl_uint" = Number,
        input_programs: "const cl_program*" = Handles(Program, 4),
        pfn_notify: "void (*)(cl_program program, void* user_data)" = Pointer,
        user_data: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_program" = Handle(Program) [1.2];
    clSetProgramReleaseCallback as SetProgramReleaseCallback(
        program: "cl_program" = Handle(Program),
        pfn_notify: "void (*)(cl_program program, void* user_data)" = Pointer,
        user_data: "void*" = Pointer,
    ) -> "cl_int" = Status [2.2];
    clSetProgramSpecializationConstant as SetProgramSpecializationConstant(
        program: "cl_program" = Handle(Program), spec_id: "cl_uint" = Number,
        spec_size: "size_t" = Number, spec_value: "const void*" = Bytes(2),
    ) -> "cl_int" = Status [2.2];
    clUnloadPlatformCompiler as UnloadPlatformCompiler(
        platform: "cl_platform_id" = Handle(Platform),
    ) -> "cl_int" = Status [1.2];
    clGetProgramInfo as GetProgramInfo(
        program: "cl_program" = Handle(Program), param_name: "cl_program_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clGetProgramBuildInfo as GetProgramBuildInfo(
        program: "cl_program" = Handle(Program), device: "cl_device_id" = Handle(Device),
        param_name: "cl_program_build_info" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clCreateKernel as CreateKernel(
        program: "cl_program" = Handle(Program), kernel_name: "const char*" = Text,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_kernel" = Handle(Kernel) [1.0];
    clCreateKernelsInProgram as CreateKernelsInProgram(
        program: "cl_program" = Handle(Program), num_kernels: "cl_uint" = Number,
        kernels: "cl_kernel*" = NewHandles(Kernel, 1), num_kernels_ret: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [1.0];
    clCloneKernel as CloneKernel(
        source_kernel: "cl_kernel" = Handle(Kernel), errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_kernel" = Handle(Kernel) [2.1];
    clRetainKernel as RetainKernel(
        kernel: "cl_kernel" = Handle(Kernel),
    ) -> "cl_int" = Status [1.0];
    clReleaseKernel as ReleaseKernel(
        kernel: "cl_kernel" = Handle(Kernel),
    ) -> "cl_int" = Status [1.0];
    clSetKernelArg as SetKernelArg(
        kernel: "cl_kernel" = Handle(Kernel), arg_index: "cl_uint" = Number,
        arg_size: "size_t" = Number, arg_value: "const void*" = Bytes(2),
    ) -> "cl_int" = Status [1.0];
    clSetKernelArgSVMPointer as SetKernelArgSVMPointer(
        kernel: "cl_kernel" = Handle(Kernel), arg_index: "cl_uint" = Number,
        arg_value: "const void*" = Pointer,
    ) -> "cl_int" = Status [2.0];
    clSetKernelExecInfo as SetKernelExecInfo(
        kernel: "cl_kernel" = Handle(Kernel), param_name: "cl_kernel_exec_info" = Number,
        param_value_size: "size_t" = Number, param_value: "const void*" = Pointer,
    ) -> "cl_int" = Status [2.0];
    clGetKernelInfo as GetKernelInfo(
        kernel: "cl_kernel" = Handle(Kernel), param_name: "cl_kernel_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clGetKernelArgInfo as GetKernelArgInfo(
        kernel: "cl_kernel" = Handle(Kernel), arg_index: "cl_uint" = Number,
        param_name: "cl_kernel_arg_info" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.2];
    clGetKernelWorkGroupInfo as GetKernelWorkGroupInfo(
        kernel: "cl_kernel" = Handle(Kernel), device: "cl_device_id" = Handle(Device),
        param_name: "cl_kernel_work_group_info" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clGetKernelSubGroupInfo as GetKernelSubGroupInfo(
        kernel: "cl_kernel" = Handle(Kernel), device: "cl_device_id" = Handle(Device),
        param_name: "cl_kernel_sub_group_info" = Number, input_value_size: "size_t" = Number,
        input_value: "const void*" = Pointer, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [2.1];
    clGetKernelSuggestedLocalWorkSize as GetKernelSuggestedLocalWorkSize(
        command_queue: "cl_command_queue" = Handle(Queue), kernel: "cl_kernel" = Handle(Kernel),
        work_dim: "cl_uint" = Number, global_work_offset: "const size_t*" = Sizes(2),
        global_work_size: "const size_t*" = Sizes(2),
        suggested_local_work_size: "size_t*" = Pointer,
    ) -> "cl_int" = Status [3.1];
    clWaitForEvents as WaitForEvents(
        num_events: "cl_uint" = Number, event_list: "const cl_event*" = Handles(Event, 0),
    ) -> "cl_int" = Status [1.0];
    clGetEventInfo as GetEventInfo(
        event: "cl_event" = Handle(Event), param_name: "cl_event_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clCreateUserEvent as CreateUserEvent(
        context: "cl_context" = Handle(Context), errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_event" = Handle(Event) [1.1];
    clRetainEvent as RetainEvent(event: "cl_event" = Handle(Event)) -> "cl_int" = Status [1.0];
    clReleaseEvent as ReleaseEvent(event: "cl_event" = Handle(Event)) -> "cl_int" = Status [1.0];
    clSetUserEventStatus as SetUserEventStatus(
        event: "cl_event" = Handle(Event), execution_status: "cl_int" = Number,
    ) -> "cl_int" = Status [1.1];
    clSetEventCallback as SetEventCallback(
        event: "cl_event" = Handle(Event), command_exec_callback_type: "cl_int" = Number,
        pfn_notify: "void (*)(cl_event event, cl_int event_command_status, void *user_data)" = Pointer,
        user_data: "void*" = Pointer,
    ) -> "cl_int" = Status [1.1];
    clGetEventProfilingInfo as GetEventProfilingInfo(
        event: "cl_event" = Handle(Event), param_name: "cl_profiling_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [1.0];
    clFlush as Flush(command_queue: "cl_command_queue" = Handle(Queue)) -> "cl_int" = Status [1.0];
    clFinish as Finish(
        command_queue: "cl_command_queue" = Handle(Queue),
    ) -> "cl_int" = Status [1.0];
    clEnqueueReadBuffer as EnqueueReadBuffer(
        command_queue: "cl_command_queue" = Handle(Queue), buffer: "cl_mem" = Handle(Memory),
        blocking_read: "cl_bool" = Number, offset: "size_t" = Number, size: "size_t" = Number,
        ptr: "void*" = Pointer, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueReadBufferRect as EnqueueReadBufferRect(
        command_queue: "cl_command_queue" = Handle(Queue), buffer: "cl_mem" = Handle(Memory),
        blocking_read: "cl_bool" = Number, buffer_origin: "const size_t*" = Triple,
        host_origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        buffer_row_pitch: "size_t" = Number, buffer_slice_pitch: "size_t" = Number,
        host_row_pitch: "size_t" = Number, host_slice_pitch: "size_t" = Number,
        ptr: "void*" = Pointer, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 11), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.1];
    clEnqueueWriteBuffer as EnqueueWriteBuffer(
        command_queue: "cl_command_queue" = Handle(Queue), buffer: "cl_mem" = Handle(Memory),
        blocking_write: "cl_bool" = Number, offset: "size_t" = Number, size: "size_t" = Number,
        ptr: "const void*" = Pointer, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueWriteBufferRect as EnqueueWriteBufferRect(
        command_queue: "cl_command_queue" = Handle(Queue), buffer: "cl_mem" = Handle(Memory),
        blocking_write: "cl_bool" = Number, buffer_origin: "const size_t*" = Triple,
        host_origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        buffer_row_pitch: "size_t" = Number, buffer_slice_pitch: "size_t" = Number,
        host_row_pitch: "size_t" = Number, host_slice_pitch: "size_t" = Number,
        ptr: "const void*" = Pointer, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 11), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.1];
    clEnqueueFillBuffer as EnqueueFillBuffer(
        command_queue: "cl_command_queue" = Handle(Queue), buffer: "cl_mem" = Handle(Memory),
        pattern: "const void*" = Bytes(3), pattern_size: "size_t" = Number,
        offset: "size_t" = Number, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.2];
    clEnqueueCopyBuffer as EnqueueCopyBuffer(
        command_queue: "cl_command_queue" = Handle(Queue), src_buffer: "cl_mem" = Handle(Memory),
        dst_buffer: "cl_mem" = Handle(Memory), src_offset: "size_t" = Number,
        dst_offset: "size_t" = Number, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueCopyBufferRect as EnqueueCopyBufferRect(
        command_queue: "cl_command_queue" = Handle(Queue), src_buffer: "cl_mem" = Handle(Memory),
        dst_buffer: "cl_mem" = Handle(Memory), src_origin: "const size_t*" = Triple,
        dst_origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        src_row_pitch: "size_t" = Number, src_slice_pitch: "size_t" = Number,
        dst_row_pitch: "size_t" = Number, dst_slice_pitch: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 10), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.1];
    clEnqueueReadImage as EnqueueReadImage(
        command_queue: "cl_command_queue" = Handle(Queue), image: "cl_mem" = Handle(Memory),
        blocking_read: "cl_bool" = Number, origin: "const size_t*" = Triple,
        region: "const size_t*" = Triple, row_pitch: "size_t" = Number,
        slice_pitch: "size_t" = Number, ptr: "void*" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 8), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueWriteImage as EnqueueWriteImage(
        command_queue: "cl_command_queue" = Handle(Queue), image: "cl_mem" = Handle(Memory),
        blocking_write: "cl_bool" = Number, origin: "const size_t*" = Triple,
        region: "const size_t*" = Triple, input_row_pitch: "size_t" = Number,
        input_slice_pitch: "size_t" = Number, ptr: "const void*" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 8), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueFillImage as EnqueueFillImage(
        command_queue: "cl_command_queue" = Handle(Queue), image: "cl_mem" = Handle(Memory),
        fill_color: "const void*" = Pointer, origin: "const size_t*" = Triple,
        region: "const size_t*" = Triple, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.2];
    clEnqueueCopyImage as EnqueueCopyImage(
        command_queue: "cl_command_queue" = Handle(Queue), src_image: "cl_mem" = Handle(Memory),
        dst_image: "cl_mem" = Handle(Memory), src_origin: "const size_t*" = Triple,
        dst_origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueCopyImageToBuffer as EnqueueCopyImageToBuffer(
        command_queue: "cl_command_queue" = Handle(Queue), src_image: "cl_mem" = Handle(Memory),
        dst_buffer: "cl_mem" = Handle(Memory), src_origin: "const size_t*" = Triple,
        region: "const size_t*" = Triple, dst_offset: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueCopyBufferToImage as EnqueueCopyBufferToImage(
        command_queue: "cl_command_queue" = Handle(Queue), src_buffer: "cl_mem" = Handle(Memory),
        dst_image: "cl_mem" = Handle(Memory), src_offset: "size_t" = Number,
        dst_origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueMapBuffer as EnqueueMapBuffer(
        command_queue: "cl_command_queue" = Handle(Queue), buffer: "cl_mem" = Handle(Memory),
        blocking_map: "cl_bool" = Number, map_flags: "cl_map_flags" = Number,
        offset: "size_t" = Number, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "void*" = Address [1.0];
    clEnqueueMapImage as EnqueueMapImage(
        command_queue: "cl_command_queue" = Handle(Queue), image: "cl_mem" = Handle(Memory),
        blocking_map: "cl_bool" = Number, map_flags: "cl_map_flags" = Number,
        origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        image_row_pitch: "size_t*" = SizeOut, image_slice_pitch: "size_t*" = SizeOut,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 8), event: "cl_event*" = NewEvent,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "void*" = Address [1.0];
    clEnqueueUnmapMemObject as EnqueueUnmapMemObject(
        command_queue: "cl_command_queue" = Handle(Queue), memobj: "cl_mem" = Handle(Memory),
        mapped_ptr: "void*" = Pointer, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueMigrateMemObjects as EnqueueMigrateMemObjects(
        command_queue: "cl_command_queue" = Handle(Queue), num_mem_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1), flags: "cl_mem_migration_flags" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 4), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.2];
    clEnqueueNDRangeKernel as EnqueueNDRangeKernel(
        command_queue: "cl_command_queue" = Handle(Queue), kernel: "cl_kernel" = Handle(Kernel),
        work_dim: "cl_uint" = Number, global_work_offset: "const size_t*" = Sizes(2),
        global_work_size: "const size_t*" = Sizes(2), local_work_size: "const size_t*" = Sizes(2),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueNativeKernel as EnqueueNativeKernel(
        command_queue: "cl_command_queue" = Handle(Queue), user_func: "void (*)(void*)" = Pointer,
        args: "void*" = Pointer, cb_args: "size_t" = Number, num_mem_objects: "cl_uint" = Number,
        mem_list: "const cl_mem*" = Handles(Memory, 4), args_mem_loc: "const void**" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 7), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueMarkerWithWaitList as EnqueueMarkerWithWaitList(
        command_queue: "cl_command_queue" = Handle(Queue),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 1), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.2];
    clEnqueueBarrierWithWaitList as EnqueueBarrierWithWaitList(
        command_queue: "cl_command_queue" = Handle(Queue),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 1), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.2];
    clEnqueueSVMFree as EnqueueSVMFree(
        command_queue: "cl_command_queue" = Handle(Queue), num_svm_pointers: "cl_uint" = Number,
        svm_pointers: "void**" = Pointers(1),
        pfn_free_func: "void (*)(cl_command_queue queue, cl_uint num_svm_pointers, void* svm_pointers[], void* user_data)" = Pointer,
        user_data: "void*" = Pointer, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [2.0];
    clEnqueueSVMMemcpy as EnqueueSVMMemcpy(
        command_queue: "cl_command_queue" = Handle(Queue), blocking_copy: "cl_bool" = Number,
        dst_ptr: "void*" = Pointer, src_ptr: "const void*" = Pointer, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [2.0];
    clEnqueueSVMMemFill as EnqueueSVMMemFill(
        command_queue: "cl_command_queue" = Handle(Queue), svm_ptr: "void*" = Pointer,
        pattern: "const void*" = Bytes(3), pattern_size: "size_t" = Number, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [2.0];
    clEnqueueSVMMap as EnqueueSVMMap(
        command_queue: "cl_command_queue" = Handle(Queue), blocking_map: "cl_bool" = Number,
        flags: "cl_map_flags" = Number, svm_ptr: "void*" = Pointer, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [2.0];
    clEnqueueSVMUnmap as EnqueueSVMUnmap(
        command_queue: "cl_command_queue" = Handle(Queue), svm_ptr: "void*" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 2), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [2.0];
    clEnqueueSVMMigrateMem as EnqueueSVMMigrateMem(
        command_queue: "cl_command_queue" = Handle(Queue), num_svm_pointers: "cl_uint" = Number,
        svm_pointers: "const void**" = Pointers(1), sizes: "const size_t*" = Pointer,
        flags: "cl_mem_migration_flags" = Number, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [2.1];
    clGetExtensionFunctionAddressForPlatform as GetExtensionFunctionAddressForPlatform(
        platform: "cl_platform_id" = Handle(Platform), func_name: "const char*" = Text,
    ) -> "void*" = Address [1.2];
    clSetCommandQueueProperty as SetCommandQueueProperty(
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "cl_command_queue_properties" = Number, enable: "cl_bool" = Number,
        old_properties: "cl_command_queue_properties*" = Pointer,
    ) -> "cl_int" = Status [1.0];
    clCreateImage2D as CreateImage2D(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_format: "const cl_image_format*" = Format, image_width: "size_t" = Number,
        image_height: "size_t" = Number, image_row_pitch: "size_t" = Number,
        host_ptr: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [1.0];
    clCreateImage3D as CreateImage3D(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_format: "const cl_image_format*" = Format, image_width: "size_t" = Number,
        image_height: "size_t" = Number, image_depth: "size_t" = Number,
        image_row_pitch: "size_t" = Number, image_slice_pitch: "size_t" = Number,
        host_ptr: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [1.0];
    clEnqueueMarker as EnqueueMarker(
        command_queue: "cl_command_queue" = Handle(Queue), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clEnqueueWaitForEvents as EnqueueWaitForEvents(
        command_queue: "cl_command_queue" = Handle(Queue), num_events: "cl_uint" = Number,
        event_list: "const cl_event*" = Handles(Event, 1),
    ) -> "cl_int" = Status [1.0];
    clEnqueueBarrier as EnqueueBarrier(
        command_queue: "cl_command_queue" = Handle(Queue),
    ) -> "cl_int" = Status [1.0];
    clUnloadCompiler as UnloadCompiler() -> "cl_int" = Status [1.0];
    clGetExtensionFunctionAddress as GetExtensionFunctionAddress(
        func_name: "const char*" = Text,
    ) -> "void*" = Address [1.0];
    clCreateCommandQueue as CreateCommandQueue(
        context: "cl_context" = Handle(Context), device: "cl_device_id" = Handle(Device),
        properties: "cl_command_queue_properties" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_command_queue" = Handle(Queue) [1.0];
    clCreateSampler as CreateSampler(
        context: "cl_context" = Handle(Context), normalized_coords: "cl_bool" = Number,
        addressing_mode: "cl_addressing_mode" = Number, filter_mode: "cl_filter_mode" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_sampler" = Handle(Sampler) [1.0];
    clEnqueueTask as EnqueueTask(
        command_queue: "cl_command_queue" = Handle(Queue), kernel: "cl_kernel" = Handle(Kernel),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 2), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [1.0];
    clCreateEventFromEGLSyncKHR as CreateEventFromEGLSyncKHR(
        context: "cl_context" = Handle(Context), sync: "CLeglSyncKHR" = Number,
        display: "CLeglDisplayKHR" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_event" = Handle(Event) [cl_khr_egl_event];
    clCreateFromEGLImageKHR as CreateFromEGLImageKHR(
        context: "cl_context" = Handle(Context), egldisplay: "CLeglDisplayKHR" = Number,
        eglimage: "CLeglImageKHR" = Number, flags: "cl_mem_flags" = Number,
        properties: "const cl_egl_image_properties_khr*" = Properties,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_egl_image];
    clEnqueueAcquireEGLObjectsKHR as EnqueueAcquireEGLObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_egl_image];
    clEnqueueReleaseEGLObjectsKHR as EnqueueReleaseEGLObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_egl_image];
    clCreateProgramWithILKHR as CreateProgramWithILKHR(
        context: "cl_context" = Handle(Context), il: "const void*" = Pointer,
        length: "size_t" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_program" = Handle(Program) [cl_khr_il_program];
    clTerminateContextKHR as TerminateContextKHR(
        context: "cl_context" = Handle(Context),
    ) -> "cl_int" = Status [cl_khr_terminate_context];
    clCreateCommandQueueWithPropertiesKHR as CreateCommandQueueWithPropertiesKHR(
        context: "cl_context" = Handle(Context), device: "cl_device_id" = Handle(Device),
        properties: "const cl_queue_properties_khr*" = Properties,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_command_queue" = Handle(Queue) [cl_khr_create_command_queue];
    clReleaseDeviceEXT as ReleaseDeviceEXT(
        device: "cl_device_id" = Handle(Device),
    ) -> "cl_int" = Status [cl_ext_device_fission];
    clRetainDeviceEXT as RetainDeviceEXT(
        device: "cl_device_id" = Handle(Device),
    ) -> "cl_int" = Status [cl_ext_device_fission];
    clCreateSubDevicesEXT as CreateSubDevicesEXT(
        in_device: "cl_device_id" = Handle(Device),
        properties: "const cl_device_partition_property_ext*" = Pointer,
        num_entries: "cl_uint" = Number, out_devices: "cl_device_id*" = NewHandles(Device, 2),
        num_devices: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_ext_device_fission];
    clEnqueueMigrateMemObjectEXT as EnqueueMigrateMemObjectEXT(
        command_queue: "cl_command_queue" = Handle(Queue), num_mem_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        flags: "cl_mem_migration_flags_ext" = Number, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 4), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_ext_migrate_memobject];
    clGetDeviceImageInfoQCOM as GetDeviceImageInfoQCOM(
        device: "cl_device_id" = Handle(Device), image_width: "size_t" = Number,
        image_height: "size_t" = Number, image_format: "const cl_image_format*" = Format,
        param_name: "cl_image_pitch_info_qcom" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_qcom_ext_host_ptr];
    clEnqueueAcquireGrallocObjectsIMG as EnqueueAcquireGrallocObjectsIMG(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_img_use_gralloc_ptr];
    clEnqueueGenerateMipmapIMG as EnqueueGenerateMipmapIMG(
        command_queue: "cl_command_queue" = Handle(Queue), src_image: "cl_mem" = Handle(Memory),
        dst_image: "cl_mem" = Handle(Memory),
        mipmap_filter_mode: "cl_mipmap_filter_mode_img" = Number,
        array_region: "const size_t*" = Pointer, mip_region: "const size_t*" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_img_generate_mipmap];
    clEnqueueReleaseGrallocObjectsIMG as EnqueueReleaseGrallocObjectsIMG(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_img_use_gralloc_ptr];
    clGetKernelSubGroupInfoKHR as GetKernelSubGroupInfoKHR(
        in_kernel: "cl_kernel" = Handle(Kernel), in_device: "cl_device_id" = Handle(Device),
        param_name: "cl_kernel_sub_group_info" = Number, input_value_size: "size_t" = Number,
        input_value: "const void*" = Pointer, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_subgroups];
    clGetKernelSuggestedLocalWorkSizeKHR as GetKernelSuggestedLocalWorkSizeKHR(
        command_queue: "cl_command_queue" = Handle(Queue), kernel: "cl_kernel" = Handle(Kernel),
        work_dim: "cl_uint" = Number, global_work_offset: "const size_t*" = Sizes(2),
        global_work_size: "const size_t*" = Sizes(2),
        suggested_local_work_size: "size_t*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_suggested_local_work_size];
    clCreateSemaphoreWithPropertiesKHR as CreateSemaphoreWithPropertiesKHR(
        context: "cl_context" = Handle(Context),
        sema_props: "const cl_semaphore_properties_khr*" = Properties,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_semaphore_khr" = Handle(Semaphore) [cl_khr_semaphore];
    clEnqueueWaitSemaphoresKHR as EnqueueWaitSemaphoresKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_sema_objects: "cl_uint" = Number,
        sema_objects: "const cl_semaphore_khr*" = Handles(Semaphore, 1),
        sema_payload_list: "const cl_semaphore_payload_khr*" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 4), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_semaphore];
    clEnqueueSignalSemaphoresKHR as EnqueueSignalSemaphoresKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_sema_objects: "cl_uint" = Number,
        sema_objects: "const cl_semaphore_khr*" = Handles(Semaphore, 1),
        sema_payload_list: "const cl_semaphore_payload_khr*" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 4), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_semaphore];
    clGetSemaphoreInfoKHR as GetSemaphoreInfoKHR(
        sema_object: "cl_semaphore_khr" = Handle(Semaphore),
        param_name: "cl_semaphore_info_khr" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_semaphore];
    clReleaseSemaphoreKHR as ReleaseSemaphoreKHR(
        sema_object: "cl_semaphore_khr" = Handle(Semaphore),
    ) -> "cl_int" = Status [cl_khr_semaphore];
    clRetainSemaphoreKHR as RetainSemaphoreKHR(
        sema_object: "cl_semaphore_khr" = Handle(Semaphore),
    ) -> "cl_int" = Status [cl_khr_semaphore];
    clGetSemaphoreHandleForTypeKHR as GetSemaphoreHandleForTypeKHR(
        sema_object: "cl_semaphore_khr" = Handle(Semaphore),
        device: "cl_device_id" = Handle(Device),
        handle_type: "cl_external_semaphore_handle_type_khr" = Number,
        handle_size: "size_t" = Number, handle_ptr: "void*" = Pointer,
        handle_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_external_semaphore];
    clReImportSemaphoreSyncFdKHR as ReImportSemaphoreSyncFdKHR(
        sema_object: "cl_semaphore_khr" = Handle(Semaphore),
        reimport_props: "cl_semaphore_reimport_properties_khr*" = Pointer, fd: "int" = Number,
    ) -> "cl_int" = Status [cl_khr_external_semaphore_sync_fd];
    clEnqueueAcquireExternalMemObjectsKHR as EnqueueAcquireExternalMemObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_mem_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_external_memory];
    clEnqueueReleaseExternalMemObjectsKHR as EnqueueReleaseExternalMemObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_mem_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_external_memory];
    clImportMemoryARM as ImportMemoryARM(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        properties: "const cl_import_properties_arm*" = Properties, memory: "void*" = Pointer,
        size: "size_t" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Memory) [cl_arm_import_memory];
    clSVMAllocARM as SVMAllocARM(
        context: "cl_context" = Handle(Context), flags: "cl_svm_mem_flags_arm" = Number,
        size: "size_t" = Number, alignment: "cl_uint" = Number,
    ) -> "void*" = Allocation [cl_arm_shared_virtual_memory];
    clSVMFreeARM as SVMFreeARM(
        context: "cl_context" = Handle(Context), svm_pointer: "void*" = Pointer,
    ) -> "void" = Nothing [cl_arm_shared_virtual_memory];
    clEnqueueSVMFreeARM as EnqueueSVMFreeARM(
        command_queue: "cl_command_queue" = Handle(Queue), num_svm_pointers: "cl_uint" = Number,
        svm_pointers: "void**" = Pointers(1),
        pfn_free_func: "void (*)(cl_command_queue queue, cl_uint num_svm_pointers, void * svm_pointers[], void *user_data)" = Pointer,
        user_data: "void*" = Pointer, num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_arm_shared_virtual_memory];
    clEnqueueSVMMemcpyARM as EnqueueSVMMemcpyARM(
        command_queue: "cl_command_queue" = Handle(Queue), blocking_copy: "cl_bool" = Number,
        dst_ptr: "void*" = Pointer, src_ptr: "const void*" = Pointer, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_arm_shared_virtual_memory];
    clEnqueueSVMMemFillARM as EnqueueSVMMemFillARM(
        command_queue: "cl_command_queue" = Handle(Queue), svm_ptr: "void*" = Pointer,
        pattern: "const void*" = Bytes(3), pattern_size: "size_t" = Number, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_arm_shared_virtual_memory];
    clEnqueueSVMMapARM as EnqueueSVMMapARM(
        command_queue: "cl_command_queue" = Handle(Queue), blocking_map: "cl_bool" = Number,
        flags: "cl_map_flags" = Number, svm_ptr: "void*" = Pointer, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_arm_shared_virtual_memory];
    clEnqueueSVMUnmapARM as EnqueueSVMUnmapARM(
        command_queue: "cl_command_queue" = Handle(Queue), svm_ptr: "void*" = Pointer,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 2), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_arm_shared_virtual_memory];
    clSetKernelArgSVMPointerARM as SetKernelArgSVMPointerARM(
        kernel: "cl_kernel" = Handle(Kernel), arg_index: "cl_uint" = Number,
        arg_value: "const void*" = Pointer,
    ) -> "cl_int" = Status [cl_arm_shared_virtual_memory];
    clSetKernelExecInfoARM as SetKernelExecInfoARM(
        kernel: "cl_kernel" = Handle(Kernel), param_name: "cl_kernel_exec_info_arm" = Number,
        param_value_size: "size_t" = Number, param_value: "const void*" = Pointer,
    ) -> "cl_int" = Status [cl_arm_shared_virtual_memory];
    clCreateAcceleratorINTEL as CreateAcceleratorINTEL(
        context: "cl_context" = Handle(Context),
        accelerator_type: "cl_accelerator_type_intel" = Number, descriptor_size: "size_t" = Number,
        descriptor: "const void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_accelerator_intel" = Handle(Accelerator) [cl_intel_accelerator];
    clGetAcceleratorInfoINTEL as GetAcceleratorInfoINTEL(
        accelerator: "cl_accelerator_intel" = Handle(Accelerator),
        param_name: "cl_accelerator_info_intel" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_intel_accelerator];
    clRetainAcceleratorINTEL as RetainAcceleratorINTEL(
        accelerator: "cl_accelerator_intel" = Handle(Accelerator),
    ) -> "cl_int" = Status [cl_intel_accelerator];
    clReleaseAcceleratorINTEL as ReleaseAcceleratorINTEL(
        accelerator: "cl_accelerator_intel" = Handle(Accelerator),
    ) -> "cl_int" = Status [cl_intel_accelerator];
    clCreateEventFromGLsyncKHR as CreateEventFromGLsyncKHR(
        context: "cl_context" = Handle(Context), sync: "cl_GLsync" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_event" = Handle(Event) [cl_khr_gl_event];
    clGetGLContextInfoKHR as GetGLContextInfoKHR(
        properties: "const cl_context_properties*" = Properties,
        param_name: "cl_gl_context_info" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_gl_sharing];
    clCreateFromGLBuffer as CreateFromGLBuffer(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        bufobj: "cl_GLuint" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Buffer) [cl_khr_gl_sharing];
    clCreateFromGLTexture as CreateFromGLTexture(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        target: "cl_GLenum" = Number, miplevel: "cl_GLint" = Number, texture: "cl_GLuint" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_gl_sharing];
    clCreateFromGLRenderbuffer as CreateFromGLRenderbuffer(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        renderbuffer: "cl_GLuint" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_gl_sharing];
    clGetGLObjectInfo as GetGLObjectInfo(
        memobj: "cl_mem" = Handle(Memory), gl_object_type: "cl_gl_object_type*" = Pointer,
        gl_object_name: "cl_GLuint*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_gl_sharing];
    clGetGLTextureInfo as GetGLTextureInfo(
        memobj: "cl_mem" = Handle(Memory), param_name: "cl_gl_texture_info" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_gl_sharing];
    clEnqueueAcquireGLObjects as EnqueueAcquireGLObjects(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_gl_sharing];
    clEnqueueReleaseGLObjects as EnqueueReleaseGLObjects(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_gl_sharing];
    clCreateFromGLTexture2D as CreateFromGLTexture2D(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        target: "cl_GLenum" = Number, miplevel: "cl_GLint" = Number, texture: "cl_GLuint" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_gl_sharing];
    clCreateFromGLTexture3D as CreateFromGLTexture3D(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        target: "cl_GLenum" = Number, miplevel: "cl_GLint" = Number, texture: "cl_GLuint" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_gl_sharing];
    clGetDeviceIDsFromVA_APIMediaAdapterINTEL as GetDeviceIDsFromVA_APIMediaAdapterINTEL(
        platform: "cl_platform_id" = Handle(Platform),
        media_adapter_type: "cl_va_api_device_source_intel" = Number,
        media_adapter: "void*" = Pointer, media_adapter_set: "cl_va_api_device_set_intel" = Number,
        num_entries: "cl_uint" = Number, devices: "cl_device_id*" = NewHandles(Device, 4),
        num_devices: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_intel_va_api_media_sharing];
    clCreateFromVA_APIMediaSurfaceINTEL as CreateFromVA_APIMediaSurfaceINTEL(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        surface: "VASurfaceID*" = Pointer, plane: "cl_uint" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_intel_va_api_media_sharing];
    clEnqueueAcquireVA_APIMediaSurfacesINTEL as EnqueueAcquireVA_APIMediaSurfacesINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_va_api_media_sharing];
    clEnqueueReleaseVA_APIMediaSurfacesINTEL as EnqueueReleaseVA_APIMediaSurfacesINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_va_api_media_sharing];
    clHostMemAllocINTEL as HostMemAllocINTEL(
        context: "cl_context" = Handle(Context),
        properties: "const cl_mem_properties_intel*" = Properties, size: "size_t" = Number,
        alignment: "cl_uint" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "void*" = Allocation [cl_intel_unified_shared_memory];
    clDeviceMemAllocINTEL as DeviceMemAllocINTEL(
        context: "cl_context" = Handle(Context), device: "cl_device_id" = Handle(Device),
        properties: "const cl_mem_properties_intel*" = Properties, size: "size_t" = Number,
        alignment: "cl_uint" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "void*" = Allocation [cl_intel_unified_shared_memory];
    clSharedMemAllocINTEL as SharedMemAllocINTEL(
        context: "cl_context" = Handle(Context), device: "cl_device_id" = Handle(Device),
        properties: "const cl_mem_properties_intel*" = Properties, size: "size_t" = Number,
        alignment: "cl_uint" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "void*" = Allocation [cl_intel_unified_shared_memory];
    clMemFreeINTEL as MemFreeINTEL(
        context: "cl_context" = Handle(Context), ptr: "void*" = Pointer,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clMemBlockingFreeINTEL as MemBlockingFreeINTEL(
        context: "cl_context" = Handle(Context), ptr: "void*" = Pointer,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clGetMemAllocInfoINTEL as GetMemAllocInfoINTEL(
        context: "cl_context" = Handle(Context), ptr: "const void*" = Pointer,
        param_name: "cl_mem_info_intel" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clSetKernelArgMemPointerINTEL as SetKernelArgMemPointerINTEL(
        kernel: "cl_kernel" = Handle(Kernel), arg_index: "cl_uint" = Number,
        arg_value: "const void*" = Pointer,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clEnqueueMemsetINTEL as EnqueueMemsetINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), dst_ptr: "void*" = Pointer,
        value: "cl_int" = Number, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 4), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clEnqueueMemFillINTEL as EnqueueMemFillINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), dst_ptr: "void*" = Pointer,
        pattern: "const void*" = Bytes(3), pattern_size: "size_t" = Number, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clEnqueueMemcpyINTEL as EnqueueMemcpyINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), blocking: "cl_bool" = Number,
        dst_ptr: "void*" = Pointer, src_ptr: "const void*" = Pointer, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 5), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clEnqueueMigrateMemINTEL as EnqueueMigrateMemINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), ptr: "const void*" = Pointer,
        size: "size_t" = Number, flags: "cl_mem_migration_flags" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 4), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clEnqueueMemAdviseINTEL as EnqueueMemAdviseINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), ptr: "const void*" = Pointer,
        size: "size_t" = Number, advice: "cl_mem_advice_intel" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 4), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_unified_shared_memory];
    clCreateBufferWithPropertiesINTEL as CreateBufferWithPropertiesINTEL(
        context: "cl_context" = Handle(Context),
        properties: "const cl_mem_properties_intel*" = Properties, flags: "cl_mem_flags" = Number,
        size: "size_t" = Number, host_ptr: "void*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Buffer) [cl_intel_create_buffer_with_properties];
    clCreateCommandBufferKHR as CreateCommandBufferKHR(
        num_queues: "cl_uint" = Number, queues: "const cl_command_queue*" = Handles(Queue, 0),
        properties: "const cl_command_buffer_properties_khr*" = Properties,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_command_buffer_khr" = Handle(CommandBuffer) [cl_khr_command_buffer];
    clFinalizeCommandBufferKHR as FinalizeCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clRetainCommandBufferKHR as RetainCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clReleaseCommandBufferKHR as ReleaseCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clEnqueueCommandBufferKHR as EnqueueCommandBufferKHR(
        num_queues: "cl_uint" = Number, queues: "cl_command_queue*" = Handles(Queue, 0),
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandBarrierWithWaitListKHR as CommandBarrierWithWaitListKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandCopyBufferKHR as CommandCopyBufferKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        src_buffer: "cl_mem" = Handle(Memory), dst_buffer: "cl_mem" = Handle(Memory),
        src_offset: "size_t" = Number, dst_offset: "size_t" = Number, size: "size_t" = Number,
        num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandCopyBufferRectKHR as CommandCopyBufferRectKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        src_buffer: "cl_mem" = Handle(Memory), dst_buffer: "cl_mem" = Handle(Memory),
        src_origin: "const size_t*" = Triple, dst_origin: "const size_t*" = Triple,
        region: "const size_t*" = Triple, src_row_pitch: "size_t" = Number,
        src_slice_pitch: "size_t" = Number, dst_row_pitch: "size_t" = Number,
        dst_slice_pitch: "size_t" = Number, num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandCopyBufferToImageKHR as CommandCopyBufferToImageKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        src_buffer: "cl_mem" = Handle(Memory), dst_image: "cl_mem" = Handle(Memory),
        src_offset: "size_t" = Number, dst_origin: "const size_t*" = Triple,
        region: "const size_t*" = Triple, num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandCopyImageKHR as CommandCopyImageKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        src_image: "cl_mem" = Handle(Memory), dst_image: "cl_mem" = Handle(Memory),
        src_origin: "const size_t*" = Triple, dst_origin: "const size_t*" = Triple,
        region: "const size_t*" = Triple, num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandCopyImageToBufferKHR as CommandCopyImageToBufferKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        src_image: "cl_mem" = Handle(Memory), dst_buffer: "cl_mem" = Handle(Memory),
        src_origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        dst_offset: "size_t" = Number, num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandFillBufferKHR as CommandFillBufferKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        buffer: "cl_mem" = Handle(Memory), pattern: "const void*" = Bytes(5),
        pattern_size: "size_t" = Number, offset: "size_t" = Number, size: "size_t" = Number,
        num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandFillImageKHR as CommandFillImageKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        image: "cl_mem" = Handle(Memory), fill_color: "const void*" = Pointer,
        origin: "const size_t*" = Triple, region: "const size_t*" = Triple,
        num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandNDRangeKernelKHR as CommandNDRangeKernelKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties,
        kernel: "cl_kernel" = Handle(Kernel), work_dim: "cl_uint" = Number,
        global_work_offset: "const size_t*" = Sizes(4),
        global_work_size: "const size_t*" = Sizes(4), local_work_size: "const size_t*" = Sizes(4),
        num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandSVMMemcpyKHR as CommandSVMMemcpyKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties, dst_ptr: "void*" = Pointer,
        src_ptr: "const void*" = Pointer, size: "size_t" = Number,
        num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clCommandSVMMemFillKHR as CommandSVMMemFillKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        command_queue: "cl_command_queue" = Handle(Queue),
        properties: "const cl_command_properties_khr*" = Properties, svm_ptr: "void*" = Pointer,
        pattern: "const void*" = Bytes(5), pattern_size: "size_t" = Number, size: "size_t" = Number,
        num_sync_points_in_wait_list: "cl_uint" = Number,
        sync_point_wait_list: "const cl_sync_point_khr*" = Pointer,
        sync_point: "cl_sync_point_khr*" = Pointer,
        mutable_handle: "cl_mutable_command_khr*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clGetCommandBufferInfoKHR as GetCommandBufferInfoKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        param_name: "cl_command_buffer_info_khr" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_command_buffer];
    clUpdateMutableCommandsKHR as UpdateMutableCommandsKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        num_configs: "cl_uint" = Number,
        config_types: "const cl_command_buffer_update_type_khr*" = Pointer,
        configs: "const void**" = Pointer,
    ) -> "cl_int" = Status [cl_khr_command_buffer_mutable_dispatch];
    clGetMutableCommandInfoKHR as GetMutableCommandInfoKHR(
        command: "cl_mutable_command_khr" = Number,
        param_name: "cl_mutable_command_info_khr" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_command_buffer_mutable_dispatch];
    clRemapCommandBufferKHR as RemapCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr" = Handle(CommandBuffer),
        automatic: "cl_bool" = Number, num_queues: "cl_uint" = Number,
        queues: "const cl_command_queue*" = Handles(Queue, 2), num_handles: "cl_uint" = Number,
        handles: "const cl_mutable_command_khr*" = Pointer,
        handles_ret: "cl_mutable_command_khr*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_command_buffer_khr" = Handle(CommandBuffer) [cl_khr_command_buffer_multi_device];
    clSetContentSizeBufferPoCL as SetContentSizeBufferPoCL(
        buffer: "cl_mem" = Handle(Memory), content_size_buffer: "cl_mem" = Handle(Memory),
    ) -> "cl_int" = Status [cl_pocl_content_size];
    clSVMAllocWithPropertiesKHR as SVMAllocWithPropertiesKHR(
        context: "cl_context" = Handle(Context),
        properties: "const cl_svm_alloc_properties_khr*" = Properties,
        svm_type_index: "cl_uint" = Number, size: "size_t" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "void*" = Allocation [cl_khr_unified_svm];
    clSVMFreeWithPropertiesKHR as SVMFreeWithPropertiesKHR(
        context: "cl_context" = Handle(Context),
        properties: "const cl_svm_free_properties_khr*" = Properties,
        flags: "cl_svm_free_flags_khr" = Number, ptr: "void*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_unified_svm];
    clGetSVMPointerInfoKHR as GetSVMPointerInfoKHR(
        context: "cl_context" = Handle(Context), device: "cl_device_id" = Handle(Device),
        ptr: "const void*" = Pointer, param_name: "cl_svm_pointer_info_khr" = Number,
        param_value_size: "size_t" = Number, param_value: "void*" = Answer,
        param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_khr_unified_svm];
    clGetSVMSuggestedTypeIndexKHR as GetSVMSuggestedTypeIndexKHR(
        context: "cl_context" = Handle(Context),
        required_capabilities: "cl_svm_capabilities_khr" = Number,
        desired_capabilities: "cl_svm_capabilities_khr" = Number,
        properties: "const cl_svm_alloc_properties_khr*" = Properties, size: "size_t" = Number,
        suggested_svm_type_index: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_khr_unified_svm];
    clSetMemObjectDestructorAPPLE as SetMemObjectDestructorAPPLE(
        memobj: "cl_mem" = Handle(Memory),
        pfn_notify: "void (*)(cl_mem memobj, void* user_data)" = Pointer,
        user_data: "void*" = Pointer,
    ) -> "cl_int" = Status [cl_APPLE_SetMemObjectDestructor];
    clSetKernelArgDevicePointerEXT as SetKernelArgDevicePointerEXT(
        kernel: "cl_kernel" = Handle(Kernel), arg_index: "cl_uint" = Number,
        arg_value: "cl_mem_device_address_ext" = Number,
    ) -> "cl_int" = Status [cl_ext_buffer_device_address];
    clGetICDLoaderInfoOCLICD as GetICDLoaderInfoOCLICD(
        param_name: "cl_icdl_info" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_loader_info];
    clGetSupportedGLTextureFormatsINTEL as GetSupportedGLTextureFormatsINTEL(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_type: "cl_mem_object_type" = Number, num_entries: "cl_uint" = Number,
        gl_formats: "cl_GLenum*" = Pointer, num_texture_formats: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_intel_sharing_format_query_gl];
    clGetSupportedVA_APIMediaSurfaceFormatsINTEL as GetSupportedVA_APIMediaSurfaceFormatsINTEL(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_type: "cl_mem_object_type" = Number, plane: "cl_uint" = Number,
        num_entries: "cl_uint" = Number, va_api_formats: "VAImageFormat*" = Pointer,
        num_surface_formats: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_intel_sharing_format_query_va_api];
    clEnqueueReadHostPipeINTEL as EnqueueReadHostPipeINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), program: "cl_program" = Handle(Program),
        pipe_symbol: "const char*" = Text, blocking_read: "cl_bool" = Number,
        ptr: "void*" = Pointer, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_program_scope_host_pipe];
    clEnqueueWriteHostPipeINTEL as EnqueueWriteHostPipeINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), program: "cl_program" = Handle(Program),
        pipe_symbol: "const char*" = Text, blocking_write: "cl_bool" = Number,
        ptr: "const void*" = Pointer, size: "size_t" = Number,
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 6), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_program_scope_host_pipe];
    clGetImageRequirementsInfoEXT as GetImageRequirementsInfoEXT(
        context: "cl_context" = Handle(Context),
        properties: "const cl_mem_properties*" = Properties, flags: "cl_mem_flags" = Number,
        image_format: "const cl_image_format*" = Format,
        image_desc: "const cl_image_desc*" = Descriptor,
        param_name: "cl_image_requirements_info_ext" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_ext_image_requirements_info];
    clCancelCommandsIMG as CancelCommandsIMG(
        event_list: "const cl_event*" = Handles(Event, 1), num_events_in_list: "size_t" = Number,
    ) -> "cl_int" = Status [cl_img_cancel_command];
    clSetPerfHintQCOM as SetPerfHintQCOM(
        context: "cl_context" = Handle(Context), perf_hint: "cl_perf_hint_qcom" = Number,
    ) -> "cl_int" = Status [cl_qcom_perf_hint];
    clGetDeviceIDsFromD3D10KHR(
        platform: "cl_platform_id" = Handle(Platform),
        d3d_device_source: "cl_d3d10_device_source_khr" = Number, d3d_object: "void*" = Pointer,
        d3d_device_set: "cl_d3d10_device_set_khr" = Number, num_entries: "cl_uint" = Number,
        devices: "cl_device_id*" = NewHandles(Device, 4), num_devices: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_khr_d3d10_sharing];
    clCreateFromD3D10BufferKHR(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        resource: "ID3D10Buffer*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Buffer) [cl_khr_d3d10_sharing];
    clCreateFromD3D10Texture2DKHR(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        resource: "ID3D10Texture2D*" = Pointer, subresource: "UINT" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_d3d10_sharing];
    clCreateFromD3D10Texture3DKHR(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        resource: "ID3D10Texture3D*" = Pointer, subresource: "UINT" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_d3d10_sharing];
    clEnqueueAcquireD3D10ObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_d3d10_sharing];
    clEnqueueReleaseD3D10ObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_d3d10_sharing];
    clGetDeviceIDsFromD3D11KHR(
        platform: "cl_platform_id" = Handle(Platform),
        d3d_device_source: "cl_d3d11_device_source_khr" = Number, d3d_object: "void*" = Pointer,
        d3d_device_set: "cl_d3d11_device_set_khr" = Number, num_entries: "cl_uint" = Number,
        devices: "cl_device_id*" = NewHandles(Device, 4), num_devices: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_khr_d3d11_sharing];
    clCreateFromD3D11BufferKHR(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        resource: "ID3D11Buffer*" = Pointer, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Buffer) [cl_khr_d3d11_sharing];
    clCreateFromD3D11Texture2DKHR(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        resource: "ID3D11Texture2D*" = Pointer, subresource: "UINT" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_d3d11_sharing];
    clCreateFromD3D11Texture3DKHR(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        resource: "ID3D11Texture3D*" = Pointer, subresource: "UINT" = Number,
        errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_d3d11_sharing];
    clEnqueueAcquireD3D11ObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_d3d11_sharing];
    clEnqueueReleaseD3D11ObjectsKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_d3d11_sharing];
    clGetDeviceIDsFromDX9MediaAdapterKHR(
        platform: "cl_platform_id" = Handle(Platform), num_media_adapters: "cl_uint" = Number,
        media_adapter_type: "cl_dx9_media_adapter_type_khr*" = Pointer,
        media_adapters: "void*" = Pointer,
        media_adapter_set: "cl_dx9_media_adapter_set_khr" = Number, num_entries: "cl_uint" = Number,
        devices: "cl_device_id*" = NewHandles(Device, 5), num_devices: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_khr_dx9_media_sharing];
    clCreateFromDX9MediaSurfaceKHR(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        adapter_type: "cl_dx9_media_adapter_type_khr" = Number, surface_info: "void*" = Pointer,
        plane: "cl_uint" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_khr_dx9_media_sharing];
    clEnqueueAcquireDX9MediaSurfacesKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_dx9_media_sharing];
    clEnqueueReleaseDX9MediaSurfacesKHR(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_khr_dx9_media_sharing];
    clGetDeviceIDsFromDX9INTEL(
        platform: "cl_platform_id" = Handle(Platform),
        dx9_device_source: "cl_dx9_device_source_intel" = Number, dx9_object: "void*" = Pointer,
        dx9_device_set: "cl_dx9_device_set_intel" = Number, num_entries: "cl_uint" = Number,
        devices: "cl_device_id*" = NewHandles(Device, 4), num_devices: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_intel_dx9_media_sharing];
    clCreateFromDX9MediaSurfaceINTEL(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        resource: "IDirect3DSurface9*" = Pointer, sharedHandle: "HANDLE" = Number,
        plane: "UINT" = Number, errcode_ret: "cl_int*" = ErrorCode,
    ) -> "cl_mem" = Handle(Image) [cl_intel_dx9_media_sharing];
    clEnqueueAcquireDX9ObjectsINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "const cl_mem*" = Handles(Memory, 1),
        num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_dx9_media_sharing];
    clEnqueueReleaseDX9ObjectsINTEL(
        command_queue: "cl_command_queue" = Handle(Queue), num_objects: "cl_uint" = Number,
        mem_objects: "cl_mem*" = Handles(Memory, 1), num_events_in_wait_list: "cl_uint" = Number,
        event_wait_list: "const cl_event*" = Handles(Event, 3), event: "cl_event*" = NewEvent,
    ) -> "cl_int" = Status [cl_intel_dx9_media_sharing];
    clLogMessagesToSystemLogAPPLE(
        errstr: "const char*" = Text, private_info: "const void*" = Pointer, cb: "size_t" = Number,
        user_data: "void*" = Pointer,
    ) -> "void" = Nothing [cl_APPLE_ContextLoggingFunctions];
    clLogMessagesToStdoutAPPLE(
        errstr: "const char*" = Text, private_info: "const void*" = Pointer, cb: "size_t" = Number,
        user_data: "void*" = Pointer,
    ) -> "void" = Nothing [cl_APPLE_ContextLoggingFunctions];
    clLogMessagesToStderrAPPLE(
        errstr: "const char*" = Text, private_info: "const void*" = Pointer, cb: "size_t" = Number,
        user_data: "void*" = Pointer,
    ) -> "void" = Nothing [cl_APPLE_ContextLoggingFunctions];
    clIcdGetPlatformIDsKHR(
        num_entries: "cl_uint" = Number, platforms: "cl_platform_id*" = NewHandles(Platform, 0),
        num_platforms: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_khr_icd];
    clIcdGetFunctionAddressForPlatformKHR(
        platform: "cl_platform_id" = Handle(Platform), func_name: "const char*" = Text,
    ) -> "void*" = Address [cl_khr_icd];
    clIcdSetPlatformDispatchDataKHR(
        platform: "cl_platform_id" = Handle(Platform), dispatch_data: "void*" = Pointer,
    ) -> "cl_int" = Status [cl_khr_icd];
    clGetLayerInfo(
        param_name: "cl_layer_info" = Number, param_value_size: "size_t" = Number,
        param_value: "void*" = Answer, param_value_size_ret: "size_t*" = SizeOut,
    ) -> "cl_int" = Status [cl_loader_layers];
    clInitLayer(
        num_entries: "cl_uint" = Number, target_dispatch: "const cl_icd_dispatch*" = Pointer,
        num_entries_ret: "cl_uint*" = CountOut,
        layer_dispatch_ret: "const cl_icd_dispatch**" = Pointer,
    ) -> "cl_int" = Status [cl_loader_layers];
    clInitLayerWithProperties(
        num_entries: "cl_uint" = Number, target_dispatch: "const cl_icd_dispatch*" = Pointer,
        num_entries_ret: "cl_uint*" = CountOut,
        layer_dispatch_ret: "const cl_icd_dispatch**" = Pointer,
        properties: "const cl_layer_properties*" = Properties,
    ) -> "cl_int" = Status [cl_loader_layers];
    clDeinitLayer() -> "cl_int" = Status [cl_loader_layers];
    clGetSupportedDX9MediaSurfaceFormatsINTEL(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_type: "cl_mem_object_type" = Number, plane: "cl_uint" = Number,
        num_entries: "cl_uint" = Number, dx9_formats: "D3DFORMAT*" = Pointer,
        num_surface_formats: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_intel_sharing_format_query_dx9];
    clGetSupportedD3D10TextureFormatsINTEL(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_type: "cl_mem_object_type" = Number, num_entries: "cl_uint" = Number,
        d3d10_formats: "DXGI_FORMAT*" = Pointer, num_texture_formats: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_intel_sharing_format_query_d3d10];
    clGetSupportedD3D11TextureFormatsINTEL(
        context: "cl_context" = Handle(Context), flags: "cl_mem_flags" = Number,
        image_type: "cl_mem_object_type" = Number, plane: "cl_uint" = Number,
        num_entries: "cl_uint" = Number, d3d11_formats: "DXGI_FORMAT*" = Pointer,
        num_texture_formats: "cl_uint*" = CountOut,
    ) -> "cl_int" = Status [cl_intel_sharing_format_query_d3d11];
}
