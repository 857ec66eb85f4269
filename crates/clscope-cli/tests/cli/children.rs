//! How many children there are, and that none outlives clscope.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use clscope_testkit::{Driver, Loader, Mock, Stack, run};

use crate::{CLSCOPE, clscope, document};

/// The living processes that run under this stack, known by its folder in their environment.
fn processes(stack: &Stack) -> BTreeSet<u32> {
    let mark = stack.vendors().to_str().unwrap();
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let is_marked = |id: &u32| {
        let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        String::from_utf8_lossy(&environment).contains(mark)
    };
    ids.filter(is_marked).collect()
}

/// A child that asks one driver has another `OCL_ICD_VENDORS`, so the mark needs its own variable.
pub(crate) fn marked(stack: Stack) -> Stack {
    let folder = stack.vendors().to_owned();
    stack.env("CLSCOPE_TEST_MARK", folder)
}

#[track_caller]
pub(crate) fn wait_for_processes(stack: &Stack, count: usize) {
    let start = Instant::now();
    while processes(stack).len() != count {
        assert!(start.elapsed().as_secs() < 20, "not {count}: {:?}", processes(stack));
        sleep(Duration::from_millis(10));
    }
}

fn hung(helper: &str) -> Mock {
    Mock::new().fault_at("PLATFORM_IDS", "HANGS").set("HELPER", helper)
}

#[test]
fn a_healthy_machine_costs_one_child_under_each_loader() {
    for loader in Loader::ALL {
        let stack = Stack::of(Driver::Clover).with(Driver::Pocl).under(loader);
        // Without -f, so what the drivers start is not counted.
        let calls = ["-qq", "-e", "trace=clone,clone3,fork,vfork", "-e", "signal=none", CLSCOPE];
        let trace = run(stack.command("strace").args(calls)).exits(0);
        assert_eq!(trace.stderr.lines().count(), 1, "{}", trace.stderr);
    }
}

#[test]
fn four_hung_drivers_are_waited_for_at_the_same_time() {
    let name = |index| hung("NO_HELPER").text("PLATFORM_NAME", format!("Hung {index}"));
    let stack = (0..4).fold(Stack::of_mock(&Mock::new()), |stack, n| stack.with_mock(&name(n)));
    let stack = marked(stack);
    let outcome = std::thread::scope(|scope| {
        let running = scope.spawn(|| clscope(&stack, &["list", "--json", "--timeout", "2"]));
        // clscope and four children: the second and last round of waiting.
        wait_for_processes(&stack, 5);
        running.join().unwrap()
    });
    let snapshot = document("snapshot", &outcome.exits(0));
    let failures = snapshot["failures"].as_array().unwrap();
    let details: Vec<_> = failures.iter().map(|failure| &failure["detail"]).collect();
    assert_eq!(details, ["no answer for 2 s in clIcdGetPlatformIDsKHR"; 4]);
    wait_for_processes(&stack, 0);
}

#[test]
fn nothing_outlives_a_clscope_that_is_interrupted_or_killed() {
    for signal in ["-INT", "-TERM", "-KILL"] {
        for helper in ["PLAIN", "DAEMON"] {
            let stack = marked(Stack::of_mock(&hung(helper)));
            let mut command = stack.command(CLSCOPE);
            // SAFETY: one system call. A shell's background jobs inherit an ignored SIGINT.
            unsafe {
                command.pre_exec(|| {
                    libc::signal(libc::SIGINT, libc::SIG_DFL);
                    Ok(())
                })
            };
            let mut running =
                command.args(["--timeout", "60"]).stderr(Stdio::null()).spawn().unwrap();
            wait_for_processes(&stack, 3);
            run(Command::new("sh").args(["-c", &format!("kill {signal} {}", running.id())]))
                .exits(0);
            assert_eq!(running.wait().unwrap().code(), None);
            wait_for_processes(&stack, 0);
        }
    }
}

#[test]
fn a_drivers_daemon_neither_hides_its_crash_nor_outlives_a_normal_end() {
    let daemon = Mock::new().set("HELPER", "DAEMON").fault("CL_DEVICE_VENDOR", "CRASHES");
    let stack = marked(Stack::of_mock(&daemon));
    clscope(&stack, &["list", "--timeout", "60"]).exits(0).prints("SIGSEGV");
    wait_for_processes(&stack, 0);
}

#[test]
fn a_terminal_gets_a_spinner_that_is_erased_and_a_pipe_gets_none() {
    let stack = Stack::of_mock(&hung("NO_HELPER")).env("TERM", "xterm").env("CLSCOPE", CLSCOPE);
    let line = "\"$CLSCOPE\" --timeout 1";
    let terminal = run(stack.command("script").args(["-qec", line, "/dev/null"])).exits(1).stdout;
    let (before, after) = terminal.rsplit_once("\r\x1b[K").unwrap();
    assert!(before.contains("waiting for OpenCL drivers"), "{terminal:?}");
    assert!(after.contains("Failures") && !after.contains("waiting"), "{terminal:?}");
    assert!(!clscope(&stack, &["--timeout", "0.3"]).exits(1).stderr.contains("waiting"));
}
