// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

properties! {
    cl_accelerator_info_intel: Values {
        CL_ACCELERATOR_DESCRIPTOR_INTEL = 0x4090, [cl_intel_accelerator];
        CL_ACCELERATOR_REFERENCE_COUNT_INTEL = 0x4091, [cl_intel_accelerator];
        CL_ACCELERATOR_CONTEXT_INTEL = 0x4092, [cl_intel_accelerator];
        CL_ACCELERATOR_TYPE_INTEL = 0x4093, [cl_intel_accelerator];
    }

    cl_command_buffer_info_khr: Values {
        CL_COMMAND_BUFFER_QUEUES_KHR = 0x1294, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_NUM_QUEUES_KHR = 0x1295, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR = 0x1296, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_STATE_KHR = 0x1297, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR = 0x1298, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_CONTEXT_KHR = 0x1299, [cl_khr_command_buffer];
    }

    cl_command_queue_info: Values {
        CL_QUEUE_CONTEXT = 0x1090, [1.0];
        CL_QUEUE_DEVICE = 0x1091, [1.0];
        CL_QUEUE_REFERENCE_COUNT = 0x1092, [1.0];
        CL_QUEUE_PROPERTIES = 0x1093, [1.0];
        CL_QUEUE_SIZE = 0x1094, [2.0];
        CL_QUEUE_DEVICE_DEFAULT = 0x1095, [2.1];
        CL_QUEUE_PROPERTIES_ARRAY = 0x1098, [3.0];
    }

    cl_context_info: Values {
        CL_CONTEXT_REFERENCE_COUNT = 0x1080, [1.0];
        CL_CONTEXT_DEVICES = 0x1081, [1.0];
        CL_CONTEXT_PROPERTIES = 0x1082, [1.0];
        CL_CONTEXT_NUM_DEVICES = 0x1083, [1.1];
        CL_CONTEXT_ADAPTER_D3D9_KHR = 0x2025, [cl_khr_dx9_media_sharing];
        CL_CONTEXT_ADAPTER_D3D9EX_KHR = 0x2026, [cl_khr_dx9_media_sharing];
        CL_CONTEXT_ADAPTER_DXVA_KHR = 0x2027, [cl_khr_dx9_media_sharing];
        CL_CONTEXT_D3D10_DEVICE_KHR = 0x4014, [cl_khr_d3d10_sharing];
        CL_CONTEXT_D3D11_DEVICE_KHR = 0x401D, [cl_khr_d3d11_sharing];
        CL_CONTEXT_D3D9_DEVICE_INTEL = 0x4026, [cl_intel_dx9_media_sharing];
        CL_CONTEXT_D3D10_PREFER_SHARED_RESOURCES_KHR = 0x402C, [cl_khr_d3d10_sharing];
        CL_CONTEXT_D3D11_PREFER_SHARED_RESOURCES_KHR = 0x402D, [cl_khr_d3d11_sharing];
        CL_CONTEXT_D3D9EX_DEVICE_INTEL = 0x4072, [cl_intel_dx9_media_sharing];
        CL_CONTEXT_DXVA_DEVICE_INTEL = 0x4073, [cl_intel_dx9_media_sharing];
        CL_CONTEXT_VA_API_DISPLAY_INTEL = 0x4097, [cl_intel_va_api_media_sharing];
        CL_CONTEXT_PERF_HINT_QCOM = 0x40C2, [cl_qcom_perf_hint];
    }

    cl_device_info: Values {
        CL_DEVICE_TYPE = 0x1000, [1.0];
        CL_DEVICE_VENDOR_ID = 0x1001, [1.0];
        CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002, [1.0];
        CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS = 0x1003, [1.0];
        CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004, [1.0];
        CL_DEVICE_MAX_WORK_ITEM_SIZES = 0x1005, [1.0];
        CL_DEVICE_MAX_WORK_GROUP_SIZES = 0x1005, [3.1];
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR = 0x1006, [1.0];
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT = 0x1007, [1.0];
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT = 0x1008, [1.0];
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG = 0x1009, [1.0];
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT = 0x100A, [1.0];
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE = 0x100B, [1.0];
        CL_DEVICE_MAX_CLOCK_FREQUENCY = 0x100C, [1.0];
        CL_DEVICE_ADDRESS_BITS = 0x100D, [1.0];
        CL_DEVICE_MAX_READ_IMAGE_ARGS = 0x100E, [1.0];
        CL_DEVICE_MAX_WRITE_IMAGE_ARGS = 0x100F, [1.0];
        CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010, [1.0];
        CL_DEVICE_IMAGE2D_MAX_WIDTH = 0x1011, [1.0];
        CL_DEVICE_IMAGE2D_MAX_HEIGHT = 0x1012, [1.0];
        CL_DEVICE_IMAGE3D_MAX_WIDTH = 0x1013, [1.0];
        CL_DEVICE_IMAGE3D_MAX_HEIGHT = 0x1014, [1.0];
        CL_DEVICE_IMAGE3D_MAX_DEPTH = 0x1015, [1.0];
        CL_DEVICE_IMAGE_SUPPORT = 0x1016, [1.0];
        CL_DEVICE_MAX_PARAMETER_SIZE = 0x1017, [1.0];
        CL_DEVICE_MAX_SAMPLERS = 0x1018, [1.0];
        CL_DEVICE_MEM_BASE_ADDR_ALIGN = 0x1019, [1.0];
        CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE = 0x101A, [1.0];
        CL_DEVICE_SINGLE_FP_CONFIG = 0x101B, [1.0];
        CL_DEVICE_GLOBAL_MEM_CACHE_TYPE = 0x101C, [1.0];
        CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE = 0x101D, [1.0];
        CL_DEVICE_GLOBAL_MEM_CACHE_SIZE = 0x101E, [1.0];
        CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F, [1.0];
        CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE = 0x1020, [1.0];
        CL_DEVICE_MAX_CONSTANT_ARGS = 0x1021, [1.0];
        CL_DEVICE_LOCAL_MEM_TYPE = 0x1022, [1.0];
        CL_DEVICE_LOCAL_MEM_SIZE = 0x1023, [1.0];
        CL_DEVICE_ERROR_CORRECTION_SUPPORT = 0x1024, [1.0];
        CL_DEVICE_PROFILING_TIMER_RESOLUTION = 0x1025, [1.0];
        CL_DEVICE_ENDIAN_LITTLE = 0x1026, [1.0];
        CL_DEVICE_AVAILABLE = 0x1027, [1.0];
        CL_DEVICE_COMPILER_AVAILABLE = 0x1028, [1.0];
        CL_DEVICE_EXECUTION_CAPABILITIES = 0x1029, [1.0];
        CL_DEVICE_QUEUE_PROPERTIES = 0x102A, [1.0];
        CL_DEVICE_QUEUE_ON_HOST_PROPERTIES = 0x102A, [2.0];
        CL_DEVICE_NAME = 0x102B, [1.0];
        CL_DEVICE_VENDOR = 0x102C, [1.0];
        CL_DRIVER_VERSION = 0x102D, [1.0];
        CL_DEVICE_PROFILE = 0x102E, [1.0];
        CL_DEVICE_VERSION = 0x102F, [1.0];
        CL_DEVICE_EXTENSIONS = 0x1030, [1.0];
        CL_DEVICE_PLATFORM = 0x1031, [1.0];
        CL_DEVICE_DOUBLE_FP_CONFIG = 0x1032, [1.2, cl_khr_fp64];
        CL_DEVICE_HALF_FP_CONFIG = 0x1033, [cl_khr_fp16];
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF = 0x1034, [1.1];
        CL_DEVICE_HOST_UNIFIED_MEMORY = 0x1035, [1.1];
        CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR = 0x1036, [1.1];
        CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT = 0x1037, [1.1];
        CL_DEVICE_NATIVE_VECTOR_WIDTH_INT = 0x1038, [1.1];
        CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG = 0x1039, [1.1];
        CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT = 0x103A, [1.1];
        CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE = 0x103B, [1.1];
        CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF = 0x103C, [1.1];
        CL_DEVICE_OPENCL_C_VERSION = 0x103D, [1.1];
        CL_DEVICE_LINKER_AVAILABLE = 0x103E, [1.2];
        CL_DEVICE_BUILT_IN_KERNELS = 0x103F, [1.2];
        CL_DEVICE_IMAGE_MAX_BUFFER_SIZE = 0x1040, [1.2];
        CL_DEVICE_IMAGE_MAX_ARRAY_SIZE = 0x1041, [1.2];
        CL_DEVICE_PARENT_DEVICE = 0x1042, [1.2];
        CL_DEVICE_PARTITION_MAX_SUB_DEVICES = 0x1043, [1.2];
        CL_DEVICE_PARTITION_PROPERTIES = 0x1044, [1.2];
        CL_DEVICE_PARTITION_AFFINITY_DOMAIN = 0x1045, [1.2];
        CL_DEVICE_PARTITION_TYPE = 0x1046, [1.2];
        CL_DEVICE_REFERENCE_COUNT = 0x1047, [1.2];
        CL_DEVICE_PREFERRED_INTEROP_USER_SYNC = 0x1048, [1.2];
        CL_DEVICE_PRINTF_BUFFER_SIZE = 0x1049, [1.2];
        CL_DEVICE_IMAGE_PITCH_ALIGNMENT = 0x104A, [2.0];
        CL_DEVICE_IMAGE_PITCH_ALIGNMENT_KHR = 0x104A, [cl_khr_image2d_from_buffer];
        CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT = 0x104B, [2.0];
        CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT_KHR = 0x104B, [cl_khr_image2d_from_buffer];
        CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS = 0x104C, [2.0];
        CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE = 0x104D, [2.0];
        CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES = 0x104E, [2.0];
        CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE = 0x104F, [2.0];
        CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE = 0x1050, [2.0];
        CL_DEVICE_MAX_ON_DEVICE_QUEUES = 0x1051, [2.0];
        CL_DEVICE_MAX_ON_DEVICE_EVENTS = 0x1052, [2.0];
        CL_DEVICE_SVM_CAPABILITIES = 0x1053, [2.0];
        CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE = 0x1054, [2.0];
        CL_DEVICE_MAX_PIPE_ARGS = 0x1055, [2.0];
        CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS = 0x1056, [2.0];
        CL_DEVICE_PIPE_MAX_PACKET_SIZE = 0x1057, [2.0];
        CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT = 0x1058, [2.0];
        CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT = 0x1059, [2.0];
        CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT = 0x105A, [2.0];
        CL_DEVICE_IL_VERSION = 0x105B, [2.1];
        CL_DEVICE_IL_VERSION_KHR = 0x105B, [cl_khr_il_program];
        CL_DEVICE_MAX_NUM_SUB_GROUPS = 0x105C, [2.1];
        CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS = 0x105D, [2.1];
        CL_DEVICE_NUMERIC_VERSION_KHR = 0x105E, [cl_khr_extended_versioning];
        CL_DEVICE_NUMERIC_VERSION = 0x105E, [3.0];
        CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR = 0x105F, [cl_khr_extended_versioning];
        CL_DEVICE_EXTENSIONS_WITH_VERSION_KHR = 0x1060, [cl_khr_extended_versioning];
        CL_DEVICE_EXTENSIONS_WITH_VERSION = 0x1060, [3.0];
        CL_DEVICE_ILS_WITH_VERSION_KHR = 0x1061, [cl_khr_extended_versioning];
        CL_DEVICE_ILS_WITH_VERSION = 0x1061, [3.0];
        CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION_KHR = 0x1062, [cl_khr_extended_versioning];
        CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION = 0x1062, [3.0];
        CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES = 0x1063, [3.0];
        CL_DEVICE_ATOMIC_FENCE_CAPABILITIES = 0x1064, [3.0];
        CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT = 0x1065, [3.0];
        CL_DEVICE_OPENCL_C_ALL_VERSIONS = 0x1066, [3.0];
        CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x1067, [3.0];
        CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT = 0x1068, [3.0];
        CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT = 0x1069, [3.0];
        CL_DEVICE_UUID_KHR = 0x106A, [cl_khr_device_uuid];
        CL_DEVICE_UUID = 0x106A, [3.1];
        CL_DRIVER_UUID_KHR = 0x106B, [cl_khr_device_uuid];
        CL_DRIVER_UUID = 0x106B, [3.1];
        CL_DEVICE_LUID_VALID_KHR = 0x106C, [cl_khr_device_uuid];
        CL_DEVICE_LUID_VALID = 0x106C, [3.1];
        CL_DEVICE_LUID_KHR = 0x106D, [cl_khr_device_uuid];
        CL_DEVICE_LUID = 0x106D, [3.1];
        CL_DEVICE_NODE_MASK_KHR = 0x106E, [cl_khr_device_uuid];
        CL_DEVICE_NODE_MASK = 0x106E, [3.1];
        CL_DEVICE_OPENCL_C_FEATURES = 0x106F, [3.0];
        CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES = 0x1070, [3.0];
        CL_DEVICE_PIPE_SUPPORT = 0x1071, [3.0];
        CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED = 0x1072, [3.0];
        CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR = 0x1073, [cl_khr_integer_dot_product];
        CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES = 0x1073, [3.1];
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR = 0x1074, [cl_khr_integer_dot_product];
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT = 0x1074, [3.1];
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR = 0x1075, [cl_khr_integer_dot_product];
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED = 0x1075, [3.1];
        CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR = 0x1076, [cl_khr_kernel_clock];
        CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR = 0x1077, [cl_khr_unified_svm];
        CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR = 0x129A, [cl_khr_command_buffer];
        CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR = 0x12A9, [cl_khr_command_buffer];
        CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR = 0x12AA, [cl_khr_command_buffer];
        CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR = 0x12AB, [cl_khr_command_buffer_multi_device];
        CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR = 0x12AC, [cl_khr_command_buffer_multi_device];
        CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR = 0x12B0, [cl_khr_command_buffer_mutable_dispatch];
        CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR = 0x12B9, [cl_khr_spirv_queries];
        CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS = 0x12B9, [3.1];
        CL_DEVICE_SPIRV_EXTENSIONS_KHR = 0x12BA, [cl_khr_spirv_queries];
        CL_DEVICE_SPIRV_EXTENSIONS = 0x12BA, [3.1];
        CL_DEVICE_SPIRV_CAPABILITIES_KHR = 0x12BB, [cl_khr_spirv_queries];
        CL_DEVICE_SPIRV_CAPABILITIES = 0x12BB, [3.1];
        CL_DEVICE_TERMINATE_CAPABILITY_KHR = 0x2031, [cl_khr_terminate_context];
        CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR = 0x2035, [cl_khr_subgroup_named_barrier];
        CL_DEVICE_SEMAPHORE_TYPES_KHR = 0x204C, [cl_khr_semaphore];
        CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR = 0x204D, [cl_khr_external_semaphore];
        CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR = 0x204E, [cl_khr_external_semaphore];
        CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR = 0x204F, [cl_khr_external_memory];
        CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR = 0x2052, [cl_khr_external_memory];
        CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000, [cl_nv_device_attribute_query];
        CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV = 0x4001, [cl_nv_device_attribute_query];
        CL_DEVICE_REGISTERS_PER_BLOCK_NV = 0x4002, [cl_nv_device_attribute_query];
        CL_DEVICE_WARP_SIZE_NV = 0x4003, [cl_nv_device_attribute_query];
        CL_DEVICE_GPU_OVERLAP_NV = 0x4004, [cl_nv_device_attribute_query];
        CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV = 0x4005, [cl_nv_device_attribute_query];
        CL_DEVICE_INTEGRATED_MEMORY_NV = 0x4006, [cl_nv_device_attribute_query];
        CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD = 0x4030, [cl_amd_device_attribute_query];
        CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD = 0x4031, [cl_amd_device_attribute_query];
        CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD = 0x4033, [cl_amd_device_attribute_query];
        CL_DEVICE_PCIE_ID_AMD = 0x4034, [cl_amd_device_attribute_query];
        CL_DEVICE_PROFILING_TIMER_OFFSET_AMD = 0x4036, [cl_amd_device_attribute_query];
        CL_DEVICE_TOPOLOGY_AMD = 0x4037, [cl_amd_device_attribute_query];
        CL_DEVICE_BOARD_NAME_AMD = 0x4038, [cl_amd_device_attribute_query];
        CL_DEVICE_GLOBAL_FREE_MEMORY_AMD = 0x4039, [cl_amd_device_attribute_query];
        CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD = 0x4040, [cl_amd_device_attribute_query];
        CL_DEVICE_SIMD_WIDTH_AMD = 0x4041, [cl_amd_device_attribute_query];
        CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD = 0x4042, [cl_amd_device_attribute_query];
        CL_DEVICE_WAVEFRONT_WIDTH_AMD = 0x4043, [cl_amd_device_attribute_query];
        CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD = 0x4044, [cl_amd_device_attribute_query];
        CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD = 0x4045, [cl_amd_device_attribute_query];
        CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD = 0x4046, [cl_amd_device_attribute_query];
        CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD = 0x4047, [cl_amd_device_attribute_query];
        CL_DEVICE_LOCAL_MEM_BANKS_AMD = 0x4048, [cl_amd_device_attribute_query];
        CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD = 0x4049, [cl_amd_device_attribute_query];
        CL_DEVICE_GFXIP_MAJOR_AMD = 0x404A, [cl_amd_device_attribute_query];
        CL_DEVICE_GFXIP_MINOR_AMD = 0x404B, [cl_amd_device_attribute_query];
        CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD = 0x404C, [cl_amd_device_attribute_query];
        CL_DEVICE_PARENT_DEVICE_EXT = 0x4054, [cl_ext_device_fission];
        CL_DEVICE_PARTITION_TYPES_EXT = 0x4055, [cl_ext_device_fission];
        CL_DEVICE_AFFINITY_DOMAINS_EXT = 0x4056, [cl_ext_device_fission];
        CL_DEVICE_REFERENCE_COUNT_EXT = 0x4057, [cl_ext_device_fission];
        CL_DEVICE_PARTITION_STYLE_EXT = 0x4058, [cl_ext_device_fission];
        CL_DEVICE_ME_VERSION_INTEL = 0x407E, [cl_intel_advanced_motion_estimation];
        CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM = 0x40A0, [cl_qcom_ext_host_ptr];
        CL_DEVICE_PAGE_SIZE_QCOM = 0x40A1, [cl_qcom_ext_host_ptr];
        CL_DEVICE_SVM_CAPABILITIES_ARM = 0x40B6, [cl_arm_shared_virtual_memory];
        CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM = 0x40BF, [cl_arm_core_id];
        CL_DEVICE_MEMORY_CAPABILITIES_IMG = 0x40D8, [cl_img_mem_properties];
        CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG = 0x40DA, [cl_img_safety_mechanisms];
        CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG = 0x40DB, [cl_img_safety_mechanisms];
        CL_DEVICE_SAFETY_MEM_SIZE_IMG = 0x40DC, [cl_img_safety_mechanisms];
        CL_DEVICE_SPIR_VERSIONS = 0x40E0, [cl_khr_spir];
        CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL = 0x4104, [cl_intel_simultaneous_sharing];
        CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL = 0x4105, [cl_intel_simultaneous_sharing];
        CL_DEVICE_SUB_GROUP_SIZES_INTEL = 0x4108, [cl_intel_required_subgroup_size];
        CL_DEVICE_AVC_ME_VERSION_INTEL = 0x410B, [cl_intel_device_side_avc_motion_estimation];
        CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL = 0x410C, [cl_intel_device_side_avc_motion_estimation];
        CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL = 0x410D, [cl_intel_device_side_avc_motion_estimation];
        CL_DEVICE_PCI_BUS_INFO_KHR = 0x410F, [cl_khr_pci_bus_info];
        CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL = 0x417E, [cl_intel_planar_yuv];
        CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL = 0x417F, [cl_intel_planar_yuv];
        CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL = 0x418B, [cl_intel_command_queue_families];
        CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL = 0x4190, [cl_intel_unified_shared_memory];
        CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL = 0x4191, [cl_intel_unified_shared_memory];
        CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL = 0x4192, [cl_intel_unified_shared_memory];
        CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL = 0x4193, [cl_intel_unified_shared_memory];
        CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL = 0x4194, [cl_intel_unified_shared_memory];
        CL_DEVICE_JOB_SLOTS_ARM = 0x41E0, [cl_arm_job_slot_selection];
        CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM = 0x41E4, [cl_arm_scheduling_controls];
        CL_DEVICE_MAX_WARP_COUNT_ARM = 0x41EA, [cl_arm_scheduling_controls];
        CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM = 0x41EB, [cl_arm_scheduling_controls];
        CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM = 0x41EE, [cl_arm_controlled_kernel_termination];
        CL_DEVICE_MAX_HOST_READ_PIPES_INTEL = 0x4211, [];
        CL_DEVICE_MAX_HOST_WRITE_PIPES_INTEL = 0x4212, [];
        CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_IMG = 0x4222, [cl_img_scheduling_controls];
        CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT = 0x4230, [cl_ext_cxx_for_opencl];
        CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT = 0x4231, [cl_ext_float_atomics];
        CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT = 0x4232, [cl_ext_float_atomics];
        CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT = 0x4233, [cl_ext_float_atomics];
        CL_DEVICE_IP_VERSION_INTEL = 0x4250, [cl_intel_device_attribute_query];
        CL_DEVICE_ID_INTEL = 0x4251, [cl_intel_device_attribute_query];
        CL_DEVICE_NUM_SLICES_INTEL = 0x4252, [cl_intel_device_attribute_query];
        CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL = 0x4253, [cl_intel_device_attribute_query];
        CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL = 0x4254, [cl_intel_device_attribute_query];
        CL_DEVICE_NUM_THREADS_PER_EU_INTEL = 0x4255, [cl_intel_device_attribute_query];
        CL_DEVICE_FEATURE_CAPABILITIES_INTEL = 0x4256, [cl_intel_device_attribute_query];
    }

    cl_event_info: Values {
        CL_EVENT_COMMAND_QUEUE = 0x11D0, [1.0];
        CL_EVENT_COMMAND_TYPE = 0x11D1, [1.0];
        CL_EVENT_REFERENCE_COUNT = 0x11D2, [1.0];
        CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11D3, [1.0];
        CL_EVENT_CONTEXT = 0x11D4, [1.1];
        CL_EVENT_COMMAND_TERMINATION_REASON_ARM = 0x41ED, [cl_arm_controlled_kernel_termination];
    }

    cl_gl_context_info: Values {
        CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR = 0x2006, [cl_khr_gl_sharing];
        CL_DEVICES_FOR_GL_CONTEXT_KHR = 0x2007, [cl_khr_gl_sharing];
    }

    cl_gl_texture_info: Values {
        CL_GL_TEXTURE_TARGET = 0x2004, [cl_khr_gl_sharing];
        CL_GL_MIPMAP_LEVEL = 0x2005, [cl_khr_gl_sharing];
        CL_GL_NUM_SAMPLES = 0x2012, [cl_khr_gl_msaa_sharing];
    }

    cl_icdl_info: Values {
        CL_ICDL_OCL_VERSION = 1, [cl_loader_info];
        CL_ICDL_VERSION = 2, [cl_loader_info];
        CL_ICDL_NAME = 3, [cl_loader_info];
        CL_ICDL_VENDOR = 4, [cl_loader_info];
    }

    cl_image_info: Values {
        CL_IMAGE_FORMAT = 0x1110, [1.0];
        CL_IMAGE_ELEMENT_SIZE = 0x1111, [1.0];
        CL_IMAGE_ROW_PITCH = 0x1112, [1.0];
        CL_IMAGE_SLICE_PITCH = 0x1113, [1.0];
        CL_IMAGE_WIDTH = 0x1114, [1.0];
        CL_IMAGE_HEIGHT = 0x1115, [1.0];
        CL_IMAGE_DEPTH = 0x1116, [1.0];
        CL_IMAGE_ARRAY_SIZE = 0x1117, [1.2];
        CL_IMAGE_BUFFER = 0x1118, [1.2];
        CL_IMAGE_NUM_MIP_LEVELS = 0x1119, [1.2];
        CL_IMAGE_NUM_SAMPLES = 0x111A, [1.2];
        CL_IMAGE_DX9_MEDIA_PLANE_KHR = 0x202A, [cl_khr_dx9_media_sharing];
        CL_IMAGE_D3D10_SUBRESOURCE_KHR = 0x4016, [cl_khr_d3d10_sharing];
        CL_IMAGE_D3D11_SUBRESOURCE_KHR = 0x401F, [cl_khr_d3d11_sharing];
        CL_IMAGE_DX9_PLANE_INTEL = 0x4075, [cl_intel_dx9_media_sharing];
        CL_IMAGE_VA_API_PLANE_INTEL = 0x4099, [cl_intel_va_api_media_sharing];
    }

    cl_image_pitch_info_qcom: Values {
        CL_IMAGE_ROW_ALIGNMENT_QCOM = 0x40A2, [cl_qcom_ext_host_ptr];
        CL_IMAGE_SLICE_ALIGNMENT_QCOM = 0x40A3, [cl_qcom_ext_host_ptr];
    }

    cl_image_requirements_info_ext: Values {
        CL_IMAGE_REQUIREMENTS_ROW_PITCH_ALIGNMENT_EXT = 0x1290, [cl_ext_image_requirements_info];
        CL_IMAGE_REQUIREMENTS_SLICE_PITCH_ALIGNMENT_EXT = 0x1291, [cl_ext_image_from_buffer];
        CL_IMAGE_REQUIREMENTS_BASE_ADDRESS_ALIGNMENT_EXT = 0x1292, [cl_ext_image_requirements_info];
        CL_IMAGE_REQUIREMENTS_SIZE_EXT = 0x12B2, [cl_ext_image_requirements_info];
        CL_IMAGE_REQUIREMENTS_MAX_WIDTH_EXT = 0x12B3, [cl_ext_image_requirements_info];
        CL_IMAGE_REQUIREMENTS_MAX_HEIGHT_EXT = 0x12B4, [cl_ext_image_requirements_info];
        CL_IMAGE_REQUIREMENTS_MAX_DEPTH_EXT = 0x12B5, [cl_ext_image_requirements_info];
        CL_IMAGE_REQUIREMENTS_MAX_ARRAY_SIZE_EXT = 0x12B6, [cl_ext_image_requirements_info];
    }

    cl_kernel_arg_info: Values {
        CL_KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196, [1.2];
        CL_KERNEL_ARG_ACCESS_QUALIFIER = 0x1197, [1.2];
        CL_KERNEL_ARG_TYPE_NAME = 0x1198, [1.2];
        CL_KERNEL_ARG_TYPE_QUALIFIER = 0x1199, [1.2];
        CL_KERNEL_ARG_NAME = 0x119A, [1.2];
        CL_KERNEL_ARG_HOST_ACCESSIBLE_PIPE_INTEL = 0x4210, [];
    }

    cl_kernel_exec_info: Values {
        CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6, [2.0];
        CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM = 0x11B7, [2.0];
        CL_KERNEL_EXEC_INFO_SVM_INDIRECT_ACCESS_KHR = 0x11BB, [cl_khr_unified_svm];
        CL_KERNEL_EXEC_INFO_WORKGROUP_BATCH_SIZE_ARM = 0x41E5, [cl_arm_scheduling_controls];
        CL_KERNEL_EXEC_INFO_WORKGROUP_BATCH_SIZE_MODIFIER_ARM = 0x41E6, [cl_arm_scheduling_controls];
        CL_KERNEL_EXEC_INFO_WARP_COUNT_LIMIT_ARM = 0x41E8, [cl_arm_scheduling_controls];
        CL_KERNEL_EXEC_INFO_COMPUTE_UNIT_MAX_QUEUED_BATCHES_ARM = 0x41F1, [cl_arm_scheduling_controls];
        CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL = 0x4200, [cl_intel_unified_shared_memory];
        CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL = 0x4201, [cl_intel_unified_shared_memory];
        CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL = 0x4202, [cl_intel_unified_shared_memory];
        CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL = 0x4203, [cl_intel_unified_shared_memory];
        CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT = 0x5002, [cl_ext_buffer_device_address];
    }

    cl_kernel_exec_info_arm: Values {
        CL_KERNEL_EXEC_INFO_SVM_PTRS_ARM = 0x40B8, [cl_arm_shared_virtual_memory];
        CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM_ARM = 0x40B9, [cl_arm_shared_virtual_memory];
    }

    cl_kernel_info: Values {
        CL_KERNEL_FUNCTION_NAME = 0x1190, [1.0];
        CL_KERNEL_NUM_ARGS = 0x1191, [1.0];
        CL_KERNEL_REFERENCE_COUNT = 0x1192, [1.0];
        CL_KERNEL_CONTEXT = 0x1193, [1.0];
        CL_KERNEL_PROGRAM = 0x1194, [1.0];
        CL_KERNEL_ATTRIBUTES = 0x1195, [1.2];
        CL_KERNEL_MAX_WARP_COUNT_ARM = 0x41E9, [cl_arm_scheduling_controls];
    }

    cl_kernel_sub_group_info: Values {
        CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT = 0x11B8, [2.1];
        CL_KERNEL_MAX_NUM_SUB_GROUPS = 0x11B9, [2.1];
        CL_KERNEL_COMPILE_NUM_SUB_GROUPS = 0x11BA, [2.1];
        CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE = 0x2033, [2.1];
        CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR = 0x2033, [cl_khr_subgroups];
        CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE = 0x2034, [2.1];
        CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR = 0x2034, [cl_khr_subgroups];
        CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL = 0x410A, [cl_intel_required_subgroup_size];
    }

    cl_kernel_work_group_info: Values {
        CL_KERNEL_WORK_GROUP_SIZE = 0x11B0, [1.0];
        CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1, [1.0];
        CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2, [1.0];
        CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x11B3, [1.0];
        CL_KERNEL_PRIVATE_MEM_SIZE = 0x11B4, [1.0];
        CL_KERNEL_GLOBAL_WORK_SIZE = 0x11B5, [1.2];
        CL_KERNEL_SPILL_MEM_SIZE_INTEL = 0x4109, [cl_intel_required_subgroup_size];
        CL_KERNEL_ALLOCATIONS_INFO_INTEL = 0x425A, [cl_intel_kernel_allocations_info];
    }

    cl_layer_info: Values {
        CL_LAYER_API_VERSION = 0x4240, [cl_loader_layers];
        CL_LAYER_NAME = 0x4241, [cl_loader_layers];
    }

    cl_mem_alloc_info_intel: Values {
        CL_MEM_ALLOC_TYPE_INTEL = 0x419A, [cl_intel_unified_shared_memory];
        CL_MEM_ALLOC_BASE_PTR_INTEL = 0x419B, [cl_intel_unified_shared_memory];
        CL_MEM_ALLOC_SIZE_INTEL = 0x419C, [cl_intel_unified_shared_memory];
        CL_MEM_ALLOC_DEVICE_INTEL = 0x419D, [cl_intel_unified_shared_memory];
    }

    cl_mem_info: Values {
        CL_MEM_TYPE = 0x1100, [1.0];
        CL_MEM_FLAGS = 0x1101, [1.0];
        CL_MEM_SIZE = 0x1102, [1.0];
        CL_MEM_HOST_PTR = 0x1103, [1.0];
        CL_MEM_MAP_COUNT = 0x1104, [1.0];
        CL_MEM_REFERENCE_COUNT = 0x1105, [1.0];
        CL_MEM_CONTEXT = 0x1106, [1.0];
        CL_MEM_ASSOCIATED_MEMOBJECT = 0x1107, [1.1];
        CL_MEM_OFFSET = 0x1108, [1.1];
        CL_MEM_USES_SVM_POINTER = 0x1109, [2.0];
        CL_MEM_PROPERTIES = 0x110A, [3.0];
        CL_MEM_DX9_MEDIA_ADAPTER_TYPE_KHR = 0x2028, [cl_khr_dx9_media_sharing];
        CL_MEM_DX9_MEDIA_SURFACE_INFO_KHR = 0x2029, [cl_khr_dx9_media_sharing];
        CL_MEM_D3D10_RESOURCE_KHR = 0x4015, [cl_khr_d3d10_sharing];
        CL_MEM_D3D11_RESOURCE_KHR = 0x401E, [cl_khr_d3d11_sharing];
        CL_MEM_DX9_RESOURCE_INTEL = 0x4027, [cl_intel_dx9_media_sharing];
        CL_MEM_DX9_SHARED_HANDLE_INTEL = 0x4074, [cl_intel_dx9_media_sharing];
        CL_MEM_VA_API_MEDIA_SURFACE_INTEL = 0x4098, [cl_intel_va_api_media_sharing];
        CL_MEM_USES_SVM_POINTER_ARM = 0x40B7, [cl_arm_shared_virtual_memory];
        CL_MEM_DEVICE_ADDRESS_EXT = 0x5001, [cl_ext_buffer_device_address];
    }

    cl_mutable_command_info_khr: Values {
        CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR = 0x12A0, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR = 0x12A1, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR = 0x12A2, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_DISPATCH_KERNEL_KHR = 0x12A3, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_DISPATCH_DIMENSIONS_KHR = 0x12A4, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR = 0x12A5, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR = 0x12A6, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR = 0x12A7, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR = 0x12AD, [cl_khr_command_buffer_mutable_dispatch];
    }

    cl_pipe_info: Values {
        CL_PIPE_PACKET_SIZE = 0x1120, [2.0];
        CL_PIPE_MAX_PACKETS = 0x1121, [2.0];
        CL_PIPE_PROPERTIES = 0x1122, [3.0];
    }

    cl_platform_info: Values {
        CL_PLATFORM_PROFILE = 0x0900, [1.0];
        CL_PLATFORM_VERSION = 0x0901, [1.0];
        CL_PLATFORM_NAME = 0x0902, [1.0];
        CL_PLATFORM_VENDOR = 0x0903, [1.0];
        CL_PLATFORM_EXTENSIONS = 0x0904, [1.0];
        CL_PLATFORM_HOST_TIMER_RESOLUTION = 0x0905, [2.1];
        CL_PLATFORM_NUMERIC_VERSION_KHR = 0x0906, [cl_khr_extended_versioning];
        CL_PLATFORM_NUMERIC_VERSION = 0x0906, [3.0];
        CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR = 0x0907, [cl_khr_extended_versioning];
        CL_PLATFORM_EXTENSIONS_WITH_VERSION = 0x0907, [3.0];
        CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR = 0x0908, [cl_khr_command_buffer_multi_device];
        CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR = 0x0909, [cl_khr_unified_svm];
        CL_PLATFORM_ICD_SUFFIX_KHR = 0x0920, [cl_khr_icd];
        CL_PLATFORM_UNLOADABLE_KHR = 0x0921, [cl_khr_icd_unloadable];
        CL_PLATFORM_SEMAPHORE_TYPES_KHR = 0x2036, [cl_khr_semaphore];
        CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR = 0x2037, [cl_khr_external_semaphore];
        CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR = 0x2038, [cl_khr_external_semaphore];
        CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR = 0x2044, [cl_khr_external_memory];
    }

    cl_profiling_info: Values {
        CL_PROFILING_COMMAND_QUEUED = 0x1280, [1.0];
        CL_PROFILING_COMMAND_SUBMIT = 0x1281, [1.0];
        CL_PROFILING_COMMAND_START = 0x1282, [1.0];
        CL_PROFILING_COMMAND_END = 0x1283, [1.0];
        CL_PROFILING_COMMAND_COMPLETE = 0x1284, [2.0];
    }

    cl_program_build_info: Values {
        CL_PROGRAM_BUILD_STATUS = 0x1181, [1.0];
        CL_PROGRAM_BUILD_OPTIONS = 0x1182, [1.0];
        CL_PROGRAM_BUILD_LOG = 0x1183, [1.0];
        CL_PROGRAM_BINARY_TYPE = 0x1184, [1.2];
        CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE = 0x1185, [2.0];
    }

    cl_program_info: Values {
        CL_PROGRAM_REFERENCE_COUNT = 0x1160, [1.0];
        CL_PROGRAM_CONTEXT = 0x1161, [1.0];
        CL_PROGRAM_NUM_DEVICES = 0x1162, [1.0];
        CL_PROGRAM_DEVICES = 0x1163, [1.0];
        CL_PROGRAM_SOURCE = 0x1164, [1.0];
        CL_PROGRAM_BINARY_SIZES = 0x1165, [1.0];
        CL_PROGRAM_BINARIES = 0x1166, [1.0];
        CL_PROGRAM_NUM_KERNELS = 0x1167, [1.2];
        CL_PROGRAM_KERNEL_NAMES = 0x1168, [1.2];
        CL_PROGRAM_IL = 0x1169, [2.1];
        CL_PROGRAM_IL_KHR = 0x1169, [cl_khr_il_program];
        CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT = 0x116A, [2.2];
        CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT = 0x116B, [2.2];
        CL_PROGRAM_NUM_HOST_PIPES_INTEL = 0x4216, [cl_intel_program_scope_host_pipe];
        CL_PROGRAM_HOST_PIPE_NAMES_INTEL = 0x4217, [cl_intel_program_scope_host_pipe];
    }

    cl_sampler_info: Values {
        CL_SAMPLER_REFERENCE_COUNT = 0x1150, [1.0];
        CL_SAMPLER_CONTEXT = 0x1151, [1.0];
        CL_SAMPLER_NORMALIZED_COORDS = 0x1152, [1.0];
        CL_SAMPLER_ADDRESSING_MODE = 0x1153, [1.0];
        CL_SAMPLER_FILTER_MODE = 0x1154, [1.0];
        CL_SAMPLER_MIP_FILTER_MODE = 0x1155, [2.0];
        CL_SAMPLER_LOD_MIN = 0x1156, [2.0];
        CL_SAMPLER_LOD_MAX = 0x1157, [2.0];
        CL_SAMPLER_PROPERTIES = 0x1158, [3.0];
    }

    cl_semaphore_info_khr: Values {
        CL_SEMAPHORE_CONTEXT_KHR = 0x2039, [cl_khr_semaphore];
        CL_SEMAPHORE_REFERENCE_COUNT_KHR = 0x203A, [cl_khr_semaphore];
        CL_SEMAPHORE_PROPERTIES_KHR = 0x203B, [cl_khr_semaphore];
        CL_SEMAPHORE_PAYLOAD_KHR = 0x203C, [cl_khr_semaphore];
        CL_SEMAPHORE_TYPE_KHR = 0x203D, [cl_khr_semaphore];
        CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR = 0x2053, [cl_khr_semaphore];
        CL_SEMAPHORE_EXPORTABLE_KHR = 0x2054, [cl_khr_external_semaphore];
    }

    cl_svm_pointer_info_khr: Values {
        CL_SVM_INFO_TYPE_INDEX_KHR = 0x2088, [cl_khr_unified_svm];
        CL_SVM_INFO_CAPABILITIES_KHR = 0x2089, [cl_khr_unified_svm];
        CL_SVM_INFO_PROPERTIES_KHR = 0x208A, [cl_khr_unified_svm];
        CL_SVM_INFO_ACCESS_FLAGS_KHR = 0x208B, [cl_khr_unified_svm];
        CL_SVM_INFO_BASE_PTR_KHR = 0x419B, [cl_khr_unified_svm];
        CL_SVM_INFO_SIZE_KHR = 0x419C, [cl_khr_unified_svm];
        CL_SVM_INFO_ASSOCIATED_DEVICE_HANDLE_KHR = 0x419D, [cl_khr_unified_svm];
    }
}
