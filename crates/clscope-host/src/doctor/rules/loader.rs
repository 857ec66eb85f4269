//! Rules about `libOpenCL` itself.

use clscope_report::{Finding, Severity};

use super::{environment, finding};
use crate::doctor::facts::{Loader, Machine};
use crate::doctor::fix::Fix;
use crate::doctor::packages::Package;
use crate::os::icd::{Family, LAYERS};

pub(super) fn missing(machine: &Machine) -> Option<Finding> {
    let error = machine.loaders.error.as_ref()?;
    let fix = Fix::on(machine);
    let fix = if machine.variables.non_empty("CLSCOPE_LOADER").is_some() {
        fix.unset("CLSCOPE_LOADER")
    } else {
        fix.install(Package::Loader)
    };
    Some(finding("no-loader", Severity::Error, error.clone(), fix))
}

pub(super) fn unversioned_name_missing(machine: &Machine) -> Option<Finding> {
    if machine.loaders.active.is_none() || machine.loaders.has_unversioned_name {
        return None;
    }
    let message = "there is no libOpenCL.so, only libOpenCL.so.1: linking with -lOpenCL fails, \
                   and programs that open the name without a version find no OpenCL";
    let fix = Fix::on(machine).install(Package::LoaderDevelopment);
    Some(finding("no-unversioned-loader", Severity::Note, message.into(), fix))
}

/// Only a note: CUDA's loader comes first wherever the toolkit is installed, and mostly works.
pub(super) fn shadowed(machine: &Machine) -> Option<Finding> {
    let active = machine.loaders.active.as_ref().filter(|loader| is_cuda(loader))?;
    let other = other_than_cuda(machine)?;
    let message = format!(
        "CUDA's loader, {}, comes before {}; it ignores layers and reads variables differently",
        active.path.display(),
        other.path.display(),
    );
    Some(finding("loader-shadowed", Severity::Note, message, leave_cuda(machine)))
}

pub(super) fn layers_ignored(machine: &Machine) -> Option<Finding> {
    machine.family().filter(|&family| family == Family::Cuda)?;
    let layers = machine.variables.non_empty(LAYERS)?.display();
    let message = format!("CUDA's loader ignores {LAYERS}, so it does not load {layers}");
    Some(finding("variable-ignored", Severity::Warning, message, leave_cuda(machine)))
}

/// Makes programs use another loader than CUDA's.
fn leave_cuda(machine: &Machine) -> Fix<'_> {
    let fix = environment::register_filenames(machine, Fix::on(machine));
    let fix = match other_than_cuda(machine).and_then(|loader| loader.path.parent()) {
        Some(folder) => fix.prepend("LD_LIBRARY_PATH", folder),
        None => fix.install(Package::Loader).say("Then put its folder first in LD_LIBRARY_PATH."),
    };
    match machine.variables.get("CLSCOPE_LOADER") {
        Some(_) => fix.unset("CLSCOPE_LOADER"),
        None => fix,
    }
}

fn other_than_cuda(machine: &Machine) -> Option<&Loader> {
    machine.loaders.others.iter().find(|loader| loader.rules.is_some() && !is_cuda(loader))
}

fn is_cuda(loader: &Loader) -> bool {
    loader.rules.as_ref().is_some_and(|rules| rules.family == Family::Cuda)
}
