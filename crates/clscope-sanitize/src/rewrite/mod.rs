//! Puts the checks into a parsed program.
//!
//! Expressions are visited after their operands. A visit takes the operands' text out of the
//! program, and puts it back inside a GNU statement expression that also makes the check.

mod accesses;
mod alignment;
mod barriers;
mod built_ins;
mod calls;
mod checks;
mod deferral;
mod effects;
mod flows;
mod functions;
mod interface;
mod kernels;
mod lvalues;
mod origins;
mod parameters;
mod rewriter;
mod uses;

use clscope_clc::Tree;
use clscope_protocol::sanitize::Unit;

pub use self::effects::{Effect, ParameterEffect, effects};
pub(crate) use self::parameters::parameter_bytes;

use self::rewriter::Rewriter;
use crate::analysis::CallGraph;
use crate::device::Needs;
use crate::settings::Settings;
use crate::sites::Sites;

/// The state of a program that is linked with others has room for so many arguments' objects.
const ARGUMENTS_OF_A_PART: usize = 16;

/// A program for one device.
pub(crate) struct Rewritten {
    /// Without the device's code that it calls.
    pub(crate) text: String,
    pub(crate) needs: Needs,
    pub(crate) unit: Unit,
    pub(crate) sites: Sites,
}

/// `original` is `tree` before any function was copied into a kernel.
pub(crate) fn rewrite<'t>(
    tree: &'t Tree,
    original: &'t Tree,
    graph: &'t CallGraph<'t>,
    settings: &'t Settings<'t>,
) -> Rewritten {
    let mut rewriter = Rewriter::new(tree, original, graph, settings);
    rewriter.functions();
    rewriter.declare_hidden_parameters();
    let unit = rewriter.describe();
    let counts =
        graph.kernels().map(|(_, it)| parameters::object_parameters(tree, it.symbol).count());
    let needs = match settings.is_part {
        true => Needs { has_copies: true, lookups: Some(ARGUMENTS_OF_A_PART) },
        false => Needs {
            has_copies: rewriter.has_copies,
            lookups: rewriter.has_lookups.then(|| counts.max().unwrap_or(0)),
        },
    };
    Rewritten { text: rewriter.edits.print(), needs, unit, sites: rewriter.sites }
}
