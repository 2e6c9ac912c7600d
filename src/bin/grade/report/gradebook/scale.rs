//! Points as one gradebook has them: out of its own maximum, and with its own decimal mark.

use anyhow::{Result, bail};

use super::choices::Scaling;
use crate::model::Points;
use crate::text::regex;

pub struct Scale {
    /// The gradebook's own, if it gives one.
    pub maximum: Option<Points>,
    has_decimal_comma: bool,
    /// The assignment's maximum.
    from: Points,
    /// What a full score becomes.
    to: Points,
}

impl Scale {
    /// The way in which the gradebook writes its maximum shows its decimal mark.
    pub fn new(written_maximum: &str, from: Points, scaling: Option<Scaling>) -> Result<Self> {
        let has_decimal_comma = regex!(r"^\d+,\d{1,2}$").is_match(written_maximum);
        let maximum = parse(written_maximum, has_decimal_comma);
        let to = match (maximum, scaling) {
            (Some(maximum), None) if maximum != from => bail!(
                "the gradebook's maximum is {maximum}, and the assignment's is {from}: add \
                 `--points scaled` to scale the scores, or `--points raw` to keep them as they are"
            ),
            (Some(maximum), Some(Scaling::Scaled)) => maximum,
            (None, Some(Scaling::Scaled)) => bail!("the gradebook gives no maximum to scale to"),
            _ => from,
        };
        Ok(Self {
            maximum,
            has_decimal_comma,
            from,
            to,
        })
    }

    pub fn convert(&self, points: Points) -> Points {
        points.rescale(self.from, self.to)
    }

    pub fn read(&self, cell: &str) -> Option<Points> {
        parse(cell, self.has_decimal_comma)
    }

    pub fn write(&self, points: Points) -> String {
        let text = points.to_string();
        if self.has_decimal_comma {
            text.replace('.', ",")
        } else {
            text
        }
    }
}

/// A comma that is no decimal mark stands between thousands.
fn parse(cell: &str, has_decimal_comma: bool) -> Option<Points> {
    let comma = if has_decimal_comma { "." } else { "" };
    cell.replace(',', comma).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nine_of_ten(maximum: &str, scaling: Option<Scaling>) -> Result<String> {
        let scale = Scale::new(maximum, Points::whole(10), scaling)?;
        Ok(scale.write(scale.convert(Points::whole(9))))
    }

    #[test]
    fn another_maximum_is_used_only_when_the_instructor_says_how() {
        assert_eq!(nine_of_ten("10.00", None).unwrap(), "9");
        assert_eq!(nine_of_ten("", None).unwrap(), "9");
        assert_eq!(nine_of_ten("5,00", Some(Scaling::Scaled)).unwrap(), "4,5");
        assert_eq!(
            nine_of_ten("1,000.00", Some(Scaling::Scaled)).unwrap(),
            "900"
        );
        assert_eq!(nine_of_ten("50", Some(Scaling::Raw)).unwrap(), "9");
        assert!(nine_of_ten("50", None).is_err());
        assert!(nine_of_ten("", Some(Scaling::Scaled)).is_err());
    }
}
