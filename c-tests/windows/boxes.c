/* Does what javaw.exe does, with the jli.dll beside it, but prints each message box and goes on.
 * The variable FEATURE names the release. */

#include <jli.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int WINAPI print_box(HWND owner, const char *text, const char *title, UINT style) {
    fprintf(stderr, "[box '%s', style %x, owner %d]\n%s\n[end of box]\n", title, style, owner != NULL, text);
    fflush(stderr);
    return IDOK;
}

/* Rewrites the library's table of imported functions. */
static void redirect_boxes(char *library) {
    IMAGE_NT_HEADERS *headers = (void *)(library + ((IMAGE_DOS_HEADER *)library)->e_lfanew);
    DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    void *real = (void *)GetProcAddress(LoadLibraryA("user32.dll"), "MessageBoxA");
    for (IMAGE_IMPORT_DESCRIPTOR *from = (void *)(library + imports); from->Name; from++) {
        for (void **function = (void *)(library + from->FirstThunk); *function; function++) {
            DWORD protection;
            if (*function == real && VirtualProtect(function, sizeof *function, PAGE_READWRITE, &protection)) {
                *function = (void *)print_box;
            }
        }
    }
}

int main(void) {
    redirect_boxes((char *)GetModuleHandleA("jli.dll"));
    JLI_InitArgProcessing(0, 0);
    JLI_CmdToArgs(GetCommandLineA());
    int argc = JLI_GetStdArgc();
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++) {
        argv[i] = ((JLI_StdArg *)JLI_GetStdArgs())[i].arg;
    }
    return JLI_Launch(argc, argv, 0, NULL, 0, NULL, getenv("FEATURE"), "0.0", "javaw", "example", 0, 1, 1, 0);
}
