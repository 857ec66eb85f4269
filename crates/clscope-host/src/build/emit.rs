//! The files of `--emit`, under names that are safe whatever a source file or a device is called.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Builds;

/// Two parts this long leave room within the 255 bytes of a file name.
const LONGEST_PART: usize = 64;

/// A file that belongs to a build.
pub struct Artifact<'a> {
    /// Where it goes.
    pub path: PathBuf,
    /// `None` if the build has no such file, so that an earlier run's must be removed.
    pub contents: Option<&'a [u8]>,
}

impl Builds<'_> {
    /// Gives each build its files in `folder`, which its views then name: `STEM.P-D.DEVICE.log`
    /// and `.bin`. Those of a lowered build have `.lowered` in their names, and its `.cl` beside them.
    pub fn artifacts(&mut self, folder: &Path) -> Vec<Artifact<'_>> {
        let mut taken = HashSet::new();
        let mut artifacts = Vec::new();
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

            let lowered = build.report.lowered.as_ref();
            let infix = if lowered.is_some() { ".lowered" } else { "" };
            let mut add = |ending, contents| {
                let path = folder.join(format!("{name}{infix}.{ending}"));
                artifacts.push(Artifact { path: path.clone(), contents });
                contents.map(|_| path)
            };
            build.saved_source = lowered.and_then(|text| add("cl", Some(text.as_bytes())));
            build.saved_log = add("log", Some(build.report.log.as_bytes()));
            build.saved_binary = add("bin", Some(&build.binary[..]).filter(|it| !it.is_empty()));
        }
        artifacts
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
