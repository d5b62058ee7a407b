#include "core/scenario/stand_in/partnership.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/scope.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

bool passesAs(Type given, Type wanted) {
    return Value::zero(given).as(wanted).has_value();
}

class PartnerFinder {
public:
    PartnerFinder(const Definition& own, const Definition& other, Partnership& found)
        : m_own(own), m_other(other), m_scope(other), m_found(found) {}

    void findAll() {
        for (std::size_t index = 0; index < m_own.host.size(); ++index) {
            if (const Definition::HostFunction& function = m_own.host[index]; !function.result) {
                m_found.events[index] = eventFor(function);
            } else if (function.params.empty()) {
                m_found.answers[index] = answerTo(function.name, function.result->type);
            }
        }
        for (int index = 0; std::cmp_less(index, m_own.variables.size()); ++index) {
            const Definition::Field& variable = m_own.variables[index];
            const std::optional<Symbol> symbol =
                variable.input == InputKind::None ? std::nullopt : m_scope.find(variable.name);
            if (symbol && symbol->kind == Symbol::Kind::Variable &&
                fits(variable.name, m_other.variables[symbol->index].type, variable.type)) {
                m_found.inputs.push_back({index, symbol->index});
            }
        }
    }

private:
    bool fits(const std::string& name, Type given, Type wanted) {
        if (!passesAs(given, wanted)) {
            m_found.mismatches.push_back(
                phrase("{} is {} on one side, and {} on the other; give both one type", quote(name),
                       withArticle(given), withArticle(wanted)));
        }
        return passesAs(given, wanted);
    }

    Partnership::Event eventFor(const Definition::HostFunction& command) {
        Partnership::Event event{m_scope.findEvent(command.name)};
        if (event.index < 0 || m_other.events[event.index].isPrivate) {
            return {};
        }
        for (const Definition::Field& param : m_other.events[event.index].params) {
            const auto given = std::ranges::find(command.params, param.name, &Definition::Field::name);
            const bool isGiven = given != command.params.end();
            if (!isGiven && !param.value) {
                m_found.mismatches.push_back(
                    phrase("the event {} has the param {}, which the game call lacks; give the two params "
                           "one name, or give the event's a value",
                           quote(command.name), quote(param.name)));
                return {};
            }
            if (isGiven && !fits(command.name + '.' + param.name, given->type, param.type)) {
                return {};
            }
            event.arguments.push_back(isGiven ? static_cast<int>(given - command.params.begin()) : -1);
        }
        return event;
    }

    std::optional<Node> answerTo(const std::string& name, Type wanted) {
        const std::optional<Symbol> symbol = m_scope.find(name);
        std::optional<Node> node;
        if (symbol && symbol->kind == Symbol::Kind::Variable) {
            node = {Op::Variable, m_other.variables[symbol->index].type, symbol->index};
        } else if (symbol && symbol->kind == Symbol::Kind::Constant &&
                   !m_other.constants[symbol->index].isList) {
            node = {Op::Constant, m_other.constants[symbol->index].type, symbol->index};
        } else if (symbol && symbol->kind == Symbol::Kind::Guard) {
            node = {Op::Guard, Type::Bool, symbol->index};
        }
        return node && fits(name, node->type, wanted) ? node : std::nullopt;
    }

    const Definition& m_own;
    const Definition& m_other;
    Scope m_scope;
    Partnership& m_found;
};

} // namespace

Partnership partnershipOf(const Definition& own, const Definition* other) {
    Partnership found;
    found.events.resize(own.host.size());
    found.answers.resize(own.host.size());
    if (other) {
        PartnerFinder(own, *other, found).findAll();
    }
    return found;
}

void arrangeArguments(const Partnership::Event& event, const Definition& other,
                      std::span<const Value> arguments, std::vector<Value>& params) {
    params.clear();
    for (const Definition::Field& param : other.events[event.index].params) {
        const int position = event.arguments[params.size()];
        params.push_back((position < 0 ? param.value : arguments[position].as(param.type)).value_or(Value()));
    }
}

} // namespace statewick::inline analysis
