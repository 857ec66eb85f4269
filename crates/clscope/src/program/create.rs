//! Making programs: from source, intermediate language or binaries, or by compiling and linking.

use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};
use std::sync::Arc;

use clscope_spec::build_options;

use super::log::Origin;
use super::options::Options;
use super::{Build, Program, SourceFile};
use crate::bugs::Bug;
use crate::context::same_context;
use crate::enums::BuildStatus;
use crate::ffi::{Handle, c_string, call, counted_list, create, created, entry_point, loader_has};
use crate::{Context, Device, Error, ErrorCode, Result, info, query};

type CreateWithIl = unsafe extern "system" fn(Handle, *const c_void, usize, *mut i32) -> Handle;

impl Program {
    /// Builds OpenCL C for every device of `context`. `source` is a string or a [`SourceFile`].
    ///
    /// From OpenCL 1.2 the options gain `-cl-kernel-arg-info`, so that arguments can be named and
    /// checked.
    #[track_caller]
    pub fn build(context: &Context, source: impl Into<SourceFile>, options: &str) -> Result<Self> {
        let source = source.into();
        let options = Options::new(options, source.folder.as_deref(), context.is_at_least(1, 2)?);
        let program = Self::with_source(context, &source)?;
        program.with_origin(source, Vec::new(), &options).built(options)
    }

    /// Builds a module of intermediate language, such as SPIR-V. Needs a device that takes one, by
    /// OpenCL 2.1 or `cl_khr_il_program`.
    ///
    /// # Safety
    ///
    /// The module is valid. Drivers need not check it, and most do not.
    #[track_caller]
    pub unsafe fn build_il(context: &Context, il: &[u8], options: &str) -> Result<Self> {
        const CALL: &str = "clCreateProgramWithIL";
        let takes_il =
            |device: &Device| Ok(device.get(info::device::IlVersion)?.iter().count() > 0);
        context.require_feature(CALL, "an intermediate language", takes_il)?;
        let create: CreateWithIl =
            if loader_has!(clCreateProgramWithIL) && context.is_at_least(2, 1)? {
                entry_point!(clCreateProgramWithIL)?
            } else {
                // SAFETY: the extension gives the function the core one's type.
                unsafe { context.platform()?.extension_function("clCreateProgramWithILKHR") }?
            };
        let mut status = 0;
        // SAFETY: the driver has the function, and the caller vouches for the module.
        let program = unsafe {
            let raw = create(context.as_raw(), il.as_ptr().cast(), il.len(), &mut status);
            Self::made(created(CALL, raw, status)?, context.hold())
        };
        program.built(Options::new(options, None, true))
    }

    /// Builds for some devices of `context`, each from its [binary](Self::binaries).
    ///
    /// # Safety
    ///
    /// Each binary is as a driver gave it. Drivers trust them, and a CPU's is machine code that is
    /// loaded into this process.
    #[track_caller]
    pub unsafe fn build_binaries(
        context: &Context,
        binaries: &[(&Device, &[u8])],
        options: &str,
    ) -> Result<Self> {
        let (mut ids, mut sizes, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        for (device, binary) in binaries {
            context.require_device(device)?;
            ids.push(device.as_raw());
            sizes.push(binary.len());
            starts.push(binary.as_ptr());
        }
        let mut statuses = vec![0; binaries.len()];
        let (count, ids) = counted_list(&ids);
        let (sizes, starts, places) = (sizes.as_ptr(), starts.as_mut_ptr(), statuses.as_mut_ptr());
        // SAFETY: each array has `count` entries, and the caller vouches for the binaries.
        let made = unsafe {
            create!(clCreateProgramWithBinary(context.as_raw(), count, ids, sizes, starts, places))
                .map(|raw| Self::made(raw, context.hold()))
        };
        let program =
            made.map_err(|error| match statuses.iter().position(|&status| status != 0) {
                Some(at) => error.because(format!("binary {at} is not for {:?}", binaries[at].0)),
                None => error,
            })?;
        program.built(Options::new(options, None, context.is_at_least(1, 2)?))
    }

    /// Compiles OpenCL C for [`link`](Self::link). The source can include each of `headers` by its
    /// name. Needs OpenCL 1.2.
    #[track_caller]
    pub fn compile(
        context: &Context,
        source: impl Into<SourceFile>,
        headers: &[SourceFile],
        options: &str,
    ) -> Result<Self> {
        context.require("clCompileProgram", 1, 2)?;
        let source = source.into();
        // The bug may show only in the link, too late to try again.
        let has_arg_info = !context.has_bug(Bug::BreaksOnArgInfo)?;
        let options = Options::new(options, source.folder.as_deref(), has_arg_info);
        let text = options_for(|| Ok(context.clone()), &options)?;
        let (mut programs, mut names) = (Vec::new(), Vec::<CString>::new());
        for header in headers {
            programs.push(Self::with_source(context, header)?);
            names.push(c_string("a header's name", header.name())?);
        }
        let handles: Vec<_> = programs.iter().map(Self::as_raw).collect();
        let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        let ((count, handles), (_, names)) = (counted_list(&handles), counted_list(&names));

        let program = Self::with_source(context, &source)?;
        let program = program.with_origin(source, headers.to_vec(), &options);
        let (raw, text, names) = (program.as_raw(), text.as_ptr(), names.cast_mut());
        // SAFETY: the platform has the function, and there is a C string for each header.
        let compiled = unsafe {
            call!(clCompileProgram(raw, 0, null(), text, count, handles, names, None, null_mut()))
        };
        compiled.map_err(|error| program.with_logs(error))?;
        Ok(program)
    }

    /// Links compiled programs and libraries. With the option `-create-library` the result can be
    /// linked again. Needs OpenCL 1.2.
    #[track_caller]
    pub fn link(context: &Context, programs: &[&Self], options: &str) -> Result<Self> {
        const CALL: &str = "clLinkProgram";
        context.require(CALL, 1, 2)?;
        let options = c_string("the options", options)?;
        let mut handles = Vec::new();
        for program in programs {
            let found = query::raw_link(*program, info::program::Context)?;
            same_context("a program", found, "the link", context.as_raw())?;
            // It would define everything twice, and rusticl would lock it twice.
            if handles.contains(&program.as_raw()) {
                let message = "a program is given to the link twice";
                return Err(Error::refused(ErrorCode::INVALID_VALUE, message));
            }
            handles.push(program.as_raw());
        }
        let (link, (count, list)) = (entry_point!(clLinkProgram)?, counted_list(&handles));
        let (owner, options, mut status) = (context.as_raw(), options.as_ptr(), 0);
        // SAFETY: the platform has the function, and the programs are live ones of this context.
        let raw =
            unsafe { link(owner, 0, null(), options, count, list, None, null_mut(), &mut status) };
        // A link that fails may still give a program, which holds the log.
        // SAFETY: the call gave a reference to the program.
        let program = || unsafe { Self::made(raw, context.hold()) };
        match created(CALL, raw, status) {
            Ok(_) => Ok(program()),
            Err(error) if raw.is_null() => Err(error),
            Err(error) => Err(program().with_logs(error)),
        }
    }

    #[track_caller]
    fn with_source(context: &Context, source: &SourceFile) -> Result<Self> {
        let text = c_string(source.name(), source.text_for_compiler())?;
        let mut start = text.as_ptr();
        // SAFETY: there is one C string, and without lengths it is read up to its NUL.
        unsafe {
            let raw = create!(clCreateProgramWithSource(context.as_raw(), 1, &mut start, null()))?;
            Ok(Self::made(raw, context.hold()))
        }
    }

    fn with_origin(self, source: SourceFile, headers: Vec<SourceFile>, options: &Options) -> Self {
        let aliases = options.aliases.iter().cloned().chain(source.alias()).collect();
        let origin = Origin { source, headers, aliases };
        Self { origin: Some(Arc::new(origin)), ..self }
    }

    #[track_caller]
    fn built(self, mut options: Options) -> Result<Self> {
        let first = self.build_with(&options);
        if options.adds_arg_info && first.as_ref().is_err_and(is_broken_by_arg_info) {
            options.adds_arg_info = false;
            return self.build_with(&options).map(|()| self);
        }
        first.map(|()| self)
    }

    #[track_caller]
    fn build_with(&self, options: &Options) -> Result<()> {
        let text = options_for(|| self.get(info::program::Context), options)?;
        // SAFETY: the options are a C string, and without a callback the call blocks.
        let built = unsafe {
            call!(clBuildProgram(self.as_raw(), 0, null(), text.as_ptr(), None, null_mut()))
        };
        built.map_err(|error| match error.code() {
            Some(ErrorCode::INVALID_BUILD_OPTIONS) => {
                self.with_logs(error.because(format!("the options were `{}`", options.text())))
            }
            _ => self.with_logs(error),
        })
    }

    /// `error` with the log of each device that the program was not built for.
    fn with_logs(&self, error: Error) -> Error {
        let devices = self.get(info::program::Devices).unwrap_or_default();
        let builds: Vec<_> = devices.iter().map(|device| Build { program: self, device }).collect();
        let is_built = |build: &&Build<'_>| {
            build.get(info::build::Status).is_ok_and(|status| status == BuildStatus::SUCCESS)
        };
        // A driver may fail the call and still mark every device a success.
        let are_all_built = builds.iter().all(|build| is_built(&build));
        let failed = builds.iter().filter(|build| are_all_built || !is_built(build));
        error.with_logs(failed.filter_map(|build| build.read_log(true).ok()).collect())
    }
}

/// Whether a build has met [`Bug::BreaksOnArgInfo`].
fn is_broken_by_arg_info(error: &Error) -> bool {
    error.build_logs().iter().any(|log| log.raw().contains("Ptx assembly aborted"))
}

/// The options as a C string, unless the compiler would crash on them. Only doubtful options
/// need the context.
#[track_caller]
fn options_for(context: impl FnOnce() -> Result<Context>, options: &Options) -> Result<CString> {
    let text = options.text();
    if let Some(word) = stray_word(&text)
        && context()?.has_bug(Bug::CrashesOnStrayOptions)?
    {
        let message = format!("`{word}` is not a build option");
        return Err(Error::refused(ErrorCode::INVALID_BUILD_OPTIONS, message)
            .with_help("start each option with `-`, and put double quotes around any spaces"));
    }
    c_string("the options", text)
}

/// The first word that is neither an option nor the value of the one before it.
fn stray_word(options: &str) -> Option<&str> {
    let mut may_be_value = false;
    let stray = build_options::parse(options).find(|option| {
        let is_option = option.text.trim_start_matches('"').starts_with('-');
        let is_stray = !is_option && !may_be_value;
        // A vendor's option may take a value.
        may_be_value = is_option && option.value.is_empty() && !option.text.starts_with("-cl-");
        is_stray || option.text.replace("\\\"", "").matches('"').count() % 2 == 1
    });
    stray.map(|option| option.text)
}
