//! Errors about images and samplers.

use super::groups::{CREATE_IMAGE, SHARE_TEXTURE, TRANSFER_IMAGE, USE_IMAGE};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_IMAGE_FORMAT_NOT_SUPPORTED",
        meaning: "The image format is a legal one, but the device does not support it.",
        causes: &[
            Cause {
                calls: &[CREATE_IMAGE],
                problem: "The device lacks this pair of channel order and data type. Few drivers \
                          have formats of three channels, and some lack CL_RG.",
                fix: "Pick one that `clscope formats` lists. CL_RGBA with CL_UNORM_INT8 or \
                      CL_FLOAT is the safe choice.",
            },
            Cause {
                calls: &[CREATE_IMAGE],
                problem: "The format is supported, but not for this type of image or this access.",
                fix: "Ask clGetSupportedImageFormats with the same type and flags. Use \
                      CL_MEM_READ_ONLY if kernels only read the image.",
            },
            Cause {
                calls: &[USE_IMAGE],
                problem: "Another device of the context supports the image's format, but this \
                          queue's does not.",
                fix: "Choose a format that all the devices have, or give each device a context of \
                      its own.",
            },
            Cause {
                calls: &[Named("clCreateFromEGLImageKHR clCreateImageWithProperties")],
                problem: "The imported image has a format that the driver cannot map to one of \
                          OpenCL's.",
                fix: "Allocate it as 8-bit RGBA, or import a YUV image plane by plane.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
        meaning: "The image format is not a legal one on any device.",
        causes: &[
            Cause {
                calls: &[CREATE_IMAGE, Named("clGetImageRequirementsInfoEXT")],
                problem: "The channel order and the data type do not go together. CL_RGB takes \
                          only packed types such as CL_UNORM_SHORT_565, and CL_BGRA only 8-bit \
                          ones.",
                fix: "Pad RGB data to CL_RGBA, or pick another pair that `clscope formats` lists.",
            },
            Cause {
                calls: &[CREATE_IMAGE, Named("clGetImageRequirementsInfoEXT")],
                problem: "`image_format` is missing, or its two fields are swapped or unset.",
                fix: "Give the order first and the type second, as in `{CL_RGBA, CL_FLOAT}`. Only \
                      an imported AHardwareBuffer takes NULL.",
            },
            Cause {
                calls: &[Named("clCreateImage")],
                problem: "The image is made from a buffer, and the row pitch or the buffer's \
                          address is not aligned.",
                fix: "Align to CL_DEVICE_IMAGE_PITCH_ALIGNMENT and \
                      CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT. Both count pixels, not bytes.",
            },
            Cause {
                calls: &[Named("clCreateFromGLTexture clCreateFromGLRenderbuffer"), SHARE_TEXTURE],
                problem: "The texture's or surface's format has no counterpart in OpenCL, as with \
                          RGB and compressed formats.",
                fix: "Create it in a sized format of four channels, such as GL_RGBA8 or \
                      GL_RGBA32F.",
            },
            Cause {
                calls: &[Named("clEnqueueGenerateMipmapIMG")],
                problem: "The source and the destination differ in format.",
                fix: "Create both with one format.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_IMAGE_SIZE",
        meaning: "An image's dimensions are 0 or beyond the device's limits.",
        causes: &[
            Cause {
                calls: &[CREATE_IMAGE],
                problem: "The width, height or depth exceeds the device's limit for this type of \
                          image.",
                fix: "Work in tiles, or use a buffer. The limits are CL_DEVICE_IMAGE2D_MAX_WIDTH \
                      and its like, which `clscope info` shows.",
            },
            Cause {
                calls: &[CREATE_IMAGE],
                problem: "A dimension is 0, as after a picture failed to load. clCreateImage3D \
                          also refuses a depth of 1.",
                fix: "Check the dimensions before the call.",
            },
            Cause {
                calls: &[CREATE_IMAGE],
                problem: "A pitch does not suit the image, or the buffer behind the image is too \
                          small for it.",
                fix: "Give pitches in bytes, as whole pixels and at least a row or slice long. \
                      Pass 0 when there is no host pointer or buffer.",
            },
            Cause {
                calls: &[USE_IMAGE],
                problem: "The image fits another device of the context, but not this queue's.",
                fix: "Keep within the smallest limits of all the context's devices.",
            },
            Cause {
                calls: &[Named("clEnqueueGenerateMipmapIMG")],
                problem: "The source and the destination differ in size at level 0.",
                fix: "Create both with the same dimensions and array size.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_IMAGE_DESCRIPTOR",
        meaning: "The `cl_image_desc` structure is missing, or holds values that do not go \
                  together.",
        causes: &[
            Cause {
                calls: &[Named("clCreateImage clGetImageRequirementsInfoEXT")],
                problem: "The structure was not zeroed, so `num_mip_levels`, `num_samples`, a \
                          pitch or `buffer` holds rubbish.",
                fix: "Start from `cl_image_desc desc = {0};`, then set `image_type` and the \
                      dimensions that it needs.",
            },
            Cause {
                calls: &[Named("clCreateImage")],
                problem: "A pitch is set with no host pointer or buffer, or is shorter than a row \
                          or slice.",
                fix: "Leave the pitches at 0 unless the data is padded, and give them in bytes.",
            },
            Cause {
                calls: &[Named("clCreateImage")],
                problem: "It asks for mipmaps, or for a 2D image from a buffer, and the device \
                          cannot do that.",
                fix: "Check for cl_khr_mipmap_image or cl_khr_image2d_from_buffer first.",
            },
            Cause {
                calls: &[Named("clCreateImageWithProperties")],
                problem: "A descriptor is given together with an AHardwareBuffer.",
                fix: "Pass NULL: the AHardwareBuffer describes itself.",
            },
        ],
    },
    Explanation {
        name: "CL_IMAGE_FORMAT_MISMATCH",
        meaning: "The two images of a copy have different formats.",
        causes: &[Cause {
            calls: &[Named("clEnqueueCopyImage")],
            problem: "The channel order or the data type differs. A copy never converts, not even \
                      from CL_BGRA to CL_RGBA.",
            fix: "Convert in a kernel, with `read_imagef` and `write_imagef`. To keep the bytes \
                  as they are, copy through a buffer.",
        }],
    },
    Explanation {
        name: "CL_INVALID_MIP_LEVEL",
        meaning: "The mipmap level does not exist, or cannot be used.",
        causes: &[
            Cause {
                calls: &[Named("clCreateFromGLTexture")],
                problem: "`miplevel` is outside the texture's levels, or is above 0 and the \
                          driver shares only the base level.",
                fix: "Share level 0.",
            },
            Cause {
                calls: &[TRANSFER_IMAGE, Named("clEnqueueGenerateMipmapIMG")],
                problem: "The level is not one of the image's. For a mipmapped image, the element \
                          of `origin` after the coordinates holds the level.",
                fix: "Keep it below CL_IMAGE_NUM_MIP_LEVELS. A 3D image or 2D array then needs an \
                      `origin` of four elements.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_SAMPLER",
        meaning: "The sampler handle is not valid.",
        causes: &[
            Cause {
                calls: &[Named("clSetKernelArg")],
                problem: "A `sampler_t` parameter was given a set of flags, or a value meant for \
                          another index.",
                fix: "Pass the address of a `cl_sampler` from clCreateSampler, or declare the \
                      sampler as a constant in the kernel's source.",
            },
            Cause {
                calls: &[Named("clSetKernelArg clReleaseSampler clRetainSampler clGetSamplerInfo")],
                problem: "Creating the sampler failed unnoticed, as it does on a device without \
                          images, or it has been released.",
                fix: "Check `errcode_ret` where it is created, and release it once.",
            },
        ],
    },
];
