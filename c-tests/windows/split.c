/* Gives each line of standard input to the JLI_CmdToArgs of the DLL that is named, and prints the words. */

#include <fcntl.h>
#include <io.h>
#include <jli.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#define FUNCTION(name) ((__typeof__(name) *)(void *)GetProcAddress(library, #name))

int main(int argc, char **argv) {
    HMODULE library = argc == 2 ? LoadLibraryExA(argv[1], NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
    static char line[4096];
    if (!library) {
        return 2;
    }
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
    printf("code page %u\n", GetACP());
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = 0;
        printf("%s =>", line);
        FUNCTION(JLI_InitArgProcessing)(0, 0);
        FUNCTION(JLI_CmdToArgs)(line);
        memset(line, 'x', strlen(line));
        JLI_StdArg *words = FUNCTION(JLI_GetStdArgs)();
        for (int i = 0; i < FUNCTION(JLI_GetStdArgc)(); i++) {
            printf(" [%s]%d", words[i].arg, words[i].has_wildcard);
        }
        putchar('\n');
    }
    return 0;
}
