//! Pages and Markdown get published. They hold neither a program's arguments nor the home folder.

use std::fs;
use std::os::unix::fs::symlink;

use clscope_testkit::{Driver, Stack, folder_with, run};
use serde_json::json;

use crate::diff::node;
use crate::run::{program, source};
use crate::{CLSCOPE, clscope};

/// HTML, JSON and Markdown each spell some of this in their own way.
const USER: &str = "alice_ &\"[b]";

/// Runs each shell command for a page and for Markdown, which it writes to `$OUT`, and checks that
/// both have `expected` and none of `secrets`. `HOME` is a link to the home folder.
#[track_caller]
fn assert_private(commands: &[(&str, &str)], secrets: &[&str]) {
    let files = [
        ("saved.json", node(json!({})).to_string()),
        ("k.cl", "#include \"k.h\"\n".to_owned()),
        ("k.h", "wrong;\n".to_owned()),
        ("app.c", fs::read_to_string(source("swept")).unwrap()),
        ("fixture.h", fs::read_to_string(source("fixture").with_extension("h")).unwrap()),
    ];
    let files = files.map(|(name, text)| (format!("{USER}/{name}"), text));
    let folder = folder_with(&files.each_ref().map(|(name, text)| (&**name, &**text)));
    let home = folder.path().join("alice");
    symlink(USER, &home).unwrap();
    fs::copy(program("swept"), home.join("app")).unwrap();
    let stack = Stack::of(Driver::Pocl).with_library(home.join("libgone.so").to_str().unwrap());
    let stack = stack.env("HOME", home.join("")).env("CLSCOPE_TIMEOUT", "300");

    for ((command, expected), out) in commands.iter().flat_map(|it| [(it, "o.html"), (it, "o.md")])
    {
        let mut shell = stack.command("sh");
        let outcome =
            run(shell.args(["-c", command, CLSCOPE]).env("OUT", out).current_dir(&folder));
        let text = fs::read_to_string(folder.path().join(out)).expect(&outcome.stderr);
        fs::remove_file(folder.path().join(out)).unwrap();
        assert!(text.replace('\\', "").contains(expected), "{command}: no {expected} in {text}");
        let leak = secrets.iter().find_map(|secret| text.find(secret));
        assert_eq!(leak.map(|at| &text[at.saturating_sub(80)..at + 5]), None, "{command}: {out}");
    }
}

#[test]
fn the_home_folder_is_a_tilde() {
    let commands = [
        ("$0 list -o $OUT", "~/libgone.so"),
        ("$0 snapshot -o $OUT", "~/libgone.so"),
        ("$0 doctor -o $OUT", "~/libgone.so"),
        ("$0 verify -d zebra -o $OUT", "~/libgone.so"),
        ("$0 build ~/k.cl -o $OUT", "/k.h:1"),
        ("$0 diff \"$(realpath ~/saved.json)\" -o $OUT", "~/saved.json"),
        ("$0 run --set \"name=$(realpath ~)/gpu\" --report $OUT ~/app", "~/gpu"),
        (
            "cc -g ~/app.c -o ~/own -lOpenCL && $0 run --fail clFinish:-5 --report r.json ~/own; \
             $0 run --from r.json --report $OUT",
            "/app.c:",
        ),
        ("$0 run --sweep=clEnqueueMapBuffer --report $OUT ~/app", "~/"),
    ];
    assert_private(&commands, &["alice"]);
}

#[test]
fn the_programs_arguments_are_left_out_even_where_it_prints_them() {
    let commands = [
        ("$0 run --report $OUT env TOKEN=hunter2 ~/app", "exited with status 0"),
        (
            "$0 run --sweep=clGetPlatformIDs --report $OUT sh -c '~/app >/dev/null 2>&1 || \
             echo got ${1#*=} in $1' sh --password=hunter2",
            "got … in …",
        ),
        (
            "$0 run --sweep=clGetPlatformIDs --report $OUT sh -c '~/app >/dev/null 2>&1 || \
             echo pin:$1:${2#-p}:${1}0' sh 731 -phunter2",
            "pin:…:…:7310",
        ),
        (
            "$0 build ~/k.cl --options '-DKEY=\"my hunter2\" -nonsense=hunter2' -o $OUT",
            "CL_INVALID_BUILD_OPTIONS",
        ),
    ];
    assert_private(&commands, &["hunter2", "password"]);
}

#[test]
fn a_fix_still_works_with_a_tilde_for_the_home_folder() {
    let home = folder_with(&[("my vendors/gone.icd", "/no/such/lib.so\n")]);
    let vendors = home.path().join("my vendors");
    let stack = Stack::empty().env("HOME", home.path()).env("OCL_ICD_VENDORS", &vendors);
    let markdown = clscope(&stack, &["doctor", "--format", "markdown"]).exits(1).stdout;
    let line = markdown.lines().find(|line| line.contains("mv ~/")).expect(&markdown);
    run(stack.command("sh").args(["-c", line.trim_start_matches("sudo ")])).exits(0);
    assert!(vendors.join("gone.icd.disabled").exists());
}
