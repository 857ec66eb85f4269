//! A progress bar on standard error, if that is a terminal.

use std::time::Duration;

use clscope_spec::text::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::os::interruption::DeferredSignals;

const TEMPLATE: &str = "{spinner} {prefix} [{bar:24}] {pos}/{len} {wide_msg}";
const FRAME: Duration = Duration::from_millis(100);

/// It is erased when dropped, and before Ctrl-C takes effect.
pub struct Progress {
    bar: ProgressBar,
    _signals: DeferredSignals,
}

impl Progress {
    /// An empty bar, with `prefix` before it.
    pub fn start(prefix: String) -> Self {
        let signals = DeferredSignals::new();
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = ProgressBar::no_length()
            .with_style(style.progress_chars("=> ").tick_chars("|/-\\ "))
            .with_prefix(prefix)
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(FRAME);
        }
        Self { bar, _signals: signals }
    }

    /// Moves the bar, and says what is going on.
    pub fn show(&self, done: usize, total: usize, activity: String) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        self.bar.set_message(printable(&activity).into_owned());
    }
}
