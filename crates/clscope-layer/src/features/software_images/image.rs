//! Software images: their making, and the queries about them.
//!
//! An image's handle is that of the driver's buffer, or of a sub-buffer if it shares its pixels
//! with another object. So migration and destructor callbacks need nothing from us.

use std::sync::{Arc, Mutex};

use clscope_spec::cl;
use clscope_spec::function::Function;

use super::flags;
use super::format::Format;
use super::layout::{Block, Layout};
use crate::call::args::{CreateBuffer, CreateSubBuffer};
use crate::call::{Call, ClResult, Context, ImageDesc, ImageRequest, In, Mem, Object};
use crate::chain::{Next, Owned};
use crate::objects::{self, State};
use crate::sys::lock;

pub(super) struct Image {
    pub(super) layout: Layout,
    pub(super) flags: u64,
    /// The buffer or image that it was made from.
    parent: Option<Owned<Mem>>,
    /// Whether it was made with an empty list of properties, as opposed to none.
    has_properties: bool,
    pub(super) mappings: Mutex<Vec<Mapping>>,
}

impl State for Image {}

/// A region that is mapped.
pub(super) struct Mapping {
    pub(super) pointer: u64,
    pub(super) pixels: Block,
    pub(super) is_written: bool,
    pub(super) staging: Option<Owned<Mem>>,
}

pub(super) fn find(handle: Mem) -> ClResult<Arc<Image>> {
    objects::get(handle).ok_or(cl::INVALID_MEM_OBJECT)
}

pub(super) fn create(call: &Call, next: Next) -> ClResult<u64> {
    let request = ImageRequest::of(call);
    let is_old_style = matches!(call.function, Function::CreateImage2D | Function::CreateImage3D);
    // Unlike its successors, `clCreateImage3D` wants a depth of two or more.
    if is_old_style && request.descriptor.is_some_and(|it| it.depth == 1) {
        return Err(cl::INVALID_IMAGE_SIZE);
    }
    let (handle, image) = match make(&request, next) {
        // OpenCL 1.1 has no descriptor, and blames the size for a wrong pitch.
        Err(cl::INVALID_IMAGE_DESCRIPTOR) if is_old_style => return Err(cl::INVALID_IMAGE_SIZE),
        made => made?,
    };
    objects::insert(handle, Arc::new(image));
    Ok(handle.address())
}

fn make(request: &ImageRequest, next: Next) -> ClResult<(Mem, Image)> {
    if request.properties.pairs().next().is_some() {
        return Err(cl::INVALID_PROPERTY);
    }
    flags::check(request.flags)?;
    let format = Format::new(request.format.ok_or(cl::INVALID_IMAGE_FORMAT_DESCRIPTOR)?)?;
    let descriptor = request.descriptor.ok_or(cl::INVALID_IMAGE_DESCRIPTOR)?;
    let layout = Layout::new(&descriptor, format)?;
    let parent = Some(descriptor.mem_object).filter(|parent| !parent.is_null());
    let (handle, layout, flags) = match parent {
        None => (allocate(request, &descriptor, &layout, next)?, layout, request.flags),
        Some(_) => share(request, &descriptor, layout, next)?,
    };
    let parent = parent.and_then(|parent| next.retain(parent).ok());
    let has_properties = !request.properties.is_null();
    Ok((handle, Image { layout, flags, parent, has_properties, mappings: Mutex::default() }))
}

fn allocate(
    request: &ImageRequest,
    descriptor: &ImageDesc,
    layout: &Layout,
    next: Next,
) -> ClResult<Mem> {
    let ImageRequest { context, flags, host_ptr, .. } = *request;
    if host_ptr.is_null() != (flags & (cl::MEM_USE_HOST_PTR | cl::MEM_COPY_HOST_PTR) == 0) {
        return Err(cl::INVALID_HOST_PTR);
    }
    let has_pitch =
        descriptor.row_pitch != 0 || (layout.has_slices() && descriptor.slice_pitch != 0);
    if (host_ptr.is_null() && has_pitch) || layout.image_type == cl::MEM_OBJECT_IMAGE1D_BUFFER {
        return Err(cl::INVALID_IMAGE_DESCRIPTOR);
    }
    let flags = flags & !cl::MEM_KERNEL_READ_AND_WRITE;
    match next.invoke(CreateBuffer { context, flags, size: layout.whole().span(), host_ptr }) {
        Err(cl::INVALID_BUFFER_SIZE) => Err(cl::MEM_OBJECT_ALLOCATION_FAILURE),
        made => made,
    }
}

/// Makes the handle, layout and flags of an image over the descriptor's buffer or image.
fn share(
    request: &ImageRequest,
    descriptor: &ImageDesc,
    layout: Layout,
    next: Next,
) -> ClResult<(Mem, Layout, u64)> {
    let parent = descriptor.mem_object;
    let ask = |name| next.query(parent, name).number();
    let takes_parent =
        matches!(layout.image_type, cl::MEM_OBJECT_IMAGE1D_BUFFER | cl::MEM_OBJECT_IMAGE2D);
    if !takes_parent
        || ask(cl::MEM_TYPE) != Ok(cl::MEM_OBJECT_BUFFER)
        || next.query(parent, cl::MEM_CONTEXT).value::<Context>() != Ok(request.context)
    {
        return Err(cl::INVALID_IMAGE_DESCRIPTOR);
    }
    let parent_image = find(parent).ok();
    let (layout, parent_flags) = match &parent_image {
        Some(image) => (view(&image.layout, layout, descriptor)?, image.flags),
        None => (layout, ask(cl::MEM_FLAGS)?),
    };
    let flags = flags::inherit(request.flags, parent_flags)?;
    if !request.host_ptr.is_null() {
        return Err(cl::INVALID_HOST_PTR);
    }
    // An image's own buffer may end with its last pixel, and a 1D image has no padding.
    let has_whole_rows = layout.image_type == cl::MEM_OBJECT_IMAGE2D && parent_image.is_none();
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
    let (buffer, offset) = next.root_of(parent)?;
    let buffer_create_type = cl::BUFFER_CREATE_TYPE_REGION;
    let region = [offset, size];
    let part = CreateSubBuffer {
        buffer,
        flags: 0,
        buffer_create_type,
        buffer_create_info: In::from(&region),
    };
    Ok((next.invoke(part)?, layout, flags))
}

/// The layout of an image that shows another's pixels in a different channel order.
fn view(parent: &Layout, asked: Layout, descriptor: &ImageDesc) -> ClResult<Layout> {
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

impl Image {
    /// The object that it was made from, or NULL.
    pub(super) fn parent(&self) -> Mem {
        self.parent.as_ref().map(Owned::handle).unwrap_or_default()
    }

    /// The block that a command's `origin` and `region` name.
    pub(super) fn block(&self, origin: In<[u64; 3]>, region: In<[u64; 3]>) -> ClResult<Block> {
        let (origin, region) = origin.get().zip(region.get()).ok_or(cl::INVALID_VALUE)?;
        self.layout.block(origin, region)
    }

    /// The answer to `clGetImageInfo`.
    pub(super) fn info(&self, name: u64) -> ClResult<Vec<u8>> {
        let Layout { image_type, format, extent, row_pitch, slice_pitch } = self.layout;
        let number = match (name, image_type) {
            (cl::IMAGE_FORMAT, _) => return Ok(bytemuck::bytes_of(&format.raw()).to_vec()),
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
            (cl::IMAGE_BUFFER, _) => self.parent().address(),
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
            cl::MEM_ASSOCIATED_MEMOBJECT => word(self.parent().address()),
            cl::MEM_OFFSET => word(0),
            cl::MEM_PROPERTIES if self.has_properties => word(0),
            cl::MEM_MAP_COUNT => uint(lock(&self.mappings).len() as u64),
            _ => return None,
        })
    }
}
