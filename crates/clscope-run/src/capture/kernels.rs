//! Saves a kernel: its program with all included files, its device, and its parameters' types.

use std::collections::HashMap;

use clscope_capture::records::{Constant, File, Kernel, Offset, Program, Signature, Unit};
use clscope_capture::signature::ParsedKernel;
use clscope_capture::{MOST_PROGRAM_BYTES, MOST_PROGRAM_FILES, WriteError, Writer};
use clscope_clc::{
    Answers, Cache, Options, Probe, SourceFile, Tree, parse, preprocess, source_files,
};
use clscope_protocol::capture::{Code, Launch, NewKernel};
use clscope_protocol::programs::{self, Draft, Recipe, Site, Source};
use clscope_report::Severity;
use clscope_spec::build_options;
use clscope_spec::info::{arg, device, kernel};
use clscope_spec::text::bytes;

use super::{NOT_CAPTURED, snapshot};
use crate::driver::Driver;
use crate::finding::{Finding, Findings};
use crate::front_end::guarded;
use crate::observer::Scope;
use crate::programs::{Pass, Target, whole_source};

const RELAXING_OPTIONS: [&str; 2] = ["-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations"];

/// Keeps the files that a program includes as they are when it is built. It changes no text.
pub(crate) struct IncludesPass;

impl Pass for IncludesPass {
    fn rewrite(&self, mut draft: Draft, _: &Target) -> Vec<Draft> {
        let files = source_files(&whole_source(&draft.source)).into_iter();
        let named =
            files.filter_map(|it| Some(programs::File { name: it.path?.into(), text: it.text }));
        draft.source.includes = named.collect();
        vec![draft]
    }
}

#[derive(Default)]
pub(super) struct Kernels {
    /// By process and address.
    devices: HashMap<(u32, u64), Offset>,
    /// Each one's name, and why it cannot be replayed if it cannot.
    saved: HashMap<Offset, (String, Option<String>)>,
    /// The latest program on a device, parsed. Its kernels tend to come together.
    parsed: Option<([Offset; 2], Vec<Tree>)>,
}

impl Kernels {
    pub(super) fn name(&self, kernel: Offset) -> &str {
        self.saved.get(&kernel).map_or("", |(name, _)| name)
    }

    /// Why a launch of its kernel cannot be replayed, if so.
    pub(super) fn obstacle(&self, launch: &Launch) -> Option<String> {
        self.saved.get(&launch.kernel)?.1.clone()
    }

    pub(super) fn end_process(&mut self, process: u32) {
        self.devices.retain(|&(owner, _), _| owner != process);
    }

    pub(super) fn save(
        &mut self,
        new: NewKernel,
        writer: &mut Writer,
        scope: Scope,
        findings: &mut Findings,
    ) -> Result<Offset, WriteError> {
        let NewKernel { name, handle, site, code } = new;
        let key = (scope.process.number, site.devices[0]);
        let device = match self.devices.get(&key) {
            Some(&known) => known,
            None => writer.add_record(&snapshot::of_device(site.devices[0], scope.driver))?,
        };
        self.devices.insert(key, device);
        let saved = save_code(&code, writer)?;
        let program = saved.as_ref().ok().map(|it| writer.add_record(it)).transpose()?;
        let key = [device, program.unwrap_or(0)];
        let trees = match self.parsed.take() {
            Some((known, trees)) if known == key => trees,
            _ => trees_of(&code, &site, scope.driver),
        };
        let parsed = trees.iter().find_map(|tree| ParsedKernel::find(tree, &name));
        let variable = parsed.as_ref().and_then(ParsedKernel::global_variable);
        let obstacle = match saved {
            Err(reason) => Some(reason),
            Ok(_) => variable.map(|it| {
                format!("it uses `{it}`, a variable in global memory that the host cannot read")
            }),
        };
        let signature = parsed
            .map(|it| it.signature())
            .or_else(|| declared_signature(handle, &name, scope.driver));
        let mut signature = signature.unwrap_or_default();
        signature.approximates |= relaxes_precision(&code);
        if matches!(code, Code::Binary { .. }) {
            findings.add(only_a_binary());
        }
        self.parsed = Some((key, trees));
        let offset =
            writer.add_record(&Kernel { name: name.clone(), program, device, signature })?;
        self.saved.insert(offset, (name, obstacle));
        Ok(offset)
    }
}

fn only_a_binary() -> Finding {
    Finding::new(NOT_CAPTURED, "it is saved as a binary, which only this driver can replay")
        .severity(Severity::Warning)
        .title("clscope has not seen the source of a program")
        .fix("if the program caches its kernels, clear that cache once and capture again")
}

/// Whether its options let the compiler trade precision for speed.
fn relaxes_precision(code: &Code) -> bool {
    let all = match code {
        Code::Source(recipe) => recipe.sources().into_iter().map(|it| &it.options).collect(),
        Code::Il { options, .. } | Code::Binary { options, .. } => vec![options],
        Code::Unknown => Vec::new(),
    };
    let relaxes = |text: &str| RELAXING_OPTIONS.iter().any(|flag| build_options::has(text, flag));
    all.into_iter().any(|options| relaxes(&String::from_utf8_lossy(options)))
}

/// Why a replay would refuse a program whose files have these sizes, if it would.
fn excess(sizes: &[usize]) -> Option<String> {
    if sizes.len() > MOST_PROGRAM_FILES {
        return Some(format!("its program has more than {MOST_PROGRAM_FILES} files"));
    }
    (sizes.iter().sum::<usize>() as u64 > MOST_PROGRAM_BYTES)
        .then(|| format!("its program is larger than {}", bytes(MOST_PROGRAM_BYTES)))
}

/// Writes the code's files. The inner error says why it cannot be saved.
fn save_code(code: &Code, writer: &mut Writer) -> Result<Result<Program, String>, WriteError> {
    let mut units = Vec::new();
    let sizes = match code {
        Code::Source(recipe) => {
            units.extend(
                recipe.sources().into_iter().map(|it| (it, source_files(&whole_source(it)))),
            );
            units.iter().flat_map(|(_, files)| files).map(|file| file.text.len()).collect()
        }
        Code::Il { module: whole, .. } | Code::Binary { binary: whole, .. } => vec![whole.len()],
        Code::Unknown => Vec::new(),
    };
    if let Some(reason) = excess(&sizes) {
        return Ok(Err(reason));
    }
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut unit = |(source, files): (&Source, Vec<SourceFile>)| {
        let file = |SourceFile { path, text, includes }| {
            Ok(File { name: path, text: writer.add_blob(&text)?, includes })
        };
        Ok::<_, WriteError>(Unit {
            options: text(&source.options),
            files: files.into_iter().map(file).collect::<Result<_, WriteError>>()?,
        })
    };
    Ok(Ok(match code {
        Code::Source(Recipe::Build(_) | Recipe::Compile(_)) => {
            Program::Source(unit(units.remove(0))?)
        }
        Code::Source(Recipe::Link { options, .. }) => Program::Linked {
            units: units.into_iter().map(unit).collect::<Result<_, _>>()?,
            options: text(options),
        },
        Code::Il { module, options, constants } => {
            let constants =
                constants.iter().cloned().map(|(id, value)| Constant { id, value }).collect();
            Program::Il { module: writer.add_blob(module)?, options: text(options), constants }
        }
        Code::Binary { binary, options } => {
            Program::Binary { binary: writer.add_blob(binary)?, options: text(options) }
        }
        Code::Unknown => return Ok(Err("the driver does not give out its code".to_owned())),
    }))
}

/// Each source as the device's compiler sees it.
fn trees_of(code: &Code, site: &Site, driver: &Driver) -> Vec<Tree> {
    let Code::Source(recipe) = code else { return Vec::new() };
    let (cache, is_64_bit) =
        (Cache::of_user(), driver.get(site.devices[0], device::AddressBits) != Some(32));
    let devices = Target::new(site, driver, &cache, &[]).devices();
    let tree = |source| {
        let source = whole_source(source);
        let options = Options::parse(&source.options);
        let text =
            Probe::new(&devices[0], &cache, &options).preprocess(&source, "", |_| false).ok()?;
        Some(parse(
            text.tokens,
            clscope_clc::Target { is_64_bit, ..clscope_clc::Target::new(options.language()) },
        ))
    };
    recipe.sources().into_iter().filter_map(|source| guarded(|| tree(source))?).collect()
}

/// What the driver says of the parameters, for a kernel whose source is not understood.
fn declared_signature(handle: u64, name: &str, driver: &Driver) -> Option<Signature> {
    let declaration = |index: u32| {
        let ask = |key| driver.get_for(handle, index.into(), key);
        let (type_name, name): (String, String) = (ask(arg::TypeName)?, ask(arg::Name)?);
        Some(format!("{}{type_name} {name}", if type_name.ends_with('*') { "global " } else { "" }))
    };
    let parameters =
        (0..driver.get(handle, kernel::NumArgs)?).map(declaration).collect::<Option<Vec<_>>>()?;
    let (text, options) =
        (format!("kernel void {name}({}) {{}}", parameters.join(", ")), Options::default());
    let tokens = preprocess(&clscope_clc::Source::new(text), &options, "", &Answers::new()).tokens;
    let tree = parse(tokens, clscope_clc::Target::new(options.language()));
    Some(Signature { computes_with_reals: true, ..ParsedKernel::find(&tree, name)?.signature() })
}
