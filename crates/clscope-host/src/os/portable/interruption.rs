//! Ctrl-C takes effect at once here, and may leave a temporary file behind.

/// Defers nothing.
#[derive(Default)]
pub struct DeferredSignals(());

impl DeferredSignals {
    /// Does nothing.
    pub fn new() -> Self {
        Self(())
    }
}
