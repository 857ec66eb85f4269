//! The options that a compiler gets: the caller's, and what clscope adds.

use std::fs::File;
use std::path::Path;

use clscope_spec::build_options;

/// Without it, drivers may withhold the names and types of kernels' arguments.
const ARG_INFO: &str = "-cl-kernel-arg-info";

/// Build options, and what keeps the paths in them valid.
#[derive(Default)]
pub(super) struct Options {
    words: Vec<String>,
    /// Whether clscope asks for [`ARG_INFO`], where the caller did not.
    pub(super) adds_arg_info: bool,
    pub(super) aliases: Vec<Alias>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    open_folders: Vec<File>,
}

/// Another name for a folder, by which the compiler knows it.
#[derive(Clone, Debug)]
pub(super) struct Alias {
    pub(super) for_compiler: String,
    pub(super) for_user: String,
}

impl Alias {
    /// `for_compiler` ends with a separator.
    pub(super) fn new(for_compiler: String, folder: &Path) -> Self {
        Self { for_compiler, for_user: folder.join("").display().to_string() }
    }
}

impl Options {
    /// `given`, after the source's own `folder` for includes.
    pub(super) fn new(given: &str, folder: Option<&Path>, has_arg_info: bool) -> Self {
        let mut options = Self::default();
        if let Some(folder) = folder {
            options.include(folder);
        }
        for option in build_options::parse(given) {
            let quoted = option.value.strip_prefix('"').and_then(|path| path.strip_suffix('"'));
            match quoted.filter(|_| option.flag == "-I") {
                Some(folder) => options.include(folder.as_ref()),
                None => options.words.push(option.text.to_owned()),
            }
        }
        options.adds_arg_info = has_arg_info && !build_options::has(given, ARG_INFO);
        options
    }

    pub(super) fn text(&self) -> String {
        let words = self.words.iter().map(String::as_str);
        words.chain(self.adds_arg_info.then_some(ARG_INFO)).collect::<Vec<_>>().join(" ")
    }

    fn include(&mut self, folder: &Path) {
        let is_plain = |c: char| !c.is_whitespace() && !"\"'".contains(c);
        let name = match folder.to_str() {
            Some(name) if name.chars().all(is_plain) => name.to_owned(),
            _ => self.alias(folder).unwrap_or_else(|| format!("\"{}\"", folder.display())),
        };
        self.words.push(format!("-I{name}"));
    }

    /// PoCL 3.1 takes no path with a space in it, however it is quoted. Linux has a plain name for
    /// any open folder.
    #[cfg(target_os = "linux")]
    fn alias(&mut self, folder: &Path) -> Option<String> {
        use std::os::fd::AsRawFd;

        let open = File::open(folder.join(".")).ok()?;
        // Not `self`: a driver may compile in a process of its own.
        let name = format!("/proc/{}/fd/{}", std::process::id(), open.as_raw_fd());
        if !Path::new(&name).is_dir() {
            return None;
        }
        self.aliases.push(Alias::new(format!("{name}/"), folder));
        self.open_folders.push(open);
        Some(name)
    }

    #[cfg(not(target_os = "linux"))]
    fn alias(&mut self, _folder: &Path) -> Option<String> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::Options;

    #[test]
    fn the_callers_options_pass_between_the_folder_and_the_argument_information() {
        let given = "-D A=\"b  c\"  -I inc\n-I\"plain\" -I \"plain\"";
        let text = Options::new(given, Some("src".as_ref()), true).text();
        assert_eq!(text, "-Isrc -D A=\"b  c\" -I inc -Iplain -Iplain -cl-kernel-arg-info");
        assert_eq!(Options::new("-I", None, false).text(), "-I");
    }

    #[test]
    fn a_folder_that_is_not_there_keeps_its_quotes() {
        assert_eq!(Options::new("-I \"not there\"", None, false).text(), "-I\"not there\"");
    }
}
