//! Three log-log plots in one SVG: states against cells, and time and memory against states.

use minijinja::HtmlEscape;

use crate::base::words::printable;
use crate::report::Measurement;

/// The size of a plot's frame, and the distance from one frame to the next.
const FRAME: (f64, f64) = (230.0, 210.0);
const PITCH: f64 = 315.0;
const TOP: f64 = 62.0;
const LEFT: f64 = 66.0;

type Point = (f64, f64);

struct Plot {
    x_title: &'static str,
    y_title: &'static str,
    measured: Vec<Point>,
    /// A dashed line to compare with, and what it is.
    guide: (Vec<Point>, String),
}

pub fn plot(title: &str, measurements: &[Measurement]) -> String {
    let points = |point: fn(&Measurement) -> Option<Point>| {
        let mut points: Vec<Point> =
            measurements.iter().filter_map(point).filter(|&(x, y)| x > 0.0 && y > 0.0).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points
    };
    let states = points(|measured| Some((measured.cells.into(), measured.states? as f64)));
    let bounds = points(|measured| Some((measured.cells.into(), measured.bound? as f64)));
    let times = points(|measured| Some((measured.states? as f64, measured.seconds)));
    let memory = points(|measured| Some((measured.states? as f64, measured.peak_bytes? as f64)));
    let plots = [
        Plot {
            x_title: "cells (n)",
            y_title: "states",
            measured: states,
            guide: (bounds, "the bound n^(k+1)".into()),
        },
        Plot {
            x_title: "states",
            y_title: "seconds",
            guide: proportional(&times, 1e9, "ns"),
            measured: times,
        },
        Plot {
            x_title: "states",
            y_title: "peak memory (bytes)",
            guide: proportional(&memory, 1.0, "bytes"),
            measured: memory,
        },
    ];
    let body: String =
        (0..).zip(&plots).map(|(index, plot)| plot.draw(LEFT + PITCH * f64::from(index))).collect();
    let (width, height, title) = (3.0 * PITCH + 4.0, TOP + FRAME.1 + 52.0, printable(title));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">
<title>{title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="24" font-size="15" font-weight="bold">{title}</text>
{body}</svg>
"##,
        title = HtmlEscape(&title)
    )
}

/// The line of constant cost per state through the largest job, as far as it stays among the measured values.
fn proportional(points: &[Point], scale: f64, unit: &str) -> (Vec<Point>, String) {
    let Some(&(x, y)) = points.last() else { return (Vec::new(), "nothing measured".into()) };
    let least = points.iter().map(|point| point.1).fold(y, f64::min);
    let from = (x * least / y).max(points[0].0);
    let cost = y / x * scale;
    let decimals = (1 - cost.log10().floor() as i32).max(0) as usize;
    (vec![(from, y * from / x), (x, y)], format!("{cost:.decimals$} {unit} a state"))
}

impl Plot {
    fn draw(&self, left: f64) -> String {
        let all = || self.measured.iter().chain(&self.guide.0);
        let (across, up) =
            (Decades::around(all().map(|point| point.0)), Decades::around(all().map(|point| point.1)));
        let (width, height) = FRAME;
        let place = |&(x, y): &Point| (across.share(x.log10()) * width, (1.0 - up.share(y.log10())) * height);
        let path = |points: &[Point]| {
            points.iter().map(place).map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
        };
        let power = |exponent: i32| {
            format!(r#"10<tspan dy="-5" font-size="9">{}</tspan>"#, exponent.to_string().replace('-', "−"))
        };

        let mut parts = vec![format!(r#"<g transform="translate({left} {TOP})">"#)];
        for exponent in across.ticks() {
            let x = across.share(exponent.into()) * width;
            parts.push(format!(r##"<path d="M{x:.1} 0V{height}" stroke="#e4e4e4"/><text x="{x:.1}" y="{}" text-anchor="middle">{}</text>"##, height + 20.0, power(exponent)));
        }
        for exponent in up.ticks() {
            let y = (1.0 - up.share(exponent.into())) * height;
            parts.push(format!(
                r##"<path d="M0 {y:.1}H{width}" stroke="#e4e4e4"/><text x="-33" y="{:.1}">{}</text>"##,
                y + 4.0,
                power(exponent)
            ));
        }
        parts.push(format!(r##"<rect width="{width}" height="{height}" fill="none" stroke="#888"/>"##));
        let dashed = r##"fill="none" stroke="#b4451f" stroke-width="1.5" stroke-dasharray="5 4""##;
        parts.push(format!(
            r##"<polyline points="{}" fill="none" stroke="#1f5fa8" stroke-width="1.5"/>"##,
            path(&self.measured)
        ));
        parts.extend(
            self.measured
                .iter()
                .map(place)
                .map(|(x, y)| format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="2.8" fill="#1f5fa8"/>"##)),
        );
        parts.push(format!(r#"<polyline points="{}" {dashed}/>"#, path(&self.guide.0)));
        parts.push(format!(r##"<circle cx="3" cy="-14" r="2.8" fill="#1f5fa8"/><text x="11" y="-10">measured</text><path d="M78 -14h23" {dashed}/><text x="107" y="-10">{}</text>"##, self.guide.1));
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="middle">{}</text>"#,
            width / 2.0,
            height + 40.0,
            self.x_title
        ));
        parts.push(format!(
            r#"<text transform="translate(-44 {}) rotate(-90)" text-anchor="middle">{}</text></g>"#,
            height / 2.0,
            self.y_title
        ));
        parts.join("\n") + "\n"
    }
}

/// An axis from one power of ten to a greater one.
struct Decades(i32, i32);

impl Decades {
    fn around(values: impl Iterator<Item = f64> + Clone) -> Self {
        let low = values.clone().map(|value| value.log10().floor() as i32).min().unwrap_or(0);
        Self(low, values.map(|value| value.log10().ceil() as i32).max().unwrap_or(0).max(low + 1))
    }

    /// How far along the axis a logarithm lies, from 0 to 1.
    fn share(&self, logarithm: f64) -> f64 {
        (logarithm - f64::from(self.0)) / f64::from(self.1 - self.0)
    }

    fn ticks(&self) -> impl Iterator<Item = i32> {
        (self.0..=self.1).step_by(((self.1 - self.0) as usize).div_ceil(7))
    }
}
