//! Software images: their making, their references and the queries about them.
//!
//! An image's handle is that of the driver's buffer, or of a sub-buffer if it shares its pixels
//! with another object. So migration and destructor callbacks need nothing from us.

use std::sync::{Arc, Mutex};

use super::flags;
use super::format::Format;
use super::layout::{Descriptor, Layout};
use super::map::Mapping;
use super::steps::root_of;
use crate::inside::call::{Call, Next};
use crate::inside::memory::given;
use crate::inside::query::Coded;
use crate::inside::table::Table;
use crate::inside::{cl, lock};
use clscope_protocol::CallResult;
use clscope_spec::function::Function;
use clscope_spec::function::Param;

pub(super) static IMAGES: Table<Arc<Image>> = Table::new();

pub(super) struct Image {
    pub(super) handle: u64,
    pub(super) layout: Layout,
    pub(super) flags: u64,
    /// The buffer or image that it was made from, or 0. It holds a reference to that.
    pub(super) parent: u64,
    /// Whether it was made with an empty list of properties, as opposed to none.
    has_properties: bool,
    pub(super) mappings: Mutex<Vec<Mapping>>,
}

pub(super) fn find(handle: u64) -> Coded<Arc<Image>> {
    IMAGES.get(handle).ok_or(cl::INVALID_MEM_OBJECT)
}

/// What any of the four `clCreateImage` functions was asked for.
struct Request {
    context: u64,
    properties: u64,
    flags: u64,
    format: u64,
    descriptor: Option<Descriptor>,
    host: u64,
}

impl Request {
    unsafe fn of(call: &Call) -> Self {
        let argument = |name| call.argument(name).unwrap_or(0);
        let old_style = |image_type| Descriptor {
            image_type: image_type as u32,
            width: argument("image_width"),
            height: argument("image_height"),
            depth: argument("image_depth"),
            row_pitch: argument("image_row_pitch"),
            slice_pitch: argument("image_slice_pitch"),
            ..Descriptor::default()
        };
        let descriptor = match call.function {
            Function::CreateImage2D => Some(old_style(cl::MEM_OBJECT_IMAGE2D)),
            Function::CreateImage3D => Some(old_style(cl::MEM_OBJECT_IMAGE3D)),
            // SAFETY: the call's arguments are valid.
            _ => unsafe { given(argument("image_desc")) },
        };
        Self {
            context: argument("context"),
            properties: argument("properties"),
            flags: argument("flags"),
            format: argument("image_format"),
            descriptor,
            host: argument("host_ptr"),
        }
    }
}

pub(super) unsafe fn create(call: &Call, next: Next) -> Coded<u64> {
    if call.function == Function::CreateImage3D && call.leading::<6>()[5] == 1 {
        // Unlike its successors, it wants a depth of two or more.
        return Err(cl::INVALID_IMAGE_SIZE);
    }
    // SAFETY: the call's arguments are valid.
    let image = match unsafe { make(&Request::of(call), next) } {
        // OpenCL 1.1 has no descriptor, and blames the size for a wrong pitch.
        Err(cl::INVALID_IMAGE_DESCRIPTOR)
            if call.function.position(Param::image_desc).is_none() =>
        {
            return Err(cl::INVALID_IMAGE_SIZE);
        }
        made => made?,
    };
    let handle = image.handle;
    IMAGES.insert(handle, Arc::new(image));
    Ok(handle)
}

unsafe fn make(request: &Request, next: Next) -> Coded<Image> {
    // SAFETY: the pointers are those of a valid call.
    let (property, format) = unsafe { (given::<u64>(request.properties), given(request.format)) };
    if property.is_some_and(|name| name != 0) {
        return Err(cl::INVALID_PROPERTY);
    }
    flags::check(request.flags)?;
    let format = Format::new(format.ok_or(cl::INVALID_IMAGE_FORMAT_DESCRIPTOR)?)?;
    let descriptor = request.descriptor.ok_or(cl::INVALID_IMAGE_DESCRIPTOR)?;
    let layout = Layout::new(&descriptor, format)?;
    let parent = descriptor.parent;
    // SAFETY: the handles and the host pointer are those of a valid call.
    let (handle, layout, flags) = unsafe {
        match parent {
            0 => (allocate(request, &descriptor, &layout, next)?, layout, request.flags),
            _ => share(request, &descriptor, layout, next)?,
        }
    };
    let has_properties = property.is_some();
    Ok(Image { handle, layout, flags, parent, has_properties, mappings: Mutex::default() })
}

unsafe fn allocate(
    request: &Request,
    descriptor: &Descriptor,
    layout: &Layout,
    next: Next,
) -> Coded<u64> {
    let Request { context, flags, host, .. } = *request;
    if (host != 0) != (flags & (cl::MEM_USE_HOST_PTR | cl::MEM_COPY_HOST_PTR) != 0) {
        return Err(cl::INVALID_HOST_PTR);
    }
    let has_pitch =
        descriptor.row_pitch != 0 || (layout.has_slices() && descriptor.slice_pitch != 0);
    if (host == 0 && has_pitch) || layout.image_type == cl::MEM_OBJECT_IMAGE1D_BUFFER {
        return Err(cl::INVALID_IMAGE_DESCRIPTOR);
    }
    let flags = flags & !cl::MEM_KERNEL_READ_AND_WRITE;
    let arguments = &mut [context, flags, layout.whole().span(), host, 0];
    // SAFETY: the host pointer, if there is one, has the image's pixels.
    match unsafe { next.own_call(Function::CreateBuffer, arguments) }.result() {
        Err(cl::INVALID_BUFFER_SIZE) => Err(cl::MEM_OBJECT_ALLOCATION_FAILURE),
        made => made,
    }
}

/// Makes the handle, layout and flags of an image over the descriptor's buffer or image.
unsafe fn share(
    request: &Request,
    descriptor: &Descriptor,
    layout: Layout,
    next: Next,
) -> Coded<(u64, Layout, u64)> {
    let parent = descriptor.parent;
    // SAFETY: the parent is a handle of a valid call.
    let ask = |name| unsafe { next.number(Function::GetMemObjectInfo, &[parent, name]) };
    let takes_parent =
        matches!(layout.image_type, cl::MEM_OBJECT_IMAGE1D_BUFFER | cl::MEM_OBJECT_IMAGE2D);
    if !takes_parent
        || ask(cl::MEM_TYPE) != Ok(cl::MEM_OBJECT_BUFFER)
        || ask(cl::MEM_CONTEXT) != Ok(request.context)
    {
        return Err(cl::INVALID_IMAGE_DESCRIPTOR);
    }
    let (layout, parent_flags) = match IMAGES.get(parent) {
        Some(image) => (view(&image.layout, layout, descriptor)?, image.flags),
        None => (layout, ask(cl::MEM_FLAGS)?),
    };
    let flags = flags::inherit(request.flags, parent_flags)?;
    if request.host != 0 {
        return Err(cl::INVALID_HOST_PTR);
    }
    // An image's own buffer may end with its last pixel, and a 1D image has no padding.
    let has_whole_rows =
        layout.image_type == cl::MEM_OBJECT_IMAGE2D && IMAGES.get(parent).is_none();
    let size = if has_whole_rows { layout.size() } else { layout.whole().span() };
    if size > ask(cl::MEM_SIZE)? {
        return Err(cl::INVALID_IMAGE_SIZE);
    }
    // A kernel loads each pixel at once, from an address that it takes to be aligned.
    let is_lent = flags & cl::MEM_USE_HOST_PTR != 0;
    if is_lent && !ask(cl::MEM_HOST_PTR)?.is_multiple_of(layout.format.alignment()) {
        return Err(cl::INVALID_IMAGE_FORMAT_DESCRIPTOR);
    }
    // A sub-buffer cannot be divided further, but the buffer that it is part of can.
    // SAFETY: the parent has answered, and so is live.
    let (root, offset) = unsafe { root_of(parent, next) }?;
    let region = [offset, size];
    let arguments = &mut [root, 0, cl::BUFFER_CREATE_TYPE_REGION, region.as_ptr() as u64, 0];
    // SAFETY: the root and the parent are live, and the region outlives the call.
    let handle = unsafe {
        let handle = next.own_call(Function::CreateSubBuffer, arguments).result()?;
        next.own_call(Function::RetainMemObject, &mut [parent]);
        handle
    };
    IMAGES.retain(parent);
    Ok((handle, layout, flags))
}

/// The layout of an image that shows another's pixels in a different channel order.
fn view(parent: &Layout, asked: Layout, descriptor: &Descriptor) -> Coded<Layout> {
    let is_2d = |layout: &Layout| layout.image_type == cl::MEM_OBJECT_IMAGE2D;
    let has_same_pitch = [0, parent.row_pitch].contains(&descriptor.row_pitch);
    if !is_2d(parent) || !is_2d(&asked) || asked.extent != parent.extent || !has_same_pitch {
        Err(cl::INVALID_IMAGE_DESCRIPTOR)
    } else if asked.format.can_view(parent.format) {
        Ok(Layout { format: asked.format, ..*parent })
    } else {
        Err(cl::INVALID_IMAGE_FORMAT_DESCRIPTOR)
    }
}

/// Releases any memory object, and with an image's last reference its parent too.
pub(super) unsafe fn release(handle: u64, next: Next) -> CallResult {
    let image = IMAGES.release(handle);
    // SAFETY: the caller holds a reference, and the image held one to its parent.
    unsafe {
        let outcome = next.own_call(Function::ReleaseMemObject, &mut [handle]);
        if let Some(parent @ 1..) = image.map(|image| image.parent) {
            release(parent, next);
        }
        outcome
    }
}

impl Image {
    /// The answer to `clGetImageInfo`.
    pub(super) fn info(&self, name: u64) -> Coded<Vec<u8>> {
        let Layout { image_type, format, extent, row_pitch, slice_pitch } = self.layout;
        let number = match (name, image_type) {
            (cl::IMAGE_FORMAT, _) => return Ok(format.raw().map(u32::to_ne_bytes).concat()),
            (cl::IMAGE_NUM_MIP_LEVELS | cl::IMAGE_NUM_SAMPLES, _) => return Ok(vec![0; 4]),
            (cl::IMAGE_ELEMENT_SIZE, _) => format.pixel_size(),
            (cl::IMAGE_ROW_PITCH, _) => row_pitch,
            (cl::IMAGE_SLICE_PITCH, _) if self.layout.has_slices() => slice_pitch,
            (cl::IMAGE_WIDTH, _) => extent[0],
            (cl::IMAGE_HEIGHT, cl::MEM_OBJECT_IMAGE2D | cl::MEM_OBJECT_IMAGE2D_ARRAY)
            | (cl::IMAGE_HEIGHT, cl::MEM_OBJECT_IMAGE3D)
            | (cl::IMAGE_ARRAY_SIZE, cl::MEM_OBJECT_IMAGE1D_ARRAY) => extent[1],
            (cl::IMAGE_DEPTH, cl::MEM_OBJECT_IMAGE3D)
            | (cl::IMAGE_ARRAY_SIZE, cl::MEM_OBJECT_IMAGE2D_ARRAY) => extent[2],
            (cl::IMAGE_BUFFER, _) => self.parent,
            (cl::IMAGE_SLICE_PITCH | cl::IMAGE_HEIGHT | cl::IMAGE_DEPTH, _) => 0,
            (cl::IMAGE_ARRAY_SIZE, _) => 0,
            _ => return Err(cl::INVALID_VALUE),
        };
        Ok(number.to_ne_bytes().to_vec())
    }

    /// The answer to `clGetMemObjectInfo`, where it is not the same as for the buffer.
    pub(super) fn memory_info(&self, name: u64) -> Option<Vec<u8>> {
        let uint = |number: u64| (number as u32).to_ne_bytes().to_vec();
        let word = |number: u64| number.to_ne_bytes().to_vec();
        Some(match name {
            cl::MEM_TYPE => uint(self.layout.image_type),
            cl::MEM_FLAGS => word(self.flags),
            cl::MEM_SIZE => word(self.layout.size()),
            cl::MEM_ASSOCIATED_MEMOBJECT => word(self.parent),
            cl::MEM_OFFSET => word(0),
            cl::MEM_PROPERTIES if self.has_properties => word(0),
            cl::MEM_MAP_COUNT => uint(lock(&self.mappings).len() as u64),
            _ => return None,
        })
    }
}
