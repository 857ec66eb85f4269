//! Follows `#line` directives, to tell which line of which file a line of source stands for.

/// What NVIDIA's compiler and Oclgrind's call a source whatever its `#line` directives say.
const OWN_NAMES: [&str; 2] = ["<kernel>", "input.cl"];

/// The `#line` directives of one text. Lines count from 1.
#[derive(Clone, Debug)]
pub struct SourceMap {
    /// In order. The first is for line 1.
    runs: Vec<Run>,
}

/// Lines of the text, with no directive among them, that stand for consecutive lines of a file.
#[derive(Clone, Debug)]
struct Run {
    start: usize,
    length: usize,
    file: String,
    first_line: usize,
}

impl SourceMap {
    /// `name` is that of the lines before the first directive that names a file.
    pub fn new(name: &str, text: &[u8]) -> Self {
        let mut runs = Vec::new();
        let mut run = Run { start: 1, length: 0, file: name.to_owned(), first_line: 1 };
        for (line, next) in text.split(|&byte| byte == b'\n').zip(2..) {
            match line_directive(line) {
                Some((first_line, file)) => {
                    let file = file.unwrap_or_else(|| run.file.clone());
                    runs.push(run);
                    run = Run { start: next, length: 0, file, first_line };
                }
                None => run.length += 1,
            }
        }
        runs.push(run);
        Self { runs }
    }

    /// The file and the line that `line` of the text stands for.
    pub fn original(&self, line: usize) -> Option<(&str, usize)> {
        let run = self.runs[..self.runs.partition_point(|run| run.start <= line)].last()?;
        Some((&run.file, run.first_line.checked_add(line - run.start)?))
    }

    /// The first line of the text that stands for `line` of `file`.
    pub fn find(&self, file: &str, line: usize) -> Option<usize> {
        self.runs.iter().filter(|run| run.file == file).find_map(|run| {
            let offset = line.checked_sub(run.first_line).filter(|&offset| offset < run.length)?;
            Some(run.start + offset)
        })
    }

    /// The text's build log with the original's files and lines, or none if it has them already.
    ///
    /// Most compilers follow `#line` directives. NVIDIA's and Oclgrind's do not.
    pub fn restore_log(&self, log: &str) -> Option<String> {
        // Where a directive has such a name itself, the compiler may well have followed it.
        let is_foreign = |name: &&str| self.runs[1..].iter().all(|run| run.file != *name);
        let names: Vec<_> = OWN_NAMES.into_iter().filter(is_foreign).collect();
        let restore = |whole: &str| {
            let line = whole.strip_prefix("In file included from ").unwrap_or(whole);
            let head = &whole[..whole.len() - line.len()];
            let rest = names.iter().find_map(|name| line.strip_prefix(name)?.strip_prefix(':'))?;
            let (number, tail) = rest.split_once(':')?;
            let (file, number) = self.original(number.parse().ok()?)?;
            // An unnamed text keeps the compiler's name for it.
            let file = if file.is_empty() { &line[..line.len() - rest.len() - 1] } else { file };
            Some(format!("{head}{file}:{number}:{tail}"))
        };
        let lines = log.split_inclusive('\n');
        let restored: String =
            lines.map(|line| restore(line).unwrap_or_else(|| line.into())).collect();
        (restored != log).then_some(restored)
    }
}

/// Whether a line of source is a `#line` directive.
pub fn is_line_directive(line: &str) -> bool {
    line_directive(line.as_bytes()).is_some()
}

/// The number and the file of `#line 7 "file"`, or of a preprocessor's `# 7 "file"`.
fn line_directive(line: &[u8]) -> Option<(usize, Option<String>)> {
    let rest = str::from_utf8(line.trim_ascii().strip_prefix(b"#")?).ok()?.trim_start();
    let rest = rest.strip_prefix("line").unwrap_or(rest);
    let number = rest.split_whitespace().next()?.parse().ok()?;
    Some((number, rest.split_once('"').map(|(_, quoted)| unescaped(quoted))))
}

/// What comes before the closing quote.
fn unescaped(quoted: &str) -> String {
    let mut characters = quoted.chars();
    let next = || match characters.next()? {
        '"' => None,
        '\\' => characters.next(),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::SourceMap;

    const TEXT: &str = "#line 1 \"<clscope>\"\na\n#line 7 \"a.h\"\nb\n#line 40 \"k.cl\"\nc\nd\n";

    fn restore(text: &str, log: &str) -> Option<String> {
        SourceMap::new("", text.as_bytes()).restore_log(log)
    }

    #[test]
    fn each_place_goes_to_the_file_and_line_of_its_directive() {
        let log = "<kernel>:4:2: note: b\n  b\n<kernel>:7:1: error: d\n<kernel>:0:1: x\nend";
        let expected = "a.h:7:2: note: b\n  b\nk.cl:41:1: error: d\n<kernel>:0:1: x\nend";
        assert_eq!(restore(TEXT, log).unwrap(), expected);
    }

    #[test]
    fn a_log_that_has_followed_the_directives_is_left_alone() {
        assert_eq!(restore(TEXT, "k.cl:4:1: error: x\n"), None);
        assert_eq!(restore(&TEXT.replace("k.cl", "input.cl"), "input.cl:7:1: error: x"), None);
    }

    #[test]
    fn a_directive_without_a_file_keeps_the_last_one() {
        let log = restore("prelude\n#line 1\nx", "<kernel>:3:1: error: x");
        assert_eq!(log.unwrap(), "<kernel>:1:1: error: x");
        let map = SourceMap::new("k.cl", b"a\n# 5 \"c:\\\\b.h\" 1\nb\n#line 9\nc");
        assert_eq!([map.original(1), map.original(5)], [Some(("k.cl", 1)), Some(("c:\\b.h", 9))]);
        assert_eq!([map.find("c:\\b.h", 9), map.find("k.cl", 2)], [Some(5), None]);
    }
}
