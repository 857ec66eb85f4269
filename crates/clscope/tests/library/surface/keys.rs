//! Each key of `clscope::info`, with the type of its value.

use std::ffi::c_void;

use clscope::{
    Arg, Build, Context, Device, Event, Image, ImageFormat, Kernel, Loader, Memory, Pipe, Platform,
    Program, Query, Queue, Sampler, SubGroups, Version, WorkGroup, enums, flags, info, value,
};

fn answers<H, V>(_: impl Query<H, Value = V>) {}

macro_rules! keys {
    ($module:ident of $handle:ty; $($value:ty: $($key:ident)*;)*) => {
        const _: fn() = || { $($(answers::<$handle, $value>(info::$module::$key);)*)* };
    };
}

keys! {
    platform of Platform;
    String: Name Vendor Version Profile IcdSuffixKhr;
    Version: NumericVersion;
    u64: HostTimerResolution;
    bool: UnloadableKhr;
    flags::PlatformCommandBufferCapabilitiesKhr: CommandBufferCapabilitiesKhr;
    usize: MaxKeysAmd;
    Vec<flags::SvmTypeCapabilitiesKhr>: SvmTypeCapabilitiesKhr;
    Vec<enums::ExternalMemoryHandleKhr>: ExternalMemoryImportHandleTypesKhr;
    Vec<enums::SemaphoreTypeKhr>: SemaphoreTypesKhr;
    Vec<enums::SemaphoreHandleKhr>: SemaphoreImportHandleTypesKhr SemaphoreExportHandleTypesKhr;
    value::Words: Extensions;
    Vec<value::NameVersion>: ExtensionsWithVersion;
}

keys! {
    device of Device;
    String: Name BoardNameAmd Vendor Version DriverVersion OpenclCVersion Profile
        LatestConformanceVersionPassed;
    flags::DeviceType: Type;
    bool: Available ImageSupport NonUniformWorkGroupSupport WorkGroupCollectiveFunctionsSupport
        SubGroupIndependentForwardProgress KernelExecTimeoutNv ThreadTraceSupportedAmd EndianLittle
        ErrorCorrectionSupport HostUnifiedMemory IntegratedMemoryNv
        AvcMeSupportsTextureSamplerUseIntel AvcMeSupportsPreemptionIntel CompilerAvailable
        LinkerAvailable GenericAddressSpaceSupport GpuOverlapNv PipeSupport PreferredInteropUserSync
        LuidValid;
    u32: MaxComputeUnits MaxClockFrequency MaxWorkItemDimensions WarpSizeNv WavefrontWidthAmd
        MaxWarpCountArm MaxNumSubGroups MaxNamedBarrierCountKhr AddressBits GlobalMemCachelineSize
        GlobalMemChannelsAmd GlobalMemChannelBanksAmd GlobalMemChannelBankWidthAmd
        LocalMemSizePerComputeUnitAmd LocalMemBanksAmd RegistersPerBlockNv MaxConstantArgs
        MemBaseAddrAlign MinDataTypeAlignSize ImagePitchAlignment ImageBaseAddressAlignment
        MaxReadImageArgs MaxWriteImageArgs MaxReadWriteImageArgs MaxSamplers MeVersionIntel
        AvcMeVersionIntel PreferredVectorWidthChar PreferredVectorWidthShort PreferredVectorWidthInt
        PreferredVectorWidthLong PreferredVectorWidthHalf PreferredVectorWidthFloat
        PreferredVectorWidthDouble NativeVectorWidthChar NativeVectorWidthShort NativeVectorWidthInt
        NativeVectorWidthLong NativeVectorWidthHalf NativeVectorWidthFloat NativeVectorWidthDouble
        PreferredPlatformAtomicAlignment PreferredGlobalAtomicAlignment
        PreferredLocalAtomicAlignment MaxAtomicCountersExt AttributeAsyncEngineCountNv
        AvailableAsyncQueuesAmd MaxRealTimeComputeQueuesAmd MaxRealTimeComputeUnitsAmd JobSlotsArm
        QueueOnDevicePreferredSize QueueOnDeviceMaxSize MaxOnDeviceQueues MaxOnDeviceEvents
        CommandBufferNumSyncDevicesKhr MaxPipeArgs PipeMaxActiveReservations PipeMaxPacketSize
        NumP2pDevicesAmd NumSimultaneousInteropsIntel PartitionMaxSubDevices ReferenceCount
        ReferenceCountExt VendorId PcieIdAmd IdIntel ComputeCapabilityMajorNv
        ComputeCapabilityMinorNv GfxipMajorAmd GfxipMinorAmd SimdPerComputeUnitAmd SimdWidthAmd
        SimdInstructionWidthAmd NumSlicesIntel NumSubSlicesPerSliceIntel NumEusPerSubSliceIntel
        NumThreadsPerEuIntel PciDomainIdNv PciBusIdNv PciSlotIdNv NodeMask;
    u64: GlobalMemSize MaxMemAllocSize LocalMemSize GlobalMemCacheSize MaxConstantBufferSize
        SafetyMemSizeImg ProfilingTimerOffsetAmd ComputeUnitsBitfieldArm;
    usize: MaxWorkGroupSize PreferredWorkGroupSizeMultiple PreferredWorkGroupSizeAmd
        MaxWorkGroupSizeAmd MaxParameterSize PrintfBufferSize PreferredConstantBufferSizeAmd
        MaxGlobalVariableSize GlobalVariablePreferredTotalSize PageSizeQcom ExtMemPaddingInBytesQcom
        Image2dMaxWidth Image2dMaxHeight Image3dMaxWidth Image3dMaxHeight Image3dMaxDepth
        ImageMaxBufferSize ImageMaxArraySize PlanarYuvMaxWidthIntel PlanarYuvMaxHeightIntel
        ProfilingTimerResolution;
    Platform: Platform;
    Vec<usize>: MaxWorkItemSizes SubGroupSizesIntel GlobalFreeMemoryAmd;
    flags::ExecCapabilities: ExecutionCapabilities;
    flags::KernelClockCapabilitiesKhr: KernelClockCapabilitiesKhr;
    flags::TerminateCapabilitiesKhr: TerminateCapabilityKhr TerminateCapabilityKhr1x;
    flags::ControlledTerminationArm: ControlledTerminationCapabilitiesArm;
    flags::SchedulingControlsArm: SchedulingControlsCapabilitiesArm;
    flags::SchedulingControlsImg: SchedulingControlsCapabilitiesImg;
    Vec<i32>: SupportedRegisterAllocationsArm;
    enums::CacheType: GlobalMemCacheType;
    enums::LocalMemType: LocalMemType;
    flags::MemAllocFlagsImg: MemoryCapabilitiesImg;
    flags::FpConfig: HalfFpConfig SingleFpConfig DoubleFpConfig;
    flags::DotProductCapabilities: IntegerDotProductCapabilities;
    value::DotProductAcceleration: IntegerDotProductAccelerationProperties8Bit
        IntegerDotProductAccelerationProperties4x8BitPacked;
    flags::FeaturesIntel: FeatureCapabilitiesIntel;
    Version: NumericVersion OpenclCNumericVersionKhr CxxForOpenclNumericVersionExt IpVersionIntel;
    Vec<value::NameVersion>: OpenclCAllVersions OpenclCFeatures IlsWithVersion
        BuiltInKernelsWithVersion ExtensionsWithVersion;
    value::Words: IlVersion SpirVersions BuiltInKernels Extensions;
    value::PointedWords: SpirvExtendedInstructionSets SpirvExtensions;
    Vec<u32>: SpirvCapabilities SimultaneousInteropsIntel;
    flags::AtomicCapabilities: AtomicMemoryCapabilities AtomicFenceCapabilities;
    flags::FpAtomicCapabilitiesExt: HalfFpAtomicCapabilitiesExt SingleFpAtomicCapabilitiesExt
        DoubleFpAtomicCapabilitiesExt;
    flags::QueueProperties: QueueOnHostProperties QueueOnDeviceProperties
        CommandBufferSupportedQueuePropertiesKhr CommandBufferRequiredQueuePropertiesKhr;
    Vec<value::QueueFamily>: QueueFamilyPropertiesIntel;
    flags::DeviceEnqueueCapabilities: DeviceEnqueueCapabilities
        WorkgroupProtectionDeviceEnqueueCapabilitiesImg;
    flags::CommandBufferCapabilitiesKhr: CommandBufferCapabilitiesKhr;
    Vec<Device>: CommandBufferSyncDevicesKhr P2pDevicesAmd;
    flags::MutableDispatchFieldsKhr: MutableDispatchCapabilitiesKhr;
    flags::SvmCapabilities: SvmCapabilities SvmCapabilitiesArm
        WorkgroupProtectionSvmCapabilitiesImg;
    Vec<flags::SvmTypeCapabilitiesKhr>: SvmTypeCapabilitiesKhr;
    flags::UsmCapabilitiesIntel: HostMemCapabilitiesIntel DeviceMemCapabilitiesIntel
        SingleDeviceSharedMemCapabilitiesIntel CrossDeviceSharedMemCapabilitiesIntel
        SharedSystemMemCapabilitiesIntel;
    Vec<enums::ExternalMemoryHandleKhr>: ExternalMemoryImportHandleTypesKhr
        ExternalMemoryImportAssumeLinearImagesHandleTypesKhr;
    Vec<enums::SemaphoreTypeKhr>: SemaphoreTypesKhr;
    Vec<enums::SemaphoreHandleKhr>: SemaphoreImportHandleTypesKhr SemaphoreExportHandleTypesKhr;
    Vec<enums::PartitionProperty>: PartitionProperties;
    flags::AffinityDomains: PartitionAffinityDomain;
    Vec<isize>: PartitionType;
    Option<Device>: ParentDevice ParentDeviceExt;
    Vec<enums::PartitionPropertyExt>: PartitionTypesExt;
    Vec<enums::AffinityDomainExt>: AffinityDomainsExt;
    Vec<u64>: PartitionStyleExt;
    i32: CoreTemperatureAltera;
    value::PciAddress: PciBusInfoKhr;
    value::TopologyAmd: TopologyAmd;
    value::Uuid: Uuid DriverUuid;
    value::Luid: Luid;
}

keys! {
    loader of Loader;
    String: Name Vendor Version OclVersion;
}

keys! {
    context of Context;
    Vec<Device>: Devices;
    u32: NumDevices ReferenceCount;
    Vec<isize>: Properties;
}

keys! {
    queue of Queue;
    Context: Context;
    Device: Device;
    flags::QueueProperties: Properties;
    Vec<u64>: PropertiesArray;
    u32: Size ReferenceCount;
    Option<Queue>: DeviceDefault;
}

keys! {
    memory of Memory;
    enums::MemType: Type;
    flags::MemFlags: Flags;
    usize: Size Offset;
    Context: Context;
    Option<Memory>: AssociatedMemobject;
    *mut c_void: HostPtr;
    bool: UsesSvmPointer;
    Vec<u64>: Properties;
    u32: MapCount ReferenceCount;
}

keys! {
    image of Image;
    ImageFormat: Format;
    usize: ElementSize Width Height Depth ArraySize RowPitch SlicePitch;
    Option<Memory>: Buffer;
    u32: NumMipLevels NumSamples;
}

keys! {
    pipe of Pipe;
    u32: PacketSize MaxPackets;
    Vec<isize>: Properties;
}

keys! {
    gl_texture of Image;
    u32: TextureTarget;
    i32: MipmapLevel NumSamples;
}

keys! {
    sampler of Sampler;
    bool: NormalizedCoords;
    enums::AddressingMode: AddressingMode;
    enums::FilterMode: FilterMode;
    Context: Context;
    Vec<u64>: Properties;
    u32: ReferenceCount;
}

keys! {
    program of Program;
    Context: Context;
    Vec<Device>: Devices;
    u32: NumDevices ReferenceCount;
    value::Words: KernelNames;
    usize: NumKernels;
    String: Source;
    Box<[u8]>: Il;
    Vec<usize>: BinarySizes;
    bool: ScopeGlobalCtorsPresent ScopeGlobalDtorsPresent;
}

keys! {
    build of Build;
    enums::BuildStatus: Status;
    String: Options Log;
    enums::BinaryType: BinaryType;
    usize: GlobalVariableTotalSize;
}

keys! {
    kernel of Kernel;
    String: FunctionName Attributes;
    u32: NumArgs ReferenceCount;
    Context: Context;
    Program: Program;
}

keys! {
    arg of Arg;
    String: Name TypeName;
    enums::ArgAddressSpace: AddressQualifier;
    enums::ArgAccess: AccessQualifier;
    flags::ArgQualifiers: TypeQualifier;
}

keys! {
    work_group of WorkGroup;
    usize: Size PreferredSizeMultiple;
    [usize; 3]: CompileSize GlobalWorkSize;
    u64: LocalMemSize PrivateMemSize SpillMemSizeIntel;
}

keys! {
    sub_group of SubGroups;
    usize: MaxNumSubGroups CompileNumSubGroups CompileSubGroupSizeIntel MaxSizeForNdrange
        CountForNdrange;
    [usize; 3]: LocalSizeForCount;
}

keys! {
    event of Event;
    enums::CommandType: CommandType;
    enums::ExecutionStatus: CommandExecutionStatus;
    Option<Queue>: CommandQueue;
    Context: Context;
    u32: ReferenceCount;
}

keys! {
    profiling of Event;
    u64: Queued Submit Start End Complete;
}
