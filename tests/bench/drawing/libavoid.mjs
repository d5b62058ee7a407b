// Routes a flat chart's edges with libavoid, between the same boxes and with no labels.
import { AvoidLib } from "libavoid-js";

await AvoidLib.load();
const Avoid = AvoidLib.getInstance();
const PIN = 1;
const PIN_SPACING = 12;

/** Pins all along each side, each for one edge. */
function addSidePins(shape, box) {
    const { ConnDirUp, ConnDirDown, ConnDirLeft, ConnDirRight } = Avoid.ConnDirFlag;
    const sharesOf = (length) => {
        const reach = Math.floor((length / 2 - 6) / PIN_SPACING);
        return Array.from({ length: 2 * reach + 1 }, (_, step) => 0.5 + ((step - reach) * PIN_SPACING) / length);
    };
    const pins = [
        ...sharesOf(box.width).flatMap((x) => [[x, 0, ConnDirUp], [x, 1, ConnDirDown]]),
        ...sharesOf(box.height).flatMap((y) => [[0, y, ConnDirLeft], [1, y, ConnDirRight]]),
    ];
    for (const [x, y, directions] of pins) {
        shape.addPin({ classId: PIN, x, y, proportional: true, directions }).setExclusive(true);
    }
}

/** A line from the point where it leaves the box that it starts in. */
function clippedTo(box, points) {
    const nearest = ({ x, y }) => ({
        x: Math.min(Math.max(x, box.x), box.x + box.width),
        y: Math.min(Math.max(y, box.y), box.y + box.height),
    });
    const outside = points.findIndex((point) => nearest(point).x !== point.x || nearest(point).y !== point.y);
    return outside < 1 ? points : [nearest(points[outside]), ...points.slice(outside)];
}

export function routeWithLibavoid(chart, { hasSidePins, crossingPenalty }) {
    const router = new Avoid.Router(Avoid.RouterFlag.OrthogonalRouting);
    const parameters = { segmentPenalty: 32, shapeBufferDistance: 16, idealNudgingDistance: 9, crossingPenalty };
    for (const [name, value] of Object.entries(parameters)) {
        router.setRoutingParameter(Avoid.RoutingParameter[name], value);
    }
    router.setRoutingOption(Avoid.RoutingOption.nudgeOrthogonalSegmentsConnectedToShapes, !hasSidePins);
    const ends = new Map(chart.states.map(({ id, box }) => {
        const shape = router.addShape(box);
        if (hasSidePins) {
            addSidePins(shape, box);
            return [id, { box, end: { shape, pin: PIN } }];
        }
        return [id, { box, end: { x: box.x + box.width / 2, y: box.y + box.height / 2 } }];
    }));
    const connectors = chart.edges.map(({ sources, targets }) => {
        const [from, to] = [ends.get(sources[0]), ends.get(targets[0])];
        return { from, to, connector: router.addConnector(from.end, to.end) };
    });
    router.processTransaction();
    const edges = connectors.map(({ from, to, connector }) => {
        const points = connector.displayRoute().map(({ x, y }) => ({ x, y }));
        return [clippedTo(to.box, clippedTo(from.box, points).reverse())];
    });
    router.delete();
    return edges;
}
