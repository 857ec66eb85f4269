//! Declarations of variables, types and functions, with their initializers.

use super::declarators::Declarator;
use super::parser::Parser;
use super::specifiers::Base;
use crate::error::Result;
use crate::tree::{
    Declaration, ExprId, ExprKind, Signature, Storage, Symbol, SymbolId, SymbolKind,
};
use crate::types::{AddressSpace, Alignment, Type, TypeKind};

pub(super) enum Declared {
    Names(Declaration),
    /// A function, whose body comes next.
    Definition(SymbolId),
}

impl Parser<'_> {
    pub(super) fn declaration(&mut self) -> Result<Declared> {
        let start = self.position();
        let base = self.specifiers()?;
        let mut symbols = Vec::new();
        let mut has_more = !self.at(";");
        while has_more {
            let declarator = self.declarator(base)?;
            if declarator.name.is_empty() {
                return Err(self.expected("a name"));
            }
            let has_open_length = declarator.has_open_length;
            let symbol = self.symbol(base, declarator);
            let symbol = self.declare(symbol);
            if self.at("{") && self.is_at_file_scope() && self.tree[symbol].signature().is_some() {
                return Ok(Declared::Definition(symbol));
            }
            if self.accept("=") {
                self.initialize(symbol, has_open_length)?;
            }
            symbols.push(symbol);
            has_more = self.accept(",");
        }
        self.expect(";")?;
        Ok(Declared::Names(Declaration { span: self.since(start), symbols }))
    }

    fn symbol(&mut self, base: Base, declarator: Declarator) -> Symbol {
        let Declarator { name, at, mut ty, attributes, parameters, .. } = declarator;
        let kind = match parameters {
            _ if base.storage == Some(Storage::Typedef) => {
                if attributes.alignment != Alignment::Unstated {
                    ty.alignment = attributes.alignment;
                }
                self.tree.types.name_after_typedef(ty, &name);
                SymbolKind::Typedef
            }
            Some((parameters, list)) => {
                let known = self.names.get(&*name).copied();
                let previous = known.filter(|&known| self.tree[known].signature().is_some());
                let earlier = previous.and_then(|previous| self.tree[previous].signature());
                SymbolKind::Function(Signature {
                    parameters,
                    list,
                    is_kernel: base.is_kernel || earlier.is_some_and(|one| one.is_kernel),
                    is_overloadable: attributes.is_overloadable
                        || earlier.is_some_and(|one| one.is_overloadable),
                    previous,
                })
            }
            None => {
                let lasts = self.is_at_file_scope() || base.storage.is_some();
                let space = match self.tree.types.kind(ty) {
                    TypeKind::Sampler if lasts => AddressSpace::Constant,
                    _ if lasts => AddressSpace::Global,
                    _ => AddressSpace::Private,
                };
                ty = ty.or_in(space);
                SymbolKind::Variable
            }
        };
        let (scope, specifiers) = (self.scope, Some(base.id));
        Symbol { name, at, kind, ty, scope, specifiers, initializer: None, value: None }
    }

    fn initialize(&mut self, symbol: SymbolId, has_open_length: bool) -> Result<()> {
        let declared = self.tree[symbol].ty;
        let (initializer, ty) = self.initializer(declared, has_open_length)?;
        let qualifiers = ty.qualifiers;
        let is_fixed = qualifiers.is_const || qualifiers.space == Some(AddressSpace::Constant);
        let value = self.tree[initializer].value.filter(|_| is_fixed && !qualifiers.is_volatile);
        let value = self.converted(value, ty);
        let symbol = &mut self.tree.symbols[symbol.0];
        (symbol.ty, symbol.initializer, symbol.value) = (ty, Some(initializer), value);
        Ok(())
    }

    /// Returns `ty` too, with the length that the initializer gives it if it `has_open_length`.
    pub(super) fn initializer(
        &mut self,
        ty: Type,
        has_open_length: bool,
    ) -> Result<(ExprId, Type)> {
        let (initializer, count) = self.initial_value()?;
        let types = &self.tree.types;
        let element = types.element(ty).filter(|_| has_open_length);
        let Some(element) = element else { return Ok((initializer, ty)) };
        let is_aggregate = |ty| {
            matches!(
                types.kind(ty),
                TypeKind::Array(..) | TypeKind::Record(_) | TypeKind::Vector(..)
            )
        };
        let is_whole_element = |&value: &ExprId| {
            let value = &self.tree[value];
            let is_string = matches!(types.kind(value.ty), TypeKind::Array(..));
            match types.kind(element) {
                _ if matches!(value.kind, ExprKind::List(_)) => true,
                TypeKind::Scalar(_) => !is_string,
                _ => !is_aggregate(element) || value.ty.unqualified() == element.unqualified(),
            }
        };
        let length = match (&self.tree[initializer].kind, types.kind(self.tree[initializer].ty)) {
            // Where inner braces are left out, the length stays unknown.
            (ExprKind::List(values), _) => count.filter(|_| values.iter().all(is_whole_element)),
            (_, &TypeKind::Array(_, length)) => length,
            _ => None,
        };
        Ok((initializer, self.tree.types.array(element, length)))
    }

    /// An expression or a list. For a list, also the length of the array that it would fill.
    fn initial_value(&mut self) -> Result<(ExprId, Option<u64>)> {
        let start = self.position();
        if !self.accept("{") {
            return Ok((self.assignment()?, None));
        }
        let (mut next, mut length) = (Some(0), Some(0));
        let values = self.list("}", |parser| {
            next = parser.designation(next)?.and_then(|index| index.checked_add(1));
            length = length.zip(next).map(|(length, next)| next.max(length));
            Ok(parser.nested(Self::initial_value)?.0)
        })?;
        let ty = self.tree.types.unknown();
        Ok((self.value(start, ExprKind::List(values), ty, None), length))
    }

    /// Takes any `[1].a =`. Returns the index of the element that the next value is for.
    fn designation(&mut self, implied: Option<u64>) -> Result<Option<u64>> {
        let (mut index, mut count) = (implied, 0);
        if self.word(0).is_some() && self.peek(1) == ":" {
            self.skip(2);
        }
        while self.at("[") || self.at(".") {
            if self.take() == "." {
                self.expect_name()?;
            } else {
                let mut last = self.assignment()?;
                if self.accept("...") {
                    last = self.assignment()?;
                }
                self.expect("]")?;
                index = self.tree[last].value.and_then(|value| value.try_into().ok());
            }
            count += 1;
        }
        if count > 0 {
            self.accept("=");
        }
        // After a deeper designator, the next values go on inside the same element.
        Ok(index.filter(|_| count <= 1))
    }
}
