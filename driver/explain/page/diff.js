// What a pass changed. An instruction keeps its identity from pass to pass, so lines are matched
// by that, and not by looks.
/* exported compareLines */
"use strict";

// Unnamed values and blocks are numbered afresh in each printing, which is no change.
function keysOf(lines) {
    const identities = new Map();
    for (const line of lines) {
        const defined = /^\s*%(\d+) =|^(\d+):/.exec(line.text);
        if (defined)
            identities.set(defined[1] || defined[2], line.value || `b${line.block}`);
    }
    const seen = new Map();
    return lines.map(line => {
        const key = `${line.value} ` + line.text.replace(/(?:%|^)(\d+)\b/g,
            (name, number) => identities.has(number) ? `#${identities.get(number)}` : name);
        seen.set(key, (seen.get(key) || 0) + 1);
        return `${seen.get(key)} ${key}`;
    });
}

// The longest run of pairs whose `before` rises, by patience sorting.
function longestRise(pairs) {
    const piles = [];
    for (const pair of pairs) {
        let low = 0;
        for (let high = piles.length; low < high;) {
            const middle = (low + high) >> 1;
            if (piles[middle].before < pair.before)
                low = middle + 1;
            else
                high = middle;
        }
        piles[low] = {...pair, previous: piles[low - 1]};
    }
    const run = [];
    for (let pair = piles[piles.length - 1]; pair; pair = pair.previous)
        run.push(pair);
    return run.reverse();
}

// The lines of both, merged, each with its `change`: "kept", "added" or "removed".
function compareLines(before, after) {
    const places = new Map(keysOf(before).map((key, index) => [key, index]));
    const pairs = keysOf(after).map((key, index) => ({before: places.get(key), after: index}));
    const kept = longestRise(pairs.filter(pair => pair.before !== undefined));
    const merged = [];
    let old = 0;
    let fresh = 0;
    for (const pair of [...kept, {before: before.length, after: after.length}]) {
        for (; old < pair.before; old++)
            merged.push({...before[old], change: "removed"});
        for (; fresh < pair.after; fresh++)
            merged.push({...after[fresh], change: "added"});
        if (fresh < after.length)
            merged.push({...after[fresh], change: "kept"});
        old++;
        fresh++;
    }
    return merged;
}
