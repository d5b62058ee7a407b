// Lays a chart out with ELK's layered algorithm, with the same cards and labels.
import ELK from "elkjs";

const elk = new ELK();

/** A transition between two states is an edge with a label. Any other is a node, with an edge for each end. */
function graphOf(chart, direction) {
    const options = { "elk.direction": direction, "elk.spacing.nodeNode": 28, "elk.spacing.edgeEdge": 9 };
    const root = {
        id: "0",
        children: [],
        edges: [],
        layoutOptions: {
            ...options,
            "elk.algorithm": "layered",
            "elk.edgeRouting": "ORTHOGONAL",
            "elk.hierarchyHandling": "INCLUDE_CHILDREN",
            "elk.json.edgeCoords": "ROOT",
        },
    };
    const nodes = new Map([[0, root]]);
    for (const { id, parent, header, box } of chart.states) {
        const layoutOptions = { ...options, "elk.padding": `[top=${header + 16},left=16,bottom=16,right=16]` };
        nodes.set(id, { id: `${id}`, width: box.width, height: box.height, children: [], layoutOptions });
        nodes.get(parent).children.push(nodes.get(id));
    }
    chart.edges.forEach(({ sources, targets, home, label: { width, height } }, number) => {
        const link = (from, to, labels = []) =>
            root.edges.push({ id: `${number} ${from} ${to}`, sources: [`${from}`], targets: [`${to}`], labels });
        if (sources.length === 1 && targets.length === 1) {
            const layoutOptions = { "elk.edgeLabels.inline": true };
            link(sources[0], targets[0], [{ text: "x", width, height, layoutOptions }]);
            return;
        }
        const id = `label${number}`;
        nodes.get(home).children.push({ id, width, height });
        sources.forEach((source) => link(source, id));
        targets.forEach((target) => link(id, target));
    });
    return root;
}

export async function layOutWithElk(chart, direction) {
    const placed = await elk.layout(graphOf(chart, direction));
    const edges = chart.edges.map(() => []);
    for (const { id, sections } of placed.edges) {
        for (const { startPoint, bendPoints = [], endPoint } of sections) {
            edges[parseInt(id)].push([startPoint, ...bendPoints, endPoint]);
        }
    }
    return edges;
}
