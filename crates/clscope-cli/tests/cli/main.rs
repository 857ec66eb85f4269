//! The executable's tests, in one so that it is linked once.

mod bad_drivers;
mod build;
mod children;
mod clients;
mod clinfo;
mod completions;
mod diff;
mod doctor;
mod explain;
mod formats;
mod from;
mod get;
mod info;
mod list;
mod manual;
mod output;
mod overwriting;
mod pages;
mod privacy;
mod replay;
mod require;
mod run;
mod same_as_clinfo;
mod sarif;
mod snapshot;
mod stress;
mod verify;

use std::fs;
use std::path::Path;

use clscope_testkit::{Outcome, Stack, root, run};
use serde_json::Value as Json;

const CLSCOPE: &str = env!("CARGO_BIN_EXE_clscope");

/// Runs `clscope` under these drivers.
#[track_caller]
fn clscope(stack: &Stack, arguments: &[&str]) -> Outcome {
    run(stack.command(CLSCOPE).args(arguments))
}

/// The number of the first line of a file that ends with `comment`.
#[track_caller]
fn marked_line(file: &Path, comment: &str) -> usize {
    let index = fs::read_to_string(file).unwrap().lines().position(|line| line.ends_with(comment));
    1 + index.unwrap_or_else(|| panic!("no {comment:?} in {file:?}"))
}

/// The names in a folder, sorted.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

/// Standard output as JSON, which must follow `docs/schemas/SCHEMA.schema.json`.
#[track_caller]
fn document(schema: &str, outcome: &Outcome) -> Json {
    let json = serde_json::from_str(&outcome.stdout)
        .unwrap_or_else(|error| panic!("{error}: {outcome:?}"));
    assert_valid(schema, &json);
    json
}

#[track_caller]
fn assert_valid(schema: &str, json: &Json) {
    assert_follows(&root().join(format!("docs/schemas/{schema}.schema.json")), json);
}

#[track_caller]
fn assert_follows(schema: &Path, json: &Json) {
    let path = fs::canonicalize(schema).unwrap_or_else(|error| panic!("{schema:?}: {error}"));
    let mut schemas = boon::Schemas::new();
    let index = boon::Compiler::new().compile(path.to_str().unwrap(), &mut schemas).unwrap();
    if let Err(error) = schemas.validate(json, index) {
        panic!("{error:#}");
    }
}
