//! Errors from sharing memory with OpenGL, EGL, Direct3D and VA-API.

use super::groups::{CREATE_CONTEXT, EVENT_STATUS};
use crate::explain::calls::Calls::Named;
use crate::explain::{Cause, Explanation};

const ACQUIRED_TWICE: &str =
    "An earlier acquire, perhaps for the last frame, was not followed by a release.";
const ACQUIRE_ONCE: &str =
    "Pair each acquire with one release, on error paths too, and list each object once.";
const NEVER_ACQUIRED: &str = "The acquire is missing or failed, or the object is released twice.";
const RELEASE_ONCE: &str = "Check the status of the acquire, and release the same objects once.";

const OTHER_ADAPTER: &str = "The handle is not valid, or is on another GPU than the OpenCL device.";
const UNSHAREABLE_RESOURCE: &str = "The resource is immutable, multisampled, of the wrong kind, \
                                    shared already, or from another Direct3D device than the \
                                    context's.";
const MAKE_SHAREABLE: &str = "Create it on the context's Direct3D device with default usage, and \
                              keep one `cl_mem` for each subresource.";
const UNSHAREABLE_SURFACE: &str = "The surface is not in D3DPOOL_DEFAULT, does not match the \
                                   context's adapter, or has a bad shared handle.";
const USE_DEFAULT_POOL: &str =
    "Create it in D3DPOOL_DEFAULT on the context's device, and keep one `cl_mem` for each plane.";

/// Asking an ordinary memory object which resource it came from.
const NOT_SHARED: Cause = Cause {
    calls: &[Named("clGetMemObjectInfo clGetImageInfo")],
    problem: "The query is about a shared resource, and the object was not created from one.",
    fix: "Ask it only of objects that this extension created.",
};

pub(super) const EXPLANATIONS: &[Explanation] = &[
    Explanation {
        name: "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR",
        meaning: "The OpenGL context in the properties is not valid, or this driver cannot share \
                  with it.",
        causes: &[
            Cause {
                calls: &[CREATE_CONTEXT, Named("clGetGLContextInfoKHR")],
                problem: "OpenGL runs on another GPU or driver than the OpenCL device, as on a \
                          laptop with two GPUs or over a remote desktop.",
                fix: "Ask each platform's clGetGLContextInfoKHR for \
                      CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, and use that device.",
            },
            Cause {
                calls: &[CREATE_CONTEXT, Named("clGetGLContextInfoKHR")],
                problem: "No GL context was current on this thread, so the handles in the \
                          properties are NULL.",
                fix: "Create the window and make its GL context current first.",
            },
            Cause {
                calls: &[CREATE_CONTEXT, Named("clGetGLContextInfoKHR")],
                problem: "The properties name GLX, and the toolkit made the context with EGL, as \
                          it does on Wayland.",
                fix: "Pass CL_EGL_DISPLAY_KHR with EGL's handles.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_GL_OBJECT",
        meaning: "The OpenGL object does not exist, has no storage, or is of the wrong kind.",
        causes: &[
            Cause {
                calls: &[Named("clCreateFromGLTexture")],
                problem: "The texture is incomplete: the default filter for minifying needs \
                          mipmaps, and it has none.",
                fix: "Set GL_TEXTURE_MIN_FILTER to GL_NEAREST or GL_LINEAR before sharing it.",
            },
            Cause {
                calls: &[Named(
                    "clCreateFromGLTexture clCreateFromGLBuffer clCreateFromGLRenderbuffer",
                )],
                problem: "The object has a name, but no storage yet.",
                fix: "Call `glTexImage2D`, `glBufferData` or `glRenderbufferStorage` with a size \
                      above 0, then `glFinish`.",
            },
            Cause {
                calls: &[Named(
                    "clCreateFromGLTexture clCreateFromGLBuffer clCreateFromGLRenderbuffer \
                     clCreateEventFromGLsyncKHR",
                )],
                problem: "The object was deleted, is of another kind or target, or belongs to \
                          another GL context than the shared one.",
                fix: "Create it in the GL context that clCreateContext was given, or in one that \
                      shares with that.",
            },
            Cause {
                calls: &[Named(
                    "clEnqueueAcquireGLObjects clEnqueueReleaseGLObjects clGetGLObjectInfo \
                     clGetGLTextureInfo",
                )],
                problem: "The memory object was not created from a GL object, or not from a \
                          texture where one is needed.",
                fix: "Pass only objects from clCreateFromGLBuffer, clCreateFromGLTexture or \
                      clCreateFromGLRenderbuffer.",
            },
        ],
    },
    Explanation {
        name: "CL_INVALID_EGL_OBJECT_KHR",
        meaning: "The EGL image or sync object is not valid, or a memory object was not made from \
                  one.",
        causes: &[
            Cause {
                calls: &[Named("clCreateFromEGLImageKHR clCreateEventFromEGLSyncKHR")],
                problem: "Creating the EGL object failed, it belongs to another display, or the \
                          sync object is not a fence.",
                fix: "Check `eglGetError` after creating it, and pass the display that it was \
                      created on.",
            },
            Cause {
                calls: &[Named("clEnqueueAcquireEGLObjectsKHR clEnqueueReleaseEGLObjectsKHR")],
                problem: "An object in the list was not created from an EGL image.",
                fix: "List only objects from clCreateFromEGLImageKHR.",
            },
        ],
    },
    Explanation {
        name: "CL_EGL_RESOURCE_NOT_ACQUIRED_KHR",
        meaning: "An event's status: its command used an EGL image that OpenCL had not acquired.",
        causes: &[Cause {
            calls: &[EVENT_STATUS],
            problem: "The command ran before the acquire, or after the release.",
            fix: "Enqueue it between clEnqueueAcquireEGLObjectsKHR and \
                  clEnqueueReleaseEGLObjectsKHR.",
        }],
    },
    Explanation {
        name: "CL_INVALID_D3D10_DEVICE_KHR",
        meaning: "The context cannot share with this Direct3D 10 device.",
        causes: &[Cause {
            calls: &[CREATE_CONTEXT],
            problem: OTHER_ADAPTER,
            fix: "Use a device that clGetDeviceIDsFromD3D10KHR returns for it.",
        }],
    },
    Explanation {
        name: "CL_INVALID_D3D10_RESOURCE_KHR",
        meaning: "The Direct3D 10 resource is not valid, or cannot be shared.",
        causes: &[
            Cause {
                calls: &[Named(
                    "clCreateFromD3D10Texture2DKHR clCreateFromD3D10Texture3DKHR \
                     clCreateFromD3D10BufferKHR",
                )],
                problem: UNSHAREABLE_RESOURCE,
                fix: MAKE_SHAREABLE,
            },
            NOT_SHARED,
        ],
    },
    Explanation {
        name: "CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR",
        meaning: "The Direct3D 10 resource is acquired by OpenCL already.",
        causes: &[Cause {
            calls: &[Named("clEnqueueAcquireD3D10ObjectsKHR")],
            problem: ACQUIRED_TWICE,
            fix: ACQUIRE_ONCE,
        }],
    },
    Explanation {
        name: "CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR",
        meaning: "The Direct3D 10 resource is not acquired by OpenCL.",
        causes: &[Cause {
            calls: &[Named("clEnqueueReleaseD3D10ObjectsKHR")],
            problem: NEVER_ACQUIRED,
            fix: RELEASE_ONCE,
        }],
    },
    Explanation {
        name: "CL_INVALID_D3D11_DEVICE_KHR",
        meaning: "The context cannot share with this Direct3D 11 device.",
        causes: &[Cause {
            calls: &[CREATE_CONTEXT],
            problem: OTHER_ADAPTER,
            fix: "Use a device that clGetDeviceIDsFromD3D11KHR returns for it.",
        }],
    },
    Explanation {
        name: "CL_INVALID_D3D11_RESOURCE_KHR",
        meaning: "The Direct3D 11 resource is not valid, or cannot be shared.",
        causes: &[
            Cause {
                calls: &[Named(
                    "clCreateFromD3D11Texture2DKHR clCreateFromD3D11Texture3DKHR \
                     clCreateFromD3D11BufferKHR",
                )],
                problem: UNSHAREABLE_RESOURCE,
                fix: MAKE_SHAREABLE,
            },
            NOT_SHARED,
        ],
    },
    Explanation {
        name: "CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR",
        meaning: "The Direct3D 11 resource is acquired by OpenCL already.",
        causes: &[Cause {
            calls: &[Named("clEnqueueAcquireD3D11ObjectsKHR")],
            problem: ACQUIRED_TWICE,
            fix: ACQUIRE_ONCE,
        }],
    },
    Explanation {
        name: "CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR",
        meaning: "The Direct3D 11 resource is not acquired by OpenCL.",
        causes: &[Cause {
            calls: &[Named("clEnqueueReleaseD3D11ObjectsKHR")],
            problem: NEVER_ACQUIRED,
            fix: RELEASE_ONCE,
        }],
    },
    Explanation {
        name: "CL_INVALID_DX9_MEDIA_ADAPTER_KHR",
        meaning: "The context cannot share with this DirectX 9 media adapter.",
        causes: &[Cause {
            calls: &[CREATE_CONTEXT],
            problem: OTHER_ADAPTER,
            fix: "Use a device that clGetDeviceIDsFromDX9MediaAdapterKHR returns for it.",
        }],
    },
    Explanation {
        name: "CL_INVALID_DX9_MEDIA_SURFACE_KHR",
        meaning: "The DirectX 9 media surface is not valid, or cannot be shared.",
        causes: &[
            Cause {
                calls: &[Named("clCreateFromDX9MediaSurfaceKHR")],
                problem: UNSHAREABLE_SURFACE,
                fix: USE_DEFAULT_POOL,
            },
            NOT_SHARED,
        ],
    },
    Explanation {
        name: "CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR",
        meaning: "The DirectX 9 media surface is acquired by OpenCL already.",
        causes: &[Cause {
            calls: &[Named("clEnqueueAcquireDX9MediaSurfacesKHR")],
            problem: ACQUIRED_TWICE,
            fix: ACQUIRE_ONCE,
        }],
    },
    Explanation {
        name: "CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR",
        meaning: "The DirectX 9 media surface is not acquired by OpenCL.",
        causes: &[Cause {
            calls: &[Named("clEnqueueReleaseDX9MediaSurfacesKHR")],
            problem: NEVER_ACQUIRED,
            fix: RELEASE_ONCE,
        }],
    },
    Explanation {
        name: "CL_INVALID_DX9_DEVICE_INTEL",
        meaning: "The context cannot share with this Direct3D 9 or DXVA device.",
        causes: &[Cause {
            calls: &[CREATE_CONTEXT],
            problem: OTHER_ADAPTER,
            fix: "Use a device that clGetDeviceIDsFromDX9INTEL returns for it.",
        }],
    },
    Explanation {
        name: "CL_INVALID_DX9_RESOURCE_INTEL",
        meaning: "The DirectX 9 resource is not valid, or cannot be shared.",
        causes: &[
            Cause {
                calls: &[Named("clCreateFromDX9MediaSurfaceINTEL")],
                problem: UNSHAREABLE_SURFACE,
                fix: USE_DEFAULT_POOL,
            },
            NOT_SHARED,
        ],
    },
    Explanation {
        name: "CL_DX9_RESOURCE_ALREADY_ACQUIRED_INTEL",
        meaning: "The DirectX 9 resource is acquired by OpenCL already.",
        causes: &[Cause {
            calls: &[Named("clEnqueueAcquireDX9ObjectsINTEL")],
            problem: ACQUIRED_TWICE,
            fix: ACQUIRE_ONCE,
        }],
    },
    Explanation {
        name: "CL_DX9_RESOURCE_NOT_ACQUIRED_INTEL",
        meaning: "The DirectX 9 resource is not acquired by OpenCL.",
        causes: &[Cause {
            calls: &[Named("clEnqueueReleaseDX9ObjectsINTEL")],
            problem: NEVER_ACQUIRED,
            fix: RELEASE_ONCE,
        }],
    },
    Explanation {
        name: "CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL",
        meaning: "The context cannot share with this VA-API display.",
        causes: &[Cause {
            calls: &[CREATE_CONTEXT],
            problem: OTHER_ADAPTER,
            fix: "Use a device that clGetDeviceIDsFromVA_APIMediaAdapterINTEL returns for it.",
        }],
    },
    Explanation {
        name: "CL_INVALID_VA_API_MEDIA_SURFACE_INTEL",
        meaning: "The VA-API surface is not valid, or cannot be shared.",
        causes: &[
            Cause {
                calls: &[Named("clCreateFromVA_APIMediaSurfaceINTEL")],
                problem: "The surface is from another display than the context's, or this plane \
                          of it is shared already.",
                fix: "Use one display for decoding and for the context, and keep one `cl_mem` for \
                      each plane.",
            },
            NOT_SHARED,
        ],
    },
    Explanation {
        name: "CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL",
        meaning: "The VA-API surface is acquired by OpenCL already.",
        causes: &[Cause {
            calls: &[Named("clEnqueueAcquireVA_APIMediaSurfacesINTEL")],
            problem: ACQUIRED_TWICE,
            fix: ACQUIRE_ONCE,
        }],
    },
    Explanation {
        name: "CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL",
        meaning: "The VA-API surface is not acquired by OpenCL.",
        causes: &[Cause {
            calls: &[Named("clEnqueueReleaseVA_APIMediaSurfacesINTEL")],
            problem: NEVER_ACQUIRED,
            fix: RELEASE_ONCE,
        }],
    },
];
