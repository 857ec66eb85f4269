//! Durations, shares and long names, as the profile writes them.

pub(crate) use clscope_spec::text::duration;

const WIDEST_NAME: usize = 66;

/// As in `62%` or `0.5%`.
pub(crate) fn share(part: u64, whole: u64) -> String {
    match 100.0 * part.min(whole) as f64 / whole.max(1) as f64 {
        percent if percent < 0.05 && part > 0 => "<0.1%".to_owned(),
        percent if percent < 9.95 => format!("{percent:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

/// A name or a place that fits a table's column. It loses its folders first, then its lists of
/// template arguments and of parameters, the functions of its places, its caller, and last its middle.
pub(crate) fn shortened(name: &str) -> String {
    let mut name = name.to_owned();
    if name.chars().count() > WIDEST_NAME {
        let words = name.split(' ').map(|word| match word.rsplit_once('/') {
            Some((_, file)) if file.contains(':') => file,
            _ => word,
        });
        name = Vec::from_iter(words).join(" ");
    }
    for (open, close) in [('<', '>'), ('(', ')')] {
        if name.chars().count() > WIDEST_NAME {
            name = without_lists(&name, open, close).unwrap_or(name);
        }
    }
    while let Some(shorter) = without_function(&name).filter(|_| name.chars().count() > WIDEST_NAME)
    {
        name = shorter;
    }
    if let Some(caller) = name.find(", from ").filter(|_| name.chars().count() > WIDEST_NAME) {
        name.truncate(caller);
    }
    let letters = Vec::from_iter(name.chars());
    if letters.len() <= WIDEST_NAME {
        return name;
    }
    let (head, tail) =
        (&letters[..WIDEST_NAME * 2 / 3], &letters[letters.len() - WIDEST_NAME / 3..]);
    head.iter().chain(&['…']).chain(&tail[1..]).collect()
}

/// Leaves out the first ` in NAME`, if there is one.
fn without_function(text: &str) -> Option<String> {
    let (place, rest) = text.split_once(" in ")?;
    let end = [", from ", " to "].iter().filter_map(|next| rest.find(next)).min();
    Some(place.to_owned() + &rest[end.unwrap_or(rest.len())..])
}

/// A bracket that follows no name stays, as in Python's `<module>`. None if the brackets do not pair.
fn without_lists(name: &str, open: char, close: char) -> Option<String> {
    let (mut short, mut depth) = (String::new(), 0usize);
    for letter in name.chars() {
        let follows_name =
            short.ends_with(|last: char| last.is_alphanumeric() || "_>]".contains(last));
        if depth > 0 {
            depth = depth + usize::from(letter == open) - usize::from(letter == close);
            short.extend((depth == 0).then_some(close));
        } else if letter == open && follows_name {
            short.extend([open, '…']);
            depth = 1;
        } else {
            short.push(letter);
        }
    }
    (depth == 0).then_some(short)
}

#[cfg(test)]
mod tests {
    use super::{WIDEST_NAME, share, shortened};

    #[test]
    fn a_long_name_keeps_what_tells_it_from_others() {
        let types = "std::vector<float, std::allocator<float> >";
        let name = format!(
            "/src/a.cpp:7 in Solver<{types}>::step({types} const&, {types}&), from b.cpp:9"
        );
        assert_eq!(shortened(&name), "a.cpp:7 in Solver<…>::step(…), from b.cpp:9");
        let gap = "host code from slow.c:133 in sparse_work to slow.c:132 in sparse_work";
        assert_eq!(shortened(gap), "host code from slow.c:133 to slow.c:132 in sparse_work");
        let long = format!("a.py:7 in <module>, from a.cpp:9 in f<{}>", "T".repeat(60));
        assert_eq!(shortened(&long), "a.py:7 in <module>, from a.cpp:9 in f<…>");
        assert_eq!(shortened("f<int>(char)"), "f<int>(char)");
        let cut = shortened(&format!("operator<{}end", "é".repeat(200)));
        assert!(cut.starts_with("operator<é") && cut.ends_with("éend"), "{cut}");
        assert_eq!(cut.chars().count(), WIDEST_NAME);
    }

    #[test]
    fn a_small_share_is_not_shown_as_none() {
        let shares = [0, 1, 50, 6_249, 20_000].map(|part| share(part, 10_000));
        assert_eq!(shares, ["0.0%", "<0.1%", "0.5%", "62%", "100%"]);
    }
}
