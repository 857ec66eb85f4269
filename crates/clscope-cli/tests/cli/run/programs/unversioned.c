// A loader without symbol versions, as some vendors ship, and a program that is linked against it.

#include <stdio.h>

int clGetPlatformIDs(unsigned capacity, void *platforms, unsigned *count);

#ifdef LIBRARY
int clGetPlatformIDs(unsigned capacity, void *platforms, unsigned *count) {
    (void)capacity, (void)platforms;
    *count = 7;
    return 0;
}
#else
int main(void) {
    unsigned count = 0;
    clGetPlatformIDs(0, NULL, &count);
    printf("%u platforms\n", count);
    return 0;
}
#endif
