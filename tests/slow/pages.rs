//! The pages, in a real browser.

use crate::support::{Place, assert_has, files, is_root, team};

/// Loads a page at a phone's width, runs a script in it, and gives what that returns.
fn in_browser(place: &Place, page: &str, script: &str) -> String {
    let probe = format!(
        "<script>parent.postMessage(JSON.stringify((() => {{ {script} }})()), '*')</script>"
    );
    place.write("page.html", place.read(page) + &probe);
    let frame = "<iframe src=page.html width=375 height=700></iframe><script>onmessage = (it) => document.title = it.data</script>";
    place.write("frame.html", format!("<meta charset=utf-8>{frame}"));
    let browser = ["chromium", "chromium-browser", "google-chrome"]
        .into_iter()
        .find_map(|name| which::which(name).ok());
    let mut command = assert_cmd::Command::new(
        browser.expect("the browser test needs Chromium: scripts/test.sh installs it"),
    );
    command.args("--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic".split(' '));
    command
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!(
            "--user-data-dir={}",
            place.path("profile").display()
        ));
    let run = command
        .args(["--virtual-time-budget=5000", "--dump-dom"])
        .arg(place.path("frame.html"))
        .assert()
        .success();
    let dom = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    dom.split(['<', '>'])
        .skip_while(|part| *part != "title")
        .nth(1)
        .unwrap_or_else(|| panic!("the script failed: {dom}"))
        .to_owned()
}

#[test]
fn the_pages_sort_filter_link_fit_a_phone_and_keep_text_as_text() {
    let markup =
        "</pre></script><img src=x onerror=window.injected=1><script>window.injected=1</script>";
    let hostile = "<img src=x onerror=window.injected=1>";
    let class = [
        ("ada", team("Ada Example 4021", false)),
        ("bob", team("Bob Sample 4022", true)),
        (
            hostile,
            files([("echo.py", format!("print({markup:?} * 3)"))]),
        ),
    ];
    let place = Place::with_class(class).echo();
    place.run("class --assignment echo");
    let script = r##"
        const ids = () => [...document.querySelectorAll("tbody tr")].filter((it) => it.offsetHeight).map((it) => it.cells[0].innerText.slice(1, 3)).join();
        const fits = () => document.documentElement.scrollWidth <= 375;
        const seen = [ids(), fits(), [...document.querySelectorAll(".chart i")].filter((bar) => bar.offsetHeight).length];
        document.querySelectorAll("th")[1].click(); seen.push(ids());
        document.querySelectorAll("th")[1].click(); seen.push(ids());
        search.value = "sample"; search.dispatchEvent(new Event("input")); seen.push(ids());
        search.value = ""; document.getElementById("only-review").click(); seen.push(ids());
        document.querySelector("#review + ul a").click();
        const shown = document.body.innerText;
        return [...seen, shown.includes("First difference"), shown.includes("echo.py"), shown.includes("Ada"), fits(), window.injected ?? document.images.length];"##;
    let expected = r#"["im,da,ob",true,3,"im,ob,da","da,ob,im","ob","im",true,true,false,true,0]"#;
    assert_eq!(in_browser(&place, "grades/index.html", script), expected);

    let page = format!("grades/feedback/{hostile}.html");
    let script = "return [document.documentElement.scrollWidth <= 375, window.injected ?? document.images.length, document.body.innerText.includes('onerror')]";
    assert_eq!(in_browser(&place, &page, script), "[true,0,true]");
    for text in [place.read(&page), place.read("grades/index.html")] {
        assert_has(&text, "prefers-color-scheme: dark");
        assert!(
            !text.contains("://"),
            "a page refers to something outside itself"
        );
    }
}
