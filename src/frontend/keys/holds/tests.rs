use super::*;

const SPACE: Key = Key::Char(' ');

/// What a terminal sends, as milliseconds and keys.
type Pulses = Vec<(u64, HostKey)>;

fn tap(key: Key, at: u64) -> Pulses {
    vec![(at, HostKey::plain(key))]
}

/// A key held from `from` until `to` on a keyboard that repeats every 40 ms after `delay`.
fn held(key: Key, from: u64, delay: u64, to: u64) -> Pulses {
    let repeats = (from + delay..=to).step_by(40);
    std::iter::once(from).chain(repeats).flat_map(|at| tap(key, at)).collect()
}

/// The stretches, in milliseconds, for which `key` is down.
fn spans(pulses: &[Pulses], key: Key) -> Vec<(u64, u64)> {
    let (mut holds, start, pulses) = (Holds::new(), Instant::now(), pulses.concat());
    let mut spans = Vec::new();
    for millis in 0..6000 {
        let now = start + Duration::from_millis(millis);
        let mut changes = holds.expire(now);
        for &(_, key) in pulses.iter().filter(|(at, _)| *at == millis) {
            changes.extend(holds.input(key, Motion::Pulse, now));
        }
        for change in changes {
            match change {
                Change::Down(down) if down.key == key => spans.push((millis, u64::MAX)),
                Change::Up(up) if up.key == key => spans.last_mut().unwrap().1 = millis,
                _ => {}
            }
        }
    }
    spans
}

#[test]
fn a_tap_is_a_nudge() {
    assert_eq!(spans(&[tap(Key::Left, 0)], Key::Left), [(0, 120)]);
}

#[test]
fn repeats_are_one_hold_that_ends_with_them() {
    assert_eq!(spans(&[held(Key::Left, 0, 500, 1500)], Key::Left), [(0, 120), (500, 1620)]);
}

#[test]
fn a_run_carries_on_through_a_jump() {
    let pulses = [held(Key::Right, 0, 500, 1500), tap(Key::Up, 1520)];
    assert_eq!(spans(&pulses, Key::Right), [(0, 120), (500, 2520)]);
    assert_eq!(spans(&pulses, Key::Up), [(1520, 2140)]);
}

#[test]
fn each_jump_renews_the_carry() {
    let pulses = [held(Key::Right, 0, 500, 1500), tap(Key::Up, 1520), tap(Key::Up, 2400)];
    assert_eq!(spans(&pulses, Key::Right)[1], (500, 3400));
}

#[test]
fn a_carried_key_stops_with_the_key_that_repeats() {
    let pulses = [held(Key::Right, 0, 500, 1500), held(SPACE, 1520, 500, 4020)];
    assert_eq!(spans(&pulses, Key::Right)[1], (500, 4140));
    assert_eq!(spans(&pulses, SPACE).last().unwrap().1, 4140);
}

#[test]
fn the_opposite_arrow_or_down_stops_a_run_at_once() {
    for brake in [Key::Left, Key::Down] {
        let pulses = [held(Key::Right, 0, 500, 1500), tap(Key::Up, 1520), tap(brake, 2200)];
        assert_eq!(spans(&pulses, Key::Right)[1], (500, 2200));
        assert_eq!(spans(&pulses, brake), [(2200, 2320)]);
    }
}

#[test]
fn pressing_a_carried_key_again_leaves_no_gap() {
    let pulses =
        [held(Key::Right, 0, 500, 1500), tap(Key::Up, 1520), held(Key::Right, 2400, 500, 3300)];
    assert_eq!(spans(&pulses, Key::Right), [(0, 120), (500, 3420)]);
}

#[test]
fn keys_pressed_together_are_held_together() {
    let pulses = [tap(Key::Right, 0), tap(Key::Up, 30)];
    assert_eq!(spans(&pulses, Key::Right), [(0, 1030)]);
    assert_eq!(spans(&pulses, Key::Up), [(30, 650)]);
}

#[test]
fn two_taps_are_two_presses_however_quick() {
    assert_eq!(spans(&[tap(SPACE, 0), tap(SPACE, 300)], SPACE), [(0, 120), (300, 420)]);
    assert_eq!(spans(&[tap(SPACE, 0), tap(SPACE, 80)], SPACE), [(0, 80), (80, 200)]);
}

#[test]
fn separate_taps_never_overlap() {
    let maze = [tap(Key::Right, 0), tap(Key::Up, 200)];
    assert_eq!(spans(&maze, Key::Right), [(0, 120)]);
    assert_eq!(spans(&maze, Key::Up), [(200, 320)]);
    let typing = [tap(Key::Char('a'), 0), tap(Key::Char('b'), 50)];
    assert_eq!(spans(&typing, Key::Char('a')), [(0, 50)]);
}

#[test]
fn a_turn_out_of_a_vertical_run_ends_it() {
    let pulses = [held(Key::Up, 0, 500, 900), tap(Key::Left, 920)];
    assert_eq!(spans(&pulses, Key::Up)[1], (500, 920));
}

#[test]
fn shift_holds_an_arrow_through_the_delay_that_was_seen() {
    let shifted = vec![(3000, HostKey { shift: true, ..HostKey::plain(Key::Up) })];
    assert_eq!(spans(std::slice::from_ref(&shifted), Key::Up), [(3000, 3620)]);
    assert_eq!(spans(&[held(Key::Left, 0, 250, 600), shifted], Key::Up), [(3000, 3370)]);
}

#[test]
fn a_reported_key_stays_down_until_it_comes_up() {
    let (mut holds, now) = (Holds::new(), Instant::now());
    let [bang, one] = ['!', '1'].map(|sign| HostKey::plain(Key::Char(sign)));
    assert_eq!(holds.input(bang, Motion::Down, now), [Change::Down(bang)]);
    assert_eq!(holds.input(bang, Motion::Repeat, now + 10 * CARRY), []);
    assert_eq!(holds.input(one, Motion::Up, now + 20 * CARRY), [Change::Up(bang)]);
}
