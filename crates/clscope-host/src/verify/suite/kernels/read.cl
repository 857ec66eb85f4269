// Reads at each of the coordinates. The values of `way` are those of `ReadCall`.
kernel void $name(read_only $image image, global const float4 *coordinates, global $carrier *out,
                  int way, sampler_t sampler) {
    size_t i = get_global_id(0);
    float4 at = coordinates[i];
    int4 pixel = convert_int4(at);
#if $is_depth
    float color;
#else
    $vector color;
#endif
#if $takes_sampler
    if (way == 1)
        color = read_image$suffix(image, sampler, pixel.$axes);
    else if (way == 2)
        color = read_image$suffix(image, sampler, at.$axes);
    else if (way == 3)
        color = read_image$suffix(image, edge, pixel.$axes);
    else if (way == 4)
        color = read_image$suffix(image, tiles, at.$axes);
    else
#else
    (void)way;
    (void)sampler;
#endif
#if __OPENCL_C_VERSION__ >= 120 || !$takes_sampler
        color = read_image$suffix(image, pixel.$axes);
#else
        color = read_image$suffix(image, edge, pixel.$axes);
#endif
#if $is_depth
    out[i] = (float4)(color, 0.0f, 0.0f, 1.0f);
#else
    out[i] = convert_$carrier(color);
#endif
}
