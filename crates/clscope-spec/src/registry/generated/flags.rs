// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

flags! {
    /// Cache levels and nodes to split a device along.
    AffinityDomains(u64) = cl_device_affinity_domain "DEVICE_AFFINITY_DOMAIN_" {
        NUMA = CL_DEVICE_AFFINITY_DOMAIN_NUMA = 1 << 0, [1.2];
        L4_CACHE = CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE = 1 << 1, [1.2];
        L3_CACHE = CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE = 1 << 2, [1.2];
        L2_CACHE = CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE = 1 << 3, [1.2];
        L1_CACHE = CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE = 1 << 4, [1.2];
        NEXT_PARTITIONABLE = CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE = 1 << 5, [1.2];
    }

    /// The type qualifiers of a kernel argument.
    ArgQualifiers(u64) = cl_kernel_arg_type_qualifier "KERNEL_ARG_TYPE_" {
        NONE = CL_KERNEL_ARG_TYPE_NONE = 0, [1.2];
        CONST = CL_KERNEL_ARG_TYPE_CONST = 1 << 0, [1.2];
        RESTRICT = CL_KERNEL_ARG_TYPE_RESTRICT = 1 << 1, [1.2];
        VOLATILE = CL_KERNEL_ARG_TYPE_VOLATILE = 1 << 2, [1.2];
        PIPE = CL_KERNEL_ARG_TYPE_PIPE = 1 << 3, [2.0];
    }

    /// Memory orders and scopes of atomics and fences.
    AtomicCapabilities(u64) = cl_device_atomic_capabilities "DEVICE_ATOMIC_" {
        ORDER_RELAXED = CL_DEVICE_ATOMIC_ORDER_RELAXED = 1 << 0, [3.0];
        ORDER_ACQ_REL = CL_DEVICE_ATOMIC_ORDER_ACQ_REL = 1 << 1, [3.0];
        ORDER_SEQ_CST = CL_DEVICE_ATOMIC_ORDER_SEQ_CST = 1 << 2, [3.0];
        SCOPE_WORK_ITEM = CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM = 1 << 3, [3.0];
        SCOPE_WORK_GROUP = CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP = 1 << 4, [3.0];
        SCOPE_DEVICE = CL_DEVICE_ATOMIC_SCOPE_DEVICE = 1 << 5, [3.0];
        SCOPE_ALL_DEVICES = CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES = 1 << 6, [3.0];
    }

    /// What a device's command buffers can do.
    CommandBufferCapabilitiesKhr(u64) = cl_device_command_buffer_capabilities_khr "COMMAND_BUFFER_CAPABILITY_" {
        KERNEL_PRINTF_KHR = CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR = 1 << 0, [cl_khr_command_buffer];
        DEVICE_SIDE_ENQUEUE_KHR = CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR = 1 << 1, [cl_khr_command_buffer];
        SIMULTANEOUS_USE_KHR = CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR = 1 << 2, [cl_khr_command_buffer_mutable_dispatch];
        MULTIPLE_QUEUE_KHR = CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR = 1 << 4, [cl_khr_command_buffer_multi_device];
        OUT_OF_ORDER_KHR = CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR = 1 << 3, [];
    }

    /// How a kernel may end itself.
    ControlledTerminationArm(u64) = cl_device_controlled_termination_capabilities_arm "DEVICE_CONTROLLED_TERMINATION_" {
        SUCCESS_ARM = CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM = 1 << 0, [cl_arm_controlled_kernel_termination];
        FAILURE_ARM = CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM = 1 << 1, [cl_arm_controlled_kernel_termination];
        QUERY_ARM = CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM = 1 << 2, [cl_arm_controlled_kernel_termination];
    }

    /// What kernels that enqueue kernels can do.
    DeviceEnqueueCapabilities(u64) = cl_device_device_enqueue_capabilities "DEVICE_QUEUE_" {
        SUPPORTED = CL_DEVICE_QUEUE_SUPPORTED = 1 << 0, [3.0];
        REPLACEABLE_DEFAULT = CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT = 1 << 1, [3.0];
    }

    /// The kind of a device.
    DeviceType(u64) = cl_device_type "DEVICE_TYPE_" {
        DEFAULT = CL_DEVICE_TYPE_DEFAULT = 1 << 0, [1.0];
        CPU = CL_DEVICE_TYPE_CPU = 1 << 1, [1.0];
        GPU = CL_DEVICE_TYPE_GPU = 1 << 2, [1.0];
        ACCELERATOR = CL_DEVICE_TYPE_ACCELERATOR = 1 << 3, [1.0];
        CUSTOM = CL_DEVICE_TYPE_CUSTOM = 1 << 4, [1.2];
        ALL = CL_DEVICE_TYPE_ALL = 0xFFFFFFFF, [1.0];
        RESERVED0_QCOM = CL_DEVICE_TYPE_RESERVED0_QCOM = 1 << 32, [];
    }

    /// The inputs of integer dot products.
    DotProductCapabilities(u64) = cl_device_integer_dot_product_capabilities "DEVICE_INTEGER_DOT_PRODUCT_" {
        INPUT_4X8BIT_PACKED = CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED = 1 << 0, [3.1];
        INPUT_4X8BIT = CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT = 1 << 1, [3.1];
    }

    /// The kinds of kernel that a device runs.
    ExecCapabilities(u64) = cl_device_exec_capabilities "EXEC_" {
        KERNEL = CL_EXEC_KERNEL = 1 << 0, [1.0];
        NATIVE_KERNEL = CL_EXEC_NATIVE_KERNEL = 1 << 1, [1.0];
    }

    /// Special instructions of Intel GPUs.
    FeaturesIntel(u64) = cl_device_feature_capabilities_intel "DEVICE_FEATURE_FLAG_" {
        DP4A_INTEL = CL_DEVICE_FEATURE_FLAG_DP4A_INTEL = 1 << 0, [cl_intel_device_attribute_query];
        DPAS_INTEL = CL_DEVICE_FEATURE_FLAG_DPAS_INTEL = 1 << 1, [cl_intel_device_attribute_query];
    }

    /// Atomic operations on a floating-point type.
    FpAtomicCapabilitiesExt(u64) = cl_device_fp_atomic_capabilities_ext "DEVICE_" {
        GLOBAL_FP_ATOMIC_LOAD_STORE_EXT = CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT = 1 << 0, [cl_ext_float_atomics];
        GLOBAL_FP_ATOMIC_ADD_EXT = CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT = 1 << 1, [cl_ext_float_atomics];
        GLOBAL_FP_ATOMIC_MIN_MAX_EXT = CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT = 1 << 2, [cl_ext_float_atomics];
        LOCAL_FP_ATOMIC_LOAD_STORE_EXT = CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT = 1 << 16, [cl_ext_float_atomics];
        LOCAL_FP_ATOMIC_ADD_EXT = CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT = 1 << 17, [cl_ext_float_atomics];
        LOCAL_FP_ATOMIC_MIN_MAX_EXT = CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT = 1 << 18, [cl_ext_float_atomics];
    }

    /// How a device computes with a floating-point type.
    FpConfig(u64) = cl_device_fp_config "FP_" {
        DENORM = CL_FP_DENORM = 1 << 0, [1.0];
        INF_NAN = CL_FP_INF_NAN = 1 << 1, [1.0];
        ROUND_TO_NEAREST = CL_FP_ROUND_TO_NEAREST = 1 << 2, [1.0];
        ROUND_TO_ZERO = CL_FP_ROUND_TO_ZERO = 1 << 3, [1.0];
        ROUND_TO_INF = CL_FP_ROUND_TO_INF = 1 << 4, [1.0];
        FMA = CL_FP_FMA = 1 << 5, [1.0];
        SOFT_FLOAT = CL_FP_SOFT_FLOAT = 1 << 6, [1.1];
        CORRECTLY_ROUNDED_DIVIDE_SQRT = CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7, [1.2];
    }

    /// The clocks that a kernel can read.
    KernelClockCapabilitiesKhr(u64) = cl_device_kernel_clock_capabilities_khr "DEVICE_KERNEL_CLOCK_" {
        SCOPE_DEVICE_KHR = CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR = 1 << 0, [cl_khr_kernel_clock];
        SCOPE_WORK_GROUP_KHR = CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR = 1 << 1, [cl_khr_kernel_clock];
        SCOPE_SUB_GROUP_KHR = CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR = 1 << 2, [cl_khr_kernel_clock];
    }

    /// What the host will do with mapped memory.
    MapFlags(u64) = cl_map_flags "MAP_" {
        READ = CL_MAP_READ = 1 << 0, [1.0];
        WRITE = CL_MAP_WRITE = 1 << 1, [1.0];
        WRITE_INVALIDATE_REGION = CL_MAP_WRITE_INVALIDATE_REGION = 1 << 2, [1.2];
    }

    /// Kinds of memory on PowerVR devices.
    MemAllocFlagsImg(u64) = cl_mem_alloc_flags_img "MEM_ALLOC_" {
        RELAX_REQUIREMENTS_IMG = CL_MEM_ALLOC_RELAX_REQUIREMENTS_IMG = 1 << 0, [cl_img_mem_properties];
        GPU_WRITE_COMBINE_IMG = CL_MEM_ALLOC_GPU_WRITE_COMBINE_IMG = 1 << 1, [cl_img_mem_properties];
        GPU_CACHED_IMG = CL_MEM_ALLOC_GPU_CACHED_IMG = 1 << 2, [cl_img_mem_properties];
        CPU_LOCAL_IMG = CL_MEM_ALLOC_CPU_LOCAL_IMG = 1 << 3, [cl_img_mem_properties];
        GPU_LOCAL_IMG = CL_MEM_ALLOC_GPU_LOCAL_IMG = 1 << 4, [cl_img_mem_properties];
        GPU_PRIVATE_IMG = CL_MEM_ALLOC_GPU_PRIVATE_IMG = 1 << 5, [cl_img_mem_properties];
    }

    /// Where a memory object lives and who may use it.
    MemFlags(u64) = cl_mem_flags "MEM_" {
        READ_WRITE = CL_MEM_READ_WRITE = 1 << 0, [1.0];
        WRITE_ONLY = CL_MEM_WRITE_ONLY = 1 << 1, [1.0];
        READ_ONLY = CL_MEM_READ_ONLY = 1 << 2, [1.0];
        USE_HOST_PTR = CL_MEM_USE_HOST_PTR = 1 << 3, [1.0];
        ALLOC_HOST_PTR = CL_MEM_ALLOC_HOST_PTR = 1 << 4, [1.0];
        COPY_HOST_PTR = CL_MEM_COPY_HOST_PTR = 1 << 5, [1.0];
        IMMUTABLE_EXT = CL_MEM_IMMUTABLE_EXT = 1 << 6, [cl_ext_immutable_memory_objects];
        HOST_WRITE_ONLY = CL_MEM_HOST_WRITE_ONLY = 1 << 7, [1.2];
        HOST_READ_ONLY = CL_MEM_HOST_READ_ONLY = 1 << 8, [1.2];
        HOST_NO_ACCESS = CL_MEM_HOST_NO_ACCESS = 1 << 9, [1.2];
        SVM_FINE_GRAIN_BUFFER = CL_MEM_SVM_FINE_GRAIN_BUFFER = 1 << 10, [2.0];
        SVM_ATOMICS = CL_MEM_SVM_ATOMICS = 1 << 11, [2.0];
        KERNEL_READ_AND_WRITE = CL_MEM_KERNEL_READ_AND_WRITE = 1 << 12, [2.0];
        FORCE_HOST_MEMORY_INTEL = CL_MEM_FORCE_HOST_MEMORY_INTEL = 1 << 20, [cl_intel_mem_force_host_memory];
        RESERVED21_INTEL = CL_MEM_RESERVED21_INTEL = 1 << 21, [];
        RESERVED22_INTEL = CL_MEM_RESERVED22_INTEL = 1 << 22, [];
        NO_ACCESS_INTEL = CL_MEM_NO_ACCESS_INTEL = 1 << 24, [cl_intel_planar_yuv];
        ACCESS_FLAGS_UNRESTRICTED_INTEL = CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL = 1 << 25, [cl_intel_planar_yuv];
        USE_UNCACHED_CPU_MEMORY_IMG = CL_MEM_USE_UNCACHED_CPU_MEMORY_IMG = 1 << 26, [cl_img_cached_allocations];
        USE_CACHED_CPU_MEMORY_IMG = CL_MEM_USE_CACHED_CPU_MEMORY_IMG = 1 << 27, [cl_img_cached_allocations];
        USE_GRALLOC_PTR_IMG = CL_MEM_USE_GRALLOC_PTR_IMG = 1 << 28, [cl_img_use_gralloc_ptr];
        EXT_HOST_PTR_QCOM = CL_MEM_EXT_HOST_PTR_QCOM = 1 << 29, [cl_qcom_ext_host_ptr];
        RESERVED0_ARM = CL_MEM_RESERVED0_ARM = 1 << 32, [];
        RESERVED1_ARM = CL_MEM_RESERVED1_ARM = 1 << 33, [];
        RESERVED2_ARM = CL_MEM_RESERVED2_ARM = 1 << 34, [];
        RESERVED3_ARM = CL_MEM_RESERVED3_ARM = 1 << 35, [];
        PROTECTED_ALLOC_ARM = CL_MEM_PROTECTED_ALLOC_ARM = 1 << 36, [cl_arm_protected_memory_allocation];
        RESERVED0_QCOM = CL_MEM_RESERVED0_QCOM = 1 << 37, [];
        RESERVED1_QCOM = CL_MEM_RESERVED1_QCOM = 1 << 38, [];
        RESERVED2_QCOM = CL_MEM_RESERVED2_QCOM = 1 << 39, [];
        RESERVED3_QCOM = CL_MEM_RESERVED3_QCOM = 1 << 40, [];
    }

    /// How memory objects migrate.
    MigrationFlags(u64) = cl_mem_migration_flags "MIGRATE_MEM_OBJECT_" {
        HOST = CL_MIGRATE_MEM_OBJECT_HOST = 1 << 0, [1.2];
        HOST_EXT = CL_MIGRATE_MEM_OBJECT_HOST_EXT = 1 << 0, [cl_ext_migrate_memobject];
        CONTENT_UNDEFINED = CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED = 1 << 1, [1.2];
    }

    /// What can change in a recorded launch.
    MutableDispatchFieldsKhr(u64) = cl_mutable_dispatch_fields_khr "MUTABLE_DISPATCH_" {
        GLOBAL_OFFSET_KHR = CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR = 1 << 0, [cl_khr_command_buffer_mutable_dispatch];
        GLOBAL_SIZE_KHR = CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR = 1 << 1, [cl_khr_command_buffer_mutable_dispatch];
        LOCAL_SIZE_KHR = CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR = 1 << 2, [cl_khr_command_buffer_mutable_dispatch];
        ARGUMENTS_KHR = CL_MUTABLE_DISPATCH_ARGUMENTS_KHR = 1 << 3, [cl_khr_command_buffer_mutable_dispatch];
        EXEC_INFO_KHR = CL_MUTABLE_DISPATCH_EXEC_INFO_KHR = 1 << 4, [cl_khr_command_buffer_mutable_dispatch];
    }

    /// What command buffers can do across devices.
    PlatformCommandBufferCapabilitiesKhr(u64) = cl_platform_command_buffer_capabilities_khr "COMMAND_BUFFER_PLATFORM_" {
        UNIVERSAL_SYNC_KHR = CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR = 1 << 0, [cl_khr_command_buffer_multi_device];
        REMAP_QUEUES_KHR = CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR = 1 << 1, [cl_khr_command_buffer_multi_device];
        AUTOMATIC_REMAP_KHR = CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR = 1 << 2, [cl_khr_command_buffer_multi_device];
    }

    /// The commands that a queue family takes.
    QueueCapabilitiesIntel(u64) = cl_command_queue_capabilities_intel "QUEUE_CAPABILITY_" {
        CREATE_SINGLE_QUEUE_EVENTS_INTEL = CL_QUEUE_CAPABILITY_CREATE_SINGLE_QUEUE_EVENTS_INTEL = 1 << 0, [cl_intel_command_queue_families];
        CREATE_CROSS_QUEUE_EVENTS_INTEL = CL_QUEUE_CAPABILITY_CREATE_CROSS_QUEUE_EVENTS_INTEL = 1 << 1, [cl_intel_command_queue_families];
        SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL = CL_QUEUE_CAPABILITY_SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL = 1 << 2, [cl_intel_command_queue_families];
        CROSS_QUEUE_EVENT_WAIT_LIST_INTEL = CL_QUEUE_CAPABILITY_CROSS_QUEUE_EVENT_WAIT_LIST_INTEL = 1 << 3, [cl_intel_command_queue_families];
        TRANSFER_BUFFER_INTEL = CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_INTEL = 1 << 8, [cl_intel_command_queue_families];
        TRANSFER_BUFFER_RECT_INTEL = CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_RECT_INTEL = 1 << 9, [cl_intel_command_queue_families];
        MAP_BUFFER_INTEL = CL_QUEUE_CAPABILITY_MAP_BUFFER_INTEL = 1 << 10, [cl_intel_command_queue_families];
        FILL_BUFFER_INTEL = CL_QUEUE_CAPABILITY_FILL_BUFFER_INTEL = 1 << 11, [cl_intel_command_queue_families];
        TRANSFER_IMAGE_INTEL = CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_INTEL = 1 << 12, [cl_intel_command_queue_families];
        MAP_IMAGE_INTEL = CL_QUEUE_CAPABILITY_MAP_IMAGE_INTEL = 1 << 13, [cl_intel_command_queue_families];
        FILL_IMAGE_INTEL = CL_QUEUE_CAPABILITY_FILL_IMAGE_INTEL = 1 << 14, [cl_intel_command_queue_families];
        TRANSFER_BUFFER_IMAGE_INTEL = CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_IMAGE_INTEL = 1 << 15, [cl_intel_command_queue_families];
        TRANSFER_IMAGE_BUFFER_INTEL = CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_BUFFER_INTEL = 1 << 16, [cl_intel_command_queue_families];
        MARKER_INTEL = CL_QUEUE_CAPABILITY_MARKER_INTEL = 1 << 24, [cl_intel_command_queue_families];
        BARRIER_INTEL = CL_QUEUE_CAPABILITY_BARRIER_INTEL = 1 << 25, [cl_intel_command_queue_families];
        KERNEL_INTEL = CL_QUEUE_CAPABILITY_KERNEL_INTEL = 1 << 26, [cl_intel_command_queue_families];
    }

    /// How a command queue behaves.
    QueueProperties(u64) = cl_command_queue_properties "QUEUE_" {
        OUT_OF_ORDER_EXEC_MODE_ENABLE = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1 << 0, [1.0];
        PROFILING_ENABLE = CL_QUEUE_PROFILING_ENABLE = 1 << 1, [1.0];
        ON_DEVICE = CL_QUEUE_ON_DEVICE = 1 << 2, [2.0];
        ON_DEVICE_DEFAULT = CL_QUEUE_ON_DEVICE_DEFAULT = 1 << 3, [2.0];
        NO_SYNC_OPERATIONS_INTEL = CL_QUEUE_NO_SYNC_OPERATIONS_INTEL = 1 << 29, [cl_intel_queue_no_sync_operations];
        RESERVED_QCOM = CL_QUEUE_RESERVED_QCOM = 1 << 30, [];
        THREAD_LOCAL_EXEC_ENABLE_INTEL = CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL = 1 << 31, [cl_intel_exec_by_local_thread];
    }

    /// How work can be scheduled on Mali devices.
    SchedulingControlsArm(u64) = cl_device_scheduling_controls_capabilities_arm "DEVICE_SCHEDULING_" {
        KERNEL_BATCHING_ARM = CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM = 1 << 0, [cl_arm_scheduling_controls];
        WORKGROUP_BATCH_SIZE_ARM = CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM = 1 << 1, [cl_arm_scheduling_controls];
        WORKGROUP_BATCH_SIZE_MODIFIER_ARM = CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM = 1 << 2, [cl_arm_scheduling_controls];
        DEFERRED_FLUSH_ARM = CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM = 1 << 3, [cl_arm_scheduling_controls];
        REGISTER_ALLOCATION_ARM = CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM = 1 << 4, [cl_arm_scheduling_controls];
        WARP_THROTTLING_ARM = CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM = 1 << 5, [cl_arm_scheduling_controls];
        COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM = CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM = 1 << 6, [cl_arm_scheduling_controls];
        COMPUTE_UNIT_LIMIT_ARM = CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM = 1 << 7, [cl_arm_scheduling_controls];
    }

    /// How work can be scheduled on PowerVR devices.
    SchedulingControlsImg(u64) = cl_device_scheduling_controls_capabilities_img "DEVICE_WORK_GROUP_" {
        SCHEDULING_ALGORITHM_LINEAR_ORDER_IMG = CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_LINEAR_ORDER_IMG = 1 << 0, [cl_img_scheduling_controls];
        SCHEDULING_ALGORITHM_MORTON_ORDER_IMG = CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_MORTON_ORDER_IMG = 1 << 1, [cl_img_scheduling_controls];
        SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER_IMG = CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER_IMG = 1 << 2, [cl_img_scheduling_controls];
        SCHEDULING_ALGORITHM_THREED_MORTON_ORDER_IMG = CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_THREED_MORTON_ORDER_IMG = 1 << 3, [cl_img_scheduling_controls];
        ARBITRATION_ALGORITHM_TASK_DEMAND_IMG = CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_TASK_DEMAND_IMG = 1 << 8, [cl_img_scheduling_controls];
        ARBITRATION_ALGORITHM_ROUND_ROBIN_IMG = CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_ROUND_ROBIN_IMG = 1 << 9, [cl_img_scheduling_controls];
        EXECUTE_COUNT_IMG = CL_DEVICE_WORK_GROUP_EXECUTE_COUNT_IMG = 1 << 10, [cl_img_scheduling_controls];
    }

    /// The kinds of shared virtual memory.
    SvmCapabilities(u64) = cl_device_svm_capabilities "DEVICE_SVM_" {
        COARSE_GRAIN_BUFFER = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER = 1 << 0, [2.0];
        FINE_GRAIN_BUFFER = CL_DEVICE_SVM_FINE_GRAIN_BUFFER = 1 << 1, [2.0];
        FINE_GRAIN_SYSTEM = CL_DEVICE_SVM_FINE_GRAIN_SYSTEM = 1 << 2, [2.0];
        ATOMICS = CL_DEVICE_SVM_ATOMICS = 1 << 3, [2.0];
    }

    /// What one type of shared virtual memory can do.
    SvmTypeCapabilitiesKhr(u64) = cl_svm_capabilities_khr "SVM_CAPABILITY_" {
        SINGLE_ADDRESS_SPACE_KHR = CL_SVM_CAPABILITY_SINGLE_ADDRESS_SPACE_KHR = 1 << 0, [cl_khr_unified_svm];
        SYSTEM_ALLOCATED_KHR = CL_SVM_CAPABILITY_SYSTEM_ALLOCATED_KHR = 1 << 1, [cl_khr_unified_svm];
        DEVICE_OWNED_KHR = CL_SVM_CAPABILITY_DEVICE_OWNED_KHR = 1 << 2, [cl_khr_unified_svm];
        DEVICE_UNASSOCIATED_KHR = CL_SVM_CAPABILITY_DEVICE_UNASSOCIATED_KHR = 1 << 3, [cl_khr_unified_svm];
        CONTEXT_ACCESS_KHR = CL_SVM_CAPABILITY_CONTEXT_ACCESS_KHR = 1 << 4, [cl_khr_unified_svm];
        HOST_OWNED_KHR = CL_SVM_CAPABILITY_HOST_OWNED_KHR = 1 << 5, [cl_khr_unified_svm];
        HOST_READ_KHR = CL_SVM_CAPABILITY_HOST_READ_KHR = 1 << 6, [cl_khr_unified_svm];
        HOST_WRITE_KHR = CL_SVM_CAPABILITY_HOST_WRITE_KHR = 1 << 7, [cl_khr_unified_svm];
        HOST_MAP_KHR = CL_SVM_CAPABILITY_HOST_MAP_KHR = 1 << 8, [cl_khr_unified_svm];
        DEVICE_READ_KHR = CL_SVM_CAPABILITY_DEVICE_READ_KHR = 1 << 9, [cl_khr_unified_svm];
        DEVICE_WRITE_KHR = CL_SVM_CAPABILITY_DEVICE_WRITE_KHR = 1 << 10, [cl_khr_unified_svm];
        DEVICE_ATOMIC_ACCESS_KHR = CL_SVM_CAPABILITY_DEVICE_ATOMIC_ACCESS_KHR = 1 << 11, [cl_khr_unified_svm];
        CONCURRENT_ACCESS_KHR = CL_SVM_CAPABILITY_CONCURRENT_ACCESS_KHR = 1 << 12, [cl_khr_unified_svm];
        CONCURRENT_ATOMIC_ACCESS_KHR = CL_SVM_CAPABILITY_CONCURRENT_ATOMIC_ACCESS_KHR = 1 << 13, [cl_khr_unified_svm];
        INDIRECT_ACCESS_KHR = CL_SVM_CAPABILITY_INDIRECT_ACCESS_KHR = 1 << 14, [cl_khr_unified_svm];
    }

    /// What can be terminated early.
    TerminateCapabilitiesKhr(u64) = cl_device_terminate_capability_khr "DEVICE_TERMINATE_CAPABILITY_" {
        CONTEXT_KHR = CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR = 1 << 0, [cl_khr_terminate_context];
    }

    /// What one kind of unified shared memory can do.
    UsmCapabilitiesIntel(u64) = cl_device_unified_shared_memory_capabilities_intel "UNIFIED_SHARED_MEMORY_" {
        ACCESS_INTEL = CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL = 1 << 0, [cl_intel_unified_shared_memory];
        ATOMIC_ACCESS_INTEL = CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL = 1 << 1, [cl_intel_unified_shared_memory];
        CONCURRENT_ACCESS_INTEL = CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL = 1 << 2, [cl_intel_unified_shared_memory];
        CONCURRENT_ATOMIC_ACCESS_INTEL = CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL = 1 << 3, [cl_intel_unified_shared_memory];
    }
}
