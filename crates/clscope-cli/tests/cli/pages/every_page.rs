//! What holds for all pages.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;

use clscope_testkit::{Driver, Mock, Stack, compile_program, folder_with};
use serde_json::json;

use super::{Browser, opened, page, run_page};
use crate::diff::node;
use crate::run::source;

/// It would end an attribute, a script or a comment, add elements, and is too long for a phone.
const MARKUP: &str = "\"'></script></title><!--<img src=x onerror=alert(1)><blink>&amp;\
                      WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";

/// The page of each command that can be made to show a name, and the name that it shows.
fn pages_with_markup() -> Vec<(&'static str, String, String)> {
    let mock = Mock::new().text("DEVICE_NAME", MARKUP).text("PLATFORM_NAME", MARKUP);
    let stack = Stack::of_mock(&mock.set("DEVICES", 6)).with_library(MARKUP);
    let mut pages = Vec::new();
    for command in ["list", "info", "formats", "snapshot", "doctor", "get name", "require type=gpu"]
    {
        let words: Vec<_> = command.split(' ').collect();
        pages.push((command, page(&stack, &words), MARKUP.to_owned()));
    }
    pages.push(("verify", page(&stack, &["verify", "-d", "0:0"]), MARKUP.to_owned()));

    let name = MARKUP.replace('/', "");
    let read = |path| fs::read_to_string(path).unwrap();
    let folder = folder_with(&[
        (&format!("{name}.json"), &node(json!({})).to_string()),
        (&format!("{name}.cl"), "kernel void work(void) { wrong; }"),
        (&format!("{name}.c"), &read(source("busy"))),
        ("fixture.h", &read(source("fixture").with_extension("h"))),
    ]);
    let file = |ending| format!("{}/{name}.{ending}", folder.path().display());
    pages.push(("diff", page(&stack, &["diff", &file("json")]), name.clone()));
    pages.push((
        "build",
        page(&Stack::of(Driver::Oclgrind), &["build", &file("cl")]),
        name.clone(),
    ));
    let program = compile_program(file("c").as_ref(), &[]).display().to_string();
    pages.push(("run", run_page(&[], &[&program, "3", "0", MARKUP]), format!("{name}.c:")));
    pages
}

#[test]
fn markup_stays_text_and_fits_a_phone_with_scripts_and_without() {
    let mut pages = pages_with_markup();
    pages.push(("explain", page(&Stack::empty(), &["explain", "-54"]), "Fix: Round".into()));
    let mut browser = Browser::start();
    browser.resize(320);
    for has_scripts in [true, false] {
        if !has_scripts {
            browser.forbid_scripts();
        }
        for (command, html, name) in &pages {
            browser.open(html);
            browser.shows("main", name);
            assert_eq!(
                browser.eval("document.querySelectorAll('img, blink').length"),
                0,
                "{command}"
            );
            let spare =
                "document.documentElement.scrollWidth - document.documentElement.clientWidth";
            assert_eq!(browser.eval(spare), 0, "{command}");
            assert_eq!(browser.texts(".controls > *").is_empty(), !has_scripts, "{command}");
        }
    }
}

#[test]
fn the_policy_stops_whatever_might_get_into_a_page() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = format!("http://{}/", server.local_addr().unwrap());
    let stowaways = format!(
        "<img src={address}><link rel=stylesheet href={address}><script src={address}></script>\
         <script>document.title = 'taken'</script></main>"
    );
    let html = page(&Stack::of_mock(&Mock::new()), &["list"]).replace("</main>", &stowaways);
    let mut browser = opened(&html);
    assert_eq!(browser.eval(&format!("fetch({address:?}).catch(() => 'refused')")), "refused");
    assert_eq!(browser.eval("document.title"), "OpenCL devices · clscope");
    assert_eq!(server.accept().map_err(|error| error.kind()).err(), Some(ErrorKind::WouldBlock));
    assert!(browser.take_complaints().concat().contains("Content Security Policy"));
}

#[test]
fn colours_follow_the_system_until_the_button_changes_them() {
    let html = page(&Stack::of_mock(&Mock::new()), &["info"]);
    let mut browser = Browser::start();
    let is_dark = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128";
    for scheme in ["light", "dark"] {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        browser.call("Emulation.setEmulatedMedia", features);
        browser.open(&html);
        assert_eq!(browser.eval(is_dark), scheme == "dark");
        browser.tab_to("#theme");
        browser.press("Enter");
        assert_eq!(browser.eval(is_dark), scheme == "light");
    }
    browser.forbid_scripts();
    browser.open(&html);
    assert_eq!(browser.eval(is_dark), true);
}
