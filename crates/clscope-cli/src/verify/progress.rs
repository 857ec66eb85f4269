//! A progress bar on standard error, if that is a terminal.

use std::time::Duration;

use clscope_report::DeviceRef;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::images::ImagesMode;

const TEMPLATE: &str = "{spinner} {prefix} [{bar:24}] {pos}/{len} {wide_msg}";
const FRAME: Duration = Duration::from_millis(100);

/// It is erased when dropped.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn start(device: DeviceRef, mode: ImagesMode) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let prefix = match mode {
            ImagesMode::Native => format!("device {device}"),
            mode => format!("device {device}, --images {mode}"),
        };
        let bar = ProgressBar::no_length()
            .with_style(style.progress_chars("=> ").tick_chars("|/-\\ "))
            .with_prefix(prefix)
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(FRAME);
        }
        Self(bar)
    }

    pub(super) fn show(&self, done: usize, total: usize, activity: String) {
        self.0.set_length(total as u64);
        self.0.set_position(done as u64);
        self.0.set_message(activity);
    }
}
