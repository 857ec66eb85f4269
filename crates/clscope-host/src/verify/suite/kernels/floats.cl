// The results are in the order of `FLOAT_OPERATIONS`.
kernel void floats(global const float *operands, global float *out) {
    size_t i = get_global_id(0);
    float a = operands[2 * i], b = operands[2 * i + 1];
    out += 11 * i;
    out[0] = a + b;
    out[1] = a * b;
    out[2] = a / b;
    out[3] = fma(a, b, b);
    out[4] = sqrt(a);
    out[5] = sin(b);
    out[6] = cos(b);
    out[7] = exp(b);
    out[8] = log(a);
    out[9] = pow(a, b);
    out[10] = convert_int_rte(b);
}
