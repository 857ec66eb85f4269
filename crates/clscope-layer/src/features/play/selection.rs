//! Shows the program only the devices that it is meant to see, under their played types.
//!
//! A call with wrong arguments gets none here, and goes to the driver, which has the code for it.

use super::cast::Cast;
use super::{answers, listed};
use crate::inside::call::{Call, Next};
use crate::inside::cl;
use crate::inside::query::Coded;
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

const TYPES: u64 = cl::DEVICE_TYPE_DEFAULT
    | cl::DEVICE_TYPE_CPU
    | cl::DEVICE_TYPE_GPU
    | cl::DEVICE_TYPE_ACCELERATOR
    | cl::DEVICE_TYPE_CUSTOM;

/// `clGetPlatformIDs`.
pub(super) unsafe fn platforms(cast: &Cast, call: &Call, next: Next) -> Option<CallResult> {
    // SAFETY: as the caller promises.
    unsafe {
        has_room(call).then(|| give(call, shown_platforms(cast, next), cl::PLATFORM_NOT_FOUND_KHR))
    }
}

/// `clGetDeviceIDs`.
pub(super) unsafe fn devices(cast: &Cast, call: &Call, next: Next) -> Option<CallResult> {
    let [platform, wanted] = call.leading();
    // SAFETY: as the caller promises.
    let answer =
        || unsafe { give(call, of_type(cast, platform, wanted, next), cl::DEVICE_NOT_FOUND) };
    (has_room(call) && is_type(wanted)).then(answer)
}

/// `clCreateContextFromType`.
pub(super) unsafe fn context(cast: &Cast, call: &Call, next: Next) -> Option<CallResult> {
    let [properties, wanted, callback, user_data] = call.leading();
    // SAFETY: as the caller promises, and the platform is one that the loader lists.
    unsafe {
        let platform = listed(properties, cl::CONTEXT_PLATFORM).unwrap_or(0);
        let all: Vec<u64> = next.list(Function::GetPlatformIDs, &[]).ok()?;
        if !is_type(wanted) || (platform != 0 && !all.contains(&platform)) {
            return None;
        }
        let devices = match of_type(cast, platform, wanted, next) {
            // Khronos' loader has no default platform for other calls, and takes its first here.
            Err(cl::INVALID_PLATFORM) if properties == 0 => {
                of_type(cast, *all.first()?, wanted, next)
            }
            devices => devices,
        };
        let devices = devices.ok()?;
        if devices.is_empty() {
            return Some(CallResult::status(cl::DEVICE_NOT_FOUND));
        }
        let (count, list) = (devices.len() as u64, devices.as_ptr() as u64);
        let mut arguments = [properties, count, list, callback, user_data, 0];
        Some(next.own_call(Function::CreateContext, &mut arguments))
    }
}

/// The platform that NULL stands for, where the loader's own choice may be hidden.
pub(super) unsafe fn or_default(cast: &Cast, platform: u64, next: Next) -> u64 {
    if platform != 0 || !cast.play.hides_others {
        return platform;
    }
    // SAFETY: as the caller promises.
    unsafe { shown_platforms(cast, next) }.ok().and_then(|all| all.first().copied()).unwrap_or(0)
}

unsafe fn shown_platforms(cast: &Cast, next: Next) -> Coded<Vec<u64>> {
    // SAFETY: the loader gives the handles.
    unsafe {
        let mut platforms = next.list(Function::GetPlatformIDs, &[])?;
        platforms.retain(|&platform| cast.of_platform(platform, next).is_some());
        if platforms.is_empty() {
            cast.report_mismatch();
        }
        Ok(platforms)
    }
}

unsafe fn of_type(cast: &Cast, platform: u64, wanted: u64, next: Next) -> Coded<Vec<u64>> {
    // SAFETY: as the caller promises, and the driver gives the devices.
    unsafe {
        let platform = or_default(cast, platform, next);
        let mut shown = next.list(Function::GetDeviceIDs, &[platform, cl::DEVICE_TYPE_ALL])?;
        shown.retain(|&device| !cast.play.hides_others || cast.of_device(device, next).is_some());
        let has_stranger = shown.iter().any(|&device| cast.of_device(device, next).is_none());
        if shown.is_empty() || has_stranger {
            cast.report_mismatch();
        }
        let default = shown.first().copied();
        shown.retain(|&device| {
            let played = cast.of_device(device, next).and_then(answers::device_type);
            let own = || next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_TYPE]).ok();
            let as_default = if default == Some(device) { cl::DEVICE_TYPE_DEFAULT } else { 0 };
            (played.or_else(own).unwrap_or(0) | as_default) & wanted != 0
        });
        Ok(shown)
    }
}

fn is_type(bits: u64) -> bool {
    bits == cl::DEVICE_TYPE_ALL || (bits != 0 && bits & !TYPES == 0)
}

fn has_room(call: &Call) -> bool {
    let &[capacity, list, count] = call.arguments.last_chunk().expect("it gives a list");
    if list == 0 { count != 0 } else { capacity != 0 }
}

/// Drivers store a count of 0 along with the code for having none.
unsafe fn give(call: &Call, handles: Coded<Vec<u64>>, code_for_none: i32) -> CallResult {
    // SAFETY: as the caller promises.
    unsafe { call.list(handles.as_deref().unwrap_or_default()) };
    match handles {
        Ok(handles) if handles.is_empty() => CallResult::status(code_for_none),
        handles => handles.map(|_| 0).into(),
    }
}
