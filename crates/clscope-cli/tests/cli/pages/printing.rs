//! A page on paper.

use serde_json::json;

use super::{opened, run_page};
use crate::run::program;

#[test]
fn paper_has_each_findings_place_whole_lines_and_word_of_a_filter() {
    let mut browser = opened(&run_page(&[], &[program("workload")]));
    let on_screen = browser.texts(".finding");
    browser.search("clEnqueueReadBuffer");
    browser.resize(400);
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    browser.shows(".finding.error", "workload.c:");
    assert!(on_screen.contains(&browser.text(".finding.error")));
    assert_eq!(browser.text(".bar, #keys"), "");
    let cut_off =
        "[...document.querySelectorAll('pre')].some((it) => it.scrollWidth > it.clientWidth)";
    assert_eq!(browser.eval(cut_off), false);
    let notice =
        browser.eval("getComputedStyle(document.querySelector('main'), '::before').content");
    assert!(notice.as_str().unwrap().contains("Filtered: "), "{notice}");
}
