//! Puts a launch's inputs on the device, sets its arguments, and reads its memory back.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Result, bail};
use clscope::enums::{AddressingMode, FilterMode};
use clscope::flags::MemFlags;
use clscope::{Buffer, Context, Coordinates, Image, ImageShape, Kernel, Queue, Sampler, info};
use clscope_spec::cl;

use super::unchecked::{self, Svm};
use crate::records::{self, Argument, Launch, Memory, MemoryKind};

enum Object {
    Buffer(Buffer<u8>),
    Image(Image),
    Svm(Svm),
}

/// The addresses that an allocation has had, and where it starts now.
type Move = (Range<u64>, u64);

/// A launch's memory on the device.
pub(super) struct Loaded<'a> {
    launch: &'a Launch,
    objects: Vec<Object>,
    moves: Vec<Move>,
    /// A kernel does not keep its arguments alive.
    sub_buffers: Vec<Buffer<u8>>,
    samplers: Vec<Sampler>,
}

/// Changes each aligned word that points into a moved allocation, or just past one.
fn relocated<'a>(bytes: &'a [u8], moves: &[Move]) -> Cow<'a, [u8]> {
    let mut moved = Cow::Borrowed(bytes);
    let words = if moves.is_empty() { &[] } else { bytes.as_chunks::<8>().0 };
    for (at, word) in words.iter().map(|&it| u64::from_le_bytes(it)).enumerate() {
        let inside = moves.iter().find(|(old, _)| old.contains(&word));
        if let Some((old, new)) = inside.or_else(|| moves.iter().find(|(old, _)| old.end == word)) {
            moved.to_mut()[8 * at..][..8]
                .copy_from_slice(&(new + (word - old.start)).to_le_bytes());
        }
    }
    moved
}

impl<'a> Loaded<'a> {
    pub(super) fn new(
        launch: &'a Launch,
        before: &[Vec<u8>],
        kernel: &Kernel,
        context: &Context,
        queue: &Queue,
    ) -> Result<Self> {
        let device = queue.get(info::queue::Device)?;
        let has_svm = device.get(info::device::SvmCapabilities).is_ok_and(|it| !it.is_empty());
        let create = |memory| Object::new(memory, has_svm, context);
        let objects = launch.memory.iter().map(create).collect::<Result<Vec<_>>>()?;
        let moved = |(memory, object): (&Memory, &Object)| {
            let MemoryKind::Svm { address } = memory.kind else { return None };
            Some((
                address..address + memory.size,
                if let Object::Svm(svm) = object { svm.address() } else { 0 },
            ))
        };
        let moves = Vec::from_iter(launch.memory.iter().zip(&objects).filter_map(moved));
        for (object, bytes) in objects.iter().zip(before) {
            match (object, relocated(bytes, &moves)) {
                (Object::Image(image), _) => drop(queue.write_image(image, None, bytes, &[])?),
                (_, Cow::Owned(_)) if !has_svm => {
                    bail!("its data holds pointers, and the device has no shared virtual memory")
                }
                (Object::Buffer(buffer), bytes) => drop(queue.write(buffer, 0, &bytes, &[])?),
                (Object::Svm(svm), bytes) => svm.write(queue, &bytes)?,
            }
        }
        let moves = if has_svm { moves } else { Vec::new() };
        let mut loaded =
            Self { launch, objects, moves, sub_buffers: Vec::new(), samplers: Vec::new() };
        (0..)
            .zip(&launch.arguments)
            .try_for_each(|(index, it)| loaded.set(kernel, index, it, context))?;
        if !loaded.moves.is_empty() {
            unchecked::declare_svm(
                kernel,
                &Vec::from_iter(loaded.moves.iter().map(|(_, new)| *new as usize)),
            )?;
        }
        Ok(loaded)
    }

    fn set(
        &mut self,
        kernel: &Kernel,
        position: u32,
        argument: &Argument,
        context: &Context,
    ) -> Result<()> {
        let handle = match *argument {
            Argument::Value(ref bytes) => {
                return unchecked::set_value(kernel, position, &relocated(bytes, &self.moves));
            }
            Argument::Null(size) => return unchecked::set_size(kernel, position, size as usize),
            Argument::Memory { index, offset, size } => match &self.objects[index] {
                Object::Svm(svm) => {
                    return unchecked::set_pointer(kernel, position, svm.address() + offset);
                }
                Object::Image(image) => image.as_raw(),
                Object::Buffer(buffer) if size == self.launch.memory[index].size => buffer.as_raw(),
                Object::Buffer(buffer) => {
                    let part = buffer.sub_buffer(
                        MemFlags::from_raw(0),
                        offset as usize..(offset + size) as usize,
                    )?;
                    self.sub_buffers.push(part.clone());
                    part.as_raw()
                }
            },
            Argument::Sampler { is_normalized, addressing, filter } => {
                let coordinates =
                    if is_normalized { Coordinates::Normalized } else { Coordinates::Pixels };
                let sampler = Sampler::new(
                    context,
                    coordinates,
                    AddressingMode::from_raw(addressing),
                    FilterMode::from_raw(filter),
                )?;
                self.samplers.push(sampler.clone());
                sampler.as_raw()
            }
        };
        unchecked::set_value(kernel, position, &(handle as usize).to_ne_bytes())
    }

    /// The contents of each object, with pointers as they would have been in the captured program.
    pub(super) fn read(self, queue: &Queue) -> Result<Vec<Vec<u8>>> {
        let back = |(old, new): &Move| (*new..new + (old.end - old.start), old.start);
        let moves = Vec::from_iter(self.moves.iter().map(back));
        let read = |(object, memory): (&Object, &Memory)| {
            let mut bytes = vec![0; memory.size as usize];
            match object {
                Object::Image(image) => {
                    return Ok(queue.read_image(image, None, &mut bytes, &[]).map(|_| bytes)?);
                }
                Object::Buffer(buffer) => drop(queue.read(buffer, 0, &mut bytes, &[])?),
                Object::Svm(svm) => svm.read(queue, &mut bytes)?,
            }
            Ok(if let Cow::Owned(moved) = relocated(&bytes, &moves) { moved } else { bytes })
        };
        self.objects.iter().zip(&self.launch.memory).map(read).collect()
    }
}

impl Object {
    /// A device without shared virtual memory gets a buffer in its place.
    fn new(memory: &Memory, has_svm: bool, context: &Context) -> Result<Self> {
        let (flags, size) = (memory.flags(), memory.size as usize);
        Ok(match memory.kind {
            MemoryKind::Svm { .. } if has_svm => Self::Svm(Svm::new(context, size)?),
            MemoryKind::Svm { .. } | MemoryKind::Buffer => {
                Self::Buffer(Buffer::new(context, flags, size)?)
            }
            MemoryKind::Image(image) => Self::Image(new_image(image, flags, size, context)?),
        })
    }
}

fn new_image(
    image: records::Image,
    flags: MemFlags,
    size: usize,
    context: &Context,
) -> Result<Image> {
    let [width, height, depth] = image.extent.map(|it| it as usize);
    let shape = match u64::from(image.image_type) {
        cl::MEM_OBJECT_IMAGE1D => ImageShape::Image1d { width },
        cl::MEM_OBJECT_IMAGE1D_ARRAY => ImageShape::Image1dArray { width, layers: height },
        cl::MEM_OBJECT_IMAGE2D => ImageShape::Image2d { width, height },
        cl::MEM_OBJECT_IMAGE2D_ARRAY => ImageShape::Image2dArray { width, height, layers: depth },
        cl::MEM_OBJECT_IMAGE3D => ImageShape::Image3d { width, height, depth },
        cl::MEM_OBJECT_IMAGE1D_BUFFER => {
            let buffer = Buffer::<u8>::new(context, MemFlags::READ_WRITE, size)?;
            return Ok(Image::from_buffer(context, flags, image.format(), width, &buffer)?);
        }
        other => bail!("it has an image of type {other:#x}, which is not known"),
    };
    Ok(Image::new(context, flags, image.format(), shape)?)
}

#[cfg(test)]
mod tests {
    use super::relocated;

    #[test]
    fn a_pointer_goes_with_the_allocation_that_holds_it() {
        let bytes = |words: [u64; 5]| words.map(u64::to_le_bytes).concat();
        let moves = [(100..200, 1000), (200..300, 5000)];
        assert_eq!(
            *relocated(&bytes([99, 100, 200, 300, 301]), &moves),
            bytes([99, 1000, 5000, 5100, 301])
        );
    }
}
