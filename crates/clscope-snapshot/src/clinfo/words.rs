//! What clinfo calls the values of enumerations and bit sets, its misspellings included.

use clscope_spec::Value;

/// One value or bit.
pub(crate) struct Word {
    pub(crate) value: u64,
    pub(crate) human: &'static str,
    pub(crate) raw: &'static str,
}

/// The words for one type, in the order in which clinfo prints them.
pub(crate) struct Vocabulary {
    pub(crate) list: &'static [Word],
    /// For a bit set, the JSON key of its list of names.
    pub(crate) json_key: &'static str,
    pub(crate) unknown: Unknown,
}

/// What becomes of a value or of bits that have no word.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unknown {
    Number,
    /// The number in brackets, after this text.
    After(&'static str),
    Hidden,
}

pub(crate) const fn word(value: u64, human: &'static str, raw: &'static str) -> Word {
    Word { value, human, raw }
}

pub(crate) const fn bits(json_key: &'static str, list: &'static [Word]) -> Vocabulary {
    Vocabulary { list, json_key, unknown: Unknown::Number }
}

pub(crate) const fn values(list: &'static [Word]) -> Vocabulary {
    Vocabulary { list, json_key: "", unknown: Unknown::Number }
}

impl Vocabulary {
    const fn otherwise(self, unknown: Unknown) -> Self {
        Self { unknown, ..self }
    }

    /// The word for `value`.
    pub(crate) fn word(&self, value: u64) -> Option<&'static Word> {
        self.list.iter().find(|word| word.value == value)
    }

    /// The value that `name` stands for, in either form.
    pub(crate) fn value_of(&self, name: &str) -> Option<u64> {
        let is_named = |word: &&Word| !name.is_empty() && (word.human == name || word.raw == name);
        self.list.iter().find(is_named).map(|word| word.value)
    }

    /// The bits that have a word.
    pub(crate) fn mask(&self) -> u64 {
        self.list.iter().fold(0, |mask, word| mask | word.value)
    }
}

pub(crate) const NONE: Vocabulary = values(&[]);

pub(crate) const BOOLEAN: Vocabulary =
    values(&[word(0, "No", "CL_FALSE"), word(1, "Yes", "CL_TRUE")]);

pub(crate) const LITTLE_ENDIAN: Vocabulary =
    values(&[word(0, "Big-Endian", "Big"), word(1, "Little-Endian", "Little")]);

#[rustfmt::skip]
pub(crate) const DEVICE_TYPE: Vocabulary = bits("type", &[
    word(1 << 5, "All", "CL_DEVICE_TYPE_ALL"),
    word(1 << 4, "Custom", "CL_DEVICE_TYPE_CUSTOM"),
    word(1 << 3, "Accelerator", "CL_DEVICE_TYPE_ACCELERATOR"),
    word(1 << 2, "GPU", "CL_DEVICE_TYPE_GPU"),
    word(1 << 1, "CPU", "CL_DEVICE_TYPE_CPU"),
    word(1 << 0, "Default", "CL_DEVICE_TYPE_DEFAULT"),
]);

#[rustfmt::skip]
pub(crate) const INTEL_FEATURES: Vocabulary = bits("features_intel", &[
    word(1 << 0, "DP4A", "CL_DEVICE_FEATURE_FLAG_DP4A_INTEL"),
    word(1 << 1, "DPAS", "CL_DEVICE_FEATURE_FLAG_DPAS_INTEL"),
]);

#[rustfmt::skip]
pub(crate) const PARTITION: Vocabulary = values(&[
    word(0, "None", "CL_NONE"),
    word(0x1086, "equally", "CL_DEVICE_PARTITION_EQUALLY"),
    word(0x1087, "by counts", "CL_DEVICE_PARTITION_BY_COUNTS"),
    word(0x1088, "by affinity domain", "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN"),
    word(0x4052, "by names (Intel)", "CL_DEVICE_PARTITION_BY_NAMES_INTEL"),
]).otherwise(Unknown::After("by <unknown>"));

#[rustfmt::skip]
pub(crate) const PARTITION_EXT: Vocabulary = values(&[
    word(0, "None", "CL_NONE"),
    word(0x4050, "equally", "CL_DEVICE_PARTITION_EQUALLY_EXT"),
    word(0x4051, "by counts", "CL_DEVICE_PARTITION_BY_COUNTS_EXT"),
    word(0x4052, "by names (Intel)", "CL_DEVICE_PARTITION_BY_NAMES_INTEL_EXT"),
    word(0x4053, "by affinity domain", "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT"),
]).otherwise(Unknown::After("by <unknown>"));

#[rustfmt::skip]
pub(crate) const AFFINITY: Vocabulary = bits("domain", &[
    word(1 << 0, "NUMA", "CL_DEVICE_AFFINITY_DOMAIN_NUMA"),
    word(1 << 1, "L4 cache", "CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE"),
    word(1 << 2, "L3 cache", "CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE"),
    word(1 << 3, "L2 cache", "CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE"),
    word(1 << 4, "L1 cache", "CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE"),
    word(1 << 5, "next partitionable", "CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE"),
]);

#[rustfmt::skip]
pub(crate) const AFFINITY_EXT: Vocabulary = values(&[
    word(0x1, "L1 cache", "CL_AFFINITY_DOMAIN_L1_CACHE_EXT"),
    word(0x2, "L2 cache", "CL_AFFINITY_DOMAIN_L2_CACHE_EXT"),
    word(0x3, "L3 cache", "CL_AFFINITY_DOMAIN_L3_CACHE_EXT"),
    word(0x4, "L4 cache", "CL_AFFINITY_DOMAIN_L4_CACHE_EXT"),
    word(0x10, "NUMA", "CL_AFFINITY_DOMAIN_NUMA_EXT"),
    word(0x100, "next fissionable", "CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT"),
]).otherwise(Unknown::After("<unknown>"));

#[rustfmt::skip]
pub(crate) const SINGLE_FP: Vocabulary = bits("config", &[
    word(1 << 0, "Denormals", "CL_FP_DENORM"),
    word(1 << 1, "Infinity and NANs", "CL_FP_INF_NAN"),
    word(1 << 2, "Round to nearest", "CL_FP_ROUND_TO_NEAREST"),
    word(1 << 3, "Round to zero", "CL_FP_ROUND_TO_ZERO"),
    word(1 << 4, "Round to infinity", "CL_FP_ROUND_TO_INF"),
    word(1 << 5, "IEEE754-2008 fused multiply-add", "CL_FP_FMA"),
    word(1 << 6, "Support is emulated in software", "CL_FP_SOFT_FLOAT"),
    word(1 << 7, "Correctly-rounded divide and sqrt operations", "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"),
]).otherwise(Unknown::Hidden);

/// Correct rounding is defined for single precision only.
pub(crate) const OTHER_FP: Vocabulary =
    Vocabulary { list: SINGLE_FP.list.split_at(7).0, ..SINGLE_FP };

#[rustfmt::skip]
pub(crate) const MEMORY_HANDLES: Vocabulary = values(&[
    word(0x2060, "Opaque FD", "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR"),
    word(0x2061, "Opaqe Win32", "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR"),
    word(0x2061, "Opaque Win32", "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR"),
    word(0x2062, "Opaque Win32 KMT", "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR"),
    word(0x2063, "D3D11 Texture", "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR"),
    word(0x2064, "D3D11 Texture KMT", "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KMT_KHR"),
    word(0x2065, "D3D12 Heap", "CL_EXTERNAL_MEMORY_HANDLE_D3D12_HEAP_KHR"),
    word(0x2066, "D3D12 Resource", "CL_EXTERNAL_MEMORY_HANDLE_D3D12_RESOURCE_KHR"),
    word(0x2067, "DMA buffer", "CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR"),
]);

pub(crate) const SEMAPHORES: Vocabulary =
    values(&[word(1, "Binary", "CL_SEMAPHORE_TYPE_BINARY_KHR")]);

#[rustfmt::skip]
pub(crate) const SEMAPHORE_HANDLES: Vocabulary = values(&[
    word(0x2055, "Opaque FD", "CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR"),
    word(0x2056, "Opaque Win32", "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR"),
    word(0x2057, "Opaque Win32 KMT", "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR"),
    word(0x2058, "Sync FD", "CL_SEMAPHORE_HANDLE_SYNC_FD_KHR"),
    word(0x2059, "D3D12 Fence", "CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR"),
]);

#[rustfmt::skip]
pub(crate) const SVM: Vocabulary = bits("capabilities", &[
    word(1 << 0, "Coarse-grained buffer sharing", "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER"),
    word(1 << 1, "Fine-grained buffer sharing", "CL_DEVICE_SVM_FINE_GRAIN_BUFFER"),
    word(1 << 2, "Fine-grained system sharing", "CL_DEVICE_SVM_FINE_GRAIN_SYSTEM"),
    word(1 << 3, "Atomics", "CL_DEVICE_SVM_ATOMICS"),
]);

#[rustfmt::skip]
pub(crate) const USM: Vocabulary = bits("capabilities", &[
    word(1 << 0, "USM access", "CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL"),
    word(1 << 1, "USM atomic access", "CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL"),
    word(1 << 2, "USM concurrent access", "CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL"),
    word(1 << 3, "USM concurrent atomic access", "CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL"),
]);

#[rustfmt::skip]
pub(crate) const ATOMICS: Vocabulary = bits("capabilities", &[
    word(1 << 0, "relaxed", "CL_DEVICE_ATOMIC_ORDER_RELAXED"),
    word(1 << 1, "acquire/release", "CL_DEVICE_ATOMIC_ORDER_ACQ_REL"),
    word(1 << 2, "sequentially-consistent", "CL_DEVICE_ATOMIC_ORDER_SEQ_CST"),
    word(1 << 3, "work-item scope", "CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM"),
    word(1 << 4, "work-group scope", "CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP"),
    word(1 << 5, "device scope", "CL_DEVICE_ATOMIC_SCOPE_DEVICE"),
    word(1 << 6, "all-devices scope", "CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES"),
]);

#[rustfmt::skip]
pub(crate) const CACHE: Vocabulary = values(&[
    word(0, "None", "CL_NONE"),
    word(1, "Read-Only", "CL_READ_ONLY_CACHE"),
    word(2, "Read/Write", "CL_READ_WRITE_CACHE"),
]);

#[rustfmt::skip]
pub(crate) const LOCAL_MEMORY: Vocabulary = values(&[
    word(0, "None", "CL_NONE"),
    word(1, "Local", "CL_LOCAL"),
    word(2, "Global", "CL_GLOBAL"),
]);

#[rustfmt::skip]
pub(crate) const QUEUE: Vocabulary = bits("queue_prop", &[
    word(1 << 0, "Out-of-order execution", "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"),
    word(1 << 1, "Profiling", "CL_QUEUE_PROFILING_ENABLE"),
]);

#[rustfmt::skip]
pub(crate) const ENQUEUE: Vocabulary = bits("capabilities", &[
    word(1 << 0, "supported", "CL_DEVICE_QUEUE_SUPPORTED"),
    word(1 << 1, "replaceable default queue", "CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT"),
]);

#[rustfmt::skip]
pub(crate) const QUEUE_FAMILY: Vocabulary = bits("capabilities", &[
    word(1 << 0, "create single-queue events", "CL_QUEUE_CAPABILITY_CREATE_SINGLE_QUEUE_EVENTS_INTEL"),
    word(1 << 1, "create cross-queue events", "CL_QUEUE_CAPABILITY_CREATE_CROSS_QUEUE_EVENTS_INTEL"),
    word(1 << 2, "single-queue wait list", "CL_QUEUE_CAPABILITY_SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL"),
    word(1 << 3, "cross-queue wait list", "CL_QUEUE_CAPABILITY_CROSS_QUEUE_EVENT_WAIT_LIST_INTEL"),
]);

#[rustfmt::skip]
pub(crate) const COMMAND_BUFFER: Vocabulary = bits("capabilities", &[
    word(1 << 0, "kernel printf", "CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR"),
    word(1 << 1, "device side enqueue", "CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR"),
    word(1 << 2, "simultaneous use", "CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR"),
    word(1 << 3, "out of order", "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR"),
]);

#[rustfmt::skip]
pub(crate) const MUTABLE_DISPATCH: Vocabulary = bits("capabilities", &[
    word(1 << 0, "Global Offset", "CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR"),
    word(1 << 1, "Local Offset", "CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR"),
    word(1 << 2, "Local Size", "CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR"),
    word(1 << 3, "Arguments", "CL_MUTABLE_DISPATCH_ARGUMENTS_KHR"),
    word(1 << 4, "Exec Info", "CL_MUTABLE_DISPATCH_EXEC_INFO_KHR"),
]);

pub(crate) const TERMINATE: Vocabulary =
    bits("terminate", &[word(1, "Context", "CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR")]);

#[rustfmt::skip]
pub(crate) const TERMINATE_ARM: Vocabulary = bits("terminate", &[
    word(1 << 0, "Controlled Success", "CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM"),
    word(1 << 1, "Controlled Failurure", "CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM"),
    word(1 << 2, "Query", "CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM"),
]);

#[rustfmt::skip]
pub(crate) const INTEROPS: Vocabulary = values(&[
    word(0x2008, "GL", "CL_GL_CONTEXT_KHR"),
    word(0x2009, "EGL", "CL_EGL_DISPALY_KHR"),
    word(0x200a, "GLX", "CL_GLX_DISPLAY_KHR"),
    word(0x200b, "WGL", "CL_WGL_HDC_KHR"),
    word(0x200c, "CGL", "CL_CGL_SHAREGROUP_KHR"),
    word(0x2025, "D3D9 (KHR)", "CL_CONTEXT_ADAPTER_D3D9_KHR"),
    word(0x2026, "D3D9Ex (KHR)", "CL_CONTEXT_ADAPTER_D3D9EX_KHR"),
    word(0x2027, "DXVA (KHR)", "CL_CONTEXT_ADAPTER_DXVA_KHR"),
    word(0x4014, "D3D10", "CL_CONTEXT_D3D10_DEVICE_KHR"),
    word(0x401d, "D3D11", "CL_CONTEXT_D3D11_DEVICE_KHR"),
    word(0x4026, "D3D9 (INTEL)", "CL_CONTEXT_D3D9_DEVICE_INTEL"),
    word(0x4072, "D3D9Ex (INTEL)", "CL_CONTEXT_D3D9EX_DEVICE_INTEL"),
    word(0x4073, "DXVA (INTEL)", "CL_CONTEXT_DXVA_DEVICE_INTEL"),
    word(0x4097, "VA-API", "CL_CONTEXT_VA_API_DISPLAY_INTEL"),
]);

#[rustfmt::skip]
pub(crate) const EXECUTION: Vocabulary = bits("type", &[
    word(1 << 0, "Run OpenCL kernels", "CL_EXEC_KERNEL"),
    word(1 << 1, "Run native kernels", "CL_EXEC_NATIVE_KERNEL"),
]);

#[rustfmt::skip]
pub(crate) const NEWER_SCHEDULING: Vocabulary = bits("scheduling controls", &[
    word(1 << 0, "Kernel batching", "CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM"),
    word(1 << 1, "Work-group batch size", "CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM"),
    word(1 << 2, "Work-group batch size modifier", "CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM"),
    word(1 << 3, "Deferred flush", "CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM"),
    word(1 << 4, "Register allocation", "CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM"),
    word(1 << 5, "Warp throttling", "CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM"),
    word(1 << 6, "Compute unit batch queue size", "CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM"),
    word(1 << 7, "Compute unit limit", "CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM"),
]);

/// The last word came with clinfo 3.0.25.
pub(crate) const SCHEDULING: Vocabulary =
    Vocabulary { list: NEWER_SCHEDULING.list.split_at(7).0, ..NEWER_SCHEDULING };

/// The number by which a vocabulary knows a value.
pub(super) fn number(value: &Value) -> u64 {
    value.as_u64().or(value.as_bool().map(u64::from)).unwrap_or(0)
}
