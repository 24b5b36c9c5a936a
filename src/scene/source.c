#include "scene/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"

static const char standard_input[] = "standard input";

static bool read_all(FILE *file, size_t most, Span *text, Problem *problem)
{
    char *bytes = NULL;
    size_t length = 0;
    for (size_t wanted = 4096; !feof(file) && !ferror(file) && length <= most;) {
        bytes = memory_fit(bytes, wanted, 1);
        length += fread(bytes + length, 1, wanted - length, file);
        wanted = wanted < most ? 2 * wanted : most + 1;
    }
    *text = (Span){bytes, length};
    if (ferror(file))
        return problem_at(problem, 0, "%s; name a file", strerror(errno));
    return length <= most || problem_at(problem, 0, "too large; the limit is %zu MiB", most >> 20);
}

bool source_read(Source *source, const char *name, const Builtin *lettering, Problem *problem)
{
    bool piped = name == standard_input;
    *source = (Source){.name = name, .builtin = lettering};
    FILE *file = piped ? stdin : fopen(name, "r");
    if (!file)
        return problem_at(problem, 0, "%s; name %s", strerror(errno),
                          lettering ? "a file of text" : "a scene file, or a built-in from --list");
    if (piped && isatty(STDIN_FILENO))
        fputs("ballbounce: reading what you type; Ctrl-D ends it\n", stderr);
    bool read = read_all(file, lettering ? lettering->file_bytes : MOST_SCENE_BYTES, &source->text,
                         problem);
    if (!piped)
        fclose(file);
    if (!read)
        source_free(source);
    return read;
}

Source source_of_builtin(const Builtin *builtin)
{
    return (Source){.name = builtin->name, .builtin = builtin};
}

bool source_open(Source *source, Problem *problem)
{
    const char *argument = source->name;
    const Builtin *lettering = source->builtin;
    const Builtin *builtin = lettering ? lettering : builtin_find(argument);
    if (builtin && !builtin->file_bytes) {
        *source = source_of_builtin(builtin);
        if (lettering)
            source->text = span_of(memory_checked(strdup(argument)));
        return true;
    }
    return source_read(source, strcmp(argument, "-") == 0 ? standard_input : argument, builtin,
                       problem);
}

void source_free(Source *source)
{
    free((char *)source->text.start);
    source->text = (Span){NULL, 0};
}

bool source_is_plain_file(const Source *source)
{
    struct stat status;
    if ((source->builtin && !source->builtin->file_bytes) || source->name == standard_input)
        return false;
    return stat(source->name, &status) != 0 || S_ISREG(status.st_mode);
}

bool source_hides_file(const Source *source)
{
    struct stat status;
    return source->builtin && !source->builtin->file_bytes && !source->text.start &&
           stat(source->name, &status) == 0 && S_ISREG(status.st_mode);
}

bool source_is_at(const Source *source, const char *path)
{
    return !source->builtin && source_is_plain_file(source) && files_are_one(source->name, path);
}
