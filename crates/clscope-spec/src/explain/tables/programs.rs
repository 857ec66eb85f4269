//! Errors from creating, compiling and linking programs.

use super::groups::{BUILD, COMPILE, LAUNCH, LOAD_BINARY, NEED_EXECUTABLE, TAKING_PROGRAM};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

const READ_THE_LOG: &str = "Read the compiler's messages: ask clGetProgramBuildInfo for \
                            CL_PROGRAM_BUILD_LOG, or run the program under `clscope run`.";

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_BUILD_PROGRAM_FAILURE",
        meaning: "The program did not compile or link. The build log has the reason.",
        causes: &[
            Cause {
                calls: &[BUILD],
                problem: "The source has an error. Compilers differ in strictness, so code that \
                          builds on one driver can fail on another.",
                fix: READ_THE_LOG,
            },
            Cause {
                calls: &[BUILD],
                problem: "The source uses something that the device lacks: `double`, `half`, \
                          images, sub-groups or 64-bit atomics.",
                fix: "Check `clscope get extensions`, and guard the code with the extension's \
                      macro, as in `#ifdef cl_khr_fp64`.",
            },
            Cause {
                calls: &[BUILD],
                problem: "The source needs OpenCL C 2.0 or later. Without an option, even a newer \
                          device compiles it as OpenCL C 1.2.",
                fix: "Pass `-cl-std=CL2.0` or `-cl-std=CL3.0`. In 3.0 most of 2.0 is optional: \
                      see CL_DEVICE_OPENCL_C_FEATURES.",
            },
            Cause {
                calls: &[BUILD],
                problem: "An `#include` is not found, or a macro that should come from `-D` is \
                          missing. The compiler does not know which file the source came from.",
                fix: "Pass `-I` with an absolute path. Drivers disagree about quotes, so avoid \
                      blanks in it.",
            },
            Cause {
                calls: &[BUILD],
                problem: "The text is not what was meant: it lacks its final NUL, has a wrong \
                          length, or lost its line ends, so that a `//` comment swallows the rest.",
                fix: "Ask for CL_PROGRAM_SOURCE to see what the driver got.",
            },
            Cause {
                calls: &[BUILD],
                problem: "If even an empty kernel fails: the driver's compiler lacks its headers \
                          or libraries, or cannot write its cache.",
                fix: "Run `clscope doctor`. For PoCL, point POCL_CACHE_DIR at a writable folder.",
            },
        ],
    },
    Explanation {
        name: "CL_COMPILE_PROGRAM_FAILURE",
        meaning: "The source did not compile. The build log has the reason.",
        causes: &[
            Cause {
                calls: &[Named("clCompileProgram")],
                problem: "The source has an error, or uses a feature that the device or the \
                          chosen `-cl-std` lacks.",
                fix: READ_THE_LOG,
            },
            Cause {
                calls: &[Named("clCompileProgram")],
                problem: "An `#include` matches neither a name in `header_include_names` nor a \
                          file under `-I`.",
                fix: "Name each header exactly as the source does, with its folders.",
            },
        ],
    },
    Explanation {
        name: "CL_LINK_PROGRAM_FAILURE",
        meaning: "The compiled programs could not be linked.",
        causes: &[
            Cause {
                calls: &[Named("clLinkProgram")],
                problem: "A function is declared, but no input defines it. A definition that is \
                          only `inline` does not count.",
                fix: "Add the missing input, and write `static inline` in headers. If the call \
                      returned a program, its build log names the symbol.",
            },
            Cause {
                calls: &[Named("clLinkProgram")],
                problem: "Several inputs define the same function or variable, usually from a \
                          shared header.",
                fix: "Make it `static`, or move it into one source.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_BUILD_OPTIONS",
        meaning: "The driver does not accept the build options.",
        causes: &[
            Cause {
                calls: &[BUILD],
                problem: "An option is misspelt or belongs to another driver, such as \
                          `-cl-nv-verbose` or `-O3`.",
                fix: "Pass a vendor's options only to its platform. The build log may name the \
                      option.",
            },
            Cause {
                calls: &[BUILD],
                problem: "A path after `-I` or a value after `-D` has blanks or quotes. No shell \
                          reads the options, and drivers split them differently.",
                fix: "Use a path without blanks, and put such definitions at the top of the \
                      source.",
            },
            Cause {
                calls: &[BUILD],
                problem: "`-cl-std` names a version that the device lacks, or another option \
                          needs a missing capability.",
                fix: "Choose from CL_DEVICE_OPENCL_C_ALL_VERSIONS, or before OpenCL 3.0 from \
                      CL_DEVICE_OPENCL_C_VERSION.",
            },
            Cause {
                calls: &[BUILD],
                problem: "The string was freed before the call, as `c_str()` of a temporary is, \
                          or lacks its final NUL.",
                fix: "Keep the string in a variable, and print it just before the call.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_COMPILER_OPTIONS",
        meaning: "The driver does not accept the compiler options.",
        causes: &[Cause {
            calls: &[Named("clCompileProgram")],
            problem: "An option is misspelt, belongs to another driver or to the linker, or has \
                      blanks in its value.",
            fix: "Remove options until it compiles. `-create-library` and `-enable-link-options` \
                  go to clLinkProgram.",
        }],
    },
    Explanation {
        name: "CL_INVALID_LINKER_OPTIONS",
        meaning: "The driver does not accept the linker options.",
        causes: &[Cause {
            calls: &[Named("clLinkProgram")],
            problem: "Compiler options such as `-D`, `-I` or `-cl-std` are passed again, or \
                      `-enable-link-options` comes without `-create-library`.",
            fix: "Give the linker a string of its own. An empty one links an executable.",
        }],
    },
    Explanation {
        name: "CL_COMPILER_NOT_AVAILABLE",
        meaning: "The device has no compiler, so it takes only ready-made binaries.",
        causes: &[
            Cause {
                calls: &[COMPILE],
                problem: "The driver's compiler is a separate library, and it is missing or of \
                          the wrong version.",
                fix: "Reinstall the driver with its compiler package. `clscope get \
                      compiler-available` should then say so.",
            },
            Cause {
                calls: &[COMPILE],
                problem: "The device has no online compiler by design, as with FPGAs and some \
                          embedded devices.",
                fix: "Compile with the vendor's offline tool, and load the result with \
                      clCreateProgramWithBinary.",
            },
        ],
    },
    Explanation {
        name: "CL_LINKER_NOT_AVAILABLE",
        meaning: "The device has no linker.",
        causes: &[Cause {
            calls: &[Named("clLinkProgram")],
            problem: "CL_DEVICE_LINKER_AVAILABLE is false: the device is an embedded one, or the \
                      driver's compiler is not installed.",
            fix: "Link offline and load the binary, or install the driver's compiler package.",
        }],
    },
    Explanation {
        name: "CL_INVALID_BINARY",
        meaning: "The program binary is not one that this device and driver can load.",
        causes: &[
            Cause {
                calls: &[LOAD_BINARY],
                problem: "The binary was cached for another device, or by another version of the \
                          driver.",
                fix: "Delete the program's kernel cache. In code, key the cache by CL_DEVICE_NAME \
                      and CL_DRIVER_VERSION, and fall back to the source.",
            },
            Cause {
                calls: &[LOAD_BINARY],
                problem: "The file is cut short, was read in text mode, or was measured with \
                          `strlen`.",
                fix: "Read and write it in binary mode, with the length from \
                      CL_PROGRAM_BINARY_SIZES. `binary_status` says which device refused it.",
            },
            Cause {
                calls: &[LOAD_BINARY],
                problem: "The data is SPIR-V or source text, not a device's binary.",
                fix: "Use clCreateProgramWithIL or clCreateProgramWithSource.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_PROGRAM",
        meaning: "The program handle is not valid.",
        causes: &[
            Cause {
                calls: &[TAKING_PROGRAM, Named("clLinkProgram")],
                problem: "Creating the program failed unnoticed, perhaps because its source file \
                          was not found, or it has been released.",
                fix: "Check that the file was read, and check `errcode_ret` where the program is \
                      created.",
            },
            Cause {
                calls: &[Named("clSetProgramSpecializationConstant")],
                problem: "The program was not created from SPIR-V.",
                fix: "Create it with clCreateProgramWithIL. For source, use `-D`.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_PROGRAM_EXECUTABLE",
        meaning: "The program has not been built successfully for the device.",
        causes: &[
            Cause {
                calls: &[NEED_EXECUTABLE],
                problem: "clBuildProgram failed, and its status was ignored.",
                fix: READ_THE_LOG,
            },
            Cause {
                calls: &[NEED_EXECUTABLE],
                problem: "The program was never built, or only compiled. One made from a binary \
                          needs building too.",
                fix: "Call clBuildProgram, or use the new program that clLinkProgram returns.",
            },
            Cause {
                calls: &[
                    LAUNCH,
                    Named(
                        "clGetKernelSuggestedLocalWorkSize clEnqueueReadHostPipeINTEL \
                         clEnqueueWriteHostPipeINTEL",
                    ),
                ],
                problem: "The program was built for other devices than this queue's.",
                fix: "Pass NULL as `device_list` to build for all of the context's devices.",
            },
            Cause {
                calls: &[NEED_EXECUTABLE],
                problem: "The build was given a callback, and is still running.",
                fix: "Wait for the callback, or pass NULL to make clBuildProgram block.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_SPEC_ID",
        meaning: "The program has no specialization constant with this ID.",
        causes: &[Cause {
            calls: &[Named("clSetProgramSpecializationConstant")],
            problem: "`spec_id` matches no `SpecId` decoration in the module. An optimiser may \
                      have removed an unused constant.",
            fix: "List the module's IDs with `spirv-dis`.",
        }],
    },
];
