//! Which bytes of a launch's memory are compared, and as what type.

use std::ops::Range;
use std::slice::Chunks;

use clscope_spec::flags::MemFlags;

use super::Lane;
use crate::file::SavedLaunch;
use crate::records::{Argument, Element, Image, MemoryKind};

/// An array of elements that a launch may have written.
pub(crate) struct Output {
    /// That of its parameter.
    pub(crate) name: String,
    /// The position of its memory in the launch.
    pub(crate) memory: usize,
    pub(crate) bytes: Range<usize>,
    /// None if it is not known, so that each byte is an element.
    pub(crate) type_name: Option<String>,
    pub(crate) element_size: usize,
    pub(crate) lanes: Vec<Lane>,
    /// The kernel is not meant to write it.
    pub(crate) is_input: bool,
    /// An image's size.
    pub(super) extent: Option<[u64; 3]>,
}

impl Output {
    /// All of a launch's. Of arguments that overlap, the `const` ones are left to the others.
    pub(crate) fn all(saved: &SavedLaunch) -> Vec<Self> {
        let (launch, signature) = (&saved.launch, &saved.kernel.signature);
        let is_const =
            |position: usize| signature.parameters.get(position).is_some_and(|it| it.is_const);
        let mut arguments = Vec::from_iter(launch.arguments.iter().enumerate());
        arguments.sort_by_key(|&(position, _)| is_const(position));
        let mut outputs = Vec::<Self>::new();
        for (position, argument) in arguments {
            let &Argument::Memory { index, offset, size } = argument else { continue };
            let (name, memory) = (saved.parameter_name(position), &launch.memory[index]);
            let element = signature.parameters.get(position).and_then(|it| it.element.as_ref());
            let output = match memory.kind {
                MemoryKind::Image(image) => Self::of_image(name, index, memory.size, image),
                MemoryKind::Buffer => Self::of_array(name, index, offset..offset + size, element),
                // A kernel may reach back from a pointer into the middle.
                MemoryKind::Svm { .. } => {
                    let start = offset % element.map_or(1, |it| it.size);
                    Self::of_array(name, index, start..memory.size, element)
                }
            };
            let covers = |other: &Self| {
                let overlaps =
                    other.bytes.start < output.bytes.end && output.bytes.start < other.bytes.end;
                other.memory == index
                    && (other.bytes == output.bytes || overlaps && is_const(position))
            };
            if !outputs.iter().any(covers) {
                let is_input = is_const(position) || memory.flags() == MemFlags::READ_ONLY;
                outputs.push(Self { is_input, ..output });
            }
        }
        for (index, memory) in launch.memory.iter().enumerate() {
            if outputs.iter().all(|it| it.memory != index) {
                let name = format!("allocation {index}");
                outputs.push(Self::of_array(
                    name,
                    index,
                    0..memory.size,
                    signature.indirect.as_ref(),
                ));
            }
        }
        outputs
    }

    pub(super) fn of_array(
        name: String,
        memory: usize,
        bytes: Range<u64>,
        element: Option<&Element>,
    ) -> Self {
        let lanes = element.map(|it| it.fields.iter().map(Lane::of_field).collect());
        Self {
            name,
            memory,
            bytes: bytes.start as usize..bytes.end as usize,
            type_name: element.map(|it| it.name.clone()),
            element_size: element.map_or(1, |it| it.size as usize),
            lanes: lanes.unwrap_or_else(|| vec![Lane::of_bytes(1)]),
            is_input: false,
            extent: None,
        }
    }

    pub(super) fn of_image(name: String, memory: usize, size: u64, image: Image) -> Self {
        let pixel_bytes = size / image.extent.iter().product::<u64>();
        let mut lanes = Vec::<Lane>::new();
        for (name, channel) in "rgba".chars().zip(image.format().components().unwrap_or_default()) {
            let lane = channel.map(|channel| Lane::of_channel(name, channel));
            lanes.extend(lane.filter(|new| lanes.iter().all(|it| it.first_bit != new.first_bit)));
        }
        if lanes.is_empty() {
            lanes.push(Lane::of_bytes(pixel_bytes));
        }
        Self {
            type_name: Some(image.format().to_string()),
            element_size: pixel_bytes as usize,
            lanes,
            extent: Some(image.extent),
            ..Self::of_array(name, memory, 0..size, None)
        }
    }

    /// Its elements in a state of its memory. The last may be cut short.
    pub(super) fn elements<'a>(&self, memory: &'a [u8]) -> Chunks<'a, u8> {
        memory[self.bytes.clone()].chunks(self.element_size)
    }
}
