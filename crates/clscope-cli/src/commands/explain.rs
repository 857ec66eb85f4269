//! `clscope explain`. It needs no loader and no driver.

mod answer;
mod constants;
mod findings;
mod json;
mod view;

use std::io::{self, Read};

use anyhow::{Context, Result, bail};
use clap::Args;
use clscope_spec::explain::read_function;
use clscope_spec::function::Signature;
use clscope_spec::text::{listed, nearest};

use self::answer::Answer;
use self::findings::Findings;
pub(super) use self::findings::ids as finding_ids;
use crate::output::{Format, Output};
use crate::{Verdict, messages};

/// More than any error message, and little enough to read at once.
const MOST_INPUT: usize = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  clscope explain -54
  clscope explain invalid_value --call clEnqueueReadBuffer
  clscope explain 'clSetKernelArg failed: INVALID_ARG_SIZE'
  ./program 2>&1 | clscope explain -
  clscope explain data-race        Describe a finding, with an example
  clscope explain 0x10B5           Name a constant
  clscope explain clBuildProgram   List a function's errors

The exit status is 1 for an unknown code.";

/// Say what an error code or a finding means, with likely causes and fixes
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Explain {
    /// A number, a name, a finding's id or an error message; - reads the message from standard input
    #[arg(allow_hyphen_values = true, value_parser = not_an_option)]
    code: String,
    /// The rest of a message that was pasted without quotes.
    #[arg(hide = true, allow_negative_numbers = true)]
    more_words: Vec<String>,
    /// Show only the causes for this function
    #[arg(long, value_name = "FUNCTION")]
    call: Option<String>,
    /// Show the rare causes too, where a code has many
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: Output,
}

impl Explain {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check([])?;
        let call = self.call.as_deref().map(function).transpose()?;
        let text = self.text()?;
        // An id such as `device-type` is also the short name of a constant. Then both are shown.
        let (findings, answer) = (Findings::named_by(&text), Answer::find(&text, call));
        let answer = Some(answer).filter(|it| findings.is_empty() || it.is_known());
        let is_known = answer.as_ref().is_none_or(Answer::is_known);
        if let Some(Answer::Unknown { reason, help }) = &answer {
            messages::error(reason);
            help.iter().for_each(messages::help);
        }
        // A program that reads JSON gets a whole document either way.
        if is_known || self.output.format() == Format::Json {
            self.output.emit(
                "OpenCL code explained",
                || view::document(&findings, answer.as_ref(), self.all),
                || json::document(&findings, answer.as_ref()),
            )?;
        }
        Ok(is_known.into())
    }

    fn text(&self) -> Result<String> {
        if self.code != "-" || !self.more_words.is_empty() {
            return Ok(format!("{} {}", self.code, self.more_words.join(" ")));
        }
        let mut bytes = Vec::new();
        let mut input = io::stdin().take(MOST_INPUT as u64 + 1);
        input.read_to_end(&mut bytes).context("cannot read standard input")?;
        if bytes.len() > MOST_INPUT {
            bail!("standard input has more than 1 MiB; pass only the lines with the error");
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// A code may start with a hyphen, so clap hands over misspelt options as well.
fn not_an_option(word: &str) -> Result<String, &'static str> {
    let is_option = word.starts_with('-')
        && word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic())
        && !word.contains(char::is_whitespace);
    if is_option { Err("there is no such option") } else { Ok(word.to_owned()) }
}

fn function(name: &str) -> Result<&'static Signature> {
    if let Some(function) = read_function(name) {
        return Ok(function);
    }
    match nearest(name, clscope_spec::function::signatures().map(|function| function.name))[..] {
        [] => bail!("unknown function `{name}`"),
        ref near => bail!("unknown function `{name}`; did you mean {}?", listed(near, "or")),
    }
}
