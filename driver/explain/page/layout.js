// Layered layout of a graph, after Sugiyama.
//
// Boxes stand in layers. An edge that passes a layer has a lane of its own there, and bends only in
// the gaps between layers, so it never cuts a box. Edges of one kind to one box share their lanes.
/* exported layOut */
"use strict";

const BOX_GAP = 22;
const LANE_GAP = 11;
const LAYER_GAP = 30;
const SWEEPS = 12;

const mean = numbers => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

// Depth first from each box in turn, along `next`. An edge to a lower rank goes back.
function rankInReversePostorder(boxes) {
    const order = [];
    const visits = new Map();
    for (const root of boxes) {
        const stack = visits.has(root) ? [] : [root];
        while (stack.length > 0) {
            const box = stack[stack.length - 1];
            const visited = visits.get(box) || 0;
            visits.set(box, visited + 1);
            if (visited === box.next.length)
                order.push(stack.pop());
            else if (!visits.has(box.next[visited]))
                stack.push(box.next[visited]);
        }
    }
    order.reverse().forEach((box, rank) => { box.rank = rank; });
    return order;
}

// What follows a loop should stand below all of it, and not beside it.
function putExitsBelow(header, latch, order) {
    const body = new Set([latch]);
    for (const box of order.slice(header.rank, latch.rank).reverse())
        if (box.edges.some(({to}) => body.has(to)))
            body.add(box);
    for (const box of body)
        latch.next.push(...box.edges.map(({to}) => to).filter(to => !body.has(to) && to.rank > box.rank));
}

function assignLayers(boxes) {
    const layers = [];
    for (const box of boxes)
        Object.assign(box, {next: box.edges.map(({to}) => to), layer: 0, above: [], below: []});
    const order = rankInReversePostorder(boxes);
    for (const box of order)
        box.edges.filter(({to}) => to.rank < box.rank).forEach(({to}) => putExitsBelow(to, box, order));
    for (const box of rankInReversePostorder(boxes))
        for (const to of box.next.filter(each => each.rank > box.rank))
            to.layer = Math.max(to.layer, box.layer + 1);
    for (const box of boxes)
        (layers[box.layer] = layers[box.layer] || []).push(box);
    return layers;
}

function link(upper, lower) {
    if (!upper.below.includes(lower)) {
        upper.below.push(lower);
        lower.above.push(upper);
    }
}

// An edge that goes back leaves downwards too, turns, and climbs past both of its boxes.
function addLanes(from, edge, layers, lanes) {
    edge.goesBack = edge.to.layer <= from.layer;
    const [first, last] = edge.goesBack ? [edge.to.layer, from.layer]
                                        : [from.layer + 1, edge.to.layer - 1];
    edge.lanes = [];
    for (let layer = first; layer <= last; layer++) {
        const key = `${edge.to.rank} ${edge.kind} ${layer}`;
        if (!lanes.has(key)) {
            lanes.set(key, {layer, width: 0, above: [], below: [],
                            beside: edge.goesBack && layer === first ? edge.to : null});
            layers[layer].push(lanes.get(key));
        }
        edge.lanes.push(lanes.get(key));
    }
    const chain = edge.goesBack ? edge.lanes : [from, ...edge.lanes, edge.to];
    chain.slice(1).forEach((lower, index) => link(chain[index], lower));
    if (edge.goesBack)
        edge.lanes[edge.lanes.length - 1].beside = from;
}

// Where a node would like to be: among its neighbours on one side.
function wish(node, side) {
    if (node[side].length > 0)
        return mean(node[side].map(neighbour => neighbour.x));
    return node.beside ? node.beside.x - node.beside.width / 2 - LANE_GAP : node.x;
}

// Puts the nodes as near their wishes as their order allows: those that collide move as one.
function place(layer) {
    const groups = [];
    let offset = 0;
    layer.forEach((node, index) => {
        const left = layer[index - 1];
        if (left)
            offset += (left.width + node.width) / 2 + (left.width && node.width ? BOX_GAP : LANE_GAP);
        node.offset = offset;
        const weight = node.width ? 1 : 4; // straight lanes matter most
        let group = {nodes: [node], weight, sum: weight * (node.wish - offset)};
        for (let last; (last = groups[groups.length - 1]) &&
                       last.sum / last.weight > group.sum / group.weight; groups.pop())
            group = {nodes: last.nodes.concat(group.nodes), weight: last.weight + group.weight,
                     sum: last.sum + group.sum};
        groups.push(group);
    });
    for (const group of groups)
        for (const node of group.nodes)
            node.x = group.sum / group.weight + node.offset;
}

function arrange(layers) {
    layers.flat().forEach(node => { node.x = 0; });
    for (let sweep = 0; sweep <= SWEEPS; sweep++) {
        const goesDown = sweep % 2 === 0;
        for (const layer of goesDown ? layers : [...layers].reverse()) {
            layer.forEach(node => { node.wish = wish(node, goesDown ? "above" : "below"); });
            layer.sort((left, right) => left.wish - right.wish);
            place(layer);
        }
    }
}

// A gap grows with the sideways run of its edges, which would otherwise lie flat on one another.
function stackLayers(layers) {
    let top = LAYER_GAP;
    for (const layer of layers) {
        const bottom = top + Math.max(...layer.map(node => node.height || 0));
        const runs = layer.flatMap(node => node.below.map(lower => Math.abs(lower.x - node.x)));
        layer.forEach(node => Object.assign(node, {y: top, bottom}));
        top = bottom + LAYER_GAP + Math.min(60, Math.max(0, ...runs) / 12);
    }
    return top;
}

// Spreads the ends of edges along a side of a box, in the order of where they lead.
function spread(box, edges, towards, end) {
    const places = [...new Set(edges.map(towards))].sort((left, right) => left - right);
    const step = Math.min(22, box.width / (places.length + 1));
    for (const edge of edges)
        edge[end] = box.x + step * (places.indexOf(towards(edge)) - (places.length - 1) / 2);
}

// A path runs from the arrow's head to its tail, so that dashes agree where edges share a lane.
function pathOf(edge) {
    const {from, to, goesBack} = edge;
    let [x, y] = [edge.endX, to.y - 7];
    let path = `M${x} ${to.y}V${y}`;
    const bend = (nextX, nextY, turn) => {
        const middle = (y + nextY) / 2 + turn;
        path += `C${x} ${middle} ${nextX} ${middle} ${nextX} ${nextY}`;
        [x, y] = [nextX, nextY];
    };
    [...edge.lanes].reverse().forEach((lane, index) => {
        bend(lane.x, goesBack ? lane.y : lane.bottom, goesBack && index === 0 ? -20 : 0);
        y = goesBack ? lane.bottom : lane.y;
        path += `V${y}`;
    });
    bend(edge.startX, from.bottom, goesBack ? 22 : 0);
    return `${path}V${from.y + from.height}`;
}

function route(boxes) {
    const arrivals = new Map(boxes.map(box => [box, []]));
    for (const from of boxes) {
        for (const edge of from.edges) {
            edge.from = from;
            if (edge.goesBack)
                edge.lanes.reverse();
            arrivals.get(edge.to).push(edge);
        }
        spread(from, from.edges, edge => (edge.lanes[0] || edge.to).x, "startX");
    }
    for (const [to, edges] of arrivals) {
        spread(to, edges, edge => (edge.lanes[edge.lanes.length - 1] || edge.from).x, "endX");
        edges.forEach(edge => { edge.path = pathOf(edge); });
    }
}

// A box has `width`, `height` and `edges`, each with `to` and `kind`. It is given `x`, its middle,
// and `y`, its top; each edge is given an SVG `path`. Returns the size of the drawing.
function layOut(boxes) {
    const layers = assignLayers(boxes);
    const lanes = new Map();
    for (const box of boxes)
        box.edges.forEach(edge => addLanes(box, edge, layers, lanes));
    arrange(layers);
    const nodes = layers.flat();
    const left = nodes.reduce((least, node) => Math.min(least, node.x - node.width / 2), Infinity);
    nodes.forEach(node => { node.x += BOX_GAP - left; });
    const height = stackLayers(layers);
    route(boxes);
    const right = nodes.reduce((most, node) => Math.max(most, node.x + node.width / 2), 0);
    return {width: right + BOX_GAP, height};
}
