//! What each kernel does with the memory of its parameters. The rewriter finds that out on its way,
//! so it is run over the program, and its text is dropped.

use std::collections::BTreeMap;

use clscope_clc::tree::{ExprKind, SymbolId};
use clscope_clc::{Answers, Options, Source, Target, parse, preprocess};
use clscope_protocol::sanitize::{Parameter, ParameterKind, Status};
use clscope_spec::enums::ArgAccess;
use foldhash::HashSet;

use super::parameters::object_parameters;
use super::rewriter::Rewriter;
use crate::analysis::CallGraph;
use crate::settings::{Checks, Settings};

/// What a kernel does with the memory that a parameter leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It never names the parameter.
    None,
    /// It does not write.
    Reads,
    /// It has a store through it, which a launch need not reach.
    Writes,
    /// It may write or not.
    Unknown,
}

/// A pointer or an image among a kernel's parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParameterEffect {
    /// Its index.
    pub index: u64,
    /// Its name.
    pub name: String,
    /// What is done through it.
    pub effect: Effect,
    /// The text rests on a guess at a device's macros, so the device may see a store that is not here.
    pub is_guessed: bool,
}

const SETTINGS: Settings = Settings {
    checks: Checks { memory: true, uninit: false, race: false, barrier: false, nan: false },
    selects: &|_| true,
    is_part: false,
    is_64_bit: true,
    has_wide_atomics: false,
    is_gpu: false,
    local_memory: 0,
};

/// The parameters of each kernel that can be understood, by its name.
///
/// No device is asked about its macros. Where the text rests on a guess, no write is certain.
pub fn effects(source: &Source) -> BTreeMap<String, Vec<ParameterEffect>> {
    let options = Options::parse(&source.options);
    let text = preprocess(source, &options, "", &Answers::new());
    if options.is_cpp() || text.error.is_some() {
        return BTreeMap::new();
    }
    let is_guessed = !text.unanswered.is_empty();
    let target = Target { language: options.language(), is_64_bit: true, has_generic_space: true };
    let (tree, settings) = (parse(text.tokens, target), SETTINGS);
    let graph = CallGraph::new(&tree, false, |_| None);
    let mut rewriter = Rewriter::new(&tree, &tree, &graph, &settings);
    rewriter.functions();
    let named: HashSet<SymbolId> =
        HashSet::from_iter(tree.exprs().filter_map(|(_, expr)| match expr.kind {
            ExprKind::Name(symbol) => symbol,
            _ => None,
        }));
    let unit = rewriter.describe();
    let describe = |(parameter, (_, symbol)): (&Parameter, (usize, SymbolId))| {
        let is_const = tree.types.element(tree[symbol].ty).is_some_and(|it| it.qualifiers.is_const);
        let is_written = rewriter.flows.is_plainly_written(symbol);
        let effect = match parameter.may_write {
            _ if !named.contains(&symbol) => Effect::None,
            _ if parameter.kind == ParameterKind::Image => {
                match tree[symbol].ty.qualifiers.access {
                    None | Some(ArgAccess::READ_ONLY) => Effect::Reads,
                    Some(ArgAccess::WRITE_ONLY) if !is_guessed => Effect::Writes,
                    _ => Effect::Unknown,
                }
            }
            true if is_written && !is_guessed => Effect::Writes,
            true if is_written || !is_const => Effect::Unknown,
            _ => Effect::Reads,
        };
        ParameterEffect { index: parameter.index, name: parameter.name.clone(), effect, is_guessed }
    };
    let kernels = unit.kernels.into_iter().filter_map(|kernel| {
        let Status::Checked(interface) = kernel.status else { return None };
        let symbol = graph.nodes.get(&*kernel.name)?.definitions.first()?.symbol;
        let parameters = interface.parameters.iter().zip(object_parameters(&tree, symbol));
        Some((kernel.name, parameters.map(describe).collect()))
    });
    kernels.collect()
}

#[cfg(test)]
mod tests {
    use super::Effect::{None, Reads, Unknown, Writes};
    use super::{Effect, Source, effects};

    fn of(source: &str) -> Vec<Effect> {
        effects(&Source::new(source))["k"].iter().map(|parameter| parameter.effect).collect()
    }

    #[test]
    fn a_store_is_followed_through_variables_and_helpers_with_or_without_const() {
        let source = "void put(global int *to, global int *from) { *to = *from; }
            kernel void k(global int *a, global int *b, global int *c, global const int *d, global int *e) {
                global int *row = b + 4;
                put(row, a);
                *(global int *)d = atomic_inc(e);
            }";
        assert_eq!(of(source), [Reads, Writes, None, Writes, Writes]);
    }

    #[test]
    fn an_image_goes_by_its_access_qualifier() {
        let source =
            "kernel void k(read_only image2d_t a, write_only image2d_t b, read_write image2d_t c) {
            write_imagef(b, (int2)0, read_imagef(a, (int2)0) + read_imagef(c, (int2)0));
        }";
        assert_eq!(of(source), [Reads, Writes, Unknown]);
    }

    #[test]
    fn pointers_in_a_struct_and_guessed_macros_leave_it_open() {
        let source = "struct pair { global const int *from; global int *to; };
            kernel void k(global const int *a, global int *b) { struct pair p = {a, b}; *p.to = *p.from; }";
        assert_eq!(of(source), [Reads, Unknown]);
        let source = "kernel void k(global int *a) {\n#ifndef cl_khr_fp64\n*a = 1;\n#endif\n}";
        assert_eq!(of(source), [Unknown]);
    }
}
