//! What `doctor`, `verify` and `run` have found. All of it reads without scripts.

use std::collections::BTreeMap;
use std::fs;

use clscope_testkit::{Driver, Stack, folder_with, run};

use super::{Browser, page, run_page};
use crate::run::{program, source, supervise};
use crate::{CLSCOPE, clscope};

fn without_scripts(html: &str) -> Browser {
    let mut browser = Browser::start();
    browser.forbid_scripts();
    browser.open(html);
    browser
}

#[test]
fn the_doctor_shows_a_missing_library_with_its_fix() {
    let stack = Stack::of(Driver::Oclgrind).with_library("/no/such/libgpu.so");
    let mut browser = without_scripts(&page(&stack, &["doctor"]));
    browser.shows(".verdict", "OpenCL works in part");
    browser.shows(".finding.warning h3", "library-missing");
    browser.shows(".finding.warning pre", "01.icd.disabled");
    browser.shows("tr", "01.icd not found");
}

/// The colour of each square in a picture, by its place.
fn squares(browser: &mut Browser, number: usize) -> BTreeMap<String, String> {
    let code = format!(
        "Object.fromEntries([...document.querySelectorAll('.pictures svg')[{number}].children]
            .flatMap((path) => path.getAttribute('d').match(/M[^M]+/g)
                .map((place) => [place, path.getAttribute('stroke')])))"
    );
    serde_json::from_value(browser.eval(&code)).unwrap()
}

#[test]
fn rusticls_wrong_repeats_are_drawn_where_they_are() {
    let mut browser = without_scripts(&page(&Stack::of(Driver::Rusticl), &["verify"]));
    browser.shows(".finding", "get_image_width(read_only image1d_buffer_t) 8 17");
    let [expected, actual, difference] = [0, 1, 2].map(|number| squares(&mut browser, number));
    let unlike: Vec<_> = expected.keys().filter(|at| expected[*at] != actual[*at]).collect();
    let marked: Vec<_> =
        difference.keys().filter(|at| difference[*at].starts_with("#ff")).collect();
    assert_eq!(unlike, marked);
    let count = format!("{} of {} values are wrong", marked.len(), expected.len());
    browser.shows(".finding:has(.pictures)", &count);
}

#[test]
fn a_run_has_source_lines_ranked_kernels_and_memory() {
    let mut browser = without_scripts(&run_page(&[], &[program("workload")]));
    browser.shows(".finding.error", "clEnqueueReadBuffer failed with CL_INVALID_VALUE");
    let text = fs::read_to_string(source("workload")).unwrap();
    let mut lines = text.lines().zip(1..);
    let (line, number) = lines.find(|(line, _)| line.contains("CL_INVALID_VALUE")).unwrap();
    assert_eq!(browser.text(&format!(".here[data-line='{number}']")), line.trim());
    assert_eq!(browser.texts(".finding.error .source > span").len(), 7);

    let bars = "[...document.querySelector('table:has([data-kernel])').querySelectorAll('rect')]
        .map((bar) => bar.getBBox().width)";
    let widths: Vec<f64> = serde_json::from_value(browser.eval(bars)).unwrap();
    assert!(
        widths.len() == 3 && widths[0] > 0.0 && widths.is_sorted_by(|a, b| a >= b),
        "{widths:?}"
    );
    browser.shows(".figures tr", "light 200 ");
    browser.shows("figure:has(.memory)", "peak 1.516 MiB at ");
    browser.shows("#timeline figcaption", "(the \"worker\")");
    assert_eq!(browser.texts("canvas, #keys"), [""; 0]);
}

#[test]
fn runs_sweeps_and_verifications_name_the_device_the_driver_and_its_version() {
    let stack = Stack::of(Driver::Pocl);
    let facts =
        ["name", "platform-name", "driver-version"].map(|name| clscope(&stack, &["get", name]));
    let (_, report) = supervise(&stack, &[], &[program("swept")]);
    let folder = folder_with(&[("run.json", &report.to_string())]);
    let [saved, shown] = ["run.json", "run.html"].map(|name| folder.path().join(name));
    run(stack.command(CLSCOPE).args(["run", "--from"]).arg(saved).arg("--report").arg(&shown))
        .exits(0);

    let mut browser = without_scripts(&fs::read_to_string(shown).unwrap());
    let mut assert_named = |next: &str| {
        facts.iter().for_each(|fact| browser.shows("main", fact.stdout.trim()));
        browser.open(next);
    };
    assert_named(&run_page(&["--no-check", "--set", "name=Other"], &[program("swept")]));
    assert_named(&run_page(
        &["--sweep=clGetPlatformIDs", "--sweep-timeout", "300"],
        &[program("swept")],
    ));
    assert_named(&page(&stack, &["verify", "--timeout", "300"]));
    assert_named("");
}

#[test]
fn a_run_that_is_killed_or_calls_nothing_has_a_page_too() {
    let workload = program("workload").display().to_string();
    let mut browser = without_scripts(&run_page(&[], &[&workload, "kill"]));
    browser.shows(".verdict", "The program was ended by SIGKILL.");
    browser.shows(".figures tr", "heavy 5 ");
    browser.open(&run_page(&[], &["false"]));
    browser.shows(".verdict", "No OpenCL call was seen. The program exited with status 1.");
    assert_eq!(browser.texts("h2"), ["Findings"]);
}

#[test]
fn injected_failures_and_a_sweep_show_with_their_source_lines() {
    let flags = ["--fail", "clFinish:-5", "--fail", "clCreateImage:-4"];
    let mut browser = without_scripts(&run_page(&flags, &[program("swept")]));
    browser.shows("tbody", "clFinish:-5 1 clCreateImage:-4 0");
    browser.shows(".finding.warning .here", "clFinish(");

    let flags = ["--sweep=clCreateBuffer,clEnqueueMapBuffer", "--sweep-timeout", "300"];
    browser.open(&run_page(&flags, &[program("swept")]));
    browser.shows(".verdict", "2 failures: 1 handled and 1 crashed.");
    browser.shows("tr", "handled clCreateBuffer:-5:1@");
    assert_eq!(browser.texts(".finding").len(), 1);
    browser.shows(".finding.error .here", "clEnqueueMapBuffer(");
    browser.shows(".finding pre", "clscope run --fail clEnqueueMapBuffer:-5:1@");
}
