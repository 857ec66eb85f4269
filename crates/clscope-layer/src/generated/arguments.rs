// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

arguments! {
    GetPlatformIDs<'a>(
        platforms: OutList<'a, Platform> [num_entries], num_platforms: Out<'a, u32>,
    ) -> ();
    GetPlatformInfo<'a>(
        platform: Platform, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetDeviceIDs<'a>(
        platform: Platform, device_type: u64, devices: OutList<'a, Device> [num_entries],
        num_devices: Out<'a, u32>,
    ) -> ();
    GetDeviceInfo<'a>(
        device: Device, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    CreateSubDevices<'a>(
        in_device: Device, properties: HostPtr<'a>, out_devices: OutList<'a, Device> [num_devices],
        num_devices_ret: Out<'a, u32>,
    ) -> ();
    RetainDevice(device: Device) -> ();
    ReleaseDevice(device: Device) -> ();
    SetDefaultDeviceCommandQueue(context: Context, device: Device, command_queue: Queue) -> ();
    GetDeviceAndHostTimer<'a>(
        device: Device, device_timestamp: HostPtr<'a>, host_timestamp: HostPtr<'a>,
    ) -> ();
    GetHostTimer<'a>(device: Device, host_timestamp: HostPtr<'a>) -> ();
    CreateContext<'a>(
        properties: Properties<'a>, devices: List<'a, Device> [num_devices], pfn_notify: Callback,
        user_data: HostPtr<'a>,
    ) -> Context;
    CreateContextFromType<'a>(
        properties: Properties<'a>, device_type: u64, pfn_notify: Callback, user_data: HostPtr<'a>,
    ) -> Context;
    RetainContext(context: Context) -> ();
    ReleaseContext(context: Context) -> ();
    GetContextInfo<'a>(
        context: Context, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    SetContextDestructorCallback<'a>(
        context: Context, pfn_notify: Callback, user_data: HostPtr<'a>,
    ) -> ();
    CreateCommandQueueWithProperties<'a>(
        context: Context, device: Device, properties: Properties<'a>,
    ) -> Queue;
    RetainCommandQueue(command_queue: Queue) -> ();
    ReleaseCommandQueue(command_queue: Queue) -> ();
    GetCommandQueueInfo<'a>(
        command_queue: Queue, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    CreateBuffer<'a>(context: Context, flags: u64, size: u64, host_ptr: HostPtr<'a>) -> Mem;
    CreateBufferWithProperties<'a>(
        context: Context, properties: Properties<'a>, flags: u64, size: u64, host_ptr: HostPtr<'a>,
    ) -> Mem;
    CreateSubBuffer<'a>(
        buffer: Mem, flags: u64, buffer_create_type: u64, buffer_create_info: In<'a, [u64; 2]>,
    ) -> Mem;
    CreateImage<'a>(
        context: Context, flags: u64, image_format: In<'a, ImageFormat>,
        image_desc: In<'a, ImageDesc>, host_ptr: HostPtr<'a>,
    ) -> Mem;
    CreateImageWithProperties<'a>(
        context: Context, properties: Properties<'a>, flags: u64, image_format: In<'a, ImageFormat>,
        image_desc: In<'a, ImageDesc>, host_ptr: HostPtr<'a>,
    ) -> Mem;
    CreatePipe<'a>(
        context: Context, flags: u64, pipe_packet_size: u64, pipe_max_packets: u64,
        properties: Properties<'a>,
    ) -> Mem;
    RetainMemObject(memobj: Mem) -> ();
    ReleaseMemObject(memobj: Mem) -> ();
    GetSupportedImageFormats<'a>(
        context: Context, flags: u64, image_type: u64,
        image_formats: OutList<'a, ImageFormat> [num_entries], num_image_formats: Out<'a, u32>,
    ) -> ();
    GetMemObjectInfo<'a>(
        memobj: Mem, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetImageInfo<'a>(
        image: Mem, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetPipeInfo<'a>(
        pipe: Mem, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    SetMemObjectDestructorCallback<'a>(
        memobj: Mem, pfn_notify: Callback, user_data: HostPtr<'a>,
    ) -> ();
    SVMAlloc(context: Context, flags: u64, size: u64, alignment: u64) -> u64;
    SVMFree<'a>(context: Context, svm_pointer: HostPtr<'a>) -> ();
    CreateSamplerWithProperties<'a>(
        context: Context, sampler_properties: Properties<'a>,
    ) -> Sampler;
    RetainSampler(sampler: Sampler) -> ();
    ReleaseSampler(sampler: Sampler) -> ();
    GetSamplerInfo<'a>(
        sampler: Sampler, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    CreateProgramWithSource<'a>(
        context: Context, strings: List<'a, HostPtr<'a>> [count], lengths: List<'a, u64> [count],
    ) -> Program;
    CreateProgramWithBinary<'a>(
        context: Context, device_list: List<'a, Device> [num_devices],
        lengths: List<'a, u64> [num_devices], binaries: List<'a, HostPtr<'a>> [num_devices],
        binary_status: OutList<'a, i32> [num_devices],
    ) -> Program;
    CreateProgramWithBuiltInKernels<'a>(
        context: Context, device_list: List<'a, Device> [num_devices], kernel_names: Text<'a>,
    ) -> Program;
    CreateProgramWithIL<'a>(context: Context, il: List<'a, u8> [length]) -> Program;
    RetainProgram(program: Program) -> ();
    ReleaseProgram(program: Program) -> ();
    BuildProgram<'a>(
        program: Program, device_list: List<'a, Device> [num_devices], options: Text<'a>,
        pfn_notify: Callback, user_data: HostPtr<'a>,
    ) -> ();
    CompileProgram<'a>(
        program: Program, device_list: List<'a, Device> [num_devices], options: Text<'a>,
        input_headers: List<'a, Program> [num_input_headers],
        header_include_names: List<'a, Text<'a>> [num_input_headers], pfn_notify: Callback,
        user_data: HostPtr<'a>,
    ) -> ();
    LinkProgram<'a>(
        context: Context, device_list: List<'a, Device> [num_devices], options: Text<'a>,
        input_programs: List<'a, Program> [num_input_programs], pfn_notify: Callback,
        user_data: HostPtr<'a>,
    ) -> Program;
    SetProgramReleaseCallback<'a>(
        program: Program, pfn_notify: Callback, user_data: HostPtr<'a>,
    ) -> ();
    SetProgramSpecializationConstant<'a>(
        program: Program, spec_id: u64, spec_value: List<'a, u8> [spec_size],
    ) -> ();
    UnloadPlatformCompiler(platform: Platform) -> ();
    GetProgramInfo<'a>(
        program: Program, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetProgramBuildInfo<'a>(
        program: Program, device: Device, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    CreateKernel<'a>(program: Program, kernel_name: Text<'a>) -> Kernel;
    CreateKernelsInProgram<'a>(
        program: Program, kernels: OutList<'a, Kernel> [num_kernels], num_kernels_ret: Out<'a, u32>,
    ) -> ();
    CloneKernel(source_kernel: Kernel) -> Kernel;
    RetainKernel(kernel: Kernel) -> ();
    ReleaseKernel(kernel: Kernel) -> ();
    SetKernelArg<'a>(kernel: Kernel, arg_index: u64, arg_value: List<'a, u8> [arg_size]) -> ();
    SetKernelArgSVMPointer<'a>(kernel: Kernel, arg_index: u64, arg_value: HostPtr<'a>) -> ();
    SetKernelExecInfo<'a>(
        kernel: Kernel, param_name: u64, param_value_size: u64, param_value: HostPtr<'a>,
    ) -> ();
    GetKernelInfo<'a>(
        kernel: Kernel, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetKernelArgInfo<'a>(
        kernel: Kernel, arg_index: u64, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetKernelWorkGroupInfo<'a>(
        kernel: Kernel, device: Device, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetKernelSubGroupInfo<'a>(
        kernel: Kernel, device: Device, param_name: u64, input_value_size: u64,
        input_value: HostPtr<'a>, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetKernelSuggestedLocalWorkSize<'a>(
        command_queue: Queue, kernel: Kernel, global_work_offset: List<'a, u64> [work_dim],
        global_work_size: List<'a, u64> [work_dim],
        suggested_local_work_size: OutList<'a, u64> [work_dim],
    ) -> ();
    WaitForEvents<'a>(event_list: List<'a, Event> [num_events]) -> ();
    GetEventInfo<'a>(
        event: Event, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    CreateUserEvent(context: Context) -> Event;
    RetainEvent(event: Event) -> ();
    ReleaseEvent(event: Event) -> ();
    SetUserEventStatus(event: Event, execution_status: i32) -> ();
    SetEventCallback<'a>(
        event: Event, command_exec_callback_type: i32, pfn_notify: Callback, user_data: HostPtr<'a>,
    ) -> ();
    GetEventProfilingInfo<'a>(
        event: Event, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    Flush(command_queue: Queue) -> ();
    Finish(command_queue: Queue) -> ();
    EnqueueReadBuffer<'a>(
        command_queue: Queue, buffer: Mem, blocking_read: u64, offset: u64, size: u64,
        ptr: HostPtr<'a>, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueReadBufferRect<'a>(
        command_queue: Queue, buffer: Mem, blocking_read: u64, buffer_origin: In<'a, [u64; 3]>,
        host_origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>, buffer_row_pitch: u64,
        buffer_slice_pitch: u64, host_row_pitch: u64, host_slice_pitch: u64, ptr: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueWriteBuffer<'a>(
        command_queue: Queue, buffer: Mem, blocking_write: u64, offset: u64, size: u64,
        ptr: HostPtr<'a>, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueWriteBufferRect<'a>(
        command_queue: Queue, buffer: Mem, blocking_write: u64, buffer_origin: In<'a, [u64; 3]>,
        host_origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>, buffer_row_pitch: u64,
        buffer_slice_pitch: u64, host_row_pitch: u64, host_slice_pitch: u64, ptr: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueFillBuffer<'a>(
        command_queue: Queue, buffer: Mem, pattern: List<'a, u8> [pattern_size], offset: u64,
        size: u64, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueCopyBuffer<'a>(
        command_queue: Queue, src_buffer: Mem, dst_buffer: Mem, src_offset: u64, dst_offset: u64,
        size: u64, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueCopyBufferRect<'a>(
        command_queue: Queue, src_buffer: Mem, dst_buffer: Mem, src_origin: In<'a, [u64; 3]>,
        dst_origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>, src_row_pitch: u64,
        src_slice_pitch: u64, dst_row_pitch: u64, dst_slice_pitch: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueReadImage<'a>(
        command_queue: Queue, image: Mem, blocking_read: u64, origin: In<'a, [u64; 3]>,
        region: In<'a, [u64; 3]>, row_pitch: u64, slice_pitch: u64, ptr: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueWriteImage<'a>(
        command_queue: Queue, image: Mem, blocking_write: u64, origin: In<'a, [u64; 3]>,
        region: In<'a, [u64; 3]>, input_row_pitch: u64, input_slice_pitch: u64, ptr: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueFillImage<'a>(
        command_queue: Queue, image: Mem, fill_color: HostPtr<'a>, origin: In<'a, [u64; 3]>,
        region: In<'a, [u64; 3]>, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueCopyImage<'a>(
        command_queue: Queue, src_image: Mem, dst_image: Mem, src_origin: In<'a, [u64; 3]>,
        dst_origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueCopyImageToBuffer<'a>(
        command_queue: Queue, src_image: Mem, dst_buffer: Mem, src_origin: In<'a, [u64; 3]>,
        region: In<'a, [u64; 3]>, dst_offset: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueCopyBufferToImage<'a>(
        command_queue: Queue, src_buffer: Mem, dst_image: Mem, src_offset: u64,
        dst_origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueMapBuffer<'a>(
        command_queue: Queue, buffer: Mem, blocking_map: u64, map_flags: u64, offset: u64,
        size: u64, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> u64;
    EnqueueMapImage<'a>(
        command_queue: Queue, image: Mem, blocking_map: u64, map_flags: u64,
        origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>, image_row_pitch: Out<'a, u64>,
        image_slice_pitch: Out<'a, u64>, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> u64;
    EnqueueUnmapMemObject<'a>(
        command_queue: Queue, memobj: Mem, mapped_ptr: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueMigrateMemObjects<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_mem_objects], flags: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueNDRangeKernel<'a>(
        command_queue: Queue, kernel: Kernel, global_work_offset: List<'a, u64> [work_dim],
        global_work_size: List<'a, u64> [work_dim], local_work_size: List<'a, u64> [work_dim],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueNativeKernel<'a>(
        command_queue: Queue, user_func: Callback, args: List<'a, u8> [cb_args],
        mem_list: List<'a, Mem> [num_mem_objects],
        args_mem_loc: List<'a, HostPtr<'a>> [num_mem_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueMarkerWithWaitList<'a>(
        command_queue: Queue, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueBarrierWithWaitList<'a>(
        command_queue: Queue, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMFree<'a>(
        command_queue: Queue, svm_pointers: List<'a, HostPtr<'a>> [num_svm_pointers],
        pfn_free_func: Callback, user_data: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMMemcpy<'a>(
        command_queue: Queue, blocking_copy: u64, dst_ptr: HostPtr<'a>, src_ptr: HostPtr<'a>,
        size: u64, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMMemFill<'a>(
        command_queue: Queue, svm_ptr: HostPtr<'a>, pattern: List<'a, u8> [pattern_size], size: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMMap<'a>(
        command_queue: Queue, blocking_map: u64, flags: u64, svm_ptr: HostPtr<'a>, size: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMUnmap<'a>(
        command_queue: Queue, svm_ptr: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMMigrateMem<'a>(
        command_queue: Queue, svm_pointers: List<'a, HostPtr<'a>> [num_svm_pointers],
        sizes: List<'a, u64> [num_svm_pointers], flags: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    GetExtensionFunctionAddressForPlatform<'a>(platform: Platform, func_name: Text<'a>) -> u64;
    SetCommandQueueProperty<'a>(
        command_queue: Queue, properties: u64, enable: u64, old_properties: Out<'a, u64>,
    ) -> ();
    CreateImage2D<'a>(
        context: Context, flags: u64, image_format: In<'a, ImageFormat>, image_width: u64,
        image_height: u64, image_row_pitch: u64, host_ptr: HostPtr<'a>,
    ) -> Mem;
    CreateImage3D<'a>(
        context: Context, flags: u64, image_format: In<'a, ImageFormat>, image_width: u64,
        image_height: u64, image_depth: u64, image_row_pitch: u64, image_slice_pitch: u64,
        host_ptr: HostPtr<'a>,
    ) -> Mem;
    EnqueueMarker<'a>(command_queue: Queue, event: Out<'a, Event>) -> ();
    EnqueueWaitForEvents<'a>(command_queue: Queue, event_list: List<'a, Event> [num_events]) -> ();
    EnqueueBarrier(command_queue: Queue) -> ();
    UnloadCompiler() -> ();
    GetExtensionFunctionAddress<'a>(func_name: Text<'a>) -> u64;
    CreateCommandQueue(context: Context, device: Device, properties: u64) -> Queue;
    CreateSampler(
        context: Context, normalized_coords: u64, addressing_mode: u64, filter_mode: u64,
    ) -> Sampler;
    EnqueueTask<'a>(
        command_queue: Queue, kernel: Kernel,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    CreateEventFromEGLSyncKHR(context: Context, sync: u64, display: u64) -> Event;
    CreateFromEGLImageKHR<'a>(
        context: Context, egldisplay: u64, eglimage: u64, flags: u64, properties: Properties<'a>,
    ) -> Mem;
    EnqueueAcquireEGLObjectsKHR<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueReleaseEGLObjectsKHR<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    CreateProgramWithILKHR<'a>(context: Context, il: List<'a, u8> [length]) -> Program;
    TerminateContextKHR(context: Context) -> ();
    CreateCommandQueueWithPropertiesKHR<'a>(
        context: Context, device: Device, properties: Properties<'a>,
    ) -> Queue;
    ReleaseDeviceEXT(device: Device) -> ();
    RetainDeviceEXT(device: Device) -> ();
    CreateSubDevicesEXT<'a>(
        in_device: Device, properties: HostPtr<'a>, out_devices: OutList<'a, Device> [num_entries],
        num_devices: Out<'a, u32>,
    ) -> ();
    EnqueueMigrateMemObjectEXT<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_mem_objects], flags: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    GetDeviceImageInfoQCOM<'a>(
        device: Device, image_width: u64, image_height: u64, image_format: In<'a, ImageFormat>,
        param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    EnqueueAcquireGrallocObjectsIMG<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueGenerateMipmapIMG<'a>(
        command_queue: Queue, src_image: Mem, dst_image: Mem, mipmap_filter_mode: u64,
        array_region: HostPtr<'a>, mip_region: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueReleaseGrallocObjectsIMG<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    GetKernelSubGroupInfoKHR<'a>(
        in_kernel: Kernel, in_device: Device, param_name: u64, input_value_size: u64,
        input_value: HostPtr<'a>, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetKernelSuggestedLocalWorkSizeKHR<'a>(
        command_queue: Queue, kernel: Kernel, global_work_offset: List<'a, u64> [work_dim],
        global_work_size: List<'a, u64> [work_dim],
        suggested_local_work_size: OutList<'a, u64> [work_dim],
    ) -> ();
    CreateSemaphoreWithPropertiesKHR<'a>(
        context: Context, sema_props: Properties<'a>,
    ) -> Semaphore;
    EnqueueWaitSemaphoresKHR<'a>(
        command_queue: Queue, sema_objects: List<'a, Semaphore> [num_sema_objects],
        sema_payload_list: HostPtr<'a>, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueSignalSemaphoresKHR<'a>(
        command_queue: Queue, sema_objects: List<'a, Semaphore> [num_sema_objects],
        sema_payload_list: HostPtr<'a>, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    GetSemaphoreInfoKHR<'a>(
        sema_object: Semaphore, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    ReleaseSemaphoreKHR(sema_object: Semaphore) -> ();
    RetainSemaphoreKHR(sema_object: Semaphore) -> ();
    GetSemaphoreHandleForTypeKHR<'a>(
        sema_object: Semaphore, device: Device, handle_type: u64, handle_size: u64,
        handle_ptr: HostPtr<'a>, handle_size_ret: Out<'a, u64>,
    ) -> ();
    ReImportSemaphoreSyncFdKHR<'a>(
        sema_object: Semaphore, reimport_props: HostPtr<'a>, fd: i32,
    ) -> ();
    EnqueueAcquireExternalMemObjectsKHR<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_mem_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueReleaseExternalMemObjectsKHR<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_mem_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    ImportMemoryARM<'a>(
        context: Context, flags: u64, properties: Properties<'a>, memory: HostPtr<'a>, size: u64,
    ) -> Mem;
    SVMAllocARM(context: Context, flags: u64, size: u64, alignment: u64) -> u64;
    SVMFreeARM<'a>(context: Context, svm_pointer: HostPtr<'a>) -> ();
    EnqueueSVMFreeARM<'a>(
        command_queue: Queue, svm_pointers: List<'a, HostPtr<'a>> [num_svm_pointers],
        pfn_free_func: Callback, user_data: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMMemcpyARM<'a>(
        command_queue: Queue, blocking_copy: u64, dst_ptr: HostPtr<'a>, src_ptr: HostPtr<'a>,
        size: u64, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMMemFillARM<'a>(
        command_queue: Queue, svm_ptr: HostPtr<'a>, pattern: List<'a, u8> [pattern_size], size: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMMapARM<'a>(
        command_queue: Queue, blocking_map: u64, flags: u64, svm_ptr: HostPtr<'a>, size: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueSVMUnmapARM<'a>(
        command_queue: Queue, svm_ptr: HostPtr<'a>,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    SetKernelArgSVMPointerARM<'a>(kernel: Kernel, arg_index: u64, arg_value: HostPtr<'a>) -> ();
    SetKernelExecInfoARM<'a>(
        kernel: Kernel, param_name: u64, param_value_size: u64, param_value: HostPtr<'a>,
    ) -> ();
    CreateAcceleratorINTEL<'a>(
        context: Context, accelerator_type: u64, descriptor_size: u64, descriptor: HostPtr<'a>,
    ) -> Accelerator;
    GetAcceleratorInfoINTEL<'a>(
        accelerator: Accelerator, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    RetainAcceleratorINTEL(accelerator: Accelerator) -> ();
    ReleaseAcceleratorINTEL(accelerator: Accelerator) -> ();
    CreateEventFromGLsyncKHR(context: Context, sync: u64) -> Event;
    GetGLContextInfoKHR<'a>(
        properties: Properties<'a>, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    CreateFromGLBuffer(context: Context, flags: u64, bufobj: u64) -> Mem;
    CreateFromGLTexture(
        context: Context, flags: u64, target: u64, miplevel: u64, texture: u64,
    ) -> Mem;
    CreateFromGLRenderbuffer(context: Context, flags: u64, renderbuffer: u64) -> Mem;
    GetGLObjectInfo<'a>(
        memobj: Mem, gl_object_type: HostPtr<'a>, gl_object_name: HostPtr<'a>,
    ) -> ();
    GetGLTextureInfo<'a>(
        memobj: Mem, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    EnqueueAcquireGLObjects<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueReleaseGLObjects<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    CreateFromGLTexture2D(
        context: Context, flags: u64, target: u64, miplevel: u64, texture: u64,
    ) -> Mem;
    CreateFromGLTexture3D(
        context: Context, flags: u64, target: u64, miplevel: u64, texture: u64,
    ) -> Mem;
    GetDeviceIDsFromVA_APIMediaAdapterINTEL<'a>(
        platform: Platform, media_adapter_type: u64, media_adapter: HostPtr<'a>,
        media_adapter_set: u64, devices: OutList<'a, Device> [num_entries],
        num_devices: Out<'a, u32>,
    ) -> ();
    CreateFromVA_APIMediaSurfaceINTEL<'a>(
        context: Context, flags: u64, surface: HostPtr<'a>, plane: u64,
    ) -> Mem;
    EnqueueAcquireVA_APIMediaSurfacesINTEL<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueReleaseVA_APIMediaSurfacesINTEL<'a>(
        command_queue: Queue, mem_objects: List<'a, Mem> [num_objects],
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    HostMemAllocINTEL<'a>(
        context: Context, properties: Properties<'a>, size: u64, alignment: u64,
    ) -> u64;
    DeviceMemAllocINTEL<'a>(
        context: Context, device: Device, properties: Properties<'a>, size: u64, alignment: u64,
    ) -> u64;
    SharedMemAllocINTEL<'a>(
        context: Context, device: Device, properties: Properties<'a>, size: u64, alignment: u64,
    ) -> u64;
    MemFreeINTEL<'a>(context: Context, ptr: HostPtr<'a>) -> ();
    MemBlockingFreeINTEL<'a>(context: Context, ptr: HostPtr<'a>) -> ();
    GetMemAllocInfoINTEL<'a>(
        context: Context, ptr: HostPtr<'a>, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    SetKernelArgMemPointerINTEL<'a>(kernel: Kernel, arg_index: u64, arg_value: HostPtr<'a>) -> ();
    EnqueueMemsetINTEL<'a>(
        command_queue: Queue, dst_ptr: HostPtr<'a>, value: i32, size: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueMemFillINTEL<'a>(
        command_queue: Queue, dst_ptr: HostPtr<'a>, pattern: List<'a, u8> [pattern_size], size: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueMemcpyINTEL<'a>(
        command_queue: Queue, blocking: u64, dst_ptr: HostPtr<'a>, src_ptr: HostPtr<'a>, size: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueMigrateMemINTEL<'a>(
        command_queue: Queue, ptr: HostPtr<'a>, size: u64, flags: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    EnqueueMemAdviseINTEL<'a>(
        command_queue: Queue, ptr: HostPtr<'a>, size: u64, advice: u64,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    CreateBufferWithPropertiesINTEL<'a>(
        context: Context, properties: Properties<'a>, flags: u64, size: u64, host_ptr: HostPtr<'a>,
    ) -> Mem;
    CreateCommandBufferKHR<'a>(
        queues: List<'a, Queue> [num_queues], properties: Properties<'a>,
    ) -> CommandBuffer;
    FinalizeCommandBufferKHR(command_buffer: CommandBuffer) -> ();
    RetainCommandBufferKHR(command_buffer: CommandBuffer) -> ();
    ReleaseCommandBufferKHR(command_buffer: CommandBuffer) -> ();
    EnqueueCommandBufferKHR<'a>(
        queues: List<'a, Queue> [num_queues], command_buffer: CommandBuffer,
        event_wait_list: List<'a, Event> [num_events_in_wait_list], event: Out<'a, Event>,
    ) -> ();
    CommandBarrierWithWaitListKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandCopyBufferKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        src_buffer: Mem, dst_buffer: Mem, src_offset: u64, dst_offset: u64, size: u64,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandCopyBufferRectKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        src_buffer: Mem, dst_buffer: Mem, src_origin: In<'a, [u64; 3]>,
        dst_origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>, src_row_pitch: u64,
        src_slice_pitch: u64, dst_row_pitch: u64, dst_slice_pitch: u64,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandCopyBufferToImageKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        src_buffer: Mem, dst_image: Mem, src_offset: u64, dst_origin: In<'a, [u64; 3]>,
        region: In<'a, [u64; 3]>,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandCopyImageKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        src_image: Mem, dst_image: Mem, src_origin: In<'a, [u64; 3]>, dst_origin: In<'a, [u64; 3]>,
        region: In<'a, [u64; 3]>,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandCopyImageToBufferKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        src_image: Mem, dst_buffer: Mem, src_origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>,
        dst_offset: u64, sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandFillBufferKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        buffer: Mem, pattern: List<'a, u8> [pattern_size], offset: u64, size: u64,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandFillImageKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>, image: Mem,
        fill_color: HostPtr<'a>, origin: In<'a, [u64; 3]>, region: In<'a, [u64; 3]>,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandNDRangeKernelKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        kernel: Kernel, global_work_offset: List<'a, u64> [work_dim],
        global_work_size: List<'a, u64> [work_dim], local_work_size: List<'a, u64> [work_dim],
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandSVMMemcpyKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        dst_ptr: HostPtr<'a>, src_ptr: HostPtr<'a>, size: u64,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    CommandSVMMemFillKHR<'a>(
        command_buffer: CommandBuffer, command_queue: Queue, properties: Properties<'a>,
        svm_ptr: HostPtr<'a>, pattern: List<'a, u8> [pattern_size], size: u64,
        sync_point_wait_list: List<'a, u32> [num_sync_points_in_wait_list],
        sync_point: Out<'a, u32>, mutable_handle: HostPtr<'a>,
    ) -> ();
    GetCommandBufferInfoKHR<'a>(
        command_buffer: CommandBuffer, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    UpdateMutableCommandsKHR<'a>(
        command_buffer: CommandBuffer, num_configs: u64, config_types: HostPtr<'a>,
        configs: HostPtr<'a>,
    ) -> ();
    GetMutableCommandInfoKHR<'a>(
        command: u64, param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    RemapCommandBufferKHR<'a>(
        command_buffer: CommandBuffer, automatic: u64, queues: List<'a, Queue> [num_queues],
        num_handles: u64, handles: HostPtr<'a>, handles_ret: HostPtr<'a>,
    ) -> CommandBuffer;
    SetContentSizeBufferPoCL(buffer: Mem, content_size_buffer: Mem) -> ();
    SVMAllocWithPropertiesKHR<'a>(
        context: Context, properties: Properties<'a>, svm_type_index: u64, size: u64,
    ) -> u64;
    SVMFreeWithPropertiesKHR<'a>(
        context: Context, properties: Properties<'a>, flags: u64, ptr: HostPtr<'a>,
    ) -> ();
    GetSVMPointerInfoKHR<'a>(
        context: Context, device: Device, ptr: HostPtr<'a>, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetSVMSuggestedTypeIndexKHR<'a>(
        context: Context, required_capabilities: u64, desired_capabilities: u64,
        properties: Properties<'a>, size: u64, suggested_svm_type_index: Out<'a, u32>,
    ) -> ();
    SetMemObjectDestructorAPPLE<'a>(
        memobj: Mem, pfn_notify: Callback, user_data: HostPtr<'a>,
    ) -> ();
    SetKernelArgDevicePointerEXT(kernel: Kernel, arg_index: u64, arg_value: u64) -> ();
    GetICDLoaderInfoOCLICD<'a>(
        param_name: u64, param_value: OutList<'a, u8> [param_value_size],
        param_value_size_ret: Out<'a, u64>,
    ) -> ();
    GetSupportedGLTextureFormatsINTEL<'a>(
        context: Context, flags: u64, image_type: u64, num_entries: u64, gl_formats: HostPtr<'a>,
        num_texture_formats: Out<'a, u32>,
    ) -> ();
    GetSupportedVA_APIMediaSurfaceFormatsINTEL<'a>(
        context: Context, flags: u64, image_type: u64, plane: u64, num_entries: u64,
        va_api_formats: HostPtr<'a>, num_surface_formats: Out<'a, u32>,
    ) -> ();
    EnqueueReadHostPipeINTEL<'a>(
        command_queue: Queue, program: Program, pipe_symbol: Text<'a>, blocking_read: u64,
        ptr: HostPtr<'a>, size: u64, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    EnqueueWriteHostPipeINTEL<'a>(
        command_queue: Queue, program: Program, pipe_symbol: Text<'a>, blocking_write: u64,
        ptr: HostPtr<'a>, size: u64, event_wait_list: List<'a, Event> [num_events_in_wait_list],
        event: Out<'a, Event>,
    ) -> ();
    GetImageRequirementsInfoEXT<'a>(
        context: Context, properties: Properties<'a>, flags: u64, image_format: In<'a, ImageFormat>,
        image_desc: In<'a, ImageDesc>, param_name: u64,
        param_value: OutList<'a, u8> [param_value_size], param_value_size_ret: Out<'a, u64>,
    ) -> ();
    CancelCommandsIMG<'a>(event_list: List<'a, Event> [num_events_in_list]) -> ();
    SetPerfHintQCOM(context: Context, perf_hint: u64) -> ();
}
