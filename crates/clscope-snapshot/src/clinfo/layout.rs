//! Lays out the human and the raw form: columns, tags, counts and blank lines.

use std::fmt::Display;

use clscope_spec::text::printable;
use clscope_spec::{Object, info};

use super::entry::{Entry, entries};
use super::gate::Subject;
use super::options::{Form, Options};
use super::{Report, VALUE_COLUMN, style, suffix};
use crate::{Device, Platform};

const LOADER_TAG: &str = "[OCLICD/*] ";

struct Layout<'a> {
    report: &'a Report,
    options: &'a Options,
    /// Those of the report, then the NULL platform.
    platforms: Vec<&'a Platform>,
    tag_width: usize,
    /// What opens each line, such as `[NV/0]  `.
    tag: String,
    text: String,
}

pub(super) fn write(report: &Report, options: &Options) -> String {
    let null_platform = report.null_platform().filter(|_| options.null_platform);
    let platforms: Vec<_> = report.snapshot.platforms.iter().chain(&null_platform).collect();
    let longest = |length: fn(&Platform) -> usize| platforms.iter().map(|it| length(it)).max();
    let tag_width = longest(|platform| suffix(platform).len()).unwrap_or(0)
        + longest(|platform| platform.devices.len().to_string().len()).unwrap_or(0)
        + "[/]  ".len();
    let (tag, text) = (String::new(), String::new());
    let mut layout = Layout { report, options, platforms, tag_width, tag, text };
    layout.platforms();
    for position in 0..layout.platforms.len() {
        layout.devices(position);
    }
    layout.null_behavior();
    layout.loader();
    layout.text
}

impl Layout<'_> {
    fn is_human(&self) -> bool {
        self.options.form == Form::Human
    }

    fn plain_line(&mut self, text: impl Display) {
        self.text += &printable(&text.to_string());
        self.text.push('\n');
    }

    fn line(&mut self, label: &str, value: impl Display) {
        let width = VALUE_COLUMN - 2;
        self.plain_line(format!("{}{label:width$}  {value}", self.tag));
    }

    fn blank_line(&mut self) {
        if self.options.is_whole() {
            self.text.push('\n');
        }
    }

    fn count(&mut self, human: &str, raw: &str, count: usize) {
        if self.options.is_whole() {
            self.line(if self.is_human() { human } else { raw }, count);
        }
    }

    fn set_tag(&mut self, platform: &Platform, index: impl Display) {
        if !self.is_human() {
            self.tag = format!("{:1$}", format!("[{}/{index}]", suffix(platform)), self.tag_width);
        }
    }

    fn entries(&mut self, entries: &[Entry]) {
        for entry in entries {
            if self.is_human() {
                for (label, value) in style::human(entry) {
                    self.line(&format!("  {label}"), value);
                }
            } else {
                self.line(&format!("  {}", entry.row.raw_name), style::raw(entry));
            }
        }
    }

    fn platforms(&mut self) {
        self.count("Number of platforms", "#PLATFORMS", self.report.snapshot.platforms.len());
        if !self.options.describes_platforms() {
            return;
        }
        for platform in self.platforms.clone() {
            if self.options.picks_platform(platform.index) {
                self.entries(&entries(
                    Object::Platform,
                    Subject::of(&platform.answers),
                    self.options,
                ));
                self.blank_line();
            }
        }
    }

    fn devices(&mut self, position: usize) {
        let platform = self.platforms[position];
        if !self.options.picks_platform(platform.index) {
            return;
        }
        self.set_tag(platform, '*');
        if self.options.properties.is_empty() {
            self.platform_name(platform);
        }
        let offline = self.report.offline_devices(platform);
        let has_offline = matches!(offline, Some(Ok([_, ..])));
        self.count("Number of devices", "#DEVICES", platform.devices.len());
        self.device_list(position, &platform.devices, self.options, has_offline);
        if let Some(offline) = offline {
            self.blank_line();
            match offline {
                Ok(devices) => {
                    self.count("Number of offine devices (AMD)", "#OFFDEVICES", devices.len());
                    self.device_list(position, devices, &self.options.for_offline(), false);
                }
                Err(fault) => self.plain_line(format_args!("<{fault}>")),
            }
        }
        self.blank_line();
    }

    fn platform_name(&mut self, platform: &Platform) {
        let mut name = entries(Object::Platform, Subject::of(&platform.answers), self.options);
        name.retain(|entry| entry.row.property() == Some(info::platform::Name.property()));
        if !self.options.names_only {
            return self.entries(&name);
        }
        let lead = if self.is_human() { "Platform #" } else { "" };
        self.plain_line(format_args!("{lead}{}: {}", platform.index, self.only_value(&name)));
    }

    fn device_list(
        &mut self,
        position: usize,
        devices: &[Device],
        options: &Options,
        has_more: bool,
    ) {
        let platform = self.platforms[position];
        for (place, device) in devices.iter().enumerate() {
            if !self.options.picks_device(platform, device) {
                continue;
            }
            let subject = Subject { answers: &device.answers, platform: &platform.answers };
            let entries = entries(Object::Device, subject, options);
            if !self.options.names_only {
                let is_negated = options.is_for_offline && device.index > 0;
                let sign = if is_negated { "-" } else { "" };
                self.set_tag(platform, format_args!("{sign}{}", device.index));
                self.entries(&entries);
            } else if !entries.is_empty() || self.options.properties.is_empty() {
                let is_last = !has_more && place + 1 == devices.len();
                let lead = self.list_lead(platform, options, is_last);
                self.plain_line(format_args!(
                    "{lead}{}: {}",
                    device.index,
                    self.only_value(&entries)
                ));
            }
            if self.is_followed_by_blank(position, place) {
                self.blank_line();
            }
        }
    }

    /// What `-l` puts before a device's number.
    fn list_lead(&self, platform: &Platform, options: &Options, is_last: bool) -> String {
        let branch = if is_last { '`' } else { '+' };
        match (self.is_human(), options.is_for_offline) {
            (true, false) => format!(" {branch}-- Device #"),
            (true, true) => format!(" {branch}-- Offline Device #"),
            (false, false) => format!("{}.", platform.index),
            (false, true) => format!("{}*", platform.index),
        }
    }

    fn only_value(&self, entries: &[Entry]) -> String {
        match entries {
            [entry] if self.is_human() => style::human(entry).swap_remove(0).1,
            [entry] => style::raw(entry),
            _ => style::NOT_APPLICABLE.to_owned(),
        }
    }

    /// clinfo means to separate devices, but counts those of the platform at twice the position.
    /// Where that has none or does not exist, a blank line follows every device.
    fn is_followed_by_blank(&self, position: usize, place: usize) -> bool {
        let count = self.platforms.get(2 * position).map_or(0, |platform| platform.devices.len());
        count == 0 || place + 1 < count
    }

    fn null_behavior(&mut self) {
        let lines = &self.report.trials.null_behavior;
        if !lines.is_empty() {
            self.plain_line("NULL platform behavior");
            lines.iter().for_each(|(label, value)| self.line(&format!("  {label}"), value));
        }
    }

    fn loader(&mut self) {
        if !self.options.describes_platforms() {
            return;
        }
        let subject = Subject::of(&self.report.snapshot.loader.answers);
        let entries = entries(Object::Loader, subject, self.options);
        if !self.is_human() {
            LOADER_TAG.clone_into(&mut self.tag);
            return self.entries(&entries);
        }
        if !entries.is_empty() {
            if !self.text.ends_with("\n\n") {
                self.blank_line();
            }
            self.plain_line("ICD loader properties");
            self.entries(&entries);
        }
        let newest = self.platforms.iter().filter_map(|platform| platform.version()).max();
        if let (Some(loader), Some(newest)) = (self.report.loader_version(), newest)
            && loader < newest
        {
            self.text += &format!(
                "\tNOTE:\tyour OpenCL library only supports OpenCL {loader},\n\
                 \t\tbut some installed platforms support OpenCL {newest}.\n\
                 \t\tPrograms using {newest} features may crash\n\t\tor behave unexpectedly\n"
            );
        }
    }
}
