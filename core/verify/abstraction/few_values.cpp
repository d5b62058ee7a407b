#include "core/verify/abstraction/few_values.h"

namespace statewick::abstraction {

FewValues::FewValues(const Definition& definition, const ValueRanges& ranges) : m_ranges(ranges) {
    for (const Definition::Field& field : definition.variables) {
        m_variables.emplace_back();
        if (isNumeric(field.type) && field.input == InputKind::None) {
            m_variables.back().insert(field.initialValue().asFloat());
        }
    }
    bool hasChanged = true;
    const auto assign = [&](const Node& node) {
        if (node.op != Op::Assign || m_variables[node.index].empty()) {
            return;
        }
        const std::set<double> given = of(node.args[0]);
        std::set<double>& values = m_variables[node.index];
        for (const double value : given) {
            hasChanged =
                values.insert(Interval::point(value).clampedTo(ranges.ofVariable(node.index)).low).second ||
                hasChanged;
        }
        if (given.empty() || values.size() > most) {
            values.clear();
            hasChanged = true;
        }
    };
    while (std::exchange(hasChanged, false)) {
        definition.forEachCode([&](const Code& code) { forEachNode(code.tree, assign); });
    }
}

std::set<double> FewValues::of(const Node& expression) const {
    const std::vector<Node>& args = expression.args;
    if (const Interval range = m_ranges.of(expression); range.isPoint()) {
        return {range.low};
    }
    if (expression.op == Op::Variable) {
        return m_variables[expression.index];
    }
    if (!isNumeric(expression.type) || args.empty() || expression.op == Op::Query ||
        expression.op == Op::Random || expression.op == Op::Length || expression.op == Op::Item) {
        return {};
    }
    const bool isChoice = expression.op == Op::Conditional;
    const std::set<double> lefts = of(args[isChoice ? 1 : 0]);
    const std::set<double> rights = args.size() > 1 ? of(args.back()) : std::set<double>{0};
    std::set<double> values;
    for (const double left : lefts) {
        for (const double right : rights) {
            if (isChoice) {
                values.insert({left, right});
            } else {
                values.insert(
                    calculate(expression.op, expression.type, Interval::point(left), Interval::point(right))
                        .low);
            }
        }
    }
    return values.size() <= most ? values : std::set<double>();
}

} // namespace statewick::abstraction
