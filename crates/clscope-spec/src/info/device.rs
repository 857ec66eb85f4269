//! The properties of a device.

use crate::Unit::{Bits, Bytes, Celsius, Hex, KiB, MHz, Nanoseconds, Pixels};
use crate::enums::{
    AffinityDomainExt, CacheType, ExternalMemoryHandleKhr, PartitionProperty, PartitionPropertyExt,
    SemaphoreHandleKhr, SemaphoreTypeKhr,
};
use crate::flags::{
    AffinityDomains, AtomicCapabilities, DeviceType, DotProductCapabilities, ExecCapabilities,
    FpAtomicCapabilitiesExt, FpConfig, QueueProperties, UsmCapabilitiesIntel,
};
use crate::value::{
    DotProductAcceleration, NameVersion, PciAddress, PointedWords, QueueFamily, Words,
};
use crate::{enums, flags, object, value};

rows! {
    of Device;

    Overview {
        Name: String = CL_DEVICE_NAME, "Name", [1.0];
        BoardNameAmd: String = CL_DEVICE_BOARD_NAME_AMD, "Board", [cl_amd_device_attribute_query];
        Type: DeviceType = CL_DEVICE_TYPE, "Type", [1.0];
        Vendor: String = CL_DEVICE_VENDOR, "Vendor", [1.0];
        Version: String = CL_DEVICE_VERSION, "Version", [1.0];
        DriverVersion: String = CL_DRIVER_VERSION, "Driver version", [1.0];
        OpenclCVersion: String = CL_DEVICE_OPENCL_C_VERSION, "OpenCL C version", [1.1];
        Available: bool = CL_DEVICE_AVAILABLE, "Available", [1.0];
        MaxComputeUnits: u32 = CL_DEVICE_MAX_COMPUTE_UNITS, "Compute units", [1.0];
        MaxClockFrequency: u32 = CL_DEVICE_MAX_CLOCK_FREQUENCY, "Clock", [1.0], unit(MHz), volatile();
        GlobalMemSize: u64 = CL_DEVICE_GLOBAL_MEM_SIZE, "Global memory", [1.0], unit(Bytes);
        MaxMemAllocSize: u64 = CL_DEVICE_MAX_MEM_ALLOC_SIZE, "Largest allocation", [1.0], unit(Bytes);
        LocalMemSize: u64 = CL_DEVICE_LOCAL_MEM_SIZE, "Local memory", [1.0], unit(Bytes);
        MaxWorkGroupSize: usize = CL_DEVICE_MAX_WORK_GROUP_SIZE, "Largest work-group", [1.0];
        ImageSupport: bool = CL_DEVICE_IMAGE_SUPPORT, "Image support", [1.0];
        Platform => object::Platform = CL_DEVICE_PLATFORM, "Platform", [1.0];
    }

    Execution {
        MaxWorkItemDimensions: u32 = CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, "Dimensions", [1.0];
        MaxWorkItemSizes: Vec<usize> = CL_DEVICE_MAX_WORK_ITEM_SIZES, "Largest work-group by dimension", [1.0], alias("CL_DEVICE_MAX_WORK_GROUP_SIZES");
        PreferredWorkGroupSizeMultiple: usize = CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, "Preferred work-group multiple", [3.0];
        PreferredWorkGroupSizeAmd: usize = CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD, "Preferred work-group size", [cl_amd_device_attribute_query];
        MaxWorkGroupSizeAmd: usize = CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD, "Largest work-group on request", [cl_amd_device_attribute_query];
        NonUniformWorkGroupSupport: bool = CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, "Uneven work-groups", [3.0];
        WorkGroupCollectiveFunctionsSupport: bool = CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, "Work-group collectives", [3.0];
        WarpSizeNv: u32 = CL_DEVICE_WARP_SIZE_NV, "Warp size", [cl_nv_device_attribute_query];
        WavefrontWidthAmd: u32 = CL_DEVICE_WAVEFRONT_WIDTH_AMD, "Wavefront width", [cl_amd_device_attribute_query];
        MaxWarpCountArm: u32 = CL_DEVICE_MAX_WARP_COUNT_ARM, "Warps per compute unit", [cl_arm_scheduling_controls];
        MaxNumSubGroups: u32 = CL_DEVICE_MAX_NUM_SUB_GROUPS, "Sub-groups per work-group", [2.1];
        SubGroupSizesIntel: Vec<usize> = CL_DEVICE_SUB_GROUP_SIZES_INTEL, "Sub-group sizes", [cl_intel_required_subgroup_size];
        SubGroupIndependentForwardProgress: bool = CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, "Sub-groups progress independently", [2.1];
        MaxNamedBarrierCountKhr: u32 = CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR, "Named barriers", [cl_khr_subgroup_named_barrier];
        ExecutionCapabilities: ExecCapabilities = CL_DEVICE_EXECUTION_CAPABILITIES, "Runs", [1.0];
        MaxParameterSize: usize = CL_DEVICE_MAX_PARAMETER_SIZE, "Size of all arguments", [1.0], unit(Bytes);
        PrintfBufferSize: usize = CL_DEVICE_PRINTF_BUFFER_SIZE, "Buffer for printf", [1.2], unit(Bytes);
        KernelExecTimeoutNv: bool = CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, "Watchdog ends long kernels", [cl_nv_device_attribute_query];
        KernelClockCapabilitiesKhr: flags::KernelClockCapabilitiesKhr = CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, "Clocks in kernels", [cl_khr_kernel_clock];
        TerminateCapabilityKhr: flags::TerminateCapabilitiesKhr = CL_DEVICE_TERMINATE_CAPABILITY_KHR, "Can terminate", [cl_khr_terminate_context];
        TerminateCapabilityKhr1x: flags::TerminateCapabilitiesKhr = CL_DEVICE_TERMINATE_CAPABILITY_KHR_1x(0x200F), "Can terminate (older query)", [cl_khr_terminate_context];
        ControlledTerminationCapabilitiesArm: flags::ControlledTerminationArm = CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM, "Kernels can end themselves", [cl_arm_controlled_kernel_termination];
        SchedulingControlsCapabilitiesArm: flags::SchedulingControlsArm = CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM, "Scheduling controls (Arm)", [cl_arm_scheduling_controls];
        SchedulingControlsCapabilitiesImg: flags::SchedulingControlsImg = CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_IMG, "Scheduling controls (PowerVR)", [cl_img_scheduling_controls];
        SupportedRegisterAllocationsArm: Vec<i32> = CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM, "Register allocations", [cl_arm_scheduling_controls];
        ThreadTraceSupportedAmd: bool = CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD, "Thread tracing", [cl_amd_device_attribute_query];
    }

    Memory {
        GlobalFreeMemoryAmd: Vec<usize> = CL_DEVICE_GLOBAL_FREE_MEMORY_AMD, "Free memory, largest free block", [cl_amd_device_attribute_query], unit(KiB), volatile();
        AddressBits: u32 = CL_DEVICE_ADDRESS_BITS, "Address width", [1.0], unit(Bits);
        EndianLittle: bool = CL_DEVICE_ENDIAN_LITTLE, "Little-endian", [1.0];
        ErrorCorrectionSupport: bool = CL_DEVICE_ERROR_CORRECTION_SUPPORT, "Error correction", [1.0];
        HostUnifiedMemory: bool = CL_DEVICE_HOST_UNIFIED_MEMORY, "Unified with the host", [1.1];
        IntegratedMemoryNv: bool = CL_DEVICE_INTEGRATED_MEMORY_NV, "Integrated", [cl_nv_device_attribute_query];
        GlobalMemCacheType: CacheType = CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, "Cache type", [1.0];
        GlobalMemCacheSize: u64 = CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, "Cache size", [1.0], unit(Bytes);
        GlobalMemCachelineSize: u32 = CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, "Cache line", [1.0], unit(Bytes);
        GlobalMemChannelsAmd: u32 = CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD, "Channels", [cl_amd_device_attribute_query];
        GlobalMemChannelBanksAmd: u32 = CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD, "Banks per channel", [cl_amd_device_attribute_query];
        GlobalMemChannelBankWidthAmd: u32 = CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD, "Bank width", [cl_amd_device_attribute_query], unit(Bytes);
        LocalMemType: enums::LocalMemType = CL_DEVICE_LOCAL_MEM_TYPE, "Local memory type", [1.0];
        LocalMemSizePerComputeUnitAmd: u32 = CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD, "Local memory per compute unit", [cl_amd_device_attribute_query], unit(Bytes);
        LocalMemBanksAmd: u32 = CL_DEVICE_LOCAL_MEM_BANKS_AMD, "Local memory banks", [cl_amd_device_attribute_query];
        RegistersPerBlockNv: u32 = CL_DEVICE_REGISTERS_PER_BLOCK_NV, "Registers per work-group", [cl_nv_device_attribute_query];
        MaxConstantBufferSize: u64 = CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, "Largest constant buffer", [1.0], unit(Bytes);
        PreferredConstantBufferSizeAmd: usize = CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD, "Preferred constant buffer", [cl_amd_device_attribute_query], unit(Bytes);
        MaxConstantArgs: u32 = CL_DEVICE_MAX_CONSTANT_ARGS, "Constant arguments", [1.0];
        MaxGlobalVariableSize: usize = CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, "Largest global variable", [2.0], unit(Bytes);
        GlobalVariablePreferredTotalSize: usize = CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, "Preferred total of global variables", [2.0], unit(Bytes);
        MemBaseAddrAlign: u32 = CL_DEVICE_MEM_BASE_ADDR_ALIGN, "Alignment of buffers", [1.0], unit(Bits);
        MinDataTypeAlignSize: u32 = CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, "Alignment for any type", [1.0], unit(Bytes);
        PageSizeQcom: usize = CL_DEVICE_PAGE_SIZE_QCOM, "Page size", [cl_qcom_ext_host_ptr], unit(Bytes);
        ExtMemPaddingInBytesQcom: usize = CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM, "Padding of external memory", [cl_qcom_ext_host_ptr], unit(Bytes);
        MemoryCapabilitiesImg: flags::MemAllocFlagsImg = CL_DEVICE_MEMORY_CAPABILITIES_IMG, "Kinds of allocation", [cl_img_mem_properties];
        SafetyMemSizeImg: u64 = CL_DEVICE_SAFETY_MEM_SIZE_IMG, "Safety memory", [cl_img_safety_mechanisms], unit(Bytes);
    }

    Images {
        Image2dMaxWidth: usize = CL_DEVICE_IMAGE2D_MAX_WIDTH, "2D width", [1.0], unit(Pixels);
        Image2dMaxHeight: usize = CL_DEVICE_IMAGE2D_MAX_HEIGHT, "2D height", [1.0], unit(Pixels);
        Image3dMaxWidth: usize = CL_DEVICE_IMAGE3D_MAX_WIDTH, "3D width", [1.0], unit(Pixels);
        Image3dMaxHeight: usize = CL_DEVICE_IMAGE3D_MAX_HEIGHT, "3D height", [1.0], unit(Pixels);
        Image3dMaxDepth: usize = CL_DEVICE_IMAGE3D_MAX_DEPTH, "3D depth", [1.0], unit(Pixels);
        ImageMaxBufferSize: usize = CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, "1D width over a buffer", [1.2], unit(Pixels);
        ImageMaxArraySize: usize = CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, "Images per array", [1.2];
        PlanarYuvMaxWidthIntel: usize = CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL, "Planar YUV width", [cl_intel_planar_yuv], unit(Pixels);
        PlanarYuvMaxHeightIntel: usize = CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL, "Planar YUV height", [cl_intel_planar_yuv], unit(Pixels);
        ImagePitchAlignment: u32 = CL_DEVICE_IMAGE_PITCH_ALIGNMENT, "Row alignment over a buffer", [2.0, cl_khr_image2d_from_buffer], unit(Pixels), alias("CL_DEVICE_IMAGE_PITCH_ALIGNMENT_KHR");
        ImageBaseAddressAlignment: u32 = CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, "Start alignment over a buffer", [2.0, cl_khr_image2d_from_buffer], unit(Pixels), alias("CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT_KHR");
        MaxReadImageArgs: u32 = CL_DEVICE_MAX_READ_IMAGE_ARGS, "Read-only image arguments", [1.0];
        MaxWriteImageArgs: u32 = CL_DEVICE_MAX_WRITE_IMAGE_ARGS, "Write-only image arguments", [1.0];
        MaxReadWriteImageArgs: u32 = CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, "Read-write image arguments", [2.0];
        MaxSamplers: u32 = CL_DEVICE_MAX_SAMPLERS, "Samplers per kernel", [1.0];
        MeVersionIntel: u32 = CL_DEVICE_ME_VERSION_INTEL, "Motion estimation version", [cl_intel_advanced_motion_estimation];
        AvcMeVersionIntel: u32 = CL_DEVICE_AVC_ME_VERSION_INTEL, "AVC motion estimation version", [cl_intel_device_side_avc_motion_estimation];
        AvcMeSupportsTextureSamplerUseIntel: bool = CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL, "AVC estimation beside samplers", [cl_intel_device_side_avc_motion_estimation];
        AvcMeSupportsPreemptionIntel: bool = CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL, "AVC estimation can be preempted", [cl_intel_device_side_avc_motion_estimation];
    }

    Arithmetic {
        HalfFpConfig: FpConfig = CL_DEVICE_HALF_FP_CONFIG, "Half precision", [cl_khr_fp16];
        SingleFpConfig: FpConfig = CL_DEVICE_SINGLE_FP_CONFIG, "Single precision", [1.0];
        DoubleFpConfig: FpConfig = CL_DEVICE_DOUBLE_FP_CONFIG, "Double precision", [1.2, cl_khr_fp64, cl_amd_fp64, cl_APPLE_fp64_basic_ops];
        PreferredVectorWidthChar: u32 = CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, "Preferred vector of char", [1.0];
        PreferredVectorWidthShort: u32 = CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, "Preferred vector of short", [1.0];
        PreferredVectorWidthInt: u32 = CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, "Preferred vector of int", [1.0];
        PreferredVectorWidthLong: u32 = CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, "Preferred vector of long", [1.0];
        PreferredVectorWidthHalf: u32 = CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, "Preferred vector of half", [1.1];
        PreferredVectorWidthFloat: u32 = CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, "Preferred vector of float", [1.0];
        PreferredVectorWidthDouble: u32 = CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, "Preferred vector of double", [1.0];
        NativeVectorWidthChar: u32 = CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, "Native vector of char", [1.1];
        NativeVectorWidthShort: u32 = CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, "Native vector of short", [1.1];
        NativeVectorWidthInt: u32 = CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, "Native vector of int", [1.1];
        NativeVectorWidthLong: u32 = CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, "Native vector of long", [1.1];
        NativeVectorWidthHalf: u32 = CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, "Native vector of half", [1.1];
        NativeVectorWidthFloat: u32 = CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, "Native vector of float", [1.1];
        NativeVectorWidthDouble: u32 = CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, "Native vector of double", [1.1];
        IntegerDotProductCapabilities: DotProductCapabilities = CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, "Integer dot products", [3.1, cl_khr_integer_dot_product], alias("CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES");
        IntegerDotProductAccelerationProperties8Bit: DotProductAcceleration = CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, "Fast 8-bit dot products", [3.1, cl_khr_integer_dot_product], alias("CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT");
        IntegerDotProductAccelerationProperties4x8BitPacked: DotProductAcceleration = CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR, "Fast packed dot products", [3.1, cl_khr_integer_dot_product], alias("CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED");
        FeatureCapabilitiesIntel: flags::FeaturesIntel = CL_DEVICE_FEATURE_CAPABILITIES_INTEL, "Special instructions", [cl_intel_device_attribute_query];
    }

    Language {
        CompilerAvailable: bool = CL_DEVICE_COMPILER_AVAILABLE, "Compiler available", [1.0];
        LinkerAvailable: bool = CL_DEVICE_LINKER_AVAILABLE, "Linker available", [1.2];
        Profile: String = CL_DEVICE_PROFILE, "Profile", [1.0];
        NumericVersion: crate::Version = CL_DEVICE_NUMERIC_VERSION, "Numeric version", [3.0, cl_khr_extended_versioning], alias("CL_DEVICE_NUMERIC_VERSION_KHR");
        LatestConformanceVersionPassed: String = CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "Conformance suite passed", [3.0];
        OpenclCNumericVersionKhr: crate::Version = CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, "OpenCL C numeric version", [cl_khr_extended_versioning];
        OpenclCAllVersions: Vec<NameVersion> = CL_DEVICE_OPENCL_C_ALL_VERSIONS, "OpenCL C versions", [3.0];
        OpenclCFeatures: Vec<NameVersion> = CL_DEVICE_OPENCL_C_FEATURES, "OpenCL C features", [3.0];
        GenericAddressSpaceSupport: bool = CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, "Generic address space", [3.0];
        CxxForOpenclNumericVersionExt: crate::Version = CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT, "C++ for OpenCL version", [cl_ext_cxx_for_opencl];
        IlVersion: Words = CL_DEVICE_IL_VERSION, "Intermediate languages", [2.1, cl_khr_il_program], alias("CL_DEVICE_IL_VERSION_KHR");
        IlsWithVersion: Vec<NameVersion> = CL_DEVICE_ILS_WITH_VERSION, "Intermediate language versions", [3.0, cl_khr_extended_versioning], alias("CL_DEVICE_ILS_WITH_VERSION_KHR");
        SpirvExtendedInstructionSets: PointedWords = CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR, "SPIR-V instruction sets", [3.1, cl_khr_spirv_queries], alias("CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS");
        SpirvExtensions: PointedWords = CL_DEVICE_SPIRV_EXTENSIONS_KHR, "SPIR-V extensions", [3.1, cl_khr_spirv_queries], alias("CL_DEVICE_SPIRV_EXTENSIONS");
        SpirvCapabilities: Vec<u32> = CL_DEVICE_SPIRV_CAPABILITIES_KHR, "SPIR-V capabilities", [3.1, cl_khr_spirv_queries], alias("CL_DEVICE_SPIRV_CAPABILITIES");
        SpirVersions: Words = CL_DEVICE_SPIR_VERSIONS, "SPIR versions", [cl_khr_spir];
        BuiltInKernels: Words = CL_DEVICE_BUILT_IN_KERNELS, "Built-in kernels", [1.2];
        BuiltInKernelsWithVersion: Vec<NameVersion> = CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, "Built-in kernel versions", [3.0, cl_khr_extended_versioning], alias("CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION_KHR");
    }

    Atomics {
        AtomicMemoryCapabilities: AtomicCapabilities = CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, "Atomic operations", [3.0];
        AtomicFenceCapabilities: AtomicCapabilities = CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, "Fences", [3.0];
        HalfFpAtomicCapabilitiesExt: FpAtomicCapabilitiesExt = CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT, "Atomics on half", [cl_ext_float_atomics];
        SingleFpAtomicCapabilitiesExt: FpAtomicCapabilitiesExt = CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, "Atomics on float", [cl_ext_float_atomics];
        DoubleFpAtomicCapabilitiesExt: FpAtomicCapabilitiesExt = CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, "Atomics on double", [cl_ext_float_atomics];
        PreferredPlatformAtomicAlignment: u32 = CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, "Preferred alignment in shared memory", [2.0], unit(Bytes);
        PreferredGlobalAtomicAlignment: u32 = CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, "Preferred alignment in global memory", [2.0], unit(Bytes);
        PreferredLocalAtomicAlignment: u32 = CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, "Preferred alignment in local memory", [2.0], unit(Bytes);
        MaxAtomicCountersExt: u32 = CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT(0x4032), "Atomic counters", [cl_ext_atomic_counters_32, cl_ext_atomic_counters_64];
    }

    Queues {
        QueueOnHostProperties: QueueProperties = CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, "Host queues", [1.0], alias("CL_DEVICE_QUEUE_PROPERTIES");
        ProfilingTimerResolution: usize = CL_DEVICE_PROFILING_TIMER_RESOLUTION, "Profiling timer resolution", [1.0], unit(Nanoseconds);
        ProfilingTimerOffsetAmd: u64 = CL_DEVICE_PROFILING_TIMER_OFFSET_AMD, "Profiling timer offset", [cl_amd_device_attribute_query], unit(Nanoseconds), volatile();
        GpuOverlapNv: bool = CL_DEVICE_GPU_OVERLAP_NV, "Copies while computing", [cl_nv_device_attribute_query];
        AttributeAsyncEngineCountNv: u32 = CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV(0x4007), "Copy engines", [cl_nv_device_attribute_query];
        AvailableAsyncQueuesAmd: u32 = CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD, "Asynchronous queues", [cl_amd_device_attribute_query];
        MaxRealTimeComputeQueuesAmd: u32 = CL_DEVICE_MAX_REAL_TIME_COMPUTE_QUEUES_AMD(0x404D), "Real-time queues", [cl_amd_device_attribute_query];
        MaxRealTimeComputeUnitsAmd: u32 = CL_DEVICE_MAX_REAL_TIME_COMPUTE_UNITS_AMD(0x404E), "Real-time compute units", [cl_amd_device_attribute_query];
        QueueFamilyPropertiesIntel: Vec<QueueFamily> = CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL, "Queue families", [cl_intel_command_queue_families];
        JobSlotsArm: u32 = CL_DEVICE_JOB_SLOTS_ARM, "Job slots", [cl_arm_job_slot_selection], unit(Hex);
        DeviceEnqueueCapabilities: flags::DeviceEnqueueCapabilities = CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, "Enqueueing from kernels", [3.0];
        WorkgroupProtectionDeviceEnqueueCapabilitiesImg: flags::DeviceEnqueueCapabilities = CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG, "Enqueueing from protected kernels", [cl_img_safety_mechanisms];
        QueueOnDeviceProperties: QueueProperties = CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, "Device queues", [2.0];
        QueueOnDevicePreferredSize: u32 = CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, "Preferred device queue size", [2.0], unit(Bytes);
        QueueOnDeviceMaxSize: u32 = CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, "Largest device queue", [2.0], unit(Bytes);
        MaxOnDeviceQueues: u32 = CL_DEVICE_MAX_ON_DEVICE_QUEUES, "Device queues per context", [2.0];
        MaxOnDeviceEvents: u32 = CL_DEVICE_MAX_ON_DEVICE_EVENTS, "Events per device queue", [2.0];
        CommandBufferCapabilitiesKhr: flags::CommandBufferCapabilitiesKhr = CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR, "Command buffers", [cl_khr_command_buffer];
        CommandBufferSupportedQueuePropertiesKhr: QueueProperties = CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR, "Command buffers allow queues with", [cl_khr_command_buffer];
        CommandBufferRequiredQueuePropertiesKhr: QueueProperties = CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR, "Command buffers need queues with", [cl_khr_command_buffer];
        CommandBufferNumSyncDevicesKhr: u32 = CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR, "Number of command buffer peers", [cl_khr_command_buffer_multi_device];
        CommandBufferSyncDevicesKhr => Vec<object::Device> = CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR, "Command buffer peers", [cl_khr_command_buffer_multi_device], volatile();
        MutableDispatchCapabilitiesKhr: flags::MutableDispatchFieldsKhr = CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR, "Recorded launches can change", [cl_khr_command_buffer_mutable_dispatch];
        PipeSupport: bool = CL_DEVICE_PIPE_SUPPORT, "Pipe support", [3.0];
        MaxPipeArgs: u32 = CL_DEVICE_MAX_PIPE_ARGS, "Pipe arguments", [2.0];
        PipeMaxActiveReservations: u32 = CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, "Reservations per pipe", [2.0];
        PipeMaxPacketSize: u32 = CL_DEVICE_PIPE_MAX_PACKET_SIZE, "Largest pipe packet", [2.0], unit(Bytes);
    }

    Sharing {
        SvmCapabilities: flags::SvmCapabilities = CL_DEVICE_SVM_CAPABILITIES, "Shared virtual memory", [2.0, cl_amd_svm];
        SvmCapabilitiesArm: flags::SvmCapabilities = CL_DEVICE_SVM_CAPABILITIES_ARM, "Shared virtual memory (Arm)", [cl_arm_shared_virtual_memory];
        WorkgroupProtectionSvmCapabilitiesImg: flags::SvmCapabilities = CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG, "The same in protected kernels", [cl_img_safety_mechanisms];
        SvmTypeCapabilitiesKhr: Vec<flags::SvmTypeCapabilitiesKhr> = CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR, "Types of shared virtual memory", [cl_khr_unified_svm];
        HostMemCapabilitiesIntel: UsmCapabilitiesIntel = CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, "Unified memory on the host", [cl_intel_unified_shared_memory];
        DeviceMemCapabilitiesIntel: UsmCapabilitiesIntel = CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, "Unified memory on the device", [cl_intel_unified_shared_memory];
        SingleDeviceSharedMemCapabilitiesIntel: UsmCapabilitiesIntel = CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, "Unified memory for one device", [cl_intel_unified_shared_memory];
        CrossDeviceSharedMemCapabilitiesIntel: UsmCapabilitiesIntel = CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, "Unified memory across devices", [cl_intel_unified_shared_memory];
        SharedSystemMemCapabilitiesIntel: UsmCapabilitiesIntel = CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL, "Unified memory from malloc", [cl_intel_unified_shared_memory];
        NumP2pDevicesAmd: u32 = CL_DEVICE_NUM_P2P_DEVICES_AMD(0x4088), "Number of peers for direct copies", [cl_amd_copy_buffer_p2p];
        P2pDevicesAmd => Vec<object::Device> = CL_DEVICE_P2P_DEVICES_AMD(0x4089), "Peers for direct copies", [cl_amd_copy_buffer_p2p], counted_by(NumP2pDevicesAmd), volatile();
        PreferredInteropUserSync: bool = CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, "Prefers the user to synchronize", [1.2];
        NumSimultaneousInteropsIntel: u32 = CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL, "Number of API combinations", [cl_intel_simultaneous_sharing];
        SimultaneousInteropsIntel: Vec<u32> = CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL, "API combinations", [cl_intel_simultaneous_sharing], unit(Hex);
        ExternalMemoryImportHandleTypesKhr: Vec<ExternalMemoryHandleKhr> = CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, "Imports memory from", [cl_khr_external_memory];
        ExternalMemoryImportAssumeLinearImagesHandleTypesKhr: Vec<ExternalMemoryHandleKhr> = CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR, "Assumes linear images in", [cl_khr_external_memory];
        SemaphoreTypesKhr: Vec<SemaphoreTypeKhr> = CL_DEVICE_SEMAPHORE_TYPES_KHR, "Semaphore types", [cl_khr_semaphore];
        SemaphoreImportHandleTypesKhr: Vec<SemaphoreHandleKhr> = CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, "Imports semaphores from", [cl_khr_external_semaphore];
        SemaphoreExportHandleTypesKhr: Vec<SemaphoreHandleKhr> = CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, "Exports semaphores as", [cl_khr_external_semaphore];
    }

    Partitioning {
        PartitionMaxSubDevices: u32 = CL_DEVICE_PARTITION_MAX_SUB_DEVICES, "Most sub-devices", [1.2];
        PartitionProperties: Vec<PartitionProperty> = CL_DEVICE_PARTITION_PROPERTIES, "Ways to split", [1.2];
        PartitionAffinityDomain: AffinityDomains = CL_DEVICE_PARTITION_AFFINITY_DOMAIN, "Affinity domains", [1.2];
        PartitionType: Vec<isize> = CL_DEVICE_PARTITION_TYPE, "Split off with", [1.2];
        ParentDevice => Option<object::Device> = CL_DEVICE_PARENT_DEVICE, "Parent", [1.2];
        ReferenceCount: u32 = CL_DEVICE_REFERENCE_COUNT, "References", [1.2], volatile();
        PartitionTypesExt: Vec<PartitionPropertyExt> = CL_DEVICE_PARTITION_TYPES_EXT, "Ways to split (fission)", [cl_ext_device_fission];
        AffinityDomainsExt: Vec<AffinityDomainExt> = CL_DEVICE_AFFINITY_DOMAINS_EXT, "Affinity domains (fission)", [cl_ext_device_fission];
        PartitionStyleExt: Vec<u64> = CL_DEVICE_PARTITION_STYLE_EXT, "Split off with (fission)", [cl_ext_device_fission];
        ParentDeviceExt => Option<object::Device> = CL_DEVICE_PARENT_DEVICE_EXT, "Parent (fission)", [cl_ext_device_fission];
        ReferenceCountExt: u32 = CL_DEVICE_REFERENCE_COUNT_EXT, "References (fission)", [cl_ext_device_fission], volatile();
    }

    Hardware {
        VendorId: u32 = CL_DEVICE_VENDOR_ID, "Vendor ID", [1.0], unit(Hex);
        PcieIdAmd: u32 = CL_DEVICE_PCIE_ID_AMD, "PCI device ID", [cl_amd_device_attribute_query], unit(Hex);
        IdIntel: u32 = CL_DEVICE_ID_INTEL, "Device ID", [cl_intel_device_attribute_query], unit(Hex);
        ComputeCapabilityMajorNv: u32 = CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, "Compute capability, major", [cl_nv_device_attribute_query];
        ComputeCapabilityMinorNv: u32 = CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, "Compute capability, minor", [cl_nv_device_attribute_query];
        GfxipMajorAmd: u32 = CL_DEVICE_GFXIP_MAJOR_AMD, "Graphics IP, major", [cl_amd_device_attribute_query];
        GfxipMinorAmd: u32 = CL_DEVICE_GFXIP_MINOR_AMD, "Graphics IP, minor", [cl_amd_device_attribute_query];
        SimdPerComputeUnitAmd: u32 = CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD, "SIMD units per compute unit", [cl_amd_device_attribute_query];
        SimdWidthAmd: u32 = CL_DEVICE_SIMD_WIDTH_AMD, "SIMD width", [cl_amd_device_attribute_query];
        SimdInstructionWidthAmd: u32 = CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD, "SIMD instruction width", [cl_amd_device_attribute_query];
        IpVersionIntel: crate::Version = CL_DEVICE_IP_VERSION_INTEL, "IP version", [cl_intel_device_attribute_query];
        NumSlicesIntel: u32 = CL_DEVICE_NUM_SLICES_INTEL, "Slices", [cl_intel_device_attribute_query];
        NumSubSlicesPerSliceIntel: u32 = CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL, "Sub-slices per slice", [cl_intel_device_attribute_query];
        NumEusPerSubSliceIntel: u32 = CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL, "Execution units per sub-slice", [cl_intel_device_attribute_query];
        NumThreadsPerEuIntel: u32 = CL_DEVICE_NUM_THREADS_PER_EU_INTEL, "Threads per execution unit", [cl_intel_device_attribute_query];
        ComputeUnitsBitfieldArm: u64 = CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM, "Cores present", [cl_arm_core_id], unit(Hex);
        CoreTemperatureAltera: i32 = CL_DEVICE_CORE_TEMPERATURE_ALTERA(0x40F3), "Temperature", [cl_altera_device_temperature], unit(Celsius), volatile();
        PciBusInfoKhr: PciAddress = CL_DEVICE_PCI_BUS_INFO_KHR, "PCI address", [cl_khr_pci_bus_info], identifying();
        TopologyAmd: value::TopologyAmd = CL_DEVICE_TOPOLOGY_AMD, "PCI address (AMD)", [cl_amd_device_attribute_query], identifying();
        PciDomainIdNv: u32 = CL_DEVICE_PCI_DOMAIN_ID_NV(0x400A), "PCI domain", [cl_nv_device_attribute_query], identifying();
        PciBusIdNv: u32 = CL_DEVICE_PCI_BUS_ID_NV(0x4008), "PCI bus", [cl_nv_device_attribute_query], identifying();
        // Left as a number: it is said to pack device and function, but driver 580 gives the device.
        PciSlotIdNv: u32 = CL_DEVICE_PCI_SLOT_ID_NV(0x4009), "PCI slot", [cl_nv_device_attribute_query], identifying();
        Uuid: value::Uuid = CL_DEVICE_UUID_KHR, "Device UUID", [3.1, cl_khr_device_uuid], alias("CL_DEVICE_UUID"), identifying();
        DriverUuid: value::Uuid = CL_DRIVER_UUID_KHR, "Driver UUID", [3.1, cl_khr_device_uuid], alias("CL_DRIVER_UUID"), identifying();
        LuidValid: bool = CL_DEVICE_LUID_VALID_KHR, "LUID is valid", [3.1, cl_khr_device_uuid], alias("CL_DEVICE_LUID_VALID");
        Luid: value::Luid = CL_DEVICE_LUID_KHR, "LUID", [3.1, cl_khr_device_uuid], alias("CL_DEVICE_LUID"), identifying(), volatile();
        NodeMask: u32 = CL_DEVICE_NODE_MASK_KHR, "Node mask", [3.1, cl_khr_device_uuid], unit(Hex), alias("CL_DEVICE_NODE_MASK");
    }

    Extensions {
        Extensions: Words = CL_DEVICE_EXTENSIONS, "Extensions", [1.0];
        ExtensionsWithVersion: Vec<NameVersion> = CL_DEVICE_EXTENSIONS_WITH_VERSION, "Extension versions", [3.0, cl_khr_extended_versioning], alias("CL_DEVICE_EXTENSIONS_WITH_VERSION_KHR");
    }
}
