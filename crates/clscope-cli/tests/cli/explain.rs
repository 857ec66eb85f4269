//! `clscope explain`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use clscope_spec::explain::explanations;
use clscope_spec::{ErrorCode, registry};
use clscope_testkit::{Driver, Outcome, Stack, compile_program, run, test_on};
use serde_json::{Value as Json, json};

use crate::{CLSCOPE, clscope, document};

#[track_caller]
fn explain(arguments: &[&str]) -> Outcome {
    clscope(&Stack::empty(), &[&["explain"], arguments].concat())
}

#[track_caller]
fn explain_as_json(text: &str) -> Json {
    document("explain", &explain(&[text, "--json"]).exits(0))
}

fn explain_input(input: &[u8]) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    run(Command::new("sh").args(["-c", r#""$0" explain - < "$1""#, CLSCOPE]).arg(file.path()))
}

fn names(list: &Json) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn every_form_of_a_code_gives_the_same_answer() {
    let expected = explain(&["-54"]).exits(0).prints("CL_INVALID_WORK_GROUP_SIZE (-54)\n").stdout;
    let forms: [&[&str]; 10] = [
        &["error: \x1b[1;31m-54\x1b[0m"],
        &["--", "-54"],
        &["\u{2212}54"],
        &["-0x36"],
        &["0xffffffca"],
        &["4294967242"],
        &["invalid_work_group_size"],
        &["-54 at blur.c:30"],
        &["launch", "failed", "with", "-54"],
        &["--format", "text", "-54"],
    ];
    for form in forms {
        assert_eq!(explain(form).exits(0).stdout, expected, "{form:?}");
    }
    assert_eq!(explain_input(b"\xff\xfe ok\nerror -54\n").exits(0).stdout, expected);
}

#[test]
fn a_call_narrows_the_causes_whether_it_is_given_or_in_the_message() {
    let given = explain(&["-30", "--call", "clEnqueueReadBuffer"]).exits(0).prints("past the end");
    assert!(!given.stdout.contains("param_name"));
    assert_eq!(explain(&["ERROR: clEnqueueReadBuffer (-30)"]).stdout, given.stdout);
    assert_eq!(explain(&["clFinish: -30", "--call", "enqueue_read_buffer"]).stdout, given.stdout);
}

#[test]
fn a_call_that_cannot_return_the_code_is_pointed_out() {
    explain(&["-54", "--call", "clFinish"])
        .exits(0)
        .prints("not known to return this code")
        .prints("In: clEnqueueNDRangeKernel");
}

#[test]
fn a_long_list_is_cut_short_unless_all_is_asked_for() {
    let causes = explain_as_json("-30")["errors"][0]["causes"].as_array().unwrap().len();
    let short = explain(&["-30"]).prints(&format!("--all for {} rarer causes", causes - 8));
    assert_eq!(short.stdout.matches("Fix: ").count(), 8);
    assert_eq!(explain(&["-30", "--all"]).stdout.matches("Fix: ").count(), causes);
}

#[test]
fn text_fits_the_terminal() {
    let narrow = Stack::empty().env("COLUMNS", "72");
    for subject in ["-30", "-59", "-1001", "clEnqueueNDRangeKernel"] {
        let outcome = clscope(&narrow, &["explain", subject, "--all"]).exits(0);
        assert_eq!(outcome.stdout.lines().find(|line| line.len() > 72), None);
    }
}

#[test]
fn a_shared_number_is_shown_under_every_name() {
    let both = ["CL_INVALID_DX9_MEDIA_SURFACE_KHR", "CL_INVALID_DX9_RESOURCE_INTEL"];
    assert_eq!(names(&explain_as_json("-1011")["errors"]), both);
    let outcome = explain(&[both[1]]).prints(both[0]).prints(both[1]);
    assert_eq!(outcome.stdout.matches("CLBlast").count(), 1);
}

#[test]
fn a_librarys_own_code_is_known_by_its_name_or_beside_the_librarys() {
    for (text, name, code) in [
        ("blas::StatusCode -1011, CLBlast error", "CLBlastInsufficientMemoryA", -1011),
        ("CLBlast: BLAS error: -2044", "CLBlastNoDoublePrecision", -2044),
        ("clblast::StatusCode::kInvalidLeadDimB", "CLBlastInvalidLeadDimB", -1015),
        ("clblasSgemm() failed with -1011", "clblasInsufficientMemMatA", -1011),
        ("clblasNotInitialized", "clblasNotInitialized", -1023),
        ("clfftBakePlan returned 4103", "CLFFT_DEVICE_NO_DOUBLE", 4103),
        ("CLFFT_INVALID_PLAN", "CLFFT_INVALID_PLAN", 4102),
        // These are OpenCL's.
        ("CLBlast: OpenCL error: clFinish: -5", "CL_OUT_OF_RESOURCES", -5),
        ("clFFT of length 4096 failed with -11", "CL_BUILD_PROGRAM_FAILURE", -11),
        ("CLFFT_INVALID_CONTEXT", "CL_INVALID_CONTEXT", -34),
        ("decoder failed with -1011", "CL_INVALID_DX9_MEDIA_SURFACE_KHR", -1011),
    ] {
        let error = &explain_as_json(text)["errors"][0];
        assert_eq!((&error["name"], &error["code"]), (&json!(name), &json!(code)), "{text}");
    }
    let outcome = explain(&["CLBlast error -1011"]).exits(0).prints("does not fit in its buffer");
    assert!(!outcome.stdout.contains("DX9"));
    explain(&["-1017"]).exits(1).complains("CLBlast or clBLAS").complains("M, N and K");
    explain(&["clFFT of length 4096"]).exits(1);
}

#[test]
fn success_and_nvidias_code_are_explained() {
    explain(&["0"]).exits(0).prints("CL_SUCCESS (0)");
    explain(&["-9999"]).exits(0).prints("NVIDIA").prints("outside a buffer");
    assert_eq!(explain_as_json("-9999")["errors"][0]["name"], Json::Null);
}

#[test]
fn a_constant_is_named_with_its_set_and_provider() {
    explain(&["0x10B5"]).exits(0).prints("CL_RGBA (0x10B5)").prints("cl_channel_order");
    assert_eq!(names(&explain_as_json("4277")["constants"]), ["CL_RGBA"]);
    let expected = json!([{
        "name": "CL_DEVICE_MAX_WORK_GROUP_SIZE",
        "value": 0x1004,
        "set": "cl_device_info",
        "providers": ["OpenCL 1.0"],
        "property": {"label": "Largest work-group", "function": "clGetDeviceInfo"},
    }]);
    for form in ["CL_DEVICE_MAX_WORK_GROUP_SIZE", "max-work-group-size", "0x1004"] {
        assert_eq!(explain_as_json(form)["constants"], expected);
    }
    explain(&["0x4000"]).prints("cl_nv_device_attribute_query").prints("clscope get ");
}

#[test]
fn a_constant_comes_with_its_other_names() {
    let found = explain_as_json("CL_DEVICE_QUEUE_PROPERTIES");
    let both = ["CL_DEVICE_QUEUE_PROPERTIES", "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES"];
    assert_eq!(names(&found["constants"]), both);
    assert_eq!(names(&explain_as_json("mem_read_only")["constants"]), ["CL_MEM_READ_ONLY"]);
}

#[test]
fn a_function_gets_the_list_of_its_errors() {
    let found = explain_as_json("clCreateKernel");
    assert!(names(&found["errors"]).contains(&"CL_INVALID_KERNEL_NAME"));
    assert!(!names(&found["errors"]).contains(&"CL_INVALID_KERNEL"));
    explain(&["clSVMAlloc"]).exits(0).prints("not known to return any");
}

#[test]
fn what_is_unknown_exits_with_1_and_says_what_is_near() {
    let cases = [
        ("CL_INVALID_VALEU", "did you mean CL_INVALID_VALUE"),
        ("CL_DEVICE_MAX_SAMPLER", "did you mean CL_DEVICE_MAX_SAMPLERS"),
        ("54", "-54 (CL_INVALID_WORK_GROUP_SIZE) is probably meant"),
        ("clFinish returned 36", "-36 (CL_INVALID_COMMAND_QUEUE) is probably meant"),
        ("-1234", "no error code -1234"),
        ("-2048", "CLBlast"),
        ("0x7777", "`0x7777` is not"),
        ("what(): clBuildProgram", "`clscope explain clBuildProgram`"),
        ("", "no OpenCL error code"),
        ("\x1b[2J", r"`\x1b[2J` is not"),
    ];
    for (text, complaint) in cases {
        assert_eq!(explain(&[text]).exits(1).complains(complaint).stdout, "");
    }
    let whole = document("explain", &explain(&["-1234", "--json"]).exits(1));
    assert_eq!(whole["errors"], json!([]));
}

#[test]
fn wrong_usage_exits_with_2() {
    explain(&[]).exits(2).complains("<CODE>");
    explain(&["--jsno"]).exits(2).complains("no such option");
    explain(&["-5", "--call", "clFinsh"]).exits(2).complains("did you mean clFinish?");
    explain_input(&vec![b'x'; 2 << 20]).exits(2).complains("more than 1 MiB");
}

#[test]
fn markdown_goes_to_a_file_with_its_code_marked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("error.md");
    let path = file.to_str().unwrap();
    assert_eq!(explain(&["-53", "-o", path]).exits(0).stdout, "");
    // An unknown code leaves the file as it is.
    explain(&["-1234", "-o", path]).exits(1);
    let markdown = fs::read_to_string(&file).unwrap();
    assert!(markdown.starts_with("## CL_INVALID_WORK_DIMENSION (-53)\n"), "{markdown}");
    assert!(markdown.contains("\n1. `work_dim` is 0"), "{markdown}");
    assert!(markdown.contains("\n   - **Fix:** Pass 1, 2 or 3"), "{markdown}");
}

#[test]
fn it_loads_neither_loader_nor_driver() {
    // The dynamic linker logs each library that the process, or a child of it, loads.
    let libraries = |arguments: &[&str]| {
        let folder = tempfile::tempdir().unwrap();
        let stack = Stack::of(Driver::Pocl).env("LD_DEBUG", "files");
        clscope(&stack.env("LD_DEBUG_OUTPUT", folder.path().join("log")), arguments).exits(0);
        let logs = fs::read_dir(&folder).unwrap().map(|log| log.unwrap().path());
        logs.map(|log| fs::read_to_string(log).unwrap()).collect::<String>()
    };
    let (listing, explaining) = (libraries(&["list"]), libraries(&["explain", "-1001"]));
    for library in ["libOpenCL", "libpocl"] {
        assert!(listing.contains(library) && !explaining.contains(library), "{library}");
    }
}

#[test]
fn every_property_that_a_fix_says_to_get_exists() {
    let codes =
        registry::ERRORS.members.iter().filter_map(|error| ErrorCode::from_name(error.name));
    let causes = codes.flat_map(explanations).flat_map(|explanation| explanation.causes);
    let quoted = causes.flat_map(|cause| cause.fix.split('`').skip(1).step_by(2));
    let properties: BTreeSet<_> =
        quoted.filter_map(|code| code.strip_prefix("clscope get ")).collect();
    assert!(properties.contains("max-mem-alloc-size"));
    for property in properties {
        // An unknown name would exit with 2, before it is found that there is no device.
        clscope(&Stack::empty(), &["get", property]).exits(1);
    }
}

/// What `mistakes.c` does wrong, and words from the cause that describes it.
const MISTAKES: [(&str, &str); 15] = [
    ("empty buffer", "The size is 0"),
    ("host pointer without flag", "`host_ptr` is given"),
    ("conflicting flags", "The flags conflict"),
    ("read past the end", "past the end of a buffer"),
    ("overlapping copy", "moved within one allocation"),
    ("count without list", "the list is NULL and the count is not 0"),
    ("small query buffer", "too small for the answer"),
    ("compile error", "The source has an error"),
    ("failed build ignored", "its status was ignored"),
    ("misspelt kernel", "The name is misspelt"),
    ("index past the end", "more arguments than the kernel declares"),
    ("wide scalar", "another width"),
    ("argument not set", "never set"),
    ("uneven groups", "not a multiple of the local size"),
    ("required size", "`reqd_work_group_size`"),
];

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn mistakes_on_real_drivers_are_among_the_first_three_causes(driver: Driver) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/explain/mistakes.c");
    let program = compile_program(&source, &[]);
    let printed = run(&mut Stack::of(driver).command(&program)).exits(0).stdout;
    let lines: BTreeMap<_, _> = printed.lines().filter_map(|line| line.split_once('\t')).collect();
    for (mistake, words) in MISTAKES {
        let found = explain_as_json(lines[mistake]);
        let mut causes = found["errors"][0]["causes"].as_array().unwrap().iter().take(3);
        let is_listed = causes.any(|cause| cause["problem"].as_str().unwrap().contains(words));
        assert!(is_listed && found["notes"] == json!([]), "{driver:?}: {}", lines[mistake]);
    }
}

#[test]
fn the_output_of_real_programs_is_understood() {
    let no_driver = Stack::empty();
    let mut ffmpeg = no_driver.command("ffmpeg");
    ffmpeg.args(["-nostdin", "-init_hw_device", "opencl", "-f", "lavfi", "-i", "nullsrc"]);
    let mut python = no_driver.command("/usr/bin/python3");
    python.args(["-c", "import pyopencl; pyopencl.get_platforms()"]);
    for (program, title) in [(ffmpeg, "\n"), (python, " from clGetPlatformIDs\n")].iter_mut() {
        let complaint = run(program).stderr;
        let title = format!("CL_PLATFORM_NOT_FOUND_KHR (-1001){title}");
        explain_input(complaint.as_bytes()).exits(0).prints(&title);
    }
}

#[test]
fn a_finding_is_explained_with_a_faulty_and_a_mended_example() {
    let text = explain(&["data-race"]).exits(0).stdout;
    assert!(text.starts_with("data-race: an error of clscope run --sanitize\n"), "{text}");
    let (faulty, mended) = text.split_once("Mended").unwrap();
    assert!(!faulty.contains("barrier(CLK_") && mended.contains("barrier(CLK_"), "{text}");
    assert_eq!(explain(&["k.cl:2:5: error: a race on v[i] [data-race]"]).stdout, text);
    explain(&["data-race", "--format", "markdown"]).prints("\nkernel void reverse(");
    explain(&["data-race", "--format", "html"]).prints("kernel void reverse(");
    let example = &explain_as_json("data-race")["findings"][0]["example"];
    assert_eq!(example["flags"], json!(["--sanitize"]));
    explain(&["data-races"]).exits(1).complains("did you mean data-race");
}

#[test]
fn an_id_with_several_meanings_gets_them_all() {
    let findings = &explain_as_json("no-images")["findings"];
    assert_eq!([&findings[0]["command"], &findings[1]["command"]], ["run", "verify"]);
    explain(&["device-type"]).exits(0).prints("device-type: an error").prints("CL_DEVICE_TYPE (0x");
    explain(&["icd-empty"]).exits(0).prints("a finding of clscope doctor");
}
