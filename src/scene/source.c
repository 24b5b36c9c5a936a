#include "scene/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"

static const char standard_input[] = "standard input";

static bool read_all(FILE *file, Span *text, Problem *problem)
{
    char *bytes = NULL;
    size_t length = 0;
    for (size_t wanted = 4096; !feof(file) && !ferror(file) && length <= MOST_SCENE_BYTES;) {
        bytes = memory_fit(bytes, wanted, 1);
        length += fread(bytes + length, 1, wanted - length, file);
        wanted = wanted < MOST_SCENE_BYTES ? 2 * wanted : MOST_SCENE_BYTES + 1;
    }
    *text = (Span){bytes, length};
    if (ferror(file))
        return problem_at(problem, 0, "%s; name a scene file", strerror(errno));
    return length <= MOST_SCENE_BYTES || problem_at(problem, 0, "too large; the limit is 64 MiB");
}

Source source_of_builtin(const Builtin *builtin)
{
    return (Source){.name = builtin->name, .builtin = builtin};
}

bool source_open(Source *source, const char *name, Problem *problem)
{
    const Builtin *builtin = name ? builtin_find(name) : &BUILTINS[0];
    if (!name || builtin) {
        *source = source_of_builtin(builtin);
        return true;
    }
    return source_read(source, strcmp(name, "-") == 0 ? standard_input : name, problem);
}

bool source_read(Source *source, const char *name, Problem *problem)
{
    bool piped = name == standard_input;
    *source = (Source){.name = name};
    FILE *file = piped ? stdin : fopen(name, "r");
    if (!file)
        return problem_at(problem, 0, "%s; name a scene file, or a built-in from --list",
                          strerror(errno));
    bool read = read_all(file, &source->text, problem);
    if (!piped)
        fclose(file);
    if (!read)
        source_free(source);
    source->version = source_version(source->text);
    return read;
}

void source_free(Source *source)
{
    free((char *)source->text.start);
    source->text = (Span){NULL, 0};
}

/* The FNV-1a hash. A file's time stamp would miss an edit that follows a save too closely. */
uint64_t source_version(Span text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.start[i]) * UINT64_C(0x100000001b3);
    return hash;
}

bool source_is_plain_file(const Source *source)
{
    struct stat status;
    if (source->builtin || source->name == standard_input)
        return false;
    return stat(source->name, &status) != 0 || S_ISREG(status.st_mode);
}

bool source_is_at(const Source *source, const char *path)
{
    struct stat own, other;
    return source_is_plain_file(source) && stat(source->name, &own) == 0 &&
           stat(path, &other) == 0 && own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}
