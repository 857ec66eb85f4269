//! The manual's links lead somewhere, and every page can be reached from the README.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clscope_testkit::root;
use regex::Regex;

use super::all_pages;

/// The file and the anchor of a link that does not leave the project.
static LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\]\(([^:#)\s]*)(?:#([^)\s]*))?\)").unwrap());

/// The lines outside blocks of code.
fn prose(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split("```").step_by(2).flat_map(str::lines)
}

/// The anchors that GitHub gives a page's headings.
fn anchors(markdown: &str) -> BTreeSet<String> {
    let headings = prose(markdown).filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let text = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        text.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    headings.map(anchor).collect()
}

/// The file that each of a page's links leads to, or else the link.
fn targets(page: &Path) -> Vec<Result<PathBuf, String>> {
    let markdown = fs::read_to_string(page).unwrap();
    let target = |file: &str, anchor: Option<&str>| {
        let file = if file.is_empty() { page.to_owned() } else { page.parent()?.join(file) };
        let has = |anchor| fs::read_to_string(&file).is_ok_and(|it| anchors(&it).contains(anchor));
        file.canonicalize().ok().filter(|_| anchor.is_none_or(has))
    };
    prose(&markdown)
        .flat_map(|line| LINK.captures_iter(line))
        .map(|link| target(&link[1], link.get(2).map(|it| it.as_str())).ok_or(link[0].to_owned()))
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let mut broken = Vec::new();
    for page in all_pages() {
        let links = targets(&root().join(&page)).into_iter().filter_map(Result::err);
        broken.extend(links.map(|link| format!("{}: [...{link}", page.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_can_be_reached_from_the_readme() {
    let (mut reached, mut unread) = (BTreeSet::new(), vec![root().join("README.md")]);
    while let Some(page) = unread.pop() {
        let pages = targets(&page).into_iter().flatten();
        let pages = pages.filter(|file| file.extension() == Some("md".as_ref()));
        unread.extend(pages.filter(|page| reached.insert(page.clone())));
    }
    let mut unlinked = all_pages();
    unlinked.retain(|page| {
        page.starts_with("docs") && !reached.contains(&root().join(page).canonicalize().unwrap())
    });
    assert!(unlinked.is_empty(), "no link leads to {unlinked:?}");
}

#[test]
fn a_link_to_no_file_or_no_heading_is_broken() {
    let folder = tempfile::TempDir::new().unwrap();
    let page = folder.path().join("a.md");
    let links = "[a](a.md#run---as-it-is) [b](b.md) [c](#comment) [d](https://example.org/#d)";
    fs::write(&page, format!("## `run --as`, it is\n```sh\n# comment\n```\n{links}")).unwrap();
    let expected =
        [Ok(page.canonicalize().unwrap()), Err("](b.md)".into()), Err("](#comment)".into())];
    assert_eq!(targets(&page), expected);
}
