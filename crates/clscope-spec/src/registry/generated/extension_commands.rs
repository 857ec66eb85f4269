// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

commands! {
    clGetDeviceIDsFromD3D10KHR(
        platform: "cl_platform_id", d3d_device_source: "cl_d3d10_device_source_khr",
        d3d_object: "void*", d3d_device_set: "cl_d3d10_device_set_khr", num_entries: "cl_uint",
        devices: "cl_device_id*", num_devices: "cl_uint*",
    ) -> "cl_int" [cl_khr_d3d10_sharing];
    clCreateFromD3D10BufferKHR(
        context: "cl_context", flags: "cl_mem_flags", resource: "ID3D10Buffer*",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_d3d10_sharing];
    clCreateFromD3D10Texture2DKHR(
        context: "cl_context", flags: "cl_mem_flags", resource: "ID3D10Texture2D*",
        subresource: "UINT", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_d3d10_sharing];
    clCreateFromD3D10Texture3DKHR(
        context: "cl_context", flags: "cl_mem_flags", resource: "ID3D10Texture3D*",
        subresource: "UINT", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_d3d10_sharing];
    clEnqueueAcquireD3D10ObjectsKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_d3d10_sharing];
    clEnqueueReleaseD3D10ObjectsKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_d3d10_sharing];
    clGetDeviceIDsFromD3D11KHR(
        platform: "cl_platform_id", d3d_device_source: "cl_d3d11_device_source_khr",
        d3d_object: "void*", d3d_device_set: "cl_d3d11_device_set_khr", num_entries: "cl_uint",
        devices: "cl_device_id*", num_devices: "cl_uint*",
    ) -> "cl_int" [cl_khr_d3d11_sharing];
    clCreateFromD3D11BufferKHR(
        context: "cl_context", flags: "cl_mem_flags", resource: "ID3D11Buffer*",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_d3d11_sharing];
    clCreateFromD3D11Texture2DKHR(
        context: "cl_context", flags: "cl_mem_flags", resource: "ID3D11Texture2D*",
        subresource: "UINT", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_d3d11_sharing];
    clCreateFromD3D11Texture3DKHR(
        context: "cl_context", flags: "cl_mem_flags", resource: "ID3D11Texture3D*",
        subresource: "UINT", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_d3d11_sharing];
    clEnqueueAcquireD3D11ObjectsKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_d3d11_sharing];
    clEnqueueReleaseD3D11ObjectsKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_d3d11_sharing];
    clGetDeviceIDsFromDX9MediaAdapterKHR(
        platform: "cl_platform_id", num_media_adapters: "cl_uint",
        media_adapter_type: "cl_dx9_media_adapter_type_khr*", media_adapters: "void*",
        media_adapter_set: "cl_dx9_media_adapter_set_khr", num_entries: "cl_uint",
        devices: "cl_device_id*", num_devices: "cl_uint*",
    ) -> "cl_int" [cl_khr_dx9_media_sharing];
    clCreateFromDX9MediaSurfaceKHR(
        context: "cl_context", flags: "cl_mem_flags", adapter_type: "cl_dx9_media_adapter_type_khr",
        surface_info: "void*", plane: "cl_uint", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_dx9_media_sharing];
    clEnqueueAcquireDX9MediaSurfacesKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_dx9_media_sharing];
    clEnqueueReleaseDX9MediaSurfacesKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_dx9_media_sharing];
    clGetDeviceIDsFromDX9INTEL(
        platform: "cl_platform_id", dx9_device_source: "cl_dx9_device_source_intel",
        dx9_object: "void*", dx9_device_set: "cl_dx9_device_set_intel", num_entries: "cl_uint",
        devices: "cl_device_id*", num_devices: "cl_uint*",
    ) -> "cl_int" [cl_intel_dx9_media_sharing];
    clCreateFromDX9MediaSurfaceINTEL(
        context: "cl_context", flags: "cl_mem_flags", resource: "IDirect3DSurface9*",
        sharedHandle: "HANDLE", plane: "UINT", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_intel_dx9_media_sharing];
    clEnqueueAcquireDX9ObjectsINTEL(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_dx9_media_sharing];
    clEnqueueReleaseDX9ObjectsINTEL(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_dx9_media_sharing];
    clCreateEventFromEGLSyncKHR(
        context: "cl_context", sync: "CLeglSyncKHR", display: "CLeglDisplayKHR",
        errcode_ret: "cl_int*",
    ) -> "cl_event" [cl_khr_egl_event];
    clCreateFromEGLImageKHR(
        context: "cl_context", egldisplay: "CLeglDisplayKHR", eglimage: "CLeglImageKHR",
        flags: "cl_mem_flags", properties: "const cl_egl_image_properties_khr*",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_egl_image];
    clEnqueueAcquireEGLObjectsKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_egl_image];
    clEnqueueReleaseEGLObjectsKHR(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_egl_image];
    clLogMessagesToSystemLogAPPLE(
        errstr: "const char*", private_info: "const void*", cb: "size_t", user_data: "void*",
    ) -> "void" [cl_APPLE_ContextLoggingFunctions];
    clLogMessagesToStdoutAPPLE(
        errstr: "const char*", private_info: "const void*", cb: "size_t", user_data: "void*",
    ) -> "void" [cl_APPLE_ContextLoggingFunctions];
    clLogMessagesToStderrAPPLE(
        errstr: "const char*", private_info: "const void*", cb: "size_t", user_data: "void*",
    ) -> "void" [cl_APPLE_ContextLoggingFunctions];
    clIcdGetPlatformIDsKHR(
        num_entries: "cl_uint", platforms: "cl_platform_id*", num_platforms: "cl_uint*",
    ) -> "cl_int" [cl_khr_icd];
    clIcdGetFunctionAddressForPlatformKHR(
        platform: "cl_platform_id", func_name: "const char*",
    ) -> "void*" [cl_khr_icd];
    clIcdSetPlatformDispatchDataKHR(
        platform: "cl_platform_id", dispatch_data: "void*",
    ) -> "cl_int" [cl_khr_icd];
    clCreateProgramWithILKHR(
        context: "cl_context", il: "const void*", length: "size_t", errcode_ret: "cl_int*",
    ) -> "cl_program" [cl_khr_il_program];
    clTerminateContextKHR(context: "cl_context") -> "cl_int" [cl_khr_terminate_context];
    clCreateCommandQueueWithPropertiesKHR(
        context: "cl_context", device: "cl_device_id", properties: "const cl_queue_properties_khr*",
        errcode_ret: "cl_int*",
    ) -> "cl_command_queue" [cl_khr_create_command_queue];
    clReleaseDeviceEXT(device: "cl_device_id") -> "cl_int" [cl_ext_device_fission];
    clRetainDeviceEXT(device: "cl_device_id") -> "cl_int" [cl_ext_device_fission];
    clCreateSubDevicesEXT(
        in_device: "cl_device_id", properties: "const cl_device_partition_property_ext*",
        num_entries: "cl_uint", out_devices: "cl_device_id*", num_devices: "cl_uint*",
    ) -> "cl_int" [cl_ext_device_fission];
    clEnqueueMigrateMemObjectEXT(
        command_queue: "cl_command_queue", num_mem_objects: "cl_uint", mem_objects: "const cl_mem*",
        flags: "cl_mem_migration_flags_ext", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_ext_migrate_memobject];
    clGetDeviceImageInfoQCOM(
        device: "cl_device_id", image_width: "size_t", image_height: "size_t",
        image_format: "const cl_image_format*", param_name: "cl_image_pitch_info_qcom",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_qcom_ext_host_ptr];
    clEnqueueAcquireGrallocObjectsIMG(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_img_use_gralloc_ptr];
    clEnqueueGenerateMipmapIMG(
        command_queue: "cl_command_queue", src_image: "cl_mem", dst_image: "cl_mem",
        mipmap_filter_mode: "cl_mipmap_filter_mode_img", array_region: "const size_t*",
        mip_region: "const size_t*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_img_generate_mipmap];
    clEnqueueReleaseGrallocObjectsIMG(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_img_use_gralloc_ptr];
    clGetKernelSubGroupInfoKHR(
        in_kernel: "cl_kernel", in_device: "cl_device_id", param_name: "cl_kernel_sub_group_info",
        input_value_size: "size_t", input_value: "const void*", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_subgroups];
    clGetKernelSuggestedLocalWorkSizeKHR(
        command_queue: "cl_command_queue", kernel: "cl_kernel", work_dim: "cl_uint",
        global_work_offset: "const size_t*", global_work_size: "const size_t*",
        suggested_local_work_size: "size_t*",
    ) -> "cl_int" [cl_khr_suggested_local_work_size];
    clCreateSemaphoreWithPropertiesKHR(
        context: "cl_context", sema_props: "const cl_semaphore_properties_khr*",
        errcode_ret: "cl_int*",
    ) -> "cl_semaphore_khr" [cl_khr_semaphore];
    clEnqueueWaitSemaphoresKHR(
        command_queue: "cl_command_queue", num_sema_objects: "cl_uint",
        sema_objects: "const cl_semaphore_khr*",
        sema_payload_list: "const cl_semaphore_payload_khr*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_semaphore];
    clEnqueueSignalSemaphoresKHR(
        command_queue: "cl_command_queue", num_sema_objects: "cl_uint",
        sema_objects: "const cl_semaphore_khr*",
        sema_payload_list: "const cl_semaphore_payload_khr*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_semaphore];
    clGetSemaphoreInfoKHR(
        sema_object: "cl_semaphore_khr", param_name: "cl_semaphore_info_khr",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_semaphore];
    clReleaseSemaphoreKHR(sema_object: "cl_semaphore_khr") -> "cl_int" [cl_khr_semaphore];
    clRetainSemaphoreKHR(sema_object: "cl_semaphore_khr") -> "cl_int" [cl_khr_semaphore];
    clGetSemaphoreHandleForTypeKHR(
        sema_object: "cl_semaphore_khr", device: "cl_device_id",
        handle_type: "cl_external_semaphore_handle_type_khr", handle_size: "size_t",
        handle_ptr: "void*", handle_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_external_semaphore];
    clReImportSemaphoreSyncFdKHR(
        sema_object: "cl_semaphore_khr", reimport_props: "cl_semaphore_reimport_properties_khr*",
        fd: "int",
    ) -> "cl_int" [cl_khr_external_semaphore_sync_fd];
    clEnqueueAcquireExternalMemObjectsKHR(
        command_queue: "cl_command_queue", num_mem_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_external_memory];
    clEnqueueReleaseExternalMemObjectsKHR(
        command_queue: "cl_command_queue", num_mem_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_external_memory];
    clImportMemoryARM(
        context: "cl_context", flags: "cl_mem_flags", properties: "const cl_import_properties_arm*",
        memory: "void*", size: "size_t", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_arm_import_memory];
    clSVMAllocARM(
        context: "cl_context", flags: "cl_svm_mem_flags_arm", size: "size_t", alignment: "cl_uint",
    ) -> "void*" [cl_arm_shared_virtual_memory];
    clSVMFreeARM(
        context: "cl_context", svm_pointer: "void*",
    ) -> "void" [cl_arm_shared_virtual_memory];
    clEnqueueSVMFreeARM(
        command_queue: "cl_command_queue", num_svm_pointers: "cl_uint", svm_pointers: "void**",
        pfn_free_func: "void (*)(cl_command_queue queue, cl_uint num_svm_pointers, void * svm_pointers[], void *user_data)",
        user_data: "void*", num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*",
        event: "cl_event*",
    ) -> "cl_int" [cl_arm_shared_virtual_memory];
    clEnqueueSVMMemcpyARM(
        command_queue: "cl_command_queue", blocking_copy: "cl_bool", dst_ptr: "void*",
        src_ptr: "const void*", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_arm_shared_virtual_memory];
    clEnqueueSVMMemFillARM(
        command_queue: "cl_command_queue", svm_ptr: "void*", pattern: "const void*",
        pattern_size: "size_t", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_arm_shared_virtual_memory];
    clEnqueueSVMMapARM(
        command_queue: "cl_command_queue", blocking_map: "cl_bool", flags: "cl_map_flags",
        svm_ptr: "void*", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_arm_shared_virtual_memory];
    clEnqueueSVMUnmapARM(
        command_queue: "cl_command_queue", svm_ptr: "void*", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_arm_shared_virtual_memory];
    clSetKernelArgSVMPointerARM(
        kernel: "cl_kernel", arg_index: "cl_uint", arg_value: "const void*",
    ) -> "cl_int" [cl_arm_shared_virtual_memory];
    clSetKernelExecInfoARM(
        kernel: "cl_kernel", param_name: "cl_kernel_exec_info_arm", param_value_size: "size_t",
        param_value: "const void*",
    ) -> "cl_int" [cl_arm_shared_virtual_memory];
    clCreateAcceleratorINTEL(
        context: "cl_context", accelerator_type: "cl_accelerator_type_intel",
        descriptor_size: "size_t", descriptor: "const void*", errcode_ret: "cl_int*",
    ) -> "cl_accelerator_intel" [cl_intel_accelerator];
    clGetAcceleratorInfoINTEL(
        accelerator: "cl_accelerator_intel", param_name: "cl_accelerator_info_intel",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_intel_accelerator];
    clRetainAcceleratorINTEL(
        accelerator: "cl_accelerator_intel",
    ) -> "cl_int" [cl_intel_accelerator];
    clReleaseAcceleratorINTEL(
        accelerator: "cl_accelerator_intel",
    ) -> "cl_int" [cl_intel_accelerator];
    clCreateEventFromGLsyncKHR(
        context: "cl_context", sync: "cl_GLsync", errcode_ret: "cl_int*",
    ) -> "cl_event" [cl_khr_gl_event];
    clGetGLContextInfoKHR(
        properties: "const cl_context_properties*", param_name: "cl_gl_context_info",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_gl_sharing];
    clCreateFromGLBuffer(
        context: "cl_context", flags: "cl_mem_flags", bufobj: "cl_GLuint", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_gl_sharing];
    clCreateFromGLTexture(
        context: "cl_context", flags: "cl_mem_flags", target: "cl_GLenum", miplevel: "cl_GLint",
        texture: "cl_GLuint", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_gl_sharing];
    clCreateFromGLRenderbuffer(
        context: "cl_context", flags: "cl_mem_flags", renderbuffer: "cl_GLuint",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_gl_sharing];
    clGetGLObjectInfo(
        memobj: "cl_mem", gl_object_type: "cl_gl_object_type*", gl_object_name: "cl_GLuint*",
    ) -> "cl_int" [cl_khr_gl_sharing];
    clGetGLTextureInfo(
        memobj: "cl_mem", param_name: "cl_gl_texture_info", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_gl_sharing];
    clEnqueueAcquireGLObjects(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_gl_sharing];
    clEnqueueReleaseGLObjects(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_gl_sharing];
    clCreateFromGLTexture2D(
        context: "cl_context", flags: "cl_mem_flags", target: "cl_GLenum", miplevel: "cl_GLint",
        texture: "cl_GLuint", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_gl_sharing];
    clCreateFromGLTexture3D(
        context: "cl_context", flags: "cl_mem_flags", target: "cl_GLenum", miplevel: "cl_GLint",
        texture: "cl_GLuint", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_khr_gl_sharing];
    clGetDeviceIDsFromVA_APIMediaAdapterINTEL(
        platform: "cl_platform_id", media_adapter_type: "cl_va_api_device_source_intel",
        media_adapter: "void*", media_adapter_set: "cl_va_api_device_set_intel",
        num_entries: "cl_uint", devices: "cl_device_id*", num_devices: "cl_uint*",
    ) -> "cl_int" [cl_intel_va_api_media_sharing];
    clCreateFromVA_APIMediaSurfaceINTEL(
        context: "cl_context", flags: "cl_mem_flags", surface: "VASurfaceID*", plane: "cl_uint",
        errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_intel_va_api_media_sharing];
    clEnqueueAcquireVA_APIMediaSurfacesINTEL(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_va_api_media_sharing];
    clEnqueueReleaseVA_APIMediaSurfacesINTEL(
        command_queue: "cl_command_queue", num_objects: "cl_uint", mem_objects: "const cl_mem*",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_va_api_media_sharing];
    clHostMemAllocINTEL(
        context: "cl_context", properties: "const cl_mem_properties_intel*", size: "size_t",
        alignment: "cl_uint", errcode_ret: "cl_int*",
    ) -> "void*" [cl_intel_unified_shared_memory];
    clDeviceMemAllocINTEL(
        context: "cl_context", device: "cl_device_id", properties: "const cl_mem_properties_intel*",
        size: "size_t", alignment: "cl_uint", errcode_ret: "cl_int*",
    ) -> "void*" [cl_intel_unified_shared_memory];
    clSharedMemAllocINTEL(
        context: "cl_context", device: "cl_device_id", properties: "const cl_mem_properties_intel*",
        size: "size_t", alignment: "cl_uint", errcode_ret: "cl_int*",
    ) -> "void*" [cl_intel_unified_shared_memory];
    clMemFreeINTEL(
        context: "cl_context", ptr: "void*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clMemBlockingFreeINTEL(
        context: "cl_context", ptr: "void*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clGetMemAllocInfoINTEL(
        context: "cl_context", ptr: "const void*", param_name: "cl_mem_info_intel",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clSetKernelArgMemPointerINTEL(
        kernel: "cl_kernel", arg_index: "cl_uint", arg_value: "const void*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clEnqueueMemsetINTEL(
        command_queue: "cl_command_queue", dst_ptr: "void*", value: "cl_int", size: "size_t",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clEnqueueMemFillINTEL(
        command_queue: "cl_command_queue", dst_ptr: "void*", pattern: "const void*",
        pattern_size: "size_t", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clEnqueueMemcpyINTEL(
        command_queue: "cl_command_queue", blocking: "cl_bool", dst_ptr: "void*",
        src_ptr: "const void*", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clEnqueueMigrateMemINTEL(
        command_queue: "cl_command_queue", ptr: "const void*", size: "size_t",
        flags: "cl_mem_migration_flags", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clEnqueueMemAdviseINTEL(
        command_queue: "cl_command_queue", ptr: "const void*", size: "size_t",
        advice: "cl_mem_advice_intel", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_unified_shared_memory];
    clCreateBufferWithPropertiesINTEL(
        context: "cl_context", properties: "const cl_mem_properties_intel*", flags: "cl_mem_flags",
        size: "size_t", host_ptr: "void*", errcode_ret: "cl_int*",
    ) -> "cl_mem" [cl_intel_create_buffer_with_properties];
    clCreateCommandBufferKHR(
        num_queues: "cl_uint", queues: "const cl_command_queue*",
        properties: "const cl_command_buffer_properties_khr*", errcode_ret: "cl_int*",
    ) -> "cl_command_buffer_khr" [cl_khr_command_buffer];
    clFinalizeCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr",
    ) -> "cl_int" [cl_khr_command_buffer];
    clRetainCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr",
    ) -> "cl_int" [cl_khr_command_buffer];
    clReleaseCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr",
    ) -> "cl_int" [cl_khr_command_buffer];
    clEnqueueCommandBufferKHR(
        num_queues: "cl_uint", queues: "cl_command_queue*", command_buffer: "cl_command_buffer_khr",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandBarrierWithWaitListKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", num_sync_points_in_wait_list: "cl_uint",
        sync_point_wait_list: "const cl_sync_point_khr*", sync_point: "cl_sync_point_khr*",
        mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandCopyBufferKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", src_buffer: "cl_mem", dst_buffer: "cl_mem",
        src_offset: "size_t", dst_offset: "size_t", size: "size_t",
        num_sync_points_in_wait_list: "cl_uint", sync_point_wait_list: "const cl_sync_point_khr*",
        sync_point: "cl_sync_point_khr*", mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandCopyBufferRectKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", src_buffer: "cl_mem", dst_buffer: "cl_mem",
        src_origin: "const size_t*", dst_origin: "const size_t*", region: "const size_t*",
        src_row_pitch: "size_t", src_slice_pitch: "size_t", dst_row_pitch: "size_t",
        dst_slice_pitch: "size_t", num_sync_points_in_wait_list: "cl_uint",
        sync_point_wait_list: "const cl_sync_point_khr*", sync_point: "cl_sync_point_khr*",
        mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandCopyBufferToImageKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", src_buffer: "cl_mem", dst_image: "cl_mem",
        src_offset: "size_t", dst_origin: "const size_t*", region: "const size_t*",
        num_sync_points_in_wait_list: "cl_uint", sync_point_wait_list: "const cl_sync_point_khr*",
        sync_point: "cl_sync_point_khr*", mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandCopyImageKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", src_image: "cl_mem", dst_image: "cl_mem",
        src_origin: "const size_t*", dst_origin: "const size_t*", region: "const size_t*",
        num_sync_points_in_wait_list: "cl_uint", sync_point_wait_list: "const cl_sync_point_khr*",
        sync_point: "cl_sync_point_khr*", mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandCopyImageToBufferKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", src_image: "cl_mem", dst_buffer: "cl_mem",
        src_origin: "const size_t*", region: "const size_t*", dst_offset: "size_t",
        num_sync_points_in_wait_list: "cl_uint", sync_point_wait_list: "const cl_sync_point_khr*",
        sync_point: "cl_sync_point_khr*", mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandFillBufferKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", buffer: "cl_mem", pattern: "const void*",
        pattern_size: "size_t", offset: "size_t", size: "size_t",
        num_sync_points_in_wait_list: "cl_uint", sync_point_wait_list: "const cl_sync_point_khr*",
        sync_point: "cl_sync_point_khr*", mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandFillImageKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", image: "cl_mem", fill_color: "const void*",
        origin: "const size_t*", region: "const size_t*", num_sync_points_in_wait_list: "cl_uint",
        sync_point_wait_list: "const cl_sync_point_khr*", sync_point: "cl_sync_point_khr*",
        mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandNDRangeKernelKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", kernel: "cl_kernel", work_dim: "cl_uint",
        global_work_offset: "const size_t*", global_work_size: "const size_t*",
        local_work_size: "const size_t*", num_sync_points_in_wait_list: "cl_uint",
        sync_point_wait_list: "const cl_sync_point_khr*", sync_point: "cl_sync_point_khr*",
        mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandSVMMemcpyKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", dst_ptr: "void*", src_ptr: "const void*",
        size: "size_t", num_sync_points_in_wait_list: "cl_uint",
        sync_point_wait_list: "const cl_sync_point_khr*", sync_point: "cl_sync_point_khr*",
        mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clCommandSVMMemFillKHR(
        command_buffer: "cl_command_buffer_khr", command_queue: "cl_command_queue",
        properties: "const cl_command_properties_khr*", svm_ptr: "void*", pattern: "const void*",
        pattern_size: "size_t", size: "size_t", num_sync_points_in_wait_list: "cl_uint",
        sync_point_wait_list: "const cl_sync_point_khr*", sync_point: "cl_sync_point_khr*",
        mutable_handle: "cl_mutable_command_khr*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clGetCommandBufferInfoKHR(
        command_buffer: "cl_command_buffer_khr", param_name: "cl_command_buffer_info_khr",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_command_buffer];
    clUpdateMutableCommandsKHR(
        command_buffer: "cl_command_buffer_khr", num_configs: "cl_uint",
        config_types: "const cl_command_buffer_update_type_khr*", configs: "const void**",
    ) -> "cl_int" [cl_khr_command_buffer_mutable_dispatch];
    clGetMutableCommandInfoKHR(
        command: "cl_mutable_command_khr", param_name: "cl_mutable_command_info_khr",
        param_value_size: "size_t", param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_command_buffer_mutable_dispatch];
    clRemapCommandBufferKHR(
        command_buffer: "cl_command_buffer_khr", automatic: "cl_bool", num_queues: "cl_uint",
        queues: "const cl_command_queue*", num_handles: "cl_uint",
        handles: "const cl_mutable_command_khr*", handles_ret: "cl_mutable_command_khr*",
        errcode_ret: "cl_int*",
    ) -> "cl_command_buffer_khr" [cl_khr_command_buffer_multi_device];
    clSetContentSizeBufferPoCL(
        buffer: "cl_mem", content_size_buffer: "cl_mem",
    ) -> "cl_int" [cl_pocl_content_size];
    clSVMAllocWithPropertiesKHR(
        context: "cl_context", properties: "const cl_svm_alloc_properties_khr*",
        svm_type_index: "cl_uint", size: "size_t", errcode_ret: "cl_int*",
    ) -> "void*" [cl_khr_unified_svm];
    clSVMFreeWithPropertiesKHR(
        context: "cl_context", properties: "const cl_svm_free_properties_khr*",
        flags: "cl_svm_free_flags_khr", ptr: "void*",
    ) -> "cl_int" [cl_khr_unified_svm];
    clGetSVMPointerInfoKHR(
        context: "cl_context", device: "cl_device_id", ptr: "const void*",
        param_name: "cl_svm_pointer_info_khr", param_value_size: "size_t", param_value: "void*",
        param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_khr_unified_svm];
    clGetSVMSuggestedTypeIndexKHR(
        context: "cl_context", required_capabilities: "cl_svm_capabilities_khr",
        desired_capabilities: "cl_svm_capabilities_khr",
        properties: "const cl_svm_alloc_properties_khr*", size: "size_t",
        suggested_svm_type_index: "cl_uint*",
    ) -> "cl_int" [cl_khr_unified_svm];
    clSetMemObjectDestructorAPPLE(
        memobj: "cl_mem", pfn_notify: "void (*)(cl_mem memobj, void* user_data)",
        user_data: "void*",
    ) -> "cl_int" [cl_APPLE_SetMemObjectDestructor];
    clSetKernelArgDevicePointerEXT(
        kernel: "cl_kernel", arg_index: "cl_uint", arg_value: "cl_mem_device_address_ext",
    ) -> "cl_int" [cl_ext_buffer_device_address];
    clGetLayerInfo(
        param_name: "cl_layer_info", param_value_size: "size_t", param_value: "void*",
        param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_loader_layers];
    clInitLayer(
        num_entries: "cl_uint", target_dispatch: "const cl_icd_dispatch*",
        num_entries_ret: "cl_uint*", layer_dispatch_ret: "const cl_icd_dispatch**",
    ) -> "cl_int" [cl_loader_layers];
    clInitLayerWithProperties(
        num_entries: "cl_uint", target_dispatch: "const cl_icd_dispatch*",
        num_entries_ret: "cl_uint*", layer_dispatch_ret: "const cl_icd_dispatch**",
        properties: "const cl_layer_properties*",
    ) -> "cl_int" [cl_loader_layers];
    clDeinitLayer() -> "cl_int" [cl_loader_layers];
    clGetICDLoaderInfoOCLICD(
        param_name: "cl_icdl_info", param_value_size: "size_t", param_value: "void*",
        param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_loader_info];
    clGetSupportedGLTextureFormatsINTEL(
        context: "cl_context", flags: "cl_mem_flags", image_type: "cl_mem_object_type",
        num_entries: "cl_uint", gl_formats: "cl_GLenum*", num_texture_formats: "cl_uint*",
    ) -> "cl_int" [cl_intel_sharing_format_query_gl];
    clGetSupportedDX9MediaSurfaceFormatsINTEL(
        context: "cl_context", flags: "cl_mem_flags", image_type: "cl_mem_object_type",
        plane: "cl_uint", num_entries: "cl_uint", dx9_formats: "D3DFORMAT*",
        num_surface_formats: "cl_uint*",
    ) -> "cl_int" [cl_intel_sharing_format_query_dx9];
    clGetSupportedD3D10TextureFormatsINTEL(
        context: "cl_context", flags: "cl_mem_flags", image_type: "cl_mem_object_type",
        num_entries: "cl_uint", d3d10_formats: "DXGI_FORMAT*", num_texture_formats: "cl_uint*",
    ) -> "cl_int" [cl_intel_sharing_format_query_d3d10];
    clGetSupportedD3D11TextureFormatsINTEL(
        context: "cl_context", flags: "cl_mem_flags", image_type: "cl_mem_object_type",
        plane: "cl_uint", num_entries: "cl_uint", d3d11_formats: "DXGI_FORMAT*",
        num_texture_formats: "cl_uint*",
    ) -> "cl_int" [cl_intel_sharing_format_query_d3d11];
    clGetSupportedVA_APIMediaSurfaceFormatsINTEL(
        context: "cl_context", flags: "cl_mem_flags", image_type: "cl_mem_object_type",
        plane: "cl_uint", num_entries: "cl_uint", va_api_formats: "VAImageFormat*",
        num_surface_formats: "cl_uint*",
    ) -> "cl_int" [cl_intel_sharing_format_query_va_api];
    clEnqueueReadHostPipeINTEL(
        command_queue: "cl_command_queue", program: "cl_program", pipe_symbol: "const char*",
        blocking_read: "cl_bool", ptr: "void*", size: "size_t", num_events_in_wait_list: "cl_uint",
        event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_program_scope_host_pipe];
    clEnqueueWriteHostPipeINTEL(
        command_queue: "cl_command_queue", program: "cl_program", pipe_symbol: "const char*",
        blocking_write: "cl_bool", ptr: "const void*", size: "size_t",
        num_events_in_wait_list: "cl_uint", event_wait_list: "const cl_event*", event: "cl_event*",
    ) -> "cl_int" [cl_intel_program_scope_host_pipe];
    clGetImageRequirementsInfoEXT(
        context: "cl_context", properties: "const cl_mem_properties*", flags: "cl_mem_flags",
        image_format: "const cl_image_format*", image_desc: "const cl_image_desc*",
        param_name: "cl_image_requirements_info_ext", param_value_size: "size_t",
        param_value: "void*", param_value_size_ret: "size_t*",
    ) -> "cl_int" [cl_ext_image_requirements_info];
    clCancelCommandsIMG(
        event_list: "const cl_event*", num_events_in_list: "size_t",
    ) -> "cl_int" [cl_img_cancel_command];
    clSetPerfHintQCOM(
        context: "cl_context", perf_hint: "cl_perf_hint_qcom",
    ) -> "cl_int" [cl_qcom_perf_hint];
}
