//! Prints a document as aligned, wrapped text.

use anstyle::{AnsiColor, Style};
use clscope_spec::text::{printable, printable_lines};
use unicode_width::UnicodeWidthStr;

use super::wrap::{wrap, wrap_prose};
use super::{Block, Document, Point, Span, Tone};

const INDENT: usize = 2;
const GAP: usize = 2;
const COMMON_WIDTH: usize = 100;

/// Where values would have less room than this, each goes below its label.
const NARROWEST_VALUE: usize = 24;

/// What text is printed for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terminal {
    /// In columns. Without one, prose is wrapped to a common width and a table's row is one line.
    pub width: Option<usize>,
    /// Whether to use colour.
    pub colour: bool,
}

impl Tone {
    /// How a terminal shows it.
    pub fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Warning => AnsiColor::Yellow.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
        }
    }
}

impl Document {
    /// As text for `terminal`.
    pub fn to_text(&self, terminal: Terminal) -> String {
        let labels = self.0.iter().flat_map(|block| match block {
            Block::Fields(fields) => fields.as_slice(),
            _ => &[],
        });
        let label_width = labels.map(|(label, _)| printable(label).width()).max().unwrap_or(0);
        let mut printer = Printer { terminal, label_width, indent: 0, text: String::new() };
        let mut follows_heading = true;
        for block in &self.0 {
            if !follows_heading || matches!(block, Block::Title(_)) && !printer.text.is_empty() {
                printer.text.push('\n');
            }
            printer.block(block);
            follows_heading = matches!(block, Block::Title(_) | Block::Heading(_));
        }
        printer.text
    }
}

struct Printer {
    terminal: Terminal,
    label_width: usize,
    indent: usize,
    text: String,
}

impl Printer {
    fn block(&mut self, block: &Block) {
        match block {
            Block::Title(text) => self.heading(text, 0, AnsiColor::Cyan.on_default().bold()),
            Block::Heading(text) => {
                self.heading(text, self.indent.min(INDENT), Style::new().bold())
            }
            Block::Paragraph(span) => self.hanging("", span),
            Block::Items(items) => items.iter().for_each(|item| self.hanging("- ", item)),
            Block::Numbered(points) => self.numbered(points),
            Block::Verbatim(text) => {
                for line in printable_lines(text).lines() {
                    self.line(self.indent + INDENT, line);
                }
            }
            Block::Finding(finding) => {
                let room = self.width().saturating_sub(self.indent);
                for line in finding.to_text(self.terminal.colour, Some(room)).lines() {
                    self.line(self.indent, line);
                }
            }
            Block::Fields(fields) => {
                fields.iter().for_each(|(label, value)| self.field(label, value))
            }
            Block::Table { header, rows } => self.table(header, rows),
        }
    }

    fn heading(&mut self, text: &str, indent: usize, style: Style) {
        for line in wrap(&printable(text), self.width().saturating_sub(indent)) {
            self.line(indent, &self.styled(style, &line));
        }
        self.indent = indent + INDENT;
    }

    /// `lead`, then the span in lines that all start where its first does.
    fn hanging(&mut self, lead: &str, span: &Span) {
        let room = self.width().saturating_sub(self.indent + lead.width());
        let wrap = if span.is_prose { wrap_prose } else { wrap };
        for (index, line) in wrap(&printable(&span.text), room).iter().enumerate() {
            let lead = if index == 0 { lead } else { &" ".repeat(lead.width()) };
            self.line(self.indent, &format!("{lead}{}", self.styled(span.tone.style(), line)));
        }
    }

    fn numbered(&mut self, points: &[Point]) {
        let digits = points.len().to_string().len();
        for (point, number) in points.iter().zip(1..) {
            if number > 1 {
                self.text.push('\n');
            }
            let lead = format!("{number:digits$}. ");
            self.hanging(&lead, &point.text);
            for (label, text) in &point.details {
                self.hanging(&format!("{}{label}: ", " ".repeat(lead.len())), text);
            }
        }
    }

    fn field(&mut self, label: &str, value: &Span) {
        let label = printable(label);
        // Fields under a title line up with those under a heading.
        let column = 2 * INDENT + self.label_width + GAP;
        if column + NARROWEST_VALUE > self.width() {
            self.hanging("", &label.as_ref().into());
            return self.hanging(&" ".repeat(INDENT), value);
        }
        self.hanging(&padded(&label, column - self.indent), value);
    }

    fn table(&mut self, header: &[String], rows: &[Vec<Span>]) {
        let header: Vec<_> = header.iter().map(|title| Tone::Strong.of(title)).collect();
        let rows = || [&header].into_iter().chain(rows);
        let mut widths = vec![0; header.len()];
        for row in rows() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = printable(&cell.text).width().max(*width);
            }
        }
        let gaps = GAP * widths.len().saturating_sub(1);
        if let Some(width) = self.terminal.width {
            narrow(&mut widths, width.saturating_sub(self.indent + gaps));
        }
        rows().for_each(|row| self.row(row, &widths));
    }

    fn row(&mut self, row: &[Span], widths: &[usize]) {
        let cells: Vec<_> = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| wrap(&printable(&cell.text), *width))
            .collect();
        for index in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for ((lines, cell), width) in cells.iter().zip(row).zip(widths) {
                let text = lines.get(index).map_or("", String::as_str);
                line += &self.styled(cell.tone.style(), text);
                line += &" ".repeat(width.saturating_sub(text.width()) + GAP);
            }
            self.line(self.indent, &line);
        }
    }

    fn width(&self) -> usize {
        self.terminal.width.unwrap_or(COMMON_WIDTH)
    }

    fn styled(&self, style: Style, text: &str) -> String {
        if self.terminal.colour && !text.is_empty() {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }

    fn line(&mut self, indent: usize, text: &str) {
        self.text += format!("{:indent$}{text}", "").trim_end();
        self.text.push('\n');
    }
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Takes from the widest columns until all fit in `room`, or would be too narrow to read.
fn narrow(widths: &mut [usize], room: usize) {
    let fits = |limit: usize| widths.iter().map(|width| limit.min(*width)).sum::<usize>() <= room;
    let widest = widths.iter().copied().max().unwrap_or(0).min(room);
    let limit =
        (NARROWEST_VALUE..=widest).rev().find(|limit| fits(*limit)).unwrap_or(NARROWEST_VALUE);
    widths.iter_mut().for_each(|width| *width = limit.min(*width));
}

#[cfg(test)]
mod tests {
    use super::{Document, Point, Span, Terminal, Tone};

    fn text(document: &Document, width: usize) -> String {
        document.to_text(Terminal { width: Some(width), colour: false })
    }

    #[test]
    fn values_line_up_and_wrap_between_items() {
        let mut document = Document::new();
        document.title("Device");
        document.fields([("Name", "名前")]);
        document.heading("Compiler");
        document.fields([("Versions", "OpenCL C 1.0, OpenCL C 1.1, OpenCL C 1.2")]);
        let expected = "\
Device
  Name        名前

  Compiler
    Versions  OpenCL C 1.0, OpenCL C 1.1,
              OpenCL C 1.2
";
        assert_eq!(text(&document, 50), expected);
        assert!(text(&document, 30).contains("    Versions\n      OpenCL C 1.0,\n"));
    }

    #[test]
    fn a_wide_table_wraps_its_widest_column() {
        let mut document = Document::new();
        let name = "a name that is far too long for so narrow a terminal";
        document.table(["Id", "Name", "Type"], vec![vec!["0:0".into(), name.into(), "GPU".into()]]);
        let expected = "\
Id   Name                           Type
0:0  a name that is far too long    GPU
     for so narrow a terminal
";
        assert_eq!(text(&document, 40), expected);
    }

    #[test]
    fn a_point_hangs_from_its_number_and_keeps_code_in_one_piece() {
        let mut document = Document::new();
        let details = vec![("Fix", Span::prose("Run `clscope get name` again, and again."))];
        document.numbered([Point { text: "A *bad* name".into(), details }]);
        let expected = "\
1. A *bad* name
   Fix: Run
        `clscope get name`
        again, and again.
";
        assert_eq!(text(&document, 26), expected);
        let markdown =
            "1. A \\*bad\\* name\n   - **Fix:** Run `clscope get name` again, and again.\n";
        assert_eq!(document.to_markdown(), markdown);
    }

    #[test]
    fn foreign_escapes_never_reach_the_terminal() {
        let mut document = Document::new();
        document.paragraph(Tone::Bad.of("\x1b[2J"));
        let printed = document.to_text(Terminal { width: None, colour: true });
        assert_eq!(printed, "\x1b[1m\x1b[31m\\x1b[2J\x1b[0m\n");
    }
}
