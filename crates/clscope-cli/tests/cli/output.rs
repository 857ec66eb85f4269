//! Where results go: files, pipes and colour.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use clscope_testkit::{Mock, Stack, run};

use crate::{CLSCOPE, clscope};

#[test]
fn a_files_ending_picks_its_format() {
    let (stack, folder) = (Stack::of_mock(&Mock::new()), tempfile::tempdir().unwrap());
    let files = [
        ("a.json", "{\n"),
        ("a.md", "| Device |"),
        ("a.HTML", "<!DOCTYPE html>"),
        ("a.txt", "Device  Name"),
    ];
    for (name, start) in files {
        let outcome = run(stack.command(CLSCOPE).args(["-o", name]).current_dir(&folder)).exits(0);
        assert_eq!(outcome.stdout, "");
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len());
}

#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();

    clscope(&Stack::of_mock(&Mock::new()), &["get", "name", "-o", link.to_str().unwrap()]).exits(0);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "Mock device\n");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("report"), "old").unwrap();
    // Past the limit of one block, writes fail as on a full disk.
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" info -o report"#;
    let stack = Stack::of_mock(&Mock::new());
    run(stack.command("sh").args(["-c", script, CLSCOPE]).current_dir(&folder))
        .exits(2)
        .complains("cannot write report: File too large");
    assert_eq!(fs::read_to_string(folder.path().join("report")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_unwritable_path_is_named() {
    let stack = Stack::of_mock(&Mock::new());
    clscope(&stack, &["-o", "/no/such/folder/a"])
        .exits(2)
        .complains("cannot write /no/such/folder/a");
    clscope(&stack, &["-o", "/dev/full"]).exits(2).complains("No space left on device");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let stack = Stack::of_mock(&Mock::new());
    assert_eq!(run(stack.command(CLSCOPE).arg("info").stdout(writer)).exits(0).stderr, "");
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let stack = Stack::of_mock(&Mock::new()).env("TERM", "xterm").env("CLSCOPE", CLSCOPE);
    let at_a_terminal = |no_color| {
        let mut command = stack.command("script");
        command.args(["--quiet", "--command", "\"$CLSCOPE\" info", "/dev/null"]);
        run(command.env("NO_COLOR", no_color)).prints("Mock device").stdout
    };
    assert!(at_a_terminal("").contains("\x1b[36m"));
    assert!(!at_a_terminal("1").contains('\x1b'));
    assert!(!clscope(&stack, &["info"]).stdout.contains('\x1b'));
}

#[test]
fn a_wrong_argument_is_not_quoted_with_its_control_characters() {
    let stack = Stack::empty().env("CLICOLOR_FORCE", "1");
    let refused = clscope(&stack, &["list", "a\x1b]0;title\x07\u{9b}b"]).exits(2);
    let stderr = refused.complains("unexpected argument").stderr;
    assert!(!stderr.contains(['\x1b', '\x07', '\u{9b}']), "{stderr:?}");
}
