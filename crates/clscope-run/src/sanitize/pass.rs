//! The pass that puts the checks into a program, by way of `clscope-sanitize`.

use std::rc::Rc;

use clscope_clc::Device;
use clscope_protocol::Envelope;
use clscope_protocol::programs::{Annotations, CheckLink, Code, Draft, Signature};
use clscope_protocol::sanitize::{LeaveUnsanitized, SanitizerNote, Status};
use clscope_sanitize::{Checks, Sanitized, Settings};
use clscope_spec::flags::DeviceType;
use clscope_spec::info::device;

use super::options::{Check, SanitizeOptions};
use super::sources::Sources;
use crate::finding::Finding;
use crate::programs::{Pass, Target, set_rewritten, whole_source};

/// With more registers, NVIDIA cannot run the groups of 1024 that the original may be launched with.
const NVIDIA_REGISTERS: &str = " -cl-nv-maxrregcount=64";

pub(crate) struct SanitizerPass {
    pub(super) options: Rc<SanitizeOptions>,
    pub(super) sources: Rc<Sources>,
}

fn all_have(extension: &str, target: &Target) -> bool {
    let has = |&handle| {
        target.driver.get(handle, device::Extensions).is_some_and(|all| all.contains(extension))
    };
    target.site.devices.iter().all(has)
}

fn noted(mut draft: Draft, note: &SanitizerNote) -> Draft {
    draft.annotations.add_note(note);
    draft
}

impl SanitizerPass {
    fn sanitize(
        &self,
        source: &clscope_clc::Source,
        target: &Target,
    ) -> Result<Option<Sanitized>, String> {
        let (options, handles) = (&self.options, &target.site.devices);
        let checks = Checks {
            memory: options.has(Check::Memory),
            uninit: options.has(Check::Uninit),
            race: options.has(Check::Race),
            barrier: options.has(Check::Barrier),
            nan: options.has(Check::Nan),
        };
        let settings = Settings {
            checks,
            selects: &|kernel| options.selection.picks_kernel(kernel),
            is_part: target.is_part,
            is_64_bit: handles
                .iter()
                .all(|&it| target.driver.get(it, device::AddressBits) != Some(32)),
            has_wide_atomics: all_have("cl_khr_int64_base_atomics", target),
            is_gpu: handles.iter().all(|&it| {
                target.driver.get(it, device::Type).is_some_and(|it| it.contains(DeviceType::GPU))
            }),
            local_memory: handles
                .iter()
                .map(|&it| target.driver.get(it, device::LocalMemSize))
                .min()
                .flatten()
                .unwrap_or(0),
        };
        let devices = target.devices();
        let devices = Vec::from_iter(devices.iter().map(|device| device as &dyn Device));
        clscope_sanitize::sanitize(source, &settings, &devices, target.cache)
    }
}

impl Pass for SanitizerPass {
    fn rewrite(&self, draft: Draft, target: &Target) -> Vec<Draft> {
        let source = whole_source(&draft.source);
        let hint = target.site.hint().map_or(Ok(()), |LeaveUnsanitized(reason)| Err(reason));
        let Sanitized { text, mut options, includes, unit, sites } =
            match hint.and_then(|()| self.sanitize(&source, target)) {
                Ok(Some(sanitized)) => sanitized,
                Ok(None) => return vec![noted(draft, &SanitizerNote::NotSelected)],
                Err(reason) => return vec![noted(draft, &SanitizerNote::Unchecked(reason))],
            };
        if all_have("cl_nv_compiler_options", target) && !options.contains("maxrregcount") {
            options += NVIDIA_REGISTERS;
        }
        self.sources.add(sites, source.text, &includes);
        let mut checked = draft.clone();
        set_rewritten(&mut checked.source, text, options, includes);
        for kernel in &unit.kernels {
            if let Status::Checked(interface) = &kernel.status {
                let (name, arity) = (kernel.name.clone(), interface.arity);
                checked.annotations.add_kernel(Signature { name, arity, retyped: Vec::new() });
            }
        }
        // If the original fails too, its log is the one to show.
        let failure = SanitizerNote::Unchecked(
            "its program does not compile with the checks in it".to_owned(),
        );
        vec![noted(checked, &SanitizerNote::Rewritten(unit)), noted(draft, &failure)]
    }

    fn without_source(&self, code: &Code, annotations: &mut Annotations) -> Option<Finding> {
        let reason = match code {
            Code::Binary => {
                "it comes as a binary whose source clscope has not seen; if the program caches its \
                 kernels, clear that cache once"
            }
            Code::StaleBinary => "the source of its binary no longer compiles",
            Code::Il(_) => "it comes as SPIR-V, and only OpenCL C source can be rewritten",
            Code::BuiltIn => "it is built into the device",
        };
        annotations.add_note(&SanitizerNote::Unchecked(reason.to_owned()));
        None
    }

    /// A rewritten part calls the rewritten forms of other parts' functions.
    fn hint_for_link(&self, link: &CheckLink) -> Option<Envelope<'static>> {
        let units = Vec::from_iter(link.annotations.notes().filter_map(|note| match note {
            SanitizerNote::Rewritten(unit) => Some(unit),
            _ => None,
        }));
        let is_defined =
            |name: &&String| units.iter().flat_map(|it| &it.exports).any(|it| it.name == **name);
        let missing = units
            .iter()
            .flat_map(|it| &it.imports)
            .find(|name| !link.is_library && !is_defined(name))?;
        let reason = format!("it is linked with `{missing}`, which cannot be rewritten");
        Some(Envelope::new(&LeaveUnsanitized(reason)))
    }
}
