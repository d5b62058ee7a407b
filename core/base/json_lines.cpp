#include "core/base/json_lines.h"

namespace statewick {

JsonLines::JsonLines(JsonSpacing spacing) : m_spacing(spacing) {
    open('{', "}\n");
}

void JsonLines::member(std::string_view key, const Json& value) {
    startLine();
    writeKey(key);
    writeJson(m_text, value, m_spacing);
}

void JsonLines::members(const Json::Object& members) {
    for (const Json::Member& each : members) {
        member(each.key, each.value);
    }
}

void JsonLines::item(const Json& value) {
    startLine();
    writeJson(m_text, value, m_spacing);
}

void JsonLines::openList(std::string_view key) {
    startLine();
    writeKey(key);
    open('[', "]");
}

void JsonLines::openObject(std::string_view key) {
    startLine();
    writeKey(key);
    open('{', "}");
}

void JsonLines::openItemWithList(const Json& head, std::string_view key) {
    item(head);
    m_text.back() = ',';
    m_text += ' ';
    writeKey(key);
    open('[', "]}");
}

void JsonLines::close() {
    const char* closing = m_closings.back();
    m_closings.pop_back();
    if (!m_isEmpty) {
        m_text += '\n';
        m_text.append(2 * m_closings.size(), ' ');
    }
    m_text += closing;
    m_isEmpty = false;
}

std::string JsonLines::finish() {
    close();
    return std::move(m_text);
}

void JsonLines::startLine() {
    m_text += m_isEmpty ? "\n" : ",\n";
    m_text.append(2 * m_closings.size(), ' ');
    m_isEmpty = false;
}

void JsonLines::writeKey(std::string_view key) {
    writeJson(m_text, key);
    m_text += ": ";
}

void JsonLines::open(char bracket, const char* closing) {
    m_text += bracket;
    m_closings.push_back(closing);
    m_isEmpty = true;
}

} // namespace statewick
