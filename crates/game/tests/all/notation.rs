use proptest::prelude::*;
use twenty48_game::{Board, Size, decode_text};

const EXPECTED: &str = "2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2";

#[test]
fn every_spelling_is_the_same_board() {
    for text in [
        EXPECTED,
        "2 2 4 0 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2/",
        "\u{feff}My game\r\n\r\n2 2 4 0\r\n0 0 0 0\r\n\r\n0 8 0 0\r\n0 0 0 2\r\n\r\n",
        "Move 12, score 340\n2 2 4 .\n. . . .\n. 8 . .\n. . . 2",
        "2048 board\n2 2 4 -\n- - - -\n- 8 - -\n- - - 2",
        "# saved 2026/12/25 (morning)\r2 2 4 _\r_ _ _ _\r_ 8 _ _\r_ _ _ 2",
        "2,2,4,\n,,,\n,8,,\n,,,2\n",
        "a,b,c,d\n\"2\",\"2\",\"4\",\"\"\n,,,\n,8,,\n,,,2\n",
        "2;2;4;0\n0;0;0;0\n0;8;0;0\n0;0;0;2",
        "2\t2\t4\t\n\t\t\t\n\t8\t\t\n\t\t\t2\n",
        "\t2 2 4 0\n\t0 0 0 0\n\t0 8 0 0\n\t0 0 0 2",
        "2 2 4 0\n0 0 0 0\n\t\n0 8 0 0\n0 0 0 2",
        "2|2|4|0\n0|0|0|0\n0|8|0|0\n0|0|0|2",
        "+---+---+---+---+\n| 2 | 2 | 4 |   |\n+---+---+---+---+\n|   |   |   |   |\n|   | 8 |   |   |\n|   |   |   |> 2 <|\n-----------------",
        "┌─┬─┬─┬─┐\n│2│2│4│ │\n├─┼─┼─┼─┤\n│ │ │ │ │\n│ │8│ │ │\n│ │ │ │2│\n└─┴─┴─┴─┘",
        "+---------+\n| 2 2 4 0 |\n| 0 0 0 0 |\n| 0 8 0 0 |\n| 0 0 0 2 |\n+---------+",
        "```\n| 2 | 2 | 4 | 0 |\n|---|---|---|---|\n| 0 | 0 | 0 | 0 |\n| 0 | 8 | 0 | 0 |\n| 0 | 0 | 0 | 2 |\n```",
        "2 2 4 0 0 0 0 0 0 8 0 0 0 0 0 2",
        "2,2,4,0; 0,0,0,0; 0,8,0,0; 0,0,0,2",
        "2 2 4 0 | 0 0 0 0 | 0 8 0 0 | 0 0 0 2",
        "[2,2,4,0,0,0,0,0,0,8,0,0,0,0,0,2]",
        "[[2,2,4,0],[0,0,0,0],[0,8,0,0],[0,0,0,2]]",
        "[\n [\n  2,\n  2,\n  4,\n  null\n ],\n [0,0,0,0],\n [0,8,0,0],\n [0,0,0,2,],\n]",
        "((2, 2, 4, None), (0, 0, 0, 0), (0, 8, 0, 0), (0, 0, 0, 2))",
        "[[2 2 4 0]\n [0 0 0 0]\n [0 8 0 0]\n [0 0 0 2]]",
        "[[2. 2. 4. 0.]\n [0. 0. 0. 0.]\n [0. 8. 0. 0.]\n [0. 0. 0. 2.]]",
        "[[2.000e+00 2.000e+00 4.000e+00 0.000e+00]\n [0. 0. 0. 0.]\n [0. 8. 0. 0.]\n [0. 0. 0. 2.]]",
        "array([[2, 2, 4, 0],\n       [0, 0, 0, 0],\n       [0, 8, 0, 0],\n       [0, 0, 0, 2]], dtype=uint16)",
        "[array([2, 2, 4, 0], dtype=uint8), array([0, 0, 0, 0]), (0, 8, 0, 0), [0, 0, 0, 2]]",
        "tensor([[[2, 2, 4, 0],\n [0, 0, 0, 0],\n [0, 8, 0, 0],\n [0, 0, 0, 2]]], device='cuda:0')",
        "{'grid': [[2, 2, 4, 0], [0, 0, 0, 0], [0, 8, 0, 0], [0, 0, 0, 2]], 'over': False, 'by': \"O'Neil [2]\"}",
        r#"{"moves": [1, 2], "board": "2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2"}"#,
        r#"["2 2 4 0", "0 0 0 0", "0 8 0 0", "0 0 0 2"]"#,
        "['2','2','4','','','','','','','8','','','','','','2']",
        "[2 2 4 0; 0 0 0 0; 0 8 0 0; 0 0 0 2]",
        "[2, 2, 4, 0]\n\n[0, 0, 0, 0]\n\n[0, 8, 0, 0]\n\n[0, 0, 0, 2]",
        ",0,1,2,3\n0,2,2,4,0\n1,0,0,0,0\n2,0,8,0,0\n3,0,0,0,2",
        "0,1,2,3\n2,2,4,0\n0,0,0,0\n0,8,0,0\n0,0,0,2",
        "[1120000003000001]",
        "1120000003000001",
        "Board:\n0x1120000003000001\n",
        "1120 0000 0300 0001",
        "1120/0000/0300/0001",
        "Report,,,\n,,,\n2,2,4,0\n0,0,0,0\n0,8,0,0\n0,0,0,2",
    ] {
        assert_eq!(text.parse::<Board>().map(|board| board.to_string()).as_deref(), Ok(EXPECTED), "{text:?}");
    }
}

#[test]
fn exponents_go_past_f_in_either_case() {
    let board: Board = "0XEdC1gH0000000000".parse().unwrap();
    assert_eq!(board.rows()[..2], [[16384, 8192, 4096, 2], [65536, 131072, 0, 0]]);
    assert_eq!("edc1gh0000000000\n".parse(), Ok(board));
}

#[test]
fn a_flat_board_takes_the_size_given() {
    let size = Some(Size::new(2, 3).unwrap());
    for text in ["120003", "2 4 0 0 0 8", "2 4 0/0 0 8"] {
        assert_eq!(Board::read(text, size).unwrap().board.rows(), [[2, 4, 0], [0, 0, 8]]);
    }
    assert_eq!("1024 2048 4096 8192".parse::<Board>().unwrap().rows(), [[1024, 2048], [4096, 8192]]);
    assert!(Board::read(EXPECTED, size).unwrap_err().to_string().contains("the size given is 2x3"));
}

#[test]
fn errors_name_their_cause() {
    for (text, cause) in [
        ("", "there is no board"),
        ("2 2/3 0", "row 2, cell 1: \"3\" is not a tile"),
        ("2 2/0 -2", "row 2, cell 2"),
        ("2 2/0 2.5", "row 2, cell 2"),
        ("2 x 4 0\n0 0 0 0\n0 8 0 0\n0 0 0 2", "row 1, cell 2"),
        ("x 2 4 0\n0 0 0 0\n0 8 0 0\n0 0 0 2", "row 1, cell 1"),
        ("2 2 4 0 0 0 0 0 0 9 0 0 0 0 0 2", "row 3, cell 2"),
        ("2 2 2/2 2", "row 2, cell 3 is missing"),
        ("2 2/2 2 2", "row 2, cell 3 is one too many"),
        ("Board: 2 2 4 0\n0 0 0 0\n0 8 0 0\n0 0 0 2", "row 1, cell 1"),
        ("#REF!,2,4,0\n0,0,0,0\n0,8,0,0\n0,0,0,2", "row 1, cell 1"),
        ("undefined", "letters past h"),
        ("2 2 2 2 2", "5 cells"),
        ("112000000300000", "15 cells"),
        ("0x11200000030000011", "17 cells"),
        ("2,2,4,0\n0,n/a,0,0\n0,8,0,0\n0,0,0,2", "row 2, cell 2: \"n/a\" is not a tile"),
        ("[[2, 'N/A'], [0, 4]]", "row 1, cell 2: \"N/A\" is not a tile"),
        ("[2, 0, 0]\n[0, 3, 0]\n[0, 0, 4]", "row 2, cell 2"),
        ("[[[2, 0], [0, 4]], [[2, 0], [4, 0]]]", "give one board"),
        (r#"{"before": [[2, 0], [0, 4]], "after": [[2, 0], [4, 0]]}"#, "no field called \"board\""),
        (&"[".repeat(60_000), "brackets"),
        (&("[".repeat(200) + &"]".repeat(200)), "recursion limit"),
        (&sample("emoji-names.txt"), "':' is not a digit or a letter"),
        ("112000000300000!", "row 4, cell 4"),
        ("[[2,2],[0,0]", "brackets"),
        ("2 140737488355328/0 0", "above the largest tile"),
        ("70368744177664 70368744177664/0 0", "could merge past"),
        (&"2 2/".repeat(9), "not 9x2"),
        (&"2 ".repeat(40_000), "at most 64 KiB"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn files_are_decoded_as_they_were_saved() {
    let units = || "\u{feff}é2".encode_utf16();
    assert_eq!(decode_text(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), "é2");
    assert_eq!(decode_text(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), "é2");
    assert_eq!(decode_text("\u{feff}é2".as_bytes()), "é2");
    let in_latin_1 = decode_text(b"2 \xb7/4 8").parse::<Board>();
    assert!(in_latin_1.unwrap_err().to_string().contains("save it as UTF-8"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: proptest::test_runner::RngSeed::Fixed(2048), ..Default::default() })]

    #[test]
    fn any_text_gives_an_error_or_a_board_that_reads_back(text in r#"[0248xé|│,;/\[\](){}:'"“\\# \t\n._-]{0,24}"#) {
        if let Ok(board) = text.parse::<Board>() {
            prop_assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
}

#[test]
fn words_under_a_closed_grid_are_no_row() {
    let grid = "---------\n| 8 | 4 |\n---------\n|   |> 2 <|\n---------\n";
    assert_eq!(format!("{grid}score 16 max 8\ngame# 2\n").parse(), "8 4/0 2".parse::<Board>());
    assert!(format!("{grid}score 16\n{grid}").parse::<Board>().is_err());
}

#[test]
fn groups_of_exponents_take_the_size_given() {
    assert_eq!(
        Board::read("1230 0004", "2x4".parse().ok()).map(|reading| reading.board),
        "2 4 8 0/0 0 0 16".parse()
    );
}

/// The board and its note, or the error.
fn read(text: &str, size: Option<&str>) -> Result<(String, String), String> {
    let reading =
        Board::read(text, size.map(|size| size.parse().unwrap())).map_err(|error| error.to_string())?;
    Ok((reading.board.to_string(), reading.note.unwrap_or_default()))
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/boards/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn boards_that_are_easy_to_misread_are_read_right() {
    for (name, board, note) in [
        ("underscores.txt", "0 0 0 0/0 0 0 0/8 2 4 2/32 8 2 4", ""),
        ("x-for-empty.txt", "0 0 2 4/0 0 0 0/0 0 0 2/8 4 2 2", ""),
        ("thousands-as-k.txt", "16384 8192 4096 2048/128 256 512 1024/8 4 2 0/2 0 0 0", ""),
        ("thousands.csv", "1024 512 256 128/8 16 32 64/4 2 0 0/0 0 0 0", ""),
        ("tall-cells.txt", "2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2", ""),
        ("slanted-corners.txt", "0 0 2 0/4 32 0 0/64 8 2 0/512 16 8 4", ""),
        (
            "trailing-comma.csv",
            "2 2 4 0/0 0 0 0/0 8 1024 0/0 0 16 2",
            "ignored the separator that ends each row",
        ),
        ("words-below.txt", "0 0 0 16/0 0 4 32/0 2 16 8/4 8 4 2", "skipped line 6 (\"press a key\")"),
        ("gnome-save.txt", "0 0 0 2/0 0 4 8/0 2 16 32/2 8 64 128", "skipped line 1 (\"4 4\") and 1 more"),
    ] {
        for size in [None, Some("4")] {
            assert_eq!(read(&sample(name), size), Ok((board.into(), note.into())), "{name}");
        }
    }
}

#[test]
fn what_programs_print_is_read_right() {
    const CORNER: &str = "256 32 4 2/64 8 2 0/4 2 0 0/2 0 0 0";
    for (name, board, note) in [
        ("hex-zeros-dropped.txt", "0 0 0 0/0 0 0 4/2 8 4 2/512 64 32 16", "put zeros in front"),
        ("hex-low-cell-first.txt", "0 0 0 2/0 0 2 4/0 2 8 64/2 4 32 256", "first digit for the top left"),
        ("hex-with-walls.txt", "16 8 2 32768/4 2 0 32768/2 0 0 32768/32768 32768 32768 32768", "wall"),
        ("table-blank-header.md", CORNER, "skipped line 1"),
        ("list-of-strings.txt", "64 8 4 0/16 4 2 0/4 2 0 0/2 0 0 0", ""),
        ("indented.json", CORNER, ""),
        ("indented-object.json", CORNER, ""),
        ("numpy2-scalars.txt", CORNER, ""),
        ("comment-marks.txt", CORNER, "the # that starts each line"),
        ("escaped-line-ends.txt", CORNER, ""),
        ("log-lines-below.txt", CORNER, "skipped line 6"),
        ("value-and-flag.txt", CORNER, "flag"),
        ("dataframe.txt", CORNER, "numbers of the columns"),
    ] {
        for size in [None, Some("4")] {
            let (read, noted) = read(&sample(name), size).expect(name);
            assert_eq!(read, board, "{name}");
            assert!(noted.contains(note) && noted.is_empty() == note.is_empty(), "{name}: {noted}");
        }
    }
    assert!(read(r#"{"tiles_made": [2, 4, 8, 16]}"#, None).unwrap().1.contains("the field \"tiles_made\""));
    let (_, note) = read(&sample("hex-low-cell-first.txt"), None).unwrap();
    let turned = note.rsplit(' ').next().unwrap().trim_end_matches(')');
    assert_eq!(read(turned, None), Ok((CORNER.into(), String::new())));
}

#[test]
fn a_second_board_is_refused_by_its_line() {
    let rows = EXPECTED.replace('/', "\n");
    for (text, line) in [
        (sample("two-boards.txt"), 6),
        (format!("{rows}\n\n{rows}"), 6),
        ("[[2, 0],\n [0, 4]]\n[[2, 0],\n [4, 0]]".into(), 3),
    ] {
        let error = read(&text, None).unwrap_err();
        assert!(error.starts_with(&format!("line {line} ")) && error.contains("second board"), "{error}");
    }
}

#[test]
fn a_grid_of_exponents_is_refused_with_a_spelling_that_works() {
    let error = read(&sample("exponents.txt"), None).unwrap_err();
    let (_, spelling) = error.split_once("look like exponents: if they are, give them as ").unwrap();
    assert_eq!(read(spelling, None).unwrap().0, "0 0 2 4/0 2 8 16/2 4 32 64/8 16 128 512");
}

#[test]
fn what_is_assumed_is_noted() {
    for (text, size, board, note) in [
        ("2 2 4/0 8 0", None, "2 2 4/0 8 0", "read as 2x3 (2 rows of 3)"),
        ("2 2 4/0 8 0", Some("2x3"), "2 2 4/0 8 0", ""),
        ("2 2 4 0", None, "2 2/4 0", "read one row of 4 cells as 2x2"),
        ("2,\n0,", None, "2 0/0 0", "read the separator that ends each row as an empty cell"),
        ("2031", None, "4 0/8 2", "read one row of 4 cells as 2x2"),
        ("224\n000\n080", None, "4 4 16/0 0 0/0 256 0", "read each digit as an exponent, so 2 is the tile 4"),
        ("1o21", Some("2"), "2 16777216/4 2", "read the letter o as the tile 16777216"),
        ("--  --\n 2   0\n 0   4", None, "2 0/0 4", "skipped line 1 (\"--  --\")"),
        ("array([[2, 0],\n [0, 4]], dtype=uint8)", None, "2 0/0 4", ""),
        ("Out[3]: array([[2, 0], [0, 4]])", None, "2 0/0 4", ""),
        ("65k 33K/1M 131.072", None, "65536 32768/1048576 131072", ""),
    ] {
        assert_eq!(read(text, size), Ok((board.into(), note.into())), "{text:?}");
    }
}

#[test]
fn a_line_that_is_shaped_like_a_row_is_never_skipped() {
    for row in ["o o o o", "nan nan 2 4", "2z 4q 0 0", "two 2 4 8", "3K 3K 3K 3K"] {
        for text in [format!("{row}\n{EXPECTED}"), format!("{EXPECTED}\n{row}")] {
            assert!(read(&text, None).unwrap_err().contains("is not a tile"), "{text:?}");
        }
    }
}

#[test]
fn groups_keep_their_own_shape() {
    for (text, size) in [("1120 0000 0300 0001", "2x8"), ("2 2 4 0 0 0 0 0, 0 8 0 0 0 0 0 2", "4")] {
        assert!(read(text, Some(size)).unwrap_err().contains("the size given"), "{text}");
    }
}

#[test]
fn what_is_skipped_or_assumed_beside_a_board_is_noted() {
    for (text, board, note) in [
        ("2|4|8|\n4|0|8|\n2|0|0|\n0|0|2|", "2 4 8 0/4 0 8 0/2 0 0 0/0 0 2 0", "separator that ends each row"),
        ("|2|4|8|16|\n|-|-|-|-|\n|2|0|0|0|\n|0|0|0|2|", "2 4 8 16/2 0 0 0/0 0 0 2", "line 2"),
        ("Score: 16\n2 4\n2 0", "2 4/2 0", "Score"),
        ("Board 2\n2 4\n2 0", "2 4/2 0", "Board"),
        ("[[2, 4], [2, 0]]\n1364", "2 4/2 0", "1364"),
    ] {
        let reading = Board::read(text, None).unwrap();
        assert_eq!(reading.board, board.parse().unwrap(), "{text}");
        assert!(reading.note.as_ref().is_some_and(|said| said.contains(note)), "{text}: {:?}", reading.note);
    }
}
