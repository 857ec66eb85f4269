//! The messages about images, and about the programs that are lowered for them.

use super::wire;

wire! {
    /// What is done about images.
    #[derive(Copy, Eq)]
    pub enum Images {
        /// Nothing.
        Native,
        /// The driver's images, with queries answered from slots.
        Queries,
        /// Images in buffers.
        Software,
        /// Images in buffers where a device has none of its own.
        Auto,
    }
}
