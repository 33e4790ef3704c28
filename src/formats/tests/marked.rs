//! The formats whose files say what they are, and METIS.

use super::*;

const PATH_AND_POINT: &str = "1-2 2-3 4";

fn graphml(default: &str, body: &str) -> String {
    let nodes: String =
        (1..=4).map(|id| format!("<node id='{id}'><data key='d'>x</data></node>\n")).collect();
    format!("<graphml>\n<graph edgedefault='{default}'>\n{nodes}{body}</graph></graphml>")
}

const XML_EDGES: &str = "<edge source='1' target='2'/><edge source='3' target='2'/>";
const GML_NODES: &str = "node [ id 1 ] node [ id 2 graphics [ id 9 ] ] node [ id 3 ] node [ id 4 ]";
const JSON_NODES: &str = r#""nodes": [{"id": 1}, {"id": 2, "x": [1]}, {"id": 3}, {"id": 4}]"#;

#[test]
fn each_format_keeps_a_vertex_without_edges() {
    for text in [
        "c a path\np edge 4 2\ne 1 2\nc more\ne 2 3",
        "p col 4 2\nn 1 5\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "p sp 4 4\na 1 2 7\na 2 1 7\na 2 3 1\na 3 2 1",
        "p tw 4 2\n1 2\n2 3",
        "%%MatrixMarket matrix coordinate pattern symmetric\n%\n4 4 2\n2 1\n3 2",
        "%%MatrixMarket matrix coordinate real general\n4 4 6\n1 2 .5\n2 1 .5\n2 3 1\n3 2 1\n1 4 0\n4 4 -2",
        "%%MatrixMarket matrix array integer symmetric\n4 4\n0\n1\n0\n0\n0\n1\n0\n0\n0\n0",
        &format!(
            "Creator \"x\"\ngraph\n[\n{GML_NODES}\nedge [ source 1 target 2 ] edge [ target 2 source 3 ]\n]"
        ),
    ] {
        assert_reads(text, PATH_AND_POINT);
    }
    let links = r#""links": [{"source": 1, "target": 2}, {"source": 2, "target": 3}]"#;
    for (text, keys) in [
        (&graphml("undirected", XML_EDGES)[..], ""),
        (&format!("\u{FEFF}{{{JSON_NODES},\r\n{links}}}"), ""),
        ("% a path\n4 2\n2\n1 3\n2\n\n", "input_format = 'metis'"),
        ("4 2 11 2\n7 7 2 9\n7 7 1 9 3 9\n7 7 2 9\n7 7", "input_format = 'metis'"),
    ] {
        assert_eq!(sketch(&read(text, &options(keys)).unwrap().0[0]), PATH_AND_POINT, "{text}");
    }
}

#[test]
fn vertices_are_called_by_labels_where_those_tell_them_apart() {
    let gml = |a, b| {
        format!(
            "graph [ node [ id 0 label \"{a}\" ] node [ id 1 label \"{b}\" ] edge [ source 0 target 1 ] ]"
        )
    };
    assert_reads(&gml("N&#238;mes", "A &amp; B & [C]"), "Nîmes-A & B & [C]");
    assert_reads(&gml("same", "same"), "0-1");
    let json = |text: &str| sketch(&read(text, &ReadOptions::default()).unwrap().0[0]);
    assert_eq!(
        json(r#"{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1}]}"#),
        "a-b"
    );
    assert_eq!(
        json(r#"{"nodes": [{"id": [0, 1]}, {"id": "b"}], "edges": [{"source": [0, 1], "target": "b"}]}"#),
        "[0,1]-b"
    );
}

#[test]
fn arcs_without_arcs_back_need_the_flag() {
    for text in [
        "p sp 4 2\na 1 2 7\na 2 3 1",
        "%%MatrixMarket matrix coordinate pattern general\n4 4 2\n1 2\n2 3",
        &graphml("directed", XML_EDGES),
        &format!("graph [ directed 1 {GML_NODES} edge [ source 1 target 2 ] edge [ source 2 target 3 ] ]"),
        &format!(
            r#"{{"directed": true, {JSON_NODES}, "edges": [{{"source": 1, "target": 2}}, {{"source": 2, "target": 3}}]}}"#
        ),
    ] {
        assert_refuses(text, "--undirected");
        assert_eq!(sketch(&read(text, &options("undirected = true")).unwrap().0[0]), PATH_AND_POINT);
    }
}

#[test]
fn a_file_that_contradicts_itself_or_is_cut_short_is_refused() {
    for (text, cause) in [
        ("p edge 3 3\ne 1 2\ne 2 3", "line 1: this says 3 edges, and the file has 2"),
        ("p edge 3 1\ne 0 1", "line 2: `0` is not a vertex"),
        ("p cnf 3 1\n1 2 0", "`cnf` is not a plain graph"),
        ("p tw 3 1\n1 2 3", "line 2: `1 2 3` is not an edge"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 2", "must be square"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1", "this says 2 entries"),
        ("%%MatrixMarket matrix coordinate real symmetric\n3 3 1\n2 1 -1", "line 3: `-1` is neither"),
        ("%%MatrixMarket matrix coordinate complex hermitian\n3 3 0", "real, integer or pattern"),
        (&graphml("undirected", "<edge source='1' target='5'/>"), "line 7: this edge ends at `5`"),
        (&graphml("undirected", "<node id='1'/>"), "two vertices have the id `1`"),
        (&graphml("undirected", "<hyperedge/>"), "`hyperedge` has no place"),
        (&graphml("undirected", "<node id='g'><graph/></node>"), "a nested graph"),
        (&graphml("undirected", XML_EDGES)[..90], "not well-formed XML"),
        (&format!("graph [ {GML_NODES}"), "ends before a `[` is closed"),
        (&format!("graph [ {GML_NODES} node [ id 1 ] ]"), "the same id"),
        (&format!("graph [ {GML_NODES} edge [ source 1 ] ]"), "needs one `target`"),
        (&format!("{{{JSON_NODES}}}"), "missing field `edges`"),
        (&format!(r#"{{{JSON_NODES}, "edges": [{{"source": 0, "target": 1}}]}}"#), "ends at `0`"),
    ] {
        assert_refuses(text, cause);
    }
    for (text, cause) in [
        ("3 2\n2\n1\n2", "line 4: vertex 3 lists 2"),
        ("3 3\n2\n1 3\n2", "this says 3 edges"),
        ("2 1\n2\n1\n1", "go on past"),
    ] {
        assert!(read(text, &as_format(Format::Metis)).unwrap_err().to_string().contains(cause), "{text}");
    }
}
