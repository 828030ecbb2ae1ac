//! The README's chart of start-up times.

use std::fmt::Write;

use crate::support::{ROOT, write};

const SERIES: [(&str, &str); 3] =
    [("stock", "#8c959f"), ("auto, first run", "#e3a008"), ("auto, warm", "#1a7f37")];
const WIDTH: usize = 720;
const LEFT: usize = 90;
const TOP: usize = 64;
const BAR: usize = 14;
const GROUP: usize = SERIES.len() * BAR + 14;
const LONGEST_BAR: f64 = 560.0;

/// Each row is a program, with the seconds of each series.
pub fn write_start_up(feature: u32, rows: &[(&str, [f64; 3])]) {
    let height = TOP + rows.len() * GROUP;
    let longest = rows.iter().flat_map(|(_, seconds)| *seconds).fold(0.0, f64::max);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12" fill="#1f2328">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{LEFT}" y="22" font-size="15" font-weight="bold">Time of a whole run on JDK {feature}, in seconds (less is better)</text>
"##
    );
    let mut bar = |x: usize, y: usize, length: usize, colour: &str, label: &str| {
        let (text_x, text_y) = (x + length + 5, y + BAR - 4);
        writeln!(
            svg,
            r#"<rect x="{x}" y="{y}" width="{length}" height="{}" fill="{colour}"/>"#,
            BAR - 2
        )
        .unwrap();
        writeln!(svg, r#"<text x="{text_x}" y="{text_y}">{label}</text>"#).unwrap();
    };
    for (index, (name, colour)) in SERIES.into_iter().enumerate() {
        bar(LEFT + index * 130, 36, BAR - 2, colour, name);
        for (row, (_, seconds)) in rows.iter().enumerate() {
            let length = (seconds[index] / longest * LONGEST_BAR) as usize;
            bar(
                LEFT,
                TOP + row * GROUP + index * BAR,
                length,
                colour,
                &format!("{:.2}", seconds[index]),
            );
        }
    }
    for (row, (program, _)) in rows.iter().enumerate() {
        let (x, y) = (LEFT - 8, TOP + row * GROUP + 2 * BAR - 4);
        writeln!(svg, r#"<text x="{x}" y="{y}" text-anchor="end">{program}</text>"#).unwrap();
    }
    write(format!("{ROOT}/docs/start-up.svg"), svg + "</svg>\n");
}
