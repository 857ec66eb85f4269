//! A program that could not be lowered does no harm until one of its kernels is given an image.
//! It gets the image only where its results will be right.

use std::collections::BTreeSet;
use std::sync::Mutex;

use clscope_protocol::CallResult;
use clscope_protocol::images::{
    Consequence, DeviceName, ImageNote, NotLowered, RewriteFailure, VerifyQueries,
};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

use crate::call::args::SetKernelArg;
use crate::call::{Call, ClResult, Mem, Object, Sampler};
use crate::chain::Next;
use crate::features::software_images;
use crate::objects::{self, State};
use crate::sys::lock;
use crate::{channel, programs};

/// The `CL_MEM_TYPE` of one of the driver's images. An argument of a kernel that is not lowered
/// may be any word, which the driver cannot be asked about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ImageType(u64);

impl State for ImageType {}

pub(super) fn gives_image(function: Function) -> bool {
    matches!(function.returns(), Returns::Handle(ObjectKind::Image | ObjectKind::Memory))
}

pub(super) fn follow_image(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if let Ok(image) = result.result().map(Mem::from_address)
        && let Ok(image_type) = next.query(image, cl::MEM_TYPE).number()
        && image_type != cl::MEM_OBJECT_BUFFER
    {
        objects::insert(image, ImageType(image_type));
    }
    result
}

pub(super) struct UnloweredKernel {
    name: String,
    failure: RewriteFailure,
    /// It might call that code without slots.
    is_linked_with_lowered: bool,
    /// Those that it has been given already.
    admitted: Mutex<BTreeSet<ImageType>>,
}

impl UnloweredKernel {
    pub(super) fn new(name: &str, failure: RewriteFailure, is_linked_with_lowered: bool) -> Self {
        Self { name: name.to_owned(), failure, is_linked_with_lowered, admitted: Mutex::default() }
    }

    /// Refuses a `clSetKernelArg` whose value is an image or a sampler that the kernel cannot use.
    pub(super) fn admit(&self, call: &mut Call, next: Next) -> ClResult<()> {
        let Some(value) = call.args::<SetKernelArg>().arg_value.value::<Mem>() else {
            return Ok(());
        };
        let refused = |code, fault| Consequence::Refused { code, fault };
        let own_type = objects::get::<ImageType>(value);
        let consequence = match own_type {
            Some(image_type) if lock(&self.admitted).contains(&image_type) => return Ok(()),
            Some(_) if self.is_linked_with_lowered => refused(cl::INVALID_MEM_OBJECT, None),
            Some(_) if !self.failure.may_query => Consequence::Harmless,
            Some(image_type) => match query_fault(value, image_type, next) {
                None => Consequence::Verified,
                fault => refused(cl::INVALID_MEM_OBJECT, fault),
            },
            None if software_images::image(value).is_some() => {
                refused(cl::INVALID_MEM_OBJECT, None)
            }
            None if software_images::sampler(Sampler::from_address(value.address())).is_some() => {
                refused(cl::INVALID_SAMPLER, None)
            }
            None => return Ok(()),
        };
        report(call, Some(&self.name), &self.failure, consequence.clone());
        if let Consequence::Refused { code, .. } = consequence {
            return Err(call.refuse(code).code);
        }
        lock(&self.admitted).extend(own_type);
        Ok(())
    }
}

/// On a device without images, a program that is not lowered fails to build for that reason.
pub(super) fn explain_failed_build(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if matches!(result.code, cl::BUILD_PROGRAM_FAILURE | cl::COMPILE_PROGRAM_FAILURE) {
        let notes = programs::notes::<ImageNote>(call.arg(Param::program));
        if let Some(failure) = RewriteFailure::worst(&notes).filter(|it| it.explains_failed_build) {
            report(call, None, failure, Consequence::Unbuilt);
        }
    }
    result
}

fn report(call: &Call, kernel: Option<&str>, failure: &RewriteFailure, consequence: Consequence) {
    let (kernel, reason) = (kernel.map(str::to_owned), failure.reason.clone());
    channel::send(&NotLowered {
        kernel,
        reason,
        consequence,
        caller: channel::caller(call.function),
    });
}

/// Why the driver cannot be left to answer queries on this image. None if it can.
fn query_fault(image: Mem, ImageType(image_type): ImageType, next: Next) -> Option<String> {
    let unchecked = || Some("the driver's own answers could not be checked".to_owned());
    let Ok(devices) = devices_with_images(image, next.driver()) else { return unchecked() };
    devices.into_iter().find_map(|device| {
        next.ask(&VerifyQueries { device, image_type: image_type as u32 }).unwrap_or_else(unchecked)
    })
}

fn devices_with_images(image: Mem, next: Next) -> ClResult<Vec<DeviceName>> {
    let mut names = Vec::new();
    for device in next.devices(next.query(image, cl::MEM_CONTEXT).value()?)? {
        if next.query(device, cl::DEVICE_IMAGE_SUPPORT).number()? != cl::FALSE {
            let name = next.query(device, cl::DEVICE_NAME).text()?;
            let driver_version = next.query(device, cl::DRIVER_VERSION).text()?;
            names.push(DeviceName { name, driver_version });
        }
    }
    Ok(names)
}
