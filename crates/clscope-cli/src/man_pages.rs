//! Man pages, for the packages: one for the executable and one for each command.

use std::fs::File;
use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::{Verdict, arguments};

/// The first argument that asks for them. The second is their date.
pub(crate) const MARKER: &str = "--internal-man-pages";

const VARIABLES: [(&str, &str); 4] = [
    ("CLSCOPE_LOADER", "A library to open in the place of libOpenCL.so.1."),
    ("CLSCOPE_TIMEOUT", "The default of --timeout."),
    ("COLUMNS", "The width of the output, in the place of the terminal's."),
    ("NO_COLOR", "Turns colour off."),
];

/// Writes them into the current folder.
pub(crate) fn write(date: &str) -> Result<Verdict> {
    let mut whole = arguments::definition().disable_help_subcommand(true);
    whole.build();
    for command in whole.get_subcommands().chain([&whole]) {
        let name = command.get_display_name().unwrap_or(command.get_name());
        let file = format!("{name}.1");
        let page = Man::new(command.clone()).title(name.to_uppercase()).date(date);
        let page = page.source(concat!("clscope ", env!("CARGO_PKG_VERSION")));
        File::create(&file)
            .and_then(|mut out| render(&page.manual("User Commands"), command, &mut out))
            .with_context(|| format!("cannot write {file}"))?;
    }
    Ok(Verdict::Yes)
}

fn render(page: &Man, command: &Command, out: &mut dyn Write) -> io::Result<()> {
    page.render_title(out)?;
    // A flag must not be broken across lines.
    out.write_all(b".nh\n.ad l\n")?;
    page.render_name_section(out)?;
    // clap_mangen's own would list every flag, and none with its value.
    let usage = command.clone().render_usage().to_string();
    let usage = usage.trim_start_matches("Usage:").trim();
    Roff::new().control("SH", ["SYNOPSIS"]).text([bold(usage)]).to_writer(out)?;
    page.render_options_section(out)?;
    if command.has_subcommands() {
        page.render_subcommands_section(out)?;
    }
    let mut rest = Roff::new();
    add_examples(&mut rest, &command.get_after_help().map(ToString::to_string).unwrap_or_default());
    if command.has_subcommands() {
        rest.control("SH", ["ENVIRONMENT"]);
        for (name, meaning) in VARIABLES {
            rest.control("TP", []).text([bold(name)]).text([roman(meaning)]);
        }
    }
    rest.control("SH", ["SEE ALSO"]);
    if !command.has_subcommands() {
        rest.text([bold("clscope"), roman("(1).")]);
    }
    rest.text([roman("The manual is in share/doc/clscope, under the same prefix as this page.")]);
    rest.to_writer(out)
}

/// The text after a command's help is a list of examples, each perhaps with a remark after two
/// spaces, and then any notes.
fn add_examples(page: &mut Roff, help: &str) {
    let mut paragraphs = help.split("\n\n");
    page.control("SH", ["EXAMPLES"]);
    for line in paragraphs.next().unwrap_or_default().lines().skip(1).map(str::trim) {
        match line.split_once("  ") {
            Some((example, remark)) => {
                page.control("TP", []).text([bold(example)]).text([roman(remark.trim())])
            }
            None => page.control("PP", []).text([bold(line)]),
        };
    }
    for (index, note) in paragraphs.enumerate() {
        if index == 0 {
            page.control("SH", ["NOTES"])
        } else {
            page.control("PP", [])
        };
        page.text([roman(note)]);
    }
}
