/* A Java launcher of one's own, which does what a JDK's main.c does.
 * -DMODULAR: for JDK 11 and later. -DTOOL='"Class"': a tool that always runs that class. */

#include <jli.h>
#ifdef _WIN32
#include <windows.h>
#endif

/* JDK 8 on Windows seeks the JRE of this version in the registry. */
#ifndef DOT_VERSION
#define DOT_VERSION "1"
#endif

#ifdef TOOL
static const char *built_in_args[] = {"-J-Dtool=yes", TOOL};
static const char *class_path[] = {"/classes"};
enum { IS_TOOL = 1, BUILT_IN_COUNT = 2, CLASS_PATH_COUNT = 1 };
#else
static const char **built_in_args, **class_path;
enum { IS_TOOL, BUILT_IN_COUNT = 0, CLASS_PATH_COUNT = 0 };
#endif

int main(int argc, char **argv) {
#ifdef _WIN32
#ifdef MODULAR
    JLI_InitArgProcessing(IS_TOOL, IS_TOOL);
#endif
    JLI_CmdToArgs(GetCommandLineA());
    JLI_StdArg *words = JLI_GetStdArgs();
    argc = JLI_GetStdArgc();
    argv = JLI_MemAlloc(((size_t)argc + 1) * sizeof *argv);
    for (int i = 0; i < argc; i++) {
        argv[i] = words[i].arg;
    }
    argv[argc] = NULL;
#elif defined MODULAR
    JLI_List args = JLI_List_new((size_t)argc + 1);
    JLI_InitArgProcessing(IS_TOOL, IS_TOOL);
    JLI_List_add(args, JLI_StringDup(argv[0]));
    JLI_AddArgsFromEnvVar(args, "JDK_JAVA_OPTIONS");
    for (int i = 1; i < argc; i++) {
        JLI_List expanded = JLI_PreprocessArg(argv[i], 1);
        if (!expanded) {
            JLI_List_add(args, JLI_StringDup(argv[i]));
            continue;
        }
        for (size_t j = 0; j < expanded->size; j++) {
            JLI_List_add(args, expanded->elements[j]);
        }
        JLI_MemFree(expanded->elements);
        JLI_MemFree(expanded);
    }
    argc = (int)args->size;
    JLI_List_add(args, NULL);
    argv = args->elements;
    JLI_MemFree(args);
#endif
    return JLI_Launch(argc, argv, BUILT_IN_COUNT, built_in_args, CLASS_PATH_COUNT, class_path,
                      "1.0", DOT_VERSION, "launcher", "example", IS_TOOL, 1, 0, 0);
}
