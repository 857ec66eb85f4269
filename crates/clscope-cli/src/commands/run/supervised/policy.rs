//! Reads `--allow`, `--deny` and `--suppressions`.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use clscope_run::{AllowRule, Policy};

use super::Run;
use crate::saved;

impl Run {
    pub(super) fn policy(&self) -> Result<Policy> {
        let mut allow = read_each("--allow", &self.allow)?;
        for path in &self.suppressions {
            let rules = saved::bytes(path)
                .and_then(|bytes| AllowRule::read_all(&bytes).map_err(anyhow::Error::msg));
            allow.extend(rules.with_context(|| format!("cannot read {}", saved::name(path)))?);
        }
        Ok(Policy { allow, deny: read_each("--deny", &self.deny)? })
    }
}

/// The values of a flag that may be repeated.
pub(super) fn read_each<T: FromStr<Err = String>>(flag: &str, values: &[String]) -> Result<Vec<T>> {
    values.iter().map(|text| text.parse().map_err(|why| anyhow!("{flag} {text}: {why}"))).collect()
}
