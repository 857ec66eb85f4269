//! Ctrl-C takes effect at once here, and may leave a temporary file behind.

pub(crate) struct Hold(());

impl Hold {
    pub(crate) fn new() -> Self {
        Self(())
    }
}
