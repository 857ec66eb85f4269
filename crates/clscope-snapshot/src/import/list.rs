//! Reads the output of `clinfo -l`, which has only names.

use clscope_spec::Value;
use clscope_spec::info::{device, platform};

use super::builder::Builder;
use super::labels;

/// Reads `Platform #0: name` and `` `-- Device #0: name``.
pub(super) fn read(text: &str) -> Builder {
    let mut builder = Builder::new(device::Name.property());
    let mut is_started = false;
    for line in text.lines() {
        let Some((row, name)) = labels::list_entry(line) else { continue };
        let is_platform = row.property() == Some(platform::Name.property());
        if is_platform && line.contains("#0:") && is_started {
            break;
        }
        builder.row(row, name.trim());
        if is_platform {
            builder.next_platform();
            is_started = true;
        }
    }
    builder
}

/// Reads `0: name` and `0.0: name`, as `--raw` lists them. Much else looks like that, so no other
/// line may come between.
pub(super) fn read_raw(text: &str) -> Option<Builder> {
    let mut builder = Builder::new(device::Name.property());
    let (mut platforms, mut devices) = (0usize, 0);
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    for line in lines.skip_while(|line| !line.starts_with("0: ")) {
        let Some((index, name)) = line.split_once(": ") else { break };
        let name = Value::Text(name.trim().to_owned());
        if index == platforms.to_string() {
            (platforms, devices) = (platforms + 1, 0);
            builder.value(platform::Name.property(), name);
            builder.next_platform();
        } else if index == format!("{}.{devices}", platforms.checked_sub(1)?) {
            devices += 1;
            builder.value(device::Name.property(), name);
        } else {
            break;
        }
    }
    builder.has_device().then_some(builder)
}
