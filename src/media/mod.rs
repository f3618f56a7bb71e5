//! Bytes in, bytes out: listings, tapes and saved states. Nothing here opens a file.
