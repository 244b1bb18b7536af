// What is around the panes: hiding and enlarging them, the theme, help, and the keys of the page.
/* exported addControls */
/* global byId, element */
"use strict";

function switchTheme() {
    const {dataset} = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark"
                                 : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
}

// With no pane, puts back the one that is enlarged.
function enlarge(pane, panes) {
    for (const other of panes) {
        const isEnlarged = other === pane && !other.section.classList.contains("enlarged");
        other.section.classList.toggle("enlarged", isEnlarged);
        other.enlarger.setAttribute("aria-pressed", isEnlarged);
    }
    panes.forEach(other => other.revealLit());
}

function setVisible(pane, isVisible) {
    pane.section.hidden = !isVisible;
    pane.toggle.setAttribute("aria-pressed", isVisible);
    pane.revealLit();
}

function addButtons(pane, number, panes) {
    pane.toggle = element("button", "", pane.title);
    pane.toggle.title = `Show or hide this view; ${number} goes to it`;
    pane.toggle.onclick = () => {
        enlarge(null, panes);
        setVisible(pane, pane.section.hidden);
    };
    byId("toggles").append(pane.toggle);
    setVisible(pane, true);

    pane.enlarger = element("button", "enlarge", "⤢");
    pane.enlarger.title = "Enlarge, or put back (M)";
    pane.enlarger.setAttribute("aria-label", `Enlarge ${pane.title}`);
    pane.enlarger.onclick = () => enlarge(pane, panes);
    pane.section.querySelector("header").append(pane.enlarger);
}

function goTo(pane, panes) {
    setVisible(pane, true);
    if (!pane.list.offsetParent)
        enlarge(pane, panes);
    pane.list.focus();
}

function addControls(panes, selectNothing) {
    const press = id => () => byId(id).click();
    const focused = () => panes.find(pane => pane.section.contains(document.activeElement));
    const keys = new Map(Object.entries({
        "n": press("step-forward"), "p": press("step-back"),
        "]": press("pass-forward"), "[": press("pass-back"),
        "+": press("zoom-in"), "=": press("zoom-in"), "-": press("zoom-out"), "0": press("zoom-fit"),
        "t": press("theme"), "?": press("show-help"),
        "f": () => byId("function").focus(),
        "m": () => enlarge(focused(), panes),
        "escape": () => document.querySelector(".enlarged") ? enlarge(null, panes) : selectNothing(),
    }));
    panes.forEach((pane, index) => {
        addButtons(pane, index + 1, panes);
        keys.set(`${index + 1}`, () => goTo(pane, panes));
    });
    byId("theme").onclick = switchTheme;
    byId("show-help").onclick = () => byId("help").showModal();
    document.addEventListener("keydown", event => {
        const action = keys.get(event.key.toLowerCase());
        const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) &&
                           !event.getModifierState("AltGraph");
        if (action && !isShortcut && !byId("help").open) {
            event.preventDefault();
            action();
        }
    });
}
