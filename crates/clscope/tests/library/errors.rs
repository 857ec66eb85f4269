//! What an error holds and how it reads.

use clscope::{ErrorCode, ErrorKind, check, check_or_exit, info};
use clscope_testkit::{Mock, run};

use crate::on_mocks;

#[test]
fn a_raw_status_becomes_an_error_with_its_callers_line() {
    let (error, line) = (check("clFinish", -5).unwrap_err(), line!());
    assert_eq!((error.kind(), error.call()), (ErrorKind::Call, Some("clFinish")));
    let expected =
        format!("clFinish failed with CL_OUT_OF_RESOURCES (-5)\n  --> {}:{line}", file!());
    assert_eq!(Box::<dyn std::error::Error + Send + Sync>::from(error).to_string(), expected);
}

#[test]
fn a_code_without_a_name_keeps_its_number() {
    let error = check("clFinish", -9999).unwrap_err();
    assert_eq!((error.code(), error.name()), (Some(ErrorCode::from_raw(-9999)), None));
    assert_eq!(error.message(), "clFinish failed with error -9999");
}

#[test]
fn a_failed_query_names_the_property_and_the_callers_line() {
    on_mocks([Mock::new().fault("CL_DEVICE_MAX_COMPUTE_UNITS", "FAILS")], |device| {
        let (error, line) = (device.get(info::device::MaxComputeUnits).unwrap_err(), line!());
        assert_eq!(
            error.message(),
            "clGetDeviceInfo failed with CL_OUT_OF_RESOURCES (-5): asked for CL_DEVICE_MAX_COMPUTE_UNITS"
        );
        assert_eq!((error.location().file(), error.location().line()), (file!(), line));
    });
}

#[test]
fn check_or_exit_prints_the_error_and_fails() {
    const FAIL: &str = "CLSCOPE_TEST_FAIL";
    check_or_exit("clFlush", if std::env::var_os(FAIL).is_some() { -36 } else { 0 });

    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    run(command.arg("check_or_exit_prints").env(FAIL, "1"))
        .exits(1)
        .complains("error: clFlush failed with CL_INVALID_COMMAND_QUEUE (-36)\n  --> ");
}
