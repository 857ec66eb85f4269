//! Runs what the manual shows. `docs/architecture.md` says how a block is to be written.

mod block;
mod links;
mod lists;
mod page_folder;
mod pattern;
mod rust;

use std::path::PathBuf;
use std::{env, fs};

use clscope_testkit::{Driver, root, test_with};

use self::block::{Block, Code};
use self::page_folder::PageFolder;

/// Narrows the test to the pages whose paths hold this.
const ONLY: &str = "CLSCOPE_TEST_PAGE";

/// The pages at the top and under `docs`, and the packages' READMEs, from the root of the workspace.
fn all_pages() -> Vec<PathBuf> {
    let entries = |name| fs::read_dir(root().join(name)).unwrap().map(|it| it.unwrap().path());
    let readmes = entries("crates").map(|package| package.join("README.md"));
    let files = ["", "docs", "docs/reference"].into_iter().flat_map(entries).chain(readmes);
    let mut pages: Vec<PathBuf> = files
        .filter(|file| file.is_file() && file.extension() == Some("md".as_ref()))
        .map(|file| file.strip_prefix(root()).unwrap().to_owned())
        .collect();
    pages.sort();
    pages
}

/// What is wrong with a page's blocks, each after its line number.
fn faults(markdown: &str) -> Vec<String> {
    let blocks = match block::parse(markdown) {
        Ok(blocks) => blocks,
        Err(fault) => return vec![fault],
    };
    let folder = PageFolder::for_page(markdown);
    let check = |block: &Block| match &block.code {
        Code::Commands(commands) => folder.run_commands(commands, &block.marks),
        Code::Edit(edit) => folder.apply(edit),
        Code::Rust(source) => {
            folder.run_program(&rust::compile(source, folder.path())?, &block.marks)
        }
    };
    let fault = |block| check(block).err().map(|fault| format!("{}: {fault}", block.line));
    blocks.iter().filter_map(fault).collect()
}

/// Runs the pages that need a driver from conda-forge, or else all the others.
fn check_pages(with_conda_forge: bool) {
    let (mut pages, only) = (all_pages(), env::var(ONLY).unwrap_or_default());
    pages.retain(|page| page.to_string_lossy().contains(&only));
    assert!(!pages.is_empty(), "{ONLY} names no page");
    let mut all = Vec::new();
    for page in pages {
        let markdown = fs::read_to_string(root().join(&page)).unwrap();
        let blocks = block::parse(&markdown).unwrap_or_default();
        let mut drivers = blocks.iter().flat_map(|block| &block.marks.drivers);
        if drivers.any(|it| matches!(it, Driver::Pocl7 | Driver::Intel)) == with_conda_forge {
            all.extend(faults(&markdown).iter().map(|fault| format!("{}:{fault}", page.display())));
        }
    }
    assert!(all.is_empty(), "\n{}", all.join("\n\n"));
}

#[test]
fn every_block_does_what_its_page_shows() {
    check_pages(false);
}

#[test_with(conda_forge)]
fn every_block_does_so_on_the_pages_for_other_drivers() {
    check_pages(true);
}

#[test]
fn a_block_that_is_wrong_fails() {
    for (markdown, reason) in [
        ("```sh\ntrue\nclscope --no-such-flag\n```", "exits with 2, not 0"),
        ("```sh\nfalse | true\n```", "exits with 1, not 0"),
        ("```sh\nexit 0\n```", "ends the shell"),
        ("<!-- exits: 0 1 -->\n```sh\ntrue\ntrue\n```", "exits with 0, not 1"),
        ("<!-- exits: 0 1 -->\n```sh\ntrue\n```", "2 statuses for 1 commands"),
        ("<!-- before: false -->\n```sh\ntrue\n```", "exits with 1, not 0"),
        ("```console\n$ echo one; echo two >&2\none\n```", "prints:\none\ntwo"),
        ("```console\n$ no-such-command\n...\n```", "exits with 127"),
        ("```console\noutput\n```", "starts with `$ `"),
        ("```diff\n-a\n+b\n```", "starts with `--- FILE`"),
        ("```diff\n--- blur.cl\n-no such line\n```", "has those lines 0 times"),
        ("```bash\ntrue\n```", "language `bash`"),
        ("- item\n\n  ```sh\n  false\n  ```", "exits with 1, not 0"),
        ("```sh\ntrue", "never closed"),
        ("<!-- not run: -->\n```sh\ntrue\n```", "needs a value"),
        ("<!-- skip: slow -->\n```sh\ntrue\n```", "no mark `skip`"),
        ("```rust\nclscope::no_such_function();\n```", "no_such_function"),
        ("```rust\nclscope::devices()?.remove(99);\n```", "exits with 101"),
    ] {
        let faults = faults(markdown);
        assert!(faults.len() == 1 && faults[0].contains(reason), "{markdown}\n{faults:#?}");
    }
}
