//! Saves binaries and logs, under names that neither a file's nor a driver's text can bend.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

use super::Builds;
use crate::output::file::{check_replaceable, replace_file};

/// Two parts this long leave room within the 255 bytes of a file name.
const LONGEST_PART: usize = 64;

/// Makes `folder`, and fails now if nothing could be saved there later.
pub(crate) fn prepare_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    check_replaceable(&folder.join("program.log"))
}

impl Builds<'_> {
    /// Writes `STEM.P-D.DEVICE.log` for each build, and `.bin` where there is a binary.
    /// Those of a lowered build have `.lowered` in their names, and its `.cl` beside them.
    pub(crate) fn save(&mut self, folder: &Path) -> Result<()> {
        let mut taken = HashSet::new();
        for build in &mut self.builds {
            let stem = safe(&build.file.file_stem().unwrap_or_default().to_string_lossy());
            let device =
                format!("{}.{}", safe(&build.device.to_string()), safe(build.device.name()));
            // Files of one name in two folders, or of two names that look alike once safe.
            let mut name = format!("{stem}.{device}");
            for number in 2.. {
                if taken.insert(name.to_lowercase()) {
                    break;
                }
                name = format!("{stem}-{number}.{device}");
            }

            if let Some(text) = &build.report.lowered {
                name += ".lowered";
                let source = folder.join(format!("{name}.cl"));
                replace_file(&source, text.as_bytes())?;
                build.saved_source = Some(source);
            }
            let (log, binary) =
                (folder.join(format!("{name}.log")), folder.join(format!("{name}.bin")));
            replace_file(&log, build.report.log.as_bytes())?;
            build.saved_log = Some(log);
            if build.binary.is_empty() {
                remove_stale(&binary)?;
            } else {
                replace_file(&binary, &build.binary)?;
                build.saved_binary = Some(binary);
            }
        }
        Ok(())
    }
}

/// An earlier run's binary would pass for the result of this one.
fn remove_stale(binary: &Path) -> Result<()> {
    match fs::remove_file(binary) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other.with_context(|| format!("cannot remove {}", binary.display())),
    }
}

/// The letters, digits and underscores of `text`, with a dash for each run of anything else.
fn safe(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    name.truncate(LONGEST_PART);
    if name.is_empty() { "unnamed".into() } else { name }
}

#[cfg(test)]
mod tests {
    use super::safe;

    #[test]
    fn names_hold_nothing_that_a_shell_or_a_path_would_act_on() {
        assert_eq!(safe("Intel(R) Xeon(R) @ 2.60GHz"), "Intel-R-Xeon-R-2-60GHz");
        assert_eq!(safe("../../a b/$(c)\n"), "a-b-c");
        assert_eq!(safe("--ß.."), "unnamed");
        assert_eq!(safe(&"x".repeat(300)).len(), 64);
    }
}
