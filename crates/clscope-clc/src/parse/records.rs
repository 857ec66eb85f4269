//! Structs, unions and enums.

use super::attributes::Attributes;
use super::keywords::Word;
use super::parser::Parser;
use crate::error::Result;
use crate::tree::{Symbol, SymbolKind};
use crate::types::{Alignment, Member, Packing, Scalar, Type, TypeKind};

impl<'t> Parser<'t> {
    /// The attributes and the tag after `struct`, `union` or `enum`.
    fn tag(&mut self) -> Result<(Attributes, Option<&'t str>)> {
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let tag = self.word(0).is_some_and(Word::is_identifier).then(|| self.take());
        if tag.is_none() && !self.at("{") {
            return Err(self.expected("a name or `{`"));
        }
        Ok((attributes, tag))
    }

    /// What follows `keyword`, which is `struct` or `union`.
    pub(super) fn record(&mut self, keyword: &str) -> Result<Type> {
        let (mut attributes, tag) = self.tag()?;
        // Only a definition or a bare declaration hides the tag of an outer scope.
        let hides = self.at("{") || self.at(";");
        let known = tag.and_then(|tag| self.tags.get(tag));
        let ty = match known.filter(|&&(_, scope)| !hides || scope == self.scope) {
            Some(&(ty, _)) => ty,
            None => {
                let name = tag.map(|tag| format!("{keyword} {tag}").into());
                let ty = self.tree.types.declare_record(name, keyword == "union");
                tag.inspect(|tag| self.declare_tag(tag, ty));
                ty
            }
        };
        let most = self.packing();
        if self.accept("{") {
            let mut members = Vec::new();
            while !self.accept("}") {
                self.members(&mut members)?;
            }
            self.attributes(&mut attributes)?;
            let packing =
                Packing { is_packed: attributes.is_packed, least: attributes.alignment, most };
            self.tree.types.define_record(ty, &members, packing);
        }
        Ok(ty)
    }

    /// One line of a struct.
    fn members(&mut self, members: &mut Vec<Member>) -> Result<()> {
        self.accept("__extension__");
        if self.accept("_Static_assert") {
            self.skip_brackets()?;
        }
        if self.accept(";") {
            return Ok(());
        }
        let base = self.specifiers()?;
        let member = |name, ty, Attributes { is_packed, alignment, .. }| Member {
            name,
            ty,
            is_packed,
            alignment,
        };
        if self.at(";") && self.tree.types.record(base.ty).is_some_and(|inner| inner.name.is_none())
        {
            members.push(member(None, base.ty, base.attributes));
        }
        // Clang lets the last line do without its semicolon.
        while !self.at(";") && !self.at("}") {
            let mut declarator = self.declarator(base)?;
            if self.accept(":") {
                // Bit-fields are an extension, whose layout is the compiler's own.
                self.assignment()?;
                self.attributes(&mut declarator.attributes)?;
                declarator.attributes.alignment = Alignment::Unknown;
            } else if declarator.name.is_empty() {
                return Err(self.expected("a field's name"));
            }
            members.push(member(Some(declarator.name), declarator.ty, declarator.attributes));
            if !self.accept(",") {
                break;
            }
        }
        if self.at("}") { Ok(()) } else { self.expect(";") }
    }

    /// What follows `enum`.
    pub(super) fn enumeration(&mut self) -> Result<Type> {
        let (mut attributes, tag) = self.tag()?;
        let is_fixed =
            self.at(":") && self.word(1).is_some_and(Word::begins_type) && self.accept(":");
        let fixed = if is_fixed { Some(self.specifiers()?.ty) } else { None };
        if !self.accept("{") {
            let known = tag.and_then(|tag| self.tags.get(tag)).map(|&(ty, _)| ty);
            return Ok(known.or(fixed).unwrap_or_else(|| self.tree.types.unknown()));
        }
        let mut next = Some(0);
        let values = self.list("}", |parser| {
            let value = parser.enumerator(next)?;
            next = value.map(|value| value + 1);
            Ok(value)
        })?;
        self.attributes(&mut attributes)?;
        let holder =
            holder(&values, attributes.is_packed).map_or(TypeKind::Unknown, TypeKind::Scalar);
        let holder = fixed.unwrap_or_else(|| self.tree.types.of(holder));
        let name = tag.map(|tag| format!("enum {tag}").into());
        let mut ty = self.tree.types.declare_enumeration(name, holder);
        ty.alignment = attributes.alignment;
        tag.inspect(|tag| self.declare_tag(tag, ty));
        Ok(ty)
    }

    /// Returns its value, which is `implied` unless it states one.
    fn enumerator(&mut self, implied: Option<i128>) -> Result<Option<i128>> {
        let (at, name) = (self.position(), self.expect_name()?);
        self.attributes(&mut Attributes::default())?;
        let initializer = if self.accept("=") { Some(self.assignment()?) } else { None };
        let value = initializer.map_or(implied, |stated| self.tree[stated].value);
        let is_int = value.is_none_or(|value| i32::try_from(value).is_ok());
        let kind = if is_int { TypeKind::Scalar(Scalar::Int) } else { TypeKind::Unknown };
        let (ty, kind, scope) = (self.tree.types.of(kind), SymbolKind::Enumerator, self.scope);
        self.declare(Symbol { name, at, kind, ty, scope, specifiers: None, initializer, value });
        Ok(value)
    }
}

/// The integer that Clang gives an enum. A value that is a macro of the device is taken to fit.
fn holder(values: &[Option<i128>], is_packed: bool) -> Option<Scalar> {
    if is_packed && values.contains(&None) {
        return None;
    }
    let known = || values.iter().flatten();
    let is_signed = known().any(|&value| value < 0);
    let sizes = [1, 2, 4, 8].into_iter().filter(|&size| is_packed || size >= 4);
    let mut scalars = sizes.map(|size| Scalar::integer(size, is_signed));
    scalars.find(|scalar| known().all(|&value| scalar.convert(value) == Some(value)))
}
