//! Each check can fail: faults that a layer puts into a sound driver are found.

use clscope_testkit::{Driver, Stack, compile_library, root, test_with};
use serde_json::json;

use super::Report;
use crate::clscope;

/// Intel's driver, under `saboteur.c` with these settings.
fn sabotaged(settings: &[(&str, &str)]) -> Stack {
    let layer =
        compile_library(&root().join("crates/clscope-cli/tests/cli/verify/saboteur.c"), &[]);
    let stack = Stack::of(Driver::Intel).env("OPENCL_LAYERS", layer);
    settings.iter().fold(stack, |stack, (name, value)| stack.env(format!("SABOTAGE_{name}"), value))
}

#[test_with(conda_forge)]
fn wrong_built_in_functions_are_found_and_named() {
    let prelude = "
        #define get_work_dim() 2
        #define mul_hi(a, b) ((a) * (b))
        #define sqrt(x) (sqrt(x) * 1.000001f)
        #define barrier(flags)
        #define atomic_xor atomic_or
        #define get_image_depth get_image_height
        #define read_imageui(...) read_imageui(__VA_ARGS__).zyxw
        #define write_imagef(image, at, color) write_imagef(image, at, color + 0.002f)
    ";
    let report = Report::of(&sabotaged(&[("PRELUDE", prelude)]), &[]);
    for (words, id) in [
        ("check of build", "wrong-launch"),
        ("from mul_hi(a, b).", "wrong-arithmetic"),
        ("with float and double", "wrong-arithmetic"),
        ("local memory", "wrong-local-memory"),
        ("atomics", "wrong-atomics"),
        ("from get_image_depth.", "wrong-image-query"),
        ("read_imageui", "wrong-image-read"),
        ("write_imagef", "wrong-image-write"),
    ] {
        assert_eq!(report.finding(words)["id"], id);
    }
    assert_eq!(report.finding("atomics")["cure"], json!(null));
    assert!(report.count("skipped") > 0, "sampling rests on plain reads");
}

#[test_with(conda_forge)]
fn a_wrong_sampler_is_found_with_a_picture() {
    const REPEAT_TO_MIRRORED: &str = "0x1133 0x1134";
    const LINEAR_TO_NEAREST: &str = "0x1141 0x1140";

    for (change, word) in [(REPEAT_TO_MIRRORED, "repeat"), (LINEAR_TO_NEAREST, "linear")] {
        let report = Report::of(&sabotaged(&[("SAMPLER", change)]), &[]);
        for check in report.findings().iter().flat_map(|it| it["checks"].as_array().unwrap()) {
            assert!(check["case"].as_str().unwrap().split(' ').any(|it| it == word), "{check}");
        }
        let values = &report.finding(word)["values"];
        let list = |name| values["picture"][name].as_array().unwrap();
        assert_eq!(values["compared"], list("expected").len());
        assert_eq!(values["compared"], list("actual").len());
        assert_eq!(values["wrong"], list("wrong").len());
        let first = list("wrong")[0].as_u64().unwrap() as usize;
        assert_ne!(list("expected")[first], list("actual")[first]);
    }
}

#[test_with(conda_forge)]
fn a_call_that_goes_wrong_in_any_way_costs_one_check() {
    for (fault, id, words) in [
        ("ignore", "wrong-transfer", "values are wrong"),
        ("fail", "call-failed", "clEnqueueCopyBuffer failed with CL_OUT_OF_RESOURCES"),
        ("crash", "crash", "SIGSEGV"),
        ("hang", "hang", "no answer for 4 s"),
    ] {
        let stack = sabotaged(&[("CALL", "clEnqueueCopyBuffer"), ("FAULT", fault)]);
        let report = Report::of(&stack, &["--timeout", "4"]);
        assert_eq!(report.ids(), [id]);
        assert_eq!(report.finding(words)["checks"][0]["case"], "copy");
        assert_eq!((report.count("failed"), report.count("skipped")), (1, 0));
    }
}

#[test_with(conda_forge)]
fn a_crash_names_its_call_and_shows_the_drivers_words_as_text() {
    let stack = sabotaged(&[("CALL", "clEnqueueCopyImage"), ("FAULT", "crash")]);
    let outcome = clscope(&stack.env("COLUMNS", "500"), &["verify"]).exits(1);
    let outcome = outcome.prints("SIGSEGV in clEnqueueCopyImage").prints("[31mwords");
    assert!(!outcome.stdout.contains('\x1b'), "{outcome:?}");
}

#[test_with(conda_forge)]
fn a_kernel_that_the_compiler_refuses_or_dies_of_costs_only_its_check() {
    for (setting, id) in [
        (("PRELUDE", "#define rotate no_such_function\n"), "call-failed"),
        (("SOURCE", "rotate"), "crash"),
    ] {
        let report = Report::of(&sabotaged(&[setting]), &[]);
        assert_eq!(report.ids(), [id]);
        let finding = report.finding("arithmetic (integers)");
        assert!(id == "crash" || finding["output"].as_str().unwrap().contains("no_such_function"));
        assert_eq!((report.count("failed"), report.count("skipped")), (1, 0));
    }
}

#[test_with(conda_forge)]
fn a_device_that_always_hangs_is_given_up_on() {
    const COMPILER_AVAILABLE: &str = "0x1028";

    let settings = [("CALL", "clCreateBuffer"), ("FAULT", "hang"), ("DENY", COMPILER_AVAILABLE)];
    let report = Report::of(&sabotaged(&settings), &["--timeout", "4"]);
    assert_eq!(report.ids(), ["hang", "device-stuck", "no-compiler"]);
    assert_eq!((report.count("failed"), report.count("passed")), (3, 0));
}

#[test_with(conda_forge)]
fn a_device_without_images_passes_with_a_note_and_gets_them_from_auto() {
    const IMAGE_SUPPORT: &str = "0x1016";

    let stack = sabotaged(&[("DENY", IMAGE_SUPPORT)]);
    let report = Report::of(&stack, &[]);
    report.assert_passes_at_least(11);
    assert_eq!(report.0["devices"][0]["topics"]["sampling"], json!(null));
    assert_eq!(report.finding("no images")["fix"], "clscope verify -d 0:0 --images software");
    Report::of(&stack, &["--images", "auto"]).assert_passes_at_least(130);
}
