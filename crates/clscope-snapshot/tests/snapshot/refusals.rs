//! Files that are not reports.

use clscope_snapshot::import::{self, ImportError, MAX_SIZE};
use clscope_spec::info::device::MaxWorkItemSizes;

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

#[test]
fn a_snapshot_may_not_take_far_more_memory_than_its_size() {
    let with_devices = |device: &str, count| {
        let devices = vec![device; count].join(",");
        format!(
            r#"{{"format":"clscope-snapshot","version":1,"platforms":[{{"devices":[{devices}]}}]}}"#
        )
    };
    for value in ["0", "[[0]]", r#"{"":0}"#] {
        let device = format!(r#"{{"later":[{}]}}"#, vec![value; 100_000].join(","));
        let snapshot = with_devices(&device, 1);
        assert!(matches!(refusal(&snapshot), ImportError::TooDense), "{value}");
        assert!(matches!(refusal(format!("See:\n{snapshot}")), ImportError::TooDense), "{value}");
    }
    let padded = format!("{{{:40}}}", "");
    assert!(matches!(refusal(with_devices(&padded, 70_000)), ImportError::TooMany));
}

#[test]
fn absurdly_long_lists_in_clinfos_forms_are_left_out() {
    let device = |items| {
        format!(
            "Device Name  D\nDevice Vendor  V\nDevice Type  GPU\nMax work item sizes  1{}\n",
            "x1".repeat(items)
        )
    };
    let json = format!(
        r#"{{"platforms": [{{"CL_PLATFORM_NAME": "P"}}], "devices": [{{"online": [
            {{"CL_DEVICE_NAME": "D", "CL_DEVICE_MAX_WORK_ITEM_SIZES": [1{}]}}]}}]}}"#,
        ",1".repeat(40_000),
    );
    for (report, lists) in [(device(40_000), 0), (device(30_000).repeat(10), 8), (json, 0)] {
        let imported = import::read(report.as_bytes()).unwrap();
        let sizes =
            imported.snapshot.devices().filter_map(|it| it.answer(MaxWorkItemSizes.property()));
        assert_eq!(sizes.count(), lists);
        assert!(
            imported.warnings.concat().contains("cannot read the value"),
            "{:?}",
            imported.warnings
        );
    }
}
