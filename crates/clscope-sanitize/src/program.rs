//! Takes a program through the preprocessor and the rewriter, for each of its devices.

use std::collections::BTreeMap;

use clscope_clc::{
    Cache, Device, Options, Preprocessed, Probe, Source, Target, Token, Tree, parse,
};
use clscope_protocol::sanitize::{Status, Unit};

use crate::analysis::{CallGraph, has_uniform_barriers};
use crate::rewrite::{self, Rewritten};
use crate::settings::Settings;
use crate::sites::Sites;
use crate::{device, inline};

/// How deep in functions a barrier may be, and how large a program may grow by copying those.
const MOST_ROUNDS: usize = 12;
const MOST_TOKENS: usize = 2_000_000;

/// A program that checks itself.
#[derive(Debug)]
pub struct Sanitized {
    /// Its source, which includes no file.
    pub text: String,
    /// The options to build it with.
    pub options: String,
    /// The files that the original has included.
    pub includes: BTreeMap<String, Vec<u8>>,
    /// Its kernels and functions.
    pub unit: Unit,
    /// What its reports refer to, on each device that sees another text.
    pub sites: Vec<Sites>,
}

/// Rewrites a program for these devices. Returns `None` if it has no kernel that is selected.
///
/// # Errors
/// With the reason why it cannot be rewritten.
pub fn sanitize(
    source: &Source,
    settings: &Settings,
    devices: &[&dyn Device],
    cache: &Cache,
) -> Result<Option<Sanitized>, String> {
    let options = Options::parse(&source.options);
    if options.is_cpp() {
        return Err("it is C++ for OpenCL, and only OpenCL C can be rewritten".to_owned());
    }
    let (mut texts, mut sites, mut all_includes, mut units) =
        (Vec::new(), Vec::new(), BTreeMap::new(), Vec::<Unit>::new());
    for &device in devices {
        let preprocessed = Probe::new(device, cache, &options).preprocess(source, "", |_| false);
        let Preprocessed { tokens, error, answered, includes, .. } =
            preprocessed.map_err(|error| error.to_string())?;
        error.map_or(Ok(()), |error| Err(format!("clscope cannot preprocess it: {error}")))?;
        // A compiler may have generic pointers that the options have not asked for.
        let (language, is_64_bit) = (options.language(), settings.is_64_bit);
        let target = Target { language, is_64_bit, has_generic_space: true };
        let rewritten = for_device(tokens, target, settings, device.max_parameter_size());
        texts.push((answered, device::prelude(settings, rewritten.needs) + &rewritten.text));
        sites.push(rewritten.sites);
        units.push(rewritten.unit);
        all_includes.extend(includes);
    }
    units.dedup();
    let Ok([unit]) = <[_; 1]>::try_from(units) else {
        return Err("its kernels differ from one of its devices to another".to_owned());
    };
    if !settings.is_part && unit.kernels.iter().all(|kernel| kernel.status == Status::NotSelected) {
        return Ok(None);
    }
    let texts = Vec::from_iter(texts.iter().map(|(answers, text)| (answers, &**text)));
    let (text, options) = (clscope_clc::select_by_device(&texts), options.for_compiler());
    Ok(Some(Sanitized { text, options, includes: all_includes, unit, sites }))
}

fn for_device(tokens: Vec<Token>, target: Target, settings: &Settings, room: u64) -> Rewritten {
    let original = parse(tokens, target);
    let mut inlined = None;
    for round in (0..MOST_ROUNDS).filter(|_| settings.checks.barrier) {
        let tree = inlined.as_ref().unwrap_or(&original);
        let graph = call_graph(tree, settings, room);
        let doubtful =
            graph.kernels().filter(|(name, _)| !has_uniform_barriers(tree, &graph, name));
        let kernels = Vec::from_iter(doubtful.map(|(_, function)| function));
        let tokens = inline::barrier_calls(tree, &graph, &kernels, round);
        let next = tokens.filter(|it| it.len() <= MOST_TOKENS).map(|tokens| parse(tokens, target));
        match next.filter(|next| next.unparsed().count() == original.unparsed().count()) {
            Some(next) => inlined = Some(next),
            None => break,
        }
    }
    let tree = inlined.as_ref().unwrap_or(&original);
    rewrite::rewrite(tree, &original, &call_graph(tree, settings, room), settings)
}

fn call_graph<'t>(tree: &'t Tree, settings: &Settings, room: u64) -> CallGraph<'t> {
    CallGraph::new(tree, settings.is_part, |kernel| {
        if !(settings.selects)(&tree[kernel.symbol].name) {
            return Some("it is not selected".to_owned());
        }
        let size = rewrite::parameter_bytes(tree, kernel.symbol, settings);
        (size > room).then(|| {
            format!(
                "the checks would take its parameters to {size} bytes, and the device allows {room}"
            )
        })
    })
}
