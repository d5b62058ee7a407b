#include "core/import/script/script_evaluator.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/import/script/script_operators.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::importing {
namespace {

using ScriptKind = ScriptNode::Kind;

/// Of the evaluator's own calls.
constexpr int deepestEvaluation = 5 * bounds::nesting;

ScriptValue nothingAt(const ScriptNode* node) {
    return {ValueKind::Scalar, node};
}

/// Whether it is the same each time that it is written out, and does nothing else.
bool canBeRepeated(const ScriptValue& value) {
    return (value.kind != ValueKind::Unknown || !value.text.empty()) && value.kind != ValueKind::Sequence &&
           (value.kind != ValueKind::Call ||
            (value.text.starts_with("Math.") && value.text != "Math.random")) &&
           formulaOf(value).value_or("").find("chance(") == std::string::npos;
}

} // namespace

ScriptEvaluator::ScriptEvaluator(const ScriptTokens& tokens, const ScriptNames& names)
    : m_tokens(tokens), m_names(names), m_stepsLeft(500'000 + 20 * static_cast<std::size_t>(tokens.count())) {
}

bool ScriptEvaluator::spend(std::size_t steps) {
    m_stepsLeft -= std::min(steps, m_stepsLeft);
    return m_stepsLeft > 0;
}

std::optional<Error> ScriptEvaluator::refusal() const {
    if (m_stepsLeft > 0) {
        return std::nullopt;
    }
    return Error{
        phrase("with its constants and functions written out, this machine is past the limit of 20 times "
               "the size of its file; write it more plainly")};
}

std::size_t ScriptEvaluator::offsetOf(const ScriptValue& value) const {
    return value.node ? m_tokens.offsetOf(value.node->token) : 0;
}

void ScriptEvaluator::lose(const ScriptValue& value, std::string message) {
    if (m_listed.insert(message).second && spend(value.written().size() / bounds::nesting)) {
        m_losses.push_back({{}, offsetOf(value), std::move(message), value.written()});
    }
}

void ScriptEvaluator::resetLosses(const std::vector<ForeignLoss>& losses) {
    m_losses = losses;
    m_listed.clear();
    std::ranges::for_each(losses, [this](const ForeignLoss& loss) { m_listed.insert(loss.message); });
}

ScriptValue ScriptEvaluator::evaluateAt(TokenIndex start) {
    const ScriptNode& node = m_nodes.emplace_back(parseScriptExpression(m_tokens, start));
    spend(node.written.size() / bounds::nesting);
    return evaluate(node, nullptr);
}

ScriptValue ScriptEvaluator::holding(ValueKind kind, const ScriptNode* node,
                                     std::vector<ScriptMember> parts) {
    spend(parts.size());
    return {.kind = kind, .node = node, .parts = m_parts.emplace_back(std::move(parts))};
}

ScriptValue ScriptEvaluator::evaluate(const ScriptNode& node, const ScriptScope* scope) {
    if (m_depth >= deepestEvaluation || !spend()) {
        return {.node = &node};
    }
    ++m_depth;
    ScriptValue value = evaluateByKind(node, scope);
    --m_depth;
    spend((value.text.size() + value.scalar.text().size()) / bounds::nesting);
    // A constant is shown where it is written out, unless it is too plain to be looked for.
    value.node = value.node && value.kind != ValueKind::Unknown && value.kind != ValueKind::Scalar
                     ? value.node
                     : &node;
    return value;
}

ScriptValue ScriptEvaluator::evaluateByKind(const ScriptNode& node, const ScriptScope* scope) {
    const auto part = [&](std::size_t place) { return evaluate(node.children[place], scope); };
    switch (node.kind) {
    case ScriptKind::Literal:
        return {.kind = ValueKind::Scalar, .scalar = node.literal};
    case ScriptKind::Name:
        return named(node, scope);
    case ScriptKind::Template: {
        ScriptValue text{.kind = ValueKind::Scalar, .scalar = ""};
        for (std::size_t place = 0; place < node.children.size(); ++place) {
            text = withBinary("+", text, part(place));
        }
        return text;
    }
    case ScriptKind::Array:
        return holding(ValueKind::List, &node, itemsOf(node.children, scope));
    case ScriptKind::Object:
        return object(node, scope);
    case ScriptKind::Member: {
        const ScriptValue key = part(1);
        return key.kind == ValueKind::Scalar ? memberOf(part(0), key.scalar.text(), node) : ScriptValue();
    }
    case ScriptKind::Call:
        return call(node, scope);
    case ScriptKind::Unary:
        return withUnary(node.text, part(0));
    case ScriptKind::Binary: {
        const ScriptValue left = part(0);
        return withBinary(node.text, left, part(1));
    }
    case ScriptKind::Conditional:
        return branch(part(0), node, [&](bool holds) { return part(holds ? 1 : 2); });
    case ScriptKind::Function:
        return {.kind = ValueKind::Function, .node = &node, .scope = scope};
    default:
        return {};
    }
}

ScriptValue ScriptEvaluator::named(const ScriptNode& node, const ScriptScope* scope) {
    for (; scope && spend(); scope = scope->outer) {
        if (scope->name == node.text) {
            return scope->value;
        }
    }
    const ScriptDeclaration* declared = m_names.find(node.token);
    if (!declared || declared->kind == ScriptDeclaration::Kind::Unknown) {
        const bool isOfXstate = declared && declared->module.find("xstate") != std::string_view::npos;
        const bool isImported = declared && !declared->module.empty();
        const std::string name(isOfXstate ? declared->original : node.text);
        return {.text = name,
                .label = isImported && !isOfXstate ? node.text : "",
                .guess = m_guesses.nameFor(name, name),
                .isOfOtherModule = isImported && !isOfXstate};
    }
    // It is Unknown while it is worked out, in case it names itself.
    if (m_constants.try_emplace(declared).second) {
        const int callDepth = std::exchange(m_callDepth, 0);
        ScriptValue value =
            declared->kind == ScriptDeclaration::Kind::Enum
                ? evaluate(m_nodes.emplace_back(parseScriptEnum(m_tokens, declared->value)), nullptr)
                : evaluateAt(declared->value);
        m_callDepth = callDepth;
        value.isStored = value.kind == ValueKind::Call;
        if (value.kind == ValueKind::Formula || (value.kind == ValueKind::Unknown && value.guess.empty())) {
            value = {.text = std::string(node.text),
                     .guess = m_guesses.nameFor(std::string(node.text), std::string(node.text))};
        }
        value.label = node.text;
        m_constants[declared] = std::move(value);
    }
    const ScriptValue& value = m_constants[declared];
    if (declared->isChangedInside && (value.kind == ValueKind::Record || value.kind == ValueKind::List)) {
        lose({.node = &node}, changedByOtherCode(node.text));
    }
    return value;
}

std::vector<ScriptMember> ScriptEvaluator::itemsOf(std::span<const ScriptNode> nodes,
                                                   const ScriptScope* scope) {
    std::vector<ScriptMember> items;
    for (const ScriptNode& node : nodes) {
        const bool isSpread = node.kind == ScriptKind::Spread;
        ScriptValue value = evaluate(isSpread ? node.children[0] : node, scope);
        if (isSpread && value.kind == ValueKind::List && spend(value.parts.size())) {
            items.insert(items.end(), value.parts.begin(), value.parts.end());
        } else {
            items.push_back({{}, std::move(value), isSpread});
        }
    }
    return items;
}

ScriptValue ScriptEvaluator::object(const ScriptNode& node, const ScriptScope* scope) {
    std::vector<ScriptMember> members;
    std::unordered_map<std::string, std::size_t> places;
    // A later key takes the place of an earlier one.
    const auto add = [&](ScriptMember member) {
        const std::size_t place =
            member.isOpen ? members.size() : places.try_emplace(member.key, members.size()).first->second;
        members.resize(std::max(members.size(), place + 1));
        members[place] = std::move(member);
    };
    for (const ScriptNode& child : node.children) {
        if (child.kind == ScriptKind::Property) {
            const std::optional<std::string> key = nameOf(evaluate(child.children[0], scope));
            add(key ? ScriptMember{*key, evaluate(child.children[1], scope)}
                    : ScriptMember{{}, {.node = &child}, true});
            continue;
        }
        const ScriptValue spread = child.kind == ScriptKind::Spread ? evaluate(child.children[0], scope)
                                                                    : ScriptValue{.node = &child};
        if (spread.result().kind == ValueKind::Record && spend(spread.result().parts.size())) {
            std::ranges::for_each(spread.result().parts, add);
        } else if (spread.kind != ValueKind::Scalar) {
            add({{}, spread, true});
        }
    }
    return holding(ValueKind::Record, &node, std::move(members));
}

ScriptValue ScriptEvaluator::memberOf(const ScriptValue& object, const std::string& key,
                                      const ScriptNode& node) {
    if (object.kind == ValueKind::Record) {
        const auto [index, isNew] = m_indexes.try_emplace(object.parts.data());
        for (const ScriptMember& member : isNew ? object.parts : std::span<const ScriptMember>()) {
            index->second[member.isOpen ? "..." : std::string_view(member.key)] = &member.value;
        }
        const auto found = index->second.find(key);
        return found != index->second.end()    ? *found->second
               : index->second.contains("...") ? ScriptValue()
                                               : nothingAt(&node);
    }
    if (object.kind == ValueKind::List &&
        std::none_of(object.parts.begin(), object.parts.end(),
                     [&](const ScriptMember& item) { return !spend() || item.isOpen; })) {
        const std::optional<int> place = Json::number(key).toInt();
        return key == "length"
                   ? ScriptValue{.kind = ValueKind::Scalar, .scalar = static_cast<int>(object.parts.size())}
               : place && *place >= 0 ? object.at(static_cast<std::size_t>(*place))
                                      : ScriptValue();
    }
    if (object.text.empty() || object.text.ends_with(')') || !isIdentifier('_' + key)) {
        return {};
    }
    const std::string chain = object.text + '.' + key;
    if (object.kind == ValueKind::Formula) {
        const bool isPart = object.text.starts_with("context.") && key != "length";
        return {.kind = ValueKind::Formula,
                .text = isPart ? fmt::format("{}{}{}", object.text, partMark, key) : chain};
    }
    return object.kind == ValueKind::Unknown
               ? ScriptValue{.text = chain, .guess = m_guesses.nameFor(chain, key)}
               : ScriptValue();
}

ScriptValue ScriptEvaluator::call(const ScriptNode& node, const ScriptScope* scope) {
    const ScriptNode& head = node.children[0];
    const bool isMethod = head.kind == ScriptKind::Member && head.children[1].kind == ScriptKind::Literal;
    const ScriptValue object = isMethod ? evaluate(head.children[0], scope) : ScriptValue();
    const std::string method = isMethod ? head.children[1].literal.text() : "";
    const ScriptValue callee = isMethod ? memberOf(object, method, head) : evaluate(head, scope);
    ScriptValue value = holding(ValueKind::Call, &node, itemsOf(std::span(node.children).subspan(1), scope));
    if (callee.kind == ValueKind::Function && std::ranges::none_of(value.parts, &ScriptMember::isOpen)) {
        std::vector<ScriptValue> arguments;
        std::ranges::transform(value.parts, std::back_inserter(arguments), &ScriptMember::value);
        return apply(callee, arguments);
    }
    if (callee.text == "Object.freeze" || method == "createStateConfig" || method == "createAction") {
        return value.at(0);
    }
    if (callee.text == "Boolean") {
        return withUnary("!", withUnary("!", value.at(0)));
    }
    value.text = callee.kind == ValueKind::Unknown && !callee.text.empty() ? callee.text : '.' + method;
    value.isOfOtherModule = (isMethod ? object : callee).isOfOtherModule;
    value.receiver = isMethod ? &m_scopes.emplace_back(ScriptScope{{}, object}).value : nullptr;
    return value;
}

ScriptValue ScriptEvaluator::branch(const ScriptValue& test, const ScriptNode& node,
                                    const std::function<ScriptValue(bool)>& way) {
    if (const std::optional<bool> truth = truthOf(test)) {
        return way(*truth);
    }
    return formulaOf(test)
               ? holding(ValueKind::Branch, &node, {{{}, test}, {{}, way(true)}, {{}, way(false)}})
               : ScriptValue{.node = &node};
}

const ScriptScope* ScriptEvaluator::bind(const ScriptNode& pattern, const ScriptValue& value,
                                         const ScriptScope* scope) {
    if (pattern.kind == ScriptKind::Name) {
        return &m_scopes.emplace_back(ScriptScope{pattern.text, value, scope});
    }
    if (!spend()) {
        return scope;
    }
    if (pattern.kind == ScriptKind::Default) {
        // Whether the game leaves a param out is not known here.
        const bool isKnown = value.kind != ValueKind::Formula;
        return bind(pattern.children[0],
                    value.isNothing() ? evaluate(pattern.children[1], scope)
                    : isKnown         ? value
                                      : ScriptValue(),
                    scope);
    }
    for (std::size_t place = 0; place < pattern.children.size(); ++place) {
        const ScriptNode& part = pattern.children[place];
        if (part.kind == ScriptKind::Property) {
            scope = bind(part.children[1], memberOf(value, part.children[0].literal.text(), part), scope);
        } else {
            const bool isItem = pattern.kind == ScriptKind::Array && value.kind == ValueKind::List &&
                                part.kind != ScriptKind::Spread;
            scope = bind(part, isItem ? memberOf(value, std::to_string(place), part) : ScriptValue(), scope);
        }
    }
    return scope;
}

ScriptValue ScriptEvaluator::apply(const ScriptValue& function, const std::vector<ScriptValue>& arguments) {
    // A function that calls itself is given up on.
    constexpr int deepestCall = 6;
    if (function.kind != ValueKind::Function) {
        return function;
    }
    if (m_callDepth >= deepestCall) {
        return {.node = function.node};
    }
    const std::span<const ScriptNode> parts = function.node->children;
    const ScriptScope* scope = function.scope;
    for (std::size_t place = 0; place + 1 < parts.size(); ++place) {
        const ScriptValue given = place < arguments.size() ? arguments[place] : nothingAt(&parts[place]);
        const bool isRandom = formulaOf(given) && !canBeRepeated(given);
        scope = bind(parts[place],
                     isRandom || parts[place].kind == ScriptKind::Spread ? ScriptValue() : given, scope);
    }
    ++m_callDepth;
    ScriptValue value = run({parts.last(1)}, scope);
    --m_callDepth;
    value.node = value.node ? value.node : function.node;
    return value;
}

ScriptValue ScriptEvaluator::run(Continuation rest, const ScriptScope* scope) {
    while (rest.statements.empty() && rest.outer) {
        scope = rest.outerScope;
        rest = *rest.outer;
    }
    if (rest.statements.empty()) {
        return nothingAt(nullptr);
    }
    if (m_depth >= deepestEvaluation || !spend()) {
        return {};
    }
    ++m_depth;
    ScriptValue value = runFirst(rest, scope);
    --m_depth;
    return value;
}

ScriptValue ScriptEvaluator::runFirst(const Continuation& rest, const ScriptScope* scope) {
    const ScriptNode& statement = rest.statements[0];
    const std::span<const ScriptNode> parts = statement.children;
    const Continuation later{rest.statements.subspan(1), rest.outer, rest.outerScope};
    const auto andThen = [&](const ScriptValue& effect, const ScriptScope* names) {
        return holding(ValueKind::Sequence, &statement, {{{}, effect}, {{}, run(later, names)}});
    };
    switch (statement.kind) {
    case ScriptKind::Return:
        return parts.empty() ? nothingAt(&statement) : evaluate(parts[0], scope);
    case ScriptKind::Block:
        return run({parts, &later, scope}, scope);
    case ScriptKind::Conditional:
        return branch(evaluate(parts[0], scope), statement, [&](bool holds) {
            return run({parts.subspan(holds ? 1 : 2, 1), &later, scope}, scope);
        });
    case ScriptKind::Declaration: {
        const ScriptValue value = evaluate(parts[1], scope);
        const ScriptScope* names = bind(parts[0], value, scope);
        return canBeRepeated(value) ? run(later, names) : andThen({.node = &statement}, names);
    }
    case ScriptKind::Effect: {
        const ScriptValue effect = evaluate(parts[0], scope);
        // It only narrows a type.
        return effect.kind == ValueKind::Call && effect.text == "assertEvent" ? run(later, scope)
                                                                              : andThen(effect, scope);
    }
    default:
        return andThen({.node = &statement}, scope);
    }
}

std::optional<std::string> ScriptEvaluator::nameOf(const ScriptValue& value) {
    if (value.kind == ValueKind::Scalar && (value.scalar.isString() || value.scalar.isNumber())) {
        return value.scalar.text();
    }
    if (value.kind != ValueKind::Unknown || value.guess.empty()) {
        return std::nullopt;
    }
    const std::string source =
        value.text.empty() ? value.written() : value.text.substr(0, value.text.find('.'));
    lose(value, takenByItsWords(source));
    return value.guess;
}

Json ScriptEvaluator::dataOf(const ScriptValue& value, const std::function<Json(const ScriptValue&)>& code,
                             int depth) {
    Json json = value.kind == ValueKind::List     ? Json(Json::Array())
                : value.kind == ValueKind::Record ? Json(Json::Object())
                                                  : value.scalar;
    if (!spend(1 + value.scalar.text().size() / bounds::nesting) || depth > bounds::nesting ||
        (json.isNull() && !value.isNothing())) {
        json = spend(value.written().size() / bounds::nesting) ? code(value) : Json();
    } else {
        Json::Object members;
        for (const ScriptMember& part : value.parts) {
            Json inner =
                dataOf(part.isOpen ? ScriptValue{.node = part.value.node} : part.value, code, depth + 1);
            if (value.kind == ValueKind::List) {
                json.append(std::move(inner));
            } else {
                members.push_back({part.isOpen ? "..." + part.value.written() : part.key, std::move(inner),
                                   offsetOf(part.value)});
            }
        }
        json = value.kind == ValueKind::Record ? Json(std::move(members)) : std::move(json);
    }
    json.setOffset(offsetOf(value));
    return json;
}

} // namespace statewick::importing
