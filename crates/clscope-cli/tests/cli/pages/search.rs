//! The search, and what becomes of it after Back.

use clscope_testkit::{Driver, Stack};

use super::{opened, page};

const ROWS: &str = ".sheet .item";
const LABELS: &str = ".sheet .item th";

#[test]
fn punctuation_does_not_matter_and_clinfos_labels_are_known() {
    let mut browser = opened(&page(&Stack::of(Driver::Oclgrind), &["info"]));
    for (plain, others) in [
        ("CL_DEVICE_MAX_COMPUTE_UNITS", ["\"CL_DEVICE_MAX_COMPUTE_UNITS\":", "maxComputeUnits()"]),
        ("CL_DEVICE_MAX_WORK_ITEM_SIZES", ["max workitem sizes", "Max work item sizes"]),
        ("CL_DEVICE_MAX_MEM_ALLOC_SIZE", ["Max memory allocation", "max_memory_allocation,"]),
        ("CL_DEVICE_IMAGE2D_MAX_WIDTH", ["Max 2D image size width", "image2d.max.width"]),
    ] {
        browser.search(plain);
        let expected = browser.texts(ROWS);
        assert_eq!(expected.len(), 1, "{plain}: {expected:?}");
        for words in others {
            browser.search(words);
            assert_eq!(browser.texts(ROWS), expected, "{words}");
        }
    }
    browser.search("1.2");
    let rows = browser.texts(ROWS);
    assert!(!rows.is_empty() && rows.iter().all(|row| row.contains("1.2")), "{rows:#?}");
}

#[test]
fn a_format_is_matched_by_its_whole_name_or_called_unsupported() {
    let mut browser = opened(&page(&Stack::of(Driver::Oclgrind), &["formats"]));
    for words in ["CL_RG CL_FLOAT", "{CL_RG,CL_FLOAT}", "rg float"] {
        browser.search(words);
        assert_eq!(browser.texts(LABELS), ["RG FLOAT"], "{words}");
        assert_eq!(browser.text("#no-match"), "");
    }
    browser.search("CL_R half");
    assert_eq!(browser.texts(LABELS), ["R HALF_FLOAT"]);
    browser.search("cl_bgra float");
    browser.shows("#no-match", "CL_BGRA CL_FLOAT is not supported by any device");
    browser.search("zebra");
    browser.shows("#no-match", "No row or finding matches \"zebra\".");
}

#[test]
fn the_rows_agree_with_the_controls_after_back() {
    let stack = Stack::of(Driver::Pocl).with(Driver::Oclgrind);
    let mut browser = opened(&page(&stack, &["info"]));
    browser.tab_to("#differences");
    browser.press(" ");
    browser.search("cl_khr_global_int32_base_atomics CL_DEVICE_EXTENSIONS yes");
    browser.shows("#no-match", "\"Differences only\" hides all that matches.");

    browser.search("version");
    let rows = browser.texts(ROWS);
    browser.leave_and_go_back();
    let controls = "[...document.querySelectorAll('input')].map((it) => it.checked || it.value)";
    assert_eq!(browser.eval(controls), serde_json::json!(["version", true]));
    assert_eq!(browser.texts(ROWS), rows);
}
