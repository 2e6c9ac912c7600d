//! Grades, written into the instructor's own copy of a course system's gradebook.

pub mod canvas;
pub mod moodle;

use anyhow::{Result, bail};

use crate::intake::{Match, Roster, Sheet};
use crate::model::{Platform, Points, Results, Student, Submission};
use crate::score::{Grade, Row};
use crate::text::{count, list};

#[derive(clap::Args)]
pub struct Choices {
    /// The heading of the column to fill in, or a part of it
    #[arg(long, value_name = "HEADING")]
    pub column: Option<String>,
    /// Fill in provisional scores too
    #[arg(long)]
    pub provisional: bool,
    /// Give 0 to students who handed in nothing
    #[arg(long)]
    pub zero_missing: bool,
    /// What to do when the gradebook's maximum is not the assignment's
    #[arg(long, value_enum, value_name = "HOW")]
    pub points: Option<Scaling>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Scaling {
    /// In proportion
    Scaled,
    /// As they are
    Raw,
}

/// Where the grades go.
struct Column {
    index: usize,
    /// The gradebook's own maximum, as it is written there.
    maximum: String,
}

pub struct Filled<'a> {
    /// What was done, and who was left out, a line each.
    pub report: Vec<String>,
    /// Each student who got a grade, with the submission that earned it.
    graded: Vec<(Student, &'a Submission)>,
}

/// The one heading that is, or else contains, what the instructor typed.
fn column_named(headings: &[String], wanted: &str, among: &[usize]) -> Result<usize> {
    let plain = |text: &str| text.trim().to_lowercase();
    let title = |column: usize| {
        plain(
            crate::text::regex!(r"\s*\(\d+\)\s*$")
                .split(&headings[column])
                .next()
                .unwrap_or_default(),
        )
    };
    let exact: Vec<usize> = among
        .iter()
        .copied()
        .filter(|&it| title(it) == plain(wanted))
        .collect();
    let partial: Vec<usize> = among
        .iter()
        .copied()
        .filter(|&it| plain(&headings[it]).contains(&plain(wanted)))
        .collect();
    match (exact.as_slice(), partial.as_slice()) {
        (&[only], _) | ([], &[only]) => Ok(only),
        _ => bail!(
            "choose the column with --column; there are: {}",
            list(among.iter().map(|&it| &headings[it]), 40)
        ),
    }
}

fn fill<'a>(
    sheet: &mut Sheet,
    roster: &Roster,
    column: &Column,
    platform: Platform,
    results: &'a Results,
    choices: &Choices,
) -> Result<Filled<'a>> {
    let has_comma = crate::text::regex!(r"^\d+,\d{1,2}$").is_match(&column.maximum);
    let number = |text: &str| {
        if has_comma {
            text.replace(',', ".")
        } else {
            text.replace(',', "")
        }
        .parse::<Points>()
        .ok()
    };
    let maximum = number(&column.maximum);
    let scale = match (maximum, choices.points) {
        (Some(maximum), None) if maximum != results.max_points => bail!(
            "the gradebook's maximum is {maximum}, and the assignment's is {}: add `--points scaled` or `--points raw`",
            results.max_points
        ),
        (Some(maximum), Some(Scaling::Scaled)) => maximum,
        (None, Some(Scaling::Scaled)) => bail!("the gradebook gives no maximum to scale to"),
        _ => results.max_points,
    };
    let (rows, mut lists) = claims(roster, platform, results);
    let (mut graded, mut filled) = (Vec::new(), 0);
    for (person, row) in roster.people.iter().zip(rows) {
        let present = sheet.cell(person.row, column.index).to_owned();
        let who = person.student.label();
        let points = match row.grade() {
            _ if present.eq_ignore_ascii_case("EX") => Err("Excused, and left so"),
            Grade::Final(points) => Ok(points),
            Grade::Provisional(points) if choices.provisional => Ok(points),
            Grade::Provisional(_) => {
                Err("Not filled in, as provisional (see `grade review`, or add --provisional)")
            }
            Grade::NothingHandedIn if choices.zero_missing && present.is_empty() => {
                Ok(Points::ZERO)
            }
            Grade::NothingHandedIn => Err(
                "Not filled in, as nothing was handed in (--zero-missing gives an empty cell 0)",
            ),
            Grade::Ungraded => {
                Err("Not filled in, as ungraded (set a score with `grade review --student`)")
            }
            Grade::Disputed => {
                Err("Not filled in, as in two teams (set a score with `grade review --student`)")
            }
        };
        let points = match points.map(|points| points.rescale(results.max_points, scale)) {
            Ok(points) => points,
            Err(why) => {
                lists.push((why, who));
                continue;
            }
        };
        if platform == Platform::Moodle && maximum.is_some_and(|maximum| points > maximum) {
            bail!(
                "{who} has {points}, above the maximum, and Moodle would skip that silently: add `--points scaled`"
            );
        }
        if !present.is_empty() && number(&present) != Some(points) {
            lists.push(("Replaced an earlier grade", format!("{who} had {present}")));
        }
        lists.extend(
            row.submissions
                .iter()
                .any(|it| it.late)
                .then_some(("Late, with nothing taken off", who)),
        );
        sheet.set_cell(
            person.row,
            column.index,
            points
                .to_string()
                .replace('.', if has_comma { "," } else { "." }),
        );
        graded.extend(
            row.submissions
                .first()
                .map(|&submission| (person.student.clone(), submission)),
        );
        filled += 1;
    }
    let heading = sheet.cell(roster.header.unwrap_or(0), column.index);
    let mut report = vec![format!(
        "Filled in `{heading}` for {filled} of {}.",
        count(roster.people.len(), "student")
    )];
    lists.sort_by_key(|(why, _)| *why);
    for names in lists.chunk_by(|a, b| a.0 == b.0) {
        report.push(format!(
            "{}: {}.",
            names[0].0,
            list(names.iter().map(|(_, who)| who), names.len())
        ));
    }
    Ok(Filled { report, graded })
}

/// For each person in the gradebook, the submissions that are theirs; and what could not be placed.
fn claims<'a>(
    roster: &Roster,
    platform: Platform,
    results: &'a Results,
) -> (Vec<Row<'a>>, Vec<(&'static str, String)>) {
    let mut rows: Vec<Row> = roster.people.iter().map(|_| Row::default()).collect();
    let mut lists = Vec::new();
    // Another system's numbers would be someone else's here.
    let same_system = results
        .submissions
        .iter()
        .filter_map(|it| it.uploader.as_ref())
        .all(|it| it.platform == platform);
    let by_account = |account: Option<&String>| roster.by_account(account.filter(|_| same_system)?);
    let place = |student: &Student, lists: &mut Vec<(&'static str, String)>| {
        let by_number =
            by_account(student.account.as_ref()).filter(|&it| roster.could_be(it, &student.name));
        match by_number.map_or_else(|| roster.find(student), Match::Sure) {
            Match::Sure(index) if !student.unknown => return Some(index),
            Match::Likely(index) if !student.unknown => {
                lists.push((
                    "Matched loosely",
                    format!(
                        "{} as {}",
                        student.label(),
                        roster.people[index].student.label()
                    ),
                ));
                return Some(index);
            }
            Match::Unknown(reason) => lists.push((
                "Got no grade",
                crate::report::words::teams::no_match(&student.label(), &reason),
            )),
            _ => lists.push((
                "Got no grade",
                format!("{} is an unknown partner", student.label()),
            )),
        }
        None
    };
    for upload in &results.submissions {
        let later = upload
            .superseded_by
            .as_ref()
            .and_then(|id| results.submissions.iter().find(|it| &it.id == id));
        let uploader = by_account(upload.uploader.as_ref().map(|uploader| &uploader.account));
        let mut owners: Vec<(usize, Option<&Student>)> =
            Vec::from_iter(uploader.map(|index| (index, None)));
        for student in upload.students.iter().filter(|_| later.is_none()) {
            let is_uploader = student.account.is_some()
                && student.account == upload.uploader.as_ref().map(|it| it.account.clone());
            let index = uploader
                .filter(|_| is_uploader)
                .or_else(|| place(student, &mut lists));
            owners.extend(index.map(|index| (index, Some(student))));
        }
        if upload.students.is_empty() && uploader.is_none() {
            match roster.by_handle(&upload.id) {
                Some(index) => owners.push((index, None)),
                None => lists.push((
                    "Got no grade",
                    format!("the submission {} names nobody", upload.id),
                )),
            }
        }
        let counting = later.unwrap_or(upload);
        for (index, student) in owners {
            rows[index].mentions.extend(student);
            if rows[index]
                .submissions
                .iter()
                .all(|known| known.id != counting.id)
            {
                rows[index].submissions.push(counting);
            }
        }
    }
    for student in results
        .absent
        .iter()
        .filter(|student| student.set_score.is_some())
    {
        place(student, &mut lists)
            .into_iter()
            .for_each(|index| rows[index].mentions.push(student));
    }
    (rows, lists)
}
