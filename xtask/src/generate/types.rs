//! Which sets of constants become Rust types, and what the registry gets wrong about sets.

/// A set of constants that has a Rust type.
pub(super) struct Type {
    pub(super) name: &'static str,
    pub(super) c_type: &'static str,
    /// What members' names lose after `CL_`, where they start with it.
    pub(super) prefix: &'static str,
    pub(super) doc: &'static str,
}

macro_rules! types {
    ($($name:ident = $c_type:ident, $prefix:literal, $doc:literal;)*) => {
        &[$(Type { name: stringify!($name), c_type: stringify!($c_type), prefix: $prefix, doc: $doc }),*]
    };
}

pub(super) const ENUMS: &[Type] = types! {
    AddressingMode = cl_addressing_mode, "ADDRESS_", "What a sampler reads outside an image.";
    AffinityDomainExt = cl_affinity_domain_ext, "AFFINITY_DOMAIN_", "A cache level or node to split a device along.";
    ArgAccess = cl_kernel_arg_access_qualifier, "KERNEL_ARG_ACCESS_", "How a kernel may use an image or pipe argument.";
    ArgAddressSpace = cl_kernel_arg_address_qualifier, "KERNEL_ARG_ADDRESS_", "The address space of a kernel argument.";
    BinaryType = cl_program_binary_type, "PROGRAM_BINARY_TYPE_", "What a program's binary is.";
    BuildStatus = cl_build_status, "BUILD_", "How far a program's build has come.";
    CacheType = cl_device_mem_cache_type, "", "The kind of cache in front of global memory.";
    ChannelOrder = cl_channel_order, "", "The channels of a pixel, in their order in memory.";
    ChannelType = cl_channel_type, "", "The data type of a pixel's channels.";
    CommandType = cl_command_type, "COMMAND_", "The command behind an event.";
    ExecutionStatus = cl_command_execution_status, "", "How far a command has come. A negative value is an error code.";
    ExternalMemoryHandleKhr = cl_external_memory_handle_type_khr, "EXTERNAL_MEMORY_HANDLE_", "A way to share memory with another API.";
    FilterMode = cl_filter_mode, "FILTER_", "How a sampler interpolates.";
    GlObjectType = cl_gl_object_type, "GL_OBJECT_", "The kind of OpenGL object behind a memory object.";
    LocalMemType = cl_device_local_mem_type, "", "Where a device keeps local memory.";
    MemType = cl_mem_object_type, "MEM_OBJECT_", "The kind of a memory object.";
    PartitionProperty = cl_device_partition_property, "DEVICE_PARTITION_", "A way to split a device.";
    PartitionPropertyExt = cl_device_partition_property_ext, "DEVICE_PARTITION_", "A way to split a device before OpenCL 1.2.";
    SemaphoreHandleKhr = cl_external_semaphore_handle_type_khr, "SEMAPHORE_HANDLE_", "A way to share a semaphore with another API.";
    SemaphoreTypeKhr = cl_semaphore_type_khr, "SEMAPHORE_TYPE_", "A kind of semaphore.";
};

pub(super) const FLAGS: &[Type] = types! {
    AffinityDomains = cl_device_affinity_domain, "DEVICE_AFFINITY_DOMAIN_", "Cache levels and nodes to split a device along.";
    ArgQualifiers = cl_kernel_arg_type_qualifier, "KERNEL_ARG_TYPE_", "The type qualifiers of a kernel argument.";
    AtomicCapabilities = cl_device_atomic_capabilities, "DEVICE_ATOMIC_", "Memory orders and scopes of atomics and fences.";
    CommandBufferCapabilitiesKhr = cl_device_command_buffer_capabilities_khr, "COMMAND_BUFFER_CAPABILITY_", "What a device's command buffers can do.";
    ControlledTerminationArm = cl_device_controlled_termination_capabilities_arm, "DEVICE_CONTROLLED_TERMINATION_", "How a kernel may end itself.";
    DeviceEnqueueCapabilities = cl_device_device_enqueue_capabilities, "DEVICE_QUEUE_", "What kernels that enqueue kernels can do.";
    DeviceType = cl_device_type, "DEVICE_TYPE_", "The kind of a device.";
    DotProductCapabilities = cl_device_integer_dot_product_capabilities, "DEVICE_INTEGER_DOT_PRODUCT_", "The inputs of integer dot products.";
    ExecCapabilities = cl_device_exec_capabilities, "EXEC_", "The kinds of kernel that a device runs.";
    FeaturesIntel = cl_device_feature_capabilities_intel, "DEVICE_FEATURE_FLAG_", "Special instructions of Intel GPUs.";
    FpAtomicCapabilitiesExt = cl_device_fp_atomic_capabilities_ext, "DEVICE_", "Atomic operations on a floating-point type.";
    FpConfig = cl_device_fp_config, "FP_", "How a device computes with a floating-point type.";
    KernelClockCapabilitiesKhr = cl_device_kernel_clock_capabilities_khr, "DEVICE_KERNEL_CLOCK_", "The clocks that a kernel can read.";
    MapFlags = cl_map_flags, "MAP_", "What the host will do with mapped memory.";
    MemAllocFlagsImg = cl_mem_alloc_flags_img, "MEM_ALLOC_", "Kinds of memory on PowerVR devices.";
    MemFlags = cl_mem_flags, "MEM_", "Where a memory object lives and who may use it.";
    MigrationFlags = cl_mem_migration_flags, "MIGRATE_MEM_OBJECT_", "How memory objects migrate.";
    MutableDispatchFieldsKhr = cl_mutable_dispatch_fields_khr, "MUTABLE_DISPATCH_", "What can change in a recorded launch.";
    PlatformCommandBufferCapabilitiesKhr = cl_platform_command_buffer_capabilities_khr, "COMMAND_BUFFER_PLATFORM_", "What command buffers can do across devices.";
    QueueCapabilitiesIntel = cl_command_queue_capabilities_intel, "QUEUE_CAPABILITY_", "The commands that a queue family takes.";
    QueueProperties = cl_command_queue_properties, "QUEUE_", "How a command queue behaves.";
    SchedulingControlsArm = cl_device_scheduling_controls_capabilities_arm, "DEVICE_SCHEDULING_", "How work can be scheduled on Mali devices.";
    SchedulingControlsImg = cl_device_scheduling_controls_capabilities_img, "DEVICE_WORK_GROUP_", "How work can be scheduled on PowerVR devices.";
    SvmCapabilities = cl_device_svm_capabilities, "DEVICE_SVM_", "The kinds of shared virtual memory.";
    SvmTypeCapabilitiesKhr = cl_svm_capabilities_khr, "SVM_CAPABILITY_", "What one type of shared virtual memory can do.";
    TerminateCapabilitiesKhr = cl_device_terminate_capability_khr, "DEVICE_TERMINATE_CAPABILITY_", "What can be terminated early.";
    UsmCapabilitiesIntel = cl_device_unified_shared_memory_capabilities_intel, "UNIFIED_SHARED_MEMORY_", "What one kind of unified shared memory can do.";
};

/// Names of blocks and comments that stand for a C type without spelling it.
pub(super) const SYNONYMS: &[(&str, &str)] = &[
    ("clCommandExecutionStatus", "cl_command_execution_status"),
    ("Command type for events", "cl_command_type"),
    ("clGetEventInfo response", "cl_command_type"),
    ("clGetProgramInfo param_name", "cl_program_info"),
];

/// Constants that the registry files under no type, or under the wrong one.
pub(super) const MISFILED: &[(&str, &str)] = &[
    ("CL_COMMAND_ACQUIRE_D3D9_OBJECTS_INTEL", "cl_command_type"),
    ("CL_COMMAND_RELEASE_D3D9_OBJECTS_INTEL", "cl_command_type"),
    ("CL_DEVICE_MAX_HOST_READ_PIPES_INTEL", "cl_device_info"),
    ("CL_DEVICE_MAX_HOST_WRITE_PIPES_INTEL", "cl_device_info"),
    ("CL_DEVICE_PARTITION_BY_NAMES_INTEL", "cl_device_partition_property"),
    ("CL_KERNEL_ARG_HOST_ACCESSIBLE_PIPE_INTEL", "cl_kernel_arg_info"),
    ("CL_NV21", "cl_channel_order"),
    ("CL_YV12", "cl_channel_order"),
];

/// Members that drivers return although the registry has dropped them, or lists them elsewhere.
pub(super) const ADDITIONS: &[(&str, &str, i64)] = &[
    ("cl_device_partition_property", "CL_NONE", 0),
    (
        "cl_device_command_buffer_capabilities_khr",
        "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR",
        8,
    ),
    ("cl_external_memory_handle_type_khr", "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR", 0x2063),
    (
        "cl_external_memory_handle_type_khr",
        "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KMT_KHR",
        0x2064,
    ),
    ("cl_external_memory_handle_type_khr", "CL_EXTERNAL_MEMORY_HANDLE_D3D12_HEAP_KHR", 0x2065),
    ("cl_external_memory_handle_type_khr", "CL_EXTERNAL_MEMORY_HANDLE_D3D12_RESOURCE_KHR", 0x2066),
];
