//! `--audio`, `--screenshot` and `--record`, measured in the files that they write.

use crate::support::Folder;
use std::f64::consts::TAU;
use std::io::Cursor;

struct Sound {
    samples: Vec<f64>,
    rate: f64,
    /// How long the run took, by its dump.
    seconds: f64,
}

impl Sound {
    fn of(listing: &str, options: &[&str]) -> Self {
        let folder = Folder::with("p.bas", listing);
        let dump = folder.dump(&[&["p.bas", "--audio", "a.wav"], options].concat());
        let reader = hound::WavReader::open(folder.path("a.wav")).unwrap();
        Self {
            rate: reader.spec().sample_rate.into(),
            samples: reader.into_samples::<i16>().map(|sample| sample.unwrap().into()).collect(),
            seconds: dump["seconds"].as_f64().unwrap(),
        }
    }

    /// The times at which the level starts a sharp step upwards.
    fn edges(&self) -> Vec<f64> {
        let rises: Vec<_> =
            self.samples.windows(2).map(|pair| pair[1] - pair[0] > 2000.0).collect();
        let starts = (1..rises.len()).filter(|&index| rises[index] && !rises[index - 1]);
        starts.map(|index| index as f64 / self.rate).collect()
    }

    fn amplitude(&self, hertz: f64) -> f64 {
        let along = |wave: fn(f64) -> f64| -> f64 {
            let angles = (0..).map(|index| TAU * hertz * f64::from(index) / self.rate);
            angles.zip(&self.samples).map(|(angle, sample)| wave(angle) * sample).sum()
        };
        along(f64::sin).hypot(along(f64::cos)) / self.samples.len() as f64
    }
}

#[test]
fn a_beep_is_half_a_second_of_2400_hz_at_any_turbo() {
    for turbo in ["1", "20"] {
        let sound = Sound::of(
            "10 WAIT 9,64,64:BEEP\n20 GOTO 20",
            &["--keys", "0.25:space", "--seconds", "1", "--turbo", turbo],
        );
        let edges = sound.edges();
        let length = edges[edges.len() - 1] - edges[0];
        let hertz = (edges.len() - 1) as f64 / length;
        assert!((hertz - 2400.0).abs() < 3.0 && (length - 0.5).abs() < 0.002, "{hertz} {length}");
        assert!((edges[0] - 0.25).abs() < 0.01, "{}", edges[0]);
        assert!((sound.samples.len() as f64 / sound.rate - 1.0).abs() < 0.005);
    }
}

#[test]
fn a_loop_that_gates_the_beeper_has_the_pitch_of_the_loop() {
    let pitch = |padding| {
        let sound = Sound::of(&format!("10 FOR I=1 TO 100:BEEP 1:{padding}BEEP 0:NEXT"), &[]);
        let hertz = 100.0 / sound.seconds;
        // The run is a little longer than its loop.
        let peak = (0..8).map(|step| sound.amplitude(hertz * (1.0 + f64::from(step) / 200.0)));
        assert!(peak.fold(0.0, f64::max) > 10.0 * sound.amplitude(hertz * 1.3), "{hertz}");
        hertz
    };
    assert!(pitch("") > 1.3 * pitch("A=A+1:"));
}

#[test]
fn the_motors_relay_clicks_when_it_moves() {
    let pause = "FOR I=1 TO 150:NEXT";
    let listing = ["", "MOTOR 1", "MOTOR 1", "MOTOR", "MOTOR 0"].map(|s| format!("{s}:{pause}"));
    let sound = Sound::of(&format!("10 {}", listing.join(":")), &[]);
    let loud: Vec<_> = sound.samples.iter().map(|sample| sample.abs() > 2000.0).collect();
    let clicks = loud.windows(2).filter(|pair| !pair[0] && pair[1]).count();
    assert_eq!(clicks, 2);
    assert!((loud.iter().filter(|&&loud| loud).count() as f64) < 0.005 * sound.rate);
}

#[test]
fn the_animation_lasts_the_run_and_ends_on_the_screenshot() {
    let folder = Folder::with(
        "p.bas",
        "10 WIDTH 40,25:CONSOLE 0,25,0,1:PRINT CHR$(12)\n\
         20 FOR C=1 TO 3:COLOR C:LOCATE C,0:PRINT \"█\";:BEEP:NEXT\n30 GOTO 30",
    );
    folder
        .run(&["p.bas", "--seconds", "2", "--screenshot", "s.png", "--record", "r.gif"])
        .success();

    let mut png = png::Decoder::new(Cursor::new(folder.read("s.png"))).read_info().unwrap();
    let mut picture = vec![0; 640 * 400 * 3];
    let shape = png.next_frame(&mut picture).unwrap();
    assert_eq!((shape.width, shape.height), (640, 400));
    // The middle of a cell of the top row. The leftmost cell is skipped.
    let colour = |column: usize| &picture[(8 * 640 + (column + 1) * 16 + 8) * 3..][..3];
    assert_eq!([0, 1, 2, 3].map(colour), [[0, 0, 0], [0, 0, 255], [255, 0, 0], [255, 0, 255]]);

    let mut gif = gif::DecodeOptions::new().read_info(Cursor::new(folder.read("r.gif"))).unwrap();
    let palette = gif.global_palette().unwrap().to_vec();
    let (mut canvas, mut delays) = (vec![1; picture.len()], Vec::new());
    while let Some(frame) = gif.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &colour) in frame.buffer.iter().enumerate() {
            if Some(colour) != frame.transparent {
                let at = (top + index / width) * 640 + left + index % width;
                canvas[at * 3..][..3].copy_from_slice(&palette[usize::from(colour) * 3..][..3]);
            }
        }
        delays.push(frame.delay);
    }
    assert!(canvas == picture);
    assert_eq!(delays.iter().sum::<u16>(), 200);
    assert_eq!(delays.iter().filter(|delay| (48..=54).contains(*delay)).count(), 2, "{delays:?}");
}
