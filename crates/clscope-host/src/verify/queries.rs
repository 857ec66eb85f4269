//! Tells `run` whether a driver may be left to answer image queries by itself.

use std::time::Duration;

use super::suite::{Name, Topic};
use anyhow::{Context, Result};
use clscope_report::Severity;
use clscope_snapshot::DeviceRef;
use clscope_spec::ImageType;
use clscope_spec::enums::MemType;
use clscope_spec::info::device::DriverVersion;

use super::session::{Session, Status};
use super::{VerifySettings, findings};
use crate::images::ImagesMode;
use crate::probe::{self, Request, Scope};

/// A program is waiting, but a false hang would fail it.
const LIMIT: Duration = Duration::from_secs(30);

/// What is wrong with a device's own queries on this type of image, or why they cannot be checked.
pub fn query_fault(name: &str, driver_version: &str, image_type: MemType) -> Option<String> {
    match check(name, driver_version, image_type) {
        Ok(fault) => fault.map(|fault| format!("the driver fails `clscope verify`: {fault}")),
        Err(error) => Some(format!("the driver's own queries cannot be checked: {error:#}")),
    }
}

fn check(name: &str, driver_version: &str, image_type: MemType) -> Result<Option<String>> {
    let scope = Scope::Named(vec![DriverVersion.property().name().to_owned()]);
    let snapshot = probe::ask(&Request { scope, devices: Vec::new() }, LIMIT)?.snapshot;
    let is_wanted = |device: &DeviceRef| {
        let answers = &device.device.answers;
        let has = |key, text: &str| answers.text(key).map(str::trim) == Some(text.trim());
        has(clscope_spec::info::device::Name, name) && has(DriverVersion, driver_version)
    };
    let device = snapshot.devices().find(is_wanted);
    let device = device.with_context(|| format!("clscope's own environment has no `{name}`"))?;

    let types = ImageType::ALL.into_iter().filter(|it| it.object_type() == image_type);
    let names = types.map(|image_type| Name {
        topic: Topic::ImageQueries,
        image_type: Some(image_type.to_string()),
        format: None,
        case: None,
    });
    let settings = VerifySettings { full: true, mode: ImagesMode::Native, limit: LIMIT };
    let session = Session::run(device, settings, Some(names.collect()))?;
    let problems = findings::of(device, &session, &Default::default());
    let mut found = problems.into_iter().map(|problem| problem.finding);
    let fault = found.find(|finding| finding.severity == Severity::Error);
    let has_run = session.checks.iter().any(|(_, status)| matches!(status, Status::Passed));
    anyhow::ensure!(fault.is_some() || has_run, "no check of {image_type} can run on it");
    Ok(fault.map(|finding| finding.message))
}
