//! The pass that lowers images, by way of `clscope-images`.

use clscope_images::{Lowered, Lowering, Mode, Opaque};
use clscope_protocol::images::{
    Consequence, Constant, ImageNote, Images, LoweredKernel, LoweredProgram, Parameter,
    RewriteFailure, SoftwareContext, Variant,
};
use clscope_protocol::programs::{Annotations, Code, Declaration, Draft, Signature};
use clscope_spec::enums::{ArgAccess, ChannelOrder, ChannelType};
use clscope_spec::{ImageFormat, ImageType, cl};

use super::{not_lowered, spirv};
use crate::finding::Finding;
use crate::programs::{Pass, Target, set_rewritten, whole_source};

pub(crate) struct ImagePass(pub(crate) Images);

impl Pass for ImagePass {
    fn rewrite(&self, draft: Draft, target: &Target) -> Vec<Draft> {
        let is_software = target.site.hint::<SoftwareContext>().is_some();
        let devices = target.devices();
        let is_needed = is_software || self.0 == Images::Queries;
        let Some((first, others)) = devices.split_first().filter(|_| is_needed) else {
            return vec![noted(draft, &ImageNote::Untouched)];
        };
        let mode = if is_software { Mode::Software } else { Mode::Queries };
        let lowering = Lowering::new(mode, first).with_cache(target.cache.clone());
        let lowering = others.iter().fold(lowering, |all, device| all.with_device(device));
        let source = whole_source(&draft.source);
        if let Some(variant) = target.site.hint() {
            let lowered = lowering.specialize(&source, &from_variant(variant)).ok().flatten();
            return Vec::from_iter(lowered.map(|lowered| apply(lowered, draft, mode)));
        }
        match lowering.lower(&source) {
            Ok(None) => vec![noted(draft, &ImageNote::Untouched)],
            Ok(Some(lowered)) if is_software => vec![apply(lowered, draft, mode)],
            // The driver's own images may do. If the original fails too, its log is the better one.
            Ok(Some(lowered)) => {
                let failure = RewriteFailure::new("it does not compile once rewritten");
                vec![apply(lowered, draft.clone(), mode), noted(draft, &ImageNote::Failed(failure))]
            }
            Err(error) => {
                let failure = RewriteFailure {
                    reason: error.to_string(),
                    may_query: lowering.may_query(&source),
                    explains_failed_build: is_software && !error.blames_source(),
                };
                vec![noted(draft, &ImageNote::Failed(failure))]
            }
        }
    }

    fn without_source(&self, code: &Code, annotations: &mut Annotations) -> Option<Finding> {
        let (reason, may_query) = match code {
            Code::Binary => (
                "it comes as a binary whose source clscope has not seen; if the program caches \
                 its kernels, clear that cache once",
                true,
            ),
            Code::StaleBinary => ("the source of its binary no longer compiles", true),
            Code::Il(module) => (
                "it comes as SPIR-V, and only OpenCL C source can be rewritten",
                spirv::may_query(module),
            ),
            Code::BuiltIn => ("it is built into the device", false),
        };
        annotations.add_note(&ImageNote::Failed(RewriteFailure {
            may_query,
            ..RewriteFailure::new(reason)
        }));
        None
    }

    /// A function that is not lowered must not be called with slots.
    fn check_link(&self, annotations: &Annotations) -> Option<Finding> {
        let notes = Vec::from_iter(annotations.notes::<ImageNote>());
        notes.iter().find(|note| matches!(note, ImageNote::Lowered(it) if it.imports_images))?;
        let reason = &RewriteFailure::worst(&notes)?.reason;
        let refused = Consequence::Refused { code: cl::LINK_PROGRAM_FAILURE, fault: None };
        Some(not_lowered::finding(
            None,
            &format!("{reason}; other parts may pass it images"),
            refused,
        ))
    }
}

fn noted(mut draft: Draft, note: &ImageNote) -> Draft {
    draft.annotations.add_note(note);
    draft
}

/// The draft with the lowered program in place of its own.
fn apply(lowered: Lowered, mut draft: Draft, mode: Mode) -> Draft {
    let Lowered { text, options, kernels, includes, imports_images, has_state, .. } = lowered;
    let is_software = mode == Mode::Software;
    set_rewritten(&mut draft.source, text, options, includes);
    let mut program =
        LoweredProgram { kernels: Vec::new(), is_software, imports_images, has_state };
    for kernel in kernels {
        let parameters = Vec::from_iter(kernel.parameters.iter().map(to_parameter));
        let declaration =
            |(own, parameter): (&clscope_images::Parameter, &Parameter)| Declaration {
                index: parameter.index,
                type_name: own.opaque.type_name(),
                access: parameter.access,
                qualifiers: cl::KERNEL_ARG_TYPE_NONE,
            };
        let retyped = kernel.parameters.iter().zip(&parameters).filter(|_| is_software);
        let (name, retyped) = (kernel.name.clone(), retyped.map(declaration).collect());
        draft.annotations.add_kernel(Signature { name, arity: kernel.arity as u64, retyped });
        program.kernels.push(LoweredKernel { name: kernel.name, parameters });
    }
    noted(draft, &ImageNote::Lowered(program))
}

fn from_variant(Variant { kernel, constants }: Variant) -> clscope_images::Variant {
    let constants = constants.into_iter().map(|constant| match constant {
        Constant::Format { order, data_type } => clscope_images::Constant::Format(
            ImageFormat::new(ChannelOrder::from_raw(order), ChannelType::from_raw(data_type)),
        ),
        Constant::Sampler { bits } => clscope_images::Constant::Sampler(bits),
    });
    clscope_images::Variant { kernel, constants: constants.collect() }
}

fn to_parameter(parameter: &clscope_images::Parameter) -> Parameter {
    let (image_type, access) = match parameter.opaque {
        Opaque::Image(image_type, access) => (Some(image_type), access),
        Opaque::Sampler => (None, ArgAccess::NONE),
    };
    Parameter {
        index: parameter.index as u64,
        access: access.raw(),
        image_type: image_type.map_or(0, |image_type| image_type.object_type().raw()),
        is_depth: image_type.is_some_and(ImageType::is_depth),
        slots: parameter.slots.map(|index| index as u64),
    }
}
