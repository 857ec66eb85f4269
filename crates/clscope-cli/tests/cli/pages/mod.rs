//! `--format html` and `run --report FILE.html`, in Chromium. Every test here also fails for a
//! message on the console, and for a request.

mod browser;
mod comparison;
mod devices;
mod every_page;
mod findings;
mod printing;
mod replay;
mod search;
mod timeline;
mod warnings;

use std::ffi::OsStr;
use std::fs;

use clscope_testkit::{Driver, Stack, run};

use self::browser::Browser;
use crate::{CLSCOPE, clscope};

/// What a command prints as its page.
#[track_caller]
fn page(stack: &Stack, arguments: &[&str]) -> String {
    let outcome = clscope(stack, &[arguments, &["--format", "html"]].concat());
    assert!(outcome.stdout.starts_with("<!DOCTYPE html>"), "{arguments:?}: {outcome:?}");
    outcome.stdout
}

/// The page of a run on PoCL.
#[track_caller]
fn run_page(flags: &[&str], command: &[impl AsRef<OsStr>]) -> String {
    let (stack, folder) = (Stack::of(Driver::Pocl), tempfile::tempdir().unwrap());
    let path = folder.path().join("run.html");
    let mut clscope = stack.command(CLSCOPE);
    clscope.arg("run").args(flags).arg("--report").arg(&path).arg("--").args(command);
    let outcome = run(&mut clscope);
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{error}: {outcome:?}"))
}

fn opened(html: &str) -> Browser {
    let mut browser = Browser::start();
    browser.open(html);
    browser
}
