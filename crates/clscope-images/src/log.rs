//! Brings a lowered program's build log back to the original's lines.

/// What NVIDIA's compiler and Oclgrind's call a source whatever its `#line` directives say.
const OWN_NAMES: [&str; 2] = ["<kernel>", "input.cl"];

/// The build log of a lowered `text` with the original's files and lines, or none if it has them.
///
/// Most compilers follow the `#line` directives in the text. NVIDIA's and Oclgrind's do not.
pub fn restore_lines(text: &str, log: &str) -> Option<String> {
    let marks = marks(text);
    // Where the original has such a name itself, the compiler may well have followed the marks.
    let is_foreign = |name: &&str| marks.iter().all(|mark| mark.file != *name);
    let names: Vec<_> = OWN_NAMES.into_iter().filter(is_foreign).collect();
    let restore = |line: &str| {
        let rest = names.iter().find_map(|name| line.strip_prefix(name)?.strip_prefix(':'))?;
        let (number, tail) = rest.split_once(':')?;
        let number: usize = number.parse().ok()?;
        let mark = marks[..marks.partition_point(|mark| mark.next <= number)].last()?;
        Some(format!("{}:{}:{tail}", mark.file, mark.line.checked_add(number - mark.next)?))
    };
    let lines = log.split_inclusive('\n');
    let restored: String = lines.map(|line| restore(line).unwrap_or_else(|| line.into())).collect();
    (restored != log).then_some(restored)
}

/// Line `next` of the text stands for this line of this file.
struct Mark<'a> {
    next: usize,
    line: usize,
    file: &'a str,
}

fn marks(text: &str) -> Vec<Mark<'_>> {
    let directives = text.lines().zip(2..).filter_map(|(directive, next)| {
        let (line, file) = directive.strip_prefix("#line ")?.split_once(" \"")?;
        Some(Mark { next, line: line.parse().ok()?, file: file.strip_suffix('"')? })
    });
    directives.collect()
}

#[cfg(test)]
mod tests {
    use super::restore_lines;

    const TEXT: &str = "#line 1 \"<clscope>\"\na\n#line 7 \"a.h\"\nb\n#line 40 \"k.cl\"\nc\nd\n";

    #[test]
    fn each_place_goes_to_the_file_and_line_of_its_mark() {
        let log = "<kernel>:4:2: note: b\n  b\n<kernel>:7:1: error: d\n<kernel>:0:1: x\nend";
        let expected = "a.h:7:2: note: b\n  b\nk.cl:41:1: error: d\n<kernel>:0:1: x\nend";
        assert_eq!(restore_lines(TEXT, log).unwrap(), expected);
    }

    #[test]
    fn a_log_that_has_followed_the_marks_is_left_alone() {
        assert_eq!(restore_lines(TEXT, "k.cl:4:1: error: x\n"), None);
        assert_eq!(
            restore_lines(&TEXT.replace("k.cl", "input.cl"), "input.cl:7:1: error: x"),
            None
        );
    }
}
