//! Makes a program from its recipe, by way of the supervisor's passes.

use std::sync::Arc;

use clscope_protocol::programs::{
    Annotations, CheckLink, Code, Draft, LinkVerdict, Recipe, RestoreLog, Rewrite, Site, Source,
    WithoutSource,
};
use clscope_spec::cl;

use super::compile::{self, Product};
use super::state::{Build, Replacement};
use crate::call::{Call, ClResult, Device, Program};
use crate::chain::{Next, Owned};
use crate::channel;

/// What the passes and the driver have made of a recipe.
pub(super) struct Rewritten {
    pub(super) build: Build,
    /// With the error code of its build. None if the original is to be built as it is.
    pub(super) replacement: Option<(Replacement, i32)>,
}

impl Rewritten {
    /// With the program that a link is to get for it.
    fn for_link(self, recipe: &Recipe, next: Next) -> Option<(Build, Arc<Owned<Program>>)> {
        let program = match self.replacement {
            Some((replacement, _)) => replacement.program,
            None => Arc::new(compile::original(&self.build.site, recipe, next)?),
        };
        Some((self.build, program))
    }
}

/// Tries the passes' drafts in turn until one builds. The failure of the last one stands.
///
/// A draft with the text of `shared` is built in that program, which keeps its other devices' code.
pub(super) fn source(
    product: Product,
    site: &Site,
    source: &Source,
    shared: Option<&Replacement>,
    next: Next,
) -> ClResult<Rewritten> {
    let build_of = |draft: Draft, attempt| {
        let original = Source { includes: draft.source.includes, ..source.clone() };
        let recipe = Some(match product {
            Product::Executable => Recipe::Build(original),
            Product::Object => Recipe::Compile(original),
        });
        let annotations = draft.annotations;
        Build { site: site.clone(), recipe, attempt, annotations, ..Build::default() }
    };
    let (mut failed, is_part) = (None, product == Product::Object);
    for attempt in 0.. {
        let question = Rewrite { site: site.clone(), source: source.clone(), attempt, is_part };
        let Some(draft) = next.ask(&question).flatten() else { break };
        let Source { text, options, headers, .. } = &draft.source;
        if *text == source.text && *options == source.options && *headers == source.headers {
            return Ok(Rewritten { build: build_of(draft, attempt), replacement: None });
        }
        let replacement = match shared.filter(|shared| *shared.text == **text) {
            Some(shared) => shared.clone(),
            None => Replacement {
                program: Arc::new(compile::create(site, text, next)?),
                text: text[..].into(),
            },
        };
        let program = replacement.program.handle();
        let code = compile::compile(program, product, site, &draft.source, next).err();
        let build = Build {
            is_rewritten: true,
            has_failed: code.is_some(),
            logs: restored_logs(&replacement, site, next),
            ..build_of(draft, attempt)
        };
        let replacement = Some((replacement, code.unwrap_or(cl::SUCCESS)));
        match code {
            None => return Ok(Rewritten { build, replacement }),
            Some(_) => failed = Some(Rewritten { build, replacement }),
        }
    }
    // There is no draft at all if the supervisor has gone, or is itself making this build.
    Ok(failed.unwrap_or_else(|| {
        let draft = Draft { source: source.clone(), annotations: Annotations::default() };
        Rewritten { build: build_of(draft, 0), replacement: None }
    }))
}

/// These are asked for at once, since the supervisor cannot answer while it reads a log itself.
fn restored_logs(replacement: &Replacement, site: &Site, next: Next) -> Vec<(Device, String)> {
    let restored = |&device: &Device| {
        let subject = (replacement.program.handle(), device);
        let log = next.query(subject, cl::PROGRAM_BUILD_LOG).string().ok()?;
        let log = Some(log).filter(|log| !log.trim_ascii().is_empty())?;
        Some((device, next.ask(&RestoreLog { text: replacement.text.to_vec(), log })??))
    };
    compile::devices(site).iter().filter_map(restored).collect()
}

/// Makes anew what a binary was handed out for. If that fails, the binary itself has to do.
pub(super) fn recalled(site: &Site, recipe: &Recipe, call: &Call, next: Next) -> Rewritten {
    again(site, recipe, call, next).unwrap_or_else(|| {
        let code = Code::StaleBinary;
        Rewritten { build: without_source(code, call, next), replacement: None }
    })
}

/// The build of a program that stays the driver's own, with what the passes say to that.
pub(super) fn without_source(code: Code, call: &Call, next: Next) -> Build {
    let annotations = next
        .ask(&WithoutSource { code, caller: channel::caller(call.function) })
        .unwrap_or_default();
    Build { annotations, ..Build::default() }
}

fn again(site: &Site, recipe: &Recipe, call: &Call, next: Next) -> Option<Rewritten> {
    let rewritten = match recipe {
        Recipe::Build(text) => source(Product::Executable, site, text, None, next).ok()?,
        Recipe::Compile(text) => source(Product::Object, site, text, None, next).ok()?,
        Recipe::Link { inputs, options } => link_again(site, inputs, options, call, next)?,
    };
    Some(rewritten).filter(|it| !it.build.has_failed)
}

fn link_again(
    site: &Site,
    inputs: &[Recipe],
    options: &[u8],
    call: &Call,
    next: Next,
) -> Option<Rewritten> {
    let parts = inputs.iter().map(|input| again(site, input, call, next));
    let parts = parts.collect::<Option<Vec<_>>>()?;
    let build = Build::linked(site, options, &Vec::from_iter(parts.iter().map(|it| &it.build)));
    if !build.is_rewritten {
        return Some(Rewritten { build, replacement: None });
    }
    match check_link(&build, options, call, next) {
        LinkVerdict::Allowed => {}
        LinkVerdict::Refused => return None,
        LinkVerdict::CompileAgain(hint) => {
            return link_again(&site.with_hint(hint), inputs, options, call, next);
        }
    }
    let program = |(part, input): (Rewritten, _)| Some(part.for_link(input, next)?.1);
    let programs = parts.into_iter().zip(inputs).map(program).collect::<Option<Vec<_>>>()?;
    let handles = Vec::from_iter(programs.iter().map(Arc::as_ref).map(Owned::handle));
    let program = Arc::new(compile::link(site, options, &handles, next)?);
    let replacement = Replacement { program, text: Arc::default() };
    Some(Rewritten { build, replacement: Some((replacement, cl::SUCCESS)) })
}

/// Whether the passes find that the parts of a linked program fit together.
pub(super) fn check_link(linked: &Build, options: &[u8], call: &Call, next: Next) -> LinkVerdict {
    let question = || CheckLink {
        annotations: linked.annotations.clone(),
        is_library: options.split(u8::is_ascii_whitespace).any(|word| word == b"-create-library"),
        caller: channel::caller(call.function),
    };
    linked.is_rewritten.then(|| next.ask(&question())).flatten().unwrap_or_default()
}

/// A part of a link, compiled anew for `site`, with the program that the driver is to link.
pub(super) fn part_again(
    site: &Site,
    recipe: &Recipe,
    call: &Call,
    next: Next,
) -> Option<(Build, Arc<Owned<Program>>)> {
    again(site, recipe, call, next)?.for_link(recipe, next)
}
