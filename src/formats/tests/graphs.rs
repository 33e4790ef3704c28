//! The readers of graphs.

use super::*;

const PATH: &str = "1-2 2-3";

#[test]
fn graph6_is_read_with_headers_names_and_long_sizes() {
    assert_reads("Bg", "0-1 1-2");
    assert_reads(">>graph6<<Bg\nA_", "0-1 1-2 / 0-1");
    assert_reads(">>sparse6<<:Fa@x^", "0-1 0-2 1-2 5-6 3 4");
    assert_reads(">A geng -c 3\nBW\n>>graph6<<\n@\n>Z 2 graphs", "0-2 1-2 / 0");
    assert_reads("~??Bg\n~~?????Bg", "0-1 1-2 / 0-1 1-2");
    assert_reads_with(&with_header(1), "code,name\nBg", "0-1 1-2");
    let (boards, _) = read(b"C~ caf\xE9 four\nBg,\"a path\"\nA_", &ReadOptions::default()).unwrap();
    assert_eq!(boards.iter().map(Board::name).collect::<Vec<_>>(), ["café four", "a path", "A_"]);
}

#[test]
fn broken_graph6_is_refused_at_its_line() {
    assert_refuses(
        "IheA@GUA",
        "line 1: graph6 for 10 vertices needs 8 characters after the size, and this has 7",
    );
    assert_refuses("Bg\n\nB1", "line 3: `1` cannot stand in graph6");
    assert_refuses("no graph\nBg\nBw", "line 1: graph6 for 47 vertices");
    assert_refuses("Bg\n?", "line 2: this graph has no vertices");
    assert_refuses("&DI?AO?", "directed graph (digraph6)");
    assert_refuses(">>digraph6<<&DI?AO?", "directed graph (digraph6)");
}

#[test]
fn words_that_are_graph6_by_chance_are_not_taken_for_it() {
    assert_reads("CA NY\nNY TX", "CA-NY NY-TX");
    assert_refuses("CA CO\nCO CT", "--input-format graph6 or --input-format edges");
    assert_reads_with(&as_format(Format::Edges), "CA CO\nCO CT", "CA-CO CO-CT");
    assert_reads_with(&as_format(Format::Graph6), "Bg path", "0-1 1-2");
}

#[test]
fn an_edge_list_is_read_with_any_separator_and_extra_columns() {
    for text in [
        "1 2\n2 3",
        "3,2\n2, 1\n1,2\n2,2",
        "1;2;0,5\n2;3;1,5",
        "1\t2\ttaxi\n2 3 bus",
        "1 2 0,5\n2 3 1,5",
        "1 2 {'weight': 3, 'colour': 'red'}\n2 3 {}",
        "1 2 7\n2 3 7",
        "  1   2  # first\n  2   3",
        "1 -- 2;\n2 - 3;",
        "1--2\n2-3",
        "(1, 2),\n(2, 3)",
        "\"1\",\"2\"\n,,\n\"2\",\"3\"",
        "sep=;\n;1;2;;\n;2;3;;",
        "########\n# path #\n########\n1 2\n2 3",
        "| 1 | 2 |\n|---|---|\n| 2 | 3 |",
    ] {
        assert_reads(text, PATH);
    }
    assert_reads("0 1\n1 0", "0-1");
    assert_reads("0 1 1\n1 2 1", "0-1 1-2");
    assert_reads("1 2\n3 3", "1-2 3");
}

#[test]
fn vertices_keep_their_names() {
    assert_reads(
        "Gare du Nord,Opéra\nOpéra,\"Place \"\"A\"\", east\"",
        "Gare du Nord-Opéra Opéra-Place \"A\", east",
    );
    assert_reads("\"New York\" Boston\nBoston Zürich", "New York-Boston Boston-Zürich");
    assert_reads("caf\u{E9} b\ncafe\u{301} c", "café-b café-c");
    assert_reads("007 010\n010 011", "007-010 010-011");
    assert_reads("source a\na target", "source-a a-target");
    assert_reads("node1 node2\nnode2 node3", "node1-node2 node2-node3");
    assert_reads("Le\u{A0}Mans,a\nLe Mans,\u{200B}b", "Le Mans-a Le Mans-b");
    assert!(notes("Paris,Lyon\nLyon,paris.").contains("`paris.` on line 2 and `Paris` are two vertices"));
    assert!(notes("10 20\n20 30").contains("only 3 of the numbers from 10 to 30 appear"));
}

#[test]
fn titles_and_headers_above_an_edge_list_are_not_edges() {
    for above in ["source,target", "de,à", "My graph\nu,v", "Graph of 2024,,\n\nFrom,To,Weight", "3"] {
        assert_reads(&format!("{above}\n1,2\n2,3"), PATH);
    }
    assert_reads(",source,target\n0,1,2\n1,2,3", PATH);
    assert_reads("weight,Source ID,Target ID\n9,1,2\n9,2,3", PATH);
    assert_reads("line,to,from\nbus,b,a\nbus,c,b", "a-b b-c");
    assert_reads("Edge list\nsource target\na b\nb c", "a-b b-c");
    assert_reads("Source,Target\na,b\nb,c", "a-b b-c");
    assert_reads("départ;arrivée;km\na;b;3\nb;c;4", "a-b b-c");
    assert!(notes("u v\n1 2\n2 3").contains("the edges begin after line 1, `u v`"));
}

#[test]
fn a_row_that_may_be_a_header_or_an_edge_needs_the_flag() {
    for (text, as_header, as_edge) in [
        ("city town\na b\nb c", "a-b b-c", "city-town a-b b-c"),
        ("4 2\n1 2\n2 3", "1-2 2-3 4", "1-2 2-3 2-4"),
        ("Graph 1\n1 2\n2 3", PATH, "Graph-1 1-2 2-3"),
    ] {
        assert_refuses(text, "--header-rows 1 if the edges begin after it, or --header-rows 0");
        assert_reads_with(&with_header(1), text, as_header);
        assert_reads_with(&with_header(0), text, as_edge);
    }
    assert_refuses("5\n0 1\n1 2", "2 of them have no edge: give --header-rows 1");
    assert_reads_with(&with_header(1), "5\n0 1\n1 2", "0-1 1-2 3 4");
}

#[test]
fn a_broken_edge_list_is_refused_at_its_line() {
    assert_refuses("1 2\n2 3\n3", "line 3: an edge needs two vertices");
    assert_refuses("1,2\n,3\n3,4", "line 2: an edge needs two vertices");
    assert_refuses("1 2\n2 x\n3 4", "line 2: `x` is not a number");
    assert_refuses("a,b\n\"b,c", "line 2: a quotation mark is not closed");
    assert_refuses("1 2\n02 3", "line 2: `02` and `2` may be one vertex");
    assert_refuses("1 2, 2 3, 3 1", "line 1: `1 2` does not look like one vertex");
    assert_refuses("(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}", "does not look like one vertex");
    assert_refuses("1;2\n2,3\n3 4", "line 1: `1;2` is neither an edge nor a title");
    assert_refuses(
        "Lyon Paris\nParis Rome\nRome New York",
        "line 3: `Rome New York` may have a name with a space",
    );
    assert_refuses("a -- b -- c", "more than one edge");
    assert_refuses("id,a,b\n1,5,6\n2,6,7", "seems to number the rows");
    assert_refuses("1\n1 2\n2 3", "line 1: this says 1 vertices");
}

#[test]
fn directed_input_is_refused_by_name_unless_asked_for() {
    let undirected = ReadOptions { undirected: true, ..ReadOptions::default() };
    for text in [
        "1 -> 2\n2 -> 3",
        "1->2\n2->3",
        "# Directed graph: roads\n1 2\n2 3",
        "Source,Target,Type\n1,2,Directed\n2,3,Directed",
        "1: 2\n2: 3\n3:",
        ",1,2,3\n1,0,1,0\n2,0,0,1\n3,0,0,0",
        "digraph { 1 -> 2 -> 3 }",
        "graph { 1 -- 2 -- 3 [dir=forward] }",
    ] {
        assert_refuses(text, "this is a directed graph");
        assert_reads_with(&undirected, text, PATH);
    }
}

#[test]
fn adjacency_lists_are_read_one_graph_after_another() {
    for text in [
        "1: 2\n2: 1 3\n3: 2",
        "My path\n1:2\n2:1,3\n3:2",
        "Graph 1, order 3.\n 1 : 2;\n 2 : 1 3;\n 3 : 2;",
        "1: [2]\n2: [1, 3]\n3: [2]",
    ] {
        assert_reads(text, PATH);
    }
    assert_reads("1: 2\n2: 1\n3:\n\n1: 2\n2: 1", "1-2 3 / 1-2");
    assert_reads("Le Mans: Tours\nTours: Le Mans, Blois\nBlois: Tours", "Le Mans-Tours Tours-Blois");
    assert_refuses("1: 2\n2: 1 3\n3 2", "line 3: this row lacks the colon");
    assert_refuses("1: 2\n2: 1\n2: 1", "line 3: `2` has a second list");
    assert_refuses("1: 2\n2: 1 3", "line 2: `2` lists `3`, which has no list");
}

#[test]
fn lists_without_colons_are_not_taken_for_edges() {
    for text in ["1 2\n2 1 3\n3 2", "1 2 3\n2 1 3\n3 1 2", "a b c\nb a\nc a"] {
        assert_refuses(text, "--input-format adjacency or --input-format edges");
    }
    assert_refuses("1 2 3\n0 2 3\n0 1 3\n0 1 2", "begin each row with its vertex");
    assert_reads_with(&as_format(Format::Adjacency), "1 2\n2 1 3\n3 2", PATH);
}

#[test]
fn a_matrix_is_read_with_or_without_separators_and_names() {
    for text in [
        "0 1 0\n1 0 1\n0 1 0",
        "010\n101\n010\n-",
        "0,1,0\n1,0,1\n0,1,0",
        "3\n1 1 0\n1 1 1\n0 1 1",
        "A small path\n0.0;1.0;0.0\n1.0;0.0;1.0\n0.0;1.0;0.0",
        "0,1,2\n0,1,0\n1,0,1\n0,1,0",
        ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0",
    ] {
        assert_reads(text, "0-1 1-2");
    }
    for text in [
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0",
        "  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0",
        "a 0 1 0\nb 1 0 1\nc 0 1 0",
    ] {
        assert_reads(text, "a-b b-c");
    }
    assert_reads("010\n100\n000\n\n01\n10", "0-1 2 / 0-1");
    assert_reads("0 5 0 0\n5 0 2 0\n0 2 0 9\n0 0 9 0", "0-1 1-2 2-3");
    assert!(notes("0 5 0 0\n5 0 2 0\n0 2 0 9\n0 0 9 0").contains("has a weight"));
}

#[test]
fn a_broken_or_doubtful_matrix_is_refused() {
    assert_refuses("0 1 0\n1 0\n0 1 0", "line 2: this row has 2 columns, and the matrix has 3");
    assert_refuses("0100\n1010\n0101", "line 1: the matrix that begins here has 4 columns and 3 rows");
    assert_refuses("0 1 0\n1 0 x\n0 1 0", "line 2: `x` in column 3");
    assert_refuses("0 1 0\n1 0 1\n0 1 0\n0 0 0", "line 4: the matrix that begins here");
    assert_refuses(",a,c,b\na,0,1,0\nb,1,0,1\nc,0,1,0", "columns in the order of its rows");
    assert_refuses("0 5 0 0 1\n5 0 2 0 0\n0 2 0 9 0\n0 0 9 0 0", "must be square");
    assert_refuses(",a,b,c\na,0,1,0\nb,1,NA,1\nc,0,1,0", "line 3: `NA` in column 2");
    assert_refuses(",a,b,c,d", "could be adjacency lists");
    assert_refuses("0 0\n0 0", "--input-format matrix or --input-format edges");
    assert_refuses("0 1 2\n1 0 3\n2 3 0", "--input-format matrix or --input-format edges");
}

#[test]
fn dot_is_read_through_chains_subgraphs_and_attributes() {
    assert_reads("graph{1--2--3}", PATH);
    assert_reads(
        "/* a\npath */ strict Graph \"G\"\n{ rankdir=LR; node [shape=box, label=\"a -> b]\"]\n1:n -- \"2\":p:s // x -- y\n2 -- 3 [label=<<b>4 -- 5</b>>][w=-.5]; }",
        PATH,
    );
    assert_reads(
        "graph { a -- { b; c }; subgraph s { d } subgraph s { e } -- a; lone }",
        "a-b a-c a-d a-e lone",
    );
    assert_reads("graph { \"é\" + \"t\\\"é\" -- \"node\", b }\ngraph { x }", "ét\"é-node ét\"é-b / x");
}

#[test]
fn broken_dot_is_refused_at_its_line() {
    assert_refuses("graph {\n a --\n}", "line 3: DOT needs a name here, not `}`");
    assert_refuses("graph {\n a -- b", "line 2: DOT needs `}` here, not the end of the file");
    assert_refuses("graph {\n a -- \"b\n}", "line 2: a quotation mark is not closed");
    assert_refuses("graph {\n a-b -- c\n}", "line 2: DOT needs a name here, not `-`");
    assert_refuses("graph {\n 1a -- b\n}", "line 2: a name that begins with a digit");
    assert_refuses("graph { }", "no vertices");
    assert_refuses(format!("graph {}", "{".repeat(100_000)), "nest 100 deep");
}

#[test]
fn tables_from_pandas_and_r_are_read_or_refused_but_never_misread() {
    assert_reads(",source,target\n0,1,2\n1,2,3\n2,3,1", "1-2 1-3 2-3");
    assert_refuses("from,to\n1,100000\n1e+05,2\n2,1", "`1e+05` and `100000` may be one vertex");
}

#[test]
fn an_edge_never_vanishes_as_a_comment() {
    assert_refuses("from,to\n#1,#2\n#2,A\nA,B\nB,#1", "line 2: `#1,#2` could be a comment or an edge");
    assert_refuses("1,2\n#N/A,3\n2,3", "line 2: `#N/A,3` could be a comment or an edge");
    assert_reads("1 2\n#2 4\n2 3", "1-2 2-3");
}
