//! Running programs, and running a test's own body in a child process.

use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{env, thread};

use crate::{Stack, watchdog};

/// Far more than any program needs on a busy machine.
const LIMIT: Duration = Duration::from_secs(600);

/// How a program ended, and what it printed.
#[derive(Debug)]
pub struct Outcome {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Outcome {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in stdout:\n{}", self.stdout);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in stderr:\n{}", self.stderr);
        self
    }
}

/// Runs a command to its end, with nothing on standard input. One that hangs fails the test.
#[track_caller]
pub fn run(command: &mut Command) -> Outcome {
    run_within(LIMIT, command)
}

#[track_caller]
fn run_within(limit: Duration, command: &mut Command) -> Outcome {
    match watchdog::watch(limit, || command.stdin(Stdio::null()).output().map(outcome)) {
        Ok(Ok(outcome)) => outcome,
        Ok(Err(error)) => panic!("cannot run {command:?}: {error}; see scripts/setup-tests"),
        Err(late) => panic!("{command:?} did not end in {limit:?}: {late:#?}"),
    }
}

fn outcome(output: Output) -> Outcome {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

/// Runs `body` once under each stack, each time in a child process that repeats the current test.
/// It must be all that the test does.
#[track_caller]
pub fn in_child<S: IntoIterator<Item = Stack>>(stacks: impl FnOnce() -> S, body: impl FnOnce()) {
    const IS_CHILD: &str = "CLSCOPE_TEST_CHILD";
    if env::var_os(IS_CHILD).is_some() {
        return body();
    }
    let thread = thread::current();
    let test = thread.name().expect("the harness names each test's thread");
    for stack in stacks() {
        let mut command = stack.command(env::current_exe().unwrap());
        command.env(IS_CHILD, "1").args([test, "--exact", "--nocapture", "--include-ignored"]);
        let outcome = run(&mut command);
        let passed = outcome.status == Some(0) && outcome.stdout.contains("1 passed");
        assert!(passed, "under {stack:?}:\n{}\n{}", outcome.stdout, outcome.stderr);
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::time::Duration;

    use super::run_within;

    #[test]
    #[should_panic(expected = "did not end in 500ms")]
    fn a_program_that_hangs_fails_its_test() {
        run_within(Duration::from_millis(500), Command::new("sleep").arg("1000"));
    }
}
