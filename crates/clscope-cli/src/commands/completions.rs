//! `clscope completions`.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Args, Command, ValueEnum, ValueHint};
use clap_complete::generate;
use clscope_snapshot::names;
use clscope_spec::registry;

use super::explain::finding_ids;
use crate::{Verdict, output};

const EXAMPLES: &str = "\
Examples:
  source <(clscope completions bash)   In ~/.bashrc
  source <(clscope completions zsh)    In ~/.zshrc, after compinit
  clscope completions fish | source    In ~/.config/fish/config.fish";

#[derive(Clone, Copy, ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
}

/// Print a shell's script for completing commands, flags and names
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, definition: Command) -> Result<Verdict> {
        let shell = match self.shell {
            Shell::Bash => clap_complete::Shell::Bash,
            Shell::Zsh => clap_complete::Shell::Zsh,
            Shell::Fish => clap_complete::Shell::Fish,
        };
        let mut script = Vec::new();
        generate(shell, &mut with_suggestions(definition), "clscope", &mut script);
        output::print(&script)?;
        Ok(Verdict::Yes)
    }
}

/// Adds the usual values of arguments that take more than those, and so cannot list them.
fn with_suggestions(whole: Command) -> Command {
    let properties = || names::known().map(names::short_name);
    let errors = registry::ERRORS.members.iter().map(|error| error.name.to_owned());
    let functions =
        clscope_spec::function::Function::core().map(|function| function.name().to_owned());
    let program = |program: clap::Arg| program.value_hint(ValueHint::CommandWithArguments);
    whole
        .mut_subcommand("get", suggest("property", properties()))
        .mut_subcommand("require", suggest("conditions", properties()))
        .mut_subcommand("explain", suggest("code", errors.chain(finding_ids().map(Into::into))))
        .mut_subcommand("explain", suggest("call", functions))
        .mut_subcommand("run", |run| run.mut_arg("command", program))
}

fn suggest(
    argument: &'static str,
    values: impl Iterator<Item = String>,
) -> impl FnOnce(Command) -> Command {
    let parser = PossibleValuesParser::new(values);
    // `mut_arg` would move it behind the other positional arguments.
    move |command| {
        command.mut_args(
            |it| if it.get_id() == argument { it.value_parser(parser.clone()) } else { it },
        )
    }
}
