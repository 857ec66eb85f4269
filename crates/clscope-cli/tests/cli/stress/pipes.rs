//! Standard output and standard error that no one reads, or that are named as files.

use std::fs;
use std::io::{self, PipeWriter};

use clscope_testkit::run;

use super::{kernel_folder, mock};
use crate::CLSCOPE;

const COMMANDS: [&str; 16] = [
    "--help",
    "--no-such-flag",
    "list",
    "info --format html",
    "get name -o /dev/stdout",
    "formats",
    "snapshot",
    "explain -5",
    "explain 12345678",
    "require type=cpu",
    "doctor",
    "verify",
    "build one.cl",
    "clinfo -l",
    "run --log --profile --report /dev/stdout --trace /dev/stdout sh quiet.sh",
    "run --sweep=clGetDeviceIDs --sweep-timeout 300 clinfo -l",
];

fn closed_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_other_stream() {
    let (stack, folder) = (mock().env("CLSCOPE_TIMEOUT", "300"), kernel_folder());
    fs::write(folder.path().join("quiet.sh"), "clinfo -l > /dev/null").unwrap();
    for words in COMMANDS {
        let command = || {
            let mut command = stack.command(CLSCOPE);
            command.args(words.split(' ')).current_dir(&folder);
            command
        };
        let usual = run(&mut command());
        let without_output = run(command().stdout(closed_pipe()));
        let without_errors = run(command().stderr(closed_pipe()));
        assert_eq!([without_output.status, without_errors.status], [usual.status; 2], "{words}");
        assert_eq!(without_output.stderr.lines().count(), usual.stderr.lines().count(), "{words}");
        assert_eq!(without_errors.stdout.is_empty(), usual.stdout.is_empty(), "{words}");
    }
}

#[test]
fn a_descriptor_named_as_a_file_keeps_what_it_already_holds() {
    let (stack, folder) = (mock(), kernel_folder());
    let script = r#"echo earlier > out; "$0" get name -o /dev/stdout >> out; "$0" get name -o /dev/fd/3 3>> out; cat out"#;
    let outcome = run(stack.command("sh").args(["-c", script, CLSCOPE]).current_dir(&folder));
    assert_eq!(outcome.stdout, "earlier\nMock device\nMock device\n");
}
