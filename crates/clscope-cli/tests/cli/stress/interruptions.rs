//! A signal at each point where something could be left behind. `strace` sends it, just as the
//! command makes a given system call, so nothing depends on timing.

use std::collections::HashMap;
use std::fs;

use clscope_testkit::{Mock, Outcome, Stack, run};

use super::{kernel_folder, mock};
use crate::children::{marked, wait_for_processes};
use crate::{CLSCOPE, names_in};

/// Those that make or remove files and processes. With `?`, a processor need not have one.
const CALLS: &str =
    "?mkdir,mkdirat,fchmod,fsync,?rename,?renameat,renameat2,bind,fallocate,clone,?clone3,?vfork";
/// `--default-signal`, since a shell's background jobs inherit an ignored SIGINT.
const STRACE: [&str; 6] = ["--default-signal", "strace", "-qq", "-o", "calls", "-esignal=none"];
const OLD: &str = "old";

/// Runs `words`, which writes the JSON file `out/result`, and checks what is left. Gives the calls.
#[track_caller]
fn leaves_nothing(stack: &Stack, words: &str, injection: Option<&str>) -> (Outcome, String) {
    let folder = kernel_folder();
    let [out, temporary] = ["out", "tmp"].map(|name| folder.path().join(name));
    [&out, &temporary].into_iter().try_for_each(fs::create_dir).unwrap();
    fs::write(out.join("result"), OLD).unwrap();
    let mut command = stack.command("env");
    command.args(STRACE).arg(format!("-etrace={CALLS}")).args(injection);
    command.arg(CLSCOPE).args(words.split(' ')).env("TMPDIR", &temporary).current_dir(&folder);
    let outcome = run(&mut command);

    let context = format!("{words}, {injection:?}: {outcome:?}");
    assert!(names_in(&temporary).is_empty(), "{:?} after {context}", names_in(&temporary));
    for name in names_in(&out) {
        let text = fs::read_to_string(out.join(&name)).unwrap();
        let is_whole = text == OLD || serde_json::from_str::<serde_json::Value>(&text).is_ok();
        assert!(is_whole && !name.starts_with('.'), "{name} after {context}");
    }
    assert!(
        !outcome.stderr.contains("interrupted") && !outcome.stderr.contains("panicked"),
        "{context}"
    );
    wait_for_processes(stack, 0);
    (outcome, fs::read_to_string(folder.path().join("calls")).unwrap())
}

/// Gives how many of the runs the signal has ended, and how many there were.
#[track_caller]
fn interrupt_everywhere(words: &str, signal: &str) -> (usize, usize) {
    let stack = marked(mock()).env("CLSCOPE_TIMEOUT", "300");
    let (_, calls) = leaves_nothing(&stack, words, None);
    let mut counts = HashMap::new();
    let mut ended = 0;
    for (name, _) in calls.lines().filter_map(|line| line.split_once('(')) {
        let nth = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let injection = format!("-einject={name}:signal={signal}:when={nth}");
        ended += usize::from(leaves_nothing(&stack, words, Some(&injection)).0.status.is_none());
    }
    (ended, counts.values().sum())
}

#[test]
fn a_command_ends_by_the_signal_and_leaves_nothing_wherever_it_comes() {
    for (command, signal) in
        [("info", "INT"), ("doctor", "INT"), ("verify", "TERM"), ("build one.cl", "HUP")]
    {
        let (ended, runs) =
            interrupt_everywhere(&format!("{command} --json -o out/result"), signal);
        assert!(ended == runs && runs >= 4, "{command}: {ended} of {runs}");
    }
}

/// A signal that comes once the program is over has nothing left to end.
#[test]
fn a_run_leaves_nothing_wherever_a_signal_comes() {
    for flags in ["--trace out/trace.json", "--sweep=clGetDeviceIDs --sweep-timeout 300"] {
        let (ended, runs) =
            interrupt_everywhere(&format!("run {flags} --report out/result clinfo -l"), "TERM");
        assert!(ended > runs / 2, "{flags}: {ended} of {runs}");
    }
}

#[test]
fn a_ctrl_c_that_comes_before_the_program_starts_is_not_lost() {
    let injection = Some("-einject=bind:signal=INT");
    let (outcome, _) = leaves_nothing(&marked(mock()), "run echo started", injection);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (None, ""));
}

#[test]
fn a_spinner_or_a_bar_is_erased_before_ctrl_c_takes_effect() {
    let hung = Mock::new().fault_at("CONTEXT", "HANGS");
    let stack = marked(Stack::of_mock(&hung)).env("TERM", "xterm").env("CLSCOPE", CLSCOPE);
    let cases = [
        ("formats", "waiting for OpenCL"),
        ("verify", "device 0:0"),
        ("run --sweep clinfo", "undisturbed"),
    ];
    for (command, sign) in cases {
        let folder = kernel_folder();
        // Types Ctrl-C once the sign is on the screen.
        let script = format!(
            r#"{{ until grep -qs '{sign}' screen; do sleep 0.05; done; printf '\003'; }} |
            env --default-signal script -qfc 'stty cols 100 rows 40; exec "$CLSCOPE" {command}' screen"#
        );
        let mut shell = stack.command("sh");
        let screen =
            run(shell.args(["-c", &script]).env("CLSCOPE_TIMEOUT", "300").current_dir(&folder))
                .stdout;
        let (_, after) = screen.rsplit_once(sign).unwrap();
        assert!(
            after.trim_end_matches("^C").ends_with("K") && after.contains('\x1b'),
            "{command}: {after:?}"
        );
        wait_for_processes(&stack, 0);
    }
}
