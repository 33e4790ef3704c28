//! Generated files: none is misread, and none makes a reader panic.

use proptest::prelude::*;

use super::*;
use crate::board::{Graph, graph6};

/// One graph in each format. Edge lists give lone vertices as loops.
fn writings(graph: &Graph, edges: &[(u32, u32)], separator: &str) -> Vec<(Format, String)> {
    let all = || 0..graph.vertices();
    let lines = |line: &dyn Fn(u32) -> String| all().map(line).collect::<Vec<_>>().join("\n");
    let list = |vertex| graph.neighbours(vertex).iter().map(|other| format!(" {other}")).collect::<String>();
    let bits = |vertex| {
        all()
            .map(|other| if graph.neighbours(vertex).contains(&other) { "1" } else { "0" })
            .collect::<Vec<_>>()
    };
    let pairs = || {
        edges
            .iter()
            .copied()
            .chain(all().filter(|&vertex| graph.neighbours(vertex).is_empty()).map(|vertex| (vertex, vertex)))
    };
    let names = all().map(|vertex| format!("{separator}{vertex}")).collect::<String>();
    vec![
        (Format::Graph6, graph6::encode(&Board::new("graph", Shape::Graph(graph.clone())))),
        (Format::Edges, pairs().map(|(a, b)| format!("{a}{separator}{b}\n")).collect()),
        (
            Format::Edges,
            pairs().map(|(a, b)| format!("{a}{separator}{b}{separator}{}\n", (a + b) % 3 + 1)).collect(),
        ),
        (Format::Adjacency, lines(&|vertex| format!("{vertex}:{}", list(vertex)))),
        (Format::Adjacency, lines(&|vertex| format!("{vertex}{}", list(vertex)))),
        (Format::Matrix, lines(&|vertex| bits(vertex).join(separator))),
        (Format::Matrix, lines(&|vertex| bits(vertex).concat())),
        (
            Format::Matrix,
            format!(
                "{names}\n{}",
                lines(&|vertex| format!("{vertex}{separator}{}", bits(vertex).join(separator)))
            ),
        ),
        (
            Format::Gml,
            format!(
                "graph [ {} {} ]",
                lines(&|vertex| format!("node [ id {vertex} ]")),
                edges.iter().map(|(a, b)| format!("edge [ source {a} target {b} ]")).collect::<String>()
            ),
        ),
        (
            Format::Dot,
            format!("graph {{ {} }}", pairs().map(|(a, b)| format!("{a} -- {b};")).collect::<String>()),
        ),
    ]
}

proptest! {
    #![proptest_config(crate::base::seeded(150))]

    #[test]
    fn a_graph_in_any_format_is_read_right_or_refused_until_flags_settle_it(
        vertices in 3..9_u32,
        ends in prop::collection::vec(any::<(u32, u32)>(), 0..16),
        separator in prop::sample::select(&[" ", ",", ";", "\t"][..]),
    ) {
        let mut edges: Vec<_> = ends.iter().map(|(a, b)| (a % vertices, b % vertices)).collect();
        edges.push((0, 2));
        let graph = Graph::new(vertices, edges.iter().copied());
        let expected = sketch(&Board::new("graph", Shape::Graph(graph.clone())));
        for (format, text) in writings(&graph, &edges, separator) {
            let sketched = |options| read(&text, &options).map(|(boards, _)| boards.iter().map(sketch).collect::<String>());
            let columns = (format == Format::Edges).then(|| "1,2".parse().unwrap());
            let settled = sketched(ReadOptions { input_format: Some(format), columns, ..with_header(0) });
            prop_assert_eq!(settled.ok(), Some(expected.clone()), "{}", text);
            if let Ok(detected) = sketched(ReadOptions::default()) {
                prop_assert_eq!(&detected, &expected, "{}", text);
            }
        }
    }

    #[test]
    fn any_text_gives_boards_with_cells_or_an_error(
        text in "(graph \\{|graph \\[|p edge 3 1\n|from,to\n|type a\nheight 2\nwidth 2\nmap\n)?([01]|[ ,\n]|[ \n\t:;#%.\"é█P23ab{}<>()-]|--){0,40}",
        header_rows in prop::option::of(0..4_u16),
    ) {
        for format in Format::NAMES.map(|(format, _)| Some(format)).into_iter().chain([None]) {
            if let Ok((boards, _)) = read(&text, &ReadOptions { input_format: format, header_rows, ..ReadOptions::default() }) {
                prop_assert!(boards.iter().all(|board| board.cells() > 0));
            }
        }
    }
}
