/* What a terminal can show, going by its own answers. Unlike COLORTERM, those cross an SSH link. */
#ifndef TERM_IDENTITY_H
#define TERM_IDENTITY_H

/* XTVERSION, which asks for the name, and the secondary device attributes. Both are control
 * sequences, which a terminal that does not know them passes over. */
#define ASK_IDENTITY "\033[>q\033[>c"

/* Bits. A terminal has mosaics if it draws them itself, whatever the font. The last is for
 * MOSAIC_IN_QUARTERS. */
enum { FINERY_DIRECT_COLOR = 1, FINERY_MOSAIC = 2, FINERY_QUARTERS = 4 };

/* Of a name with its version, such as kitty(0.26.5). */
int identity_of_name(const char *name);

/* Of the three numbers of the device attributes. */
int identity_of_attributes(const int numbers[3]);

#endif
