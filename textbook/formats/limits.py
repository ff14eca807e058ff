"""How large an upload may be. Each limit is well above the largest real textbook tried."""

MB = 1024 * 1024

UPLOAD_BYTES = 1024 * MB  # one file or zip
UNPACKED_BYTES = 2048 * MB  # all that a zip holds, and all that is read from a folder
FILES = 50_000
TEXT_FILE_BYTES = 32 * MB  # one file of text, HTML or XML
TEXT_BYTES = 200 * MB  # all such files together, counted each time that one is read
PICTURE_BYTES = 25 * MB
MEDIA_BYTES = 700 * MB  # all the pictures that are kept
NESTING = 100  # of folders and of elements
INCLUDES = 16  # files that include files
PASSAGES = 200_000
FORMULA_CHARACTERS = 10_000
ENTITY_CHARACTERS = 200  # of an XML entity that is written out
TABLE_BYTES = 500 * MB  # once unpacked
LIST_BYTES = 20 * MB  # the same for a roster or a list of concepts, which a web process reads
