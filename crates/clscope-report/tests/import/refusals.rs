//! Files that are not reports.

use clscope_report::import::{self, ImportError, MAX_SIZE};

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> ImportError {
    import::read(file.as_ref()).expect_err("it was read")
}

#[test]
fn other_text_is_not_a_report() {
    let files = [
        "Device Name is wrong\n",
        "Name: clscope\nVersion: 1.0\nVendor: none\nProfile: release\n",
        "#define CL_DEVICE_NAME 0x102B\nCL_DEVICE_VENDOR 1\nCL_DEVICE_VERSION 2\nCL_DEVICE_TYPE 3\n",
        "Number of platforms:\t1\nplatform 0 is fine\n",
        r#"{"platforms": ["linux", "windows"]}"#,
        r#"{"name": "package", "platforms": []}"#,
        "Name: A platform\nVendor: V\nName: A device\nMax compute units: 8\n",
        "Device Name: D\nDevice Vendor: V\nMax compute units: 8\n",
        "0: zero\n1: one\n",
        "\x7fELF\x02\x01\x01\0\0\0",
    ];
    for file in files {
        assert!(matches!(refusal(file), ImportError::NotAReport), "{file}");
    }
    assert!(matches!(refusal(" \r\n"), ImportError::Empty));
}

#[test]
fn another_document_or_a_later_snapshot_is_refused_by_name() {
    let run = refusal(r#"{"format": "clscope-run", "version": 1}"#);
    assert!(run.to_string().contains("clscope-run"), "{run}");
    let later = refusal("> {\"format\": \"clscope-snapshot\", \"version\": 99}\n");
    assert!(later.to_string().contains("version 99"), "{later}");
}

#[test]
fn too_large_a_file_is_refused() {
    assert!(matches!(refusal(vec![0; MAX_SIZE + 1]), ImportError::TooLarge));
}

#[test]
fn absurd_nesting_is_refused() {
    let openings =
        ["", r#"{"format": "clscope-snapshot", "a": "#, r#"{"platforms": [{"CL_PLATFORM_NAME": "#];
    for opening in openings {
        for nest in ["[", r#"{"a":"#] {
            let error = refusal(opening.to_owned() + &nest.repeat(10_000));
            assert!(matches!(error, ImportError::TooDeep), "{opening}{nest}: {error}");
        }
    }
}

#[test]
fn absurdly_many_devices_are_refused() {
    let json = r#"{"platforms": [], "devices": [{"online": ["#.to_owned() + &"{},".repeat(70_000);
    for report in ["Device Name  D\n".repeat(70_000), json] {
        assert!(matches!(refusal(report), ImportError::TooMany));
    }
}
