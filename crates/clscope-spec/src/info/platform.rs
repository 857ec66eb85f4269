//! The properties of a platform.

use crate::Unit::Nanoseconds;
use crate::enums::{ExternalMemoryHandleKhr, SemaphoreHandleKhr, SemaphoreTypeKhr};
use crate::flags;
use crate::value::{NameVersion, Words};

rows! {
    of Platform;

    Overview {
        Name: String = CL_PLATFORM_NAME, "Name", [1.0];
        Vendor: String = CL_PLATFORM_VENDOR, "Vendor", [1.0];
        Version: String = CL_PLATFORM_VERSION, "Version", [1.0];
        NumericVersion: crate::Version = CL_PLATFORM_NUMERIC_VERSION, "Numeric version", [3.0, cl_khr_extended_versioning], alias("CL_PLATFORM_NUMERIC_VERSION_KHR");
        Profile: String = CL_PLATFORM_PROFILE, "Profile", [1.0];
        HostTimerResolution: u64 = CL_PLATFORM_HOST_TIMER_RESOLUTION, "Host timer resolution", [2.1], unit(Nanoseconds);
        IcdSuffixKhr: String = CL_PLATFORM_ICD_SUFFIX_KHR, "Suffix of extension functions", [cl_khr_icd];
        UnloadableKhr: bool = CL_PLATFORM_UNLOADABLE_KHR, "Can be unloaded", [cl_khr_icd_unloadable];
        CommandBufferCapabilitiesKhr: flags::PlatformCommandBufferCapabilitiesKhr = CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR, "Command buffers across devices", [cl_khr_command_buffer_multi_device];
        MaxKeysAmd: usize = CL_PLATFORM_MAX_KEYS_AMD(0x403C), "Metadata keys", [cl_amd_object_metadata];
    }

    Sharing {
        SvmTypeCapabilitiesKhr: Vec<flags::SvmTypeCapabilitiesKhr> = CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR, "Types of shared virtual memory", [cl_khr_unified_svm];
        ExternalMemoryImportHandleTypesKhr: Vec<ExternalMemoryHandleKhr> = CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, "Imports memory from", [cl_khr_external_memory];
        SemaphoreTypesKhr: Vec<SemaphoreTypeKhr> = CL_PLATFORM_SEMAPHORE_TYPES_KHR, "Semaphore types", [cl_khr_semaphore];
        SemaphoreImportHandleTypesKhr: Vec<SemaphoreHandleKhr> = CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, "Imports semaphores from", [cl_khr_external_semaphore];
        SemaphoreExportHandleTypesKhr: Vec<SemaphoreHandleKhr> = CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, "Exports semaphores as", [cl_khr_external_semaphore];
    }

    Extensions {
        Extensions: Words = CL_PLATFORM_EXTENSIONS, "Extensions", [1.0];
        ExtensionsWithVersion: Vec<NameVersion> = CL_PLATFORM_EXTENSIONS_WITH_VERSION, "Extension versions", [3.0, cl_khr_extended_versioning], alias("CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR");
    }
}
