#include "core/verify/prover.h"

#include "core/verify/freezing.h"

namespace statewick::search {
namespace {

using abstraction::AbstractGraph;
using abstraction::Deed;
using abstraction::Focus;

constexpr std::size_t longestLadder = 8;
constexpr std::size_t patientRuns = 300'000;

/// Keeps the first, which is the quickest to follow, and the newest.
void addScent(Property& property, const std::shared_ptr<const AbstractGraph>& graph,
              const std::function<bool(std::uint32_t)>& isTarget) {
    std::vector<std::uint32_t> distances(graph->size(), noEntry);
    std::vector<std::uint32_t> queue;
    for (std::uint32_t node = 0; node < graph->size(); ++node) {
        if (isTarget(node)) {
            distances[node] = 0;
            queue.push_back(node);
        }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const std::uint32_t from : graph->predecessorsOf(queue[next])) {
            if (distances[from] == noEntry) {
                distances[from] = distances[queue[next]] + 1;
                queue.push_back(from);
            }
        }
    }
    if (!queue.empty()) {
        property.scents.resize(std::min<std::size_t>(property.scents.size(), 1));
        property.scents.push_back({graph, std::move(distances)});
    }
}

} // namespace

Prover::Prover(const std::shared_ptr<const Program>& program, Budget& budget)
    : skeleton(program), properties{{Property::Kind::NoRunaway},
                                    {Property::Kind::NoFault},
                                    {Property::Kind::NotStuck}},
      isNeverEntered(skeleton.definition.states.size()), isNeverTaken(skeleton.definition.transitions.size()),
      isNeverMet(skeleton.definition.rules.size()), m_definition(skeleton.definition), m_budget(budget) {
    for (int rule = 0; std::cmp_less(rule, m_definition.rules.size()); ++rule) {
        properties.push_back({Property::Kind::Rule, rule});
    }
    std::set<StateIndex> sources;
    for (const Definition::Transition& transition : m_definition.transitions) {
        if (isWayOut(m_definition, transition) && sources.insert(transition.source).second) {
            properties.push_back({Property::Kind::NotFrozen, transition.source});
        }
    }
    std::set<int> sent;
    m_definition.forEachCode([&](const Code& code) {
        forEachNode(code.tree, [&](const Node& node) {
            if (node.op == Op::Send && sent.insert(node.index).second) {
                properties.push_back({Property::Kind::NotDropped, node.index});
            }
        });
    });
}

bool Prover::asksForAWay(const Property& property) const {
    return property.kind == Property::Kind::NotStuck || property.kind == Property::Kind::NotFrozen ||
           (property.kind == Property::Kind::Rule &&
            m_definition.rules[property.subject].kind == RuleKind::AlwaysPossible);
}

void Prover::addReadBy(const Node& code, std::set<int>& variables) const {
    anyNode(m_definition, code, [&](const Node& node) {
        if (node.op == Op::Variable && skeleton.cone.variables[node.index] &&
            m_definition.variables[node.index].input != InputKind::Always) {
            variables.insert(node.index);
        }
        return false;
    });
}

void Prover::addReadBy(const SharedCode& code, std::set<int>& variables) const {
    if (code) {
        addReadBy(code->tree, variables);
    }
}

void Prover::addReadBy(const Definition::Transition& transition, std::set<int>& variables) const {
    for (const SharedCode& code : {transition.guard, transition.weight, transition.after, transition.cooldown,
                                   m_definition.states[transition.source].leaveIf}) {
        addReadBy(code, variables);
    }
}

std::set<int> Prover::variablesOf(const Property& property) const {
    std::set<int> variables;
    const Definition::Rule* rule =
        property.kind == Property::Kind::Rule ? &m_definition.rules[property.subject] : nullptr;
    const int event = rule ? skeleton.original->findEvent(rule->event)
                      : property.kind == Property::Kind::NotDropped ? property.subject
                                                                    : -1;
    for (int index = 0; std::cmp_less(index, m_definition.transitions.size()); ++index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        if ((property.kind == Property::Kind::NoRunaway && m_looping.contains(index)) ||
            property.kind == Property::Kind::NotStuck ||
            (property.kind == Property::Kind::NotFrozen &&
             m_definition.tree.isAtOrInside(transition.source, property.subject)) ||
            (event >= 0 && skeleton.original->listensTo(transition, {Event::Kind::Declared, event}, {}))) {
            addReadBy(transition, variables);
        }
    }
    if (rule) {
        addReadBy(rule->condition, variables);
    }
    for (const Node* code :
         property.kind == Property::Kind::NoFault ? m_faultyCode : std::set<const Node*>()) {
        addReadBy(*code, variables);
    }
    return variables;
}

/// Adds the variables that decide when these are written, and what to.
std::set<int> Prover::withWhatChanges(std::set<int> variables) const {
    const auto writesAny = [this, written = variables](const SharedCode& code) {
        return code && anyNode(m_definition, code->tree, [&](const Node& node) {
                   return node.op == Op::Assign && written.contains(node.index);
               });
    };
    for (const Definition::State& state : m_definition.states) {
        for (const SharedCode& block : {state.entry, state.exit, state.tick}) {
            addReadBy(writesAny(block) ? block : nullptr, variables);
        }
    }
    for (const Definition::Transition& transition : m_definition.transitions) {
        if (writesAny(transition.action)) {
            addReadBy(transition.action, variables);
            addReadBy(transition, variables);
        }
    }
    return variables;
}

std::vector<Focus> Prover::ladderOf(const Property& property) const {
    const Focus base = m_base.value_or(Focus());
    std::set<int> own = variablesOf(property);
    own.insert(base.variables.begin(), base.variables.end());
    std::set<int> near = withWhatChanges(own);
    std::set<int> all = near;
    for (const Definition::Transition& transition : m_definition.transitions) {
        const auto entersIt = [&](StateIndex target) {
            return m_definition.tree.isAtOrInside(target, property.subject);
        };
        const bool isNear = property.kind == Property::Kind::NotFrozen
                                ? std::ranges::any_of(transition.targets, entersIt)
                                : asksForAWay(property);
        if (isNear) {
            addReadBy(transition, near);
        }
    }
    m_definition.forEachCode([&](const Code& code) { addReadBy(code.tree, all); });
    const auto rung = [&](const std::set<int>& variables, int reach) {
        const auto isNumber = [this](int variable) {
            return isNumeric(m_definition.variables[variable].type);
        };
        return Focus{variables, std::ranges::any_of(variables, isNumber) ? std::max(reach, base.reach) : 0};
    };
    return {base,          rung(own, 0), rung(near, 0),  rung(own, 3),
            rung(near, 3), rung(all, 0), rung(near, 16), rung(all, 3)};
}

void Prover::climb(std::size_t rungs, std::size_t runs) {
    m_budget.bytesInUse = [this] {
        std::size_t bytes = 0;
        for (const auto& [focus, graph] : m_graphs) {
            bytes += graph->bytes();
        }
        return bytes;
    };
    for (Property& property : properties) {
        // A warning is not worth a fine abstraction, and nor, at first, is what a game will likely show.
        const bool isWish = property.kind == Property::Kind::Rule &&
                            m_definition.rules[property.subject].kind == RuleKind::Possible;
        const std::size_t most =
            property.kind == Property::Kind::NotDropped || (isWish && runs < patientRuns) ? 2 : rungs;
        const bool isNeededByAll =
            property.kind == Property::Kind::NoRunaway && !m_base && property.verdict != Proof::Violated;
        if (isNeededByAll || (m_base && property.isOpen())) {
            climb(property, isNeededByAll ? longestLadder : std::min(most, rungs), runs);
        }
    }
    // One that no property follows may serve another yet, but is not worth much memory.
    constexpr std::size_t mostBytesKept = std::size_t{32} << 20;
    if (m_budget.bytesInUse() > mostBytesKept) {
        std::erase_if(m_graphs, [](const auto& entry) {
            return entry.second.use_count() == 1 && entry.second->isSound();
        });
    }
    m_budget.bytesInUse = {};
}

void Prover::climb(Property& property, std::size_t rungs, std::size_t runs) {
    property.isHeldUp = false;
    std::vector<Focus> tooLarge;
    for (std::size_t rung = 0; rung < std::min(rungs, longestLadder) && (property.isOpen() || !m_base);
         ++rung) {
        // What a failed proof has shown may add to the ladder.
        const std::vector<Focus> ladder = ladderOf(property);
        if (property.tried.contains(ladder[rung])) {
            continue;
        }
        const Focus& focus = ladder[rung];
        const auto isCoarser = [&](const Focus& other) {
            return other.reach <= focus.reach && std::ranges::includes(focus.variables, other.variables);
        };
        const Graph graph = std::ranges::any_of(tooLarge, isCoarser) ? nullptr : explore(focus, runs);
        if (!graph && m_graphs.contains(focus) && m_graphs.at(focus)->hasOverflowed()) {
            hasOverflowed = !m_base;
            property.tried.insert(focus);
            continue;
        }
        if (!graph) {
            property.isHeldUp = true;
            tooLarge.push_back(focus);
            continue;
        }
        property.tried.insert(focus);
        if (graph->isSound()) {
            m_base = m_base.value_or(focus);
            hasOverflowed = false;
            learnFrom(graph);
        }
        if (property.isOpen() && asksForAWay(property) && graph->isSound()) {
            judgeWay(property, graph);
        } else if (const std::optional<Deed> deed = deedThatDecides(property); deed && property.isOpen()) {
            addScent(property, graph, [&](std::uint32_t node) {
                bool doesIt = false;
                graph->forEachLeaf(node, [&](const abstraction::Branch& leaf) {
                    doesIt = doesIt || std::ranges::count(graph->labels()[leaf.label], deed->word()) > 0;
                });
                return doesIt;
            });
        } else if (property.isOpen()) {
            addScent(property, graph, [&](std::uint32_t node) {
                bool isCutOff = false;
                graph->forEachLeaf(node, [&](const abstraction::Branch& leaf) {
                    isCutOff = isCutOff || (leaf.target == abstraction::Branch::nowhere &&
                                            !graph->labels()[leaf.label].empty());
                });
                return isCutOff && !asksForAWay(property);
            });
        }
    }
}

Prover::Graph Prover::explore(const Focus& focus, std::size_t runs) {
    Graph& graph = m_graphs[focus];
    if (!graph) {
        graph = std::make_shared<AbstractGraph>(skeleton, focus);
        nodes += graph->size();
    }
    const std::uint32_t before = graph->size();
    const bool isComplete = graph->explore(runs, m_budget);
    nodes += graph->size() - before;
    if (!m_budget.allowsStates(nodes) || !isComplete || graph->hasOverflowed()) {
        return nullptr;
    }
    m_looping.insert(graph->looping.begin(), graph->looping.end());
    m_faultyCode.insert(graph->faultyCode().begin(), graph->faultyCode().end());

    return graph;
}

std::optional<Deed> Prover::deedThatDecides(const Property& property) const {
    if (property.kind == Property::Kind::Rule && !asksForAWay(property)) {
        return Deed{m_definition.rules[property.subject].kind == RuleKind::Possible ? Deed::Kind::MetRule
                                                                                    : Deed::Kind::BrokeRule,
                    property.subject};
    }
    if (property.kind == Property::Kind::NoFault || property.kind == Property::Kind::NotDropped) {
        return Deed{property.kind == Property::Kind::NoFault ? Deed::Kind::Faulted : Deed::Kind::Dropped,
                    property.subject};
    }
    return std::nullopt;
}

void Prover::learnFrom(const Graph& graph) {
    for (Property& property : properties) {
        const std::optional<Deed> deed = deedThatDecides(property);
        if (deed && deed->kind == Deed::Kind::MetRule) {
            isNeverMet[property.subject] =
                isNeverMet[property.subject] || !graph->hasDeed(deed->kind, deed->subject);
        } else if (property.isOpen() && (deed ? !graph->hasDeed(deed->kind, deed->subject)
                                              : property.kind == Property::Kind::NoRunaway)) {
            property.verdict = Proof::Proven;
            property.scents.clear();
        }
    }
    for (StateIndex state = rootState + 1; state < m_definition.tree.size(); ++state) {
        isNeverEntered[state] = isNeverEntered[state] || !graph->hasEntered(state);
    }
    for (int transition = 0; std::cmp_less(transition, isNeverTaken.size()); ++transition) {
        isNeverTaken[transition] = isNeverTaken[transition] || !graph->hasDeed(Deed::Kind::Took, transition);
    }
}

void Prover::judgeWay(Property& property, const Graph& graph) {
    const abstraction::Quest quest =
        property.kind == Property::Kind::NotFrozen  ? questToMoveOn(m_definition, property.subject)
        : property.kind == Property::Kind::NotStuck ? questToGoOn(m_definition)
                                                    : questOfRule(m_definition, property.subject);
    const abstraction::WayOut way = findWayOut(*graph, quest, m_budget);
    if (way.isProven()) {
        property.verdict = Proof::Proven;
        property.scents.clear();
    } else {
        addScent(property, graph, [&](std::uint32_t node) {
            return way.standings[node] == abstraction::WayOut::Standing::Hopeless;
        });
    }
}

} // namespace statewick::search
