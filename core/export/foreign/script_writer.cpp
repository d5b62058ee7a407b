#include "core/export/foreign/script_writer.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/graph.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/running_elsewhere.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::foreign {
namespace {

constexpr std::string_view translationHelper = R"js((game, text, ...named) {
  const words = (text && game.translateText && game.translateText(text)) || text;
  return words.replace(/\{([^{}]*)\}/g, (whole, name) => {
    const place = named.findIndex((each, index) => index % 2 === 0 && each === name);
    return place < 0 ? whole : String(named[place + 1]);
  });
})js";

/// For each event, the values of the params that may be left out.
std::string paramDefaultsOf(const Definition& chart) {
    ScriptWriter::Fields events;
    for (const Definition::Event& event : chart.events) {
        ScriptWriter::Fields defaults;
        for (const Definition::Field& param : event.params) {
            if (param.value) {
                defaults.emplace_back(param.name, scriptLiteral(*param.value));
            }
        }
        if (!defaults.empty()) {
            events.emplace_back(event.name, scriptObject(defaults));
        }
    }
    return scriptObject(events);
}

} // namespace

std::string scriptLiteral(const Value& value) {
    if ((value.type() != Type::String && value.type() != Type::Agent) || value.isNobody()) {
        return toText(toJson(value));
    }
    const std::string_view text = value.text();
    std::string literal = "'";
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const char32_t letter = nextCodePoint(text, offset);
        if (letter == '\n') {
            literal += "\\n";
        } else if (isUnprintable(letter)) {
            literal += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(letter));
        } else {
            literal.append(letter == '\'' || letter == '\\' ? "\\" : "").append(text, start, offset - start);
        }
    }
    return literal + '\'';
}

std::string scriptLiteral(const Definition::Constant& constant) {
    std::vector<std::string> items;
    items.reserve(constant.values.size());
    for (const Value& value : constant.values) {
        items.push_back(scriptLiteral(value));
    }
    return constant.isList ? '[' + join(items, ", ") + ']' : items.front();
}

std::string scriptObject(const ScriptWriter::Fields& fields) {
    std::vector<std::string> members;
    for (const auto& [name, value] : fields) {
        members.push_back(fmt::format("{}: {}", scriptKey(name), value));
    }
    return '{' + join(members, ", ") + '}';
}

std::string scriptMember(const std::string& owner, const std::string& name) {
    if (owner.empty()) {
        return name;
    }
    return portableIdentifier(name) == name ? owner + '.' + name : owner + '[' + scriptLiteral(name) + ']';
}

std::string scriptKey(const std::string& name) {
    if (name == "__proto__") {
        return "['__proto__']";
    }
    return portableIdentifier(name) == name ? name : scriptLiteral(name);
}

ScriptWriter::ScriptWriter(const Definition& chart, Conversion& conversion, ScriptDialect dialect)
    : m_chart(chart), m_conversion(conversion), m_dialect(std::move(dialect)) {
    const auto note = [&](std::initializer_list<SharedCode> pieces) {
        for (const SharedCode& code : pieces) {
            m_readsSender = m_readsSender || conversion.uses(code, Op::EventSender);
        }
    };
    for (const Definition::State& state : chart.states) {
        note({state.entry, state.exit, state.task});
    }
    for (const Definition::Transition& transition : chart.transitions) {
        note({transition.after, transition.guard, transition.action});
    }
}

std::string ScriptWriter::assigned(const Node& assignment) {
    const Definition::Field& variable = m_chart.variables[assignment.index];
    if (const Node& value = assignment.args.front(); value.op == Op::Literal) {
        return literal(variable.clamped(value.literal));
    }
    std::string text = expression(assignment.args.front());
    if (variable.min) {
        text = fmt::format("Math.max({}, {})", text, scriptLiteral(*variable.min));
    }
    return variable.max ? fmt::format("Math.min({}, {})", text, scriptLiteral(*variable.max)) : text;
}

std::string ScriptWriter::call(const Node& statement) {
    if (statement.op != Op::Send) {
        return applied(scriptMember(m_dialect.hostOwner, m_chart.host[statement.index].name), statement).text;
    }
    m_sendsToOthers = true;
    const std::string params = scriptObject(fieldsOf(statement));
    return fmt::format("{}({}, {}, {})", scriptMember(m_dialect.hostOwner, "sendTo"),
                       expression(statement.args.back()), scriptLiteral(m_chart.events[statement.index].name),
                       params);
}

ScriptWriter::Fields ScriptWriter::fieldsOf(const Node& statement) {
    Fields fields;
    for (const Definition::Field& param : m_chart.events[statement.index].params) {
        fields.emplace_back(param.name, expression(statement.args[fields.size()]));
    }
    if (m_readsSender && (statement.op == Op::Raise || isSentToSelf(statement))) {
        fields.emplace_back("sender", self());
    }
    return fields;
}

ScriptWriter::Fields ScriptWriter::inputOf(const Node& task) {
    m_transition = nullptr;
    Fields fields;
    for (const Definition::Field& param : m_chart.host[task.index].params) {
        fields.emplace_back(param.name, expression(task.args[fields.size()]));
    }
    return fields;
}

std::string ScriptWriter::delay(const Node& node) {
    const std::optional<Value> fixed = constantValue(m_chart, node);
    return fixed ? std::to_string(std::max(0, fixed->asInt()))
                 : fmt::format("Math.max(0, {})", expression(node));
}

std::string ScriptWriter::literal(const Value& value) {
    if (!value.isNobody() || !m_dialect.hasWordsForAgents) {
        return scriptLiteral(value);
    }
    m_namesAgents = true;
    return "nobody";
}

std::string ScriptWriter::self() {
    m_namesAgents = m_dialect.hasWordsForAgents;
    return m_namesAgents ? "self" : scriptLiteral(m_chart.name);
}

std::string ScriptWriter::operand(const Node& node, Binding loosest) {
    constexpr std::size_t bytesPerOperation = 8;
    if (!m_conversion.spend(bytesPerOperation + node.literal.text().size())) {
        return {};
    }
    Piece written = piece(node);
    return written.binding < loosest ? '(' + written.text + ')' : std::move(written.text);
}

ScriptWriter::Piece ScriptWriter::piece(const Node& node) {
    switch (node.op) {
    case Op::Literal: {
        const std::string text = literal(node.literal);
        return {text, text.starts_with('-') ? Binding::Unary : Binding::Atom};
    }
    case Op::Variable:
        return {scriptMember(m_dialect.variableOwner, m_chart.variables[node.index].name)};
    case Op::Constant:
        return {scriptMember(m_dialect.constantOwner, m_chart.constants[node.index].name)};
    case Op::Item:
        return {fmt::format("{}[{}]",
                            scriptMember(m_dialect.constantOwner, m_chart.constants[node.index].name),
                            expression(node.args[0]))};
    case Op::Count:
        return {scriptMember(m_dialect.constantOwner, m_chart.constants[node.index].name) + ".length"};
    case Op::Elapsed:
    case Op::Resumed:
        return {scriptLiteral(Value::zero(node.type))};
    case Op::Translate:
        return translation(node);
    case Op::Param:
        return param(m_chart.params[node.index]);
    case Op::InState:
        return {m_dialect.inState(node.index)};
    case Op::Query:
        return {call(node)};
    case Op::Guard:
        return piece(m_chart.guards[node.index].code->tree);
    case Op::EventName:
        return m_transition && !m_transition->triggers.empty() ? Piece{m_dialect.eventName}
                                                               : eventHelper("eventName");
    case Op::EventSender:
        return eventHelper("eventSender");
    case Op::EventDt:
        return eventHelper("eventParam", {"'dt'", "0"});
    case Op::Self:
        return {self()};
    case Op::ToFloat:
        return piece(node.args[0]);
    case Op::Min:
        return applied("Math.min", node);
    case Op::Max:
        return applied("Math.max", node);
    case Op::Abs:
        return applied("Math.abs", node);
    case Op::Truncate:
        return applied("Math.trunc", node);
    case Op::ToString:
        return applied("String", node);
    case Op::Round:
        return helper("roundAway", node);
    case Op::Length:
        return helper("codePoints", node);
    case Op::Random:
        return helper("randomBetween", node);
    case Op::Chance:
        return helper("byChance", node);
    default:
        return operation(node);
    }
}

ScriptWriter::Piece ScriptWriter::operation(const Node& node) {
    switch (node.op) {
    case Op::Not:
    case Op::Negate:
        return {(node.op == Op::Not ? '!' : '-') + operand(node.args[0], Binding::Atom), Binding::Unary};
    case Op::And:
        return infix(node, " && ", Binding::And);
    case Op::Or:
        return infix(node, " || ", Binding::Or);
    case Op::Equal:
    case Op::NotEqual:
        return equality(node);
    case Op::Less:
        return infix(node, " < ", Binding::Order);
    case Op::LessEqual:
        return infix(node, " <= ", Binding::Order);
    case Op::Greater:
        return infix(node, " > ", Binding::Order);
    case Op::GreaterEqual:
        return infix(node, " >= ", Binding::Order);
    case Op::Add:
        return infix(node, " + ", Binding::Sum);
    case Op::Subtract:
        return infix(node, " - ", Binding::Sum);
    case Op::Multiply:
        return infix(node, " * ", Binding::Product);
    case Op::Remainder:
        return infix(node, " % ", Binding::Product);
    case Op::Divide: {
        const Piece quotient = infix(node, " / ", Binding::Product);
        return node.type == Type::Int ? Piece{"Math.trunc(" + quotient.text + ')'} : quotient;
    }
    default:
        return {fmt::format("{} ? {} : {}", operand(node.args[0], Binding::Or),
                            operand(node.args[1], Binding::Or), expression(node.args[2])),
                Binding::Conditional};
    }
}

ScriptWriter::Piece ScriptWriter::infix(const Node& node, const char* sign, Binding binding) {
    const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
    std::vector<std::string> operands;
    operands.reserve(node.args.size());
    for (const Node& each : node.args) {
        operands.push_back(operand(each, operands.empty() || binding <= Binding::And ? binding : tighter));
    }
    return {join(operands, sign), binding};
}

ScriptWriter::Piece ScriptWriter::equality(const Node& node) {
    const char* sign = node.op == Op::Equal ? " === " : " !== ";
    for (const int side : {0, 1}) {
        if (node.args[side].op == Op::EventName && node.args[1 - side].op == Op::Literal) {
            const std::string name = m_dialect.nameOfEvent(std::string(node.args[1 - side].literal.text()));
            return {fmt::format("{}{}{}", expression(node.args[side]), sign, scriptLiteral(name)),
                    Binding::Equality};
        }
    }
    return infix(node, sign, Binding::Equality);
}

ScriptWriter::Piece ScriptWriter::applied(const std::string& function, const Node& node) {
    return {fmt::format("{}({})", function, infix(node, ", ", Binding::Conditional).text)};
}

ScriptWriter::Piece ScriptWriter::helper(const char* name, const Node& node) {
    m_helpers.insert(name);
    return applied(name, node);
}

ScriptWriter::Piece ScriptWriter::eventHelper(const char* name, std::vector<std::string> arguments) {
    m_helpers.insert(name);
    if (!m_dialect.eventArgument.empty()) {
        arguments.insert(arguments.begin(), m_dialect.eventArgument);
    }
    return {fmt::format("{}({})", name, join(arguments, ", "))};
}

ScriptWriter::Piece ScriptWriter::param(const Definition::Field& field) {
    if (isGivenByEveryEvent(field.name)) {
        return {scriptMember(m_dialect.paramOwner, field.name)};
    }
    return eventHelper(
        "eventParam",
        {scriptLiteral(field.name),
         literal(field.enumeration < 0 ? Value::zero(field.type)
                                       : Value(m_chart.enums[field.enumeration].values.front().name))});
}

ScriptWriter::Piece ScriptWriter::translation(const Node& node) {
    m_helpers.insert("translateAndFill");
    if (std::ranges::count(m_chart.host, "translateText", &Definition::HostFunction::name) > 0) {
        m_conversion.lose(rootState,
                          phrase("the game call 'translateText' is also asked to translate texts"));
    }
    std::vector<std::string> arguments{"game", expression(node.args[0])};
    for (const Placeholder& each : placeholdersIn(m_conversion.original(), node)) {
        arguments.push_back(scriptLiteral(each.name));
        arguments.push_back(expression(each.value));
    }
    return {fmt::format("translateAndFill({})", join(arguments, ", "))};
}

bool ScriptWriter::isGivenByEveryEvent(const std::string& param) {
    if (!m_transition || m_transition->triggers.empty() || m_chart.openEvents) {
        return false;
    }
    const auto isRequired = [&](const Definition::Field& field) {
        return field.name == param && !field.value;
    };
    return std::ranges::all_of(m_transition->triggers, [&](const Definition::Trigger& trigger) {
        return trigger.kind == Definition::Trigger::Kind::Named &&
               !coversEvent(trigger.name, doneEventPrefix) &&
               std::ranges::all_of(m_chart.events, [&](const Definition::Event& event) {
                   return !coversEvent(trigger.name, event.name) ||
                          std::ranges::any_of(event.params, isRequired);
               });
    });
}

std::string ScriptWriter::helpers() const {
    constexpr std::pair<const char*, std::string_view> pure[] = {
        {"translateAndFill", translationHelper},
        {"roundAway", "(value) { return value < 0 ? -Math.round(-value) : Math.round(value); }"},
        {"codePoints", R"((text) { return text.replace(/[\uDC00-\uDFFF]/g, '').length; })"},
        {"randomBetween", "(low, high) { return low + Math.floor(Math.random() * (high - low + 1)); }"},
        {"byChance", "(probability) { return Math.random() < probability; }"}};
    std::string text;
    for (const auto& [name, rest] : pure) {
        if (m_helpers.contains(name)) {
            text += fmt::format("function {}{}\n", name, rest);
        }
    }
    return text + eventHelpers();
}

std::string ScriptWriter::eventHelpers() const {
    const std::string& argument = m_dialect.eventArgument;
    const auto startsWithOneOf = [](const std::vector<std::string>& prefixes) {
        std::vector<std::string> tests;
        tests.reserve(prefixes.size());
        for (const std::string& prefix : prefixes) {
            tests.push_back(fmt::format("current.name.startsWith({})", scriptLiteral(prefix)));
        }
        return join(tests, " || ");
    };
    std::string text;
    const auto define = [&](const char* name, const std::string& params, const std::string& body) {
        if (m_helpers.contains(name)) {
            text += fmt::format("function {}({}{}{}) {{\n  const current = {};\n{}}}\n", name, argument,
                                argument.empty() || params.empty() ? "" : ", ", params, m_dialect.helperEvent,
                                body);
        }
    };
    define(
        "eventName", {},
        fmt::format("  return {} ? '' : current.name;\n", startsWithOneOf(m_dialect.unnamedEventPrefixes)));
    define("eventSender", {},
           fmt::format(
               "  const isOwn = {};\n  return isOwn ? {} : (current.data && current.data.sender) || null;\n",
               startsWithOneOf({m_dialect.unnamedEventPrefixes.front(), m_dialect.doneEventPrefix}),
               scriptLiteral(m_chart.name)));
    define("eventParam", "name, zero",
           fmt::format(
               "  const defaults = {};\n"
               "  const params = Object.assign(Object.create(null), defaults[current.name], current.data);\n"
               "  return name in params ? params[name] : zero;\n",
               paramDefaultsOf(m_chart)));
    return text;
}

} // namespace statewick::foreign
