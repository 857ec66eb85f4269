//! Takes a program through the preprocessor and the rewriter, for each of its devices.

use std::collections::BTreeMap;
use std::fmt;

use clscope_clc::{Answers, Cache, Device, Options, Preprocessed, Probe, Source, SourceMap};

use crate::error::{Error, Result};
use crate::program::{Lowered, Mode, Variant};
use crate::rewrite::{self, Rewritten};

/// Text without any of these has nothing to do with images.
const ANY_IMAGE: [&str; 4] = ["image", "IMAGE", "sampler", "CLK_ADDRESS"];
/// The macros that tell of image support, which software images add.
const SUPPORT: [&str; 4] = ["__IMAGE_SUPPORT__", "_images", "_3d_image_writes", "CLK_ADDRESS"];

/// How to lower programs, and for what.
#[derive(Clone)]
pub struct Lowering<'a> {
    mode: Mode,
    /// There is at least one.
    devices: Vec<&'a dyn Device>,
    cache: Cache,
}

impl fmt::Debug for Lowering<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lowering").field("mode", &self.mode).finish_non_exhaustive()
    }
}

/// The program as one device sees it.
struct View {
    rewritten: Rewritten,
    /// The conditions under which it holds.
    answered: Answers,
    includes: BTreeMap<String, Vec<u8>>,
}

impl<'a> Lowering<'a> {
    /// For programs that are built for one device.
    pub fn new(mode: Mode, device: &'a dyn Device) -> Self {
        Self { mode, devices: vec![device], cache: Cache::default() }
    }

    /// Adds a device that the same build will serve.
    #[must_use]
    pub fn with_device(mut self, device: &'a dyn Device) -> Self {
        self.devices.push(device);
        self
    }

    /// Keeps what is learned of the devices' macros, so that later calls need no probe.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// Returns `None` for a program that has no image, and can be built as it is.
    pub fn lower(&self, source: &Source) -> Result<Option<Lowered>> {
        self.lower_as(source, None)
    }

    /// Like [`lower`](Self::lower), for a program that has only the variant's kernel. That takes the
    /// same arguments, and is right only for the variant's formats and samplers.
    pub fn specialize(&self, source: &Source, variant: &Variant) -> Result<Option<Lowered>> {
        self.lower_as(source, Some(variant))
    }

    /// False only if the program is known to call no `get_image_*` function on any device.
    pub fn may_query(&self, source: &Source) -> bool {
        let options = Options::parse(&source.options);
        self.devices.iter().any(|&device| match self.preprocess(source, &options, device) {
            Ok(None) => false,
            Ok(Some(Preprocessed { tokens, error: None, .. })) => {
                tokens.iter().any(|token| token.text.starts_with("get_image_"))
            }
            _ => true,
        })
    }

    fn lower_as(&self, source: &Source, variant: Option<&Variant>) -> Result<Option<Lowered>> {
        let options = Options::parse(&source.options);
        let mut views = Vec::new();
        for &device in &self.devices {
            let Preprocessed { tokens, error, answered, includes, .. } =
                match self.preprocess(source, &options, device)? {
                    Some(preprocessed) => preprocessed,
                    None => return Ok(None),
                };
            error.map_or(Ok(()), Err)?;
            let rewritten = rewrite::rewrite(tokens, self.mode, &options, variant)?;
            rewritten.check_parameter_sizes(device.max_parameter_size())?;
            views.push(View { rewritten, answered, includes });
        }
        let asks_for_support = |view: &View| mentions(&SUPPORT, source, &view.includes);
        let is_needed = |view: &View| {
            view.rewritten.is_changed || (self.mode == Mode::Software && asks_for_support(view))
        };
        if views.iter().any(is_needed) { merge(views, &options).map(Some) } else { Ok(None) }
    }

    /// Returns `None`, and builds no probe, if the program has no image on any device.
    fn preprocess(
        &self,
        source: &Source,
        options: &Options,
        device: &dyn Device,
    ) -> Result<Option<Preprocessed>> {
        let predefined = rewrite::predefined(self.mode);
        let has_no_image = |guessed: &Preprocessed| {
            let has_seen_all = guessed.error.is_none() && !guessed.skipped_include;
            has_seen_all && !mentions(&ANY_IMAGE, source, &guessed.includes)
        };
        let mut probe = Probe::new(device, &self.cache, options);
        let result = probe.preprocess(source, &predefined, has_no_image)?;
        Ok(result.unanswered.is_empty().then_some(result))
    }
}

/// The build log of a lowered `text` with the original's files and lines, or none if it has them.
///
/// Most compilers follow the `#line` directives in the text. NVIDIA's and Oclgrind's do not.
pub fn restore_lines(text: &str, log: &str) -> Option<String> {
    SourceMap::new("", text.as_bytes()).restore_log(log)
}

fn mentions(words: &[&str], source: &Source, files: &BTreeMap<String, Vec<u8>>) -> bool {
    let own = [&source.text[..], source.options.as_bytes()];
    let mut texts = own.into_iter().chain(files.values().map(Vec::as_slice));
    texts.any(|text| words.iter().any(|word| memchr::memmem::find(text, word.as_bytes()).is_some()))
}

/// One source for all devices. Where their texts differ, the conditions that led to each pick it.
fn merge(mut views: Vec<View>, options: &Options) -> Result<Lowered> {
    let mut kernels = views[0].rewritten.kernels.clone();
    for kernel in views.iter().flat_map(|view| &view.rewritten.kernels) {
        match kernels.iter().find(|known| known.name == kernel.name) {
            None => kernels.push(kernel.clone()),
            Some(known) if known == kernel => {}
            Some(_) => {
                let fault = format!("kernel `{}` has other parameters on each device", kernel.name);
                return Err(Error::Unsupported(fault));
            }
        }
    }
    let texts: Vec<_> = views.iter().map(|view| (&view.answered, &*view.rewritten.text)).collect();
    Ok(Lowered {
        text: clscope_clc::select_by_device(&texts),
        options: options.for_compiler(),
        kernels,
        imports_images: views.iter().any(|view| view.rewritten.imports_images),
        has_state: views.iter().any(|view| view.rewritten.has_state),
        includes: views.drain(..).flat_map(|view| view.includes).collect(),
    })
}
