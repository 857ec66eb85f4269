//! The status codes that libraries built on OpenCL add to OpenCL's own.

use std::fmt;

use crate::text::letters;

/// A library that has codes of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Library {
    /// From `clblast_c.h`.
    Clblast,
    /// From `clBLAS.h`.
    Clblas,
    /// From `clFFT.h`.
    Clfft,
}

/// One library's name for a number, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LibraryCode {
    /// Whose code it is.
    pub library: Library,
    /// clFFT's are positive.
    pub number: i32,
    /// Its name in C.
    pub name: &'static str,
    /// A sentence.
    pub meaning: &'static str,
    /// What to do about it.
    pub fix: &'static str,
}

impl Library {
    /// `clblast` comes before `clblas`, which it starts with.
    const ALL: [(Self, &str); 3] =
        [(Self::Clblast, "clblast"), (Self::Clblas, "clblas"), (Self::Clfft, "clfft")];

    /// The library that a word such as `CLBlastSgemm` or `libclFFT` belongs to.
    pub(super) fn named_in(word: &str) -> Option<Self> {
        // clBLAS has functions such as `clblasTeardown`.
        let word = word.replacen("clblasT", "clblas_", 1).to_ascii_lowercase();
        Self::ALL.into_iter().find(|(_, name)| word.contains(name)).map(|(library, _)| library)
    }

    /// `name` without a library's prefix: they all have aliases for OpenCL's codes.
    pub(super) fn strip_prefix(name: &str) -> &str {
        Self::ALL.into_iter().find_map(|(_, prefix)| name.strip_prefix(prefix)).unwrap_or(name)
    }
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Clblast => "CLBlast",
            Self::Clblas => "clBLAS",
            Self::Clfft => "clFFT",
        })
    }
}

impl LibraryCode {
    /// The code of each library that uses `number`.
    pub fn with_number(number: i128) -> impl Iterator<Item = Self> {
        Self::all().filter(move |code| i128::from(code.number) == number)
    }

    /// The code with this name. In C++, CLBlast writes `k` for its prefix.
    pub(super) fn with_name(word: &str) -> Option<Self> {
        let in_cpp = word.strip_prefix('k').filter(|rest| rest.starts_with(char::is_uppercase));
        let wanted = match in_cpp {
            Some(rest) => letters(&format!("CLBlast{rest}")),
            None => Library::named_in(word).map(|_| letters(word))?,
        };
        Self::all().find(|code| letters(code.name) == wanted)
    }

    fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().flat_map(|&(number, names, meaning, fix)| {
            names.iter().filter_map(move |&name| {
                Some(Self { library: Library::named_in(name)?, number, name, meaning, fix })
            })
        })
    }
}

const PASS_A_BUFFER: &str = "Pass a live `cl_mem` buffer of the queue's context.";
const LEADING_DIMENSION: &str = "Pass at least the length of a row in row-major layout, or of a \
    column in column-major, as the matrix is stored and before any transposing.";
const INCREMENT: &str = "Pass 1 for elements that lie side by side.";
const MATRIX_SIZE: &str = "Check the sizes, the layout, the transposing, the leading dimension and \
    the offset. They count elements, and clCreateBuffer counts bytes.";
const VECTOR_SIZE: &str = "Check the length, the increment and the offset. They count elements, \
    and clCreateBuffer counts bytes.";
const LOOK_AT_CALLS: &str = "Run the program under `clscope run`, to see whether a call failed.";
const SINGLE_PRECISION: &str = "Use single precision, or another device.";

/// The number, its names, its meaning and the fix. CLBlast took over the numbers of clBLAS.
#[rustfmt::skip]
const ROWS: &[(i32, &[&str], &str, &str)] = &[
    (-1024, &["CLBlastNotImplemented", "clblasNotImplemented"], "The library does not have this routine, or this form of it.", "Use another routine, or a newer release."),
    (-1023, &["clblasNotInitialized"], "The library has not been set up.", "Call `clblasSetup` first."),
    (-1022, &["CLBlastInvalidMatrixA", "clblasInvalidMatA"], "The argument for matrix A is no buffer.", PASS_A_BUFFER),
    (-1021, &["CLBlastInvalidMatrixB", "clblasInvalidMatB"], "The argument for matrix B is no buffer.", PASS_A_BUFFER),
    (-1020, &["CLBlastInvalidMatrixC", "clblasInvalidMatC"], "The argument for matrix C is no buffer.", PASS_A_BUFFER),
    (-1019, &["CLBlastInvalidVectorX", "clblasInvalidVecX"], "The argument for vector X is no buffer.", PASS_A_BUFFER),
    (-1018, &["CLBlastInvalidVectorY", "clblasInvalidVecY"], "The argument for vector Y is no buffer.", PASS_A_BUFFER),
    (-1017, &["CLBlastInvalidDimension", "clblasInvalidDim"], "One of the sizes M, N and K is 0.", "Skip the call when there is no work."),
    (-1016, &["CLBlastInvalidLeadDimA", "clblasInvalidLeadDimA"], "The leading dimension of matrix A is too small.", LEADING_DIMENSION),
    (-1015, &["CLBlastInvalidLeadDimB", "clblasInvalidLeadDimB"], "The leading dimension of matrix B is too small.", LEADING_DIMENSION),
    (-1014, &["CLBlastInvalidLeadDimC", "clblasInvalidLeadDimC"], "The leading dimension of matrix C is too small.", LEADING_DIMENSION),
    (-1013, &["CLBlastInvalidIncrementX", "clblasInvalidIncX"], "Vector X has an increment of 0.", INCREMENT),
    (-1012, &["CLBlastInvalidIncrementY", "clblasInvalidIncY"], "Vector Y has an increment of 0.", INCREMENT),
    (-1011, &["CLBlastInsufficientMemoryA", "clblasInsufficientMemMatA"], "Matrix A does not fit in its buffer.", MATRIX_SIZE),
    (-1010, &["CLBlastInsufficientMemoryB", "clblasInsufficientMemMatB"], "Matrix B does not fit in its buffer.", MATRIX_SIZE),
    (-1009, &["CLBlastInsufficientMemoryC", "clblasInsufficientMemMatC"], "Matrix C does not fit in its buffer.", MATRIX_SIZE),
    (-1008, &["CLBlastInsufficientMemoryX", "clblasInsufficientMemVecX"], "Vector X does not fit in its buffer.", VECTOR_SIZE),
    (-1007, &["CLBlastInsufficientMemoryY", "clblasInsufficientMemVecY"], "Vector Y does not fit in its buffer.", VECTOR_SIZE),

    (-2050, &["CLBlastInsufficientMemoryTemp"], "The scratch buffer for a matrix product is too small.", "Ask `GemmTempBufferSize` for its size, or pass none."),
    (-2049, &["CLBlastInvalidBatchCount"], "The batch is empty.", "Skip the call when there is no work."),
    (-2048, &["CLBlastInvalidOverrideKernel"], "`OverrideParameters` names a kernel that the library does not have.", "Use a kernel's name as the tuners print it, such as `Xgemm`."),
    (-2047, &["CLBlastMissingOverrideParameter"], "`OverrideParameters` was given only some of a kernel's parameters.", "Give every parameter that the tuner prints."),
    (-2046, &["CLBlastInvalidLocalMemUsage"], "A kernel needs more local memory than the device has.", "Tune the library for this device, or override its parameters."),
    (-2045, &["CLBlastNoHalfPrecision"], "The device lacks cl_khr_fp16.", SINGLE_PRECISION),
    (-2044, &["CLBlastNoDoublePrecision"], "The device lacks cl_khr_fp64.", SINGLE_PRECISION),
    (-2043, &["CLBlastInvalidVectorScalar"], "The argument for the scalar result is no buffer.", PASS_A_BUFFER),
    (-2042, &["CLBlastInsufficientMemoryScalar"], "The scalar result does not fit in its buffer.", "Make room for one element after the offset."),
    (-2041, &["CLBlastDatabaseError"], "The library has no tuning parameters for this device and precision.", "Tune the library for this device, or use a newer release."),
    (-2040, &["CLBlastUnknownError"], "The library failed, and gives no reason.", LOOK_AT_CALLS),
    (-2039, &["CLBlastUnexpectedError"], "The library caught an exception that it does not know.", LOOK_AT_CALLS),

    (4096, &["CLFFT_BUGCHECK"], "A check inside the library failed.", LOOK_AT_CALLS),
    (4097, &["CLFFT_NOTIMPLEMENTED"], "The library cannot do this transform.", "Use lengths whose prime factors are at most 13, or at most 5 in old releases."),
    (4098, &["CLFFT_TRANSPOSED_NOTIMPLEMENTED"], "The library cannot transpose the result of this transform.", "Use `CLFFT_NOTRANSPOSE`."),
    (4099, &["CLFFT_FILE_NOT_FOUND"], "The library could not open a file.", "Check the path and its permissions."),
    (4100, &["CLFFT_FILE_CREATE_FAILURE"], "The library could not create a file.", "Run in a folder that can be written, or leave out `CLFFT_DUMP_PROGRAMS`."),
    (4101, &["CLFFT_VERSION_MISMATCH"], "The program was compiled for another version of the library.", "Compile with the header of the library that is loaded."),
    (4102, &["CLFFT_INVALID_PLAN"], "The handle is not that of a plan.", "Check that the plan was made, and has not been destroyed."),
    (4103, &["CLFFT_DEVICE_NO_DOUBLE"], "The device lacks cl_khr_fp64.", SINGLE_PRECISION),
    (4104, &["CLFFT_DEVICE_MISMATCH"], "The plan was baked for another device.", "Make a plan for each device."),
];
