//! The timeline of a run.

use serde_json::json;

use super::{Browser, opened, run_page};
use crate::run::program;

/// Its bit among an input event's modifiers.
const CTRL: u32 = 2;

/// A run in which `busy.c` makes this many launches, and this many further calls.
fn busy(launches: u32, calls: u32, flags: &[&str]) -> Browser {
    let program = program("busy").display().to_string();
    let command = [program, launches.to_string(), calls.to_string(), "</script><b>\"&".into()];
    opened(&run_page(flags, &command))
}

/// The length and the start of what is in view, in nanoseconds.
fn view(browser: &mut Browser) -> [f64; 2] {
    browser.settle();
    let text = browser.text("#range").replace("the start", "0 ns");
    let (length, start) = text.split_once(" from ").unwrap();
    [length, start].map(nanoseconds)
}

fn nanoseconds(time: &str) -> f64 {
    let (number, unit) = time.split_once(' ').unwrap();
    let power = ["ns", "us", "ms", "s"].iter().position(|known| *known == unit).unwrap();
    number.parse::<f64>().unwrap() * 1000f64.powi(power as i32)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() < 0.05, "{actual} is not {expected}");
}

/// Scrolls to the timeline. Gives the middle of its first row.
fn middle(browser: &mut Browser) -> [f64; 2] {
    let code = "{ const canvas = document.querySelector('canvas'); canvas.scrollIntoView();
        const box = canvas.getBoundingClientRect(); [box.x + box.width / 2, box.y + 56] }";
    let place = serde_json::from_value(browser.eval(code)).unwrap();
    browser.settle();
    place
}

fn mouse(browser: &mut Browser, kind: &str, [x, y]: [f64; 2]) {
    let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
    browser.call("Input.dispatchMouseEvent", event);
}

fn wheel(browser: &mut Browser, [x, y]: [f64; 2], down: i32, modifiers: u32) {
    let mut event = json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": down});
    event["modifiers"] = modifiers.into();
    browser.call("Input.dispatchMouseEvent", event);
}

#[test]
fn the_wheel_alone_scrolls_the_page_and_leaves_the_zoom() {
    let mut browser = busy(10, 0, &[]);
    browser.tab_to("canvas");
    browser.press("+");
    let before = view(&mut browser);
    for down in [-100, 100] {
        let (place, top) = (middle(&mut browser), browser.eval("scrollY"));
        wheel(&mut browser, place, down, 0);
        let moved = format!(
            "new Promise((done) => {{ const look = () => scrollY == {top} ?
                requestAnimationFrame(look) : done(Math.sign(scrollY - {top})); look(); }})"
        );
        assert_eq!(browser.eval(&moved), down.signum());
        assert_eq!(view(&mut browser), before);
    }
}

#[test]
fn a_queue_is_shaded_by_its_use_with_scripts_and_without() {
    let html = run_page(&[], &[program("slow").as_os_str(), "sparse_work".as_ref()]);
    let mut browser = opened(&html);
    browser.settle();
    let events = "JSON.parse(document.querySelector('#timeline').dataset.events)";
    let busy = browser.eval(&format!(
        "{{ const run = {events}, row = run.lines.find((line) => line.role == 'queue').rows[0];
           row.filter((_, at) => at % 6 == 1).reduce((a, b) => a + b) / run.end }}"
    ));
    // The queue's row is the second, and 102 is its middle.
    let on_canvas = browser.eval(
        "{ const canvas = document.querySelector('canvas'), width = canvas.width - 24;
           const pixels = canvas.getContext('2d').getImageData(12, 102, width, 1).data;
           pixels.filter((_, at) => at % 4 == 3).reduce((a, b) => a + b) / 255 / width }",
    );
    browser.forbid_scripts();
    browser.open(&html);
    let in_picture = browser.eval(
        "[...document.querySelectorAll('#timeline figure:nth-child(2) [fill-opacity]')].flatMap((path) =>
            [...path.getAttribute('d').matchAll(/h(\\d+)/g)]
                .map((run) => run[1] * path.getAttribute('fill-opacity') / 1000)
         ).reduce((a, b) => a + b, 0)",
    );
    for drawn in [on_canvas, in_picture] {
        let error = drawn.as_f64().unwrap() - busy.as_f64().unwrap();
        assert!(error.abs() < 0.04, "{drawn} is drawn, and {busy} is busy");
    }
    browser.shows("#timeline figcaption", "% busy");
}

#[test]
fn a_click_on_a_kernel_or_its_shape_leads_to_the_longest_such_launch() {
    let command = [program("slow").into_os_string(), "two_local_sizes".into()];
    let mut browser = opened(&run_page(&[], &command));
    let [whole, _] = view(&mut browser);
    for (link, shape) in [("a[data-kernel]", ""), ("a[data-shape$='size 256']", "size 256 · ")] {
        let row = format!("document.querySelector({link:?}).closest('tr')");
        let longest = browser.eval(&format!("{row}.cells[6].textContent"));
        browser.eval(&format!("{row}.querySelector('a').click()"));
        browser.shows("#selection", "ramp · global size 1048576, local size ");
        browser.shows("#selection", shape);
        let chosen = browser.text("#selection");
        let (length, _) = chosen.split(" · ").nth(2).unwrap().split_once(" at ").unwrap();
        assert_near(nanoseconds(length), nanoseconds(longest.as_str().unwrap()));
        assert!(view(&mut browser)[0] < whole);
        assert_eq!(browser.eval("document.activeElement.tagName"), "CANVAS");
    }
}

#[test]
fn the_keyboard_reaches_any_one_of_100_000_events() {
    let mut browser = busy(34_000, 0, &[]);
    let extent = browser.text("#extent");
    assert!(extent.strip_suffix(" events.").unwrap().parse::<u32>().unwrap() > 100_000, "{extent}");
    let [whole, _] = view(&mut browser);
    browser.tab_to("canvas");
    browser.eval(
        "{ const pen = CanvasRenderingContext2D.prototype, fill = pen.fillRect; window.drawn = 0;
           pen.fillRect = function (...box) { drawn++; fill.apply(this, box); }; }",
    );
    browser.press("0");
    browser.settle();
    let drawn = browser.eval("drawn").as_u64().unwrap();
    assert!((20..5_000).contains(&drawn), "the work follows the width, not the events: {drawn}");

    ["+", "+", "+", "-"].into_iter().for_each(|key| browser.press(key));
    let [length, start] = view(&mut browser);
    assert_near(length, whole / 4.0);
    browser.press("ArrowRight");
    assert_near(view(&mut browser)[1], start + length / 5.0);

    browser.search("CL_INVALID_ARG_INDEX");
    browser.tab_to("canvas");
    browser.press("n");
    browser.shows("#selection", "clSetKernelArg · error CL_INVALID_ARG_INDEX");
    browser.shows("#selection", "(</script><b>\"&)");
    browser.press("Enter");
    assert!(view(&mut browser)[0] < whole / 2.0);
    browser.press("ArrowDown");
    browser.shows("#selection", "tick · global size 1 · ");
    browser.shows("#selection", "after its call · queue#1");
    browser.press("0");
    assert_eq!(view(&mut browser), [whole, 0.0]);
}

#[test]
fn the_mouse_and_fingers_zoom_and_move() {
    let mut browser = busy(10, 0, &[]);
    let ([whole, _], [x, y]) = (view(&mut browser), middle(&mut browser));
    wheel(&mut browser, [x, y], -400, CTRL);
    let [length, start] = view(&mut browser);
    assert_near(length, whole / 4.0);
    assert_near(start + length / 2.0, whole / 2.0);

    mouse(&mut browser, "mousePressed", [x, y]);
    mouse(&mut browser, "mouseMoved", [x - 300.0, y]);
    mouse(&mut browser, "mouseReleased", [x - 300.0, y]);
    assert_near(view(&mut browser)[1], start + length / 4.0);
    browser.shows("#selection", "No event is chosen.");

    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    let fingers = |gap: f64| json!([{"id": 1, "x": x, "y": y}, {"id": 2, "x": x + gap, "y": y}]);
    let pinch =
        [("touchStart", fingers(100.0)), ("touchMove", fingers(300.0)), ("touchEnd", json!([]))];
    for (kind, points) in pinch {
        browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }
    assert_near(view(&mut browser)[0], length / 3.0);
}

#[test]
fn a_click_chooses_the_event_under_it() {
    let mut browser = busy(10, 0, &[]);
    browser.search("clBuildProgram");
    browser.tab_to("canvas");
    ["n", "Enter", "Escape"].into_iter().for_each(|key| browser.press(key));
    // The build now fills a third of the view, or more.
    let [x, y] = middle(&mut browser);
    let mut chosen = Vec::new();
    for step in -4..=4 {
        let place = [x + 130.0 * f64::from(step), y];
        ["mousePressed", "mouseReleased"].into_iter().for_each(|it| mouse(&mut browser, it, place));
        chosen.push(browser.text("#selection"));
    }
    assert!(chosen.iter().any(|text| text.starts_with("clBuildProgram · ")), "{chosen:#?}");
}

#[test]
fn beyond_its_bound_it_merges_short_events_and_keeps_the_failure() {
    let trace = tempfile::NamedTempFile::with_suffix(".json").unwrap();
    let mut browser = busy(2, 520_000, &["--trace", trace.path().to_str().unwrap()]);
    let in_trace = std::fs::read_to_string(trace).unwrap().matches(r#""ph":"X""#).count();
    browser.shows("#extent", &format!("{in_trace} events. A page holds 500000, so neighbours"));
    let counts = "JSON.parse(document.querySelector('#timeline').dataset.events).lines
        .flatMap((line) => line.rows.flat()).filter((_, at) => at % 6 == 3)";
    assert!(browser.eval(&format!("{counts}.length")).as_u64().unwrap() <= 500_000);
    assert_eq!(browser.eval(&format!("{counts}.reduce((a, b) => a + b)")), in_trace);
    browser.search("CL_INVALID_ARG_INDEX");
    browser.tab_to("canvas");
    browser.press("n");
    browser.shows("#selection", "error CL_INVALID_ARG_INDEX");
}

#[test]
fn an_emulated_device_shows_what_was_cut_down_and_its_name_stays_text() {
    let name = "\"></script><blink>";
    let flags = ["--set", &format!("name={name}"), "--set", "max-work-group-size=1000000"];
    let mut browser = busy(2, 0, &flags);
    browser.shows("h3", &format!("is played with name={name} and "));
    browser.shows("tr", "CL_DEVICE_MAX_WORK_GROUP_SIZE 1000000 4096");
    browser.tab_to("canvas");
    ["ArrowDown"; 2].into_iter().for_each(|key| browser.press(key));
    browser.shows("#selection", &format!("queue#1 ({name})"));
    assert_eq!(browser.eval("document.querySelectorAll('blink').length"), 0);
}
