//! The context, the queue and the kernels that the checks share.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Pod;
use clscope::enums::MemType;
use clscope::flags::MemFlags;
use clscope::{Buffer, Context, Device, Image, ImageShape, Kernel, Program, Queue, Result};

use super::Event;
use super::kernels::{self, Source};
use super::reference::Texture;

/// What a result's bytes are before a kernel runs, so that one that writes nothing cannot pass.
const UNWRITTEN: u8 = 0xcd;
/// How many pixels an image's buffer has to spare. A driver must not take its size for the width.
const SPARE_PIXELS: usize = 9;

pub(crate) struct Harness<'a> {
    pub(crate) device: &'a Device,
    pub(crate) context: Context,
    pub(crate) queue: Queue,
    send: &'a dyn Fn(Event),
    options: String,
    /// The program with all kernels, if it could be built.
    together: Option<Program>,
    /// The program of each kernel that has been used.
    programs: RefCell<BTreeMap<Source, Result<Program>>>,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(device: &'a Device, send: &'a dyn Fn(Event)) -> Result<Self> {
        let context = Context::new(device)?;
        let queue = Queue::new(&context, device)?;
        let (options, together, programs) = Default::default();
        Ok(Self { device, context, queue, send, options, together, programs })
    }

    pub(crate) fn set_options(&mut self, options: &str) {
        self.options = format!("-DSEED={} {options}", kernels::SEED);
    }

    /// Builds all kernels at once, for speed. If that fails, each is built alone when it is used.
    pub(crate) fn build_together(&mut self, sources: BTreeSet<Source>) {
        if !sources.is_empty() {
            self.together = self.build(&sources).ok();
        }
    }

    fn build<'s>(&self, sources: impl IntoIterator<Item = &'s Source>) -> Result<Program> {
        Program::build(&self.context, kernels::program(sources).as_str(), &self.options)
    }

    pub(crate) fn kernel(&self, source: &Source) -> Result<Kernel> {
        let mut programs = self.programs.borrow_mut();
        let program = programs.entry(source.clone()).or_insert_with(|| {
            (self.send)(Event::Compiling);
            self.together.clone().map_or_else(|| self.build([source]), Ok)
        });
        program.clone()?.kernel(&source.name())
    }

    /// Tells the parent to blame `function` for a crash or a hang.
    pub(crate) fn announce(&self, function: &str) {
        (self.send)(Event::Calling(function.into()));
    }

    pub(crate) fn buffer<T: Pod>(&self, values: &[T]) -> Result<Buffer<T>> {
        Buffer::from_slice(&self.context, MemFlags::READ_WRITE, values)
    }

    /// A buffer for a kernel to fill.
    pub(crate) fn results<T: Pod>(&self, len: usize) -> Result<Buffer<T>> {
        let mut values = vec![T::zeroed(); len];
        bytemuck::cast_slice_mut(&mut values).fill(UNWRITTEN);
        self.buffer(&values)
    }

    pub(crate) fn read<T: Pod>(&self, buffer: &Buffer<T>) -> Result<Vec<T>> {
        let mut values = vec![T::zeroed(); buffer.len()?];
        self.queue.read(buffer, 0, &mut values, &[])?;
        Ok(values)
    }

    /// The device's copy of `texture`.
    pub(crate) fn image(&self, texture: &Texture, flags: MemFlags) -> Result<Uploaded> {
        let (context, format, mut bytes) = (&self.context, texture.layout.format, texture.bytes());
        if let Some(shape) = shape(texture) {
            let image = Image::from_slice(context, flags, format, shape, &bytes)?;
            return Ok(Uploaded { image, _buffer: None });
        }
        bytes.resize(bytes.len() + SPARE_PIXELS * texture.layout.size, UNWRITTEN);
        let buffer = Buffer::from_slice(context, flags, &bytes)?;
        let image = Image::from_buffer(context, flags, format, texture.size[0], &buffer)?;
        Ok(Uploaded { image, _buffer: Some(buffer) })
    }

    /// What `image` holds now. It was made from `like`.
    pub(crate) fn download(&self, image: &Image, like: &Texture) -> Result<Texture> {
        let mut bytes = vec![UNWRITTEN; like.pixels.len() * like.layout.size];
        self.queue.read_image(image, None, &mut bytes, &[])?;
        Ok(like.with_bytes(&bytes))
    }
}

/// There is none for an image over a buffer.
fn shape(texture: &Texture) -> Option<ImageShape> {
    let [width, height, depth] = texture.size;
    Some(match texture.image_type.object_type() {
        MemType::IMAGE1D => ImageShape::Image1d { width },
        MemType::IMAGE1D_ARRAY => ImageShape::Image1dArray { width, layers: height },
        MemType::IMAGE2D => ImageShape::Image2d { width, height },
        MemType::IMAGE2D_ARRAY => ImageShape::Image2dArray { width, height, layers: depth },
        MemType::IMAGE3D => ImageShape::Image3d { width, height, depth },
        _ => return None,
    })
}

/// An image, and the buffer that it lies over.
pub(crate) struct Uploaded {
    pub(crate) image: Image,
    _buffer: Option<Buffer<u8>>,
}
