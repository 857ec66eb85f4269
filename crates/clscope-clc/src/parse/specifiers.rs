//! The words that begin a declaration, and how to tell that one begins.

use super::attributes::Attributes;
use super::keywords::Word;
use super::parser::Parser;
use crate::error::Result;
use crate::token::TokenKind;
use crate::tree::{Specifiers, SpecifiersId, Storage};
use crate::types::{Qualifiers, Scalar, Type, TypeKind};

/// What specifiers say of each declarator after them.
#[derive(Clone, Copy)]
pub(super) struct Base {
    pub(super) id: SpecifiersId,
    pub(super) ty: Type,
    pub(super) storage: Option<Storage>,
    pub(super) is_kernel: bool,
    pub(super) attributes: Attributes,
}

/// The specifiers so far.
#[derive(Default)]
struct Partial<'t> {
    named: Option<Type>,
    /// Words such as `unsigned` and `long`.
    basic: Vec<&'t str>,
    type_at: Option<usize>,
    keywords: Vec<usize>,
    qualifiers: Qualifiers,
    storage: Option<Storage>,
    is_kernel: bool,
    is_pipe: bool,
    attributes: Attributes,
}

impl<'t> Parser<'t> {
    /// Whether the next statement is a declaration.
    pub(super) fn begins_declaration(&self) -> bool {
        match self.word(0) {
            Some(Word::Undeclared) => {
                let name = self.after_stars(1);
                let is_named = self.word(name).is_some_and(|word| word != Word::Reserved);
                // As a product, `vendor_t *a;` would do nothing.
                is_named && (name == 1 || matches!(self.peek(name + 1), "=" | ";" | "," | "["))
            }
            word => word.is_some_and(Word::is_specifier),
        }
    }

    /// Whether a type begins `ahead`, where an expression could as well, after a `(` or a `,`.
    pub(super) fn begins_type_name(&self, ahead: usize) -> bool {
        match self.word(ahead) {
            Some(Word::Undeclared) => {
                let close = self.after_stars(ahead + 1);
                let precedes_operand =
                    self.kind(close + 1).is_some_and(|kind| kind != TokenKind::Punctuator);
                let is_typical = self.peek(ahead).ends_with("_t");
                self.peek(close) == ")" && (close > ahead + 1 || precedes_operand || is_typical)
            }
            word => word.is_some_and(Word::is_specifier),
        }
    }

    /// How far ahead the first token is, from `ahead` on, that is neither `*` nor a qualifier.
    fn after_stars(&self, mut ahead: usize) -> usize {
        while self.peek(ahead) == "*" || matches!(self.word(ahead), Some(Word::Qualifier(_))) {
            ahead += 1;
        }
        ahead
    }

    pub(super) fn specifiers(&mut self) -> Result<Base> {
        let start = self.position();
        let mut partial = Partial::default();
        while self.nested(|parser| parser.specifier(&mut partial))? {}
        let Partial { named, basic, type_at, keywords, qualifiers, storage, .. } = partial;
        let Some(type_at) = type_at else { return Err(self.expected("a type")) };
        let mut ty = named.unwrap_or_else(|| self.tree.types.of(basic_type(&basic)));
        if partial.is_pipe {
            ty = self.tree.types.of(TypeKind::Pipe(ty));
        }
        let (ty, span) = (ty.with(qualifiers), self.since(start));
        self.tree.specifiers.push(Specifiers { span, ty, type_at, keywords, storage });
        let id = SpecifiersId(self.tree.specifiers.len() - 1);
        Ok(Base { id, ty, storage, is_kernel: partial.is_kernel, attributes: partial.attributes })
    }

    /// Takes one, or returns false.
    fn specifier(&mut self, partial: &mut Partial<'t>) -> Result<bool> {
        let at = self.position();
        let is_attribute = self.at("[") && self.peek(1) == "[";
        let Some(word) = self.word(0).or(is_attribute.then_some(Word::Attribute)) else {
            return Ok(false);
        };
        match word {
            Word::Attribute => return self.attributes(&mut partial.attributes).map(|()| true),
            Word::Qualifier(qualifiers) => {
                partial.qualifiers = partial.qualifiers.and(qualifiers);
                partial.keywords.push(at);
            }
            Word::Storage(storage) => {
                partial.storage = Some(storage);
                partial.keywords.push(at);
            }
            Word::Kernel => {
                partial.is_kernel = true;
                let length = self.after_brackets(1).filter(|_| self.peek(0).ends_with("_exec"));
                self.skip(length.map_or(0, |length| length - 1));
            }
            Word::Pipe => partial.is_pipe = true,
            Word::Ignored => {}
            Word::Basic if partial.named.is_none() => {
                partial.basic.push(self.peek(0));
                partial.type_at.get_or_insert(at);
            }
            Word::Undeclared if self.skip_vendor_specifier(partial.type_at.is_some()) => {
                return Ok(true);
            }
            _ if partial.type_at.is_none() && (word.begins_type() || word == Word::Undeclared) => {
                (partial.named, partial.type_at) = (Some(self.named_type(word)?), Some(at));
                return Ok(true);
            }
            _ => return Ok(false),
        }
        self.skip(1);
        Ok(true)
    }

    /// Skips the next, undeclared name if it can only be a keyword or a macro of the device, as in
    /// `__vendor_inline float f()` and `float *__vendor_space p`.
    pub(super) fn skip_vendor_specifier(&mut self, has_type: bool) -> bool {
        let length =
            if self.peek(1) == "(" && !has_type { self.after_brackets(1) } else { Some(1) };
        let is_vendor_s = |&length: &usize| match self.word(length) {
            Some(word) if has_type => {
                self.peek(0).starts_with('_') && !matches!(word, Word::Attribute | Word::Assembly)
            }
            Some(Word::Qualifier(_)) => {
                self.word(self.after_stars(length)).is_some_and(Word::begins_type)
            }
            Some(Word::Attribute) => self.peek(0).starts_with('_'),
            word => word.is_some_and(Word::is_specifier),
        };
        length.filter(is_vendor_s).inspect(|&length| self.skip(length)).is_some()
    }

    fn named_type(&mut self, word: Word) -> Result<Type> {
        let name = self.take();
        match word {
            Word::Typedef(symbol) => Ok(self.tree[symbol].ty),
            Word::Tag if name == "enum" => self.enumeration(),
            Word::Tag => self.record(name),
            Word::TypeOf if self.at("(") && self.begins_type_name(1) => self.parenthesized_type(),
            Word::TypeOf => self.unevaluated(Self::condition).map(|operand| self.tree[operand].ty),
            _ => {
                let kind = self.tree.types.built_in(name).unwrap_or_else(|| {
                    self.vendor_types.insert(name);
                    TypeKind::Opaque(name.into())
                });
                Ok(self.tree.types.of(kind))
            }
        }
    }
}

fn basic_type(words: &[&str]) -> TypeKind {
    let count = |word| words.iter().filter(|&&one| one == word).count();
    let integer = |size| TypeKind::Scalar(Scalar::integer(size, count("unsigned") == 0));
    match words.iter().find(|word| !word.contains("signed") && !matches!(**word, "int" | "long")) {
        // OpenCL C reserves these, and compilers differ on them.
        _ if count("long") + count("double") > 1 => TypeKind::Opaque(words.join(" ").into()),
        Some(&"void") => TypeKind::Void,
        Some(&"_Bool") => TypeKind::Scalar(Scalar::Bool),
        Some(&"float") => TypeKind::Scalar(Scalar::Float),
        Some(&"double") => TypeKind::Scalar(Scalar::Double),
        Some(&"char") => integer(1),
        Some(_short) => integer(2),
        None => integer(if count("long") == 1 { 8 } else { 4 }),
    }
}
