// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

entry_points! {
    fn clCreateFromGLBuffer(
        context: Handle, flags: u64, bufobj: u32, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateFromGLTexture(
        context: Handle, flags: u64, target: u32, miplevel: i32, texture: u32,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateFromGLRenderbuffer(
        context: Handle, flags: u64, renderbuffer: u32, errcode_ret: *mut i32,
    ) -> Handle;
    fn clGetGLObjectInfo(
        memobj: Handle, gl_object_type: *mut u32, gl_object_name: *mut u32,
    ) -> i32;
    fn clGetGLTextureInfo(
        memobj: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clEnqueueAcquireGLObjects(
        command_queue: Handle, num_objects: u32, mem_objects: *const Handle,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueReleaseGLObjects(
        command_queue: Handle, num_objects: u32, mem_objects: *const Handle,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clCreateFromGLTexture2D(
        context: Handle, flags: u64, target: u32, miplevel: i32, texture: u32,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateFromGLTexture3D(
        context: Handle, flags: u64, target: u32, miplevel: i32, texture: u32,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clGetPlatformIDs(num_entries: u32, platforms: *mut Handle, num_platforms: *mut u32) -> i32;
    fn clGetPlatformInfo(
        platform: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetDeviceIDs(
        platform: Handle, device_type: u64, num_entries: u32, devices: *mut Handle,
        num_devices: *mut u32,
    ) -> i32;
    fn clGetDeviceInfo(
        device: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clCreateSubDevices(
        in_device: Handle, properties: *const isize, num_devices: u32, out_devices: *mut Handle,
        num_devices_ret: *mut u32,
    ) -> i32;
    fn clRetainDevice(device: Handle) -> i32;
    fn clReleaseDevice(device: Handle) -> i32;
    fn clSetDefaultDeviceCommandQueue(
        context: Handle, device: Handle, command_queue: Handle,
    ) -> i32;
    fn clGetDeviceAndHostTimer(
        device: Handle, device_timestamp: *mut u64, host_timestamp: *mut u64,
    ) -> i32;
    fn clGetHostTimer(device: Handle, host_timestamp: *mut u64) -> i32;
    fn clCreateContext(
        properties: *const isize, num_devices: u32, devices: *const Handle,
        pfn_notify: Option<unsafe extern "system" fn(*const c_char, *const c_void, usize, *mut c_void)>,
        user_data: *mut c_void, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateContextFromType(
        properties: *const isize, device_type: u64,
        pfn_notify: Option<unsafe extern "system" fn(*const c_char, *const c_void, usize, *mut c_void)>,
        user_data: *mut c_void, errcode_ret: *mut i32,
    ) -> Handle;
    fn clRetainContext(context: Handle) -> i32;
    fn clReleaseContext(context: Handle) -> i32;
    fn clGetContextInfo(
        context: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clSetContextDestructorCallback(
        context: Handle, pfn_notify: Option<unsafe extern "system" fn(Handle, *mut c_void)>,
        user_data: *mut c_void,
    ) -> i32;
    fn clCreateCommandQueueWithProperties(
        context: Handle, device: Handle, properties: *const u64, errcode_ret: *mut i32,
    ) -> Handle;
    fn clRetainCommandQueue(command_queue: Handle) -> i32;
    fn clReleaseCommandQueue(command_queue: Handle) -> i32;
    fn clGetCommandQueueInfo(
        command_queue: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clCreateBuffer(
        context: Handle, flags: u64, size: usize, host_ptr: *mut c_void, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateBufferWithProperties(
        context: Handle, properties: *const u64, flags: u64, size: usize, host_ptr: *mut c_void,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateSubBuffer(
        buffer: Handle, flags: u64, buffer_create_type: u32, buffer_create_info: *const c_void,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateImage(
        context: Handle, flags: u64, image_format: *const c_void, image_desc: *const c_void,
        host_ptr: *mut c_void, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateImageWithProperties(
        context: Handle, properties: *const u64, flags: u64, image_format: *const c_void,
        image_desc: *const c_void, host_ptr: *mut c_void, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreatePipe(
        context: Handle, flags: u64, pipe_packet_size: u32, pipe_max_packets: u32,
        properties: *const isize, errcode_ret: *mut i32,
    ) -> Handle;
    fn clRetainMemObject(memobj: Handle) -> i32;
    fn clReleaseMemObject(memobj: Handle) -> i32;
    fn clGetSupportedImageFormats(
        context: Handle, flags: u64, image_type: u32, num_entries: u32, image_formats: *mut c_void,
        num_image_formats: *mut u32,
    ) -> i32;
    fn clGetMemObjectInfo(
        memobj: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetImageInfo(
        image: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetPipeInfo(
        pipe: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clSetMemObjectDestructorCallback(
        memobj: Handle, pfn_notify: Option<unsafe extern "system" fn(Handle, *mut c_void)>,
        user_data: *mut c_void,
    ) -> i32;
    fn clSVMAlloc(context: Handle, flags: u64, size: usize, alignment: u32) -> *mut c_void;
    fn clSVMFree(context: Handle, svm_pointer: *mut c_void) -> ();
    fn clCreateSamplerWithProperties(
        context: Handle, sampler_properties: *const u64, errcode_ret: *mut i32,
    ) -> Handle;
    fn clRetainSampler(sampler: Handle) -> i32;
    fn clReleaseSampler(sampler: Handle) -> i32;
    fn clGetSamplerInfo(
        sampler: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clCreateProgramWithSource(
        context: Handle, count: u32, strings: *mut *const c_char, lengths: *const usize,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateProgramWithBinary(
        context: Handle, num_devices: u32, device_list: *const Handle, lengths: *const usize,
        binaries: *mut *const u8, binary_status: *mut i32, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateProgramWithBuiltInKernels(
        context: Handle, num_devices: u32, device_list: *const Handle, kernel_names: *const c_char,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateProgramWithIL(
        context: Handle, il: *const c_void, length: usize, errcode_ret: *mut i32,
    ) -> Handle;
    fn clRetainProgram(program: Handle) -> i32;
    fn clReleaseProgram(program: Handle) -> i32;
    fn clBuildProgram(
        program: Handle, num_devices: u32, device_list: *const Handle, options: *const c_char,
        pfn_notify: Option<unsafe extern "system" fn(Handle, *mut c_void)>, user_data: *mut c_void,
    ) -> i32;
    fn clCompileProgram(
        program: Handle, num_devices: u32, device_list: *const Handle, options: *const c_char,
        num_input_headers: u32, input_headers: *const Handle,
        header_include_names: *mut *const c_char,
        pfn_notify: Option<unsafe extern "system" fn(Handle, *mut c_void)>, user_data: *mut c_void,
    ) -> i32;
    fn clLinkProgram(
        context: Handle, num_devices: u32, device_list: *const Handle, options: *const c_char,
        num_input_programs: u32, input_programs: *const Handle,
        pfn_notify: Option<unsafe extern "system" fn(Handle, *mut c_void)>, user_data: *mut c_void,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clSetProgramReleaseCallback(
        program: Handle, pfn_notify: Option<unsafe extern "system" fn(Handle, *mut c_void)>,
        user_data: *mut c_void,
    ) -> i32;
    fn clSetProgramSpecializationConstant(
        program: Handle, spec_id: u32, spec_size: usize, spec_value: *const c_void,
    ) -> i32;
    fn clUnloadPlatformCompiler(platform: Handle) -> i32;
    fn clGetProgramInfo(
        program: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetProgramBuildInfo(
        program: Handle, device: Handle, param_name: u32, param_value_size: usize,
        param_value: *mut c_void, param_value_size_ret: *mut usize,
    ) -> i32;
    fn clCreateKernel(
        program: Handle, kernel_name: *const c_char, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateKernelsInProgram(
        program: Handle, num_kernels: u32, kernels: *mut Handle, num_kernels_ret: *mut u32,
    ) -> i32;
    fn clCloneKernel(source_kernel: Handle, errcode_ret: *mut i32) -> Handle;
    fn clRetainKernel(kernel: Handle) -> i32;
    fn clReleaseKernel(kernel: Handle) -> i32;
    fn clSetKernelArg(
        kernel: Handle, arg_index: u32, arg_size: usize, arg_value: *const c_void,
    ) -> i32;
    fn clSetKernelArgSVMPointer(kernel: Handle, arg_index: u32, arg_value: *const c_void) -> i32;
    fn clSetKernelExecInfo(
        kernel: Handle, param_name: u32, param_value_size: usize, param_value: *const c_void,
    ) -> i32;
    fn clGetKernelInfo(
        kernel: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetKernelArgInfo(
        kernel: Handle, arg_index: u32, param_name: u32, param_value_size: usize,
        param_value: *mut c_void, param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetKernelWorkGroupInfo(
        kernel: Handle, device: Handle, param_name: u32, param_value_size: usize,
        param_value: *mut c_void, param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetKernelSubGroupInfo(
        kernel: Handle, device: Handle, param_name: u32, input_value_size: usize,
        input_value: *const c_void, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clGetKernelSuggestedLocalWorkSize(
        command_queue: Handle, kernel: Handle, work_dim: u32, global_work_offset: *const usize,
        global_work_size: *const usize, suggested_local_work_size: *mut usize,
    ) -> i32;
    fn clWaitForEvents(num_events: u32, event_list: *const Handle) -> i32;
    fn clGetEventInfo(
        event: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clCreateUserEvent(context: Handle, errcode_ret: *mut i32) -> Handle;
    fn clRetainEvent(event: Handle) -> i32;
    fn clReleaseEvent(event: Handle) -> i32;
    fn clSetUserEventStatus(event: Handle, execution_status: i32) -> i32;
    fn clSetEventCallback(
        event: Handle, command_exec_callback_type: i32,
        pfn_notify: Option<unsafe extern "system" fn(Handle, i32, *mut c_void)>,
        user_data: *mut c_void,
    ) -> i32;
    fn clGetEventProfilingInfo(
        event: Handle, param_name: u32, param_value_size: usize, param_value: *mut c_void,
        param_value_size_ret: *mut usize,
    ) -> i32;
    fn clFlush(command_queue: Handle) -> i32;
    fn clFinish(command_queue: Handle) -> i32;
    fn clEnqueueReadBuffer(
        command_queue: Handle, buffer: Handle, blocking_read: u32, offset: usize, size: usize,
        ptr: *mut c_void, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueReadBufferRect(
        command_queue: Handle, buffer: Handle, blocking_read: u32, buffer_origin: *const usize,
        host_origin: *const usize, region: *const usize, buffer_row_pitch: usize,
        buffer_slice_pitch: usize, host_row_pitch: usize, host_slice_pitch: usize, ptr: *mut c_void,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueWriteBuffer(
        command_queue: Handle, buffer: Handle, blocking_write: u32, offset: usize, size: usize,
        ptr: *const c_void, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueWriteBufferRect(
        command_queue: Handle, buffer: Handle, blocking_write: u32, buffer_origin: *const usize,
        host_origin: *const usize, region: *const usize, buffer_row_pitch: usize,
        buffer_slice_pitch: usize, host_row_pitch: usize, host_slice_pitch: usize,
        ptr: *const c_void, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueFillBuffer(
        command_queue: Handle, buffer: Handle, pattern: *const c_void, pattern_size: usize,
        offset: usize, size: usize, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueCopyBuffer(
        command_queue: Handle, src_buffer: Handle, dst_buffer: Handle, src_offset: usize,
        dst_offset: usize, size: usize, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueCopyBufferRect(
        command_queue: Handle, src_buffer: Handle, dst_buffer: Handle, src_origin: *const usize,
        dst_origin: *const usize, region: *const usize, src_row_pitch: usize,
        src_slice_pitch: usize, dst_row_pitch: usize, dst_slice_pitch: usize,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueReadImage(
        command_queue: Handle, image: Handle, blocking_read: u32, origin: *const usize,
        region: *const usize, row_pitch: usize, slice_pitch: usize, ptr: *mut c_void,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueWriteImage(
        command_queue: Handle, image: Handle, blocking_write: u32, origin: *const usize,
        region: *const usize, input_row_pitch: usize, input_slice_pitch: usize, ptr: *const c_void,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueFillImage(
        command_queue: Handle, image: Handle, fill_color: *const c_void, origin: *const usize,
        region: *const usize, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueCopyImage(
        command_queue: Handle, src_image: Handle, dst_image: Handle, src_origin: *const usize,
        dst_origin: *const usize, region: *const usize, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueCopyImageToBuffer(
        command_queue: Handle, src_image: Handle, dst_buffer: Handle, src_origin: *const usize,
        region: *const usize, dst_offset: usize, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueCopyBufferToImage(
        command_queue: Handle, src_buffer: Handle, dst_image: Handle, src_offset: usize,
        dst_origin: *const usize, region: *const usize, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueMapBuffer(
        command_queue: Handle, buffer: Handle, blocking_map: u32, map_flags: u64, offset: usize,
        size: usize, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle, errcode_ret: *mut i32,
    ) -> *mut c_void;
    fn clEnqueueMapImage(
        command_queue: Handle, image: Handle, blocking_map: u32, map_flags: u64,
        origin: *const usize, region: *const usize, image_row_pitch: *mut usize,
        image_slice_pitch: *mut usize, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle, errcode_ret: *mut i32,
    ) -> *mut c_void;
    fn clEnqueueUnmapMemObject(
        command_queue: Handle, memobj: Handle, mapped_ptr: *mut c_void,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueMigrateMemObjects(
        command_queue: Handle, num_mem_objects: u32, mem_objects: *const Handle, flags: u64,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueNDRangeKernel(
        command_queue: Handle, kernel: Handle, work_dim: u32, global_work_offset: *const usize,
        global_work_size: *const usize, local_work_size: *const usize, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueNativeKernel(
        command_queue: Handle, user_func: Option<unsafe extern "system" fn(*mut c_void)>,
        args: *mut c_void, cb_args: usize, num_mem_objects: u32, mem_list: *const Handle,
        args_mem_loc: *mut *const c_void, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueMarkerWithWaitList(
        command_queue: Handle, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueBarrierWithWaitList(
        command_queue: Handle, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueSVMFree(
        command_queue: Handle, num_svm_pointers: u32, svm_pointers: *mut *mut c_void,
        pfn_free_func: Option<unsafe extern "system" fn(Handle, u32, *mut *mut c_void, *mut c_void)>,
        user_data: *mut c_void, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueSVMMemcpy(
        command_queue: Handle, blocking_copy: u32, dst_ptr: *mut c_void, src_ptr: *const c_void,
        size: usize, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueSVMMemFill(
        command_queue: Handle, svm_ptr: *mut c_void, pattern: *const c_void, pattern_size: usize,
        size: usize, num_events_in_wait_list: u32, event_wait_list: *const Handle,
        event: *mut Handle,
    ) -> i32;
    fn clEnqueueSVMMap(
        command_queue: Handle, blocking_map: u32, flags: u64, svm_ptr: *mut c_void, size: usize,
        num_events_in_wait_list: u32, event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueSVMUnmap(
        command_queue: Handle, svm_ptr: *mut c_void, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clEnqueueSVMMigrateMem(
        command_queue: Handle, num_svm_pointers: u32, svm_pointers: *mut *const c_void,
        sizes: *const usize, flags: u64, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
    fn clGetExtensionFunctionAddressForPlatform(
        platform: Handle, func_name: *const c_char,
    ) -> *mut c_void;
    fn clSetCommandQueueProperty(
        command_queue: Handle, properties: u64, enable: u32, old_properties: *mut u64,
    ) -> i32;
    fn clCreateImage2D(
        context: Handle, flags: u64, image_format: *const c_void, image_width: usize,
        image_height: usize, image_row_pitch: usize, host_ptr: *mut c_void, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateImage3D(
        context: Handle, flags: u64, image_format: *const c_void, image_width: usize,
        image_height: usize, image_depth: usize, image_row_pitch: usize, image_slice_pitch: usize,
        host_ptr: *mut c_void, errcode_ret: *mut i32,
    ) -> Handle;
    fn clEnqueueMarker(command_queue: Handle, event: *mut Handle) -> i32;
    fn clEnqueueWaitForEvents(
        command_queue: Handle, num_events: u32, event_list: *const Handle,
    ) -> i32;
    fn clEnqueueBarrier(command_queue: Handle) -> i32;
    fn clUnloadCompiler() -> i32;
    fn clGetExtensionFunctionAddress(func_name: *const c_char) -> *mut c_void;
    fn clCreateCommandQueue(
        context: Handle, device: Handle, properties: u64, errcode_ret: *mut i32,
    ) -> Handle;
    fn clCreateSampler(
        context: Handle, normalized_coords: u32, addressing_mode: u32, filter_mode: u32,
        errcode_ret: *mut i32,
    ) -> Handle;
    fn clEnqueueTask(
        command_queue: Handle, kernel: Handle, num_events_in_wait_list: u32,
        event_wait_list: *const Handle, event: *mut Handle,
    ) -> i32;
}
