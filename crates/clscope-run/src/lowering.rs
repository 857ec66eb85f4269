//! The supervisor's side of `--images`: it rewrites programs for the interposer, remembers the
//! source of the binaries that are handed out, and reports what could not be lowered.

use std::collections::HashMap;
use std::rc::Rc;

use clscope_host::verify::query_fault;
use clscope_images::{Cache, Device, Mode, Opaque};
use clscope_protocol::images::{
    self, BuildSite, Consequence, DeviceName, Images, Question, Recipe, Ruling, Unlowered,
};
use clscope_protocol::{Envelope, Interest, Operand, Settings};
use clscope_report::Severity;
use clscope_spec::enums::{ArgAccess, ChannelOrder, ChannelType, MemType};
use clscope_spec::function::Function;
use clscope_spec::info::{device, program};
use clscope_spec::{ErrorCode, ImageFormat, ImageType};

use crate::call::Call;
use crate::driver::{Driver, text, word};
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::play::Play;

const BINARIES: &str = "recipes";

pub(crate) struct Lowering {
    images: Images,
    cache: Cache,
    /// What `verify` has found wrong with each device's own queries on each type of image.
    faults: HashMap<(DeviceName, u32), Option<String>>,
    play: Option<Rc<Play>>,
}

impl Lowering {
    pub(crate) fn new(images: Images) -> Self {
        Self { images, cache: Cache::of_user(), faults: HashMap::new(), play: None }
    }

    pub(crate) fn under(self, play: Option<Rc<Play>>) -> Self {
        Self { play, ..self }
    }

    fn lower(
        &self,
        site: &BuildSite,
        source: &images::Source,
        variant: Option<&images::Variant>,
        driver: &Driver,
    ) -> Ruling {
        let (context, play) = (site.context, self.play.as_deref());
        let device = |&handle| ProgramDevice { driver, context, handle, play };
        let devices: Vec<_> = site.devices.iter().map(device).collect();
        let Some((first, others)) = devices.split_first() else { return Ruling::Nothing };
        let mode = if site.is_software { Mode::Software } else { Mode::Queries };
        let lowering = clscope_images::Lowering::new(mode, first).with_cache(self.cache.clone());
        let lowering = others.iter().fold(lowering, |all, device| all.with_device(device));
        let source = from_source(source);
        let lowered = match variant {
            Some(variant) => lowering.specialize(&source, &from_variant(variant)),
            None => lowering.lower(&source),
        };
        match lowered {
            Ok(Some(lowered)) => Ruling::Lowered { program: to_lowered(lowered) },
            Ok(None) => Ruling::Nothing,
            Err(error) => Ruling::Refused {
                reason: error.to_string(),
                is_faulty: error.blames_source(),
                may_query: lowering.may_query(&source),
            },
        }
    }

    fn remember(&self, binaries: &[Vec<u8>], recipe: &Recipe, findings: &mut Findings) {
        let recipe = clscope_protocol::encode(recipe);
        for binary in binaries.iter().filter(|binary| !binary.is_empty()) {
            if let Err(error) = self.cache.store(BINARIES, binary, &recipe) {
                let message =
                    format!("if the program caches it, it cannot be lowered again: {error}");
                let finding = Finding::new("binary-not-remembered", message)
                    .title("cannot remember the source of a binary")
                    .fix("set XDG_CACHE_HOME to a folder that can be written");
                findings.add(finding.severity(Severity::Warning));
            }
        }
    }

    fn recall(&self, binary: &[u8]) -> Option<Recipe> {
        clscope_protocol::decode(&self.cache.load(BINARIES, binary)?[..])
    }
}

impl Observer for Lowering {
    fn interest(&self, _: Function) -> Interest {
        Interest::Counted
    }

    fn configure(&self, settings: &mut Settings) {
        settings.enable(&self.images);
    }

    fn call(&mut self, _: Call, _: Scope, _: &mut Findings) {}

    fn event(&mut self, event: &Envelope, scope: Scope, findings: &mut Findings) {
        if let Some(program) = event.read() {
            findings.add(finding(&program, scope));
        }
    }

    fn answer(
        &mut self,
        question: &Envelope,
        scope: Scope,
        findings: &mut Findings,
    ) -> Option<Vec<u8>> {
        question.answer(|question| self.rule(&question, scope, findings).unwrap_or(Ruling::Nothing))
    }
}

impl Lowering {
    fn rule(
        &mut self,
        question: &Question,
        scope: Scope,
        findings: &mut Findings,
    ) -> Option<Ruling> {
        match question {
            Question::Lower { site, source, variant } => {
                Some(self.lower(site, source, variant.as_ref(), scope.driver))
            }
            Question::Remember { binaries, recipe } => {
                self.remember(binaries, recipe, findings);
                None
            }
            Question::Recall { binary } => {
                self.recall(binary).map(|recipe| Ruling::Recalled { recipe })
            }
            Question::Verify { device, image_type } => {
                let real = self.play.as_ref().and_then(|play| play.unmask(device));
                let device = real.as_ref().unwrap_or(device);
                let check = || {
                    query_fault(
                        &device.name,
                        &device.driver_version,
                        MemType::from_raw(*image_type),
                    )
                };
                let fault = self.faults.entry((device.clone(), *image_type)).or_insert_with(check);
                Some(Ruling::Verified { fault: fault.clone() })
            }
            Question::Renumber { text, log } => {
                clscope_images::restore_lines(text, log).map(|log| Ruling::Renumbered { log })
            }
        }
    }
}

fn finding(program: &Unlowered, scope: Scope) -> Finding {
    let Unlowered { kernel, reason, consequence, function, stack } = program;
    let (severity, outcome) = match consequence {
        Consequence::Harmless => (Severity::Note, "it makes no image query, and runs as it is"),
        Consequence::Verified => (
            Severity::Warning,
            "it runs as it is: the driver's own queries on this type of image pass `clscope verify`",
        ),
        Consequence::Refused { .. } => {
            (Severity::Error, "the call was refused, as the results could be wrong")
        }
        Consequence::Unbuilt => (Severity::Error, "the program does not build without that"),
    };
    let (code, fault) = match consequence {
        Consequence::Refused { code, fault } => (Some(ErrorCode::from_raw(*code)), fault.clone()),
        _ => (None, None),
    };
    let stack = scope.process.sites(stack);
    let finding = Finding::new("not-lowered", reason)
        .title("a program with images cannot be lowered")
        .severity(severity)
        .notes(fault)
        .notes([outcome.to_owned()])
        .subject(severity);
    let finding =
        Finding { call: Some(*function), code, location: scope.symbols.locate(&stack), ..finding };
    match kernel {
        Some(name) => finding.in_kernel(name),
        None => finding.subject(reason),
    }
}

/// A device inside the program, reached through the thread that is building for it.
struct ProgramDevice<'a> {
    driver: &'a Driver,
    context: u64,
    handle: u64,
    /// A played device has the macros of another compiler than its name says.
    play: Option<&'a Play>,
}

impl Device for ProgramDevice<'_> {
    fn identity(&self) -> String {
        let answer = |key| self.driver.get(self.handle, key).unwrap_or_default();
        clscope_images::IDENTITY.map(answer).join("\n")
            + &self.play.map(Play::compiler_identity).unwrap_or_default()
    }

    fn max_parameter_size(&self) -> u64 {
        self.driver.get(self.handle, device::MaxParameterSize).map_or(u64::MAX, |size| size as u64)
    }

    fn kernel_names(&self, source: &str, options: &str) -> Option<String> {
        let Self { driver, context, handle, .. } = *self;
        let strings = Operand::Array { items: vec![text(source)] };
        let create = vec![word(context), word(1), strings];
        let probe = driver.call(Function::CreateProgramWithSource, create)?.value;
        let devices = Operand::Array { items: vec![word(handle)] };
        let built =
            driver.call(Function::BuildProgram, vec![word(probe), word(1), devices, text(options)]);
        let names = built.and_then(|_| driver.get(probe, program::KernelNames));
        driver.call(Function::ReleaseProgram, vec![word(probe)]);
        Some(names?.to_string())
    }
}

fn from_source(source: &images::Source) -> clscope_images::Source {
    // Of two headers with one name, the first counts.
    let files = source.headers.iter().chain(&source.includes).rev();
    let mut whole = clscope_images::Source::new(&*source.text).with_options(&source.options);
    whole.directory.clone_from(&source.directory);
    whole.headers.extend(files.map(|file| (file.name.clone(), file.text.clone())));
    whole
}

fn from_variant(variant: &images::Variant) -> clscope_images::Variant {
    let constants = variant.constants.iter().map(|constant| match *constant {
        images::Constant::Format { order, data_type } => clscope_images::Constant::Format(
            ImageFormat::new(ChannelOrder::from_raw(order), ChannelType::from_raw(data_type)),
        ),
        images::Constant::Sampler { bits } => clscope_images::Constant::Sampler(bits),
    });
    clscope_images::Variant { kernel: variant.kernel.clone(), constants: constants.collect() }
}

fn to_lowered(lowered: clscope_images::Lowered) -> images::Lowered {
    let signatures = lowered.kernels.into_iter().map(|kernel| images::Signature {
        name: kernel.name,
        arity: kernel.arity as u64,
        opaques: kernel.parameters.iter().map(to_opaque).collect(),
    });
    let includes = lowered.includes.into_iter().map(|(name, text)| images::File { name, text });
    images::Lowered {
        text: lowered.text,
        options: lowered.options,
        kernels: signatures.collect(),
        includes: includes.collect(),
        imports_images: lowered.imports_images,
        has_state: lowered.has_state,
    }
}

fn to_opaque(parameter: &clscope_images::Parameter) -> images::Opaque {
    let (image_type, access) = match parameter.opaque {
        Opaque::Image(image_type, access) => (Some(image_type), access),
        Opaque::Sampler => (None, ArgAccess::NONE),
    };
    images::Opaque {
        index: parameter.index as u64,
        type_name: parameter.opaque.type_name(),
        access: access.raw(),
        image_type: image_type.map_or(0, |image_type| image_type.object_type().raw()),
        is_depth: image_type.is_some_and(ImageType::is_depth),
        slots: parameter.slots.map(|index| index as u64),
    }
}
