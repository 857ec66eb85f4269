/* Prints the status of asking for platforms. With an argument, it first names that vendors folder. */
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    cl_uint count = 0;
    if (argc > 1)
        setenv("OCL_ICD_VENDORS", argv[1], 1);
    printf("status %d\n", clGetPlatformIDs(0, NULL, &count));
    return 0;
}
