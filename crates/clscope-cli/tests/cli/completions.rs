//! `clscope completions`, in the real shells.

use clscope_testkit::{Stack, folder_with, run};

use crate::CLSCOPE;

/// What is typed, and the one line that a tab makes of it.
const EVERY_SHELL: [(&str, &str); 6] = [
    ("clscope doc", "doctor"),
    ("clscope run --error-e", "run --error-exitcode"),
    ("clscope verify --images so", "verify --images software"),
    ("clscope info --from rep", "info --from report.md"),
    ("clscope build ker", "build kernel.cl"),
    ("clscope explain --call clCreateSubB", "explain --call clCreateSubBuffer"),
];

/// The script for fish has no values for positional arguments.
const POSITIONAL: [(&str, &str); 2] = [
    ("clscope get max-compute-u", "get max-compute-units"),
    ("clscope explain CL_INVALID_WORK_G", "explain CL_INVALID_WORK_GROUP_SIZE"),
];

/// Runs `script` beside two files to complete, with `$CLSCOPE` and `$KEYS` set.
fn shell_output(script: &str, keys: &str) -> String {
    let folder = folder_with(&[("report.md", ""), ("kernel.cl", "")]);
    let mut sh = Stack::empty().command("sh");
    sh.args(["-c", script]).current_dir(folder.path()).env("HOME", folder.path());
    run(sh.env("CLSCOPE", CLSCOPE).env("KEYS", keys).env("TERM", "dumb")).exits(0).stdout
}

/// Types each line and a tab at a terminal, where `clscope` only shows its arguments.
fn assert_completes_at_a_terminal(shell: &str, set_up: &str) {
    let cases = || EVERY_SHELL.iter().chain(&POSITIONAL);
    let lines: String = cases().map(|(typed, _)| format!("{typed}\t\n")).collect();
    let keys = format!("{set_up}; clscope() {{ echo \"<$*>\"; }}\n{lines}exit\n");
    let output =
        shell_output(&format!("printf %s \"$KEYS\" | script -qc '{shell}' /dev/null"), &keys);
    for (_, completed) in cases() {
        assert!(output.contains(&format!("<{completed}>")), "no {completed:?} in:\n{output}");
    }
}

#[test]
fn bash_completes_commands_flags_values_and_files() {
    assert_completes_at_a_terminal("bash --norc", "source <($CLSCOPE completions bash)");
}

#[test]
fn zsh_completes_commands_flags_values_and_files() {
    let set_up = "autoload compinit; compinit -D -u; source <($CLSCOPE completions zsh)";
    assert_completes_at_a_terminal("zsh --no-rcs", set_up);
}

#[test]
fn fish_completes_commands_flags_values_and_files() {
    for (typed, completed) in EVERY_SHELL {
        let script = "fish --no-config -c '$CLSCOPE completions fish | source; complete -C $KEYS'";
        let output = shell_output(script, typed);
        assert_eq!(output.split(['\t', '\n']).next(), completed.split(' ').next_back(), "{typed}");
    }
}
