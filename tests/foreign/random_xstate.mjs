// Writes seeded machines for XState 4 or 5, as people write them: as source with inline code, or as JSON.
export const events = ['a', 'b', 'c', 'a.b'];

export function drawsOf(seed) {
  let state = seed * 7919 + 13;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 7) % count;
  };
  return { below, oneIn: (count) => below(count) === 0, oneOf: (choices) => choices[below(choices.length)] };
}

class Code {
  constructor(text) {
    this.text = text;
  }
}

function sourceOf(value) {
  if (value instanceof Code) {
    return value.text;
  }
  if (Array.isArray(value)) {
    return `[${value.map(sourceOf).join(', ')}]`;
  }
  if (typeof value !== 'object') {
    return JSON.stringify(value);
  }
  const keyOf = (key) => (/^\w+$/.test(key) ? key : `'${key}'`);
  return `{\n${Object.entries(value).map(([key, inner]) => `${keyOf(key)}: ${sourceOf(inner)},\n`).join('')}}`;
}

class MachineWriter {
  #nodes = [];
  calls = [];

  constructor(draws, version, isSource) {
    Object.assign(this, { draws, version, isSource });
  }

  /** A function of the context, which `body` calls C, and of the event, which it calls E. */
  #inline(body) {
    const [params, context, event] = this.draws.oneOf(
      this.version === 4
        ? [['(ctx, e)', 'ctx.', 'e.'], ['({ n, m, lit, fuel, box }, event)', '', 'event.']]
        : [['({ context, event })', 'context.', 'event.'],
          ['({ context: { n, m, lit, fuel, box }, event: e })', '', 'e.']],
    );
    const text = body.replaceAll('C.', context).replaceAll('E.', event);
    return this.draws.oneOf([
      `${params} => (${text})`,
      `${params} => { const result = ${text}\n return result }`,
      `function ${params} { if (LIMIT === 3) { return ${text}; } return undefined; }`,
    ]);
  }

  #condition(hasParam) {
    const { oneOf } = this.draws;
    const number = () =>
      oneOf(['C.n', 'C.m', 'C.box.size', '-C.n + 4', 'twice(C.m)', 'LIMIT', '2', ...(hasParam ? ['E.v'] : [])]);
    const test = () =>
      oneOf([`${number()} ${oneOf(['<', '<=', '>', '>=', '===', '!=='])} ${number()}`, 'C.lit', '!C.lit', 'C.n % 2']);
    return oneOf([test(), test(), `${test()} && ${test()}`, `!(${test()} || ${test()})`, `C.lit ? C.n > 1 : C.m < 3`]);
  }

  #guard(hasParam) {
    const { oneOf } = this.draws;
    if (!this.isSource) {
      return oneOf(['p', 'q']);
    }
    const inline = this.#inline(this.#condition(hasParam));
    const combined = [`and(['p', ${inline}])`, `or([not('isBig'), ${inline}])`,
      `stateIn('#${oneOf(this.#nodes.slice(1)).id}')`, "{ type: 'isAbove', params: { least: 2 } }"];
    return new Code(oneOf([inline, inline, "'isBig'", "'q'", ...(this.version === 5 ? combined : [])]));
  }

  #assignment(hasParam) {
    const { oneOf } = this.draws;
    const next = () =>
      oneOf(['(C.n + 1) % 5', '(C.m + C.n) % 7', 'Math.max(C.m - 1, 0)', 'C.lit ? 1 : C.m', hasParam ? 'E.v' : '3']);
    return new Code(oneOf([
      `assign({ n: ${this.#inline(next())} })`,
      `assign({ m: ${this.#inline('(C.m + 2) % 6')}, n: ${this.#inline(next())} })`,
      `assign(${this.#inline(`{ lit: !C.lit, m: ${next()} }`)})`,
      `assign({ box: ${this.#inline(`{ ...C.box, size: ${next()} }`)} })`,
      'assign({ lit: true })',
      "'grow'",
    ]));
  }

  #call(name) {
    this.calls.push(name);
    const tells = this.isSource && this.version === 5 && this.draws.oneIn(4);
    return tells ? { type: name, params: new Code(this.#inline('{ n: C.n }')) } : name;
  }

  #actions(name, hasParam) {
    const assigns = this.isSource && this.draws.oneIn(3);
    return assigns ? [this.#assignment(hasParam), this.#call(name)] : this.#call(name);
  }

  #addNode(parent, key, depth) {
    const { below, oneIn } = this.draws;
    const node = { parent, key, id: `s${this.#nodes.length}`, children: [], config: {} };
    this.#nodes.push(node);
    node.config.id = node.id;
    if (depth === 0 || (depth < 3 && oneIn(depth + 1)) || (parent.config.type && !oneIn(4))) {
      Object.assign(node.config, !parent?.config.type && oneIn(5) ? { type: 'parallel' } : { initial: 'k0' });
      for (let count = 2 + below(2); node.children.length < count; ) {
        node.children.push(this.#addNode(node, `k${node.children.length}`, depth + 1));
      }
      node.config.states = Object.fromEntries(node.children.map((child) => [child.key, child.config]));
      if (depth > 0 && !node.config.type && oneIn(6)) {
        node.config.states.past = { id: `${node.id}past`, type: 'history', history: oneIn(2) ? 'deep' : 'shallow' };
      }
    } else if (key !== 'k0' && !parent.config.type && oneIn(depth === 1 ? 12 : 4)) {
      node.config.type = 'final';
    }
    return node;
  }

  #target(node) {
    const { oneIn, oneOf } = this.draws;
    const siblings = node.parent && !node.parent.config.type ? node.parent.children : [];
    if (node.children.length > 0 && !node.config.type && oneIn(4)) {
      return `.${oneOf(node.children).key}`;
    }
    if (siblings.length > 0 && !oneIn(4)) {
      const sibling = oneOf(siblings);
      return sibling.config.states?.past && sibling !== node && oneIn(2) ? `${sibling.key}.past` : sibling.key;
    }
    return node.parent?.config.type && !oneIn(8) ? undefined : `#${oneOf(this.#nodes.slice(1)).id}`;
  }

  /** One that nothing outside sets off burns fuel, so that no machine goes round for ever. */
  #transition(node, { hasParam = false, burns = false, stays = false }) {
    const { oneIn, oneOf } = this.draws;
    const transition = {};
    const guardKey = this.version === 4 ? 'cond' : 'guard';
    const target = stays || oneIn(5) ? undefined : this.#target(node);
    if (target) {
      transition.target = target;
      Object.assign(transition, oneIn(4) ? { [this.version === 4 ? 'internal' : 'reenter']: oneIn(2) } : {});
    }
    const name = `t${this.calls.length}`;
    if (burns || (this.isSource && !stays && oneIn(8))) {
      transition[guardKey] = new Code(this.#inline(`C.fuel > 0 && (${this.#condition(false)})`));
      transition.actions = [new Code(`assign({ fuel: ${this.#inline('C.fuel - 1')} })`), this.#call(name)];
      if (oneIn(this.version === 4 ? 6 : 2)) {
        transition.actions.push(new Code(`raise({ type: '${oneOf(events)}', v: 1 })`));
      }
      return transition;
    }
    const guarding = oneIn(2) ? { [guardKey]: this.#guard(hasParam) } : {};
    return { ...transition, ...guarding, actions: this.#actions(name, hasParam) };
  }

  #fill(node) {
    const { oneIn, oneOf } = this.draws;
    const { config } = node;
    Object.assign(config, oneIn(2) ? { entry: this.#actions(`in${node.id}`) } : {});
    Object.assign(config, node.parent && oneIn(2) ? { exit: this.#actions(`out${node.id}`) } : {});
    if (config.type === 'final') {
      return;
    }
    config.on = {};
    const rarityOf = (event) => ({ '*': 40, 'a.*': 14 })[event] ?? (node.parent ? 3 : 6);
    for (const event of [...events, '*', 'a.*'].filter((each) => oneIn(rarityOf(each)))) {
      // A wildcard also takes done events, and so could finish its state for ever.
      const [hasParam, stays] = [!event.endsWith('*'), event === '*'];
      config.on[event] = Array.from({ length: oneIn(4) ? 2 : 1 }, () => this.#transition(node, { hasParam, stays }));
    }
    if (node.parent && oneIn(5)) {
      // Two timers are never due at once, as XState's clock for tests does not say which is first.
      const delay = 100 + this.#nodes.indexOf(node) * 211;
      config.after = { [this.isSource && oneIn(3) ? oneOf(['nap', delay]) : delay]: this.#transition(node, {}) };
    }
    if (this.isSource && node.parent && oneIn(8)) {
      config.always = this.#transition(node, { burns: true });
    }
    if (node.parent && node.children.some((child) => child.config.type === 'final' || config.type) && this.isSource) {
      config.onDone = this.#transition(node, { burns: true });
    }
  }

  write() {
    const { config } = this.#addNode(undefined, 'machine', 0);
    this.#nodes.forEach((node) => this.#fill(node));
    Object.assign(config, this.version === 4 ? { predictableActionArguments: true } : { types: {} });
    if (!this.isSource) {
      return JSON.stringify(config, null, 1);
    }
    config.context = { n: 0, m: 1, lit: false, fuel: 6, box: { size: 2 } };
    const options = {
      guards: { isBig: new Code(this.#inline('C.n + C.m > 3')) },
      actions: { grow: new Code(`assign({ m: ${this.#inline('(C.m + 1) % 5')} })`) },
      delays: { nap: new Code('LIMIT * 1000 + 7') },
    };
    const start = 'const LIMIT = 3;\nconst twice = (value) => value * 2;\n';
    if (this.version === 4) {
      return `import { createMachine, assign, raise } from 'xstate';\n${start}` +
        `export default createMachine(${sourceOf(config)}, ${sourceOf(options)});\n`;
    }
    options.guards.isAbove = new Code('({ context }, params) => context.n > params.least');
    return `import { setup, assign, raise, and, or, not, stateIn } from 'xstate';\n${start}` +
      `export default setup(${sourceOf(options)}).createMachine(${sourceOf(config)});\n`;
  }
}

/** Gives the machine's `text`, and the names of the `calls` that the game must have. */
export function randomMachine(draws, version, isSource) {
  const writer = new MachineWriter(draws, version, isSource);
  return { text: writer.write(), calls: writer.calls };
}
