/* Calls every export directly. -DMODULAR adds those of JDK 11 and later.
 * The arguments are a good jar and one whose manifest's second line is bad. */

#include <errno.h>
#include <jli.h>
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
/* An empty value would remove the variable. */
#define setenv(name, value, replace) _putenv_s(name, *value ? value : "1")
#define FAIL_WITH_NO_FILE() SetLastError(ERROR_FILE_NOT_FOUND)
#define BEFORE_MESSAGE ""
#define AFTER_MESSAGE "File not found."
/* The UCRT's long double is a double. */
#define LONG_DOUBLE(value) (value)
#else
#define FAIL_WITH_NO_FILE() (errno = ENOENT)
#define BEFORE_MESSAGE "No such file or directory\n"
#define AFTER_MESSAGE "\n"
#define LONG_DOUBLE(value) ((long double)(value))
#endif

#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

static FILE *captured;
static int saved, descriptions;

static void capture(int descriptor) {
    fflush(NULL);
    captured = tmpfile();
    saved = dup(descriptor);
    dup2(fileno(captured), descriptor);
}

static int printed(int descriptor, const char *expected) {
    char text[512] = "";
    fflush(NULL);
    dup2(saved, descriptor);
    close(saved);
    lseek(fileno(captured), 0, SEEK_SET);
    ssize_t length = read(fileno(captured), text, sizeof text - 1);
    fclose(captured);
    return length >= 0 && strcmp(text, expected) == 0;
}

static void check_variadic(void (*report)(const char *, ...), const char *opening, const char *ending) {
    char expected[256];
    snprintf(expected, sizeof expected, "%s1 2 3 4 5 6 7 -8000000000 s|0.5 1 2 3 4 5 6 7 8 9.25 10.5%%%s", opening, ending);
    capture(2);
    FAIL_WITH_NO_FILE();
    /* More of each kind than there are registers for. */
    report("%d %d %d %d %d %d %d %lld %s|%g %g %g %g %g %g %g %g %g %g %Lg%%", 1, 2, 3, 4, 5, 6, 7,
           -8000000000LL, "s", 0.5, 1., 2., 3., 4., 5., 6., 7., 8., 9.25, LONG_DOUBLE(10.5));
    CHECK(printed(2, expected));
}

static void describe(JNIEnv *env) {
    descriptions += env != NULL;
}

static void collect(const char *name, const char *value, void *text) {
    strcat(strcat(strcat(strcat(text, name), "="), value), ";");
}

static int iterates(const char *jar, int result, const char *expected) {
    char text[256] = "";
    return JLI_ManifestIterate(jar, collect, text) == result && strcmp(text, expected) == 0;
}

#ifdef MODULAR
static int holds_only(JLI_List list, const char *expected) {
    int holds = list->size == 1 && strcmp(list->elements[0], expected) == 0;
    JLI_MemFree(list->elements[0]);
    JLI_MemFree(list->elements);
    JLI_MemFree(list);
    return holds;
}

static void check_modular(void) {
    char *text = JLI_StringDup("text");
    JLI_List list = JLI_List_new(1);
    JLI_List_add(list, text);
    JLI_List_add(list, NULL);
    JLI_List_add(list, text);
    CHECK(list->size == 3 && list->capacity == 4 && list->elements[2] == text && !list->elements[1]);
    free(text);
    free(list->elements);
    free(list);
    free(memset(JLI_MemAlloc(64), 0, 64));
    JLI_MemFree(malloc(1));

    CHECK(JLI_GetAppArgIndex() == -1);
    JLI_InitArgProcessing(0, 0);
    list = JLI_List_new(1);
    CHECK(!JLI_AddArgsFromEnvVar(list, "UNSET_OPTIONS"));
    setenv("SOME_OPTIONS", "'-Da b'", 1);
    capture(2);
    jboolean used = JLI_AddArgsFromEnvVar(list, "SOME_OPTIONS");
    CHECK(printed(2, "NOTE: Picked up SOME_OPTIONS: '-Da b'\n") && used && holds_only(list, "-Da b"));
    CHECK(!JLI_PreprocessArg("--source 11", 0) && !JLI_PreprocessArg("-cp", 1));
    CHECK(holds_only(JLI_PreprocessArg("@@x", 1), "@x") && JLI_GetAppArgIndex() == -1);
    CHECK(!JLI_PreprocessArg("Main", 1) && JLI_GetAppArgIndex() == 6 && !JLI_PreprocessArg("@@x", 1));
    JLI_InitArgProcessing(1, 0);
    CHECK(JLI_GetAppArgIndex() == 0 && !JLI_PreprocessArg("@@x", 1));
}
#endif

int main(int argc, char **argv) {
    CHECK(argc == 3);
    check_variadic(JLI_ReportMessage, "", "\n");
    check_variadic(JLI_ReportErrorMessage, "", "\n");
    check_variadic(JLI_ReportErrorMessageSys, BEFORE_MESSAGE, AFTER_MESSAGE);

    struct JNINativeInterface_ table = {.ExceptionDescribe = describe};
    JNIEnv env = &table;
    JLI_ReportExceptionDescription(&env);
    CHECK(descriptions == 1 && JLI_GetStdArgs() == NULL && JLI_GetStdArgc() == 0);

    CHECK(iterates(argv[1], 0, "Main-Class=Hello;main-class=a: b;"));
    CHECK(iterates(argv[2], -2, "A=b;") && iterates("absent.jar", -1, "") && iterates(argv[0], -2, ""));
#ifdef MODULAR
    check_modular();
#endif

    capture(1);
    JLI_SetTraceLauncher();
    setenv("_JAVA_LAUNCHER_DEBUG", "", 1);
    JLI_SetTraceLauncher();
    CHECK(printed(1, "----_JAVA_LAUNCHER_DEBUG----\n"));
    puts("exports work");
    return 0;
}
