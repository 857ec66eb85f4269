// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

enums! {
    /// What a sampler reads outside an image.
    AddressingMode(u32) = cl_addressing_mode "ADDRESS_" {
        NONE = CL_ADDRESS_NONE = 0x1130, [1.0];
        CLAMP_TO_EDGE = CL_ADDRESS_CLAMP_TO_EDGE = 0x1131, [1.0];
        CLAMP = CL_ADDRESS_CLAMP = 0x1132, [1.0];
        REPEAT = CL_ADDRESS_REPEAT = 0x1133, [1.0];
        MIRRORED_REPEAT = CL_ADDRESS_MIRRORED_REPEAT = 0x1134, [1.1];
    }

    /// A cache level or node to split a device along.
    AffinityDomainExt(u64) = cl_affinity_domain_ext "AFFINITY_DOMAIN_" {
        L1_CACHE_EXT = CL_AFFINITY_DOMAIN_L1_CACHE_EXT = 1, [cl_ext_device_fission];
        L2_CACHE_EXT = CL_AFFINITY_DOMAIN_L2_CACHE_EXT = 2, [cl_ext_device_fission];
        L3_CACHE_EXT = CL_AFFINITY_DOMAIN_L3_CACHE_EXT = 3, [cl_ext_device_fission];
        L4_CACHE_EXT = CL_AFFINITY_DOMAIN_L4_CACHE_EXT = 4, [cl_ext_device_fission];
        NUMA_EXT = CL_AFFINITY_DOMAIN_NUMA_EXT = 0x0010, [cl_ext_device_fission];
        NEXT_FISSIONABLE_EXT = CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT = 0x0100, [cl_ext_device_fission];
    }

    /// How a kernel may use an image or pipe argument.
    ArgAccess(u32) = cl_kernel_arg_access_qualifier "KERNEL_ARG_ACCESS_" {
        READ_ONLY = CL_KERNEL_ARG_ACCESS_READ_ONLY = 0x11A0, [1.2];
        WRITE_ONLY = CL_KERNEL_ARG_ACCESS_WRITE_ONLY = 0x11A1, [1.2];
        READ_WRITE = CL_KERNEL_ARG_ACCESS_READ_WRITE = 0x11A2, [1.2];
        NONE = CL_KERNEL_ARG_ACCESS_NONE = 0x11A3, [1.2];
    }

    /// The address space of a kernel argument.
    ArgAddressSpace(u32) = cl_kernel_arg_address_qualifier "KERNEL_ARG_ADDRESS_" {
        GLOBAL = CL_KERNEL_ARG_ADDRESS_GLOBAL = 0x119B, [1.2];
        LOCAL = CL_KERNEL_ARG_ADDRESS_LOCAL = 0x119C, [1.2];
        CONSTANT = CL_KERNEL_ARG_ADDRESS_CONSTANT = 0x119D, [1.2];
        PRIVATE = CL_KERNEL_ARG_ADDRESS_PRIVATE = 0x119E, [1.2];
    }

    /// What a program's binary is.
    BinaryType(u32) = cl_program_binary_type "PROGRAM_BINARY_TYPE_" {
        NONE = CL_PROGRAM_BINARY_TYPE_NONE = 0, [1.2];
        COMPILED_OBJECT = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT = 1, [1.2];
        LIBRARY = CL_PROGRAM_BINARY_TYPE_LIBRARY = 2, [1.2];
        EXECUTABLE = CL_PROGRAM_BINARY_TYPE_EXECUTABLE = 4, [1.2];
        INTERMEDIATE = CL_PROGRAM_BINARY_TYPE_INTERMEDIATE = 0x40E1, [cl_khr_spir];
    }

    /// How far a program's build has come.
    BuildStatus(i32) = cl_build_status "BUILD_" {
        SUCCESS = CL_BUILD_SUCCESS = 0, [1.0];
        NONE = CL_BUILD_NONE = -1, [1.0];
        ERROR = CL_BUILD_ERROR = -2, [1.0];
        IN_PROGRESS = CL_BUILD_IN_PROGRESS = -3, [1.0];
    }

    /// The kind of cache in front of global memory.
    CacheType(u32) = cl_device_mem_cache_type "" {
        NONE = CL_NONE = 0, [1.0];
        READ_ONLY_CACHE = CL_READ_ONLY_CACHE = 1, [1.0];
        READ_WRITE_CACHE = CL_READ_WRITE_CACHE = 2, [1.0];
    }

    /// The channels of a pixel, in their order in memory.
    ChannelOrder(u32) = cl_channel_order "" {
        R = CL_R = 0x10B0, [1.0];
        A = CL_A = 0x10B1, [1.0];
        RG = CL_RG = 0x10B2, [1.0];
        RA = CL_RA = 0x10B3, [1.0];
        RGB = CL_RGB = 0x10B4, [1.0];
        RGBA = CL_RGBA = 0x10B5, [1.0];
        BGRA = CL_BGRA = 0x10B6, [1.0];
        ARGB = CL_ARGB = 0x10B7, [1.0];
        INTENSITY = CL_INTENSITY = 0x10B8, [1.0];
        LUMINANCE = CL_LUMINANCE = 0x10B9, [1.0];
        RX = CL_Rx = 0x10BA, [1.1];
        RGX = CL_RGx = 0x10BB, [1.1];
        RGBX = CL_RGBx = 0x10BC, [1.1];
        DEPTH = CL_DEPTH = 0x10BD, [2.0, cl_khr_depth_images];
        DEPTH_STENCIL = CL_DEPTH_STENCIL = 0x10BE, [cl_khr_gl_depth_images];
        SRGB = CL_sRGB = 0x10BF, [2.0];
        SRGBX = CL_sRGBx = 0x10C0, [2.0];
        SRGBA = CL_sRGBA = 0x10C1, [2.0];
        SBGRA = CL_sBGRA = 0x10C2, [2.0];
        ABGR = CL_ABGR = 0x10C3, [2.0];
        YUYV_INTEL = CL_YUYV_INTEL = 0x4076, [cl_intel_packed_yuv];
        UYVY_INTEL = CL_UYVY_INTEL = 0x4077, [cl_intel_packed_yuv];
        YVYU_INTEL = CL_YVYU_INTEL = 0x4078, [cl_intel_packed_yuv];
        VYUY_INTEL = CL_VYUY_INTEL = 0x4079, [cl_intel_packed_yuv];
        NV21 = CL_NV21 = 0x40D0, [];
        NV21_IMG = CL_NV21_IMG = 0x40D0, [cl_img_yuv_image];
        YV12 = CL_YV12 = 0x40D1, [];
        YV12_IMG = CL_YV12_IMG = 0x40D1, [cl_img_yuv_image];
        NV12_INTEL = CL_NV12_INTEL = 0x410E, [cl_intel_planar_yuv];
    }

    /// The data type of a pixel's channels.
    ChannelType(u32) = cl_channel_type "" {
        SNORM_INT8 = CL_SNORM_INT8 = 0x10D0, [1.0];
        SNORM_INT16 = CL_SNORM_INT16 = 0x10D1, [1.0];
        UNORM_INT8 = CL_UNORM_INT8 = 0x10D2, [1.0];
        UNORM_INT16 = CL_UNORM_INT16 = 0x10D3, [1.0];
        UNORM_SHORT_565 = CL_UNORM_SHORT_565 = 0x10D4, [1.0];
        UNORM_SHORT_555 = CL_UNORM_SHORT_555 = 0x10D5, [1.0];
        UNORM_INT_101010 = CL_UNORM_INT_101010 = 0x10D6, [1.0];
        SIGNED_INT8 = CL_SIGNED_INT8 = 0x10D7, [1.0];
        SIGNED_INT16 = CL_SIGNED_INT16 = 0x10D8, [1.0];
        SIGNED_INT32 = CL_SIGNED_INT32 = 0x10D9, [1.0];
        UNSIGNED_INT8 = CL_UNSIGNED_INT8 = 0x10DA, [1.0];
        UNSIGNED_INT16 = CL_UNSIGNED_INT16 = 0x10DB, [1.0];
        UNSIGNED_INT32 = CL_UNSIGNED_INT32 = 0x10DC, [1.0];
        HALF_FLOAT = CL_HALF_FLOAT = 0x10DD, [1.0];
        FLOAT = CL_FLOAT = 0x10DE, [1.0];
        UNORM_INT24 = CL_UNORM_INT24 = 0x10DF, [cl_khr_gl_depth_images];
        UNORM_INT_101010_2 = CL_UNORM_INT_101010_2 = 0x10E0, [2.1];
        UNORM_INT10X6_EXT = CL_UNORM_INT10X6_EXT = 0x10E1, [cl_ext_image_unsigned_10x6_12x4_14x2];
        UNSIGNED_INT_RAW10_EXT = CL_UNSIGNED_INT_RAW10_EXT = 0x10E3, [cl_ext_image_raw10_raw12];
        UNSIGNED_INT_RAW12_EXT = CL_UNSIGNED_INT_RAW12_EXT = 0x10E4, [cl_ext_image_raw10_raw12];
        UNORM_INT_2_101010_EXT = CL_UNORM_INT_2_101010_EXT = 0x10E5, [cl_ext_image_unorm_int_2_101010];
        UNSIGNED_INT10X6_EXT = CL_UNSIGNED_INT10X6_EXT = 0x10E6, [cl_ext_image_unsigned_10x6_12x4_14x2];
        UNSIGNED_INT12X4_EXT = CL_UNSIGNED_INT12X4_EXT = 0x10E7, [cl_ext_image_unsigned_10x6_12x4_14x2];
        UNSIGNED_INT14X2_EXT = CL_UNSIGNED_INT14X2_EXT = 0x10E8, [cl_ext_image_unsigned_10x6_12x4_14x2];
        UNORM_INT12X4_EXT = CL_UNORM_INT12X4_EXT = 0x10E9, [cl_ext_image_unsigned_10x6_12x4_14x2];
        UNORM_INT14X2_EXT = CL_UNORM_INT14X2_EXT = 0x10EA, [cl_ext_image_unsigned_10x6_12x4_14x2];
    }

    /// The command behind an event.
    CommandType(u32) = cl_command_type "COMMAND_" {
        NDRANGE_KERNEL = CL_COMMAND_NDRANGE_KERNEL = 0x11F0, [1.0];
        TASK = CL_COMMAND_TASK = 0x11F1, [1.0];
        NATIVE_KERNEL = CL_COMMAND_NATIVE_KERNEL = 0x11F2, [1.0];
        READ_BUFFER = CL_COMMAND_READ_BUFFER = 0x11F3, [1.0];
        WRITE_BUFFER = CL_COMMAND_WRITE_BUFFER = 0x11F4, [1.0];
        COPY_BUFFER = CL_COMMAND_COPY_BUFFER = 0x11F5, [1.0];
        READ_IMAGE = CL_COMMAND_READ_IMAGE = 0x11F6, [1.0];
        WRITE_IMAGE = CL_COMMAND_WRITE_IMAGE = 0x11F7, [1.0];
        COPY_IMAGE = CL_COMMAND_COPY_IMAGE = 0x11F8, [1.0];
        COPY_IMAGE_TO_BUFFER = CL_COMMAND_COPY_IMAGE_TO_BUFFER = 0x11F9, [1.0];
        COPY_BUFFER_TO_IMAGE = CL_COMMAND_COPY_BUFFER_TO_IMAGE = 0x11FA, [1.0];
        MAP_BUFFER = CL_COMMAND_MAP_BUFFER = 0x11FB, [1.0];
        MAP_IMAGE = CL_COMMAND_MAP_IMAGE = 0x11FC, [1.0];
        UNMAP_MEM_OBJECT = CL_COMMAND_UNMAP_MEM_OBJECT = 0x11FD, [1.0];
        MARKER = CL_COMMAND_MARKER = 0x11FE, [1.0];
        ACQUIRE_GL_OBJECTS = CL_COMMAND_ACQUIRE_GL_OBJECTS = 0x11FF, [1.0];
        RELEASE_GL_OBJECTS = CL_COMMAND_RELEASE_GL_OBJECTS = 0x1200, [1.0];
        READ_BUFFER_RECT = CL_COMMAND_READ_BUFFER_RECT = 0x1201, [1.1];
        WRITE_BUFFER_RECT = CL_COMMAND_WRITE_BUFFER_RECT = 0x1202, [1.1];
        COPY_BUFFER_RECT = CL_COMMAND_COPY_BUFFER_RECT = 0x1203, [1.1];
        USER = CL_COMMAND_USER = 0x1204, [1.1];
        BARRIER = CL_COMMAND_BARRIER = 0x1205, [1.2];
        MIGRATE_MEM_OBJECTS = CL_COMMAND_MIGRATE_MEM_OBJECTS = 0x1206, [1.2];
        FILL_BUFFER = CL_COMMAND_FILL_BUFFER = 0x1207, [1.2];
        FILL_IMAGE = CL_COMMAND_FILL_IMAGE = 0x1208, [1.2];
        SVM_FREE = CL_COMMAND_SVM_FREE = 0x1209, [2.0];
        SVM_MEMCPY = CL_COMMAND_SVM_MEMCPY = 0x120A, [2.0];
        SVM_MEMFILL = CL_COMMAND_SVM_MEMFILL = 0x120B, [2.0];
        SVM_MAP = CL_COMMAND_SVM_MAP = 0x120C, [2.0];
        SVM_UNMAP = CL_COMMAND_SVM_UNMAP = 0x120D, [2.0];
        SVM_MIGRATE_MEM = CL_COMMAND_SVM_MIGRATE_MEM = 0x120E, [3.0];
        COMMAND_BUFFER_KHR = CL_COMMAND_COMMAND_BUFFER_KHR = 0x12A8, [cl_khr_command_buffer];
        GL_FENCE_SYNC_OBJECT_KHR = CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR = 0x200D, [cl_khr_gl_event];
        ACQUIRE_DX9_MEDIA_SURFACES_KHR = CL_COMMAND_ACQUIRE_DX9_MEDIA_SURFACES_KHR = 0x202B, [cl_khr_dx9_media_sharing];
        RELEASE_DX9_MEDIA_SURFACES_KHR = CL_COMMAND_RELEASE_DX9_MEDIA_SURFACES_KHR = 0x202C, [cl_khr_dx9_media_sharing];
        ACQUIRE_EGL_OBJECTS_KHR = CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR = 0x202D, [cl_khr_egl_image];
        RELEASE_EGL_OBJECTS_KHR = CL_COMMAND_RELEASE_EGL_OBJECTS_KHR = 0x202E, [cl_khr_egl_image];
        EGL_FENCE_SYNC_OBJECT_KHR = CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR = 0x202F, [cl_khr_egl_image];
        SEMAPHORE_WAIT_KHR = CL_COMMAND_SEMAPHORE_WAIT_KHR = 0x2042, [cl_khr_semaphore];
        SEMAPHORE_SIGNAL_KHR = CL_COMMAND_SEMAPHORE_SIGNAL_KHR = 0x2043, [cl_khr_semaphore];
        ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR = CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR = 0x2047, [cl_khr_external_memory];
        RELEASE_EXTERNAL_MEM_OBJECTS_KHR = CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR = 0x2048, [cl_khr_external_memory];
        ACQUIRE_D3D10_OBJECTS_KHR = CL_COMMAND_ACQUIRE_D3D10_OBJECTS_KHR = 0x4017, [cl_khr_d3d10_sharing];
        RELEASE_D3D10_OBJECTS_KHR = CL_COMMAND_RELEASE_D3D10_OBJECTS_KHR = 0x4018, [cl_khr_d3d10_sharing];
        ACQUIRE_D3D11_OBJECTS_KHR = CL_COMMAND_ACQUIRE_D3D11_OBJECTS_KHR = 0x4020, [cl_khr_d3d11_sharing];
        RELEASE_D3D11_OBJECTS_KHR = CL_COMMAND_RELEASE_D3D11_OBJECTS_KHR = 0x4021, [cl_khr_d3d11_sharing];
        ACQUIRE_DX9_OBJECTS_INTEL = CL_COMMAND_ACQUIRE_DX9_OBJECTS_INTEL = 0x402A, [cl_intel_dx9_media_sharing];
        RELEASE_DX9_OBJECTS_INTEL = CL_COMMAND_RELEASE_DX9_OBJECTS_INTEL = 0x402B, [cl_intel_dx9_media_sharing];
        ACQUIRE_D3D9_OBJECTS_INTEL = CL_COMMAND_ACQUIRE_D3D9_OBJECTS_INTEL = 0x402A, [];
        RELEASE_D3D9_OBJECTS_INTEL = CL_COMMAND_RELEASE_D3D9_OBJECTS_INTEL = 0x402B, [];
        MIGRATE_MEM_OBJECT_EXT = CL_COMMAND_MIGRATE_MEM_OBJECT_EXT = 0x4040, [cl_ext_migrate_memobject];
        ACQUIRE_VA_API_MEDIA_SURFACES_INTEL = CL_COMMAND_ACQUIRE_VA_API_MEDIA_SURFACES_INTEL = 0x409A, [cl_intel_va_api_media_sharing];
        RELEASE_VA_API_MEDIA_SURFACES_INTEL = CL_COMMAND_RELEASE_VA_API_MEDIA_SURFACES_INTEL = 0x409B, [cl_intel_va_api_media_sharing];
        SVM_FREE_ARM = CL_COMMAND_SVM_FREE_ARM = 0x40BA, [cl_arm_shared_virtual_memory];
        SVM_MEMCPY_ARM = CL_COMMAND_SVM_MEMCPY_ARM = 0x40BB, [cl_arm_shared_virtual_memory];
        SVM_MEMFILL_ARM = CL_COMMAND_SVM_MEMFILL_ARM = 0x40BC, [cl_arm_shared_virtual_memory];
        SVM_MAP_ARM = CL_COMMAND_SVM_MAP_ARM = 0x40BD, [cl_arm_shared_virtual_memory];
        SVM_UNMAP_ARM = CL_COMMAND_SVM_UNMAP_ARM = 0x40BE, [cl_arm_shared_virtual_memory];
        ACQUIRE_GRALLOC_OBJECTS_IMG = CL_COMMAND_ACQUIRE_GRALLOC_OBJECTS_IMG = 0x40D2, [cl_img_use_gralloc_ptr];
        RELEASE_GRALLOC_OBJECTS_IMG = CL_COMMAND_RELEASE_GRALLOC_OBJECTS_IMG = 0x40D3, [cl_img_use_gralloc_ptr];
        GENERATE_MIPMAP_IMG = CL_COMMAND_GENERATE_MIPMAP_IMG = 0x40D6, [cl_img_generate_mipmap];
        MEMFILL_INTEL = CL_COMMAND_MEMFILL_INTEL = 0x4204, [cl_intel_unified_shared_memory];
        MEMCPY_INTEL = CL_COMMAND_MEMCPY_INTEL = 0x4205, [cl_intel_unified_shared_memory];
        MIGRATEMEM_INTEL = CL_COMMAND_MIGRATEMEM_INTEL = 0x4206, [cl_intel_unified_shared_memory];
        MEMADVISE_INTEL = CL_COMMAND_MEMADVISE_INTEL = 0x4207, [cl_intel_unified_shared_memory];
        READ_HOST_PIPE_INTEL = CL_COMMAND_READ_HOST_PIPE_INTEL = 0x4214, [cl_intel_program_scope_host_pipe];
        WRITE_HOST_PIPE_INTEL = CL_COMMAND_WRITE_HOST_PIPE_INTEL = 0x4215, [cl_intel_program_scope_host_pipe];
    }

    /// How far a command has come. A negative value is an error code.
    ExecutionStatus(i32) = cl_command_execution_status "" {
        COMPLETE = CL_COMPLETE = 0, [1.0];
        RUNNING = CL_RUNNING = 1, [1.0];
        SUBMITTED = CL_SUBMITTED = 2, [1.0];
        QUEUED = CL_QUEUED = 3, [1.0];
    }

    /// A way to share memory with another API.
    ExternalMemoryHandleKhr(u32) = cl_external_memory_handle_type_khr "EXTERNAL_MEMORY_HANDLE_" {
        OPAQUE_FD_KHR = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR = 0x2060, [cl_khr_external_memory_opaque_fd];
        OPAQUE_WIN32_KHR = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR = 0x2061, [cl_khr_external_memory_win32];
        OPAQUE_WIN32_KMT_KHR = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR = 0x2062, [cl_khr_external_memory_win32];
        DMA_BUF_KHR = CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR = 0x2067, [cl_khr_external_memory_dma_buf];
        OPAQUE_WIN32_NAME_KHR = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR = 0x2069, [cl_khr_external_memory_win32];
        ANDROID_HARDWARE_BUFFER_KHR = CL_EXTERNAL_MEMORY_HANDLE_ANDROID_HARDWARE_BUFFER_KHR = 0x2070, [cl_khr_external_memory_android_hardware_buffer];
        D3D11_TEXTURE_KHR = CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR = 0x2063, [];
        D3D11_TEXTURE_KMT_KHR = CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KMT_KHR = 0x2064, [];
        D3D12_HEAP_KHR = CL_EXTERNAL_MEMORY_HANDLE_D3D12_HEAP_KHR = 0x2065, [];
        D3D12_RESOURCE_KHR = CL_EXTERNAL_MEMORY_HANDLE_D3D12_RESOURCE_KHR = 0x2066, [];
    }

    /// How a sampler interpolates.
    FilterMode(u32) = cl_filter_mode "FILTER_" {
        NEAREST = CL_FILTER_NEAREST = 0x1140, [1.0];
        LINEAR = CL_FILTER_LINEAR = 0x1141, [1.0];
    }

    /// The kind of OpenGL object behind a memory object.
    GlObjectType(u32) = cl_gl_object_type "GL_OBJECT_" {
        BUFFER = CL_GL_OBJECT_BUFFER = 0x2000, [cl_khr_gl_sharing];
        TEXTURE2D = CL_GL_OBJECT_TEXTURE2D = 0x2001, [cl_khr_gl_sharing];
        TEXTURE3D = CL_GL_OBJECT_TEXTURE3D = 0x2002, [cl_khr_gl_sharing];
        RENDERBUFFER = CL_GL_OBJECT_RENDERBUFFER = 0x2003, [cl_khr_gl_sharing];
        TEXTURE2D_ARRAY = CL_GL_OBJECT_TEXTURE2D_ARRAY = 0x200E, [cl_khr_gl_sharing];
        TEXTURE1D = CL_GL_OBJECT_TEXTURE1D = 0x200F, [cl_khr_gl_sharing];
        TEXTURE1D_ARRAY = CL_GL_OBJECT_TEXTURE1D_ARRAY = 0x2010, [cl_khr_gl_sharing];
        TEXTURE_BUFFER = CL_GL_OBJECT_TEXTURE_BUFFER = 0x2011, [cl_khr_gl_sharing];
    }

    /// Where a device keeps local memory.
    LocalMemType(u32) = cl_device_local_mem_type "" {
        LOCAL = CL_LOCAL = 1, [1.0];
        GLOBAL = CL_GLOBAL = 2, [1.0];
    }

    /// The kind of a memory object.
    MemType(u32) = cl_mem_object_type "MEM_OBJECT_" {
        BUFFER = CL_MEM_OBJECT_BUFFER = 0x10F0, [1.0];
        IMAGE2D = CL_MEM_OBJECT_IMAGE2D = 0x10F1, [1.0];
        IMAGE3D = CL_MEM_OBJECT_IMAGE3D = 0x10F2, [1.0];
        IMAGE2D_ARRAY = CL_MEM_OBJECT_IMAGE2D_ARRAY = 0x10F3, [1.2];
        IMAGE1D = CL_MEM_OBJECT_IMAGE1D = 0x10F4, [1.2];
        IMAGE1D_ARRAY = CL_MEM_OBJECT_IMAGE1D_ARRAY = 0x10F5, [1.2];
        IMAGE1D_BUFFER = CL_MEM_OBJECT_IMAGE1D_BUFFER = 0x10F6, [1.2];
        PIPE = CL_MEM_OBJECT_PIPE = 0x10F7, [2.0];
    }

    /// A way to split a device.
    PartitionProperty(isize) = cl_device_partition_property "DEVICE_PARTITION_" {
        EQUALLY = CL_DEVICE_PARTITION_EQUALLY = 0x1086, [1.2];
        BY_COUNTS = CL_DEVICE_PARTITION_BY_COUNTS = 0x1087, [1.2];
        BY_AFFINITY_DOMAIN = CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN = 0x1088, [1.2];
        BY_NAMES_INTEL = CL_DEVICE_PARTITION_BY_NAMES_INTEL = 0x4052, [cl_intel_device_partition_by_names];
        NONE = CL_NONE = 0, [];
    }

    /// A way to split a device before OpenCL 1.2.
    PartitionPropertyExt(u64) = cl_device_partition_property_ext "DEVICE_PARTITION_" {
        EQUALLY_EXT = CL_DEVICE_PARTITION_EQUALLY_EXT = 0x4050, [cl_ext_device_fission];
        BY_COUNTS_EXT = CL_DEVICE_PARTITION_BY_COUNTS_EXT = 0x4051, [cl_ext_device_fission];
        BY_NAMES_EXT = CL_DEVICE_PARTITION_BY_NAMES_EXT = 0x4052, [cl_ext_device_fission];
        BY_AFFINITY_DOMAIN_EXT = CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT = 0x4053, [cl_ext_device_fission];
    }

    /// A way to share a semaphore with another API.
    SemaphoreHandleKhr(u32) = cl_external_semaphore_handle_type_khr "SEMAPHORE_HANDLE_" {
        OPAQUE_FD_KHR = CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR = 0x2055, [cl_khr_external_semaphore_opaque_fd];
        OPAQUE_WIN32_KHR = CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR = 0x2056, [cl_khr_external_semaphore_win32];
        OPAQUE_WIN32_KMT_KHR = CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR = 0x2057, [cl_khr_external_semaphore_win32];
        SYNC_FD_KHR = CL_SEMAPHORE_HANDLE_SYNC_FD_KHR = 0x2058, [cl_khr_external_semaphore_sync_fd];
        D3D12_FENCE_KHR = CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR = 0x2059, [cl_khr_external_semaphore_dx_fence];
        OPAQUE_WIN32_NAME_KHR = CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR = 0x2068, [cl_khr_external_semaphore_win32];
    }

    /// A kind of semaphore.
    SemaphoreTypeKhr(u32) = cl_semaphore_type_khr "SEMAPHORE_TYPE_" {
        BINARY_KHR = CL_SEMAPHORE_TYPE_BINARY_KHR = 1, [cl_khr_semaphore];
    }
}
