//! Attributes and `#pragma pack`. Those that change a type are followed, and the rest skipped.

use super::keywords::Word;
use super::parser::Parser;
use crate::error::Result;
use crate::token::TokenKind;
use crate::types::{Alignment, Type, TypeKind};

#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    pub(super) is_packed: bool,
    pub(super) is_overloadable: bool,
    pub(super) alignment: Alignment,
    change: Option<TypeChange>,
}

#[derive(Clone, Copy)]
enum TypeChange {
    /// To a vector with this many lanes.
    Lanes(i128),
    /// To a vector of this size.
    Bytes(i128),
    /// To something that is not followed.
    Unknown,
}

impl Parser<'_> {
    /// Adds any attributes that come next to `found`.
    pub(super) fn attributes(&mut self, found: &mut Attributes) -> Result<()> {
        loop {
            if self.at("[") && self.peek(1) == "[" {
                self.skip_brackets()?;
                continue;
            }
            if self.word(0) != Some(Word::Attribute) {
                return Ok(());
            }
            match self.take() {
                "__declspec" => self.skip_brackets()?,
                "_Alignas" => found.alignment = found.alignment.max(self.alignment()?),
                _ => {
                    self.expect("(")?;
                    self.expect("(")?;
                    self.list(")", |parser| parser.attribute(found))?;
                    self.expect(")")?;
                }
            }
        }
    }

    fn attribute(&mut self, found: &mut Attributes) -> Result<()> {
        if self.at(",") {
            return Ok(());
        }
        match self.expect_name()?.trim_matches('_') {
            "packed" => found.is_packed = true,
            "overloadable" => found.is_overloadable = true,
            "aligned" if self.at("(") => found.alignment = found.alignment.max(self.alignment()?),
            "aligned" => found.alignment = Alignment::Unknown,
            name @ ("ext_vector_type" | "vector_size") => {
                let change =
                    if name == "vector_size" { TypeChange::Bytes } else { TypeChange::Lanes };
                let count = self.nested(Self::condition)?;
                found.change = Some(self.tree[count].value.map_or(TypeChange::Unknown, change));
            }
            name => {
                if matches!(name, "mode" | "address_space" | "matrix_type") {
                    found.change = Some(TypeChange::Unknown);
                }
                if self.at("(") {
                    self.skip_brackets()?;
                }
            }
        }
        Ok(())
    }

    /// A number or a type, in parentheses.
    fn alignment(&mut self) -> Result<Alignment> {
        if self.at("(") && self.begins_type_name(1) {
            let ty = self.parenthesized_type()?;
            return Ok(Alignment::of(self.tree.types.layout(ty).map(|one| one.alignment.into())));
        }
        let bytes = self.nested(Self::condition)?;
        Ok(Alignment::of(self.tree[bytes].value))
    }

    /// What `attributes` make of `ty`.
    pub(super) fn changed_type(&mut self, ty: Type, attributes: Attributes) -> Type {
        let Some(change) = attributes.change else { return ty };
        let vector = self.tree.types.lanes(ty).and_then(|(scalar, _)| {
            let lanes = match change {
                TypeChange::Lanes(lanes) => lanes,
                TypeChange::Bytes(bytes) => bytes / i128::from(scalar.size()),
                TypeChange::Unknown => return None,
            };
            Some(TypeKind::Vector(scalar, u8::try_from(lanes).ok().filter(|&lanes| lanes > 1)?))
        });
        self.tree.types.of(vector.unwrap_or(TypeKind::Unknown)).with(ty.qualifiers)
    }

    /// The limit that `#pragma pack` sets at the next token.
    pub(super) fn packing(&mut self) -> Alignment {
        let end = self.position().max(self.packed_until);
        let passed = self.tokens[self.packed_until..end].iter();
        for pragma in passed.filter(|token| token.kind == TokenKind::Directive) {
            if let Some(list) = pragma.text.replace(' ', "").strip_prefix("#pragmapack(") {
                self.follow_pack(list.trim_end_matches(')'));
            }
        }
        self.packed_until = end;
        self.packings[self.packings.len() - 1]
    }

    fn follow_pack(&mut self, list: &str) {
        for argument in list.split(',') {
            let last = self.packings.len() - 1;
            match argument {
                "push" => self.packings.push(self.packings[last]),
                "pop" => self.packings.truncate(last.max(1)),
                "" | "0" => self.packings[last] = Alignment::Unstated,
                number => self.packings[last] = Alignment::of(number.parse().ok()),
            }
        }
    }
}
