//! `clBuildProgram` and `clCompileProgram`.

use std::env;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::own_program::OwnProgram;
use super::program::{Build, Contents, Origin, PROGRAMS, Program, State};
use super::unlowered::{self, Hindrance};
use super::{ask, link};
use crate::inside::call::{Call, Next, notify};
use crate::inside::features::software;
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_protocol::images::{
    BuildSite, Consequence, File, Images, Lowered, Question, Recipe, Ruling, Source,
};
use clscope_spec::function::Function;

/// What comes of lowering a recipe.
pub(super) enum Attempt {
    /// With the error code of its build.
    Lowered(Arc<Build>, i32),
    Untouched,
    /// If it `is_to_blame`, that also explains why the original does not build.
    Refused {
        hindrance: Hindrance,
        is_to_blame: bool,
    },
}

impl Attempt {
    pub(super) fn refused(reason: &str) -> Self {
        Self::Refused { hindrance: Hindrance::new(reason), is_to_blame: true }
    }
}

pub(super) unsafe fn build(call: &mut Call, next: Next) -> CallResult {
    let [handle] = call.leading();
    let &[callback, user_data] = call.arguments.last_chunk().expect("a build takes a callback");
    let program = PROGRAMS.get(handle).filter(|_| callback != 0 || user_data == 0);
    // SAFETY: as the caller promises.
    unsafe {
        // A call with wrong arguments goes to the driver too, which has the code for it.
        let Some((plan, program)) = program.and_then(|p| Some((plan(call, &p, next)?, p))) else {
            return next.call(call);
        };
        if program.build().is_some_and(|build| build.attached.load(Relaxed) > 0) {
            return CallResult::status(cl::INVALID_OPERATION);
        }
        let code = carry_out(call, &program, plan, next);
        let failures = [cl::BUILD_PROGRAM_FAILURE, cl::COMPILE_PROGRAM_FAILURE];
        if code == cl::SUCCESS || failures.contains(&code) {
            notify(callback, handle, user_data);
        }
        CallResult::status(code)
    }
}

/// Where and how the call builds. None if there is nothing that could be lowered.
unsafe fn plan(call: &Call, program: &Program, next: Next) -> Option<(BuildSite, Recipe)> {
    let [handle, count, devices] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        let context = next.number(Function::GetProgramInfo, &[handle, cl::PROGRAM_CONTEXT]).ok()?;
        let all = next.words(Function::GetProgramInfo, &[handle, cl::PROGRAM_DEVICES]).ok()?;
        let mut site = site(context, memory::list(count, devices)?, all, next)?;
        let recipe = match (&program.origin, call.function) {
            (Origin::Source, Function::BuildProgram) => {
                Recipe::Build { source: source(call, next)? }
            }
            (Origin::Source, _) => Recipe::Compile { source: source(call, next)? },
            (Origin::Recalled(Recipe::Compile { source }), Function::BuildProgram) => {
                Recipe::Build { source: source.clone() }
            }
            (Origin::Recalled(recipe), Function::BuildProgram) => recipe.clone(),
            _ => return None,
        };
        // A program may be built for its devices one at a time.
        if let Some(earlier) = program.build().filter(|build| has_options_of(build, &recipe)) {
            let others =
                earlier.site.devices.iter().filter(|device| !site.devices.contains(device));
            site.devices.extend(others.collect::<Vec<_>>());
        }
        Some((site, recipe))
    }
}

fn has_options_of(build: &Build, recipe: &Recipe) -> bool {
    match (&build.recipe, recipe) {
        (Some(Recipe::Build { source: one }), Recipe::Build { source: other })
        | (Some(Recipe::Compile { source: one }), Recipe::Compile { source: other }) => {
            one.options == other.options
        }
        _ => false,
    }
}

/// None if a `named` device is not among `all`, or if the context keeps its images as they are.
pub(super) unsafe fn site(
    context: u64,
    named: Vec<u64>,
    all: Vec<u64>,
    next: Next,
) -> Option<BuildSite> {
    let is_queries = next.setup.settings.images == Images::Queries;
    // SAFETY: as the caller promises.
    let is_software = !is_queries && unsafe { software::serves(next, context) };
    let is_valid = named.iter().all(|device| all.contains(device));
    let devices = if named.is_empty() { all } else { named };
    (is_valid && (is_queries || is_software)).then_some(BuildSite { context, devices, is_software })
}

unsafe fn source(call: &Call, next: Next) -> Option<Source> {
    let [handle, _, _, options] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        let text_of =
            |program| next.string(Function::GetProgramInfo, &[program, cl::PROGRAM_SOURCE]).ok();
        let mut headers = Vec::new();
        if call.function == Function::CompileProgram {
            let [.., count, programs, names] = call.leading::<7>();
            let names = memory::list(count, names)?;
            for (program, name) in memory::list(count, programs)?.into_iter().zip(names) {
                headers.push(File { name: memory::text(name), text: text_of(program)? });
            }
        }
        Some(Source {
            text: text_of(handle)?,
            options: memory::text(options),
            directory: env::current_dir().unwrap_or_default(),
            headers,
            includes: Vec::new(),
        })
    }
}

/// Builds the lowered program, or else the program's own. Gives the error code.
unsafe fn carry_out(
    call: &mut Call,
    program: &Program,
    (site, recipe): (BuildSite, Recipe),
    next: Next,
) -> i32 {
    // SAFETY: as the caller promises.
    let (state, complaint) = match unsafe { lower(&site, &recipe, next) } {
        Attempt::Lowered(build, code) if code == cl::SUCCESS || site.is_software => {
            program.set_state(State::Lowered(build));
            return code;
        }
        // If the original fails too, its own log is the better one.
        Attempt::Lowered(..) => {
            (State::Unlowered(Hindrance::new("it does not compile once rewritten")), None)
        }
        Attempt::Untouched => {
            let is_object = matches!(recipe, Recipe::Compile { .. });
            (State::Untouched(is_object.then(|| Arc::new(recipe))), None)
        }
        Attempt::Refused { hindrance, is_to_blame } => {
            let complaint = (is_to_blame && site.is_software).then(|| hindrance.reason.clone());
            (State::Unlowered(hindrance), complaint)
        }
    };
    program.set_state(state);
    let last = call.arguments.len() - 1;
    // SAFETY: as the caller promises. Without a callback the build is over when this returns.
    let code = unsafe { next.call_with(call, &[(last - 1, 0), (last, 0)]) }.code;
    if let Some(reason) = complaint.filter(|_| code != cl::SUCCESS) {
        unlowered::report(call, None, &reason, Consequence::Unbuilt);
    }
    code
}

pub(super) unsafe fn lower(site: &BuildSite, recipe: &Recipe, next: Next) -> Attempt {
    let source = match recipe {
        Recipe::Build { source } | Recipe::Compile { source } => source,
        Recipe::Link { inputs, options } => {
            // SAFETY: as the caller promises.
            return unsafe { link::again(site, inputs, options, next) };
        }
    };
    match ask(Question::Lower { site: site.clone(), source: source.clone(), variant: None }) {
        // SAFETY: as the caller promises.
        Some(Ruling::Lowered { program }) => unsafe { build_lowered(site, recipe, program, next) },
        Some(Ruling::Refused { reason, is_faulty, may_query }) => {
            let hindrance = Hindrance { reason: reason.into(), may_query };
            Attempt::Refused { hindrance, is_to_blame: !is_faulty }
        }
        Some(_) => Attempt::Untouched,
        // The supervisor's own builds come this way too, and a probe may well fail.
        None => {
            let hindrance = Hindrance::new("clscope could not be reached when it was built");
            Attempt::Refused { hindrance, is_to_blame: false }
        }
    }
}

unsafe fn build_lowered(
    site: &BuildSite,
    recipe: &Recipe,
    lowered: Lowered,
    next: Next,
) -> Attempt {
    let Lowered { text, options, kernels, includes, imports_images, has_state } = lowered;
    // SAFETY: as the caller promises.
    let Ok(program) = (unsafe { OwnProgram::create(site.context, text.as_bytes(), next) }) else {
        return Attempt::refused("the driver does not take the rewritten source");
    };
    let mut recipe = recipe.clone();
    if let Recipe::Build { source } | Recipe::Compile { source } = &mut recipe {
        source.includes = includes;
    }
    // SAFETY: as the caller promises.
    let code = unsafe {
        match recipe {
            Recipe::Build { .. } => program.build(site, &options),
            _ => program.compile(site, &options, &[]),
        }
    };
    let logs = site.devices.iter().filter_map(|&device| {
        // SAFETY: the program has been built for the device.
        Some((device, unsafe { renumbered_log(program.handle, device, &text, next) }?))
    });
    let contents =
        Contents { kernels, imports_images, has_state, unlowered: None, logs: logs.collect() };
    Attempt::Lowered(Build::new(program, site, Some(recipe), contents), code)
}

/// It is asked for now, since the supervisor cannot be consulted while it reads the log itself.
unsafe fn renumbered_log(program: u64, device: u64, text: &str, next: Next) -> Option<String> {
    let subject = [program, device, cl::PROGRAM_BUILD_LOG];
    // SAFETY: as the caller promises.
    let log = unsafe { next.string(Function::GetProgramBuildInfo, &subject) }.ok()?;
    if log.trim_ascii().is_empty() {
        return None;
    }
    let log = String::from_utf8_lossy(&log).into_owned();
    match ask(Question::Renumber { text: text.to_owned(), log })? {
        Ruling::Renumbered { log } => Some(log),
        _ => None,
    }
}
