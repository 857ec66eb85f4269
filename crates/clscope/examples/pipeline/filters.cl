constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// Each kernel has a work-item for each pixel of its output, and perhaps some more.
int2 pixel(void) {
    return (int2)(get_global_id(0), get_global_id(1));
}

kernel void blur(read_only image2d_t input, write_only image2d_t output, int radius) {
    if (any(pixel() >= get_image_dim(output)))
        return;
    float4 sum = 0;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            sum += read_imagef(input, nearest, pixel() + (int2)(x, y));
    write_imagef(output, pixel(), sum / ((2 * radius + 1) * (2 * radius + 1)));
}

kernel void resize(read_only image2d_t input, write_only image2d_t output) {
    int2 size = get_image_dim(output);
    if (any(pixel() >= size))
        return;
    float2 centre = (convert_float2(pixel()) + 0.5f) / convert_float2(size);
    write_imagef(output, pixel(), read_imagef(input, linear, centre));
}

// Sobel's operator on the luma.
kernel void edges(read_only image2d_t input, global uchar *strengths) {
    int2 at = pixel(), size = get_image_dim(input);
    if (any(at >= size))
        return;
    float2 slope = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            float3 colour = read_imagef(input, nearest, at + (int2)(x, y)).xyz;
            float luma = dot(colour, (float3)(0.299f, 0.587f, 0.114f));
            slope += luma * (float2)(x * (2 - y * y), y * (2 - x * x));
        }
    strengths[at.y * size.x + at.x] = convert_uchar_sat(length(slope) / 4 * 255);
}
