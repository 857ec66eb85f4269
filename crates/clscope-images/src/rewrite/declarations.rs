//! Finds the functions, typedefs and variables that have to do with images and samplers.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use clscope_spec::ImageType;
use clscope_spec::enums::ArgAccess;

use super::unit::Unit;
use crate::Opaque;
use clscope_clc::Result;
use clscope_clc::{Token, TokenKind};

const KERNEL: [&str; 4] = ["kernel", "__kernel", "kernel_exec", "__kernel_exec"];
/// Names before a parenthesis that declare nothing.
const NOT_FUNCTIONS: [&str; 6] =
    ["__attribute__", "__attribute", "kernel_exec", "__kernel_exec", "__asm__", "_Static_assert"];
pub(super) const QUALIFIERS: [&str; 6] =
    ["const", "volatile", "constant", "__constant", "private", "__private"];

/// A definition or a prototype.
pub(super) struct Function {
    pub(super) name: Rc<str>,
    /// The positions of its first token, its name, and the `)` after its parameters.
    pub(super) start: usize,
    pub(super) at: usize,
    pub(super) close: usize,
    /// The position of its `{`.
    pub(super) body: Option<usize>,
    pub(super) is_kernel: bool,
    pub(super) parameters: Vec<Range<usize>>,
    pub(super) opaques: Vec<OpaqueParameter>,
}

pub(super) struct OpaqueParameter {
    pub(super) index: usize,
    /// Its index, if it has none.
    pub(super) name: String,
    pub(super) opaque: Opaque,
    /// The positions of its type's name, and of its qualifiers.
    pub(super) type_at: usize,
    pub(super) qualifiers: Vec<usize>,
}

impl Function {
    pub(super) fn images(&self) -> impl Iterator<Item = &OpaqueParameter> {
        self.opaques.iter().filter(|parameter| parameter.opaque != Opaque::Sampler)
    }
}

#[derive(Default)]
pub(super) struct Declarations {
    pub(super) functions: Vec<Function>,
    /// The typedefs of images and samplers, each with its semicolon.
    pub(super) typedefs: Vec<Range<usize>>,
    /// Where a sampler type is named for a variable or a cast, and whether that is at file scope.
    pub(super) samplers: Vec<(usize, bool)>,
    /// Whether anything outside `constant` memory is declared at file scope, or is `static`.
    pub(super) has_variables: bool,
    types: HashMap<Rc<str>, Opaque>,
    /// The positions of the type names that have been accounted for.
    understood: HashSet<usize>,
}

impl Declarations {
    pub(super) fn find(unit: &Unit) -> Result<Self> {
        let images = ImageType::ALL.map(|image| Opaque::Image(image, ArgAccess::READ_ONLY));
        let built_in = images.into_iter().chain([Opaque::Sampler]);
        let types = built_in.map(|opaque| (opaque.type_name().into(), opaque)).collect();
        let mut found = Self { types, ..Self::default() };
        let mut start = 0;
        while start < unit.tokens.len() {
            let is_directive = unit.tokens[start].kind == TokenKind::Directive;
            start = if is_directive { start + 1 } else { found.file_scope_item(unit, start)? };
        }
        found.inherit_kernel_qualifiers();
        Ok(found)
    }

    pub(super) fn imports_images(&self) -> bool {
        let is_defined = |prototype: &Function| {
            self.functions.iter().any(|other| other.name == prototype.name && other.body.is_some())
        };
        self.functions.iter().any(|function| !function.opaques.is_empty() && !is_defined(function))
    }

    /// Takes in one declaration or definition, and gives the position after it.
    fn file_scope_item(&mut self, unit: &Unit, start: usize) -> Result<usize> {
        let mut declarator = None;
        let mut may_be_function = true;
        let mut end = unit.tokens.len();
        for at in unit.outermost(start..end) {
            let token = &unit.tokens[at];
            if token.is(";") {
                end = at + 1;
                break;
            } else if token.is("typedef") || token.is("=") {
                may_be_function = false;
            } else if may_be_function && unit.is_applied(at) && !token.is_any(&NOT_FUNCTIONS) {
                declarator = Some(at);
            } else if let Some(name) = declarator.filter(|_| may_be_function && token.is("{")) {
                self.function(unit, start, name, Some(at))?;
                self.look_through(unit, start..unit.end(at), false)?;
                return Ok(unit.end(at) + 1);
            }
        }
        match declarator {
            Some(name) => self.function(unit, start, name, None)?,
            None => self.has_variables |= declares_variable(unit, start..end),
        }
        self.look_through(unit, start..end, true)?;
        Ok(end)
    }

    /// Accounts for every image or sampler type that is named in `range`.
    fn look_through(
        &mut self,
        unit: &Unit,
        range: Range<usize>,
        is_file_scope: bool,
    ) -> Result<()> {
        let outermost: Vec<_> = unit.outermost(range.clone()).collect();
        for at in range.clone() {
            let token = &unit.tokens[at];
            let is_outermost = || outermost.contains(&at);
            if token.is("typedef") {
                self.typedef(unit, at..range.end)?;
            } else if token.is("static") {
                self.has_variables |= !is_outermost();
            } else if unit.is_applied(at) && self.begins_prototype(unit, at) {
                self.function(unit, at, at, None)?;
            } else if let Some(opaque) = self.new_type_at(unit, at) {
                if opaque != Opaque::Sampler {
                    return Err(token.unsupported("an image can only be a function's parameter"));
                }
                self.samplers.push((at, is_file_scope && is_outermost()));
            }
        }
        Ok(())
    }

    /// Whether the name at `at` has parameters with a type that is not accounted for yet.
    fn begins_prototype(&self, unit: &Unit, at: usize) -> bool {
        let is_keyword = unit.tokens[at].is_any(&["return", "sizeof", "for", "else"]);
        let mut inside = unit.outermost(unit.inside(at + 1));
        !is_keyword && inside.any(|at| self.new_type_at(unit, at).is_some())
    }

    fn new_type_at(&self, unit: &Unit, at: usize) -> Option<Opaque> {
        let token = Some(&unit.tokens[at]).filter(|token| token.kind == TokenKind::Name)?;
        self.types.get(&token.text).copied().filter(|_| !self.understood.contains(&at))
    }

    /// `rest` begins with the keyword.
    fn typedef(&mut self, unit: &Unit, rest: Range<usize>) -> Result<()> {
        let end = unit.outermost(rest.clone()).find(|&at| unit.has_at(at, ";")).unwrap_or(rest.end);
        let Some(declared) = self.declared(unit, rest.start + 1..end)? else { return Ok(()) };
        for at in declared.names {
            self.types.insert(Rc::clone(&unit.tokens[at].text), declared.opaque);
        }
        self.understood.extend(rest.start..end);
        self.typedefs.push(rest.start..rest.end.min(end + 1));
        Ok(())
    }

    fn function(
        &mut self,
        unit: &Unit,
        start: usize,
        at: usize,
        body: Option<usize>,
    ) -> Result<()> {
        let mut parameters = unit.list(at + 1);
        parameters.retain(|range| range.len() > 1 || !unit.has_at(range.start, "void"));
        let mut opaques = Vec::new();
        for (index, range) in parameters.iter().enumerate() {
            let Some(declared) = self.declared(unit, range.clone())? else { continue };
            let Declared { opaque, type_at, qualifiers, names } = declared;
            let name =
                names.first().map_or(index.to_string(), |&at| unit.tokens[at].text.to_string());
            self.understood.insert(type_at);
            opaques.push(OpaqueParameter { index, name, opaque, type_at, qualifiers });
        }
        let name = Rc::clone(&unit.tokens[at].text);
        let is_kernel = unit.tokens[start..at].iter().any(|token| token.is_any(&KERNEL));
        let close = unit.end(at + 1);
        self.functions.push(Function {
            name,
            start,
            at,
            close,
            body,
            is_kernel,
            parameters,
            opaques,
        });
        Ok(())
    }

    /// Reads a parameter or a typedef, if its type is an image or a sampler.
    fn declared(&self, unit: &Unit, range: Range<usize>) -> Result<Option<Declared>> {
        let typed = |at| Some((at, self.new_type_at(unit, at)?));
        let Some((type_at, opaque)) = unit.outermost(range.clone()).find_map(typed) else {
            return Ok(None);
        };
        let mut declared = Declared { opaque, type_at, qualifiers: Vec::new(), names: Vec::new() };
        for at in unit.outermost(range).filter(|&at| at != type_at) {
            let token = &unit.tokens[at];
            if let (Some(stated), Opaque::Image(_, access)) = (access(token), &mut declared.opaque)
            {
                *access = stated;
                declared.qualifiers.push(at);
            } else if token.is_any(&QUALIFIERS) {
                declared.qualifiers.push(at);
            } else if token.is_any(&NOT_FUNCTIONS) || unit.tokens[at - 1].is_any(&NOT_FUNCTIONS) {
                // An attribute stays as it is.
            } else if token.kind == TokenKind::Name && at > type_at {
                declared.names.push(at);
            } else if !token.is(",") {
                let fault = format!("`{}` cannot go with `{}`", token.text, opaque.type_name());
                return Err(token.unsupported(fault));
            }
        }
        Ok(Some(declared))
    }

    /// A definition need not repeat what its prototype says.
    fn inherit_kernel_qualifiers(&mut self) {
        let kernels = self.functions.iter().filter(|function| function.is_kernel);
        let names: HashSet<_> = kernels.map(|kernel| Rc::clone(&kernel.name)).collect();
        for function in &mut self.functions {
            function.is_kernel = names.contains(&function.name);
        }
    }
}

struct Declared {
    opaque: Opaque,
    type_at: usize,
    qualifiers: Vec<usize>,
    names: Vec<usize>,
}

fn access(token: &Token) -> Option<ArgAccess> {
    match token.text.strip_prefix("__").unwrap_or(&token.text) {
        "read_only" => Some(ArgAccess::READ_ONLY),
        "write_only" => Some(ArgAccess::WRITE_ONLY),
        "read_write" => Some(ArgAccess::READ_WRITE),
        _ => None,
    }
}

/// Errs toward yes.
fn declares_variable(unit: &Unit, item: Range<usize>) -> bool {
    let tokens: Vec<_> = unit.outermost(item).map(|at| &unit.tokens[at]).collect();
    let has = |texts: &[&str]| tokens.iter().any(|token| token.is_any(texts));
    let is_fixed = has(&["constant", "__constant", "sampler_t"]) && !has(&["*"]);
    let is_type = has(&["typedef"])
        || (!has(&["="]) && tokens.iter().nth_back(1).is_none_or(|last| last.is("{")));
    !is_fixed && !is_type
}

/// Templates, classes and `auto` would hide images from us.
pub(super) fn refuse_images(unit: &Unit) -> Result<()> {
    let names = ImageType::ALL.map(|image| Opaque::Image(image, ArgAccess::NONE).type_name());
    match unit.tokens.iter().find(|token| names.iter().any(|name| token.is(name))) {
        Some(image) => Err(image.unsupported("images in C++ for OpenCL are not supported")),
        None => Ok(()),
    }
}
