//! Signals, job control and all that a process inherits are as they would be without clscope.

use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use clscope_testkit::run;
use libc::{SIGCONT, SIGKILL, SIGRTMAX, SIGRTMIN, SIGSTOP, SIGTERM, SIGTSTP, SIGTTIN};

use super::{pocl, program};
use crate::CLSCOPE;

/// `signalled.c` under clscope, which leads a process group as a shell's job does.
struct Job {
    clscope: Child,
    lines: Lines<BufReader<ChildStdout>>,
    program: i32,
    /// Until this is dropped, a thread is ready to kill a job that hangs.
    _is_running: Sender<()>,
}

fn kill(target: i32, signal: i32) {
    // SAFETY: it touches no memory.
    assert_eq!(unsafe { libc::kill(target, signal) }, 0);
}

impl Job {
    fn start(arguments: &[&str]) -> Self {
        let mut command = pocl().command("env");
        command.args(["--default-signal", CLSCOPE, "run", "--"]);
        command.arg(program("signalled")).args(arguments).process_group(0);
        let mut clscope = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let ((_is_running, ended), group) = (mpsc::channel(), -(clscope.id() as i32));
        thread::spawn(move || {
            if ended.recv_timeout(Duration::from_secs(120)) == Err(RecvTimeoutError::Timeout) {
                kill(group, SIGKILL);
            }
        });
        let mut lines = BufReader::new(clscope.stdout.take().unwrap()).lines();
        let program = lines.next().unwrap().unwrap().parse().unwrap();
        Self { clscope, lines, program, _is_running }
    }

    fn pid(&self) -> i32 {
        self.clscope.id() as i32
    }

    fn next_line(&mut self) -> String {
        self.lines.next().unwrap().unwrap()
    }

    /// Asserts that the program gets these signals, and then none before one that clscope sends on.
    #[track_caller]
    fn gets(&mut self, signals: &[i32]) {
        for signal in signals {
            assert_eq!(self.next_line(), format!("{signal} 0"));
        }
        kill(self.pid(), SIGRTMAX());
        assert_eq!(self.next_line(), format!("{} 0", SIGRTMAX()));
    }

    /// Waits as a shell does. Returns the signal that has stopped it, or none if it was continued.
    fn next_change(&self) -> Option<i32> {
        let mut status = 0;
        // SAFETY: the pointer is to an integer.
        unsafe { libc::waitpid(self.pid(), &mut status, libc::WUNTRACED | libc::WCONTINUED) };
        assert!(libc::WIFSTOPPED(status) || libc::WIFCONTINUED(status), "{status:#x}");
        libc::WIFSTOPPED(status).then(|| libc::WSTOPSIG(status))
    }
}

impl Drop for Job {
    /// The program, so that clscope still removes its folder.
    fn drop(&mut self) {
        // SAFETY: it touches no memory. It fails if the job has been killed already.
        unsafe { libc::kill(self.program, SIGKILL) };
        let _ = self.clscope.wait();
    }
}

fn catchable() -> impl Iterator<Item = i32> {
    let standard = (1..32).filter(|signal| ![SIGKILL, SIGSTOP, SIGTTIN].contains(signal));
    standard.chain(SIGRTMIN()..SIGRTMAX())
}

#[test]
fn each_signal_arrives_once_whether_it_is_for_the_group_or_for_clscope() {
    let mut job = Job::start(&[]);
    for signal in catchable() {
        for target in [-job.pid(), job.pid(), -job.pid()] {
            kill(target, signal);
            job.gets(&[signal]);
        }
    }
}

#[test]
fn real_time_signals_keep_their_count_and_their_values() {
    let mut job = Job::start(&[]);
    for round in 0..300 {
        kill(if round % 3 == 0 { job.pid() } else { -job.pid() }, SIGRTMIN());
    }
    job.gets(&[SIGRTMIN(); 300]);
    // SAFETY: the value is only copied.
    unsafe { libc::sigqueue(job.pid(), SIGRTMIN(), libc::sigval { sival_ptr: 42 as *mut _ }) };
    assert_eq!(job.next_line(), format!("{} 42", SIGRTMIN()));
}

#[test]
fn a_program_that_would_lead_the_group_cannot_leave_it() {
    let mut job = Job::start(&["leave"]);
    kill(-job.pid(), SIGTERM);
    job.gets(&[SIGTERM]);
}

#[test]
fn clscope_stops_when_the_program_does_and_only_then() {
    let mut job = Job::start(&[]);
    let (group, clscope, program) = (-job.pid(), job.pid(), job.program);
    // The program handles this one, so nothing may stop.
    kill(group, SIGTSTP);
    job.gets(&[SIGTSTP]);
    let ways = [
        (group, SIGTTIN, group),
        (clscope, SIGTTIN, clscope),
        (group, SIGSTOP, clscope),
        (program, SIGSTOP, program),
        (group, SIGTTIN, program),
    ];
    for (stopped, signal, continued) in ways {
        kill(stopped, signal);
        assert_eq!(job.next_change(), Some(signal));
        kill(continued, SIGCONT);
        assert_eq!(job.next_change(), None);
        job.gets(&[SIGCONT]);
    }
}

#[test]
fn ctrl_c_at_a_terminal_arrives_once() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"see() { until grep -qs "$1" screen; do sleep 0.05; done; }
        { see '^[0-9]*.$'; printf '\003'; see '2 0'; kill -s RTMAX "$(cat pid)"; see '64 0'
          kill -s KILL "$(grep -m1 '^[0-9]*.$' screen | tr -d '\r')"; } |
        env --default-signal script -qfc 'echo $$ > pid; exec "$CLSCOPE" run "$PROGRAM"' screen"#;
    let mut shell = pocl().command("sh");
    shell.args(["-c", script]).env("CLSCOPE", CLSCOPE).env("PROGRAM", program("signalled"));
    let screen = run(shell.current_dir(&folder)).stdout;
    assert_eq!(screen.matches("2 0\r\n").count(), 1, "{screen}");
}

#[test]
fn a_signal_for_the_program_s_parent_reaches_clscope_s() {
    let script = r#"trap 'echo told' USR1; "$0" run sh -c 'kill -USR1 $PPID'"#;
    let outcome = run(pocl().command("sh").args(["-c", script, CLSCOPE]));
    assert_eq!(outcome.exits(0).stdout, "told\n");
}

#[test]
fn the_program_inherits_what_clscope_was_given() {
    let signals = "grep -E '^Sig(Blk|Ign)' /proc/self/status";
    let descriptors =
        "sh -c 'for n in 0 1 2 3 4 5 6 7; do test -L /proc/$$/fd/$n && echo $n >&7; done; :'";
    let cases = [
        format!("env --default-signal RUN {signals}"),
        format!("env --ignore-signal=PIPE,HUP,INT,CHLD,TSTP,RTMIN RUN {signals}"),
        format!("env --block-signal=PIPE,TERM,CHLD,RTMAX RUN {signals}"),
        format!("RUN {descriptors} 7>&1 <&-"),
        format!("RUN {descriptors} 7>&1 >&- 2>&-"),
        "ulimit -Sn 77; ulimit -Ss 4000; ulimit -Sc 0; RUN cat /proc/self/limits".to_owned(),
        "umask 027; RUN sh -c umask".to_owned(),
    ];
    let printed =
        |script: String| run(pocl().command("sh").args(["-c", &script, CLSCOPE])).exits(0);
    for case in cases {
        let [alone, watched] = ["", r#""$0" run --"#].map(|run| printed(case.replace("RUN", run)));
        assert!(!alone.stdout.is_empty(), "{case}");
        assert_eq!(watched.stdout, alone.stdout, "{case}");
    }
}
