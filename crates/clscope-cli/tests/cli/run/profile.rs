//! `--profile`.

use clscope_testkit::{Driver, Stack, run, test_on};
use serde_json::Value as Json;

use super::{finding, findings, pocl, program, supervise};

fn number(value: &Json) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no count"))
}

#[test_on(Pocl, Pocl7, Intel)]
fn kernels_transfers_builds_and_memory_are_measured_on_queues_that_do_not_profile(driver: Driver) {
    let (outcome, report) = supervise(&Stack::of(driver), &["--profile"], &[program("workload")]);
    let (kernels, profile) = (&report["kernels"], &report["profile"]);
    let own_time: u64 = outcome.exits(0).stdout.trim().parse().unwrap();
    assert_eq!(kernels["measured"]["device_ns"], own_time, "{driver:?}");
    for (name, launches) in [("heavy", 5), ("light", 200)] {
        let kernel = &kernels[name];
        assert_eq!([&kernel["launches"], &kernel["timed_launches"]], [launches; 2]);
        let [least, most] = ["shortest_ns", "longest_ns"].map(|key| number(&kernel[key]));
        assert!((least * launches..=most * launches).contains(&number(&kernel["device_ns"])));
    }
    assert!(number(&kernels["heavy"]["shortest_ns"]) > number(&kernels["light"]["shortest_ns"]));
    let routes = [
        ("host_to_device", 2, (1 << 20) + 64 * 64 * 4),
        ("device_to_host", 1, 1000),
        ("device_to_device", 1, 4096),
        ("fill", 1, 256),
        ("at_creation", 1, 1 << 19),
    ];
    for (route, count, bytes) in routes {
        let transfers = &profile["transfers"][route];
        assert_eq!([&transfers["count"], &transfers["bytes"]], [count, bytes], "{route}");
    }
    let [bytes, ns, rate] = ["bytes", "device_ns", "bytes_per_second"]
        .map(|key| number(&profile["transfers"]["host_to_device"][key]));
    let sites = profile["transfers"]["host_to_device"]["sites"].as_array().unwrap();
    let mut sizes = Vec::from_iter(sites.iter().map(|site| number(&site["largest_bytes"])));
    sizes.sort_unstable();
    assert_eq!(sizes, [64 * 64 * 4, 1 << 20]);
    assert!(sites.iter().all(|site| site["location"]["function"] == "transfer"));
    assert_eq!(sites.iter().map(|site| number(&site["device_ns"])).sum::<u64>(), ns);
    assert!(rate.abs_diff(bytes * 1_000_000_000 / ns) <= 1);
    assert_eq!(profile["peak_memory_bytes"], (1 << 20) + (1 << 19) + 64 * 64 * 4);
    assert_eq!(profile["untimed_commands"], 0);
    let (build, call) = (&profile["builds"][0], &report["calls"]["clBuildProgram"]);
    assert_eq!(build["location"]["function"], "build");
    assert!(number(&build["host_ns"]).abs_diff(number(&call["host_ns"])) <= 1);
}

#[test_on(Pocl, Intel)]
fn a_device_is_busy_for_its_commands_and_its_gaps_lie_where_the_host_has_slept(driver: Driver) {
    let command = [program("slow").into_os_string(), "sparse_work".into()];
    let (outcome, report) = supervise(&Stack::of(driver), &["--no-check", "--profile"], &command);
    let (profile, device) = (&report["profile"], &report["profile"]["devices"][0]);
    assert_eq!(device["busy_ns"], report["kernels"]["ramp"]["device_ns"]);
    assert_eq!(device["commands"], 500);
    let gaps = device["gaps"].as_array().unwrap();
    let asleep =
        gaps.iter().find(|gaps| gaps["cause"] == "host_code" && number(&gaps["count"]) > 400);
    let asleep = asleep.unwrap_or_else(|| panic!("{gaps:#?}"));
    assert_eq!(asleep["after"]["function"], "sparse_work");
    let [idle, busy, span] =
        [&asleep["idle_ns"], &device["busy_ns"], &device["span_ns"]].map(number);
    assert!(idle > 400_000_000 && idle + busy <= span && span <= number(&profile["run_ns"]));
    assert!(outcome.stderr.trim_start().starts_with("Device  "), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("\nhost code from slow.c:"), "{}", outcome.stderr);
}

#[test]
fn a_sample_has_every_shape_and_its_totals_are_marked_as_estimates() {
    let command = [program("slow").into_os_string(), "two_local_sizes".into()];
    let (outcome, report) = supervise(&pocl(), &["--profile", "--sample", "8"], &command);
    let (kernel, profile) = (&report["kernels"]["ramp"], &report["profile"]);
    assert_eq!([&kernel["launches"], &kernel["timed_launches"]], [160, 20]);
    assert_eq!([&profile["sample"], &profile["untimed_commands"]], [8, 0]);
    assert_eq!([&kernel["estimated"], &profile["devices"][0]["estimated"]], [true; 2]);
    assert_eq!(profile["devices"][0].get("gaps"), None);
    let shapes = kernel["shapes"].as_array().unwrap();
    assert_eq!(shapes.len(), 2);
    for shape in shapes {
        let [least, most] = ["shortest_ns", "longest_ns"].map(|key| number(&shape[key]));
        assert_eq!(shape["launches"], 80);
        assert!((least * 80..=most * 80).contains(&number(&shape["device_ns"])), "{shape}");
    }
    let row = outcome
        .stderr
        .lines()
        .find(|line| line.starts_with("  global size 1048576, local size 1 "));
    assert!(row.is_some_and(|row| row.contains(" 80  ") && row.contains('~')), "{outcome:?}");
    assert!(outcome.stderr.contains("one launch in 8 of each kernel"), "{outcome:?}");
}

#[test_on(Pocl7)]
fn a_command_buffer_is_timed_and_runs_only_on_the_queues_that_it_would_alone(driver: Driver) {
    let (stack, program) = (Stack::of(driver), program("every_command"));
    let bare = run(stack.command(&program).arg("other_queues")).exits(0).stdout;
    // The queues for recording and running profile neither, the one, the other, and both.
    assert_eq!(bare, "0 -1140 -1140 0 ");
    let command = [program.as_os_str(), "other_queues".as_ref()];
    let (outcome, report) = supervise(&stack, &["--no-check", "--profile"], &command);
    assert_eq!(outcome.exits(0).stdout, bare);
    assert_eq!(report["profile"]["untimed_commands"], 0);
}

#[test]
fn the_tables_are_printed_only_when_asked_for() {
    let (outcome, _) = supervise(&pocl(), &["--no-check", "--profile"], &[program("workload")]);
    let words = |start: &str| -> Vec<_> {
        let line = outcome.stderr.lines().find(|line| line.starts_with(start));
        line.unwrap_or_else(|| panic!("no {start} in {outcome:?}")).split_whitespace().collect()
    };
    assert_eq!(words("clEnqueueNDRangeKernel")[1], "206");
    assert_eq!(words("light")[1], "200");
    assert_eq!(words("device to host")[3..6], ["1", "1000", "B"]);
    assert_eq!(words("Peak device memory:")[3..], ["1.516", "MiB"]);

    let (outcome, report) = supervise(&pocl(), &["--no-check"], &[program("workload")]);
    assert_eq!(outcome.stderr, "");
    assert_eq!(report["kernels"]["heavy"], serde_json::json!({"launches": 5}));
    assert_eq!(report.get("profile"), None);
}

#[test]
fn times_survive_a_kill_and_are_collected_at_exit() {
    let workload = program("workload").display().to_string();
    for (ending, launches) in [("kill", 5), ("callback", 6)] {
        let (_, report) = supervise(&pocl(), &["--profile"], &[&workload, ending]);
        assert_eq!(report["kernels"]["heavy"]["timed_launches"], launches, "{ending}");
    }
}

#[test]
fn a_driver_that_gives_no_times_gets_a_note_and_no_zeros() {
    let (outcome, report) =
        supervise(&Stack::of(Driver::Rusticl), &["--profile"], &[program("workload")]);
    // rusticl 22 gives every command the same times, which are 0 or 1 ns apart.
    let gives_times = !["0", "1"].contains(&outcome.exits(0).stdout.trim());
    assert_eq!(report["kernels"]["heavy"].get("device_ns").is_some(), gives_times);
    if gives_times {
        assert!(findings(&report).iter().all(|finding| finding["id"] != "untimed-commands"));
    } else {
        let message = finding(&report, "untimed-commands")["message"].as_str().unwrap();
        assert!(message.starts_with("211 of 211 "), "{message}");
    }
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_program_cannot_tell_that_it_is_timed(driver: Driver) {
    let stack = Stack::of(driver);
    let bare = run(&mut stack.command(program("unchanged"))).exits(0);
    let (outcome, _) = supervise(&stack, &["--no-check", "--profile"], &[program("unchanged")]);
    // rusticl's counts include what its threads hold, for as long as they wait for a processor.
    let is_steady = |line: &&str| driver != Driver::Rusticl || !line.contains("REFERENCE_COUNT");
    let steady = |text: &str| text.lines().filter(is_steady).collect::<Vec<_>>().join("\n");
    assert_eq!(steady(&outcome.exits(0).stdout), steady(&bare.stdout), "{driver:?}");
}
