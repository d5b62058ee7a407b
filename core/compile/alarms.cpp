#include "core/compile/constant_evaluator.h"
#include "core/compile/passes.h"
#include "core/runtime/machine/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace statewick::inline analysis {

namespace {

/// `elapsed(state) op bound`, which the guard would like to be true.
struct Deadline {
    StateIndex state;
    Op op;
    const Node* bound;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of an ordering for a pointer.
    auto operator<=>(const Deadline&) const = default;
};

Op withSidesSwapped(Op op) {
    constexpr Op swapped[] = {Op::Equal,        Op::NotEqual, Op::Greater,
                              Op::GreaterEqual, Op::Less,     Op::LessEqual};
    return swapped[static_cast<int>(op) - static_cast<int>(Op::Equal)];
}

Op oppositeComparison(Op op) {
    constexpr Op opposite[] = {Op::NotEqual, Op::Equal,     Op::GreaterEqual,
                               Op::Greater,  Op::LessEqual, Op::Less};
    return opposite[static_cast<int>(op) - static_cast<int>(Op::Equal)];
}

class DeadlineFinder {
public:
    explicit DeadlineFinder(const Definition& definition) : m_definition(definition) {}

    /// The comparisons that may give the code the value `wanted` by turning true.
    const std::set<Deadline>& of(const Code& code, bool wanted) {
        const auto [known, isNew] = m_known.try_emplace({&code, wanted});
        if (isNew) {
            collect(code.tree, wanted, known->second);
        }
        return known->second;
    }

private:
    /// Below anything but `and`, `or` and `not`, a change in either direction may matter.
    void collectEitherWay(const Node& operand, std::set<Deadline>& found) {
        forEachNode(operand, [&](const Node& node) {
            collectOwn(node, true, found);
            collectOwn(node, false, found);
        });
    }

    void collectOwn(const Node& node, bool wanted, std::set<Deadline>& found) {
        if (node.op == Op::Guard) {
            const std::set<Deadline>& named = of(*m_definition.guards[node.index].code, wanted);
            found.insert(named.begin(), named.end());
        } else if (node.op >= Op::Equal && node.op <= Op::GreaterEqual) {
            const Op op = wanted ? node.op : oppositeComparison(node.op);
            noteComparison(node.args[0], op, node.args[1], found);
            noteComparison(node.args[1], withSidesSwapped(op), node.args[0], found);
        }
    }

    void collect(const Node& node, bool wanted, std::set<Deadline>& found) {
        collectOwn(node, wanted, found);
        const bool isLogic = node.op == Op::And || node.op == Op::Or || node.op == Op::Not;
        for (const Node& operand : node.args) {
            if (isLogic) {
                collect(operand, wanted != (node.op == Op::Not), found);
            } else {
                collectEitherWay(operand, found);
            }
        }
    }

    static void noteComparison(const Node& left, Op op, const Node& right, std::set<Deadline>& found) {
        const Node& timed = left.op == Op::ToFloat ? left.args[0] : left;
        if (timed.op == Op::Elapsed && isFixed(right)) {
            found.insert({timed.index, op, &right});
        }
    }

    const Definition& m_definition;
    std::map<std::pair<const Code*, bool>, std::set<Deadline>> m_known;
};

/// The first whole millisecond at which a comparison turns true, or 0 if time alone never turns it.
double instantOf(Op op, double bound) {
    const bool isWhole = std::floor(bound) == bound;
    switch (op) {
    case Op::GreaterEqual:
        return std::ceil(bound);
    case Op::Greater:
        return std::floor(bound) + 1;
    case Op::Equal:
        return isWhole ? bound : 0;
    case Op::NotEqual:
        return isWhole ? bound + 1 : 0;
    default:
        return 0;
    }
}

std::vector<Definition::Alarm> alarmsFor(const std::set<std::pair<StateIndex, Deadline>>& deadlines,
                                         const ConstantEvaluator& evaluator) {
    std::set<Definition::Alarm> alarms;
    for (const auto& [source, deadline] : deadlines) {
        const Result<Value> bound = evaluator.evaluate(*deadline.bound);
        const double instant = bound ? instantOf(deadline.op, bound->asFloat()) : 0;
        if (instant >= 1 && instant <= IntRange::max()) {
            alarms.insert({source, deadline.state, static_cast<std::int32_t>(instant)});
        }
    }
    return {alarms.begin(), alarms.end()};
}

} // namespace

void compileAlarms(Compilation& compilation) {
    Definition& definition = compilation.definition;
    bool timesAny = false;
    definition.forEachCode([&](const Code& code) {
        forEachNode(code.tree, [&](const Node& node) {
            if (node.op == Op::Elapsed) {
                definition.states[node.index].isTimed = true;
                timesAny = true;
            }
        });
    });
    // With an error, named guards may go round in a circle, or nest without limit.
    if (!timesAny || compilation.has(Severity::Error)) {
        return;
    }
    DeadlineFinder finder(definition);
    std::set<std::pair<StateIndex, Deadline>> deadlines;
    for (const Definition::Transition& transition : definition.transitions) {
        if (transition.isEventless() && transition.guard) {
            for (const Deadline& deadline : finder.of(*transition.guard, true)) {
                deadlines.emplace(transition.source, deadline);
            }
        }
    }
    definition.alarms = alarmsFor(deadlines, ConstantEvaluator(definition, nullptr));
    for (Definition::Variant& variant : definition.variants) {
        variant.alarms = alarmsFor(deadlines, ConstantEvaluator(definition, &variant));
    }
}

} // namespace statewick::inline analysis
