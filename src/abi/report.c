/* The bodies of the variadic exports; report.rs jumps here. */

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

/* Shows an error as a message box. Without it, errors go to stderr. */
static void (*_Atomic show_error)(const char *text);

HIDDEN void jli_divert_errors(void (*show)(const char *)) {
    show_error = show;
}

static void print(const char *format, va_list arguments, const char *ending) {
    vfprintf(stderr, format, arguments);
    fputs(ending, stderr);
}

static void show(const char *format, va_list arguments, const char *ending) {
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    char *text = length < 0 ? NULL : malloc((size_t)length + strlen(ending) + 1);
    if (text) {
        vsnprintf(text, (size_t)length + 1, format, arguments);
        show_error(strcat(text, ending));
        free(text);
    }
}

HIDDEN void jli_report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(format, arguments, "\n");
    va_end(arguments);
}

HIDDEN void jli_report_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (show_error) {
        show(format, arguments, "");
    } else {
        print(format, arguments, "\n");
    }
    va_end(arguments);
}

#ifdef _WIN32
/* The system's text for the last error without its line end, or nothing. */
static void describe_last_error(char *text, DWORD size) {
    DWORD error = GetLastError(), flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
    DWORD length = error ? FormatMessageA(flags, NULL, error, 0, text, size, NULL) : 0;
    while (length > 0 && strchr("\r\n", text[length - 1])) {
        length--;
    }
    text[length] = 0;
}
#endif

HIDDEN void jli_report_with_reason(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
#ifdef _WIN32
    char reason[1024];
    describe_last_error(reason, sizeof reason);
    (show_error ? show : print)(format, arguments, reason);
#else
    fprintf(stderr, "%s\n", strerror(errno));
    print(format, arguments, "\n");
#endif
    va_end(arguments);
}
