//! Devices side by side: `info`, `formats`, `snapshot` and `diff`.

use clscope_testkit::{Driver, Stack};
use serde_json::json;

use super::{opened, page};
use crate::diff::{diff, gpu, machine, node};
use crate::{clscope, document};

const ROWS: &str = ".sheet .item";

#[test]
fn the_search_and_the_switch_narrow_real_devices_down_by_keyboard() {
    let stack = Stack::of(Driver::Pocl).with(Driver::Oclgrind);
    let mut browser = opened(&page(&stack, &["info"]));
    let all = browser.texts(ROWS);
    assert!(all.len() > 100, "{all:#?}");
    let units = clscope(&stack, &["get", "max-compute-units"]).stdout.trim().replace('\n', " ");
    for words in ["CL_DEVICE_MAX_COMPUTE_UNITS", "max-compute-units", "UNITS overview"] {
        browser.search(words);
        assert_eq!(browser.texts(ROWS), [format!("Compute units {units}")], "{words}");
    }
    assert_eq!(browser.texts("h2, .group"), ["Devices", "Overview"]);
    assert_eq!(browser.text("#matches"), format!("1 of {}", all.len()));
    browser.search("zebra");
    assert_eq!(browser.texts("h2, nav a"), [""; 0]);
    browser.press("Escape");
    assert_eq!(browser.texts(ROWS), all);

    browser.tab_to("#differences");
    browser.press(" ");
    let different = browser.texts(ROWS);
    let alike = "cl_khr_fp64 yes yes".to_owned();
    assert!(all.contains(&alike) && !different.contains(&alike));
    assert!(different.iter().any(|row| row.starts_with("Name ") && row.contains("Oclgrind")));
    browser.search("cl_khr_fp64");
    assert!(!browser.texts(ROWS).contains(&alike));
}

#[test]
fn the_matrix_has_each_devices_access_to_each_format() {
    let stack = Stack::of(Driver::Pocl).with(Driver::Rusticl);
    let snapshot = document("snapshot", &clscope(&stack, &["formats", "--json"]));
    let platforms = snapshot["platforms"].as_array().unwrap();
    let formats = platforms.iter().flat_map(|it| it["devices"][0]["image_formats"].as_array());
    let uses: usize = formats.flatten().map(|it| it["access"].as_array().unwrap().len()).sum();

    let mut browser = opened(&page(&stack, &["formats"]));
    assert_eq!(browser.text(".letters").matches(char::is_alphabetic).count(), uses);
    browser.search("CL_RGBA CL_FLOAT");
    let text = clscope(&stack, &["formats"]).stdout;
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let cells = lines.filter(|words| words.starts_with(&["RGBA", "FLOAT"]));
    let cells: Vec<_> = cells.map(|words| words[3..].join(" ")).collect();
    assert_eq!(browser.texts(ROWS), [format!("RGBA FLOAT {} {}", cells[0], cells[1])]);

    browser.open(&page(&stack, &["snapshot", "-d", "0:0"]));
    assert_eq!(browser.texts("h2"), ["Devices", "Platforms", "Loader", "Image formats"]);
    assert_eq!(browser.text("#switch"), "", "one device has nothing to differ from");
}

#[test]
fn a_diff_opens_with_what_the_command_counts_as_different() {
    let changes = json!({
        "CL_DRIVER_VERSION": "2.0", "CL_DEVICE_EXTENSIONS": ["cl_c", "cl_a"],
        "CL_DEVICE_PCI_BUS_ID_NV": 2, "CL_DEVICE_MAX_SAMPLERS": null,
    });
    let cpu = gpu(json!({"CL_DEVICE_NAME": "CPU", "CL_DEVICE_TYPE": ["CL_DEVICE_TYPE_CPU"]}));
    let mut reports = [node(json!({})), machine(&[("Other", cpu), ("Vendor", gpu(changes))])];
    reports[1]["failures"] = json!([{"driver": "libx.so", "kind": "crashed", "detail": "SIGSEGV"}]);
    let mut browser = opened(&diff(&reports, &["--format", "html"]).exits(1).stdout);
    assert_eq!(browser.texts(ROWS), ["Driver version 1.0 2.0", "cl_b yes no", "cl_c no yes"]);
    assert_eq!(browser.texts("thead .edge"), ["0 · 0:0 GPU", "1 · 1:0 GPU"]);
    browser.shows(
        "dl",
        "1 Device 0:0 (CPU) is new Platform 0 (Other) is new New failure: libx.so crashed",
    );
    browser.tab_to("#differences");
    browser.press(" ");
    browser.shows(ROWS, "cl_a yes yes");

    browser.open(&diff(&reports, &["--all", "--format", "html"]).stdout);
    browser.shows(ROWS, " 1 2\n");

    browser.open(&diff(&[node(json!({})), node(json!({}))], &["--format", "html"]).exits(0).stdout);
    browser.shows(".verdict", "0 and 1 do not differ.");
    browser.shows(ROWS, "Driver version 1.0");
}

#[test]
fn groups_beyond_the_columns_are_listed() {
    let versions = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9];
    let reports = versions.map(|number| node(json!({"CL_DRIVER_VERSION": number.to_string()})));
    let mut browser = opened(&diff(&reports, &["--format", "html"]).stdout);
    assert_eq!(browser.texts(ROWS), ["Driver version 9 0 1 2 3 4 5 6"]);
    browser.shows("thead", "Group 1: 2 reports");
    assert_eq!(browser.texts("section dd"), ["9 -> 7", "9 -> 8"]);
}
