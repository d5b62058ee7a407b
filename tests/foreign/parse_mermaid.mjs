// Parses the diagrams of standard input with Mermaid, and prints the states and arrows that it finds in each.
import { readFileSync } from 'node:fs';
import purifier from 'dompurify';

// Without a browser the purifier has no methods. It only cleans labels, which the test does not want cleaned.
Object.assign(purifier, { addHook() {}, removeHook() {}, removeHooks() {}, removeAllHooks() {} });
purifier.sanitize = (text) => text;
const { default: mermaid } = await import('mermaid');

/** Mermaid keeps `#59;` in this form until it draws. */
function decoded(text) {
  const entity = /\uFB02\u00B0\u00B0(\d+)\u00B6\u00DF/g;
  return String(text ?? '').replace(entity, (_, code) => String.fromCodePoint(Number(code)));
}

async function contentsOf(text) {
  await mermaid.parse(text);
  const { nodes, edges } = (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
  const otherShapes = ['divider', 'note', 'noteGroup', 'stateStart', 'stateEnd', 'fork'];
  const isState = (node) => node && !otherShapes.includes(node.shape);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const nameOf = (node) => (node.shape === 'choice' ? '<>' : decoded(node.label || node.id));
  const pathOf = (node) => (node ? pathOf(byId.get(node.parentId)) + (isState(node) ? `/${nameOf(node)}` : '') : '');
  return {
    states: nodes.filter(isState).map((node) => pathOf(node).slice(1)),
    arrows: edges.filter((edge) => edge.label).map((edge) => decoded(edge.label)),
    ways: edges
      .filter((edge) => edge.label && edge.thickness !== 'invisible')
      .map((edge) => [pathOf(byId.get(edge.start)).slice(1), decoded(edge.label), pathOf(byId.get(edge.end)).slice(1)]),
  };
}

const results = [];
for (const text of JSON.parse(readFileSync(0, 'utf8'))) {
  results.push(await contentsOf(text).catch((error) => ({ error: String(error) })));
}
console.log(JSON.stringify(results));
