//! A page, and Markdown, carry every warning that a terminal gets.

use clscope_testkit::{Driver, Mock, Stack, folder_with};

use super::{Browser, page, run_page};
use crate::clscope;
use crate::run::program;

#[test]
fn what_standard_error_warns_of_is_on_the_page_once() {
    let stack = Stack::of_mock(&Mock::new()).with_library("/no/such/libgpu.so");
    let whole = clscope(&Stack::of(Driver::Pocl), &["clinfo"]).stdout;
    let folder = folder_with(&[("cut.txt", &whole[..whole.find("  Max clock").unwrap()])]);
    let cut = folder.path().join("cut.txt").display().to_string();
    let commands: [&[&str]; 8] = [
        &["list", "--from", &cut],
        &["info", "--from", &cut],
        &["formats", "--from", &cut],
        &["require", "type=cpu", "--from", &cut],
        &["require", "type=custom"],
        &["get", "CL_DEVICE_BOARD_NAME_AMD"],
        &["verify", "-d", "zebra"],
        &["diff", &cut, &cut],
    ];
    let mut browser = Browser::start();
    for command in commands {
        let outcome = clscope(&stack, &[command, &["--format", "markdown"]].concat());
        let said = outcome.stderr.lines().filter_map(|line| line.split_once(": "));
        let warnings: Vec<_> = said.filter(|(label, _)| *label != "help").collect();
        assert!(!warnings.is_empty(), "{command:?}: {outcome:?}");
        browser.open(&page(&stack, command));
        let [shown, markdown] = [browser.text("main"), outcome.stdout.replace('\\', "")];
        for (_, warning) in warnings {
            let warning = warning.trim_start_matches(&format!("{cut}: "));
            let counts = [&shown, &markdown].map(|text| text.matches(warning).count());
            assert_eq!(counts, [1, 1], "{command:?}: {warning}\n{shown}\n{markdown}");
        }
    }
    let is_green = "getComputedStyle(document.querySelector('.verdict > *') ?? document.querySelector('.verdict'))
        .color.match(/\\d+/g).map(Number).reduce((red, green, at) => at == 1 ? green > red : red)";
    assert_eq!(browser.eval(is_green), false);

    browser.open(&run_page(&["--as", &cut], &[program("swept")]));
    browser.shows(".warnings", &cut);
}
