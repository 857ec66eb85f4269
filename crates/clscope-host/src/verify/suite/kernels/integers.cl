// The results are in the order of `INTEGER_OPERATIONS`.
kernel void integers(global const uint *operands, global uint *out) {
    size_t i = get_global_id(0);
    uint a = operands[2 * i], b = operands[2 * i + 1];
    out += 12 * i;
    out[0] = a + b;
    out[1] = a * b;
    out[2] = a / b;
    out[3] = a % b;
    out[4] = as_uint(as_int(a) / as_int(b));
    out[5] = as_uint(as_int(a) >> b);
    out[6] = mul_hi(a, b);
    out[7] = rotate(a, b);
    out[8] = clz(a);
    out[9] = add_sat(a, b);
    out[10] = hadd(a, b);
    out[11] = convert_uchar_sat(as_int(a));
}
