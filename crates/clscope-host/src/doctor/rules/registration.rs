//! Rules about `.icd` files.

use std::io::ErrorKind;
use std::path::Path;

use clscope_report::{Finding, Severity};

use super::{environment, finding, mesa};
use crate::doctor::facts::{Driver, Machine, Product};
use crate::doctor::fix::Fix;
use crate::doctor::packages::Package;
use crate::os::icd::{Family, Source};
use crate::os::system::Sandbox;

pub(super) fn no_driver(machine: &Machine) -> Option<Finding> {
    let folder = machine.folder.as_ref()?;
    let has_any = !(machine.drivers.is_empty() && machine.hidden.is_empty());
    let is_explained = !machine.unregistered.is_empty()
        || machine.system.sandbox == Some(Sandbox::Flatpak)
        || environment::vendors_misread(machine).is_some()
        || environment::folder_unreadable(machine).is_some();
    if has_any || is_explained || machine.has_working_device() {
        return None;
    }
    let message = format!("no driver is installed: {} has no .icd file", folder.path.display());
    Some(finding("no-driver", Severity::Error, message, install_cpu_driver(machine)))
}

/// Installs a driver that needs no GPU.
pub(super) fn install_cpu_driver(machine: &Machine) -> Fix<'_> {
    let fix = Fix::on(machine).say("A driver that runs on the CPU:");
    if mesa::is_the_cpu_driver(machine) {
        mesa::enable_cpu(machine, fix.install(Package::Rusticl))
    } else {
        fix.install(Package::Pocl)
    }
}

/// A driver's library is installed and no `.icd` file names it.
pub(super) fn absent(machine: &Machine, library: &Path) -> Finding {
    let product = Product::of(library);
    // Containers get NVIDIA's library without its file. Others may be switched off on purpose.
    let severity = match product {
        Some(Product::Nvidia) => machine.fault_severity(),
        _ => machine.severity_of_skipping([library]),
    };
    let message = format!("{} is installed, but no .icd file registers it", library.display());
    let icd_name = product.map_or("driver.icd", |product| product.file_names().1);
    let fix = Fix::on(machine).register(icd_name, library);
    finding("driver-not-registered", severity, message, fix)
}

pub(super) fn duplicate(machine: &Machine) -> Option<Finding> {
    machine.family().filter(|&family| family == Family::OclIcd)?;
    let is_same = |a: &Driver, b: &Driver| match (&a.file, &b.file) {
        (Some(a), Some(b)) => a.path == b.path,
        _ => false,
    };
    let (first, second) = machine.drivers.iter().enumerate().find_map(|(index, second)| {
        Some((machine.drivers[..index].iter().find(|first| is_same(first, second))?, second))
    })?;
    let message = format!(
        "{} is also registered in {}, so ocl-icd lists its devices twice",
        first.title(),
        second.registration.origin(),
    );
    let fix = Fix::on(machine).disable(&second.registration);
    Some(finding("driver-registered-twice", Severity::Warning, message, fix))
}

pub(super) fn unreadable(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let Source::File { path, content: Err(error) } = &driver.registration.source else {
        return None;
    };
    let fix = Fix::on(machine);
    let (why, fix) = match error {
        ErrorKind::PermissionDenied => (error.to_string(), fix.make_readable(path, "a+r")),
        ErrorKind::NotFound => {
            ("it, or its target, is gone".into(), fix.disable(&driver.registration))
        }
        ErrorKind::InvalidInput => {
            ("it is no regular file".into(), fix.disable(&driver.registration))
        }
        _ => (error.to_string(), fix.disable(&driver.registration)),
    };
    let message = format!("{} cannot be read: {why}", path.display());
    Some(finding("icd-unreadable", machine.fault_severity(), message, fix))
}

pub(super) fn empty(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let registration = &driver.registration;
    let message = format!("{} names no library", registration.origin());
    let fix = Fix::on(machine).disable(registration);
    let is_empty = registration.intended_library().is_empty();
    is_empty.then(|| finding("icd-empty", machine.fault_severity(), message, fix))
}

pub(super) fn stray_bytes(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let (file, intended) = (driver.registration.file()?, driver.registration.intended_library());
    if intended == driver.library() || driver.file.is_some() {
        return None;
    }
    let message = format!(
        "{} has stray characters, so {} looks for a library named \"{}\"",
        file.display(),
        machine.family()?.name(),
        driver.library().as_encoded_bytes().escape_ascii(),
    );
    let fix = Fix::on(machine).write_icd(file, intended);
    Some(finding("icd-malformed", machine.fault_severity(), message, fix))
}

/// Harmless under ocl-icd, but not for a program that brings another loader.
pub(super) fn second_line(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let Source::File { path, content: Ok(content) } = &driver.registration.source else {
        return None;
    };
    let message = format!(
        "{} has more than one line: ocl-icd reads the first, but Khronos' and CUDA's loaders \
         take the whole file as the name and lose the driver",
        path.display(),
    );
    let fix = Fix::on(machine).write_icd(path, driver.library());
    let has_more = content.strip_suffix(b"\n").unwrap_or(content).contains(&b'\n');
    has_more.then(|| finding("icd-malformed", Severity::Note, message, fix))
}
