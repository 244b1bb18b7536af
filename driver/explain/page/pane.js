// A pane: a list of things that can be selected, by pointer or by key, and lit by their tags.
/* exported Pane */
/* global byId, clamp */
"use strict";

const HEADING_HEIGHT = 24;

class Pane {
    // onChoose(subject, pane) is called when the reader selects something here.
    constructor(id, onChoose) {
        this.section = byId(id);
        this.title = this.section.querySelector("h2").textContent;
        this.list = this.section.querySelector(".rows");
        this.onChoose = onChoose;
        this.list.tabIndex = 0;
        this.list.setAttribute("role", "listbox");
        this.list.setAttribute("aria-label", this.title);
        this.list.addEventListener("click", event => this.click(event));
        this.list.addEventListener("keydown", event => this.press(event));
        this.forget();
    }

    forget() {
        this.options = [];
        this.tagged = new Map();
        this.lit = [];
        this.mark(-1);
    }

    clear() {
        this.forget();
        this.list.replaceChildren();
    }

    // Any of `tags` lights the element. If it has a `subject`, selecting it selects that.
    register(made, subject, tags) {
        if (subject) {
            made.id = `${this.section.id}-${this.options.length}`;
            made.dataset.index = this.options.length;
            made.setAttribute("role", "option");
            this.options.push({made, subject});
        }
        for (const tag of tags) {
            if (!this.tagged.has(tag))
                this.tagged.set(tag, []);
            this.tagged.get(tag).push(made);
        }
        return made;
    }

    add(made, subject = null, tags = []) {
        this.list.append(this.register(made, subject, tags));
    }

    mark(index) {
        if (this.options[this.current])
            this.options[this.current].made.removeAttribute("aria-selected");
        this.current = index;
        this.list.removeAttribute("aria-activedescendant");
        if (index >= 0) {
            this.options[index].made.setAttribute("aria-selected", "true");
            this.list.setAttribute("aria-activedescendant", this.options[index].made.id);
        }
    }

    choose(index) {
        if (this.options.length === 0)
            return;
        this.mark(clamp(index, 0, this.options.length - 1));
        const {made, subject} = this.options[this.current];
        this.onChoose(subject, this);
        this.reveal(made);
    }

    // Tags come in order of importance, so the first element lit is the one to bring into sight.
    light(tags, isOrigin) {
        for (const made of this.lit)
            made.classList.remove("lit");
        this.lit = [...tags].flatMap(tag => this.tagged.get(tag) || []);
        for (const made of this.lit)
            made.classList.add("lit");
        if (!isOrigin) {
            this.mark(-1);
            this.revealLit();
        }
    }

    revealLit() {
        const made = this.current >= 0 ? this.options[this.current].made : this.lit[0];
        if (made)
            this.reveal(made);
    }

    // Shows as much as fits of the run of lit rows that starts at `made`, clear of a stuck heading.
    reveal(made) {
        const {list} = this;
        const first = made.matches(".heading") ? made.nextElementSibling : made; // it may be stuck
        let last = first;
        while (this.current < 0 && last.matches(".lit:has(+ .lit:not(.heading))"))
            last = last.nextElementSibling;
        const top = first.offsetTop - HEADING_HEIGHT;
        const bottom = last.offsetTop + last.offsetHeight;
        if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight)
            list.scrollTop = top - Math.max(0, list.clientHeight - (bottom - top)) / 3;
    }

    click(event) {
        const option = event.target.closest("[role=option]");
        if (option)
            this.choose(Number(option.dataset.index));
    }

    // The first key takes up what is lit here, so that one can follow a thing from view to view.
    press(event) {
        const moves = {ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1, Enter: 0,
                       PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity};
        const move = moves[event.key];
        if (move === undefined || event.altKey || event.ctrlKey || event.metaKey)
            return;
        event.preventDefault();
        if (this.current >= 0 || !Number.isFinite(move)) {
            this.choose(this.current + move);
        } else {
            const lit = this.lit.find(made => made.dataset.index);
            this.choose(lit ? Number(lit.dataset.index) : 0);
        }
    }
}
