#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The results are in the order of `DOUBLE_OPERATIONS`.
kernel void doubles(global const double *operands, global double *out) {
    size_t i = get_global_id(0);
    double a = operands[2 * i], b = operands[2 * i + 1];
    out += 5 * i;
    out[0] = a + b;
    out[1] = a * b;
    out[2] = a / b;
    out[3] = fma(a, b, b);
    out[4] = sqrt(a);
}
