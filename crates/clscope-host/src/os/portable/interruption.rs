//! Ctrl-C takes effect at once here, and may leave a temporary file behind.

/// It holds nothing.
#[derive(Default)]
pub struct Hold(());

impl Hold {
    /// Does nothing.
    pub fn new() -> Self {
        Self(())
    }
}
