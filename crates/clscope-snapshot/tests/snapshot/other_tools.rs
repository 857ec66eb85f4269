//! Other programs' output, next to a report or in its place.

use clscope_snapshot::import;

use crate::dialects::assert_facts;
use crate::{facts, read};

const AMD_EXCERPT: &str = "  Platform Name:                                 Example
Number of devices:                               1
  Device Type:                                   CL_DEVICE_TYPE_GPU
  Board name:                                    Example Card
  Max compute units:                             48
";

const EXCERPT: &str = "  Device Name                                     Example Card
  Device Type                                     GPU
  Max compute units                               48
";

const OTHER_OUTPUT: [&str; 6] = [
    "$ rocminfo\nAgent 1\n  Name:                    A Processor\n  Profile:                 FULL_PROFILE\n",
    "*******\nAgent 1\n*******\n  Name:                    A Processor\n",
    "Driver version: 6.3.6\n",
    "Driver Version                            : 535.54\n",
    "Extended renderer info:\n    Vendor: A (0x1002)\n    Version: 23.1.3\n",
    "me@box:~$ other\n  Driver Version                                  9\n",
];

#[test]
fn other_tools_lines_add_nothing_to_a_device() {
    for report in [AMD_EXCERPT, EXCERPT] {
        for other in OTHER_OUTPUT {
            assert_eq!(read(format!("{report}{other}")).snapshot, read(report).snapshot, "{other}");
        }
    }
}

#[test]
fn nor_do_they_where_the_columns_are_lost() {
    for other in &OTHER_OUTPUT[..2] {
        let pasted = format!("{AMD_EXCERPT}{other}");
        let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ") + "\n";
        let collapsed: String = pasted.lines().map(words).collect();
        assert_eq!(facts(&read(collapsed).snapshot), facts(&read(AMD_EXCERPT).snapshot));
    }
}

#[test]
fn a_device_goes_on_after_a_build_log() {
    let log = "1 warning generated.\nin file a.cl\n  unused variable\nend of log\n";
    let report = format!("{AMD_EXCERPT}{log}  Name:{:42}gfx90a\n", "");
    assert_facts(&report, &[("0:0 CL_DEVICE_NAME", "gfx90a")]);
}

#[test]
fn lists_of_names_in_c_with_their_values_are_read() {
    let list = "Platform 0\n  CL_PLATFORM_NAME = Empty\nPlatform 1\n  CL_PLATFORM_NAME = Example\n\
        CL_PLATFORM_VERSION = OpenCL 3.0\n Device 0\n  CL_DEVICE_TYPE = CL_DEVICE_TYPE_GPU\n\
        CL_DEVICE_NAME = \"Card: A\"\n CL_DEVICE_MAX_COMPUTE_UNITS = 8\n Device 1\n\
        CL_DEVICE_TYPE = CL_DEVICE_TYPE_CPU\n CL_DEVICE_NAME = B\n";
    for separator in [" = ", "=", ": ", " : ", ":\t\t"] {
        assert_facts(
            &list.replace(" = ", separator),
            &[
                ("0 CL_PLATFORM_NAME", "Empty"),
                ("1 CL_PLATFORM_NAME", "Example"),
                ("1:0 CL_DEVICE_NAME", "Card: A"),
                ("1:0 CL_DEVICE_MAX_COMPUTE_UNITS", "8"),
                ("1:1 CL_DEVICE_NAME", "B"),
                ("1:1 CL_DEVICE_TYPE", "CL_DEVICE_TYPE_CPU"),
            ],
        );
    }
}

#[test]
fn their_own_units_and_sets_on_several_lines_are_unknown() {
    let list = "CL_DEVICE_NAME: A\nCL_DEVICE_VENDOR: V\nCL_DEVICE_MAX_CLOCK_FREQUENCY: 1300 MHz\n\
        CL_DEVICE_GLOBAL_MEM_SIZE: 1023 MByte\nCL_DEVICE_LOCAL_MEM_SIZE: 48 (KB)\n\
        CL_DEVICE_QUEUE_PROPERTIES: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE\n\
        CL_DEVICE_QUEUE_PROPERTIES: CL_QUEUE_PROFILING_ENABLE\n\
        CL_DEVICE_EXTENSIONS: cl_khr_icd\n    cl_khr_fp64\n";
    let known = ["MAX_CLOCK_FREQUENCY", "NAME", "VENDOR"].map(|it| format!("0:0 CL_DEVICE_{it}"));
    assert_eq!(Vec::from_iter(facts(&read(list).snapshot).into_keys()), known);
}

#[test]
fn source_code_is_no_such_list() {
    let constants =
        "CL_DEVICE_NAME = 0x102B\nCL_DEVICE_VENDOR = 0x102C\nCL_DRIVER_VERSION = 4141\n";
    let assignments = "CL_DEVICE_NAME = a;\nCL_DEVICE_VENDOR = b;\nCL_DRIVER_VERSION = c;\n";
    for source in [constants, assignments] {
        assert!(import::read(source.as_bytes()).is_err(), "{source}");
    }
}
