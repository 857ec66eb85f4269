//! A program that could not be lowered does no harm until one of its kernels is given an image.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Mutex;

use super::kernel::Kernel;
use crate::command::{Command, Outcome};
use crate::inside::call::{Call, Next};
use crate::inside::features::software;
use crate::inside::query::Coded;
use crate::inside::thread::Thread;
use crate::inside::{cl, lock, stack};
use crate::wire::{Note, Unlowered};

/// The `CL_MEM_TYPE` of each of the driver's images. An argument of such a kernel may be any
/// word, which the driver cannot be asked about.
static IMAGES: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());

pub(super) unsafe fn follow_image(call: &mut Call, next: Next) -> Outcome {
    extern "C" fn forget(image: *mut c_void, _: *mut c_void) {
        lock(&IMAGES).remove(&(image as u64));
    }

    // SAFETY: as the caller promises, and the interposer is never unloaded.
    unsafe {
        let outcome = next.call(call);
        if let Ok(image) = outcome.result()
            && let Ok(image_type) = next.number(Command::GetMemObjectInfo, &[image, cl::MEM_TYPE])
        {
            lock(&IMAGES).insert(image, image_type);
            let mut arguments = [image, forget as *const () as u64, 0];
            next.own_call(Command::SetMemObjectDestructorCallback, &mut arguments);
        }
        outcome
    }
}

/// Whether a kernel that is not lowered may be given `handle`.
pub(super) fn admit(kernel: &Kernel, reason: &str, handle: u64) -> Coded<()> {
    let own_type = lock(&IMAGES).get(&handle).copied();
    let verdict = match own_type {
        // Drivers are known to get these queries wrong. And a kernel that is linked with lowered
        // code might call that without slots.
        Some(cl::MEM_OBJECT_IMAGE1D_BUFFER) => Err(cl::INVALID_MEM_OBJECT),
        Some(_) if kernel.build.is_some() => Err(cl::INVALID_MEM_OBJECT),
        Some(_) => Ok(()),
        None if software::image(handle).is_some() => Err(cl::INVALID_MEM_OBJECT),
        None if software::sampler(handle).is_some() => Err(cl::INVALID_SAMPLER),
        None => return Ok(()),
    };
    report(Some(&kernel.name), reason, verdict.is_err());
    verdict
}

pub(super) fn report(kernel: Option<&str>, reason: &str, is_refused: bool) {
    let Some(thread) = Thread::existing() else { return };
    thread.announce_modules();
    let (kernel, reason) = (kernel.map(str::to_owned), reason.to_owned());
    let stack = stack::backtrace(&thread.setup.own).into_iter().collect();
    thread.note(&Note::Unlowered { program: Unlowered { kernel, reason, is_refused, stack } });
}
