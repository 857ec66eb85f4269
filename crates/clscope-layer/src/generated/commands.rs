// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

commands! {
    CreateEventFromEGLSyncKHR = clCreateEventFromEGLSyncKHR(
        context: usize = Handle(Context), sync: usize = Number, display: usize = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Event);
    CreateFromEGLImageKHR = clCreateFromEGLImageKHR(
        context: usize = Handle(Context), egldisplay: usize = Number, eglimage: usize = Number,
        flags: u64 = Number, properties: usize = Properties, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    EnqueueAcquireEGLObjectsKHR = clEnqueueAcquireEGLObjectsKHR(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueReleaseEGLObjectsKHR = clEnqueueReleaseEGLObjectsKHR(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    CreateProgramWithILKHR = clCreateProgramWithILKHR(
        context: usize = Handle(Context), il: usize = Pointer, length: usize = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Program);
    TerminateContextKHR = clTerminateContextKHR(context: usize = Handle(Context)) -> i32 = Status;
    CreateCommandQueueWithPropertiesKHR = clCreateCommandQueueWithPropertiesKHR(
        context: usize = Handle(Context), device: usize = Handle(Device),
        properties: usize = Properties, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Queue);
    ReleaseDeviceEXT = clReleaseDeviceEXT(device: usize = Handle(Device)) -> i32 = Status;
    RetainDeviceEXT = clRetainDeviceEXT(device: usize = Handle(Device)) -> i32 = Status;
    CreateSubDevicesEXT = clCreateSubDevicesEXT(
        in_device: usize = Handle(Device), properties: usize = Pointer, num_entries: u32 = Number,
        out_devices: usize = NewHandles(Device, 2), num_devices: usize = CountOut,
    ) -> i32 = Status;
    EnqueueMigrateMemObjectEXT = clEnqueueMigrateMemObjectEXT(
        command_queue: usize = Handle(Queue), num_mem_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), flags: u64 = Number,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 4),
        event: usize = NewEvent,
    ) -> i32 = Status;
    GetDeviceImageInfoQCOM = clGetDeviceImageInfoQCOM(
        device: usize = Handle(Device), image_width: usize = Number, image_height: usize = Number,
        image_format: usize = Format, param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    EnqueueAcquireGrallocObjectsIMG = clEnqueueAcquireGrallocObjectsIMG(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueGenerateMipmapIMG = clEnqueueGenerateMipmapIMG(
        command_queue: usize = Handle(Queue), src_image: usize = Handle(Memory),
        dst_image: usize = Handle(Memory), mipmap_filter_mode: u32 = Number,
        array_region: usize = Pointer, mip_region: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 6),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueReleaseGrallocObjectsIMG = clEnqueueReleaseGrallocObjectsIMG(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    GetKernelSubGroupInfoKHR = clGetKernelSubGroupInfoKHR(
        in_kernel: usize = Handle(Kernel), in_device: usize = Handle(Device),
        param_name: u32 = Number, input_value_size: usize = Number, input_value: usize = Pointer,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetKernelSuggestedLocalWorkSizeKHR = clGetKernelSuggestedLocalWorkSizeKHR(
        command_queue: usize = Handle(Queue), kernel: usize = Handle(Kernel),
        work_dim: u32 = Number, global_work_offset: usize = Sizes(2),
        global_work_size: usize = Sizes(2), suggested_local_work_size: usize = Pointer,
    ) -> i32 = Status;
    CreateSemaphoreWithPropertiesKHR = clCreateSemaphoreWithPropertiesKHR(
        context: usize = Handle(Context), sema_props: usize = Properties,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Semaphore);
    EnqueueWaitSemaphoresKHR = clEnqueueWaitSemaphoresKHR(
        command_queue: usize = Handle(Queue), num_sema_objects: u32 = Number,
        sema_objects: usize = Handles(Semaphore, 1), sema_payload_list: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 4),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSignalSemaphoresKHR = clEnqueueSignalSemaphoresKHR(
        command_queue: usize = Handle(Queue), num_sema_objects: u32 = Number,
        sema_objects: usize = Handles(Semaphore, 1), sema_payload_list: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 4),
        event: usize = NewEvent,
    ) -> i32 = Status;
    GetSemaphoreInfoKHR = clGetSemaphoreInfoKHR(
        sema_object: usize = Handle(Semaphore), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    ReleaseSemaphoreKHR = clReleaseSemaphoreKHR(
        sema_object: usize = Handle(Semaphore),
    ) -> i32 = Status;
    RetainSemaphoreKHR = clRetainSemaphoreKHR(
        sema_object: usize = Handle(Semaphore),
    ) -> i32 = Status;
    GetSemaphoreHandleForTypeKHR = clGetSemaphoreHandleForTypeKHR(
        sema_object: usize = Handle(Semaphore), device: usize = Handle(Device),
        handle_type: u32 = Number, handle_size: usize = Number, handle_ptr: usize = Pointer,
        handle_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    ReImportSemaphoreSyncFdKHR = clReImportSemaphoreSyncFdKHR(
        sema_object: usize = Handle(Semaphore), reimport_props: usize = Pointer, fd: i32 = Number,
    ) -> i32 = Status;
    EnqueueAcquireExternalMemObjectsKHR = clEnqueueAcquireExternalMemObjectsKHR(
        command_queue: usize = Handle(Queue), num_mem_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueReleaseExternalMemObjectsKHR = clEnqueueReleaseExternalMemObjectsKHR(
        command_queue: usize = Handle(Queue), num_mem_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    ImportMemoryARM = clImportMemoryARM(
        context: usize = Handle(Context), flags: u64 = Number, properties: usize = Properties,
        memory: usize = Pointer, size: usize = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Memory);
    SVMAllocARM = clSVMAllocARM(
        context: usize = Handle(Context), flags: u64 = Number, size: usize = Number,
        alignment: u32 = Number,
    ) -> usize = Allocation;
    SVMFreeARM = clSVMFreeARM(
        context: usize = Handle(Context), svm_pointer: usize = Pointer,
    ) -> () = Nothing;
    EnqueueSVMFreeARM = clEnqueueSVMFreeARM(
        command_queue: usize = Handle(Queue), num_svm_pointers: u32 = Number,
        svm_pointers: usize = Pointers(1), pfn_free_func: usize = Pointer,
        user_data: usize = Pointer, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMMemcpyARM = clEnqueueSVMMemcpyARM(
        command_queue: usize = Handle(Queue), blocking_copy: u32 = Number, dst_ptr: usize = Pointer,
        src_ptr: usize = Pointer, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMMemFillARM = clEnqueueSVMMemFillARM(
        command_queue: usize = Handle(Queue), svm_ptr: usize = Pointer, pattern: usize = Bytes(3),
        pattern_size: usize = Number, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMMapARM = clEnqueueSVMMapARM(
        command_queue: usize = Handle(Queue), blocking_map: u32 = Number, flags: u64 = Number,
        svm_ptr: usize = Pointer, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMUnmapARM = clEnqueueSVMUnmapARM(
        command_queue: usize = Handle(Queue), svm_ptr: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 2),
        event: usize = NewEvent,
    ) -> i32 = Status;
    SetKernelArgSVMPointerARM = clSetKernelArgSVMPointerARM(
        kernel: usize = Handle(Kernel), arg_index: u32 = Number, arg_value: usize = Pointer,
    ) -> i32 = Status;
    SetKernelExecInfoARM = clSetKernelExecInfoARM(
        kernel: usize = Handle(Kernel), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Pointer,
    ) -> i32 = Status;
    CreateAcceleratorINTEL = clCreateAcceleratorINTEL(
        context: usize = Handle(Context), accelerator_type: u32 = Number,
        descriptor_size: usize = Number, descriptor: usize = Pointer,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Accelerator);
    GetAcceleratorInfoINTEL = clGetAcceleratorInfoINTEL(
        accelerator: usize = Handle(Accelerator), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    RetainAcceleratorINTEL = clRetainAcceleratorINTEL(
        accelerator: usize = Handle(Accelerator),
    ) -> i32 = Status;
    ReleaseAcceleratorINTEL = clReleaseAcceleratorINTEL(
        accelerator: usize = Handle(Accelerator),
    ) -> i32 = Status;
    CreateEventFromGLsyncKHR = clCreateEventFromGLsyncKHR(
        context: usize = Handle(Context), sync: usize = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Event);
    GetGLContextInfoKHR = clGetGLContextInfoKHR(
        properties: usize = Properties, param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    CreateFromGLBuffer = clCreateFromGLBuffer(
        context: usize = Handle(Context), flags: u64 = Number, bufobj: u32 = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Buffer);
    CreateFromGLTexture = clCreateFromGLTexture(
        context: usize = Handle(Context), flags: u64 = Number, target: u32 = Number,
        miplevel: i32 = Number, texture: u32 = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    CreateFromGLRenderbuffer = clCreateFromGLRenderbuffer(
        context: usize = Handle(Context), flags: u64 = Number, renderbuffer: u32 = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    GetGLObjectInfo = clGetGLObjectInfo(
        memobj: usize = Handle(Memory), gl_object_type: usize = Pointer,
        gl_object_name: usize = Pointer,
    ) -> i32 = Status;
    GetGLTextureInfo = clGetGLTextureInfo(
        memobj: usize = Handle(Memory), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    EnqueueAcquireGLObjects = clEnqueueAcquireGLObjects(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueReleaseGLObjects = clEnqueueReleaseGLObjects(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    CreateFromGLTexture2D = clCreateFromGLTexture2D(
        context: usize = Handle(Context), flags: u64 = Number, target: u32 = Number,
        miplevel: i32 = Number, texture: u32 = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    CreateFromGLTexture3D = clCreateFromGLTexture3D(
        context: usize = Handle(Context), flags: u64 = Number, target: u32 = Number,
        miplevel: i32 = Number, texture: u32 = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    GetDeviceIDsFromVA_APIMediaAdapterINTEL = clGetDeviceIDsFromVA_APIMediaAdapterINTEL(
        platform: usize = Handle(Platform), media_adapter_type: u32 = Number,
        media_adapter: usize = Pointer, media_adapter_set: u32 = Number, num_entries: u32 = Number,
        devices: usize = NewHandles(Device, 4), num_devices: usize = CountOut,
    ) -> i32 = Status;
    CreateFromVA_APIMediaSurfaceINTEL = clCreateFromVA_APIMediaSurfaceINTEL(
        context: usize = Handle(Context), flags: u64 = Number, surface: usize = Pointer,
        plane: u32 = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    EnqueueAcquireVA_APIMediaSurfacesINTEL = clEnqueueAcquireVA_APIMediaSurfacesINTEL(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueReleaseVA_APIMediaSurfacesINTEL = clEnqueueReleaseVA_APIMediaSurfacesINTEL(
        command_queue: usize = Handle(Queue), num_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    HostMemAllocINTEL = clHostMemAllocINTEL(
        context: usize = Handle(Context), properties: usize = Properties, size: usize = Number,
        alignment: u32 = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Allocation;
    DeviceMemAllocINTEL = clDeviceMemAllocINTEL(
        context: usize = Handle(Context), device: usize = Handle(Device),
        properties: usize = Properties, size: usize = Number, alignment: u32 = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Allocation;
    SharedMemAllocINTEL = clSharedMemAllocINTEL(
        context: usize = Handle(Context), device: usize = Handle(Device),
        properties: usize = Properties, size: usize = Number, alignment: u32 = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Allocation;
    MemFreeINTEL = clMemFreeINTEL(
        context: usize = Handle(Context), ptr: usize = Pointer,
    ) -> i32 = Status;
    MemBlockingFreeINTEL = clMemBlockingFreeINTEL(
        context: usize = Handle(Context), ptr: usize = Pointer,
    ) -> i32 = Status;
    GetMemAllocInfoINTEL = clGetMemAllocInfoINTEL(
        context: usize = Handle(Context), ptr: usize = Pointer, param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    SetKernelArgMemPointerINTEL = clSetKernelArgMemPointerINTEL(
        kernel: usize = Handle(Kernel), arg_index: u32 = Number, arg_value: usize = Pointer,
    ) -> i32 = Status;
    EnqueueMemsetINTEL = clEnqueueMemsetINTEL(
        command_queue: usize = Handle(Queue), dst_ptr: usize = Pointer, value: i32 = Number,
        size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 4), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueMemFillINTEL = clEnqueueMemFillINTEL(
        command_queue: usize = Handle(Queue), dst_ptr: usize = Pointer, pattern: usize = Bytes(3),
        pattern_size: usize = Number, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueMemcpyINTEL = clEnqueueMemcpyINTEL(
        command_queue: usize = Handle(Queue), blocking: u32 = Number, dst_ptr: usize = Pointer,
        src_ptr: usize = Pointer, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueMigrateMemINTEL = clEnqueueMigrateMemINTEL(
        command_queue: usize = Handle(Queue), ptr: usize = Pointer, size: usize = Number,
        flags: u64 = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 4), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueMemAdviseINTEL = clEnqueueMemAdviseINTEL(
        command_queue: usize = Handle(Queue), ptr: usize = Pointer, size: usize = Number,
        advice: u32 = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 4), event: usize = NewEvent,
    ) -> i32 = Status;
    CreateBufferWithPropertiesINTEL = clCreateBufferWithPropertiesINTEL(
        context: usize = Handle(Context), properties: usize = Properties, flags: u64 = Number,
        size: usize = Number, host_ptr: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Buffer);
    CreateCommandBufferKHR = clCreateCommandBufferKHR(
        num_queues: u32 = Number, queues: usize = Handles(Queue, 0), properties: usize = Properties,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(CommandBuffer);
    FinalizeCommandBufferKHR = clFinalizeCommandBufferKHR(
        command_buffer: usize = Handle(CommandBuffer),
    ) -> i32 = Status;
    RetainCommandBufferKHR = clRetainCommandBufferKHR(
        command_buffer: usize = Handle(CommandBuffer),
    ) -> i32 = Status;
    ReleaseCommandBufferKHR = clReleaseCommandBufferKHR(
        command_buffer: usize = Handle(CommandBuffer),
    ) -> i32 = Status;
    EnqueueCommandBufferKHR = clEnqueueCommandBufferKHR(
        num_queues: u32 = Number, queues: usize = Handles(Queue, 0),
        command_buffer: usize = Handle(CommandBuffer), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    CommandBarrierWithWaitListKHR = clCommandBarrierWithWaitListKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandCopyBufferKHR = clCommandCopyBufferKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, src_buffer: usize = Handle(Memory),
        dst_buffer: usize = Handle(Memory), src_offset: usize = Number, dst_offset: usize = Number,
        size: usize = Number, num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandCopyBufferRectKHR = clCommandCopyBufferRectKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, src_buffer: usize = Handle(Memory),
        dst_buffer: usize = Handle(Memory), src_origin: usize = Triple, dst_origin: usize = Triple,
        region: usize = Triple, src_row_pitch: usize = Number, src_slice_pitch: usize = Number,
        dst_row_pitch: usize = Number, dst_slice_pitch: usize = Number,
        num_sync_points_in_wait_list: u32 = Number, sync_point_wait_list: usize = Pointer,
        sync_point: usize = Pointer, mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandCopyBufferToImageKHR = clCommandCopyBufferToImageKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, src_buffer: usize = Handle(Memory),
        dst_image: usize = Handle(Memory), src_offset: usize = Number, dst_origin: usize = Triple,
        region: usize = Triple, num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandCopyImageKHR = clCommandCopyImageKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, src_image: usize = Handle(Memory),
        dst_image: usize = Handle(Memory), src_origin: usize = Triple, dst_origin: usize = Triple,
        region: usize = Triple, num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandCopyImageToBufferKHR = clCommandCopyImageToBufferKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, src_image: usize = Handle(Memory),
        dst_buffer: usize = Handle(Memory), src_origin: usize = Triple, region: usize = Triple,
        dst_offset: usize = Number, num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandFillBufferKHR = clCommandFillBufferKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, buffer: usize = Handle(Memory), pattern: usize = Bytes(5),
        pattern_size: usize = Number, offset: usize = Number, size: usize = Number,
        num_sync_points_in_wait_list: u32 = Number, sync_point_wait_list: usize = Pointer,
        sync_point: usize = Pointer, mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandFillImageKHR = clCommandFillImageKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, image: usize = Handle(Memory), fill_color: usize = Pointer,
        origin: usize = Triple, region: usize = Triple, num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandNDRangeKernelKHR = clCommandNDRangeKernelKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, kernel: usize = Handle(Kernel), work_dim: u32 = Number,
        global_work_offset: usize = Sizes(4), global_work_size: usize = Sizes(4),
        local_work_size: usize = Sizes(4), num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandSVMMemcpyKHR = clCommandSVMMemcpyKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, dst_ptr: usize = Pointer, src_ptr: usize = Pointer,
        size: usize = Number, num_sync_points_in_wait_list: u32 = Number,
        sync_point_wait_list: usize = Pointer, sync_point: usize = Pointer,
        mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    CommandSVMMemFillKHR = clCommandSVMMemFillKHR(
        command_buffer: usize = Handle(CommandBuffer), command_queue: usize = Handle(Queue),
        properties: usize = Properties, svm_ptr: usize = Pointer, pattern: usize = Bytes(5),
        pattern_size: usize = Number, size: usize = Number,
        num_sync_points_in_wait_list: u32 = Number, sync_point_wait_list: usize = Pointer,
        sync_point: usize = Pointer, mutable_handle: usize = Pointer,
    ) -> i32 = Status;
    GetCommandBufferInfoKHR = clGetCommandBufferInfoKHR(
        command_buffer: usize = Handle(CommandBuffer), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    UpdateMutableCommandsKHR = clUpdateMutableCommandsKHR(
        command_buffer: usize = Handle(CommandBuffer), num_configs: u32 = Number,
        config_types: usize = Pointer, configs: usize = Pointer,
    ) -> i32 = Status;
    GetMutableCommandInfoKHR = clGetMutableCommandInfoKHR(
        command: usize = Number, param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    RemapCommandBufferKHR = clRemapCommandBufferKHR(
        command_buffer: usize = Handle(CommandBuffer), automatic: u32 = Number,
        num_queues: u32 = Number, queues: usize = Handles(Queue, 2), num_handles: u32 = Number,
        handles: usize = Pointer, handles_ret: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(CommandBuffer);
    SetContentSizeBufferPoCL = clSetContentSizeBufferPoCL(
        buffer: usize = Handle(Memory), content_size_buffer: usize = Handle(Memory),
    ) -> i32 = Status;
    SVMAllocWithPropertiesKHR = clSVMAllocWithPropertiesKHR(
        context: usize = Handle(Context), properties: usize = Properties,
        svm_type_index: u32 = Number, size: usize = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Allocation;
    SVMFreeWithPropertiesKHR = clSVMFreeWithPropertiesKHR(
        context: usize = Handle(Context), properties: usize = Properties, flags: u64 = Number,
        ptr: usize = Pointer,
    ) -> i32 = Status;
    GetSVMPointerInfoKHR = clGetSVMPointerInfoKHR(
        context: usize = Handle(Context), device: usize = Handle(Device), ptr: usize = Pointer,
        param_name: u32 = Number, param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetSVMSuggestedTypeIndexKHR = clGetSVMSuggestedTypeIndexKHR(
        context: usize = Handle(Context), required_capabilities: u64 = Number,
        desired_capabilities: u64 = Number, properties: usize = Properties, size: usize = Number,
        suggested_svm_type_index: usize = CountOut,
    ) -> i32 = Status;
    GetPlatformIDs = clGetPlatformIDs(
        num_entries: u32 = Number, platforms: usize = NewHandles(Platform, 0),
        num_platforms: usize = CountOut,
    ) -> i32 = Status;
    GetPlatformInfo = clGetPlatformInfo(
        platform: usize = Handle(Platform), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetDeviceIDs = clGetDeviceIDs(
        platform: usize = Handle(Platform), device_type: u64 = Number, num_entries: u32 = Number,
        devices: usize = NewHandles(Device, 2), num_devices: usize = CountOut,
    ) -> i32 = Status;
    GetDeviceInfo = clGetDeviceInfo(
        device: usize = Handle(Device), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    CreateSubDevices = clCreateSubDevices(
        in_device: usize = Handle(Device), properties: usize = Pointer, num_devices: u32 = Number,
        out_devices: usize = NewHandles(Device, 2), num_devices_ret: usize = CountOut,
    ) -> i32 = Status;
    RetainDevice = clRetainDevice(device: usize = Handle(Device)) -> i32 = Status;
    ReleaseDevice = clReleaseDevice(device: usize = Handle(Device)) -> i32 = Status;
    SetDefaultDeviceCommandQueue = clSetDefaultDeviceCommandQueue(
        context: usize = Handle(Context), device: usize = Handle(Device),
        command_queue: usize = Handle(Queue),
    ) -> i32 = Status;
    GetDeviceAndHostTimer = clGetDeviceAndHostTimer(
        device: usize = Handle(Device), device_timestamp: usize = Pointer,
        host_timestamp: usize = Pointer,
    ) -> i32 = Status;
    GetHostTimer = clGetHostTimer(
        device: usize = Handle(Device), host_timestamp: usize = Pointer,
    ) -> i32 = Status;
    CreateContext = clCreateContext(
        properties: usize = Properties, num_devices: u32 = Number,
        devices: usize = Handles(Device, 1), pfn_notify: usize = Pointer,
        user_data: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Context);
    CreateContextFromType = clCreateContextFromType(
        properties: usize = Properties, device_type: u64 = Number, pfn_notify: usize = Pointer,
        user_data: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Context);
    RetainContext = clRetainContext(context: usize = Handle(Context)) -> i32 = Status;
    ReleaseContext = clReleaseContext(context: usize = Handle(Context)) -> i32 = Status;
    GetContextInfo = clGetContextInfo(
        context: usize = Handle(Context), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    SetContextDestructorCallback = clSetContextDestructorCallback(
        context: usize = Handle(Context), pfn_notify: usize = Pointer, user_data: usize = Pointer,
    ) -> i32 = Status;
    CreateCommandQueueWithProperties = clCreateCommandQueueWithProperties(
        context: usize = Handle(Context), device: usize = Handle(Device),
        properties: usize = Properties, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Queue);
    RetainCommandQueue = clRetainCommandQueue(
        command_queue: usize = Handle(Queue),
    ) -> i32 = Status;
    ReleaseCommandQueue = clReleaseCommandQueue(
        command_queue: usize = Handle(Queue),
    ) -> i32 = Status;
    GetCommandQueueInfo = clGetCommandQueueInfo(
        command_queue: usize = Handle(Queue), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    CreateBuffer = clCreateBuffer(
        context: usize = Handle(Context), flags: u64 = Number, size: usize = Number,
        host_ptr: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Buffer);
    CreateBufferWithProperties = clCreateBufferWithProperties(
        context: usize = Handle(Context), properties: usize = Properties, flags: u64 = Number,
        size: usize = Number, host_ptr: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Buffer);
    CreateSubBuffer = clCreateSubBuffer(
        buffer: usize = Handle(Memory), flags: u64 = Number, buffer_create_type: u32 = Number,
        buffer_create_info: usize = Region, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Buffer);
    CreateImage = clCreateImage(
        context: usize = Handle(Context), flags: u64 = Number, image_format: usize = Format,
        image_desc: usize = Descriptor, host_ptr: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    CreateImageWithProperties = clCreateImageWithProperties(
        context: usize = Handle(Context), properties: usize = Properties, flags: u64 = Number,
        image_format: usize = Format, image_desc: usize = Descriptor, host_ptr: usize = Pointer,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    CreatePipe = clCreatePipe(
        context: usize = Handle(Context), flags: u64 = Number, pipe_packet_size: u32 = Number,
        pipe_max_packets: u32 = Number, properties: usize = Properties,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Pipe);
    RetainMemObject = clRetainMemObject(memobj: usize = Handle(Memory)) -> i32 = Status;
    ReleaseMemObject = clReleaseMemObject(memobj: usize = Handle(Memory)) -> i32 = Status;
    GetSupportedImageFormats = clGetSupportedImageFormats(
        context: usize = Handle(Context), flags: u64 = Number, image_type: u32 = Number,
        num_entries: u32 = Number, image_formats: usize = Pointer,
        num_image_formats: usize = CountOut,
    ) -> i32 = Status;
    GetMemObjectInfo = clGetMemObjectInfo(
        memobj: usize = Handle(Memory), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetImageInfo = clGetImageInfo(
        image: usize = Handle(Memory), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetPipeInfo = clGetPipeInfo(
        pipe: usize = Handle(Memory), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    SetMemObjectDestructorCallback = clSetMemObjectDestructorCallback(
        memobj: usize = Handle(Memory), pfn_notify: usize = Pointer, user_data: usize = Pointer,
    ) -> i32 = Status;
    SetMemObjectDestructorAPPLE = clSetMemObjectDestructorAPPLE(
        memobj: usize = Handle(Memory), pfn_notify: usize = Pointer, user_data: usize = Pointer,
    ) -> i32 = Status;
    SVMAlloc = clSVMAlloc(
        context: usize = Handle(Context), flags: u64 = Number, size: usize = Number,
        alignment: u32 = Number,
    ) -> usize = Allocation;
    SVMFree = clSVMFree(
        context: usize = Handle(Context), svm_pointer: usize = Pointer,
    ) -> () = Nothing;
    CreateSamplerWithProperties = clCreateSamplerWithProperties(
        context: usize = Handle(Context), sampler_properties: usize = Properties,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Sampler);
    RetainSampler = clRetainSampler(sampler: usize = Handle(Sampler)) -> i32 = Status;
    ReleaseSampler = clReleaseSampler(sampler: usize = Handle(Sampler)) -> i32 = Status;
    GetSamplerInfo = clGetSamplerInfo(
        sampler: usize = Handle(Sampler), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    CreateProgramWithSource = clCreateProgramWithSource(
        context: usize = Handle(Context), count: u32 = Number, strings: usize = Pointer,
        lengths: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Program);
    CreateProgramWithBinary = clCreateProgramWithBinary(
        context: usize = Handle(Context), num_devices: u32 = Number,
        device_list: usize = Handles(Device, 1), lengths: usize = Pointer,
        binaries: usize = Pointer, binary_status: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Program);
    CreateProgramWithBuiltInKernels = clCreateProgramWithBuiltInKernels(
        context: usize = Handle(Context), num_devices: u32 = Number,
        device_list: usize = Handles(Device, 1), kernel_names: usize = Text,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Program);
    CreateProgramWithIL = clCreateProgramWithIL(
        context: usize = Handle(Context), il: usize = Pointer, length: usize = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Program);
    RetainProgram = clRetainProgram(program: usize = Handle(Program)) -> i32 = Status;
    ReleaseProgram = clReleaseProgram(program: usize = Handle(Program)) -> i32 = Status;
    BuildProgram = clBuildProgram(
        program: usize = Handle(Program), num_devices: u32 = Number,
        device_list: usize = Handles(Device, 1), options: usize = Text, pfn_notify: usize = Pointer,
        user_data: usize = Pointer,
    ) -> i32 = Status;
    CompileProgram = clCompileProgram(
        program: usize = Handle(Program), num_devices: u32 = Number,
        device_list: usize = Handles(Device, 1), options: usize = Text,
        num_input_headers: u32 = Number, input_headers: usize = Handles(Program, 4),
        header_include_names: usize = Pointer, pfn_notify: usize = Pointer,
        user_data: usize = Pointer,
    ) -> i32 = Status;
    LinkProgram = clLinkProgram(
        context: usize = Handle(Context), num_devices: u32 = Number,
        device_list: usize = Handles(Device, 1), options: usize = Text,
        num_input_programs: u32 = Number, input_programs: usize = Handles(Program, 4),
        pfn_notify: usize = Pointer, user_data: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Program);
    SetProgramReleaseCallback = clSetProgramReleaseCallback(
        program: usize = Handle(Program), pfn_notify: usize = Pointer, user_data: usize = Pointer,
    ) -> i32 = Status;
    SetProgramSpecializationConstant = clSetProgramSpecializationConstant(
        program: usize = Handle(Program), spec_id: u32 = Number, spec_size: usize = Number,
        spec_value: usize = Bytes(2),
    ) -> i32 = Status;
    UnloadPlatformCompiler = clUnloadPlatformCompiler(
        platform: usize = Handle(Platform),
    ) -> i32 = Status;
    GetProgramInfo = clGetProgramInfo(
        program: usize = Handle(Program), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetProgramBuildInfo = clGetProgramBuildInfo(
        program: usize = Handle(Program), device: usize = Handle(Device), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    CreateKernel = clCreateKernel(
        program: usize = Handle(Program), kernel_name: usize = Text, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Kernel);
    CreateKernelsInProgram = clCreateKernelsInProgram(
        program: usize = Handle(Program), num_kernels: u32 = Number,
        kernels: usize = NewHandles(Kernel, 1), num_kernels_ret: usize = CountOut,
    ) -> i32 = Status;
    CloneKernel = clCloneKernel(
        source_kernel: usize = Handle(Kernel), errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Kernel);
    RetainKernel = clRetainKernel(kernel: usize = Handle(Kernel)) -> i32 = Status;
    ReleaseKernel = clReleaseKernel(kernel: usize = Handle(Kernel)) -> i32 = Status;
    SetKernelArg = clSetKernelArg(
        kernel: usize = Handle(Kernel), arg_index: u32 = Number, arg_size: usize = Number,
        arg_value: usize = Bytes(2),
    ) -> i32 = Status;
    SetKernelArgSVMPointer = clSetKernelArgSVMPointer(
        kernel: usize = Handle(Kernel), arg_index: u32 = Number, arg_value: usize = Pointer,
    ) -> i32 = Status;
    SetKernelArgDevicePointerEXT = clSetKernelArgDevicePointerEXT(
        kernel: usize = Handle(Kernel), arg_index: u32 = Number, arg_value: u64 = Number,
    ) -> i32 = Status;
    SetKernelExecInfo = clSetKernelExecInfo(
        kernel: usize = Handle(Kernel), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Pointer,
    ) -> i32 = Status;
    GetKernelInfo = clGetKernelInfo(
        kernel: usize = Handle(Kernel), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetKernelArgInfo = clGetKernelArgInfo(
        kernel: usize = Handle(Kernel), arg_index: u32 = Number, param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetKernelWorkGroupInfo = clGetKernelWorkGroupInfo(
        kernel: usize = Handle(Kernel), device: usize = Handle(Device), param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetKernelSubGroupInfo = clGetKernelSubGroupInfo(
        kernel: usize = Handle(Kernel), device: usize = Handle(Device), param_name: u32 = Number,
        input_value_size: usize = Number, input_value: usize = Pointer,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetKernelSuggestedLocalWorkSize = clGetKernelSuggestedLocalWorkSize(
        command_queue: usize = Handle(Queue), kernel: usize = Handle(Kernel),
        work_dim: u32 = Number, global_work_offset: usize = Sizes(2),
        global_work_size: usize = Sizes(2), suggested_local_work_size: usize = Pointer,
    ) -> i32 = Status;
    WaitForEvents = clWaitForEvents(
        num_events: u32 = Number, event_list: usize = Handles(Event, 0),
    ) -> i32 = Status;
    GetEventInfo = clGetEventInfo(
        event: usize = Handle(Event), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    CreateUserEvent = clCreateUserEvent(
        context: usize = Handle(Context), errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Event);
    RetainEvent = clRetainEvent(event: usize = Handle(Event)) -> i32 = Status;
    ReleaseEvent = clReleaseEvent(event: usize = Handle(Event)) -> i32 = Status;
    SetUserEventStatus = clSetUserEventStatus(
        event: usize = Handle(Event), execution_status: i32 = Number,
    ) -> i32 = Status;
    SetEventCallback = clSetEventCallback(
        event: usize = Handle(Event), command_exec_callback_type: i32 = Number,
        pfn_notify: usize = Pointer, user_data: usize = Pointer,
    ) -> i32 = Status;
    GetEventProfilingInfo = clGetEventProfilingInfo(
        event: usize = Handle(Event), param_name: u32 = Number, param_value_size: usize = Number,
        param_value: usize = Answer, param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    Flush = clFlush(command_queue: usize = Handle(Queue)) -> i32 = Status;
    Finish = clFinish(command_queue: usize = Handle(Queue)) -> i32 = Status;
    EnqueueReadBuffer = clEnqueueReadBuffer(
        command_queue: usize = Handle(Queue), buffer: usize = Handle(Memory),
        blocking_read: u32 = Number, offset: usize = Number, size: usize = Number,
        ptr: usize = Pointer, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueReadBufferRect = clEnqueueReadBufferRect(
        command_queue: usize = Handle(Queue), buffer: usize = Handle(Memory),
        blocking_read: u32 = Number, buffer_origin: usize = Triple, host_origin: usize = Triple,
        region: usize = Triple, buffer_row_pitch: usize = Number,
        buffer_slice_pitch: usize = Number, host_row_pitch: usize = Number,
        host_slice_pitch: usize = Number, ptr: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 11),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueWriteBuffer = clEnqueueWriteBuffer(
        command_queue: usize = Handle(Queue), buffer: usize = Handle(Memory),
        blocking_write: u32 = Number, offset: usize = Number, size: usize = Number,
        ptr: usize = Pointer, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueWriteBufferRect = clEnqueueWriteBufferRect(
        command_queue: usize = Handle(Queue), buffer: usize = Handle(Memory),
        blocking_write: u32 = Number, buffer_origin: usize = Triple, host_origin: usize = Triple,
        region: usize = Triple, buffer_row_pitch: usize = Number,
        buffer_slice_pitch: usize = Number, host_row_pitch: usize = Number,
        host_slice_pitch: usize = Number, ptr: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 11),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueFillBuffer = clEnqueueFillBuffer(
        command_queue: usize = Handle(Queue), buffer: usize = Handle(Memory),
        pattern: usize = Bytes(3), pattern_size: usize = Number, offset: usize = Number,
        size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueCopyBuffer = clEnqueueCopyBuffer(
        command_queue: usize = Handle(Queue), src_buffer: usize = Handle(Memory),
        dst_buffer: usize = Handle(Memory), src_offset: usize = Number, dst_offset: usize = Number,
        size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueCopyBufferRect = clEnqueueCopyBufferRect(
        command_queue: usize = Handle(Queue), src_buffer: usize = Handle(Memory),
        dst_buffer: usize = Handle(Memory), src_origin: usize = Triple, dst_origin: usize = Triple,
        region: usize = Triple, src_row_pitch: usize = Number, src_slice_pitch: usize = Number,
        dst_row_pitch: usize = Number, dst_slice_pitch: usize = Number,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 10),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueReadImage = clEnqueueReadImage(
        command_queue: usize = Handle(Queue), image: usize = Handle(Memory),
        blocking_read: u32 = Number, origin: usize = Triple, region: usize = Triple,
        row_pitch: usize = Number, slice_pitch: usize = Number, ptr: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 8),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueWriteImage = clEnqueueWriteImage(
        command_queue: usize = Handle(Queue), image: usize = Handle(Memory),
        blocking_write: u32 = Number, origin: usize = Triple, region: usize = Triple,
        input_row_pitch: usize = Number, input_slice_pitch: usize = Number, ptr: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 8),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueFillImage = clEnqueueFillImage(
        command_queue: usize = Handle(Queue), image: usize = Handle(Memory),
        fill_color: usize = Pointer, origin: usize = Triple, region: usize = Triple,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 5),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueCopyImage = clEnqueueCopyImage(
        command_queue: usize = Handle(Queue), src_image: usize = Handle(Memory),
        dst_image: usize = Handle(Memory), src_origin: usize = Triple, dst_origin: usize = Triple,
        region: usize = Triple, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueCopyImageToBuffer = clEnqueueCopyImageToBuffer(
        command_queue: usize = Handle(Queue), src_image: usize = Handle(Memory),
        dst_buffer: usize = Handle(Memory), src_origin: usize = Triple, region: usize = Triple,
        dst_offset: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueCopyBufferToImage = clEnqueueCopyBufferToImage(
        command_queue: usize = Handle(Queue), src_buffer: usize = Handle(Memory),
        dst_image: usize = Handle(Memory), src_offset: usize = Number, dst_origin: usize = Triple,
        region: usize = Triple, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueMapBuffer = clEnqueueMapBuffer(
        command_queue: usize = Handle(Queue), buffer: usize = Handle(Memory),
        blocking_map: u32 = Number, map_flags: u64 = Number, offset: usize = Number,
        size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Address;
    EnqueueMapImage = clEnqueueMapImage(
        command_queue: usize = Handle(Queue), image: usize = Handle(Memory),
        blocking_map: u32 = Number, map_flags: u64 = Number, origin: usize = Triple,
        region: usize = Triple, image_row_pitch: usize = SizeOut,
        image_slice_pitch: usize = SizeOut, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 8), event: usize = NewEvent,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Address;
    EnqueueUnmapMemObject = clEnqueueUnmapMemObject(
        command_queue: usize = Handle(Queue), memobj: usize = Handle(Memory),
        mapped_ptr: usize = Pointer, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 3), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueMigrateMemObjects = clEnqueueMigrateMemObjects(
        command_queue: usize = Handle(Queue), num_mem_objects: u32 = Number,
        mem_objects: usize = Handles(Memory, 1), flags: u64 = Number,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 4),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueNDRangeKernel = clEnqueueNDRangeKernel(
        command_queue: usize = Handle(Queue), kernel: usize = Handle(Kernel),
        work_dim: u32 = Number, global_work_offset: usize = Sizes(2),
        global_work_size: usize = Sizes(2), local_work_size: usize = Sizes(2),
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 6),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueNativeKernel = clEnqueueNativeKernel(
        command_queue: usize = Handle(Queue), user_func: usize = Pointer, args: usize = Pointer,
        cb_args: usize = Number, num_mem_objects: u32 = Number,
        mem_list: usize = Handles(Memory, 4), args_mem_loc: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 7),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueMarkerWithWaitList = clEnqueueMarkerWithWaitList(
        command_queue: usize = Handle(Queue), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 1), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueBarrierWithWaitList = clEnqueueBarrierWithWaitList(
        command_queue: usize = Handle(Queue), num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 1), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMFree = clEnqueueSVMFree(
        command_queue: usize = Handle(Queue), num_svm_pointers: u32 = Number,
        svm_pointers: usize = Pointers(1), pfn_free_func: usize = Pointer,
        user_data: usize = Pointer, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMMemcpy = clEnqueueSVMMemcpy(
        command_queue: usize = Handle(Queue), blocking_copy: u32 = Number, dst_ptr: usize = Pointer,
        src_ptr: usize = Pointer, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMMemFill = clEnqueueSVMMemFill(
        command_queue: usize = Handle(Queue), svm_ptr: usize = Pointer, pattern: usize = Bytes(3),
        pattern_size: usize = Number, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMMap = clEnqueueSVMMap(
        command_queue: usize = Handle(Queue), blocking_map: u32 = Number, flags: u64 = Number,
        svm_ptr: usize = Pointer, size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 5), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMUnmap = clEnqueueSVMUnmap(
        command_queue: usize = Handle(Queue), svm_ptr: usize = Pointer,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 2),
        event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueSVMMigrateMem = clEnqueueSVMMigrateMem(
        command_queue: usize = Handle(Queue), num_svm_pointers: u32 = Number,
        svm_pointers: usize = Pointers(1), sizes: usize = Pointer, flags: u64 = Number,
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 5),
        event: usize = NewEvent,
    ) -> i32 = Status;
    GetExtensionFunctionAddressForPlatform = clGetExtensionFunctionAddressForPlatform(
        platform: usize = Handle(Platform), func_name: usize = Text,
    ) -> usize = Address;
    SetCommandQueueProperty = clSetCommandQueueProperty(
        command_queue: usize = Handle(Queue), properties: u64 = Number, enable: u32 = Number,
        old_properties: usize = Pointer,
    ) -> i32 = Status;
    CreateImage2D = clCreateImage2D(
        context: usize = Handle(Context), flags: u64 = Number, image_format: usize = Format,
        image_width: usize = Number, image_height: usize = Number, image_row_pitch: usize = Number,
        host_ptr: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    CreateImage3D = clCreateImage3D(
        context: usize = Handle(Context), flags: u64 = Number, image_format: usize = Format,
        image_width: usize = Number, image_height: usize = Number, image_depth: usize = Number,
        image_row_pitch: usize = Number, image_slice_pitch: usize = Number,
        host_ptr: usize = Pointer, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Image);
    EnqueueMarker = clEnqueueMarker(
        command_queue: usize = Handle(Queue), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueWaitForEvents = clEnqueueWaitForEvents(
        command_queue: usize = Handle(Queue), num_events: u32 = Number,
        event_list: usize = Handles(Event, 1),
    ) -> i32 = Status;
    EnqueueBarrier = clEnqueueBarrier(command_queue: usize = Handle(Queue)) -> i32 = Status;
    UnloadCompiler = clUnloadCompiler() -> i32 = Status;
    GetExtensionFunctionAddress = clGetExtensionFunctionAddress(
        func_name: usize = Text,
    ) -> usize = Address;
    CreateCommandQueue = clCreateCommandQueue(
        context: usize = Handle(Context), device: usize = Handle(Device), properties: u64 = Number,
        errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Queue);
    CreateSampler = clCreateSampler(
        context: usize = Handle(Context), normalized_coords: u32 = Number,
        addressing_mode: u32 = Number, filter_mode: u32 = Number, errcode_ret: usize = ErrorCode,
    ) -> usize = Handle(Sampler);
    EnqueueTask = clEnqueueTask(
        command_queue: usize = Handle(Queue), kernel: usize = Handle(Kernel),
        num_events_in_wait_list: u32 = Number, event_wait_list: usize = Handles(Event, 2),
        event: usize = NewEvent,
    ) -> i32 = Status;
    GetICDLoaderInfoOCLICD = clGetICDLoaderInfoOCLICD(
        param_name: u32 = Number, param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    GetSupportedGLTextureFormatsINTEL = clGetSupportedGLTextureFormatsINTEL(
        context: usize = Handle(Context), flags: u64 = Number, image_type: u32 = Number,
        num_entries: u32 = Number, gl_formats: usize = Pointer,
        num_texture_formats: usize = CountOut,
    ) -> i32 = Status;
    GetSupportedVA_APIMediaSurfaceFormatsINTEL = clGetSupportedVA_APIMediaSurfaceFormatsINTEL(
        context: usize = Handle(Context), flags: u64 = Number, image_type: u32 = Number,
        plane: u32 = Number, num_entries: u32 = Number, va_api_formats: usize = Pointer,
        num_surface_formats: usize = CountOut,
    ) -> i32 = Status;
    EnqueueReadHostPipeINTEL = clEnqueueReadHostPipeINTEL(
        command_queue: usize = Handle(Queue), program: usize = Handle(Program),
        pipe_symbol: usize = Text, blocking_read: u32 = Number, ptr: usize = Pointer,
        size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    EnqueueWriteHostPipeINTEL = clEnqueueWriteHostPipeINTEL(
        command_queue: usize = Handle(Queue), program: usize = Handle(Program),
        pipe_symbol: usize = Text, blocking_write: u32 = Number, ptr: usize = Pointer,
        size: usize = Number, num_events_in_wait_list: u32 = Number,
        event_wait_list: usize = Handles(Event, 6), event: usize = NewEvent,
    ) -> i32 = Status;
    GetImageRequirementsInfoEXT = clGetImageRequirementsInfoEXT(
        context: usize = Handle(Context), properties: usize = Properties, flags: u64 = Number,
        image_format: usize = Format, image_desc: usize = Descriptor, param_name: u32 = Number,
        param_value_size: usize = Number, param_value: usize = Answer,
        param_value_size_ret: usize = SizeOut,
    ) -> i32 = Status;
    CancelCommandsIMG = clCancelCommandsIMG(
        event_list: usize = Handles(Event, 1), num_events_in_list: usize = Number,
    ) -> i32 = Status;
    SetPerfHintQCOM = clSetPerfHintQCOM(
        context: usize = Handle(Context), perf_hint: u32 = Number,
    ) -> i32 = Status;
}
