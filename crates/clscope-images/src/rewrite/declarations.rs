//! Finds the functions, typedefs and variables that have to do with images and samplers.

use std::collections::{HashMap, HashSet};

use clscope_clc::tree::{self, Signature, Specifiers, Symbol, SymbolId, SymbolKind};
use clscope_clc::{AddressSpace, Result, Tree, Type, TypeKind};
use clscope_spec::ImageType;
use clscope_spec::enums::ArgAccess;

use crate::program::Opaque;

/// A definition or a prototype.
pub(super) struct Function<'t> {
    pub(super) symbol: &'t Symbol,
    pub(super) signature: &'t Signature,
    pub(super) definition: Option<&'t tree::Function>,
    pub(super) opaques: Vec<OpaqueParameter>,
}

pub(super) struct OpaqueParameter {
    pub(super) symbol: SymbolId,
    pub(super) index: usize,
    /// Its index, if it has none.
    pub(super) name: String,
    pub(super) opaque: Opaque,
}

impl Function<'_> {
    pub(super) fn images(&self) -> impl Iterator<Item = &OpaqueParameter> {
        self.opaques.iter().filter(|parameter| parameter.opaque != Opaque::Sampler)
    }
}

/// One place where the program names the type of an image or a sampler.
pub(super) struct Mention<'t> {
    pub(super) specifiers: &'t Specifiers,
    pub(super) opaque: Opaque,
    /// The last name that it declares. A cast has none.
    pub(super) symbol: Option<&'t Symbol>,
}

pub(super) struct Declarations<'t> {
    pub(super) tree: &'t Tree,
    pub(super) functions: Vec<Function<'t>>,
    pub(super) mentions: Vec<Mention<'t>>,
}

impl<'t> Declarations<'t> {
    pub(super) fn find(tree: &'t Tree) -> Result<Self> {
        let definitions: HashMap<_, _> = tree.functions().map(|one| (one.symbol, one)).collect();
        let functions = tree.symbols().filter_map(|(id, symbol)| {
            let (signature, definition) = (symbol.signature()?, definitions.get(&id).copied());
            Some(Function { symbol, signature, definition, opaques: opaques(tree, signature) })
        });
        let mut found = Self { tree, functions: functions.collect(), mentions: Vec::new() };
        found.refuse_unparsed()?;
        found.mentions = found.find_mentions()?;
        Ok(found)
    }

    pub(super) fn imports_images(&self) -> bool {
        let defined = self.functions.iter().filter(|function| function.definition.is_some());
        let defined: HashSet<_> = defined.map(|function| &function.symbol.name).collect();
        self.functions
            .iter()
            .any(|one| !one.opaques.is_empty() && !defined.contains(&one.symbol.name))
    }

    /// Whether a variable may keep what one launch writes for the next.
    pub(super) fn has_state(&self) -> bool {
        let is_state = |symbol: &Symbol| {
            let qualifiers = symbol.ty.qualifiers;
            let is_global = qualifiers.space == Some(AddressSpace::Global) && !qualifiers.is_const;
            is_global && matches!(symbol.kind, SymbolKind::Variable)
        };
        self.tree.symbols().any(|(_, symbol)| is_state(symbol))
            || self.tree.unparsed().next().is_some()
    }

    /// Code that was not parsed can stay as it is, unless images or samplers may reach it.
    fn refuse_unparsed(&self) -> Result<()> {
        let tree = self.tree;
        let concerned = self.functions.iter().filter(|function| !function.opaques.is_empty());
        if let Some(error) = concerned.clone().find_map(|one| one.definition?.body.as_ref().err()) {
            return Err(error.clone());
        }
        let symbols = tree.symbols().map(|(_, symbol)| symbol);
        let typedefs = symbols.filter(|symbol| matches!(symbol.kind, SymbolKind::Typedef));
        let typedefs = typedefs.filter(|symbol| opaque(tree, symbol.ty).is_some());
        let own = typedefs.chain(concerned.map(|function| function.symbol));
        let built_in = ImageType::ALL.map(|image| image.to_string());
        let names: HashSet<&str> = (own.map(|symbol| &*symbol.name))
            .chain(built_in.iter().map(String::as_str).chain(["sampler_t"]))
            .collect();
        let has_name = |span: &tree::Span| {
            tree.tokens[span.clone()].iter().any(|token| names.contains(&*token.text))
        };
        tree.unparsed()
            .find(|(span, _)| has_name(span))
            .map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    fn find_mentions(&self) -> Result<Vec<Mention<'t>>> {
        let tree = self.tree;
        let parameters = self.functions.iter().flat_map(|function| &function.opaques);
        let parameters: HashSet<_> = parameters.map(|parameter| parameter.symbol).collect();
        let declared = tree.symbols().filter_map(|(id, symbol)| Some((symbol.specifiers?, id)));
        let declared: HashMap<_, _> = declared.collect();
        let mut mentions = Vec::new();
        for (id, specifiers) in tree.specifiers() {
            let Some(named) = opaque(tree, specifiers.ty) else { continue };
            let symbol = declared.get(&id).map(|&symbol| &tree[symbol]);
            if symbol.is_some_and(|symbol| opaque(tree, symbol.ty).is_none()) {
                let token = &tree.tokens[specifiers.span.end];
                let mark =
                    if token.is("*") { token } else { &tree.tokens[specifiers.span.end + 1] };
                let fault = format!("`{}` cannot go with `{}`", mark.text, named.type_name());
                return Err(token.unsupported(fault));
            }
            let is_followed = named == Opaque::Sampler
                || declared.get(&id).is_some_and(|symbol| parameters.contains(symbol))
                || specifiers.storage == Some(tree::Storage::Typedef);
            if !is_followed {
                let token = &tree.tokens[specifiers.type_at];
                return Err(token.unsupported("an image can only be a function's parameter"));
            }
            mentions.push(Mention { specifiers, opaque: named, symbol });
        }
        Ok(mentions)
    }
}

fn opaque(tree: &Tree, ty: Type) -> Option<Opaque> {
    match *tree.types.kind(ty) {
        TypeKind::Image(image) => {
            Some(Opaque::Image(image, ty.qualifiers.access.unwrap_or(ArgAccess::READ_ONLY)))
        }
        TypeKind::Sampler => Some(Opaque::Sampler),
        _ => None,
    }
}

fn opaques(tree: &Tree, signature: &Signature) -> Vec<OpaqueParameter> {
    let parameter = |(index, &symbol): (usize, &SymbolId)| {
        let Symbol { name, ty, .. } = &tree[symbol];
        let name = if name.is_empty() { index.to_string() } else { name.to_string() };
        Some(OpaqueParameter { symbol, index, name, opaque: opaque(tree, *ty)? })
    };
    signature.parameters.iter().enumerate().filter_map(parameter).collect()
}

/// Templates, classes and `auto` would hide images from us.
pub(super) fn refuse_images(tree: &Tree) -> Result<()> {
    let names = ImageType::ALL.map(|image| image.to_string());
    match tree.tokens.iter().find(|token| names.iter().any(|name| token.is(name))) {
        Some(image) => Err(image.unsupported("images in C++ for OpenCL are not supported")),
        None => Ok(()),
    }
}

pub(super) fn slots_name(image: &str) -> String {
    format!("clscope_slots_{image}")
}
