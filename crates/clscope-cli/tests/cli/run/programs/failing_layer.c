// A loader layer that makes FUNCTION fail with CODE, as only a GPU's driver would.

#include "layer.h"

static cl_int fail(void) {
    return CODE;
}

static void amend(void) {
    table.FUNCTION = (void *)fail;
}
