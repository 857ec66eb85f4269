//! The package for Windows: one folder, with the executable and the manual.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::release::Release;
use super::tree;
use crate::process::output;

/// A zip keeps each file's time, and the order in which the files are named.
const ARCHIVE: &str = r#"
    find "$1" -exec touch --date "@$2" {} + && find "$1" | LC_ALL=C sort | TZ=UTC zip -qX9 -@ "$1.zip"
"#;

/// Makes it in `scratch`, and gives its name.
pub(super) fn make(release: &Release, scratch: &Path) -> Result<String> {
    let stem = release.stem();
    let folder = scratch.join(&stem);
    fs::create_dir(&folder)?;
    tree::strip(release, &folder.join("clscope.exe"))?;
    tree::add_documents(release, &folder)?;
    tree::add_own_licences(&folder)?;
    tree::open_to_all(&folder)?;
    output(
        Command::new("sh").args(["-c", ARCHIVE, "sh", &stem, &release.time]).current_dir(scratch),
    )?;
    Ok(format!("{stem}.zip"))
}
