//! The lines of clinfo 3.0.23, which serve both to read its output and to write it.
//!
//! A row's position matters: clinfo's error messages quote it, as in `<printDeviceInfo:105: …>`.

use clscope_spec::Property;
use clscope_spec::flags::{DeviceType, SchedulingControlsArm};
use clscope_spec::info::{device as d, loader as l, platform as p, work_group};

use super::gate::Gate::{self, All, Any, Before, Extension, Mentions, PlatformSince, Since};
use super::gate::is_set;
use super::row::Note::{Every, First, Fixed, Nothing};
use super::row::Style::{
    AddressBits, Bits, Bytes, Checklist, Hex, Interops, Joined, Kibibytes, Named, NvTopology,
    Plain, Ranges, Timestamp, Unit, Vector,
};
use super::row::{Row, Style, both, heading, human, raw, row};
use super::words as w;

const V1_1: Gate = Since(1, 1);
const V1_2: Gate = Since(1, 2);
const V2_0: Gate = Since(2, 0);
const V2_1: Gate = Since(2, 1);
const V3_0: Gate = Since(3, 0);

const GPU: Gate = Gate::Bits(d::Type.property(), DeviceType::GPU.raw());
const IMAGES: Gate = is_set(d::ImageSupport);
const CACHE: Gate = is_set(d::GlobalMemCacheType);
const VERSIONING: Gate = Extension("cl_khr_extended_versioning");
const VERSIONED: Gate = Any(&[V3_0, VERSIONING]);
const UUID: Gate = Extension("cl_khr_device_uuid");
const FISSION: Gate = Extension("cl_ext_device_fission");
const FP16: &[Gate] = &[Extension("cl_khr_fp16")];
const FP64: &[Gate] =
    &[Extension("cl_khr_fp64"), Extension("cl_amd_fp64"), Extension("cl_APPLE_fp64_basic_ops")];
const SVM: &[Gate] = &[V2_0, Extension("cl_amd_svm")];
const IMAGE_FROM_BUFFER: Gate =
    Any(&[All(&[V2_0, IMAGES]), Extension("cl_khr_image2d_from_buffer")]);
const EXTERNAL_SEMAPHORE: Gate = Extension("cl_khr_external_semaphore");
const COMMAND_BUFFER: Gate = Extension("cl_khr_command_buffer");
const TERMINATE: Gate = Extension("cl_khr_terminate_context");

const NV: Gate = Extension("cl_nv_device_attribute_query");
const QCOM: Gate = Extension("cl_qcom_ext_host_ptr");
const AMD: Gate = Extension("cl_amd_device_attribute_query");
const AMD_GPU: Gate = All(&[AMD, GPU]);
const AMD_RECENT: Gate = All(&[AMD_GPU, PlatformSince(2, 0)]);
const AMD_P2P: Gate = Extension("cl_amd_copy_buffer_p2p");
const ARM_CORES: Gate = All(&[Extension("cl_arm_core_id"), PlatformSince(1, 2)]);
const ARM_SLOTS: Gate = Extension("cl_arm_job_slot_selection");
const ARM_SCHEDULING: Gate = Extension("cl_arm_scheduling_controls");
const ARM_REGISTERS: Gate = Gate::Bits(
    d::SchedulingControlsCapabilitiesArm.property(),
    SchedulingControlsArm::REGISTER_ALLOCATION_ARM.raw(),
);
const INTEL_GPU: Gate = All(&[Extension("cl_intel_device_attribute_query"), GPU]);
const INTEL_USM: Gate = Extension("cl_intel_unified_shared_memory");
const INTEL_YUV: Gate = Extension("cl_intel_planar_yuv");
const INTEL_SHARING: Gate = Extension("cl_intel_simultaneous_sharing");
const INTEL_AVC: Gate = Extension("cl_intel_device_side_avc_motion_estimation");

const PIXELS: Style = Joined("x", " pixels");
const QUEUE: Style = Checklist(&w::QUEUE, Nothing);

#[rustfmt::skip]
pub(crate) static LOADER: &[Row] = &[
    both("ICD loader Name", l::Name, Plain),
    both("ICD loader Vendor", l::Vendor, Plain),
    both("ICD loader Version", l::Version, Plain),
    both("ICD loader Profile", l::OclVersion, Plain),
];

#[rustfmt::skip]
pub(crate) static PLATFORM: &[Row] = &[
    both("Platform Name", p::Name, Plain),
    both("Platform Vendor", p::Vendor, Plain),
    both("Platform Version", p::Version, Plain),
    both("Platform Profile", p::Profile, Plain),
    both("Platform Extensions", p::Extensions, Plain),
    both("Platform Extensions with Version", p::ExtensionsWithVersion, Plain).when(V3_0),
    both("Platform Numeric Version", p::NumericVersion, Plain).when(V3_0),
    both("Platform Extensions function suffix", p::IcdSuffixKhr, Plain).when(Mentions("cl_khr_icd")),
    both("Platform Max metadata object keys (AMD)", p::MaxKeysAmd, Plain).when(Mentions("cl_amd_object_metadata")),
    both("Platform Host timer resolution", p::HostTimerResolution, Unit("ns")).when(V2_1),
    both("Platform External memory handle types", p::ExternalMemoryImportHandleTypesKhr, Named(&w::MEMORY_HANDLES)).when(Mentions("cl_khr_external_memory")),
    both("Platform Semaphore types", p::SemaphoreTypesKhr, Named(&w::SEMAPHORES)).when(Mentions("cl_khr_semaphore")),
    both("Platform External semaphore import types", p::SemaphoreImportHandleTypesKhr, Named(&w::SEMAPHORE_HANDLES)).when(Mentions("cl_khr_external_semaphore")),
    both("Platform External semaphore export types", p::SemaphoreExportHandleTypesKhr, Named(&w::SEMAPHORE_HANDLES)).when(Mentions("cl_khr_external_semaphore")),
];

/// An offline device has only the rows with one of these, unless all are tried.
pub(crate) const OFFLINE: [&Property; 5] = [
    d::Name.property(),
    d::Type.property(),
    d::GfxipMinorAmd.property(),
    d::MaxWorkGroupSize.property(),
    d::Extensions.property(),
];

/// The rows of [`DEVICE`] that are printed last, although they are numbered early.
pub(crate) const EXTENSION_ROWS: std::ops::Range<usize> = 4..6;

#[rustfmt::skip]
pub(crate) static DEVICE: &[Row] = &[
    both("Device Name", d::Name, Plain),
    both("Device Vendor", d::Vendor, Plain),
    both("Device Vendor ID", d::VendorId, Hex),
    both("Device Version", d::Version, Plain),
    both("Device Extensions", d::Extensions, Plain),
    both("Device Extensions with Version", d::ExtensionsWithVersion, Plain).when(VERSIONED),
    both("Device UUID", d::Uuid, Plain).when(UUID),
    both("Driver UUID", d::DriverUuid, Plain).when(UUID),
    both("Valid Device LUID", d::LuidValid, Plain).when(UUID),
    both("Device LUID", d::Luid, Plain).when(UUID),
    both("Device Node Mask", d::NodeMask, Hex).when(UUID),
    both("Device Numeric Version", d::NumericVersion, Plain).when(VERSIONED),
    both("Driver Version", d::DriverVersion, Plain),
    both("Device OpenCL C Version", d::OpenclCVersion, Plain).when(V1_1),
    both("Device OpenCL C Numeric Version", d::OpenclCNumericVersionKhr, Plain).when(VERSIONING),
    both("Device OpenCL C all versions", d::OpenclCAllVersions, Plain).when(V3_0),
    both("Device OpenCL C features", d::OpenclCFeatures, Plain).when(V3_0),
    both("Device C++ for OpenCL Numeric Version", d::CxxForOpenclNumericVersionExt, Plain).when(Extension("cl_ext_cxx_for_opencl")),
    both("Latest conformance test passed", d::LatestConformanceVersionPassed, Plain).when(V3_0),
    both("Device Type", d::Type, Named(&w::DEVICE_TYPE)),
    both("Device Board Name (AMD)", d::BoardNameAmd, Plain).when(AMD),
    both("Device PCI-e ID (AMD)", d::PcieIdAmd, Hex).when(AMD_GPU),
    both("Device Topology (AMD)", d::TopologyAmd, Plain).when(AMD),
    human("Device Topology (NV)", d::PciBusIdNv, NvTopology).and(d::PciSlotIdNv).and(d::PciDomainIdNv).when(NV),
    raw(d::PciBusIdNv, Plain).when(NV),
    raw(d::PciSlotIdNv, Plain).when(NV),
    raw(d::PciDomainIdNv, Plain).when(NV),
    both("Device PCI bus info (KHR)", d::PciBusInfoKhr, Plain).when(Extension("cl_khr_pci_bus_info")),
    both("Device Profile", d::Profile, Plain),
    both("Device Available", d::Available, Plain),
    both("Compiler Available", d::CompilerAvailable, Plain),
    both("Linker Available", d::LinkerAvailable, Plain).when(V1_2),

    both("Max compute units", d::MaxComputeUnits, Plain),
    human("Available core IDs (ARM)", d::ComputeUnitsBitfieldArm, Ranges).when(ARM_CORES),
    raw(d::ComputeUnitsBitfieldArm, Plain).when(ARM_CORES),
    human("Available job slots (ARM)", d::JobSlotsArm, Ranges).when(ARM_SLOTS),
    raw(d::JobSlotsArm, Plain).when(ARM_SLOTS),
    both("SIMD per compute unit (AMD)", d::SimdPerComputeUnitAmd, Plain).when(AMD_GPU),
    both("SIMD width (AMD)", d::SimdWidthAmd, Plain).when(AMD_GPU),
    both("SIMD instruction width (AMD)", d::SimdInstructionWidthAmd, Plain).when(AMD_GPU),
    both("Max clock frequency", d::MaxClockFrequency, Unit("MHz")),
    human("Compute Capability (NV)", d::ComputeCapabilityMajorNv, Joined(".", "")).and(d::ComputeCapabilityMinorNv).when(NV),
    raw(d::ComputeCapabilityMajorNv, Plain).when(NV),
    raw(d::ComputeCapabilityMinorNv, Plain).when(NV),
    human("Graphics IP (AMD)", d::GfxipMajorAmd, Joined(".", "")).and(d::GfxipMinorAmd).when(AMD_GPU),
    raw(d::GfxipMajorAmd, Plain).when(AMD_GPU),
    raw(d::GfxipMinorAmd, Plain).when(AMD_GPU),
    both("Device IP (Intel)", d::IpVersionIntel, Plain).when(INTEL_GPU),
    both("Device ID (Intel)", d::IdIntel, Plain).when(INTEL_GPU),
    both("Slices (Intel)", d::NumSlicesIntel, Plain).when(INTEL_GPU),
    both("Sub-slices per slice (Intel)", d::NumSubSlicesPerSliceIntel, Plain).when(INTEL_GPU),
    both("EUs per sub-slice (Intel)", d::NumEusPerSubSliceIntel, Plain).when(INTEL_GPU),
    both("Threads per EU (Intel)", d::NumThreadsPerEuIntel, Plain).when(INTEL_GPU),
    both("Feature capabilities (Intel)", d::FeatureCapabilitiesIntel, Named(&w::INTEL_FEATURES)).when(INTEL_GPU),
    both("Core Temperature (Altera)", d::CoreTemperatureAltera, Unit(" C")).when(Extension("cl_altera_device_temperature")),

    heading("Device Partition", Every(&[V1_2, FISSION])).when(Any(&[V1_2, FISSION])),
    both("  Max number of sub-devices", d::PartitionMaxSubDevices, Plain).when(V1_2),
    both("  Supported partition types", d::PartitionProperties, Named(&w::PARTITION)).when(V1_2),
    both("  Supported affinity domains", d::PartitionAffinityDomain, Named(&w::AFFINITY)).when(V1_2),
    both("  Supported partition types (ext)", d::PartitionTypesExt, Named(&w::PARTITION_EXT)).when(FISSION),
    both("  Supported affinity domains (ext)", d::AffinityDomainsExt, Named(&w::AFFINITY_EXT)).when(FISSION),

    both("Max work item dimensions", d::MaxWorkItemDimensions, Plain),
    both("Max work item sizes", d::MaxWorkItemSizes, Joined("x", "")),
    both("Max work group size", d::MaxWorkGroupSize, Plain),
    both("Preferred work group size (AMD)", d::PreferredWorkGroupSizeAmd, Plain).when(AMD_RECENT),
    both("Max work group size (AMD)", d::MaxWorkGroupSizeAmd, Plain).when(AMD_RECENT),
    both("Preferred work group size multiple (device)", d::PreferredWorkGroupSizeMultiple, Plain).when(V3_0),
    both("Preferred work group size multiple (kernel)", work_group::PreferredSizeMultiple, Plain).when(All(&[V1_1, is_set(d::CompilerAvailable)])),
    both("Warp size (NV)", d::WarpSizeNv, Plain).when(NV),
    both("Wavefront width (AMD)", d::WavefrontWidthAmd, Plain).when(AMD_GPU),
    both("Max sub-groups per work group", d::MaxNumSubGroups, Plain).when(V2_1),
    both("Max named sub-group barriers", d::MaxNamedBarrierCountKhr, Plain).when(Extension("cl_khr_subgroup_named_barrier")),
    both("Sub-group sizes (Intel)", d::SubGroupSizesIntel, Joined(", ", "")).when(Extension("cl_intel_required_subgroup_size")),

    heading("Preferred / native vector sizes", Nothing),
    human("  char", d::PreferredVectorWidthChar, Vector(Nothing)).and(d::NativeVectorWidthChar),
    raw(d::PreferredVectorWidthChar, Plain),
    raw(d::NativeVectorWidthChar, Plain).when(V1_1),
    human("  short", d::PreferredVectorWidthShort, Vector(Nothing)).and(d::NativeVectorWidthShort),
    raw(d::PreferredVectorWidthShort, Plain),
    raw(d::NativeVectorWidthShort, Plain).when(V1_1),
    human("  int", d::PreferredVectorWidthInt, Vector(Nothing)).and(d::NativeVectorWidthInt),
    raw(d::PreferredVectorWidthInt, Plain),
    raw(d::NativeVectorWidthInt, Plain).when(V1_1),
    human("  long", d::PreferredVectorWidthLong, Vector(Nothing)).and(d::NativeVectorWidthLong),
    raw(d::PreferredVectorWidthLong, Plain),
    raw(d::NativeVectorWidthLong, Plain).when(V1_1),
    human("  half", d::PreferredVectorWidthHalf, Vector(First(FP16))).and(d::NativeVectorWidthHalf),
    raw(d::PreferredVectorWidthHalf, Plain),
    raw(d::NativeVectorWidthHalf, Plain).when(V1_1),
    human("  float", d::PreferredVectorWidthFloat, Vector(Nothing)).and(d::NativeVectorWidthFloat),
    raw(d::PreferredVectorWidthFloat, Plain),
    raw(d::NativeVectorWidthFloat, Plain).when(V1_1),
    human("  double", d::PreferredVectorWidthDouble, Vector(First(FP64))).and(d::NativeVectorWidthDouble),
    raw(d::PreferredVectorWidthDouble, Plain),
    raw(d::NativeVectorWidthDouble, Plain).when(V1_1),

    human("Half-precision Floating-point support", d::HalfFpConfig, Checklist(&w::OTHER_FP, First(FP16))),
    raw(d::HalfFpConfig, Named(&w::OTHER_FP)).when(Any(FP16)),
    human("Single-precision Floating-point support", d::SingleFpConfig, Checklist(&w::SINGLE_FP, Fixed("(core)"))),
    raw(d::SingleFpConfig, Named(&w::SINGLE_FP)),
    human("Double-precision Floating-point support", d::DoubleFpConfig, Checklist(&w::OTHER_FP, First(FP64))),
    raw(d::DoubleFpConfig, Named(&w::OTHER_FP)).when(Any(FP64)),

    human("Address bits", d::AddressBits, AddressBits).and(d::EndianLittle),
    raw(d::AddressBits, Plain),
    raw(d::EndianLittle, Plain),
    both("External memory handle types", d::ExternalMemoryImportHandleTypesKhr, Named(&w::MEMORY_HANDLES)).when(Extension("cl_khr_external_memory")),
    both("Semaphore types", d::SemaphoreTypesKhr, Named(&w::SEMAPHORES)).when(Extension("cl_khr_semaphore")),
    both("External semaphore import types", d::SemaphoreImportHandleTypesKhr, Named(&w::SEMAPHORE_HANDLES)).when(EXTERNAL_SEMAPHORE),
    both("External semaphore export types", d::SemaphoreExportHandleTypesKhr, Named(&w::SEMAPHORE_HANDLES)).when(EXTERNAL_SEMAPHORE),
    both("Global memory size", d::GlobalMemSize, Bytes),
    both("Global free memory (AMD)", d::GlobalFreeMemoryAmd, Kibibytes).when(AMD_GPU),
    both("Global memory channels (AMD)", d::GlobalMemChannelsAmd, Plain).when(AMD_GPU),
    both("Global memory banks per channel (AMD)", d::GlobalMemChannelBanksAmd, Plain).when(AMD_GPU),
    both("Global memory bank width (AMD)", d::GlobalMemChannelBankWidthAmd, Unit(" bytes")).when(AMD_GPU),
    both("Error Correction support", d::ErrorCorrectionSupport, Plain),
    both("Max memory allocation", d::MaxMemAllocSize, Bytes),
    both("Unified memory for Host and Device", d::HostUnifiedMemory, Plain).when(V1_1),
    both("Integrated memory (NV)", d::IntegratedMemoryNv, Plain).when(NV),
    both("Shared Virtual Memory (SVM) capabilities", d::SvmCapabilities, Checklist(&w::SVM, Every(SVM))).when(Any(SVM)),
    both("Shared Virtual Memory (SVM) capabilities (ARM)", d::SvmCapabilitiesArm, Checklist(&w::SVM, Nothing)).when(Extension("cl_arm_shared_virtual_memory")),
    heading("Unified Shared Memory (USM)", Fixed("(cl_intel_unified_shared_memory)")).when(INTEL_USM),
    both("Host USM capabilities (Intel)", d::HostMemCapabilitiesIntel, Named(&w::USM)).when(INTEL_USM),
    both("Device USM capabilities (Intel)", d::DeviceMemCapabilitiesIntel, Named(&w::USM)).when(INTEL_USM),
    both("Single-Device USM caps (Intel)", d::SingleDeviceSharedMemCapabilitiesIntel, Named(&w::USM)).when(INTEL_USM),
    both("Cross-Device USM caps (Intel)", d::CrossDeviceSharedMemCapabilitiesIntel, Named(&w::USM)).when(INTEL_USM),
    both("Shared System USM caps (Intel)", d::SharedSystemMemCapabilitiesIntel, Named(&w::USM)).when(INTEL_USM),
    both("Minimum alignment for any data type", d::MinDataTypeAlignSize, Unit(" bytes")),
    human("Alignment of base address", d::MemBaseAddrAlign, Bits),
    raw(d::MemBaseAddrAlign, Plain),
    both("Page size (QCOM)", d::PageSizeQcom, Unit(" bytes")).when(QCOM),
    both("External memory padding (QCOM)", d::ExtMemPaddingInBytesQcom, Unit(" bytes")).when(QCOM),
    heading("Preferred alignment for atomics", Nothing).when(V2_0),
    both("  SVM", d::PreferredPlatformAtomicAlignment, Unit(" bytes")).when(V2_0),
    both("  Global", d::PreferredGlobalAtomicAlignment, Unit(" bytes")).when(V2_0),
    both("  Local", d::PreferredLocalAtomicAlignment, Unit(" bytes")).when(V2_0),
    both("Atomic memory capabilities", d::AtomicMemoryCapabilities, Named(&w::ATOMICS)).when(V3_0),
    both("Atomic fence capabilities", d::AtomicFenceCapabilities, Named(&w::ATOMICS)).when(V3_0),
    both("Max size for global variable", d::MaxGlobalVariableSize, Bytes).when(V2_0),
    both("Preferred total size of global vars", d::GlobalVariablePreferredTotalSize, Bytes).when(V2_0),
    both("Global Memory cache type", d::GlobalMemCacheType, Named(&w::CACHE)),
    both("Global Memory cache size", d::GlobalMemCacheSize, Bytes).when(CACHE),
    both("Global Memory cache line size", d::GlobalMemCachelineSize, Unit(" bytes")).when(CACHE),

    both("Image support", d::ImageSupport, Plain),
    both("  Max number of samplers per kernel", d::MaxSamplers, Plain).when(IMAGES),
    both("  Max size for 1D images from buffer", d::ImageMaxBufferSize, Unit(" pixels")).when(All(&[IMAGES, V1_2])),
    both("  Max 1D or 2D image array size", d::ImageMaxArraySize, Unit(" images")).when(All(&[IMAGES, V1_2])),
    both("  Base address alignment for 2D image buffers", d::ImageBaseAddressAlignment, Unit(" bytes")).when(IMAGE_FROM_BUFFER),
    both("  Pitch alignment for 2D image buffers", d::ImagePitchAlignment, Unit(" pixels")).when(IMAGE_FROM_BUFFER),
    human("  Max 2D image size", d::Image2dMaxWidth, PIXELS).and(d::Image2dMaxHeight).when(IMAGES),
    raw(d::Image2dMaxHeight, Plain).when(IMAGES),
    raw(d::Image2dMaxWidth, Plain).when(IMAGES),
    // clinfo shows the width of a 2D image here, not that of a planar one.
    human("  Max planar YUV image size", d::Image2dMaxWidth, PIXELS).and(d::PlanarYuvMaxHeightIntel).when(INTEL_YUV),
    raw(d::PlanarYuvMaxHeightIntel, Plain).when(INTEL_YUV),
    raw(d::PlanarYuvMaxWidthIntel, Plain).when(INTEL_YUV),
    human("  Max 3D image size", d::Image3dMaxWidth, PIXELS).and(d::Image3dMaxHeight).and(d::Image3dMaxDepth).when(IMAGES),
    raw(d::Image3dMaxHeight, Plain).when(IMAGES),
    raw(d::Image3dMaxWidth, Plain).when(IMAGES),
    raw(d::Image3dMaxDepth, Plain).when(IMAGES),
    both("  Max number of read image args", d::MaxReadImageArgs, Plain).when(IMAGES),
    both("  Max number of write image args", d::MaxWriteImageArgs, Plain).when(IMAGES),
    both("  Max number of read/write image args", d::MaxReadWriteImageArgs, Plain).when(All(&[IMAGES, V2_0])),

    both("Pipe support", d::PipeSupport, Plain).when(V3_0),
    both("Max number of pipe args", d::MaxPipeArgs, Plain).when(V2_0),
    both("Max active pipe reservations", d::PipeMaxActiveReservations, Plain).when(V2_0),
    both("Max pipe packet size", d::PipeMaxPacketSize, Bytes).when(V2_0),
    both("Local memory type", d::LocalMemType, Named(&w::LOCAL_MEMORY)),
    both("Local memory size", d::LocalMemSize, Bytes).when(is_set(d::LocalMemType)),
    both("Local memory size per CU (AMD)", d::LocalMemSizePerComputeUnitAmd, Bytes).when(AMD_GPU),
    both("Local memory banks (AMD)", d::LocalMemBanksAmd, Plain).when(AMD_GPU),
    both("Registers per block (NV)", d::RegistersPerBlockNv, Plain).when(NV),
    both("Max number of constant args", d::MaxConstantArgs, Plain),
    both("Max constant buffer size", d::MaxConstantBufferSize, Bytes),
    both("Preferred constant buffer size (AMD)", d::PreferredConstantBufferSizeAmd, Bytes).when(AMD_RECENT),
    both("Generic address space support", d::GenericAddressSpaceSupport, Plain).when(V3_0),
    both("Max size of kernel argument", d::MaxParameterSize, Bytes),
    both("Max number of atomic counters", d::MaxAtomicCountersExt, Plain).when(Extension("cl_ext_atomic_counters_64")),

    both("Queue properties", d::QueueOnHostProperties, QUEUE).named("CL_DEVICE_QUEUE_PROPERTIES").when(Before(2, 0)),
    both("Queue properties (on host)", d::QueueOnHostProperties, QUEUE).when(V2_0),
    both("Device enqueue capabilities", d::DeviceEnqueueCapabilities, Named(&w::ENQUEUE)).when(V3_0),
    both("Queue properties (on device)", d::QueueOnDeviceProperties, QUEUE).when(V2_0),
    both("  Preferred size", d::QueueOnDevicePreferredSize, Bytes).when(V2_0),
    both("  Max size", d::QueueOnDeviceMaxSize, Bytes).when(V2_0),
    both("Max queues on device", d::MaxOnDeviceQueues, Plain).when(V2_0),
    both("Max events on device", d::MaxOnDeviceEvents, Plain).when(V2_0),
    both("Device queue families", d::QueueFamilyPropertiesIntel, Plain).when(Extension("cl_intel_command_queue_families")),
    both("Command buffer capabilities", d::CommandBufferCapabilitiesKhr, Named(&w::COMMAND_BUFFER)).when(COMMAND_BUFFER),
    both("  Required queue properties for command buffer", d::CommandBufferRequiredQueuePropertiesKhr, QUEUE).when(COMMAND_BUFFER),
    both("Mutable dispatch capabilities", d::MutableDispatchCapabilitiesKhr, Named(&w::MUTABLE_DISPATCH)).when(Extension("cl_khr_mutable_dispatch")),
    both("Terminate capability (1.2 define)", d::TerminateCapabilityKhr1x, Named(&w::TERMINATE)).when(TERMINATE),
    both("Terminate capability (2.x and later)", d::TerminateCapabilityKhr, Named(&w::TERMINATE)).when(TERMINATE),
    both("Controlled termination caps. (ARM)", d::ControlledTerminationCapabilitiesArm, Named(&w::TERMINATE_ARM)).when(Extension("cl_arm_controlled_kernel_termination")),
    both("Prefer user sync for interop", d::PreferredInteropUserSync, Plain).when(V1_2),
    both("Number of simultaneous interops (Intel)", d::NumSimultaneousInteropsIntel, Plain).when(INTEL_SHARING),
    both("Simultaneous interops", d::SimultaneousInteropsIntel, Interops).when(INTEL_SHARING),
    both("Number of P2P devices (AMD)", d::NumP2pDevicesAmd, Plain).when(AMD_P2P),
    row("P2P devices (AMD)", d::P2pDevicesAmd.property(), Plain).when(All(&[AMD_P2P, is_set(d::NumP2pDevicesAmd)])),
    both("Profiling timer resolution", d::ProfilingTimerResolution, Unit("ns")),
    human("Profiling timer offset since Epoch (AMD)", d::ProfilingTimerOffsetAmd, Timestamp).when(AMD),
    raw(d::ProfilingTimerOffsetAmd, Plain).when(AMD),

    both("Execution capabilities", d::ExecutionCapabilities, Checklist(&w::EXECUTION, Nothing)),
    both("  Non-uniform work-groups", d::NonUniformWorkGroupSupport, Plain).when(V3_0),
    both("  Work-group collective functions", d::WorkGroupCollectiveFunctionsSupport, Plain).when(V3_0),
    both("  Sub-group independent forward progress", d::SubGroupIndependentForwardProgress, Plain).when(V2_1),
    both("  Thread trace supported (AMD)", d::ThreadTraceSupportedAmd, Plain).when(AMD_GPU),
    both("  Kernel execution timeout (NV)", d::KernelExecTimeoutNv, Plain).when(NV),
    both("  Concurrent copy and kernel execution (NV)", d::GpuOverlapNv, Plain).when(NV),
    both("    Number of async copy engines", d::AttributeAsyncEngineCountNv, Plain).when(NV),
    both("  Number of async queues (AMD)", d::AvailableAsyncQueuesAmd, Plain).when(AMD_RECENT),
    both("  Max real-time compute queues (AMD)", d::MaxRealTimeComputeQueuesAmd, Plain).when(AMD_RECENT),
    both("  Max real-time compute units (AMD)", d::MaxRealTimeComputeUnitsAmd, Plain).when(AMD_RECENT),
    both("  Scheduling controls (ARM)", d::SchedulingControlsCapabilitiesArm, Named(&w::SCHEDULING)).when(ARM_SCHEDULING),
    both("  Supported reg allocs (ARM)", d::SupportedRegisterAllocationsArm, Joined(", ", "")).when(All(&[ARM_SCHEDULING, ARM_REGISTERS])),
    both("  Max warps/CU (ARM)", d::MaxWarpCountArm, Plain).when(All(&[ARM_SCHEDULING, is_set(d::SchedulingControlsCapabilitiesArm)])),
    both("  IL version", d::IlVersion, Plain).when(Any(&[V2_1, Extension("cl_khr_il_program")])),
    both("  ILs with version", d::IlsWithVersion, Plain).when(VERSIONED),
    both("  SPIR versions", d::SpirVersions, Plain).when(Extension("cl_khr_spir")),
    both("printf() buffer size", d::PrintfBufferSize, Bytes).when(V1_2),
    both("Built-in kernels", d::BuiltInKernels, Plain).when(V1_2),
    both("Built-in kernels with version", d::BuiltInKernelsWithVersion, Plain).when(VERSIONED),
    both("Motion Estimation accelerator version (Intel)", d::MeVersionIntel, Plain).when(Extension("cl_intel_advanced_motion_estimation")),
    both("  Device-side AVC Motion Estimation version", d::AvcMeVersionIntel, Plain).when(INTEL_AVC),
    both("    Supports texture sampler use", d::AvcMeSupportsTextureSamplerUseIntel, Plain).when(INTEL_AVC),
    both("    Supports preemption", d::AvcMeSupportsPreemptionIntel, Plain).when(INTEL_AVC),
];

/// What clinfo calls `property`: the label of each of its lines, after that of any heading.
pub(crate) fn labels(property: &Property) -> Vec<&'static str> {
    let (mut labels, mut heading) = (Vec::new(), "");
    for row in [LOADER, PLATFORM, DEVICE].into_iter().flatten().filter(|row| !row.label.is_empty())
    {
        let is_indented = row.label.starts_with(' ');
        if !is_indented {
            heading = row.label;
        }
        if row.properties().any(|known| known == property) {
            labels.extend(is_indented.then_some(heading));
            labels.push(row.label.trim());
        }
    }
    labels
}
