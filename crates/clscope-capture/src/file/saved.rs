//! One launch of a capture, checked so that all its sizes and positions can be relied on.

use std::rc::Rc;

use clscope_spec::cl;

use super::frame;
use super::{Capture, Entry, Error};
use crate::records::{Argument, Blob, Element, Kernel, Launch, Memory, MemoryKind, Outcome, Place};

/// No device has as much memory, and no sum of such sizes overflows.
const LARGEST_MEMORY: u64 = 1 << 44;
const MOST_ARGUMENTS: usize = 1 << 16;

pub(crate) struct SavedLaunch {
    pub(crate) entry: Entry,
    pub(crate) launch: Launch,
    pub(crate) kernel: Rc<Kernel>,
    /// Each memory object afterwards, or why that is not known.
    pub(crate) after: Result<Vec<Blob>, String>,
}

impl Capture {
    pub(crate) fn launch(&self, entry: &Entry) -> Result<SavedLaunch, Error> {
        let launch: Launch = self.json(frame::LAUNCH, entry.launch)?;
        let after = match entry.outcome.map(|it| self.json(frame::OUTCOME, it)).transpose()? {
            Some(Outcome::After(blobs)) => Ok(blobs),
            Some(Outcome::NotSaved(reason)) => Err(reason),
            None => Err("the capture ends before it does".to_owned()),
        };
        check_launch(&launch, after.as_deref().ok())
            .map_err(|fault| Error::damaged(entry.launch, fault))?;
        Ok(SavedLaunch { entry: *entry, kernel: self.kernel(launch.kernel)?, launch, after })
    }

    pub(crate) fn place(&self, saved: &SavedLaunch) -> Result<Place, Error> {
        self.record(saved.launch.place)
    }

    /// The contents of each of a launch's memory objects: before it, or in these blobs.
    pub(crate) fn contents(
        &self,
        saved: &SavedLaunch,
        after: Option<&[Blob]>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let read = |(index, memory): (usize, &Memory)| {
            let bytes = self.blob(after.map_or(&memory.before, |it| &it[index]), memory.size)?;
            let is_whole = bytes.len() as u64 == memory.size;
            is_whole
                .then_some(bytes)
                .ok_or_else(|| Error::damaged(saved.entry.launch, "data is missing"))
        };
        saved.launch.memory.iter().enumerate().map(read).collect()
    }
}

impl SavedLaunch {
    /// The bytes of all its memory objects.
    pub(crate) fn memory_bytes(&self) -> u64 {
        self.launch.memory.iter().map(|memory| memory.size).sum()
    }

    /// Whether the kernel's own sampler, or one among the arguments, weighs several pixels.
    pub(crate) fn filters_linearly(&self) -> bool {
        let is_linear = |argument: &Argument| matches!(argument, Argument::Sampler { filter, .. } if u64::from(*filter) == cl::FILTER_LINEAR);
        self.kernel.signature.filters_linearly || self.launch.arguments.iter().any(is_linear)
    }

    /// The name of a parameter, or what stands for it.
    pub(crate) fn parameter_name(&self, index: usize) -> String {
        let name = self.kernel.signature.parameters.get(index).map(|it| it.name.clone());
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("argument {index}"))
    }
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

fn check_launch(launch: &Launch, after: Option<&[Blob]>) -> Result<(), &'static str> {
    let Launch { global_offset, global_size, local_size, arguments, memory, .. } = launch;
    let fits = |sizes: &[u64]| sizes.is_empty() || sizes.len() == global_size.len();
    let has_range = global_size.len() <= 3 && fits(global_offset) && fits(local_size);
    require(
        has_range && (launch.not_saved.is_some() || !global_size.is_empty()),
        "a launch's sizes do not agree",
    )?;
    require(
        arguments.len().max(memory.len()) <= MOST_ARGUMENTS,
        "a launch has too many arguments",
    )?;
    require(
        after.is_none_or(|it| it.len() == memory.len()),
        "a launch's outputs are not its inputs'",
    )?;
    for &Memory { kind, size, .. } in memory {
        let fits_kind = match kind {
            MemoryKind::Buffer => true,
            MemoryKind::Svm { address } => address.checked_add(size).is_some(),
            MemoryKind::Image(image) => {
                let pixels = image.extent.into_iter().fold(1, u64::saturating_mul);
                let known = image.format().bytes_per_pixel();
                pixels > 0
                    && size % pixels == 0
                    && known.is_none_or(|it| it as u64 == size / pixels)
            }
        };
        require(
            fits_kind && (1..=LARGEST_MEMORY).contains(&size),
            "a memory object's size cannot be right",
        )?;
    }
    let is_inside = |argument: &Argument| match *argument {
        Argument::Memory { index, offset, size } => {
            memory.get(index).is_some_and(|it| offset.saturating_add(size) <= it.size)
        }
        _ => true,
    };
    require(arguments.iter().all(is_inside), "an argument lies outside its memory")
}

pub(super) fn check_kernel(kernel: &Kernel) -> Result<(), &'static str> {
    let is_sound = |Element { size, fields, .. }: &Element| {
        // Each field starts where the one before has ended, or later.
        let end = fields.iter().try_fold(0, |end, field| {
            let length = field.count.checked_mul(field.scalar.size())?;
            field.offset.checked_add(length).filter(|_| field.offset >= end && length > 0)
        });
        (1..=LARGEST_MEMORY).contains(size) && end.is_some_and(|end| end <= *size)
    };
    let parameters = kernel.signature.parameters.iter().flat_map(|it| &it.element);
    require(
        parameters.chain(&kernel.signature.indirect).all(is_sound),
        "a type's fields lie outside it",
    )
}
