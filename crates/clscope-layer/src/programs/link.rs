//! `clLinkProgram`, which is given the replacements of its inputs.

use std::sync::Arc;

use clscope_protocol::CallResult;
use clscope_protocol::programs::{LinkVerdict, Site};
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::site::{self, Hint};
use super::state::{Build, History, Origin, Replacement};
use super::{build, rewrite};
use crate::call::args::LinkProgram;
use crate::call::{Call, List, Object, Program, change};
use crate::chain::Next;
use crate::objects;

pub(super) fn link(hints: &[Hint], call: &mut Call, next: Next) -> CallResult {
    // A call with wrong arguments goes to the driver, which has the code for it.
    let Some((site, mut parts)) = plan(hints, call, next) else { return next.call(call) };
    let options = build::options(call);
    let link = |parts: &[Arc<Build>]| {
        Build::linked(&site, &options, &Vec::from_iter(parts.iter().map(Arc::as_ref)))
    };
    let inputs = call.args::<LinkProgram>().input_programs.as_slice();
    let mut inputs = Vec::from_iter(inputs.iter().copied().map(Replacement::or_original));
    let mut compiled = Vec::new();
    let mut linked = loop {
        let site = match rewrite::check_link(&link(&parts), &options, call, next) {
            LinkVerdict::Allowed => break link(&parts),
            LinkVerdict::CompileAgain(hint) if compiled.is_empty() => site.with_hint(hint),
            _ => return call.refuse(cl::LINK_PROGRAM_FAILURE),
        };
        for (part, input) in parts.iter_mut().zip(&mut inputs).filter(|(part, _)| part.is_rewritten)
        {
            let again = part
                .recipe
                .as_ref()
                .and_then(|recipe| rewrite::part_again(&site, recipe, call, next));
            let Some((build, program)) = again else {
                return CallResult::status(cl::LINK_PROGRAM_FAILURE);
            };
            (*part, *input) = (Arc::new(build), program.handle());
            compiled.push(program);
        }
    };
    let changes = [change(Param::input_programs, List::from(&inputs[..]))];
    let result = call.with_changes(&changes, |call| build::call_without_callback(call, next));
    // A link that fails may still give a program, to hold its log.
    if result.value != 0 {
        let program = Program::from_address(result.value);
        linked.has_failed = result.code != cl::SUCCESS;
        objects::insert(program, History::of(linked));
        call.notify_built(program);
    }
    result
}

/// Where the call links, and what. None if its arguments are wrong.
fn plan(hints: &[Hint], call: &Call, next: Next) -> Option<(Site, Vec<Arc<Build>>)> {
    let LinkProgram { context, input_programs, .. } = call.args();
    let inputs =
        input_programs.get().filter(|it| !it.is_empty() && build::has_valid_callback(call))?;
    let site = site::of(call, context, &next.devices(context).ok()?, hints)?;
    let parts =
        inputs.iter().map(|&input| part(input, &site, call, next)).collect::<Option<_>>()?;
    Some((site, parts))
}

fn part(program: Program, site: &Site, call: &Call, next: Next) -> Option<Arc<Build>> {
    let history: History = objects::get(program)?;
    // The binary of an object or a library is linked without being built.
    if let (Origin::Recalled(recipe), []) = (&history.origin, &history.builds[..]) {
        let rewritten = rewrite::recalled(site, recipe, call, next);
        build::install(program, history, rewritten);
    }
    History::latest(program)
}
