//! Reads a run's report back, for `run --from` and `diff`.

use clscope_snapshot::import;
use serde::de::DeserializeOwned;

use crate::report::{FORMAT, Head, Report, VERSION};

/// Why a file is not a run's report. Each message continues "cannot read FILE: ".
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// It is not JSON, or a part is missing or of the wrong type.
    #[error("it is not what `run --report` writes as JSON: {0}")]
    Shape(#[from] serde_json::Error),
    /// It is another of clscope's documents.
    #[error("its `format` is {0:?}, not \"{FORMAT}\"")]
    Format(String),
    /// It is from a later clscope.
    #[error(
        "it is a {FORMAT} of version {0}, and this clscope reads up to version {VERSION}: install \
         a newer one"
    )]
    Version(u64),
}

/// What stands around it, such as the fence of a pasted block, is passed over.
fn first_object<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let start = text.find('{').unwrap_or(0);
    T::deserialize(&mut serde_json::Deserializer::from_str(&text[start..]))
}

impl Report {
    /// Whether a file says that it is one, even if it is damaged.
    pub fn is_in(bytes: &[u8]) -> bool {
        let is_own = |rest: &str| {
            let value = rest.trim_start().strip_prefix(':').map(str::trim_start);
            value.is_some_and(|value| value.starts_with(&format!("\"{FORMAT}\"")))
        };
        import::decode(bytes).split("\"format\"").skip(1).any(is_own)
    }

    /// Reads what `--report` wrote as JSON. Keys that it does not know are ignored.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = import::decode(bytes);
        let Head { format, version } = first_object(&text)?;
        if format != FORMAT {
            return Err(ReadError::Format(format));
        }
        if version > VERSION {
            return Err(ReadError::Version(version));
        }
        Ok(first_object(&text)?)
    }
}
