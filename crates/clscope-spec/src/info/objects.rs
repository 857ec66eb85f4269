//! The rows of everything but platforms and devices, which have files of their own.

/// The properties of the ICD loader.
pub mod loader {
    rows! {
        of Loader;
        Overview {
            Name: String = CL_ICDL_NAME, "Name", [cl_loader_info];
            Vendor: String = CL_ICDL_VENDOR, "Vendor", [cl_loader_info];
            Version: String = CL_ICDL_VERSION, "Version", [cl_loader_info];
            OclVersion: String = CL_ICDL_OCL_VERSION, "OpenCL version", [cl_loader_info];
        }
    }
}

/// The properties of a context.
pub mod context {
    use crate::object;

    rows! {
        of Context;
        Overview {
            Devices => Vec<object::Device> = CL_CONTEXT_DEVICES, "Devices", [1.0];
            NumDevices: u32 = CL_CONTEXT_NUM_DEVICES, "Number of devices", [1.1];
            Properties: Vec<isize> = CL_CONTEXT_PROPERTIES, "Property list", [1.0];
            ReferenceCount: u32 = CL_CONTEXT_REFERENCE_COUNT, "References", [1.0], volatile();
        }
    }
}

/// The properties of a command queue.
pub mod queue {
    use crate::Unit::Bytes;
    use crate::flags::QueueProperties;
    use crate::object;

    rows! {
        of Queue;
        Overview {
            Context => object::Context = CL_QUEUE_CONTEXT, "Context", [1.0];
            Device => object::Device = CL_QUEUE_DEVICE, "Device", [1.0];
            Properties: QueueProperties = CL_QUEUE_PROPERTIES, "Properties", [1.0];
            PropertiesArray: Vec<u64> = CL_QUEUE_PROPERTIES_ARRAY, "Property list", [3.0];
            Size: u32 = CL_QUEUE_SIZE, "Size on the device", [2.0], unit(Bytes);
            DeviceDefault => Option<object::Queue> = CL_QUEUE_DEVICE_DEFAULT, "Default device queue", [2.1];
            ReferenceCount: u32 = CL_QUEUE_REFERENCE_COUNT, "References", [1.0], volatile();
        }
    }
}

/// The properties that buffers, images and pipes share.
pub mod memory {
    use std::ffi::c_void;

    use crate::Unit::Bytes;
    use crate::enums::MemType;
    use crate::flags::MemFlags;
    use crate::object;

    rows! {
        of Memory;
        Overview {
            Type: MemType = CL_MEM_TYPE, "Type", [1.0];
            Flags: MemFlags = CL_MEM_FLAGS, "Flags", [1.0];
            Size: usize = CL_MEM_SIZE, "Size", [1.0], unit(Bytes);
            Context => object::Context = CL_MEM_CONTEXT, "Context", [1.0];
            AssociatedMemobject => Option<object::Memory> = CL_MEM_ASSOCIATED_MEMOBJECT, "Parent", [1.1];
            Offset: usize = CL_MEM_OFFSET, "Offset in the parent", [1.1], unit(Bytes);
            HostPtr: *mut c_void = CL_MEM_HOST_PTR, "Host pointer", [1.0];
            UsesSvmPointer: bool = CL_MEM_USES_SVM_POINTER, "Over shared virtual memory", [2.0];
            Properties: Vec<u64> = CL_MEM_PROPERTIES, "Property list", [3.0];
            MapCount: u32 = CL_MEM_MAP_COUNT, "Mappings", [1.0], volatile();
            ReferenceCount: u32 = CL_MEM_REFERENCE_COUNT, "References", [1.0], volatile();
        }
    }
}

/// The properties of an image.
pub mod image {
    use crate::Unit::{Bytes, Pixels};
    use crate::{ImageFormat, object};

    rows! {
        of Image;
        Overview {
            Format: ImageFormat = CL_IMAGE_FORMAT, "Format", [1.0];
            ElementSize: usize = CL_IMAGE_ELEMENT_SIZE, "Pixel size", [1.0], unit(Bytes);
            Width: usize = CL_IMAGE_WIDTH, "Width", [1.0], unit(Pixels);
            Height: usize = CL_IMAGE_HEIGHT, "Height", [1.0], unit(Pixels);
            Depth: usize = CL_IMAGE_DEPTH, "Depth", [1.0], unit(Pixels);
            ArraySize: usize = CL_IMAGE_ARRAY_SIZE, "Images in the array", [1.2];
            RowPitch: usize = CL_IMAGE_ROW_PITCH, "Row pitch", [1.0], unit(Bytes);
            SlicePitch: usize = CL_IMAGE_SLICE_PITCH, "Slice pitch", [1.0], unit(Bytes);
            Buffer => Option<object::Memory> = CL_IMAGE_BUFFER, "Buffer", [1.2];
            NumMipLevels: u32 = CL_IMAGE_NUM_MIP_LEVELS, "Mipmap levels", [1.2];
            NumSamples: u32 = CL_IMAGE_NUM_SAMPLES, "Samples", [1.2];
        }
    }
}

/// The properties of a pipe.
pub mod pipe {
    use crate::Unit::Bytes;

    rows! {
        of Pipe;
        Overview {
            PacketSize: u32 = CL_PIPE_PACKET_SIZE, "Packet size", [2.0], unit(Bytes);
            MaxPackets: u32 = CL_PIPE_MAX_PACKETS, "Capacity in packets", [2.0];
            Properties: Vec<isize> = CL_PIPE_PROPERTIES, "Pipe property list", [3.0];
        }
    }
}

/// The properties of an image that was made from an OpenGL texture.
pub mod gl_texture {
    use crate::Unit::Hex;

    rows! {
        of GlTexture;
        Overview {
            TextureTarget: u32 = CL_GL_TEXTURE_TARGET, "Texture target", [cl_khr_gl_sharing], unit(Hex);
            MipmapLevel: i32 = CL_GL_MIPMAP_LEVEL, "Mipmap level", [cl_khr_gl_sharing];
            NumSamples: i32 = CL_GL_NUM_SAMPLES, "Texture samples", [cl_khr_gl_msaa_sharing];
        }
    }
}

/// The properties of a sampler.
pub mod sampler {
    use crate::{enums, object};

    rows! {
        of Sampler;
        Overview {
            NormalizedCoords: bool = CL_SAMPLER_NORMALIZED_COORDS, "Normalized coordinates", [1.0];
            AddressingMode: enums::AddressingMode = CL_SAMPLER_ADDRESSING_MODE, "Addressing", [1.0];
            FilterMode: enums::FilterMode = CL_SAMPLER_FILTER_MODE, "Filter", [1.0];
            Context => object::Context = CL_SAMPLER_CONTEXT, "Context", [1.0];
            Properties: Vec<u64> = CL_SAMPLER_PROPERTIES, "Property list", [3.0];
            ReferenceCount: u32 = CL_SAMPLER_REFERENCE_COUNT, "References", [1.0], volatile();
        }
    }
}

/// The properties of a program.
pub mod program {
    use crate::Unit::Bytes;
    use crate::object;
    use crate::value::Words;

    rows! {
        of Program;
        Overview {
            Context => object::Context = CL_PROGRAM_CONTEXT, "Context", [1.0];
            Devices => Vec<object::Device> = CL_PROGRAM_DEVICES, "Devices", [1.0];
            NumDevices: u32 = CL_PROGRAM_NUM_DEVICES, "Number of devices", [1.0];
            KernelNames: Words = CL_PROGRAM_KERNEL_NAMES, "Kernels", [1.2];
            NumKernels: usize = CL_PROGRAM_NUM_KERNELS, "Number of kernels", [1.2];
            Source: String = CL_PROGRAM_SOURCE, "Source", [1.0];
            Il: Box<[u8]> = CL_PROGRAM_IL, "Intermediate language", [2.1, cl_khr_il_program], alias("CL_PROGRAM_IL_KHR");
            BinarySizes: Vec<usize> = CL_PROGRAM_BINARY_SIZES, "Binary sizes", [1.0], unit(Bytes);
            ScopeGlobalCtorsPresent: bool = CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, "Global constructors", [2.2];
            ScopeGlobalDtorsPresent: bool = CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, "Global destructors", [2.2];
            ReferenceCount: u32 = CL_PROGRAM_REFERENCE_COUNT, "References", [1.0], volatile();
        }
    }
}

/// The properties of a program's build for one device.
pub mod build {
    use crate::Unit::Bytes;
    use crate::enums;

    rows! {
        of Build;
        Overview {
            Status: enums::BuildStatus = CL_PROGRAM_BUILD_STATUS, "Status", [1.0];
            Options: String = CL_PROGRAM_BUILD_OPTIONS, "Options", [1.0];
            BinaryType: enums::BinaryType = CL_PROGRAM_BINARY_TYPE, "Binary type", [1.2];
            GlobalVariableTotalSize: usize = CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, "Global variables", [2.0], unit(Bytes);
            Log: String = CL_PROGRAM_BUILD_LOG, "Log", [1.0];
        }
    }
}

/// The properties of a kernel.
pub mod kernel {
    use crate::object;

    rows! {
        of Kernel;
        Overview {
            FunctionName: String = CL_KERNEL_FUNCTION_NAME, "Name", [1.0];
            NumArgs: u32 = CL_KERNEL_NUM_ARGS, "Number of arguments", [1.0];
            Attributes: String = CL_KERNEL_ATTRIBUTES, "Attributes", [1.2];
            Context => object::Context = CL_KERNEL_CONTEXT, "Context", [1.0];
            Program => object::Program = CL_KERNEL_PROGRAM, "Program", [1.0];
            ReferenceCount: u32 = CL_KERNEL_REFERENCE_COUNT, "References", [1.0], volatile();
        }
    }
}

/// The properties of one argument of a kernel.
pub mod arg {
    use crate::enums::{ArgAccess, ArgAddressSpace};
    use crate::flags::ArgQualifiers;

    rows! {
        of Arg;
        Overview {
            Name: String = CL_KERNEL_ARG_NAME, "Name", [1.2];
            TypeName: String = CL_KERNEL_ARG_TYPE_NAME, "Type", [1.2];
            AddressQualifier: ArgAddressSpace = CL_KERNEL_ARG_ADDRESS_QUALIFIER, "Address space", [1.2];
            AccessQualifier: ArgAccess = CL_KERNEL_ARG_ACCESS_QUALIFIER, "Access", [1.2];
            TypeQualifier: ArgQualifiers = CL_KERNEL_ARG_TYPE_QUALIFIER, "Qualifiers", [1.2];
        }
    }
}

/// The properties of a kernel's work-groups on one device.
pub mod work_group {
    use crate::Unit::Bytes;

    rows! {
        of WorkGroup;
        Overview {
            Size: usize = CL_KERNEL_WORK_GROUP_SIZE, "Largest work-group", [1.0];
            CompileSize: [usize; 3] = CL_KERNEL_COMPILE_WORK_GROUP_SIZE, "Required work-group", [1.0];
            PreferredSizeMultiple: usize = CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, "Preferred multiple for kernels", [1.1];
            LocalMemSize: u64 = CL_KERNEL_LOCAL_MEM_SIZE, "Local memory", [1.0], unit(Bytes);
            PrivateMemSize: u64 = CL_KERNEL_PRIVATE_MEM_SIZE, "Private memory", [1.1], unit(Bytes);
            GlobalWorkSize: [usize; 3] = CL_KERNEL_GLOBAL_WORK_SIZE, "Largest global size", [1.2];
            SpillMemSizeIntel: u64 = CL_KERNEL_SPILL_MEM_SIZE_INTEL, "Spilled registers", [cl_intel_required_subgroup_size], unit(Bytes);
        }
    }
}

/// The properties of a kernel's sub-groups on one device.
pub mod sub_group {
    rows! {
        of SubGroup;
        Overview {
            MaxNumSubGroups: usize = CL_KERNEL_MAX_NUM_SUB_GROUPS, "Most sub-groups", [2.1];
            CompileNumSubGroups: usize = CL_KERNEL_COMPILE_NUM_SUB_GROUPS, "Required sub-groups", [2.1];
            CompileSubGroupSizeIntel: usize = CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, "Required sub-group size", [cl_intel_required_subgroup_size];
            MaxSizeForNdrange: usize = CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, "Largest sub-group for a local size", [2.1, cl_khr_subgroups], alias("CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR");
            CountForNdrange: usize = CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, "Sub-groups for a local size", [2.1, cl_khr_subgroups], alias("CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR");
            LocalSizeForCount: [usize; 3] = CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, "Local size for a number of sub-groups", [2.1];
        }
    }
}

/// The properties of an event.
pub mod event {
    use crate::{enums, object};

    rows! {
        of Event;
        Overview {
            CommandType: enums::CommandType = CL_EVENT_COMMAND_TYPE, "Command", [1.0];
            CommandExecutionStatus: enums::ExecutionStatus = CL_EVENT_COMMAND_EXECUTION_STATUS, "Status", [1.0], volatile();
            CommandQueue => Option<object::Queue> = CL_EVENT_COMMAND_QUEUE, "Queue", [1.0];
            Context => object::Context = CL_EVENT_CONTEXT, "Context", [1.1];
            ReferenceCount: u32 = CL_EVENT_REFERENCE_COUNT, "References", [1.0], volatile();
        }
    }
}

/// When an event's command reached each stage, by the device's clock.
pub mod profiling {
    use crate::Unit::Nanoseconds;

    rows! {
        of Profiling;
        Overview {
            Queued: u64 = CL_PROFILING_COMMAND_QUEUED, "Queued", [1.0], unit(Nanoseconds);
            Submit: u64 = CL_PROFILING_COMMAND_SUBMIT, "Submitted", [1.0], unit(Nanoseconds);
            Start: u64 = CL_PROFILING_COMMAND_START, "Started", [1.0], unit(Nanoseconds);
            End: u64 = CL_PROFILING_COMMAND_END, "Ended", [1.0], unit(Nanoseconds);
            Complete: u64 = CL_PROFILING_COMMAND_COMPLETE, "Ended with its children", [2.0], unit(Nanoseconds);
        }
    }
}
