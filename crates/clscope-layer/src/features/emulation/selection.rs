//! Shows the program only the devices that it is meant to see, under their emulated types.
//!
//! A call with wrong arguments gets none here, and goes to the driver, which has the code for it.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::Fact;
use clscope_spec::cl;

use super::devices::{self, DeviceHandles};
use crate::call::args::{CreateContext, CreateContextFromType, GetDeviceIDs, GetPlatformIDs};
use crate::call::{ClResult, Device, Object, Out, OutList, Platform};
use crate::chain::Next;

const TYPES: u64 = cl::DEVICE_TYPE_DEFAULT
    | cl::DEVICE_TYPE_CPU
    | cl::DEVICE_TYPE_GPU
    | cl::DEVICE_TYPE_ACCELERATOR
    | cl::DEVICE_TYPE_CUSTOM;

pub(super) fn platforms(
    handles: &DeviceHandles,
    arguments: GetPlatformIDs,
    next: Next,
) -> Option<CallResult> {
    let GetPlatformIDs { platforms, num_platforms } = arguments;
    give((platforms, num_platforms), || shown_platforms(handles, next), cl::PLATFORM_NOT_FOUND_KHR)
}

pub(super) fn devices(
    handles: &DeviceHandles,
    arguments: GetDeviceIDs,
    next: Next,
) -> Option<CallResult> {
    let GetDeviceIDs { platform, device_type, devices, num_devices } = arguments;
    let find = || of_type(handles, platform, device_type, next);
    is_type(device_type).then(|| give((devices, num_devices), find, cl::DEVICE_NOT_FOUND))?
}

pub(super) fn context(
    handles: &DeviceHandles,
    arguments: CreateContextFromType,
    next: Next,
) -> Option<CallResult> {
    let CreateContextFromType { properties, device_type, pfn_notify, user_data } = arguments;
    let platform = Platform::from_address(properties.get(cl::CONTEXT_PLATFORM).unwrap_or(0));
    let all = all_platforms(next).ok()?;
    if !is_type(device_type) || (!platform.is_null() && !all.contains(&platform)) {
        return None;
    }
    let devices = match of_type(handles, platform, device_type, next) {
        // Khronos' loader has no default platform for other calls, and takes its first here.
        Err(cl::INVALID_PLATFORM) if properties.is_null() => {
            of_type(handles, *all.first()?, device_type, next)
        }
        devices => devices,
    };
    Some(match &devices.ok()?[..] {
        [] => CallResult::status(cl::DEVICE_NOT_FOUND),
        devices => next.invoke_for_result(CreateContext {
            properties,
            devices: devices.into(),
            pfn_notify,
            user_data,
        }),
    })
}

/// The platform that NULL stands for, where the loader's own choice may be hidden.
pub(super) fn or_default(handles: &DeviceHandles, platform: Platform, next: Next) -> Platform {
    if !platform.is_null() || !handles.rules.hides_others {
        return platform;
    }
    shown_platforms(handles, next).ok().and_then(|all| all.first().copied()).unwrap_or(platform)
}

fn all_platforms(next: Next) -> ClResult<Vec<Platform>> {
    next.enumerate(|next, platforms, num_platforms| {
        next.invoke(GetPlatformIDs { platforms, num_platforms })
    })
}

fn shown_platforms(handles: &DeviceHandles, next: Next) -> ClResult<Vec<Platform>> {
    let mut platforms = all_platforms(next)?;
    platforms.retain(|&platform| handles.of_platform(platform, next).is_some());
    if platforms.is_empty() {
        handles.report_mismatch();
    }
    Ok(platforms)
}

fn of_type(
    handles: &DeviceHandles,
    platform: Platform,
    wanted: u64,
    next: Next,
) -> ClResult<Vec<Device>> {
    let mut shown = devices::all_of(or_default(handles, platform, next), next)?;
    shown
        .retain(|&device| !handles.rules.hides_others || handles.of_device(device, next).is_some());
    let has_stranger = shown.iter().any(|&device| handles.of_device(device, next).is_none());
    if shown.is_empty() || has_stranger {
        handles.report_mismatch();
    }
    let default = shown.first().copied();
    shown.retain(|&device| {
        let fact = handles
            .of_device(device, next)
            .and_then(|emulated| Fact::find(&emulated.device_facts, cl::DEVICE_TYPE));
        let own = || next.query(device, cl::DEVICE_TYPE).number().ok();
        let as_default = if default == Some(device) { cl::DEVICE_TYPE_DEFAULT } else { 0 };
        (fact.and_then(Fact::word).or_else(own).unwrap_or(0) | as_default) & wanted != 0
    });
    Ok(shown)
}

fn is_type(bits: u64) -> bool {
    bits == cl::DEVICE_TYPE_ALL || (bits != 0 && bits & !TYPES == 0)
}

/// Stores what `find` gives, unless the call has no room for a list or a count. Drivers store a
/// count of 0 along with the code for having none.
fn give<H: Object>(
    (list, count): (OutList<H>, Out<u32>),
    find: impl FnOnce() -> ClResult<Vec<H>>,
    code_for_none: i32,
) -> Option<CallResult> {
    let has_room = if list.is_null() { !count.is_null() } else { list.len() != 0 };
    let found = has_room.then(find)?;
    let handles = found.as_deref().unwrap_or_default();
    list.set(handles);
    count.set(handles.len() as u32);
    Some(CallResult::status(match found {
        Ok(handles) if handles.is_empty() => code_for_none,
        found => found.err().unwrap_or(cl::SUCCESS),
    }))
}
