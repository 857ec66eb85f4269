//! Sets a kernel's arguments, and with each image its slots. An image never changes its size or
//! format, so slots that are set with it are right at every launch until it is bound anew.

use std::slice;

use super::kernel::{KERNELS, Kernel};
use super::unlowered;
use super::variant::Argument;
use crate::inside::call::{Call, Next};
use crate::inside::features::software;
use crate::inside::query::Coded;
use crate::inside::{cl, lock, memory};
use clscope_protocol::CallResult;
use clscope_protocol::images::{Constant, Opaque};
use clscope_spec::function::Function;

type Slots = [i32; 8];

/// `clSetKernelArg`.
pub(super) unsafe fn set(call: &mut Call, next: Next) -> CallResult {
    let [handle, index] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        let Some(kernel) = KERNELS.get(handle) else { return pass_plain(call, next) };
        let result = match kernel.opaque(index) {
            _ if kernel.hides(index) => Err(cl::INVALID_ARG_INDEX),
            Some(opaque) if kernel.is_software() => set_software(call, &kernel, opaque, next),
            Some(&Opaque { slots: Some(slots), .. }) => set_image(call, slots, next),
            _ => set_plain(call, &kernel, next),
        };
        result.map(|()| 0).into()
    }
}

/// `clSetKernelArgSVMPointer` and its kin.
pub(super) unsafe fn set_pointer(call: &mut Call, next: Next) -> CallResult {
    let [handle, index, pointer] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        let Some(kernel) = KERNELS.get(handle) else { return next.call(call) };
        if kernel.hides(index) || (kernel.is_software() && kernel.opaque(index).is_some()) {
            return CallResult::status(cl::INVALID_ARG_INDEX);
        }
        let outcome = next.call(call);
        match call.function {
            _ if outcome.code != cl::SUCCESS => {}
            Function::SetKernelArgSVMPointer => {
                lock(&kernel.bound).keep(index, Argument::Svm(pointer))
            }
            // An extension's function cannot be called again through the loader.
            _ => lock(&kernel.bound).is_fixed = true,
        }
        outcome
    }
}

/// The handle that a `clSetKernelArg` passes, if it may be one.
pub(super) unsafe fn passed_handle(call: &Call) -> Option<u64> {
    let [_, _, size, value] = call.leading();
    // SAFETY: as the caller promises.
    (size == 8 && value >= memory::PAGE as u64).then(|| unsafe { memory::read(value) })
}

/// The driver would take a software image for a buffer, and cannot tell a sampler from any word.
unsafe fn pass_plain(call: &mut Call, next: Next) -> CallResult {
    let is_ours = |handle| software::image(handle).is_some() || software::sampler(handle).is_some();
    // SAFETY: as the caller promises.
    unsafe {
        if passed_handle(call).is_some_and(is_ours) {
            return CallResult::status(cl::INVALID_MEM_OBJECT);
        }
        next.call(call)
    }
}

unsafe fn set_plain(call: &mut Call, kernel: &Kernel, next: Next) -> Coded<()> {
    let [_, index, size, value] = call.leading();
    // SAFETY: as the caller promises, and the driver has read the value.
    unsafe {
        if let (Err(hindrance), Some(handle)) = (&kernel.signature, passed_handle(call)) {
            unlowered::admit(call, kernel, hindrance, handle, next)?;
        }
        pass_plain(call, next).result()?;
        if kernel.is_software() {
            let argument = match value {
                0 => Argument::Size(size),
                _ => {
                    Argument::Value(slice::from_raw_parts(value as *const u8, size as usize).into())
                }
            };
            lock(&kernel.bound).keep(index, argument);
        }
    }
    Ok(())
}

/// One of the driver's own images.
unsafe fn set_image(call: &mut Call, slots_index: u64, next: Next) -> Coded<()> {
    // SAFETY: as the caller promises, and the driver has taken the handle for a memory object.
    unsafe {
        next.call(call).result()?;
        let image = passed_handle(call).filter(|&image| image != 0);
        let slots = image.map_or(Ok(Slots::default()), |image| slots_of(image, next));
        let slots = slots.map_err(|_| cl::INVALID_MEM_OBJECT)?;
        slots_argument(slots).set(call.arguments[0], slots_index, next)
    }
}

unsafe fn slots_of(image: u64, next: Next) -> Coded<Slots> {
    // SAFETY: as the caller promises.
    unsafe {
        let extent =
            |name| Ok::<_, i32>(next.number(Function::GetImageInfo, &[image, name])? as i32);
        let (height, depth) =
            match next.number(Function::GetMemObjectInfo, &[image, cl::MEM_TYPE])? {
                cl::MEM_OBJECT_IMAGE1D | cl::MEM_OBJECT_IMAGE1D_BUFFER => (1, 1),
                cl::MEM_OBJECT_IMAGE1D_ARRAY => (1, extent(cl::IMAGE_ARRAY_SIZE)?),
                cl::MEM_OBJECT_IMAGE2D => (extent(cl::IMAGE_HEIGHT)?, 1),
                cl::MEM_OBJECT_IMAGE2D_ARRAY => {
                    (extent(cl::IMAGE_HEIGHT)?, extent(cl::IMAGE_ARRAY_SIZE)?)
                }
                cl::MEM_OBJECT_IMAGE3D => (extent(cl::IMAGE_HEIGHT)?, extent(cl::IMAGE_DEPTH)?),
                _ => return Err(cl::INVALID_MEM_OBJECT),
            };
        let format = next.number(Function::GetImageInfo, &[image, cl::IMAGE_FORMAT])?;
        let [order, data_type]: [i32; 2] = memory::read(&raw const format as u64);
        Ok([extent(cl::IMAGE_WIDTH)?, height, depth, 0, 0, order, data_type, 0])
    }
}

fn slots_argument(slots: Slots) -> Argument {
    Argument::Value(slots.into_iter().flat_map(i32::to_ne_bytes).collect())
}

/// The driver sees a buffer or an integer, so the checks that it would have made are ours.
unsafe fn set_software(call: &Call, kernel: &Kernel, opaque: &Opaque, next: Next) -> Coded<()> {
    let [handle, index, size] = call.leading();
    let fault = if size == 8 { cl::INVALID_ARG_VALUE } else { cl::INVALID_ARG_SIZE };
    // SAFETY: as the caller promises.
    let object = unsafe { passed_handle(call) }.ok_or(fault)?;
    let set = |index, argument: Argument| {
        // SAFETY: as the caller promises.
        unsafe { argument.set(handle, index, next) }
            .map(|()| lock(&kernel.bound).keep(index, argument))
    };
    let constant = if let Some(slots_index) = opaque.slots {
        let layout = software::image(object).filter(|layout| {
            layout.kind == opaque.image_type && (layout.is_depth || !opaque.is_depth)
        });
        let slots = layout.ok_or(cl::INVALID_MEM_OBJECT)?.slots;
        // SAFETY: it is a live image.
        let flags = unsafe { next.number(Function::GetMemObjectInfo, &[object, cl::MEM_FLAGS]) }?;
        if flags & forbidden_flags(opaque.access) != 0 {
            return Err(cl::INVALID_ARG_VALUE);
        }
        set(index, Argument::Value(object.to_ne_bytes().into()))?;
        set(slots_index, slots_argument(slots))?;
        Constant::Format { order: slots[5] as u32, data_type: slots[6] as u32 }
    } else {
        let bits = software::sampler(object).ok_or(cl::INVALID_SAMPLER)?;
        set(index, Argument::Value(bits.to_ne_bytes().into()))?;
        Constant::Sampler { bits }
    };
    lock(&kernel.bound).constants.insert(index, constant);
    Ok(())
}

fn forbidden_flags(access: u32) -> u64 {
    match access.into() {
        cl::KERNEL_ARG_ACCESS_READ_ONLY => cl::MEM_WRITE_ONLY,
        cl::KERNEL_ARG_ACCESS_WRITE_ONLY => cl::MEM_READ_ONLY,
        _ => 0,
    }
}
