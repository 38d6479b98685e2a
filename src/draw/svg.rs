//! A picture as SVG.
//!
//! It brings its own background, so it reads the same on light and dark pages. A large board is drawn
//! in square blocks of cells, and each colour is one path of runs, which bounds the size of the file.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use colorous::{VIRIDIS, YELLOW_ORANGE_BROWN};
use svg::node::element::{Circle, Group, Path, Rectangle, Text};
use svg::{Document, Node};

use super::{Heat, Palette, Picture, rounded};
use crate::Cell;

const PAPER: &str = "#f6f5f1";
const FLOOR: &str = "#ffffff";
const INK: &str = "#23272e";
const RULING: &str = "#c9cbd0";
const WALL: &str = "#7c828c";
/// Vermilion, which every kind of colour vision tells from viridis and from grey.
const TRAIL: &str = "#d55e00";

const MOST_BLOCKS: u32 = 256;
const SHADES: usize = 48;

/// In pixels.
const LONGEST_SIDE: f64 = 768.0;
const LARGEST_CELL: f64 = 44.0;
const SMALLEST_LABELLED_CELL: f64 = 18.0;
const SMALLEST_TEXT: f64 = 7.0;
const ARROW_SPACING: f64 = 14.0;
const MARGIN: f64 = 14.0;
const LEGEND_WIDTH: f64 = 240.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    Floor,
    Wall,
    Shade(usize),
}

/// The sizes of one drawing.
struct Canvas {
    /// Cells along a block's side.
    block: u32,
    columns: u32,
    rows: u32,
    /// Pixels along a block's side.
    side: f64,
}

impl Canvas {
    fn centre(&self, place: Cell) -> (f64, f64) {
        let pixel = |at: i32| ((f64::from(at) + 0.5) / f64::from(self.block) * self.side).round();
        (pixel(place.x), pixel(place.y))
    }

    fn has_room_for_labels(&self) -> bool {
        self.block == 1 && self.side >= SMALLEST_LABELLED_CELL
    }
}

impl Picture<'_> {
    /// The picture as an SVG document, of at most about a megabyte. Heat maps use the viridis scale,
    /// logarithmic for counts, and terrain is brown. Needs the `svg` feature, which is on by default.
    pub fn to_svg(&self) -> String {
        let block = self.width.max(self.height).div_ceil(MOST_BLOCKS);
        let (columns, rows) = (self.width.div_ceil(block), self.height.div_ceil(block));
        let canvas = Canvas {
            block,
            columns,
            rows,
            side: (LONGEST_SIDE / f64::from(columns.max(rows))).floor().min(LARGEST_CELL),
        };
        let (board_width, board_height) =
            (f64::from(columns) * canvas.side, f64::from(rows) * canvas.side);
        let (paints, range) = self.paints(&canvas);

        let top = MARGIN + if self.title.is_empty() { 0.0 } else { 24.0 };
        let mut board = Group::new()
            .set("transform", format!("translate({MARGIN} {top})"))
            .add(blocks(&paints, &canvas, self.palette()));
        board.append(rectangle(0.0, 0.0, board_width, board_height, "none").set("stroke", WALL));
        self.draw_flow(&mut board, &paints, &canvas);
        self.draw_trail(&mut board, &canvas);
        let has_labels = self.label_cells(&mut board, &paints, &canvas);
        self.draw_stops(&mut board, &canvas, has_labels);
        let (mut width, mut height) =
            (board_width.max(8.0 * self.title.chars().count() as f64), top + board_height + MARGIN);
        if let Some((heat, range)) = self.heat.as_ref().zip(range) {
            board.append(
                legend(heat, range)
                    .set("transform", format!("translate(0 {})", board_height + MARGIN)),
            );
            (width, height) = (width.max(LEGEND_WIDTH), height + 44.0);
        }
        width += 2.0 * MARGIN;

        let mut document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height);
        document = document
            .set("font-family", "sans-serif")
            .add(rectangle(0.0, 0.0, width, height, PAPER).set("rx", 6));
        if !self.title.is_empty() {
            document.append(text(&self.title, (MARGIN, MARGIN + 8.0), 14.0, INK, "start"));
        }
        document.add(board).to_string()
    }

    /// The paint of each block, row by row, and the lowest and highest level.
    fn paints(&self, canvas: &Canvas) -> (Vec<Paint>, Option<(f64, f64)>) {
        // For each block: open cells less blocked ones, and the highest level.
        let mut tallies = vec![(0i64, None::<f64>); (canvas.columns * canvas.rows) as usize];
        let mut range = None::<(f64, f64)>;
        for (x, y) in (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y))) {
            let cell = self.flipped(Cell::new(x as i32, y as i32));
            let (balance, highest) =
                &mut tallies[(y / canvas.block * canvas.columns + x / canvas.block) as usize];
            *balance += if self.grid.is_open(cell) { 1 } else { -1 };
            if let Some(level) = self.heat.as_ref().and_then(|heat| (heat.level)(cell)) {
                *highest = Some(highest.map_or(level, |other| other.max(level)));
                range = Some(
                    range.map_or((level, level), |(low, high)| (low.min(level), high.max(level))),
                );
            }
        }
        let paint = |(balance, level): (i64, Option<f64>)| match level.zip(range) {
            _ if balance < 0 => Paint::Wall,
            Some((level, (low, high))) => Paint::Shade(
                ((level - low) / (high - low).max(1e-9) * (SHADES - 1) as f64).round() as usize,
            ),
            None => Paint::Floor,
        };
        (tallies.into_iter().map(paint).collect(), range)
    }

    /// Writes the numbers in the cells, if they fit, and says so. Those on the path get a plate above it.
    fn label_cells(&self, board: &mut Group, paints: &[Paint], canvas: &Canvas) -> bool {
        let Some(heat) =
            self.heat.as_ref().filter(|_| canvas.has_room_for_labels() && self.flow.is_none())
        else {
            return false;
        };
        let label = |(place, &paint)| Some((place, paint, (heat.digits)(self.flipped(place))?));
        let labels = Vec::from_iter(self.grid.cells().zip(paints).filter_map(label));
        let longest = labels.iter().map(|(.., digits)| digits.len()).max().unwrap_or(1);
        let size = (1.45 * canvas.side / longest as f64).min(0.42 * canvas.side).floor();
        if size < SMALLEST_TEXT {
            return false;
        }
        let stops: HashSet<Cell> = self.stops().map(|(_, cell)| self.flipped(cell)).collect();
        for (place, paint, digits) in labels {
            let (x, y) = canvas.centre(place);
            let mut ink = self.ink_on(paint);
            if stops.contains(&place) {
                let (width, height) =
                    ((0.62 * size * digits.len() as f64).round() + 5.0, size + 4.0);
                let plate = rectangle(x - width / 2.0, y - height / 2.0, width, height, FLOOR);
                board.append(plate.set("rx", 4).set("stroke", TRAIL).set("stroke-width", 1.5));
                ink = INK;
            }
            board.append(text(&digits, (x, y), size, ink, "middle"));
        }
        true
    }

    fn palette(&self) -> Palette {
        self.heat.as_ref().map_or(Palette::Linear, |heat| heat.palette)
    }

    fn ink_on(&self, paint: Paint) -> &'static str {
        match (self.palette(), paint) {
            (Palette::Linear | Palette::Logarithmic, Paint::Shade(shade))
                if shade < SHADES * 11 / 20 =>
            {
                FLOOR
            }
            _ => INK,
        }
    }

    /// Draws an arrow in each cell or, where they are small, in some of them.
    fn draw_flow(&self, board: &mut Group, paints: &[Paint], canvas: &Canvas) {
        let blocks = (ARROW_SPACING / canvas.side).ceil() as u32;
        let (every, reach) = (blocks * canvas.block, 0.3 * f64::from(blocks) * canvas.side);
        let mut strokes = BTreeMap::<&str, String>::new();
        for y in
            (every / 2..self.height).step_by(every as usize).take_while(|_| self.flow.is_some())
        {
            for x in (every / 2..self.width).step_by(every as usize) {
                let place = Cell::new(x as i32, y as i32);
                let (cell, (centre_x, centre_y)) = (self.flipped(place), canvas.centre(place));
                let ink = self.ink_on(
                    paints[(y / canvas.block * canvas.columns + x / canvas.block) as usize],
                );
                if let Some(step) = self.step(cell) {
                    let angle = f64::from(step.dy).atan2(step.dx.into());
                    let end = |turn: f64, share: f64| {
                        let (sine, cosine) = (angle + turn).sin_cos();
                        format!(
                            "{:.1} {:.1}",
                            centre_x + share * reach * cosine,
                            centre_y + share * reach * sine
                        )
                    };
                    let (tail, tip, left, right) =
                        (end(0.0, -1.0), end(0.0, 1.0), end(-1.1, 0.6), end(1.1, 0.6));
                    _ = write!(
                        strokes.entry(ink).or_default(),
                        "M{tail} {tip}M{left} {tip} {right}"
                    );
                } else if self.is_goal_of_flow(cell) {
                    board.append(
                        Circle::new()
                            .set("cx", centre_x)
                            .set("cy", centre_y)
                            .set("r", reach)
                            .set("fill", TRAIL),
                    );
                }
            }
        }
        for (ink, arrows) in strokes {
            board.append(
                Path::new()
                    .set("d", arrows)
                    .set("fill", "none")
                    .set("stroke", ink)
                    .set("stroke-width", 1.3),
            );
        }
    }

    fn numbers_stops(&self, canvas: &Canvas) -> bool {
        self.has_jumps() && canvas.has_room_for_labels() && self.path.len() <= 1000
    }

    fn draw_trail(&self, board: &mut Group, canvas: &Canvas) {
        let Some(steps) = self.path.len().checked_sub(1) else { return };
        let centre = |cell: Cell| canvas.centre(self.flipped(cell));
        let [wrap_x, wrap_y] = self.grid.wraps();
        let is_across = |a: Cell, b: Cell| {
            wrap_x && a.x.abs_diff(b.x) > self.width / 2
                || wrap_y && a.y.abs_diff(b.y) > self.height / 2
        };

        // A path that winds through every block gets only so many points.
        let every = self.path.len().div_ceil((MOST_BLOCKS * MOST_BLOCKS) as usize);
        let (mut line, mut last) = (String::new(), None);
        for step in (0..steps).step_by(every).chain([steps]) {
            let cell = self.path[step];
            let (x, y) = centre(cell);
            match last.filter(|&last| !is_across(last, cell)) {
                _ if !self.is_shown(step) => {}
                None => _ = write!(line, "M{x} {y}"),
                Some(last) if centre(last) != (x, y) => _ = write!(line, " {x} {y}"),
                Some(_) => {}
            }
            last = self.is_shown(step).then_some(cell);
        }
        let is_numbered = self.numbers_stops(canvas);
        let thickness =
            (canvas.side / f64::from(canvas.block) / if is_numbered { 14.0 } else { 5.0 })
                .clamp(2.0, 7.0)
                .round();
        let stroke = Path::new()
            .set("d", line)
            .set("fill", "none")
            .set("stroke-linejoin", "round")
            .set("stroke-linecap", "round");
        if self.heat.is_some() {
            board.append(stroke.clone().set("stroke", FLOOR).set("stroke-width", thickness + 2.0));
        }
        board.append(stroke.set("stroke", TRAIL).set("stroke-width", thickness));
    }

    /// Draws a disc at each mark, and at the ends or the stops of the path. It keeps to a corner of a cell
    /// that has a label.
    fn draw_stops(&self, board: &mut Group, canvas: &Canvas, has_labels: bool) {
        let is_numbered = self.numbers_stops(canvas);
        let stops = self.stops().rev().filter_map(|(step, cell)| match step {
            _ if is_numbered => Some((cell, step.to_string())),
            0 => Some((cell, "S".into())),
            _ => (step + 1 == self.path.len()).then(|| (cell, "E".into())),
        });
        let marks = self.marks.iter().rev().filter(|&&(cell, _)| self.grid.is_open(cell));
        let (radius, shift) = match has_labels {
            true => ((0.19 * canvas.side).max(6.0).round(), (0.36 * canvas.side).round()),
            false => ((if is_numbered { 0.26 } else { 0.36 } * canvas.side).max(8.0).round(), 0.0),
        };
        for (cell, name) in marks.map(|&(cell, mark)| (cell, mark.into())).chain(stops) {
            let (x, y) = canvas.centre(self.flipped(cell));
            let (x, y) = (x - shift, y - shift);
            let (fill, rim, ink) =
                if has_labels { (TRAIL, FLOOR, FLOOR) } else { (FLOOR, TRAIL, INK) };
            let disc = Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", fill);
            board.append(
                disc.set("stroke", rim).set("stroke-width", if has_labels { 1 } else { 2 }),
            );
            let size = (2.4 * radius / (name.len() as f64).max(if has_labels { 1.7 } else { 2.0 }))
                .floor();
            board.append(text(&name, (x, y), size, ink, "middle"));
        }
    }
}

fn shade(palette: Palette, number: usize) -> String {
    let colour = match palette {
        // The lighter half, so that ink and the path show on all of it.
        Palette::Earth => YELLOW_ORANGE_BROWN.eval_rational(number, 2 * SHADES),
        Palette::Linear | Palette::Logarithmic => VIRIDIS.eval_rational(number, SHADES),
    };
    format!("#{colour:x}")
}

fn blocks(paints: &[Paint], canvas: &Canvas, palette: Palette) -> Group {
    let mut outlines = BTreeMap::<Paint, String>::new();
    for (y, row) in paints.chunks(canvas.columns as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] != Paint::Floor {
                _ = write!(outlines.entry(run[0]).or_default(), "M{x} {y}h{0}v1H{x}z", run.len());
            }
            x += run.len();
        }
    }
    let mut group = Group::new()
        .set("transform", format!("scale({})", canvas.side))
        .set("shape-rendering", "crispEdges");
    group.append(rectangle(0.0, 0.0, canvas.columns.into(), canvas.rows.into(), FLOOR));
    for (paint, outline) in outlines {
        let colour =
            if let Paint::Shade(number) = paint { shade(palette, number) } else { WALL.into() };
        group.append(Path::new().set("d", outline).set("fill", colour));
    }
    if canvas.has_room_for_labels() {
        let uprights = (1..canvas.columns).map(|x| format!("M{x} 0V{}", canvas.rows));
        let ruling: String = uprights
            .chain((1..canvas.rows).map(|y| format!("M0 {y}H{}", canvas.columns)))
            .collect();
        group.append(
            Path::new()
                .set("d", ruling)
                .set("stroke", RULING)
                .set("stroke-opacity", 0.6)
                .set("stroke-width", 1.0 / canvas.side as f32),
        );
    }
    group
}

fn legend(heat: &Heat, (low, high): (f64, f64)) -> Group {
    let step = LEGEND_WIDTH / SHADES as f64;
    let mut group = Group::new().set("shape-rendering", "crispEdges");
    (0..SHADES).for_each(|number| {
        group.append(rectangle(number as f64 * step, 0.0, step, 12.0, &shade(heat.palette, number)))
    });
    let is_logarithmic = heat.palette == Palette::Logarithmic;
    let value = |level: f64| match is_logarithmic {
        true if level >= 7.0 => format!("{:.1}e{}", 10f64.powf(level.fract()), level.floor()),
        true => format!("{:.0}", 10f64.powf(level)),
        false => rounded(level),
    };
    let name = format!("{}{}", heat.name, if is_logarithmic { ", log scale" } else { "" });
    for (label, x, anchor) in [
        (value(low), 0.0, "start"),
        (name, LEGEND_WIDTH / 2.0, "middle"),
        (value(high), LEGEND_WIDTH, "end"),
    ] {
        group.append(text(&label, (x, 24.0), 12.0, INK, anchor));
    }
    group
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", fill)
}

/// Text centred on the height `y`. The `svg` crate escapes markup, but XML has no way at all to
/// hold control characters.
fn text(content: &str, (x, y): (f64, f64), size: f64, fill: &str, anchor: &str) -> Text {
    let content = content.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    Text::new(content)
        .set("x", x)
        .set("y", (y + 0.36 * size).round())
        .set("font-size", size)
        .set("fill", fill)
        .set("text-anchor", anchor)
}
