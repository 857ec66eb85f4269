//! Reads a page's blocks of code, and the comments above them that say how they run.

use clscope_testkit::Driver;

/// Languages whose blocks hold nothing to run.
const INERT: [&str; 6] = ["text", "c", "cmake", "json", "toml", "yaml"];

pub(super) struct Block {
    pub(super) line: usize,
    pub(super) marks: Marks,
    pub(super) code: Code,
}

pub(super) enum Code {
    Commands(Vec<Command>),
    Edit(Edit),
    Rust(String),
}

/// What a `diff` block does to a file.
pub(super) struct Edit {
    pub(super) file: String,
    pub(super) old: String,
    pub(super) new: String,
}

pub(super) struct Command {
    pub(super) text: String,
    /// What a `console` block shows after it.
    pub(super) output: Option<String>,
}

/// Each is a line `<!-- NAME: VALUE -->` just above the block.
#[derive(Default)]
pub(super) struct Marks {
    is_not_run: bool,
    pub(super) drivers: Vec<Driver>,
    pub(super) before: Vec<String>,
    pub(super) exits: Vec<i32>,
    pub(super) varies: Vec<String>,
    pub(super) is_in_any_order: bool,
}

/// The blocks that are to be run. An error starts with a line number.
pub(super) fn parse(markdown: &str) -> Result<Vec<Block>, String> {
    let lines: Vec<&str> = markdown.lines().collect();
    let is_fence = |index: &usize| lines[*index].trim_start().starts_with("```");
    let mut fences = (0..lines.len()).filter(is_fence);
    let mut blocks = Vec::new();
    while let Some(start) = fences.next() {
        let line = start + 1;
        let end = fences.next().ok_or(format!("{line}: the block is never closed"))?;
        let located = |fault| format!("{line}: {fault}");
        let marks = Marks::at_the_end_of(&lines[..start]).map_err(located)?;
        let (indent, language) = lines[start].split_once("```").unwrap();
        let body = lines[line..end].iter().map(|text| text.strip_prefix(indent).unwrap_or(text));
        if !marks.is_not_run && !INERT.contains(&language) {
            blocks.push(Block { line, marks, code: code(language, body).map_err(located)? });
        }
    }
    Ok(blocks)
}

fn code<'a>(language: &str, lines: impl Iterator<Item = &'a str>) -> Result<Code, String> {
    let shows_output = match language {
        "rust" => return Ok(Code::Rust(lines.collect::<Vec<_>>().join("\n"))),
        "diff" => return edit(&lines.collect::<Vec<_>>()).map(Code::Edit),
        "sh" => false,
        "console" => true,
        _ => {
            return Err(format!(
                "use sh, console, diff, rust or {INERT:?} for language `{language}`"
            ));
        }
    };
    let mut commands: Vec<Command> = Vec::new();
    for line in lines {
        let start = if shows_output { line.strip_prefix("$ ") } else { Some(line) };
        match (commands.last_mut(), start) {
            (Some(last), _) if last.text.ends_with(['\\', '|']) => {
                last.text += &format!("\n{line}")
            }
            (_, Some(text)) if text.is_empty() || text.starts_with('#') => {}
            (_, Some(text)) => {
                commands
                    .push(Command { text: text.into(), output: shows_output.then(String::new) });
            }
            (Some(Command { output: Some(output), .. }), None) => *output += &format!("{line}\n"),
            (_, None) => return Err("a command in a console block starts with `$ `".into()),
        }
    }
    Ok(Code::Commands(commands))
}

fn edit(lines: &[&str]) -> Result<Edit, String> {
    let file = lines.first().and_then(|line| line.strip_prefix("--- "));
    let file = file.ok_or("a diff block starts with `--- FILE`")?.to_owned();
    let side = |sign: char| {
        let lines = lines[1..].iter().filter_map(|line| line.strip_prefix([sign, ' ']));
        lines.flat_map(|line| [line, "\n"]).collect()
    };
    Ok(Edit { file, old: side('-'), new: side('+') })
}

impl Marks {
    fn at_the_end_of(lines: &[&str]) -> Result<Self, String> {
        let comments = lines.iter().rev().map_while(|line| {
            line.trim().strip_prefix("<!--")?.strip_suffix("-->")?.split_once(':')
        });
        let mut marks = Self::default();
        for (name, value) in comments.collect::<Vec<_>>().into_iter().rev() {
            marks.add(name.trim(), value.trim())?;
        }
        Ok(marks)
    }

    fn add(&mut self, name: &str, value: &str) -> Result<(), String> {
        let words = value.split_whitespace();
        match (name, value) {
            (_, "") => return Err(format!("the mark `{name}` needs a value")),
            ("not run", _) => self.is_not_run = true,
            ("drivers", _) => self.drivers = words.map(driver).collect::<Result<_, _>>()?,
            ("before", _) => self.before.push(value.into()),
            ("exits", _) => self.exits = words.map(status).collect::<Result<_, _>>()?,
            ("varies", _) => self.varies.push(value.into()),
            ("order", "any") => self.is_in_any_order = true,
            _ => return Err(format!("there is no mark `{name}` with the value `{value}`")),
        }
        Ok(())
    }
}

fn driver(name: &str) -> Result<Driver, String> {
    let is_meant = |driver: &Driver| format!("{driver:?}").eq_ignore_ascii_case(name);
    Driver::ALL.into_iter().find(is_meant).ok_or(format!("`{name}` is none of {:?}", Driver::ALL))
}

fn status(word: &str) -> Result<i32, String> {
    word.parse().map_err(|_| format!("`{word}` is no exit status"))
}
