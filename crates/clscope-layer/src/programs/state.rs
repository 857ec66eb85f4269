//! What is kept on a program.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use clscope_protocol::programs::{Annotations, Recipe, Site};

use crate::call::{Device, Object, Program};
use crate::chain::Owned;
use crate::objects::{self, State};

/// Where a program has come from, and how it has been built.
#[derive(Clone)]
pub(super) struct History {
    pub(super) origin: Origin,
    /// The latest first. There are several only if devices have been given different options.
    pub(super) builds: Vec<Arc<Build>>,
}

impl State for History {
    // A kernel keeps its program alive, and `CL_KERNEL_PROGRAM` hands it out again.
    const OUTLIVES_RELEASE: bool = true;
}

#[derive(Clone)]
pub(super) enum Origin {
    Source,
    /// A binary that clscope has handed out, in this run or an earlier one.
    Recalled(Arc<Recipe>),
    /// Anything that cannot be built from source.
    Other,
}

/// One build, compilation or link, whether it has succeeded or not.
#[derive(Default)]
pub(super) struct Build {
    pub(super) site: Site,
    /// How the original is made. None if some part of it has no source.
    pub(super) recipe: Option<Recipe>,
    /// The options that the program gave, if the driver got others.
    pub(super) own_options: Option<Vec<u8>>,
    /// The driver has built something other than the original.
    pub(super) is_rewritten: bool,
    pub(super) has_failed: bool,
    /// Which of the passes' drafts it is.
    pub(super) attempt: usize,
    pub(super) annotations: Annotations,
    /// The logs whose lines had to be brought back to the original's.
    pub(super) logs: Vec<(Device, String)>,
    pub(super) twin: Twin,
    /// Each of its kernels holds a clone.
    pub(super) attached: Arc<()>,
}

/// The binaries of the original, which the program gets in place of the rewritten ones.
#[derive(Default)]
pub(super) struct Twin {
    /// They are made when first asked for. There are none if the original does not build.
    pub(super) binaries: OnceLock<Vec<(Device, Vec<u8>)>>,
    pub(super) is_remembered: AtomicBool,
}

impl Build {
    /// That of a link of these parts.
    pub(super) fn linked(site: &Site, options: &[u8], parts: &[&Self]) -> Self {
        let inputs: Option<_> = parts.iter().map(|part| part.recipe.clone()).collect();
        let mut annotations = Annotations::default();
        parts.iter().for_each(|part| annotations.extend(&part.annotations));
        Self {
            site: site.clone(),
            recipe: inputs.map(|inputs| Recipe::Link { inputs, options: options.to_vec() }),
            is_rewritten: parts.iter().any(|part| part.is_rewritten),
            annotations,
            ..Self::default()
        }
    }
}

/// The program of ours that stands behind a program's handle.
#[derive(Clone)]
pub(super) struct Replacement {
    pub(super) program: Arc<Owned<Program>>,
    pub(super) text: Arc<[u8]>,
}

impl State for Replacement {}

impl Replacement {
    /// The program that the driver has built for this handle: its replacement, or else itself.
    pub(super) fn or_original(program: Program) -> Program {
        objects::with(program, |it: &mut Self| it.program.handle()).unwrap_or(program)
    }
}

impl History {
    /// That of a program which is complete when it is made.
    pub(super) fn of(build: Build) -> Self {
        Self { origin: Origin::Other, builds: vec![Arc::new(build)] }
    }

    pub(super) fn latest(program: Program) -> Option<Arc<Build>> {
        objects::with(program, |history: &mut Self| history.builds.first().cloned())?
    }

    pub(super) fn for_device(&self, device: Device) -> Option<&Build> {
        self.builds.iter().map(Arc::as_ref).find(|it| it.site.devices.contains(&device.address()))
    }

    pub(super) fn has_kernels(&self) -> bool {
        self.builds.iter().any(|build| Arc::strong_count(&build.attached) > 1)
    }

    /// The builds that serve some device which is not among these.
    pub(super) fn for_other_devices(&self, devices: &[u64]) -> impl Iterator<Item = &Arc<Build>> {
        self.builds.iter().filter(|it| it.site.devices.iter().any(|one| !devices.contains(one)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use clscope_protocol::programs::{Recipe, Rewriting, Site, Source};

    use super::{Build, Device, History, Object, Origin};

    fn object(is_rewritten: bool) -> Build {
        let mut build = Build { is_rewritten, ..Build::default() };
        build.recipe = Some(Recipe::Compile(Source::default()));
        build.annotations.add_note(&Rewriting);
        build
    }

    #[test]
    fn a_link_is_rewritten_if_any_part_is_and_has_the_notes_of_all() {
        let link = |parts: &[&Build]| Build::linked(&Site::default(), b"", parts);
        let mixed = link(&[&object(false), &object(true)]);
        assert!(mixed.is_rewritten && !link(&[&object(false)]).is_rewritten);
        assert_eq!(mixed.annotations.notes::<Rewriting>().count(), 2);
    }

    #[test]
    fn a_link_has_a_recipe_only_if_every_part_has_one() {
        let recipe = |parts: &[&Build]| Build::linked(&Site::default(), b"-o", parts).recipe;
        let inputs = vec![Recipe::Compile(Source::default())];
        assert_eq!(recipe(&[&object(true)]), Some(Recipe::Link { inputs, options: b"-o".into() }));
        assert_eq!(recipe(&[&object(true), &Build::default()]), None);
    }

    #[test]
    fn each_device_has_the_latest_build_that_was_for_it() {
        let build = |attempt, devices: &[u64]| {
            let site = Site { devices: devices.to_vec(), ..Site::default() };
            Arc::new(Build { site, attempt, ..Build::default() })
        };
        let builds = vec![build(1, &[7]), build(0, &[7, 8])];
        let history = History { origin: Origin::Source, builds };
        let of = |device| history.for_device(Device::from_address(device)).map(|it| it.attempt);
        assert_eq!([7, 8, 9].map(of), [Some(1), Some(0), None]);
        assert_eq!(Vec::from_iter(history.for_other_devices(&[7]).map(|it| it.attempt)), [0]);
        assert_eq!(history.for_other_devices(&[7, 8]).count(), 0);
    }
}
