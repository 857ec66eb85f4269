//! Statements.

use super::attributes::Attributes;
use super::declarations::Declared;
use super::keywords::Word;
use super::parser::Parser;
use crate::error::Result;
use crate::token::TokenKind;
use crate::tree::{ExprId, Label, Stmt, StmtId, StmtKind};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Result<StmtId> {
        let start = self.position();
        let kind = self.braces()?;
        Ok(self.add_statement(start, kind))
    }

    fn braces(&mut self) -> Result<StmtKind> {
        self.in_new_scope(|parser| {
            parser.expect("{")?;
            let mut statements = Vec::new();
            while !parser.accept("}") {
                statements.push(parser.statement()?);
            }
            Ok(StmtKind::Block(statements))
        })
    }

    fn add_statement(&mut self, start: usize, kind: StmtKind) -> StmtId {
        self.tree.stmts.push(Stmt { span: self.since(start), kind });
        StmtId(self.tree.stmts.len() - 1)
    }

    fn statement(&mut self) -> Result<StmtId> {
        // From the end of the last token, so that pragmas stay with their loop.
        let start = self.end();
        let kind = self.nested(Self::statement_kind)?;
        Ok(self.add_statement(start, kind))
    }

    fn statement_kind(&mut self) -> Result<StmtKind> {
        self.skip_statement_attributes()?;
        match self.peek(0) {
            "{" => self.braces(),
            "if" => self.if_chain(),
            "for" => self.in_new_scope(Self::for_loop),
            "while" | "switch" => {
                let is_loop = self.take() == "while";
                let (value, body) = (self.condition()?, self.statement()?);
                Ok(match is_loop {
                    true => StmtKind::While { condition: value, body },
                    false => StmtKind::Switch { value, body },
                })
            }
            _ if self.begins_label() => self.labeled(),
            _ if self.begins_declaration() => match self.declaration()? {
                Declared::Names(declaration) => Ok(StmtKind::Declaration(declaration)),
                Declared::Definition(_) => Err(self.expected("`;`")),
            },
            _ => {
                let kind = self.before_semicolon()?;
                self.expect(";").map(|()| kind)
            }
        }
    }

    /// Leaves those of a declaration, which may change its type.
    fn skip_statement_attributes(&mut self) -> Result<()> {
        while self.accept("__extension__") {}
        let mut ahead = 0;
        while self.word(ahead) == Some(Word::Attribute)
            || (self.peek(ahead) == "[" && self.peek(ahead + 1) == "[")
        {
            let open = ahead + usize::from(self.peek(ahead) != "[");
            let Some(after) = self.after_brackets(open) else { return Ok(()) };
            ahead = after;
        }
        if ahead > 0 && !self.word(ahead).is_some_and(Word::is_specifier) {
            self.attributes(&mut Attributes::default())?;
        }
        Ok(())
    }

    /// A statement that ends in a semicolon, without it.
    fn before_semicolon(&mut self) -> Result<StmtKind> {
        Ok(match self.peek(0) {
            ";" => StmtKind::Empty,
            "break" | "continue" | "goto" | "return" | "do" | "_Static_assert" => match self.take()
            {
                "break" => StmtKind::Break,
                "continue" => StmtKind::Continue,
                "goto" => StmtKind::Goto(self.expect_name()?),
                "return" => StmtKind::Return(self.expression_unless(";")?),
                "do" => {
                    let body = self.statement()?;
                    self.expect("while")?;
                    StmtKind::DoWhile { body, condition: self.condition()? }
                }
                _ => self.skip_brackets().map(|()| StmtKind::Empty)?,
            },
            _ if self.word(0) == Some(Word::Assembly) => self.assembly()?,
            _ => StmtKind::Expression(self.expression()?),
        })
    }

    /// An expression in parentheses, without them.
    pub(super) fn condition(&mut self) -> Result<ExprId> {
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")").map(|()| condition)
    }

    fn expression_unless(&mut self, end: &str) -> Result<Option<ExprId>> {
        if self.at(end) { Ok(None) } else { self.expression().map(Some) }
    }

    /// A loop, since generated code has chains far longer than the limit on nesting.
    fn if_chain(&mut self) -> Result<StmtKind> {
        let mut branches = Vec::new();
        while self.accept("if") {
            branches.push((self.condition()?, self.statement()?));
            if !self.accept("else") {
                return Ok(StmtKind::If { branches, otherwise: None });
            }
        }
        Ok(StmtKind::If { branches, otherwise: Some(self.statement()?) })
    }

    fn for_loop(&mut self) -> Result<StmtKind> {
        self.skip(1);
        self.expect("(")?;
        let start = self.statement()?;
        let condition = self.expression_unless(";")?;
        self.expect(";")?;
        let step = self.expression_unless(")")?;
        self.expect(")")?;
        Ok(StmtKind::For { start, condition, step, body: self.statement()? })
    }

    fn begins_label(&self) -> bool {
        self.at("case") || (self.peek(1) == ":" && self.kind(0) == Some(TokenKind::Name))
    }

    fn labeled(&mut self) -> Result<StmtKind> {
        let mut labels = Vec::new();
        while self.begins_label() {
            labels.push(match self.take() {
                "case" => {
                    let first = self.assignment()?;
                    Label::Case(first, self.accept("...").then(|| self.assignment()).transpose()?)
                }
                "default" => Label::Default,
                name => Label::Name(name.into()),
            });
            self.expect(":")?;
        }
        // Newer compilers take a label at the end of a block.
        let statement = match self.at("}") {
            true => self.add_statement(self.end(), StmtKind::Empty),
            false => self.statement()?,
        };
        Ok(StmtKind::Labeled(labels, statement))
    }

    /// GNU's form: `asm volatile ("text" : "=r"(a) : [name] "r"(b) : "memory")`.
    fn assembly(&mut self) -> Result<StmtKind> {
        while self.kind(0) == Some(TokenKind::Name) {
            self.skip(1);
        }
        self.expect("(")?;
        let (mut outputs, mut inputs, mut colons) = (Vec::new(), Vec::new(), 0);
        while !self.accept(")") {
            match self.peek(0) {
                "(" if colons == 1 => outputs.push(self.condition()?),
                "(" => inputs.push(self.condition()?),
                "" | ";" | "{" | "}" => return Err(self.expected("`)`")),
                _ => colons += usize::from(self.take() == ":"),
            }
        }
        Ok(StmtKind::Assembly { outputs, inputs })
    }
}
