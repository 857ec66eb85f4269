/* Like Intel's GPU runtime without a device: it says why only under its debugging keys. */
#include <stdio.h>
#include <stdlib.h>

int clIcdGetPlatformIDsKHR(unsigned room, void *platforms, unsigned *count)
{
    (void)room;
    (void)platforms;
    if (count)
        *count = 0;
    if (getenv("NEOReadDebugKeys") && getenv("PrintDebugMessages")) {
        fputs("WARNING: Failed to request OCL Turbo Boost\n", stderr);
#ifdef COMPILER_IS_WRONG
        fputs("Installed Compiler Library libigc.so.1 is incompatible\n", stderr);
#endif
    }
    return -1001;
}

void *clGetExtensionFunctionAddress(const char *name)
{
    (void)name;
    return NULL;
}
