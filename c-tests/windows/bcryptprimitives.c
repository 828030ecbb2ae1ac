/* Wine 8 lacks this DLL, from which Rust's standard library takes random numbers. */

#include <windows.h>

BOOLEAN WINAPI SystemFunction036(void *buffer, ULONG size);

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T size) {
    return SystemFunction036(buffer, (ULONG)size);
}
