//! Rules about drivers that work alone and not together.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;

use clscope_report::{Finding, Severity};
use clscope_spec::text::listed;

use super::finding;
use crate::doctor::facts::{Driver, Machine, Trial};
use crate::doctor::fix::Fix;
use crate::os::discovery::selecting_only;
use crate::os::icd::{self, Family, Source};
use crate::os::libraries::Content;
use crate::probe::{DriverFailure, LoadFailure};
use crate::shell::quote;

pub(super) fn failure_together(machine: &Machine) -> Option<Finding> {
    let failure = machine.together.failures.first()?;
    // ocl-icd waits for ever on an `.icd` file that is a pipe.
    let is_special_file = |driver: &Driver| {
        matches!(
            driver.registration.source,
            Source::File { content: Err(ErrorKind::InvalidInput), .. }
        )
    };
    if machine.drivers.iter().any(|it| !it.alone.failures.is_empty() || is_special_file(it)) {
        return None;
    }
    if let Some(finding) = under_layers(machine, failure) {
        return Some(finding);
    }
    let clashing = machine.drivers.iter().find(|driver| llvm_conflict(machine, driver).is_some());
    let loaded = || machine.drivers.iter().rfind(|it| machine.platforms_of(it).next().is_some());
    let Some(suspect) = clashing.or_else(loaded) else {
        let message = format!("OpenCL fails before any driver can be blamed: {failure}");
        let fix = Fix::on(machine).say("Check LD_PRELOAD and the loader itself.");
        return Some(finding("loader-failed", Severity::Error, message, fix));
    };
    let cause = llvm_conflict(machine, suspect).unwrap_or_default();
    let message = format!("no driver fails alone, but together they do: {failure}{cause}");
    Some(finding("drivers-clash", Severity::Error, message, keep_one(machine, suspect)))
}

fn under_layers(machine: &Machine, failure: &DriverFailure) -> Option<Finding> {
    let (mut layers, mut fix) = (Vec::new(), Fix::on(machine));
    let named = machine.variables.non_empty(icd::LAYERS);
    if let Some(named) = named.filter(|_| machine.family() != Some(Family::Cuda)) {
        layers.push(named.display().to_string());
        fix = fix.unset(icd::LAYERS);
    }
    for file in &machine.layer_files {
        layers.push(format!("in {}", file.display()));
        fix = fix.disable_file(file);
    }
    let message = format!(
        "no driver fails alone, but together and under the layer {} they do: {failure}",
        listed(&layers, "and"),
    );
    (!layers.is_empty()).then(|| finding("layer-failed", Severity::Error, message, fix))
}

pub(super) fn old_cxx_library(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let Some(LoadFailure::NotLoaded(error)) = &driver.load_failure_together else {
        return None;
    };
    if !is_lost(machine, driver) || !(error.contains("GLIBCXX_") || error.contains("CXXABI_")) {
        return None;
    }
    let newer = cxx_library(&driver.alone)?;
    let message = format!(
        "{} works alone, but another driver loads an older libstdc++ first: {error}",
        driver.title(),
    );
    let fix = Fix::on(machine).prepend("LD_PRELOAD", newer);
    Some(finding("old-libstdcxx", machine.fault_severity(), message, fix))
}

/// Only a note: programs in C, and those that bring their own libstdc++, get the driver.
pub(super) fn system_library(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let clash = driver.library_clash.as_ref()?;
    let message = format!("programs in C++ load {}", clash.describe(driver));
    let fix = Fix::on(machine).prepend("LD_PRELOAD", &clash.needed);
    Some(finding("old-libstdcxx", Severity::Note, message, fix))
}

pub(super) fn lost_together(machine: &Machine, driver: &Driver) -> Option<Finding> {
    // When the shared process died, all drivers are lost, and another finding says why.
    if !machine.together.failures.is_empty() {
        return None;
    }
    let symptom = match (&driver.load_failure_together, machine.failed_kernel(driver)) {
        (Some(load_failure), _) if is_lost(machine, driver) => load_failure.to_string(),
        _ if is_lost(machine, driver) => "it gives no device".to_owned(),
        (_, Some((_, error))) if driver.alone.passed_all_kernels => error.to_owned(),
        _ => return None,
    };
    let cause = llvm_conflict(machine, driver).unwrap_or_default();
    let message =
        format!("{} works alone, but beside the other drivers {symptom}{cause}", driver.title());
    Some(finding("drivers-clash", machine.fault_severity(), message, keep_one(machine, driver)))
}

fn is_lost(machine: &Machine, driver: &Driver) -> bool {
    machine.platforms_of(driver).any(|platform| platform.isolated)
}

fn keep_one<'a>(machine: &'a Machine, driver: &Driver) -> Fix<'a> {
    let variables = selecting_only(driver.library());
    let alone = variables.map(|(name, value)| format!("{name}={}", quote(value))).join(" ");
    Fix::on(machine)
        .say("Switch one of them off:")
        .disable(&driver.registration)
        .say(&format!("Or give a program that one alone: {alone} PROGRAM"))
}

fn cxx_library(trial: &Trial) -> Option<&Path> {
    let mut libraries = trial.mapped_libraries.iter();
    libraries.find(|path| path.to_string_lossy().contains("/libstdc++.so")).map(|path| &**path)
}

/// The end of a message that names another driver with another LLVM.
fn llvm_conflict(machine: &Machine, driver: &Driver) -> Option<String> {
    let own = llvm(driver)?;
    machine.drivers.iter().find_map(|other| {
        let theirs = llvm(other).filter(|&theirs| theirs != own)?;
        Some(format!(
            "; {} uses {} and {} uses {}",
            driver.library().display(),
            own.display(),
            other.library().display(),
            theirs.display(),
        ))
    })
}

fn llvm(driver: &Driver) -> Option<&OsStr> {
    let Content::Native { needed, .. } = &driver.file.as_ref()?.content else {
        return None;
    };
    let is_llvm = |name: &&OsStr| {
        let name = name.as_encoded_bytes();
        name.starts_with(b"libLLVM-") || name.starts_with(b"libLLVM.")
    };
    needed.iter().map(|name| name.as_os_str()).find(is_llvm)
}
