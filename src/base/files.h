/* Writing files so that nothing is lost. On failure errno says why. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include <stdbool.h>

#include "base/span.h"

enum { FILE_NAME_SIZE = 1024 };

bool files_exists(const char *path);
bool files_are_one(const char *path, const char *other);

/* The file is either as it was or whole. A link is followed, and permissions are kept. */
bool files_replace(const char *path, Span content);

/* Makes an empty file of a new name in the user's state folder, making that if need be. */
bool files_claim_state_file(char path[FILE_NAME_SIZE]);

#endif
