//! The arguments of the functions that make an image, in one form.

use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::{Call, Context, HostPtr, ImageDesc, ImageFormat, In, Properties};

/// The format and the descriptor are none if the call has none, or if they cannot be read.
pub(crate) struct ImageRequest<'a> {
    pub(crate) context: Context,
    pub(crate) properties: Properties<'a>,
    pub(crate) flags: u64,
    pub(crate) format: Option<ImageFormat>,
    pub(crate) descriptor: Option<ImageDesc>,
    pub(crate) host_ptr: HostPtr<'a>,
}

impl<'a> ImageRequest<'a> {
    pub(crate) fn of(call: &Call<'a>) -> Self {
        let number = |key| call.get::<u64>(key).unwrap_or(0);
        let old_style = |image_type| ImageDesc {
            image_type: image_type as u32,
            width: number(Param::image_width),
            height: number(Param::image_height),
            depth: number(Param::image_depth),
            row_pitch: number(Param::image_row_pitch),
            slice_pitch: number(Param::image_slice_pitch),
            ..ImageDesc::default()
        };
        Self {
            context: call.arg(Param::context),
            properties: call.get(Param::properties).unwrap_or(Properties::NULL),
            flags: number(Param::flags),
            format: call.get(Param::image_format).and_then(In::peek),
            descriptor: match call.function {
                Function::CreateImage2D => Some(old_style(cl::MEM_OBJECT_IMAGE2D)),
                Function::CreateImage3D => Some(old_style(cl::MEM_OBJECT_IMAGE3D)),
                _ => call.get(Param::image_desc).and_then(In::peek),
            },
            host_ptr: call.get(Param::host_ptr).unwrap_or(HostPtr::NULL),
        }
    }
}
