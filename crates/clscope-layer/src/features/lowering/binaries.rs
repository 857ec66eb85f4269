//! A lowered binary must never pass for the original: a run without clscope would leave its slots
//! unset. So the program gets the binary of an unlowered twin, or none if that does not build,
//! and the supervisor remembers what it was made from.

use std::slice;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::ask;
use super::own_program::OwnProgram;
use super::program::Build;
use crate::inside::call::{Call, Next};
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_protocol::images::{BuildSite, Question, Recipe, Ruling};
use clscope_spec::function::Function;

pub(super) const FOREIGN: &str = "it comes as a binary whose source clscope has not seen; if the \
    program caches its kernels, clear that cache once";

#[derive(Default)]
pub(super) struct Twin {
    /// For each device that has one. They are made when first asked for.
    binaries: OnceLock<Vec<(u64, Vec<u8>)>>,
    is_remembered: AtomicBool,
}

impl Twin {
    unsafe fn of(build: &Build, next: Next) -> &[(u64, Vec<u8>)] {
        let Self { binaries, is_remembered } = &build.twin;
        // SAFETY: as the caller promises.
        let made = binaries.get_or_init(|| unsafe { make_twin(build, next) }.unwrap_or_default());
        // Under `--dump` the supervisor asks first, and cannot be told anything while it does.
        if let Some(recipe) = build.recipe.clone().filter(|_| !is_remembered.load(Relaxed)) {
            let binaries = made.iter().map(|(_, binary)| binary.clone()).collect();
            is_remembered.store(ask(Question::Remember { binaries, recipe }).is_some(), Relaxed);
        }
        made
    }
}

/// Answers `CL_PROGRAM_BINARY_SIZES` or `CL_PROGRAM_BINARIES`.
pub(super) unsafe fn answer(call: &mut Call, build: &Build, next: Next) -> CallResult {
    let [handle, name, capacity, value] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        let devices = match next.words(Function::GetProgramInfo, &[handle, cl::PROGRAM_DEVICES]) {
            Ok(devices) => devices,
            Err(code) => return CallResult::status(code),
        };
        let twin = Twin::of(build, next);
        let of_device = |device| twin.iter().find(|(owner, _)| *owner == device);
        let binaries =
            devices.iter().map(|&device| of_device(device).map_or(&[][..], |(_, bytes)| bytes));
        if name == cl::PROGRAM_BINARY_SIZES {
            return call
                .answer(&Vec::from_iter(binaries.flat_map(|bytes| bytes.len().to_ne_bytes())));
        }
        // This answer is the program's own array, of pointers to where each binary goes.
        let mut places = vec![0u64; devices.len()];
        if value != 0 && capacity >= 8 * places.len() as u64 {
            places = memory::list(places.len() as u64, value).unwrap_or_default();
        }
        for (&place, bytes) in places.iter().zip(binaries).filter(|(place, _)| **place != 0) {
            (place as *mut u8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        }
        call.answer(&Vec::from_iter(places.into_iter().flat_map(u64::to_ne_bytes)))
    }
}

unsafe fn make_twin(build: &Build, next: Next) -> Option<Vec<(u64, Vec<u8>)>> {
    let recipe = build.recipe.as_ref()?;
    // SAFETY: as the caller promises, and each binary has the room that the driver asks for.
    unsafe {
        let twin = unlowered(&build.site, recipe, next)?;
        let words = |name| next.words(Function::GetProgramInfo, &[twin.handle, name]).ok();
        let (devices, sizes) = (words(cl::PROGRAM_DEVICES)?, words(cl::PROGRAM_BINARY_SIZES)?);
        let mut binaries: Vec<_> = sizes.into_iter().map(|size| vec![0; size as usize]).collect();
        let places: Vec<*mut u8> = binaries.iter_mut().map(Vec::as_mut_ptr).collect();
        let (size, places) = (8 * places.len() as u64, places.as_ptr() as u64);
        let mut arguments = [twin.handle, cl::PROGRAM_BINARIES, size, places, 0];
        next.own_call(Function::GetProgramInfo, &mut arguments).result().ok()?;
        Some(devices.into_iter().zip(binaries).collect())
    }
}

/// The program as the driver would have made it without us.
pub(super) unsafe fn unlowered(
    site: &BuildSite,
    recipe: &Recipe,
    next: Next,
) -> Option<OwnProgram> {
    // SAFETY: as the caller promises.
    let (program, code) = unsafe {
        match recipe {
            Recipe::Build { source } | Recipe::Compile { source } => {
                let program = OwnProgram::create(site.context, &source.text, next).ok()?;
                let code = match recipe {
                    Recipe::Build { .. } => program.build(site, &source.options),
                    _ => program.compile(site, &source.options, &source.headers),
                };
                (Some(program), code)
            }
            Recipe::Link { inputs, options } => {
                let inputs = inputs.iter().map(|input| unlowered(site, input, next));
                let inputs = inputs.collect::<Option<Vec<_>>>()?;
                let handles: Vec<_> = inputs.iter().map(|input| input.handle).collect();
                OwnProgram::link(site, options, &handles, next)
            }
        }
    };
    program.filter(|_| code == cl::SUCCESS)
}

/// What all the binaries of a `clCreateProgramWithBinary` were made from.
pub(super) unsafe fn recall(call: &Call) -> Option<Recipe> {
    let [_, count, _, lengths, binaries] = call.leading();
    let mut recipes = (0..count).map(|nth| {
        // SAFETY: as the caller promises.
        let binary = unsafe {
            slice::from_raw_parts(memory::read(binaries + 8 * nth), memory::read(lengths + 8 * nth))
        };
        match ask(Question::Recall { binary: binary.to_vec() })? {
            Ruling::Recalled { recipe } => Some(recipe),
            _ => None,
        }
    });
    let first = recipes.next()??;
    recipes.all(|other| other.as_ref() == Some(&first)).then_some(first)
}
