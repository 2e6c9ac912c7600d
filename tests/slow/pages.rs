//! The pages, in a real browser.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Place, assert_has, assert_lacks, files, is_root, team};

const BROWSER_OPTIONS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--virtual-time-budget=5000",
    "--dump-dom",
];

/// Shows `page.html` at a phone's width, and takes a message from it as its own title.
const FRAME: &str = "<meta charset=utf-8>\
    <iframe src=page.html width=375 height=700></iframe>\
    <script>onmessage = (message) => document.title = message.data</script>";

fn browser() -> PathBuf {
    for name in ["chromium", "chromium-browser", "google-chrome"] {
        if let Ok(path) = which::which(name) {
            return path;
        }
    }
    panic!("the browser test needs Chromium: scripts/test-slow.sh installs it");
}

/// Loads a page at a phone's width, runs a script in it, and gives what that returns.
fn in_browser(place: &Place, page: &str, script: &str) -> Value {
    let probe = format!(
        "<script>parent.postMessage(JSON.stringify((() => {{ {script} }})()), '*')</script>"
    );
    place.write("page.html", place.read(page) + &probe);
    place.write("frame.html", FRAME);

    let mut command = assert_cmd::Command::new(browser());
    command.args(BROWSER_OPTIONS);
    // Chromium does not start as root with its own sandbox on.
    if is_root() {
        command.arg("--no-sandbox");
    }
    let profile = place.path("profile");
    command.arg(format!("--user-data-dir={}", profile.display()));
    let run = command.arg(place.path("frame.html")).assert().success();

    let document = str::from_utf8(&run.get_output().stdout).unwrap();
    let Some((_, from_title)) = document.split_once("<title>") else {
        panic!("the script failed: {document}");
    };
    let (title, _) = from_title.split_once("</title>").unwrap();
    serde_json::from_str(title).unwrap()
}

#[test]
fn the_pages_sort_filter_link_fit_a_phone_and_keep_text_as_text() {
    let hostile_id = "<img src=x onerror=window.injected=1>";
    let markup = format!("</pre></script>{hostile_id}<script>window.injected=1</script>");
    let prints_markup = files([("echo.py", format!("print({markup:?} * 3)"))]);
    let place = Place::with_class([
        ("ada", team("Ada Example 4021", false)),
        ("bob", team("Bob Sample 4022", true)),
        (hostile_id, prints_markup),
    ])
    .echo();
    place.run("class --assignment echo");

    let index = "grades/index.html";
    let expected = json!({
        "rows": "im,da,ob",
        "tableFitsPhone": true,
        "bars": 3,
        "rising": "im,ob,da",
        "falling": "da,ob,im",
        "searched": "ob",
        "toReview": "im",
        "showsDifference": true,
        "showsSource": true,
        "showsOthers": false,
        "detailsFitPhone": true,
        "injected": 0,
    });
    let seen = in_browser(&place, index, include_str!("use_index.js"));
    assert_eq!(seen, expected);

    let feedback = format!("grades/feedback/{hostile_id}.html");
    let script = "return {
        fitsPhone: document.documentElement.scrollWidth <= 375,
        injected: window.injected ?? document.images.length,
        showsMarkup: document.body.innerText.includes('onerror'),
    }";
    let expected = json!({ "fitsPhone": true, "injected": 0, "showsMarkup": true });
    assert_eq!(in_browser(&place, &feedback, script), expected);

    for page in [place.read(&feedback), place.read(index)] {
        assert_has(&page, "prefers-color-scheme: dark");
        // A page refers to nothing outside itself.
        assert_lacks(&page, "://");
    }
}
