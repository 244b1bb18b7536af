// What belongs to what. A *subject* is what the reader selected: a state, block, value, source line,
// piece of code, slot, machine instruction or table row. It stands for some IR instructions and
// some machine code, and those give the *tags* of all that is to be lit.
/* exported indexFunction, relate */
/* global counted, hex */
"use strict";

// A row names states as its table does. With FH4, `ownStates` has the function's numbers, from -1 up.
function addStatesToRows(shown, table) {
    const {ownStates} = shown.pieces[table.piece];
    for (const record of table.rows) {
        record.states = [];
        for (let state = record.firstState; state <= record.lastState; state++)
            record.states.push(ownStates ? ownStates[state + 1] : state);
    }
}

// An x64 scope table names no states. It has a row for each state around a range, innermost first.
function addStatesToScopes(shown, table) {
    let previous = {};
    for (const record of table.rows.filter(each => each.fields.some(field => field.name === "JumpTarget"))) {
        const inner = previous.code === record.code && shown.states[previous.states[0]];
        record.states = inner ? [inner.parent] : codeAt(shown, record.code).map(code => code.state);
        previous = record;
    }
}

// Adds to a function's facts the ways of looking them up.
function indexFunction(shown) {
    const funclets = new Map(shown.pieces.filter(piece => piece.isFunclet)
        .map((piece, index) => [piece.entry, index + 1]));
    shown.funcletAt = pad => funclets.get(pad) || 0;
    shown.blockOf = new Map(shown.blocks.map(block => [block.id, block]));
    shown.instructionOf = new Map();
    shown.labels = new Map();
    for (const block of shown.blocks)
        Object.assign(block, {funclet: shown.funcletAt(block.colour), instructions: []});
    for (const line of shown.ir.filter(each => each.block)) {
        if (!line.value) {
            shown.labels.set(line.text, line);
        } else if (!shown.instructionOf.has(line.value)) {
            shown.instructionOf.set(line.value, line);
            shown.blockOf.get(line.block).instructions.push(line);
        }
    }
    shown.instructions = [...shown.instructionOf.values()];
    for (const table of shown.tables) {
        addStatesToRows(shown, table);
        addStatesToScopes(shown, table);
    }
    shown.lines = new Set(shown.ir.map(line => line.line));
}

// The pads that a state stands for: its cleanup, its catchswitch, or its catches.
function padsOf(shown, number) {
    const state = shown.states[number];
    if (!state)
        return [];
    return state.kind !== "catch" ? [state.pad]
        : shown.handlers.filter(handler => handler.high + 1 === number).map(handler => handler.pad);
}

// The instruction that an offset falls in, as a list of one or none.
function codeAt(shown, offset) {
    const code = shown.code.findLast(each => each.offset <= offset);
    return code ? [code] : [];
}

class Relation {
    constructor(shown) {
        this.shown = shown;
        this.tags = new Set();
        this.words = [];
    }

    tag(kind, ...names) {
        names.forEach(name => this.tags.add(`${kind}:${name}`));
    }

    addCode(codes) {
        for (const code of codes) {
            this.tag("code", code.offset);
            this.tag("slot", code.slot);
        }
    }

    addInstructions(lines) {
        const values = new Set(lines.map(line => line.value));
        for (const line of lines) {
            this.tag("value", line.value);
            this.tag("block", line.block);
            this.tag("source", line.line);
        }
        this.addCode(this.shown.code.filter(code => values.has(code.value)));
    }

    // Only at a call that can throw does the state matter.
    addStatesOf(lines) {
        this.tag("state", ...new Set(lines.filter(line => line.canThrow).map(line => line.state)));
    }

    addBlocks(isWanted) {
        const blocks = new Set(this.shown.blocks.filter(isWanted).map(block => block.id));
        const lines = this.shown.instructions.filter(line => blocks.has(line.block));
        for (const block of blocks) {
            this.tag("label", block);
            this.tag("pad", block);
        }
        this.addInstructions(lines);
        this.addCode(this.shown.code.filter(code => blocks.has(code.block)));
        for (const handler of this.shown.handlers.filter(each => blocks.has(each.pad)))
            this.tag("value", handler.object);
        return lines;
    }

    state(number) {
        const {shown} = this;
        const state = shown.states[number];
        const calls = shown.instructions.filter(line => line.canThrow && line.state === number);
        const pads = new Set(padsOf(shown, number));
        this.tag("state", number);
        this.addInstructions(calls);
        this.addCode(shown.code.filter(code => code.kind === "store" && code.state === number));
        this.addBlocks(block => pads.has(block.id) || pads.has(block.colour));
        this.words.push(`State ${number}: ${state ? state.words : "outside every try and cleanup"}.`,
                        `${counted(calls.length, "call")} can throw in it.`,
                        state ? `Unwinding goes on in state ${state.parent}.` : "");
    }

    block(id) {
        const block = this.shown.blockOf.get(id);
        const piece = this.shown.pieces.find(each => each.entry === block.colour && each.isFunclet);
        this.tag("edges", id);
        this.addStatesOf(this.addBlocks(each => each === block));
        this.words.push(`Block ${block.name}, in ${piece ? `the funclet ${piece.symbol}` : "the function's body"}.`);
    }

    value(id) {
        const line = this.shown.instructionOf.get(id);
        const block = this.shown.blockOf.get(line.block);
        const unwind = line.opcode === "invoke" && block.edges.find(edge => edge.kind === "unwind");
        const area = this.shown.frame.find(each => each.value === id);
        this.addInstructions([line]);
        this.addStatesOf([line]);
        if (/pad$|catchswitch/.test(line.opcode))
            this.tag("pad", line.block);
        if (area)
            this.addCode(this.shown.code.filter(code => code.slot === area.name));
        if (unwind)
            this.tag("edges", line.block);
        const when = line.canThrow ? `in state ${line.state}` : "which cannot throw";
        this.words.push(line.callee ? `A call of ${line.callee}, ${when}.`
                                    : `The instruction ${line.opcode}, in block ${block.name}.`,
                        unwind ? `If it throws, ${this.shown.blockOf.get(unwind.to).name} is next.` : "");
    }

    line(number) {
        const lines = this.shown.instructions.filter(line => line.line === number);
        this.tag("source", number);
        this.tag("line", number);
        this.addInstructions(lines);
        this.addStatesOf(lines);
        this.tag("pad", ...lines.filter(line => /pad$|catchswitch/.test(line.opcode)).map(line => line.block));
        this.words.push(`Line ${number} became ${counted(lines.length, "IR instruction")} of ${this.shown.name}.`);
    }

    piece(index) {
        const piece = this.shown.pieces[index];
        this.tag("piece", index);
        this.addBlocks(block => block.colour === piece.entry);
        this.addCode(this.shown.code.filter(code => code.piece === index));
        this.words.push(`${piece.symbol}: ${piece.words}.`);
    }

    slot(index) {
        const area = this.shown.frame[index];
        const codes = this.shown.code.filter(code => code.slot === area.name);
        const values = new Set([area.value, ...codes.map(code => code.value)]);
        this.tag("slot", area.name);
        this.addCode(codes);
        for (const line of this.shown.instructions.filter(each => values.has(each.value)))
            this.tags.add(`value:${line.value}`).add(`block:${line.block}`).add(`source:${line.line}`);
        this.tag("pad", ...this.shown.handlers.filter(each => area.value && each.object === area.value)
            .map(handler => handler.pad));
        this.words.push(`${area.name}: ${counted(area.size, "byte")}, which the tables know as offset ${area.offset}.`);
    }

    code(offset) {
        for (const code of codeAt(this.shown, offset)) {
            this.addCode([code]);
            this.words.push(`Offset ${hex(code.offset, 4)}.`);
            if (code.kind === "store")
                this.state(code.state);
            else if (this.shown.instructionOf.has(code.value))
                this.value(code.value);
            else
                this.tag("block", code.block);
            if (code.kind === "prologue")
                this.tag("piece", code.piece);
        }
    }

    // A row that names the start of a funclet is about all of it.
    row({record, field}) {
        const piece = this.shown.pieces.findIndex(each => each.isFunclet && each.begin === record.code);
        this.tag("row", field.address);
        if (piece >= 0)
            this.addBlocks(block => block.colour === this.shown.pieces[piece].entry);
        else if (record.code !== undefined)
            this.addCode(codeAt(this.shown, record.code));
        (record.states || []).forEach(state => this.state(state));
        if (piece < 0 && record.code !== undefined)
            this.tag("block", ...codeAt(this.shown, record.code).map(code => code.block));
        this.words = [`${field.name} = ${field.value}${field.meaning ? `: ${field.meaning}` : ""}.`];
    }

    // Only the row that the runtime reads is lit, and not every row of the state.
    step(step) {
        const line = this.shown.instructionOf.get(step.value);
        this.tag("row", step.row);
        if (step.function === this.shown.id) {
            this.tag("current", step.state);
            if (line)
                this.addInstructions([line]);
            if (!line || /pad$/.test(line.opcode))
                this.addBlocks(block => block.id === step.block);
        }
        this.words.push(step.sentence); // the status line is what a screen reader speaks
    }
}

// A subject is an object with one property, such as {state: 2}. Gives its tags and a description.
function relate(shown, subject) {
    const relation = new Relation(shown);
    for (const [kind, which] of Object.entries(subject))
        relation[kind](which);
    return {tags: relation.tags, words: relation.words.join(" ")};
}
