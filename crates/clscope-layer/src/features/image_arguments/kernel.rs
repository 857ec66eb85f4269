//! What the image pass has made of each kernel.

use std::sync::Arc;

use clscope_protocol::images::{ImageNote, Parameter, RewriteFailure};

use super::admission::UnloweredKernel;
use crate::objects::State;
use crate::programs::RewrittenKernel;

/// How a kernel takes images. One whose program has none has no such state.
#[derive(Clone)]
pub(super) enum ImageKernel {
    Lowered(Arc<LoweredKernel>),
    Unlowered(Arc<UnloweredKernel>),
}

impl State for ImageKernel {}

pub(super) struct LoweredKernel {
    pub(super) rewritten: Arc<RewrittenKernel>,
    pub(super) parameters: Vec<Parameter>,
    pub(super) is_software: bool,
    /// Its program may have variables that outlast a launch.
    pub(super) has_state: bool,
}

impl LoweredKernel {
    pub(super) fn parameter(&self, index: u64) -> Option<Parameter> {
        self.parameters.iter().copied().find(|parameter| parameter.index == index)
    }
}

impl ImageKernel {
    pub(super) fn new(rewritten: Arc<RewrittenKernel>) -> Option<Self> {
        let notes = rewritten.notes::<ImageNote>();
        let mut is_linked_with_lowered = false;
        for note in &notes {
            let ImageNote::Lowered(program) = note else { continue };
            is_linked_with_lowered = true;
            if let Some(kernel) = program.kernels.iter().find(|it| it.name == rewritten.name()) {
                let (is_software, has_state) = (program.is_software, program.has_state);
                let parameters = kernel.parameters.clone();
                let kernel = LoweredKernel { rewritten, parameters, is_software, has_state };
                return Some(Self::Lowered(Arc::new(kernel)));
            }
        }
        let failure = RewriteFailure::worst(&notes).cloned().or_else(|| match &notes[..] {
            [] => Some(RewriteFailure::new("clscope could not be reached when it was built")),
            _ => is_linked_with_lowered
                .then(|| RewriteFailure::new("clscope found no image among its parameters")),
        })?;
        let kernel = UnloweredKernel::new(rewritten.name(), failure, is_linked_with_lowered);
        Some(Self::Unlowered(Arc::new(kernel)))
    }
}
