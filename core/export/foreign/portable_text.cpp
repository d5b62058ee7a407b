#include "core/export/foreign/portable_text.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::foreign {
namespace {

/// Letters for XML, JavaScript and the diagram languages alike.
bool isPortableLetter(char32_t letter) {
    constexpr std::pair<char32_t, char32_t> ranges[] = {
        {'A', 'Z'},       {'a', 'z'},       {'_', '_'},       {0xC0, 0xD6},    {0xD8, 0xF6},
        {0xF8, 0x24F},    {0x386, 0x386},   {0x388, 0x38A},   {0x391, 0x3A1},  {0x3A3, 0x3CE},
        {0x400, 0x481},   {0x48A, 0x4FF},   {0x5D0, 0x5EA},   {0x621, 0x64A},  {0x3041, 0x3096},
        {0x30A1, 0x30FA}, {0x30FC, 0x30FC}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}};
    return std::ranges::any_of(
        ranges, [=](const auto& range) { return letter >= range.first && letter <= range.second; });
}

bool isOneOf(char32_t letter, std::string_view ascii) {
    return letter < 0x80 && ascii.find(static_cast<char>(letter)) != std::string_view::npos;
}

/// Returns what is left of `room` once the value is written on one line, without looking further than that.
std::ptrdiff_t roomAfter(const Json& json, std::ptrdiff_t room) {
    room -= std::ssize(json.text()) + 4;
    for (auto item = json.items().begin(); item != json.items().end() && room >= 0; ++item) {
        room = roomAfter(*item, room);
    }
    for (auto member = json.members().begin(); member != json.members().end() && room >= 0; ++member) {
        room = roomAfter(member->value, room - std::ssize(member->key) - 4);
    }
    return room;
}

void writeIndented(std::string& out, const Json& json, const std::string& indent) {
    constexpr std::ptrdiff_t width = 90;
    if ((json.items().empty() && json.members().empty()) ||
        roomAfter(json, width - std::ssize(indent)) >= 0) {
        out += jsonAvoiding(json, {});
        return;
    }
    const std::string deeper = indent + "  ";
    const char* separator = json.isArray() ? "[\n" : "{\n";
    for (const Json& item : json.items()) {
        out.append(std::exchange(separator, ",\n")).append(deeper);
        writeIndented(out, item, deeper);
    }
    for (const Json::Member& member : json.members()) {
        out.append(std::exchange(separator, ",\n"))
            .append(deeper)
            .append(jsonAvoiding(member.key, {}))
            .append(": ");
        writeIndented(out, member.value, deeper);
    }
    out.append("\n").append(indent).append(json.isArray() ? "]" : "}");
}

} // namespace

std::string portableWord(std::string_view text, std::string_view alsoKept) {
    std::string word;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const char32_t letter = nextCodePoint(text, offset);
        if (isPortableLetter(letter) || (letter >= '0' && letter <= '9') || isOneOf(letter, alsoKept)) {
            word += text.substr(start, offset - start);
        } else if (!word.ends_with('_')) {
            word += '_';
        }
    }
    return word.empty() ? "_" : word;
}

std::string portableIdentifier(std::string_view text, std::string_view alsoKept) {
    const std::string word = portableWord(text, alsoKept);
    std::size_t offset = 0;
    return isPortableLetter(nextCodePoint(word, offset)) ? word : '_' + word;
}

std::vector<std::string> distinctStateIds(const Definition& definition, DistinctNames& names,
                                          const std::function<std::string(const std::string&)>& spell) {
    const StateTree& tree = definition.tree;
    std::unordered_map<std::string, int> bearers;
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        ++bearers[tree.name(state)];
    }
    const auto needsParent = [&](StateIndex state) {
        return bearers[tree.name(state)] > 1 && tree.parent(state) != rootState;
    };
    std::vector<std::string> ids(tree.size());
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        const std::string& name = tree.name(state);
        if (!needsParent(state) && spell(name) == name && names.reserve(name)) {
            ids[state] = name;
        }
    }
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        if (ids[state].empty()) {
            const std::string& name = tree.name(state);
            ids[state] = names.take(
                spell(needsParent(state) ? fmt::format("{}_{}", tree.name(tree.parent(state)), name) : name));
        }
    }
    ids[rootState] = names.take(spell(definition.name.empty() ? "Chart" : definition.name));
    return ids;
}

bool isUnprintable(char32_t letter) {
    return letter < 0x20 || (letter >= 0x7F && letter <= 0x9F) || letter == 0x2028 || letter == 0x2029 ||
           letter == 0xFEFF || letter == 0xFFFE || letter == 0xFFFF;
}

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const bool isDropped = isUnprintable(nextCodePoint(text, offset));
        result += isDropped ? std::string_view(" ") : text.substr(start, offset - start);
    }
    return result;
}

std::string jsonAvoiding(const Json& json, std::string_view avoided) {
    const std::string text = toText(json, JsonSpacing::Spaced);
    std::string result;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const char32_t letter = nextCodePoint(text, offset);
        if (isUnprintable(letter) || isOneOf(letter, avoided)) {
            result += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(letter));
        } else {
            result.append(text, start, offset - start);
        }
    }
    return result;
}

std::string indentedJson(const Json& json) {
    std::string text;
    writeIndented(text, json, {});
    return text;
}

} // namespace statewick::foreign
