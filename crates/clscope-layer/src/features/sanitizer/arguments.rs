//! Describes a launch's arguments to its kernel, and lays out their cells.

use std::ops::Range;
use std::sync::Arc;

use clscope_protocol::Id;
use clscope_protocol::sanitize::{Descriptor, Interface, Parameter, ParameterKind, REPORT_WORDS};
use clscope_spec::cl;

use super::kernel::HiddenArguments;
use super::memory::{Buffer, ImageExtent};
use super::own_buffer::OwnBuffer;
use crate::call::{ClResult, Kernel, Mem, Object};
use crate::chain::Next;
use crate::objects;
use crate::tracking::kernel_arguments::{self, Argument};
use crate::tracking::svm;

/// Up to this size, a buffer of 1- or 2-byte elements has a cell for each. A larger one has a cell
/// for every four bytes, in which a race may be missed.
const LARGEST_WITH_FINE_CELLS: u64 = 256 << 10;
/// The cells of local memory are for as many groups as fit in so many words, or else for so many.
/// That is several times as many as any device runs at once.
const LOCAL_WORDS: u64 = 2 << 20;
const FEWEST_GROUPS: u64 = 1024;

/// What one pointer or image has been set to.
pub(super) struct MemoryArgument {
    pub(super) descriptor: Descriptor,
    pub(super) object: Option<Id>,
    pub(super) buffer: Option<Buffer>,
    pub(super) shadow: Option<Arc<OwnBuffer>>,
    /// Its bytes, after something that tells its allocation from others.
    span: Option<(u64, Range<u64>)>,
}

impl MemoryArgument {
    fn new(flags: u8, size: u64) -> Self {
        let descriptor = Descriptor { flags, size, ..Descriptor::default() };
        Self { descriptor, object: None, buffer: None, shadow: None, span: None }
    }

    /// What a kernel's pointers and images have been set to.
    pub(super) fn all(kernel: Kernel, interface: &Interface) -> ClResult<Vec<Self>> {
        let pick = |all: &[Argument]| {
            interface
                .parameters
                .iter()
                .map(|it| all.get(it.index as usize).cloned())
                .collect::<Option<Vec<_>>>()
        };
        let values =
            kernel_arguments::with(kernel, pick).flatten().ok_or(cl::INVALID_KERNEL_ARGS)?;
        Ok(interface
            .parameters
            .iter()
            .zip(&values)
            .map(|(it, value)| Self::of(it.kind, value))
            .collect())
    }

    fn of(kind: ParameterKind, value: &Argument) -> Self {
        let memory = value.handle::<Mem>();
        let mut given = match (kind, value) {
            (ParameterKind::Local, &Argument::Null(size)) => {
                Some(Self::new(Descriptor::KNOWN, size))
            }
            (
                ParameterKind::Buffer,
                Argument::Null(_) | Argument::Word(0, _) | Argument::Pointer(_, 0),
            ) => Some(Self::new(Descriptor::KNOWN | Descriptor::NULL, 0)),
            (ParameterKind::Buffer, &Argument::Pointer(_, address)) => {
                svm::allocation_around(address).map(|(start, size)| {
                    let mut given = Self::new(Descriptor::KNOWN | Descriptor::INTERIOR, size);
                    (given.descriptor.offset, given.span) =
                        (address - start, Some((start, 0..size)));
                    given
                })
            }
            (ParameterKind::Buffer, _) => memory.and_then(objects::get).map(Self::buffer),
            (ParameterKind::Image, _) => {
                memory.and_then(objects::get).map(|ImageExtent([width, height, depth])| {
                    let mut given = Self::new(Descriptor::KNOWN, width);
                    (given.descriptor.offset, given.descriptor.cells) = (height, depth);
                    given
                })
            }
            (ParameterKind::Local, _) => None,
        }
        .unwrap_or_else(|| Self::new(0, 0));
        given.object = memory.and_then(|memory| objects::identify(memory.address()).id);
        given
    }

    fn buffer(buffer: Buffer) -> Self {
        let mut given = Self::new(buffer.flags, buffer.size);
        given.descriptor.offset = buffer.origin;
        given.span = Some((
            Arc::as_ptr(&buffer.allocation) as u64,
            buffer.origin..buffer.origin + buffer.size,
        ));
        Self { buffer: Some(buffer), ..given }
    }

    /// Finds or makes its shadow, if it needs one. Returns false if there is no room for that.
    pub(super) fn add_shadow(&mut self, next: Next) -> bool {
        let Some(Buffer { allocation, .. }) = &self.buffer else { return true };
        let shadow = allocation.shadow(next).inspect_err(|_| allocation.stop_following());
        shadow.map(|shadow| self.shadow = shadow).is_ok()
    }
}

/// Where the cells of one launch lie.
pub(super) struct Layout {
    /// The arena's size.
    pub(super) words: u64,
    /// The cells of one group's local memory, and how many groups have their own.
    local: [u64; 2],
    /// For each parameter, its first cell and its `cell_shift`.
    cells: Vec<(u64, u8)>,
}

impl Layout {
    /// With no cells at all.
    pub(super) fn bare(interface: &Interface) -> Self {
        Self {
            words: REPORT_WORDS as u64,
            local: [0; 2],
            cells: vec![(0, 0); interface.parameters.len()],
        }
    }

    /// Adds cells for the local memory of at most so many groups.
    pub(super) fn with_local(
        mut self,
        interface: &Interface,
        given: &[MemoryArgument],
        groups: u64,
    ) -> Self {
        let Some(mut count) = interface.local_cells else { return self };
        for ((parameter, given), cells) in
            interface.parameters.iter().zip(given).zip(&mut self.cells)
        {
            if parameter.kind == ParameterKind::Local && interface.tracks_local {
                *cells = (count, parameter.cell_shift);
                count =
                    count.saturating_add(given.descriptor.size.div_ceil(1 << parameter.cell_shift));
            }
        }
        let groups = groups.min(FEWEST_GROUPS.max(LOCAL_WORDS / count));
        (self.local, self.words) =
            ([count, groups], self.words.saturating_add(count.saturating_mul(groups)));
        self
    }

    /// Adds cells for each buffer that may be written. Arguments that overlap share theirs.
    pub(super) fn with_global(
        mut self,
        parameters: &[Parameter],
        given: &[MemoryArgument],
    ) -> Self {
        let spans = given.iter().enumerate().filter_map(|(nth, it)| Some((it.span.clone()?, nth)));
        let mut spans = Vec::from_iter(spans);
        spans.sort_by_key(|((allocation, span), _)| (*allocation, span.start));
        let mut rest = &spans[..];
        while let [((allocation, first), _), ..] = rest {
            let mut end = first.end;
            let overlaps = |((other, span), _): &&((u64, Range<u64>), usize)| {
                let overlaps = other == allocation && span.start < end;
                end = if overlaps { end.max(span.end) } else { end };
                overlaps
            };
            let members;
            (members, rest) = rest.split_at(rest.iter().take_while(overlaps).count().max(1));
            if !members.iter().any(|&(_, nth)| parameters[nth].may_write) {
                continue;
            }
            let size = end - first.start;
            let finest = members.iter().map(|&(_, nth)| parameters[nth].cell_shift).min();
            let shift = finest.filter(|_| size <= LARGEST_WITH_FINE_CELLS).unwrap_or(2);
            for ((_, span), nth) in members {
                self.cells[*nth] =
                    (self.words.saturating_add((span.start - first.start) >> shift), shift);
            }
            self.words = self.words.saturating_add(size.div_ceil(1 << shift));
        }
        self
    }

    pub(super) fn hidden_arguments(&self, given: &[MemoryArgument], arena: Mem) -> HiddenArguments {
        let pack = |(given, &(cells, cell_shift)): (&MemoryArgument, _)| {
            let own = given.descriptor;
            let shadow = given.shadow.as_ref().map(|shadow| shadow.handle()).unwrap_or_default();
            (Descriptor { cells: own.cells + cells, cell_shift, ..own }, shadow)
        };
        HiddenArguments {
            layout: self.local,
            arena,
            parameters: given.iter().zip(&self.cells).map(pack).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::{Interface, Layout, MemoryArgument, Parameter, ParameterKind, REPORT_WORDS};

    /// The first cell of each of these, counted from the report's end, and how many there are.
    fn cells(arguments: &[(u64, Range<u64>, bool)]) -> (Vec<Option<u64>>, u64) {
        let (kind, name) = (ParameterKind::Buffer, String::new());
        let parameter = |may_write| Parameter {
            index: 0,
            name: name.clone(),
            kind,
            may_write,
            has_shadow: false,
            cell_shift: 2,
            real_size: None,
        };
        let parameters = Vec::from_iter(arguments.iter().map(|it| parameter(it.2)));
        let given = Vec::from_iter(arguments.iter().map(|it| MemoryArgument {
            span: Some((it.0, it.1.clone())),
            ..MemoryArgument::new(1, 0)
        }));
        let interface = Interface { parameters, ..Interface::default() };
        let layout = Layout::bare(&interface).with_global(&interface.parameters, &given);
        let start = REPORT_WORDS as u64;
        (layout.cells.iter().map(|it| it.0.checked_sub(start)).collect(), layout.words - start)
    }

    #[test]
    fn a_buffer_that_is_only_read_has_no_cells() {
        assert_eq!(cells(&[(1, 0..40, false), (2, 0..10, true)]), (vec![None, Some(0)], 3));
        assert_eq!(cells(&[(1, 0..40, false), (1, 40..80, true)]), (vec![None, Some(0)], 10));
    }

    #[test]
    fn arguments_that_overlap_share_their_cells() {
        let chain = [(1, 32..64, false), (1, 0..40, true), (1, 60..80, false)];
        assert_eq!(cells(&chain), (vec![Some(8), Some(0), Some(15)], 20));
    }
}
