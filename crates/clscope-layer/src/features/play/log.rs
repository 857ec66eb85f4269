//! Takes the prelude's lines off the line numbers in a build log, for the compilers that follow
//! `#line` in `__LINE__` but not in their messages.

/// How the names of their platforms begin, and what they call the program's source.
const SOURCE_NAMES: [(&str, &str); 2] = [("NVIDIA", "<kernel>:"), ("Oclgrind", "input.cl:")];

/// None if that platform's log is right as it is.
pub(super) fn renumbered(log: &[u8], platform: &[u8], prelude: &str) -> Option<Vec<u8>> {
    let (_, source) =
        SOURCE_NAMES.iter().find(|(name, _)| platform.starts_with(name.as_bytes()))?;
    let heads = [(*source).to_owned(), format!("In file included from {source}")];
    let added = prelude.lines().count();
    let renumber = |line: &[u8]| {
        let head = heads.iter().find(|head| line.starts_with(head.as_bytes()))?;
        let rest = &line[head.len()..];
        let (digits, tail) = rest.split_at(rest.iter().position(|byte| !byte.is_ascii_digit())?);
        let number: usize = str::from_utf8(digits).ok()?.parse().ok()?;
        // What the prelude itself objects to goes to the first line.
        let number = number.saturating_sub(added).max(1);
        Some([format!("{head}{number}").as_bytes(), tail].concat())
    };
    let lines = log.split_inclusive(|&byte| byte == b'\n');
    Some(lines.flat_map(|line| renumber(line).unwrap_or_else(|| line.to_vec())).collect())
}

#[cfg(test)]
mod tests {
    use super::renumbered;

    const PRELUDE: &str = "#undef a\n#line 1\n";

    #[test]
    fn only_the_lines_of_the_program_s_own_source_move() {
        let log = "In file included from <kernel>:3:\na.h:7:1: error: x\n\
                   <kernel>:12:22: error: y\n<kernel>:1:2: error: z\n\0";
        let expected = "In file included from <kernel>:1:\na.h:7:1: error: x\n\
                        <kernel>:10:22: error: y\n<kernel>:1:2: error: z\n\0";
        assert_eq!(
            renumbered(log.as_bytes(), b"NVIDIA CUDA", PRELUDE).unwrap(),
            expected.as_bytes()
        );
        assert_eq!(renumbered(b"input.cl:9:1: error: x", b"rusticl", PRELUDE), None);
    }
}
