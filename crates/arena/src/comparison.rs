//! Several players on the same seeds.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::Path,
};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use twenty48_system::{failure::bad_input, files};
use twenty48_words::{counted, grouped, printable, printable_lines, rounded, table};

use crate::{
    Ending, Entrant, Report, SequentialTest, Summary,
    chart::{Axis, Chart, Point, Series},
    milliseconds,
    results::TIME,
    statistics::Difference,
};

const Y_TITLE: &str = "Mean score, with its 95% interval";
const BAR_WIDTH: f64 = 20.0;

pub struct Comparison<'a> {
    pub(crate) reports: &'a [Report],
    /// Where that decided how many games were played, its verdict replaces the t-test's.
    sequential: Option<SequentialTest>,
}

impl<'a> Comparison<'a> {
    pub fn of(reports: &'a [Report], sequential: Option<SequentialTest>) -> Result<Self> {
        let first = &reports.first().ok_or_else(|| bad_input("there is no finished game"))?.entrant;
        match reports.iter().find_map(|report| first.other_rule(&report.entrant)) {
            Some(difference) => Err(bad_input(format!(
                "those games were played with {difference}, so they cannot be compared"
            ))),
            None => Ok(Self { reports, sequential }),
        }
    }

    fn title(&self) -> String {
        let Entrant { size, spawn, .. } = &self.reports[0].entrant;
        format!("On {size}, new tiles {spawn}")
    }

    /// Each player without its budget, or the setting `left_out`, and with whatever else tells it from the others here.
    fn families(&self, left_out: &str) -> Vec<String> {
        let entrants = || self.reports.iter().map(|report| &report.entrant);
        let mut variants = HashMap::<&str, (HashSet<_>, HashSet<_>)>::new();
        for entrant in entrants() {
            let (networks, releases) = variants.entry(&entrant.ai).or_default();
            networks.insert(&entrant.weights);
            releases.insert(&entrant.release);
        }
        let family = |entrant: &Entrant| {
            let (mut name, (networks, releases)) =
                (entrant.player_without(left_out), &variants[entrant.ai.as_str()]);
            if let Some(weights) = entrant.weights.as_ref().filter(|_| networks.len() > 1) {
                name += &format!(", {}", entrant.weights_name.as_ref().unwrap_or(weights));
            }
            if releases.len() > 1 {
                name += &format!(", release {}", entrant.release);
            }
            name
        };
        entrants().map(family).collect()
    }

    /// The settings in which two entrants of one AI differ.
    pub(crate) fn swept(&self) -> Vec<String> {
        let entrants = || self.reports.iter().map(|report| &report.entrant);
        let (mut firsts, mut swept) = (HashMap::new(), BTreeSet::new());
        for entrant in entrants() {
            let first: &Entrant = firsts.entry(&entrant.ai).or_insert(entrant);
            let names = entrant.settings.keys().map(String::as_str).chain([TIME]);
            swept.extend(names.filter(|name| entrant.setting(name) != first.setting(name)));
        }
        swept.into_iter().map(String::from).collect()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let name = |(report, family): (&Report, String)| match report.entrant.budget() {
            Some(budget) => format!("{family}, {budget}"),
            None => family,
        };
        self.reports.iter().zip(self.families("")).map(name).collect()
    }

    /// Each later player against the first. After Ctrl-C there is no verdict, since the best games end last.
    fn differences(&self) -> impl Iterator<Item = (usize, Option<Difference>)> {
        let challengers = self.reports.len() - 1;
        (1..self.reports.len()).map(move |index| {
            let (player, baseline) = (&self.reports[index], &self.reports[0]);
            let difference = Difference::of(&player.finished, &baseline.finished, challengers);
            // A t-test assumes that the number of games was fixed beforehand.
            let untested = |difference| Difference { p_value: None, is_significant: false, ..difference };
            let difference = if self.sequential.is_some() { difference.map(untested) } else { difference };
            (index, difference.filter(|_| player.is_complete && baseline.is_complete))
        })
    }

    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Fields<'a> {
            players: &'a [Report],
            comparisons: Vec<Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            sequential: Option<SequentialTest>,
        }
        let comparisons = self.differences().map(|(index, difference)| {
            json!({
                "player": index,
                "baseline": 0,
                "games": difference.map_or(0, |difference| difference.games),
                "mean_difference": difference.map(|difference| difference.estimate.mean),
                "ci95": difference.and_then(|difference| difference.estimate.interval()),
                "p_value": difference.and_then(|difference| difference.p_value),
                "significant": difference.is_some_and(|difference| difference.is_significant),
            })
        });
        let fields =
            Fields { players: self.reports, comparisons: comparisons.collect(), sequential: self.sequential };
        serde_json::to_string(&fields).expect("plain data")
    }

    pub fn text(&self) -> String {
        let names = self.names();
        let best = self
            .reports
            .iter()
            .filter_map(|report| Some(report.summary.as_ref()?.score.mean))
            .fold(1.0, f64::max);
        let headings = ["", "games", "ms a move", "mean score", "± (95%)"].map(String::from).into();
        let row = |(report, name): (&Report, &String)| {
            let mut row = vec![printable(name).into(), grouped(report.finished.len() as u64)];
            let mut remarks = aside(report.unfinished.len(), "unfinished, not counted");
            if let Some(Summary { score, mean_thought, cut_short, .. }) = &report.summary {
                row.push(format!("{:.4}", milliseconds(*mean_thought)));
                row.extend([rounded(score.mean), score.margin.map_or("-".into(), rounded)]);
                let bar = "#".repeat((score.mean / best * BAR_WIDTH).ceil() as usize);
                let made = report.made().map(|(tile, share, [low, high])| {
                    let [share, low, high] = [share, low, high].map(|share| share * 100.0);
                    format!(" (made {tile} in {share:.1}%, {low:.1}% to {high:.1}%)")
                });
                let others_cut =
                    cut_short - made.as_ref().map_or(0, |_| report.ended_by(Ending::StopAt) as usize);
                remarks = bar + &made.unwrap_or_default() + &aside(others_cut, "cut short") + &remarks;
            }
            if report.illegal_rate() > 0.0 {
                remarks += &format!(" ({:.2}% of answers illegal)", 100.0 * report.illegal_rate());
            }
            row.resize(5, String::new());
            [row, vec![remarks]].concat()
        };
        let verdict_row = |(index, difference): (usize, Option<Difference>)| {
            let text = self.sequential.map(|test| test.text()).or(difference.map(verdict));
            let text = text.unwrap_or("no verdict: interrupted, or no seed in common".into());
            vec![printable(&names[index]).into(), text]
        };
        let mut lines = vec![self.title(), String::new()];
        lines.extend(table([headings].into_iter().chain(self.reports.iter().zip(&names).map(row)), 1..5));
        lines.extend([String::new(), format!("Against {}, on the same seeds:", names[0])]);
        lines.extend(table(self.differences().map(verdict_row), 0..0));
        if let count @ 2.. = self.reports.len() - 1 {
            let threshold = 0.05 / count as f64;
            lines.push(String::new());
            lines.push(format!("Among {count} comparisons, significant means p < {threshold:.4}."));
        }
        printable_lines(lines)
    }

    /// Score against the one setting that was swept, if every player has it, and otherwise against time per move. A line
    /// joins each player's points.
    pub fn svg(&self) -> String {
        let values_of = |name: &str| {
            self.reports.iter().map(|report| report.entrant.setting(name)).collect::<Option<Vec<_>>>()
        };
        let swept = <[String; 1]>::try_from(self.swept()).ok().filter(|[name]| name != TIME);
        let swept = swept.and_then(|[name]| Some((values_of(&name)?, name)));
        let left_out = swept.as_ref().map_or("", |(_, name)| name);
        let (mut series, mut places) = (Vec::new(), HashMap::new());
        for (index, (report, name)) in self.reports.iter().zip(self.families(left_out)).enumerate() {
            let Some(summary) = &report.summary else { continue };
            let x = swept.as_ref().map_or(milliseconds(summary.mean_thought), |(values, _)| values[index]);
            let cut = if summary.cut_short > 0 { " (cut short)" } else { "" };
            let budget = || report.entrant.budget().unwrap_or_default().replace(" a move", "");
            let label = if swept.is_some() { x.to_string() } else { budget() } + cut;
            let point = Point { label, x, y: summary.score.mean, interval: summary.score.interval() };
            let place = *places.entry(name.clone()).or_insert_with(|| {
                series.push(Series { name, points: Vec::new(), measured: true });
                series.len() - 1
            });
            series[place].insert(point);
        }
        let x = match &swept {
            Some((values, name)) => Axis::fitting(values, name),
            None => Axis::Logarithmic("Milliseconds a move"),
        };
        Chart { title: &self.title(), x, y_title: Y_TITLE, series }.svg()
    }

    /// Refuses, before any game is played, a file that could not be written or that is not an earlier chart.
    pub fn check_chart_path(path: &Path) -> Result<()> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Err(bad_input(format!("the picture is SVG, so {path:?} must end in .svg")));
        }
        files::check_replaceable(path, "an earlier chart", |start| {
            start.starts_with("<svg") && start.contains(Y_TITLE)
        })
    }
}

fn aside(count: usize, words: &str) -> String {
    if count == 0 { String::new() } else { format!(" ({count} {words})") }
}

fn verdict(difference: Difference) -> String {
    let signed = |number: f64| format!("{}{}", if number < 0.0 { "-" } else { "+" }, rounded(number.abs()));
    let (mean, games) = (signed(difference.estimate.mean), counted(difference.games as u64, "game"));
    let Some(([low, high], p)) = difference.estimate.interval().zip(difference.p_value) else {
        return format!("{mean} in {games}, which proves nothing");
    };
    let conclusion = match (difference.is_significant, difference.estimate.mean > 0.0) {
        (true, true) => "significantly better",
        (true, false) => "significantly worse",
        (false, _) => "no significant difference",
    };
    let p = if p < 0.001 { "p < 0.001".into() } else { format!("p = {p:.3}") };
    format!("{conclusion}: {mean} ({} to {}) over {games}, {p}", signed(low), signed(high))
}
