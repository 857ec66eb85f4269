//! Declarators: the name, and the pointers, arrays and parameters around it.

use std::rc::Rc;

use super::attributes::Attributes;
use super::keywords::Word;
use super::parser::Parser;
use super::specifiers::Base;
use crate::error::Result;
use crate::tree::{Span, Symbol, SymbolId, SymbolKind};
use crate::types::{AddressSpace, Qualifiers, Type, TypeKind};

pub(super) struct Declarator {
    /// Empty if it has none.
    pub(super) name: Rc<str>,
    pub(super) at: usize,
    pub(super) ty: Type,
    /// Its own and those of the specifiers.
    pub(super) attributes: Attributes,
    /// With the span of their list, if it declares a function.
    pub(super) parameters: Option<(Vec<SymbolId>, Span)>,
    /// It declares an array, and the brackets are empty.
    pub(super) has_open_length: bool,
}

/// One step from the specifiers' type toward the declared one.
enum Step {
    Pointer(Qualifiers),
    Block(Qualifiers),
    Array(Option<u64>),
    OpenArray,
    Function(Vec<SymbolId>, Span),
}

impl Parser<'_> {
    /// Takes one that has no name too.
    pub(super) fn declarator(&mut self, base: Base) -> Result<Declarator> {
        let mut declarator = Declarator {
            name: "".into(),
            at: self.position(),
            ty: base.ty,
            attributes: base.attributes,
            parameters: None,
            has_open_length: false,
        };
        let steps = self.steps(&mut declarator)?;
        if self.word(0) == Some(Word::Assembly) {
            self.skip(1);
            self.skip_brackets()?;
        }
        self.attributes(&mut declarator.attributes)?;
        let mut ty = self.changed_type(base.ty, declarator.attributes);
        for step in steps {
            let types = &mut self.tree.types;
            (declarator.parameters, declarator.has_open_length) =
                (None, matches!(step, Step::OpenArray));
            ty = match step {
                Step::Pointer(qualifiers) => types.pointer(ty).with(qualifiers),
                Step::Block(qualifiers) => types.of(TypeKind::Block(ty)).with(qualifiers),
                Step::Array(length) => types.array(ty, length),
                Step::OpenArray => types.array(ty, None),
                Step::Function(parameters, list) => {
                    declarator.parameters = Some((parameters, list));
                    types.of(TypeKind::Function(ty.unqualified()))
                }
            };
        }
        Ok(Declarator { ty, ..declarator })
    }

    fn steps(&mut self, declarator: &mut Declarator) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        self.attributes(&mut declarator.attributes)?;
        while self.at("*") || self.at("^") {
            let step = if self.take() == "*" { Step::Pointer } else { Step::Block };
            steps.push(step(self.pointer_qualifiers(&mut declarator.attributes)?));
        }
        let mut inner = Vec::new();
        declarator.at = self.position();
        if self.word(0).is_some_and(Word::is_identifier) {
            declarator.name = self.expect_name()?;
        } else if self.at("(")
            && self.peek(1) != ")"
            && !self.word(1).is_some_and(Word::is_specifier)
        {
            self.skip(1);
            inner = self.nested(|parser| parser.steps(declarator))?;
            self.expect(")")?;
        }
        let pointers = steps.len();
        while let Some(suffix) = self.suffix()? {
            steps.push(suffix);
        }
        steps[pointers..].reverse();
        steps.extend(inner);
        Ok(steps)
    }

    fn pointer_qualifiers(&mut self, attributes: &mut Attributes) -> Result<Qualifiers> {
        let mut all = Qualifiers::default();
        loop {
            self.attributes(attributes)?;
            match self.word(0) {
                Some(Word::Qualifier(qualifiers)) => all = all.and(qualifiers),
                Some(Word::Undeclared) if self.skip_vendor_specifier(true) => continue,
                _ => return Ok(all),
            }
            self.skip(1);
        }
    }

    fn suffix(&mut self) -> Result<Option<Step>> {
        let start = self.position();
        if self.at("(") {
            let parameters = self.parameters()?;
            return Ok(Some(Step::Function(parameters, self.since(start))));
        }
        if self.peek(1) == "[" || !self.accept("[") {
            return Ok(None);
        }
        while matches!(self.word(0), Some(Word::Qualifier(_) | Word::Storage(_))) {
            self.skip(1);
        }
        if self.accept("]") {
            return Ok(Some(Step::OpenArray));
        }
        let length = self.nested(Self::assignment)?;
        self.expect("]")?;
        Ok(Some(Step::Array(self.tree[length].value.and_then(|value| value.try_into().ok()))))
    }

    /// With their parentheses.
    pub(super) fn parameters(&mut self) -> Result<Vec<SymbolId>> {
        self.expect("(")?;
        let all =
            self.in_new_scope(|parser| parser.list(")", |parser| parser.nested(Self::parameter)))?;
        Ok(all.into_iter().flatten().collect())
    }

    /// `None` for `void` and for `...`.
    fn parameter(&mut self) -> Result<Option<SymbolId>> {
        if self.accept("...") {
            return Ok(None);
        }
        let base = self.specifiers()?;
        let Declarator { name, at, ty, .. } = self.declarator(base)?;
        let ty = match self.tree.types.kind(ty) {
            TypeKind::Void => return Ok(None),
            TypeKind::Array(..) => self.tree.types.decayed(ty),
            _ => ty,
        };
        Ok(Some(self.declare(Symbol {
            name,
            at,
            kind: SymbolKind::Parameter,
            ty: ty.or_in(AddressSpace::Private),
            scope: self.scope,
            specifiers: Some(base.id),
            initializer: None,
            value: None,
        })))
    }

    /// A type as a cast names it.
    pub(super) fn type_name(&mut self) -> Result<Type> {
        let base = self.specifiers()?;
        let declarator = self.declarator(base)?;
        if !declarator.name.is_empty() {
            return Err(self.tokens[declarator.at].invalid("expected a type without a name"));
        }
        Ok(declarator.ty)
    }

    pub(super) fn parenthesized_type(&mut self) -> Result<Type> {
        self.expect("(")?;
        let ty = self.nested(Self::type_name)?;
        self.expect(")").map(|()| ty)
    }
}
