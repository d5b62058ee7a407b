#include "core/chart/source_map.h"

#include <charconv>

namespace statewick::inline charts {
namespace {

const Json& itemOf(const Json& object, std::string_view key, int index) {
    const Json* list = object.find(key);
    return list && std::cmp_less(index, list->items().size()) ? list->items()[index] : object;
}

/// How many bytes of the file, and of the decoded text, the first character of `raw` stands for.
std::pair<std::size_t, std::size_t> escapeLengths(std::string_view raw) {
    if (!raw.starts_with("\\u")) {
        return {raw.starts_with('\\') ? 2 : 1, 1};
    }
    unsigned unit = 0;
    std::from_chars(raw.data() + 2, raw.data() + 6, unit, 16);
    if (unit >= 0xD800 && unit < 0xDC00) {
        return {12, 4};
    }
    if (unit < 0x800) {
        return {6, unit < 0x80 ? 1 : 2};
    }
    return {6, 3};
}

} // namespace

SourceMap::SourceMap(std::string text, ParsedJson json)
    : m_text(std::move(text)), m_json(std::move(json)), m_lines(m_text) {}

std::optional<Position> SourceMap::firstComment() const {
    return m_json.firstComment ? std::optional(m_lines.at(*m_json.firstComment)) : std::nullopt;
}

void SourceMap::record(const Id& id, const Json& object, const Json* pair) {
    m_written.emplace(id, Written{&object, pair});
}

SourceMap::Written SourceMap::find(const Place& place) const {
    const Element& element = place.element;
    if (element.kind == Element::Kind::Declaration) {
        const Json& declaration = itemOf(root(), wordFor(element.declarationKind), element.index);
        const char* listKey = element.declarationKind == DeclarationKind::Enum ? "values" : "params";
        return {place.param ? &itemOf(declaration, listKey, *place.param) : &declaration, nullptr};
    }
    if (element.kind == Element::Kind::Rule || element.kind == Element::Kind::Variant) {
        return {&itemOf(root(), element.kind == Element::Kind::Rule ? "rules" : "variants", element.index),
                nullptr};
    }
    const auto found = m_written.find(element.id);
    return found == m_written.end() ? Written{&root(), nullptr} : found->second;
}

Position SourceMap::locate(const Place& place) const {
    const auto [object, pair] = find(place);
    if (pair && (place.key == "from" || place.key == "to")) {
        return m_lines.at(pair->items()[place.key == "from" ? 0 : 1].offset());
    }
    const Json* value = object->find(place.key);
    if (!value) {
        return m_lines.at((pair ? pair : object)->offset());
    }
    if ((place.key == "with" || place.key == "values") &&
        std::cmp_less(place.item, value->members().size())) {
        value = &value->members()[place.item].value;
    }
    if (place.offset) {
        return m_lines.at(offsetInCode(*value, *place.offset));
    }
    const bool hasItem = std::cmp_less(place.item, value->items().size());
    return m_lines.at(hasItem ? value->items()[place.item].offset() : value->offset());
}

Position SourceMap::locateKey(const Place& place) const {
    for (const Json::Member& member : find(place).object->members()) {
        if (member.key == place.key) {
            return m_lines.at(member.keyOffset);
        }
    }
    return locate(place);
}

std::size_t SourceMap::offsetInCode(const Json& code, std::size_t offset) const {
    for (const Json& line : code.items()) {
        if (offset <= line.text().size()) {
            return offsetInCode(line, offset);
        }
        offset -= line.text().size() + 1;
    }
    if (!code.isString()) {
        return code.offset();
    }
    std::size_t inFile = code.offset() + 1;
    for (std::size_t decoded = 0; decoded < std::min(offset, code.text().size());) {
        const auto [rawLength, decodedLength] = escapeLengths(std::string_view(m_text).substr(inFile));
        inFile += rawLength;
        decoded += decodedLength;
    }
    return inFile;
}

} // namespace statewick::inline charts
