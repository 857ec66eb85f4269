//! Reads the command line.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser};
use clscope_spec::text::{acts_on_a_terminal, printable_lines};

use crate::commands::{Command, clinfo};
use crate::{messages, output};

const DEFAULT_COMMAND: &str = "list";

const EXAMPLES: &str = "\
Examples:
  clscope                          List the devices
  clscope info -d gpu              Show all about the GPUs
  clscope get global-mem-size      Print one value for each device
  clscope explain -54              Say what an error code means
  clscope doctor                   Find out why a device is missing
  clscope run -- ./app             Explain a program's failed calls

Exit status: 0 yes; 1 no, such as no device; 2 wrong usage or unreadable input.";

/// Shows what an OpenCL stack can do and why it fails
#[derive(Parser)]
#[command(name = "clscope", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "clscope [COMMAND] [OPTIONS]")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Every command with its arguments.
pub(crate) fn definition() -> clap::Command {
    Arguments::command()
}

/// The command that `words` ask for. Prints help or a usage error and exits where they ask for none.
pub(crate) fn parse(mut words: Vec<OsString>) -> Command {
    if let Some(implied) = words.first().and_then(|program| clinfo::implied_by(program.as_ref())) {
        words.splice(1..1, implied.iter().map(Into::into));
    }
    put_command_first(&mut words);
    if words.get(1).is_some_and(|command| command == clinfo::NAME) {
        return parse_as_clinfo(words);
    }
    let exit = |error: clap::Error| -> ! { exit_with(&error, error.exit_code()) };
    let matches = definition().try_get_matches_from(words).unwrap_or_else(|error| exit(error));
    let mut command =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| exit(error)).command;
    if let Command::Run(run) = &mut command {
        run.given_flags = given_flags(&matches);
    }
    command
}

/// The long name of each flag that the command was given, with its value if it takes one. A value
/// that must follow `=` is part of the name.
fn given_flags(matches: &ArgMatches) -> Vec<(String, Option<OsString>)> {
    let Some((name, matches)) = matches.subcommand() else { return Vec::new() };
    let whole = definition();
    let mut flags = Vec::new();
    for argument in whole.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments) {
        let id = argument.get_id().as_str();
        let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
        let Some(long) = argument.get_long().filter(|_| is_given) else { continue };
        let takes_values = argument.get_action().takes_values();
        let values = matches.get_raw(id).into_iter().flatten();
        if argument.is_require_equals_set() {
            let values = Vec::from_iter(values.map(OsStr::to_string_lossy)).join(",");
            let equals = if values.is_empty() { "" } else { "=" };
            flags.push((format!("{long}{equals}{values}"), None));
        } else {
            flags.extend(values.map(|value| (long.into(), takes_values.then(|| value.into()))));
        }
    }
    flags
}

/// clinfo skips arguments that it does not know, and ends with status 1 on wrong usage.
fn parse_as_clinfo(mut words: Vec<OsString>) -> Command {
    let definition = clinfo::Clinfo::augment_args(clap::Command::new(clinfo::NAME));
    let arguments = words.split_off(2);
    words.extend(clinfo::known_arguments(&definition, arguments));
    let parsed = Arguments::try_parse_from(words);
    parsed.unwrap_or_else(|error| exit_with(&error, error.use_stderr().into())).command
}

/// Prints help or a usage error. The status of the latter tells even where the message cannot.
fn exit_with(message: &clap::Error, status: i32) -> ! {
    // clap quotes a word as it is, and the word may be a file's name that a shell has filled in.
    let is_risky = env::args_os().any(|word| word.to_string_lossy().contains(acts_on_a_terminal));
    if is_risky && message.use_stderr() {
        let _ = io::stderr().write_all(printable_lines(&message.to_string()).as_bytes());
    } else if let Err(error) = output::unless_closed(message.print())
        && !message.use_stderr()
    {
        messages::error(format_args!("cannot write to standard output: {error}"));
        std::process::exit(2);
    }
    std::process::exit(status)
}

/// Lets the common flags stand before the command, or with none, as in `clscope -d 0:0 info`.
fn put_command_first(words: &mut Vec<OsString>) {
    let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    match words.get(1) {
        Some(first) if !is_flag(first) => return,
        Some(first) if ["-h", "--help", "-V", "--version"].iter().any(|own| first == own) => return,
        _ => {}
    }
    let mut position = 1;
    while let Some(flag) = words.get(position).filter(|word| is_flag(word)) {
        position += if takes_a_value(flag) { 2 } else { 1 };
    }
    if position < words.len() {
        words[1..=position].rotate_right(1);
    } else {
        words.insert(words.len().min(1), DEFAULT_COMMAND.into());
    }
}

fn takes_a_value(flag: &OsString) -> bool {
    let whole = Arguments::command();
    let mut common =
        whole.find_subcommand(DEFAULT_COMMAND).into_iter().flat_map(|list| list.get_arguments());
    common.any(|argument| {
        let short = argument.get_short().map(|short| format!("-{short}"));
        let long = argument.get_long().map(|long| format!("--{long}"));
        argument.get_action().takes_values()
            && short.iter().chain(&long).any(|form| flag == &**form)
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definitions_are_consistent() {
        super::Arguments::command().debug_assert();
    }

    #[test]
    fn every_command_has_examples() {
        for command in
            super::Arguments::command().get_subcommands().filter(|command| !command.is_hide_set())
        {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("clscope {}", command.get_name())), "{command}");
        }
    }

    #[test]
    fn flags_may_come_before_the_command_or_without_one() {
        let cases = [
            ("clscope", "clscope list"),
            ("clscope --json", "clscope list --json"),
            ("clscope -d info", "clscope list -d info"),
            ("clscope -d 0:0 --json get name", "clscope get -d 0:0 --json name"),
            ("clscope --help", "clscope --help"),
        ];
        for (given, meant) in cases {
            let mut words = given.split(' ').map(Into::into).collect();
            super::put_command_first(&mut words);
            assert_eq!(words.join(" ".as_ref()), meant);
        }
    }
}
