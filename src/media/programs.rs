//! The programs that are built into the binary, from `programs/`.

/// A program that runs by its name alone.
#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    /// What it is, in a few words.
    pub summary: &'static str,
    pub keys: &'static str,
    pub listing: &'static str,
}

pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "breakout",
        summary: "eight stages of blocks; left alone, it plays itself",
        keys: "left and right move, space serves",
        listing: include_str!("../../programs/breakout.bas"),
    },
    BuiltIn {
        name: "block3",
        summary: "a tutorial's hit-map: a ball clears 32 blocks by itself",
        keys: "none",
        listing: include_str!("../../programs/block3.bas"),
    },
    BuiltIn {
        name: "jump",
        summary: "a scrolling tile world: gather coins and reach the last flag",
        keys: "left and right run, up jumps, space dashes",
        listing: include_str!("../../programs/jump.bas"),
    },
    BuiltIn {
        name: "dash",
        summary: "a time trial about momentum, with skids and ice",
        keys: "left and right run, up jumps, space dashes",
        listing: include_str!("../../programs/dash.bas"),
    },
    BuiltIn {
        name: "runner",
        summary: "a ball that never stops, over holes and lifts",
        keys: "space jumps, and again in the air",
        listing: include_str!("../../programs/runner.bas"),
    },
    BuiltIn {
        name: "pcg",
        summary: "a night train: machine code, PCG glyphs and three voices",
        keys: "any key ends it",
        listing: include_str!("../../programs/pcg.bas"),
    },
];

/// The program called `name`, in either case.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|program| program.name.eq_ignore_ascii_case(name))
}
