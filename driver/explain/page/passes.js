// The IR pane: the function after each pass that changed it, then as it was compiled, and
// then each handler that was outlined from it.
/* exported PassPane */
/* global Pane, byId, clamp, coloured, compareLines, element, row, stateBadge, tinted */
"use strict";

const AS_COMPILED = {
    purpose: "What the code generator saw.",
    reason: "Go back to see how each pass led here.",
};
const AS_READ = {purpose: "The function as it came from the front end, before any pass."};
const AS_MADE = {
    purpose: "A handler that was outlined from this function.",
    reason: "The runtime calls it, and it reaches the locals through its parent's frame.",
};

class PassPane extends Pane {
    constructor(id, onChoose, onTurn) {
        super(id, onChoose);
        this.onTurn = onTurn;
        this.menu = byId("pass");
        this.menu.onchange = () => this.turn(0);
        byId("pass-back").onclick = () => this.turn(-1);
        byId("pass-forward").onclick = () => this.turn(1);
    }

    show(shown, steps) {
        this.shown = shown;
        const own = [...steps.filter(step => !step.handler), {lines: shown.ir, isLast: true}];
        const outlined = steps.filter(step => step.handler);
        const titleOf = step => step.isLast ? "as compiled" : step.pass || "as read";
        this.steps = [...own, ...outlined];
        this.menu.replaceChildren(
            ...own.map((step, index) => element("option", "", `${index + 1}/${own.length} ${titleOf(step)}`)),
            ...outlined.map(step => element("option", "", `${step.handler}: ${step.pass || "as outlined"}`)));
        this.draw(own.length - 1);
    }

    turn(by) {
        if (!this.shown)
            return;
        this.draw(clamp(this.menu.selectedIndex + by, 0, this.steps.length - 1));
        this.onTurn();
        const change = this.list.querySelector(".added, .removed");
        if (change)
            this.reveal(change);
    }

    draw(index) {
        const step = this.steps[index];
        const before = step.pass && this.steps.slice(0, index).reverse()
            .find(other => other.handler === step.handler);
        const lines = before ? compareLines(before.lines, step.lines) : step.lines;
        const count = change => lines.filter(line => line.change === change).length;
        const words = step.isLast ? AS_COMPILED : step.pass ? step : step.handler ? AS_MADE : AS_READ;
        this.menu.selectedIndex = index;
        byId("pass-back").disabled = index === 0;
        byId("pass-forward").disabled = index === this.steps.length - 1;
        byId("changes").textContent = before ? `+${count("added")} −${count("removed")}` : "";
        byId("reason").replaceChildren(words.purpose, " ", element("span", "", words.reason));
        this.clear();
        for (const line of lines)
            this.addLine(line, step);
    }

    // In an earlier step, an instruction that did not last is known only by its source line.
    addLine(line, step) {
        const sign = {added: "+", removed: "−", kept: " "}[line.change];
        const isLabel = line.block && !line.value;
        const made = row(`${line.change || ""} ${isLabel ? "label" : ""}`,
            sign && element("span", "sign", sign), coloured(line.text),
            step.isLast && line.canThrow && this.shown.states.length > 0 && stateBadge(line.state));
        const label = isLabel && !step.handler && this.shown.labels.get(line.text);
        if (step.isLast && line.block)
            tinted(made, this.shown.blockOf.get(line.block).funclet);
        if (label)
            this.add(made, {block: label.block}, [`label:${label.block}`]);
        else if (!step.handler && this.shown.instructionOf.has(line.value))
            this.add(made, {value: line.value}, [`value:${line.value}`]);
        else
            this.add(made, line.line ? {line: line.line} : null, [`line:${line.line}`]);
    }
}
