//! Memory objects shared with OpenGL, by `cl_khr_gl_sharing`.

use bytemuck::Pod;

use crate::enums::GlObjectType;
use crate::ffi::{Handle, call, counted_list, create, entry_point, loader_has};
use crate::flags::MemFlags;
use crate::query::{Request, Source};
use crate::queue::enqueue;
use crate::{
    Buffer, Context, Device, ErrorCode, Event, Image, Memory, Queue, Result, info, object,
};

const GL_TEXTURE_3D: u32 = 0x806F;

/// The OpenGL object behind a memory object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlObject {
    /// What it is.
    pub kind: GlObjectType,
    /// Its number in OpenGL.
    pub name: u32,
}

fn shares(device: &Device) -> Result<bool> {
    Ok(device.has_extension("cl_khr_gl_sharing")? || device.has_extension("cl_APPLE_gl_sharing")?)
}

#[track_caller]
fn require_sharing(context: &Context, call: &'static str) -> Result<()> {
    context.require_feature(call, "cl_khr_gl_sharing", shares)
}

impl<T: Pod> Buffer<T> {
    /// The storage of the OpenGL buffer `name`.
    ///
    /// # Safety
    ///
    /// `context` shares with an OpenGL context that outlives the result. OpenGL does not
    /// reallocate the object meanwhile, and commands use it only between
    /// [`Queue::acquire_gl`] and [`Queue::release_gl`].
    #[track_caller]
    pub unsafe fn from_gl_buffer(context: &Context, flags: MemFlags, name: u32) -> Result<Self> {
        require_sharing(context, "clCreateFromGLBuffer")?;
        // SAFETY: the driver has the function, and the caller vouches for the object.
        unsafe {
            let raw = create!(clCreateFromGLBuffer(context.as_raw(), flags.raw(), name))?;
            Ok(Self::made(raw, context.hold()))
        }
    }
}

impl Image {
    /// One mipmap level of the OpenGL texture `name`. `target` is a `GLenum` such as
    /// `GL_TEXTURE_2D`.
    ///
    /// # Safety
    ///
    /// As for [`Buffer::from_gl_buffer`].
    #[track_caller]
    pub unsafe fn from_gl_texture(
        context: &Context,
        flags: MemFlags,
        target: u32,
        level: i32,
        name: u32,
    ) -> Result<Self> {
        require_sharing(context, "clCreateFromGLTexture")?;
        let is_recent = loader_has!(clCreateFromGLTexture) && context.is_at_least(1, 2)?;
        let (shared, flags) = (context.as_raw(), flags.raw());
        // SAFETY: the driver has the function, and the caller vouches for the object.
        unsafe {
            let raw = if is_recent {
                create!(clCreateFromGLTexture(shared, flags, target, level, name))?
            } else if target == GL_TEXTURE_3D {
                create!(clCreateFromGLTexture3D(shared, flags, target, level, name))?
            } else {
                create!(clCreateFromGLTexture2D(shared, flags, target, level, name))?
            };
            Ok(Self::made(raw, context.hold()))
        }
    }

    /// The OpenGL renderbuffer `name`, as a 2D image.
    ///
    /// # Safety
    ///
    /// As for [`Buffer::from_gl_buffer`].
    #[track_caller]
    pub unsafe fn from_gl_renderbuffer(
        context: &Context,
        flags: MemFlags,
        name: u32,
    ) -> Result<Self> {
        require_sharing(context, "clCreateFromGLRenderbuffer")?;
        // SAFETY: the driver has the function, and the caller vouches for the object.
        unsafe {
            let raw = create!(clCreateFromGLRenderbuffer(context.as_raw(), flags.raw(), name))?;
            Ok(Self::made(raw, context.hold()))
        }
    }
}

impl Memory {
    /// The OpenGL object that it was made from, if any.
    #[track_caller]
    pub fn gl_object(&self) -> Result<Option<GlObject>> {
        if require_sharing(&self.get(info::memory::Context)?, "clGetGLObjectInfo").is_err() {
            return Ok(None);
        }
        let (mut kind, mut name) = (0, 0);
        // SAFETY: the driver has the function, and both places are writable.
        match unsafe { call!(clGetGLObjectInfo(self.as_raw(), &mut kind, &mut name)) } {
            Ok(()) => Ok(Some(GlObject { kind: GlObjectType::from_raw(kind), name })),
            Err(error) if error.code() == Some(ErrorCode::INVALID_GL_OBJECT) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Source<object::GlTexture> for Image {
    #[track_caller]
    unsafe fn ask(&self, request: Request) -> Result<i32> {
        require_sharing(&self.get(info::memory::Context)?, "clGetGLTextureInfo")?;
        let get_info = entry_point!(clGetGLTextureInfo)?;
        let Request { code, capacity, value, size } = request;
        // SAFETY: the driver has the function, and the caller vouches for the request.
        Ok(unsafe { get_info(self.as_raw(), code, capacity, value, size) })
    }
}

impl Queue {
    /// Takes shared objects over from OpenGL.
    ///
    /// # Safety
    ///
    /// OpenGL's work on the objects is complete, as after `glFinish`, or the driver synchronizes
    /// by itself through `cl_khr_gl_event`.
    #[track_caller]
    pub unsafe fn acquire_gl(&self, objects: &[&Memory], wait: &[&Event]) -> Result<Event> {
        let handles = self.shared_handles("clEnqueueAcquireGLObjects", objects)?;
        let (count, list) = counted_list(&handles);
        // SAFETY: the driver has the function, and the objects are live ones of this context.
        unsafe { enqueue!(self.after(wait), clEnqueueAcquireGLObjects(count, list)) }
    }

    /// Hands shared objects back to OpenGL.
    ///
    /// # Safety
    ///
    /// OpenGL uses the objects only once the event is complete, or the driver synchronizes by
    /// itself through `cl_khr_gl_event`.
    #[track_caller]
    pub unsafe fn release_gl(&self, objects: &[&Memory], wait: &[&Event]) -> Result<Event> {
        let handles = self.shared_handles("clEnqueueReleaseGLObjects", objects)?;
        let (count, list) = counted_list(&handles);
        // SAFETY: the driver has the function, and the objects are live ones of this context.
        unsafe { enqueue!(self.after(wait), clEnqueueReleaseGLObjects(count, list)) }
    }

    #[track_caller]
    fn shared_handles(&self, call: &'static str, objects: &[&Memory]) -> Result<Vec<Handle>> {
        require_sharing(&self.get(info::queue::Context)?, call)?;
        self.own_all(objects)
    }
}
