#include "core/export/foreign/scxml_code.h"

#include "core/compile/graph.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/running_elsewhere.h"

namespace statewick::foreign {

void setAttribute(pugi::xml_node element, const char* name, std::string_view value) {
    element.append_attribute(name).set_value(printable(value).c_str());
}

void ScxmlCode::write(pugi::xml_node parent, const Node& statement) {
    constexpr std::size_t bytesPerStatement = 24;
    if (!m_conversion.spend(bytesPerStatement)) {
        return;
    }
    switch (statement.op) {
    case Op::Block:
        for (const Node& each : statement.args) {
            write(parent, each);
        }
        return;
    case Op::Action:
        if (const SharedCode& code = m_chart.actions[statement.index].code) {
            write(parent, code->tree);
        }
        return;
    case Op::Assign: {
        const pugi::xml_node assign = parent.append_child("assign");
        setAttribute(assign, "location", m_chart.variables[statement.index].name);
        return setAttribute(assign, "expr", m_script.assigned(statement));
    }
    case Op::If:
        return writeIf(parent.append_child("if"), statement);
    case Op::Log:
        return setAttribute(parent.append_child("log"), "expr", m_script.expression(statement.args[0]));
    case Op::Cancel:
        return writeCancel(parent, statement);
    default:
        if (statement.op == Op::Raise || (statement.op == Op::Send && isSentToSelf(statement))) {
            return writeEvent(parent, statement);
        }
        parent.append_child("script").text().set(m_script.call(statement).c_str());
    }
}

void ScxmlCode::writeDelay(pugi::xml_node send, const Node& delay) {
    if (constantValue(m_chart, delay)) {
        setAttribute(send, "delay", m_script.delay(delay) + "ms");
    } else {
        setAttribute(send, "delayexpr", m_script.delay(delay) + " + 'ms'");
    }
}

void ScxmlCode::writeIf(pugi::xml_node element, const Node& statement) {
    const std::vector<Node>& parts = statement.args;
    for (std::size_t next = 0; next < parts.size(); next += 2) {
        if (next + 1 == parts.size()) {
            element.append_child("else");
            return write(element, parts[next]);
        }
        setAttribute(next == 0 ? element : element.append_child("elseif"), "cond",
                     m_script.expression(parts[next]));
        write(element, parts[next + 1]);
    }
}

void ScxmlCode::writeEvent(pugi::xml_node parent, const Node& statement) {
    const ScriptWriter::Fields fields = m_script.fieldsOf(statement);
    const bool isRaised = statement.op == Op::Raise;
    const bool hasLabel = !isRaised && !statement.literal.text().empty();
    if (hasLabel) {
        writeCancel(parent, statement);
    }
    pugi::xml_node element = parent.append_child(isRaised && fields.empty() ? "raise" : "send");
    setAttribute(element, "event", m_chart.events[statement.index].name);
    if (isRaised && !fields.empty()) {
        setAttribute(element, "target", "#_internal");
    }
    if (hasLabel) {
        setAttribute(element, "id", m_idOfLabel(std::string(statement.literal.text())));
    }
    if (!isRaised && statement.args[statement.args.size() - 2].op != Op::Absent) {
        writeDelay(element, statement.args[statement.args.size() - 2]);
    }
    for (const auto& [name, value] : fields) {
        const pugi::xml_node param = element.append_child("param");
        setAttribute(param, "name", name);
        setAttribute(param, "expr", value);
    }
}

void ScxmlCode::writeCancel(pugi::xml_node parent, const Node& statement) {
    setAttribute(parent.append_child("cancel"), "sendid", m_idOfLabel(std::string(statement.literal.text())));
}

} // namespace statewick::foreign
