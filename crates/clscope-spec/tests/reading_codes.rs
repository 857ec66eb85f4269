//! Reading status codes as people type them and as programs print them.

use clscope_spec::explain::{Message, meaning, read_function};
use clscope_spec::{ErrorCode, registry};
use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::test_runner::RngSeed;
use proptest::{prop_assert, prop_assert_eq, proptest, sample};

fn parse(text: &str) -> Result<i32, String> {
    text.parse().map(ErrorCode::raw).map_err(|error| error.to_string())
}

fn read(text: &str) -> (Option<i32>, Option<&'static str>) {
    let message = Message::read(text);
    (message.code.map(ErrorCode::raw), message.call.map(|call| call.name))
}

#[test]
fn a_code_has_many_spellings() {
    let spellings = [
        "-54",
        " -54\n",
        "\u{2212}54",
        "\u{2013}54",
        "\u{2011} 54",
        "-0x36",
        "0xffffffca",
        "0XFFFFFFCA",
        "0xffffffffffffffca",
        "4294967242",
        "18446744073709551562",
        "CL_INVALID_WORK_GROUP_SIZE",
        "invalid_work_group_size",
        "invalid-work-group-size",
        "InvalidWorkGroupSize",
        "invalid work group size",
    ];
    for text in spellings {
        assert_eq!(parse(text), Ok(-54), "{text}");
    }
}

#[test]
fn every_name_gives_its_number() {
    for error in registry::ERRORS.members {
        let raw = i32::try_from(error.value).unwrap();
        let words = error.name["CL_".len()..].to_lowercase();
        assert_eq!(parse(error.name), Ok(raw));
        assert_eq!(parse(&words), Ok(raw));
        assert_eq!(read(&format!("a.c:12: {} in blur", error.name)).0, Some(raw));
    }
}

#[test]
fn the_vendors_tag_is_optional_and_the_core_comes_first() {
    assert_eq!(parse("platform_not_found"), Ok(-1001));
    assert_eq!(parse("device_partition_failed"), Ok(-18));
    assert_eq!(read("error: DEVICE_PARTITION_FAILED").0, Some(-18));
}

#[test]
fn zero_and_unnamed_numbers_are_codes() {
    assert_eq!(parse("0"), Ok(0));
    assert_eq!(parse("-1234"), Ok(-1234));
    assert_eq!(parse("-2147483648"), Ok(i32::MIN));
}

#[test]
fn other_text_is_refused() {
    let huge = "9".repeat(50);
    for text in ["", "-", "0x", "--54", "-+54", "-5.4", "-2147483649", "4294967296", &huge] {
        assert!(parse(text).is_err(), "{text}");
    }
}

#[test]
fn a_refusal_says_what_was_probably_meant() {
    let refusal = |text| parse(text).unwrap_err();
    assert_eq!(
        refusal("54"),
        "`54` is not an OpenCL error code; codes are negative, so -54 \
         (CL_INVALID_WORK_GROUP_SIZE) is probably meant"
    );
    assert!(refusal("+54").contains("so -54"));
    assert!(refusal("202").contains("low byte of a code, so -54 (CL_INVALID_WORK_GROUP_SIZE)"));
    assert!(refusal("9999").ends_with("so -9999 is probably meant"));
    assert_eq!(refusal("256"), "`256` is not an OpenCL error code");
    assert!(refusal("CL_INVALID_VALEU").contains("did you mean CL_INVALID_VALUE"));
    assert_eq!(refusal("\x1b[2J"), r"`\x1b[2J` is not an OpenCL error code");
}

#[test]
fn a_function_has_many_spellings() {
    for name in ["clEnqueueNDRangeKernel", "enqueueNDRangeKernel", "enqueue_nd_range_kernel"] {
        assert_eq!(read_function(name).unwrap().name, "clEnqueueNDRangeKernel");
    }
    assert_eq!(read_function("clone_kernel").unwrap().name, "clCloneKernel");
    assert!(read_function("").is_none());
}

/// Each line has the form in which the named program or binding reports an error.
#[test]
fn programs_messages_give_their_code_and_call() {
    const LAUNCH: Option<&str> = Some("clEnqueueNDRangeKernel");
    let messages = [
        // pyopencl, now and in older releases
        (
            "pyopencl._cl.LogicError: clGetPlatformIDs failed: PLATFORM_NOT_FOUND_KHR",
            -1001,
            Some("clGetPlatformIDs"),
        ),
        (
            "pyopencl._cl.LogicError: clSetKernelArg failed: INVALID_ARG_SIZE - when processing \
             arg#2 (1-based)",
            -51,
            Some("clSetKernelArg"),
        ),
        (
            "pyopencl.LogicError: clEnqueueNDRangeKernel failed: invalid work group size",
            -54,
            LAUNCH,
        ),
        (
            "pyopencl._cl.LogicError: clWaitForEvents failed: <unknown error -9999>",
            -9999,
            Some("clWaitForEvents"),
        ),
        // ffmpeg, whose second number is an `errno`
        (
            "[AVHWDeviceContext @ 0x55f0c3230700] Failed to get number of OpenCL platforms: \
             -1001.\nDevice creation failed: -19.",
            -1001,
            None,
        ),
        (
            "[Parsed_avgblur_opencl_2 @ 0x5612] Failed to set kernel argument 3: error -51.",
            -51,
            None,
        ),
        // OpenCV
        (
            "OpenCV(4.6.0) Error: Unknown error code -220 (OpenCL error CL_OUT_OF_RESOURCES (-5) \
             during call: clEnqueueMapBuffer(handle=000001B9D888D3C0, sz=12)",
            -5,
            Some("clEnqueueMapBuffer"),
        ),
        // darktable
        ("16.521265 [opencl_denoiseprofile] couldn't enqueue kernel! -52, devid 0", -52, None),
        // hashcat
        ("ERROR: clEnqueueNDRangeKernel() : -54 : CL_INVALID_WORK_GROUP_SIZE", -54, LAUNCH),
        // John the Ripper
        (
            "0: OpenCL CL_INVALID_EVENT (-58) error in opencl_common.c:1818 - clWaitForEvents",
            -58,
            Some("clWaitForEvents"),
        ),
        // CLBlast
        ("CLBlast: OpenCL error: clEnqueueNDRangeKernel: -54", -54, LAUNCH),
        // Halide
        ("Error: CL: clEnqueueNDRangeKernel failed (-5)", -5, LAUNCH),
        // ArrayFire
        (
            "OpenCL Error: Invalid Program Executable when calling clEnqueueNDRangeKernel",
            -45,
            LAUNCH,
        ),
        // Boost.Compute
        ("what():  Memory Object Allocation Failure", -4, None),
        // The C++ bindings
        (
            "[OpenCLDepthPacketProcessor::run] ERROR: clEnqueueReadBuffer (-57)",
            -57,
            Some("clEnqueueReadBuffer"),
        ),
        (
            "Error code: -5\nterminate called after throwing an instance of 'cl::Error'\n  \
             what():  clEnqueueNDRangeKernel",
            -5,
            LAUNCH,
        ),
        // The `ocl` and `opencl3` crates
        (
            "Error executing function: clEnqueueNDRangeKernel(\"add\")  \n\nStatus error code: \
             CL_INVALID_WORK_GROUP_SIZE (-54)",
            -54,
            LAUNCH,
        ),
        (
            "panicked at src/main.rs:30:5: called `Result::unwrap()` on an `Err` value: \
             ClError(-11)",
            -11,
            None,
        ),
    ];
    for (text, code, call) in messages {
        assert_eq!(read(text), (Some(code), call), "{text}");
    }
}

#[test]
fn other_numbers_do_not_mislead() {
    let messages = [
        "2024-01-30 10:11:12 -0500 gfx-906: launch gave -54",
        "blur.c:30: device -1, offset=-5, err=-54",
        "invalid_value.c:5: error \u{2212}54",
        "scale -1.5 on libfoo-1.so, rows 1-30: status 0xffffffca",
        "expected CL_SUCCESS, got -54",
        "mask 0xffffffff, cl_err=4294967242",
        "exit code -220 after failure -54",
        "(-54)",
    ];
    for text in messages {
        assert_eq!(read(text).0, Some(-54), "{text}");
    }
}

#[test]
fn text_without_a_code_gives_none() {
    let messages = [
        "gfx-906 on 2024-01-30T10:00:00-05:00",
        "cv2.error: OpenCV(4.6.0) resize.cpp:4052: error: (-5:Bad argument)",
        "CUDA_ERROR_INVALID_VALUE and GL_INVALID_OPERATION",
        "success: a page fault cancelled the job with 0 errors",
    ];
    for text in messages {
        assert_eq!(read(text).0, None, "{text}");
    }
}

#[test]
fn a_positive_number_in_the_place_of_a_code_is_noted() {
    assert_eq!(Message::read("main.c:12: clFinish returned 36").positive, Some(36));
    assert_eq!(Message::read("error 2: clFinish returned -36").positive, None);
}

#[test]
fn the_call_is_the_one_that_the_code_belongs_to() {
    let log = "clCreateBuffer: 0\nclEnqueueReadBuffer: -30\nclFinish: 0";
    assert_eq!(read(log).1, Some("clEnqueueReadBuffer"));
    assert_eq!(read("clBuildProgram: -11 clReleaseEvent").1, Some("clBuildProgram"));
    assert_eq!(read("clCreateKernel before clFinish: -46").1, Some("clCreateKernel"));
    assert_eq!(read("clCreateBuffer: ok\na\nb\nerror -30").1, None);
    assert_eq!(read("what():  clBuildProgram"), (None, Some("clBuildProgram")));
}

fn known_error() -> impl Strategy<Value = i32> {
    let is_known = |raw: &i32| meaning(ErrorCode::from_raw(*raw)).is_some();
    sample::select((-9999..0).filter(is_known).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(54),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_code_reads_back_however_c_prints_it(raw in i32::MIN..=0) {
        let wide = i64::from(raw);
        let unsigned = [raw.cast_unsigned().to_string(), wide.cast_unsigned().to_string()];
        let others = [raw.to_string(), format!("{raw:#x}"), format!("{wide:#X}")];
        for text in unsigned.iter().chain(&others) {
            prop_assert_eq!(parse(text), Ok(raw));
        }
    }

    #[test]
    fn a_code_is_found_among_dates_names_and_line_numbers(
        raw in known_error(),
        noise in r"(20[0-9]{2}-[0-9]{2}-[0-9]{2} |gfx-[0-9]{1,3} |k\.cl:[0-9]{1,2}: |-[0-9]\.[0-9] |x=-[0-9]{1,2} ){0,4}",
        cue in "error |failed: |err=|clFinish returned ",
    ) {
        prop_assert_eq!(read(&format!("{noise}{cue}{raw} {noise}")).0, Some(raw));
    }

    #[test]
    fn no_text_gives_a_positive_code(
        pieces in proptest::collection::vec("-|\u{2212}|0x|\x1b\\[|[0-9]{1,40}|error |[ :.\n]|\\PC", 0..12),
        any_text in any::<String>(),
    ) {
        for text in [pieces.concat(), any_text] {
            prop_assert!(parse(&text).unwrap_or(0) <= 0);
            prop_assert!(read(&text).0.unwrap_or(0) <= 0);
        }
    }
}
