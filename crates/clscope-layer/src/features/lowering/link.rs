//! `clLinkProgram`. The program that it gives is itself the lowered one.

use std::sync::Arc;

use super::binaries;
use super::build::{self, Attempt};
use super::own_program::OwnProgram;
use super::program::{Build, Contents, Origin, PROGRAMS, Program, State};
use super::unlowered::{self, Hindrance};
use crate::inside::call::{Call, Next, notify};
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_protocol::images::{BuildSite, Consequence, Recipe};

/// What goes into a link.
#[derive(Default)]
struct Inputs {
    handles: Vec<u64>,
    /// These keep some of the handles alive.
    builds: Vec<Arc<Build>>,
    recipes: Vec<Option<Recipe>>,
    contents: Contents,
}

impl Inputs {
    fn add(&mut self, handle: u64, state: State) {
        let (handle, recipe) = match state {
            State::Untouched(recipe) => (handle, recipe.as_deref().cloned()),
            State::Unlowered(hindrance) => {
                self.add_hindrance(Some(hindrance));
                (handle, None)
            }
            State::Lowered(build) => {
                let Contents { kernels, imports_images, unlowered, .. } = &build.contents;
                self.contents.kernels.extend_from_slice(kernels);
                self.contents.imports_images |= imports_images;
                self.add_hindrance(unlowered.clone());
                self.builds.push(Arc::clone(&build));
                (build.program.handle, build.recipe.clone())
            }
        };
        self.handles.push(handle);
        self.recipes.push(recipe);
    }

    /// Of several, one that may query counts.
    fn add_hindrance(&mut self, hindrance: Option<Hindrance>) {
        let both = self.contents.unlowered.take().into_iter().chain(hindrance);
        self.contents.unlowered = both.max_by_key(|hindrance| hindrance.may_query);
    }

    fn recipe(&self, options: &str) -> Option<Recipe> {
        let inputs = self.recipes.iter().cloned().collect::<Option<_>>()?;
        Some(Recipe::Link { inputs, options: options.to_owned() })
    }
}

pub(super) unsafe fn link(call: &mut Call, next: Next) -> CallResult {
    let [_, _, _, options, _, _, callback, user_data] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        let planned = plan(call, next).filter(|_| callback != 0 || user_data == 0);
        let Some((site, inputs)) = planned else { return next.call(call) };
        if let Some(Hindrance { reason, .. }) =
            inputs.contents.unlowered.as_ref().filter(|_| inputs.contents.imports_images)
        {
            // A function that is not lowered would be called with slots.
            let (reason, code) =
                (format!("{reason}; other parts may pass it images"), cl::LINK_PROGRAM_FAILURE);
            unlowered::report(call, None, &reason, Consequence::Refused { code, fault: None });
            return call.refuse(code);
        }
        let outcome = next.call_with(call, &[(5, inputs.handles.as_ptr() as u64), (6, 0), (7, 0)]);
        if outcome.value != 0 {
            let recipe = inputs.recipe(&memory::text(options));
            let state = match inputs.contents {
                contents if !inputs.builds.is_empty() => {
                    let program = OwnProgram::retain(outcome.value, next);
                    State::Lowered(Build::new(program, &site, recipe, contents))
                }
                Contents { unlowered: Some(hindrance), .. } => State::Unlowered(hindrance),
                _ => State::Untouched(recipe.map(Arc::new)),
            };
            Program::enter(outcome.value, Origin::Other, state);
            notify(callback, outcome.value, user_data);
        }
        outcome
    }
}

/// None if the arguments are wrong, or there is nothing to lower.
unsafe fn plan(call: &Call, next: Next) -> Option<(BuildSite, Inputs)> {
    let [context, device_count, devices, _, count, handles] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        let all = next.devices(context).ok()?;
        let site = build::site(context, memory::list(device_count, devices)?, all, next)?;
        let mut inputs = Inputs::default();
        for handle in memory::list(count, handles).filter(|handles| !handles.is_empty())? {
            let program = PROGRAMS.get(handle)?;
            // The binary of an object or a library is linked without being built.
            if let (Origin::Recalled(recipe), None) = (&program.origin, program.build())
                && let Attempt::Lowered(build, cl::SUCCESS) = build::lower(&site, recipe, next)
            {
                program.set_state(State::Lowered(build));
            }
            inputs.add(handle, program.state());
        }
        Some((site, inputs))
    }
}

/// Makes a linked program anew, for the binary that was handed out for it.
pub(super) unsafe fn again(
    site: &BuildSite,
    recipes: &[Recipe],
    options: &str,
    next: Next,
) -> Attempt {
    let failed = || Attempt::refused("the source of its binary no longer compiles");
    let (mut inputs, mut untouched) = (Inputs::default(), Vec::new());
    // SAFETY: as the caller promises, and `inputs` and `untouched` keep the handles alive.
    unsafe {
        for recipe in recipes {
            match build::lower(site, recipe, next) {
                Attempt::Lowered(build, cl::SUCCESS) => inputs.add(0, State::Lowered(build)),
                Attempt::Untouched => {
                    let Some(program) = binaries::unlowered(site, recipe, next) else {
                        return failed();
                    };
                    inputs.add(program.handle, State::Untouched(Some(Arc::new(recipe.clone()))));
                    untouched.push(program);
                }
                Attempt::Lowered(..) => return failed(),
                refusal @ Attempt::Refused { .. } => return refusal,
            }
        }
        let (Some(program), code) = OwnProgram::link(site, options, &inputs.handles, next) else {
            return failed();
        };
        Attempt::Lowered(Build::new(program, site, inputs.recipe(options), inputs.contents), code)
    }
}
