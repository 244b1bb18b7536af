// Reads the facts, makes the panes, and passes each selection on to all of them.
/* global GraphPane, Pane, PassPane, TracePane, addControls, byId, counted, element, indexFunction,
   markOwnLines, note, relate, showCode, showFrame, showSource, showStates, showTables */
"use strict";

const INVITATION = "Select anything to see it in every view, or press Step to follow a throw. ? lists the keys.";

// Each character of a string stands for one byte, which need not be valid UTF-8.
function readFacts() {
    const decoder = new TextDecoder();
    return JSON.parse(byId("data").textContent, (key, value) => {
        if (typeof value === "string" && /[\x80-\xFF]/.test(value))
            return decoder.decode(Uint8Array.from(value, character => character.charCodeAt(0)));
        return value === null ? "" : value;
    });
}

class Page {
    constructor(facts) {
        const choose = (subject, origin) => this.choose(subject, origin);
        this.facts = facts;
        this.subject = {};
        this.panes = {
            source: new Pane("source", choose),
            states: new Pane("states", choose),
            frame: new Pane("frame", choose),
            ir: new PassPane("ir", choose, () => this.light([this.panes.ir], null)),
            code: new Pane("code", choose),
            graph: new GraphPane("graph", choose),
            tables: new Pane("tables", choose),
            trace: new TracePane("trace", choose, facts.trace),
        };
        for (const each of facts.functions) {
            indexFunction(each);
            const states = each.states.length > 0 ? ` (${counted(each.states.length, "state")})` : "";
            byId("function").append(element("option", "", each.name + states));
        }
        byId("function").onchange = event => {
            this.show(facts.functions[event.target.selectedIndex]);
            this.choose({}, null);
        };
        document.title = `${facts.path} – ehc explain`;
        byId("file").textContent = facts.path.replace(/.*[/\\]/, "");
        byId("status").textContent = INVITATION;
        showSource(this.panes.source, facts.source);
        addControls(Object.values(this.panes), () => this.choose({}, null));

        const [richest] = [...facts.functions].sort((one, other) => other.states.length - one.states.length);
        if (richest)
            this.show(richest);
        else
            this.panes.ir.add(note("This module defines no functions."));
    }

    show(shown, origin) {
        const {facts, panes} = this;
        this.shown = shown;
        byId("function").selectedIndex = facts.functions.indexOf(shown);
        byId("settings").textContent = [facts.target, facts.level, shown.personality].filter(Boolean).join(" · ");
        markOwnLines(panes.source, shown, origin !== panes.source);
        showStates(panes.states, shown);
        showFrame(panes.frame, shown);
        panes.ir.show(shown, facts.steps.filter(step => step.owner === shown.id));
        showCode(panes.code, shown);
        panes.graph.show(shown.blocks);
        showTables(panes.tables, shown, facts.thrown);
    }

    // A step of the trace, or a line of the source, may belong to another function.
    choose(subject, origin) {
        if (!this.shown)
            return;
        const owns = each => subject.step ? each.id === subject.step.function : each.lines.has(subject.line);
        const owner = !owns(this.shown) && origin !== this.panes.ir && this.facts.functions.find(owns);
        if (owner)
            this.show(owner, origin);
        this.subject = subject;
        this.light(Object.values(this.panes), origin);
    }

    light(panes, origin) {
        const {tags, words} = relate(this.shown, this.subject);
        for (const pane of panes)
            pane.light(tags, pane === origin);
        byId("status").textContent = words || INVITATION;
    }
}

new Page(readFacts());
