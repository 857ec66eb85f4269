//! The typed syntax tree.
//!
//! Nodes lie in flat lists and name each other by ids, so no depth of nesting makes dropping or
//! visiting them recurse. Each has a span of tokens, which [`Edits`](crate::Edits) can change.

use std::iter;
use std::ops::{Index, Range};
use std::rc::Rc;

use crate::error::Error;
use crate::operator::{BinaryOp, UnaryOp};
use crate::token::Token;
use crate::types::{Type, Types};

/// Positions in [`Tree::tokens`].
pub type Span = Range<usize>;

/// A parsed program. Index it with any of the ids.
#[derive(Debug)]
pub struct Tree {
    /// All that was parsed, directives included.
    pub tokens: Vec<Token>,
    /// What its [`Type`]s are.
    pub types: Types,
    /// What stands at file scope, in order.
    pub items: Vec<Item>,
    pub(crate) exprs: Vec<Expr>,
    pub(crate) stmts: Vec<Stmt>,
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) specifiers: Vec<Specifiers>,
    pub(crate) scopes: Vec<Scope>,
}

macro_rules! ids {
    ($($id:ident names $node:ident in $list:ident;)*) => {$(
        #[doc = concat!("Names one [`", stringify!($node), "`] of a [`Tree`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) usize);

        impl Index<$id> for Tree {
            type Output = $node;

            fn index(&self, id: $id) -> &$node {
                &self.$list[id.0]
            }
        }

        impl Tree {
            #[doc = concat!("Every [`", stringify!($node), "`], in the order in which they were made.")]
            pub fn $list(&self) -> impl Iterator<Item = ($id, &$node)> {
                self.$list.iter().enumerate().map(|(index, node)| ($id(index), node))
            }
        }
    )*};
}

ids! {
    ExprId names Expr in exprs;
    StmtId names Stmt in stmts;
    SymbolId names Symbol in symbols;
    SpecifiersId names Specifiers in specifiers;
    ScopeId names Scope in scopes;
}

impl Tree {
    /// The functions that are defined.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.items.iter().filter_map(|item| match item {
            Item::Function(function) => Some(function),
            _ => None,
        })
    }

    /// The tokens that could not be parsed, each run with the reason.
    pub fn unparsed(&self) -> impl Iterator<Item = (&Span, &Error)> {
        self.items.iter().filter_map(|item| match item {
            Item::Unparsed(span, error) => Some((span, error)),
            Item::Function(Function { body: Err(error), body_span, .. }) => {
                Some((body_span, error))
            }
            _ => None,
        })
    }

    /// The expressions that lie within `span`. Each comes after its operands.
    pub fn exprs_in(&self, span: &Span) -> impl Iterator<Item = (ExprId, &Expr)> {
        let ending_by = |end| self.exprs.partition_point(|expr| expr.span.end <= end);
        let (all, start) = (ending_by(span.start)..ending_by(span.end), span.start);
        let all = all.map(|index| (ExprId(index), &self.exprs[index]));
        all.filter(move |(_, expr)| expr.span.start >= start)
    }

    /// The statements that lie within `span`. Each comes after those inside it.
    pub fn stmts_in(&self, span: &Span) -> impl Iterator<Item = (StmtId, &Stmt)> {
        let ending_by = |end| self.stmts.partition_point(|stmt| stmt.span.end <= end);
        let (all, start) = (ending_by(span.start)..ending_by(span.end), span.start);
        let all = all.map(|index| (StmtId(index), &self.stmts[index]));
        all.filter(move |(_, stmt)| stmt.span.start >= start)
    }

    /// `function`, and each earlier declaration of a function with its name.
    pub fn overloads(&self, function: SymbolId) -> impl Iterator<Item = SymbolId> {
        iter::successors(Some(function), |&symbol| self[symbol].signature()?.previous)
    }

    /// The position of a statement's `return`, which pragmas may come before. None for any other.
    pub fn return_keyword(&self, statement: &Stmt) -> Option<usize> {
        matches!(statement.kind, StmtKind::Return(_)).then_some(())?;
        statement.span.clone().find(|&at| self.tokens[at].is("return"))
    }

    /// What is inside any parentheses around `expr`.
    pub fn without_parentheses(&self, mut expr: ExprId) -> &Expr {
        while let ExprKind::Parenthesized(inner) = self[expr].kind {
            expr = inner;
        }
        &self[expr]
    }
}

/// Something at file scope.
#[derive(Debug)]
pub enum Item {
    /// Variables, types or prototypes.
    Declaration(Declaration),
    /// A definition.
    Function(Function),
    /// What could not be parsed, and why.
    Unparsed(Span, Error),
}

/// A function's definition.
#[derive(Debug)]
pub struct Function {
    /// All of it.
    pub span: Span,
    /// Its name and parameters, which are known even if the body is not.
    pub symbol: SymbolId,
    /// A block, or why it could not be parsed.
    pub body: Result<StmtId, Error>,
    /// With the braces.
    pub body_span: Span,
}

/// Specifiers and the names that they declare.
#[derive(Debug)]
pub struct Declaration {
    /// With the semicolon.
    pub span: Span,
    /// Empty where it declares only a struct or an enum.
    pub symbols: Vec<SymbolId>,
}

/// The words before the declarators of a declaration, a parameter, a field or a cast.
#[derive(Debug)]
pub struct Specifiers {
    /// All of them.
    pub span: Span,
    /// The type that they name, with its qualifiers.
    pub ty: Type,
    /// The first word that belongs to the type's name.
    pub type_at: usize,
    /// The positions of the qualifiers and the storage class.
    pub keywords: Vec<usize>,
    /// `typedef`, `static` or `extern`.
    pub storage: Option<Storage>,
}

/// A storage class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are C's keywords")]
pub enum Storage {
    Typedef,
    Static,
    Extern,
}

/// The file, a block, a `for` statement, or a function's parameters.
#[derive(Debug)]
pub struct Scope {
    /// `None` for the file.
    pub parent: Option<ScopeId>,
    /// Where its names can be seen.
    pub span: Span,
}

/// One declaration of one name.
#[derive(Debug)]
pub struct Symbol {
    /// Empty for a parameter that has none.
    pub name: Rc<str>,
    /// The position of the name, or of the token before which it would stand.
    pub at: usize,
    /// What it names.
    pub kind: SymbolKind,
    /// A parameter that is declared as an array is a pointer.
    pub ty: Type,
    /// Where it is declared.
    pub scope: ScopeId,
    /// `None` for an enumerator.
    pub specifiers: Option<SpecifiersId>,
    /// What follows its `=`.
    pub initializer: Option<ExprId>,
    /// Of an enumerator, or of an integer that is `const` or `constant`.
    pub value: Option<i128>,
}

/// What a name stands for.
#[derive(Debug)]
#[expect(missing_docs, reason = "these are C's own terms")]
pub enum SymbolKind {
    Variable,
    Parameter,
    Typedef,
    Enumerator,
    Function(Signature),
}

/// What one prototype or definition says of a function.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Empty for `(void)`.
    pub parameters: Vec<SymbolId>,
    /// The parameters with their parentheses.
    pub list: Span,
    /// This or an earlier declaration says `kernel`.
    pub is_kernel: bool,
    /// This or an earlier declaration has the attribute `overloadable`.
    pub is_overloadable: bool,
    /// The last declaration of a function with this name before this one.
    pub previous: Option<SymbolId>,
}

impl Symbol {
    /// `None` unless it is a function.
    pub fn signature(&self) -> Option<&Signature> {
        match &self.kind {
            SymbolKind::Function(signature) => Some(signature),
            _ => None,
        }
    }
}

/// A statement.
#[derive(Debug)]
pub struct Stmt {
    /// With the pragmas and attributes before it, such as `#pragma unroll`.
    pub span: Span,
    /// What it is.
    pub kind: StmtKind,
}

/// The forms of statement.
#[derive(Debug)]
#[expect(missing_docs, reason = "these are C's own terms")]
pub enum StmtKind {
    Empty,
    Expression(ExprId),
    Declaration(Declaration),
    Block(Vec<StmtId>),
    /// With a branch for the `if` and one for each `else if`.
    If {
        branches: Vec<(ExprId, StmtId)>,
        otherwise: Option<StmtId>,
    },
    Switch {
        value: ExprId,
        body: StmtId,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    For {
        start: StmtId,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    Labeled(Vec<Label>, StmtId),
    Goto(Rc<str>),
    Break,
    Continue,
    Return(Option<ExprId>),
    /// Inline assembly, with its operands.
    Assembly {
        outputs: Vec<ExprId>,
        inputs: Vec<ExprId>,
    },
}

/// What stands before a colon and a statement.
#[derive(Debug)]
#[expect(missing_docs, reason = "these are C's own terms")]
pub enum Label {
    Name(Rc<str>),
    /// With the end of a range, as in `case 1 ... 9`.
    Case(ExprId, Option<ExprId>),
    Default,
}

/// An expression. [`Tree::exprs`] gives each after its operands.
#[derive(Debug)]
pub struct Expr {
    /// Its tokens.
    pub span: Span,
    /// What it is.
    pub kind: ExprKind,
    /// For an lvalue, with its qualifiers and address space. An array has not become a pointer.
    pub ty: Type,
    /// Whether it stands for an object.
    pub is_lvalue: bool,
    /// False within `sizeof`, `typeof` and the like.
    pub is_evaluated: bool,
    /// Of an integer constant.
    pub value: Option<i128>,
}

impl Expr {
    /// What it assigns to, increments or decrements.
    pub fn changed_operand(&self) -> Option<ExprId> {
        match self.kind {
            ExprKind::Assignment(_, target, _) => Some(target),
            ExprKind::Unary(operator, target) if operator.changes_operand() => Some(target),
            _ => None,
        }
    }
}

/// The forms of expression.
#[derive(Debug)]
pub enum ExprKind {
    /// `None` for what the program does not declare: a built-in, or a macro of the device.
    Name(Option<SymbolId>),
    /// A number, a character, or adjacent strings.
    Literal,
    /// `(a)`.
    Parenthesized(ExprId),
    /// `*a`, `a++` and so on.
    Unary(UnaryOp, ExprId),
    /// `a + b` and so on.
    Binary(BinaryOp, ExprId, ExprId),
    /// `a = b`, or with an operator `a += b`.
    Assignment(Option<BinaryOp>, ExprId, ExprId),
    /// `a ? b : c`, where `b` may be left out.
    Conditional(ExprId, Option<ExprId>, ExprId),
    /// `a, b`.
    Comma(ExprId, ExprId),
    /// `(type)a`.
    Cast(ExprId),
    /// `a(b, c)`.
    Call(ExprId, Vec<ExprId>),
    /// `a[b]`, of a pointer, an array or a vector.
    Index(ExprId, ExprId),
    /// `a.b` or `a->b`.
    Member(Selection),
    /// `a.xy` or `a->hi`, with the lanes that it picks.
    Swizzle(Selection, Vec<u8>),
    /// `(float4)(a, b)`.
    Vector(Vec<ExprId>),
    /// `(type){a, b}`, with its list.
    CompoundLiteral(ExprId),
    /// `{a, [1] = b}`, with the values.
    List(Vec<ExprId>),
    /// `sizeof`, `vec_step`, `_Alignof` or `__builtin_offsetof`, with an operand that is no type.
    TypeQuery(Option<ExprId>),
    /// A type as an argument, as in `__builtin_astype(a, int)`.
    Type,
    /// `_Generic(a, int: b)`, with the choices.
    Generic(Vec<ExprId>),
    /// `({ a; b; })`.
    Statements(StmtId),
    /// `^{ a; }`.
    Block(StmtId),
}

/// The part before a `.` or a `->`.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    /// The struct, the vector, or the pointer to one.
    pub base: ExprId,
    /// Whether the operator is `->`.
    pub is_arrow: bool,
    /// The bytes from the start of the struct to the field, or of the vector to the first lane.
    pub offset: Option<u64>,
}
