/* Starts the program in the variable PROGRAM with the command line in LINE, exactly as it stands, and
 * prints the status. Wine would build the line itself, and cut the status to 8 bits. */

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(void) {
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    DWORD status;
    if (!CreateProcessW(_wgetenv(L"PROGRAM"), _wcsdup(_wgetenv(L"LINE")), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        printf("raw: error %lu\n", GetLastError());
        return 127;
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    printf("status %lu\n", status);
    return 0;
}
