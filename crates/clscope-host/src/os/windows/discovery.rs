//! Collects what Khronos' loader looks at on Windows.

use std::ffi::OsStr;
use std::path::Path;
use std::ptr::null_mut;
use std::{env, fs};

use libloading::os::windows::Library;
use windows_registry::{HSTRING, LOCAL_MACHINE};
use windows_sys::Win32::Foundation::{ERROR_INSUFFICIENT_BUFFER, ERROR_SUCCESS};
use windows_sys::Win32::UI::Shell::IsUserAnAdmin;

use super::devices::{adapters, first_string, value_of};
use super::rules::{MAPPING_LAYERS, Machine, Rules, VENDORS_KEY, Value};
use crate::os::variables::Variables;
use crate::os::{Discovered, FILENAMES};

/// No variable keeps this loader from reading the registry.
pub(crate) const CAN_SELECT: bool = false;

/// The loader passes over a package with a longer path.
const MAX_PATH: u32 = 260;

/// `GetPackagesByPackageFamily` and `GetPackagePathByFullName`.
type ListPackages =
    unsafe extern "system" fn(*const u16, &mut u32, *mut *mut u16, &mut u32, *mut u16) -> u32;
type PackagePath = unsafe extern "system" fn(*const u16, &mut u32, *mut u16) -> u32;

/// What the loader in this file finds, unless it is of no known kind.
pub(crate) fn discover(loader: &Path, variables: &Variables) -> Option<Discovered> {
    let rules = Rules::of(&fs::read(loader).ok()?)?;
    let machine = Machine {
        file_names: variables.get(FILENAMES).unwrap_or_default().to_string_lossy().into(),
        // SAFETY: it takes no argument.
        is_elevated: unsafe { IsUserAnAdmin() } != 0,
        adapters: adapters(),
        package: package_folder(),
        vendors: vendors().unwrap_or_default(),
    };
    Some(rules.apply(&machine, env::consts::ARCH))
}

/// There are none: see [`CAN_SELECT`].
pub(crate) fn selecting_only(_library: &OsStr) -> [(&'static str, &OsStr); 0] {
    []
}

fn vendors() -> windows_registry::Result<Vec<(String, Value)>> {
    let key = LOCAL_MACHINE.open(VENDORS_KEY)?;
    Ok(key.values()?.map(|(name, value)| (name, value_of(value))).collect())
}

/// That of the first package of the family, as the loader takes it.
fn package_folder() -> Option<String> {
    // The loader looks these up too, since Wine and Windows 7 lack them.
    let kernel = Library::open_already_loaded("kernel32.dll").ok()?;
    // SAFETY: those are their types in appmodel.h.
    let (list_packages, package_path) = unsafe {
        (
            kernel.get::<ListPackages>(b"GetPackagesByPackageFamily").ok()?,
            kernel.get::<PackagePath>(b"GetPackagePathByFullName").ok()?,
        )
    };
    let family = HSTRING::from(MAPPING_LAYERS);
    let (mut count, mut length) = (0, 0);
    let mut list = |names, buffer| {
        // SAFETY: the buffers are null, or have the sizes that the call before gave.
        let status =
            unsafe { list_packages(family.as_ptr(), &mut count, names, &mut length, buffer) };
        (status, count as usize, length as usize)
    };
    let (ERROR_INSUFFICIENT_BUFFER, count, length) = list(null_mut(), null_mut()) else {
        return None;
    };
    let (mut names, mut buffer) = (vec![null_mut(); count], vec![0; length]);
    let (ERROR_SUCCESS, 1.., _) = list(names.as_mut_ptr(), buffer.as_mut_ptr()) else {
        return None;
    };
    let (mut path, mut room) = ([0; MAX_PATH as usize], MAX_PATH);
    // SAFETY: the name is a string within `buffer`, and `path` has `room` characters.
    let status = unsafe { package_path(names[0], &mut room, path.as_mut_ptr()) };
    (status == ERROR_SUCCESS).then(|| first_string(&path))
}
