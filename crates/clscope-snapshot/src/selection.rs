//! Picking devices, as `-d` does.

use std::fmt;

use clscope_spec::text::{listed, nearest};
use clscope_spec::{Value, info};
use serde::{Deserialize, Serialize};

use crate::{DeviceRef, Snapshot};

/// One `-d`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selector {
    /// `P:D`, or `P:` for every device of a platform.
    Index(usize, Option<usize>),
    /// A device's type, or a part of its or its platform's name or vendor, in any case.
    Text(String),
}

/// A [`Selector`] that picks nothing.
#[derive(Debug, thiserror::Error)]
#[error("no device matches `{selector}`; {hint}")]
pub struct UnknownDevice {
    selector: Selector,
    hint: String,
}

impl From<&str> for Selector {
    fn from(text: &str) -> Self {
        // One digit is in almost every name, so it can only be meant as a platform.
        let parts = text.split_once(':').or((text.len() == 1).then_some((text, "")));
        let index = parts.and_then(|(platform, device)| {
            let device = if device.is_empty() { None } else { Some(device.parse().ok()?) };
            Some(Self::Index(platform.parse().ok()?, device))
        });
        index.unwrap_or_else(|| Self::Text(text.to_owned()))
    }
}

impl Selector {
    /// Whether it picks `device`.
    pub fn picks(&self, device: DeviceRef) -> bool {
        match self {
            Self::Index(platform, index) => {
                *platform == device.platform.index
                    && index.is_none_or(|index| index == device.device.index)
            }
            Self::Text(text) => {
                let text = text.to_lowercase();
                types(device).iter().any(|kind| kind.eq_ignore_ascii_case(&text))
                    || names(device).any(|name| name.to_lowercase().contains(&text))
            }
        }
    }

    /// Whether `device` is wanted: by any of `selectors`, or because there are none.
    pub fn any_picks(selectors: &[Self], device: DeviceRef) -> bool {
        selectors.is_empty() || selectors.iter().any(|selector| selector.picks(device))
    }

    fn error(&self, snapshot: &Snapshot) -> UnknownDevice {
        let near = nearest(&self.to_string(), snapshot.devices().flat_map(words));
        let is_near = |device: &DeviceRef| words(*device).any(|word| near.contains(&word));
        let describe = |device: DeviceRef| format!("{device} ({})", device.name());
        let hint = if matches!(self, Self::Text(_)) && !near.is_empty() {
            format!(
                "did you mean {}?",
                listed(snapshot.devices().filter(is_near).map(describe), "or")
            )
        } else {
            format!("the choice is {}", listed(snapshot.devices().map(describe), "or"))
        };
        UnknownDevice { selector: self.clone(), hint }
    }
}

fn types(device: DeviceRef) -> Vec<String> {
    match device.device.answers.value(info::device::Type) {
        Some(Value::Flags(kinds)) => kinds.short_names(),
        _ => Vec::new(),
    }
}

fn names<'a>(device: DeviceRef<'a>) -> impl Iterator<Item = &'a str> {
    let own = [info::device::Name, info::device::BoardNameAmd, info::device::Vendor];
    let own = own.map(|key| device.device.answers.text(key));
    let platform = [info::platform::Name, info::platform::Vendor];
    own.into_iter().chain(platform.map(|key| device.platform.answers.text(key))).flatten()
}

/// Each name, and each word of it.
fn words<'a>(device: DeviceRef<'a>) -> impl Iterator<Item = &'a str> {
    names(device).flat_map(|name| name.split([' ', '-', '(']).chain([name]))
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(platform, Some(device)) => write!(f, "{platform}:{device}"),
            Self::Index(platform, None) => write!(f, "{platform}:"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Snapshot {
    /// Keeps the devices that any of `selectors` picks, and their platforms.
    ///
    /// Where there are devices and a selector picks none, it keeps nothing, and fails.
    pub fn select(&mut self, selectors: &[Selector]) -> Result<(), UnknownDevice> {
        if self.devices().next().is_none() {
            return Ok(());
        }
        let picks_none =
            |selector: &&Selector| !self.devices().any(|device| selector.picks(device));
        if let Some(unknown) = selectors.iter().find(picks_none) {
            let error = unknown.error(self);
            self.platforms.clear();
            return Err(error);
        }
        self.keep(selectors);
        Ok(())
    }

    /// Keeps the devices that any of `selectors` picks, however few, and their platforms.
    pub fn keep(&mut self, selectors: &[Selector]) {
        if selectors.is_empty() {
            return;
        }
        for platform in &mut self.platforms {
            let mut devices = std::mem::take(&mut platform.devices);
            devices.retain(|device| Selector::any_picks(selectors, DeviceRef { platform, device }));
            platform.devices = devices;
        }
        self.platforms.retain(|platform| !platform.devices.is_empty());
    }
}
