//! The page of `diff` for two runs.

use serde_json::json;

use super::opened;
use crate::run::comparison::{diff, on_gpu};

#[test]
fn the_switch_leaves_what_differs_and_a_name_stays_text() {
    let name = "</table><blink>";
    let [before, after] = [(1000, 1000), (250, 1010)]
        .map(|(changed, steady)| on_gpu(&[(name, changed), ("steady", steady)], json!([])));
    let mut browser = opened(&diff([&before, &after], &["--format", "html"]).stdout);
    browser.shows(".verdict", "From before.json to after.json: 1 difference beyond noise.");
    browser.shows("tr.item", "steady 100 100 ms -> 101 ms within noise");
    let bars =
        "[...document.querySelectorAll('.differs rect')].map((it) => it.getAttribute('width'))";
    assert_eq!(browser.eval(bars), json!(["99.0%", "24.8%"]));
    browser.tab_to("#differences");
    browser.press(" ");
    assert_eq!(browser.text("tr.item"), format!("{name} 100 100 ms -> 25.0 ms 4.0 times faster"));
}
