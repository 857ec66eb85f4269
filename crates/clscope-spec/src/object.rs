//! What can be asked for properties: as a value, and as a type that a key names.

use crate::Property;
use crate::info;

macro_rules! objects {
    ($($(#[$doc:meta])* $name:ident: $module:ident, $function:ident, $c_type:ident, $prefix:literal;)*) => {
        /// A kind of thing that has properties. There is one for each `clGet*Info` function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Object {
            $($(#[$doc])* $name,)*
        }

        impl Object {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Every property, in the order of reports.
            pub fn properties(self) -> &'static [&'static Property] {
                match self {
                    $(Self::$name => info::$module::ROWS,)*
                }
            }

            /// The function that answers, such as `clGetDeviceInfo`.
            pub const fn function(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($function),)*
                }
            }

            /// The C type of its properties' numbers, such as `cl_device_info`.
            #[doc(hidden)]
            pub const fn c_type(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($c_type),)*
                }
            }

            /// What short names leave out after `CL_`.
            pub(crate) const fn prefix(self) -> &'static str {
                match self {
                    $(Self::$name => $prefix,)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Debug)]
            pub enum $name {}

            impl Marker for $name {
                const OBJECT: Object = Object::$name;
            }
        )*
    };
}

/// A type that stands for an [`Object`].
#[doc(hidden)]
pub trait Marker: 'static {
    const OBJECT: Object;
}

objects! {
    /// The ICD loader.
    Loader: loader, clGetICDLoaderInfoOCLICD, cl_icdl_info, "";
    /// A platform.
    Platform: platform, clGetPlatformInfo, cl_platform_info, "PLATFORM_";
    /// A device.
    Device: device, clGetDeviceInfo, cl_device_info, "DEVICE_";
    /// A context.
    Context: context, clGetContextInfo, cl_context_info, "CONTEXT_";
    /// A command queue.
    Queue: queue, clGetCommandQueueInfo, cl_command_queue_info, "QUEUE_";
    /// A buffer, an image or a pipe.
    Memory: memory, clGetMemObjectInfo, cl_mem_info, "MEM_";
    /// An image.
    Image: image, clGetImageInfo, cl_image_info, "IMAGE_";
    /// A pipe.
    Pipe: pipe, clGetPipeInfo, cl_pipe_info, "PIPE_";
    /// An image that was made from an OpenGL texture.
    GlTexture: gl_texture, clGetGLTextureInfo, cl_gl_texture_info, "GL_";
    /// A sampler.
    Sampler: sampler, clGetSamplerInfo, cl_sampler_info, "SAMPLER_";
    /// A program.
    Program: program, clGetProgramInfo, cl_program_info, "PROGRAM_";
    /// A program's build for one device.
    Build: build, clGetProgramBuildInfo, cl_program_build_info, "PROGRAM_";
    /// A kernel.
    Kernel: kernel, clGetKernelInfo, cl_kernel_info, "KERNEL_";
    /// One argument of a kernel.
    Arg: arg, clGetKernelArgInfo, cl_kernel_arg_info, "KERNEL_ARG_";
    /// A kernel's work-groups on one device.
    WorkGroup: work_group, clGetKernelWorkGroupInfo, cl_kernel_work_group_info, "KERNEL_";
    /// A kernel's sub-groups on one device.
    SubGroup: sub_group, clGetKernelSubGroupInfo, cl_kernel_sub_group_info, "KERNEL_";
    /// An event.
    Event: event, clGetEventInfo, cl_event_info, "EVENT_";
    /// The times of an event's command.
    Profiling: profiling, clGetEventProfilingInfo, cl_profiling_info, "PROFILING_";
}
