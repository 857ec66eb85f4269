//! Rules about a driver's library: where it is, what it holds, what it needs.

use std::ffi::OsStr;
use std::path::Path;

use clscope_report::Finding;
use clscope_spec::text::listed;

use super::{finding, gpu};
use crate::doctor::facts::{Driver, Machine, Product};
use crate::doctor::fix::Fix;
use crate::doctor::packages::Package;
use crate::os::icd::{Family, Source};
use crate::os::libraries::Content;
use crate::os::system::Sandbox;
use crate::probe::LoadFailure;

/// The search here only imitates the linker's, so a library is blamed only if `dlopen` failed too.
fn load_error(driver: &Driver) -> Option<&str> {
    match &driver.alone.load_failure {
        Some(LoadFailure::NotLoaded(error)) => Some(error),
        _ => None,
    }
}

/// The library, or one that it needs, may lie in a folder that this user may not enter.
pub(super) fn closed_folder(machine: &Machine, driver: &Driver) -> Option<Finding> {
    load_error(driver)?;
    let closed = |name: &OsStr| machine.closed_folders.get(name);
    let (problem, folder) = match &driver.file {
        // A folder on the search path may have nothing to do with the library.
        None if is_bare_name(driver) && driver.elsewhere.is_some() => return None,
        None if is_bare_name(driver) => {
            ("is not found on the search path".into(), closed(driver.library())?)
        }
        None => ("cannot be reached".into(), closed(driver.library())?),
        Some(file) => file.missing.iter().filter(|it| it.elsewhere.is_none()).find_map(|it| {
            Some((
                format!("needs {}, which is not found on the search path", it.name.display()),
                closed(&it.name)?,
            ))
        })?,
    };
    let message =
        format!("{} {problem}: this user may not enter {}", driver.title(), folder.display(),);
    Some(finding(
        "library-denied",
        machine.fault_severity(),
        message,
        Fix::on(machine).open_folder(folder),
    ))
}

pub(super) fn off_the_path(machine: &Machine, driver: &Driver) -> Option<Finding> {
    load_error(driver).filter(|_| driver.file.is_none())?;
    let found = driver.elsewhere.as_ref()?;
    let (id, problem) = if is_bare_name(driver) {
        ("library-not-on-path", "is not on the linker's search path")
    } else {
        ("library-missing", "does not exist")
    };
    let message = format!("{} {problem}, but there is {}", driver.title(), found.display());
    let fix = Fix::on(machine).redirect(&driver.registration, found);
    Some(finding(id, machine.fault_severity(), message, fix))
}

pub(super) fn missing(machine: &Machine, driver: &Driver) -> Option<Finding> {
    load_error(driver).filter(|_| driver.file.is_none())?;
    let problem = match driver.registration.source {
        Source::Variable(_) if machine.folder.is_none() => "is no folder, .icd file or library",
        _ if is_bare_name(driver) => "is nowhere on the linker's search path",
        _ => "does not exist",
    };
    let fix = Fix::on(machine);
    let in_container = machine.system.sandbox == Some(Sandbox::Container);
    let needed = driver.product().filter(|&product| is_needed(machine, product));
    let fix = match needed {
        _ if in_container && driver.product() == Some(Product::Nvidia) => {
            fix.install(Package::Nvidia)
        }
        Some(Product::Nvidia) => fix.install(Package::Nvidia),
        Some(Product::Rocm) => fix.install(Package::Rocm),
        Some(Product::IntelGpu) => fix.install(Package::IntelGpu),
        _ => fix.say("Reinstall that driver, or forget it:").disable(&driver.registration),
    };
    let message = format!("{} {problem}", driver.title());
    Some(finding("library-missing", machine.fault_severity(), message, fix))
}

pub(super) fn unusable_file(machine: &Machine, driver: &Driver) -> Option<Finding> {
    load_error(driver)?;
    let file = driver.file.as_ref()?;
    let fix = Fix::on(machine);
    let (id, problem) = match &file.content {
        Content::Native { .. } => return None,
        Content::Foreign(architecture) => {
            let own = std::env::consts::ARCH;
            (
                "wrong-architecture",
                format!("is built for {architecture}, and this process is {own}"),
            )
        }
        Content::NotElf => ("library-invalid", "is not a shared library".to_owned()),
        Content::Unreadable(error) => {
            let message = format!("{} cannot be read: {error}", driver.title());
            let fix = fix.make_readable(&file.path, "a+r");
            return Some(finding("library-invalid", machine.fault_severity(), message, fix));
        }
    };
    let fix = match &driver.elsewhere {
        Some(usable) => fix.redirect(&driver.registration, usable),
        None => {
            fix.say("Install a build for this machine, or forget it:").disable(&driver.registration)
        }
    };
    // Multilib packages register a 32-bit library beside the 64-bit one, which is in order.
    let is_twin =
        |other: &Driver| other.product() == driver.product() && machine.gives_devices(other);
    let has_twin = driver.product().is_some() && machine.drivers.iter().any(is_twin);
    let severity =
        if has_twin { machine.severity_if_unintended() } else { machine.fault_severity() };
    Some(finding(id, severity, format!("{} {problem}", driver.title()), fix))
}

pub(super) fn dependency_missing(machine: &Machine, driver: &Driver) -> Option<Finding> {
    load_error(driver)?;
    let missing = &driver.file.as_ref().filter(|file| !file.missing.is_empty())?.missing;
    let mut fix = Fix::on(machine);
    let mut folders = Vec::new();
    for dependency in missing {
        match dependency.elsewhere.as_deref().and_then(Path::parent) {
            Some(folder) if folders.contains(&folder) => {}
            Some(folder) => {
                folders.push(folder);
                fix = fix.prepend("LD_LIBRARY_PATH", folder);
            }
            None => fix = fix.install_library(&dependency.name),
        }
    }
    let names = listed(missing.iter().map(|dependency| dependency.name.display()), "and");
    let message = format!("{} needs {names}, which the linker does not find", driver.title());
    Some(finding("dependency-missing", machine.fault_severity(), message, fix))
}

pub(super) fn refused(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let load_failure = driver.alone.load_failure.as_ref()?;
    let (id, advice) = match load_failure {
        LoadFailure::NotLoaded(_) => {
            ("load-failed", "Install a build for this system, or forget it:")
        }
        LoadFailure::NotAnIcd => {
            ("not-a-driver", "Register the library of a driver, or forget it:")
        }
        LoadFailure::Rejected => ("driver-rejected", "Update that driver, or forget it:"),
        LoadFailure::NoPlatform(_) => return None,
    };
    let mut fix = Fix::on(machine).say(advice).disable(&driver.registration);
    if matches!(load_failure, LoadFailure::Rejected) && machine.family() == Some(Family::OclIcd) {
        fix = fix
            .say("Or, if it only fails to list cl_khr_icd: export OCL_ICD_ASSUME_ICD_EXTENSION=1");
    }
    Some(finding(id, machine.fault_severity(), format!("{}: {load_failure}", driver.title()), fix))
}

/// Whether some GPU is missing that this driver would serve.
fn is_needed(machine: &Machine, product: Product) -> bool {
    product.vendor().filter(|&vendor| machine.shows_none_of(vendor)).is_some_and(|vendor| {
        let gpus = machine.gpus_of(vendor);
        gpus.is_empty() || gpus.iter().any(|gpu| gpu::vendor_runtime(gpu) == Some(product))
    })
}

fn is_bare_name(driver: &Driver) -> bool {
    !driver.library().as_encoded_bytes().contains(&b'/')
}
