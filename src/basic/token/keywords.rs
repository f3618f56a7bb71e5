//! The keywords of N-BASIC 1.1 and their codes. A name ends in `_S` where the word ends in `$`.

/// Defines a constant for each keyword, and `WORDS`, the table of their spellings.
macro_rules! keywords {
    ($($code:literal $name:ident $word:literal,)*) => {
        $(pub const $name: u8 = $code;)*

        pub(in crate::basic::token) const WORDS: &[(u8, &str)] = &[$(($name, $word)),*];
    };
}

keywords! {
    0x81 END "END", 0x82 FOR "FOR", 0x83 NEXT "NEXT", 0x84 DATA "DATA", 0x85 INPUT "INPUT",
    0x86 DIM "DIM", 0x87 READ "READ", 0x88 LET "LET", 0x89 GOTO "GOTO", 0x8A RUN "RUN",
    0x8B IF "IF", 0x8C RESTORE "RESTORE", 0x8D GOSUB "GOSUB", 0x8E RETURN "RETURN",
    0x8F REM "REM",
    0x90 STOP "STOP", 0x91 PRINT "PRINT", 0x92 CLEAR "CLEAR", 0x93 LIST "LIST", 0x94 NEW "NEW",
    0x95 ON "ON", 0x96 WAIT "WAIT", 0x97 DEF "DEF", 0x98 POKE "POKE", 0x99 CONT "CONT",
    0x9A CSAVE "CSAVE", 0x9B CLOAD "CLOAD", 0x9C OUT "OUT", 0x9D LPRINT "LPRINT",
    0x9E LLIST "LLIST", 0x9F CONSOLE "CONSOLE",
    0xA0 WIDTH "WIDTH", 0xA1 ELSE "ELSE", 0xA2 TRON "TRON", 0xA3 TROFF "TROFF", 0xA4 SWAP "SWAP",
    0xA5 ERASE "ERASE", 0xA6 ERROR "ERROR", 0xA7 RESUME "RESUME", 0xA8 DELETE "DELETE",
    0xA9 AUTO "AUTO", 0xAA RENUM "RENUM", 0xAB DEFSTR "DEFSTR", 0xAC DEFINT "DEFINT",
    0xAD DEFSNG "DEFSNG", 0xAE DEFDBL "DEFDBL", 0xAF LINE "LINE",
    0xB0 PRESET "PRESET", 0xB1 PSET "PSET", 0xB2 BEEP "BEEP", 0xB3 FORMAT "FORMAT",
    0xB4 KEY "KEY", 0xB5 COLOR "COLOR", 0xB6 TERM "TERM", 0xB7 MON "MON", 0xB8 CMD "CMD",
    0xB9 MOTOR "MOTOR", 0xBA POLL "POLL", 0xBB RBYTE "RBYTE", 0xBC WBYTE "WBYTE",
    0xBD ISET "ISET", 0xBE IRESET "IRESET", 0xBF TALK "TALK",
    0xC0 MAT "MAT", 0xC1 LISTEN "LISTEN", 0xC2 DSKO_S "DSKO$", 0xC3 REMOVE "REMOVE",
    0xC4 MOUNT "MOUNT", 0xC5 OPEN "OPEN", 0xC6 FIELD "FIELD", 0xC7 GET "GET", 0xC8 PUT "PUT",
    0xC9 SET "SET", 0xCA CLOSE "CLOSE", 0xCB LOAD "LOAD", 0xCC MERGE "MERGE", 0xCD FILES "FILES",
    0xCE NAME "NAME", 0xCF KILL "KILL",
    0xD0 LSET "LSET", 0xD1 RSET "RSET", 0xD2 SAVE "SAVE", 0xD3 LFILES "LFILES", 0xD4 INIT "INIT",
    0xD5 LOCATE "LOCATE", 0xD7 TO "TO", 0xD8 THEN "THEN", 0xD9 TAB "TAB(", 0xDA STEP "STEP",
    0xDB USR "USR", 0xDC FN "FN", 0xDD SPC "SPC(", 0xDE NOT "NOT", 0xDF ERL "ERL",
    0xE0 ERR "ERR", 0xE1 STRING_S "STRING$", 0xE2 USING "USING", 0xE3 INSTR "INSTR",
    0xE4 APOSTROPHE "'", 0xE5 VARPTR "VARPTR", 0xE6 CSRLIN "CSRLIN", 0xE7 ATTR_S "ATTR$",
    0xE8 DSKI_S "DSKI$", 0xE9 INKEY_S "INKEY$", 0xEA TIME_S "TIME$", 0xEB DATE_S "DATE$",
    0xED SRQ "SRQ", 0xEE STATUS "STATUS", 0xEF POINT "POINT",
    0xF0 GREATER ">", 0xF1 EQUAL "=", 0xF2 LESS "<", 0xF3 PLUS "+", 0xF4 MINUS "-",
    0xF5 TIMES "*", 0xF6 DIVIDE "/", 0xF7 POWER "^", 0xF8 AND "AND", 0xF9 OR "OR", 0xFA XOR "XOR",
    0xFB EQV "EQV", 0xFC IMP "IMP", 0xFD MOD "MOD", 0xFE INTEGER_DIVIDE "\\",
}

/// Stands before each of the codes in [`function`].
pub const PREFIX: u8 = 0xFF;

/// The keywords stored as two bytes: [`PREFIX`], then one of these.
pub mod function {
    keywords! {
        0x81 LEFT_S "LEFT$", 0x82 RIGHT_S "RIGHT$", 0x83 MID_S "MID$", 0x84 SGN "SGN",
        0x85 INT "INT", 0x86 ABS "ABS", 0x87 SQR "SQR", 0x88 RND "RND", 0x89 SIN "SIN",
        0x8A LOG "LOG", 0x8B EXP "EXP", 0x8C COS "COS", 0x8D TAN "TAN", 0x8E ATN "ATN",
        0x8F FRE "FRE",
        0x90 INP "INP", 0x91 POS "POS", 0x92 LEN "LEN", 0x93 STR_S "STR$", 0x94 VAL "VAL",
        0x95 ASC "ASC", 0x96 CHR_S "CHR$", 0x97 PEEK "PEEK", 0x98 SPACE_S "SPACE$",
        0x99 OCT_S "OCT$", 0x9A HEX_S "HEX$", 0x9B LPOS "LPOS", 0x9C PORT "PORT", 0x9D DEC "DEC",
        0x9E BCD_S "BCD$", 0x9F CINT "CINT",
        0xA0 CSNG "CSNG", 0xA1 CDBL "CDBL", 0xA2 FIX "FIX", 0xA3 CVI "CVI", 0xA4 CVS "CVS",
        0xA5 CVD "CVD", 0xA6 DSKF "DSKF", 0xA7 EOF "EOF", 0xA8 LOC "LOC", 0xA9 LOF "LOF",
        0xAA FPOS "FPOS", 0xAB MKI_S "MKI$", 0xAC MKS_S "MKS$", 0xAD MKD_S "MKD$",
        0xEC IEEE "IEEE",
    }
}
