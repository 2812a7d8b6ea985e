//! Scores against moves or time, as an SVG picture.

use std::ops::Range;

use plotters::{coord::Shift, prelude::*};

use twenty48_words::printable;

pub struct Chart<'a> {
    pub title: &'a str,
    pub x: Axis<'a>,
    pub y_title: &'a str,
    pub series: Vec<Series>,
}

/// With its title.
pub enum Axis<'a> {
    Linear(&'a str),
    Logarithmic(&'a str),
}

pub struct Series {
    /// Empty to stay out of the legend.
    pub name: String,
    pub points: Vec<Point>,
    /// Figures from elsewhere are drawn hollow and dashed.
    pub measured: bool,
}

impl Series {
    /// Keeps the points in order.
    pub fn insert(&mut self, point: Point) {
        self.points.insert(self.points.partition_point(|known| known.x < point.x), point);
    }
}

pub struct Point {
    /// Written beside it.
    pub label: String,
    pub x: f64,
    pub y: f64,
    pub interval: Option<[f64; 2]>,
}

/// Okabe and Ito's colours, which colour-blind readers can tell apart, and two more.
const COLOURS: [RGBColor; 9] = [
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(128, 128, 128),
    RGBColor(110, 60, 160),
];
const FONT: (&str, u32) = ("sans-serif", 17);
const LABEL_FONT: (&str, u32) = ("sans-serif", 13);
const PLOT_WIDTH: u32 = 800;
const HEIGHT: u32 = 500;
const LEGEND_ROW: i32 = 24;
/// More points than this are drawn as a line alone.
const MOST_MARKS: usize = 20;

type Drawn = Result<(), Box<dyn std::error::Error>>;

impl<'a> Axis<'a> {
    /// Logarithmic for values that span a factor of 30.
    pub(crate) fn fitting(values: &[f64], title: &'a str) -> Self {
        let [least, most] = [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick));
        if least > 0.0 && most >= 30.0 * least { Self::Logarithmic(title) } else { Self::Linear(title) }
    }

    fn place(&self, x: f64) -> f64 {
        if matches!(self, Self::Linear(_)) { x } else { x.max(1e-9).log10() }
    }

    /// A logarithmic axis runs between powers of ten, and has a tick at each.
    fn range_and_ticks(&self, least: f64, most: f64) -> (Range<f64>, usize) {
        if let Self::Linear(_) = self {
            // Small whole numbers, such as depths, get no ticks between them.
            let ticks = if most > 1.0 && most.fract() == 0.0 { (most * 1.1) as usize + 1 } else { 9 };
            return (0.0..if most > 0.0 { most * 1.1 } else { 1.0 }, ticks.min(9));
        }
        let range = (self.place(least) - 0.05).floor()..(self.place(most) + 0.1).ceil();
        let ticks = (range.end - range.start) as usize + 1;
        (range, ticks)
    }

    fn label(&self, place: f64) -> String {
        short(if matches!(self, Self::Linear(_)) { place } else { 10_f64.powf(place) })
    }
}

impl Chart<'_> {
    pub fn svg(&self) -> String {
        let longest_name = self
            .series
            .iter()
            .map(|series| printable(&series.name).chars().count() as u32)
            .max()
            .unwrap_or(0);
        let legend_width = if longest_name == 0 { 0 } else { 40 + 8 * longest_name };
        let height = HEIGHT.max(80 + LEGEND_ROW as u32 * self.series.len() as u32);
        let mut svg = String::new();
        let draw = |area: DrawingArea<SVGBackend, Shift>| -> Drawn {
            area.fill(&WHITE)?;
            let (plot, legend) = area.split_horizontally(PLOT_WIDTH);
            self.draw_plot(&plot)?;
            self.draw_legend(&legend)?;
            Ok(area.present()?)
        };
        draw(SVGBackend::with_string(&mut svg, (PLOT_WIDTH + legend_width, height)).into_drawing_area())
            .expect("drawing to a string cannot fail");
        svg
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn styled(&self) -> impl Iterator<Item = (&Series, RGBColor, ShapeStyle)> {
        self.series.iter().zip(COLOURS.into_iter().cycle()).map(|(series, colour)| {
            (series, colour, if series.measured { colour.filled() } else { colour.stroke_width(2) })
        })
    }

    fn draw_plot(&self, area: &DrawingArea<SVGBackend, Shift>) -> Drawn {
        let xs = || self.points().map(|point| point.x);
        let (range, ticks) = self
            .x
            .range_and_ticks(xs().reduce(f64::min).unwrap_or(1.0), xs().reduce(f64::max).unwrap_or(1.0));
        let (Axis::Linear(x_title) | Axis::Logarithmic(x_title)) = self.x;
        // The interval of a few games can be vast, and must not flatten the rest.
        let reach = |point: &Point| point.interval.map_or(0.0, |[_, high]| high.min(2.0 * point.y));
        let top = self.points().map(|point| reach(point).max(point.y * 1.15)).fold(10.0, f64::max);
        let mut chart = ChartBuilder::on(area)
            .caption(printable(self.title), FONT)
            .margin(20)
            .x_label_area_size(50)
            .y_label_area_size(70)
            .build_cartesian_2d(range, 0.0..top)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .x_desc(x_title)
            .y_desc(self.y_title)
            .x_labels(ticks)
            .x_label_formatter(&|&place| self.x.label(place))
            .y_label_formatter(&|y| short(*y))
            .label_style(FONT)
            .draw()?;
        for (series, colour, mark) in self.styled() {
            let at = |point: &Point| (self.x.place(point.x), point.y);
            chart.draw_series(series.points.iter().filter_map(|point| {
                Some(PathElement::new(point.interval?.map(|y| (at(point).0, y.clamp(0.0, top))), colour))
            }))?;
            let line = series.points.iter().map(at);
            if series.measured {
                chart.draw_series(LineSeries::new(line, colour.stroke_width(2)))?;
            } else {
                chart.draw_series(DashedLineSeries::new(line, 4, 4, colour.into()))?;
            }
            chart.draw_series(series.points.iter().filter(|_| series.points.len() <= MOST_MARKS).map(
                |point| {
                    let label = Text::new(
                        printable(&point.label).into_owned(),
                        (7, 3),
                        LABEL_FONT.into_font().color(&colour),
                    );
                    EmptyElement::at(at(point)) + Circle::new((0, 0), 4, mark) + label
                },
            ))?;
        }
        Ok(())
    }

    /// Beside the plot, where it hides nothing.
    fn draw_legend(&self, area: &DrawingArea<SVGBackend, Shift>) -> Drawn {
        for (row, (series, _, mark)) in
            (2..).zip(self.styled().filter(|(series, ..)| !series.name.is_empty()))
        {
            area.draw(&Circle::new((8, row * LEGEND_ROW + 6), 4, mark))?;
            area.draw(&Text::new(printable(&series.name), (20, row * LEGEND_ROW), FONT))?;
        }
        Ok(())
    }
}

/// `250k`, `1.5G` or `0.01`.
fn short(number: f64) -> String {
    let (unit, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(unit, _)| number >= unit)
        .unwrap_or((1.0, ""));
    format!("{}{suffix}", (number / unit * 1e6).round() / 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_a_few_ticks_around_its_points() {
        let labels = |x, ends: [f64; 2]| {
            let points = ends.map(|x| Point { label: String::new(), x, y: 1.0, interval: None }).into();
            let series = vec![Series { name: String::new(), points, measured: true }];
            let svg = Chart { title: "", x, y_title: "", series }.svg();
            Vec::from_iter(svg.lines().filter(|line| line.starts_with(char::is_numeric))).join(" ")
        };
        assert!(labels(Axis::Logarithmic(""), [0.0031, 0.0032]).ends_with(" 0.001 0.01"));
        assert!(labels(Axis::Logarithmic(""), [0.002, 150.0]).ends_with(" 0.001 0.01 0.1 1 10 100 1k"));
        assert!(labels(Axis::Linear(""), [1.0, 2.0]).ends_with(" 0 1 2"));
        assert!(labels(Axis::Linear(""), [1e5, 2.9e9]).ends_with(" 0 500M 1G 1.5G 2G 2.5G 3G"));
    }
}
