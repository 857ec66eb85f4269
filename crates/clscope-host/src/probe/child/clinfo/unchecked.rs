//! The calls that clinfo makes and the library does not: such as those with no platform.

use std::ffi::{CStr, c_void};
use std::mem::ManuallyDrop;
use std::ptr::{null, null_mut};

use clscope::flags::DeviceType;
use clscope::{Context, Device, ErrorCode, Platform, Property, info};
use clscope_snapshot::Fault;

use crate::probe::child::fault;
use crate::worker::loader_function;

type Handle = *mut c_void;
type GetInfo = unsafe extern "system" fn(Handle, u32, usize, *mut c_void, *mut usize) -> i32;
type GetDevices = unsafe extern "system" fn(Handle, u64, u32, *mut Handle, *mut u32) -> i32;
type FromDevices =
    unsafe extern "system" fn(*const isize, u32, *const Handle, Handle, Handle, *mut i32) -> Handle;
type FromType = unsafe extern "system" fn(*const isize, u64, Handle, Handle, *mut i32) -> Handle;

const CL_CONTEXT_PLATFORM: isize = 0x1084;
const CL_CONTEXT_OFFLINE_DEVICES_AMD: isize = 0x403f;

/// The loader's function of this name.
///
/// # Safety
///
/// `F` is the type of a pointer to it.
unsafe fn function<F: Copy>(name: &str) -> Result<F, Fault> {
    // SAFETY: the caller vouches for the type.
    let found = unsafe { loader_function(name) };
    found.map_err(|error| Fault::Other(error.to_string()))
}

fn check(status: i32) -> Result<(), Fault> {
    if status == 0 { Ok(()) } else { Err(Fault::Code(ErrorCode::from_raw(status))) }
}

pub(super) fn loader_has(name: &str) -> bool {
    // SAFETY: it is only an address, and never called.
    unsafe { function::<*const c_void>(name) }.is_ok()
}

/// Fetches a value of no bytes.
pub(super) fn fetch_nothing(platform: &Platform, property: &Property) -> Result<(), Fault> {
    let mut room = [0u64; 8];
    // SAFETY: the type is OpenCL's, the platform is valid, and no byte may be written.
    check(unsafe {
        let get_info: GetInfo = function("clGetPlatformInfo")?;
        get_info(platform.as_raw(), property.code(), 0, room.as_mut_ptr().cast(), null_mut())
    })
}

/// Fetches `size` bytes, without asking first how many there are.
pub(super) fn fetch(device: &Device, property: &Property, size: usize) -> Result<Vec<u8>, Fault> {
    let mut room = vec![0u64; size / 8 + 1];
    // SAFETY: the type is OpenCL's, the device is valid, and there is room for what is offered.
    check(unsafe {
        let get_info: GetInfo = function("clGetDeviceInfo")?;
        get_info(device.as_raw(), property.code(), size, room.as_mut_ptr().cast(), null_mut())
    })?;
    Ok(room.into_iter().flat_map(u64::to_ne_bytes).take(size).collect())
}

pub(super) fn null_platform_name() -> Result<String, Fault> {
    let mut name = [0u8; 1024];
    let code = info::platform::Name.property().code();
    // SAFETY: the type is OpenCL's, NULL is allowed, and there is room for what is offered.
    check(unsafe {
        let get_info: GetInfo = function("clGetPlatformInfo")?;
        get_info(null_mut(), code, name.len() - 1, name.as_mut_ptr().cast(), null_mut())
    })?;
    Ok(CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned())
}

pub(super) fn null_platform_device() -> Result<Device, Fault> {
    let mut first = null_mut();
    // SAFETY: the type is OpenCL's, NULL is allowed, and there is room for one device.
    check(unsafe {
        let get_devices: GetDevices = function("clGetDeviceIDs")?;
        get_devices(null_mut(), DeviceType::ALL.raw(), 1, &raw mut first, null_mut())
    })?;
    if first.is_null() {
        return Err(Fault::Code(ErrorCode::DEVICE_NOT_FOUND));
    }
    // SAFETY: the loader just named this root device.
    Ok(unsafe { Device::from_raw(first) })
}

/// A context for `device` that names no platform.
pub(super) fn bare_context(device: &Device) -> Result<Context, Fault> {
    let mut status = 0;
    // SAFETY: the type is OpenCL's, and there is one valid device.
    unsafe {
        let create: FromDevices = function("clCreateContext")?;
        let raw = create(null(), 1, &device.as_raw(), null_mut(), null_mut(), &raw mut status);
        created(raw, status)
    }
}

/// The devices of a context for this type that names no platform.
pub(super) fn devices_of_type(kind: DeviceType) -> Result<Vec<Device>, Fault> {
    devices(&context_of_type(None, kind)?)
}

pub(super) fn offline_devices(platform: &Platform) -> Result<Vec<Device>, Fault> {
    let properties =
        [CL_CONTEXT_PLATFORM, platform.as_raw() as isize, CL_CONTEXT_OFFLINE_DEVICES_AMD, 1, 0];
    // Offline devices may last only as long as their context.
    devices(&ManuallyDrop::new(context_of_type(Some(&properties), DeviceType::ALL)?))
}

fn context_of_type(properties: Option<&[isize; 5]>, kind: DeviceType) -> Result<Context, Fault> {
    let properties = properties.map_or(null(), |properties| properties.as_ptr());
    let mut status = 0;
    // SAFETY: the type is OpenCL's, and the one list of properties that is passed ends with zero.
    unsafe {
        let create: FromType = function("clCreateContextFromType")?;
        let raw = create(properties, kind.raw(), null_mut(), null_mut(), &raw mut status);
        created(raw, status)
    }
}

/// # Safety
///
/// `raw` and `status` are what a call that creates a context gave.
unsafe fn created(raw: Handle, status: i32) -> Result<Context, Fault> {
    check(status)?;
    if raw.is_null() {
        return Err(Fault::Code(ErrorCode::INVALID_CONTEXT));
    }
    // SAFETY: it is a new context, and its one reference is ours.
    Ok(unsafe { Context::from_raw(raw) })
}

fn devices(context: &Context) -> Result<Vec<Device>, Fault> {
    context.get(info::context::Devices).map_err(|error| fault(&error))
}
