#include "core/runtime/definition/export_fields.h"

namespace statewick {

ExportFields::ExportFields(const Json& object, std::string_view what, FirstError& complaint,
                           std::initializer_list<std::string_view> required)
    : JsonFields(object, what, complaint), m_object(object), m_complaint(complaint) {
    for (const std::string_view key : required) {
        if (!object.find(key) || object.find(key)->isNull()) {
            demand(false, std::string(what) + " has no " + quote(key));
        }
    }
}

ExportFields::~ExportFields() {
    for (const Json::Member& member : rest()) {
        demand(false, "the key " + quote(member.key) + " is unknown");
    }
}

bool ExportFields::demand(bool holds, std::string_view otherwise) {
    if (!holds) {
        m_complaint.raise(m_object, std::string(otherwise));
    }
    return holds;
}

std::optional<Value> ExportFields::value(std::string_view key, Type type) {
    const Json* json = take(key);
    std::optional<Value> found = json ? valueFromJson(*json, type) : std::nullopt;
    demand(!json || found, "a value does not have its declared type");
    return found;
}

std::vector<StateIndex> ExportFields::states(std::string_view key, StateIndex stateCount) {
    std::vector<StateIndex> found;
    for (const Json& item : list(key)) {
        const StateIndex state = item.toInt().value_or(noState);
        if (demand(state > rootState && state < stateCount, "it refers to a state that it does not have")) {
            found.push_back(state);
        }
    }
    return found;
}

SharedCode ExportFields::code(std::string_view key) {
    const Json* json = take(key);
    if (!json) {
        return nullptr;
    }
    ExportFields fields(*json, "a piece of code", m_complaint, {"text", "tree"});
    const Json* tree = fields.take("tree");
    return std::make_shared<Code>(Code{fields.text("text"), tree ? node(*tree) : Node()});
}

Node ExportFields::node(const Json& json) {
    Node read;
    if (json.isNull()) {
        return read;
    }
    const Json::Array& items = json.items();
    std::size_t taken = 0;
    const auto next = [&]() -> const Json& {
        static const Json missing = Json::Array();
        return taken < items.size() ? items[taken++] : missing;
    };
    const std::optional<Op> op = fromWord<Op>(next().text());
    read.op = op.value_or(Op::Absent);
    const std::optional<Type> type = isExpression(read.op) ? fromWord<Type>(next().text()) : Type::Bool;
    read.type = type.value_or(Type::Bool);
    read.index = hasIndex(read.op) ? next().toInt().value_or(-1) : 0;
    const Type literalType = read.op == Op::Literal ? read.type : Type::String;
    const std::optional<Value> literal = hasLiteral(read.op) ? valueFromJson(next(), literalType) : Value();
    read.literal = literal.value_or(Value());
    if (demand(read.op != Op::Absent && type && literal, "a tree has a malformed node")) {
        while (taken < items.size()) {
            read.args.push_back(node(next()));
        }
    }
    return read;
}

} // namespace statewick
