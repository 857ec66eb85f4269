//! Sorts a launch's arguments into values and memory, and finds the buffers that overlap.

use std::ops::Range;

use clscope_protocol::CallResult;
use clscope_protocol::capture::{Argument, Memory, MemoryKind};
use clscope_spec::function::{Function, ObjectKind, Returns};
use clscope_spec::{ErrorCode, cl};

use super::reads::Area;
use crate::call::args::{CloneKernel, SetKernelExecInfo};
use crate::call::memory_flags::KERNEL_ACCESS;
use crate::call::{Call, ClResult, ImageFormat, Kernel, Mem, Object, Sampler};
use crate::chain::{Image, Next};
use crate::objects::{self, State};
use crate::tracking::{kernel_arguments, svm};

/// The properties of `cl_intel_unified_shared_memory` for `clSetKernelExecInfo`.
const UNIFIED_MEMORY_ACCESS: Range<u64> = 0x4200..0x4204;

/// Tells a handle from a number of its size.
#[derive(Clone, Copy)]
struct Kind(ObjectKind);

/// What a kernel reaches through pointers that are not its arguments.
#[derive(Clone, Default)]
struct Indirect {
    pointers: Vec<u64>,
    reaches_any_memory: bool,
}

impl State for Kind {}
impl State for Indirect {}

/// Whether [`follow`] must see calls of `function`.
pub(super) fn follows(function: Function) -> bool {
    use ObjectKind::{Queue, Sampler};
    matches!(function.returns(), Returns::Handle(it) if it.is_memory() || it == Sampler || it == Queue)
        || matches!(function, Function::SetKernelExecInfo | Function::CloneKernel)
}

pub(super) fn follow(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    let Ok(made) = result.result() else { return result };
    if let Some(SetKernelExecInfo { kernel, param_name, param_value_size, param_value }) =
        call.try_args()
    {
        // SAFETY: the driver has just read so many bytes there.
        let value = unsafe { param_value.bytes(param_value_size) };
        objects::with_default(kernel, |indirect: &mut Indirect| indirect.set(param_name, value));
    } else if let Some(CloneKernel { source_kernel }) = call.try_args() {
        let indirect: Indirect = objects::get(source_kernel).unwrap_or_default();
        objects::insert(Kernel::from_address(made), indirect);
    } else if let Returns::Handle(kind) = call.function.returns() {
        objects::insert(Mem::from_address(made), Kind(kind));
    }
    result
}

impl Indirect {
    fn set(&mut self, name: u64, value: &[u8]) {
        if name == cl::KERNEL_EXEC_INFO_SVM_PTRS {
            self.pointers = bytemuck::pod_collect_to_vec(value);
        } else if name == cl::KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM
            || UNIFIED_MEMORY_ACCESS.contains(&name)
        {
            self.reaches_any_memory |= value.iter().any(|&byte| byte != 0);
        }
    }
}

/// Why a launch cannot be saved.
pub(super) struct Obstacle(pub(super) String);

impl From<i32> for Obstacle {
    fn from(code: i32) -> Self {
        Self(format!("the driver does not describe an argument: {}", ErrorCode::from_raw(code)))
    }
}

/// A launch's arguments, and how to read what they lead to.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) arguments: Vec<Argument>,
    pub(super) memory: Vec<Memory>,
    /// Each with the position of its memory, whose bytes they give in order.
    pub(super) areas: Vec<(usize, Area)>,
}

/// An argument's bytes within the buffer that holds them.
struct View {
    index: usize,
    handle: Mem,
    flags: u64,
    root: Mem,
    bytes: Range<u64>,
    is_image: bool,
}

impl Plan {
    pub(super) fn of(kernel: Kernel, next: Next) -> Result<Self, Obstacle> {
        let values = kernel_arguments::with(kernel, <[_]>::to_vec).unwrap_or_default();
        let (mut plan, mut views) = (Self::default(), Vec::new());
        for (index, value) in values.into_iter().enumerate() {
            let argument = plan.argument(index, value, &mut views, next)?;
            plan.arguments.push(argument);
        }
        plan.add_buffers(views)?;
        let Indirect { pointers, reaches_any_memory } = objects::get(kernel).unwrap_or_default();
        if reaches_any_memory || pointers.iter().any(|&it| plan.add_svm(it).is_none()) {
            return Err(Obstacle("it may follow pointers into any of the host's memory".into()));
        }
        Ok(plan)
    }

    fn argument(
        &mut self,
        index: usize,
        value: kernel_arguments::Argument,
        views: &mut Vec<View>,
        next: Next,
    ) -> Result<Argument, Obstacle> {
        use kernel_arguments::Argument as Given;
        let is = |what: &str| Obstacle(format!("argument {index} is {what}"));
        let object = value.handle::<Mem>().and_then(|it| Some((it, objects::get::<Kind>(it)?.0)));
        Ok(match (value, object) {
            (_, Some((handle, ObjectKind::Sampler))) => {
                let ask = |name| next.query(Sampler::from_address(handle.address()), name).number();
                Argument::Sampler {
                    is_normalized: ask(cl::SAMPLER_NORMALIZED_COORDS)? != 0,
                    addressing: ask(cl::SAMPLER_ADDRESSING_MODE)? as u32,
                    filter: ask(cl::SAMPLER_FILTER_MODE)? as u32,
                }
            }
            (_, Some((_, ObjectKind::Queue))) => return Err(is("a device queue")),
            (_, Some((_, ObjectKind::Pipe))) => return Err(is("a pipe")),
            (_, Some((handle, _))) => {
                let view = View::of(index, handle, next)?;
                let levels = |name| next.query(Image(handle), name).number().unwrap_or(0);
                let argument = match view.is_image {
                    false => Argument::Null(0),
                    true if levels(cl::IMAGE_NUM_MIP_LEVELS).max(levels(cl::IMAGE_NUM_SAMPLES))
                        > 1 =>
                    {
                        return Err(is("an image with mipmaps or samples"));
                    }
                    true => match views.iter().find(|it| it.handle == handle) {
                        Some(same) => return Ok(self.arguments[same.index].clone()),
                        None => self.add_image(&view, next)?,
                    },
                };
                views.push(view);
                argument
            }
            (Given::Word(word, _) | Given::Pointer(_, word @ 0), _) => {
                Argument::Value(word.to_ne_bytes().into())
            }
            (Given::Bytes(bytes), _) => Argument::Value(bytes),
            (Given::Null(size), _) => Argument::Null(size),
            (Given::Pointer(Function::SetKernelArgSVMPointer, address), _) => {
                self.add_svm(address).ok_or_else(|| is("a pointer from outside clSVMAlloc"))?
            }
            (Given::Pointer(function, _), _) => {
                return Err(is(&format!("a pointer set with {}", function.name())));
            }
            (Given::Unset, _) => return Err(is("not set")),
        })
    }

    fn add_image(&mut self, view: &View, next: Next) -> ClResult<Argument> {
        let View { handle, flags, .. } = *view;
        let image_type = next.query(handle, cl::MEM_TYPE).number()?;
        let ImageFormat { order, data_type } =
            next.query(Image(handle), cl::IMAGE_FORMAT).value()?;
        let pixel_bytes = next.query(Image(handle), cl::IMAGE_ELEMENT_SIZE).number()?;
        let extent = next.image_extent(handle, image_type)?;
        let (memory, size) = (self.memory.len(), extent.iter().product::<u64>() * pixel_bytes);
        let kind = MemoryKind::Image { image_type: image_type as u32, order, data_type, extent };
        self.memory.push(Memory { kind, size, access: flags & KERNEL_ACCESS });
        let areas = Area::of_image(handle, flags, extent, pixel_bytes);
        self.areas.extend(areas.into_iter().map(|area| (memory, area)));
        Ok(Argument::Memory { memory, offset: 0, size })
    }

    fn add_svm(&mut self, pointer: u64) -> Option<Argument> {
        let (address, size) = svm::allocation_around(pointer)?;
        let kind = MemoryKind::Svm { address };
        let memory = self.memory.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            let memory = self.memory.len();
            self.memory.push(Memory { kind, size, access: cl::MEM_READ_WRITE });
            self.areas.extend(Area::of_svm(address..address + size).map(|area| (memory, area)));
            memory
        });
        let offset = pointer - address;
        Some(Argument::Memory { memory, offset, size: size - offset })
    }

    /// Gives each run of overlapping buffers one memory, of which each byte is read once.
    fn add_buffers(&mut self, mut views: Vec<View>) -> Result<(), Obstacle> {
        views.sort_by_key(|view| (view.root, view.bytes.start));
        let (mut first, mut end, mut made) = (None::<&View>, 0, Vec::new());
        for view in &views {
            let overlapped = first.filter(|it| it.root == view.root && view.bytes.start < end);
            if let Some(other) = overlapped.filter(|it| it.is_image || view.is_image) {
                let (one, two) = (other.index.min(view.index), other.index.max(view.index));
                return Err(Obstacle(format!(
                    "arguments {one} and {two} share memory, and one of them is an image"
                )));
            }
            if overlapped.is_none() {
                (first, end) = (Some(view), view.bytes.start);
                made.extend((!view.is_image).then(Vec::new));
            }
            if let Some(run) = made.last_mut().filter(|_| !view.is_image) {
                run.push((view, end));
            }
            end = end.max(view.bytes.end);
        }
        // Addresses differ from run to run, and the order in a capture should not.
        made.sort_by_key(|run| run.iter().map(|(view, _)| view.index).min());
        made.iter().for_each(|run| self.add_run(run));
        Ok(())
    }

    /// Each view comes with the end of those before it.
    fn add_run(&mut self, run: &[(&View, u64)]) {
        let (memory, start) = (self.memory.len(), run[0].0.bytes.start);
        let (mut size, mut access) = (0, run[0].0.flags & KERNEL_ACCESS);
        for &(View { index, handle, flags, bytes, .. }, covered) in run {
            let rest = covered - bytes.start..bytes.end - bytes.start;
            self.areas.extend(Area::of_buffer(*handle, *flags, rest).map(|area| (memory, area)));
            let offset = bytes.start - start;
            self.arguments[*index] =
                Argument::Memory { memory, offset, size: bytes.end - bytes.start };
            size = size.max(bytes.end - start);
            access = if flags & KERNEL_ACCESS == access { access } else { cl::MEM_READ_WRITE };
        }
        self.memory.push(Memory { kind: MemoryKind::Buffer, size, access });
    }
}

impl View {
    fn of(index: usize, handle: Mem, next: Next) -> ClResult<Self> {
        let number = |name| next.query(handle, name).number();
        let (mut root, mut start) = (handle, 0);
        // OpenCL 1.0 knows neither query.
        while let Ok(parent) = next.query(root, cl::MEM_ASSOCIATED_MEMOBJECT).value::<Mem>()
            && !parent.is_null()
        {
            start += next.query(root, cl::MEM_OFFSET).number().unwrap_or(0);
            root = parent;
        }
        let (flags, bytes) = (number(cl::MEM_FLAGS)?, start..start + number(cl::MEM_SIZE)?);
        let is_image = number(cl::MEM_TYPE)? != cl::MEM_OBJECT_BUFFER;
        Ok(Self { index, handle, flags, root, bytes, is_image })
    }
}
