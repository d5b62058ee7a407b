#include "core/search/cone_of_influence.h"

#include "core/runtime/machine/evaluator.h"

#include <algorithm>
#include <cmath>

namespace statewick::search {
namespace {

using Level = Relevance::Level;
using Thresholds = std::set<Relevance::Threshold>;

Relevance allOrNothing(bool isNeeded) {
    return {isNeeded ? Level::Everything : Level::None};
}

std::optional<Relevance::Threshold> narrowRangeOf(const Definition::Field& field) {
    if (field.type != Type::Int || !field.min || !field.max ||
        field.max->asFloat() - field.min->asFloat() >= widestRange) {
        return std::nullopt;
    }
    return Relevance::Threshold(field.min->asFloat(), field.max->asFloat());
}

Thresholds mirrored(const Thresholds& thresholds) {
    Thresholds result;
    for (const auto& [low, high] : thresholds) {
        result.emplace(-high, -low);
    }
    return result;
}

/// All that a number can come to, if that is easy to tell and not much.
std::optional<Thresholds> possibleValues(const Definition& definition, const Node& number) {
    std::optional<Thresholds> values = Thresholds();
    switch (number.op) {
    case Op::Literal:
        values->emplace(number.literal.asFloat(), number.literal.asFloat());
        return values;
    case Op::Constant:
    case Op::Item:
        for (const Value& value : definition.constants[number.index].values) {
            values->emplace(value.asFloat(), value.asFloat());
        }
        return values;
    case Op::Variable: {
        const std::optional<Relevance::Threshold> range = narrowRangeOf(definition.variables[number.index]);
        return range ? std::optional(Thresholds{*range}) : std::nullopt;
    }
    case Op::ToFloat:
        return possibleValues(definition, number.args[0]);
    case Op::Negate:
        values = possibleValues(definition, number.args[0]);
        // The smallest int has no negative.
        return values && (values->empty() || values->begin()->first > INT32_MIN)
                   ? std::optional(mirrored(*values))
                   : std::nullopt;
    case Op::Conditional:
        values = possibleValues(definition, number.args[1]);
        if (std::optional<Thresholds> others = possibleValues(definition, number.args[2]); values && others) {
            values->merge(*others);
            return values;
        }
        return std::nullopt;
    default:
        return std::nullopt;
    }
}

std::optional<double> constantNumber(const Definition& definition, const Node& number) {
    const std::optional<Thresholds> values = possibleValues(definition, number);
    const bool isSingle = values && values->size() == 1 && values->begin()->first == values->begin()->second;
    return isSingle ? std::optional(values->begin()->first) : std::nullopt;
}

/// The value of arithmetic over constants, such as `2 * windUp`.
std::optional<double> foldedNumber(const Program& program, const Node& number) {
    const auto varies = [](const Node& node) {
        return node.op != Op::Literal && node.op != Op::Constant && node.op != Op::Item &&
               node.op != Op::Count && (node.op < Op::Not || node.op > Op::ToString);
    };
    if (anyNode(program.definition(), number, varies)) {
        return std::nullopt;
    }
    MachineState scratch(program);
    const StepContext context(program, scratch, nullptr, nullptr);
    Evaluator evaluator(context);
    const double value = evaluator.value(number).asFloat();
    return evaluator.failed() || !std::isfinite(value) ? std::nullopt : std::optional(value);
}

bool readsInput(const Definition& definition, const Node& code) {
    return anyNode(definition, code, [&](const Node& node) {
        return node.op == Op::Variable && definition.variables[node.index].input == InputKind::Always;
    });
}

bool isFixedText(const Node& node) {
    return node.op == Op::Literal || node.op == Op::Constant || node.op == Op::Item;
}

/// Propagates the relevance of each result back to the variables and inputs that it is computed from, in
/// rounds until nothing grows. Code "matters" if it can change something relevant, send, draw or fault.
class ConeBuilder {
public:
    ConeBuilder(const Program& program, ConeOfInfluence& cone)
        : m_program(program), m_definition(program.definition()), m_cone(cone) {}

    void require(const Node& expression) { propagate(expression, {Level::Everything}); }
    void require(const SharedCode& expression) {
        if (expression) {
            require(expression->tree);
        }
    }
    bool matters(const SharedCode& block) { return block && matters(block->tree); }
    /// Returns whether the cone has grown since the last call, so that all code must be gone through again.
    bool beginAnotherRound();

private:
    bool matters(const Node& statement);
    bool assignment(const Node& statement);
    void noteGrowth(const Node& assignment);
    bool branches(const Node& statement);
    void sending(const Node& statement);

    // Each returns whether the expression matters, even if its result is not relevant.
    bool propagate(const Node& expression, const Relevance& relevance);
    bool propagateToAll(std::span<const Node> expressions, const Relevance& relevance);
    bool logic(const Node& node, const Relevance& relevance);
    bool comparison(const Node& node);
    bool division(const Node& node, const Relevance& relevance);
    bool draw(const Node& node, const Relevance& relevance);

    void note(Relevance& slot, const Relevance& relevance) { m_hasGrown |= slot.add(relevance); }
    void noteTexts(std::span<const Value> values, const Relevance& relevance);
    void notePlaceholders(const Node& text);

    const Program& m_program;
    const Definition& m_definition;
    ConeOfInfluence& m_cone;
    bool m_hasGrown = false;
    /// Whether each named guard or action seen in this round matters, with and without a relevant result.
    std::map<std::pair<const Code*, bool>, bool> m_named;
    // String variables that are given two others joined, and those that go into any.
    std::set<int> m_doubled;
    std::set<int> m_copied;
};

bool ConeBuilder::beginAnotherRound() {
    // A string that doubles is soon too long, which is a fault.
    for (const int variable : m_doubled) {
        note(m_cone.variables[variable], allOrNothing(m_copied.contains(variable)));
    }
    m_named.clear();
    return std::exchange(m_hasGrown, false);
}

bool ConeBuilder::matters(const Node& statement) {
    switch (statement.op) {
    case Op::Block: {
        bool any = false;
        for (const Node& each : statement.args) {
            any |= matters(each);
        }
        return any;
    }
    case Op::Action: {
        const Code* code = m_definition.actions[statement.index].code.get();
        const auto [entry, isNew] = m_named.try_emplace({code, false});
        entry->second |= isNew && matters(code->tree);
        return entry->second;
    }
    case Op::Assign:
        return assignment(statement);
    case Op::If:
        return branches(statement);
    case Op::Raise:
    case Op::Send:
        sending(statement);
        return true;
    default:
        return propagateToAll(statement.args, {}) || statement.op == Op::Cancel;
    }
}

bool ConeBuilder::assignment(const Node& statement) {
    const Definition::Field& field = m_definition.variables[statement.index];
    Relevance relevance = m_cone.variables[statement.index];
    if (const std::optional<Relevance::Threshold> range = narrowRangeOf(field);
        range && relevance.level > Level::Thresholds) {
        // Clamping makes all values beyond a bound alike.
        relevance = {Level::Thresholds, {*range}};
    }
    for (const std::optional<Value>& bound : {field.min, field.max}) {
        if (relevance && bound) {
            relevance.thresholds.emplace(bound->asFloat(), bound->asFloat());
        }
    }
    if (field.type == Type::String) {
        noteGrowth(statement);
    }
    relevance.isKept = true;
    return propagate(statement.args[0], relevance) || relevance;
}

void ConeBuilder::noteGrowth(const Node& assignment) {
    bool joins = false;
    int variablesRead = 0;
    anyNode(m_definition, assignment.args[0], [&](const Node& part) {
        joins |= part.type == Type::String && part.op == Op::Add;
        if (part.type == Type::String && part.op == Op::Variable) {
            m_copied.insert(part.index);
            ++variablesRead;
        }
        return false;
    });
    m_cone.growsText |= joins && variablesRead > 0;
    if (joins && variablesRead > 1) {
        m_doubled.insert(assignment.index);
    }
}

bool ConeBuilder::branches(const Node& statement) {
    bool restMatters = false;
    for (std::size_t position = statement.args.size(); position-- > 0;) {
        const Node& part = statement.args[position];
        restMatters |= isExpression(part.op) ? propagate(part, allOrNothing(restMatters)) : matters(part);
    }
    return restMatters;
}

void ConeBuilder::sending(const Node& statement) {
    const std::vector<Definition::Field>& params = m_definition.events[statement.index].params;
    for (std::size_t position = 0; position < statement.args.size(); ++position) {
        Relevance relevance{Level::Everything};
        if (position < params.size()) {
            const auto param =
                std::ranges::find(m_definition.params, params[position].name, &Definition::Field::name);
            relevance = m_cone.params[static_cast<std::size_t>(param - m_definition.params.begin())];
        }
        relevance.isKept = true;
        propagate(statement.args[position], relevance);
    }
}

bool ConeBuilder::propagateToAll(std::span<const Node> expressions, const Relevance& relevance) {
    bool any = false;
    for (const Node& expression : expressions) {
        any |= propagate(expression, relevance);
    }
    return any;
}

void ConeBuilder::noteTexts(std::span<const Value> values, const Relevance& relevance) {
    for (const Value& value : values) {
        if (relevance && value.type() == Type::String) {
            m_cone.texts.emplace(value.text());
        } else if (relevance && value.type() == Type::Agent && !value.isNobody()) {
            m_cone.agents.emplace(value.text());
        }
    }
}

/// A translated text reads each variable that it names in braces.
void ConeBuilder::notePlaceholders(const Node& text) {
    forEachNode(text, [this](const Node& node) {
        const bool isConstant = node.op == Op::Constant || node.op == Op::Item;
        for (const Value& value : isConstant ? std::span(m_definition.constants[node.index].values)
                                             : std::span(&node.literal, 1)) {
            for (std::size_t index = 0; index < m_definition.variables.size(); ++index) {
                const std::string& name = m_definition.variables[index].name;
                const bool isNamed =
                    value.text().find(name.substr(name.rfind('.') + 1) + '}') != std::string_view::npos;
                note(m_cone.variables[index], allOrNothing(isNamed));
            }
        }
    });
}

bool ConeBuilder::propagate(const Node& expression, const Relevance& relevance) {
    const std::vector<Node>& args = expression.args;
    const bool isNeeded = static_cast<bool>(relevance);
    switch (expression.op) {
    case Op::Literal:
        noteTexts({&expression.literal, 1}, relevance);
        return false;
    case Op::Constant:
        noteTexts(m_definition.constants[expression.index].values, relevance);
        return false;
    case Op::Item: {
        const std::vector<Value>& list = m_definition.constants[expression.index].values;
        const auto length = static_cast<double>(list.size());
        noteTexts(list, relevance);
        propagate(args[0], {Level::Thresholds,
                            isNeeded ? Thresholds{{0, length}} : Thresholds{{0, 0}, {length, length}}});
        return true;
    }
    case Op::Variable:
        note(m_cone.variables[expression.index], relevance);
        return false;
    case Op::Param:
        note(m_cone.params[expression.index], relevance);
        return false;
    case Op::EventDt:
        note(m_cone.tickLength, relevance);
        return false;
    case Op::Elapsed:
        note(m_cone.elapsed[expression.index], relevance.isKept ? allOrNothing(isNeeded) : relevance);
        return false;
    case Op::Translate:
        if (isNeeded) {
            notePlaceholders(args[0]);
        }
        return propagate(args[0], allOrNothing(isNeeded));
    case Op::Query:
        note(m_cone.queries[expression.index], relevance);
        // Equal arguments get equal answers.
        return propagateToAll(args, {isNeeded ? Level::Identity : Level::None});
    case Op::Guard: {
        const Code* code = m_definition.guards[expression.index].code.get();
        const auto [entry, isNew] = m_named.try_emplace({code, isNeeded});
        entry->second |= isNew && propagate(code->tree, allOrNothing(isNeeded));
        return entry->second;
    }
    case Op::And:
    case Op::Or:
    case Op::Conditional:
        return logic(expression, relevance);
    case Op::Equal:
    case Op::NotEqual:
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
        return isNeeded ? comparison(expression) : propagateToAll(args, {});
    case Op::ToFloat:
    case Op::Min:
    case Op::Max:
        return propagateToAll(args, relevance);
    case Op::Negate:
    case Op::Abs: {
        Relevance both = relevance;
        both.thresholds.merge(mirrored(relevance.thresholds));
        return propagate(args[0], both);
    }
    case Op::Divide:
    case Op::Remainder:
        return division(expression, relevance);
    case Op::Random:
    case Op::Chance:
        return draw(expression, relevance);
    default:
        m_cone.readsEventName |= isNeeded && expression.op == Op::EventName;
        m_cone.comparesBuiltText |= relevance.level >= Level::Identity && expression.type == Type::String;
        return propagateToAll(args, allOrNothing(isNeeded));
    }
}

/// The first operands decide whether the later ones are computed at all.
bool ConeBuilder::logic(const Node& node, const Relevance& relevance) {
    bool restMatters = false;
    for (std::size_t position = node.args.size(); position-- > 0;) {
        const bool decides = node.op != Op::Conditional || position == 0;
        restMatters |=
            propagate(node.args[position], decides ? allOrNothing(relevance || restMatters) : relevance);
    }
    return restMatters;
}

bool ConeBuilder::comparison(const Node& node) {
    const std::vector<Node>& args = node.args;
    if (!isNumeric(args[0].type)) {
        const bool hasConstant = args[0].type == Type::String && std::ranges::any_of(args, isFixedText);
        return propagateToAll(args, {hasConstant ? Level::Thresholds : Level::Identity});
    }
    for (const int side : {0, 1}) {
        const Node& timed = args[side].op == Op::ToFloat ? args[side].args[0] : args[side];
        if (const auto bound =
                timed.op == Op::Elapsed ? foldedNumber(m_program, args[1 - side]) : std::nullopt) {
            return propagate(timed, {Level::Thresholds, {{*bound, *bound}}});
        }
    }
    const bool isLeftConstant = constantNumber(m_definition, args[0]).has_value();
    for (const int side : {isLeftConstant ? 0 : 1, isLeftConstant ? 1 : 0}) {
        if (std::optional<Thresholds> thresholds = possibleValues(m_definition, args[side])) {
            const bool sideMatters = propagate(args[side], {Level::Everything});
            return propagate(args[1 - side], {Level::Thresholds, std::move(*thresholds)}) || sideMatters;
        }
    }
    return propagateToAll(args, {Level::Everything});
}

bool ConeBuilder::division(const Node& node, const Relevance& relevance) {
    const bool mayFault = constantNumber(m_definition, node.args[1]).value_or(0) == 0;
    if (mayFault) {
        propagate(node.args[1], {Level::Thresholds, {{0, 0}}});
    }
    return propagateToAll(node.args, allOrNothing(static_cast<bool>(relevance))) || mayFault;
}

/// Every draw matters, because a scenario must list the same rolls as the real chart makes.
bool ConeBuilder::draw(const Node& node, const Relevance& relevance) {
    if (node.op == Op::Chance) {
        propagate(node.args[0], {Level::Thresholds, {{0, 0}, {1, 1}}});
        return true;
    }
    const std::optional<double> low = constantNumber(m_definition, node.args[0]);
    const std::optional<double> high = constantNumber(m_definition, node.args[1]);
    note(low && high ? m_cone.draws[{static_cast<std::int32_t>(*low), static_cast<std::int32_t>(*high)}]
                     : m_cone.otherDraws,
         relevance);
    propagateToAll(node.args, {Level::Everything});
    return true;
}

/// Where a draw can pass from one weighted transition to the next: every sum of some of their weights.
Relevance relevanceOfWeights(const Definition& definition) {
    constexpr std::size_t mostSums = 256;
    std::map<StateIndex, std::set<double>> sumsBySource;
    Relevance relevance;
    for (const Definition::Transition& transition : definition.transitions) {
        if (!transition.weight) {
            continue;
        }
        std::set<double>& sums = sumsBySource[transition.source];
        sums.insert(0);
        const std::set<double> earlier = sums;
        const std::optional<Thresholds> weights = possibleValues(definition, transition.weight->tree);
        if (!weights || sums.size() > mostSums ||
            std::ranges::any_of(*weights, [](const Relevance::Threshold& threshold) {
                return threshold.first != threshold.second;
            })) {
            return {Level::Everything};
        }
        for (const Relevance::Threshold& weight : *weights) {
            for (const double sum : earlier) {
                const double next = sum + (std::max)(weight.first, 0.0);
                sums.insert(next);
                relevance.add({Level::Thresholds, {{next, next}}});
            }
        }
    }
    return relevance;
}

/// An eventless transition that was not enabled when the machine came to rest may be at the next event or
/// tick, if it asks the game, draws, or looks at that event, the time or an input.
void studyEventless(const Program& program, ConeOfInfluence& cone) {
    const Definition& definition = program.definition();
    const auto study = [&](const SharedCode& code) {
        const auto isVolatile = [](const Node& node) {
            return node.op == Op::Query || node.op == Op::Random || node.op == Op::Chance ||
                   node.op == Op::Elapsed || readsEvent(node);
        };
        if (code) {
            cone.noticesTicks |=
                anyNode(definition, code->tree, isVolatile) || readsInput(definition, code->tree);
            cone.eventlessReadsEvent |= anyNode(definition, code->tree, readsEvent);
        }
    };
    for (const Definition::Transition& transition : definition.transitions) {
        if (transition.isEventless()) {
            study(transition.guard);
            study(transition.weight);
            cone.noticesTicks |= transition.weight && program.features().leaveIf;
        }
    }
    for (const Definition::State& state : definition.states) {
        study(program.features().eventless ? state.leaveIf : nullptr);
    }
}

void studyAgents(const Program& program, ConeOfInfluence& cone) {
    const Definition& definition = program.definition();
    std::vector<int> ownEvents;
    definition.forEachCode([&](const Code& code) {
        forEachNode(code.tree, [&](const Node& node) {
            cone.readsSender |= node.op == Op::EventSender;
            cone.knowsSelf |= node.op == Op::Self;
            if (node.op == Op::Raise || (node.op == Op::Send && node.args.back().op == Op::Absent)) {
                ownEvents.push_back(node.index);
            }
        });
    });
    const auto note = [&](const SharedCode& code) {
        cone.knowsSelf |= cone.readsSender && code && anyNode(definition, code->tree, [](const Node& node) {
                              return node.op == Op::EventSender;
                          });
    };
    for (const Definition::State& state : definition.states) {
        std::ranges::for_each(std::array{state.entry, state.exit, state.tick, state.task}, note);
    }
    for (const Definition::Transition& transition : definition.transitions) {
        const auto isOwn = [&](int event) {
            return program.listensTo(transition, {Event::Kind::Declared, event}, {});
        };
        const auto isNamed = [](const Definition::Trigger& trigger) {
            return trigger.kind == Definition::Trigger::Kind::Named;
        };
        if (transition.triggers.empty() || !std::ranges::all_of(transition.triggers, isNamed) ||
            std::ranges::any_of(ownEvents, isOwn)) {
            std::ranges::for_each(std::array{transition.guard, transition.action}, note);
        }
    }
}

} // namespace

bool Relevance::add(const Relevance& other) {
    const std::pair before(level, thresholds.size());
    level = (std::max)(level, other.level);
    thresholds.insert(other.thresholds.begin(), other.thresholds.end());
    return before != std::pair(level, thresholds.size());
}

bool readsEvent(const Node& node) {
    return node.op == Op::Param || node.op == Op::EventName || node.op == Op::EventSender ||
           node.op == Op::EventDt;
}

bool anyNode(const Definition& definition, const Node& code, const std::function<bool(const Node&)>& test) {
    const auto holdsInside = [&](const Node& part) { return anyNode(definition, part, test); };
    if (test(code)) {
        return true;
    }
    if (code.op == Op::Guard || code.op == Op::Action) {
        return holdsInside(
            (code.op == Op::Guard ? definition.guards : definition.actions)[code.index].code->tree);
    }
    return std::ranges::any_of(code.args, holdsInside);
}

ConeOfInfluence findConeOfInfluence(const Program& program, std::span<const Node* const> conditions) {
    const Definition& definition = program.definition();
    ConeOfInfluence cone{std::vector<Relevance>(definition.variables.size()),
                         std::vector<Relevance>(definition.params.size()),
                         std::vector<Relevance>(definition.host.size())};
    ConeBuilder builder(program, cone);
    do {
        for (const Node* condition : conditions) {
            builder.require(*condition);
        }
        for (const Definition::State& state : definition.states) {
            builder.require(state.leaveIf);
            builder.matters(state.entry);
            builder.matters(state.exit);
            builder.matters(state.task);
            cone.noticesTicks |= builder.matters(state.tick);
        }
        for (const Definition::Transition& transition : definition.transitions) {
            builder.require(transition.guard);
            builder.require(transition.after);
            builder.require(transition.weight);
            builder.require(transition.cooldown);
            builder.matters(transition.action);
            for (const Definition::Trigger& trigger : transition.triggers) {
                cone.noticesTicks |= trigger.kind == Definition::Trigger::Kind::Tick;
            }
        }
    } while (builder.beginAnotherRound());
    cone.weightedDraws = relevanceOfWeights(definition);
    studyAgents(program, cone);
    studyEventless(program, cone);
    cone.conditionsReadInput = std::ranges::any_of(
        conditions, [&](const Node* condition) { return readsInput(definition, *condition); });
    // A tick is a step, after which what the game has set is judged.
    cone.noticesTicks |= cone.conditionsReadInput;
    return cone;
}

} // namespace statewick::search
