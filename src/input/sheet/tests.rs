use super::*;

fn parse(text: &str) -> Result<Sheet> {
    Sheet::with_columns("a.csv", text, 4, &["days", "credits"])
}

#[track_caller]
fn read(text: &str) -> String {
    Vec::from_iter(parse(text).unwrap().rows.iter().map(|row| row.cells.join("|"))).join(" ")
}

#[test]
fn ordinary_sheets_read_like_a_clean_one() {
    let wide = format!("days{0}credits\n4{0}10\n8{0}30\n", ",".repeat(2000));
    let sheets = [
        "My days, for Monday;;\n\n;Days ; credits\n;;\n\n;4;10\n;8;30\n",
        ",days,credits\n0,4,10\n7,8,30\n",
        "# days,credits\n4,10\n# more days, now\n8,30\n",
        "# days credits\n4   10\n8 30\n",
        "# days, credits\ndays,credits\n#comment\n4,10\n8,30",
        "label,days,credits\n#2 faster,4,10\n\"two\n\"\"lines\"\"\",8,30\nTotal:,12,40\nAverage,6,20\n",
        "days,credits,Why\n4,10,slow,see above\n8,30,\n",
        &wide,
    ];
    for sheet in sheets {
        assert_eq!(read(sheet), "4|10 8|30", "{sheet}");
    }
    assert_eq!(read("days\n0,5\n#N/A\n"), "0,5 #N/A");
    assert_eq!(read("label,days\nlow,1\nhigh,9\naverage,3\n"), "1 9 3");
}

#[test]
fn other_cells_settle_what_a_mark_means() {
    assert_eq!(read("credits\n\"750,000\"\n\"1,250,000\"\n"), "750000 1,250,000");
    assert_eq!(read("days;credits\n0,5;750.000\n1,125;3\n"), "0,5|750000 1.125|3");
    assert_eq!(read("days,credits\n0.750,500.000\n"), "0.750|500");
    assert_eq!(read("days,credits\n0.75,500.000\n"), "0.75|500.000");
}

#[test]
fn what_is_left_out_is_named() {
    let sheet = parse("id,days,why,kills\n1,4,slow,3\n# 2,6\nTotal,4\n").unwrap();
    assert_eq!((sheet.rows[0].line, &sheet.unknown_numbers[..]), (2, &["kills".to_owned()][..]));
    assert!(sheet.warnings[0].message.ends_with("`why`, `kills`"));
    assert!(sheet.warnings[1].message.ends_with("3, 4"));
}

#[test]
fn a_faulty_sheet_is_refused_with_its_line_and_cause() {
    let cases = [
        ("days,credits\n1,0,5\n", "a.csv:2: `5`"),
        ("days\n1\n2\n3\n4\n5\n", "limit of 4 rows"),
        ("days,note\n1,\"fast\n2,slow\n", "a.csv:2: a quote"),
        ("days,note\n1,\"fast\n2,\"slow\"\n3,x\n", "a.csv:2: a quote"),
        ("days,credtis\n1,2\n", "did you mean `credits`"),
        ("days,Days\n1,2\n", "two columns"),
        (&format!("days{}\n1\n", ",".repeat(20_000)), "16384 columns"),
    ];
    for (sheet, phrase) in cases {
        let said = parse(sheet).unwrap_err().to_string();
        assert!(said.contains(phrase), "{said}");
    }
}
