#include "core/compare/behaviour/code_form.h"

#include "core/runtime/machine/text_template.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace statewick::inline comparing {

int CodeForm::intern(std::string text) {
    return m_dictionary.try_emplace(std::move(text), static_cast<int>(m_dictionary.size())).first->second;
}

int CodeForm::of(const SharedCode& code) {
    if (!code || (code->tree.op == Op::Block && code->tree.args.empty())) {
        return -1;
    }
    if (!m_known.contains(code.get())) {
        const bool onlyNamesAGuard = code->tree.op == Op::Guard;
        m_known.emplace(code.get(), onlyNamesAGuard ? of(m_definition.guards[code->tree.index].code)
                                                    : intern(ofNode(code->tree, nullptr)));
    }
    return m_known.at(code.get());
}

int CodeForm::ofLeavesIn(StateIndex state) {
    if (!m_leaves.contains(state)) {
        std::set<int> leaves;
        for (StateIndex inner = state; inner < m_definition.tree.end(state); ++inner) {
            if (m_definition.tree.isLeaf(inner) && !isHistory(m_definition.kindOf(inner))) {
                leaves.insert(numberOf(inner));
            }
        }
        m_leaves.emplace(state, intern(fmt::format("leaves {}", fmt::join(leaves, " "))));
    }
    return m_leaves.at(state);
}

std::string CodeForm::ofValue(const Value& value, const std::span<const Node>* prefixes) const {
    const auto& renamed = m_pairing.renamedValues[m_version];
    if (const auto found = value.type() == Type::String ? renamed.find(value.text()) : renamed.end();
        found != renamed.end()) {
        return "renamed " + toLiteral(Value(found->second));
    }
    if (!prefixes || value.type() != Type::String) {
        return fmt::format("{}:{}", wordFor(value.type()),
                           value.type() == Type::Float ? fmt::format("{}", value.asFloat())
                                                       : toLiteral(value));
    }
    const auto meaningOf = [&](std::string_view name) -> std::optional<std::string> {
        for (std::size_t tried = 0; tried <= prefixes->size(); ++tried) {
            const std::string whole =
                std::string(tried < prefixes->size() ? (*prefixes)[tried].literal.text() : "").append(name);
            if (const int variable = m_program.findVariable(whole); variable >= 0) {
                return fmt::format("{{{{{}}}}}", ofVariable(variable));
            }
            if (const Definition::Constant* constant = m_program.constant(whole)) {
                return constant->isList
                           ? std::nullopt
                           : std::optional(fmt::format("{{{{{}}}}}", ofValue(constant->values.front())));
            }
        }
        return std::nullopt;
    };
    return toLiteral(Value(fillPlaceholders(value.text(), meaningOf)));
}

std::string CodeForm::ofField(const Definition::Field& field) const {
    std::string form = fmt::format("{} {}", ofValue(field.initialValue()), field.isTranslated);
    for (const std::optional<Value>& part : {field.value, field.min, field.max}) {
        form += part ? ' ' + ofValue(*part) : " -";
    }
    std::set<std::string> values;
    if (field.enumeration >= 0) {
        for (const Definition::Enumeration::Item& item : m_definition.enums[field.enumeration].values) {
            values.insert(ofValue(Value(item.name)));
        }
    }
    return fmt::format("[{} {}]", form, fmt::join(values, " "));
}

std::string CodeForm::ofVariable(int variable) const {
    Definition::Field field = m_definition.variables[variable];
    field.value = field.initialValue();
    return fmt::format("{}{}", m_pairing.variables.numbers[m_version][variable], ofField(field));
}

int CodeForm::numberOfParam(int event, int position) const {
    const int older = m_version == 0 ? event : m_pairing.events.partnerOf(1, event);
    return m_version == 0 || older < 0 ? position : m_pairing.params[older].numbers[1][position];
}

std::string CodeForm::ofEvent(int event) const {
    const Definition::Event& declared = m_definition.events[event];
    std::string form = fmt::format("{} {}", m_pairing.events.numbers[m_version][event], declared.isPrivate);
    for (int position = 0; std::cmp_less(position, declared.params.size()); ++position) {
        form += fmt::format(" {}{}", numberOfParam(event, position), ofField(declared.params[position]));
    }
    return form;
}

/// `event.damage` reads the param of that name in whichever event has one.
std::string CodeForm::ofParam(int param) const {
    std::set<std::pair<int, int>> holders;
    for (int event = 0; std::cmp_less(event, m_definition.events.size()); ++event) {
        if (const int position = m_program.paramPosition(event, param); position >= 0) {
            holders.emplace(m_pairing.events.numbers[m_version][event], numberOfParam(event, position));
        }
    }
    return fmt::format("{}{}", holders, ofValue(m_definition.params[param].initialValue()));
}

std::string CodeForm::ofHostFunction(int function) const {
    const Definition::HostFunction& declared = m_definition.host[function];
    std::string form = fmt::format("{} {} {}", m_pairing.host.numbers[m_version][function], declared.isTask,
                                   declared.result ? ofField(*declared.result) : "");
    for (const Definition::Field& param : declared.params) {
        form += ofField(param);
    }
    return form;
}

/// For code that may depend on any name, such as a text that is put together at run time.
std::string CodeForm::allNames() const {
    std::string form;
    for (int event = 0; std::cmp_less(event, m_definition.events.size()); ++event) {
        form += toLiteral(Value(m_definition.events[event].name)) + ofEvent(event);
    }
    for (int variable = 0; std::cmp_less(variable, m_definition.variables.size()); ++variable) {
        form += toLiteral(Value(m_definition.variables[variable].name)) + ofVariable(variable);
    }
    for (const Definition::Constant& constant : m_definition.constants) {
        form += constant.isList ? "" : toLiteral(Value(constant.name)) + ofValue(constant.values.front());
    }
    for (StateIndex state = rootState + 1; state < m_definition.tree.size(); ++state) {
        if (m_definition.kindOf(state) == StateKind::Final) {
            form += toLiteral(Value(m_definition.tree.path(m_definition.tree.parent(state))));
        }
    }
    return form;
}

std::string CodeForm::ofSubject(const Node& node, const std::span<const Node>* prefixes) {
    const bool isUnknownText =
        prefixes && node.type == Type::String && node.op != Op::Item && node.op != Op::Conditional;
    std::string names = isUnknownText || node.op == Op::EventName ? std::to_string(intern(allNames())) : "";
    switch (node.op) {
    case Op::Variable:
    case Op::Assign:
        return ofVariable(node.index) + names;
    case Op::Item:
    case Op::Count: {
        std::string items;
        for (const Value& item : m_definition.constants[node.index].values) {
            items += ofValue(item, prefixes) + ' ';
        }
        return std::to_string(intern(std::move(items)));
    }
    case Op::Param:
        return ofParam(node.index) + names;
    case Op::InState:
        return std::to_string(ofLeavesIn(node.index));
    case Op::Elapsed:
        return std::to_string(numberOf(node.index));
    case Op::Query:
    case Op::Command:
        return ofHostFunction(node.index) + names;
    case Op::Guard:
        return std::to_string(of(m_definition.guards[node.index].code));
    case Op::Action:
        return std::to_string(of(m_definition.actions[node.index].code));
    case Op::Raise:
        return ofEvent(node.index);
    case Op::Send:
        return ofEvent(node.index) + toLiteral(node.literal);
    case Op::Cancel:
        return toLiteral(node.literal);
    case Op::Self:
        return toLiteral(m_program.defaultSelf());
    default:
        return names;
    }
}

std::string CodeForm::ofNode(const Node& node, const std::span<const Node>* prefixes) {
    if (node.op == Op::Literal || node.op == Op::Constant) {
        return ofValue(node.op == Op::Literal ? node.literal
                                              : m_definition.constants[node.index].values.front(),
                       prefixes);
    }
    if (node.op == Op::Translate) {
        const std::span<const Node> own = std::span(node.args).subspan(1);
        return fmt::format("(translate {})", ofNode(node.args.front(), &own));
    }
    // Asking for one event by its name follows a rename of that event.
    if ((node.op == Op::Equal || node.op == Op::NotEqual) && node.args[0].op == Op::EventName &&
        node.args[1].op == Op::Literal) {
        if (const int event = m_program.findEvent(node.args[1].literal.text()); event >= 0) {
            return fmt::format("({} event {})", wordFor(node.op), ofEvent(event));
        }
    }
    std::string form =
        fmt::format("({} {} {}", wordFor(node.op), wordFor(node.type), ofSubject(node, prefixes));
    for (const Node& argument : node.args) {
        form += ' ';
        form += ofNode(argument,
                       node.op == Op::Conditional && &argument != node.args.data() ? prefixes : nullptr);
    }
    return form + ')';
}

} // namespace statewick::inline comparing
