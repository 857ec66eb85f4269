//! Text in SARIF, where braces make a placeholder and `[text](target)` a link.

use clscope_spec::text::printable_lines;
use serde_json::{Value, json};

use crate::home;

/// A message that only says `text`.
pub(super) fn of(text: &str) -> Value {
    json!({"text": escape(text)})
}

pub(super) fn escape(text: &str) -> String {
    let text = home::shorten(&printable_lines(text));
    text.replace('{', "{{").replace('}', "}}").replace("](", "] (")
}

/// A link to the related location with this id.
pub(super) fn link(text: &str, id: usize) -> String {
    let text = escape(text).replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    format!("[{text}]({id})")
}

#[cfg(test)]
mod tests {
    #[test]
    fn foreign_text_makes_no_placeholder_and_no_link() {
        assert_eq!(super::escape("{0} [a](b)\x1b"), r"{{0}} [a] (b)\x1b");
        assert_eq!(super::link(r"v[i]\", 2), r"[v\[i\]\\](2)");
    }
}
