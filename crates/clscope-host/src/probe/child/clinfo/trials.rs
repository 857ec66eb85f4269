//! Tries what the loader does when a program names no platform, for clinfo's last sections.

use std::io;

use clscope::flags::DeviceType;
use clscope::{Device, ErrorCode, Platform, info};
use clscope_snapshot::Fault;
use clscope_snapshot::clinfo::{self, Form, Trials};

use super::{unchecked, worded};
use crate::probe::child::{Prober, fault};
use crate::probe::event::Event;

/// A function that each version of OpenCL added, newest first.
const ADDITIONS: [(&str, (u32, u32)); 7] = [
    ("clCreateBufferWithProperties", (3, 0)),
    ("clSetProgramSpecializationConstant", (2, 2)),
    ("clGetHostTimer", (2, 1)),
    ("clSVMAlloc", (2, 0)),
    ("clCreateImage", (1, 2)),
    ("clCreateSubBuffer", (1, 1)),
    ("clGetPlatformIDs", (1, 0)),
];

const TYPES: [DeviceType; 6] = [
    DeviceType::DEFAULT,
    DeviceType::CPU,
    DeviceType::GPU,
    DeviceType::ACCELERATOR,
    DeviceType::CUSTOM,
    DeviceType::ALL,
];

const NO_PLATFORM: &str = "No platform";
const NO_DEVICES: &str = "No devices found in platform";

/// A label and its value.
type Line = (String, String);

impl Prober {
    pub(in crate::probe::child) fn clinfo_trials(
        &mut self,
        platforms: &[Platform],
    ) -> io::Result<()> {
        let Some(options) = self.clinfo_options().filter(|it| !it.is_for_offline) else {
            return Ok(());
        };
        let shows_behavior = options.form == Form::Human && options.is_whole();
        let mut trials = Trials::default();
        if options.form != Form::Raw {
            let newest = ADDITIONS.iter().find(|(name, _)| unchecked::loader_has(name));
            trials.version = newest.map(|(_, version)| *version);
        }
        if !platforms.is_empty() && (shows_behavior || options.null_platform) {
            let name = self.attempt("clGetPlatformInfo(NULL)", unchecked::null_platform_name)?;
            let default =
                self.attempt("clGetDeviceIDs(NULL)", || default_platform(platforms, &name))?;
            if shows_behavior {
                trials.null_behavior = self.null_behavior(platforms, name, &default)?;
            }
            trials.null_platform = Some(default);
        }
        self.send(Event::Trials(trials))
    }

    fn null_behavior(
        &mut self,
        platforms: &[Platform],
        name: Result<String, Fault>,
        default: &Result<usize, Fault>,
    ) -> io::Result<Vec<Line>> {
        let has_devices = |index: &usize| !self.snapshot.platforms[*index].devices.is_empty();
        let is_other = |index: &usize| default.as_ref() != Ok(index);
        let other = (0..platforms.len()).filter(is_other).find(has_devices);
        let (devices, context) = match default {
            Ok(index) if has_devices(index) => {
                (self.success(*index), self.context(platforms, *index, "default")?)
            }
            Ok(index) => {
                let name = self.snapshot.platforms[*index].name();
                (format!("{NO_DEVICES} [{name}?]"), NO_DEVICES.to_owned())
            }
            Err(fault) => (refusal(fault), refusal(fault)),
        };
        let mut lines = vec![
            line(
                "clGetPlatformInfo(NULL, CL_PLATFORM_NAME, ...)",
                name.unwrap_or_else(|it| refusal(&it)),
            ),
            line("clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, ...)", devices),
            line("clCreateContext(NULL, ...) [default]", context),
        ];
        if (0..platforms.len()).any(|index| is_other(&index)) {
            let context = match other {
                Some(index) => self.context(platforms, index, "non-default")?,
                None => "<error: no devices in non-default plaforms>".to_owned(),
            };
            lines.push(line("clCreateContext(NULL, ...) [other]", context));
        }
        for kind in TYPES {
            lines.extend(self.context_of_type(kind)?);
        }
        Ok(lines)
    }

    fn success(&self, platform: usize) -> String {
        format!("Success [{}]", clinfo::suffix(&self.snapshot.platforms[platform]))
    }

    fn context(&mut self, platforms: &[Platform], index: usize, role: &str) -> io::Result<String> {
        let made = self.attempt(&format!("clCreateContext(NULL, {role})"), || {
            let devices = platforms[index].devices().map_err(|error| fault(&error))?;
            let first = devices.first().ok_or(Fault::Code(ErrorCode::DEVICE_NOT_FOUND))?;
            unchecked::bare_context(first).map(drop)
        })?;
        let action = format!("create context with device from {role} platform");
        Ok(match made {
            Ok(()) => self.success(index),
            Err(fault) => format!("<{}>", worded("checkNullCtx:4108", &action, fault)),
        })
    }

    fn context_of_type(&mut self, kind: DeviceType) -> io::Result<Vec<Line>> {
        let call = format!("clCreateContextFromType(NULL, {kind})");
        let names = self
            .attempt(&call, || unchecked::devices_of_type(kind).map(|it| (it.len(), names(&it))))?;
        let verdict = match &names {
            Ok((count, _)) => format!("Success ({count})"),
            Err(Fault::Code(ErrorCode::INVALID_PLATFORM)) => NO_PLATFORM.to_owned(),
            Err(Fault::Code(ErrorCode::DEVICE_NOT_FOUND)) => NO_DEVICES.to_owned(),
            Err(Fault::Code(ErrorCode::DEVICE_NOT_AVAILABLE)) => {
                "No devices available in platform".to_owned()
            }
            Err(Fault::Code(ErrorCode::INVALID_VALUE | ErrorCode::INVALID_DEVICE_TYPE)) => {
                "Invalid device type for platform".to_owned()
            }
            Err(fault) => {
                let action = format!("create context from type {kind}");
                format!("<{}>", worded("checkNullCtxFromType:4160", &action, fault.clone()))
            }
        };
        let mut lines = vec![(call, verdict)];
        lines.extend(names.map(|(_, names)| names).unwrap_or_default());
        Ok(lines)
    }
}

/// The index of the platform that NULL stands for. Without a device, only its name tells.
fn default_platform(platforms: &[Platform], name: &Result<String, Fault>) -> Result<usize, Fault> {
    let found = match unchecked::null_platform_device() {
        Ok(device) => platforms.iter().position(|it| device.platform().is_ok_and(|own| own == *it)),
        Err(Fault::Code(ErrorCode::DEVICE_NOT_FOUND)) => {
            platforms.iter().position(|it| it.get(info::platform::Name).ok() == name.clone().ok())
        }
        Err(fault) => return Err(fault),
    };
    found.ok_or(Fault::Code(ErrorCode::INVALID_PLATFORM))
}

/// The name of the devices' platform, then theirs.
fn names(devices: &[Device]) -> Vec<Line> {
    let platform = devices.first().and_then(|first| first.platform().ok());
    let platform = platform.and_then(|platform| platform.get(info::platform::Name).ok());
    let devices = devices.iter().filter_map(|device| device.get(info::device::Name).ok());
    let platform = platform.map(|name| line("  Platform Name", name));
    platform.into_iter().chain(devices.map(|name| line("  Device Name", name))).collect()
}

fn refusal(fault: &Fault) -> String {
    match fault {
        Fault::Code(ErrorCode::INVALID_PLATFORM) => NO_PLATFORM.to_owned(),
        other => format!("<{other}>"),
    }
}

fn line(label: &str, value: String) -> Line {
    (label.to_owned(), value)
}
