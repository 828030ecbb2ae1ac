/* An awt.dll that says how the launcher preloads it. It prints no line end, whose form would depend
 * on how far the VM has got. */

#include <stdio.h>

__declspec(dllexport) int preloadD3D(void) {
    fputs("preloadD3D;", stderr);
    return 1;
}

__declspec(dllexport) void preloadStop(void) {
    fputs("preloadStop;", stderr);
}
