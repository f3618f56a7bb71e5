use super::{printed, seeded, single};
use crate::basic::Error;
use crate::basic::number::{Number, Random, Single};
use proptest::prelude::*;

#[test]
fn four_times_the_arctangent_of_one_is_the_real_machines() {
    let pi = Single::ONE.atn().unwrap().mul(4.into()).unwrap();
    assert_eq!(pi.to_bytes(), [0xDC, 0x0F, 0x49, 0x82]);
    assert_eq!(printed(Number::Double(pi.into())), " 3.141592979431152");
}

#[test]
fn landmarks_are_exact() {
    let (zero, one) = (Single::ZERO, Single::ONE);
    assert_eq!([zero.sin(), zero.tan(), zero.atn(), zero.sqr(), one.log()], [Ok(zero); 5]);
    assert_eq!([zero.cos(), zero.exp(), zero.pow(zero)], [Ok(one); 3]);
}

#[test]
fn whole_powers_and_perfect_squares_are_exact() {
    for (base, exponent, power) in
        [(2, 12, 4096.0), (2, 24, 16_777_216.0), (3, 4, 81.0), (-2, 3, -8.0), (2, -1, 0.5)]
    {
        assert_eq!(Single::from(base).pow(exponent.into()), Ok(Single::from_exact(power)));
    }
    for root in (0..=4096).map(Single::from) {
        assert_eq!(root.mul(root).unwrap().sqr(), Ok(root));
    }
}

#[test]
fn arguments_out_of_range_are_errors() {
    let illegal = Err(Error::ILLEGAL_FUNCTION_CALL);
    assert_eq!(single("-1").sqr(), illegal);
    assert_eq!(single("-8").pow(single(".5")), illegal);
    assert_eq!(Single::ZERO.log(), illegal);
    assert_eq!(Single::ZERO.pow(single("-1")), Err(Error::DIVISION_BY_ZERO));
    assert_eq!(single("89").exp(), Err(Error::OVERFLOW));
    assert_eq!(single("10").pow(single("39")), Err(Error::OVERFLOW));
    assert_eq!(single("-1.7E38").exp(), Ok(Single::ZERO));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn functions_are_within_about_six_digits_of_the_hosts(x in -10.0..10.0) {
        let x = Single::round(x).unwrap();
        let (host, size) = (x.to_f64(), x.to_f64().abs());
        for (name, ours, theirs) in [
            ("sin", x.sin(), host.sin()),
            ("cos", x.cos(), host.cos()),
            ("atn", x.atn(), host.atan()),
            ("exp", x.exp(), host.exp()),
            ("log", x.abs().log(), size.ln()),
            ("sqr", x.abs().sqr(), size.sqrt()),
            ("cube", x.pow(3.into()), host.powi(3)),
        ] {
            let error = (ours.unwrap().to_f64() - theirs).abs() / theirs.abs().max(1.0);
            prop_assert!(error < 2e-6, "{name} is off by {error}");
        }
    }

    #[test]
    fn every_result_is_a_true_single(a: [u8; 4], b: [u8; 4]) {
        let (a, b) = (Single::from_bytes(a), Single::from_bytes(b));
        let results = [a.sin(), a.cos(), a.tan(), a.atn(), a.exp(), a.log(), a.sqr(), a.pow(b)];
        for result in results.into_iter().flatten() {
            let stored = Single::from_bytes(result.to_bytes());
            prop_assert_eq!(stored.to_f64().to_bits(), result.to_f64().to_bits());
        }
    }
}

#[test]
fn rnd_gives_the_known_sequence_from_power_on() {
    let mut random = Random::new();
    let mut rnd = |argument: i16| printed(Number::Single(random.next(argument.into())));
    assert_eq!(rnd(0), " .811635");
    let sequence = [1, 1, 1, 1, 1, 1, 0].map(rnd).concat();
    assert_eq!(sequence, " .245121 .305003 .311866 .515163 .0583136 .788891 .788891");
}

#[test]
fn a_negative_argument_restarts_rnd() {
    let mut random = Random::new();
    let mut run = |seed: i16| [seed, 1, 1, 1, 1].map(|argument| random.next(argument.into()));
    let first = run(-7);
    assert_ne!(run(-8), first);
    assert_eq!(run(-7), first);
}

#[test]
fn rnd_is_spread_evenly() {
    let mut random = Random::new();
    let mut tenths = [0; 10];
    for _ in 0..10_000 {
        tenths[(random.next(Single::ONE).to_f64() * 10.0) as usize] += 1;
    }
    assert!(tenths.iter().all(|count| (850..1150).contains(count)), "{tenths:?}");
}
