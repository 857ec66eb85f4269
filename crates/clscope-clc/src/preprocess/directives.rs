//! Obeys the lines that begin with `#`.

use std::rc::Rc;

use super::Preprocessor;
use super::files::Header;
use super::macros::{Macro, macro_name};
use crate::error::Result;
use crate::lexer;
use crate::token::{Token, TokenKind, spaced, spelling};

impl Preprocessor<'_> {
    /// `line` is what follows the `#`. Gives a directive if the compiler must see it too.
    pub(super) fn obey(&mut self, line: &[Token]) -> Result<Option<Token>> {
        let Some((name, operands)) = line.split_first() else { return Ok(None) };
        match &*name.text {
            "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                self.branch(name, operands)?;
            }
            other if !self.conditions.is_active() => self.skipped_include |= other == "include",
            "define" => {
                let (defined, definition) = Macro::parse(name, operands)?;
                self.macros.insert(defined, Some(Rc::new(definition)));
            }
            "undef" => return self.undefine(name, operands).map(Some),
            "include" => {
                let header = self.header(name, operands)?;
                if !self.files.include(&header, name)? {
                    let missing = name.invalid(format_args!("cannot find `{}`", header.name));
                    self.error.get_or_insert(missing);
                }
            }
            "line" => self.renumber(line, operands)?,
            _ if name.kind == TokenKind::Number => self.renumber(line, line)?,
            "pragma" => return self.pragma(name, operands),
            "warning" => return Ok(Some(directive(name, &spelling(line)))),
            "error" => {
                self.error.get_or_insert(name.invalid(format_args!("#{}", spelling(line))));
            }
            "ident" => {}
            other => return Err(name.invalid(format_args!("`#{other}` is not known"))),
        }
        Ok(None)
    }

    /// The compiler is told too, as the macro may be the device's.
    fn undefine(&mut self, at: &Token, operands: &[Token]) -> Result<Token> {
        let name = macro_name(at, operands)?;
        self.macros.insert(Rc::clone(&name.text), None);
        Ok(directive(at, &format!("undef {}", name.text)))
    }

    pub(super) fn header(&mut self, at: &Token, operands: &[Token]) -> Result<Header> {
        let header = match self.written_header(operands) {
            None => self.expand_all(operands.to_vec()).map(|all| self.written_header(&all))?,
            written => written,
        };
        header.ok_or_else(|| at.invalid("expected \"FILE\" or <FILE>"))
    }

    fn written_header(&self, operands: &[Token]) -> Option<Header> {
        let (first, rest) = operands.split_first()?;
        if first.is("<") {
            let end = rest.iter().position(|token| token.is(">"))?;
            return Some(Header { name: spelling(&rest[..end]), is_quoted: false });
        }
        Some(Header { name: self.unquoted(first)?, is_quoted: true })
    }

    fn renumber(&mut self, line: &[Token], operands: &[Token]) -> Result<()> {
        let operands = self.expand_all(operands.to_vec())?;
        let number = operands.first().and_then(|number| number.text.parse().ok());
        let number = number.ok_or_else(|| line[0].invalid("`#line` needs a number"))?;
        let name = operands.get(1).and_then(|name| self.unquoted(name));
        self.files.renumber(&line[line.len() - 1], number, name.as_deref());
        Ok(())
    }

    fn pragma(&mut self, at: &Token, operands: &[Token]) -> Result<Option<Token>> {
        let text = match operands.first().map(|first| &*first.text) {
            Some("once") => {
                self.files.include_only_once();
                return Ok(None);
            }
            Some(kind @ ("push_macro" | "pop_macro")) => {
                let name = operands.get(2).and_then(|name| self.unquoted(name));
                let name =
                    name.ok_or_else(|| at.invalid(format_args!("`{kind}` needs a string")))?;
                if kind == "push_macro" {
                    self.push_macro(name)
                } else {
                    self.pop_macro(&name)
                }
                // The compiler is told too, as the macro may be the device's.
                spelling(operands)
            }
            None | Some("OPENCL" | "STDC") => spelling(operands),
            // As in `#pragma unroll RADIUS`. The compiler will no longer know the macro.
            Some(kind) => format!("{kind} {}", spaced(&self.expand_all(operands[1..].to_vec())?)),
        };
        Ok(Some(directive(at, &format!("pragma {text}"))))
    }

    fn push_macro(&mut self, name: String) {
        let saved = self.macros.get(&*name).cloned();
        self.pushed.entry(name).or_default().push(saved);
    }

    fn pop_macro(&mut self, name: &str) {
        match self.pushed.get_mut(name).and_then(Vec::pop) {
            Some(Some(definition)) => self.macros.insert(name.into(), definition),
            Some(None) => self.macros.remove(name),
            None => None,
        };
    }

    pub(super) fn pragma_operator(&mut self, at: &Token) -> Result<Option<Token>> {
        let operands = [self.next_expanded()?, self.next_expanded()?, self.next_expanded()?];
        let text = match &operands {
            [Some(open), Some(text), Some(close)] if open.is("(") && close.is(")") => {
                self.unquoted(text)
            }
            _ => None,
        };
        let text = text.ok_or_else(|| at.invalid("`_Pragma` needs a string in parentheses"))?;
        let text = text.replace("\\\"", "\"").replace("\\\\", "\\");
        self.pragma(at, &lexer::tokens(text.as_bytes(), &at.place.file)?)
    }
}

pub(super) fn directive(at: &Token, text: &str) -> Token {
    let mut token = at.replaced(TokenKind::Directive, format!("#{text}"));
    token.place.column = 1;
    token
}
