// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

functions! {
    GetPlatformIDs = clGetPlatformIDs(
        num_entries: u32, platforms: usize, num_platforms: usize,
    ) -> i32;
    GetPlatformInfo = clGetPlatformInfo(
        platform: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetDeviceIDs = clGetDeviceIDs(
        platform: usize, device_type: u64, num_entries: u32, devices: usize, num_devices: usize,
    ) -> i32;
    GetDeviceInfo = clGetDeviceInfo(
        device: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    CreateSubDevices = clCreateSubDevices(
        in_device: usize, properties: usize, num_devices: u32, out_devices: usize,
        num_devices_ret: usize,
    ) -> i32;
    RetainDevice = clRetainDevice(device: usize) -> i32;
    ReleaseDevice = clReleaseDevice(device: usize) -> i32;
    SetDefaultDeviceCommandQueue = clSetDefaultDeviceCommandQueue(
        context: usize, device: usize, command_queue: usize,
    ) -> i32;
    GetDeviceAndHostTimer = clGetDeviceAndHostTimer(
        device: usize, device_timestamp: usize, host_timestamp: usize,
    ) -> i32;
    GetHostTimer = clGetHostTimer(device: usize, host_timestamp: usize) -> i32;
    CreateContext = clCreateContext(
        properties: usize, num_devices: u32, devices: usize, pfn_notify: usize, user_data: usize,
        errcode_ret: usize,
    ) -> usize;
    CreateContextFromType = clCreateContextFromType(
        properties: usize, device_type: u64, pfn_notify: usize, user_data: usize,
        errcode_ret: usize,
    ) -> usize;
    RetainContext = clRetainContext(context: usize) -> i32;
    ReleaseContext = clReleaseContext(context: usize) -> i32;
    GetContextInfo = clGetContextInfo(
        context: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    SetContextDestructorCallback = clSetContextDestructorCallback(
        context: usize, pfn_notify: usize, user_data: usize,
    ) -> i32;
    CreateCommandQueueWithProperties = clCreateCommandQueueWithProperties(
        context: usize, device: usize, properties: usize, errcode_ret: usize,
    ) -> usize;
    RetainCommandQueue = clRetainCommandQueue(command_queue: usize) -> i32;
    ReleaseCommandQueue = clReleaseCommandQueue(command_queue: usize) -> i32;
    GetCommandQueueInfo = clGetCommandQueueInfo(
        command_queue: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    CreateBuffer = clCreateBuffer(
        context: usize, flags: u64, size: usize, host_ptr: usize, errcode_ret: usize,
    ) -> usize;
    CreateBufferWithProperties = clCreateBufferWithProperties(
        context: usize, properties: usize, flags: u64, size: usize, host_ptr: usize,
        errcode_ret: usize,
    ) -> usize;
    CreateSubBuffer = clCreateSubBuffer(
        buffer: usize, flags: u64, buffer_create_type: u32, buffer_create_info: usize,
        errcode_ret: usize,
    ) -> usize;
    CreateImage = clCreateImage(
        context: usize, flags: u64, image_format: usize, image_desc: usize, host_ptr: usize,
        errcode_ret: usize,
    ) -> usize;
    CreateImageWithProperties = clCreateImageWithProperties(
        context: usize, properties: usize, flags: u64, image_format: usize, image_desc: usize,
        host_ptr: usize, errcode_ret: usize,
    ) -> usize;
    CreatePipe = clCreatePipe(
        context: usize, flags: u64, pipe_packet_size: u32, pipe_max_packets: u32, properties: usize,
        errcode_ret: usize,
    ) -> usize;
    RetainMemObject = clRetainMemObject(memobj: usize) -> i32;
    ReleaseMemObject = clReleaseMemObject(memobj: usize) -> i32;
    GetSupportedImageFormats = clGetSupportedImageFormats(
        context: usize, flags: u64, image_type: u32, num_entries: u32, image_formats: usize,
        num_image_formats: usize,
    ) -> i32;
    GetMemObjectInfo = clGetMemObjectInfo(
        memobj: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetImageInfo = clGetImageInfo(
        image: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetPipeInfo = clGetPipeInfo(
        pipe: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    SetMemObjectDestructorCallback = clSetMemObjectDestructorCallback(
        memobj: usize, pfn_notify: usize, user_data: usize,
    ) -> i32;
    SVMAlloc = clSVMAlloc(context: usize, flags: u64, size: usize, alignment: u32) -> usize;
    SVMFree = clSVMFree(context: usize, svm_pointer: usize) -> ();
    CreateSamplerWithProperties = clCreateSamplerWithProperties(
        context: usize, sampler_properties: usize, errcode_ret: usize,
    ) -> usize;
    RetainSampler = clRetainSampler(sampler: usize) -> i32;
    ReleaseSampler = clReleaseSampler(sampler: usize) -> i32;
    GetSamplerInfo = clGetSamplerInfo(
        sampler: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    CreateProgramWithSource = clCreateProgramWithSource(
        context: usize, count: u32, strings: usize, lengths: usize, errcode_ret: usize,
    ) -> usize;
    CreateProgramWithBinary = clCreateProgramWithBinary(
        context: usize, num_devices: u32, device_list: usize, lengths: usize, binaries: usize,
        binary_status: usize, errcode_ret: usize,
    ) -> usize;
    CreateProgramWithBuiltInKernels = clCreateProgramWithBuiltInKernels(
        context: usize, num_devices: u32, device_list: usize, kernel_names: usize,
        errcode_ret: usize,
    ) -> usize;
    CreateProgramWithIL = clCreateProgramWithIL(
        context: usize, il: usize, length: usize, errcode_ret: usize,
    ) -> usize;
    RetainProgram = clRetainProgram(program: usize) -> i32;
    ReleaseProgram = clReleaseProgram(program: usize) -> i32;
    BuildProgram = clBuildProgram(
        program: usize, num_devices: u32, device_list: usize, options: usize, pfn_notify: usize,
        user_data: usize,
    ) -> i32;
    CompileProgram = clCompileProgram(
        program: usize, num_devices: u32, device_list: usize, options: usize,
        num_input_headers: u32, input_headers: usize, header_include_names: usize,
        pfn_notify: usize, user_data: usize,
    ) -> i32;
    LinkProgram = clLinkProgram(
        context: usize, num_devices: u32, device_list: usize, options: usize,
        num_input_programs: u32, input_programs: usize, pfn_notify: usize, user_data: usize,
        errcode_ret: usize,
    ) -> usize;
    SetProgramReleaseCallback = clSetProgramReleaseCallback(
        program: usize, pfn_notify: usize, user_data: usize,
    ) -> i32;
    SetProgramSpecializationConstant = clSetProgramSpecializationConstant(
        program: usize, spec_id: u32, spec_size: usize, spec_value: usize,
    ) -> i32;
    UnloadPlatformCompiler = clUnloadPlatformCompiler(platform: usize) -> i32;
    GetProgramInfo = clGetProgramInfo(
        program: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetProgramBuildInfo = clGetProgramBuildInfo(
        program: usize, device: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    CreateKernel = clCreateKernel(program: usize, kernel_name: usize, errcode_ret: usize) -> usize;
    CreateKernelsInProgram = clCreateKernelsInProgram(
        program: usize, num_kernels: u32, kernels: usize, num_kernels_ret: usize,
    ) -> i32;
    CloneKernel = clCloneKernel(source_kernel: usize, errcode_ret: usize) -> usize;
    RetainKernel = clRetainKernel(kernel: usize) -> i32;
    ReleaseKernel = clReleaseKernel(kernel: usize) -> i32;
    SetKernelArg = clSetKernelArg(
        kernel: usize, arg_index: u32, arg_size: usize, arg_value: usize,
    ) -> i32;
    SetKernelArgSVMPointer = clSetKernelArgSVMPointer(
        kernel: usize, arg_index: u32, arg_value: usize,
    ) -> i32;
    SetKernelExecInfo = clSetKernelExecInfo(
        kernel: usize, param_name: u32, param_value_size: usize, param_value: usize,
    ) -> i32;
    GetKernelInfo = clGetKernelInfo(
        kernel: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetKernelArgInfo = clGetKernelArgInfo(
        kernel: usize, arg_index: u32, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetKernelWorkGroupInfo = clGetKernelWorkGroupInfo(
        kernel: usize, device: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetKernelSubGroupInfo = clGetKernelSubGroupInfo(
        kernel: usize, device: usize, param_name: u32, input_value_size: usize, input_value: usize,
        param_value_size: usize, param_value: usize, param_value_size_ret: usize,
    ) -> i32;
    GetKernelSuggestedLocalWorkSize = clGetKernelSuggestedLocalWorkSize(
        command_queue: usize, kernel: usize, work_dim: u32, global_work_offset: usize,
        global_work_size: usize, suggested_local_work_size: usize,
    ) -> i32;
    WaitForEvents = clWaitForEvents(num_events: u32, event_list: usize) -> i32;
    GetEventInfo = clGetEventInfo(
        event: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    CreateUserEvent = clCreateUserEvent(context: usize, errcode_ret: usize) -> usize;
    RetainEvent = clRetainEvent(event: usize) -> i32;
    ReleaseEvent = clReleaseEvent(event: usize) -> i32;
    SetUserEventStatus = clSetUserEventStatus(event: usize, execution_status: i32) -> i32;
    SetEventCallback = clSetEventCallback(
        event: usize, command_exec_callback_type: i32, pfn_notify: usize, user_data: usize,
    ) -> i32;
    GetEventProfilingInfo = clGetEventProfilingInfo(
        event: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    Flush = clFlush(command_queue: usize) -> i32;
    Finish = clFinish(command_queue: usize) -> i32;
    EnqueueReadBuffer = clEnqueueReadBuffer(
        command_queue: usize, buffer: usize, blocking_read: u32, offset: usize, size: usize,
        ptr: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueReadBufferRect = clEnqueueReadBufferRect(
        command_queue: usize, buffer: usize, blocking_read: u32, buffer_origin: usize,
        host_origin: usize, region: usize, buffer_row_pitch: usize, buffer_slice_pitch: usize,
        host_row_pitch: usize, host_slice_pitch: usize, ptr: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueWriteBuffer = clEnqueueWriteBuffer(
        command_queue: usize, buffer: usize, blocking_write: u32, offset: usize, size: usize,
        ptr: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueWriteBufferRect = clEnqueueWriteBufferRect(
        command_queue: usize, buffer: usize, blocking_write: u32, buffer_origin: usize,
        host_origin: usize, region: usize, buffer_row_pitch: usize, buffer_slice_pitch: usize,
        host_row_pitch: usize, host_slice_pitch: usize, ptr: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueFillBuffer = clEnqueueFillBuffer(
        command_queue: usize, buffer: usize, pattern: usize, pattern_size: usize, offset: usize,
        size: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueCopyBuffer = clEnqueueCopyBuffer(
        command_queue: usize, src_buffer: usize, dst_buffer: usize, src_offset: usize,
        dst_offset: usize, size: usize, num_events_in_wait_list: u32, event_wait_list: usize,
        event: usize,
    ) -> i32;
    EnqueueCopyBufferRect = clEnqueueCopyBufferRect(
        command_queue: usize, src_buffer: usize, dst_buffer: usize, src_origin: usize,
        dst_origin: usize, region: usize, src_row_pitch: usize, src_slice_pitch: usize,
        dst_row_pitch: usize, dst_slice_pitch: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueReadImage = clEnqueueReadImage(
        command_queue: usize, image: usize, blocking_read: u32, origin: usize, region: usize,
        row_pitch: usize, slice_pitch: usize, ptr: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueWriteImage = clEnqueueWriteImage(
        command_queue: usize, image: usize, blocking_write: u32, origin: usize, region: usize,
        input_row_pitch: usize, input_slice_pitch: usize, ptr: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueFillImage = clEnqueueFillImage(
        command_queue: usize, image: usize, fill_color: usize, origin: usize, region: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueCopyImage = clEnqueueCopyImage(
        command_queue: usize, src_image: usize, dst_image: usize, src_origin: usize,
        dst_origin: usize, region: usize, num_events_in_wait_list: u32, event_wait_list: usize,
        event: usize,
    ) -> i32;
    EnqueueCopyImageToBuffer = clEnqueueCopyImageToBuffer(
        command_queue: usize, src_image: usize, dst_buffer: usize, src_origin: usize, region: usize,
        dst_offset: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueCopyBufferToImage = clEnqueueCopyBufferToImage(
        command_queue: usize, src_buffer: usize, dst_image: usize, src_offset: usize,
        dst_origin: usize, region: usize, num_events_in_wait_list: u32, event_wait_list: usize,
        event: usize,
    ) -> i32;
    EnqueueMapBuffer = clEnqueueMapBuffer(
        command_queue: usize, buffer: usize, blocking_map: u32, map_flags: u64, offset: usize,
        size: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
        errcode_ret: usize,
    ) -> usize;
    EnqueueMapImage = clEnqueueMapImage(
        command_queue: usize, image: usize, blocking_map: u32, map_flags: u64, origin: usize,
        region: usize, image_row_pitch: usize, image_slice_pitch: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize, errcode_ret: usize,
    ) -> usize;
    EnqueueUnmapMemObject = clEnqueueUnmapMemObject(
        command_queue: usize, memobj: usize, mapped_ptr: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueMigrateMemObjects = clEnqueueMigrateMemObjects(
        command_queue: usize, num_mem_objects: u32, mem_objects: usize, flags: u64,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueNDRangeKernel = clEnqueueNDRangeKernel(
        command_queue: usize, kernel: usize, work_dim: u32, global_work_offset: usize,
        global_work_size: usize, local_work_size: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueNativeKernel = clEnqueueNativeKernel(
        command_queue: usize, user_func: usize, args: usize, cb_args: usize, num_mem_objects: u32,
        mem_list: usize, args_mem_loc: usize, num_events_in_wait_list: u32, event_wait_list: usize,
        event: usize,
    ) -> i32;
    EnqueueMarkerWithWaitList = clEnqueueMarkerWithWaitList(
        command_queue: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueBarrierWithWaitList = clEnqueueBarrierWithWaitList(
        command_queue: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMFree = clEnqueueSVMFree(
        command_queue: usize, num_svm_pointers: u32, svm_pointers: usize, pfn_free_func: usize,
        user_data: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMMemcpy = clEnqueueSVMMemcpy(
        command_queue: usize, blocking_copy: u32, dst_ptr: usize, src_ptr: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMMemFill = clEnqueueSVMMemFill(
        command_queue: usize, svm_ptr: usize, pattern: usize, pattern_size: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMMap = clEnqueueSVMMap(
        command_queue: usize, blocking_map: u32, flags: u64, svm_ptr: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMUnmap = clEnqueueSVMUnmap(
        command_queue: usize, svm_ptr: usize, num_events_in_wait_list: u32, event_wait_list: usize,
        event: usize,
    ) -> i32;
    EnqueueSVMMigrateMem = clEnqueueSVMMigrateMem(
        command_queue: usize, num_svm_pointers: u32, svm_pointers: usize, sizes: usize, flags: u64,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    GetExtensionFunctionAddressForPlatform = clGetExtensionFunctionAddressForPlatform(
        platform: usize, func_name: usize,
    ) -> usize;
    SetCommandQueueProperty = clSetCommandQueueProperty(
        command_queue: usize, properties: u64, enable: u32, old_properties: usize,
    ) -> i32;
    CreateImage2D = clCreateImage2D(
        context: usize, flags: u64, image_format: usize, image_width: usize, image_height: usize,
        image_row_pitch: usize, host_ptr: usize, errcode_ret: usize,
    ) -> usize;
    CreateImage3D = clCreateImage3D(
        context: usize, flags: u64, image_format: usize, image_width: usize, image_height: usize,
        image_depth: usize, image_row_pitch: usize, image_slice_pitch: usize, host_ptr: usize,
        errcode_ret: usize,
    ) -> usize;
    EnqueueMarker = clEnqueueMarker(command_queue: usize, event: usize) -> i32;
    EnqueueWaitForEvents = clEnqueueWaitForEvents(
        command_queue: usize, num_events: u32, event_list: usize,
    ) -> i32;
    EnqueueBarrier = clEnqueueBarrier(command_queue: usize) -> i32;
    UnloadCompiler = clUnloadCompiler() -> i32;
    GetExtensionFunctionAddress = clGetExtensionFunctionAddress(func_name: usize) -> usize;
    CreateCommandQueue = clCreateCommandQueue(
        context: usize, device: usize, properties: u64, errcode_ret: usize,
    ) -> usize;
    CreateSampler = clCreateSampler(
        context: usize, normalized_coords: u32, addressing_mode: u32, filter_mode: u32,
        errcode_ret: usize,
    ) -> usize;
    EnqueueTask = clEnqueueTask(
        command_queue: usize, kernel: usize, num_events_in_wait_list: u32, event_wait_list: usize,
        event: usize,
    ) -> i32;
    CreateEventFromEGLSyncKHR = clCreateEventFromEGLSyncKHR(
        context: usize, sync: usize, display: usize, errcode_ret: usize,
    ) -> usize;
    CreateFromEGLImageKHR = clCreateFromEGLImageKHR(
        context: usize, egldisplay: usize, eglimage: usize, flags: u64, properties: usize,
        errcode_ret: usize,
    ) -> usize;
    EnqueueAcquireEGLObjectsKHR = clEnqueueAcquireEGLObjectsKHR(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueReleaseEGLObjectsKHR = clEnqueueReleaseEGLObjectsKHR(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    CreateProgramWithILKHR = clCreateProgramWithILKHR(
        context: usize, il: usize, length: usize, errcode_ret: usize,
    ) -> usize;
    TerminateContextKHR = clTerminateContextKHR(context: usize) -> i32;
    CreateCommandQueueWithPropertiesKHR = clCreateCommandQueueWithPropertiesKHR(
        context: usize, device: usize, properties: usize, errcode_ret: usize,
    ) -> usize;
    ReleaseDeviceEXT = clReleaseDeviceEXT(device: usize) -> i32;
    RetainDeviceEXT = clRetainDeviceEXT(device: usize) -> i32;
    CreateSubDevicesEXT = clCreateSubDevicesEXT(
        in_device: usize, properties: usize, num_entries: u32, out_devices: usize,
        num_devices: usize,
    ) -> i32;
    EnqueueMigrateMemObjectEXT = clEnqueueMigrateMemObjectEXT(
        command_queue: usize, num_mem_objects: u32, mem_objects: usize, flags: u64,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    GetDeviceImageInfoQCOM = clGetDeviceImageInfoQCOM(
        device: usize, image_width: usize, image_height: usize, image_format: usize,
        param_name: u32, param_value_size: usize, param_value: usize, param_value_size_ret: usize,
    ) -> i32;
    EnqueueAcquireGrallocObjectsIMG = clEnqueueAcquireGrallocObjectsIMG(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueGenerateMipmapIMG = clEnqueueGenerateMipmapIMG(
        command_queue: usize, src_image: usize, dst_image: usize, mipmap_filter_mode: u32,
        array_region: usize, mip_region: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueReleaseGrallocObjectsIMG = clEnqueueReleaseGrallocObjectsIMG(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    GetKernelSubGroupInfoKHR = clGetKernelSubGroupInfoKHR(
        in_kernel: usize, in_device: usize, param_name: u32, input_value_size: usize,
        input_value: usize, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    GetKernelSuggestedLocalWorkSizeKHR = clGetKernelSuggestedLocalWorkSizeKHR(
        command_queue: usize, kernel: usize, work_dim: u32, global_work_offset: usize,
        global_work_size: usize, suggested_local_work_size: usize,
    ) -> i32;
    CreateSemaphoreWithPropertiesKHR = clCreateSemaphoreWithPropertiesKHR(
        context: usize, sema_props: usize, errcode_ret: usize,
    ) -> usize;
    EnqueueWaitSemaphoresKHR = clEnqueueWaitSemaphoresKHR(
        command_queue: usize, num_sema_objects: u32, sema_objects: usize, sema_payload_list: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSignalSemaphoresKHR = clEnqueueSignalSemaphoresKHR(
        command_queue: usize, num_sema_objects: u32, sema_objects: usize, sema_payload_list: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    GetSemaphoreInfoKHR = clGetSemaphoreInfoKHR(
        sema_object: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    ReleaseSemaphoreKHR = clReleaseSemaphoreKHR(sema_object: usize) -> i32;
    RetainSemaphoreKHR = clRetainSemaphoreKHR(sema_object: usize) -> i32;
    GetSemaphoreHandleForTypeKHR = clGetSemaphoreHandleForTypeKHR(
        sema_object: usize, device: usize, handle_type: u32, handle_size: usize, handle_ptr: usize,
        handle_size_ret: usize,
    ) -> i32;
    ReImportSemaphoreSyncFdKHR = clReImportSemaphoreSyncFdKHR(
        sema_object: usize, reimport_props: usize, fd: i32,
    ) -> i32;
    EnqueueAcquireExternalMemObjectsKHR = clEnqueueAcquireExternalMemObjectsKHR(
        command_queue: usize, num_mem_objects: u32, mem_objects: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueReleaseExternalMemObjectsKHR = clEnqueueReleaseExternalMemObjectsKHR(
        command_queue: usize, num_mem_objects: u32, mem_objects: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    ImportMemoryARM = clImportMemoryARM(
        context: usize, flags: u64, properties: usize, memory: usize, size: usize,
        errcode_ret: usize,
    ) -> usize;
    SVMAllocARM = clSVMAllocARM(context: usize, flags: u64, size: usize, alignment: u32) -> usize;
    SVMFreeARM = clSVMFreeARM(context: usize, svm_pointer: usize) -> ();
    EnqueueSVMFreeARM = clEnqueueSVMFreeARM(
        command_queue: usize, num_svm_pointers: u32, svm_pointers: usize, pfn_free_func: usize,
        user_data: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMMemcpyARM = clEnqueueSVMMemcpyARM(
        command_queue: usize, blocking_copy: u32, dst_ptr: usize, src_ptr: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMMemFillARM = clEnqueueSVMMemFillARM(
        command_queue: usize, svm_ptr: usize, pattern: usize, pattern_size: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMMapARM = clEnqueueSVMMapARM(
        command_queue: usize, blocking_map: u32, flags: u64, svm_ptr: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueSVMUnmapARM = clEnqueueSVMUnmapARM(
        command_queue: usize, svm_ptr: usize, num_events_in_wait_list: u32, event_wait_list: usize,
        event: usize,
    ) -> i32;
    SetKernelArgSVMPointerARM = clSetKernelArgSVMPointerARM(
        kernel: usize, arg_index: u32, arg_value: usize,
    ) -> i32;
    SetKernelExecInfoARM = clSetKernelExecInfoARM(
        kernel: usize, param_name: u32, param_value_size: usize, param_value: usize,
    ) -> i32;
    CreateAcceleratorINTEL = clCreateAcceleratorINTEL(
        context: usize, accelerator_type: u32, descriptor_size: usize, descriptor: usize,
        errcode_ret: usize,
    ) -> usize;
    GetAcceleratorInfoINTEL = clGetAcceleratorInfoINTEL(
        accelerator: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    RetainAcceleratorINTEL = clRetainAcceleratorINTEL(accelerator: usize) -> i32;
    ReleaseAcceleratorINTEL = clReleaseAcceleratorINTEL(accelerator: usize) -> i32;
    CreateEventFromGLsyncKHR = clCreateEventFromGLsyncKHR(
        context: usize, sync: usize, errcode_ret: usize,
    ) -> usize;
    GetGLContextInfoKHR = clGetGLContextInfoKHR(
        properties: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    CreateFromGLBuffer = clCreateFromGLBuffer(
        context: usize, flags: u64, bufobj: u32, errcode_ret: usize,
    ) -> usize;
    CreateFromGLTexture = clCreateFromGLTexture(
        context: usize, flags: u64, target: u32, miplevel: i32, texture: u32, errcode_ret: usize,
    ) -> usize;
    CreateFromGLRenderbuffer = clCreateFromGLRenderbuffer(
        context: usize, flags: u64, renderbuffer: u32, errcode_ret: usize,
    ) -> usize;
    GetGLObjectInfo = clGetGLObjectInfo(
        memobj: usize, gl_object_type: usize, gl_object_name: usize,
    ) -> i32;
    GetGLTextureInfo = clGetGLTextureInfo(
        memobj: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    EnqueueAcquireGLObjects = clEnqueueAcquireGLObjects(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueReleaseGLObjects = clEnqueueReleaseGLObjects(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    CreateFromGLTexture2D = clCreateFromGLTexture2D(
        context: usize, flags: u64, target: u32, miplevel: i32, texture: u32, errcode_ret: usize,
    ) -> usize;
    CreateFromGLTexture3D = clCreateFromGLTexture3D(
        context: usize, flags: u64, target: u32, miplevel: i32, texture: u32, errcode_ret: usize,
    ) -> usize;
    GetDeviceIDsFromVA_APIMediaAdapterINTEL = clGetDeviceIDsFromVA_APIMediaAdapterINTEL(
        platform: usize, media_adapter_type: u32, media_adapter: usize, media_adapter_set: u32,
        num_entries: u32, devices: usize, num_devices: usize,
    ) -> i32;
    CreateFromVA_APIMediaSurfaceINTEL = clCreateFromVA_APIMediaSurfaceINTEL(
        context: usize, flags: u64, surface: usize, plane: u32, errcode_ret: usize,
    ) -> usize;
    EnqueueAcquireVA_APIMediaSurfacesINTEL = clEnqueueAcquireVA_APIMediaSurfacesINTEL(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueReleaseVA_APIMediaSurfacesINTEL = clEnqueueReleaseVA_APIMediaSurfacesINTEL(
        command_queue: usize, num_objects: u32, mem_objects: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    HostMemAllocINTEL = clHostMemAllocINTEL(
        context: usize, properties: usize, size: usize, alignment: u32, errcode_ret: usize,
    ) -> usize;
    DeviceMemAllocINTEL = clDeviceMemAllocINTEL(
        context: usize, device: usize, properties: usize, size: usize, alignment: u32,
        errcode_ret: usize,
    ) -> usize;
    SharedMemAllocINTEL = clSharedMemAllocINTEL(
        context: usize, device: usize, properties: usize, size: usize, alignment: u32,
        errcode_ret: usize,
    ) -> usize;
    MemFreeINTEL = clMemFreeINTEL(context: usize, ptr: usize) -> i32;
    MemBlockingFreeINTEL = clMemBlockingFreeINTEL(context: usize, ptr: usize) -> i32;
    GetMemAllocInfoINTEL = clGetMemAllocInfoINTEL(
        context: usize, ptr: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    SetKernelArgMemPointerINTEL = clSetKernelArgMemPointerINTEL(
        kernel: usize, arg_index: u32, arg_value: usize,
    ) -> i32;
    EnqueueMemsetINTEL = clEnqueueMemsetINTEL(
        command_queue: usize, dst_ptr: usize, value: i32, size: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueMemFillINTEL = clEnqueueMemFillINTEL(
        command_queue: usize, dst_ptr: usize, pattern: usize, pattern_size: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueMemcpyINTEL = clEnqueueMemcpyINTEL(
        command_queue: usize, blocking: u32, dst_ptr: usize, src_ptr: usize, size: usize,
        num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueMigrateMemINTEL = clEnqueueMigrateMemINTEL(
        command_queue: usize, ptr: usize, size: usize, flags: u64, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueMemAdviseINTEL = clEnqueueMemAdviseINTEL(
        command_queue: usize, ptr: usize, size: usize, advice: u32, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    CreateBufferWithPropertiesINTEL = clCreateBufferWithPropertiesINTEL(
        context: usize, properties: usize, flags: u64, size: usize, host_ptr: usize,
        errcode_ret: usize,
    ) -> usize;
    CreateCommandBufferKHR = clCreateCommandBufferKHR(
        num_queues: u32, queues: usize, properties: usize, errcode_ret: usize,
    ) -> usize;
    FinalizeCommandBufferKHR = clFinalizeCommandBufferKHR(command_buffer: usize) -> i32;
    RetainCommandBufferKHR = clRetainCommandBufferKHR(command_buffer: usize) -> i32;
    ReleaseCommandBufferKHR = clReleaseCommandBufferKHR(command_buffer: usize) -> i32;
    EnqueueCommandBufferKHR = clEnqueueCommandBufferKHR(
        num_queues: u32, queues: usize, command_buffer: usize, num_events_in_wait_list: u32,
        event_wait_list: usize, event: usize,
    ) -> i32;
    CommandBarrierWithWaitListKHR = clCommandBarrierWithWaitListKHR(
        command_buffer: usize, command_queue: usize, properties: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandCopyBufferKHR = clCommandCopyBufferKHR(
        command_buffer: usize, command_queue: usize, properties: usize, src_buffer: usize,
        dst_buffer: usize, src_offset: usize, dst_offset: usize, size: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandCopyBufferRectKHR = clCommandCopyBufferRectKHR(
        command_buffer: usize, command_queue: usize, properties: usize, src_buffer: usize,
        dst_buffer: usize, src_origin: usize, dst_origin: usize, region: usize,
        src_row_pitch: usize, src_slice_pitch: usize, dst_row_pitch: usize, dst_slice_pitch: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandCopyBufferToImageKHR = clCommandCopyBufferToImageKHR(
        command_buffer: usize, command_queue: usize, properties: usize, src_buffer: usize,
        dst_image: usize, src_offset: usize, dst_origin: usize, region: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandCopyImageKHR = clCommandCopyImageKHR(
        command_buffer: usize, command_queue: usize, properties: usize, src_image: usize,
        dst_image: usize, src_origin: usize, dst_origin: usize, region: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandCopyImageToBufferKHR = clCommandCopyImageToBufferKHR(
        command_buffer: usize, command_queue: usize, properties: usize, src_image: usize,
        dst_buffer: usize, src_origin: usize, region: usize, dst_offset: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandFillBufferKHR = clCommandFillBufferKHR(
        command_buffer: usize, command_queue: usize, properties: usize, buffer: usize,
        pattern: usize, pattern_size: usize, offset: usize, size: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandFillImageKHR = clCommandFillImageKHR(
        command_buffer: usize, command_queue: usize, properties: usize, image: usize,
        fill_color: usize, origin: usize, region: usize, num_sync_points_in_wait_list: u32,
        sync_point_wait_list: usize, sync_point: usize, mutable_handle: usize,
    ) -> i32;
    CommandNDRangeKernelKHR = clCommandNDRangeKernelKHR(
        command_buffer: usize, command_queue: usize, properties: usize, kernel: usize,
        work_dim: u32, global_work_offset: usize, global_work_size: usize, local_work_size: usize,
        num_sync_points_in_wait_list: u32, sync_point_wait_list: usize, sync_point: usize,
        mutable_handle: usize,
    ) -> i32;
    CommandSVMMemcpyKHR = clCommandSVMMemcpyKHR(
        command_buffer: usize, command_queue: usize, properties: usize, dst_ptr: usize,
        src_ptr: usize, size: usize, num_sync_points_in_wait_list: u32, sync_point_wait_list: usize,
        sync_point: usize, mutable_handle: usize,
    ) -> i32;
    CommandSVMMemFillKHR = clCommandSVMMemFillKHR(
        command_buffer: usize, command_queue: usize, properties: usize, svm_ptr: usize,
        pattern: usize, pattern_size: usize, size: usize, num_sync_points_in_wait_list: u32,
        sync_point_wait_list: usize, sync_point: usize, mutable_handle: usize,
    ) -> i32;
    GetCommandBufferInfoKHR = clGetCommandBufferInfoKHR(
        command_buffer: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    UpdateMutableCommandsKHR = clUpdateMutableCommandsKHR(
        command_buffer: usize, num_configs: u32, config_types: usize, configs: usize,
    ) -> i32;
    GetMutableCommandInfoKHR = clGetMutableCommandInfoKHR(
        command: usize, param_name: u32, param_value_size: usize, param_value: usize,
        param_value_size_ret: usize,
    ) -> i32;
    RemapCommandBufferKHR = clRemapCommandBufferKHR(
        command_buffer: usize, automatic: u32, num_queues: u32, queues: usize, num_handles: u32,
        handles: usize, handles_ret: usize, errcode_ret: usize,
    ) -> usize;
    SetContentSizeBufferPoCL = clSetContentSizeBufferPoCL(
        buffer: usize, content_size_buffer: usize,
    ) -> i32;
    SVMAllocWithPropertiesKHR = clSVMAllocWithPropertiesKHR(
        context: usize, properties: usize, svm_type_index: u32, size: usize, errcode_ret: usize,
    ) -> usize;
    SVMFreeWithPropertiesKHR = clSVMFreeWithPropertiesKHR(
        context: usize, properties: usize, flags: u64, ptr: usize,
    ) -> i32;
    GetSVMPointerInfoKHR = clGetSVMPointerInfoKHR(
        context: usize, device: usize, ptr: usize, param_name: u32, param_value_size: usize,
        param_value: usize, param_value_size_ret: usize,
    ) -> i32;
    GetSVMSuggestedTypeIndexKHR = clGetSVMSuggestedTypeIndexKHR(
        context: usize, required_capabilities: u64, desired_capabilities: u64, properties: usize,
        size: usize, suggested_svm_type_index: usize,
    ) -> i32;
    SetMemObjectDestructorAPPLE = clSetMemObjectDestructorAPPLE(
        memobj: usize, pfn_notify: usize, user_data: usize,
    ) -> i32;
    SetKernelArgDevicePointerEXT = clSetKernelArgDevicePointerEXT(
        kernel: usize, arg_index: u32, arg_value: u64,
    ) -> i32;
    GetICDLoaderInfoOCLICD = clGetICDLoaderInfoOCLICD(
        param_name: u32, param_value_size: usize, param_value: usize, param_value_size_ret: usize,
    ) -> i32;
    GetSupportedGLTextureFormatsINTEL = clGetSupportedGLTextureFormatsINTEL(
        context: usize, flags: u64, image_type: u32, num_entries: u32, gl_formats: usize,
        num_texture_formats: usize,
    ) -> i32;
    GetSupportedVA_APIMediaSurfaceFormatsINTEL = clGetSupportedVA_APIMediaSurfaceFormatsINTEL(
        context: usize, flags: u64, image_type: u32, plane: u32, num_entries: u32,
        va_api_formats: usize, num_surface_formats: usize,
    ) -> i32;
    EnqueueReadHostPipeINTEL = clEnqueueReadHostPipeINTEL(
        command_queue: usize, program: usize, pipe_symbol: usize, blocking_read: u32, ptr: usize,
        size: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    EnqueueWriteHostPipeINTEL = clEnqueueWriteHostPipeINTEL(
        command_queue: usize, program: usize, pipe_symbol: usize, blocking_write: u32, ptr: usize,
        size: usize, num_events_in_wait_list: u32, event_wait_list: usize, event: usize,
    ) -> i32;
    GetImageRequirementsInfoEXT = clGetImageRequirementsInfoEXT(
        context: usize, properties: usize, flags: u64, image_format: usize, image_desc: usize,
        param_name: u32, param_value_size: usize, param_value: usize, param_value_size_ret: usize,
    ) -> i32;
    CancelCommandsIMG = clCancelCommandsIMG(event_list: usize, num_events_in_list: usize) -> i32;
    SetPerfHintQCOM = clSetPerfHintQCOM(context: usize, perf_hint: u32) -> i32;
}
