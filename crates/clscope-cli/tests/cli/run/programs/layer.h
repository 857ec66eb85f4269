// The entry points of a loader layer. The file that includes this defines `amend`.

#include <CL/cl_layer.h>
#include <string.h>

// The layer's own functions, and those below it.
static cl_icd_dispatch table, below;

// Puts the layer's functions into `table`.
static void amend(void);

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value != NULL && size < sizeof version)) {
        return CL_INVALID_VALUE;
    }
    if (value != NULL) {
        memcpy(value, &version, sizeof version);
    }
    if (size_ret != NULL) {
        *size_ret = sizeof version;
    }
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *next, cl_uint *count_ret,
                   const cl_icd_dispatch **table_ret) {
    const cl_uint own_count = sizeof table / sizeof table.clFinish;
    *count_ret = count < own_count ? count : own_count;
    memcpy(&below, next, *count_ret * sizeof table.clFinish);
    table = below;
    amend();
    *table_ret = &table;
    return CL_SUCCESS;
}
