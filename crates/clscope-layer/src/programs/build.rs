//! `clBuildProgram` and `clCompileProgram`.

use std::env;
use std::sync::Arc;

use clscope_protocol::CallResult;
use clscope_protocol::programs::{File, Recipe, Site, Source};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::compile::Product;
use super::rewrite::{self, Rewritten};
use super::site::{self, Hint};
use super::state::{History, Origin, Replacement};
use crate::call::args::CompileProgram;
use crate::call::{Call, Callback, ClResult, HostPtr, Program, Text, change};
use crate::chain::Next;
use crate::objects;

/// The codes of a build that has run, after which its callback is due.
const AFTER_BUILDING: [i32; 3] =
    [cl::SUCCESS, cl::BUILD_PROGRAM_FAILURE, cl::COMPILE_PROGRAM_FAILURE];

/// The build is over when this returns, even if the program would not have waited.
pub(super) fn build(hints: &[Hint], call: &mut Call, next: Next) -> CallResult {
    let program: Program = call.arg(Param::program);
    // A call with wrong arguments goes to the driver, which has the code for it.
    let Some((history, site, recipe)) = plan(hints, program, call, next) else {
        return next.call(call);
    };
    if history.has_kernels() {
        return CallResult::status(cl::INVALID_OPERATION);
    }
    let rewritten = match (&history.origin, &recipe) {
        (Origin::Source, Recipe::Build(source) | Recipe::Compile(source)) => {
            from_source(program, &history, site, source, call, next)
        }
        _ => Ok(rewrite::recalled(&site, &recipe, call, next)),
    };
    let code = match rewritten {
        Ok(mut rewritten) => {
            rewritten.build.own_options = Some(options(call));
            install(program, history, rewritten)
                .unwrap_or_else(|| call_without_callback(call, next).code)
        }
        Err(code) => code,
    };
    if AFTER_BUILDING.contains(&code) {
        call.notify_built(program);
    }
    CallResult::status(code)
}

/// Puts a build behind a program's handle. Returns its error code if it has a replacement.
pub(super) fn install(program: Program, history: History, rewritten: Rewritten) -> Option<i32> {
    let Rewritten { build, replacement } = rewritten;
    let (replacement, code) = replacement.unzip();
    let built_in = replacement.as_ref().map_or(program, |it| it.program.handle());
    let is_same_program = built_in == Replacement::or_original(program);
    let kept = history.for_other_devices(&build.site.devices).filter(|_| is_same_program);
    let kept = Vec::from_iter(kept.cloned());
    let builds = [Arc::new(build)].into_iter().chain(kept).collect();
    objects::insert(program, History { builds, ..history });
    match replacement {
        Some(replacement) => objects::insert(program, replacement),
        None => drop(objects::remove::<Replacement>(program)),
    }
    code
}

pub(super) fn options(call: &Call) -> Vec<u8> {
    call.arg::<Text>(Param::options).bytes().to_vec()
}

/// Whether a build or a link has no `user_data` without a callback.
pub(super) fn has_valid_callback(call: &Call) -> bool {
    !call.arg::<Callback>(Param::pfn_notify).is_null()
        || call.arg::<HostPtr>(Param::user_data).is_null()
}

pub(super) fn call_without_callback(call: &mut Call, next: Next) -> CallResult {
    let changes =
        [change(Param::pfn_notify, Callback::NULL), change(Param::user_data, HostPtr::NULL)];
    next.call_with(call, &changes)
}

/// Where and what the call builds. None if its arguments are wrong, or there is no source.
fn plan(
    hints: &[Hint],
    program: Program,
    call: &Call,
    next: Next,
) -> Option<(History, Site, Recipe)> {
    let history = objects::get::<History>(program).filter(|_| has_valid_callback(call))?;
    let recipe = match (&history.origin, call.function) {
        (Origin::Source, Function::BuildProgram) => Recipe::Build(source(program, call, next)?),
        (Origin::Source, _) => Recipe::Compile(source(program, call, next)?),
        (Origin::Recalled(recipe), Function::BuildProgram) => match &**recipe {
            Recipe::Compile(source) => Recipe::Build(source.clone()),
            other => other.clone(),
        },
        _ => return None,
    };
    let context = next.query(program, cl::PROGRAM_CONTEXT).value().ok()?;
    let devices = next.query(program, cl::PROGRAM_DEVICES).list().ok()?;
    let mut site = site::of(call, context, &devices, hints)?;
    // A program may be built for its devices one at a time. Those with the same options share a
    // build, as their texts may differ and must end up in one replacement.
    let options = Some(options(call));
    for earlier in history.builds.iter().take(1) {
        if earlier.own_options == options && !earlier.has_failed {
            let others = earlier.site.devices.iter().filter(|it| !site.devices.contains(it));
            site.devices.extend(Vec::from_iter(others));
        }
    }
    Some((history, site, recipe))
}

fn source(program: Program, call: &Call, next: Next) -> Option<Source> {
    let text_of = |program: Program| next.query(program, cl::PROGRAM_SOURCE).string().ok();
    let mut headers = Vec::new();
    if let Some(CompileProgram { input_headers, header_include_names, .. }) = call.try_args() {
        for (&header, name) in input_headers.get()?.iter().zip(header_include_names.get()?) {
            headers.push(File { name: name.bytes().to_vec(), text: text_of(header)? });
        }
    }
    Some(Source {
        text: text_of(program)?,
        options: options(call),
        directory: env::current_dir().unwrap_or_default(),
        headers,
        includes: Vec::new(),
    })
}

fn from_source(
    program: Program,
    history: &History,
    site: Site,
    source: &Source,
    call: &Call,
    next: Next,
) -> ClResult<Rewritten> {
    let is_compile = call.function == Function::CompileProgram;
    let product = if is_compile { Product::Object } else { Product::Executable };
    let serves_others = history.for_other_devices(&site.devices).next().is_some();
    let shared = objects::get::<Replacement>(program).filter(|_| serves_others);
    rewrite::source(product, &site, source, shared.as_ref(), next)
}
