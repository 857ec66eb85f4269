//! The reserved words, in all of the spellings that compilers accept.

use clscope_spec::enums::ArgAccess;

use super::parser::Parser;
use crate::token::TokenKind;
use crate::tree::{Storage, SymbolId, SymbolKind};
use crate::types::{AddressSpace, Qualifiers};

/// What a name means where it stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Qualifier(Qualifiers),
    Storage(Storage),
    Kernel,
    /// A specifier that says nothing of the type, such as `inline`.
    Ignored,
    Attribute,
    Pipe,
    /// One of the words that C's arithmetic types are made of, or `void`.
    Basic,
    /// `struct`, `union` or `enum`.
    Tag,
    TypeOf,
    Assembly,
    /// Begins a statement or an expression.
    Reserved,
    Typedef(SymbolId),
    /// A built-in type's name that is not a keyword of C, or a vendor's that has been seen before.
    TypeName,
    /// A variable, a function or an enumerator.
    Declared(SymbolId),
    Undeclared,
}

impl Word {
    pub(super) fn begins_type(self) -> bool {
        matches!(self, Self::Basic | Self::Tag | Self::TypeOf | Self::Typedef(_) | Self::TypeName)
    }

    pub(super) fn is_specifier(self) -> bool {
        use Word::{Attribute, Ignored, Kernel, Pipe, Qualifier, Storage};
        self.begins_type()
            || matches!(self, Qualifier(_) | Storage(_) | Kernel | Ignored | Attribute | Pipe)
    }

    /// Whether a declarator can give it a new meaning.
    pub(super) fn is_identifier(self) -> bool {
        matches!(self, Self::Typedef(_) | Self::TypeName | Self::Declared(_) | Self::Undeclared)
    }
}

impl Parser<'_> {
    /// `None` unless the token that is `ahead` of the next is a name.
    pub(super) fn word(&self, ahead: usize) -> Option<Word> {
        let name = &*self.token(ahead).filter(|token| token.kind == TokenKind::Name)?.text;
        if let Some(&symbol) = self.names.get(name) {
            let is_typedef = matches!(self.tree[symbol].kind, SymbolKind::Typedef);
            return Some(if is_typedef { Word::Typedef(symbol) } else { Word::Declared(symbol) });
        }
        // Some compilers, or some versions, leave these words to the program.
        let is_applied = || self.peek(ahead + 1) == "(";
        let precedes_name = || self.kind(ahead + 1) == Some(TokenKind::Name);
        Some(match name {
            "pipe" if self.tree.types.target.language.major() >= 2 => Word::Pipe,
            "generic" if self.tree.types.target.language.major() >= 2 => {
                space(AddressSpace::Generic)
            }
            "typeof" if is_applied() => Word::TypeOf,
            "asm" if is_applied() || precedes_name() => Word::Assembly,
            _ => keyword(name).unwrap_or_else(|| {
                let is_type =
                    self.tree.types.built_in(name).is_some() || self.vendor_types.contains(name);
                if is_type { Word::TypeName } else { Word::Undeclared }
            }),
        })
    }
}

fn keyword(name: &str) -> Option<Word> {
    let none = Qualifiers::default();
    let access = |access| Word::Qualifier(Qualifiers { access: Some(access), ..none });
    Some(match name {
        "const" | "__const" | "__const__" => Word::Qualifier(Qualifiers { is_const: true, ..none }),
        "volatile" | "__volatile" | "__volatile__" => {
            Word::Qualifier(Qualifiers { is_volatile: true, ..none })
        }
        "restrict" | "__restrict" | "__restrict__" => {
            Word::Qualifier(Qualifiers { is_restrict: true, ..none })
        }
        "private" | "__private" => space(AddressSpace::Private),
        "local" | "__local" => space(AddressSpace::Local),
        "global" | "__global" => space(AddressSpace::Global),
        "constant" | "__constant" => space(AddressSpace::Constant),
        "__generic" => space(AddressSpace::Generic),
        "read_only" | "__read_only" => access(ArgAccess::READ_ONLY),
        "write_only" | "__write_only" => access(ArgAccess::WRITE_ONLY),
        "read_write" | "__read_write" => access(ArgAccess::READ_WRITE),
        "typedef" => Word::Storage(Storage::Typedef),
        "static" => Word::Storage(Storage::Static),
        "extern" => Word::Storage(Storage::Extern),
        "kernel" | "__kernel" | "kernel_exec" | "__kernel_exec" => Word::Kernel,
        "inline" | "__inline" | "__inline__" | "_Noreturn" | "register" | "auto" => Word::Ignored,
        "__attribute__" | "__attribute" | "__declspec" | "_Alignas" => Word::Attribute,
        "void" | "char" | "short" | "int" | "long" | "float" | "double" | "_Bool" | "signed"
        | "__signed" | "__signed__" | "unsigned" => Word::Basic,
        "struct" | "union" | "enum" => Word::Tag,
        "__typeof__" | "__typeof" => Word::TypeOf,
        "__asm__" | "__asm" => Word::Assembly,
        "if" | "else" | "switch" | "case" | "default" | "while" | "do" | "for" | "goto"
        | "break" | "continue" | "return" | "sizeof" | "vec_step" | "_Alignof" | "__alignof__"
        | "__alignof" | "_Generic" | "_Static_assert" | "__extension__" | "__builtin_offsetof" => {
            Word::Reserved
        }
        _ => return None,
    })
}

fn space(space: AddressSpace) -> Word {
    Word::Qualifier(Qualifiers { space: Some(space), ..Qualifiers::default() })
}
