//! Prints a document as GitHub's Markdown, to paste into a bug report.

use clscope_spec::text::{printable, printable_lines};

use super::{Block, Document, Point, Span, Tone};
use crate::{Finding, home};

impl Document {
    /// As Markdown, with `~` for the home folder.
    pub fn to_markdown(&self) -> String {
        self.0.iter().map(block).collect::<Vec<_>>().join("\n")
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Title(text) => format!("## {}\n", escape(text)),
        Block::Heading(text) => format!("### {}\n", escape(text)),
        Block::Paragraph(text) => format!("{}\n", opening(text)),
        Block::Items(items) => items.iter().map(|item| format!("- {}\n", opening(item))).collect(),
        Block::Numbered(points) => points.iter().zip(1..).map(|(p, n)| point(p, n)).collect(),
        Block::Verbatim(text) => code_block(text),
        Block::Finding(finding) => as_document(finding).to_markdown(),
        Block::Fields(fields) => {
            let rows = fields.iter().map(|(label, value)| row([escape(label), span(value)]));
            row(["", ""].map(String::from)) + &rule(2) + &rows.collect::<String>()
        }
        Block::Table { header, rows } => {
            let rows: String = rows.iter().map(|cells| row(cells.iter().map(span))).collect();
            row(header.iter().map(|title| escape(title))) + &rule(header.len()) + &rows
        }
    }
}

fn as_document(finding: &Finding) -> Document {
    let mut document = Document::new();
    document.heading(format!("{}: {}", finding.severity, finding.heading()));
    finding.location.iter().for_each(|location| document.paragraph(format!("At {location}:")));
    let callers = finding.callers();
    for sentence in [&finding.message].into_iter().chain(&callers).chain(&finding.notes) {
        document.paragraph(sentence.as_str());
    }
    for (place, label) in finding.kernel_places() {
        document.paragraph(format!("At {place}: {label}"));
        place.source.iter().for_each(|line| document.verbatim(line));
    }
    finding.fix.iter().for_each(|fix| document.verbatim(home::shorten_in_script(fix)));
    finding.diagnostics.iter().for_each(|lines| document.verbatim(lines));
    document
}

fn code_block(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", printable_lines(&home::shorten(text)).trim_end())
}

fn point(point: &Point, number: usize) -> String {
    let lead = format!("{number}. ");
    let indent = " ".repeat(lead.len());
    let details = point.details.iter();
    let details = details.map(|(label, text)| format!("{indent}- **{label}:** {}\n", span(text)));
    format!("{lead}{}\n{}", opening(&point.text), details.collect::<String>())
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().map(|cell| format!("| {cell} ")).collect::<String>() + "|\n"
}

fn rule(columns: usize) -> String {
    "|---".repeat(columns) + "|\n"
}

fn span(span: &Span) -> String {
    let text = if span.is_prose { span.text.clone() } else { escape(&span.text) };
    let stands_out = matches!(span.tone, Tone::Strong | Tone::Warning | Tone::Bad);
    if stands_out && !text.is_empty() { format!("**{text}**") } else { text }
}

/// A span at the start of a line, where it could begin a list or underline a heading.
fn opening(text: &Span) -> String {
    let mut text = span(text);
    let after_digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let markers: &[char] = if after_digits == 0 { &['-', '+', '='] } else { &['.', ')'] };
    if text[after_digits..].starts_with(markers) {
        text.insert(after_digits, '\\');
    }
    text
}

fn escape(text: &str) -> String {
    let characters: Vec<char> = printable(&home::shorten(text.trim())).chars().collect();
    let is_word = |index: Option<usize>| {
        index.and_then(|index| characters.get(index)).is_some_and(|c| c.is_alphanumeric())
    };
    let mut escaped = String::with_capacity(text.len());
    for (index, &c) in characters.iter().enumerate() {
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '$' => true,
            // Inside a word, as in every constant's name, it emphasizes nothing.
            '_' => !(is_word(index.checked_sub(1)) && is_word(Some(index + 1))),
            // These would make links.
            ':' => characters.get(index + 1) == Some(&'/'),
            '.' => characters[..index].ends_with(&['w'; 3]),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::Document;

    #[test]
    fn markup_in_a_value_stays_text() {
        let mut document = Document::new();
        document.table(["CL_NAME"], vec![vec!["a|b <i>*c*</i> [d](http://e)\n_f_".into()]]);
        document.paragraph("1. not a list");
        document.verbatim("```\nstill inside");
        let expected = r"| CL_NAME |
|---|
| a\|b \<i\>\*c\*\</i\> \[d\](http\://e)\\n_f\_ |

1\. not a list

````text
```
still inside
````
";
        assert_eq!(document.to_markdown(), expected);
    }
}
