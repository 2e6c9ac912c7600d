// Uses the instructor's page as a person would, and returns what was seen at each step.
// This is the body of a function, which `pages.rs` runs inside the page.

const isShown = (element) => element.offsetHeight > 0;
const fitsPhone = () => document.documentElement.scrollWidth <= 375;

// The second and third letters of an id tell the rows apart, and have no markup in them.
function shownRows() {
  const rows = [...document.querySelectorAll("tbody tr")].filter(isShown);
  return rows.map((row) => row.cells[0].innerText.slice(1, 3)).join();
}

const seen = {};
seen.rows = shownRows();
seen.tableFitsPhone = fitsPhone();
seen.bars = [...document.querySelectorAll(".chart i")].filter(isShown).length;

const scoreHeading = document.querySelectorAll("th")[1];
scoreHeading.click();
seen.rising = shownRows();
scoreHeading.click();
seen.falling = shownRows();

const searchBox = document.getElementById("search");
searchBox.value = "sample";
searchBox.dispatchEvent(new Event("input"));
seen.searched = shownRows();
searchBox.value = "";
document.getElementById("only-review").click();
seen.toReview = shownRows();

document.querySelector("#review + ul a").click();
const details = document.body.innerText;
seen.showsDifference = details.includes("First difference");
seen.showsSource = details.includes("echo.py");
seen.showsOthers = details.includes("Ada");
seen.detailsFitPhone = fitsPhone();
seen.injected = window.injected ?? document.images.length;
return seen;
