#include "core/search/needs.h"

#include <algorithm>

namespace statewick::search {
namespace {

using Level = Need::Level;
using Cuts = std::set<Need::Cut>;

Need allOrNothing(bool isNeeded) {
    return {isNeeded ? Level::Everything : Level::None};
}

std::optional<Need::Cut> narrowRangeOf(const Definition::Field& field) {
    if (field.type != Type::Int || !field.min || !field.max ||
        field.max->asFloat() - field.min->asFloat() >= widestRange) {
        return std::nullopt;
    }
    return Need::Cut(field.min->asFloat(), field.max->asFloat());
}

Cuts mirrored(const Cuts& cuts) {
    Cuts result;
    for (const auto& [low, high] : cuts) {
        result.emplace(-high, -low);
    }
    return result;
}

/// All that a number can come to, if that is easy to tell and not much.
std::optional<Cuts> possibleValues(const Definition& definition, const Node& number) {
    std::optional<Cuts> values = Cuts();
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
        const std::optional<Need::Cut> range = narrowRangeOf(definition.variables[number.index]);
        return range ? std::optional(Cuts{*range}) : std::nullopt;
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
        if (std::optional<Cuts> others = possibleValues(definition, number.args[2]); values && others) {
            values->merge(*others);
            return values;
        }
        return std::nullopt;
    default:
        return std::nullopt;
    }
}

std::optional<double> constantValue(const Definition& definition, const Node& number) {
    const std::optional<Cuts> values = possibleValues(definition, number);
    const bool isSingle = values && values->size() == 1 && values->begin()->first == values->begin()->second;
    return isSingle ? std::optional(values->begin()->first) : std::nullopt;
}

bool isFixedText(const Node& node) {
    return node.op == Op::Literal || node.op == Op::Constant || node.op == Op::Item;
}

/// Carries the need for a result back to the variables and inputs that it is computed from.
/// Code "matters" if it can change what is needed, send, draw or fault.
class NeedSpreader {
public:
    NeedSpreader(const Definition& definition, Needs& needs) : m_definition(definition), m_needs(needs) {}

    void require(const Node& expression) { spread(expression, {Level::Everything}); }
    void require(const SharedCode& expression) {
        if (expression) {
            require(expression->tree);
        }
    }
    bool matters(const SharedCode& block) { return block && matters(block->tree); }
    /// Returns whether a need has grown since the last call, so that all code must be gone through again.
    bool beginAnotherRound();

private:
    bool matters(const Node& statement);
    bool assignment(const Node& statement);
    void noteGrowth(const Node& assignment);
    bool branches(const Node& statement);
    void sending(const Node& statement);

    // Each returns whether the expression matters, even with no need for its result.
    bool spread(const Node& expression, const Need& need);
    bool spreadToAll(std::span<const Node> expressions, const Need& need);
    bool logic(const Node& node, const Need& need);
    bool comparison(const Node& node);
    bool division(const Node& node, const Need& need);
    bool draw(const Node& node, const Need& need);

    void note(Need& slot, const Need& need) { m_hasGrown |= slot.add(need); }
    void noteTexts(std::span<const Value> values, const Need& need);

    const Definition& m_definition;
    Needs& m_needs;
    bool m_hasGrown = false;
    /// Whether each named piece that this round has seen matters, with and without a need for it.
    std::map<std::pair<const Code*, bool>, bool> m_named;
    // String variables that are given two others joined, and those that go into any.
    std::set<int> m_doubled;
    std::set<int> m_copied;
};

bool NeedSpreader::beginAnotherRound() {
    // A string that doubles is soon too long, which is a fault.
    for (const int variable : m_doubled) {
        note(m_needs.variables[variable], allOrNothing(m_copied.contains(variable)));
    }
    m_named.clear();
    return std::exchange(m_hasGrown, false);
}

bool NeedSpreader::matters(const Node& statement) {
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
        return spreadToAll(statement.args, {}) || statement.op == Op::Cancel;
    }
}

bool NeedSpreader::assignment(const Node& statement) {
    const Definition::Field& field = m_definition.variables[statement.index];
    Need need = m_needs.variables[statement.index];
    if (const std::optional<Need::Cut> range = narrowRangeOf(field); range && need.level > Level::Cuts) {
        // Clamping makes all values beyond a bound alike.
        need = {Level::Cuts, {*range}};
    }
    for (const std::optional<Value>& bound : {field.min, field.max}) {
        if (need && bound) {
            need.cuts.emplace(bound->asFloat(), bound->asFloat());
        }
    }
    if (field.type == Type::String) {
        noteGrowth(statement);
    }
    return spread(statement.args[0], need) || need;
}

void NeedSpreader::noteGrowth(const Node& assignment) {
    bool joins = false;
    int variablesRead = 0;
    anyPart(m_definition, assignment.args[0], [&](const Node& part) {
        joins |= part.type == Type::String && part.op == Op::Add;
        if (part.type == Type::String && part.op == Op::Variable) {
            m_copied.insert(part.index);
            ++variablesRead;
        }
        return false;
    });
    m_needs.growsText |= joins && variablesRead > 0;
    if (joins && variablesRead > 1) {
        m_doubled.insert(assignment.index);
    }
}

bool NeedSpreader::branches(const Node& statement) {
    bool restMatters = false;
    for (std::size_t position = statement.args.size(); position-- > 0;) {
        const Node& part = statement.args[position];
        restMatters |= isExpression(part.op) ? spread(part, allOrNothing(restMatters)) : matters(part);
    }
    return restMatters;
}

void NeedSpreader::sending(const Node& statement) {
    const std::vector<Definition::Field>& params = m_definition.events[statement.index].params;
    for (std::size_t position = 0; position < statement.args.size(); ++position) {
        Need need{Level::Everything};
        if (position < params.size()) {
            const auto param =
                std::ranges::find(m_definition.params, params[position].name, &Definition::Field::name);
            need = m_needs.params[static_cast<std::size_t>(param - m_definition.params.begin())];
        }
        spread(statement.args[position], need);
    }
}

bool NeedSpreader::spreadToAll(std::span<const Node> expressions, const Need& need) {
    bool any = false;
    for (const Node& expression : expressions) {
        any |= spread(expression, need);
    }
    return any;
}

void NeedSpreader::noteTexts(std::span<const Value> values, const Need& need) {
    for (const Value& value : values) {
        if (need && value.type() == Type::String) {
            m_needs.texts.emplace(value.text());
        } else if (need && value.type() == Type::Agent && !value.isNobody()) {
            m_needs.agents.emplace(value.text());
        }
    }
}

bool NeedSpreader::spread(const Node& expression, const Need& need) {
    const std::vector<Node>& args = expression.args;
    const bool isNeeded = static_cast<bool>(need);
    switch (expression.op) {
    case Op::Literal:
        noteTexts({&expression.literal, 1}, need);
        return false;
    case Op::Constant:
        noteTexts(m_definition.constants[expression.index].values, need);
        return false;
    case Op::Item: {
        const std::vector<Value>& list = m_definition.constants[expression.index].values;
        const auto length = static_cast<double>(list.size());
        noteTexts(list, need);
        spread(args[0], {Level::Cuts, isNeeded ? Cuts{{0, length}} : Cuts{{0, 0}, {length, length}}});
        return true;
    }
    case Op::Variable:
        note(m_needs.variables[expression.index], need);
        return false;
    case Op::Param:
        note(m_needs.params[expression.index], need);
        return false;
    case Op::EventDt:
        note(m_needs.tickLength, need);
        return false;
    case Op::Query:
        note(m_needs.queries[expression.index], need);
        // Equal arguments get equal answers.
        return spreadToAll(args, {isNeeded ? Level::Identity : Level::None});
    case Op::Guard: {
        const Code* code = m_definition.guards[expression.index].code.get();
        const auto [entry, isNew] = m_named.try_emplace({code, isNeeded});
        entry->second |= isNew && spread(code->tree, allOrNothing(isNeeded));
        return entry->second;
    }
    case Op::And:
    case Op::Or:
    case Op::Conditional:
        return logic(expression, need);
    case Op::Equal:
    case Op::NotEqual:
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
        return isNeeded ? comparison(expression) : spreadToAll(args, {});
    case Op::ToFloat:
    case Op::Min:
    case Op::Max:
        return spreadToAll(args, need);
    case Op::Negate:
    case Op::Abs: {
        Need both = need;
        both.cuts.merge(mirrored(need.cuts));
        return spread(args[0], both);
    }
    case Op::Divide:
    case Op::Remainder:
        return division(expression, need);
    case Op::Random:
    case Op::Chance:
        return draw(expression, need);
    default:
        m_needs.readsEventName |= isNeeded && expression.op == Op::EventName;
        m_needs.comparesMadeText |= need.level >= Level::Identity && expression.type == Type::String;
        return spreadToAll(args, allOrNothing(isNeeded));
    }
}

/// The first operands decide whether the later ones are computed at all.
bool NeedSpreader::logic(const Node& node, const Need& need) {
    bool restMatters = false;
    for (std::size_t position = node.args.size(); position-- > 0;) {
        const bool decides = node.op != Op::Conditional || position == 0;
        restMatters |= spread(node.args[position], decides ? allOrNothing(need || restMatters) : need);
    }
    return restMatters;
}

bool NeedSpreader::comparison(const Node& node) {
    const std::vector<Node>& args = node.args;
    if (!isNumeric(args[0].type)) {
        const bool hasConstant = args[0].type == Type::String && std::ranges::any_of(args, isFixedText);
        return spreadToAll(args, {hasConstant ? Level::Cuts : Level::Identity});
    }
    const bool isLeftConstant = constantValue(m_definition, args[0]).has_value();
    for (const int side : {isLeftConstant ? 0 : 1, isLeftConstant ? 1 : 0}) {
        if (std::optional<Cuts> cuts = possibleValues(m_definition, args[side])) {
            const bool sideMatters = spread(args[side], {Level::Everything});
            return spread(args[1 - side], {Level::Cuts, std::move(*cuts)}) || sideMatters;
        }
    }
    return spreadToAll(args, {Level::Everything});
}

bool NeedSpreader::division(const Node& node, const Need& need) {
    const bool mayFault = constantValue(m_definition, node.args[1]).value_or(0) == 0;
    if (mayFault) {
        spread(node.args[1], {Level::Cuts, {{0, 0}}});
    }
    return spreadToAll(node.args, allOrNothing(static_cast<bool>(need))) || mayFault;
}

/// Every draw matters, because a scenario must list the same rolls as the real chart makes.
bool NeedSpreader::draw(const Node& node, const Need& need) {
    if (node.op == Op::Chance) {
        spread(node.args[0], {Level::Cuts, {{0, 0}, {1, 1}}});
        return true;
    }
    const std::optional<double> low = constantValue(m_definition, node.args[0]);
    const std::optional<double> high = constantValue(m_definition, node.args[1]);
    note(low && high ? m_needs.draws[{static_cast<std::int32_t>(*low), static_cast<std::int32_t>(*high)}]
                     : m_needs.looseDraws,
         need);
    spreadToAll(node.args, {Level::Everything});
    return true;
}

/// Where a draw can pass from one weighted transition to the next: every sum of some of their weights.
Need needOfWeights(const Definition& definition) {
    constexpr std::size_t mostSums = 256;
    std::map<StateIndex, std::set<double>> sumsBySource;
    Need need;
    for (const Definition::Transition& transition : definition.transitions) {
        if (!transition.weight) {
            continue;
        }
        std::set<double>& sums = sumsBySource[transition.source];
        sums.insert(0);
        const std::set<double> earlier = sums;
        const std::optional<Cuts> weights = possibleValues(definition, transition.weight->tree);
        if (!weights || sums.size() > mostSums ||
            std::ranges::any_of(*weights, [](const Need::Cut& cut) { return cut.first != cut.second; })) {
            return {Level::Everything};
        }
        for (const Need::Cut& weight : *weights) {
            for (const double sum : earlier) {
                const double next = sum + (std::max)(weight.first, 0.0);
                sums.insert(next);
                need.add({Level::Cuts, {{next, next}}});
            }
        }
    }
    return need;
}

/// An eventless transition that was not enabled when the machine came to rest may be at the next event or
/// tick, if it asks the game, draws, or looks at that event.
void studyEventless(const Definition& definition, Needs& needs) {
    const auto study = [&](const SharedCode& code) {
        const auto isVolatile = [](const Node& node) {
            return node.op == Op::Query || node.op == Op::Random || node.op == Op::Chance || readsEvent(node);
        };
        if (code) {
            needs.noticesTicks |= anyPart(definition, code->tree, isVolatile);
            needs.readsParamsUnasked |= anyPart(definition, code->tree, readsEvent);
        }
    };
    const bool hasVetoes = std::ranges::any_of(
        definition.states, [](const Definition::State& state) { return state.leaveIf != nullptr; });
    bool hasEventless = false;
    for (const Definition::Transition& transition : definition.transitions) {
        if (transition.isEventless()) {
            hasEventless = true;
            study(transition.guard);
            study(transition.weight);
            needs.noticesTicks |= transition.weight && hasVetoes;
        }
    }
    for (const Definition::State& state : definition.states) {
        study(hasEventless ? state.leaveIf : nullptr);
    }
}

} // namespace

bool Need::add(const Need& other) {
    const std::pair before(level, cuts.size());
    level = (std::max)(level, other.level);
    cuts.insert(other.cuts.begin(), other.cuts.end());
    return before != std::pair(level, cuts.size());
}

bool readsEvent(const Node& node) {
    return node.op == Op::Param || node.op == Op::EventName || node.op == Op::EventSender ||
           node.op == Op::EventDt;
}

bool anyPart(const Definition& definition, const Node& code, const std::function<bool(const Node&)>& test) {
    const auto holdsInside = [&](const Node& part) { return anyPart(definition, part, test); };
    if (test(code)) {
        return true;
    }
    if (code.op == Op::Guard || code.op == Op::Action) {
        return holdsInside(
            (code.op == Op::Guard ? definition.guards : definition.actions)[code.index].code->tree);
    }
    return std::ranges::any_of(code.args, holdsInside);
}

Needs findNeeds(const Definition& definition, std::span<const Node* const> conditions) {
    Needs needs{std::vector<Need>(definition.variables.size()), std::vector<Need>(definition.params.size()),
                std::vector<Need>(definition.host.size())};
    NeedSpreader spreader(definition, needs);
    do {
        for (const Node* condition : conditions) {
            spreader.require(*condition);
        }
        for (const Definition::State& state : definition.states) {
            spreader.require(state.leaveIf);
            spreader.matters(state.entry);
            spreader.matters(state.exit);
            needs.noticesTicks |= spreader.matters(state.tick);
        }
        for (const Definition::Transition& transition : definition.transitions) {
            spreader.require(transition.guard);
            spreader.require(transition.after);
            spreader.require(transition.weight);
            spreader.matters(transition.action);
            for (const Definition::Trigger& trigger : transition.triggers) {
                needs.noticesTicks |= trigger.kind == Definition::Trigger::Kind::Tick;
            }
        }
    } while (spreader.beginAnotherRound());
    needs.weightedDraws = needOfWeights(definition);
    studyEventless(definition, needs);
    return needs;
}

} // namespace statewick::search
