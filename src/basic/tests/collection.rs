//! Garbage collection never changes a string, and frees all that is not in use.

use crate::basic::testing;
use crate::testing::seeded;
use proptest::prelude::*;
use std::fmt::Write;

const NAMES: [&str; 5] = ["A$", "B$", "C$(0)", "C$(3)", "D$(1,2)"];
const LONGEST: usize = 12;
/// Room for the five strings and for one statement's intermediate results, but little more.
const SPACE: usize = 10 * LONGEST;

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn strings_match_a_model_through_many_collections(
        steps in prop::collection::vec((0..5_usize, 0..5_usize, 0..5_usize, "[a-z]{1,4}", 0..3), 60),
    ) {
        let mut model = [const { String::new() }; 5];
        let mut listing = format!("1 CLEAR {SPACE}:A$=\"\":B$=\"\"\n");
        for (number, (to, left, right, text, form)) in (2..).zip(steps) {
            let (target, a, b) = (NAMES[to], NAMES[left], NAMES[right]);
            let statement = match form {
                0 => {
                    model.swap(to, left);
                    format!("SWAP {target},{a}")
                }
                1 => {
                    model[to] = model[left].clone();
                    format!("{target}={a}")
                }
                _ => {
                    let joined = format!("{}{text}{}", model[left], model[right].get(1..).unwrap_or(""));
                    model[to] = joined[joined.len().saturating_sub(LONGEST)..].to_owned();
                    format!("{target}=RIGHT$({a}+\"{text}\"+MID$({b},2),{LONGEST})")
                }
            };
            writeln!(listing, "{number} {statement}").unwrap();
        }
        write!(listing, "100 PRINT {};FRE(\"\")", NAMES.join(";\"/\";")).unwrap();
        let free = SPACE - model.iter().map(String::len).sum::<usize>();
        prop_assert_eq!(testing::output(&listing), format!("{} {free} \n", model.join("/")));
    }
}

#[test]
fn a_string_aimed_outside_basic_s_memory_is_changed_where_it_lies() {
    for page in ["E0", "F4"] {
        let listing = format!(
            "10 CLEAR 50,&HDFFF:A$=\"\":D=VARPTR(A$):POKE D,5:POKE D+1,0:POKE D+2,&H{page}
20 MID$(A$,1)=\"HELLO\":D=FRE(\"\"):MID$(A$,2)=\"A\":PRINT D;PEEK(&H{page}00);PEEK(&H{page}01)"
        );
        assert_eq!(testing::output(&listing), " 50  72  65 \n");
    }
}
