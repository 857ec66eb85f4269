//! Where each buffer, image and allocation lies, and so which bytes a command touches.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use clscope_protocol::checks::Binding;
use clscope_protocol::ordering::HostMemory;
use clscope_protocol::{Id, Region};
use clscope_sanitize::Effect;
use clscope_spec::cl;
use clscope_spec::enums::MemType;
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{Function, ObjectKind, Param};
use foldhash::HashMap;
use rangemap::RangeSet;

use super::command::{Access, Enqueued, Mode, Space};
use crate::call::Call;
use crate::image::Shape;
use crate::model::Objects;

/// A memory object's bytes in the one that it lies over, or in itself.
#[derive(Clone, Copy)]
struct View {
    root: Id,
    whole: Region,
    /// The bytes of a pixel, of a row and of a slice, or 1, 0 and 0 for a buffer.
    strides: [u64; 3],
    /// What its flags let kernels do.
    allowed: Effect,
}

struct Allocation {
    end: u64,
    /// The host and kernels may not use it at the same time.
    needs_maps: bool,
    /// They may synchronise through it, unseen.
    has_atomics: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    views: HashMap<Id, View>,
    /// By their first address.
    allocations: BTreeMap<u64, Allocation>,
    /// The host's addresses that a memory object has ever been made to use.
    lent: RangeSet<u64>,
    /// A kernel has had a pointer to ordinary memory, and so may reach any.
    has_system_pointers: bool,
}

/// Some bytes, with the object by which a call has named them.
type Place = (Space, Option<Id>, Region);

/// The parameters that give one side of a transfer.
struct Side {
    objects: &'static [Param],
    offset: Param,
    origins: &'static [Param],
    pitches: [Param; 2],
}

const ONLY: Side = Side {
    objects: &[Param::buffer, Param::image],
    offset: Param::offset,
    origins: &[Param::buffer_origin, Param::origin],
    pitches: [Param::buffer_row_pitch, Param::buffer_slice_pitch],
};
const SOURCE: Side = Side {
    objects: &[Param::src_buffer, Param::src_image],
    offset: Param::src_offset,
    origins: &[Param::src_origin],
    pitches: [Param::src_row_pitch, Param::src_slice_pitch],
};
const DESTINATION: Side = Side {
    objects: &[Param::dst_buffer, Param::dst_image],
    offset: Param::dst_offset,
    origins: &[Param::dst_origin],
    pitches: [Param::dst_row_pitch, Param::dst_slice_pitch],
};

impl Layout {
    /// Takes in a call that has made a buffer or an image.
    pub(super) fn add_object(&mut self, call: Call, objects: &Objects) -> Option<()> {
        let object = objects.get(call.received().next()?)?;
        let flags = call.memory_flags()?;
        if flags.contains(MemFlags::USE_HOST_PTR) {
            let shape = Shape::asked_by(call);
            let pitched = shape.map_or(0, |it| {
                let rows = it.pixels() / it.width.max(1);
                it.row_pitch.saturating_mul(rows).max(it.slice_pitch.saturating_mul(layers(&it)))
            });
            self.lent.insert(
                Region::linear(call.word(Param::host_ptr)?, object.bytes.max(pitched))?.span(),
            );
        }
        let under = match object.parent {
            Some(parent) if parent.kind() == ObjectKind::Buffer => Some(*self.views.get(&parent)?),
            // Another order of channels, or one plane.
            Some(_) => return None,
            None => None,
        };
        let base = under.map_or(0, |it| it.whole.span().start);
        let (whole, strides) = match (call.result_kind()?, call.array(Param::buffer_create_info)) {
            (ObjectKind::Buffer, Some(&[start, size])) => {
                (Region::linear(base.checked_add(start)?, size)?, [1, 0, 0])
            }
            (ObjectKind::Buffer, _) => (Region::linear(0, call.word(Param::size)?)?, [1, 0, 0]),
            (ObjectKind::Image, _) => {
                let shape = Shape::asked_by(call).filter(|it| it.mip_levels <= 1)?;
                let (pixel, mut size) = (object.pixel_bytes?, [1; 3]);
                size.iter_mut().zip(shape.axes()).for_each(|(size, axis)| *size = axis.1);
                size[0] = size[0].checked_mul(pixel)?;
                let has_pitch = under.is_some() && shape.image_type == MemType::IMAGE2D;
                let row = if has_pitch { shape.row_pitch.max(size[0]) } else { size[0] };
                let slice = row.checked_mul(size[1])?;
                (Region::rectangle(base, [0; 3], size, [row, slice])?, [pixel, row, slice])
            }
            _ => return None,
        };
        let allowed = match () {
            _ if flags.contains(MemFlags::READ_ONLY) => Effect::Reads,
            _ if flags.contains(MemFlags::WRITE_ONLY) => Effect::Writes,
            _ => under.map_or(Effect::Unknown, |it| it.allowed),
        };
        let root = under.map_or(object.id, |it| it.root);
        objects.prune(&mut self.views);
        self.views.insert(object.id, View { root, whole, strides, allowed });
        Some(())
    }

    /// Takes in a call that has allocated shared memory.
    pub(super) fn add_allocation(&mut self, call: Call) -> Option<()> {
        let Range { start, end } =
            Region::linear(call.header.outcome.value, call.word(Param::size)?)?.span();
        let flags = call.word(Param::flags).filter(|_| call.function() == Function::SVMAlloc);
        let needs_maps = flags.is_some_and(|it| it & cl::MEM_SVM_FINE_GRAIN_BUFFER == 0);
        let has_atomics = flags.is_some_and(|it| it & cl::MEM_SVM_ATOMICS != 0);
        self.allocations.insert(start, Allocation { end, needs_maps, has_atomics });
        Some(())
    }

    pub(super) fn free(&mut self, address: u64) {
        self.allocations.remove(&address);
    }

    fn allocation(&self, address: u64) -> Option<(u64, &Allocation)> {
        let (&start, allocation) = self.allocations.range(..=address).next_back()?;
        (address < allocation.end).then_some((start, allocation))
    }

    /// The space of an address of the host.
    pub(super) fn space_at(&self, address: u64) -> Space {
        self.allocation(address).map_or(Space::Host, |(start, _)| Space::Allocation(start))
    }

    /// The space of a buffer or an image.
    pub(super) fn space_of(&self, object: Id) -> Option<Space> {
        self.views.get(&object).map(|view| Space::Object(view.root))
    }

    /// Whether a kernel may write to some of this memory of the host.
    pub(super) fn is_shared(&self, region: &Region) -> bool {
        self.has_system_pointers
            || self.lent.overlaps(&region.span())
            || self.allocation(region.span().start).is_some()
    }

    /// Gives all that a command is known to read and write, with the reads first. A map counts as a
    /// read, and an unmap is left to whoever knows its mapping.
    pub(super) fn accesses(&mut self, call: Call, by: &Rc<Enqueued>, visit: &mut Vec<Access>) {
        use Function as F;
        let mut add = |place: Option<Place>, mode| {
            let access =
                |(space, object, region)| Access { by: Rc::clone(by), space, object, region, mode };
            visit.extend(place.map(access));
        };
        let host =
            || call.attachment().map(|HostMemory { region, .. }| (Space::Host, None, region));
        match call.function() {
            F::EnqueueNDRangeKernel | F::EnqueueTask => {
                for (index, argument) in (0..).zip(call.bindings()) {
                    let (place, allowed) = self.argument(argument).unzip();
                    add(
                        place,
                        Mode::Argument { index, allowed: allowed.unwrap_or(Effect::Unknown) },
                    );
                }
            }
            F::EnqueueReadBuffer | F::EnqueueReadBufferRect | F::EnqueueReadImage => {
                add(self.side(call, &ONLY), Mode::Read);
                add(host(), Mode::Write);
            }
            F::EnqueueWriteBuffer | F::EnqueueWriteBufferRect | F::EnqueueWriteImage => {
                add(host(), Mode::Read);
                add(self.side(call, &ONLY), Mode::Write);
            }
            F::EnqueueFillBuffer | F::EnqueueFillImage => add(self.side(call, &ONLY), Mode::Write),
            F::EnqueueMapBuffer | F::EnqueueMapImage => add(self.side(call, &ONLY), Mode::Read),
            F::EnqueueCopyBuffer
            | F::EnqueueCopyBufferRect
            | F::EnqueueCopyImage
            | F::EnqueueCopyImageToBuffer
            | F::EnqueueCopyBufferToImage => {
                add(self.side(call, &SOURCE), Mode::Read);
                add(self.side(call, &DESTINATION), Mode::Write);
            }
            F::EnqueueSVMMemcpy | F::EnqueueSVMMemcpyARM | F::EnqueueMemcpyINTEL => {
                add(self.pointed(call, Param::src_ptr), Mode::Read);
                add(self.pointed(call, Param::dst_ptr), Mode::Write);
            }
            F::EnqueueSVMMemFill | F::EnqueueSVMMemFillARM => {
                add(self.pointed(call, Param::svm_ptr), Mode::Write);
            }
            F::EnqueueMemFillINTEL | F::EnqueueMemsetINTEL => {
                add(self.pointed(call, Param::dst_ptr), Mode::Write);
            }
            F::EnqueueSVMMap => {
                let allocation = call.word(Param::svm_ptr).and_then(|it| self.allocation(it));
                let needs_maps = allocation.is_some_and(|(_, it)| it.needs_maps);
                add(self.pointed(call, Param::svm_ptr).filter(|_| needs_maps), Mode::Read);
            }
            _ => {}
        }
    }

    fn argument(&mut self, argument: Binding) -> Option<(Place, Effect)> {
        match (argument.object(), argument) {
            (Some(id), _) => {
                let view = self.views.get(&id)?;
                Some(((Space::Object(view.root), Some(id), view.whole), view.allowed))
            }
            (_, Binding::Pointer(address)) => {
                self.has_system_pointers |= self.allocation(address).is_none();
                let (start, allocation) =
                    self.allocation(address).filter(|(_, it)| !it.has_atomics)?;
                let region = Region::linear(address, allocation.end - address)?;
                Some(((Space::Allocation(start), None, region), Effect::Unknown))
            }
            _ => None,
        }
    }

    fn pointed(&self, call: Call, name: Param) -> Option<Place> {
        let address = call.word(name)?;
        Some((self.space_at(address), None, Region::linear(address, call.word(Param::size)?)?))
    }

    fn side(&self, call: Call, side: &Side) -> Option<Place> {
        let view_in = |names: &[Param]| {
            let id = names.iter().find_map(|&name| call.handle(name))?.id?;
            Some((id, self.views.get(&id)?))
        };
        let (id, &View { root, whole, strides: [pixel, row, slice], .. }) = view_in(side.objects)?;
        let base = whole.span().start;
        let region = if let Some(offset) = call.word(side.offset) {
            let size = call.word(Param::size).or_else(|| {
                let (_, image) = view_in(&[Param::src_image, Param::dst_image])?;
                call.triple(Param::region)?.into_iter().try_fold(image.strides[0], u64::checked_mul)
            });
            Region::linear(base.checked_add(offset)?, size?)?
        } else {
            let in_bytes = |[x, y, z]: [u64; 3]| Some([x.checked_mul(pixel)?, y, z]);
            let origin = in_bytes(side.origins.iter().find_map(|&name| call.triple(name))?)?;
            let pitch = |axis: usize, own| call.word(side.pitches[axis]).unwrap_or(own);
            let size = in_bytes(call.triple(Param::region)?)?;
            Region::rectangle(base, origin, size, [pitch(0, row), pitch(1, slice)])?
        };
        Some((Space::Object(root), Some(id), region))
    }
}

/// How many slices or layers an image has.
fn layers(shape: &Shape) -> u64 {
    match shape.image_type {
        MemType::IMAGE3D => shape.depth,
        MemType::IMAGE1D_ARRAY | MemType::IMAGE2D_ARRAY => shape.array_size,
        _ => 0,
    }
}
