"""Makes its mistakes through ctypes. The argument is `mistakes` or `hang`."""

import signal
import sys
from ctypes import CDLL, byref, c_char_p, c_size_t, c_uint64, c_void_p

cl = CDLL("libOpenCL.so.1")


def make(name, *arguments):
    function = getattr(cl, name)
    function.restype = c_void_p
    return c_void_p(function(*arguments, None))


def launch(count, *after):
    sizes = byref(c_size_t(count)), byref(c_size_t(16))
    wait_list = (c_void_p * len(after))(*after) if after else None
    cl.clEnqueueNDRangeKernel(queue, kernel, 1, None, *sizes, len(after), wait_list, None)


def rounds():
    yield launch(80)  # OVERRUN


platform, device = c_void_p(), c_void_p()
cl.clGetPlatformIDs(1, byref(platform), None)
cl.clGetDeviceIDs(platform, c_uint64(0xFFFFFFFF), 1, byref(device), None)
context = make("clCreateContext", None, 1, byref(device), None, None)
queue = make("clCreateCommandQueue", context, device, c_uint64(0))
source = c_char_p(b"kernel void fill(global int *out) { out[get_global_id(0)] = 1; }")
program = make("clCreateProgramWithSource", context, 1, byref(source), None)
cl.clBuildProgram(program, 0, None, None, None, None)
kernel = make("clCreateKernel", program, b"fill")
leaked = make("clCreateBuffer", context, c_uint64(1), c_size_t(256), None)  # LEAK
cl.clSetKernelArg(kernel, 0, c_size_t(8), byref(leaked))
if sys.argv[1] == "hang":
    launch(64, make("clCreateUserEvent", context))
    signal.alarm(1)
    cl.clFinish(queue)  # HANG
launch(100)  # FAILURE
list(rounds())
cl.clFinish(queue)
