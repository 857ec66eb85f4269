//! The page of `replay`.

use clscope_testkit::Driver;
use serde_json::json;

use super::opened;
use crate::replay::CaptureFolder;

#[test]
fn a_difference_is_drawn_where_it_is() {
    let place = CaptureFolder::on(Driver::Pocl);
    let source = "#ifndef BAD\n#define BAD -1\n#endif
        kernel void ramp(global float *v) { int i = get_global_id(0); v[i] = i == BAD ? NAN : i; }";
    place.capture_kernels(source, "ramp", &[]).exits(0);
    let page = place.replay(&["--build-options", "-DBAD=100", "--format", "html"]).exits(1).stdout;
    let mut browser = opened(&page);
    browser.shows("main", "v[100]: expected 100.0, actual NaN");
    assert_eq!(browser.texts("figcaption"), ["Expected", "Actual", "Difference"]);
    let colours = browser.eval(
        "[...document.images].map(image => {
            const context = new OffscreenCanvas(32, 32).getContext('2d');
            context.drawImage(image, 0, 0);
            return [...context.getImageData(100 % 32, 3, 1, 1).data.slice(0, 3)];
        })",
    );
    assert_eq!(colours, json!([[23, 23, 23], [255, 0, 255], [255, 51, 60]]));
}
