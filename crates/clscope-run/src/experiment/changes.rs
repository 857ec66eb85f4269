//! What a run's builds have had changed.

use clscope_spec::text::counted;
use serde::{Deserialize, Serialize};

/// What the report says of an experiment.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// The edited files that have been built.
    pub(super) sources: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) build_options: Option<String>,
    /// How many different sources the run has built.
    pub(super) programs: u64,
}

impl Changes {
    pub(crate) fn sentences(&self) -> Vec<String> {
        let programs = counted(self.programs, "program");
        let options = self.build_options.iter();
        let options = options.map(|it| format!("`{it}` was added to the options of {programs}."));
        let sources = self.sources.iter();
        let sources =
            sources.map(|it| format!("{it} was built in the place of the program's source."));
        sources.chain(options).collect()
    }
}
