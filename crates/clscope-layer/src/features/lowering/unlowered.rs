//! A program that could not be lowered does no harm until one of its kernels is given an image.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::{Arc, Mutex};

use super::ask;
use super::kernel::Kernel;
use crate::inside::call::{Call, Next};
use crate::inside::features::software;
use crate::inside::query::Coded;
use crate::inside::thread::Thread;
use crate::inside::{cl, lock};
use clscope_protocol::CallResult;
use clscope_protocol::Note;
use clscope_protocol::images::{Consequence, DeviceName, Question, Ruling, Unlowered};
use clscope_spec::function::ObjectKind;
use clscope_spec::function::{Function, Returns};

/// The `CL_MEM_TYPE` of each of the driver's images. An argument of such a kernel may be any
/// word, which the driver cannot be asked about.
static IMAGES: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());

/// Why a program is not lowered.
#[derive(Clone)]
pub(super) struct Hindrance {
    pub(super) reason: Arc<str>,
    /// False only if it is known to query no image.
    pub(super) may_query: bool,
}

impl Hindrance {
    /// For a program of which nothing more is known.
    pub(super) fn new(reason: &str) -> Self {
        Self { reason: reason.into(), may_query: true }
    }
}

pub(super) fn gives_image(function: Function) -> bool {
    matches!(function.returns(), Returns::Handle(ObjectKind::Image | ObjectKind::Memory))
}

pub(super) unsafe fn follow_image(call: &mut Call, next: Next) -> CallResult {
    extern "C" fn forget(image: *mut c_void, _: *mut c_void) {
        lock(&IMAGES).remove(&(image as u64));
    }

    // SAFETY: as the caller promises, and the interposer is never unloaded.
    unsafe {
        let outcome = next.call(call);
        if let Ok(image) = outcome.result()
            && let Ok(image_type) = next.number(Function::GetMemObjectInfo, &[image, cl::MEM_TYPE])
            && image_type != cl::MEM_OBJECT_BUFFER
        {
            lock(&IMAGES).insert(image, image_type);
            let mut arguments = [image, forget as *const () as u64, 0];
            next.own_call(Function::SetMemObjectDestructorCallback, &mut arguments);
        }
        outcome
    }
}

/// Whether a `clSetKernelArg` may give `handle` to a kernel that is not lowered.
pub(super) unsafe fn admit(
    call: &mut Call,
    kernel: &Kernel,
    hindrance: &Hindrance,
    handle: u64,
    next: Next,
) -> Coded<()> {
    let refused = |code, fault| Consequence::Refused { code, fault };
    let own_type = lock(&IMAGES).get(&handle).copied();
    let consequence = match own_type {
        Some(image_type) if lock(&kernel.admitted).contains(&image_type) => return Ok(()),
        // It is linked with lowered code, which it might call without slots.
        Some(_) if kernel.build.is_some() => refused(cl::INVALID_MEM_OBJECT, None),
        Some(_) if !hindrance.may_query => Consequence::Harmless,
        // SAFETY: it is a live image.
        Some(image_type) => match unsafe { query_fault(handle, image_type, next) } {
            None => Consequence::Verified,
            fault => refused(cl::INVALID_MEM_OBJECT, fault),
        },
        None if software::image(handle).is_some() => refused(cl::INVALID_MEM_OBJECT, None),
        None if software::sampler(handle).is_some() => refused(cl::INVALID_SAMPLER, None),
        None => return Ok(()),
    };
    report(call, Some(&kernel.name), &hindrance.reason, consequence.clone());
    if let Consequence::Refused { code, .. } = consequence {
        return call.refuse(code).result().map(drop);
    }
    lock(&kernel.admitted).extend(own_type);
    Ok(())
}

/// Why the driver cannot be left to answer queries on this image. None if it can.
unsafe fn query_fault(image: u64, image_type: u64, next: Next) -> Option<String> {
    let unchecked = || Some("the driver's own answers could not be checked".to_owned());
    // SAFETY: as the caller promises.
    let Ok(devices) = (unsafe { devices_of(image, next.skip_all()) }) else { return unchecked() };
    devices.into_iter().find_map(|device| {
        match ask(Question::Verify { device, image_type: image_type as u32 }) {
            Some(Ruling::Verified { fault }) => fault,
            _ => unchecked(),
        }
    })
}

/// The devices in an image's context that have images.
unsafe fn devices_of(image: u64, next: Next) -> Coded<Vec<DeviceName>> {
    let mut names = Vec::new();
    // SAFETY: as the caller promises, and the image keeps its context and devices alive.
    unsafe {
        let context = next.number(Function::GetMemObjectInfo, &[image, cl::MEM_CONTEXT])?;
        for device in next.devices(context)? {
            let text = |name| next.text(Function::GetDeviceInfo, &[device, name]);
            if next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_IMAGE_SUPPORT])? != 0 {
                let (name, driver_version) = (text(cl::DEVICE_NAME)?, text(cl::DRIVER_VERSION)?);
                names.push(DeviceName { name, driver_version });
            }
        }
    }
    Ok(names)
}

pub(super) fn report(call: &Call, kernel: Option<&str>, reason: &str, consequence: Consequence) {
    let Some(thread) = Thread::existing() else { return };
    let program = Unlowered {
        kernel: kernel.map(str::to_owned),
        reason: reason.to_owned(),
        consequence,
        function: call.function,
        stack: thread.stack(),
    };
    thread.note(&Note::Unlowered { program });
}
