// What a drawing is judged by. A drawing is a list of edges, and an edge is a list of orthogonal lines.

const isLevel = ([from, to]) => Math.abs(from.y - to.y) < Math.abs(from.x - to.x);
const keyOf = (point) => `${Math.round(point.x)} ${Math.round(point.y)}`;

/** The straight pieces of a line, with those in one direction joined. */
function piecesOf(points) {
    const pieces = [];
    for (let end = 1; end < points.length; end++) {
        const piece = [points[end - 1], points[end]];
        if (keyOf(piece[0]) === keyOf(piece[1])) {
            continue;
        }
        if (pieces.length > 0 && isLevel(pieces.at(-1)) === isLevel(piece)) {
            pieces.at(-1)[1] = piece[1];
        } else {
            pieces.push(piece);
        }
    }
    return pieces;
}

/** A piece as the coordinate that it keeps, and the range of the other. */
function spanOf(piece) {
    const [kept, other] = isLevel(piece) ? ["y", "x"] : ["x", "y"];
    const ends = piece.map((point) => point[other]);
    return { isLevel: isLevel(piece), at: piece[0][kept], first: Math.min(...ends), last: Math.max(...ends) };
}

/** The spans of one edge, with what its lines share counted once. */
function spansOf(lines) {
    const spans = [];
    for (const span of lines.flatMap(piecesOf).map(spanOf).sort((one, other) => one.first - other.first)) {
        const before = spans.find(
            (other) => other.isLevel === span.isLevel && other.at === span.at && other.last >= span.first);
        if (before) {
            before.last = Math.max(before.last, span.last);
        } else {
            spans.push(span);
        }
    }
    return spans;
}

export function measure(edges) {
    const spans = edges.map(spansOf);
    const found = { crossings: 0, bends: 0, length: 0, shared: 0 };
    const passes = (span, at) => span.first + 0.5 < at && at < span.last - 0.5;
    spans.forEach((own, number) => {
        found.bends += new Set(edges[number].flatMap((line) => piecesOf(line).slice(1).map(([at]) => keyOf(at)))).size;
        const earlier = spans.slice(0, number).flat();
        for (const span of own) {
            found.length += span.last - span.first;
            for (const other of earlier) {
                const overlap = Math.min(span.last, other.last) - Math.max(span.first, other.first);
                if (span.isLevel !== other.isLevel) {
                    found.crossings += passes(span, other.at) && passes(other, span.at) ? 1 : 0;
                } else if (Math.abs(span.at - other.at) < 2 && overlap > 1) {
                    found.shared += 1;
                }
            }
        }
    });
    return found;
}

/** Statewick's lines, with the part that a label covers put back. */
export function linesOf(edge) {
    const arrow = edge.lines.find((line) => line.isArrow)?.points;
    return edge.lines.map(({ isArrow, points }) => {
        if (isArrow || !arrow) {
            return points;
        }
        const [last, next] = [points.at(-1), arrow[0]];
        const centre = { x: edge.label.x + edge.label.width / 2, y: edge.label.y + edge.label.height / 2 };
        const [comesLevel, leavesLevel] = [isLevel(points.slice(-2)), isLevel(arrow)];
        const onLine = (end, level) => (level ? { x: centre.x, y: end.y } : { x: end.x, y: centre.y });
        const corner = comesLevel ? { x: next.x, y: last.y } : { x: last.x, y: next.y };
        const under = comesLevel === leavesLevel ? [onLine(last, comesLevel), onLine(next, leavesLevel)] : [corner];
        return [...points, ...under, ...arrow];
    });
}
